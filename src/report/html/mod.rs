//! The self-contained page. Puzzles are written as they come, and the charts at the end.

mod charts;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use self::charts::Charts;
use super::Row;
use crate::Result;
use crate::formats::Output;
use crate::model::Game;
use crate::view::{Frame, frames};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

fn columns(game: Game) -> &'static [&'static str] {
    match game {
        Game::Mayan => &[
            "id",
            "moves",
            "blocks",
            "colors",
            "solutions",
            "quiet_moves",
            "difficulty_bits",
            "tier",
        ],
        Game::Same => &[
            "id",
            "size",
            "colors",
            "clusters",
            "greedy_score",
            "score",
            "random_clear_rate",
            "tier",
        ],
    }
}

/// Writes a report as one HTML page that needs no network.
pub struct Page<'a> {
    output: &'a mut Output,
    title: String,
    charts: BTreeMap<Game, Charts>,
    puzzles: u64,
}

impl<'a> Page<'a> {
    /// Nothing is written before the first row.
    pub fn new(title: &str, output: &'a mut Output) -> Self {
        let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        Self { output, title, charts: BTreeMap::new(), puzzles: 0 }
    }

    /// Adds a puzzle to the table and the charts.
    pub fn add(&mut self, row: &Row) -> Result<()> {
        if self.puzzles == 0 {
            self.write_part(0, "")?;
        }
        self.puzzles += 1;
        let game = row.puzzle().game();
        self.charts.entry(game).or_insert_with(|| Charts::new(game)).add(row);
        let cell = |column: &&str| {
            row.number(column).map_or_else(|| json!(row.text(column)), |number| json!(number))
        };
        let cells: Vec<Value> =
            [json!(self.puzzles)].into_iter().chain(columns(game).iter().map(cell)).collect();
        let frames = frames(row.puzzle());
        let size = frames.first().map(|frame| [frame.width(), frame.height()]);
        // The page parses a puzzle's frames only when it shows them. No text here comes from the user.
        self.output.line(format_args!("{}\t{}", json!([game.name(), size, cells]), encode(&frames)))
    }

    /// Writes the charts and ends the page.
    pub fn finish(mut self) -> Result<()> {
        let section = |(&game, charts): (&Game, &Charts)| {
            let heading = if game == Game::Mayan { "Mayan" } else { "Same Game" };
            format!(
                "<section data-game=\"{game}\" data-columns=\"{}\">\n<h2>{heading}</h2>\n<div class=\"charts\">{}</div>\n</section>\n",
                columns(game).join(" "),
                charts.draw()
            )
        };
        let sections: String = self.charts.iter().map(section).collect();
        self.write_part(1, &sections)
    }

    /// The template before or after the puzzles. The title goes in last, so it is never expanded.
    fn write_part(&mut self, part: usize, sections: &str) -> Result<()> {
        let text = TEMPLATE.split("{puzzles}\n").nth(part).unwrap_or_default();
        let text = text
            .replace("{style}", STYLE)
            .replace("{script}", SCRIPT)
            .replace("{sections}", sections);
        self.output.text(text.replace("{title}", &self.title))
    }
}

/// Each frame as `[caption, marked, board]`. A board is its columns' symbols, each ended by `/`, and
/// marks are positions in that text. Where a board is the one before with some characters deleted,
/// their positions stand in its place, which keeps long games small.
fn encode(frames: &[Frame]) -> Value {
    let mut previous = String::new();
    let encoded = frames.iter().map(|frame| {
        let (mut text, mut marked) = (String::new(), Vec::new());
        for (x, column) in frame.columns().iter().enumerate() {
            for (y, &color) in column.iter().enumerate() {
                marked.extend(frame.is_marked(x, y).then_some(text.len()));
                text.push(frame.symbol(color));
            }
            text.push('/');
        }
        let kept = text.trim_end_matches('/');
        let board =
            deletions(&previous, kept).map_or_else(|| json!(kept), |positions| json!(positions));
        previous = kept.into();
        json!([frame.caption(), marked, board])
    });
    encoded.collect()
}

/// The positions to delete from `before` to get `after`, if that is possible.
fn deletions(before: &str, after: &str) -> Option<Vec<usize>> {
    let mut wanted = after.bytes().peekable();
    let deleted = before.bytes().enumerate().filter(|(_, byte)| wanted.next_if_eq(byte).is_none());
    let positions = deleted.map(|(position, _)| position).collect();
    wanted.next().is_none().then_some(positions)
}
