//! The four planes in two of WebAssembly's vectors.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::planes::Planes;
use crate::engine::Portable;

#[derive(Clone, Copy)]
pub struct Vectors(v128, v128);

macro_rules! vector_by_vector {
    ($($name:ident $method:ident $instruction:ident),*) => {$(
        impl $name for Vectors {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($instruction(self.0, other.0), $instruction(self.1, other.1))
            }
        }
    )*};
}
vector_by_vector!(BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

#[inline(always)]
fn halves(vector: v128) -> [u64; 2] {
    [u64x2_extract_lane::<0>(vector), u64x2_extract_lane::<1>(vector)]
}

impl Planes for Vectors {
    type Cpu = Portable;
    type Cells = u64;

    #[inline(always)]
    fn new(_: Portable, [a, b, c, d]: [u64; 4]) -> Self {
        Self(u64x2(a, b), u64x2(c, d))
    }

    #[inline(always)]
    fn cpu(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        let ([a, b], [c, d]) = (halves(self.0), halves(self.1));
        [a, b, c, d]
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits), u64x2_shl(self.1, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits), u64x2_shr(self.1, bits))
    }

    #[inline(always)]
    fn any(self) -> u64 {
        let [a, b] = halves(v128_or(self.0, self.1));
        a | b
    }

    #[inline(always)]
    fn color(self, cell: u32) -> usize {
        let Self(low, high) = self.shl(63 - cell);
        usize::from(i64x2_bitmask(low) | i64x2_bitmask(high) << 2)
    }
}
