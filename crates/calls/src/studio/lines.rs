//! What the lines of a pack hold. A bad line gets an answer like any other.

use serde_json::value::RawValue;
use serde_json::{Value, json};
use tilefall_levels::report::{NoRow, Options, Row, each_row};
use tilefall_model::formats::Input;
use tilefall_model::mayan::check_moves;
use tilefall_model::{Certificate, Error, Game, Result};
use tilefall_solver::Resources;

use super::data;
use super::sketch::Sketch;
use crate::level::LevelLine;
use crate::request::lone_line;
use crate::{Failure, Request, Results, RowJson};

/// One result: for each of `lines`, what the page's `Line` knows without a search.
pub(super) fn read(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (lines, resources): (Vec<String>, _) = (data(&mut request, "lines")?, request.finish()?);
    let facts = lines.iter().map(|line| Ok(resources.check().map(|()| facts(line, &resources))?));
    Ok(results.give(format_args!("[{}]", facts.collect::<Result<Vec<_>>>()?.join(",")))?)
}

fn facts(line: &str, resources: &Resources) -> String {
    let cause = match line.parse::<Certificate>() {
        Ok(puzzle) => {
            let sketch = serde_json::to_string(&Sketch::of(&puzzle)).unwrap_or_default();
            let (id, pile) = (puzzle.board_id(), puzzle.pile_id());
            let moves = match &puzzle {
                Certificate::Mayan(claims) => format!(r#","moves":{}"#, claims.puzzle.moves()),
                Certificate::Same(_) => String::new(),
            };
            return format!(
                r#"{{"isCertificate":true,"sketch":{sketch},"id":"{id}","pile":"{pile}"{moves}}}"#
            );
        }
        Err(cause) => cause.to_string(),
    };
    if !serde_json::from_str::<&RawValue>(line).is_ok_and(|json| json.get().starts_with('{')) {
        return json!({"fault": cause}).to_string();
    }
    let level = level_facts(line, cause, resources);
    level.unwrap_or_else(|cause| json!({"fault": Failure::from(cause).to_string()})).to_string()
}

/// `cause` is why the line is no certificate, which is a fault only if it poses as one.
fn level_facts(json: &str, cause: String, resources: &Resources) -> Result<Value> {
    let arguments = format!(r#"{{"level":{json}}}"#);
    let mut request = Request::new(&arguments, resources)?;
    let line = LevelLine::take(&mut request, None)?;
    let (sketch, id) = if line.game == Game::Mayan {
        let board = *line.mayan_board(&mut request)?.value.puzzle().board();
        (Sketch::of_mayan(&board), board.id())
    } else {
        let entry = line.same(&mut request)?.value;
        (Sketch::of_same(&entry.board, entry.scoring), entry.board.id())
    };
    let moves = line.field("moves").and_then(|it| check_moves(it.as_f64()? as i64).ok());
    let fault = line.field("format").map(|_| cause);
    Ok(json!({"sketch": sketch, "id": id.to_string(), "moves": moves, "fault": fault}))
}

/// The figures of each of `lines`, or why it has none.
pub(super) fn measure(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (lines, resources): (Vec<String>, _) = (data(&mut request, "lines")?, request.finish()?);
    // The other threads are for the level that is being drawn.
    let resources = resources.per_thread();
    let set = Input::decoded("lines", lines.join("\n"));
    Ok(each_row(set, &Options::default(), &resources, |line| match &line.value {
        Ok(row) => results.give(format_args!(r#"{{"figures":{}}}"#, RowJson(row))),
        Err(NoRow::False(why)) => results.give(json!({"figures": null, "fault": why})),
        Err(_) => resources
            .check()
            .map_err(Error::from)
            .and_then(|()| results.give(r#"{"figures":null}"#)),
    })?)
}

pub(super) fn measure_one(
    puzzle: Certificate,
    resources: &Resources,
) -> Result<Result<Row, NoRow>> {
    let (set, mut measured) = (lone_line(&puzzle.to_string()), None);
    each_row(set, &Options::default(), &resources.clone().with_threads(1), |line| {
        measured = Some(line.value);
        Ok(())
    })?;
    measured.ok_or_else(|| Error::invalid("the line was not read"))
}
