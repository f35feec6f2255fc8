//! Trying a program on fault-seeking inputs, and shrinking the first that it fails.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::package::{Destination, Files};
use super::problem::{Problem, seek, solver_for_thread, tidy};
use super::program::{Program, Run, Verdict};
use super::same::Games;
use crate::dice::Dice;
use crate::model::Game;
use crate::model::mayan::Puzzle;
use crate::pipeline::map_in_order;
use crate::solve::mayan::Solver;
use crate::{Error, Resources, Result};

/// A run starts with so many small inputs: what fails there needs little shrinking.
const SMALL_CASES: u64 = 40;
const SHRINKING_TIME: Duration = Duration::from_secs(30);
const SHOWN_LINES: usize = 12;

/// A stress run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stress {
    /// The problem that the program solves.
    pub game: Game,
    /// The program.
    pub program: Program,
    /// The seed of the inputs.
    pub seed: u64,
    /// How many inputs to try.
    pub cases: u64,
}

/// An input on which a program fails. It prints as a report for a person.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How it fails.
    pub verdict: Verdict,
    /// The number, from 1, of the case that was shrunk to this one.
    pub case: u64,
    /// The shrunk input.
    pub input: String,
    /// The right output.
    pub expected: String,
    /// What the program printed.
    pub actual: Vec<u8>,
    /// What is wrong.
    pub diagnosis: String,
    /// The known faults that lead to exactly this output.
    pub faults: Vec<&'static str>,
    /// False if shrinking was cut short before it reached a local minimum.
    pub is_minimal: bool,
    picture: String,
    errors: Vec<u8>,
}

/// A failed run.
struct Trial<P> {
    input: P,
    expected: String,
    run: Run,
    verdict: Verdict,
}

impl Stress {
    /// A run of 500 cases.
    pub fn new(game: Game, program: Program, seed: u64) -> Self {
        Self { game, program, seed, cases: 500 }
    }

    /// The first failure, shrunk; `None` if the program passes. `progress` hears of each case.
    pub fn run(
        &self,
        resources: &Resources,
        progress: impl FnMut() + Send,
    ) -> Result<Option<Failure>> {
        match self.game {
            Game::Mayan => self.run_on::<Puzzle>(resources, progress),
            Game::Same => self.run_on::<Games>(resources, progress),
        }
    }

    fn run_on<P: Problem>(
        &self,
        resources: &Resources,
        mut progress: impl FnMut() + Send,
    ) -> Result<Option<Failure>> {
        let (aims, mut case) = (P::aims().len() as u64, 0);
        let draw = |index: u64, solver: &mut Solver| {
            let dice = &mut Dice::new(self.seed, index);
            loop {
                let input = if index < SMALL_CASES {
                    P::draw_small(dice, solver)?
                } else {
                    seek((index % aims) as usize, dice, solver)?
                };
                if let Some(input) = input {
                    return Ok(input);
                }
            }
        };
        let first = self.first_failure(resources, 0..self.cases, draw, |_| {
            case += 1;
            progress();
            true
        })?;
        let Some(mut trial) = first else { return Ok(None) };
        let is_minimal =
            match self.shrink(&mut trial, &resources.clone().with_time_limit(SHRINKING_TIME)) {
                Err(Error::OutOfBudget(_)) => false,
                other => other.map(|()| true)?,
            };
        let Trial { input, expected, run, verdict } = trial;
        let actual = tidy(&String::from_utf8_lossy(&run.output));
        let (diagnosis, faults) = match run.mishap {
            Some((_, details)) => (details, Vec::new()),
            None if str::from_utf8(&run.output).is_err() => {
                ("the output is not UTF-8 text".into(), Vec::new())
            }
            None => (
                input.diagnose(&tidy(&expected), &actual),
                input.explain(&actual, &mut solver_for_thread(resources)),
            ),
        };
        let (picture, input) = (input.picture(), input.input());
        Ok(Some(Failure {
            verdict,
            case,
            input,
            expected,
            actual: run.output,
            diagnosis,
            faults,
            is_minimal,
            picture,
            errors: run.errors,
        }))
    }

    /// Moves to the smallest variation with the same verdict, until there is none.
    fn shrink<P: Problem>(&self, trial: &mut Trial<P>, resources: &Resources) -> Result<()> {
        let mut cleared: FxHashSet<P> = FxHashSet::default();
        loop {
            let (size, verdict, mut distinct) =
                (trial.input.size(), trial.verdict, FxHashSet::default());
            let mut smaller = trial.input.variations();
            smaller.retain(|input| {
                input.size() < size && !cleared.contains(input) && distinct.insert(input.clone())
            });
            smaller.sort_by_cached_key(P::size);
            let mut tried = 0;
            let found = self.first_failure(
                resources,
                smaller.iter(),
                |input, _| Ok(input.clone()),
                |failure| {
                    tried += 1;
                    failure == Some(verdict)
                },
            )?;
            match found {
                Some(found) => *trial = found,
                None => return Ok(()),
            }
            cleared.extend(smaller.drain(..tried));
        }
    }

    /// Runs the inputs in parallel. `counts` sees each verdict in order, and says which failures count.
    fn first_failure<T, P: Problem>(
        &self,
        resources: &Resources,
        items: impl Iterator<Item = T> + Send,
        input_of: impl Fn(T, &mut Solver) -> Result<P> + Sync,
        mut counts: impl FnMut(Option<Verdict>) -> bool + Send,
    ) -> Result<Option<Trial<P>>> {
        let try_one =
            |(solver, resources): &mut (Solver, Resources), item| -> Result<Option<Trial<P>>> {
                let input = input_of(item, solver)?;
                let (expected, run) =
                    (input.answer(solver)?, self.program.run(&input.input(), resources)?);
                let is_right =
                    str::from_utf8(&run.output).is_ok_and(|actual| tidy(actual) == tidy(&expected));
                let verdict = run
                    .mishap
                    .as_ref()
                    .map(|(verdict, _)| *verdict)
                    .or((!is_right).then_some(Verdict::WrongAnswer));
                Ok(verdict.map(|verdict| Trial { input, expected, run, verdict }))
            };
        let start = |resources: &Resources| (solver_for_thread(resources), resources.clone());
        let ended = map_in_order(resources, items, start, try_one, |outcome| match outcome {
            Err(error) => ControlFlow::Break(Err(error)),
            Ok(trial) => match (counts(trial.as_ref().map(|trial| trial.verdict)), trial) {
                (true, Some(trial)) => ControlFlow::Break(Ok(trial)),
                _ => ControlFlow::Continue(()),
            },
        });
        ended.break_value().transpose()
    }
}

impl Failure {
    /// Writes `input.txt`, `expected.txt` and `actual.txt`.
    pub fn save(&self, destination: &Destination) -> Result<()> {
        let mut files = Files::default();
        files.add("input.txt", self.input.clone());
        files.add("expected.txt", self.expected.clone());
        files.add("actual.txt", self.actual.clone());
        destination.write(&files)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = if self.is_minimal { "shrunk" } else { "partly shrunk" };
        writeln!(f, "{} on case {}, {extent} to:\n\n{}", self.verdict, self.case, self.picture)?;
        let actual = String::from_utf8_lossy(&self.actual);
        // Long transcripts are shown from just before they part.
        let alike = self
            .expected
            .lines()
            .zip(actual.lines())
            .take_while(|(a, b)| a.trim_end() == b.trim_end())
            .count();
        let from = alike.saturating_sub(SHOWN_LINES / 2);
        write_excerpt(f, "expected", &self.expected, from)?;
        write_excerpt(f, "actual", &actual, from)?;
        if !self.errors.is_empty() {
            write_excerpt(f, "standard error", &String::from_utf8_lossy(&self.errors), 0)?;
        }
        writeln!(f, "What is wrong: {}.", self.diagnosis)?;
        if !self.faults.is_empty() {
            writeln!(f, "Known faults that give this output:")?;
        }
        self.faults.iter().try_for_each(|fault| writeln!(f, "  - {fault}"))
    }
}

/// A program's output must not steer the reader's terminal, so control characters are replaced.
fn write_excerpt(f: &mut fmt::Formatter<'_>, title: &str, text: &str, from: usize) -> fmt::Result {
    let (text, harmless) = (text.trim_end(), |c: char| if c.is_control() { '\u{fffd}' } else { c });
    writeln!(f, "{title}:{}", if from > 0 { "\n    …" } else { "" })?;
    for line in text.lines().skip(from).take(SHOWN_LINES) {
        writeln!(
            f,
            "{}",
            format!("    {}", line.trim_end().chars().take(100).map(harmless).collect::<String>())
                .trim_end()
        )?;
    }
    writeln!(f, "{}", if text.lines().nth(from + SHOWN_LINES).is_some() { "    …\n" } else { "" })
}
