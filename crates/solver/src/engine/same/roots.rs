//! Numbering a board's clusters with next to no flood fill.
//!
//! A *run* is a column's stretch of linked balls. If no run links to two runs on its left, a cluster
//! is a tree, and just one of its runs has no link to the left: its *root*, which holds its first
//! ball. Only the few clusters with such a *join* need a flood fill to tell which root is first.
//!
//! ```text
//!   r - J
//!       |      Two roots `r`, and the join `J` that gives them away.
//!   r - o
//! ```

use tilefall_model::Dice;

use super::Cells;
use super::position::{Links, above};

/// The clusters of a position, in the order of [`Links::clusters`].
#[derive(Clone, Copy)]
pub(super) struct Roots<B> {
    links: Links<B>,
    /// The top ball of each cluster's first run.
    tops: B,
    /// The clusters that were flooded, and the tops of their later roots.
    flooded: B,
    later_tops: B,
}

impl<B: Cells> Roots<B> {
    #[inline(always)]
    pub(super) fn new(links: Links<B>) -> Self {
        let none = B::none(links.up.cpu());
        Self::with_known(links, none, none)
    }

    /// The roots after a move. The flooded clusters stand unless a link that touches one has changed.
    #[inline(always)]
    pub(super) fn next(&self, links: Links<B>) -> Self {
        let (old, flooded) = (self.links, self.flooded);
        let upward = (links.up ^ old.up) & (flooded | flooded.down::<1>());
        let across = (links.right ^ old.right) & (flooded | flooded.left());
        let kept = if (upward | across).is_empty() { flooded } else { B::none(flooded.cpu()) };
        Self::with_known(links, kept, self.later_tops & kept)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn with_known(links: Links<B>, mut flooded: B, mut later_tops: B) -> Self {
        let (down, left) = (links.up.up::<1>(), links.right.right());
        let from_left = left | above(left, links.up);
        let tops = (down | links.right).without(links.up | from_left);
        // Two left links in a row lead to one run, so a join has a ball without one below it.
        let mut joins = (left & down & from_left.without(left).up::<1>()).without(flooded);
        while !joins.is_empty() {
            let cluster = links.flood(joins.first());
            later_tops = later_tops | (tops & cluster).without((tops & cluster).first());
            (joins, flooded) = (joins.without(cluster), flooded | cluster);
        }
        Self { links, tops: tops.without(later_tops), flooded, later_tops }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.tops.count() as usize
    }

    /// A cluster, drawn uniformly. There must be one.
    #[inline(always)]
    pub(super) fn draw(&self, dice: &mut Dice) -> B {
        self.draw_among(self.tops, dice)
    }

    /// Like [`Self::draw`], but one of the `spared` balls only if there is no other.
    #[inline(always)]
    pub(super) fn draw_sparing(&self, spared: B, dice: &mut Dice) -> B {
        let others = self.tops.without(spared);
        self.draw_among(if others.is_empty() { self.tops } else { others }, dice)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn draw_among(&self, tops: B, dice: &mut Dice) -> B {
        let top = nth_cell(tops, dice.below(tops.count() as usize) as u32);
        self.links.flood(B::single(tops.cpu(), top))
    }
}

/// Where the set bits of each byte are.
static BITS: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; _]; _], 0usize);
    while byte < table.len() {
        let (mut rest, mut found) = (byte, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u8;
            (rest, found) = (rest & (rest - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// The bit number of the cell with `skipped` cells before it, found without a branch.
#[inline(always)]
fn nth_cell<B: Cells>(cells: B, mut skipped: u32) -> usize {
    use std::hint::select_unpredictable as select;
    let words = cells.words();
    let (mut found, mut passed) = ((0, words[0], 0), 0);
    for at in 1..B::WORDS {
        passed += words[at - 1].count_ones();
        found = select(passed <= skipped, (64 * at, words[at], passed), found);
    }
    let (mut index, mut word, passed) = found;
    skipped -= passed;
    for half in [32, 16, 8] {
        let low = (word & ((1 << half) - 1)).count_ones();
        let upper = (index + half, word >> half, skipped.wrapping_sub(low));
        (index, word, skipped) = select(low <= skipped, upper, (index, word, skipped));
    }
    index + usize::from(BITS[usize::from(word as u8)][skipped as usize % 8])
}

#[cfg(test)]
mod tests {
    use tilefall_model::same::Board;

    use super::*;
    use crate::engine::Portable;
    use crate::engine::same::{Position, Words};

    const WIDTH: usize = 3;
    const HEIGHT: usize = 5;

    /// In play, a cluster hardly ever gains a link while all its own stand, so games do not show this.
    #[test]
    fn no_change_of_one_ball_leaves_a_stale_root() {
        let links_of = |colors: usize| {
            let letter = |cell: usize| ['R', 'G'][colors >> cell & 1];
            let row = |y| (0..WIDTH).map(|x| letter(x * HEIGHT + y)).collect::<String>();
            let board = Board::from_rows(&(0..HEIGHT).map(row).collect::<Vec<_>>()).unwrap();
            Position::<Words<_, 8>, 4>::new(Portable, &board).links()
        };
        let all: Vec<_> = (0..1 << (WIDTH * HEIGHT)).map(links_of).map(Roots::new).collect();
        for (colors, before) in all.iter().enumerate() {
            for cell in 0..WIDTH * HEIGHT {
                let after = &all[colors ^ 1 << cell];
                assert_eq!(before.next(after.links).tops.words(), after.tops.words(), "{colors:b}");
            }
        }
    }
}
