//! What a condition, a sort key or a table's column is about, and how its cells compare.

use std::fmt;

use serde_json::Value as Json;
use tilefall_model::mayan::Variant;
use tilefall_model::same::Size;
use tilefall_model::{Error, Result, sort};
use tilefall_solver::mayan::THEMES;

use super::{COLUMNS, Column, Kind, Options, Row, TIERS, Value};

/// Before the name of a line's own field that a column has too.
const OWN: &str = "own.";

/// A cell as something to compare: tiers and sizes in their natural order, other text by its letters.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub(super) enum Key {
    Numbers(Vec<f64>),
    Whole(u64),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Column(&'static Column),
    /// A field of the user's own.
    Field(String),
}

/// The complaint about a name that is neither a column nor among `own_fields`.
pub(super) fn unknown(name: &str, own_fields: &[String]) -> Error {
    let names: Vec<_> = COLUMNS.iter().map(|column| column.name).collect();
    let own = match own_fields {
        [] => String::new(),
        own => format!("; the lines' own fields are {}", own.join(", ").escape_debug()),
    };
    Error::Invalid(format!(
        "there is no column {name:?}; the columns are {}{own}",
        names.join(", ")
    ))
}

/// The place of `word` among those that a column may hold.
fn place_among(words: &[&str], word: &str, what: &str) -> Result<usize> {
    words.iter().position(|known| known.eq_ignore_ascii_case(word)).ok_or_else(|| {
        Error::Invalid(format!("there is no {what} {word:?}; it is one of {}", words.join(", ")))
    })
}

pub(crate) fn theme_place(theme: &str) -> Result<usize> {
    place_among(&THEMES, theme, "theme")
}

impl Subject {
    /// A column by its name or its title on a page, of which only the words count. Any other name
    /// is a field's.
    pub(super) fn named(name: &str) -> Self {
        let words = |text: &str| -> Vec<String> {
            let pieces = text.split(|c: char| !c.is_alphanumeric());
            pieces.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
        };
        let is_meant = |it: &&Column| [it.name, it.title].map(words).contains(&words(name));
        let field = || Self::Field(name.strip_prefix(OWN).unwrap_or(name).into());
        COLUMNS.iter().find(is_meant).map_or_else(field, Self::Column)
    }

    /// The field's name, unless it is a column.
    pub(super) fn own_field(&self) -> Option<&str> {
        if let Self::Field(name) = self { Some(name) } else { None }
    }

    /// `None` if the cells may hold anything, as what users write does.
    pub(super) fn kind(&self) -> Option<Kind> {
        match self {
            Self::Column(column) if !column.is_field() => Some(column.kind),
            _ => None,
        }
    }

    fn needs_par(&self) -> bool {
        matches!(self, Self::Column(it) if ["par", "par_gap", "one_star", "two_stars"].contains(&it.name))
    }

    fn name(&self) -> &str {
        match self {
            Self::Column(column) => column.name,
            Self::Field(name) => name,
        }
    }

    /// What the line has under this name, if that is a field.
    pub(super) fn json(&self, row: &Row) -> Option<Json> {
        let json =
            row.puzzle().user_fields().json(self.name()).filter(|_| self.kind().is_none())?;
        Some(serde_json::from_str(json).unwrap_or_else(|_| json.into()))
    }

    pub(super) fn value(&self, row: &Row) -> Value {
        match (self.json(row), self) {
            (Some(Json::Number(number)), _) => match number.as_i128() {
                Some(whole) => Value::Integer(whole),
                None => number.as_f64().map_or(Value::Empty, Value::Real),
            },
            (_, Self::Field(name)) => row.puzzle().user_fields().text(name).into(),
            (_, Self::Column(column)) => row.value(column.name).cloned().unwrap_or_default(),
        }
    }

    /// `None` for an empty cell.
    pub(super) fn key(&self, row: &Row) -> Option<Key> {
        match self.value(row) {
            Value::Text(text) => self.key_of_text(&text).ok(),
            number => number.number().map(|number| Key::Numbers(vec![number])),
        }
    }

    pub(super) fn key_of_text(&self, text: &str) -> Result<Key> {
        let (name, sides) = (self.name(), |width, height| vec![width as f64, height as f64]);
        let no_number = || Error::Invalid(format!("`{name}` holds numbers, not {text:?}"));
        let number =
            |text: &str| text.parse().ok().filter(|it: &f64| it.is_finite()).ok_or_else(no_number);
        Ok(match self.kind().unwrap_or(Kind::Text) {
            Kind::Text => Key::Text(text.into()),
            Kind::Themes => {
                let places = text.split_whitespace().map(theme_place);
                let mut places = places.collect::<Result<Vec<_>>>()?;
                sort::by(&mut places, Ord::cmp);
                Key::Text(places.iter().map(|&at| THEMES[at]).collect::<Vec<_>>().join(" "))
            }
            Kind::Tier => Key::Whole(place_among(&TIERS, text, name)? as u64),
            Kind::Word(words) => Key::Whole(place_among(&words(), text, name)? as u64),
            Kind::Digits => Key::Whole(text.parse().map_err(|_| no_number())?),
            Kind::Size => {
                let size: Size = text.parse()?;
                Key::Numbers(sides(size.width(), size.height()))
            }
            Kind::Variant => {
                let variant: Variant = text.parse()?;
                let upward = vec![u8::from(variant.is_vertical()).into()];
                Key::Numbers([sides(variant.width(), variant.height()), upward].concat())
            }
            Kind::Share => {
                // Dividing by 100 would round a second time.
                let percent = text.strip_suffix('%').map(|it| format!("{}e-2", it.trim_end()));
                let share = number(percent.as_deref().unwrap_or(text))?;
                if !(0.0..=1.0).contains(&share) {
                    return Err(Error::Invalid(format!(
                        "`{name}` is a share, not {text:?}; write 0 to 1, or 0% to 100%"
                    )));
                }
                Key::Numbers(vec![share])
            }
            Kind::Whole | Kind::Real | Kind::Flag => Key::Numbers(vec![number(text)?]),
        })
    }
}

impl Options {
    pub(super) fn only_for<'a>(&self, mut subjects: impl Iterator<Item = &'a Subject>) -> Self {
        Self { is_without_par: !subjects.any(Subject::needs_par), ..*self }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_hidden = Self::named(self.name()) != *self;
        write!(f, "{}{}", if is_hidden { OWN } else { "" }, self.name())
    }
}
