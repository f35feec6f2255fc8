//! A 64-bit layout for the boards of any variant that fit seven columns of nine.
//!
//! ```text
//!    8 17 ·· 62
//!    :  :     :       As in the wide layout there is no empty row. No move raises anything, so
//!    1 10 ·· 55       a pile that is low enough stays so, however high its board is.
//!    0  9 ·· 54
//! ```

use tilefall_model::mayan::{Board, Variant};

use super::cells::Cells;
use super::cpu::MayanCpu;
use super::lanes::Pairs;
use super::layout::{Layout, Wide, select_in_one_word};
use super::planes::Planes;
use super::position::Position;
use crate::engine::Portable;

/// The solver takes it in place of [`Wide`] wherever it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Compact(Variant);

impl Compact {
    /// `None` if the board is too wide, or its pile too high.
    pub fn holding(board: &Board) -> Option<Self> {
        let is_low = board.grid().iter().all(|column| column[Self::STRIDE as usize] == 0);
        (board.width() <= Self::COLUMNS as usize && is_low).then_some(Self(board.variant()))
    }
}

impl Layout for Compact {
    type Cells = u64;
    type Planes<C: MayanCpu> = C::Planes;
    type Key = [u64; 8];

    const IS_WIDE: bool = true;
    const STRIDE: u32 = 9;
    const COLUMNS: u32 = 7;

    #[inline(always)]
    fn variant(self) -> Variant {
        self.0
    }

    /// Like a wide key, but the top bit of its rules is set.
    #[inline(always)]
    fn key(self, [a, b, c, d]: [u64; 4], stones: u64) -> [u64; 8] {
        let rules = (128 + 2 * self.0.width() as u64 + u64::from(self.0.is_vertical())) << 56;
        [a, rules, b, c, d, rules, stones, 0]
    }

    #[inline(always)]
    fn select<C: MayanCpu>(
        planes: C::Planes,
        pairs: u64,
        test: impl Fn(Pairs<C::Lanes>) -> u8 + Copy,
    ) -> u64 {
        select_in_one_word::<Self, C>(planes, pairs, test)
    }
}

impl Position<Wide> {
    /// The same board in the compact layout, if it fits.
    #[inline]
    pub fn compact(self) -> Option<Position<Compact>> {
        const COLUMN: u64 = (1 << Compact::STRIDE) - 1;
        let narrowed = |cells: u128| {
            let column = |x| ((cells >> Wide::cell(x, 0)) as u64 & COLUMN) << Compact::cell(x, 0);
            (0..Compact::COLUMNS as usize).fold(0, |cells, x| cells | column(x))
        };
        let fits = self.layout.0.width() <= Compact::COLUMNS as usize
            && (self.filled & Wide::FLOOR << Compact::STRIDE).is_empty();
        fits.then(|| Position {
            planes: Planes::new(Portable, self.planes.words().map(narrowed)),
            filled: narrowed(self.filled),
            layout: Compact(self.layout.0),
        })
    }
}

/// Like [`with_layout`](super::with_layout), for a body that adds no block to the board.
#[macro_export]
macro_rules! with_tight_layout {
    ($board:expr, $layout:ident => $body:expr) => {
        match $crate::engine::mayan::Compact::holding($board).filter(|_| !$board.is_classic()) {
            Some($layout) => $body,
            None => $crate::with_layout!($board, $layout => $body),
        }
    };
}
pub use with_tight_layout;

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tilefall_model::mayan::STONE;

    use super::*;

    #[test]
    fn keys_tell_boards_rules_and_layouts_apart() {
        let sideways = Variant::MOVE_THE_BOX.with_vertical(false);
        let (mut keys, mut boards) = (BTreeSet::new(), 0);
        for variant in [Variant::MOVE_THE_BOX, sideways, Variant::PANEL] {
            for top in [0, 1, 2, 4, 8, STONE] {
                let mut columns = vec![vec![]; variant.width()];
                columns[5] = [STONE; 8].into_iter().chain((top != 0).then_some(top)).collect();
                let wide =
                    Position::new(Wide(variant), &Board::with_variant(variant, &columns).unwrap());
                keys.extend([wide.key(), wide.compact().unwrap().key()]);
                boards += 2;
            }
        }
        assert_eq!(keys.len(), boards);
        // The table keeps the moves in the last byte, and tells classic keys by two others.
        assert!(keys.iter().all(|key| key[7] >> 56 == 0 && key[1] >> 56 != 0 && key[5] >> 56 != 0));
    }
}
