use crate::json::read_same_level;
use crate::same::{Board, Scoring};
use crate::{Certificate, LineError, SameCertificate, UserFields};

/// A board as a file gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// What its line or its game ID states, or else the contest's.
    pub scoring: Scoring,
    /// Its name, and any other fields that are not tilefall's own.
    pub user_fields: UserFields,
    /// If it is a line of a set, that line. Its claims are unchecked, and its board may have been edited.
    pub claims: Option<Box<SameCertificate>>,
}

impl Entry {
    /// Reads a level line, or a line of a set.
    #[doc(hidden)]
    pub fn from_line(line: &str) -> Result<Self, LineError> {
        if let Some((board, scoring, user_fields)) = read_same_level(line)? {
            return Ok(Self { board, scoring, user_fields, claims: None });
        }
        match line.parse()? {
            Certificate::Same(certificate) => Ok(certificate.into()),
            Certificate::Mayan(_) => Err(LineError::Unreadable("this is a Mayan puzzle".into())),
        }
    }
}

impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, scoring: Scoring::CONTEST, user_fields: UserFields::default(), claims: None }
    }
}

impl From<SameCertificate> for Entry {
    fn from(line: SameCertificate) -> Self {
        let (board, user_fields) = (line.board.clone(), line.user_fields.clone());
        Self { board, scoring: line.scoring, user_fields, claims: Some(Box::new(line)) }
    }
}
