//! Whole boards after each move, and move lists.

use crate::fuzzing::cases::{self, Choices};
use crate::fuzzing::mismatch::draw;
use crate::fuzzing::{MayanEngine, Mismatch, Reach};
use crate::model::mayan::{Board, HEIGHT, Move, Puzzle, WIDTH};
use crate::reference::mayan::{Stage, cascade, distinct_moves, play};

const MOVES_PER_CASE: usize = 2;

pub(in crate::fuzzing) fn check(choices: &mut Choices, reach: &mut Reach) -> Result<(), Mismatch> {
    check_game(&mut super::backends(reach).iter_mut().collect::<Vec<_>>(), choices, reach)
}

pub(in crate::fuzzing) fn check_game(
    engines: &mut [&mut impl MayanEngine],
    choices: &mut Choices,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let mut board = cases::mayan::board(choices);
    for _ in 0..MOVES_PER_CASE {
        let Ok(case) = Puzzle::new(board, 1) else { break };
        let moves = check_move_list(engines, &case)?;
        // Most moves remove nothing, so look a little for one that does.
        let from = choices.below(moves.len().max(1));
        let mut likely = moves.iter().cycle().skip(from).take(choices.pick(&[0, 1, 6, 12]));
        let clearing = likely.find(|&&step| may_clear(&board, step)).copied();
        let step =
            clearing.unwrap_or_else(|| choices.pick(&legal_moves(&board).collect::<Vec<_>>()));
        note_features(&board, step, reach);
        board = check_move(engines, &case, step)?;
    }
    Ok(())
}

/// Compares `engine` with the reference on the move list of one board, and on every legal move.
pub fn check_mayan_board(engine: &mut impl MayanEngine, board: &Board) -> Result<(), Mismatch> {
    let Ok(case) = Puzzle::new(*board, 1) else { return Ok(()) };
    let engines = &mut [engine];
    check_move_list(engines, &case)?;
    legal_moves(board).try_for_each(|step| check_move(engines, &case, step).map(drop))
}

fn legal_moves(board: &Board) -> impl Iterator<Item = Move> {
    Move::all().filter(|step| board.color(step.x(), step.y()).is_some())
}

/// A cheap guess: one of the two blocks arrives next to its own colour in its new column or beyond.
fn may_clear(board: &Board, step: Move) -> bool {
    let meets_two = |from: usize, to: usize| {
        let Some(color) = board.color(from, step.y()) else { return false };
        let is =
            |x: usize, dy: isize| board.color(x, step.y().wrapping_add_signed(dy)) == Some(color);
        let beyond = |distance: usize| (to + distance * to).wrapping_sub(distance * from);
        is(to, 1) && (is(to, 2) || is(to, -1))
            || is(to, -1) && is(to, -2)
            || is(beyond(1), 0) && is(beyond(2), 0)
    };
    meets_two(step.x(), step.target_x()) || meets_two(step.target_x(), step.x())
}

fn check_move_list(
    engines: &mut [&mut impl MayanEngine],
    case: &Puzzle,
) -> Result<Vec<Move>, Mismatch> {
    let expected = distinct_moves(case.board());
    for engine in engines {
        if let Some(found) = engine.distinct_moves(case.board()) {
            Mismatch::unless_equal(
                format_args!("the distinct moves of {}", engine.name()),
                case,
                &expected,
                &found,
            )?;
        }
    }
    Ok(expected)
}

fn check_move(
    engines: &mut [&mut impl MayanEngine],
    case: &Puzzle,
    step: Move,
) -> Result<Board, Mismatch> {
    let expected = play(case.board(), step).unwrap_or(*case.board());
    for engine in engines {
        let found = engine.play(case.board(), step);
        if !expected.columns().eq(&found) {
            let found =
                draw(&found, |color| if color == 0 { ". ".into() } else { format!("{color:X} ") });
            return Err(Mismatch::new(
                format_args!("move {step} by {}", engine.name()),
                case,
                expected,
                found,
            ));
        }
    }
    Ok(expected)
}

fn note_features(board: &Board, step: Move, reach: &mut Reach) {
    let stages = cascade(board, step);
    reach.note_level("cascade depth", stages.len());
    reach.note_if(board.color(step.target_x(), step.y()).is_none(), "drag into a gap");
    reach.note_if(board.columns().any(|column| column.len() == HEIGHT), "full column");
    reach.note_if(board.blocks() == WIDTH * HEIGHT, "full board");
    reach.note_if(step.y() == HEIGHT - 1, "move in the top row");
    for stage in &stages {
        reach.note_if(has_cross(stage), "cross");
        reach.note_if(stage.removed.iter().any(|column| column[HEIGHT - 1]), "run in the top row");
    }
}

/// Whether some block lies in both a row and a column of three.
fn has_cross(Stage { grid, removed }: &Stage) -> bool {
    let is_in_run = |line: &[u8], at: usize| {
        let around = &line[at.saturating_sub(2)..line.len().min(at + 3)];
        around.windows(3).any(|three| three == [line[at]; 3])
    };
    (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))).any(|(x, y)| {
        removed[x][y] && is_in_run(&grid[x], y) && is_in_run(&grid.map(|column| column[y]), x)
    })
}
