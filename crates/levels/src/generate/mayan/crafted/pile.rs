//! A pile whose blocks have no colour yet. Each piece is known by the cell where it started.

use std::ops::Add;

use tilefall_model::Dice;
use tilefall_model::mayan::{Heading, MAX_HEIGHT, MAX_WIDTH, Move, Variant};
use tilefall_solver::engine::mayan::Cells;

use super::counts::Counts;

/// A set of pieces, or of cells: (x, y) is bit `MAX_HEIGHT * x + y`.
pub(super) type Pieces = u128;
/// A number for each column.
pub(super) type Heights = [u8; MAX_WIDTH];

pub(super) fn piece(x: usize, y: usize) -> Pieces {
    only((MAX_HEIGHT * x + y) as u8)
}

/// Looking it up is quicker than a shift of 128 bits.
fn only(number: u8) -> Pieces {
    static ALL: [Pieces; 128] = {
        let (mut all, mut at) = ([0; 128], 0);
        while at < all.len() {
            all[at] = 1 << at;
            at += 1;
        }
        all
    };
    ALL[usize::from(number) % ALL.len()]
}

pub(super) fn count(cells: Pieces) -> Counts {
    places(cells).fold(Counts::default(), |counts, (x, _)| counts + Counts::of(x, 1))
}

pub(super) fn places(pieces: Pieces) -> impl Iterator<Item = (usize, usize)> {
    pieces.each().map(|bit| (bit as usize / MAX_HEIGHT, bit as usize % MAX_HEIGHT))
}

/// The cells of an outline.
pub(super) fn within(heights: &Heights) -> Pieces {
    heights
        .iter()
        .enumerate()
        .fold(0, |all, (x, &height)| all | (piece(x, 0) * ((1 << height) - 1)))
}

/// Three neighbouring blocks in a row or a column.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) pieces: Pieces,
    pub(super) cells: Pieces,
    pub(super) counts: Counts,
}

impl Line {
    /// Twice its middle column.
    pub(super) fn axis(&self) -> usize {
        self.cells.lowest() as usize / MAX_HEIGHT + self.cells.ilog2() as usize / MAX_HEIGHT
    }
}

/// A one in each four bits.
const NIBBLES: u64 = 0x1111_1111_1111_1111;
/// The motions of the two pieces of a move. No piece falls so far.
const MOVED: [u64; 2] = [14, 15];

#[derive(Clone, Copy)]
pub(super) struct Pile {
    variant: Variant,
    /// The number of the piece in each cell.
    columns: [[u8; 16]; MAX_WIDTH],
    /// How far each has just fallen, four bits each. A line is new unless its three moved alike.
    motions: [u64; MAX_WIDTH],
    heights: Heights,
    stones: Pieces,
    /// The blocks in each column, stones left out.
    pub(super) counts: Counts,
}

impl Pile {
    /// All its lines are new.
    pub(super) fn new(variant: Variant, heights: Heights, stones: Pieces) -> Self {
        let columns = std::array::from_fn(|x| std::array::from_fn(|y| (MAX_HEIGHT * x + y) as u8));
        let motions = std::array::from_fn(|x| 0x0101_0101_0101_0101 << (4 * (x % 2)));
        let all = (0..MAX_WIDTH).map(|x| Counts::of(x, heights[x].into()));
        let counts = all.fold(Counts::default(), Add::add) - count(stones);
        Self { variant, columns, motions, heights, stones, counts }
    }

    pub(super) fn blocks(&self) -> usize {
        self.counts.total()
    }

    fn height(&self, x: usize) -> usize {
        self.heights[x].into()
    }

    /// Any of its moves under its least name, or now and then none.
    pub(super) fn draw_move(&self, dice: &mut Dice) -> Option<Move> {
        let pieces: usize = self.heights.iter().map(|&height| usize::from(height)).sum();
        let ways = 2 + usize::from(self.variant.is_vertical());
        let drawn = dice.below(ways * pieces);
        let (mut x, mut y) = (0, drawn % pieces);
        while y >= self.height(x) {
            (x, y) = (x + 1, y - self.height(x));
        }
        self.name(x, y, Heading::ALL[drawn / pieces])
    }

    /// An upward swap in the middle column, if there is one.
    pub(super) fn draw_middle_move(&self, axis: usize, dice: &mut Dice) -> Option<Move> {
        let x = axis.is_multiple_of(2).then_some(axis / 2)?;
        self.name(x, dice.below(self.height(x).max(2) - 1), Heading::Up)
    }

    /// The mirror image of a move, if it has that. Column x faces column `axis - x`.
    pub(super) fn mirrored(&self, step: Move, axis: usize) -> Option<Move> {
        let heading = match step.heading() {
            Heading::Right => Heading::Left,
            Heading::Left => Heading::Right,
            Heading::Up => Heading::Up,
        };
        self.name(axis.checked_sub(step.x())?, step.y(), heading)
    }

    /// The least name of a move, if it has that move.
    fn name(&self, x: usize, y: usize, heading: Heading) -> Option<Move> {
        let step = self.variant.step(x, y, heading).filter(|_| y < self.height(x))?;
        match heading {
            Heading::Up if y + 1 == self.height(x) => None,
            Heading::Left if y < self.height(x - 1) => self.variant.step(x - 1, y, Heading::Right),
            _ => Some(step),
        }
    }

    fn at(&self, x: usize, y: usize) -> u8 {
        self.columns[x][y % 16]
    }

    /// Makes one of its moves. Returns the pieces that changed places, if it is a swap.
    pub(super) fn play(&mut self, step: Move) -> Option<Pieces> {
        let (x, y, to) = (step.x(), step.y(), step.target_x());
        let (row, moved) = (y + usize::from(step.heading() == Heading::Up), self.at(x, y));
        if row < self.height(to) {
            let other = self.at(to, row);
            self.put(moved, x, (to, row), MOVED[0]);
            self.put(other, to, (x, y), MOVED[1]);
            return Some(only(moved) | only(other));
        }
        self.take_out(x, y);
        self.put(moved, x, (to, self.height(to)), MOVED[0]);
        self.heights[to] += 1;
        None
    }

    /// Puts a piece from column `from` in place of whatever is at (x, y).
    fn put(&mut self, piece: u8, from: usize, (x, y): (usize, usize), motion: u64) {
        self.columns[x][y] = piece;
        self.motions[x] = self.motions[x] & !(15 << (4 * y)) | motion << (4 * y);
        let blocks = usize::from(self.stones & only(piece) == 0);
        self.counts = self.counts + Counts::of(x, blocks) - Counts::of(from, blocks);
    }

    fn take_out(&mut self, x: usize, y: usize) {
        let (column, falling) = (u128::from_le_bytes(self.columns[x]), u128::MAX << (8 * y));
        self.columns[x] = (column & !falling | column >> 8 & falling).to_le_bytes();
        let (motions, falling) = (self.motions[x], u64::MAX << (4 * y));
        self.motions[x] = motions & !falling | (motions >> 4).wrapping_add(NIBBLES) & falling;
        self.heights[x] -= 1;
    }

    /// Whether each heap either goes whole or has something fall, when the blocks at `runs` go.
    /// Nothing can stir one that has come to rest.
    pub(super) fn goes_on_without(&self, runs: Pieces, gone: Counts) -> bool {
        let (mut has_blocks, mut stirs) = (false, false);
        for x in 0..self.variant.width() {
            let (holes, height) = ((runs >> (MAX_HEIGHT * x)) as u32 & 0xfff, self.height(x));
            let staying = !holes & ((1 << height) - 1);
            if staying == 0 && has_blocks && !stirs {
                return false;
            }
            has_blocks = staying != 0 && (has_blocks || (self.counts - gone).has(x));
            stirs = staying != 0 && (stirs || staying & (staying + 1) != 0);
        }
        !has_blocks || stirs
    }

    /// Takes out the blocks at `cells`, and lets the rest fall.
    pub(super) fn remove(&mut self, mut cells: Pieces) {
        while cells != 0 {
            let top = cells.ilog2() as usize;
            self.take_out(top / MAX_HEIGHT, top % MAX_HEIGHT);
            self.counts = self.counts - Counts::of(top / MAX_HEIGHT, 1);
            cells ^= only(top as u8);
        }
    }

    /// Lists the lines that have formed since it was last asked, rows first. Returns the number of rows.
    pub(super) fn new_lines(&mut self, lines: &mut Vec<Line>) -> usize {
        let (first, motions) = (lines.len(), std::mem::take(&mut self.motions));
        let starts = |[a, b, c]: [u64; 3], rows: u8| {
            let differing = a ^ b | b ^ c;
            let differing = differing | differing >> 2;
            ((differing | differing >> 1) & NIBBLES & !(u64::MAX << (4 * rows)))
                .each()
                .map(|bit| bit as usize / 4)
        };
        for (x, three) in self.heights[..self.variant.width()].windows(3).enumerate() {
            for y in starts(
                [motions[x], motions[x + 1], motions[x + 2]],
                three[0].min(three[1]).min(three[2]),
            ) {
                lines.extend(self.line((x, y), (1, 0)));
            }
        }
        let rows = lines.len() - first;
        for (x, &own) in motions[..self.variant.width()].iter().enumerate() {
            for y in starts([own, own >> 4, own >> 8], self.heights[x].saturating_sub(2)) {
                lines.extend(self.line((x, y), (0, 1)));
            }
        }
        rows
    }

    /// `None` if it has a stone.
    #[inline(always)]
    fn line(&self, (x, y): (usize, usize), (right, up): (usize, usize)) -> Option<Line> {
        let mut line = Line { pieces: 0, cells: 0, counts: Counts::default() };
        for (x, y) in [0, 1, 2].map(|n| (x + n * right, y + n * up)) {
            line.pieces |= only(self.at(x, y));
            line.cells |= piece(x, y);
            line.counts = line.counts + Counts::of(x, 1);
        }
        (line.pieces & self.stones == 0).then_some(line)
    }
}
