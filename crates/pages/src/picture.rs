//! A board as SVG. `shared/board.mjs` draws the same tiles on the same grid in a browser.

use tilefall_model::mayan::STONE;
use tilefall_model::{Frame, Game};

use super::markup::{BOARD_STYLE, TILES, escape};
use crate::level::Level;

pub(super) const CELL: usize = 40;
/// The room for the coordinates, at the left and below.
const AXIS: usize = 30;
/// How far the well reaches beyond the cells.
const RIM: usize = 4;

/// A board with its coordinates, and the arrow of its move if it has one.
pub(super) struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    shapes: String,
}

/// The rows that play can reach from this board: no column ever outgrows the tallest.
pub(super) fn rows_in_use(frame: &Frame) -> usize {
    frame.columns().iter().map(Vec::len).max().unwrap_or(0).max(1)
}

impl Picture {
    pub(super) fn new(frame: &Frame, rows: usize) -> Self {
        let (across, down) = (frame.width() * CELL, rows * CELL);
        let corner = |x: usize, y: usize| (AXIS + x * CELL, RIM + down - (y + 1) * CELL);
        let first = usize::from(frame.game() == Game::Same);
        let label = |x: usize, y: usize, number: usize| {
            format!(r#"<text class="axis" x="{x}" y="{y}">{}</text>"#, number + first)
        };
        let mut shapes = format!(
            r#"<rect class="well" x="{}" width="{}" height="{}" rx="11"/>"#,
            AXIS - RIM,
            across + 2 * RIM,
            down + 2 * RIM
        );
        shapes.extend((0..rows).map(|y| label(12, corner(0, y).1 + 26, y)));
        for (x, column) in frame.columns().iter().enumerate() {
            let left = corner(x, 0).0;
            shapes += &label(left + CELL / 2, down + AXIS - RIM, x);
            if x % 2 == 1 {
                let size = format!(r#"width="{CELL}" height="{down}""#);
                shapes += &format!(r#"<rect class="lane" x="{left}" y="{RIM}" {size} rx="8"/>"#);
            }
            for (y, &color) in column.iter().enumerate() {
                let (tile, top) = (tile_id(color), corner(x, y).1);
                shapes += &format!(r##"<use href="#{tile}" x="{left}" y="{top}"/>"##);
            }
        }
        if let Some(step) = frame.step() {
            let (left, top) = corner(step.x(), step.y());
            let turn = match step.numbers() {
                [.., 1] => 0,
                [.., -1] => 180,
                _ => 270,
            };
            shapes += &format!(
                r##"<g transform="translate({left} {top}) rotate({turn} 20 20)"><rect class="mark" width="{CELL}" height="{CELL}" rx="9"/><use href="#arrow"/></g>"##
            );
        }
        Self { width: AXIS + across + RIM, height: RIM + down + AXIS, shapes }
    }

    /// A level's starting board, with some air above a Mayan pile.
    pub(super) fn of_level(level: &Level) -> Self {
        Self::of_start(&level.start())
    }

    fn of_start(start: &Frame) -> Self {
        Self::new(start, (rows_in_use(start) + 1).min(start.height()))
    }

    /// For a page that holds [`TILES`] and [`BOARD_STYLE`].
    pub(super) fn inline(&self, label: &str) -> String {
        let (Self { width, height, shapes }, label) = (self, escape(label));
        format!(
            r#"<svg class="board" viewBox="0 0 {width} {height}" style="--width:{width}" role="img" aria-label="{label}">{shapes}</svg>"#
        )
    }
}

fn tile_id(color: u8) -> String {
    if color == STONE { "tile-stone".into() } else { format!("tile-{color}") }
}

/// A file that stands alone: a card with the level's heading, its goal and its board.
pub(super) fn file(level: &Level) -> String {
    let description = format!("{} · {}", level.goal(), level.line.value.board_id());
    card(&level.start(), &level.heading(), &level.goal(), &description)
}

/// The card of a board of which nothing is proven, with its `rules` in place of a goal.
pub fn draft_picture(board: &Frame, name: Option<String>, rules: &str) -> String {
    let game = if board.game() == Game::Mayan { "Mayan" } else { "Same Game" };
    card(board, name.as_deref().unwrap_or(game), &escape(rules), &escape(rules))
}

fn card(start: &Frame, heading: &str, goal: &str, description: &str) -> String {
    const MARGIN: usize = 14;
    const TEXT_HEIGHT: usize = 62;
    const LEAST_WIDTH: usize = 260;
    let board = Picture::of_start(start);
    let room = board.width.max(LEAST_WIDTH).max(7 * goal.chars().count());
    let (width, height) = (room + 2 * MARGIN, TEXT_HEIGHT + board.height + MARGIN);
    let (shown, heading) = (escape(&shortened(heading, room / 11)), escape(heading));
    let is_used = |line: &&str| {
        line.split('"').nth(1).is_some_and(|id| board.shapes.contains(&format!("#{id}\"")))
    };
    let tiles: String = TILES.split_inclusive('\n').filter(is_used).collect();
    let (middle, left, shapes) = (width / 2, (width - board.width) / 2, &board.shapes);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="board" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{heading}</title>
<desc>{description}</desc>
<style>
{BOARD_STYLE}.card {{ fill: #faf7f0; }}
.heading {{ fill: var(--mark, #16181f); font-size: 17px; font-weight: 700; text-anchor: middle; }}
@media screen and (prefers-color-scheme: dark) {{ .card {{ fill: #161922; }} }}
</style>
<defs>
{tiles}</defs>
<rect class="card" width="{width}" height="{height}" rx="14"/>
<text class="heading" x="{middle}" y="28">{shown}</text>
<text class="axis" x="{middle}" y="49" style="font-size:14px">{goal}</text>
<g transform="translate({left} {TEXT_HEIGHT})">{shapes}</g>
</svg>
"##
    )
}

/// SVG text does not wrap. From U+2E80 on, most characters are as wide as two letters.
fn shortened(text: &str, letters: usize) -> String {
    let mut used = 0;
    let overflows = |&(_, c): &(usize, char)| {
        used += if c < '\u{2e80}' { 1 } else { 2 };
        used > letters
    };
    match text.char_indices().find(overflows) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
