//! Mayan on four bit planes.
//!
//! ```
//! use tilefall::model::mayan::Board;
//! use tilefall::{Backend, engine};
//!
//! let board = Board::new(&[&[1][..], &[1], &[], &[1], &[]])?;
//! let after = engine::mayan::play(Backend::best(), &board, "3 0 -1".parse()?);
//! assert!(after.is_some_and(|board| board.is_empty()));
//! # Ok::<(), tilefall::Error>(())
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod clearing;
mod lanes;
mod planes;
mod position;

pub(crate) use lanes::{Lanes, LanesOf, Pairs, Select};
pub(crate) use planes::Planes;
pub(crate) use position::{COLUMN, PAIRS, Position, bits, pair_of, upward};

use super::{Backend, with_cpu};
use crate::model::mayan::{Board, Move};

/// The board after a move; `None` if there is no block to drag.
pub fn play(backend: Backend, board: &Board, step: Move) -> Option<Board> {
    board.color(step.x(), step.y())?;
    Some(with_cpu!(backend, cpu => Position::new(board).on(cpu).play(pair_of(step)).to_board()))
}

/// One move for each pair of neighbours in a row that differ, in contest order.
pub fn distinct_moves(backend: Backend, board: &Board) -> Vec<Move> {
    let position = Position::new(board);
    let pairs = with_cpu!(backend, cpu => position.on(cpu).pairs());
    position.named(pairs).map(|(step, _)| step).collect()
}
