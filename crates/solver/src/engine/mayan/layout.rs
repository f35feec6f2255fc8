//! Where a cell's bit lives. Cell (x, y) is bit `STRIDE * x + y` of each plane.
//!
//! ```text
//!    Classic, 64 bits                           Wide, 128 bits
//!
//!    7 15 23 31 39   always empty               11 23 ·· 119
//!    6 14 22 30 38                              10 22 ·· 118
//!    :  :  :  :  :                               :  :      :
//!    1  9 17 25 33                               1 13 ·· 109
//!    0  8 16 24 32                               0 12 ·· 108
//! ```
//!
//! In the classic layout the empty row keeps a shift from joining one column's top to the next
//! one's bottom. Ten columns of twelve leave no room for such a row, so the wide layout masks
//! instead, with [`Layout::having`]. Any smaller variant lies in its bottom left: no move raises
//! anything above the top row, so only the list of moves needs to know the size.
//! `compact.rs` has a third layout.

use std::fmt::Debug;
use std::hash::Hash;

use tilefall_model::mayan::{HEIGHT, MAX_HEIGHT, MAX_WIDTH, Variant, WIDTH};

use super::cells::Cells;
use super::cpu::{MayanCpu, Neighbours};
use super::lanes::Pairs;
use super::planes::{Doubled, Planes, joined};

pub trait Layout: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    type Cells: Cells;
    type Planes<C: MayanCpu>: Planes<Cpu = C, Cells = Self::Cells> + Send + Sync;
    /// Four or eight words. See [`Layout::key`].
    type Key: Copy + AsRef<[u64]>;

    /// Whether there can be stones and upward swaps. If not, their code is compiled out.
    const IS_WIDE: bool;
    const STRIDE: u32;
    const COLUMNS: u32;
    /// The bottom row.
    const FLOOR: u128 = ((1 << (Self::STRIDE * Self::COLUMNS)) - 1) / ((1 << Self::STRIDE) - 1);

    fn variant(self) -> Variant;

    /// A whole board, for a table that holds both layouts. The last word's top byte is free. The
    /// second word of every four has a top byte of 0 if, and only if, the layout is classic.
    fn key(self, planes: [Self::Cells; 4], stones: Self::Cells) -> Self::Key;

    /// Those of the sideways `pairs` that pass `test`.
    fn select<C: MayanCpu>(
        planes: Self::Planes<C>,
        pairs: Self::Cells,
        test: impl Fn(Pairs<C::Lanes>) -> u8 + Copy,
    ) -> Self::Cells;

    #[inline(always)]
    fn cell(x: usize, y: usize) -> u32 {
        Self::STRIDE * x as u32 + y as u32
    }

    #[inline(always)]
    fn column_of(cell: u32) -> u32 {
        cell / Self::STRIDE
    }

    /// Whole columns, from that of `cell` on.
    #[inline(always)]
    fn columns_from(cell: u32, columns: u32) -> Self::Cells {
        Self::Cells::of((1 << (Self::STRIDE * columns)) - 1)
            << (Self::column_of(cell) * Self::STRIDE)
    }

    /// Whole columns, from a bit for each; the last has none. Multiplying takes bit x to
    /// x + (`STRIDE` - 1) k for every k, and of those places only that with k = x is on the floor.
    #[inline(always)]
    fn columns(set: u32) -> Self::Cells {
        let spread = const {
            ((1 << ((Self::STRIDE - 1) * Self::COLUMNS)) - 1) / ((1 << (Self::STRIDE - 1)) - 1)
        };
        let set = set & ((1 << (Self::COLUMNS - 1)) - 1);
        let floor = Self::Cells::of((u128::from(set) * spread) & Self::FLOOR);
        (floor << Self::STRIDE) - floor
    }

    /// `cell` and the cells above it.
    #[inline(always)]
    fn upward(cell: u32) -> Self::Cells {
        Self::columns_from(cell, 1) & !Self::Cells::NONE << cell
    }

    /// The cells whose column goes on for `rise` more rows, upward or downward. The classic layout
    /// needs no such mask: a line that wraps crosses its empty row.
    #[inline(always)]
    fn having(rise: i32) -> Self::Cells {
        let rows = ((1 << Self::STRIDE) - 1) >> rise.unsigned_abs() << (-rise).max(0);
        if Self::IS_WIDE { Self::Cells::of(Self::FLOOR * rows) } else { !Self::Cells::NONE }
    }

    /// The cells that have a right neighbour.
    #[inline(always)]
    fn with_right_neighbour(self) -> Self::Cells {
        Self::Cells::only(Self::cell(self.variant().width() - 1, 0)) - Self::Cells::of(1)
    }
}

/// The column of each of 64 cells.
const fn columns(first: u32, stride: u32) -> [u8; 64] {
    let (mut columns, mut at) = ([0; 64], 0);
    while at < columns.len() {
        columns[at] = ((first + at as u32) / stride) as u8;
        at += 1;
    }
    columns
}

/// [`Layout::select`] for planes of 64 bits.
#[inline(always)]
pub(super) fn select_in_one_word<L: Layout, C: MayanCpu>(
    left: C::Planes,
    pairs: u64,
    test: impl Fn(Pairs<C::Lanes>) -> u8 + Copy,
) -> u64 {
    let columns = &const { columns(0, L::STRIDE) };
    C::select(Neighbours { left, right: left.shr(L::STRIDE), columns }, pairs, test)
}

/// The contest's board, without stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Classic;

impl Layout for Classic {
    type Cells = u64;
    type Planes<C: MayanCpu> = C::Planes;
    type Key = [u64; 4];

    const IS_WIDE: bool = false;
    const STRIDE: u32 = HEIGHT as u32 + 1;
    const COLUMNS: u32 = WIDTH as u32;

    #[inline(always)]
    fn variant(self) -> Variant {
        Variant::CLASSIC
    }

    #[inline(always)]
    fn key(self, planes: [u64; 4], _: u64) -> [u64; 4] {
        planes
    }

    #[inline(always)]
    fn select<C: MayanCpu>(
        planes: C::Planes,
        pairs: u64,
        test: impl Fn(Pairs<C::Lanes>) -> u8 + Copy,
    ) -> u64 {
        select_in_one_word::<Self, C>(planes, pairs, test)
    }
}

/// Any variant, with or without stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wide(pub Variant);

impl Layout for Wide {
    type Cells = u128;
    type Planes<C: MayanCpu> = Doubled<C::Planes>;
    type Key = [u64; 8];

    const IS_WIDE: bool = true;
    const STRIDE: u32 = MAX_HEIGHT as u32;
    const COLUMNS: u32 = MAX_WIDTH as u32;

    #[inline(always)]
    fn variant(self) -> Variant {
        self.0
    }

    /// A stone is in all four planes, which no colour is. The height is left out: it changes no move.
    #[inline(always)]
    fn key(self, [a, b, c, d]: [u128; 4], stones: u128) -> [u64; 8] {
        let rules = ((2 * self.0.width()) as u128 + u128::from(self.0.is_vertical())) << 120;
        let [a, b, c, d] = [a | stones | rules, b | stones, c | stones | rules, d | stones];
        let high = |plane: u128| (plane >> 64) as u64;
        [a as u64, high(a), b as u64, high(b), c as u64, high(c), d as u64, high(d)]
    }

    #[inline(always)]
    fn select<C: MayanCpu>(
        left: Doubled<C::Planes>,
        pairs: u128,
        test: impl Fn(Pairs<C::Lanes>) -> u8 + Copy,
    ) -> u128 {
        let right = left.shr(Self::STRIDE);
        let [low, high] = &const { [columns(0, Self::STRIDE), columns(64, Self::STRIDE)] };
        let low = Neighbours { left: left.low, right: right.low, columns: low };
        let high = Neighbours { left: left.high, right: right.high, columns: high };
        joined(C::select(low, pairs as u64, test), C::select(high, (pairs >> 64) as u64, test))
    }
}

/// Evaluates `$body` with `$layout` bound to the fastest [`Layout`] that holds `$board`.
#[macro_export]
macro_rules! with_layout {
    ($board:expr, $layout:ident => $body:expr) => {
        if $board.is_classic() {
            let $layout = $crate::engine::mayan::Classic;
            $body
        } else {
            let $layout = $crate::engine::mayan::Wide($board.variant());
            $body
        }
    };
}
pub use with_layout;
