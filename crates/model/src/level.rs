use super::formats::drawn_board;
use super::json::{Fields, Whole, illegal, mayan_board, read_format, read_variant};
use super::mayan::{Board, Puzzle, Variant, check_moves};
use super::{LineError, MayanCertificate, Origin, UserFields};
use crate::Game;

/// A user's Mayan board that is yet to be certified, with what else its line held.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    puzzle: Puzzle,
    user_fields: UserFields,
    origin: Option<Origin>,
    claims: Option<OldClaims>,
}

/// What a line of a set claimed, as far as that can be read.
#[derive(Clone, Debug, PartialEq)]
struct OldClaims {
    id: Option<String>,
    solution: Option<Vec<[i64; 3]>>,
}

impl From<Puzzle> for Level {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, user_fields: UserFields::default(), origin: None, claims: None }
    }
}

impl Level {
    /// The board, and the most moves to search.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The fields of its line that are not tilefall's own.
    pub fn user_fields(&self) -> &UserFields {
        &self.user_fields
    }

    /// Gives it the name that stood above it, unless it has one or is a line of a set.
    pub(crate) fn named(mut self, name: Option<String>) -> Self {
        if self.claims.is_none() {
            self.user_fields.supply_name(name);
        }
        self
    }

    /// Reads a level line. `variant` and `moves` supply what it lacks.
    #[doc(hidden)]
    pub fn from_line(
        line: &str,
        variant: Variant,
        moves: Option<usize>,
    ) -> Result<Self, LineError> {
        let mut fields = Fields::parse(line)?;
        if let Some(game) = fields.optional::<String>("game")?.filter(|game| game != "mayan") {
            return Err(LineError::Unreadable(format!("`game` is {game:?}, not \"mayan\"")));
        }
        let is_of_set = read_format(&mut fields, Game::Mayan)?.is_some();
        let variant = read_variant(&mut fields, variant, is_of_set)?;
        let board = read_board(&mut fields, variant)?;
        let moves = match (fields.optional("moves")?, moves) {
            (Some(Whole(moves)), _) => check_moves(moves).map_err(illegal)?,
            (None, Some(moves)) => moves,
            (None, None) => {
                let cause = "the line has no field `moves`; add it, or give --moves N";
                return Err(LineError::Unreadable(cause.into()));
            }
        };
        if !is_of_set {
            fields.keep_own_id(Game::Mayan);
        }
        // Old claims are replaced, so it does not matter if they cannot be read.
        let id = fields.optional::<String>("id").ok().flatten();
        let solution = fields.optional::<Vec<[Whole; 3]>>("solution").ok().flatten();
        let solution = solution.map(|steps| steps.iter().map(|step| step.map(|n| n.0)).collect());
        let origin = fields.optional("origin")?;
        fields.discard(&["id", "solution", "solutions"]);
        Ok(Self {
            puzzle: Puzzle::new(board, moves).map_err(illegal)?,
            claims: (is_of_set || id.is_some()).then_some(OldClaims { id, solution }),
            origin,
            user_fields: fields.rest(),
        })
    }

    /// Adds what the level's line held to the fresh certificate of its board. An edited board
    /// no longer comes from where its line said, and keeps the origin that `certificate` has.
    #[doc(hidden)]
    pub fn pass_on(self, mut certificate: MayanCertificate) -> MayanCertificate {
        // An id survives mirroring, but a solution does not.
        let solution: Vec<_> = certificate.solution.iter().map(|step| step.numbers()).collect();
        let is_unedited = self.claims.is_none_or(|old| {
            old.id.as_ref() == Some(&certificate.id) && old.solution == Some(solution)
        });
        if let Some(origin) = self.origin.filter(|_| is_unedited) {
            certificate.origin = origin;
        }
        MayanCertificate { user_fields: self.user_fields, ..certificate }
    }
}

/// Columns of numbers, or the rows of a drawing.
fn read_board(fields: &mut Fields, variant: Variant) -> Result<Board, LineError> {
    let items = fields.peek("board").and_then(|json| json.strip_prefix('['));
    if items.is_some_and(|items| items.trim_start().starts_with('"')) {
        drawn_board(&fields.required::<Vec<String>>("board")?, variant).map_err(illegal)
    } else {
        mayan_board(variant, &fields.required::<Vec<Vec<Whole>>>("board")?, true).map_err(illegal)
    }
}
