//! What a designer has drawn, which need not be a board yet.

use serde_json::Value;
use tilefall_model::mayan::{Board, Grid, MAX_COLORS, STONE, Variant};
use tilefall_model::{Error, Level, Result};

/// A drawing to find puzzles near. It may be unsolvable, and may hold runs and floating blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub(super) variant: Variant,
    pub(super) grid: Grid,
    pub(super) locked: Vec<(usize, usize)>,
    /// The line whose own fields the puzzles keep.
    pub(super) level: Option<Level>,
}

impl From<Board> for Draft {
    fn from(board: Board) -> Self {
        Self { variant: board.variant(), grid: *board.grid(), locked: Vec::new(), level: None }
    }
}

impl Draft {
    /// From its columns, left to right, each bottom-up, with 0 for an empty cell and 15 for a stone.
    pub fn new(variant: Variant, columns: &[impl AsRef<[u8]>]) -> Result<Self> {
        let (size, width, height) = (variant.size(), variant.width(), variant.height());
        if columns.len() != width {
            let found = columns.len();
            return Err(Error::Invalid(format!("a {size} board has {width} columns, not {found}")));
        }
        let mut draft = Self::from(Board::empty(variant));
        for (cells, column) in draft.grid.iter_mut().zip(columns.iter().map(AsRef::as_ref)) {
            if column.len() > height {
                let cause = format!("a column holds at most {height} blocks, not {}", column.len());
                return Err(Error::Invalid(cause));
            }
            if let Some(color) = column.iter().find(|&&it| it != STONE && it > MAX_COLORS as u8) {
                let cause = format!("colour {color} is not between 1 and {MAX_COLORS}");
                return Err(Error::Invalid(cause));
            }
            cells[..column.len()].copy_from_slice(column);
        }
        Ok(draft)
    }

    /// A level's board, locked as its field `locked` says. Puzzles near it keep the level's own fields.
    pub fn of(level: &Level) -> Result<Self> {
        let draft = Self { level: Some(level.clone()), ..Self::from(*level.puzzle().board()) };
        let field = level.user_fields().json("locked").map(serde_json::from_str);
        let cells = match field {
            // A game's own flag for a level that is not open yet has this name too.
            None | Some(Ok(Value::Null | Value::Bool(_))) => Some(Vec::new()),
            Some(Ok(flag)) if matches!(index(&flag), Some(0 | 1)) => Some(Vec::new()),
            Some(Ok(Value::Array(cells))) => cells.iter().map(cell).collect(),
            Some(_) => None,
        };
        let cause = "field `locked`: expected a list of cells, such as [[0,0],[2,1]]";
        draft.locking(&cells.ok_or_else(|| Error::invalid(cause))?)
    }

    /// Each of these `(x, y)` keeps what it holds, be that nothing. Fails if one is off the board.
    pub fn locking(mut self, cells: &[(usize, usize)]) -> Result<Self> {
        let (width, height) = (self.variant.width(), self.variant.height());
        if let Some((x, y)) = cells.iter().find(|&&(x, y)| x >= width || y >= height) {
            return Err(Error::Invalid(format!(
                "the locked cell {x},{y} is off the {} board, whose bottom left is 0,0",
                self.variant.size()
            )));
        }
        self.locked.extend(cells);
        Ok(self)
    }

    /// The cells in which `board` differs.
    pub(super) fn changes(&self, board: &Board) -> Vec<(usize, usize)> {
        self.variant.places().filter(|&(x, y)| self.grid[x][y] != board.grid()[x][y]).collect()
    }

    /// The grid once all has fallen as far as it can. A locked cell is a floor, and stays as it is.
    pub(super) fn settled(&self) -> Grid {
        let mut grid = Grid::default();
        for (x, column) in self.grid.iter().enumerate() {
            let mut floor = 0;
            for (y, &content) in column.iter().enumerate() {
                let is_locked = self.locked.contains(&(x, y));
                if is_locked || content != 0 {
                    floor = if is_locked { y } else { floor };
                    grid[x][floor] = content;
                    floor += 1;
                }
            }
        }
        grid
    }
}

fn index(number: &Value) -> Option<usize> {
    number.as_f64().filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as usize)
}

fn cell(pair: &Value) -> Option<(usize, usize)> {
    let [x, y] = &pair.as_array()?[..] else { return None };
    index(x).zip(index(y))
}
