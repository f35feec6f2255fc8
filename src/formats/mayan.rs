//! Mayan contest inputs: n, then five columns, each ended by 0.

use std::str::FromStr;

use super::lines::{MAX_TITLE_LINES, excerpt};
use super::sniff::Kind;
use super::{Input, Located};
use crate::model::mayan::{self, Board, Grid, Puzzle, WIDTH};
use crate::{Error, Result};

/// Reads Mayan inputs one after another. It ends after the first error; no input at all is one.
///
/// ```
/// use tilefall::formats::{Input, MayanReader};
///
/// let text = "Level 1\n1\n1 0\n1 0\n0\n1 0\n0\n\n2, 1 0, 0, 1 0, 0, 1 0\n";
/// let inputs = MayanReader::new(Input::from_text(text)).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((inputs[1].line, inputs[1].value.moves()), (9, 2));
/// # Ok::<(), tilefall::Error>(())
/// ```
pub struct MayanReader {
    input: Input,
    found_any: bool,
    failed: bool,
}

impl MayanReader {
    /// Starts at the top of `input`.
    pub fn new(input: Input) -> Self {
        Self { input, found_any: false, failed: false }
    }

    fn read(&mut self) -> Result<Option<Located<Puzzle>>> {
        let Some(numbers) = self.first_line()? else {
            return if self.found_any { Ok(None) } else { Err(self.input.error("no input")) };
        };
        self.found_any = true;
        let line = self.input.number();
        let hint = Kind::MayanInput.hint(&self.input.typed_line());
        let moves = mayan::check_moves(numbers[0]);
        let moves = moves.map_err(|cause| self.input.error(format!("{cause}{hint}")))?;
        let (columns, lines) = match &numbers[1..] {
            [] => self.columns_on_lines()?.into_iter().unzip(),
            rest => (self.columns_on_this_line(rest)?, vec![line; WIDTH]),
        };
        let board = Board::new(&columns)
            .map_err(|cause| self.input.error_at(lines[column_of_run(&columns)], cause))?;
        let value = Puzzle::new(board, moves).map_err(|cause| self.input.error_at(line, cause))?;
        Ok(Some(self.input.locate(line, value)))
    }

    /// The numbers of an input's first line, past any title.
    fn first_line(&mut self) -> Result<Option<Vec<i64>>> {
        let (mut first_complaint, mut titles) = (None, 0);
        while self.next_filled_line()? {
            let complaint = match self.numbers() {
                Ok(numbers) => return Ok(Some(numbers)),
                Err(complaint) => complaint,
            };
            if !is_title(&self.input.typed_line()) {
                return Err(complaint);
            }
            first_complaint.get_or_insert(complaint);
            titles += 1;
            if titles > MAX_TITLE_LINES {
                break;
            }
        }
        // Prose with no input below it is no title.
        first_complaint.map_or(Ok(None), Err)
    }

    fn columns_on_lines(&mut self) -> Result<Vec<(Vec<u8>, u64)>> {
        let read = |x| {
            if !self.next_filled_line()? {
                let cause = format!("the input ends after {x} of its {WIDTH} columns");
                return Err(self.input.error(cause));
            }
            Ok((self.column(&self.numbers()?)?, self.input.number()))
        };
        (0..WIDTH).map(read).collect()
    }

    fn columns_on_this_line(&self, numbers: &[i64]) -> Result<Vec<Vec<u8>>> {
        let ends = numbers.iter().filter(|&&number| number == 0).count();
        if ends != WIDTH || numbers.last() != Some(&0) {
            return Err(self.input.error(format!(
                "expected n alone, or n and exactly {WIDTH} columns that each end in 0; \
                 this line has {ends} such ends (is n or a 0 missing?)"
            )));
        }
        numbers.split_inclusive(|&number| number == 0).map(|column| self.column(column)).collect()
    }

    fn column(&self, numbers: &[i64]) -> Result<Vec<u8>> {
        match numbers.split_last() {
            Some((0, colors)) if colors.contains(&0) => {
                Err(self.input.error("the column goes on after its 0; put one column on a line"))
            }
            Some((0, colors)) => {
                mayan::check_column(colors.iter().copied()).map_err(|cause| self.input.error(cause))
            }
            _ => {
                let hint = Kind::MayanInput.hint(&self.input.typed_line());
                Err(self.input.error(format!("the column does not end in 0{hint}")))
            }
        }
    }

    fn next_filled_line(&mut self) -> Result<bool> {
        while self.input.advance()? {
            if words(&self.input.typed_line()).next().is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn numbers(&self) -> Result<Vec<i64>> {
        let line = self.input.typed_line();
        let complain = |word| {
            let hint = Kind::MayanInput.hint(&line);
            self.input.error(format!("expected a small number, found {}{hint}", excerpt(word)))
        };
        words(&line).map(|word| word.parse().map_err(|_| complain(word))).collect()
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty())
}

/// Prose, as opposed to data with a slip in it, which must not be skipped.
fn is_title(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_number_with_slip = line.starts_with(|c: char| c.is_ascii_digit())
        && line.chars().filter(|c| c.is_alphabetic()).count() < 2;
    let zeros = numbers.filter(|&digits| digits == "0").count();
    zeros < WIDTH - 1 && !is_number_with_slip && Kind::of(line).is_none()
}

fn column_of_run(columns: &[Vec<u8>]) -> usize {
    let mut grid = Grid::default();
    for (cells, column) in grid.iter_mut().zip(columns) {
        cells[..column.len()].copy_from_slice(column);
    }
    mayan::first_run(&grid).map_or(0, |(x, _)| x)
}

impl Iterator for MayanReader {
    type Item = Result<Located<Puzzle>>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.failed { None } else { self.read().transpose() };
        self.failed |= matches!(item, Some(Err(_)));
        item
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let inputs = MayanReader::new(Input::from_text(text)).collect::<Result<Vec<_>>>()?;
        match &inputs[..] {
            [only] => Ok(only.value),
            _ => Err(Error::Invalid(format!("expected one input, found {}", inputs.len()))),
        }
    }
}
