//! The entries of classic tallies, from tables that are part of the binary.

use tilefall_model::mayan::WIDTH;

use super::entry::{COUNT_BITS, PLANNED_MOVES, TALLIES};
use super::{Bounded, Entries, Memo, Tallies};
use crate::engine::mayan::{Classic, Lanes, Pairs};

type Table = [[u8; 8]; TALLIES];

const TABLE_COUNT: usize = PLANNED_MOVES + 2;

#[cfg(not(target_family = "wasm"))]
#[repr(align(64))]
struct Aligned([u8; size_of::<Table>() * TABLE_COUNT]);
#[cfg(not(target_family = "wasm"))]
static TABLES: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/bounds.bin")));

#[cfg(target_family = "wasm")]
static TABLES: std::sync::LazyLock<(Vec<u8>,)> = std::sync::LazyLock::new(|| (unpacked(),));

/// Tallies are of only a few hundred kinds, so a module that is downloaded holds each kind once.
#[cfg(any(test, target_family = "wasm"))]
fn unpacked() -> Vec<u8> {
    let packed = include_bytes!(concat!(env!("OUT_DIR"), "/bounds-packed.bin"));
    let (of_tallies, kinds) = packed.split_at(2 * TALLIES);
    let kinds: &[[[u8; 8]; TABLE_COUNT]] = kinds.as_chunks().0.as_chunks().0;
    let mut entries = Vec::with_capacity(TALLIES * TABLE_COUNT);
    (0..TABLE_COUNT).for_each(|moves| {
        let entry = |&kind| kinds[usize::from(u16::from_le_bytes(kind))][moves];
        entries.extend(of_tallies.as_chunks().0.iter().map(entry));
    });
    entries.into_flattened()
}

#[inline(always)]
fn table(moves: u32) -> &'static Table {
    let tables: &[Table] = TABLES.0.as_chunks().0.as_chunks().0;
    &tables[(moves as usize).min(PLANNED_MOVES + 1)]
}

#[inline(always)]
fn entry(table: &Table, tally: u16) -> u64 {
    u64::from_le_bytes(table[usize::from(tally) % TALLIES])
}

/// By column: what a tally gains when one of its blocks leaves that column to the right.
const RIGHTWARD: [u16; 16] = {
    let (mut gains, mut x) = ([0; 16], 0);
    while x + 1 < WIDTH {
        gains[x] = ((1 << COUNT_BITS) - 1) << (COUNT_BITS * x);
        x += 1;
    }
    gains
};

impl Bounded for Classic {
    type Tally = u16;
    const COUNT_BITS: u32 = COUNT_BITS as u32;

    #[inline(always)]
    fn tally(counts: u64) -> u16 {
        counts as u16
    }

    #[inline(always)]
    fn entry(self, tally: u16, moves: u32, _: &mut Memo) -> u64 {
        entry(table(moves), tally)
    }

    #[inline(always)]
    fn entries<'a>(
        self,
        tallies: &'a Tallies<Self>,
        moves: u32,
        _: &'a mut Memo,
    ) -> impl Entries + 'a {
        InTable { table: table(moves), by_color: &tallies.by_color }
    }
}

struct InTable<'a> {
    table: &'static Table,
    by_color: &'a [u16; 16],
}

impl Entries for InTable<'_> {
    #[inline(always)]
    fn of(&self, color: usize) -> u64 {
        entry(self.table, self.by_color[color])
    }

    #[inline(always)]
    fn after<V: Lanes>(&self, Pairs { left, right, column }: Pairs<V>) -> (V, V) {
        let rightward = column.pick(&RIGHTWARD);
        let new_left = (left.pick(self.by_color) + rightward).zero_with(left);
        let new_right = (right.pick(self.by_color) - rightward).zero_with(right);
        (new_left.look_up(self.table), new_right.look_up(self.table))
    }
}

const _: () = {
    use tilefall_model::mayan::{HEIGHT, WIDTH};
    assert!(WIDTH == super::entry::WIDTH && HEIGHT == super::entry::HEIGHT);
};

#[test]
fn the_packed_tables_are_the_same() {
    assert!(unpacked() == TABLES.0);
}
