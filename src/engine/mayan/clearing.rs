//! Which moves make a run, found for all of them at once.

use super::planes::Planes;
use super::position::Position;

impl<P: Planes> Position<P> {
    /// The swaps of two different blocks that make a run, on a board that has none.
    ///
    /// A block `b` that moves right to `o` completes a run with one of four pairs of its colour;
    /// leftward is the mirror image.
    ///
    /// ```text
    ///     . b      . b      b o      b o b b
    ///     . b      b o      . b
    ///     b o      . b      . b
    /// ```
    #[inline(always)]
    pub(crate) fn clearing_swaps(self) -> u64 {
        let [two_down, down, up, two_up] =
            [self.matches(6), self.matches(7), self.matches(9), self.matches(10)];
        let (two_over, three_over) = (self.matches(16), self.matches(24));
        // Offsets 6, 7, 9 and 10 can wrap into another column, but only across the empty top row:
        // one of a pattern's two cells then lies in that row and matches nothing.
        let rightward = up & two_up | up & down | down & two_down | two_over & three_over;
        let (up, two_up, down, two_down) = (down << 7, two_down << 6, up << 9, two_up << 10);
        let leftward =
            up & two_up | up & down | down & two_down | two_over << 16 & three_over << 24;
        (rightward | leftward >> 8) & self.full_pairs()
    }
}
