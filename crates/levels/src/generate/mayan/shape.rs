//! The runs that backward play pushes into a board.

use tilefall_model::Dice;
use tilefall_model::mayan::{MAX_WIDTH, Variant};
use tilefall_solver::engine::mayan::{Layout, Position};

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

    /// A weighted choice among the shapes that fit, and whose number of blocks is allowed.
    pub(super) fn draw(
        variant: Variant,
        dice: &mut Dice,
        allowed: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let mut choices = SHAPES.iter().filter(|(shape, _)| {
            shape.across <= variant.width()
                && shape.up <= variant.height()
                && allowed(shape.blocks())
        });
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
    pub(super) fn place<L: Layout>(
        self,
        position: Position<L>,
        on_top: bool,
        dice: &mut Dice,
    ) -> Option<impl Iterator<Item = (usize, usize)> + use<L>> {
        let most_rows = position.layout.variant().height();
        let (leftmost, rightmost) = self.left_columns(position);
        let left = dice.between(leftmost, rightmost);
        let stem = left + dice.below(self.across);
        let below_row = dice.below(self.up);
        let mut highest_row = most_rows;
        for x in left..left + self.across {
            let height = position.height(x);
            let (added, below) = if x == stem { (self.up, below_row) } else { (1, 0) };
            if height + added > most_rows {
                return None;
            }
            highest_row = highest_row.min(height + below);
        }
        let row = (below_row <= highest_row)
            .then(|| if on_top { highest_row } else { dice.between(below_row, highest_row) })?;
        let across = (left..left + self.across).filter(move |&x| x != stem).map(move |x| (x, row));
        Some(across.chain((0..self.up).map(move |y| (stem, row - below_row + y))))
    }

    /// Where its left column may be. On a variant's board, which may be wide, it stays by the
    /// other blocks, so that the puzzle is one pile and not several.
    fn left_columns<L: Layout>(self, position: Position<L>) -> (usize, usize) {
        let last = position.layout.variant().width() - self.across;
        match position.block_columns().filter(|_| L::IS_WIDE) {
            Some((first, end)) => {
                (first.saturating_sub(self.across).min(last), (end + 1).min(last))
            }
            None => (0, last),
        }
    }
}

/// A ceiling on the blocks that more runs can add: a run needs three free cells in one column, or
/// one in each of three neighbouring columns.
pub(super) fn room<L: Layout>(position: Position<L>) -> usize {
    let (variant, mut free) = (position.layout.variant(), [0; MAX_WIDTH]);
    (0..variant.width()).for_each(|x| free[x] = variant.height() - position.height(x));
    let in_stretch = |stretch: &[usize]| -> usize {
        stretch.iter().filter(|&&free| free >= 3 || stretch.len() >= 3).sum()
    };
    free.split(|&free| free == 0).map(in_stretch).sum()
}
