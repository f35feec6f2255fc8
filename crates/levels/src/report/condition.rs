//! Choosing and ordering puzzles by the columns of their report.
//!
//! The report page does the same in its `condition.mjs`. `tests/data/conditions.tsv` binds both.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::Value as Json;
use tilefall_model::{Error, Game, Result};

use super::subject::{Key, Subject, unknown};
use super::{Kind, NoRow, Options, Row, Value};
use crate::generate::Filter;

/// The longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [&str; 9] = ["!=", "<=", ">=", "==", "=", "<", ">", " has ", " lacks "];

/// `COLUMN OP VALUE`, where OP is one of `= != < <= > >= has lacks`. An empty cell meets only `!=`
/// and `lacks`. A real number also equals what the report page rounds it to.
///
/// ```
/// # use tilefall_levels::report::Condition;
/// assert_eq!("ideas<=2".parse::<Condition>()?.to_string(), "ideas <= 2");
/// assert!("themes lacks cross".parse::<Condition>().is_ok());
/// assert!("author = Kim".parse::<Condition>().is_err());
/// assert!(Condition::over_fields("author = Kim").is_ok());
/// # Ok::<(), tilefall_model::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    subject: Subject,
    sign: &'static str,
    text: String,
    value: Key,
}

impl Condition {
    /// Like `parse`, but a name that is no column's is taken for a field of the lines' own.
    pub fn over_fields(condition: &str) -> Result<Self> {
        let places = SIGNS.into_iter().filter_map(|sign| Some((condition.find(sign)?, sign)));
        let (at, sign) = places.min_by_key(|(at, _)| *at).ok_or_else(|| {
            Error::invalid("expected COLUMN OP VALUE, where OP is one of = != < <= > >= has lacks")
        })?;
        let subject = Subject::named(condition[..at].trim());
        let text = condition[at + sign.len()..].trim().trim_matches(['"', '\'']);
        let sign = if sign == "==" { "=" } else { sign.trim() };
        let value = match (sign, subject.kind()) {
            ("!=", Some(Kind::Themes)) => {
                return Err(Error::Invalid(format!(
                    "a level has several themes, so `!=` would leave out hardly any; \
                     write 'themes lacks {text}'"
                )));
            }
            ("has" | "lacks", Some(Kind::Variant)) => Key::Text(text.into()),
            ("has" | "lacks", Some(kind)) if !matches!(kind, Kind::Text | Kind::Themes) => {
                return Err(Error::Invalid(format!(
                    "`{sign}` is for words, and `{subject}` is compared with = != < <= > >="
                )));
            }
            _ => subject.key_of_text(text)?,
        };
        Ok(Self { subject, sign, text: text.into(), value })
    }

    /// Whether a puzzle meets it.
    pub fn is_met_by(&self, row: &Row) -> bool {
        match self.sign {
            "has" => self.finds(row).all(|is_there| is_there),
            "lacks" => !self.finds(row).any(|is_there| is_there),
            "=" => self.equals(row),
            "!=" => !self.equals(row),
            sign => self.order(row).is_some_and(|order| match order {
                Ordering::Less => sign.contains('<'),
                Ordering::Equal => sign.contains('='),
                Ordering::Greater => sign.contains('>'),
            }),
        }
    }

    /// For each theme that is named, or for the whole text, whether the cell holds it.
    fn finds(&self, row: &Row) -> impl Iterator<Item = bool> {
        let (cell, wanted) = (self.subject.value(row), self.text.to_lowercase());
        let text = cell.to_string().to_lowercase();
        let is_wanted = |item: &Json| {
            item.as_str().map_or_else(|| item.to_string(), str::to_lowercase) == wanted
        };
        let found = match (self.subject.json(row), self.subject.kind()) {
            _ if cell == Value::Empty => vec![false],
            (Some(Json::Array(items)), _) => vec![items.iter().any(is_wanted)],
            (_, Some(Kind::Themes)) => {
                let is_there = |theme| text.split(' ').any(|word| word == theme);
                wanted.split_whitespace().map(is_there).collect()
            }
            _ => vec![text.contains(&wanted)],
        };
        found.into_iter()
    }

    /// `None` for an empty cell, and for a field's number beside a word.
    fn order(&self, row: &Row) -> Option<Ordering> {
        match (self.subject.key(row)?, &self.value) {
            (Key::Numbers(cell), Key::Text(text)) => cell[0].partial_cmp(&text.parse().ok()?),
            (cell, value) => cell.partial_cmp(value),
        }
    }

    fn equals(&self, row: &Row) -> bool {
        let shown = || Some(self.subject.kind()?.shown(self.subject.value(row).number()?));
        self.order(row) == Some(Ordering::Equal)
            || shown().is_some_and(|shown| Key::Numbers(vec![shown]) == self.value)
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(condition: &str) -> Result<Self> {
        let condition = Self::over_fields(condition)?;
        condition.subject.own_field().map_or(Ok(()), |name| Err(unknown(name, &[])))?;
        Ok(condition)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.subject, self.sign, self.text)
    }
}

/// Conditions that must all be met.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    all: Vec<Condition>,
    pub(super) options: Options,
}

impl Conditions {
    /// `options` say how to measure.
    pub fn new(all: Vec<Condition>, options: Options) -> Self {
        Self { all, options }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.all.iter().map(|condition| &condition.subject)
    }

    pub(super) fn are_met_by(&self, row: &Row) -> bool {
        self.all.iter().all(|condition| condition.is_met_by(row))
    }

    /// For the generator and for repairs. Fails if `game` has no such column.
    pub fn filter(self, game: Game) -> Result<Filter> {
        for subject in self.subjects() {
            return Err(match subject {
                Subject::Field(name) => unknown(name, &[]),
                Subject::Column(column) if !column.applies_to(game) => {
                    Error::Invalid(format!("the column `{subject}` is empty for {game}"))
                }
                Subject::Column(column) if column.name == "level" => {
                    Error::invalid("a puzzle has no `level` until it is in a set; use `select`")
                }
                Subject::Column(_) => continue,
            });
        }
        let options = self.options.only_for(self.subjects());
        let conditions = self.all.iter().map(Condition::to_string).collect();
        Ok(Filter::new(
            conditions,
            Arc::new(move |puzzle, solver| {
                match Row::measure(puzzle.clone(), None, &options, solver) {
                    Ok(row) => Ok(self.are_met_by(&row)),
                    Err(NoRow::OutOfBudget(limit)) => Err(limit),
                    Err(NoRow::False(_)) => Ok(false),
                }
            }),
        ))
    }
}

/// `COLUMN` or `COLUMN:desc`, or the same with a field of the lines' own. Empty cells come last
/// either way.
#[derive(Clone, Debug, PartialEq)]
pub struct SortKey {
    pub(super) subject: Subject,
    is_descending: bool,
}

impl SortKey {
    pub(super) fn compare(&self, first: &Option<Key>, second: &Option<Key>) -> Ordering {
        let (Some(first), Some(second)) = (first, second) else {
            return first.is_none().cmp(&second.is_none());
        };
        let order = first.partial_cmp(second).unwrap_or(Ordering::Equal);
        if self.is_descending { order.reverse() } else { order }
    }
}

impl FromStr for SortKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, way) = text.split_once(':').unwrap_or((text, "asc"));
        match way.trim() {
            way @ ("asc" | "desc") => {
                Ok(Self { subject: Subject::named(name.trim()), is_descending: way == "desc" })
            }
            _ => Err(Error::invalid("expected COLUMN or COLUMN:desc")),
        }
    }
}
