//! Mayan on four bit planes.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cells;
mod clearing;
mod compact;
mod cpu;
mod lanes;
mod layout;
mod moves;
mod patterns;
#[cfg_attr(target_feature = "simd128", allow(dead_code))]
mod planes;
mod position;
#[cfg(target_feature = "simd128")]
mod simd128;
mod undo;

pub use cells::Cells;
pub use compact::{Compact, with_tight_layout};
pub use cpu::MayanCpu;
pub(crate) use lanes::{Lanes, Pairs};
pub use layout::{Classic, Layout, Wide, with_layout};
pub use moves::Moves;
pub(crate) use moves::Pair;
pub use position::Position;
use tilefall_model::mayan::{Board, Move};

use super::{Backend, with_cpu};

/// The board after a move; `None` if the board does not have that move: there is nothing to drag,
/// nothing above to swap with, no block left, or no such move in its variant.
pub fn play(backend: Backend, board: &Board, step: Move) -> Option<Board> {
    with_layout!(board, layout => play_in(layout, backend, board, step))
}

/// One move for each pair of neighbours that differ and may swap, in contest order.
pub fn distinct_moves(backend: Backend, board: &Board) -> Vec<Move> {
    with_layout!(board, layout => distinct_moves_in(layout, backend, board))
}

pub fn play_in<L: Layout>(layout: L, backend: Backend, board: &Board, step: Move) -> Option<Board> {
    let (position, pair) = (Position::new(layout, board), Pair::of::<L>(step));
    let is_legal = board.variant().has(step)
        && board.color(step.x(), step.y()).is_some()
        && (!pair.is_upward || position.swaps().has(pair))
        && !position.is_cleared();
    is_legal.then(|| with_cpu!(backend, cpu => position.on(cpu).play(pair).to_board()))
}

pub fn distinct_moves_in<L: Layout>(layout: L, backend: Backend, board: &Board) -> Vec<Move> {
    let position = Position::new(layout, board);
    if position.is_cleared() {
        return Vec::new();
    }
    let pairs = with_cpu!(backend, cpu => position.on(cpu).distinct());
    position.named(pairs).map(|(step, _)| step).collect()
}
