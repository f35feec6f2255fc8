//! Mayan suites: tall boards whose every move and cascade reaches new places.

use tilefall_checker::reference::mayan::play;
use tilefall_model::Dice;
use tilefall_model::mayan::{Board, MAX_COLORS, Move, Puzzle, Rules, Variant, WIDTH};
use tilefall_solver::engine::mayan::{Cells, Classic, Position};
use tilefall_solver::mayan::Solver;

use super::catalogue::{MUTANTS, Turn};
use super::grid::grid_of;
use super::mutants::{self, Wanted};
use super::turn::{Order, is_quick};
use super::{CELLS, CONTEST_MOVES, Mayan, boards};
use crate::problem::{Searched, Setter, Subtask};

/// The values of n in each subtask.
const MOVES: [[usize; 2]; 3] = [[1, 2], [3, 4], [CONTEST_MOVES; 2]];

/// With so many blocks, a board reaches the top rows.
const TALL: usize = 30;
/// For each move: the openings to try, and how many of the best to put to the solver.
const TRIES: usize = 32;
const PROOFS: usize = 3;

impl Setter for Mayan {
    const SUBTASKS: &[Subtask] = &[
        Subtask { limits: "n is at most 2", percent: 20 },
        Subtask { limits: "n is at most 4", percent: 35 },
        Subtask { limits: "no further limits", percent: 0 },
    ];
    const CANDIDATES_PER_AIM: usize = 2;
    const CLIMBS_PER_TEST: usize = 14;
    const PROPOSALS: usize = 12;

    fn subtask(&self, puzzle: &Puzzle) -> usize {
        MOVES.partition_point(|moves| moves[1] < puzzle.moves())
    }

    fn draw_for(
        &self,
        subtask: usize,
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Searched<Option<Puzzle>> {
        let moves = MOVES[subtask][dice.below(2)];
        grow(&Board::empty(Variant::CLASSIC), &[], moves, MUTANTS.weights(), dice, solver)
    }

    fn mutant_weights(&self) -> &[u64] {
        MUTANTS.weights()
    }

    fn mutants_caught(
        &self,
        puzzle: &Puzzle,
        worth: &[u64],
        solver: &mut Solver,
    ) -> Searched<Vec<usize>> {
        let answer = solver.solve(puzzle, self.rules)?;
        Ok(answer.moves().map_or(Vec::new(), |moves| mutants::caught(puzzle, moves, worth)))
    }

    /// Mostly the parent's last moves, after a new opening.
    fn propose(
        &self,
        parent: &Puzzle,
        worth: &[u64],
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Searched<Option<Puzzle>> {
        if dice.chance(1, 12) {
            return self.if_quick(boards::disguised(parent, dice), solver);
        }
        let answer = solver.solve(parent, Rules::Shortest)?;
        let moves = answer.moves().unwrap_or_default();
        let (opening, kept) = moves.split_at(moves.len() - dice.below(moves.len().max(1)));
        let rest = opening.iter().try_fold(*parent.board(), |board, &step| play(&board, step));
        let (rest, n) = match rest {
            Some(rest) if !kept.is_empty() => (rest, parent.moves()),
            _ => (Board::empty(Variant::CLASSIC), MOVES[self.subtask(parent)][dice.below(2)]),
        };
        // A test with moves to waste mostly stays one.
        let has_spare = dice.chance(if moves.len() < parent.moves() { 6 } else { 1 }, 8);
        let needed =
            (n - usize::from(has_spare) * dice.between(1, 2).min(n - 1)).max(kept.len() + 1);
        let (mut board, mut worth) = (rest, worth.to_vec());
        for (at, &step) in kept.iter().enumerate() {
            let turn = Turn::starting(&kept[at..], needed);
            mutants::count_in(&grid_of(&board), step, turn, &mut worth);
            board = play(&board, step).unwrap_or(board);
        }
        match grow(&rest, kept, needed, &worth, dice, solver)? {
            Some(puzzle) if needed < n => {
                self.if_quick(Puzzle::new(*puzzle.board(), n).ok(), solver)
            }
            puzzle => Ok(puzzle),
        }
    }
}

impl Mayan {
    fn if_quick(&self, puzzle: Option<Puzzle>, solver: &mut Solver) -> Searched<Option<Puzzle>> {
        let Some(puzzle) = puzzle else { return Ok(None) };
        let answer = solver.solve(&puzzle, self.rules)?;
        let first = answer.moves().and_then(<[Move]>::first).copied();
        let pile = Position::new(Classic, puzzle.board());
        Ok(is_quick(pile, first, puzzle.moves()).then_some(puzzle))
    }
}

/// A puzzle of exactly `moves` moves whose answer ends with the `kept` moves that `rest` takes.
fn grow(
    rest: &Board,
    kept: &[Move],
    moves: usize,
    worth: &[u64],
    dice: &mut Dice,
    solver: &mut Solver,
) -> Searched<Option<Puzzle>> {
    let (mut rest, mut worth) = (Position::new(Classic, rest), worth.to_vec());
    let mut colors: Vec<u8> = (1..=MAX_COLORS as u8).collect();
    dice.shuffle(&mut colors);
    let (colors, mut puzzle) = (&colors[..dice.between(6, MAX_COLORS)], None);
    let blocks = dice.between(TALL, CELLS);
    // Runs in a few columns fill them to the top, where little else reaches.
    let width = [3, 4, WIDTH, WIDTH][dice.below(4)];
    let (left, mut next) = (dice.between(0, WIDTH - width), kept.first().copied());
    for number in (1..=moves - kept.len()).rev() {
        let (turn, present) = (Turn { number, of: moves, next }, rest.blocks().count() as usize);
        let room = blocks.saturating_sub(present);
        let share = match number {
            1 => CELLS - present,
            _ if dice.chance(1, 3) => dice.between(0, room),
            _ => dice.between(0, 2 * room / number),
        };
        let wanted = &Wanted::new(turn, &worth);
        let most_blocks = (present + share).max(3);
        let order =
            Order { rest, most_blocks, colors, columns: left..left + width, wanted, tries: TRIES };
        let mut proven = None;
        for (pile, step) in order.openings(dice).into_iter().rev().take(PROOFS) {
            let left = moves + 1 - number;
            let Ok(longer) = Puzzle::new(pile.to_board(), left) else { continue };
            let answer = solver.solve(&longer, Rules::Shortest)?;
            if answer.moves().is_some_and(|answer| answer.len() == left && answer[0] == step) {
                mutants::count_in(&grid_of(longer.board()), step, turn, &mut worth);
                (rest, next, proven) = (pile, Some(step), Some(longer));
                break;
            }
        }
        puzzle = proven;
        if puzzle.is_none() {
            break;
        }
    }
    Ok(puzzle)
}
