use std::fmt::Display;

use super::grid::{Grid, strays, symbols};
use super::{Entry, doubt, tatham};
use crate::formats::lines::{MAX_TITLE_LINES, excerpt};
use crate::formats::sniff::{Kind, ONE_A_LINE, starts_pretty_json};
use crate::formats::title::{
    ADVICE, COMMENT_OR_ROW, Heading, is_row_of_hashes, is_title, title_or_row,
};
use crate::formats::{Input, Located, encoding_hint, plural};
use crate::same::{Board, Size};
use crate::{Error, Result, mayan};

const SPACED_ROWS: &str = "this row and the one above may belong to one board; if so delete the \
                           blank lines, and if not put a # comment above each board";

/// Reads Same Game boards. It ends after the first error; no input at all is one.
///
/// A file that starts with a count holds so many 15×10 boards in `R`, `G` and `B`. Any other holds
/// grids of letters or digits between blank lines, Tatham game IDs, level lines or lines of a set.
///
/// ```
/// # use tilefall_model::formats::{Input, same::SameReader};
/// let text = "r g\nr b\n\n01\n02\n\n2x2c3s2:1,2,1,3\n";
/// for board in SameReader::new(Input::from_text(text)) {
///     assert_eq!(board?.value.rows(), ["RG", "RB"]);
/// }
/// # Ok::<(), tilefall_model::Error>(())
/// ```
pub struct SameReader {
    input: Input,
    grid: Grid,
    /// The number of the game being read, from 1.
    game: u64,
    announced: Option<u64>,
    failed: bool,
    /// The width of the last board, if it was a grid of one row and only blank lines have followed.
    lone_row: Option<usize>,
    heading: Heading,
}

impl SameReader {
    /// Starts at the top of `input`.
    pub fn new(input: Input) -> Self {
        Self {
            input,
            grid: Grid::default(),
            game: 0,
            announced: None,
            failed: false,
            lone_row: None,
            heading: Heading::default(),
        }
    }

    /// The boards, each with all that its line held if it comes from a set.
    pub fn entries(mut self) -> impl Iterator<Item = Result<Located<Entry>>> + Send {
        std::iter::from_fn(move || self.next_entry())
    }

    fn next_entry(&mut self) -> Option<Result<Located<Entry>>> {
        let item = if self.failed { None } else { self.read().transpose() };
        self.failed = !matches!(item, Some(Ok(_)));
        item
    }

    fn read(&mut self) -> Result<Option<Located<Entry>>> {
        self.game += 1;
        self.grid.restart(0);
        self.heading = Heading::default();
        if !self.find_start()? {
            return self.end();
        }
        if self.game == 1 && self.read_count()? && !self.find_start()? {
            return self.end();
        }
        let line = self.grid.lines.first().copied().unwrap_or(self.input.number());
        let mut entry: Entry = match self.announced {
            Some(count) if self.game > count => {
                return Err(
                    self.error(format!("the first line announces only {}", plural(count, "game")))
                );
            }
            Some(_) => self.contest_board()?.into(),
            None => self.free_entry()?,
        };
        if entry.board.cells()[0] == 0 {
            return Err(self.error_at(line, "the board has no balls"));
        }
        if entry.claims.is_none() {
            entry.user_fields.supply_name(std::mem::take(&mut self.heading).name());
        }
        Ok(Some(self.input.locate(line, entry)))
    }

    fn end(&self) -> Result<Option<Located<Entry>>> {
        match self.announced {
            Some(count) if self.game <= count => Err(self.error(format!(
                "the input ends, but its first line announces {}",
                plural(count, "game")
            ))),
            None if self.game == 1 => Err(self.input.error("no input")),
            _ => Ok(None),
        }
    }

    /// Moves to the first line of a board, past blank lines and titles.
    fn find_start(&mut self) -> Result<bool> {
        while self.heading.titles <= MAX_TITLE_LINES && self.input.advance()? {
            let line = self.input.typed_line();
            if is_row_of_hashes(self.input.line()) {
                return Err(self.error(format!(
                    "{COMMENT_OR_ROW}; leave out any walls, or put // before a comment"
                )));
            }
            // Any line of colours is a row, even if it spells a word.
            let may_be_title = line.is_empty() || !is_plain_row(&line) && strays(&line) > 0;
            if may_be_title && self.heading.takes(&self.input) {
                self.lone_row = None;
            } else if is_blank(&line) {
                self.lone_row = self.lone_row.filter(|_| is_blank(self.input.line()));
            } else {
                return Ok(true);
            }
        }
        self.heading.dangling().map_or(Ok(false), |(line, cause)| Err(self.error_at(line, cause)))
    }

    /// A number is a count unless a row of as many digits follows; then it becomes the first row.
    fn read_count(&mut self) -> Result<bool> {
        let first = self.input.typed_line().trim_end_matches([',', ';']).to_owned();
        let is_plain = first.len() <= 9 && (first == "0" || !first.starts_with(['0', '+']));
        let Some(count) = first.parse().ok().filter(|_| is_plain) else { return Ok(false) };
        let line = self.input.number();
        if self.input.advance()? {
            let next = self.input.typed_line();
            if next.len() == first.len() && next.bytes().all(|byte| byte.is_ascii_digit()) {
                return self.grid.push_row(&first, line).map(|()| false);
            }
            self.input.put_back();
        }
        self.announced = Some(count);
        Ok(true)
    }

    fn contest_board(&mut self) -> Result<Board> {
        let rows = Size::CONTEST.height();
        self.grid.restart(Size::CONTEST.width());
        self.push_row()?;
        let next_line = self.input.number() + 1;
        self.input.take_block(rows - 1, Size::CONTEST.width(), |block| {
            self.grid.push_contest_rows(block, next_line)
        });
        let mut first_gap = None;
        while self.grid.lines.len() < rows && self.input.advance()? {
            if is_blank(&self.input.typed_line()) {
                first_gap.get_or_insert(self.grid.lines.len());
            } else {
                self.push_row()?;
            }
        }
        // Blank lines inside a board are harmless, unless they are where a short board ended.
        let found = match first_gap {
            Some(found) if self.grid.lines.len() < rows || self.next_line_is_row()? => found,
            _ => self.grid.lines.len(),
        };
        if found < rows {
            let cause = format!("the board ends after {found} of its {rows} rows");
            return Err(self.error_at(self.grid.lines[found - 1], cause));
        }
        self.grid.board(true).map_err(|(line, cause)| self.error_at(line, cause))
    }

    fn free_entry(&mut self) -> Result<Entry> {
        let row_above = self.lone_row.take();
        if starts_pretty_json(self.input.line()) {
            Err(self.input.error(ONE_A_LINE))
        } else if self.input.line().starts_with('{') {
            Entry::from_line(self.input.line()).map_err(|cause| self.error(cause))
        } else if tatham::is_game_id(&self.input.typed_line()) {
            let game = tatham::parse(&self.input.typed_line());
            let (board, scoring) = game.map_err(|cause| self.error(cause))?;
            Ok(Entry { scoring, ..board.into() })
        } else {
            self.free_grid(row_above).map(Entry::from)
        }
    }

    fn free_grid(&mut self, row_above: Option<usize>) -> Result<Board> {
        let first_line = self.input.typed_line().into_owned();
        let mut is_mayan = is_mayan_input(&first_line);
        self.push_row()?;
        if strays(&first_line) >= 2 {
            let advice = title_advice(&first_line);
            return Err(
                self.error(format!("expected a board, found {}{advice}", excerpt(&first_line)))
            );
        }
        let mut comment = None;
        while self.next_line_is_row()? {
            self.input.advance()?;
            if self.input.typed_line().is_empty() {
                comment = Some(self.input.number());
            } else if let Some(line) = comment {
                return Err(self.error_at(
                    line,
                    "a comment between rows; if a new board starts here, put a blank line above it",
                ));
            } else {
                is_mayan &= is_mayan_input(&self.input.typed_line());
                // A word such as `Combo` is all colours, and shows as a title only here.
                let may_be_title = self.grid.lines.len() == 1 && is_title(&first_line);
                self.push_row().map_err(|error| match may_be_title {
                    true => self.error_at(self.grid.lines[0], title_or_row(&first_line)),
                    false => error,
                })?;
            }
        }
        if is_mayan {
            return Err(
                self.error("this looks like a Mayan input; if it is a board, leave out the spaces")
            );
        }
        let board = self.grid.board(false).map_err(|(line, cause)| {
            let advice =
                if line == self.grid.lines[0] { title_advice(&first_line) } else { String::new() };
            self.error_at(line, format!("{cause}{advice}"))
        })?;
        let is_used =
            |c: char| self.grid.rows().flatten().any(|it| c == it.to_ascii_uppercase().into());
        if let Some((line, cause)) =
            self.heading.doubt(self.grid.lines[0], board.size().width(), is_used)
        {
            return Err(self.error_at(line, cause));
        }
        self.lone_row = (board.size().height() == 1).then_some(board.size().width());
        let doubt = if row_above.is_some() && row_above == self.lone_row {
            Some(SPACED_ROWS.into())
        } else {
            doubt::about(&self.grid, &first_line)
        };
        doubt.map_or(Ok(board), |doubt| Err(self.error_at(self.grid.lines[0], doubt)))
    }

    /// A comment line counts as a row here: it does not end a board.
    fn next_line_is_row(&mut self) -> Result<bool> {
        if !self.input.advance()? {
            return Ok(false);
        }
        self.input.put_back();
        Ok(!is_blank(self.input.line()) && !tatham::is_game_id(&self.input.typed_line()))
    }

    fn push_row(&mut self) -> Result<()> {
        let line = self.input.typed_line();
        let pushed = self.grid.push_row(&line, self.input.number());
        pushed.map_err(|cause| {
            let hint = match (Kind::SameBoard.hint(&line), self.announced, self.grid.lines.len()) {
                ("", Some(count), 0) if self.game == 1 => format!(
                    "; the {count} above starts a contest input, so write `Level {count}` if it numbers this board, or `.` for each empty cell if it is a row"
                ),
                ("", _, 0) => title_advice(&line),
                (hint, ..) => hint.into(),
            };
            self.error(format!("{cause}{hint}"))
        })
    }

    fn error(&self, cause: impl Display) -> Error {
        self.error_at(self.input.number(), cause)
    }

    fn error_at(&self, line: u64, cause: impl Display) -> Error {
        self.input.error_at(line, format!("game {}: {cause}", self.game))
    }
}

fn is_blank(line: &str) -> bool {
    symbols(line).next().is_none()
}

/// A whole Mayan input on one line is also a row of spaced digits.
fn is_mayan_input(line: &str) -> bool {
    let ends = line.split([' ', '\t', ',']).filter(|&word| word == "0").count();
    ends == mayan::WIDTH && Kind::of(line) == Some(Kind::MayanInput)
}

fn is_plain_row(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b'R' | b'G' | b'B'))
}

/// For a first row that is refused, if it has something that no row has.
fn title_advice(line: &str) -> String {
    if strays(line) > 0 { format!("{}; {ADVICE}", encoding_hint(line)) } else { String::new() }
}

impl Iterator for SameReader {
    type Item = Result<Located<Board>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entry()?.map(|entry| entry.map(|entry| entry.board)))
    }
}
