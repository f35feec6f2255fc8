//! The calls that search one level.

use std::iter::once;

use serde_json::json;
use tilefall_levels::certify::improve;
use tilefall_levels::certify::mayan::{Certified, certify_levels};
use tilefall_levels::certify::same::certify_each;
use tilefall_model::mayan::Rules;
use tilefall_model::{Certificate, Game};
use tilefall_solver::mayan::Solver;
use tilefall_solver::same::{Effort, par};

use crate::arguments::{Positive, Seconds, optimize_budget};
use crate::level::{LevelLine, unless_cleared};
use crate::{Failure, Request, Results};

/// The moves to try for a Same Game hint: a few hundredths of a second.
const HINT_WORK: u64 = 50_000;

/// The level, and the option `moves`, which only Mayan has.
fn level_and_moves<'a>(request: &mut Request<'a>) -> Result<(LevelLine<'a>, Option<i64>), Failure> {
    let moves = request.flags.take("moves")?;
    let line = LevelLine::take(request, moves.and(Some(Game::Mayan)))?;
    if line.game == Game::Same && moves.is_some() {
        return Err(Failure::Input("--moves is for Mayan".into()));
    }
    Ok((line, moves))
}

pub(crate) fn certify(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (line, moves) = level_and_moves(&mut request)?;
    if line.game == Game::Same {
        let entry = line.same(&mut request)?;
        return Ok(certify_each(once(Ok(entry)), &request.finish()?, |renewed| {
            results.give(Certificate::Same(renewed.value.certificate))
        })?);
    }
    let level = line.mayan(&mut request, moves)?;
    Ok(certify_levels(once(Ok(level)), None, &request.finish()?, |certified, _| {
        results.give_or_null(match certified.value {
            Certified::Solved(puzzle) => Some(puzzle),
            Certified::Unsolvable(_) => None,
            Certified::OutOfBudget(limit) => return Err(limit.into()),
        })
    })?)
}

/// For Same Game it is the first move of the best game that `work` finds.
pub(crate) fn hint(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let (line, moves) = level_and_moves(&mut request)?;
    let first = if line.game == Game::Mayan {
        // A player with no move left may still ask.
        let is_spent = moves.map_or(line.field("moves") == Some(json!(0)), |moves| moves == 0);
        let moves = if is_spent { Some(1) } else { moves };
        let level = unless_cleared(line.mayan(&mut request, moves))?.filter(|_| !is_spent);
        let resources = request.finish()?;
        let answer = level.map(|it| Solver::new(&resources).solve(it.puzzle(), Rules::Shortest));
        answer.transpose()?.and_then(|answer| Some(json!(answer.moves()?.first()?.numbers())))
    } else {
        let Positive::<{ u64::MAX }>(work) = request.flags.take_or("work", Positive(HINT_WORK))?;
        let entry = unless_cleared(line.same(&mut request))?;
        let resources = request.finish()?;
        let game = entry.map(|entry| par(&entry.board, work, entry.scoring, &resources));
        let first = game.transpose()?.and_then(|game| game.cells().first().copied());
        first.map(|cell| json!([cell.row, cell.column]))
    };
    Ok(results.give_or_null(first)?)
}

pub(crate) fn optimize(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let line = LevelLine::take(&mut request, Some(Game::Same))?;
    if line.game == Game::Mayan {
        return Err(Failure::Input("this is a Mayan puzzle; `optimize` is for Same Game".into()));
    }
    let entry = line.same(&mut request)?.value;
    let work = request.flags.take::<Positive>("work")?.map(|work| work.0);
    let time = request.flags.take("seconds")?.map(|Seconds(time)| time);
    if work.is_some() && time.is_some() {
        return Err(Failure::Input("'--seconds' cannot be used with '--work'".into()));
    }
    let exact = request.flags.take_or("exact", false)?;
    let mut effort = Effort::new(optimize_budget(work, time, exact));
    (effort.seed, effort.exact, effort.scoring) = (request.seed()?, exact, entry.scoring);
    let attempt = improve(&entry, 1, &effort, &request.finish()?, |_, _| {});
    attempt.cut_short.map_or(Ok(()), Err)?;
    Ok(results.give(Certificate::Same(attempt.certificate))?)
}
