//! The blocks in each column, and whether runs can add up to them. It is the plot's cheapest test.

use std::ops::{Add, Sub};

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

/// Remembers its answers, since a level's tries meet the same few counts again and again.
pub(super) struct Threes([u64; 512]);

impl Default for Threes {
    fn default() -> Self {
        Self([u64::MAX; 512])
    }
}

impl Threes {
    /// Whether the blocks, less at most `odd` of them, make rows and columns of three.
    pub(super) fn add_up_to(&mut self, counts: Counts, odd: u8) -> bool {
        let question = counts.0 << 4 | u64::from(odd);
        let known = &mut self.0[(question.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as usize];
        if *known >> 1 != question {
            *known = question << 1 | u64::from(sweep(counts.0 & ((1 << TOTAL) - 1), [0, 0], odd));
        }
        *known & 1 == 1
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
