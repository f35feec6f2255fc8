use std::fmt::{self, Display};
use std::str::FromStr;

use super::Variant;
use crate::{Error, Result};

/// Where a block goes, in the order of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heading {
    /// `g = 1`
    Right,
    /// `g = -1`
    Left,
    /// `g = 2`
    Up,
}

impl Heading {
    pub const ALL: [Self; 3] = [Self::Right, Self::Left, Self::Up];

    fn g(self) -> i64 {
        match self {
            Self::Right => 1,
            Self::Left => -1,
            Self::Up => 2,
        }
    }
}

/// A drag or an upward swap that starts and ends on the board. Moves print as `x y g`, and sort by
/// x, then y, then g as 1, -1, 2.
///
/// Its own constructors and its parser make moves of the classic board; a [`Variant`] makes others.
///
/// ```
/// # use tilefall_model::mayan::{Move, Variant};
/// assert_eq!("3 0 -1".parse::<Move>()?.target(), (2, 0));
/// assert_eq!(Variant::MOVE_THE_BOX.move_from_numbers([6, 0, 2])?.target(), (6, 1));
/// assert!(Move::from_numbers([6, 0, 2]).is_err());
/// # Ok::<(), tilefall_model::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    x: u8,
    y: u8,
    heading: Heading,
}

impl Variant {
    /// `None` if the move starts or ends off the board, or goes up where that is no move.
    #[doc(hidden)]
    pub fn step(self, x: usize, y: usize, heading: Heading) -> Option<Move> {
        let is_move = x < self.width()
            && y < self.height()
            && match heading {
                Heading::Right => x + 1 < self.width(),
                Heading::Left => x > 0,
                Heading::Up => self.is_vertical() && y + 1 < self.height(),
            };
        is_move.then_some(Move { x: x as u8, y: y as u8, heading })
    }

    /// The move of this variant that is written `x y g`.
    pub fn move_from_numbers(self, [x, y, g]: [i64; 3]) -> Result<Move> {
        let is_known =
            |heading: &Heading| heading.g() == g && (*heading != Heading::Up || self.is_vertical());
        let Some(heading) = Heading::ALL.into_iter().find(is_known) else {
            let known = if self.is_vertical() { "1, -1 or 2" } else { "1 or -1" };
            return Err(Error::Invalid(format!("in move {x} {y} {g}, g is not {known}")));
        };
        let on_board = || self.step(x.try_into().ok()?, y.try_into().ok()?, heading);
        on_board().ok_or_else(|| Error::Invalid(format!("move {x} {y} {g} leaves the board")))
    }

    /// Every move of this variant, in order.
    pub fn moves(self) -> impl Iterator<Item = Move> + Clone {
        self.places().flat_map(move |(x, y)| Heading::ALL.map(|to| self.step(x, y, to))).flatten()
    }

    /// Whether `step` is one of [`Variant::moves`].
    #[doc(hidden)]
    pub fn has(self, step: Move) -> bool {
        self.step(step.x(), step.y(), step.heading).is_some()
    }
}

impl Move {
    /// `None` if the drag starts or ends off the classic board.
    pub fn new(x: usize, y: usize, heading: Heading) -> Option<Self> {
        Variant::CLASSIC.step(x, y, heading)
    }

    /// The move of the classic board that the contest writes as `x y g`.
    pub fn from_numbers(numbers: [i64; 3]) -> Result<Self> {
        Variant::CLASSIC.move_from_numbers(numbers)
    }

    /// The contest's `x y g`. An upward swap has `g = 2`.
    pub fn numbers(self) -> [i64; 3] {
        [self.x.into(), self.y.into(), self.heading.g()]
    }

    /// Every move of the classic board, in contest order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Variant::CLASSIC.moves()
    }

    /// The block's column.
    pub fn x(self) -> usize {
        self.x.into()
    }

    /// The block's row.
    pub fn y(self) -> usize {
        self.y.into()
    }

    /// Where the block goes.
    pub fn heading(self) -> Heading {
        self.heading
    }

    /// The cell `(x, y)` that the block is taken to, before anything falls.
    #[inline]
    pub fn target(self) -> (usize, usize) {
        match self.heading {
            Heading::Right => (self.x() + 1, self.y()),
            Heading::Left => (self.x() - 1, self.y()),
            Heading::Up => (self.x(), self.y() + 1),
        }
    }

    /// The column that the block enters. For an upward swap it is the block's own.
    #[inline]
    pub fn target_x(self) -> usize {
        self.target().0
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, g] = self.numbers();
        write!(f, "{x} {y} {g}")
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Option<Vec<i64>> = text.split_whitespace().map(|n| n.parse().ok()).collect();
        let triple = numbers.and_then(|numbers| numbers.try_into().ok());
        Self::from_numbers(triple.ok_or_else(|| Error::invalid("a move is three numbers: x y g"))?)
    }
}
