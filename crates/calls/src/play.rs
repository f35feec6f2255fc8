//! The calls that a game makes at every turn.

use serde_json::{Value, json};
use tilefall_checker::reference::mayan::cascade;
use tilefall_model::formats::same::Entry;
use tilefall_model::mayan::{Board, Variant};
use tilefall_model::same::{Cell, Scoring};
use tilefall_model::{Error, Game, Result};
use tilefall_solver::Backend;
use tilefall_solver::engine::{mayan, same};

use crate::level::{LevelLine, unless_cleared};
use crate::{Failure, Request, Results};

pub(crate) fn moves(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let line = LevelLine::take(&mut request, None)?;
    let moves: Vec<Value> = if line.game == Game::Mayan {
        let level = unless_cleared(line.mayan_board(&mut request))?;
        let backend = request.finish()?.backend();
        let moves = level.iter().flat_map(|it| mayan::distinct_moves(backend, it.puzzle().board()));
        moves.map(|step| json!(step.numbers())).collect()
    } else {
        let entry = unless_cleared(line.same(&mut request))?;
        let backend = request.finish()?.backend();
        let clusters = entry.iter().flat_map(|entry| same::clusters(backend, &entry.board));
        clusters.map(|cluster| json!([cluster.cell.row, cluster.cell.column])).collect()
    };
    Ok(results.give(Value::from(moves))?)
}

/// The reply states its rules and the moves that are left, so it is the level for the next move.
pub(crate) fn play(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let given = request.flags.raw("move").ok_or_else(|| Error::invalid("'move' is required"))?;
    let whole = |it: &Value| it.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i64);
    let numbers: Option<Vec<i64>> = given.as_array().and_then(|it| it.iter().map(whole).collect());
    let numbers = numbers.unwrap_or_default();
    let likely = match numbers.len() {
        2 => Some(Game::Same),
        3 => Some(Game::Mayan),
        _ => None,
    };
    let line = LevelLine::take(&mut request, likely)?;
    let misshapen = |form| Error::Invalid(format!("a move is {form}, not {given}"));
    let reply = if line.game == Game::Mayan {
        let numbers = numbers.try_into().map_err(|_| misshapen("[x, y, g]"))?;
        let level = unless_cleared(line.mayan_board(&mut request))?;
        let backend = request.finish()?.backend();
        level.map(|level| drag(backend, level.puzzle().board(), numbers))
    } else {
        let numbers = numbers.try_into().map_err(|_| misshapen("[row, column]"))?;
        let entry = unless_cleared(line.same(&mut request))?;
        let backend = request.finish()?.backend();
        // Only a caller who keeps the total can be told the new one.
        let total = line.field("total").as_ref().and_then(whole);
        entry.map(|entry| click(backend, &entry, numbers, total))
    };
    let mut reply = reply.transpose()?.unwrap_or_else(|| after_the_end(&line));
    let moves = line.field("moves").as_ref().and_then(whole).filter(|_| line.game == Game::Mayan);
    if let Some(moves) = moves {
        reply["moves"] = (moves.max(0) - i64::from(reply["illegal"].is_null())).max(0).into();
    }
    Ok(results.give(reply)?)
}

fn drag(backend: Backend, board: &Board, numbers @ [x, y, g]: [i64; 3]) -> Result<Value> {
    let variant = board.variant();
    let is_cell = |at: i64, cells: usize| (0..cells as i64).contains(&at);
    let is_drag = is_cell(x, variant.width())
        && is_cell(y, variant.height())
        && (g == 1 || g == -1 || g == 2 && variant.is_vertical());
    let step = match variant.move_from_numbers(numbers) {
        // A player can drag into the wall.
        Err(_) if is_drag => None,
        step => Some(step?),
    };
    let played = step.and_then(|step| Some((step, mayan::play(backend, board, step)?)));
    let after = played.map_or(*board, |(_, after)| after);
    let stages = played.into_iter().flat_map(|(step, _)| {
        let stages = cascade(board, step).into_iter();
        stages.map(|stage| Board::from_resting(variant, stage.grid)).chain([after])
    });
    let mut reply = json!({
        "game": "mayan",
        "board": after.numbers(),
        "stages": stages.map(|stage| stage.numbers()).collect::<Vec<_>>(),
        "removed": board.blocks() - after.blocks(),
        "cleared": after.is_empty(),
        "over": after.is_empty(),
    });
    if variant != Variant::CLASSIC {
        (reply["size"], reply["vertical"]) = (variant.size().into(), variant.is_vertical().into());
    }
    Ok(marked(reply, played.is_some()))
}

fn click(backend: Backend, entry: &Entry, at: [i64; 2], total: Option<i64>) -> Result<Value> {
    let (Entry { board, scoring, .. }, [row, column]) = (entry, at);
    let place = |at: i64, most| usize::try_from(at).ok().filter(|at| (1..=most).contains(at));
    let cell = place(row, board.size().height()).zip(place(column, board.size().width()));
    let (row, column) =
        cell.ok_or_else(|| Error::Invalid(format!("move ({row},{column}) is off the board")))?;
    let played = same::play(backend, board, Cell { row, column });
    let (after, balls) = played.as_ref().map_or((board, 0), |(after, gone)| (after, gone.balls));
    let score = if balls > 0 { same::points(scoring.formula, balls as u32) } else { 0 };
    let is_cleared = after.balls() == 0;
    let mut reply = json!({
        "game": "same",
        "board": after.rows(),
        "stages": played.iter().map(|(after, _)| after.rows()).collect::<Vec<_>>(),
        "removed": balls,
        "score": score,
        "cleared": is_cleared,
        "over": same::clusters(backend, after).is_empty(),
    });
    if let Some(total) = total {
        let bonus = if is_cleared { scoring.bonus.into() } else { 0 };
        reply["total"] = total.saturating_add(score + bonus).into();
    }
    if !scoring.has_contest_points() {
        (reply["scoring"], reply["bonus"]) = (scoring.formula.name().into(), scoring.bonus.into());
    }
    if scoring.penalty != Scoring::CONTEST.penalty {
        reply["penalty"] = scoring.penalty.name().into();
    }
    Ok(marked(reply, played.is_some()))
}

/// On a cleared board every click does nothing.
fn after_the_end(line: &LevelLine) -> Value {
    let game = line.game.name();
    let mut reply =
        json!({"game": game, "stages": [], "removed": 0, "cleared": true, "over": true});
    for name in ["board", "variant", "size", "vertical", "scoring", "bonus", "penalty", "total"] {
        if let Some(value) = line.field(name) {
            reply[name] = value;
        }
    }
    if line.game == Game::Same {
        reply["score"] = 0.into();
    }
    marked(reply, false)
}

fn marked(mut reply: Value, is_legal: bool) -> Value {
    if !is_legal {
        reply["illegal"] = true.into();
    }
    reply
}
