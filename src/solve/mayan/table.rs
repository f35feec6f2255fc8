//! Transposition tables of facts: "this board cannot be cleared within so many moves".
//!
//! An entry holds the whole board, so no hash collision can pass for a proof. A fact is true in
//! any search, so tables are never cleared, and a lost entry only costs time.

use std::sync::Mutex;

use crate::pipeline::lock;

/// The four planes, with the moves in the unused top byte of the last.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Entry([u64; 4]);

const MOVES_SHIFT: u32 = 56;

#[derive(Clone, Copy)]
pub(super) struct Key {
    planes: [u64; 4],
    hash: u64,
}

impl Key {
    #[inline(always)]
    pub(super) fn new(planes: [u64; 4]) -> Self {
        let [a, b, c, d] = planes;
        let (first, second) =
            (a ^ c << 24 ^ 0x243f_6a88_85a3_08d3, b ^ d << 24 ^ 0x1319_8a2e_0370_7344);
        let product = u128::from(first) * u128::from(second);
        Self { planes, hash: product as u64 ^ (product >> 64) as u64 }
    }
}

/// Starts small, and doubles whenever one puzzle has filled it.
pub(super) struct Table {
    entries: Vec<Entry>,
    most_entries: usize,
    /// Which puzzle stored last, and how many entries.
    pressure: (u64, usize),
}

impl Table {
    pub(super) fn new(first_bytes: usize, most_bytes: usize) -> Self {
        let entries = |bytes: usize| 1 << (bytes / size_of::<Entry>()).max(1).ilog2();
        let first = entries(first_bytes.min(most_bytes));
        Self {
            entries: vec![Entry::default(); first],
            most_entries: entries(most_bytes),
            pressure: (0, 0),
        }
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> usize {
        key.hash as usize & (self.entries.len() - 1)
    }

    #[inline(always)]
    pub(super) fn refutes(&self, key: Key, moves: u32) -> bool {
        let ([a, b, c, d], stored) = (key.planes, self.entries[self.slot(key)].0);
        let difference = (stored[0] ^ a) | (stored[1] ^ b) | (stored[2] ^ c) | (stored[3] ^ d) << 8;
        (difference == 0) & (stored[3] >> MOVES_SHIFT >= moves.into())
    }

    /// `puzzle` numbers the job that found the fact. Many easy puzzles do not make the table grow.
    #[inline(always)]
    pub(super) fn store(&mut self, key: Key, moves: u32, puzzle: u64) {
        let ([a, b, c, d], slot) = (key.planes, self.slot(key));
        self.entries[slot] = Entry([a, b, c, d | u64::from(moves) << MOVES_SHIFT]);
        self.pressure = if puzzle > self.pressure.0 {
            (puzzle, 0)
        } else {
            (self.pressure.0, self.pressure.1 + 1)
        };
        if self.pressure.1 > self.entries.len() / 2 && self.entries.len() < self.most_entries {
            self.grow();
        }
    }

    /// Each entry is copied into both slots where it may now belong; the stray copy is still true.
    #[cold]
    fn grow(&mut self) {
        match self.entries.try_reserve_exact(self.entries.len()) {
            Ok(()) => self.entries.extend_from_within(..),
            Err(_) => self.most_entries = self.entries.len(),
        }
    }
}

/// A table for all threads, in shards that are locked one at a time.
pub(super) struct SharedTable(Vec<Mutex<Table>>);

impl SharedTable {
    pub(super) fn new(threads: usize, most_bytes: usize) -> Self {
        let shards = if threads == 1 { 1 } else { (16 * threads).next_power_of_two() };
        Self(
            (0..shards)
                .map(|_| Mutex::new(Table::new((1 << 13) / shards, most_bytes / shards)))
                .collect(),
        )
    }

    fn shard(&self, key: Key) -> &Mutex<Table> {
        &self.0[(key.hash >> 48) as usize & (self.0.len() - 1)]
    }

    pub(super) fn refutes(&self, key: Key, moves: u32) -> bool {
        lock(self.shard(key)).refutes(key, moves)
    }

    pub(super) fn store(&self, key: Key, moves: u32, puzzle: u64) {
        lock(self.shard(key)).store(key, moves, puzzle);
    }
}
