//! A greedy cover from a pool of inputs, and then hill climbing, one test at a time.

use rustc_hash::FxHashSet;
use tilefall_model::Dice;
use tilefall_model::pipeline::try_map_in_order;
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

use super::cover::{Candidate, ONE_MUTANT, Worth};
use crate::mutants::BROAD;
use crate::problem::{Aim, MOST_DRAWS, Problem, Searched, Setter, seek, solver_for_thread};

const CANDIDATES_PER_TEST: usize = 3;
/// A larger suite gets no more climbs than one of so many tests: it has less need of them.
const MOST_CLIMBERS: usize = 20;
/// So many climbs start from one state of the suite, whatever the number of threads.
const CLIMBS_AT_ONCE: usize = 4;

type Test<P> = Candidate<<P as Problem>::Input>;

pub(super) fn choose<P: Setter>(
    problem: &P,
    count: usize,
    seed: u64,
    resources: &Resources,
) -> Searched<Vec<Test<P>>> {
    let weights = problem.mutant_weights().to_vec();
    let mut search = Search { problem, aims: problem.aims(), weights, seed, resources };
    let mut places: Vec<usize> =
        P::SUBTASKS.iter().map(|subtask| count * subtask.percent / 100).collect();
    places[P::SUBTASKS.len() - 1] += count - places.iter().sum::<usize>();
    let mut tests = search.cover(search.pool(&places)?, places);
    for first in (0..P::CLIMBS_PER_TEST * count.min(MOST_CLIMBERS)).step_by(CLIMBS_AT_ONCE) {
        search.improve(&mut tests, first)?;
        search.favor_the_uncaught(&tests);
    }
    Ok(tests)
}

struct Search<'a, P> {
    problem: &'a P,
    aims: Vec<Aim>,
    /// Of the mutants.
    weights: Vec<u64>,
    seed: u64,
    resources: &'a Resources,
}

impl<P: Setter> Search<'_, P> {
    /// Distinct inputs for each aim, and enough to fill each subtask's `places`.
    fn pool(&self, places: &[usize]) -> Searched<Vec<Test<P>>> {
        let for_aims = P::CANDIDATES_PER_AIM * self.aims.len();
        let subtasks: Vec<usize> = (0..places.len())
            .flat_map(|subtask| std::iter::repeat_n(subtask, CANDIDATES_PER_TEST * places[subtask]))
            .collect();
        let drawn = self.find_all(0..for_aims + subtasks.len(), |index, solver| {
            let dice = &mut Dice::new(self.seed, index as u64);
            match index.checked_sub(for_aims) {
                None => seek(self.problem, index % self.aims.len(), dice, solver),
                Some(index) => self.seek_in(subtasks[index], dice, solver),
            }
        })?;
        let mut seen = FxHashSet::default();
        Ok(drawn.into_iter().filter(|test| seen.insert(test.input.clone())).collect())
    }

    fn seek_in(
        &self,
        subtask: usize,
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Searched<Option<P::Input>> {
        for _ in 0..MOST_DRAWS {
            solver.begin_puzzle()?;
            let input = self.problem.draw_for(subtask, dice, solver)?;
            if input.as_ref().is_some_and(|input| self.problem.subtask(input) == subtask) {
                return Ok(input);
            }
        }
        Ok(None)
    }

    /// Takes the worthiest input again and again, from a subtask that has `places` left.
    fn cover(&self, mut pool: Vec<Test<P>>, mut places: Vec<usize>) -> Vec<Test<P>> {
        let mut tests = Vec::new();
        for _ in 0..places.iter().sum::<usize>().min(pool.len()) {
            let worth = self.worth_beside(tests.iter());
            let merit = |&index: &usize| (places[pool[index].subtask] > 0, worth.of(&pool[index]));
            let best = pool.remove((0..pool.len()).max_by_key(merit).unwrap_or_default());
            places[best.subtask] = places[best.subtask].saturating_sub(1);
            tests.push(best);
        }
        tests
    }

    /// Climbs from a few of the tests, and lets each result replace the test that it best can.
    fn improve(&self, tests: &mut [Test<P>], first_climb: usize) -> Searched<()> {
        let climbed =
            self.find_all(first_climb..first_climb + CLIMBS_AT_ONCE, |climb, solver| {
                let dice = &mut Dice::new(self.seed, !(climb as u64));
                let place = climb % tests.len();
                self.climb(&tests[place], &self.worth_without(tests, place), dice, solver)
            })?;
        for new in climbed {
            let gain = |place: usize| {
                let worth = self.worth_without(tests, place);
                (worth.of(&new).saturating_sub(worth.of(&tests[place])), place)
            };
            let rivals = (0..tests.len()).filter(|&place| tests[place].subtask == new.subtask);
            if tests.iter().all(|test| test.input != new.input)
                && let Some((1.., place)) = rivals.take(MOST_CLIMBERS).map(gain).max()
            {
                tests[place] = new;
            }
        }
        Ok(())
    }

    /// A broad mutant that is seldom caught grows in weight, until its catch is worth losing others for.
    fn favor_the_uncaught(&mut self, tests: &[Test<P>]) {
        let worth = Worth::beside(tests.iter(), &self.aims, self.problem.mutant_weights());
        for (weight, worth) in self.weights.iter_mut().zip(worth.mutants) {
            *weight += if worth >= BROAD * ONE_MUTANT { BROAD } else { 0 };
        }
    }

    /// A worthier input of the same subtask.
    fn climb(
        &self,
        start: &Test<P>,
        worth: &Worth,
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Searched<Option<P::Input>> {
        // Aims are slow to check, so only those that lean on this test are, and only at the last.
        let duties: Vec<usize> =
            start.aims.iter().copied().filter(|&aim| worth.aims[aim] > ONE_MUTANT).collect();
        let (mut best, mut most) =
            (None, worth.of_aims(&duties) + worth.of_mutants(&start.mutants));
        for _ in 0..P::PROPOSALS {
            solver.begin_puzzle()?;
            let parent = best.as_ref().unwrap_or(&start.input);
            let proposal = self.problem.propose(parent, &worth.mutants, dice, solver)?;
            let Some(input) = proposal.filter(|input| self.problem.subtask(input) == start.subtask)
            else {
                continue;
            };
            let caught =
                worth.of_mutants(&self.problem.mutants_caught(&input, &worth.mutants, solver)?);
            if caught + worth.of_aims(&duties) >= most {
                let total = caught + worth.of_aims(&self.problem.serves(&input, &duties, solver)?);
                if total >= most {
                    (best, most) = (Some(input), total);
                }
            }
        }
        Ok(best)
    }

    /// Finds inputs on all threads, and measures them.
    fn find_all(
        &self,
        indices: std::ops::Range<usize>,
        find: impl Fn(usize, &mut Solver) -> Searched<Option<P::Input>> + Sync,
    ) -> Searched<Vec<Test<P>>> {
        let (problem, every_aim) = (self.problem, Vec::from_iter(0..self.aims.len()));
        let measure = |solver: &mut Solver, index| -> Searched<Option<Test<P>>> {
            let Some(input) = find(index, solver)? else { return Ok(None) };
            let aims = problem.serves(&input, &every_aim, solver)?;
            let mutants = problem.mutants_caught(&input, problem.mutant_weights(), solver)?;
            Ok(Some(Candidate { subtask: problem.subtask(&input), input, aims, mutants }))
        };
        let mut found = Vec::new();
        try_map_in_order(self.resources, indices, solver_for_thread, measure, |test| {
            test.map(|test| found.extend(test))
        })?;
        Ok(found)
    }

    fn worth_without(&self, tests: &[Test<P>], place: usize) -> Worth {
        self.worth_beside(tests[..place].iter().chain(&tests[place + 1..]))
    }

    fn worth_beside<'a>(&self, tests: impl Iterator<Item = &'a Test<P>>) -> Worth
    where
        P::Input: 'a,
    {
        Worth::beside(tests, &self.aims, &self.weights)
    }
}
