//! What a report's column is. `columns.rs` lists them.

use std::fmt;

use tilefall_model::{Certificate, Choice, Game};

use super::figures::{Figures, MayanFigures, SameFigures};
use super::tally::Tally;
use super::value::Value;

/// The words of the column `tier`, easiest first.
pub const TIERS: [&str; 5] = ["easy", "medium", "hard", "expert", "extreme"];

/// What a column's cells hold, and so how they compare.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// An integer.
    Whole,
    /// A real number.
    Real,
    /// A real number from 0 to 1.
    Share,
    /// 0 or 1.
    Flag,
    /// An integer as text, since it may have more digits than a double holds.
    Digits,
    /// Any text.
    Text,
    /// One of the words that the function lists.
    Word(fn() -> Vec<&'static str>),
    /// One of [`TIERS`], which rise.
    Tier,
    /// Themes, joined by spaces.
    Themes,
    /// `WxH`.
    Size,
    /// `WxH`, and perhaps ` vertical`.
    Variant,
}

impl Kind {
    /// A number as the report page shows it: a real one to two decimals, and a share to three
    /// digits. The page takes these very steps, so that the two round a half alike.
    pub(super) fn shown(self, exact: f64) -> f64 {
        let mut scale = 100.0;
        match self {
            Self::Real => {}
            Self::Share if exact > 0.0 => {
                while exact * scale < 100.0 {
                    scale *= 10.0;
                }
            }
            _ => return exact,
        }
        // A half that is stored a little low, as 4.765 is, still rounds up.
        (exact * scale + 0.500_001).floor() / scale
    }
}

pub(super) fn words<C: Choice>() -> Vec<&'static str> {
    C::CHOICES.iter().map(|choice| choice.1).collect()
}

/// A puzzle at its place in a set, if it is in one yet.
pub(super) struct Placed<'a> {
    pub(super) puzzle: &'a Certificate,
    pub(super) level: Option<u64>,
}

/// Where a column's value comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Line(fn(&Placed) -> Value),
    /// The line's field of the column's name.
    Field,
    Mayan(fn(&MayanFigures) -> Value),
    Same(fn(&SameFigures) -> Value),
    Both(fn(&MayanFigures) -> Value, fn(&SameFigures) -> Value),
    Players(fn(Option<&Tally>) -> Value),
}

/// A column of a report.
pub struct Column {
    /// As in the CSV's header and in conditions.
    pub name: &'static str,
    /// As a page shows it.
    pub title: &'static str,
    /// What its cells hold.
    pub kind: Kind,
    /// A sentence or two that define it.
    pub meaning: &'static str,
    source: Source,
}

pub(super) const fn column(
    name: &'static str,
    title: &'static str,
    kind: Kind,
    source: Source,
    meaning: &'static str,
) -> Column {
    Column { name, title, kind, meaning, source }
}

impl Column {
    /// Whether this game's puzzles have it. For the other game its cells are empty.
    pub fn applies_to(&self, game: Game) -> bool {
        match self.source {
            Source::Mayan(_) => game == Game::Mayan,
            Source::Same(_) => game == Game::Same,
            Source::Line(_) | Source::Field | Source::Both(..) | Source::Players(_) => true,
        }
    }

    /// Whether it measures a puzzle, and does not merely name or place it.
    pub(super) fn is_figure(&self) -> bool {
        !matches!(self.source, Source::Line(_) | Source::Field)
    }

    pub(super) fn is_field(&self) -> bool {
        matches!(self.source, Source::Field)
    }

    pub(super) fn measured(&self, line: &Placed, figures: &Figures) -> Value {
        match (self.source, figures) {
            (Source::Line(value), _) => value(line),
            (Source::Field, _) => line.puzzle.user_fields().text(self.name).into(),
            (Source::Mayan(value) | Source::Both(value, _), Figures::Mayan(mayan)) => value(mayan),
            (Source::Same(value) | Source::Both(_, value), Figures::Same(same)) => value(same),
            _ => Value::Empty,
        }
    }

    pub(super) fn played(&self, tally: Option<&Tally>) -> Value {
        if let Source::Players(value) = self.source { value(tally) } else { Value::Empty }
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
