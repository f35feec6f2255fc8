//! What a player sees in a position or a move.

use super::cells::Cells;
use super::layout::Layout;
use super::moves::Pair;
use super::position::Position;

impl<L: Layout> Position<L> {
    /// The column of a pair's first cell, and its two contents, with 0 for an empty cell.
    pub(crate) fn describe(self, pair: Pair) -> [u8; 3] {
        let content = |cell| if self.filled.has(cell) { self.content(cell) } else { 0 };
        let other = pair.cell + if pair.is_upward { 1 } else { L::STRIDE };
        [L::column_of(pair.cell) as u8, content(pair.cell), content(other)]
    }

    /// How many of `cells` each colour has.
    pub(crate) fn color_counts(self, cells: L::Cells) -> [u8; 16] {
        let mut counts = [0; 16];
        cells.each().for_each(|cell| counts[self.color(cell)] += 1);
        counts
    }

    /// Whether a block is in both a row and a column of three.
    pub(crate) fn has_cross(self) -> bool {
        let (in_columns, in_rows) = self.runs_by_direction();
        !(in_columns & in_rows).is_empty()
    }

    /// Whether five or more blocks in a line match: two threes then share an end.
    pub(crate) fn has_five(self) -> bool {
        let (up, across) = self.run_starts();
        !(up & up >> 2 | across & across >> (2 * L::STRIDE)).is_empty()
    }

    /// Where a move into an empty cell starts and lands; `None` for a swap.
    fn as_drag(self, pair: Pair) -> Option<(u32, u32)> {
        self.drags().has(pair).then(|| self.drag_ends(pair.cell))
    }

    /// The rows that a dragged block or stone falls.
    pub(crate) fn fall(self, pair: Pair) -> u32 {
        self.as_drag(pair).map_or(0, |(from, to)| from % L::STRIDE - to % L::STRIDE)
    }

    /// Whether a move drags something out from under another block or stone.
    pub(crate) fn pulls_out(self, pair: Pair) -> bool {
        self.as_drag(pair).is_some_and(|(from, _)| (self.filled & L::upward(from)).count() > 1)
    }

    /// Whether a dragged block lands between two of its colour.
    pub(crate) fn bridges(self, pair: Pair) -> bool {
        let is_middle = |to| (self.shift(pair).run_starts().1 << L::STRIDE).has(to);
        self.as_drag(pair).is_some_and(|(_, to)| is_middle(to))
    }

    /// The number of distinct moves that make a run.
    pub fn matching_moves(self) -> u32 {
        let drags = self.drags().each().filter(|&pair| !self.shift(pair).runs().is_empty());
        (self.clearing_swaps() & self.distinct()).count() + drags.count() as u32
    }
}
