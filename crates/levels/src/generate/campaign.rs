//! A rising pack with no range to guess: make more levels than are wanted, rate them, and choose.

use std::ops::Range;
use std::sync::OnceLock;

use serde_json::{Value, json};
use tilefall_model::pipeline::try_map_in_order;
use tilefall_model::{Certificate, Error, OutOfBudget, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Themes;

use super::Plan;
use super::tools::Tools;

/// A campaign's pool is held in memory.
pub(super) const MOST_LEVELS: u64 = 10_000;

/// A pack whose levels are all chosen before the first is written.
pub(super) struct Campaign {
    pub(super) levels: u64,
    pub(super) chosen: OnceLock<Vec<Certificate>>,
}

impl Campaign {
    pub(super) fn new(plan: &Plan) -> Result<Self> {
        match plan.count {
            Some(levels @ ..=MOST_LEVELS) if plan.start == 0 && plan.candidates.is_none() => {
                Ok(Self { levels, chosen: OnceLock::new() })
            }
            _ => Err(Error::Invalid(format!(
                "--rising needs a --count of at most {MOST_LEVELS}, and takes no slice"
            ))),
        }
    }

    pub(super) fn parameter(&self) -> (String, Value) {
        ("rising".into(), json!(self.levels))
    }

    /// Why there is no level `index`.
    pub(super) fn failure(&self, index: u64) -> String {
        format!("only {index} different levels of the {} were found", self.levels)
    }

    pub(super) fn level(&self, index: u64) -> Option<Certificate> {
        self.chosen.get()?.get(index as usize).cloned()
    }
}

/// A place in a campaign that needs a level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Seat {
    /// In the whole campaign, from 0.
    pub(super) place: usize,
    /// The theme that it teaches, if any.
    pub(super) introduces: Themes,
    pub(super) practises: Themes,
    pub(super) is_second_practice: bool,
    /// The themes that later levels introduce.
    pub(super) withheld: Themes,
}

impl Seat {
    /// Whether the levels of two seats may change places.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.introduces | self.practises | other.introduces | other.practises == 0
            && self.withheld == other.withheld
    }
}

/// A campaign, or one chapter of it.
pub(super) struct Part<'a> {
    pub(super) seats: &'a [Seat],
    /// The length of the whole campaign.
    pub(super) total: usize,
    /// The levels that the campaign has already, each with its place and the themes that it needs.
    pub(super) others: &'a [Placed],
}

#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub(super) place: usize,
    pub(super) puzzle: Certificate,
    pub(super) needs: Themes,
}

/// How far a campaign has come, before its first level is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Of the expected work, from 0 to 1. It never falls.
    pub share: f64,
    /// The boards that were tried.
    pub candidates: u64,
}

/// Runs a campaign's candidates, and tells of the progress.
pub(super) struct Crew<'a> {
    resources: &'a Resources,
    watch: &'a mut (dyn FnMut(Progress) + Send),
    progress: Progress,
    /// The present part's share of the whole.
    pub(super) stretch: Range<f64>,
}

impl<'a> Crew<'a> {
    pub(super) fn new(
        resources: &'a Resources,
        watch: &'a mut (dyn FnMut(Progress) + Send),
    ) -> Self {
        Self { resources, watch, progress: Progress::default(), stretch: 0.0..1.0 }
    }

    /// Makes each candidate on any thread, and hands the results to `keep` in order, which answers
    /// with the share of the present part that is done.
    pub(super) fn run<T, L: Send>(
        &mut self,
        candidates: impl Iterator<Item = T> + Send,
        make: impl Fn(&mut Tools, T) -> Result<L, OutOfBudget> + Sync,
        mut keep: impl FnMut(L) -> f64 + Send,
    ) -> Result<(), OutOfBudget> {
        let make = |tools: &mut Tools, candidate| {
            tools.resources.check().and_then(|()| make(tools, candidate))
        };
        let Self { resources, watch, progress, stretch } = self;
        try_map_in_order(*resources, candidates, Tools::new, make, |made| {
            let share = stretch.start + keep(made?).min(1.0) * (stretch.end - stretch.start);
            (progress.share, progress.candidates) =
                (progress.share.max(share), progress.candidates + 1);
            watch(*progress);
            Ok(())
        })
    }
}
