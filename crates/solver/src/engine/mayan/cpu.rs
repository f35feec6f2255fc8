//! What the Mayan engine needs of a back end.

use super::cells::Cells;
use super::lanes::{Lanes, OneLane, Pairs};
use super::planes::Planes;
use crate::engine::{Cpu, Portable};

/// The registers that a CPU offers.
pub trait MayanCpu: Cpu {
    type Planes: Planes<Cpu = Self, Cells = u64> + Send + Sync;
    type Lanes: Lanes;

    /// Those of `pairs` that pass `test`. At a pair's bit, `cells` has its colours and its column.
    fn select(
        cells: Neighbours<Self::Planes>,
        pairs: u64,
        test: impl Fn(Pairs<Self::Lanes>) -> u8,
    ) -> u64;
}

/// 64 cells, each with the cell to its right.
pub struct Neighbours<P> {
    pub(super) left: P,
    pub(super) right: P,
    pub(super) columns: &'static [u8; 64],
}

impl<P: Planes> Neighbours<P> {
    /// [`MayanCpu::select`] for a back end without lanes.
    #[inline(always)]
    pub(super) fn select_one_by_one(self, pairs: u64, test: impl Fn(Pairs<OneLane>) -> u8) -> u64 {
        let mut selected = 0;
        for pair in pairs.each() {
            let passes = test(Pairs {
                left: std::num::Wrapping(self.left.color(pair) as u64),
                right: std::num::Wrapping(self.right.color(pair) as u64),
                column: std::num::Wrapping(self.columns[pair as usize % 64].into()),
            });
            selected |= u64::from(passes) << pair;
        }
        selected
    }
}

impl MayanCpu for Portable {
    #[cfg(not(target_feature = "simd128"))]
    type Planes = super::planes::Words;
    #[cfg(target_feature = "simd128")]
    type Planes = super::simd128::Vectors;
    type Lanes = OneLane;

    #[inline(always)]
    fn select(
        cells: Neighbours<Self::Planes>,
        pairs: u64,
        test: impl Fn(Pairs<OneLane>) -> u8,
    ) -> u64 {
        cells.select_one_by_one(pairs, test)
    }
}
