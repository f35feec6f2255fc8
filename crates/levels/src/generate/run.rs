use std::ops::ControlFlow;

use tilefall_model::pipeline::map_in_order;
use tilefall_model::{Certificate, Dice, OutOfBudget, Result};
use tilefall_solver::Resources;

use super::Plan;
use super::job::Job;
use super::tools::Tools;
use super::variety::{Looks, Variety};

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It made all that was asked for.
    Complete,
    /// More puzzles are too rare, or do not exist. The text says what to change.
    GaveUp(String),
    /// It was cut short. What it made is a prefix of the complete run.
    OutOfBudget(OutOfBudget),
}

/// What a run achieved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it ended.
    pub ending: Ending,
    /// The number of puzzles made.
    pub puzzles: u64,
    /// The index of the first candidate that was not looked at.
    pub next_candidate: u64,
}

/// Hands the plan's puzzles to `sink`, in order and without duplicates.
pub fn generate(
    plan: &Plan,
    resources: &Resources,
    mut sink: impl FnMut(Certificate) -> Result<()> + Send,
) -> Result<Outcome> {
    let job = plan.prepare()?;
    job.run(&mut Headway::start(&job), resources, |puzzle| puzzle.map_or(Ok(()), &mut sink))
}

/// How far a run has come.
pub struct Headway {
    pub variety: Variety,
    pub next_candidate: u64,
}

impl Headway {
    pub fn start(job: &Job) -> Self {
        Self { variety: Variety::new(job.repeats), next_candidate: job.indices.start }
    }

    fn outcome(&self, ending: Ending) -> Outcome {
        let (puzzles, next_candidate) = (self.variety.puzzles, self.next_candidate);
        Outcome { ending, puzzles, next_candidate }
    }
}

impl Job {
    /// `sink` hears of every candidate, with `None` for a rejected one.
    pub fn run(
        &self,
        headway: &mut Headway,
        resources: &Resources,
        mut sink: impl FnMut(Option<Certificate>) -> Result<()> + Send,
    ) -> Result<Outcome> {
        let is_full = |headway: &Headway| self.count == Some(headway.variety.puzzles);
        let first = if is_full(headway) { self.indices.end } else { headway.next_candidate };
        if let Err(limit) = self.get_ready(resources, |_| {}) {
            return Ok(headway.outcome(Ending::OutOfBudget(limit)));
        }
        let mut drought = Drought::default();
        let mut accept = |candidate: Result<Candidate, OutOfBudget>| -> Result<_> {
            let (candidate, index) = match candidate {
                Ok(candidate) => (candidate, headway.next_candidate),
                Err(limit) => return Ok(Some(Ending::OutOfBudget(limit))),
            };
            headway.next_candidate += 1;
            drought.candidates += 1;
            drought.excluded += u64::from(matches!(candidate, Candidate::Excluded));
            drought.repeats += u64::from(matches!(candidate, Candidate::Wanted(..)));
            let puzzle = match candidate {
                Candidate::Wanted(looks, puzzle) => {
                    headway.variety.admit(looks, index).then_some(puzzle)
                }
                Candidate::Excluded | Candidate::Rejected => None,
            };
            if puzzle.is_some() {
                drought = Drought::default();
            }
            sink(puzzle)?;
            let gave_up =
                (drought.candidates >= self.patience).then(|| self.give_up(index, &drought));
            Ok(is_full(headway).then_some(Ending::Complete).or(gave_up))
        };
        let end = map_in_order(
            resources,
            first..self.indices.end,
            Tools::new,
            |tools, index| self.candidate(index, tools),
            |candidate| {
                accept(candidate).transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
            },
        );
        let ending = match end.break_value().transpose()? {
            Some(ending) => ending,
            None if self.count.is_none() || is_full(headway) => Ending::Complete,
            None => Ending::GaveUp(
                "the candidates ran out; raise --candidates or leave out --count".into(),
            ),
        };
        Ok(headway.outcome(ending))
    }

    fn candidate(&self, index: u64, tools: &mut Tools) -> Result<Candidate, OutOfBudget> {
        tools.resources.check()?;
        let puzzle = match self.maker.campaign() {
            Some(campaign) => campaign.level(index),
            None => self.maker.candidate(index, &mut Dice::new(self.seed, index), tools, self)?,
        };
        Ok(match puzzle.map(|puzzle| puzzle.with_origin(self.source.origin(index))) {
            Some(puzzle) if self.exclude.contains(&puzzle) => Candidate::Excluded,
            Some(puzzle) if self.filter.passes(&puzzle, tools)? => {
                Candidate::Wanted(self.repeats.looks(&puzzle), puzzle)
            }
            _ => Candidate::Rejected,
        })
    }

    fn give_up(&self, last: u64, &Drought { candidates, repeats, excluded }: &Drought) -> Ending {
        let relax = if self.filter.conditions.is_empty() { "" } else { "relax --where, or " };
        let advice = format!("{relax}{}", self.maker.advice());
        let nothing_new = format!("{candidates} candidates in a row brought nothing new");
        let failure = self.maker.campaign().map(|it| it.failure(last)).or(self.maker.failure(last));
        Ending::GaveUp(match (failure, repeats, excluded) {
            (Some(failure), ..) if self.exclude.is_empty() => format!("{failure}; {advice}"),
            (Some(failure), ..) => format!("{failure}; leave out --exclude, or {advice}"),
            (None, _, 1..) => format!(
                "{nothing_new}: --exclude left out {excluded}, and {repeats} were duplicates; \
                 exclude less, lower --count or allow larger boards"
            ),
            (None, 1.., _) if !self.exclude.is_empty() => format!(
                "{nothing_new}: {repeats} repeated a pile, which --exclude refuses even when it is \
                 shifted; leave out --exclude, lower --count or allow larger boards"
            ),
            (None, 1.., _) => format!(
                "{nothing_new} ({repeats} were duplicates), so the generator knows few or no other \
                 such puzzles; {relax}lower --count or allow larger boards"
            ),
            _ => format!("{candidates} candidates in a row were rejected; {advice}"),
        })
    }
}

#[allow(clippy::large_enum_variant, reason = "most candidates are wanted")]
enum Candidate {
    Wanted(Looks, Certificate),
    Excluded,
    Rejected,
}

/// The candidates since the latest puzzle, and why some of them gave none.
#[derive(Default)]
struct Drought {
    candidates: u64,
    repeats: u64,
    excluded: u64,
}
