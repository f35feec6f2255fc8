//! The call `generate`, which can pause after any puzzle.

use tilefall_levels::generate::Plan;
use tilefall_levels::generate::job::Job;
use tilefall_levels::generate::run::Headway;
use tilefall_model::Game;
use tilefall_model::formats::SetReader;
use tilefall_solver::Resources;

use crate::{Failure, Request, Results};

/// An order that has been checked, for a front end that asks for its puzzles a few at a time.
pub struct Generation {
    job: Job,
    headway: Headway,
    resources: Resources,
}

impl Generation {
    /// Takes the arguments of the call `generate`. A time limit counts from now.
    pub fn new(arguments: &str, resources: &Resources) -> Result<Self, Failure> {
        Self::of(Request::new(arguments, resources)?)
    }

    fn of(mut request: Request) -> Result<Self, Failure> {
        let (game, seed): (Game, _) = (request.flags.required("game")?, request.seed()?);
        let mut plan = Plan::from_flags(game, seed, &mut request.flags)?;
        for line in request.optional_set("exclude")?.into_iter().flat_map(SetReader::new) {
            plan.exclude.insert(&line?.value);
        }
        let (resources, job) = (request.finish()?, plan.prepare()?);
        Ok(Self { headway: Headway::start(&job), job, resources })
    }

    /// Hands the puzzles to `sink`. If that returns false this fails with [`Failure::Interrupted`],
    /// and running it again goes on with the next puzzle.
    pub fn run(&mut self, sink: &mut (dyn FnMut(&str) -> bool + Send)) -> Result<(), Failure> {
        self.give_all(&mut Results::new(sink))
    }

    fn give_all(&mut self, results: &mut Results) -> Result<(), Failure> {
        let outcome = self.job.run(&mut self.headway, &self.resources, |puzzle| {
            puzzle.map_or(Ok(()), |puzzle| results.give(puzzle))
        })?;
        Failure::unless_complete(outcome.ending, outcome.puzzles)
    }
}

pub(crate) fn generate(request: Request, results: &mut Results) -> Result<(), Failure> {
    Generation::of(request)?.give_all(results)
}
