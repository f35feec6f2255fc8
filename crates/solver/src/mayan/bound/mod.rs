//! A lower bound from each colour's column counts alone.
//!
//! Falling never changes a block's column, and neither does an upward swap. A sideways move acts
//! on one boundary between columns, and takes at most one block across it each way, of different
//! colours. So forget the rows and the stones, which need not go, and play each colour on its
//! counts, its *tally*: a move shifts one of its blocks or none, and any counts that a union of
//! runs can have may be removed for free. Every real solution is a solution of this easier game
//! for each colour, which gives two rules for r moves:
//!
//! 1. **Distance.** The colours' fewest shifts add up to at most 2r.
//! 2. **Plan.** A solution spends some number of moves on each boundary; call those numbers,
//!    padded to a sum of r, its plan. That one plan must suffice for every colour.
//!
//! ```text
//!     2 . . . 1
//!     2 2 . 1 1      Each colour is one shift from a run, and rule 1 allows two shifts in one
//!                    move. But colour 2 needs its shift left of the middle column and colour 1
//!                    right of it, so no plan of one move suits both.
//! ```
//!
//! Both take one word a colour, its *entry*. `build.rs` computes that of every classic tally.
//! The wide layout has too many tallies, and computes those that it meets.

mod classic;
mod ending;
#[allow(dead_code, reason = "the build script uses the rest")]
mod entry;
mod flows;
mod memo;
mod plans;
mod shifts;
#[cfg(test)]
mod tests;
mod walk;
mod wide;

pub use ending::Ending;
pub use memo::Memo;

use self::entry::DISTANCE_SHIFT;
use crate::engine::mayan::{Cells, Lanes, Layout, MayanCpu, Moves, Pair, Pairs, Position};

const PLANS: u64 = (1 << DISTANCE_SHIFT) - 1;

#[inline(always)]
fn distance(entry: u64) -> u32 {
    (entry >> DISTANCE_SHIFT) as u32
}

/// A layout that knows the entries of its tallies.
pub trait Bounded: Layout {
    type Tally: Copy + Default + Into<u64> + Send;
    /// The bits of one column's count in a tally.
    const COUNT_BITS: u32;

    /// The low bits of `counts`.
    fn tally(counts: u64) -> Self::Tally;
    fn entry(self, tally: Self::Tally, moves: u32, memo: &mut Memo) -> u64;
    fn entries<'a>(
        self,
        tallies: &'a Tallies<Self>,
        moves: u32,
        memo: &'a mut Memo,
    ) -> impl Entries + 'a;
}

/// The entries of a board's tallies, and of those that one shift leads to.
pub trait Entries {
    fn of(&self, color: usize) -> u64;
    /// Those of the left and of the right colour, once each has crossed the boundary.
    fn after<V: Lanes>(&self, pairs: Pairs<V>) -> (V, V);
}

/// Each colour's tally. Colour 0, which stands for stones and empty cells, keeps the empty tally,
/// which any plan suits.
#[derive(Clone, Copy)]
pub struct Tallies<L: Bounded> {
    by_color: [L::Tally; 16],
    highest_color: usize,
    layout: L,
}

impl<L: Bounded> Tallies<L> {
    #[inline(always)]
    pub fn new<C: MayanCpu>(position: Position<L, C>) -> Self {
        let mut tallies =
            Self { by_color: Default::default(), highest_color: 0, layout: position.layout };
        for cell in position.blocks().each() {
            let color = position.color(cell);
            tallies.add(color, Self::unit(cell));
            tallies.highest_color = tallies.highest_color.max(color);
        }
        tallies
    }

    /// What one block in the column of `cell` adds to a tally.
    #[inline(always)]
    fn unit(cell: u32) -> u64 {
        1 << (L::column_of(cell) * L::COUNT_BITS)
    }

    #[inline(always)]
    fn add(&mut self, color: usize, change: u64) {
        self.by_color[color] = L::tally(change.wrapping_add(self.by_color[color].into()));
    }

    #[inline(always)]
    fn in_use(&self) -> &[L::Tally] {
        &self.by_color[1..=self.highest_color % 16]
    }

    /// Follows the move `pair` on `position`, up to the moment before any run goes.
    #[inline(always)]
    pub fn shift<C: MayanCpu>(&mut self, position: Position<L, C>, pair: Pair) {
        if !pair.is_upward {
            for (color, tally) in self.shifted(position, pair.cell) {
                self.by_color[color] = tally;
            }
        }
    }

    /// The two colours of the distinct sideways move at `cell`, with their tallies after it.
    #[inline(always)]
    fn shifted<C: MayanCpu>(&self, position: Position<L, C>, cell: u32) -> [(usize, L::Tally); 2] {
        let rightward = Self::unit(cell) * ((1 << L::COUNT_BITS) - 1);
        let (left, right) = position.colors_moved(cell);
        let changed = |color: usize, change: u64| {
            let change = change * u64::from(color != 0);
            (color % 16, L::tally(change.wrapping_add(self.by_color[color % 16].into())))
        };
        [changed(left, rightward), changed(right, rightward.wrapping_neg())]
    }

    #[inline(always)]
    pub fn remove<C: MayanCpu>(&mut self, position: Position<L, C>, cells: L::Cells) {
        for cell in cells.each() {
            self.add(position.color(cell), Self::unit(cell).wrapping_neg());
        }
    }

    /// Follows the cascade that starts with `runs`, and returns the board at its end.
    #[inline(always)]
    pub(super) fn settle<C: MayanCpu>(
        &mut self,
        mut position: Position<L, C>,
        mut runs: L::Cells,
    ) -> Position<L, C> {
        while !runs.is_empty() {
            self.remove(position, runs);
            position = position.remove(runs);
            runs = position.runs();
        }
        position
    }

    /// False if `moves` moves cannot be enough.
    #[inline(always)]
    pub fn allow(&self, moves: u32, memo: &mut Memo) -> bool {
        let (mut plans, mut shifts) = (PLANS, 0);
        for &tally in self.in_use() {
            let entry = self.layout.entry(tally, moves, memo);
            plans &= entry;
            shifts += distance(entry);
        }
        plans != 0 && shifts <= 2 * moves
    }

    /// Those of `pairs` after whose [`Tallies::shift`] the bound would allow `moves` more moves.
    ///
    /// This needs no move to be played: removals are free in the easier game, so what it rules
    /// out before the runs go, it rules out afterwards too.
    #[inline(always)]
    pub fn promising<C: MayanCpu>(
        &self,
        position: Position<L, C>,
        pairs: Moves<L>,
        moves: u32,
        memo: &mut Memo,
    ) -> Moves<L> {
        let entries = self.layout.entries(self, moves, memo);
        // The plans that at least one, two and three colours reject. A move changes only two.
        let (mut once, mut twice, mut thrice, mut shifts) = (0, 0, !PLANS, 0);
        let mut unmoved = [entries.of(0); 16];
        for (color, kept) in unmoved.iter_mut().enumerate().take(self.in_use().len() + 1).skip(1) {
            let entry = entries.of(color);
            *kept = entry;
            thrice |= twice & !entry;
            twice |= once & !entry;
            once |= !entry;
            shifts += distance(entry);
        }
        let across = position.select(
            pairs.across,
            #[inline(always)]
            |pairs @ Pairs { left, right, .. }| {
                let (old_left, old_right) = (left.pick_word(&unmoved), right.pick_word(&unmoved));
                let (new_left, new_right) = entries.after(pairs);
                let others_reject = left.splat(thrice)
                    | left.splat(twice) & (old_left | old_right)
                    | left.splat(once) & old_left & old_right;
                let has_plan = (new_left & new_right | others_reject).differs(others_reject);
                let shifts = left.splat(shifts.into())
                    + (new_left.shr(DISTANCE_SHIFT) - old_left.shr(DISTANCE_SHIFT))
                    + (new_right.shr(DISTANCE_SHIFT) - old_right.shr(DISTANCE_SHIFT));
                has_plan & shifts.at_most(2 * u64::from(moves))
            },
        );
        let can_spare_one = L::IS_WIDE && !once & PLANS != 0 && shifts <= 2 * moves;
        Moves { across, up: if can_spare_one { pairs.up } else { Cells::NONE } }
    }
}
