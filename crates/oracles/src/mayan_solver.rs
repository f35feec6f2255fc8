//! Answers, lengths, counts and figures, against searches that prune nothing.

use tilefall_checker::reference::mayan as reference;
use tilefall_checker::verify::{self, Verdict};
use tilefall_fuzzing::Mismatch;
use tilefall_fuzzing::cases::mayan::Ground;
use tilefall_fuzzing::cases::{self, Choices};
use tilefall_model::mayan::{Answer, Puzzle, Rules};
use tilefall_model::{Certificate, OutOfBudget};
use tilefall_solver::engine::mayan::{Compact, Position, Wide, with_layout};
use tilefall_solver::mayan::{Searchable, Solver};

use super::mayan_figures::Enumerator;
use crate::Reach;
use crate::setup::{ONE_THREAD, TINY_MEMORY, TWO_THREADS, WORK};

pub(crate) fn check(choices: &mut Choices, reach: &mut Reach) -> Result<(), Mismatch> {
    let (rules, shares) = (choices.pick(Rules::ALL), choices.one_in(16));
    let puzzle = cases::mayan::puzzle(Ground::any(choices), choices);
    crate::setup::note_ground(puzzle.board(), reach);
    // Beyond this even the engine takes long, and the reference could confirm nothing.
    let moves = puzzle.moves().min(match reference::distinct_moves(puzzle.board()).len() {
        49.. => 3,
        29.. => 4,
        choices if choices > 20 || puzzle.board().blocks() > 15 => 5,
        _ => 7,
    });
    let puzzle = Puzzle::new(*puzzle.board(), moves).unwrap_or(puzzle);

    with_layout!(puzzle.board(), layout => check_refutations(layout, &puzzle, reach))?;

    let on_backend = |backend| {
        (
            tilefall_solver::Backend::name(backend),
            Solver::new(&ONE_THREAD.clone().with_backend(backend)),
        )
    };
    let mut solvers: Vec<_> = crate::setup::backends(reach).into_iter().map(on_backend).collect();
    solvers.push(("a tiny table", Solver::new(&ONE_THREAD.clone().with_memory(TINY_MEMORY))));
    if shares {
        reach.note("two threads");
        solvers.push(("two threads", Solver::new(&TWO_THREADS).always_sharing(64).clone()));
    }
    if shares || puzzle.board().blocks() <= 12 {
        solvers.push((
            "two threads and a split of one move",
            Solver::new(&TWO_THREADS).always_sharing(1),
        ));
    }
    let mut answers = Vec::new();
    for (name, solver) in &mut solvers {
        answers.push((*name, decided(&puzzle, solver.solve(&puzzle, rules))?));
    }
    check_answer(&puzzle, rules, &answers, reach)?;
    check_analysis(&puzzle, &mut solvers, reach)
}

/// If r moves are too few for a board, r - 1 are too few after each move. That takes no reference,
/// so it is cheap enough to ask of all the boards one move from the puzzle's.
fn check_refutations<L: Searchable>(
    layout: L,
    puzzle: &Puzzle,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let (start, mut solver) = (Position::new(layout, puzzle.board()), Solver::new(&ONE_THREAD));
    let deepest = match start.distinct().count() {
        ..=28 => 4,
        29..=48 => 3,
        _ => 2,
    };
    let mut clears = |position, moves| solver.clears_within(position, moves) == Ok(true);
    for position in start.distinct().each().map(|pair| start.play(pair)).chain([start]) {
        let too_few = (1..=deepest).take_while(|&moves| !clears(position, moves));
        let Some(moves) = too_few.last() else { continue };
        reach.note_level("refutation followed at depth", moves as usize);
        let mut steps = position.moves();
        if let Some((step, _)) = steps.find(|&(_, pair)| clears(position.play(pair), moves - 1)) {
            let case = Puzzle::new(position.to_board(), moves as usize).unwrap_or(*puzzle);
            let expected = format!("a solution that starts with {step}");
            return Err(Mismatch::new("a refutation", &case, expected, "none"));
        }
    }
    Ok(())
}

fn decided<T>(puzzle: &Puzzle, result: Result<T, OutOfBudget>) -> Result<T, Mismatch> {
    result.map_err(|limit| Mismatch::new("a search without limits", puzzle, "an answer", limit))
}

fn check_answer(
    puzzle: &Puzzle,
    rules: Rules,
    answers: &[(&str, Answer)],
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let expected = reference::solve(puzzle, rules, WORK).ok();
    reach.note(match expected {
        Some(Answer::Solved(_)) => "answer compared: solvable",
        Some(Answer::Unsolvable) => "answer compared: unsolvable",
        None => "skipped: answer too costly for the reference",
    });
    if let Some(expected) = &expected {
        let found = decided(puzzle, verify::answer(puzzle, rules, &ONE_THREAD))?;
        let question = format_args!("the checker's {rules:?} answer");
        Mismatch::unless_equal(question, puzzle, expected, &found)?;
    }
    // Without the reference's answer, the solvers must at least agree with each other.
    let expected = expected.as_ref().unwrap_or(&answers[0].1);
    match answers.iter().find(|(_, answer)| answer != expected) {
        Some((name, found)) => Err(Mismatch::new(
            format_args!("the {rules:?} answer with {name}"),
            puzzle,
            expected,
            found,
        )),
        None => Ok(()),
    }
}

fn check_analysis(
    puzzle: &Puzzle,
    solvers: &mut [(&str, Solver)],
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let analysis = decided(puzzle, solvers[0].1.analyze(puzzle))?;
    for (name, solver) in &mut solvers[1..] {
        Mismatch::unless_equal(
            format_args!("the analysis with {name}"),
            puzzle,
            &analysis,
            &decided(puzzle, solver.analyze(puzzle))?,
        )?;
    }
    if Compact::holding(puzzle.board()).is_some() {
        // With a warm table, which then holds two layouts.
        let wide = solvers[0].1.analyze_in(Wide(puzzle.board().variant()), puzzle);
        Mismatch::unless_equal(
            "the analysis in the wide layout",
            puzzle,
            &analysis,
            &decided(puzzle, wide)?,
        )?;
    }
    let shortest = analysis.as_ref().map(|analysis| analysis.puzzle.moves());
    if let Some(analysis) = &analysis {
        reach.note_level("shortest solution", analysis.puzzle.moves());
        if let Ok(count) = reference::count_solutions(&analysis.puzzle, WORK / 4) {
            Mismatch::unless_equal("the number of solutions", puzzle, count, analysis.solutions)?;
        }
        if let Some(verdict) =
            crate::setup::verdict(&Certificate::Mayan(analysis.certificate()), reach)
        {
            Mismatch::unless_equal(
                "the verdict on the certificate",
                puzzle,
                Verdict::Verified,
                verdict,
            )?;
        }
    }
    let mut enumerator = Enumerator::new(WORK);
    for moves in 1..=puzzle.moves() {
        let Some(figures) = enumerator.figures(*puzzle.board(), moves) else {
            reach.note("skipped: figures too costly for the reference");
            return Ok(());
        };
        let is_solvable = figures.solutions > 0;
        Mismatch::unless_equal(
            format_args!("whether the shortest solution has {moves} moves"),
            puzzle,
            is_solvable,
            shortest == Some(moves),
        )?;
        match &analysis {
            Some(analysis) if is_solvable && !figures.agree_with(analysis) => {
                return Err(Mismatch::new(
                    "the figures",
                    puzzle,
                    format!("{figures:#?}"),
                    format!("{analysis:#?}"),
                ));
            }
            Some(analysis) if is_solvable => {
                super::level_figures::check(&analysis.puzzle, &mut enumerator, reach)?;
                break;
            }
            _ => {}
        }
    }
    reach.note("figures compared");
    Ok(())
}
