use rustc_hash::FxHashMap;

use super::bound::Bound;
use super::{Checked, Meter, Verdict, expect};
use crate::formats::plural;
use crate::model::MayanCertificate;
use crate::model::mayan::{Board, Move};
use crate::reference::mayan::{distinct_moves, play};

pub(super) fn check(claims: &MayanCertificate, pruning: bool, meter: &mut Meter) -> Checked {
    let (board, moves) = (*claims.puzzle.board(), claims.puzzle.moves());
    expect("id", &claims.id, &board.id().to_string())?;
    replay(board, &claims.solution, moves)?;

    let mut counter = Counter { pruning, meter, memo: FxHashMap::default() };
    for fewer in 1..moves {
        if counter.solutions(board, fewer)? > 0 {
            return Err(Verdict::Refuted(format!("`moves` is {moves}, but {fewer} are enough")));
        }
    }
    expect("solutions", claims.solutions, counter.solutions(board, moves)?)?;
    // With no move to spare, the contest answer swaps no equal colours: it is made of distinct moves.
    expect("solution", &claims.solution, &counter.least_solution(board, moves)?)
}

fn replay(mut board: Board, solution: &[Move], moves: usize) -> Checked {
    let refuted = |why| Verdict::Refuted(format!("the solution {why}"));
    if solution.len() != moves {
        return Err(refuted(format!("has {}, not {moves}", plural(solution.len(), "move"))));
    }
    for &step in solution {
        board =
            play(&board, step).ok_or_else(|| refuted(format!("drags an empty cell at {step}")))?;
    }
    if board.is_empty() {
        Ok(())
    } else {
        Err(refuted(format!("leaves {}", plural(board.blocks(), "block"))))
    }
}

struct Counter<'a, 'b> {
    pruning: bool,
    meter: &'a mut Meter<'b>,
    memo: FxHashMap<(Board, u8), u64>,
}

impl Counter<'_, '_> {
    /// The number of sequences of exactly `moves` distinct moves that clear `board`.
    fn solutions(&mut self, board: Board, moves: usize) -> Checked<u64> {
        if moves == 0 || board.is_empty() {
            return Ok((moves == 0 && board.is_empty()).into());
        }
        let bound = Bound::of(&board);
        if self.pruning && bound.fewest_moves() > moves {
            return Ok(0);
        }
        if let Some(&known) = self.memo.get(&(board, moves as u8)) {
            return Ok(known);
        }
        let mut total: u64 = 0;
        let mut steps = distinct_moves(&board);
        steps.retain(|&step| !self.pruning || bound.after(&board, step).fewest_moves() < moves);
        for next in steps.into_iter().filter_map(|step| play(&board, step)) {
            self.meter.count_move()?;
            let sum = total.checked_add(self.solutions(next, moves - 1)?);
            total = sum.ok_or(Verdict::Unverified(crate::OutOfBudget::Work))?;
        }
        self.meter.check_memory(self.memo.len(), size_of::<((Board, u8), u64)>())?;
        self.memo.insert((board, moves as u8), total);
        Ok(total)
    }

    fn least_solution(&mut self, mut board: Board, moves: usize) -> Checked<Vec<Move>> {
        let mut solution = Vec::new();
        for left in (0..moves).rev() {
            for step in distinct_moves(&board) {
                if let Some(next) = play(&board, step)
                    && self.solutions(next, left)? > 0
                {
                    solution.push(step);
                    board = next;
                    break;
                }
            }
        }
        Ok(solution)
    }
}
