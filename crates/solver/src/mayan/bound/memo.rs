//! The entries of the wide tallies that one thread has met. Forgetting them only costs time.

use rustc_hash::FxHashMap;
use tilefall_model::mayan::{MAX_COLORS, MAX_WIDTH};

use super::PLANS;
use super::flows::least_flows;
use super::plans::Plans;
use super::shifts::ShiftCache;
use super::walk::{self, MOST_WALKED_MOVES};

/// The bits of one column's count in a wide tally.
pub(super) const COUNT_BITS: u32 = 4;
/// A row is a tally's entry, then by boundary its entry after a shift to the right, and to the left.
pub(super) const RIGHTWARD: usize = 1;
pub(super) const LEFTWARD: usize = RIGHTWARD + MAX_WIDTH - 1;
const ROW: usize = LEFTWARD + MAX_WIDTH - 1;

pub struct Memo {
    pub(super) shifts: ShiftCache,
    entries: FxHashMap<u64, u64>,
    row_starts: FxHashMap<u64, u32>,
    /// Words that no row has yet hold the entry of the empty tally, and so does the first row.
    rows: Vec<[u8; 8]>,
    plans: FxHashMap<(usize, u32), Plans>,
    most_bytes: usize,
    is_full: bool,
}

/// All that an entry depends on.
#[inline(always)]
fn key(width: usize, tally: u64, moves: u32) -> u64 {
    tally << 12 | u64::from(moves) << 4 | width as u64
}

fn unit(x: usize) -> u64 {
    1 << (COUNT_BITS * x as u32)
}

fn counts(tally: u64) -> [u8; MAX_WIDTH] {
    std::array::from_fn(|x| (tally % unit(x + 1) / unit(x)) as u8)
}

impl Memo {
    pub fn new(most_bytes: usize) -> Self {
        let one_board = (ROW * (MAX_COLORS + 1)).next_power_of_two();
        Self {
            shifts: ShiftCache::new(most_bytes / 4),
            entries: FxHashMap::default(),
            row_starts: FxHashMap::default(),
            rows: vec![PLANS.to_le_bytes(); one_board],
            plans: FxHashMap::default(),
            most_bytes,
            is_full: false,
        }
    }

    /// Forgets everything if it has grown too large. Rows stay in place until the next call.
    #[inline(always)]
    pub(super) fn trim(&mut self) {
        if self.is_full {
            self.forget();
        }
    }

    #[cold]
    fn forget(&mut self) {
        *self = Self { plans: std::mem::take(&mut self.plans), ..Self::new(self.most_bytes) };
    }

    fn note_size(&mut self) {
        let in_maps =
            (self.entries.capacity() + self.row_starts.capacity()) * size_of::<[u64; 2]>();
        // Whatever grows next doubles.
        self.is_full = 2 * (size_of_val(&self.rows[..]) + in_maps) > self.most_bytes / 4 * 3;
    }

    #[inline(always)]
    pub(super) fn entry(&mut self, width: usize, tally: u64, moves: u32) -> u64 {
        match self.entries.get(&key(width, tally, moves)) {
            Some(&entry) => entry,
            None => self.add_entry(width, tally, moves),
        }
    }

    #[cold]
    fn add_entry(&mut self, width: usize, tally: u64, moves: u32) -> u64 {
        let plans =
            self.plans.entry((width, moves)).or_insert_with(|| Plans::new(width, moves as usize));
        let counts = &counts(tally)[..width];
        let entry = match moves {
            ..=MOST_WALKED_MOVES => walk::entry(counts, moves, plans),
            _ => plans.entry(&least_flows(counts, moves)),
        };
        self.entries.insert(key(width, tally, moves), entry);
        self.note_size();
        entry
    }

    /// Where the tally's row starts in [`Memo::rows`].
    #[inline(always)]
    pub(super) fn row(&mut self, width: usize, tally: u64, moves: u32) -> u32 {
        match self.row_starts.get(&key(width, tally, moves)) {
            Some(&start) => start,
            None => self.add_row(width, tally, moves),
        }
    }

    #[cold]
    fn add_row(&mut self, width: usize, tally: u64, moves: u32) -> u32 {
        let (start, counts) = (ROW * (self.row_starts.len() + 1), counts(tally));
        self.rows
            .resize(self.rows.len().max((start + ROW).next_power_of_two()), PLANS.to_le_bytes());
        self.rows[start] = self.entry(width, tally, moves).to_le_bytes();
        for left in 0..width - 1 {
            for (side, from, to) in [(RIGHTWARD, left, left + 1), (LEFTWARD, left + 1, left)] {
                if counts[from] > 0 {
                    let entry = self.entry(width, tally - unit(from) + unit(to), moves);
                    self.rows[start + side + left] = entry.to_le_bytes();
                }
            }
        }
        self.row_starts.insert(key(width, tally, moves), start as u32);
        self.note_size();
        start as u32
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &[[u8; 8]] {
        &self.rows
    }
}
