//! Building a level as people do: a tidy pile first, then a quiet set-up against a tempting wrong
//! move, and a chain reaction.
//!
//! The pile is drawn before it has colours ([`aim`], [`sketch`]). A game on it decides which
//! blocks are alike ([`plot`]), and the solver has the last word ([`trial`]).

mod aim;
mod anticlimax;
mod basis;
mod counts;
mod likeness;
mod mould;
mod pile;
mod plot;
mod sketch;
mod ties;
mod trial;

use tilefall_model::mayan::{Answer, Board, Move, Puzzle, Rules};
use tilefall_model::{Dice, OutOfBudget};
use tilefall_solver::engine::mayan::{Cells, Position, with_layout};
use tilefall_solver::mayan::{Analysis, Solver};

use self::aim::{Aim, SKETCHES};
pub(super) use self::basis::Basis;
use self::pile::Pile;
use self::plot::Plot;
use self::trial::Trial;
use super::ground::Stocks;

/// Stages to try in one sketch, for each block.
const EFFORT: usize = 3;

/// What to make.
pub(super) struct Brief<'a> {
    pub(super) basis: &'a Basis,
    pub(super) stocks: &'a Stocks,
    pub(super) moves: usize,
    /// If not, any game will do.
    pub(super) is_crafted: bool,
}

impl Brief<'_> {
    /// A level of exactly the moves wanted; `None` if the effort ran out.
    pub(super) fn craft(
        &self,
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Result<Option<Analysis>, OutOfBudget> {
        solver.begin_puzzle()?;
        let (mut aim, mut plot) = (Aim::draw(self, dice), Plot::default());
        for attempt in 0..SKETCHES {
            let Some(sketch) = aim.sketch(attempt, &mut plot, dice) else { continue };
            let pile = Pile::new(sketch.variant, sketch.heights, sketch.stones);
            let game = if aim.guesses(attempt, pile.blocks()) {
                self.solve(aim.guess(&sketch, dice), solver)?
            } else if plot.find(pile, aim.game(pile.blocks(), dice), EFFORT * pile.blocks(), dice) {
                aim.paint(&sketch, &mut plot.ties, dice).map(|board| (board, plot.turns.clone()))
            } else {
                None
            };
            let Some((board, turns)) = game else { continue };
            let (moves, is_crafted, keeps_outline) =
                (self.moves, self.is_crafted, aim.keeps_outline());
            let level =
                Trial { moves, is_crafted, keeps_outline, dice, solver }.level(&board, &turns)?;
            if let Some(level) = level.filter(|level| !self.basis.has(level.puzzle)) {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }

    /// The board and a shortest solution, if it is a puzzle of the colours and the length wanted.
    fn solve(
        &self,
        board: Board,
        solver: &mut Solver,
    ) -> Result<Option<(Board, Vec<Move>)>, OutOfBudget> {
        let has_run =
            with_layout!(board, layout => !Position::new(layout, &board).runs().is_empty());
        let puzzle = Puzzle::new(board, self.moves)
            .ok()
            .filter(|_| !has_run && self.stocks.colors.contains(board.colors()));
        let Some(puzzle) = puzzle else { return Ok(None) };
        Ok(match solver.solve(&puzzle, Rules::Shortest)? {
            Answer::Solved(turns) if turns.len() == self.moves => Some((board, turns)),
            _ => None,
        })
    }
}
