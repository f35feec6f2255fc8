//! Values that the command line and the calls read alike.

use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::time::Duration;

use tilefall_model::Limits;
use tilefall_solver::same::Budget;

const OPTIMIZE_TIME: Duration = Duration::from_secs(5);

/// A positive time.
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.filter(|time| !time.is_zero()).map(Self).ok_or("expected a positive number of seconds")
    }
}

/// A number from 1 to `MOST`.
pub struct Positive<const MOST: u64 = { u64::MAX }>(pub u64);

impl<const MOST: u64> FromStr for Positive<MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number: i128 = text.parse().map_err(|cause| format!("{cause}"))?;
        let within = u64::try_from(number).ok().filter(|number| (1..=MOST).contains(number));
        within.map(Self).ok_or_else(|| format!("{number} is not in 1..={MOST}"))
    }
}

/// `X,Y`.
pub fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let cell = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    cell.ok_or("expected a column and a row from 0, such as 2,1")
}

/// For a user who gave no seed. It is short enough for a spreadsheet to hold exactly.
pub fn draw_seed(clock: &Limits) -> u64 {
    // In WebAssembly only the clock differs from run to run.
    RandomState::new().hash_one(clock.now()) >> 16
}

/// What `optimize` may spend on each board.
pub fn optimize_budget(work: Option<u64>, time: Option<Duration>, exact: bool) -> Budget {
    match (work, time) {
        (Some(work), _) => Budget::Work(work),
        (None, None) if exact => Budget::Work(u64::MAX),
        (None, time) => Budget::Time(time.unwrap_or(OPTIMIZE_TIME)),
    }
}
