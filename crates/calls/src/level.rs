//! A level of either game, read by the commands' own readers.

use serde::Deserialize;
use serde_json::Value;
use tilefall_model::formats::Located;
use tilefall_model::formats::same::Entry;
use tilefall_model::mayan::{MAX_MOVES, check_moves};
use tilefall_model::same::LETTERS;
use tilefall_model::{Error, Game, Level, LineError, Result};

use crate::Request;
use crate::request::RawFields;

/// The argument `level`, before it is read.
pub struct LevelLine<'a> {
    pub json: &'a str,
    pub game: Game,
    fields: RawFields<'a>,
}

impl<'a> LevelLine<'a> {
    /// Rows of text may be of either game. If neither the line nor the options say which, `likely`
    /// does, or else their letters.
    pub fn take(request: &mut Request<'a>, likely: Option<Game>) -> Result<Self> {
        let json = request.line("level")?;
        let fields = serde_json::from_str(json).map_err(|it| Error::Invalid(it.to_string()))?;
        let mut line = Self { json, game: Game::Mayan, fields };
        let named = line.field("game").and_then(|game| game.as_str()?.parse().ok());
        line.game = request.flags.take("game")?.or(named).unwrap_or_else(|| line.guess(likely));
        Ok(line)
    }

    fn guess(&self, likely: Option<Game>) -> Game {
        let rows = self.field("board").and_then(|it| Vec::<String>::deserialize(it).ok());
        let Some(cells) = rows.map(|rows| rows.concat()) else { return Game::Mayan };
        let has_any = |names: [&str; 3]| names.iter().any(|name| self.field(name).is_some());
        let has_balls = cells.bytes().all(|cell| cell == b'.' || LETTERS.contains(&cell));
        match likely {
            _ if has_any(["scoring", "bonus", "penalty"]) => Game::Same,
            _ if has_any(["moves", "variant", "vertical"]) => Game::Mayan,
            Some(game) => game,
            None if has_balls => Game::Same,
            None => Game::Mayan,
        }
    }

    /// `None` if it is missing or null.
    pub fn field(&self, name: &str) -> Option<Value> {
        let value = serde_json::from_str::<Value>(self.fields.get(name)?.get());
        value.ok().filter(|value| !value.is_null())
    }

    /// Takes the options that choose a variant. `moves`, if given, replaces the line's own.
    pub fn mayan(&self, request: &mut Request, moves: Option<i64>) -> Result<Located<Level>> {
        let (variant, moves) = (request.flags.variant()?, moves.map(check_moves).transpose()?);
        let mut json = self.json.to_owned();
        if let Some(own) = self.fields.get("moves").filter(|_| moves.is_some()) {
            let start = own.get().as_ptr().addr() - self.json.as_ptr().addr();
            json.replace_range(start..start + own.get().len(), "null");
        }
        alone(Level::from_line(&json, variant, moves))
    }

    /// For a call that needs only the board.
    pub fn mayan_board(&self, request: &mut Request) -> Result<Located<Level>> {
        self.mayan(request, Some(MAX_MOVES as i64))
    }

    /// Takes the options that choose a scoring.
    pub fn same(&self, request: &mut Request) -> Result<Located<Entry>> {
        let entry = alone(Entry::from_line(self.json));
        let own = entry.as_ref().map(|entry| entry.value.scoring).unwrap_or_default();
        let scoring = request.flags.scoring_over(own)?;
        let entry = entry?;
        if entry.value.board.balls() == 0 {
            return Err(entry.error("the board has no balls"));
        }
        Ok(entry.map(|entry| Entry { scoring, ..entry }))
    }
}

/// The line has no place, so its errors name none.
fn alone<T>(read: Result<T, LineError>) -> Result<Located<T>> {
    let nowhere = Located { file: "".into(), line: 1, value: () };
    read.map(|value| nowhere.with(value)).map_err(|cause| nowhere.error(cause))
}

/// `None` for a board that has been cleared. That is no level, but a game ends with one, and the
/// readers refuse it last of all.
pub fn unless_cleared<T>(level: Result<Located<T>>) -> Result<Option<T>> {
    let is_cleared = |cause: &str| {
        ["blocks", "balls"].iter().any(|it| cause.ends_with(&format!("the board has no {it}")))
    };
    match level {
        Err(Error::Input { cause, .. }) if is_cleared(&cause) => Ok(None),
        level => level.map(|level| Some(level.value)),
    }
}
