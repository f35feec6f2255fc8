use tilefall_model::formats::{Located, plural};
use tilefall_model::same::Penalty;
use tilefall_model::{Certificate, Frame};

/// What a game or a booklet is made of.
#[derive(Clone, Debug)]
pub(super) struct Contents {
    pub(super) title: String,
    pub(super) levels: Vec<Level>,
    pub(super) has_answers: bool,
}

/// A puzzle at its place in a pack. Its claims have passed a glance, so it can be won. A Same
/// Game level's solution reaches its par.
#[derive(Clone, Debug)]
pub(super) struct Level {
    pub(super) number: usize,
    pub(super) line: Located<Certificate>,
}

impl Level {
    pub(super) fn name(&self) -> Option<String> {
        self.field("name")
    }

    /// A field of its line, unless that is blank.
    pub(super) fn field(&self, name: &str) -> Option<String> {
        self.line.value.user_fields().text(name).filter(|text| !text.trim().is_empty())
    }

    /// `7. Lift`, or `Level 7`.
    pub(super) fn heading(&self) -> String {
        let number = self.number;
        self.name().map_or_else(|| format!("Level {number}"), |name| format!("{number}. {name}"))
    }

    /// What wins, and any rule that not every level has.
    pub(super) fn goal(&self) -> String {
        match &self.line.value {
            Certificate::Mayan(claims) => {
                let is_vertical = claims.puzzle.board().variant().is_vertical();
                let swaps = if is_vertical { " · upward swaps" } else { "" };
                format!("Clear in {}{swaps}", plural(claims.puzzle.moves(), "move"))
            }
            Certificate::Same(claims) => {
                let penalty = match claims.scoring.penalty {
                    Penalty::None => "",
                    Penalty::PerColor => " · penalty by colour",
                    Penalty::Total => " · penalty on all left",
                };
                let own = (!claims.scoring.has_contest_points()).then(|| {
                    format!(" · {}", claims.scoring).replace("^2", "²").replace('-', " − ")
                });
                format!("Par {}{}{penalty}", claims.score, own.unwrap_or_default())
            }
        }
    }

    pub(super) fn start(&self) -> Frame {
        match &self.line.value {
            Certificate::Mayan(claims) => claims.puzzle.board().into(),
            Certificate::Same(claims) => (&claims.board).into(),
        }
    }
}
