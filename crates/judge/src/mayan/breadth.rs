//! Kinds of Mayan input that a suite should have, for faults that nobody listed.

use tilefall_checker::reference::mayan::{Stage, cascade, play};
use tilefall_faults::mayan::Fault;
use tilefall_model::mayan::{Answer, HEIGHT, MAX_COLORS, Puzzle, Rules, WIDTH};
use tilefall_solver::engine::mayan::{Cells, Classic, Layout, Position};
use tilefall_solver::mayan::Solver;

use super::catalogue::CONTEST_MOVES;
use super::mutants::prints;
use crate::problem::Searched;

pub(super) const CELLS: usize = WIDTH * HEIGHT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Unsolvable,
    OnlyFewerMoves,
    WastedMove,
    OneRow,
    FullColumn,
    FullBoard,
    TenColors,
    TopRowMove,
    LongCascade,
    RunOf(usize),
    FiveRealMoves,
    Slow,
    /// Each names the column at its wall.
    WayOff(usize),
    LeftAlone(usize),
}

pub(super) const KINDS: &[(&str, Kind)] = &[
    ("unsolvable", Kind::Unsolvable),
    ("solvable only in fewer moves", Kind::OnlyFewerMoves),
    ("wasted move", Kind::WastedMove),
    ("one row", Kind::OneRow),
    ("full column", Kind::FullColumn),
    ("full board", Kind::FullBoard),
    ("ten colours", Kind::TenColors),
    ("top-row move", Kind::TopRowMove),
    ("long cascade", Kind::LongCascade),
    ("run of four", Kind::RunOf(4)),
    ("run of five", Kind::RunOf(5)),
    ("five moves needed", Kind::FiveRealMoves),
    ("worst case for time", Kind::Slow),
    ("a wrong move clears all but the left column", Kind::LeftAlone(0)),
    ("a wrong move clears all but the right column", Kind::LeftAlone(WIDTH - 1)),
    ("a drag off the left edge would win", Kind::WayOff(0)),
    ("a drag off the right edge would win", Kind::WayOff(WIDTH - 1)),
];

impl Kind {
    pub(super) fn exists(self, rules: Rules, most_moves: usize) -> bool {
        match self {
            Self::OnlyFewerMoves => rules == Rules::Contest && most_moves > 1,
            Self::WastedMove => rules != Rules::Shortest && most_moves > 1,
            Self::WayOff(_) | Self::LeftAlone(_) => most_moves > 1,
            Self::FiveRealMoves | Self::Slow => most_moves == CONTEST_MOVES,
            _ => true,
        }
    }

    pub(super) fn describes(
        self,
        puzzle: &Puzzle,
        answer: &Answer,
        shortest: Option<usize>,
        solver: &mut Solver,
    ) -> Searched<bool> {
        let (board, moves) = (puzzle.board(), answer.moves().unwrap_or_default());
        let cascades = || {
            moves.iter().scan(*board, |board, &step| {
                let stages = cascade(board, step);
                *board = play(board, step)?;
                Some(stages)
            })
        };
        let is_solved = !moves.is_empty();
        Ok(match self {
            Self::WayOff(x) => return wins_by_dragging_off(puzzle, answer, x, solver),
            Self::LeftAlone(x) => {
                is_solved && !prints(puzzle, moves, &mut |it, _| it == Fault::OverlooksColumn(x))
            }
            Self::Unsolvable => shortest.is_none(),
            Self::OnlyFewerMoves => shortest.is_some() && !is_solved,
            Self::WastedMove => is_solved && shortest < Some(moves.len()),
            Self::OneRow => is_solved && board.columns().all(|column| column.len() <= 1),
            Self::FullColumn => is_solved && board.columns().any(|column| column.len() == HEIGHT),
            Self::FullBoard => is_solved && board.blocks() == CELLS,
            Self::TenColors => is_solved && board.colors() == MAX_COLORS,
            Self::TopRowMove => moves.iter().any(|step| step.y() == HEIGHT - 1),
            Self::LongCascade => cascades().any(|stages| stages.len() >= 5),
            Self::RunOf(length) => cascades().flatten().any(|stage| has_run(&stage, length)),
            Self::FiveRealMoves => shortest == Some(CONTEST_MOVES),
            Self::Slow => {
                shortest.is_none() && puzzle.moves() == CONTEST_MOVES && board.blocks() >= 30
            }
        })
    }
}

/// Whether a program that can drag a block of column `x` into nothing comes upon a solution that does
/// so, before the right one. That solution has no move to spare, so this holds under any rules.
fn wins_by_dragging_off(
    puzzle: &Puzzle,
    answer: &Answer,
    x: usize,
    solver: &mut Solver,
) -> Searched<bool> {
    let moves = answer.moves().unwrap_or_default();
    let (mut board, length) = (*puzzle.board(), answer.moves().map_or(puzzle.moves(), <[_]>::len));
    for (turn, left) in (0..length as u32).rev().enumerate().take(moves.len().max(1)) {
        let (pile, right) = (Position::new(Classic, &board), moves.get(turn));
        for y in (0..pile.height(x)).filter(|&y| right.is_none_or(|it| (x, y) < (it.x(), it.y()))) {
            let (rest, _) =
                pile.remove(<Classic as Layout>::Cells::of(1) << Classic::cell(x, y)).settle();
            if solver.clears_within(rest, left)?
                && (left == 0 || !solver.clears_within(rest, left - 1)?)
            {
                return Ok(true);
            }
        }
        board = right.and_then(|&step| play(&board, step)).unwrap_or(board);
    }
    Ok(false)
}

fn has_run(stage: &Stage, length: usize) -> bool {
    let rows = (0..HEIGHT).map(|y| (0..WIDTH).map(|x| stage.grid[x][y]).collect());
    let mut lines = stage.grid.iter().map(|column| column.to_vec()).chain(rows);
    lines.any(|line| line.chunk_by(u8::eq).any(|run| run[0] != 0 && run.len() == length))
}

#[cfg(test)]
mod tests {
    use tilefall_solver::Resources;

    use super::*;

    #[test]
    fn a_drag_off_the_edge_counts_only_where_it_wins() {
        let solver = &mut Solver::new(&Resources::default());
        let mut wins = |input: &str, x| {
            let puzzle: Puzzle = input.parse().unwrap();
            let answer = solver.solve(&puzzle, Rules::Contest).unwrap();
            wins_by_dragging_off(&puzzle, &answer, x, solver).unwrap()
        };
        assert!(wins("1  0  0  0  0  1 2 1 1 0", 4));
        assert!(!wins("1  0  0  0  0  1 2 1 1 0", 0));
        assert!(!wins("1  0  0  0  0  1 2 2 1 1 0", 4));
    }
}
