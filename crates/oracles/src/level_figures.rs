//! The level figures straight from their definitions: every shortest solution is listed, and each
//! of its moves is replayed on the reference.

use std::collections::{BTreeMap, BTreeSet};

use tilefall_checker::reference::mayan::{Stage, cascade, distinct_moves, play};
use tilefall_fuzzing::Mismatch;
use tilefall_model::mayan::{Board, Heading, MAX_COLORS, Move, Outline, Puzzle, STONE};
use tilefall_solver::mayan::{Solver, THEMES, theme_names};

use super::mayan_figures::Enumerator;
use crate::Reach;
use crate::setup::ONE_THREAD;

const MOST_SOLUTIONS: u64 = 300;

type Turn = (Board, Move);

/// `puzzle` takes exactly its n moves, and `enumerator` has counted its solutions.
pub(crate) fn check(
    puzzle: &Puzzle,
    enumerator: &mut Enumerator,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let (board, moves) = (*puzzle.board(), puzzle.moves());
    let Ok(Some(found)) = Solver::new(&ONE_THREAD).study(puzzle) else {
        return Err(Mismatch::new("the level figures", puzzle, "some", "none"));
    };
    if found.analysis.solutions > MOST_SOLUTIONS {
        return Ok(());
    }
    let solutions = solutions(board, moves, enumerator);
    let mut ideas = BTreeMap::new();
    for solution in &solutions {
        let mut idea: Vec<_> = solution.iter().map(|&turn| description(turn)).collect();
        idea.sort();
        ideas.entry(idea).or_insert_with(|| solution.iter().map(|turn| turn.1).collect::<Vec<_>>());
    }
    let mut ideas: Vec<_> = ideas.into_values().collect();
    ideas.sort();
    let finale = solutions.iter().map(|solution| solution[moves - 1].0.blocks()).min().unwrap_or(0);
    let is_decoy = |step: &Move| {
        is_match((board, *step)) && solutions.iter().all(|solution| solution[0].1 != *step)
    };
    let decoys = distinct_moves(&board).into_iter().filter(is_decoy).count();
    let is_needed = |theme: &&str| {
        solutions.iter().all(|solution| solution.iter().any(|&turn| has_theme(turn, theme)))
    };
    let themes: Vec<&str> = THEMES.into_iter().filter(is_needed).collect();
    themes.iter().for_each(|theme| reach.note(theme));
    reach
        .note_if(ideas.len() > 1 && ideas.len() < solutions.len(), "several ideas, some reordered");
    let outline = Outline::of(&board);
    Mismatch::unless_equal(
        "ideas, finale, decoys, themes, peaks and symmetry",
        puzzle,
        (&ideas, finale, decoys, themes, peaks_and_symmetry(&board)),
        (
            &found.ideas,
            found.finale,
            found.decoys,
            theme_names(found.themes).collect(),
            (outline.peaks(), outline.is_symmetric()),
        ),
    )?;
    let bits = tries(board, moves, enumerator).log2();
    let rating = moves as f64 + 2.0 * bits / (bits + 2.0 * moves as f64 - 1.0);
    if (rating - found.rating).abs() > 0.000_501 {
        return Err(Mismatch::new("the rating", puzzle, rating, found.rating));
    }
    Ok(())
}

/// In contest order.
fn solutions(board: Board, moves: usize, enumerator: &mut Enumerator) -> Vec<Vec<Turn>> {
    if moves == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for step in distinct_moves(&board) {
        let Some(next) = play(&board, step) else { continue };
        if enumerator.figures(next, moves - 1).is_some_and(|rest| rest.solutions > 0) {
            let rests = solutions(next, moves - 1, enumerator).into_iter();
            all.extend(rests.map(|rest| [vec![(board, step)], rest].concat()));
        }
    }
    all
}

fn description((board, step): Turn) -> (bool, usize, [Option<u8>; 2]) {
    let mut cells = [(step.x(), step.y()), step.target()];
    cells.sort();
    (step.heading() == Heading::Up, cells[0].0, cells.map(|(x, y)| board.color(x, y)))
}

fn peaks_and_symmetry(board: &Board) -> (usize, bool) {
    let heights: Vec<usize> = board.columns().map(<[u8]>::len).collect();
    let is_peak = |&x: &usize| {
        let next_other = heights[x..].iter().find(|&&height| height != heights[x]);
        (x == 0 || heights[x - 1] < heights[x]) && *next_other.unwrap_or(&0) < heights[x]
    };
    let used: Vec<usize> = (0..heights.len()).filter(|&x| heights[x] > 0).collect();
    let (first, last) = (used[0], used[used.len() - 1]);
    let is_symmetric = (first..=last).all(|x| heights[x] == heights[first + last - x]);
    ((0..heights.len()).filter(is_peak).count(), is_symmetric)
}

fn is_match((board, step): Turn) -> bool {
    !cascade(&board, step).is_empty()
}

fn matches_on(board: &Board) -> usize {
    distinct_moves(board).into_iter().filter(|&step| is_match((*board, step))).count()
}

/// The lengths of the row and of the column of equal blocks through each block that goes.
fn lines(stage: &Stage, board: &Board) -> Vec<(u8, [usize; 2])> {
    let at = |x: usize, y: usize| stage.grid.get(x).and_then(|column| column.get(y));
    let through = |(x, y): (usize, usize)| {
        let reach = |dx: isize, dy: isize| {
            let is_equal = |far: &isize| {
                at(x.wrapping_add_signed(dx * far), y.wrapping_add_signed(dy * far)) == at(x, y)
            };
            (1..).take_while(is_equal).count()
        };
        (stage.grid[x][y], [1 + reach(1, 0) + reach(-1, 0), 1 + reach(0, 1) + reach(0, -1)])
    };
    board.variant().places().filter(|&(x, y)| stage.removed[x][y]).map(through).collect()
}

fn has_theme((board, step): Turn, theme: &str) -> bool {
    let (x, y, (to_x, to_y)) = (step.x(), step.y(), step.target());
    let stages: Vec<_> = cascade(&board, step).iter().map(|stage| lines(stage, &board)).collect();
    let is_drag = board.color(to_x, to_y).is_none();
    let landing = (0..).take_while(|&row| board.color(to_x, row).is_some()).count();
    // By then the column that it left has fallen.
    let beside =
        |column: usize| board.color(column, landing + usize::from(column == x && landing >= y));
    let moved = board.color(x, y);
    match theme {
        "push" => is_drag,
        "swap" => !is_drag,
        "fall" => is_drag && y > landing,
        "cascade" => stages.len() >= 2,
        "setup" => stages.is_empty(),
        "restraint" => stages.is_empty() && matches_on(&board) > 0,
        "upward" => to_y > y,
        "pull" => is_drag && board.color(x, y + 1).is_some(),
        "drop" => is_drag && y >= landing + 3,
        "bridge" => {
            is_drag
                && moved != Some(STONE)
                && [to_x.wrapping_sub(1), to_x + 1].map(beside) == [moved; 2]
        }
        "stone" => [moved, board.color(to_x, to_y)].contains(&Some(STONE)),
        "cross" => {
            stages.iter().flatten().any(|(_, lengths)| lengths.iter().all(|&length| length >= 3))
        }
        "five" => {
            stages.iter().flatten().any(|(_, lengths)| lengths.iter().any(|&length| length >= 5))
        }
        "double" => stages.iter().any(|blocks| blocks.iter().any(|block| block.0 != blocks[0].0)),
        "chain" => stages.len() >= 4,
        other => unreachable!("the theme {other} has no naive definition"),
    }
}

/// The chance that the model player picks `step`.
fn chance((board, step): Turn, moves_left: usize) -> f64 {
    let after = |step| play(&board, step).unwrap_or(board);
    let appeal = |step: Move| {
        let left = |color| {
            after(step).columns().flatten().filter(|&&cell| usize::from(cell) == color).count()
        };
        match cascade(&board, step).first() {
            Some(_) if (1..=MAX_COLORS).any(|color| [1, 2].contains(&left(color))) => 1.0,
            Some(first) => lines(first, &board).len().pow(2) as f64,
            None if moves_left > 1 && matches_on(&after(step)) > matches_on(&board) => 3.0,
            None => 1.0,
        }
    };
    let steps = distinct_moves(&board);
    let fewest = steps.iter().map(|&step| after(step).blocks()).min();
    let greedy: Vec<Move> =
        steps.iter().copied().filter(|&step| Some(after(step).blocks()) == fewest).collect();
    let greedily = f64::from(u8::from(greedy.contains(&step))) / greedy.len() as f64;
    0.25 * greedily + 0.75 * appeal(step) / steps.iter().copied().map(appeal).sum::<f64>()
}

/// The expected tries: those to get to the next match on a solution, and those from there on.
fn tries(board: Board, moves: usize, enumerator: &mut Enumerator) -> f64 {
    let mut parts = BTreeSet::new();
    for solution in solutions(board, moves, enumerator).into_iter().filter(|_| moves > 0) {
        let length = solution.iter().take_while(|&&turn| !is_match(turn)).count() + 1;
        parts.insert(solution[..length].to_vec());
    }
    let (mut through, mut later) = (0.0, 0.0);
    for part in parts {
        let chance: f64 =
            (0..).zip(&part).map(|(done, &turn)| chance(turn, moves - done)).product();
        let (last, step) = part[part.len() - 1];
        through += chance;
        later += chance
            * play(&last, step).map_or(0.0, |next| tries(next, moves - part.len(), enumerator));
    }
    if moves == 0 { 0.0 } else { (1.0 + later) / through }
}
