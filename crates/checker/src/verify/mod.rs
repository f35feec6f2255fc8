//! The certificate checker. It uses the reference rules and nothing of the engine or the solver.

mod answer;
mod bound;
pub mod claims;
mod mayan;
mod memo;
mod same;
mod set;

use std::fmt::Debug;
use std::sync::Mutex;

pub use answer::answer;
pub use set::{Finding, Summary, check_set};
use tilefall_model::pipeline::lock;
use tilefall_model::{Certificate, Limits, OutOfBudget};

use self::bound::Bound;

/// How to check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether the searches may use their shortcuts.
    pub pruning: bool,
    /// The most moves to play for one certificate.
    pub work: u64,
    /// For a set: the fewest puzzles that it must hold.
    pub count: Option<u64>,
    /// For a set: whether a duplicate fails it.
    pub unique: bool,
    /// A Mayan search that plays more moves than this gets all threads. Tests make it 0.
    #[doc(hidden)]
    pub work_alone: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            pruning: true,
            work: 1_000_000_000,
            count: None,
            unique: false,
            work_alone: WORK_ALONE,
        }
    }
}

/// What checking a certificate showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every claim is true.
    Verified,
    /// This claim is false.
    Refuted(String),
    /// No claim was found false, but not all were proven.
    Unverified(OutOfBudget),
}

/// Checks every claim of a certificate. A deep Mayan puzzle gets all threads.
pub fn check(certificate: &Certificate, options: &Options, limits: &Limits) -> Verdict {
    Crew::new(options, limits, &Mutex::default()).check(certificate, &mut Bound::default())
}

/// A search that plays more moves than this, for about a fifth of a second, is worth all threads.
const WORK_ALONE: u64 = 1 << 18;

/// How one thread checks its certificates.
struct Crew<'a> {
    options: &'a Options,
    share: Limits,
    /// What a Mayan search has at first, and what once it proves deep.
    alone: Limits,
    together: Limits,
    /// Held by the one search that has all threads and most of the memory.
    turn: &'a Mutex<()>,
}

impl<'a> Crew<'a> {
    fn new(options: &'a Options, limits: &Limits, turn: &'a Mutex<()>) -> Self {
        let share = limits.per_thread();
        let alone = share.clone().with_memory(share.memory() / 4);
        let together = limits.clone().with_memory(limits.memory() / 4 * 3);
        Self { options, share, alone, together, turn }
    }

    /// `bound` holds facts of the rules, not of a puzzle, so one thread keeps it from line to line.
    fn check(&self, certificate: &Certificate, bound: &mut Bound) -> Verdict {
        if bound.bytes() > self.alone.memory() / 4 {
            *bound = Bound::default();
        }
        let mut meter = Meter { work_left: self.options.work, limits: &self.share };
        let checked = match certificate {
            Certificate::Mayan(claims) => mayan::check(claims, bound, self),
            Certificate::Same(claims) => same::check(claims, self.options.pruning, &mut meter),
        };
        checked.err().unwrap_or(Verdict::Verified)
    }

    /// Runs `search` on a small budget, and if that is too little, again on all that there is.
    fn alone_then_together(&self, mut search: impl FnMut(&mut Meter) -> Checked) -> Checked {
        let work = self.options.work.min(self.options.work_alone);
        let mut meter = Meter { work_left: work, limits: &self.alone };
        match search(&mut meter) {
            Err(Verdict::Unverified(OutOfBudget::Work | OutOfBudget::Memory)) => {
                let _turn = lock(self.turn);
                let work_left = self.options.work - (work - meter.work_left);
                search(&mut Meter { work_left, limits: &self.together })
            }
            checked => checked,
        }
    }
}

/// A check goes on while it is `Ok`, and ends with any other verdict than `Verified`.
pub type Checked<T = ()> = Result<T, Verdict>;

struct Meter<'a> {
    work_left: u64,
    limits: &'a Limits,
}

impl Meter<'_> {
    fn count_move(&mut self) -> Checked {
        self.count_moves(1)?;
        if self.work_left.is_multiple_of(1 << 12) { self.check_time() } else { Ok(()) }
    }

    fn count_moves(&mut self, moves: u64) -> Checked {
        self.work_left =
            self.work_left.checked_sub(moves).ok_or(Verdict::Unverified(OutOfBudget::Work))?;
        Ok(())
    }

    fn check_time(&self) -> Checked {
        self.limits.check().map_err(Verdict::Unverified)
    }

    fn check_memory(&self, bytes: usize) -> Checked {
        let fits = bytes <= self.limits.memory();
        if fits { Ok(()) } else { Err(Verdict::Unverified(OutOfBudget::Memory)) }
    }
}

/// A hash map that is growing holds its old and its new buckets.
fn map_bytes(entries: usize, entry_bytes: usize) -> usize {
    3 * entries * entry_bytes
}
