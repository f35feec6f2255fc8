//! Sketches that take after a given level.

use tilefall_model::Dice;
use tilefall_model::mayan::{Board, MAX_COLORS, STONE};
use tilefall_model::sort;

use super::mould::placed;
use super::pile::{Pieces, piece, within};
use super::sketch::{Sketch, any_of};
use super::ties::Ties;

/// A level's pile, or the same with a change to its top.
pub(super) struct Likeness<'a> {
    pub(super) level: &'a Board,
    /// Cells to take from the top, and to put on it.
    taken: usize,
    added: usize,
}

impl<'a> Likeness<'a> {
    /// A small pile has few other levels of its own outline, so some get a new one.
    pub(super) fn draw(level: &'a Board, dice: &mut Dice) -> Self {
        let (taken, added) =
            [(0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (1, 1), (1, 1), (0, 3)][dice.below(8)];
        Self { level, taken, added }
    }

    fn cells(&self, content: u8) -> Pieces {
        let places = self.level.variant().places();
        let places = places.filter(|&(x, y)| self.level.grid()[x][y] == content);
        places.fold(0, |cells, (x, y)| cells | piece(x, y))
    }

    /// `loose` blocks in a hundred may get another colour. The rest are tied as they are.
    pub(super) fn sketch(&self, loose: usize, ties: &mut Ties, dice: &mut Dice) -> Option<Sketch> {
        let variant = self.level.variant();
        let mut heights: Vec<usize> = self.level.columns().map(<[u8]>::len).collect();
        for _ in 0..self.taken {
            let x = dice.below(heights.len());
            heights[x] = heights[x].checked_sub(1)?;
        }
        for _ in 0..self.added {
            let x = dice.below(heights.len());
            let is_by_the_pile = heights[x.saturating_sub(1)..].iter().take(3).any(|&it| it > 0);
            heights[x] =
                (is_by_the_pile && heights[x] < variant.height()).then(|| heights[x] + 1)?;
        }
        let (heights, stones) = (placed(&heights, 0), self.cells(STONE));
        let sketch = Sketch { variant, heights, stones };
        let mut kept = sketch.blocks();
        for _ in 0..(kept.count_ones() as usize * loose.min(100)).div_ceil(100) {
            kept ^= any_of(kept, dice);
        }
        let mut earlier = Vec::new();
        for color in 1..=MAX_COLORS as u8 {
            let cells = self.cells(color) & kept;
            if cells != 0 {
                ties.tie(cells);
                earlier.iter().for_each(|other| ties.keep_apart(cells | other));
                earlier.push(cells);
            }
        }
        (stones & !within(&heights) == 0).then_some(sketch)
    }

    /// Gives each set of pieces the colour that most of them had, if that is still free.
    pub(super) fn names(&self, colors: &[Pieces]) -> Vec<u8> {
        let mut pairs: Vec<(usize, u8)> = (1..=MAX_COLORS as u8)
            .flat_map(|name| (0..colors.len()).map(move |at| (at, name)))
            .collect();
        let cells: Vec<Pieces> = (0..=MAX_COLORS as u8).map(|name| self.cells(name)).collect();
        sort::by_key(&mut pairs, |&(at, name)| {
            let had = cells[usize::from(name)];
            ((colors[at] & had).count_zeros(), had == 0)
        });
        let mut names = vec![0; colors.len()];
        for (at, name) in pairs {
            if names[at] == 0 && !names.contains(&name) {
                names[at] = name;
            }
        }
        names
    }
}
