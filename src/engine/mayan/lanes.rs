//! Asking one question of many moves at once, a move to a lane.

use std::num::Wrapping;
use std::ops::{Add, BitAnd, BitOr, Sub};

use super::planes::{MayanCpu, Planes};
use super::position::{Position, bits};

/// One or more 64-bit numbers. Sums wrap, and a comparison yields a bit for each lane.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    /// `number` in every lane.
    fn splat(self, number: u64) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Zero in the lanes where `other` is zero.
    fn zero_with(self, other: Self) -> Self;
    /// The items that the lanes index. Here and in `pick_word`, each lane is below 16.
    fn pick(self, list: &[u16; 16]) -> Self;
    fn pick_word(self, list: &[u64; 16]) -> Self;
    /// `table` has little-endian words, and `N` is a power of two. Lanes count modulo `N`.
    fn look_up<const N: usize>(self, table: &[[u8; 8]; N]) -> Self;
    fn differs(self, other: Self) -> u8;
    fn at_most(self, limit: u64) -> u8;
}

/// Some distinct moves: the colours of their two cells, and the column of the left one.
pub(crate) struct Pairs<L> {
    pub(crate) left: L,
    pub(crate) right: L,
    pub(crate) column: L,
}

/// Lanes that can be filled with the moves of a position.
pub(crate) trait Select<P>: Lanes {
    /// Those of `pairs` that pass `test`.
    fn select(position: Position<P>, pairs: u64, test: impl Fn(Pairs<Self>) -> u8) -> u64;
}

/// The lanes that go with some planes.
pub(crate) type LanesOf<P> = <<P as Planes>::Cpu as MayanCpu>::Lanes;

pub(crate) type OneLane = Wrapping<u64>;

impl<P: Planes> Select<P> for OneLane {
    #[inline(always)]
    fn select(position: Position<P>, pairs: u64, test: impl Fn(Pairs<Self>) -> u8) -> u64 {
        let mut selected = 0;
        for pair in bits(pairs) {
            let passes = test(Pairs {
                left: Self(position.color(pair) as u64),
                right: Self(position.color(pair + 8) as u64),
                column: Self((pair / 8).into()),
            });
            selected |= u64::from(passes) << pair;
        }
        selected
    }
}

impl Lanes for OneLane {
    #[inline(always)]
    fn splat(self, number: u64) -> Self {
        Self(number)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn zero_with(self, other: Self) -> Self {
        if other.0 == 0 { other } else { self }
    }

    #[inline(always)]
    fn pick(self, list: &[u16; 16]) -> Self {
        Self(list[self.0 as usize % list.len()].into())
    }

    #[inline(always)]
    fn pick_word(self, list: &[u64; 16]) -> Self {
        Self(list[self.0 as usize % list.len()])
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[[u8; 8]; N]) -> Self {
        Self(u64::from_le_bytes(table[self.0 as usize % N]))
    }

    #[inline(always)]
    fn differs(self, other: Self) -> u8 {
        (self != other).into()
    }

    #[inline(always)]
    fn at_most(self, limit: u64) -> u8 {
        (self.0 <= limit).into()
    }
}
