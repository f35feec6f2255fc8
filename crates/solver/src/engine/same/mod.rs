//! Same Game on bitboards, with flood fill by shift and mask.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod cells;
mod columnwise;
mod greedy;
mod position;
mod random;
mod roots;
mod score;
#[cfg(target_feature = "simd128")]
mod simd128;

pub use batch::{BATCH_SIZE, greedy_games};
pub use cells::{Cells, Words};
pub(crate) use position::Links;
pub use position::Position;
pub use random::{Finish, random_game, sample_games, sparing_scores};
pub(crate) use score::coefficients;
pub use score::{contest_points, points};
use tilefall_model::Dice;
use tilefall_model::same::{Board, Cell, Cluster, Playthrough, Scoring, Size};

use super::{Backend, Cpu, Portable};

/// The sets of cells that a CPU offers.
pub trait SameCpu: Cpu {
    /// Up to 16 columns.
    type Narrow: columnwise::Columnwise<Cpu = Self>;
    /// Up to 32.
    type Broad: Cells<Cpu = Self>;
}

#[cfg(not(target_feature = "simd128"))]
impl SameCpu for Portable {
    type Narrow = Words<Self, 4>;
    type Broad = Words<Self, 8>;
}

#[cfg(target_feature = "simd128")]
impl SameCpu for Portable {
    type Narrow = simd128::Vectors<2>;
    type Broad = simd128::Vectors<4>;
}

#[cfg(target_arch = "x86_64")]
impl<C: super::x86::HasAvx2> SameCpu for C {
    type Narrow = super::vector::Vector<C>;
    type Broad = Words<C, 8>;
}

#[inline(always)]
pub fn narrow<C: SameCpu, const P: usize>(cpu: C, board: &Board) -> Position<C::Narrow, P> {
    Position::new(cpu, board)
}

#[inline(always)]
pub fn broad<C: SameCpu>(cpu: C, board: &Board) -> Position<C::Broad, 4> {
    Position::new(cpu, board)
}

/// The union of the bits of a board's colours, which tells how many planes it needs.
#[inline(always)]
pub fn color_bits(board: &Board) -> u8 {
    board.cells().iter().fold(0, |bits, color| bits | color)
}

/// Evaluates `$body` with `$position` bound to the board in the smallest layout that holds it.
#[macro_export]
macro_rules! with_position {
    ($backend:expr, $board:expr, $position:ident => $body:expr) => {{
        use $crate::engine::same::{broad, narrow};
        let board: &tilefall_model::same::Board = $board;
        let color_bits = $crate::engine::same::color_bits(board);
        let is_narrow = board.size().width() <= 16;
        $crate::engine::with_cpu!($backend, cpu => match color_bits {
            ..4 if is_narrow => {
                let $position = narrow::<_, 2>(cpu, board);
                $body
            }
            ..8 if is_narrow => {
                let $position = narrow::<_, 3>(cpu, board);
                $body
            }
            _ => {
                let $position = broad(cpu, board);
                $body
            }
        })
    }};
}
pub use with_position;

/// Takes the largest cluster, the first of equals, until none is left. It scores as the contest does.
pub fn greedy(backend: Backend, board: &Board) -> Playthrough {
    with_position!(backend, board, start => {
        start.play_out(Scoring::CONTEST, #[inline(always)] |position| position.largest_cluster())
    })
}

/// The same game under any scoring.
pub fn greedy_under(backend: Backend, board: &Board, scoring: Scoring) -> Playthrough {
    let game = greedy(backend, board);
    if scoring == Scoring::CONTEST { game } else { replay(backend, board, &game.cells(), scoring) }
}

/// Every cluster, ordered by its leftmost, then lowest, ball.
pub fn clusters(backend: Backend, board: &Board) -> Vec<Cluster> {
    let mut clusters = Vec::new();
    with_position!(backend, board, position => for cluster in position.links().clusters() {
        clusters.push(position.describe(cluster));
    });
    clusters
}

/// Removes the cluster that holds `cell`; `None` if there is none.
pub fn play(backend: Backend, board: &Board, cell: Cell) -> Option<(Board, Cluster)> {
    with_position!(backend, board, position => {
        let cluster = position.cluster_at(cell)?;
        Some((position.remove(cluster).to_board(board.size()), position.describe(cluster)))
    })
}

/// Plays `cells` as far as they are legal.
pub fn replay(backend: Backend, board: &Board, cells: &[Cell], scoring: Scoring) -> Playthrough {
    let mut cells = cells.iter();
    with_position!(backend, board, start => {
        start.play_out(scoring, #[inline(always)] |position| position.cluster_at(*cells.next()?))
    })
}

/// A full board with every ball's colour drawn uniformly.
pub fn random_board(size: Size, colors: usize, dice: &mut Dice) -> Board {
    Board::from_resting(size, (0..size.cells()).map(|_| dice.between(1, colors) as u8).collect())
}
