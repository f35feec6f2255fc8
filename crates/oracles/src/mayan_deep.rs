//! The search at depths that no brute force reaches.
//!
//! A path that was built backward proves that its boards can be cleared, so nothing may refute
//! them. The shortest lengths that the solver finds on it must then hold for the boards one move
//! down, for the same board in disguise, and for a solver with other resources.

use tilefall_checker::reference::mayan::{distinct_moves, play};
use tilefall_fuzzing::Mismatch;
use tilefall_fuzzing::cases::Choices;
use tilefall_fuzzing::cases::mayan::Ground;
use tilefall_model::Certificate;
use tilefall_model::mayan::{Board, MAX_COLORS, MAX_MOVES, Move, Puzzle, Rules, STONE};
use tilefall_solver::engine::mayan::{Position, Wide, with_layout, with_tight_layout};
use tilefall_solver::mayan::{Memo, Solver};

use super::mayan_pruning::{check_bound, check_predictions};
use crate::Reach;
use crate::setup::{ONE_THREAD, TINY_MEMORY, TWO_THREADS, check_threads};

/// A solver with so many nodes left. Counting nodes, not time, keeps replay the same everywhere.
struct Prober {
    name: &'static str,
    solver: Solver,
    is_always_wide: bool,
    nodes: u64,
}

impl Prober {
    /// `None` once the nodes are used up.
    fn clears(&mut self, board: &Board, moves: usize) -> Option<bool> {
        let Self { solver, nodes, .. } = self;
        if self.is_always_wide {
            let position = Position::new(Wide(board.variant()), board);
            return solver.clears_within_nodes(position, moves as u32, nodes);
        }
        with_tight_layout!(board, layout => {
            solver.clears_within_nodes(Position::new(layout, board), moves as u32, nodes)
        })
    }

    fn expect(&mut self, board: &Board, moves: usize, clears: bool) -> Result<(), Mismatch> {
        let found = self.clears(board, moves).unwrap_or(clears);
        let question = format_args!("whether {moves} moves are enough, with {}", self.name);
        Mismatch::unless_equal(question, board, clears, found)
    }
}

pub(crate) fn check(choices: &mut Choices, reach: &mut Reach) -> Result<(), Mismatch> {
    let (ground, backends) = (Ground::any(choices), crate::setup::backends(reach));
    let resources = ONE_THREAD.clone().with_backend(backends[choices.below(256) % backends.len()]);
    let nodes = if choices.one_in(16) { 1 << 16 } else { 1 << 12 };
    let prober = |name, solver| Prober { name, solver, is_always_wide: false, nodes };
    let path = crate::path::path(ground, choices);
    let (memo, predicted) = (&mut Memo::new(usize::MAX), choices.below(2 * path.len().max(1)));
    for (index, (board, _)) in path.iter().enumerate() {
        with_layout!(board, layout => {
            check_bound(layout, board, index as u32 + 1, memo, reach)?;
            if index == predicted {
                check_predictions(layout, board, index as u32, memo, &backends)?;
            }
        });
    }

    let mut warm = prober("a warm table", Solver::new(&resources));
    let lengths = shortest_lengths(&path, &mut warm, choices)?;
    let is_quick = warm.nodes > 0;
    let Some(&(board, moves)) = lengths.iter().max_by_key(|(_, moves)| moves) else {
        return Ok(());
    };
    crate::setup::note_ground(&board, reach);
    reach.note_depth(
        if board.is_classic() { "classic moves needed" } else { "wide moves needed" },
        moves,
    );

    // The checker's threads share the boards two moves down, which five moves leave room to get wrong.
    if let Some((board, moves)) = lengths.iter().find(|&&(_, moves)| moves == 5 && is_quick)
        && board.blocks() <= 12
        && let Ok(Ok(Some(analysis))) =
            Puzzle::new(*board, *moves).map(|it| Solver::new(&resources).analyze(&it))
    {
        check_threads(&Certificate::Mayan(analysis.certificate()), reach)?;
    }

    let mut twin = prober("a fresh table", Solver::new(&resources));
    let mut disguised = board;
    match choices.below(8) {
        0 => return check_spare_moves(&lengths, &mut Prober { nodes, ..warm }, choices, reach),
        1 | 2 => return check_next_boards(&board, moves, &mut Prober { nodes, ..warm }, reach),
        3 | 4 => return check_shared(&lengths, is_quick, choices, reach),
        5 => (twin.name, twin.is_always_wide) = ("the wide layout", true),
        6 => {
            // With no room for its memo, the wide bound would take minutes.
            let memory = if board.is_classic() { TINY_MEMORY } else { 1 << 23 };
            twin = prober("little memory", Solver::new(&resources.with_memory(memory)));
        }
        _ => disguised = disguise(&board, choices),
    }
    reach.note("asked again in another way");
    twin.expect(&disguised, moves, true)?;
    twin.expect(&disguised, moves - 1, false)?;
    if is_quick && moves <= 8 && choices.one_in(4) {
        reach.note("analysed again in another way");
        check_analysis(&board, &disguised, moves, &mut warm.solver, &mut twin.solver)?;
    }
    Ok(())
}

/// Each board with the length of its shortest solution, as far as the nodes last. That is at most
/// one more than the length of the board before.
fn shortest_lengths(
    path: &[(Board, Move)],
    prober: &mut Prober,
    choices: &mut Choices,
) -> Result<Vec<(Board, usize)>, Mismatch> {
    let mut lengths: Vec<(Board, usize)> = Vec::new();
    for &(board, step) in path {
        let enough = lengths.last().map_or(1, |(_, moves)| moves + 1);
        if lengths.last().is_some_and(|(next, _)| next.blocks() < board.blocks()) {
            let found = with_tight_layout!(&board, layout => {
                prober.solver.clears_after(Position::new(layout, &board), step, enough as u32)
            });
            let question = format_args!("whether {step} starts a solution of {enough} moves");
            Mismatch::unless_equal(question, &board, Ok(true), found)?;
        }
        for moves in 1..=enough {
            let has_started = prober.nodes > 0;
            match prober.clears(&board, moves) {
                Some(false) if moves < enough => {}
                Some(found) => {
                    let question =
                        format_args!("whether {moves} moves are enough, on a known path");
                    Mismatch::unless_equal(question, &board, true, found)?;
                    lengths.push((board, moves));
                    break;
                }
                None if has_started && choices.one_in(8) => {
                    return check_unfinished(&board, moves, prober).map(|()| lengths);
                }
                None => return Ok(lengths),
            }
        }
    }
    Ok(lengths)
}

/// A search that was cut short proves nothing, so asking again must take a node.
fn check_unfinished(board: &Board, moves: usize, prober: &mut Prober) -> Result<(), Mismatch> {
    prober.nodes = 1;
    prober.clears(board, moves);
    let question = format_args!("the nodes left after asking again for {moves} moves");
    Mismatch::unless_equal(question, board, 0, prober.nodes)
}

/// What the table knows of too few moves must not refute more.
fn check_spare_moves(
    lengths: &[(Board, usize)],
    prober: &mut Prober,
    choices: &mut Choices,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    reach.note("asked with moves to spare");
    lengths.iter().rev().try_for_each(|(board, moves)| {
        // The wide bound is slow to compute for many moves.
        let most = if board.is_classic() && choices.one_in(2) { MAX_MOVES } else { moves + 4 };
        prober.expect(board, choices.between(moves + 1, most), true)
    })
}

/// If r moves are too few for a board, r - 1 are too few after each move; if they are enough, r - 1
/// are enough after some move. That holds the sleeping moves against a search that has none yet.
fn check_next_boards(
    board: &Board,
    moves: usize,
    prober: &mut Prober,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    reach.note("followed one move down");
    let next: Vec<_> = distinct_moves(board).iter().filter_map(|&step| play(board, step)).collect();
    next.iter().filter(|_| moves > 1).try_for_each(|next| prober.expect(next, moves - 2, false))?;
    let is_lost = next.iter().all(|next| prober.clears(next, moves - 1) == Some(false));
    let question = format_args!("whether some first move leaves {} enough", moves - 1);
    Mismatch::unless_equal(question, board, true, !is_lost)
}

/// Threads have no limit on their nodes, so they get only what one thread has answered.
fn check_shared(
    lengths: &[(Board, usize)],
    is_quick: bool,
    choices: &mut Choices,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let mut solver = Solver::new(&TWO_THREADS).always_sharing(64);
    let deepest =
        if is_quick || choices.one_in(4) { lengths.len() } else { lengths.len().div_ceil(2) };
    // The shorter ones come after, to find what an interrupted thread left in the table.
    for (board, moves) in lengths[..deepest].iter().rev().take(3) {
        reach.note_depth("shared among threads at", *moves);
        for (moves, expected) in [(*moves - 1, false), (*moves, true)] {
            let found = with_layout!(board, layout => {
                solver.clears_within(Position::new(layout, board), moves as u32)
            });
            let question = format_args!("whether {moves} moves are enough, on two threads");
            Mismatch::unless_equal(question, board, Ok(expected), found)?;
        }
    }
    Ok(())
}

/// Mirrored or not, and with other names for the colours.
fn disguise(board: &Board, choices: &mut Choices) -> Board {
    let (first, stride) = (choices.below(MAX_COLORS), choices.pick(&[1, 3, 7, 9]));
    let rename = |&cell: &u8| match cell {
        STONE => STONE,
        color => ((first + usize::from(color) * stride) % MAX_COLORS) as u8 + 1,
    };
    let mut columns: Vec<Vec<u8>> =
        board.columns().map(|column| column.iter().map(rename).collect()).collect();
    if !choices.one_in(4) {
        columns.reverse();
    }
    Board::with_variant(board.variant(), &columns).unwrap_or(*board)
}

/// A count is wrong as soon as one solution of many is lost.
fn check_analysis(
    board: &Board,
    disguised: &Board,
    moves: usize,
    solver: &mut Solver,
    other: &mut Solver,
) -> Result<(), Mismatch> {
    let (Ok(puzzle), Ok(twin)) = (Puzzle::new(*board, moves), Puzzle::new(*disguised, moves))
    else {
        return Ok(());
    };
    let (Ok(analysis), Ok(again)) = (solver.analyze(&puzzle), other.analyze(&twin)) else {
        return Ok(());
    };
    let [counts, twins] = [&analysis, &again]
        .map(|all| all.as_ref().map(|it| (it.puzzle.moves(), it.solutions, it.quiet_moves)));
    Mismatch::unless_equal(
        "the length and count of solutions, in disguise",
        &puzzle,
        counts,
        twins,
    )?;
    let solution = analysis.map(|analysis| analysis.solution).unwrap_or_default();
    let end = solution.iter().try_fold(*board, |board, &step| play(&board, step));
    let clears = end.is_some_and(|end| end.is_empty());
    Mismatch::unless_equal("whether the solution clears the board", &puzzle, true, clears)?;
    let answer = solver.solve(&puzzle, Rules::Contest).ok();
    let found = answer.as_ref().and_then(|answer| answer.moves());
    Mismatch::unless_equal("the answer and the analysis", &puzzle, Some(&solution[..]), found)
}
