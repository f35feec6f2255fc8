//! What is fixed of a level before its game is found: the outline, the stones, and some colours.

use tilefall_model::Dice;
use tilefall_model::mayan::{Board, Grid, STONE, Variant};

use super::pile::{Heights, Pieces, piece, places, within};
use super::ties::Ties;

/// A design in the colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    /// The right half mirrors the left.
    Mirror,
    /// Two colours take turns up each column.
    Stripes,
    /// No block lies on one of its colour.
    Speckles,
    /// One colour is on top of three columns.
    Caps,
}

impl Pattern {
    /// Of each, in a hundred levels. Longer ones with a pattern are too rare to look for.
    pub(super) fn shares(variant: Variant, moves: usize) -> [usize; 4] {
        // Without an upward swap in the middle, a mirror's moves come in twos.
        match (moves, variant.is_vertical()) {
            (1, true) => [10, 3, 15, 10],
            (2, _) => [36, 3, 18, 12],
            (3, true) => [8, 0, 10, 8],
            (1 | 3, false) => [0, 0, 10, 8],
            _ => [0; 4],
        }
    }

    pub(super) fn draw(shares: [usize; 4], dice: &mut Dice) -> Option<Self> {
        let drawn = dice.below(100);
        let at = (0..shares.len()).find(|&at| drawn < shares[..=at].iter().sum())?;
        Some([Self::Mirror, Self::Stripes, Self::Speckles, Self::Caps][at])
    }

    /// Whether it leaves few colours to choose, so that some sizes have no such level.
    pub(super) fn is_strict(self) -> bool {
        matches!(self, Self::Mirror | Self::Stripes)
    }
}

pub(super) struct Sketch {
    pub(super) variant: Variant,
    pub(super) heights: Heights,
    pub(super) stones: Pieces,
}

impl Sketch {
    /// Nearly every stone has something on top of it, and so is in the way.
    pub(super) fn new(variant: Variant, heights: Heights, stones: usize, dice: &mut Dice) -> Self {
        let mut sketch = Self { variant, heights, stones: 0 };
        for _ in 0..stones {
            let inside = sketch.covered() & !sketch.stones;
            let free = if inside != 0 && dice.chance(9, 10) { inside } else { sketch.blocks() };
            sketch.stones |= any_of(free, dice);
        }
        sketch
    }

    pub(super) fn blocks(&self) -> Pieces {
        within(&self.heights) & !self.stones
    }

    /// The cells below the top.
    fn covered(&self) -> Pieces {
        within(&self.heights.map(|height| height.saturating_sub(1)))
    }

    /// Twice the middle column.
    pub(super) fn axis(&self) -> usize {
        let is_used = |&height: &u8| height > 0;
        self.heights.iter().position(is_used).unwrap_or(0)
            + self.heights.iter().rposition(is_used).unwrap_or(0)
    }

    /// There must be no stone, and the outline of a mirror must be symmetric.
    pub(super) fn tie(&self, pattern: Pattern, ties: &mut Ties, dice: &mut Dice) {
        let (blocks, axis) = (self.blocks(), self.axis());
        for (x, y) in places(blocks) {
            match pattern {
                Pattern::Mirror if 2 * x < axis => _ = ties.tie(piece(x, y) | piece(axis - x, y)),
                Pattern::Stripes if y >= 2 => _ = ties.tie(piece(x, y) | piece(x, y - 2)),
                Pattern::Speckles if y >= 1 => ties.keep_apart(piece(x, y) | piece(x, y - 1)),
                _ => {}
            }
        }
        if pattern == Pattern::Caps {
            let mut tops = blocks & !self.covered();
            while tops.count_ones() > 3 {
                tops ^= any_of(tops, dice);
            }
            ties.tie(tops);
        }
    }

    /// The board on which each set of pieces has its colour.
    pub(super) fn board(&self, colors: impl Iterator<Item = (Pieces, u8)>) -> Board {
        let mut grid = Grid::default();
        for (pieces, color) in colors.chain([(self.stones, STONE)]) {
            places(pieces).for_each(|(x, y)| grid[x][y] = color);
        }
        Board::from_resting(self.variant, grid)
    }
}

/// One of the pieces, of which there must be some.
pub(super) fn any_of(pieces: Pieces, dice: &mut Dice) -> Pieces {
    let drawn = places(pieces).nth(dice.below(pieces.count_ones() as usize));
    drawn.map_or(0, |(x, y)| piece(x, y))
}
