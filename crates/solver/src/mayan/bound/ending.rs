//! The bound for the last two moves, where most boards of a search are.
//!
//! A colour is *pressed* if its tally cannot go without a shift. The last move takes at most one
//! block each way across one boundary, so it can serve two pressed colours only if they need
//! opposite shifts there, and never three. The move before it must leave that possible. This is
//! the game of the plans, and so as sound, but it tells the two ways apart. It also starts from the
//! pressed colours' blocks, so that most moves are never looked at.

use super::shifts::Shifts;
use super::{Bounded, Memo, Tallies};
use crate::engine::mayan::{Cells, MayanCpu, Moves, Pair, Position};

/// What each colour needs of the last move.
#[derive(Clone, Copy)]
pub struct Ending {
    by_color: [Shifts; 16],
    /// A bit for each colour.
    pressed: u64,
}

/// The lowest of some colours; 0, which any move suits, if there is none.
#[inline(always)]
fn first(colors: u64) -> usize {
    colors.lowest() as usize % 16
}

/// The highest of some colours.
#[inline(always)]
fn last(colors: u64) -> usize {
    (colors | 1).ilog2() as usize % 16
}

/// The sideways moves that make one of `shifts` with a block of `color`.
#[inline(always)]
fn making<L: Bounded, C: MayanCpu>(
    position: Position<L, C>,
    color: usize,
    shifts: Shifts,
) -> L::Cells {
    let cells = position.cells_of(color);
    cells & L::columns(shifts.rightward()) | cells >> L::STRIDE & L::columns(shifts.leftward())
}

impl Ending {
    #[inline(always)]
    pub fn new<L: Bounded>(tallies: &Tallies<L>, memo: &mut Memo) -> Self {
        let mut ending = Self { by_color: [Shifts::ALL; 16], pressed: 0 };
        for (color, &tally) in (1..).zip(tallies.in_use()) {
            ending.set(color, memo.shifts.last(tallies.layout, tally));
        }
        ending
    }

    #[inline(always)]
    fn set(&mut self, color: usize, shifts: Shifts) {
        self.by_color[color % 16] = shifts;
        self.pressed = self.pressed & !(1 << color) | u64::from(!shifts.may_stay()) << color;
    }

    /// Asks `question` of the ending after the move `pair` on `position`, before any run goes.
    #[inline(always)]
    pub fn after<L: Bounded, C: MayanCpu, R>(
        &mut self,
        position: Position<L, C>,
        tallies: &Tallies<L>,
        pair: Pair,
        memo: &mut Memo,
        question: impl FnOnce(&Self) -> R,
    ) -> R {
        // An upward swap is a sideways one of two stones, as far as tallies go.
        let shifted =
            if pair.is_upward { Default::default() } else { tallies.shifted(position, pair.cell) };
        let (pressed, kept) = (self.pressed, shifted.map(|(color, _)| self.by_color[color % 16]));
        for (color, tally) in shifted {
            self.set(color, memo.shifts.last(tallies.layout, tally));
        }
        let answer = question(self);
        for ((color, _), shifts) in shifted.into_iter().zip(kept) {
            self.by_color[color % 16] = shifts;
        }
        self.pressed = pressed;
        answer
    }

    /// False if one move cannot be enough.
    #[inline(always)]
    pub fn allows_one(&self) -> bool {
        self.serves(self.pressed)
    }

    /// Whether one move can shift all these colours as they need.
    #[inline(always)]
    fn serves(&self, colors: u64) -> bool {
        let others = colors.without_lowest();
        let (one, other) = (self.by_color[first(colors)], self.by_color[first(others)]);
        others.without_lowest().is_empty() & one.meets(other)
    }

    /// Those of `pairs` that shift the first two pressed colours as they need. No other move can
    /// be the last.
    #[inline(always)]
    pub fn last_moves<L: Bounded, C: MayanCpu>(
        &self,
        position: Position<L, C>,
        pairs: Moves<L>,
    ) -> Moves<L> {
        if self.pressed == 0 {
            return pairs;
        }
        // With one pressed colour, it is asked twice: that costs less than a branch.
        let (one, other) = (first(self.pressed), last(self.pressed));
        let across = making(position, one, self.by_color[one])
            & making(position, other, self.by_color[other]);
        Moves { across: pairs.across & across, up: Cells::NONE }
    }

    /// Whether the colours that `pair` moves can go after it.
    #[inline(always)]
    pub fn suits<L: Bounded, C: MayanCpu>(&self, position: Position<L, C>, pair: Pair) -> bool {
        if pair.is_upward {
            return true;
        }
        let (left, right) = position.colors_moved(pair.cell);
        let boundaries =
            self.by_color[left % 16].rightward() & self.by_color[right % 16].leftward();
        boundaries >> L::column_of(pair.cell) & 1 != 0
    }

    /// Those of `pairs` after which it [`Ending::allows_one`].
    #[inline(always)]
    pub fn promising<L: Bounded, C: MayanCpu>(
        &mut self,
        position: Position<L, C>,
        tallies: &Tallies<L>,
        pairs: Moves<L>,
        memo: &mut Memo,
    ) -> Moves<L> {
        let (across, up) = match self.pressed.count() {
            3.. => (self.relieving(position), Cells::NONE),
            _ if self.allows_one() => (pairs.across, pairs.up),
            _ => (self.helping(position, tallies, memo), Cells::NONE),
        };
        let mut promising = Moves { across: Cells::NONE, up };
        for pair in (pairs.across & across).each().map(Pair::across) {
            promising.add_if(pair, self.after(position, tallies, pair, memo, Self::allows_one));
        }
        promising
    }

    /// Of three or more pressed colours, the last move but one must relieve one. Unless it shifts
    /// a second one too, the last move must serve all the others as they are.
    #[inline(always)]
    fn relieving<L: Bounded, C: MayanCpu>(&self, position: Position<L, C>) -> L::Cells {
        let [mut relieving, mut enough, mut blocks] = [L::Cells::NONE; 3];
        for color in self.pressed.each().map(|color| color as usize % 16) {
            let pairs = making(position, color, self.by_color[color]);
            relieving |= pairs;
            enough |= if self.serves(self.pressed ^ 1 << color) { pairs } else { Cells::NONE };
            blocks |= position.cells_of(color);
        }
        enough | relieving & blocks & blocks >> L::STRIDE
    }

    /// If one move cannot serve one or two pressed colours, the move before it must shift one of
    /// them, to where one more shift is enough. It must shift any that is not there yet.
    #[inline(always)]
    fn helping<L: Bounded, C: MayanCpu>(
        &self,
        position: Position<L, C>,
        tallies: &Tallies<L>,
        memo: &mut Memo,
    ) -> L::Cells {
        let (mut some, mut each) = (L::Cells::NONE, !L::Cells::NONE);
        for color in [first(self.pressed), last(self.pressed)] {
            let shifts = memo.shifts.last_but_one(tallies.layout, tallies.by_color[color]);
            let pairs = making(position, color, shifts);
            some |= pairs;
            each = if self.by_color[color].is_empty() { each & pairs } else { each };
        }
        some & each
    }
}
