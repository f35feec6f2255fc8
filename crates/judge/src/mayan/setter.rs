//! Mayan suites: tall boards whose every move and cascade reaches new places.

use tilefall_checker::reference::mayan::play;
use tilefall_model::Dice;
use tilefall_model::mayan::{Board, MAX_COLORS, Move, Puzzle, Rules, Variant};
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
        grow(&Board::empty(Variant::CLASSIC), 0, moves, MUTANTS.weights(), dice, solver)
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
            let Some(twin) = boards::disguised(parent, dice) else { return Ok(None) };
            let answer = solver.solve(&twin, self.rules)?;
            let first = answer.moves().and_then(<[Move]>::first).copied();
            let pile = Position::new(Classic, twin.board());
            return Ok(is_quick(pile, first, twin.moves()).then_some(twin));
        }
        let answer = solver.solve(parent, Rules::Shortest)?;
        let moves = answer.moves().unwrap_or_default();
        let kept = dice.below(moves.len().max(1));
        let opening = &moves[..moves.len() - kept];
        match opening.iter().try_fold(*parent.board(), |board, &step| play(&board, step)) {
            Some(rest) if kept > 0 => {
                let mut worth = worth.to_vec();
                let (mut board, n) = (rest, parent.moves());
                for (number, &step) in (n - kept + 1..).zip(&moves[moves.len() - kept..]) {
                    mutants::count_in(&grid_of(&board), step, Turn { number, of: n }, &mut worth);
                    board = play(&board, step).unwrap_or(board);
                }
                grow(&rest, kept, n, &worth, dice, solver)
            }
            _ => {
                let moves = MOVES[self.subtask(parent)][dice.below(2)];
                grow(&Board::empty(Variant::CLASSIC), 0, moves, worth, dice, solver)
            }
        }
    }
}

/// A puzzle of exactly `moves` moves whose answer ends with the `kept` moves that `rest` takes.
fn grow(
    rest: &Board,
    kept: usize,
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
    for number in (1..=moves - kept).rev() {
        let (turn, present) = (Turn { number, of: moves }, rest.blocks().count() as usize);
        let room = blocks.saturating_sub(present);
        let share = match number {
            1 => CELLS - present,
            _ if dice.chance(1, 3) => dice.between(0, room),
            _ => dice.between(0, 2 * room / number),
        };
        let wanted = &Wanted::new(turn, &worth);
        let most_blocks = (present + share).max(3);
        let order = Order { rest, most_blocks, colors, wanted, tries: TRIES };
        let mut proven = None;
        for (pile, step) in order.openings(dice).into_iter().rev().take(PROOFS) {
            let left = moves + 1 - number;
            let Ok(longer) = Puzzle::new(pile.to_board(), left) else { continue };
            let answer = solver.solve(&longer, Rules::Shortest)?;
            if answer.moves().is_some_and(|answer| answer.len() == left && answer[0] == step) {
                mutants::count_in(&grid_of(longer.board()), step, turn, &mut worth);
                (rest, proven) = (pile, Some(longer));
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
