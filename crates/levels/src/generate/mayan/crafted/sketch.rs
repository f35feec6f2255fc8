//! What is fixed of a level before its game is found: the outline, the stones, and some colours.

use tilefall_model::Dice;
use tilefall_model::mayan::{Board, Grid, MAX_HEIGHT, STONE, Variant};

use super::pile::{Heights, Pieces, piece, places, within};
use super::ties::Ties;

/// A design in the colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    /// The right half mirrors the left.
    Mirror,
    /// Two colours take turns up each column.
    Stripes,
}

impl Pattern {
    /// Most levels have none. Longer ones with a pattern are too rare to look for.
    pub(super) fn draw(variant: Variant, moves: usize, dice: &mut Dice) -> Option<Self> {
        // Without an upward swap in the middle, a mirror's moves come in twos.
        let (mirrors, stripes) = match (moves, variant.is_vertical()) {
            (1, true) => (10, 3),
            (2, _) => (24, 4),
            (3, true) => (7, 0),
            _ => (0, 0),
        };
        let drawn = dice.below(100);
        (drawn < mirrors + stripes).then_some(if drawn < mirrors {
            Self::Mirror
        } else {
            Self::Stripes
        })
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
            let inside = within(&heights.map(|height| height.saturating_sub(1))) & !sketch.stones;
            let free = if inside != 0 && dice.chance(9, 10) { inside } else { sketch.blocks() };
            sketch.stones |= any_of(free, dice);
        }
        sketch
    }

    pub(super) fn blocks(&self) -> Pieces {
        within(&self.heights) & !self.stones
    }

    /// Twice the middle column.
    pub(super) fn axis(&self) -> usize {
        let is_used = |&height: &u8| height > 0;
        self.heights.iter().position(is_used).unwrap_or(0)
            + self.heights.iter().rposition(is_used).unwrap_or(0)
    }

    /// The outline of a mirror must be symmetric.
    pub(super) fn tie(&self, pattern: Pattern, ties: &mut Ties) {
        let (blocks, axis) = (self.blocks(), self.axis());
        for (x, y) in places(blocks) {
            let twins = match pattern {
                Pattern::Mirror if 2 * x < axis => piece(x, y) | piece(axis - x, y),
                Pattern::Stripes if y < 2 => {
                    (y..MAX_HEIGHT).step_by(2).fold(0, |twins, y| twins | piece(x, y))
                }
                _ => continue,
            };
            ties.tie(twins & blocks);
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
