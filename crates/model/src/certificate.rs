use super::{Id, Origin, UserFields, mayan, same};
use crate::Game;

/// A line of a puzzle set: a legal board and claims about it, which [`tilefall_checker::verify`] checks.
///
/// It prints and parses as one line of JSON.
#[derive(Clone, Debug, PartialEq)]
pub enum Certificate {
    /// A Mayan puzzle.
    Mayan(MayanCertificate),
    /// A Same Game puzzle.
    Same(SameCertificate),
}

impl Certificate {
    /// The puzzle's game.
    pub fn game(&self) -> Game {
        match self {
            Self::Mayan(_) => Game::Mayan,
            Self::Same(_) => Game::Same,
        }
    }

    /// The id of its board, whatever the line claims.
    pub fn board_id(&self) -> Id {
        match self {
            Self::Mayan(mayan) => mayan.puzzle.board().id(),
            Self::Same(same) => same.board.id(),
        }
    }

    #[doc(hidden)]
    pub fn pile_id(&self) -> Id {
        match self {
            Self::Mayan(mayan) => mayan.puzzle.board().pile_id(),
            Self::Same(same) => same.board.id(),
        }
    }

    /// Where it came from.
    pub fn origin(&self) -> &Origin {
        match self {
            Self::Mayan(mayan) => &mayan.origin,
            Self::Same(same) => &same.origin,
        }
    }

    /// The fields of its line that are not tilefall's own.
    pub fn user_fields(&self) -> &UserFields {
        match self {
            Self::Mayan(mayan) => &mayan.user_fields,
            Self::Same(same) => &same.user_fields,
        }
    }

    #[doc(hidden)]
    pub fn user_fields_mut(&mut self) -> &mut UserFields {
        match self {
            Self::Mayan(mayan) => &mut mayan.user_fields,
            Self::Same(same) => &mut same.user_fields,
        }
    }

    #[doc(hidden)]
    pub fn with_origin(mut self, origin: Origin) -> Self {
        match &mut self {
            Self::Mayan(mayan) => mayan.origin = origin,
            Self::Same(same) => same.origin = origin,
        }
        self
    }
}

/// The claim that n moves clear a Mayan board and no fewer do.
#[derive(Clone, Debug, PartialEq)]
pub struct MayanCertificate {
    /// The board's [`Id`].
    pub id: String,
    /// The board and n.
    pub puzzle: mayan::Puzzle,
    /// The contest answer for n.
    pub solution: Vec<mayan::Move>,
    /// The number of sequences of n distinct moves that clear the board.
    pub solutions: u64,
    /// Where it came from.
    pub origin: Origin,
    /// The fields of its line that are not tilefall's own.
    pub user_fields: UserFields,
}

/// The claim that a game on a Same Game board reaches a score.
#[derive(Clone, Debug, PartialEq)]
pub struct SameCertificate {
    /// The board's [`Id`].
    pub id: String,
    /// The starting board.
    pub board: same::Board,
    /// A legal game, played to its end.
    pub solution: Vec<same::Cell>,
    /// That game's score, after any penalty.
    pub score: i64,
    /// Whether that game empties the board.
    pub cleared: bool,
    /// How greedy play ends.
    pub greedy: same::GreedyResult,
    /// How `score`, `greedy` and `optimal` are scored.
    pub scoring: same::Scoring,
    /// If present, whether it is true that no game scores more.
    pub optimal: Option<bool>,
    /// If present, whether some game empties the board.
    pub clearable: Option<bool>,
    /// Where it came from.
    pub origin: Origin,
    /// The fields of its line that are not tilefall's own.
    pub user_fields: UserFields,
}
