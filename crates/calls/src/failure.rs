use tilefall_levels::generate::Ending;
use tilefall_model::{Error, OutOfBudget};

/// Why a call did not finish. The results that it gave before are still true.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The arguments are wrong. The message is the command line's.
    #[error("{0}")]
    Input(String),
    /// The time limit ran out.
    #[error("{}", OutOfBudget::Time)]
    Timeout,
    /// The caller asked it to stop.
    #[error("{}", OutOfBudget::Interrupted)]
    Interrupted,
    /// Memory or work ran out, or the generator gave up.
    #[error("{0}")]
    Budget(String),
}

impl Failure {
    /// `input`, `timeout`, `interrupted` or `budget`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Input(_) => "input",
            Self::Timeout => "timeout",
            Self::Interrupted => "interrupted",
            Self::Budget(_) => "budget",
        }
    }

    #[doc(hidden)]
    pub fn unless_complete(ending: Ending, puzzles: u64) -> Result<(), Self> {
        let puzzles = tilefall_model::formats::plural(puzzles, "puzzle");
        match ending {
            Ending::GaveUp(why) => Err(Self::Budget(format!("gave up after {puzzles}: {why}"))),
            Ending::OutOfBudget(limit) => Err(limit.into()),
            _ => Ok(()),
        }
    }
}

impl From<OutOfBudget> for Failure {
    fn from(limit: OutOfBudget) -> Self {
        match limit {
            OutOfBudget::Time => Self::Timeout,
            OutOfBudget::Interrupted => Self::Interrupted,
            limit => Self::Budget(limit.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfBudget(limit) => limit.into(),
            // A lone line has no place worth naming.
            Error::Input { file, cause, .. } if file.is_empty() => Self::Input(cause),
            error => Self::Input(error.to_string()),
        }
    }
}
