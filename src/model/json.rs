//! The JSON line of a certificate. Lines are parsed into raw records first and validated second,
//! so that "not a certificate" and "a certificate for an illegal board" stay apart.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::mayan::{self, HEIGHT, Move, Puzzle, WIDTH};
use super::same::{self, Cell, GreedyResult, Penalty};
use super::{Certificate, Game, MayanCertificate, Origin, SameCertificate};
use crate::{Error, Result};

/// The newest version of the set format, which is the one that is written.
pub const FORMAT: u64 = 1;

/// Why a line is not a [`Certificate`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// It is not JSON, lacks a field, or has a format that this release does not know.
    #[error("{0}")]
    Unreadable(String),
    /// It reads well, but its board or one of its moves cannot exist.
    #[error("{0}")]
    Illegal(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Header {
    format: u64,
    game: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct MayanRecord<'a> {
    format: u64,
    game: Cow<'a, str>,
    id: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<String>,
    board: Vec<Vec<i64>>,
    moves: i64,
    solution: Vec<[i64; 3]>,
    solutions: serde_json::Number,
    #[serde(default)]
    origin: Cow<'a, Origin>,
}

#[derive(Serialize, Deserialize)]
struct SameRecord<'a> {
    format: u64,
    game: Cow<'a, str>,
    id: Cow<'a, str>,
    board: Vec<String>,
    solution: Vec<[i64; 2]>,
    score: i64,
    cleared: bool,
    greedy: GreedyResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    penalty: Option<Penalty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearable: Option<bool>,
    #[serde(default)]
    origin: Cow<'a, Origin>,
}

impl<'a> From<&'a MayanCertificate> for MayanRecord<'a> {
    fn from(certificate: &'a MayanCertificate) -> Self {
        let widen = |column: &[u8]| column.iter().map(|&color| color.into()).collect();
        Self {
            format: FORMAT,
            game: Game::Mayan.name().into(),
            id: certificate.id.as_str().into(),
            size: None,
            board: certificate.puzzle.board().columns().map(widen).collect(),
            moves: certificate.puzzle.moves() as i64,
            solution: certificate.solution.iter().map(|step| step.numbers()).collect(),
            solutions: certificate.solutions.into(),
            origin: Cow::Borrowed(&certificate.origin),
        }
    }
}

impl MayanRecord<'_> {
    fn validate(self) -> Result<Certificate> {
        let columns = self.board.into_iter().map(|column| mayan::check_column(column.into_iter()));
        let board = mayan::Board::new(&columns.collect::<Result<Vec<_>>>()?)?;
        let not_a_count = || Error::Invalid(format!("{} is not a count", self.solutions));
        Ok(Certificate::Mayan(MayanCertificate {
            id: self.id.into_owned(),
            puzzle: Puzzle::new(board, mayan::check_moves(self.moves)?)?,
            solution: self.solution.into_iter().map(Move::from_numbers).collect::<Result<_>>()?,
            solutions: self.solutions.as_u64().ok_or_else(not_a_count)?,
            origin: self.origin.into_owned(),
        }))
    }
}

impl<'a> From<&'a SameCertificate> for SameRecord<'a> {
    fn from(certificate: &'a SameCertificate) -> Self {
        let pair = |cell: &Cell| [cell.row as i64, cell.column as i64];
        Self {
            format: FORMAT,
            game: Game::Same.name().into(),
            id: certificate.id.as_str().into(),
            board: certificate.board.rows(),
            solution: certificate.solution.iter().map(pair).collect(),
            score: certificate.score,
            cleared: certificate.cleared,
            greedy: certificate.greedy,
            penalty: Some(certificate.penalty).filter(|&penalty| penalty != Penalty::None),
            optimal: certificate.optimal,
            clearable: certificate.clearable,
            origin: Cow::Borrowed(&certificate.origin),
        }
    }
}

impl SameRecord<'_> {
    fn validate(self) -> Result<Certificate> {
        let board = same::Board::from_rows(&self.board)?;
        if board.balls() == 0 {
            return Err(Error::invalid("the board has no balls"));
        }
        let cell = |[row, column]: [i64; 2]| match (row.try_into(), column.try_into()) {
            (Ok(row @ 1..), Ok(column @ 1..)) => Ok(Cell { row, column }),
            _ => Err(Error::Invalid(format!("move ({row},{column}) is off the board"))),
        };
        Ok(Certificate::Same(SameCertificate {
            id: self.id.into_owned(),
            board,
            solution: self.solution.into_iter().map(cell).collect::<Result<_>>()?,
            score: self.score,
            cleared: self.cleared,
            greedy: self.greedy,
            penalty: self.penalty.unwrap_or_default(),
            optimal: self.optimal,
            clearable: self.clearable,
            origin: self.origin.into_owned(),
        }))
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = match self {
            Self::Mayan(mayan) => serde_json::to_string(&MayanRecord::from(mayan)),
            Self::Same(same) => serde_json::to_string(&SameRecord::from(same)),
        };
        f.write_str(&json.map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Certificate {
    type Err = LineError;

    fn from_str(line: &str) -> Result<Self, LineError> {
        let unreadable = |cause: String| Err(LineError::Unreadable(cause));
        let header: Header = parse(line)?;
        if header.format != FORMAT {
            return unreadable(format!(
                "the line has format {}, and this release of tilefall reads only format {FORMAT}",
                header.format
            ));
        }
        let certificate = match header.game.as_deref() {
            Some("mayan") => {
                let record: MayanRecord = parse(line)?;
                let known = format!("{WIDTH}x{HEIGHT}");
                if let Some(size) = record.size.as_ref().filter(|&size| *size != known) {
                    return unreadable(format!("this release plays {known} boards, not {size:?}"));
                }
                record.validate()
            }
            Some("same") => parse::<SameRecord>(line)?.validate(),
            Some(other) => return unreadable(format!("unknown game {other:?}")),
            None => return unreadable("missing field `game`".into()),
        };
        certificate.map_err(|error| LineError::Illegal(error.to_string()))
    }
}

fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, LineError> {
    serde_json::from_str(line).map_err(|error| {
        // The caller names the line; serde would call every one of them line 1.
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        LineError::Unreadable(if error.is_eof() { "the line is cut short".into() } else { cause })
    })
}
