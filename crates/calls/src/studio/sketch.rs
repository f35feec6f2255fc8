//! A board as it is drawn, which need not be legal.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tilefall_checker::reference::mayan::remove_runs;
use tilefall_model::mayan::{self, Grid, STONE, Variant};
use tilefall_model::same::{self, Penalty, Scoring, Size};
use tilefall_model::{Certificate, Error, Result};

/// The `Sketch` of the page's `sketch.mjs`.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Sketch {
    /// Each bottom-up, with 0 for an empty cell and -1 for a stone.
    pub(super) columns: Vec<Vec<i8>>,
    pub(super) height: usize,
    #[serde(flatten)]
    pub(super) rules: Rules,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub(super) enum Rules {
    Mayan { vertical: bool },
    Same { scoring: String, bonus: i64, penalty: Penalty },
}

/// What a sketch comes to.
pub(super) enum Drawn {
    Mayan(mayan::Board),
    Same(same::Board, Scoring),
    /// The page's `Proof` of what is no level yet.
    Unfinished(Value),
}

fn number(content: u8) -> i8 {
    if content == STONE { -1 } else { content as i8 }
}

impl Sketch {
    fn new<'a>(columns: impl Iterator<Item = &'a [u8]>, height: usize, rules: Rules) -> Self {
        let columns = columns.map(|column| column.iter().copied().map(number).collect()).collect();
        Self { columns, height, rules }
    }

    pub(super) fn of_mayan(board: &mayan::Board) -> Self {
        let rules = Rules::Mayan { vertical: board.variant().is_vertical() };
        Self::new(board.columns(), board.height(), rules)
    }

    pub(super) fn of_same(board: &same::Board, scoring: Scoring) -> Self {
        let Scoring { formula, bonus, penalty } = scoring;
        let rules = Rules::Same { scoring: formula.name().into(), bonus: bonus.into(), penalty };
        Self::new(board.columns(), board.size().height(), rules)
    }

    pub(super) fn of(puzzle: &Certificate) -> Self {
        match puzzle {
            Certificate::Mayan(claims) => Self::of_mayan(claims.puzzle.board()),
            Certificate::Same(claims) => Self::of_same(&claims.board, claims.scoring),
        }
    }

    /// Fails for Same Game.
    pub(super) fn variant(&self) -> Result<Variant> {
        let Rules::Mayan { vertical } = self.rules else {
            return Err(Error::invalid("this is for Mayan"));
        };
        Ok(Variant::new(self.columns.len(), self.height)?.with_vertical(vertical))
    }

    /// Each column to its full height, in the model's numbers.
    pub(super) fn contents(&self) -> Result<Vec<Vec<u8>>> {
        let (colors, has_stones) = match self.rules {
            Rules::Mayan { .. } => self.variant().map(|_| (mayan::MAX_COLORS, true))?,
            Rules::Same { .. } => self.size().map(|_| (same::MAX_COLORS, false))?,
        };
        let content = |&number: &i8| match u8::try_from(number) {
            Ok(color) if usize::from(color) <= colors => Ok(color),
            _ if number == -1 && has_stones => Ok(STONE),
            _ => Err(Error::Invalid(format!("colour {number} is not between 1 and {colors}"))),
        };
        let column = |numbers: &Vec<i8>| {
            if numbers.len() > self.height {
                return Err(Error::invalid("a column is higher than the board"));
            }
            numbers.iter().chain(std::iter::repeat(&0)).take(self.height).map(content).collect()
        };
        self.columns.iter().map(column).collect()
    }

    fn size(&self) -> Result<Size> {
        Size::new(self.columns.len(), self.height)
    }

    fn cells(&self, is_wanted: impl Fn(usize, usize) -> bool) -> Vec<(usize, usize)> {
        let places = (0..self.columns.len()).flat_map(|x| (0..self.height).map(move |y| (x, y)));
        places.filter(|&(x, y)| is_wanted(x, y)).collect()
    }

    pub(super) fn drawn(&self) -> Result<Drawn> {
        let contents = self.contents()?;
        let floating = self.cells(|x, y| contents[x][y] != 0 && contents[x][..y].contains(&0));
        let (mut runs, mut gaps) = (Vec::new(), Vec::new());
        if let Ok(variant) = self.variant() {
            let mut grid = Grid::default();
            for (cells, column) in grid.iter_mut().zip(&contents) {
                cells[..self.height].copy_from_slice(column);
            }
            remove_runs(variant, &mut grid);
            runs = self.cells(|x, y| grid[x][y] != contents[x][y]);
        } else {
            let is_used = |x: &usize| contents[*x].iter().any(|&content| content != 0);
            let last = (0..contents.len()).rfind(is_used).unwrap_or(0);
            gaps.extend((0..last).filter(|x| !is_used(x)));
        }
        if !(floating.is_empty() && runs.is_empty() && gaps.is_empty()) {
            let faults =
                json!({"state": "unfinished", "floating": floating, "runs": runs, "gaps": gaps});
            return Ok(Drawn::Unfinished(faults));
        }
        if contents.iter().flatten().all(|content| [0, STONE].contains(content)) {
            return Ok(Drawn::Unfinished(json!({"state": "empty"})));
        }
        Ok(match &self.rules {
            Rules::Mayan { .. } => {
                let filled = |column: Vec<u8>| column.into_iter().filter(|&it| it != 0).collect();
                let columns: Vec<Vec<u8>> = contents.into_iter().map(filled).collect();
                Drawn::Mayan(mayan::Board::with_variant(self.variant()?, &columns)?)
            }
            Rules::Same { scoring, bonus, penalty } => {
                let (formula, bonus) = (scoring.parse()?, Scoring::check_bonus(*bonus)?);
                let board = same::Board::new(self.size()?, contents.concat())?;
                Drawn::Same(board, Scoring { formula, bonus, penalty: *penalty })
            }
        })
    }
}
