//! All that the studio shows of one sketch, and puzzles near it.

use std::time::Duration;

use serde_json::{Map, Value, json};
use tilefall_checker::verify::claims::is_seen_cleared;
use tilefall_levels::certify::improve;
use tilefall_levels::generate::{self, Draft};
use tilefall_levels::report::{Conditions, NoRow, Options, Row};
use tilefall_levels::stars;
use tilefall_model::formats::same::Entry;
use tilefall_model::mayan::{self, Puzzle, check_moves};
use tilefall_model::{
    Certificate, Error, Game, MayanCertificate, Origin, Result, SameCertificate, UserFields,
};
use tilefall_solver::Resources;
use tilefall_solver::engine::mayan::{distinct_moves, play};
use tilefall_solver::mayan::Solver;
use tilefall_solver::same::{Budget, Effort};

use super::data;
use super::lines::measure_one;
use super::sketch::{Drawn, Sketch};
use crate::arguments::Positive;
use crate::{Failure, Request, Results, RowJson};

/// The moves to try for the par of a Same Game, after each edit.
const PAR_WORK: u64 = 100_000;
/// Progress that comes sooner would only keep the page from the answer.
const SILENCE: Duration = Duration::from_millis(30);
const MOST_SUGGESTIONS: u64 = 1000;

fn drawn_here() -> Origin {
    Origin::new(&json!({"command": "studio"}))
}

/// Gives parts of the page's `Proof`, each of which adds to those before.
///
/// `claims` is a certificate that the sketch has had. It is given back if it is still true, so that a
/// level keeps its origin, and a Same Game its game unless `work` finds a better one. `fields` are
/// those of the user's own that figures depend on.
pub(super) fn inspect(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let sketch: Sketch = data(&mut request, "sketch")?;
    let claims = data::<Option<String>>(&mut request, "claims")?.and_then(|it| it.parse().ok());
    let mut fields = UserFields::default();
    for (name, value) in data::<Option<Map<_, _>>>(&mut request, "fields")?.unwrap_or_default() {
        fields.set(&name, value);
    }
    let most = check_moves(request.flags.required::<i64>("moves")?)?;
    let work = request.flags.take::<Positive>("work")?.map(|work| work.0);
    let resources = request.finish()?;
    Ok(match sketch.drawn()? {
        Drawn::Unfinished(proof) => results.give(proof),
        Drawn::Mayan(board) => mayan(board, most, claims, &resources, results),
        Drawn::Same(board, scoring) => same(
            Entry { scoring, user_fields: fields, ..board.into() },
            work,
            claims,
            &resources,
            results,
        ),
    }?)
}

fn mayan(
    board: mayan::Board,
    most: usize,
    claims: Option<Certificate>,
    resources: &Resources,
    results: &mut Results,
) -> Result<()> {
    if let Some((color, blocks)) = board.scarce_color() {
        let scarce = json!({"color": color, "blocks": blocks});
        return results.give(json!({"state": "none", "tooFew": most, "scarce": scarce}));
    }
    let (mut solver, started) = (Solver::new(resources), resources.now());
    // Length by length, so that a search that is cut short has still proven something.
    for moves in 1..=most {
        let study = solver.study(&Puzzle::new(board, moves)?);
        let too_few = if matches!(study, Ok(None)) { moves } else { moves - 1 };
        if study.is_err() || resources.now() > started + SILENCE {
            results.give(json!({"tooFew": too_few}))?;
        }
        let Some(study) = study? else { continue };
        let mut fresh = MayanCertificate { origin: drawn_here(), ..study.analysis.certificate() };
        if let Some(Certificate::Mayan(old)) = claims.filter(|it| it.game() == Game::Mayan)
            && old.puzzle == fresh.puzzle
        {
            fresh.origin = old.origin;
        }
        let mut more = first_moves(&board, moves, &mut solver)?;
        let numbers = |idea: &Vec<mayan::Move>| idea.iter().map(|step| step.numbers()).collect();
        more["ideas"] = json!(study.ideas.iter().map(numbers).collect::<Vec<Vec<_>>>());
        return give_solved(&row(Certificate::Mayan(fresh), resources)?, more, results);
    }
    results.give(json!({"state": "none", "tooFew": most}))
}

/// Those that begin a solution of so many `moves`, and those that remove blocks and do not.
fn first_moves(board: &mayan::Board, moves: usize, solver: &mut Solver) -> Result<Value> {
    let (backend, mut winning, mut decoys) = (solver.resources().backend(), Vec::new(), Vec::new());
    for step in distinct_moves(backend, board) {
        let Some(next) = play(backend, board, step) else { continue };
        if next.is_empty()
            || moves > 1 && solver.shortest(&Puzzle::new(next, moves - 1)?)?.is_some()
        {
            winning.push(step.numbers());
        } else if next.blocks() < board.blocks() {
            decoys.push(step.numbers());
        }
    }
    Ok(json!({"winning": winning, "decoys": decoys}))
}

fn same(
    drawn: Entry,
    work: Option<u64>,
    claims: Option<Certificate>,
    resources: &Resources,
    results: &mut Results,
) -> Result<()> {
    let scoring = drawn.scoring;
    let old = match claims {
        Some(Certificate::Same(old)) if old.board == drawn.board && old.scoring == scoring => {
            Some(SameCertificate { user_fields: drawn.user_fields.clone(), ..old })
        }
        _ => None,
    };
    let kept = old.clone().filter(|_| work.is_none());
    let row = match kept.map(|old| measure_one(Certificate::Same(old), resources)).transpose()? {
        Some(Ok(row)) => row,
        _ => {
            let is_new = old.is_none();
            let entry = old.map_or(drawn, Entry::from);
            let mut effort = Effort::new(Budget::Work(work.unwrap_or(PAR_WORK)));
            effort.scoring = scoring;
            let mut found = improve(&entry, 1, &effort, resources, |_, _| {});
            found.cut_short.map_or(Ok(()), Err)?;
            if is_new {
                found.certificate.origin = drawn_here();
            }
            row(Certificate::Same(found.certificate), resources)?
        }
    };
    let Certificate::Same(claims) = row.puzzle() else { return Ok(()) };
    // The game to step through is the one that makes the par.
    let better = stars::better_game(claims, None, resources)?;
    let is_cleared = better.as_ref().is_some_and(|game| game.remaining == 0);
    let cells = better.map_or_else(|| claims.solution.clone(), |game| game.cells());
    let game: Vec<_> = cells.iter().map(|it| [it.column - 1, it.row - 1, 0]).collect();
    let clearable = (is_cleared || is_seen_cleared(claims)).then_some(true);
    let (optimal, clearable) = (claims.optimal, clearable.or(claims.clearable));
    let more = json!({"ideas": [game], "optimal": optimal, "clearable": clearable});
    give_solved(&row, more, results)
}

fn row(puzzle: Certificate, resources: &Resources) -> Result<Row> {
    measure_one(puzzle, resources)?.map_err(|why| match why {
        NoRow::OutOfBudget(limit) => limit.into(),
        why => Error::Invalid(why.to_string()),
    })
}

fn give_solved(row: &Row, mut proof: Value, results: &mut Results) -> Result<()> {
    proof["state"] = "solved".into();
    let mut claims = row.puzzle().clone();
    *claims.user_fields_mut() = UserFields::default();
    proof["claims"] = claims.to_string().into();
    proof["pile"] = row.puzzle().pile_id().to_string().into();
    let (fields, figures) = (proof.to_string(), RowJson(row));
    results.give(format_args!(r#"{{"figures":{figures},{}"#, &fields[1..]))
}

/// The call `suggest`, for a sketch that may hold floating blocks and runs.
pub(super) fn suggest(mut request: Request, results: &mut Results) -> Result<(), Failure> {
    let sketch: Sketch = data(&mut request, "sketch")?;
    let locked: Option<Vec<_>> = data(&mut request, "lock")?;
    let draft = Draft::new(sketch.variant()?, &sketch.contents()?)?;
    let draft = draft.locking(&locked.unwrap_or_default())?;
    let conditions = Conditions::new(request.flags.take_each("where")?, Options::default());
    let Positive::<MOST_SUGGESTIONS>(count) = request.flags.required("count")?;
    let (moves, filter) = (request.flags.required("moves")?, conditions.filter(Game::Mayan)?);
    for found in generate::suggest(draft, moves, &filter, &request.finish()?)?.take(count as usize)
    {
        results.give(found?.puzzle)?;
    }
    Ok(())
}
