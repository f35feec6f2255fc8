//! A lower bound from each colour's column counts alone.
//!
//! Falling never changes a block's column. A move acts on one of the four boundaries between
//! columns, and takes at most two blocks across it, of different colours. So forget the rows, and
//! play each colour on its five counts, its *tally*: a move shifts one of its blocks or none, and
//! any counts that a union of runs can have may be removed for free. Every real solution is a
//! solution of this easier game for each colour, which gives two rules for r moves:
//!
//! 1. **Distance.** The colours' fewest shifts add up to at most 2r.
//! 2. **Plan.** A solution spends some number of moves on each boundary; call the four numbers,
//!    padded to a sum of r, its plan. That one plan must suffice for every colour.
//!
//! ```text
//!     2 . . . 1
//!     2 2 . 1 1      Each colour is one shift from a run, and rule 1 allows two shifts in one
//!                    move. But colour 2 needs its shift left of the middle column and colour 1
//!                    right of it, so no plan of one move suits both.
//! ```
//!
//! `build/main.rs` solves the easier game for every tally.

use super::bound_layout::{COUNT_BITS, DISTANCE_SHIFT, PLANNED_MOVES, TALLIES};
use crate::engine::mayan::{Lanes, LanesOf, Pairs, Planes, Position, Select, bits};
use crate::model::mayan::WIDTH;

type Table = [[u8; 8]; TALLIES];
const PLANS: u64 = (1 << DISTANCE_SHIFT) - 1;

#[repr(align(64))]
struct Aligned([u8; size_of::<Table>() * (PLANNED_MOVES + 2)]);
static TABLES: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/bounds.bin")));

/// The table for some number of moves.
#[derive(Clone, Copy)]
struct Bound(&'static Table);

impl Bound {
    #[inline(always)]
    fn new(moves: u32) -> Self {
        let tables: &[Table] = TABLES.0.as_chunks().0.as_chunks().0;
        Self(&tables[(moves as usize).min(PLANNED_MOVES + 1)])
    }

    #[inline(always)]
    fn entry(self, tally: u16) -> u64 {
        u64::from_le_bytes(self.0[usize::from(tally) % TALLIES])
    }
}

#[inline(always)]
fn distance(entry: u64) -> u32 {
    (entry >> DISTANCE_SHIFT) as u32
}

/// What one block in the column of `cell` adds to a tally.
#[inline(always)]
const fn unit(cell: u32) -> u16 {
    1 << (cell / 8 * COUNT_BITS as u32)
}

/// By column: what a tally gains when one of its blocks leaves that column to the right.
const RIGHTWARD: [u16; 16] = {
    let (mut gains, mut x) = ([0; 16], 0);
    while x + 1 < WIDTH as u32 {
        gains[x as usize] = unit(8 * x + 8) - unit(8 * x);
        x += 1;
    }
    gains
};

/// Each colour's tally. Colour 0, the empty cell, keeps the empty tally, which any plan suits.
#[derive(Clone, Copy)]
pub(crate) struct Tallies {
    by_color: [u16; 16],
    highest_color: usize,
}

impl Tallies {
    #[inline(always)]
    pub(crate) fn new<P: Planes>(position: Position<P>) -> Self {
        let mut tallies = Self { by_color: [0; 16], highest_color: 0 };
        for cell in bits(position.blocks) {
            let color = position.color(cell);
            tallies.by_color[color] += unit(cell);
            tallies.highest_color = tallies.highest_color.max(color);
        }
        tallies
    }

    #[inline(always)]
    fn in_use(&self) -> &[u16] {
        &self.by_color[1..=self.highest_color % 16]
    }

    /// Follows the move `pair` on `position`, up to the moment before any run goes.
    #[inline(always)]
    pub(crate) fn shift<P: Planes>(&mut self, position: Position<P>, pair: u32) {
        let rightward = unit(pair + 8) - unit(pair);
        let (left, right) = (position.color(pair), position.color(pair + 8));
        self.by_color[left] = self.by_color[left].wrapping_add(rightward);
        self.by_color[right] = self.by_color[right].wrapping_sub(rightward);
        self.by_color[0] = 0;
    }

    #[inline(always)]
    pub(crate) fn remove<P: Planes>(&mut self, position: Position<P>, cells: u64) {
        for cell in bits(cells) {
            self.by_color[position.color(cell)] -= unit(cell);
        }
    }

    /// False if `moves` moves cannot be enough.
    #[inline(always)]
    pub(crate) fn allow(&self, moves: u32) -> bool {
        let bound = Bound::new(moves);
        let (mut plans, mut shifts) = (PLANS, 0);
        for &tally in self.in_use() {
            plans &= bound.entry(tally);
            shifts += distance(bound.entry(tally));
        }
        plans != 0 && shifts <= 2 * moves
    }

    /// Those of `pairs` after whose [`Tallies::shift`] the bound would allow `moves` more moves.
    ///
    /// This needs no move to be played: removals are free in the easier game, so what it rules
    /// out before the runs go, it rules out afterwards too.
    #[inline(always)]
    pub(crate) fn promising<P: Planes>(
        &self,
        position: Position<P>,
        pairs: u64,
        moves: u32,
    ) -> u64 {
        let bound = Bound::new(moves);
        // The plans that at least one, two and three colours reject. A move changes only two.
        let (mut once, mut twice, mut thrice, mut shifts) = (0, 0, !PLANS, 0);
        let mut entries = [bound.entry(0); 16];
        for (kept, &tally) in entries[1..].iter_mut().zip(self.in_use()) {
            let entry = bound.entry(tally);
            *kept = entry;
            thrice |= twice & !entry;
            twice |= once & !entry;
            once |= !entry;
            shifts += distance(entry);
        }
        LanesOf::<P>::select(
            position,
            pairs,
            #[inline(always)]
            |Pairs { left, right, column }| {
                let rightward = column.pick(&RIGHTWARD);
                let (old_left, old_right) = (left.pick_word(&entries), right.pick_word(&entries));
                let new_left = (left.pick(&self.by_color) + rightward).zero_with(left);
                let new_right = (right.pick(&self.by_color) - rightward).zero_with(right);
                let (new_left, new_right) = (new_left.look_up(bound.0), new_right.look_up(bound.0));
                let others_reject = left.splat(thrice)
                    | left.splat(twice) & (old_left | old_right)
                    | left.splat(once) & old_left & old_right;
                let has_plan = (new_left & new_right | others_reject).differs(others_reject);
                let shifts = left.splat(shifts.into())
                    + (new_left.shr(DISTANCE_SHIFT) - old_left.shr(DISTANCE_SHIFT))
                    + (new_right.shr(DISTANCE_SHIFT) - old_right.shr(DISTANCE_SHIFT));
                has_plan & shifts.at_most(2 * u64::from(moves))
            },
        )
    }
}
