//! The runs that backward play pushes into a board.

use crate::dice::Dice;
use crate::engine::mayan::{Position, bits};
use crate::model::mayan::{HEIGHT, WIDTH};

/// A row and a column that share one block; a side of 1 is no run.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    across: usize,
    up: usize,
}

/// Each shape with its weight. Rows weigh more than their share because they fit less often.
const SHAPES: [(Shape, usize); 10] = [
    (Shape { across: 3, up: 1 }, 44),
    (Shape { across: 1, up: 3 }, 30),
    (Shape { across: 4, up: 1 }, 6),
    (Shape { across: 1, up: 4 }, 5),
    (Shape { across: 5, up: 1 }, 3),
    (Shape { across: 1, up: 5 }, 2),
    (Shape { across: 3, up: 3 }, 6),
    (Shape { across: 4, up: 3 }, 1),
    (Shape { across: 3, up: 4 }, 2),
    (Shape { across: 3, up: 5 }, 1),
];

impl Shape {
    pub(super) fn blocks(self) -> usize {
        self.across + self.up - 1
    }

    /// A weighted choice among the shapes whose number of blocks is allowed.
    pub(super) fn draw(dice: &mut Dice, allowed: impl Fn(usize) -> bool) -> Option<Self> {
        let mut choices = SHAPES.iter().filter(|(shape, _)| allowed(shape.blocks()));
        let total: usize = choices.clone().map(|(_, weight)| weight).sum();
        let mut rest = dice.below(total.max(1));
        let is_drawn = |(_, weight): &&(Self, usize)| {
            let is_drawn = rest < *weight;
            rest = rest.wrapping_sub(*weight);
            is_drawn
        };
        choices.find(is_drawn).map(|(shape, _)| *shape)
    }

    /// The cells of this shape at a random place where the columns can take it.
    pub(super) fn place(self, position: Position, on_top: bool, dice: &mut Dice) -> Option<u64> {
        let left = dice.below(WIDTH - self.across + 1);
        let stem = left + dice.below(self.across);
        let below_row = dice.below(self.up);
        let mut highest_row = HEIGHT;
        for x in left..left + self.across {
            let height = position.height(x as u32) as usize;
            let (added, below) = if x == stem { (self.up, below_row) } else { (1, 0) };
            if height + added > HEIGHT {
                return None;
            }
            highest_row = highest_row.min(height + below);
        }
        let row = (below_row <= highest_row)
            .then(|| if on_top { highest_row } else { dice.between(below_row, highest_row) })?;
        let across: u64 = (left..left + self.across).map(|x| 1 << (8 * x + row)).sum();
        Some(across | ((1 << self.up) - 1) << (8 * stem + row - below_row))
    }
}

/// Pushes blocks in so that they end up at `cells`.
pub(super) fn push_in(position: Position, cells: u64, color: usize) -> Position {
    bits(cells).fold(position, |position, cell| position.insert(cell, color))
}

/// A ceiling on the blocks that more runs can add: a run needs three free cells in one column, or
/// one in each of three neighbouring columns.
pub(super) fn room(position: Position) -> usize {
    let free: [usize; WIDTH] = std::array::from_fn(|x| HEIGHT - position.height(x as u32) as usize);
    let in_stretch = |stretch: &[usize]| -> usize {
        stretch.iter().filter(|&&free| free >= 3 || stretch.len() >= 3).sum()
    };
    free.split(|&free| free == 0).map(in_stretch).sum()
}
