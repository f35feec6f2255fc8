//! Exact figures, summed over the graph of all shortest solutions.

use rustc_hash::FxHashMap;
use tilefall_model::mayan::{Move, Puzzle};
use tilefall_model::{MayanCertificate, Origin, OutOfBudget, UserFields};

use super::{Bounded, Solver};
use crate::Resources;
use crate::engine::mayan::{Cells, Moves, Pair, Position};

/// All that is known of a board's shortest solutions. It depends on the board alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The board, with the length of its shortest solutions as n.
    pub puzzle: Puzzle,
    /// The least of them in contest order.
    pub solution: Vec<Move>,
    /// The number of sequences of n distinct moves that clear the board.
    pub solutions: u64,
    /// The number of distinct moves on the starting board.
    pub first_moves: usize,
    /// How many of those begin a shortest solution.
    pub winning_first_moves: usize,
    /// The chance of clearing the board in n moves picked uniformly among the distinct ones.
    pub random_win_probability: f64,
    /// The same for a player who picks uniformly among the moves that remove most.
    pub greedy_win_probability: f64,
    /// The least, over shortest solutions, of the sum of log2(distinct moves) on the way.
    pub entropy_bits: f64,
    /// The fewest moves that remove nothing in a shortest solution.
    pub quiet_moves: usize,
    /// The most rounds of removal that one move of a shortest solution sets off.
    pub longest_cascade: usize,
}

impl Analysis {
    /// −log2 of `random_win_probability`, rounded to six decimals.
    pub fn difficulty_bits(&self) -> f64 {
        (libm::log2(1.0 / self.random_win_probability) * 1e6).round() / 1e6
    }

    /// The line for a puzzle set.
    pub fn certificate(&self) -> MayanCertificate {
        MayanCertificate {
            id: self.puzzle.board().id().to_string(),
            puzzle: self.puzzle,
            solution: self.solution.clone(),
            solutions: self.solutions,
            origin: Origin::default(),
            user_fields: UserFields::default(),
        }
    }
}

/// The figures of a board on a shortest solution, counted from there on.
#[derive(Clone, Copy)]
struct Figures {
    solutions: u64,
    random_win: f64,
    greedy_win: f64,
    /// The product whose logarithm is the entropy.
    least_choices: f64,
    quiet_moves: u8,
    longest_cascade: u8,
    winning_moves: u8,
    first_winning: Option<Move>,
}

const CLEARED: Figures = Figures {
    solutions: 1,
    random_win: 1.0,
    greedy_win: 1.0,
    least_choices: 1.0,
    quiet_moves: 0,
    longest_cascade: 0,
    winning_moves: 0,
    first_winning: None,
};
const NO_MOVE_YET: Figures = Figures {
    solutions: 0,
    random_win: 0.0,
    greedy_win: 0.0,
    least_choices: f64::INFINITY,
    quiet_moves: u8::MAX,
    ..CLEARED
};

/// The boards on the shortest solutions of one puzzle.
pub(super) struct Graph<'a, L: Bounded> {
    solver: &'a mut Solver,
    /// By board and moves left. A board met with more moves left than it needs cannot occur.
    known: FxHashMap<(Position<L>, u32), Figures>,
    most_boards: usize,
}

impl<L: Bounded> Graph<'_, L> {
    pub(super) fn resources(&self) -> &Resources {
        &self.solver.team.resources
    }

    /// Whether a board one move from the graph is in it, with so many moves left.
    pub(super) fn takes_exactly(&self, position: Position<L>, moves: u32) -> bool {
        if moves == 0 { position.is_cleared() } else { self.known.contains_key(&(position, moves)) }
    }

    /// `position` takes exactly `moves` moves. Sums run in contest order, so floats are repeatable.
    fn figures(&mut self, position: Position<L>, moves: u32) -> Result<Figures, OutOfBudget> {
        if moves == 0 {
            return Ok(CLEARED);
        }
        let mut sum = NO_MOVE_YET;
        let (mut fewest_blocks, mut greedy_moves) = (u32::MAX, 0);
        let hopeful = self.solver.search.hopeful(position, moves);
        // Moves fall asleep as they do in the search: only once they have failed.
        let mut sleepers = position.distinct() & !hopeful;
        let quiet_swaps = position.swaps() & !position.clearing_swaps();
        for (step, pair) in position.moves() {
            let (next, stages) = match (quiet_swaps.has(pair), hopeful.has(pair)) {
                // Only its number of blocks is wanted, which stays.
                (true, false) => (position, 0),
                (true, true) => (position.swap(pair), 0),
                (false, _) => position.shift(pair).settle(),
            };
            let blocks = next.blocks().count();
            if blocks < fewest_blocks {
                (fewest_blocks, greedy_moves, sum.greedy_win) = (blocks, 0, 0.0);
            }
            greedy_moves += u32::from(blocks == fewest_blocks);
            if !hopeful.has(pair) {
                continue;
            }
            let asleep =
                if stages == 0 { sleepers & !position.touching_move(pair) } else { Moves::NONE };
            let rest = match self.known.get(&(next, moves - 1)) {
                Some(&rest) => rest,
                None if self.solver.ask_awake(next, moves - 1, asleep)? => {
                    self.figures(next, moves - 1)?
                }
                None => {
                    sleepers.add_if(pair, stages == 0);
                    continue;
                }
            };
            sum.solutions = sum.solutions.checked_add(rest.solutions).ok_or(OutOfBudget::Work)?;
            sum.random_win += rest.random_win;
            sum.greedy_win += if blocks == fewest_blocks { rest.greedy_win } else { 0.0 };
            sum.least_choices = sum.least_choices.min(rest.least_choices);
            sum.quiet_moves = sum.quiet_moves.min(rest.quiet_moves + u8::from(stages == 0));
            sum.longest_cascade = sum.longest_cascade.max(rest.longest_cascade).max(stages as u8);
            sum.winning_moves += 1;
            sum.first_winning.get_or_insert(step);
        }
        let choices = f64::from(position.distinct().count());
        sum.random_win /= choices;
        sum.greedy_win /= f64::from(greedy_moves);
        sum.least_choices *= choices;
        if self.known.len() >= self.most_boards {
            return Err(OutOfBudget::Memory);
        }
        self.known.insert((position, moves), sum);
        Ok(sum)
    }
}

/// `puzzle` must take exactly its n moves.
pub(super) fn analyze<L: Bounded>(
    solver: &mut Solver,
    layout: L,
    puzzle: Puzzle,
) -> Result<(Analysis, Graph<'_, L>), OutOfBudget> {
    let most_boards = solver.most_remembered::<((Position<L>, u32), Figures)>();
    let mut graph = Graph { solver, known: FxHashMap::default(), most_boards };
    let (start, moves) = (Position::new(layout, puzzle.board()), puzzle.moves() as u32);
    let figures = graph.figures(start, moves)?;
    let (mut position, mut solution) = (start, Vec::new());
    for left in (1..=moves).rev() {
        if let Some(step) = graph.known[&(position, left)].first_winning {
            solution.push(step);
            position = position.play(Pair::of::<L>(step));
        }
    }
    let analysis = Analysis {
        puzzle,
        solution,
        solutions: figures.solutions,
        first_moves: start.distinct().count() as usize,
        winning_first_moves: figures.winning_moves.into(),
        random_win_probability: figures.random_win,
        greedy_win_probability: figures.greedy_win,
        entropy_bits: libm::log2(figures.least_choices),
        quiet_moves: figures.quiet_moves.into(),
        longest_cascade: figures.longest_cascade.into(),
    };
    Ok((analysis, graph))
}
