//! Pasted text as sketches.

use serde_json::json;
use tilefall_model::formats::same::{Entry, SameReader};
use tilefall_model::formats::{Input, LevelReader};
use tilefall_model::mayan::{MAX_MOVES, Variant};
use tilefall_model::same::LETTERS;
use tilefall_model::{Error, Result, UserFields};

use super::data;
use super::sketch::{Rules, Sketch};
use crate::{Failure, Request, Results};

/// The levels in `text`, with their names. What the text does not say is as in `sketch`.
///
/// It reads what `certify` reads, for that variant or another. It also reads one bare grid that
/// `certify` would refuse for its width, its floating blocks or its runs, since the board shows those.
pub(super) fn paste(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (text, open): (String, Sketch) =
        (data(&mut request, "text")?, data(&mut request, "sketch")?);
    request.finish()?;
    let levels = match open.variant() {
        Ok(own) => mayan(&text, own).or_else(|cause| {
            let named = || Variant::NAMED.iter().find_map(|&(_, other)| mayan(&text, other).ok());
            bare_grid(&text, &open).or_else(named).ok_or(cause)
        }),
        Err(_) => same(&text, &open).or_else(|cause| bare_grid(&text, &open).ok_or(cause)),
    };
    let levels = levels.map_err(|error| match error {
        Error::Input { line, cause, .. } => Error::Invalid(format!("line {line}: {cause}")),
        error => error,
    });
    for (sketch, fields) in levels? {
        results.give(json!({"sketch": sketch, "name": fields.text("name")}))?;
    }
    Ok(())
}

type Levels = Vec<(Sketch, UserFields)>;

fn input(text: &str) -> Input {
    Input::decoded("text", text.into())
}

fn mayan(text: &str, variant: Variant) -> Result<Levels> {
    let levels = LevelReader::new(input(text), variant, Some(MAX_MOVES));
    levels
        .map(|level| level.map(|it| it.value))
        .map(|level| {
            level.map(|it| (Sketch::of_mayan(it.puzzle().board()), it.user_fields().clone()))
        })
        .collect()
}

fn same(text: &str, open: &Sketch) -> Result<Levels> {
    let level = |entry: Entry| {
        let mut sketch = Sketch::of_same(&entry.board, entry.scoring);
        if entry.scoring == Default::default() {
            sketch.rules = open.rules.clone();
        }
        (sketch, entry.user_fields)
    };
    SameReader::new(input(text)).entries().map(|entry| Ok(level(entry?.value))).collect()
}

/// Rows of one length, of one symbol a cell, and nothing else.
fn bare_grid(text: &str, open: &Sketch) -> Option<Levels> {
    let (mut lines, mut rows) = (input(text.trim()), Vec::<Vec<u8>>::new());
    while lines.advance().ok()? {
        rows.push(lines.line().bytes().filter(|byte| !b" \t,;".contains(byte)).collect());
    }
    rows.reverse();
    let (width, cells) = (rows.first()?.len(), rows.concat());
    let is_mayan = matches!(open.rules, Rules::Mayan { .. });
    let colors: Vec<u8> = if cells.iter().any(u8::is_ascii_digit) {
        b"123456789A".into()
    } else if is_mayan {
        (b'A'..=b'Z').filter(|letter| *letter != b'X' && cells.contains(letter)).collect()
    } else {
        LETTERS.into()
    };
    let content = |symbol: u8| match symbol {
        b'.' => Some(0),
        b'X' => Some(-1),
        _ => colors.iter().position(|&color| color == symbol).map(|at| at as i8 + 1),
    };
    if rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let column = |x: usize| {
        let mut column = rows.iter().map(|row| content(row[x])).collect::<Option<Vec<i8>>>()?;
        while column.pop_if(|content| *content == 0).is_some() {}
        Some(column)
    };
    let columns = (0..width).map(column).collect::<Option<_>>()?;
    let mut sketch = Sketch { columns, height: rows.len(), rules: open.rules.clone() };
    if let Ok(own) = open.variant() {
        let variants = [own].into_iter().chain(Variant::NAMED.map(|(_, variant)| variant));
        let model = variants.into_iter().find(|it| it.width() == width).unwrap_or(own);
        sketch.height = sketch.height.max(model.height());
        sketch.rules = Rules::Mayan { vertical: model.is_vertical() };
    }
    sketch.contents().ok().map(|_| vec![(sketch, UserFields::default())])
}
