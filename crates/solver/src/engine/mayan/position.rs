//! The rules of Mayan over any [`Layout`] and back end.
//!
//! Plane i holds bit i of each block's colour. A stone fills a cell but is in no plane, so it
//! matches no block, and counts as colour 0, like the empty cell.

use std::hash::{Hash, Hasher};

use tilefall_model::mayan::{Board, Grid, STONE};

use super::cells::Cells;
use super::cpu::MayanCpu;
use super::lanes::Pairs;
use super::layout::Layout;
use super::planes::Planes;
use crate::engine::Portable;

/// A board on which nothing floats. It has runs only in the middle of a move.
#[derive(Clone, Copy)]
pub struct Position<L: Layout, C: MayanCpu = Portable> {
    pub(super) planes: L::Planes<C>,
    /// The blocks and the stones.
    pub(super) filled: L::Cells,
    pub layout: L,
}

impl<L: Layout> Position<L> {
    /// `layout` must hold the board.
    pub fn new(layout: L, board: &Board) -> Self {
        let (mut words, mut filled) = ([L::Cells::NONE; 4], L::Cells::NONE);
        for (x, column) in board.columns().enumerate() {
            let mut rows = [0u16; 4];
            for (y, &color) in column.iter().enumerate().filter(|&(_, &cell)| cell != STONE) {
                (0..4).for_each(|bit| rows[bit] |= u16::from(color >> bit & 1) << y);
            }
            (0..4).for_each(|bit| words[bit] |= L::Cells::of(rows[bit].into()) << L::cell(x, 0));
            filled |= L::Cells::of((1 << column.len()) - 1) << L::cell(x, 0);
        }
        Self { planes: Planes::new(Portable, words), filled, layout }
    }

    /// The same position in a back end's registers.
    #[inline(always)]
    pub fn on<C: MayanCpu>(self, cpu: C) -> Position<L, C> {
        let Self { planes, filled, layout } = self;
        Position { planes: Planes::new(cpu, planes.words()), filled, layout }
    }
}

impl<L: Layout> PartialEq for Position<L> {
    fn eq(&self, other: &Self) -> bool {
        self.key().as_ref() == other.key().as_ref()
    }
}

impl<L: Layout> Eq for Position<L> {}

impl<L: Layout> Hash for Position<L> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().as_ref().iter().for_each(|&word| state.write_u64(word));
    }
}

impl<L: Layout, C: MayanCpu> Position<L, C> {
    /// Only for a position without runs.
    pub fn to_board(self) -> Board {
        let mut grid = Grid::default();
        for cell in self.filled.each() {
            grid[L::column_of(cell) as usize][(cell % L::STRIDE) as usize] = self.content(cell);
        }
        Board::from_resting(self.layout.variant(), grid)
    }

    #[inline(always)]
    pub(crate) fn cpu(self) -> C {
        self.planes.cpu()
    }

    #[inline(always)]
    pub(crate) fn key(self) -> L::Key {
        self.layout.key(self.planes.words(), self.filled & !self.blocks())
    }

    /// The blocks, stones left out.
    #[inline(always)]
    pub fn blocks(self) -> L::Cells {
        if L::IS_WIDE { self.planes.any() } else { self.filled }
    }

    #[inline(always)]
    pub fn is_cleared(self) -> bool {
        self.blocks().is_empty()
    }

    /// 0 for an empty cell or a stone.
    #[inline(always)]
    pub(crate) fn color(self, cell: u32) -> usize {
        self.planes.color(cell)
    }

    /// The blocks of a colour from 1 on.
    #[inline(always)]
    pub(crate) fn cells_of(self, color: usize) -> L::Cells {
        !self.planes.other_than(color).any()
    }

    /// The colour or [`STONE`] in a filled cell.
    pub(super) fn content(self, cell: u32) -> u8 {
        match self.color(cell) {
            0 => STONE,
            color => color as u8,
        }
    }

    /// The blocks and stones in column `x`.
    #[inline(always)]
    pub fn height(self, x: usize) -> usize {
        (self.filled & L::columns_from(L::cell(x, 0), 1)).count() as usize
    }

    /// Those of the sideways `pairs` that pass `test`.
    #[inline(always)]
    pub(crate) fn select(
        self,
        pairs: L::Cells,
        test: impl Fn(Pairs<C::Lanes>) -> u8 + Copy,
    ) -> L::Cells {
        L::select::<C>(self.planes, pairs, test)
    }

    /// The cells whose colour differs from that of the cell `offset` bits higher.
    #[inline(always)]
    pub(super) fn differs(self, offset: u32) -> L::Planes<C> {
        self.planes ^ self.planes.shr(offset)
    }

    /// The lowest cell of each three in a column, and the leftmost of each three in a row.
    #[inline(always)]
    pub(super) fn run_starts(self) -> (L::Cells, L::Cells) {
        let (above, beside) = (self.differs(1), self.differs(L::STRIDE));
        let (not_up, not_across) = (above | above.shr(1), beside | beside.shr(L::STRIDE));
        let (not_up, not_across) = if L::IS_WIDE {
            (not_up.any(), not_across.any())
        } else {
            // Rows of three start in the first 24 bits, so both directions fit one word and one union.
            let broken = (not_up | not_across.shl(40)).any();
            (broken, !(!broken >> 40))
        };
        (self.blocks() & !not_up & L::having(2), self.blocks() & !not_across)
    }

    /// The cells of the vertical runs, and those of the horizontal ones.
    #[inline(always)]
    pub(super) fn runs_by_direction(self) -> (L::Cells, L::Cells) {
        let (up, across) = self.run_starts();
        (up | up << 1 | up << 2, across | across << L::STRIDE | across << (2 * L::STRIDE))
    }

    /// The cells of all runs.
    #[inline(always)]
    pub fn runs(self) -> L::Cells {
        let (in_columns, in_rows) = self.runs_by_direction();
        in_columns | in_rows
    }

    /// Exchanges two filled cells: `cell` and the one `offset` bits higher.
    #[inline(always)]
    pub(super) fn exchange(self, cell: u32, offset: u32) -> Self {
        let change = self.differs(offset).keep(Cells::only(cell));
        Self { planes: self.planes ^ change ^ change.shl(offset), ..self }
    }

    /// Moves a block or stone to the empty cell on top of another column. Those above it fall.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn drag(self, from: u32, to: u32) -> Self {
        let column = L::upward(from);
        let above = column & (column << 1);
        let stayed = self.planes.keep(!column) | self.planes.keep(above).shr(1);
        Self {
            planes: stayed | self.planes.carry(from, to),
            filled: self.filled & !column | (self.filled & above) >> 1 | Cells::only(to),
            ..self
        }
    }

    /// Takes out what is at `holes` and lets the rest fall.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn remove(mut self, mut holes: L::Cells) -> Self {
        let floor = L::Cells::of(L::FLOOR);
        let top = floor << (L::STRIDE - 1);
        // Each pass closes the lowest hole of every column.
        while !holes.is_empty() {
            let stops = holes | top;
            let staying = ((stops - floor) ^ stops) & !holes;
            let falling = (top - floor) & !staying;
            self.planes = self.planes.keep(staying) | self.planes.shr(1).keep(falling);
            self.filled = self.filled & staying | self.filled >> 1 & falling;
            holes = holes >> 1 & falling;
        }
        self
    }

    /// Removes runs until none is left. Also returns the number of stages.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn settle(mut self) -> (Self, u32) {
        let mut stages = 0;
        loop {
            let runs = self.runs();
            if runs.is_empty() {
                return (self, stages);
            }
            (self, stages) = (self.remove(runs), stages + 1);
        }
    }
}
