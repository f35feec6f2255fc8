//! Drawn grids: top row first, `.` for an empty cell and `X` for a stone.

use super::words;
use crate::formats::Input;
use crate::formats::lines::excerpt;
use crate::formats::title::{self, ADVICE, COMMENT_OR_ROW, Heading, is_title};
use crate::mayan::{Board, Flaw, MAX_COLORS, Puzzle, STONE, Variant};
use crate::{Error, Result};

const EMPTY: char = '.';

/// What follows the row number that `show` puts before a row.
fn after_label(line: &str) -> Option<&str> {
    let (label, row) = line.split_once('|')?;
    label.trim().parse::<u8>().is_ok().then_some(row.trim())
}

/// A row's symbols, in capitals; `None` if the line is no row.
fn symbols(input: &Input, width: usize) -> Option<Vec<char>> {
    symbols_of(
        &input.typed_line(),
        input.tabbed_cells().iter().map(String::as_str).collect(),
        width,
    )
}

fn symbols_of(line: &str, tabbed: Vec<&str>, width: usize) -> Option<Vec<char>> {
    // Separators alone are a spreadsheet's blank line.
    words(line).next()?;
    let line = after_label(line).unwrap_or(line);
    let parted = || line.split([',', ';']).map(|field| field.trim().trim_matches('"')).collect();
    let mut fields: Vec<&str> = if line.contains([',', ';']) { parted() } else { tabbed };
    while fields.len() > width && fields.pop_if(|field| field.is_empty()).is_some() {}
    // A spreadsheet leaves an empty cell blank, and no blank is dropped to make a row fit.
    let is_table = fields.len() > 1
        && fields.iter().all(|field| field.len() < 3)
        && (fields.len() == width || fields.contains(&"") && !line.contains(EMPTY));
    let cells: Vec<&str> = if is_table { fields } else { words(line).collect() };
    let symbol = |cell: &&str| match *cell {
        "" => Some(EMPTY),
        "-1" => Some('X'),
        "10" => Some('A'),
        one => one.parse().ok(),
    };
    let symbols: Vec<char> = match cells[..] {
        [unspaced] => unspaced.chars().collect(),
        _ => cells.iter().map(symbol).collect::<Option<_>>()?,
    };
    let is_symbol = |&c: &char| c == EMPTY || c.is_ascii_alphanumeric() && c != '0';
    let is_row = symbols.len() >= *Variant::WIDTHS.start() && symbols.iter().all(is_symbol);
    is_row.then(|| symbols.iter().map(char::to_ascii_uppercase).collect())
}

/// Whether a grid starts on this line. Unless one `is_expected`, only a row with a gap counts.
pub(super) fn starts(input: &Input, variant: Variant, is_expected: bool) -> bool {
    symbols(input, variant.width()).is_some_and(|row| is_expected || row.contains(&EMPTY))
}

/// Whether a comment may be a row that was drawn with `#` for its stones.
pub(super) fn is_row_of_hashes(input: &Input, variant: Variant) -> bool {
    let cells: String = words(input.line()).collect();
    let fills_a_row = cells.starts_with('#')
        && cells.len() == variant.width()
        && cells.chars().all(|c| "#.".contains(c) || c.is_ascii_digit() || c.is_ascii_uppercase());
    fills_a_row || has_hashes_and_gaps(input)
}

/// The kind of such a row that is plain enough to start a grid.
pub(super) fn has_hashes_and_gaps(input: &Input) -> bool {
    title::is_row_of_hashes(input.line()) || input.line() == "#" && input.tabbed_cells().len() > 2
}

/// Whether the current line, which is all numbers, is a row with 0 for its empty cells.
pub(super) fn has_zeros(input: &Input, variant: Variant) -> bool {
    let line = input.typed_line();
    let is_row = symbols_of(&line.replace('0', "."), Vec::new(), variant.width());
    line.contains('0') && is_row.is_some_and(|row| row.len() == variant.width())
}

/// Reads the grid that starts on the current line, and leaves the input at its end or inside it.
pub(super) fn read(
    input: &mut Input,
    variant: Variant,
    moves: usize,
    heading: &Heading,
) -> Result<Puzzle> {
    let top = input.number();
    let mut rows = read_rows(input, variant)?;
    if let Some((line, cause)) =
        heading.doubt(top, variant.width(), |c| rows.iter().any(|row| row.contains(&c)))
    {
        return Err(input.error_at(line, cause));
    }
    rows.reverse();
    let flawed = |Flaw { cell, cause }| {
        input.error_at(cell.map_or(top, |(_, y)| top + (rows.len() - 1 - y) as u64), cause)
    };
    let board = board(&rows, variant).map_err(flawed)?;
    Puzzle::new(board, moves).map_err(|cause| input.error_at(top, cause))
}

/// The drawing that is a level line's `board`.
pub(crate) fn drawn_board(rows: &[String], variant: Variant) -> Result<Board> {
    let (width, size) = (variant.width(), variant.size());
    let refuse = |cause: String| {
        Error::Invalid(format!("{cause}; for another board, give the line a `size` or `variant`"))
    };
    if rows.len() > variant.height() {
        let (found, height) = (rows.len(), variant.height());
        return Err(refuse(format!("`board` has {found} rows, and a {size} board has {height}")));
    }
    let read_row = |(row, number): (&String, usize)| match symbols_of(row.trim(), Vec::new(), width)
    {
        Some(symbols) if symbols.len() == width => Ok(symbols),
        Some(symbols) => Err(refuse(format!(
            "row {number} of `board` has {} cells, and a {size} board has {width} columns",
            symbols.len()
        ))),
        None => Err(Error::Invalid(format!(
            "row {number} of `board` is {}; draw {width} digits or letters, with `.` for an empty \
             cell and X for a stone",
            excerpt(row)
        ))),
    };
    let mut rows = rows.iter().zip(1..).map(read_row).collect::<Result<Vec<_>>>()?;
    rows.reverse();
    Ok(board(&rows, variant)?)
}

/// Rows stand on consecutive lines, up to a blank one.
fn read_rows(input: &mut Input, variant: Variant) -> Result<Vec<Vec<char>>> {
    let (width, size) = (variant.width(), variant.size());
    let (mut rows, mut comment) = (Vec::new(), None);
    let is_from_show = after_label(input.line()).is_some();
    loop {
        let line = input.typed_line();
        if words(input.line()).next().is_none() || input.line().starts_with('{') {
            input.put_back();
            return Ok(rows);
        } else if is_from_show && after_label(&line).is_none() {
            // Its ruler and its caption follow.
            while input.advance()? && !input.line().is_empty() {}
            return Ok(rows);
        } else if is_row_of_hashes(input, variant) {
            return Err(input
                .error(format!("{COMMENT_OR_ROW}; write X for a stone, or // before a comment")));
        } else if line.is_empty() {
            comment.get_or_insert(input.number());
        } else if let Some(comment) = comment {
            let cause =
                "a comment between rows; if a new board starts here, put a blank line above it";
            return Err(input.error_at(comment, cause));
        } else {
            match symbols(input, width) {
                Some(row) if row.len() == width => rows.push(row),
                Some(row) => {
                    let may_be_title = rows.is_empty() && line.contains(char::is_alphabetic);
                    let advice = if may_be_title { format!("; {ADVICE}") } else { String::new() };
                    return Err(input.error(format!(
                        "the row has {} cells, and a {size} board has {width} columns; \
                         fill it with `.`, or give --size or --variant{advice}",
                        row.len()
                    )));
                }
                None => {
                    return Err(input.error(format!(
                        "expected a row of digits or letters, with `.` for an empty cell, or a blank \
                         line after the board; found {}",
                        excerpt(&line)
                    )));
                }
            }
        }
        // Empty rows count too, so that an endless grid is refused at once.
        if rows.len() > variant.height() {
            return Err(input.error(format!(
                "the grid has more than the {} rows of a {size} board; \
                 put a blank line between boards, or give --size or --variant",
                variant.height()
            )));
        }
        if !input.advance()? {
            return Ok(rows);
        }
    }
}

/// Whether a board looks like the top of one that has a blank line after each row.
pub(super) fn is_stray_row(board: &Board, input: &mut Input) -> bool {
    if board.columns().any(|column| column.len() > 1) || board.scarce_color().is_none() {
        return false;
    }
    while input.peek() && input.line().is_empty() {
        drop(input.advance());
    }
    input.peek() && !is_title(&input.typed_line()) && starts(input, board.variant(), true)
}

/// The board of `rows`, which start at the bottom.
fn board(rows: &[Vec<char>], variant: Variant) -> Result<Board, Flaw> {
    let has_digits = rows.iter().flatten().any(char::is_ascii_digit);
    let is_used = |letter: &char| *letter != 'X' && rows.iter().any(|row| row.contains(letter));
    let letters: String =
        if has_digits { "123456789A".into() } else { ('A'..='Z').filter(is_used).collect() };
    if letters.len() > MAX_COLORS {
        let cause = format!(
            "the grid has {} letters, and a board has at most {MAX_COLORS} colours",
            letters.len()
        );
        return Err(Flaw { cell: None, cause });
    }
    let mut columns = vec![Vec::new(); variant.width()];
    for (y, row) in rows.iter().enumerate() {
        for (x, &symbol) in row.iter().enumerate().filter(|&(_, &symbol)| symbol != EMPTY) {
            let flaw = |cause| Flaw { cell: Some((x, y)), cause };
            if columns[x].len() < y {
                return Err(flaw(format!(
                    "the {symbol} at x={x}, y={y} floats above an empty cell"
                )));
            }
            let color =
                letters.find(symbol).map(|at| at as u8 + 1).or((symbol == 'X').then_some(STONE));
            columns[x].push(color.ok_or_else(|| {
                flaw(format!("{symbol} is no colour among digits, where A is 10 and X is a stone"))
            })?);
        }
    }
    Board::checked(variant, &columns)
}
