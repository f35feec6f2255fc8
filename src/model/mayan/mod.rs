//! Mayan boards and moves. `(0, 0)` is the bottom left.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Game, Id};
use crate::{Error, Result};

mod size;
pub(crate) use size::{HEIGHT, WIDTH};

/// Colours run from 1 to this.
pub const MAX_COLORS: usize = 10;
/// The largest n that a puzzle may ask for.
pub const MAX_MOVES: usize = 30;
pub(crate) const CELLS: usize = WIDTH * HEIGHT;

/// Colours by `[x][y]`, with 0 for an empty cell.
pub(crate) type Grid = [[u8; HEIGHT]; WIDTH];

/// A board at rest: nothing floats and no three in a line match. It may be empty.
///
/// ```
/// use tilefall::model::mayan::Board;
///
/// let board = Board::new(&[&[1, 2][..], &[1], &[], &[1], &[2, 2]])?;
/// assert_eq!(board.to_string(), "\
/// 2 . . . 2
/// 1 1 . 1 2
/// ");
/// # Ok::<(), tilefall::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    grid: Grid,
}

impl Board {
    pub(crate) const EMPTY: Self = Self { grid: [[0; HEIGHT]; WIDTH] };

    /// Builds a board from its columns, left to right, each bottom-up.
    pub fn new(columns: &[impl AsRef<[u8]>]) -> Result<Self> {
        if columns.len() != WIDTH {
            let cause = format!("a board has {WIDTH} columns, not {}", columns.len());
            return Err(Error::Invalid(cause));
        }
        let mut grid = Grid::default();
        for (cells, column) in grid.iter_mut().zip(columns) {
            let column = column.as_ref();
            check_column(column.iter().map(|&color| color.into()))?;
            cells[..column.len()].copy_from_slice(column);
        }
        match first_run(&grid) {
            None => Ok(Self { grid }),
            Some((x, y)) => Err(Error::Invalid(format!(
                "three blocks of colour {} already form a run from x={x}, y={y}",
                grid[x][y]
            ))),
        }
    }

    /// For the rules' own results, which are at rest by construction.
    pub(crate) fn from_resting(grid: Grid) -> Self {
        Self { grid }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        WIDTH
    }

    /// The most blocks that a column holds.
    pub fn height(&self) -> usize {
        HEIGHT
    }

    /// The colour at `(x, y)`; `None` if that cell is empty or off the board.
    pub fn color(&self, x: usize, y: usize) -> Option<u8> {
        self.grid.get(x)?.get(y).copied().filter(|&color| color != 0)
    }

    /// The columns, left to right, each bottom-up.
    pub fn columns(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.grid.iter().map(|cells| &cells[..cells.iter().take_while(|&&c| c != 0).count()])
    }

    /// The number of blocks.
    pub fn blocks(&self) -> usize {
        self.columns().map(<[u8]>::len).sum()
    }

    /// The number of different colours.
    pub fn colors(&self) -> usize {
        self.columns().flatten().fold(0u16, |seen, color| seen | 1 << color).count_ones() as usize
    }

    /// Whether every block is gone.
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The same for boards that differ only by colour names or mirroring.
    pub fn id(&self) -> Id {
        let forward = Id::canonical_form(self.columns());
        let mirrored = Id::canonical_form(self.columns().rev());
        Id::new(Game::Mayan, (WIDTH, HEIGHT), &forward.min(mirrored))
    }
}

/// Checks numbers of any size, so that readers can say which line is wrong.
pub(crate) fn check_column(colors: impl ExactSizeIterator<Item = i64>) -> Result<Vec<u8>> {
    if colors.len() > HEIGHT {
        let cause = format!("a column holds at most {HEIGHT} blocks, not {}", colors.len());
        return Err(Error::Invalid(cause));
    }
    let check = |color| match u8::try_from(color) {
        Ok(small) if (1..=MAX_COLORS).contains(&small.into()) => Ok(small),
        _ => Err(Error::Invalid(format!("colour {color} is not between 1 and {MAX_COLORS}"))),
    };
    colors.map(check).collect()
}

pub(crate) fn check_moves<T: TryInto<usize> + Display + Copy>(moves: T) -> Result<usize> {
    let valid = moves.try_into().ok().filter(|moves| (1..=MAX_MOVES).contains(moves));
    valid.ok_or_else(|| {
        Error::Invalid(format!("the number of moves is {moves}; it must be 1 to {MAX_MOVES}"))
    })
}

/// The lowest, leftmost cell of some three in a line.
pub(crate) fn first_run(grid: &Grid) -> Option<(usize, usize)> {
    let at = |x: usize, y: usize| grid.get(x).and_then(|column| column.get(y));
    (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))).find(|&(x, y)| {
        let line =
            |dx: usize, dy: usize| (1..3).all(|step| at(x + dx * step, y + dy * step) == at(x, y));
        grid[x][y] != 0 && (line(1, 0) || line(0, 1))
    })
}

/// Draws the occupied rows, top first. Colour 10 is `A`.
impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let occupied = |y: &usize| self.grid.iter().any(|column| column[*y] != 0);
        let top = (0..HEIGHT).rfind(occupied).unwrap_or(0);
        (0..=top).rev().try_for_each(|y| {
            let symbol = |x| self.color(x, y).map_or(".".into(), |color| format!("{color:X}"));
            writeln!(f, "{}", (0..WIDTH).map(symbol).collect::<Vec<_>>().join(" "))
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.columns()).finish()
    }
}

/// A starting board with the number of moves allowed. It prints and parses as a contest input.
///
/// ```
/// use tilefall::model::mayan::Puzzle;
///
/// let puzzle: Puzzle = "1  1 0  1 0  0  1 0  0".parse()?;
/// assert_eq!(puzzle.to_string(), "1\n1 0\n1 0\n0\n1 0\n0\n");
/// # Ok::<(), tilefall::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    board: Board,
    moves: usize,
}

impl Puzzle {
    /// Fails if the board is empty or `moves` is not 1 to [`MAX_MOVES`].
    pub fn new(board: Board, moves: usize) -> Result<Self> {
        if board.is_empty() {
            return Err(Error::invalid("the board has no blocks"));
        }
        Ok(Self { board, moves: check_moves(moves)? })
    }

    /// The starting board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The puzzle's n.
    pub fn moves(&self) -> usize {
        self.moves
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.moves)?;
        self.board.columns().try_for_each(|column| {
            column.iter().try_for_each(|color| write!(f, "{color} "))?;
            writeln!(f, "0")
        })
    }
}

/// Where a block is dragged. Right sorts first, as the contest wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// `g = 1`
    Right,
    /// `g = -1`
    Left,
}

/// A drag that starts and ends on the board. Moves sort in contest order and print as `x y g`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    x: u8,
    y: u8,
    direction: Direction,
}

impl Move {
    /// `None` if the drag starts or ends off the board.
    pub fn new(x: usize, y: usize, direction: Direction) -> Option<Self> {
        let edge = if direction == Direction::Right { WIDTH - 1 } else { 0 };
        (x < WIDTH && x != edge && y < HEIGHT).then_some(Self { x: x as u8, y: y as u8, direction })
    }

    /// The move that the contest writes as `x y g`.
    pub fn from_numbers([x, y, g]: [i64; 3]) -> Result<Self> {
        let direction = match g {
            1 => Direction::Right,
            -1 => Direction::Left,
            _ => return Err(Error::Invalid(format!("in move {x} {y} {g}, g is not 1 or -1"))),
        };
        let on_board = || Self::new(x.try_into().ok()?, y.try_into().ok()?, direction);
        on_board().ok_or_else(|| Error::Invalid(format!("move {x} {y} {g} leaves the board")))
    }

    /// The contest's `x y g`.
    pub fn numbers(self) -> [i64; 3] {
        [self.x.into(), self.y.into(), if self.direction == Direction::Right { 1 } else { -1 }]
    }

    /// Every move, in contest order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let cells = (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
        cells
            .flat_map(|(x, y)| [Direction::Right, Direction::Left].map(|g| Self::new(x, y, g)))
            .flatten()
    }

    /// The column that the block leaves.
    pub fn x(self) -> usize {
        self.x.into()
    }

    /// The block's row.
    pub fn y(self) -> usize {
        self.y.into()
    }

    /// Where the block is dragged.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// The column that the block enters.
    pub fn target_x(self) -> usize {
        if self.direction == Direction::Right { self.x() + 1 } else { self.x() - 1 }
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

/// Which sequence of moves counts as the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Rules {
    /// The least sequence of exactly n moves; wasted moves are legal
    #[default]
    Contest,
    /// At most n moves, no swap of equal colours, left before right
    Editorial,
    /// The least of the shortest solutions with at most n moves
    Shortest,
}

impl Rules {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Contest, Self::Editorial, Self::Shortest];
}

/// What a finished search found. A search that did not finish yields an error instead.
///
/// It prints as the contest wants it: a move a line, or `-1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// These moves clear the board.
    Solved(Vec<Move>),
    /// It is proven that no sequence allowed by the rules does.
    Unsolvable,
}

impl Answer {
    /// The moves, if there is a solution.
    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Self::Solved(moves) => Some(moves),
            Self::Unsolvable => None,
        }
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(moves) => moves.iter().try_for_each(|step| writeln!(f, "{step}")),
            Self::Unsolvable => writeln!(f, "-1"),
        }
    }
}
