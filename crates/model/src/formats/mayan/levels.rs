use super::contest::{MayanReader, Start};
use super::{drawing, words};
use crate::formats::sniff::{Kind, ONE_A_LINE, starts_pretty_json};
use crate::formats::title::{ADVICE, Heading};
use crate::formats::{Input, Located, encoding_hint, excerpt};
use crate::mayan::{Variant, check_moves};
use crate::{Error, Level, Result};

/// Reads users' Mayan levels in any mix of contest inputs, level lines and drawn grids. It ends
/// after the first error; no input at all is one.
///
/// ```
/// # use tilefall_model::formats::{Input, LevelReader};
/// # use tilefall_model::mayan::Variant;
/// let text = r#"
/// . X . .
/// 1 1 . 1
///
/// {"name":"Gap","size":"3x3","moves":1,"board":[[1,1],[2,1],[]]}
/// {"name":"Drawn","board":["2...", "1X.1"]}"#;
/// let reader = LevelReader::new(Input::from_text(text), Variant::new(4, 6)?, Some(3));
/// let levels = reader.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(levels[0].value.puzzle().board().stones(), 1);
/// assert_eq!(levels[1].value.puzzle().moves(), 1);
/// assert_eq!(levels[2].value.puzzle().board().numbers(), [vec![1, 2], vec![-1], vec![], vec![1]]);
/// # Ok::<(), tilefall_model::Error>(())
/// ```
pub struct LevelReader<'a> {
    contest: MayanReader,
    moves: Option<usize>,
    on_bad_level: Option<&'a (dyn Fn(Error) + Sync)>,
    bad_levels: usize,
}

/// With more, the file or the options are wrong as a whole.
const MAX_BAD_LEVELS: usize = 20;

/// What stands at a place in a file.
enum Found {
    Level(Located<Level>),
    /// A fault that ends with its level, so that the next one can still be read.
    Bad(Error),
    End,
}

impl<'a> LevelReader<'a> {
    /// `variant` and `moves`, the most to search, are for the levels that do not state their own.
    pub fn new(input: Input, variant: Variant, moves: Option<usize>) -> Self {
        let contest = MayanReader::with_variant(input, variant).waiting_for_more();
        Self { contest, moves, on_bad_level: None, bad_levels: 0 }
    }

    /// Tells `report` of each bad drawing or level line, and goes on with the next level.
    #[must_use]
    pub fn going_on(self, report: &'a (dyn Fn(Error) + Sync)) -> Self {
        Self { on_bad_level: Some(report), ..self }
    }
}

fn read(contest: &mut MayanReader, moves: Option<usize>) -> Result<Found> {
    let (variant, moves) = (contest.variant(), moves.map(check_moves).transpose()?);
    let is_other = |input: &Input| {
        let (line, is_expected) = (input.line(), moves.is_some());
        is_json(line)
            || drawing::starts(input, variant, is_expected)
            || is_expected && drawing::is_row_of_hashes(input, variant) && line.contains('.')
            || is_expected && drawing::has_hashes_and_gaps(input)
    };
    let mut heading = Heading::default();
    let start = contest.find_start(&mut heading, is_other)?;
    let input = contest.input();
    let line = input.number();
    let level = match start {
        Start::End => return Ok(Found::End),
        Start::Stray(complaint) if moves.is_none() => return Err(complaint),
        Start::Stray(_) => Err(stray_line(input)),
        Start::Numbers(_) if moves.is_some() && drawing::has_zeros(input, variant) => {
            Err(input.error("write `.` for an empty cell, not 0"))
        }
        Start::Numbers(numbers) => {
            if let [number] = numbers[..]
                && is_above_a_drawing(input, variant)
            {
                let cause = format!(
                    "{number} stands alone above a drawing, and may be a short row, its moves or \
                     its number; fill a row with `.`, give --moves, or write `Level {number}`"
                );
                Err(input.error_at(line, cause))
            } else {
                Ok(contest.read_from(line, &numbers)?.value.into())
            }
        }
        Start::Other if starts_pretty_json(input.line()) => return Err(input.error(ONE_A_LINE)),
        Start::Other if is_json(input.line()) => {
            match Level::from_line(input.line(), variant, moves) {
                Ok(level) => Ok(level),
                Err(cause) => return Ok(Found::Bad(input.error(cause))),
            }
        }
        Start::Other => read_drawing(input, variant, moves, &heading)?,
    };
    let input = contest.input();
    Ok(match level {
        Ok(level) => Found::Level(input.locate(line, level.named(heading.name()))),
        Err(error @ Error::Input { .. }) => skip_level(input).map(|()| Found::Bad(error))?,
        Err(error) => return Err(error),
    })
}

/// The outer error is one after which nothing more can be read.
fn read_drawing(
    input: &mut Input,
    variant: Variant,
    moves: Option<usize>,
    heading: &Heading,
) -> Result<Result<Level>> {
    let (top, no_moves) =
        (input.number(), "a drawn grid needs --moves N, the most moves to search");
    let puzzle =
        drawing::read(input, variant, moves.ok_or_else(|| input.error(no_moves))?, heading);
    if puzzle.as_ref().is_ok_and(|puzzle| drawing::is_stray_row(puzzle.board(), input)) {
        let cause = "this row alone can never be cleared; if the rows below belong to it, \
                     leave out the blank lines between them";
        return Err(input.error_at(top, cause));
    }
    Ok(puzzle.map(Level::from))
}

fn stray_line(input: &Input) -> Error {
    let (line, hint) = (input.line(), Kind::MayanInput.hint(&input.typed_line()));
    input.error(format!(
        "{} is no whole row of digits or letters, with `.` for an empty cell{hint}{}; {ADVICE}",
        excerpt(line),
        encoding_hint(line)
    ))
}

/// A column of a contest input ends in 0, which no row holds.
fn is_above_a_drawing(input: &mut Input, variant: Variant) -> bool {
    input.peek() && !input.typed_line().ends_with('0') && drawing::starts(input, variant, true)
}

/// Moves to the blank line that ends the current level, so that no part of it passes for a whole.
fn skip_level(input: &mut Input) -> Result<()> {
    let is_inside =
        |input: &Input| words(input.line()).next().is_some() && !input.line().starts_with('{');
    while is_inside(input) && input.advance()? {}
    if !input.line().is_empty() && !is_inside(input) {
        input.put_back();
    }
    Ok(())
}

/// Anything that could be the rest of a level line goes to the parser, and is not taken for a title.
fn is_json(line: &str) -> bool {
    line.starts_with('{') || line == "[" || line.contains("\":") || line.ends_with("]}")
}

impl Iterator for LevelReader<'_> {
    type Item = Result<Located<Level>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.contest.unless_failed(|contest| {
            loop {
                match (read(contest, self.moves)?, self.on_bad_level) {
                    (Found::Level(level), _) => return Ok(Some(level)),
                    (Found::End, _) => return Ok(None),
                    (Found::Bad(error), Some(report)) if self.bad_levels < MAX_BAD_LEVELS => {
                        self.bad_levels += 1;
                        report(error);
                    }
                    (Found::Bad(error), _) => return Err(error),
                }
            }
        })
    }
}
