//! Listing and playing moves. A move acts on a *pair* of neighbouring cells.

use std::ops::{BitAnd, BitOr, Not};

use tilefall_model::mayan::{Heading, Move};

use super::cells::Cells;
use super::cpu::MayanCpu;
use super::layout::Layout;
use super::planes::Planes;
use super::position::Position;

/// Two neighbouring cells, by the left or lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub(crate) cell: u32,
    pub(crate) is_upward: bool,
}

impl Pair {
    #[inline(always)]
    pub(crate) fn across(cell: u32) -> Self {
        Self { cell, is_upward: false }
    }

    #[inline(always)]
    pub(crate) fn up(cell: u32) -> Self {
        Self { cell, is_upward: true }
    }

    /// The pair that a move acts on.
    pub(crate) fn of<L: Layout>(step: Move) -> Self {
        let cell = L::cell(step.x().min(step.target_x()), step.y());
        Self { cell, is_upward: step.heading() == Heading::Up }
    }
}

/// A set of pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves<L: Layout> {
    pub(crate) across: L::Cells,
    pub(crate) up: L::Cells,
}

impl<L: Layout> Moves<L> {
    pub const NONE: Self = Self { across: Cells::NONE, up: Cells::NONE };

    #[inline(always)]
    pub(super) fn new(across: L::Cells, up: L::Cells) -> Self {
        Self { across, up: if L::IS_WIDE { up } else { Cells::NONE } }
    }

    #[inline(always)]
    pub fn add(&mut self, pair: Pair) {
        self.add_if(pair, true);
    }

    #[inline(always)]
    pub(crate) fn add_if(&mut self, pair: Pair, is_in: bool) {
        *if pair.is_upward { &mut self.up } else { &mut self.across } |=
            L::Cells::of(is_in.into()) << pair.cell;
    }

    #[inline(always)]
    pub fn has(self, pair: Pair) -> bool {
        if pair.is_upward { self.up } else { self.across }.has(pair.cell)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        (self.across | self.up).is_empty()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.across.count() + self.up.count()
    }

    /// The sideways pairs, then the upward ones.
    #[inline(always)]
    pub fn each(self) -> impl Iterator<Item = Pair> {
        let (mut across, mut up) = (self.across.each(), self.up.each());
        std::iter::from_fn(
            #[inline(always)]
            move || match across.next() {
                Some(cell) => Some(Pair::across(cell)),
                None if L::IS_WIDE => up.next().map(Pair::up),
                None => None,
            },
        )
    }

    /// The pairs that hold one of `cells`, and perhaps some that wrap around a column's top.
    #[inline(always)]
    pub(super) fn holding(cells: L::Cells) -> Self {
        Self::new(cells | cells >> L::STRIDE, cells | cells >> 1)
    }
}

macro_rules! set_by_set {
    ($($name:ident $method:ident),*) => {$(
        impl<L: Layout> $name for Moves<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.across.$method(other.across), self.up.$method(other.up))
            }
        }
    )*};
}
set_by_set!(BitAnd bitand, BitOr bitor);

impl<L: Layout> Not for Moves<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.across, !self.up)
    }
}

impl<L: Layout, C: MayanCpu> Position<L, C> {
    #[inline(always)]
    pub(crate) fn is_vertical(self) -> bool {
        L::IS_WIDE && self.layout.variant().is_vertical()
    }

    /// The moves between two filled cells, equal or not.
    #[inline(always)]
    pub fn swaps(self) -> Moves<L> {
        let up = self.filled & self.filled >> 1 & L::having(1);
        let up = if self.is_vertical() { up } else { Cells::NONE };
        Moves::new(self.filled & self.filled >> L::STRIDE, up)
    }

    /// The moves into an empty cell.
    #[inline(always)]
    pub fn drags(self) -> Moves<L> {
        let across = (self.filled ^ self.filled >> L::STRIDE) & self.layout.with_right_neighbour();
        Moves::new(across, Cells::NONE)
    }

    /// The distinct moves of a board that is not cleared.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn distinct(self) -> Moves<L> {
        let up = if self.is_vertical() { self.differs(1).any() } else { Cells::NONE };
        Moves::new(self.differs(L::STRIDE).any(), up) & self.swaps() | self.drags()
    }

    #[inline(always)]
    fn is_swap(self, pair: Pair) -> bool {
        pair.is_upward || self.swaps().across.has(pair.cell)
    }

    /// The filled cell of a drag, and the cell where its content lands.
    #[inline(always)]
    pub(super) fn drag_ends(self, cell: u32) -> (u32, u32) {
        let from = if self.filled.has(cell) { cell } else { cell + L::STRIDE };
        let floor = L::column_of(2 * cell + L::STRIDE - from) * L::STRIDE;
        (from, floor + (!(self.filled >> floor)).lowest())
    }

    /// One of [`Position::swaps`], up to the moment before any run goes.
    #[inline(always)]
    pub fn swap(self, pair: Pair) -> Self {
        if pair.is_upward {
            self.exchange(pair.cell, 1)
        } else {
            self.exchange(pair.cell, L::STRIDE)
        }
    }

    /// Any move, up to the moment before any run goes.
    #[inline(always)]
    pub fn shift(self, pair: Pair) -> Self {
        if self.is_swap(pair) {
            return self.swap(pair);
        }
        let (from, to) = self.drag_ends(pair.cell);
        self.drag(from, to)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn play(self, pair: Pair) -> Self {
        self.shift(pair).settle().0
    }

    /// The colours that a sideways move takes to the right and to the left.
    #[inline(always)]
    pub(crate) fn colors_moved(self, cell: u32) -> (usize, usize) {
        (self.color(cell), self.color(cell + L::STRIDE))
    }

    /// The moves that may share a cell with the swap `pair`.
    #[inline(always)]
    pub fn touching_swap(self, pair: Pair) -> Moves<L> {
        let (offset, columns) = if pair.is_upward { (1, 1) } else { (L::STRIDE, 2) };
        let cells = L::Cells::of(1 | 1 << offset) << pair.cell;
        self.touching(cells, L::columns_from(pair.cell, columns))
    }

    /// The moves that may share a cell with the drag `pair`.
    #[inline(always)]
    pub fn touching_drag(self, pair: Pair) -> Moves<L> {
        let (from, to) = self.drag_ends(pair.cell);
        self.touching(L::upward(from) | L::upward(to), L::columns_from(pair.cell, 2))
    }

    /// The moves that may share a cell with `pair`, of either kind.
    pub fn touching_move(self, pair: Pair) -> Moves<L> {
        if self.is_swap(pair) { self.touching_swap(pair) } else { self.touching_drag(pair) }
    }

    /// A swap touches its two cells. A drag counts as touching all of its two columns.
    #[inline(always)]
    fn touching(self, cells: L::Cells, columns: L::Cells) -> Moves<L> {
        Moves::holding(cells) | Moves::holding(columns) & !self.swaps()
    }

    /// The distinct moves in contest order, each with its pair.
    pub fn moves(self) -> impl Iterator<Item = (Move, Pair)> {
        self.named(if self.is_cleared() { Moves::NONE } else { self.distinct() })
    }

    /// The least name of each of `pairs`, in contest order: a swap is named by its left block.
    pub fn named(self, pairs: Moves<L>) -> impl Iterator<Item = (Move, Pair)> {
        let (right, left) =
            (pairs.across & self.filled, (pairs.across & !self.filled) << L::STRIDE);
        let mut unnamed = [right, left, pairs.up];
        std::iter::from_fn(move || {
            let cell = (unnamed[0] | unnamed[1] | unnamed[2]).each().next()?;
            let way = unnamed.iter().position(|cells| cells.has(cell))?;
            unnamed[way] = unnamed[way].without_lowest();
            let (x, y) = (L::column_of(cell) as usize, (cell % L::STRIDE) as usize);
            let step = self.layout.variant().step(x, y, Heading::ALL[way])?;
            Some((step, Pair::of::<L>(step)))
        })
    }
}
