//! The single shifts that help a tally, for the tallies that one thread has met lately.

use tilefall_model::mayan::MAX_WIDTH;

use super::Bounded;
use super::flows::can_go;

/// Some of a colour's choices for one move: a bit for each boundary and way, and one for staying.
///
/// ```text
///     31      24 ·· 16      8 ·· 0
///     stay    leftward      rightward
/// ```
#[derive(Clone, Copy)]
pub(super) struct Shifts(u32);

const LEFTWARD: u32 = 16;
const STAY: u32 = 31;
const BOUNDARIES: u32 = (1 << (MAX_WIDTH - 1)) - 1;

impl Shifts {
    /// Those of the empty tally, which stands for stones and empty cells.
    pub(super) const ALL: Self = Self(1 << STAY | BOUNDARIES << LEFTWARD | BOUNDARIES);
    const UNKNOWN: Self = Self(!0);

    /// The choices that lead from `tally` to one that passes `test`.
    fn passing(key: Key, mut test: impl FnMut(Key) -> bool) -> Self {
        let mut shifts = u32::from(test(key)) << STAY;
        for left in 0..key.width() - 1 {
            for (way, from, to) in [(0, left, left + 1), (LEFTWARD, left + 1, left)] {
                let passes = key.shifted(from, to).is_some_and(&mut test);
                shifts |= u32::from(passes) << (way + left);
            }
        }
        Self(shifts)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn may_stay(self) -> bool {
        self.0 >> STAY != 0
    }

    #[inline(always)]
    pub(super) fn rightward(self) -> u32 {
        self.0 & BOUNDARIES
    }

    #[inline(always)]
    pub(super) fn leftward(self) -> u32 {
        self.0 >> LEFTWARD & BOUNDARIES
    }

    /// Whether the two have opposite shifts across some boundary, which one swap could make.
    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0.rotate_left(LEFTWARD) != 0
    }
}

/// All that a tally's shifts depend on: the tally, the bits of each count, and the width.
#[derive(Clone, Copy, PartialEq)]
struct Key(u64);

#[inline(always)]
fn key<L: Bounded>(layout: L, tally: L::Tally) -> Key {
    Key(tally.into() << 8 | u64::from(L::COUNT_BITS) << 4 | layout.variant().width() as u64)
}

impl Key {
    fn width(self) -> u32 {
        self.0 as u32 & 15
    }

    fn count(self, x: u32) -> u64 {
        self.0 >> 8 >> (self.count_bits() * x) & ((1 << self.count_bits()) - 1)
    }

    fn count_bits(self) -> u32 {
        self.0 as u32 >> 4 & 15
    }

    /// `None` if there is no block to take, or no room in the count. A column without a run has at
    /// most five blocks of a colour in seven, and eight in twelve, so two shifts always have room.
    fn shifted(self, from: u32, to: u32) -> Option<Self> {
        let unit = |x: u32| 1u64 << 8 << (self.count_bits() * x);
        let is_possible = self.count(from) > 0 && self.count(to) + 1 < 1 << self.count_bits();
        is_possible.then(|| Self(self.0 - unit(from) + unit(to)))
    }

    fn can_go(self) -> bool {
        can_go((0..self.width()).map(|x| self.count(x) as usize))
    }
}

#[derive(Clone, Copy)]
struct Slot {
    key: Key,
    last: Shifts,
    last_but_one: Shifts,
}

const FREE: Slot = Slot { key: Key(0), last: Shifts::UNKNOWN, last_but_one: Shifts::UNKNOWN };
const FIRST_SLOTS: usize = 1 << 8;
const MOST_SLOTS: usize = 1 << 17;

/// Each tally has one slot, and takes it over from whichever was there.
pub(super) struct ShiftCache {
    slots: Vec<Slot>,
    most_slots: usize,
    misses: usize,
}

impl ShiftCache {
    pub(super) fn new(most_bytes: usize) -> Self {
        let most_slots = (most_bytes / size_of::<Slot>()).min(MOST_SLOTS);
        Self { slots: vec![FREE; FIRST_SLOTS], most_slots, misses: 0 }
    }

    /// The choices after which the colour can go.
    #[inline(always)]
    pub(super) fn last<L: Bounded>(&mut self, layout: L, tally: L::Tally) -> Shifts {
        self.slot(key(layout, tally)).last
    }

    /// The choices after which it has such a choice.
    #[inline(always)]
    pub(super) fn last_but_one<L: Bounded>(&mut self, layout: L, tally: L::Tally) -> Shifts {
        let slot = self.slot(key(layout, tally));
        if slot.last_but_one.0 == Shifts::UNKNOWN.0 {
            self.complete(slot)
        } else {
            slot.last_but_one
        }
    }

    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        (key.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    fn slot(&mut self, key: Key) -> Slot {
        let slot = self.slots[self.place(key)];
        if slot.key == key { slot } else { self.add(key) }
    }

    #[cold]
    fn add(&mut self, key: Key) -> Slot {
        self.misses += 1;
        if 4 * self.misses > self.slots.len() && 2 * self.slots.len() <= self.most_slots {
            // Each slot is copied into both places where it may now belong.
            self.slots.extend_from_within(..);
        }
        let last = if key.0 >> 8 == 0 { Shifts::ALL } else { Shifts::passing(key, Key::can_go) };
        self.keep(Slot { key, last, ..FREE })
    }

    #[cold]
    fn complete(&mut self, slot: Slot) -> Shifts {
        let last_but_one = Shifts::passing(slot.key, |next| !self.slot(next).last.is_empty());
        self.keep(Slot { last_but_one, ..slot }).last_but_one
    }

    fn keep(&mut self, slot: Slot) -> Slot {
        let place = self.place(slot.key);
        self.slots[place] = slot;
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_never_gives_another_tallys_shifts() {
        let mut cache = ShiftCache::new(0);
        // Ten columns of up to two blocks. Neighbours in this order differ only on the right.
        for number in 1..3u64.pow(10) {
            let tally = (0..10).fold(0, |tally, x| tally << 4 | (number / 3u64.pow(x) % 3));
            let key = Key(tally << 8 | 4 << 4 | 10);
            assert_eq!(cache.slot(key).last.0, Shifts::passing(key, Key::can_go).0, "{tally:x}");
        }
    }
}
