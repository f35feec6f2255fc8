//! A set of cells in `N` of WebAssembly's vectors, of eight columns each.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::cells::{COLUMN_BITS, CellWords, Cells};
use super::columnwise::Columnwise;
use crate::engine::Portable;

#[derive(Clone, Copy)]
pub struct Vectors<const N: usize>([v128; N]);

const ZERO: v128 = u64x2(0, 0);

impl<const N: usize> Vectors<N> {
    #[inline(always)]
    fn each(mut vector: impl FnMut(usize) -> v128) -> Self {
        let mut vectors = [ZERO; N];
        #[allow(clippy::needless_range_loop, reason = "a loop of a constant length is unrolled")]
        for index in 0..N {
            vectors[index] = vector(index);
        }
        Self(vectors)
    }

    /// The mask of the columns whose number compares so with `x`.
    #[inline(always)]
    fn columns_where(compare: impl Fn(v128, v128) -> v128, x: u32) -> Self {
        let numbers = |i| u16x8_add(u16x8(0, 1, 2, 3, 4, 5, 6, 7), u16x8_splat(8 * i as u16));
        Self::each(|i| compare(numbers(i), u16x8_splat(x as u16)))
    }

    #[inline(always)]
    fn lowest_of_each(self) -> Self {
        Self::each(|i| v128_and(self.0[i], i16x8_neg(self.0[i])))
    }
}

macro_rules! vector_by_vector {
    ($($name:ident $method:ident $instruction:ident),*) => {$(
        impl<const N: usize> $name for Vectors<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::each(|i| $instruction(self.0[i], other.0[i]))
            }
        }
    )*};
}
vector_by_vector!(BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

impl<const N: usize> Cells for Vectors<N> {
    type Cpu = Portable;
    const WORDS: usize = 2 * N;

    #[inline(always)]
    fn new(_: Portable, words: &CellWords) -> Self {
        Self::each(|i| u64x2(words[2 * i], words[2 * i + 1]))
    }

    #[inline(always)]
    fn cpu(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn words(self) -> CellWords {
        let mut words = CellWords::default();
        for i in 0..N {
            words[2 * i] = u64x2_extract_lane::<0>(self.0[i]);
            words[2 * i + 1] = u64x2_extract_lane::<1>(self.0[i]);
        }
        words
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::each(|i| v128_andnot(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn up<const ROWS: i32>(self) -> Self {
        Self::each(|i| u16x8_shl(self.0[i], ROWS as u32))
    }

    #[inline(always)]
    fn down<const ROWS: i32>(self) -> Self {
        Self::each(|i| u16x8_shr(self.0[i], ROWS as u32))
    }

    #[inline(always)]
    fn left(self) -> Self {
        let next = |i| if i + 1 < N { self.0[i + 1] } else { ZERO };
        Self::each(|i| u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(self.0[i], next(i)))
    }

    #[inline(always)]
    fn right(self) -> Self {
        let previous = |i| if i > 0 { self.0[i - 1] } else { ZERO };
        Self::each(|i| u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(previous(i), self.0[i]))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::each(|i| u16x8_add(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        !v128_any_true(self.0.into_iter().fold(ZERO, |any, vector| v128_or(any, vector)))
    }

    #[inline(always)]
    fn first(self) -> Self {
        self.lowest_of_each()
            & Self::columns_where(|a, b| u16x8_eq(a, b), self.columns().trailing_zeros())
    }

    #[inline(always)]
    fn columns(self) -> u32 {
        let mut columns = 0;
        for i in 0..N {
            columns |= u32::from(u16x8_bitmask(u16x8_ne(self.0[i], ZERO))) << (8 * i);
        }
        columns
    }

    #[inline(always)]
    fn left_of(self, x: u32) -> Self {
        self & Self::columns_where(|a, b| u16x8_lt(a, b), x)
    }

    #[inline(always)]
    fn single(_: Portable, index: usize) -> Self {
        let row = Self([u16x8_splat(1 << (index % COLUMN_BITS)); N]);
        row & Self::columns_where(|a, b| u16x8_eq(a, b), (index / COLUMN_BITS) as u32)
    }
}

impl Columnwise for Vectors<2> {
    #[inline(always)]
    fn lowest(self) -> Self {
        self.lowest_of_each()
    }

    #[inline(always)]
    fn counts(self) -> Self {
        Self::each(|i| u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0[i])))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::each(|i| u16x8_max(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn vacant(self) -> Self {
        Self::each(|i| u16x8_eq(self.0[i], ZERO))
    }
}
