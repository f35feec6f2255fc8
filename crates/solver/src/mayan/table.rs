//! Transposition tables of facts: "this board cannot be cleared within so many moves".
//!
//! An entry holds the whole board, so no hash collision can pass for a proof. A fact is true in
//! any search, so tables are never cleared, and a lost entry only costs time.

use std::sync::Mutex;

use tilefall_model::pipeline::lock;

use crate::engine::prefetch;

/// One wide or compact board, or two classic ones, each with the moves in the free top byte of its last word.
/// Their keys are made so that no classic one equals half of another.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct CacheBlock([u64; 8]);

const MOVES_SHIFT: u32 = 56;

#[derive(Clone, Copy)]
pub(super) struct Key<K> {
    words: K,
    hash: u64,
}

impl<K: Copy + AsRef<[u64]>> Key<K> {
    #[inline(always)]
    pub(super) fn new(words: K) -> Self {
        let mut hash = 0u64;
        for &[a, b, c, d] in words.as_ref().as_chunks().0 {
            let first = a ^ c.rotate_left(24) ^ 0x243f_6a88_85a3_08d3;
            let second = b ^ d.rotate_left(24) ^ 0x1319_8a2e_0370_7344;
            let product = u128::from(first) * u128::from(second);
            hash = hash.rotate_left(29) ^ product as u64 ^ (product >> 64) as u64;
        }
        Self { words, hash }
    }

    /// Its words within a line.
    #[inline(always)]
    fn span(&self) -> std::ops::Range<usize> {
        let length = self.words.as_ref().len();
        let start = self.hash as usize % (8 / length) * length;
        start..start + length
    }
}

/// Starts small, and doubles whenever one puzzle has filled it.
pub(super) struct Table {
    lines: Vec<CacheBlock>,
    most_lines: usize,
    /// Which puzzle stored last, and how many words.
    pressure: (u64, usize),
}

impl Table {
    pub(super) fn new(first_bytes: usize, most_bytes: usize) -> Self {
        let lines = |bytes: usize| 1 << (bytes / size_of::<CacheBlock>()).max(1).ilog2();
        let first = lines(first_bytes.min(most_bytes));
        Self {
            lines: vec![CacheBlock::default(); first],
            most_lines: lines(most_bytes),
            pressure: (0, 0),
        }
    }

    #[inline(always)]
    fn line<K>(&self, key: &Key<K>) -> usize {
        (key.hash >> 1) as usize & (self.lines.len() - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch<K>(&self, key: &Key<K>) {
        prefetch(&self.lines[self.line(key)]);
    }

    #[inline(always)]
    pub(super) fn refutes<K: Copy + AsRef<[u64]>>(&self, key: &Key<K>, moves: u32) -> bool {
        let (words, stored) = (key.words.as_ref(), &self.lines[self.line(key)].0[key.span()]);
        let last = words.len() - 1;
        let mut difference = (stored[last] ^ words[last]) << (64 - MOVES_SHIFT);
        for at in 0..last {
            difference |= stored[at] ^ words[at];
        }
        (difference == 0) & (stored[last] >> MOVES_SHIFT >= moves.into())
    }

    /// `puzzle` numbers the job that found the fact. Many easy puzzles do not make the table grow.
    #[inline(always)]
    pub(super) fn store<K: Copy + AsRef<[u64]>>(&mut self, key: &Key<K>, moves: u32, puzzle: u64) {
        let (words, line) = (key.words.as_ref(), self.line(key));
        let stored = &mut self.lines[line].0[key.span()];
        stored.copy_from_slice(words);
        stored[words.len() - 1] |= u64::from(moves) << MOVES_SHIFT;
        self.pressure = if puzzle > self.pressure.0 {
            (puzzle, 0)
        } else {
            (self.pressure.0, self.pressure.1 + words.len())
        };
        if self.pressure.1 > 4 * self.lines.len() && self.lines.len() < self.most_lines {
            self.grow();
        }
    }

    /// Each line is copied into both places where it may now belong; the stray copy is still true.
    #[cold]
    fn grow(&mut self) {
        match self.lines.try_reserve_exact(self.lines.len()) {
            Ok(()) => self.lines.extend_from_within(..),
            Err(_) => self.most_lines = self.lines.len(),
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

    fn shard<K>(&self, key: &Key<K>) -> &Mutex<Table> {
        &self.0[(key.hash >> 48) as usize & (self.0.len() - 1)]
    }

    pub(super) fn prefetch<K>(&self, key: &Key<K>) {
        lock(self.shard(key)).prefetch(key);
    }

    pub(super) fn refutes<K: Copy + AsRef<[u64]>>(&self, key: &Key<K>, moves: u32) -> bool {
        lock(self.shard(key)).refutes(key, moves)
    }

    pub(super) fn store<K: Copy + AsRef<[u64]>>(&self, key: &Key<K>, moves: u32, puzzle: u64) {
        lock(self.shard(key)).store(key, moves, puzzle);
    }
}

#[cfg(test)]
mod tests {
    use tilefall_model::mayan::MAX_MOVES;

    use super::*;

    fn check_one_fact<const WORDS: usize>(words: [u64; WORDS]) {
        for stored in 1..=MAX_MOVES as u32 {
            // In a table of one line, only the comparison tells boards apart.
            let (key, table) = (Key::new(words), SharedTable::new(1, 0));
            table.store(&key, stored, 0);
            for asked in 1..=MAX_MOVES as u32 {
                assert_eq!(table.refutes(&key, asked), asked <= stored, "{asked} after {stored}");
            }
            for bit in 0..64 * (WORDS - 1) + MOVES_SHIFT as usize {
                let mut other = key;
                other.words[bit / 64] ^= 1 << (bit % 64);
                assert!(!table.refutes(&other, 1), "bit {bit}");
            }
        }
    }

    #[test]
    fn a_fact_refutes_its_own_board_up_to_its_own_depth() {
        check_one_fact([1, 2, 3, 4]);
        check_one_fact([1, 2, 3, 4, 5, 6, 7, 8]);
    }
}
