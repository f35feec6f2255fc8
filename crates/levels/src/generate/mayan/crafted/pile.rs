//! A pile whose blocks have no colour yet. Each piece is known by the cell where it started.

use tilefall_model::Dice;
use tilefall_model::mayan::{Heading, MAX_HEIGHT, MAX_WIDTH, Move, Variant};
use tilefall_solver::engine::mayan::Cells;

/// A set of pieces, or of cells: (x, y) is bit `MAX_HEIGHT * x + y`.
pub(super) type Pieces = u128;
/// A number for each column.
pub(super) type Heights = [u8; MAX_WIDTH];

pub(super) fn piece(x: usize, y: usize) -> Pieces {
    1 << (MAX_HEIGHT * x + y)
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
}

impl Line {
    pub(super) fn is_column(&self) -> bool {
        self.cells & self.cells >> 1 != 0
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    piece: u8,
    /// Its cell before the latest change, with [`COLUMN`] to a column.
    was: u8,
}

/// More than a column holds, so that no column's top is next to another's bottom.
const COLUMN: u8 = 16;

#[derive(Clone, Copy)]
pub(super) struct Pile {
    variant: Variant,
    columns: [[Slot; MAX_HEIGHT]; MAX_WIDTH],
    heights: Heights,
    stones: Pieces,
    /// The blocks in each column, stones left out.
    pub(super) counts: Heights,
}

impl Pile {
    /// All its lines are new.
    pub(super) fn new(variant: Variant, heights: Heights, stones: Pieces) -> Self {
        let mut pile =
            Self { variant, columns: Default::default(), heights, stones, counts: heights };
        for (x, column) in pile.columns.iter_mut().enumerate().take(variant.width()) {
            (0..heights[x].into()).for_each(|y| column[y].piece = (MAX_HEIGHT * x + y) as u8);
        }
        places(stones).for_each(|(x, _)| pile.counts[x] -= 1);
        pile
    }

    pub(super) fn blocks(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum()
    }

    pub(super) fn is_vertical(&self) -> bool {
        self.variant.is_vertical()
    }

    pub(super) fn height(&self, x: usize) -> usize {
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
    pub(super) fn name(&self, x: usize, y: usize, heading: Heading) -> Option<Move> {
        let step = self.variant.step(x, y, heading).filter(|_| y < self.height(x))?;
        match heading {
            Heading::Up if y + 1 == self.height(x) => None,
            Heading::Left if y < self.height(x - 1) => self.variant.step(x - 1, y, Heading::Right),
            _ => Some(step),
        }
    }

    /// Makes one of its moves. Returns the pieces that changed places, if it is a swap.
    pub(super) fn play(&mut self, step: Move) -> Option<Pieces> {
        let (x, y, to) = (step.x(), step.y(), step.target_x());
        let row = y + usize::from(step.heading() == Heading::Up);
        let moved = self.columns[x][y];
        self.count(moved, x, to);
        if row < self.height(to) {
            let other = std::mem::replace(&mut self.columns[to][row], moved);
            self.columns[x][y] = other;
            self.count(other, to, x);
            return Some(1 << moved.piece | 1 << other.piece);
        }
        self.columns[x].copy_within(y + 1.., y);
        self.columns[to][usize::from(self.heights[to])] = moved;
        self.heights[x] -= 1;
        self.heights[to] += 1;
        None
    }

    fn count(&mut self, slot: Slot, from: usize, to: usize) {
        let blocks = u8::from(!self.stones.has(slot.piece.into()));
        self.counts[from] -= blocks;
        self.counts[to] += blocks;
    }

    /// Takes out the blocks at `cells`, and lets the rest fall.
    pub(super) fn remove(&mut self, mut cells: Pieces) {
        while cells != 0 {
            let top = cells.ilog2() as usize;
            let (x, y) = (top / MAX_HEIGHT, top % MAX_HEIGHT);
            for y in y + 1..self.height(x) {
                self.columns[x][y - 1] = self.columns[x][y];
            }
            self.heights[x] -= 1;
            self.counts[x] -= 1;
            cells ^= 1 << top;
        }
    }

    /// Lists the lines that have formed since it was last asked.
    pub(super) fn new_lines(&mut self, lines: &mut Vec<Line>) {
        for x in 0..self.variant.width() {
            let across = match self.heights.get(x..x + 3) {
                Some(&[a, b, c]) => a.min(b).min(c).into(),
                _ => 0,
            };
            for y in 0..self.height(x) {
                let mut add = |[a, b, c]: [Slot; 3], apart: u8, cells: Pieces| {
                    if a.was + apart != b.was || b.was + apart != c.was {
                        let pieces = 1 << a.piece | 1 << b.piece | 1 << c.piece;
                        if pieces & self.stones == 0 {
                            lines.push(Line { pieces, cells: cells << (MAX_HEIGHT * x + y) });
                        }
                    }
                };
                let columns = &self.columns;
                if y < across {
                    let row = piece(0, 0) | piece(1, 0) | piece(2, 0);
                    add([columns[x][y], columns[x + 1][y], columns[x + 2][y]], COLUMN, row);
                }
                if y + 2 < self.height(x) {
                    add([columns[x][y], columns[x][y + 1], columns[x][y + 2]], 1, 0b111);
                }
                // Lines are listed from their first cell, so none asks about this one again.
                self.columns[x][y].was = COLUMN * x as u8 + y as u8;
            }
        }
    }
}

/// Whether so many blocks in each column, less at most `odd` of them, make rows and columns of
/// three. Three rows in one place may as well be three columns, so each column, from the left,
/// starts as few rows as leave it a multiple of three.
pub(super) fn makes_threes(counts: &Heights, odd: u8) -> bool {
    fn sweep(counts: &[u8], mut rows: [u8; 2], odd: u8) -> bool {
        for (x, count) in counts.iter().enumerate() {
            let Some(free) = count.checked_sub(rows[0] + rows[1]) else { return false };
            let after = |left_out| [rows[1], (free - left_out) % 3];
            if (1..=odd.min(free).min(2)).any(|n| sweep(&counts[x + 1..], after(n), odd - n)) {
                return true;
            }
            rows = after(0);
        }
        rows == [0, 0]
    }
    sweep(counts, [0, 0], odd)
}
