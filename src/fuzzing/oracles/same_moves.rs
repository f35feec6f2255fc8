//! Clusters, and whole boards after any legal move.

use crate::fuzzing::cases::{self, Choices};
use crate::fuzzing::mismatch::draw;
use crate::fuzzing::{Mismatch, Reach, SameEngine};
use crate::model::same::{Board, Cell, Cluster, letter};
use crate::reference::same::{cluster_cells, clusters, play};

/// Large boards get fewer moves, so that all cases take about as long.
const CELLS_PER_CASE: usize = 60;

pub(in crate::fuzzing) fn check(choices: &mut Choices, reach: &mut Reach) -> Result<(), Mismatch> {
    check_game(&mut super::backends(reach).iter_mut().collect::<Vec<_>>(), choices, reach)
}

pub(in crate::fuzzing) fn check_game(
    engines: &mut [&mut impl SameEngine],
    choices: &mut Choices,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let picks = [(); 3].map(|()| (choices.below(256), choices.below(256)));
    let mut board = cases::same::board(choices);
    let size = board.size();
    reach.note_if(size.width() > 16, "wider than 16");
    reach.note_if(size.height() == 16, "full column of 16");
    for (cluster, ball) in picks.into_iter().take(CELLS_PER_CASE.div_ceil(size.cells())) {
        let clusters = check_clusters(engines, &board)?;
        let Some(cluster) = clusters.get(cluster % clusters.len().max(1)) else { break };
        let after =
            check_move(engines, &board, cluster_cells(&board, cluster.cell)[ball % cluster.balls])?;
        let width = |board: &Board| {
            board.cells().iter().step_by(size.height()).filter(|&&color| color != 0).count()
        };
        reach.note_level("columns closed", width(&board) - width(&after));
        reach.note_if(width(&after) == 0, "board cleared");
        reach.note_if(cluster.balls >= 32, "cluster of 32 or more");
        board = after;
    }
    Ok(())
}

/// Compares `engine` with the reference on one board: its clusters, every move, and greedy play.
pub fn check_same_board(engine: &mut impl SameEngine, board: &Board) -> Result<(), Mismatch> {
    let engines = &mut [engine];
    for cluster in check_clusters(engines, board)? {
        check_move(engines, board, cluster.cell)?;
    }
    super::same_greedy::check_greedy(engines, board).map(drop)
}

fn check_clusters(
    engines: &mut [&mut impl SameEngine],
    board: &Board,
) -> Result<Vec<Cluster>, Mismatch> {
    let expected = clusters(board);
    for engine in engines {
        if let Some(found) = engine.clusters(board) {
            Mismatch::unless_equal(
                format_args!("the clusters of {}", engine.name()),
                board,
                &expected,
                &found,
            )?;
        }
    }
    Ok(expected)
}

fn check_move(
    engines: &mut [&mut impl SameEngine],
    board: &Board,
    cell: Cell,
) -> Result<Board, Mismatch> {
    let expected = play(board, cell).map_or_else(|| board.clone(), |(after, _)| after);
    for engine in engines {
        let mut found = engine.play(board, cell);
        found.resize(found.len().max(board.size().width()), Vec::new());
        if !expected.columns().eq(&found) {
            let found = draw(&found, |color| letter(color).into());
            return Err(Mismatch::new(
                format_args!("the move at {cell} by {}", engine.name()),
                board,
                expected,
                found,
            ));
        }
    }
    Ok(expected)
}
