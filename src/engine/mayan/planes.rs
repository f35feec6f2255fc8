//! Four 64-bit planes handled as one value.

use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{OneLane, Select};
use crate::engine::{Cpu, Portable};

/// What a back end provides. Every operation treats the four planes alike.
pub(crate) trait Planes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    type Cpu: MayanCpu<Planes = Self>;

    fn new(cpu: Self::Cpu, words: [u64; 4]) -> Self;
    fn cpu(self) -> Self::Cpu;
    fn words(self) -> [u64; 4];
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// The union of the planes.
    fn any(self) -> u64;
    /// The four bits at one cell: its colour.
    fn color(self, cell: u32) -> usize;

    #[inline(always)]
    fn keep(self, cells: u64) -> Self {
        self & Self::new(self.cpu(), [cells; 4])
    }
}

/// The registers that a CPU offers.
pub(crate) trait MayanCpu: Cpu {
    type Planes: Planes<Cpu = Self>;
    type Lanes: Select<Self::Planes>;
}

impl MayanCpu for Portable {
    type Planes = Words;
    type Lanes = OneLane;
}

/// The portable planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Words([u64; 4]);

macro_rules! plane_by_plane {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([0, 1, 2, 3].map(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}
plane_by_plane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Planes for Words {
    type Cpu = Portable;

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
        Self(self.0.map(|word| word << bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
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
