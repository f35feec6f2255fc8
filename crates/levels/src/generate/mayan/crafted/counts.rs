//! The blocks in each column, and whether runs can add up to them. It is the plot's cheapest test.

use std::ops::{Add, Sub};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tilefall_model::mayan::MAX_WIDTH;

/// Four bits a column, and above them the total.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Counts(u64);

const TOTAL: usize = 4 * MAX_WIDTH;

impl Counts {
    pub(super) fn of(column: usize, blocks: usize) -> Self {
        Self((1 << (4 * column) | 1 << TOTAL) * blocks as u64)
    }

    pub(super) fn has(self, column: usize) -> bool {
        self.0 >> (4 * column) & 15 != 0
    }

    pub(super) fn total(self) -> usize {
        (self.0 >> TOTAL) as usize
    }

    /// Whether the blocks, less at most `odd` of them, make rows and columns of three.
    pub(super) fn make_threes(self, odd: u8) -> bool {
        // All levels meet the same few counts. A word holds a question and its answer, or else 0.
        static KNOWN: [AtomicU64; 1 << 12] = [const { AtomicU64::new(0) }; 1 << 12];
        let question = (self.0 << 4 | u64::from(odd)) + 1;
        let slot = &KNOWN[(question.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize];
        let mut known = slot.load(Relaxed);
        if known >> 1 != question {
            known = question << 1 | u64::from(sweep(self.0 & ((1 << TOTAL) - 1), [0, 0], odd));
            slot.store(known, Relaxed);
        }
        known & 1 == 1
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Three rows in one place may as well be three columns, so each column, from the left, starts as
/// few rows as leave it a multiple of three. `rows` are those that the two columns before started.
fn sweep(mut columns: u64, mut rows: [u8; 2], odd: u8) -> bool {
    while columns != 0 {
        let Some(free) = (columns as u8 & 15).checked_sub(rows[0] + rows[1]) else { return false };
        columns >>= 4;
        let after = |left_out| [rows[1], (free - left_out) % 3];
        if (1..=odd.min(free).min(2))
            .any(|left_out| sweep(columns, after(left_out), odd - left_out))
        {
            return true;
        }
        rows = after(0);
    }
    rows == [0, 0]
}
