//! The rules of Mayan over any [`Planes`]. Plane i holds bit i of each cell's colour.
//!
//! ```text
//!    7 15 23 31 39    always empty, so that no shift joins one column's top to the next one's bottom
//!    6 14 22 30 38
//!    :  :  :  :  :    cell (x, y) is bit 8x + y
//!    1  9 17 25 33
//!    0  8 16 24 32
//! ```
//!
//! A distinct move is a *pair*: the bit of the left one of its two cells.

use super::planes::{MayanCpu, Planes, Words};
use crate::engine::Portable;
use crate::model::mayan::{Board, Direction, Grid, HEIGHT, Move, WIDTH};

const _: () = assert!(WIDTH == 5 && HEIGHT == 7, "the layout and its masks are for 5×7");
pub(crate) const COLUMN: u64 = 0x7f;
const FLOOR: u64 = 0x01_0101_0101;
const BOARD: u64 = FLOOR * COLUMN;
/// The cells that have a right neighbour.
pub(crate) const PAIRS: u64 = BOARD >> 8;

/// A board on which nothing floats. It has runs only in the middle of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<P = Words> {
    pub(crate) planes: P,
    pub(crate) blocks: u64,
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// `cell` and the cells above it.
#[inline(always)]
pub(crate) fn upward(cell: u32) -> u64 {
    (COLUMN << (cell & !7)) & (u64::MAX << cell)
}

impl Position {
    pub(crate) fn new(board: &Board) -> Self {
        Self::from_grid(board.grid())
    }

    pub(crate) fn from_grid(grid: &Grid) -> Self {
        let mut words = [0; 4];
        for (x, column) in grid.iter().enumerate() {
            for (y, &color) in column.iter().enumerate() {
                for (bit, word) in words.iter_mut().enumerate() {
                    *word |= u64::from(color >> bit & 1) << (8 * x + y);
                }
            }
        }
        let planes = Words::new(Portable, words);
        Self { planes, blocks: planes.any() }
    }

    /// The same position in a back end's registers.
    #[inline(always)]
    pub(crate) fn on<C: MayanCpu>(self, cpu: C) -> Position<C::Planes> {
        Position { planes: Planes::new(cpu, self.planes.words()), blocks: self.blocks }
    }
}

impl<P: Planes> Position<P> {
    /// Only for a position without runs.
    pub(crate) fn to_board(self) -> Board {
        let column = |x| std::array::from_fn(|y| self.color((8 * x + y) as u32) as u8);
        Board::from_resting(std::array::from_fn(column))
    }

    #[inline(always)]
    pub(crate) fn color(self, cell: u32) -> usize {
        self.planes.color(cell)
    }

    #[inline(always)]
    pub(crate) fn height(self, x: u32) -> u32 {
        (self.blocks >> (8 * x)).trailing_ones()
    }

    /// The cells that differ from the cell `offset` bits higher.
    #[inline(always)]
    fn differs(self, offset: u32) -> P {
        self.planes ^ self.planes.shr(offset)
    }

    /// The blocks that equal the cell `offset` bits higher.
    #[inline(always)]
    pub(super) fn matches(self, offset: u32) -> u64 {
        self.blocks & !self.differs(offset).any()
    }

    /// The distinct moves.
    #[inline(always)]
    pub(crate) fn pairs(self) -> u64 {
        self.differs(8).any() & PAIRS
    }

    /// The pairs that hold two blocks, equal or not.
    #[inline(always)]
    pub(crate) fn full_pairs(self) -> u64 {
        self.blocks & self.blocks >> 8
    }

    /// The cells of all runs.
    #[inline(always)]
    pub(crate) fn runs(self) -> u64 {
        let (above, beside) = (self.differs(1), self.differs(8));
        // Rows of three start in the first 24 bits, so both directions fit one word and one union.
        let broken = ((above | above.shr(1)) | (beside | beside.shr(8)).shl(40)).any();
        let (vertical, horizontal) = (self.blocks & !broken, self.blocks & !broken >> 40);
        vertical | vertical << 1 | vertical << 2 | horizontal | horizontal << 8 | horizontal << 16
    }

    #[inline(always)]
    pub(crate) fn swap(self, pair: u32) -> Self {
        let change = self.differs(8).keep(1 << pair);
        Self { planes: self.planes ^ change ^ change.shl(8), ..self }
    }

    /// The block of a pair that has only one, and the cell where it lands.
    #[inline(always)]
    pub(crate) fn drag_ends(self, pair: u32) -> (u32, u32) {
        let from = if self.blocks >> pair & 1 == 1 { pair } else { pair + 8 };
        let floor = (2 * pair + 8 - from) & !7;
        (from, floor + (self.blocks >> floor).trailing_ones())
    }

    /// Moves a block to the empty cell on top of another column. Those above it fall.
    #[inline(always)]
    pub(crate) fn drag(self, from: u32, to: u32) -> Self {
        let column = upward(from);
        let above = column & (column << 1);
        let dragged = self.planes.keep(1 << from).shr(from).shl(to);
        Self {
            planes: self.planes.keep(!column) | self.planes.keep(above).shr(1) | dragged,
            blocks: self.blocks & !column | (self.blocks & above) >> 1 | 1 << to,
        }
    }

    /// A distinct move, up to the moment before any run goes.
    #[inline(always)]
    pub(crate) fn shift(self, pair: u32) -> Self {
        if self.full_pairs() >> pair & 1 == 1 {
            return self.swap(pair);
        }
        let (from, to) = self.drag_ends(pair);
        self.drag(from, to)
    }

    /// Takes out the blocks at `holes` and lets the rest fall.
    #[inline(always)]
    pub(crate) fn remove(mut self, mut holes: u64) -> Self {
        // Each pass closes the lowest hole of every column.
        while holes != 0 {
            let stops = holes | FLOOR << 7;
            let below = (stops - FLOOR) & !stops;
            let falling = BOARD ^ below;
            self.planes = self.planes.keep(below) | self.planes.shr(1).keep(falling);
            self.blocks = self.blocks & below | self.blocks >> 1 & falling;
            holes = holes >> 1 & falling;
        }
        self
    }

    /// Removes runs until none is left. Also returns the number of stages.
    #[inline(always)]
    pub(crate) fn settle(mut self) -> (Self, u32) {
        let mut stages = 0;
        loop {
            match self.runs() {
                0 => return (self, stages),
                runs => (self, stages) = (self.remove(runs), stages + 1),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn play(self, pair: u32) -> Self {
        self.shift(pair).settle().0
    }

    /// Pushes a block in at `cell`, lifting those above. The column must have room and no gap.
    pub(crate) fn insert(self, cell: u32, color: usize) -> Self {
        let lifted = upward(cell);
        let block =
            P::new(self.planes.cpu(), [0, 1, 2, 3].map(|bit| (color as u64 >> bit & 1) << cell));
        Self {
            planes: self.planes.keep(!lifted) | self.planes.keep(lifted).shl(1) | block,
            blocks: self.blocks | (self.blocks & lifted) << 1 | 1 << cell,
        }
    }

    /// The distinct moves in contest order, each with its pair.
    pub(crate) fn moves(self) -> impl Iterator<Item = (Move, u32)> {
        self.named(self.pairs())
    }

    /// The least name of each of `pairs`, in contest order: a swap is named by its left block.
    pub(crate) fn named(self, pairs: u64) -> impl Iterator<Item = (Move, u32)> {
        let (rightward, leftward) = (pairs & self.blocks, (pairs & !self.blocks) << 8);
        bits(rightward | leftward).flat_map(move |cell| {
            let name = move |cells: u64, direction, pair| {
                let step = Move::new(cell as usize / 8, cell as usize % 8, direction);
                Some((step.filter(|_| cells >> cell & 1 == 1)?, pair))
            };
            let right = name(rightward, Direction::Right, cell);
            right.into_iter().chain(name(leftward, Direction::Left, cell.wrapping_sub(8)))
        })
    }
}

/// The pair that a move acts on.
pub(crate) fn pair_of(step: Move) -> u32 {
    (8 * step.x().min(step.target_x()) + step.y()) as u32
}
