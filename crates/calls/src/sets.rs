//! The calls on finished puzzles.

use std::fmt;

use serde_json::json;
use tilefall_checker::verify::{self, Verdict};
use tilefall_levels::report::{self, COLUMNS, Kind, NoRow, Row, Value, each_row};
use tilefall_model::formats::{Input, SetLines, SetReader};
use tilefall_model::{Error, Frame, Game, Limits, LineError, OutOfBudget};
use tilefall_pages::{Pack, draft_picture};

use crate::arguments::Positive;
use crate::level::LevelLine;
use crate::request::lone_line;
use crate::{Failure, Request, Results};

pub(crate) fn verify(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (line, mut options) = (request.line("puzzle")?, verify::Options::default());
    options.pruning = !request.flags.take_or("no-pruning", false)?;
    options.work = request.flags.take_or("work", options.work)?;
    let resources = request.finish()?;
    let verdict = match line.parse() {
        Ok(puzzle) => verify::check(&puzzle, &options, &resources),
        Err(LineError::Illegal(why)) => Verdict::Refuted(why),
        Err(LineError::Unreadable(why)) => return Err(Failure::Input(why)),
    };
    let (verdict, reason) = match verdict {
        Verdict::Verified => ("verified", None),
        Verdict::Refuted(why) => ("false", Some(why)),
        Verdict::Unverified(limit @ (OutOfBudget::Time | OutOfBudget::Interrupted)) => {
            return Err(limit.into());
        }
        Verdict::Unverified(limit) => ("unverified", Some(limit.to_string())),
    };
    Ok(results.give(format_args!(r#"{{"verdict":"{verdict}","reason":{}}}"#, json!(reason)))?)
}

pub(crate) fn figures(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (set, mut options) = (request.set("puzzles")?, report::Options::default());
    options.par = request.flags.take::<Positive>("par")?.map(|work| work.0);
    let resources = request.finish()?;
    let Some(set) = set else { return Ok(()) };
    Ok(each_row(set, &options, &resources, |line| match &line.value {
        Ok(row) => results.give(RowJson(row)),
        Err(NoRow::OutOfBudget(limit)) => Err((*limit).into()),
        Err(why) => Err(line.error(why)),
    })?)
}

/// Prints a report's row as a JSON object, in the order of the columns.
pub struct RowJson<'a>(pub &'a Row);

impl fmt::Display for RowJson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, (column, value)) in COLUMNS.iter().zip(self.0.values()).enumerate() {
            write!(f, r#"{}"{}":"#, if at == 0 { '{' } else { ',' }, column.name)?;
            match value {
                Value::Empty => f.write_str("null"),
                Value::Text(text) if text.is_empty() => f.write_str("null"),
                Value::Text(digits) if matches!(column.kind, Kind::Digits) => f.write_str(digits),
                Value::Text(text) => write!(f, "{}", json!(text)),
                Value::Integer(integer) => write!(f, "{integer}"),
                Value::Real(real) => write!(f, "{}", json!(real)),
            }?;
        }
        f.write_str("}")
    }
}

/// A true puzzle gets the picture of `export`. Any other level gets one that claims nothing.
pub(crate) fn svg(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let line = LevelLine::take(&mut request, None)?;
    let (frame, rules, fields) = if line.game == Game::Mayan {
        let level = line.mayan_board(&mut request)?.value;
        let board = level.puzzle().board();
        (Frame::from(board), board.variant().to_string(), level.user_fields().clone())
    } else {
        let entry = line.same(&mut request)?.value;
        (Frame::from(&entry.board), entry.board.size().to_string(), entry.user_fields)
    };
    let picture = match Pack::read("", lone_line(line.json), &request.finish()?) {
        Ok(pack) => pack.pictures().collect(),
        Err(Error::OutOfBudget(limit)) => return Err(limit.into()),
        Err(_) => draft_picture(&frame, fields.text("name"), &rules),
    };
    Ok(results.give(json!(picture))?)
}

/// The puzzles in a set's text, each as it was written.
pub(crate) fn read(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (set, resources) = (request.set("puzzles")?, request.finish()?);
    Ok(set.map_or(Ok(()), |set| give_lines(set, &resources, results))?)
}

/// The call `read` for a set that is not an argument.
pub fn give_lines(set: Input, resources: &Limits, results: &mut Results) -> Result<(), Error> {
    for line in SetLines::new(set) {
        resources.check()?;
        let line = line?;
        line.certificate()?;
        results.give(line.value)?;
    }
    Ok(())
}

/// Each puzzle as the commands write it.
pub(crate) fn write(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (set, resources) = (request.set("puzzles")?, request.finish()?);
    for line in set.into_iter().flat_map(SetReader::new) {
        resources.check()?;
        results.give(line?.value)?;
    }
    Ok(())
}
