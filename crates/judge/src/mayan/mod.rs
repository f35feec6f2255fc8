//! Mayan as a contest problem.

mod boards;
mod breadth;
mod catalogue;
mod faults;
mod faulty;
mod grid;
mod input;
mod mutants;
mod setter;
mod turn;
mod variations;

pub(super) use catalogue::CONTEST_MOVES;
use tilefall_checker::reference::mayan as reference;
use tilefall_checker::verify;
use tilefall_faults::mayan::Fault;
use tilefall_levels::generate::mayan::Stock;
use tilefall_model::formats::{excerpt, plural};
use tilefall_model::mayan::{MAX_COLORS, Move, Puzzle, Rules};
use tilefall_model::{Dice, Limits, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

use self::boards::{size_between, solvable};
use self::breadth::{CELLS, KINDS, Kind};
use self::faults::{FAULTS, TOP_ROW, WITNESSES};
use self::faulty::Faulty;
use super::problem::{self, Aim, Problem, Searched, solver_for_thread};

/// The most moves of a small input.
const FEW_MOVES: usize = 3;

pub(super) struct Mayan {
    rules: Rules,
    most_moves: usize,
    faults: Vec<(&'static str, Fault)>,
    kinds: Vec<(&'static str, Kind)>,
    witnesses: Vec<Puzzle>,
}

impl Mayan {
    /// With the faults and kinds of input that exist under `rules`, and with n up to `most_moves`.
    pub(super) fn new(rules: Rules, most_moves: usize, resources: &Resources) -> Result<Self> {
        let kinds =
            KINDS.iter().filter(|(_, kind)| kind.exists(rules, most_moves)).copied().collect();
        let mut witnesses = Vec::new();
        let (mut open, solver) = (FAULTS.to_vec(), &mut solver_for_thread(resources));
        for line in WITNESSES.lines() {
            let puzzle: Puzzle = line.parse()?;
            let answer = solver.solve(&puzzle, rules)?;
            let mut shown = Vec::new();
            for entry in open.iter().filter(|_| puzzle.moves() <= most_moves) {
                let is_caught =
                    Faulty::new(rules).with(entry.1).is_caught(&puzzle, &answer, solver)?;
                shown.extend(is_caught.then_some(*entry));
            }
            open.retain(|entry| !shown.contains(entry));
            witnesses.extend((!shown.is_empty()).then_some(puzzle));
        }
        let faults = FAULTS.iter().filter(|entry| !open.contains(entry)).copied().collect();
        Ok(Self { rules, most_moves, faults, kinds, witnesses })
    }

    fn faulty(&self, faults: &[usize]) -> Faulty {
        faults.iter().map(|&fault| self.faults[fault].1).fold(Faulty::new(self.rules), Faulty::with)
    }
}

impl Problem for Mayan {
    type Input = Puzzle;

    fn aims(&self) -> Vec<Aim> {
        problem::aims(&self.faults, &self.kinds)
    }

    fn witnesses(&self) -> &[Puzzle] {
        &self.witnesses
    }

    fn draw(&self, aim: usize, dice: &mut Dice, solver: &mut Solver) -> Searched<Option<Puzzle>> {
        let fault = self.faults.get(aim).map(|entry| entry.1);
        let kind = self.kinds.get(aim.wrapping_sub(self.faults.len())).map(|entry| entry.1);
        let on_top = matches!(fault, Some(Fault::MissesColumnsFromRow(_)));
        let size = match (fault, kind) {
            _ if on_top => size_between(24, CELLS - 2, dice),
            (_, Some(Kind::Slow)) => return Ok(boards::crowded(self.most_moves, dice)),
            (_, Some(Kind::OneRow)) => return Ok(boards::one_row(self.most_moves, dice)),
            (_, Some(Kind::WayOff(_))) => {
                return boards::with_stray(self.most_moves, dice, solver);
            }
            // It takes four full columns, which hardly any draw has. Its witness is the largest.
            (Some(TOP_ROW), _) => {
                return Ok(self.witnesses.last().and_then(|it| boards::disguised(it, dice)));
            }
            (_, Some(Kind::LeftAlone(_))) => size_between(6, 15, dice),
            (_, Some(Kind::TenColors)) | (Some(Fault::NineColors), _) => {
                Stock { blocks: dice.between(30, 33), colors: MAX_COLORS }
            }
            (_, Some(Kind::FullBoard)) => size_between(CELLS, CELLS, dice),
            _ => size_between(6, CELLS - 2, dice),
        };
        solvable(size, on_top, self.most_moves, dice, solver)
    }

    fn draw_small(&self, dice: &mut Dice, solver: &mut Solver) -> Searched<Option<Puzzle>> {
        solvable(size_between(3, 15, dice), false, self.most_moves.min(FEW_MOVES), dice, solver)
    }

    fn serves(&self, puzzle: &Puzzle, aims: &[usize], solver: &mut Solver) -> Searched<Vec<usize>> {
        let (answer, shortest) = (solver.solve(puzzle, self.rules)?, solver.shortest(puzzle)?);
        let mut served = Vec::new();
        for &aim in aims {
            let serves = match aim.checked_sub(self.faults.len()) {
                None => self.faulty(&[aim]).is_caught(puzzle, &answer, solver)?,
                Some(kind) => self.kinds[kind].1.describes(puzzle, &answer, shortest, solver)?,
            };
            served.extend(serves.then_some(aim));
        }
        Ok(served)
    }

    fn answer(&self, puzzle: &Puzzle, solver: &mut Solver) -> Searched<String> {
        Ok(solver.solve(puzzle, self.rules)?.to_string())
    }

    fn checked_answer(&self, puzzle: &Puzzle, limits: &Limits) -> Searched<String> {
        Ok(verify::answer(puzzle, self.rules, limits)?.to_string())
    }

    fn faulty_answer(
        &self,
        puzzle: &Puzzle,
        faults: &[usize],
        solver: &mut Solver,
    ) -> Searched<String> {
        Ok(self.faulty(faults).solve(puzzle, solver)?.to_string())
    }

    fn describe(&self, puzzle: &Puzzle, expected: &str, actual: &str) -> String {
        if actual.split_whitespace().eq(expected.split_whitespace()) {
            return "the numbers are right, but their spacing is not".into();
        } else if actual == "-1" {
            return "it printed -1, but the board can be cleared".into();
        }
        let mut board = *puzzle.board();
        for (number, line) in (1..).zip(actual.lines()) {
            let step = match line.parse::<Move>() {
                Ok(step) => step,
                Err(why) => {
                    return format!("illegal move on line {number}, {}: {why}", excerpt(line));
                }
            };
            let (color, target) =
                (board.color(step.x(), step.y()), board.color(step.target_x(), step.y()));
            match reference::play(&board, step) {
                None => {
                    return format!("illegal move on line {number}: {step} drags an empty cell");
                }
                Some(_) if self.rules == Rules::Editorial && color == target => {
                    return format!("illegal move on line {number}: {step} swaps equal colours");
                }
                Some(next) => board = next,
            }
        }
        let (played, moves, fewest) =
            (actual.lines().count(), puzzle.moves(), expected.lines().count());
        let length = |rule: String| format!("it clears the board with move {played}, but {rule}");
        match self.rules {
            _ if !board.is_empty() => {
                format!(
                    "the board is not cleared: its moves leave {}",
                    plural(board.blocks(), "block")
                )
            }
            Rules::Contest if played != moves => length(format!("it must take exactly {moves}")),
            _ if played > moves => length(format!("it may take at most {moves}")),
            Rules::Shortest if played > fewest => {
                length(format!("the shortest way takes {fewest}"))
            }
            _ => "the solution is valid, but not the least".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::TestInput;

    #[test]
    fn every_fault_has_a_witness_that_cannot_be_shrunk() {
        let resources = Resources::default();
        let (mayan, solver) = (
            Mayan::new(Rules::Contest, CONTEST_MOVES, &resources).unwrap(),
            &mut solver_for_thread(&resources),
        );
        assert_eq!(mayan.faults.len(), FAULTS.len() - 4, "four are the contest's own rules");
        for (fault, (name, _)) in mayan.faults.iter().enumerate() {
            let mut shows =
                |puzzle: &Puzzle| !mayan.serves(puzzle, &[fault], solver).unwrap().is_empty();
            let witness = mayan.witnesses.iter().find(|puzzle| shows(puzzle)).unwrap();
            let is_smaller = |other: &&Puzzle| other.weight() < witness.weight();
            assert!(!witness.variations().iter().filter(is_smaller).any(shows), "{name}");
        }
    }

    #[test]
    fn with_no_fault_and_no_mutant_the_answer_is_right() {
        let (solver, dice) = (&mut solver_for_thread(&Resources::default()), &mut Dice::new(1, 0));
        for &rules in Rules::ALL.iter().cycle().take(300) {
            let Some(puzzle) =
                solvable(size_between(3, CELLS, dice), false, 4, dice, solver).unwrap()
            else {
                continue;
            };
            let answer = solver.solve(&puzzle, rules).unwrap();
            assert_eq!(verify::answer(&puzzle, rules, solver.resources()), Ok(answer.clone()));
            assert_eq!(Faulty::new(rules).solve(&puzzle, solver).unwrap(), answer);
            assert!(answer.moves().is_none_or(|moves| mutants::prints(
                &puzzle,
                moves,
                &mut |_, _| false
            )));
        }
    }
}
