//! Four bit planes handled as one value.

use std::ops::{BitAnd, BitOr, BitXor};

use super::cells::Cells;
use crate::engine::{Cpu, Portable};

/// What a back end provides. Every operation treats the four planes alike.
pub trait Planes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    type Cpu: Cpu;
    type Cells: Cells;

    fn new(cpu: Self::Cpu, words: [Self::Cells; 4]) -> Self;
    fn cpu(self) -> Self::Cpu;
    fn words(self) -> [Self::Cells; 4];
    /// Here and in `shr`, `bits` is below 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// The union of the planes.
    fn any(self) -> Self::Cells;
    /// The four bits at one cell: its colour.
    fn color(self, cell: u32) -> usize;

    /// Planes that are all 0 at just the cells of this colour.
    #[inline(always)]
    fn other_than(self, color: usize) -> Self {
        self ^ Self::new(self.cpu(), FILLED_WITH[color % 16].map(|word| Cells::of(word.into())))
    }

    #[inline(always)]
    fn keep(self, cells: Self::Cells) -> Self {
        self & Self::new(self.cpu(), [cells; 4])
    }

    /// Only the bits of the cell `from`, moved to the cell `to`.
    #[inline(always)]
    fn carry(self, from: u32, to: u32) -> Self {
        self.keep(Cells::only(from)).shr(from).shl(to)
    }

    /// The [`Planes::any`] of two values, which a back end may find in one go.
    #[inline(always)]
    fn any_of_each(self, other: Self) -> [Self::Cells; 2] {
        [self.any(), other.any()]
    }
}

/// By colour, 64 cells of it.
static FILLED_WITH: [[u64; 4]; 16] = {
    let (mut planes, mut at) = ([[0; 4]; 16], 0);
    while at < 64 {
        planes[at / 4][at % 4] = u64::MAX * ((at / 4) >> (at % 4) & 1) as u64;
        at += 1;
    }
    planes
};

/// The portable planes.
#[derive(Clone, Copy)]
pub struct Words([u64; 4]);

/// Planes of 128 bits, made of the low and the high 64 bits of each.
#[derive(Clone, Copy)]
pub struct Doubled<P> {
    pub(super) low: P,
    pub(super) high: P,
}

macro_rules! plane_by_plane {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }

        impl<P: Planes> $name for Doubled<P> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}
plane_by_plane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Planes for Words {
    type Cpu = Portable;
    type Cells = u64;

    #[inline(always)]
    fn new(_: Portable, words: [u64; 4]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn cpu(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        let Self([a, b, c, d]) = self;
        Self([a << bits, b << bits, c << bits, d << bits])
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        let Self([a, b, c, d]) = self;
        Self([a >> bits, b >> bits, c >> bits, d >> bits])
    }

    #[inline(always)]
    fn any(self) -> u64 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline(always)]
    fn color(self, cell: u32) -> usize {
        let [one, two, four, eight] = self.shr(cell).keep(1).0;
        (one + 2 * two + 4 * four + 8 * eight) as usize
    }
}

#[inline(always)]
pub(super) fn joined(low: u64, high: u64) -> u128 {
    u128::from(low) | u128::from(high) << 64
}

impl<P: Planes<Cells = u64>> Doubled<P> {
    /// One cell's bits, at its place within its half. Choosing the half would be a branch.
    #[inline(always)]
    fn half_of(self, cell: u32) -> P {
        let kept = self.keep(1 << cell);
        kept.low | kept.high
    }
}

/// Shifts are by a constant from 1 to 63.
impl<P: Planes<Cells = u64>> Planes for Doubled<P> {
    type Cpu = P::Cpu;
    type Cells = u128;

    #[inline(always)]
    fn new(cpu: P::Cpu, [a, b, c, d]: [u128; 4]) -> Self {
        let high = [(a >> 64) as u64, (b >> 64) as u64, (c >> 64) as u64, (d >> 64) as u64];
        Self { low: P::new(cpu, [a as u64, b as u64, c as u64, d as u64]), high: P::new(cpu, high) }
    }

    #[inline(always)]
    fn cpu(self) -> P::Cpu {
        self.low.cpu()
    }

    #[inline(always)]
    fn words(self) -> [u128; 4] {
        let ([a, b, c, d], [e, f, g, h]) = (self.low.words(), self.high.words());
        [joined(a, e), joined(b, f), joined(c, g), joined(d, h)]
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self { low: self.low.shl(bits), high: self.high.shl(bits) | self.low.shr(64 - bits) }
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self { low: self.low.shr(bits) | self.high.shl(64 - bits), high: self.high.shr(bits) }
    }

    #[inline(always)]
    fn any(self) -> u128 {
        let [low, high] = self.low.any_of_each(self.high);
        joined(low, high)
    }

    #[inline(always)]
    fn color(self, cell: u32) -> usize {
        self.half_of(cell).color(cell % 64)
    }

    #[inline(always)]
    fn other_than(self, color: usize) -> Self {
        Self { low: self.low.other_than(color), high: self.high.other_than(color) }
    }

    #[inline(always)]
    fn carry(self, from: u32, to: u32) -> Self {
        let moved = self.half_of(from).shr(from % 64).shl(to % 64);
        Self { low: moved, high: moved }.keep(1 << to)
    }
}
