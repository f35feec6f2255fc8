//! A plan that has been checked, and the maker that carries it out.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tilefall_model::{Certificate, Dice, Origin, OutOfBudget, Piles, Result};
use tilefall_solver::Resources;

use super::Filter;
use super::campaign::{Campaign, Crew, Part, Placed, Progress, Seat};
use super::tools::Tools;
use super::variety::Repeats;

pub(super) type Parameters = BTreeMap<String, Value>;

/// A recipe with its defaults filled in.
pub(super) trait Maker: Sync {
    /// Everything that decides what a seed yields.
    fn parameters(&self) -> Parameters;
    /// After how many rejections in a row to give up.
    fn patience(&self) -> u64;
    /// What to change after giving up.
    fn advice(&self) -> String;
    /// What a rejected candidate fell short of, where one rejection ends the run.
    fn failure(&self, _index: u64) -> Option<String> {
        None
    }
    /// If there is one, its levels come from [`Self::arrange`], and not from candidates.
    fn campaign(&self) -> Option<&Campaign> {
        None
    }
    /// A level for each seat that one can be found for, in order.
    fn arrange(
        &self,
        _job: &Job,
        _part: &Part,
        _crew: &mut Crew,
    ) -> Result<Vec<Placed>, OutOfBudget> {
        Ok(Vec::new())
    }
    fn candidate(
        &self,
        index: u64,
        dice: &mut Dice,
        tools: &mut Tools,
        job: &Job,
    ) -> Result<Option<Certificate>, OutOfBudget>;
}

/// What all puzzles of a run have in common. With an index, it is a puzzle's origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub generator: u32,
    pub(super) parameters: Parameters,
    pub seed: String,
}

impl Source {
    /// What was asked for, whichever generator made it.
    pub fn order(&self) -> String {
        json!([self.parameters, self.seed]).to_string()
    }

    /// The size of a rising pack, which is part of what it holds.
    pub fn levels(&self) -> Option<u64> {
        self.parameters.get("rising")?.as_u64()
    }

    /// What a whole run of it refuses as a repeat.
    pub fn repeats(&self) -> Repeats {
        let has = |name: &str| self.parameters.contains_key(name);
        match self.parameters.get("style") {
            _ if has("outline") || has("like") => Repeats::Pile,
            Some(style) if style == "crafted" => Repeats::PileOrCommonOutline,
            _ if has("exclude") => Repeats::Pile,
            _ => Repeats::Board,
        }
    }

    pub(super) fn origin(&self, index: u64) -> Origin {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            source: &'a Source,
            index: u64,
        }
        Origin::new(&Record { source: self, index })
    }

    /// The source and index of a generated puzzle.
    pub fn of(origin: &Origin) -> Option<(Self, u64)> {
        let record = origin.value();
        Some((Self::deserialize(&record).ok()?, record["index"].as_u64()?))
    }
}

/// A valid plan.
pub struct Job {
    pub(super) maker: Box<dyn Maker>,
    pub source: Source,
    pub(super) seed: u64,
    pub indices: Range<u64>,
    pub count: Option<u64>,
    /// A slice never gives up: it ends anyway, and slices must add up to the whole.
    pub(super) patience: u64,
    pub repeats: Repeats,
    pub(super) filter: Filter,
    pub(super) exclude: Piles,
}

impl Job {
    /// Chooses a campaign's levels, which [`Job::run`] would do without telling of its progress.
    pub fn get_ready(
        &self,
        resources: &Resources,
        mut watch: impl FnMut(Progress) + Send,
    ) -> Result<(), OutOfBudget> {
        let Some(campaign) = self.maker.campaign().filter(|it| it.chosen.get().is_none()) else {
            return Ok(());
        };
        let total = campaign.levels as usize;
        let seats: Vec<_> = (0..total).map(|place| Seat { place, ..Seat::default() }).collect();
        let part = Part { seats: &seats, total, others: &[] };
        let levels = self.maker.arrange(self, &part, &mut Crew::new(resources, &mut watch))?;
        campaign.chosen.get_or_init(|| levels.into_iter().map(|level| level.puzzle).collect());
        Ok(())
    }

    /// Whether a puzzle is wanted, whatever else the set holds.
    pub(super) fn wants(
        &self,
        puzzle: &Certificate,
        tools: &mut Tools,
    ) -> Result<bool, OutOfBudget> {
        Ok(!self.exclude.contains(puzzle) && self.filter.passes(puzzle, tools)?)
    }
}
