//! The entries of wide tallies. Each colour is looked up once a board, not once a move: its row in
//! the memo also holds the entries of all the tallies that one shift leads to.

use super::memo::{COUNT_BITS, LEFTWARD, RIGHTWARD};
use super::{Bounded, Entries, Memo, Tallies};
use crate::engine::mayan::{Compact, Lanes, Layout, Pairs, Wide};

/// A layout whose tallies are too many for a table.
pub trait Memoized: Layout {}

impl Memoized for Wide {}
impl Memoized for Compact {}

impl<L: Memoized> Bounded for L {
    type Tally = u64;
    const COUNT_BITS: u32 = COUNT_BITS;

    #[inline(always)]
    fn tally(counts: u64) -> u64 {
        counts
    }

    #[inline(always)]
    fn entry(self, tally: u64, moves: u32, memo: &mut Memo) -> u64 {
        memo.trim();
        memo.entry(self.variant().width(), tally, moves)
    }

    #[inline(always)]
    fn entries<'a>(
        self,
        tallies: &'a Tallies<Self>,
        moves: u32,
        memo: &'a mut Memo,
    ) -> impl Entries + 'a {
        memo.trim();
        // The memo starts with the row of the empty tally.
        let mut starts = [0; 16];
        for (start, &tally) in starts[1..].iter_mut().zip(tallies.in_use()) {
            *start = memo.row(self.variant().width(), tally, moves).into();
        }
        InRows { rows: memo.rows(), starts }
    }
}

struct InRows<'a> {
    rows: &'a [[u8; 8]],
    starts: [u64; 16],
}

impl Entries for InRows<'_> {
    #[inline(always)]
    fn of(&self, color: usize) -> u64 {
        u64::from_le_bytes(self.rows[self.starts[color] as usize])
    }

    #[inline(always)]
    fn after<V: Lanes>(&self, Pairs { left, right, column }: Pairs<V>) -> (V, V) {
        let new_left = left.pick_word(&self.starts) + column + column.splat(RIGHTWARD as u64);
        let new_right = right.pick_word(&self.starts) + column + column.splat(LEFTWARD as u64);
        (new_left.look_up(self.rows), new_right.look_up(self.rows))
    }
}
