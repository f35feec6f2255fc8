//! The search's shortcuts, one by one and without a search, so that they are checked often.
//!
//! Answers alone would hide most faults here: a wrong shortcut seldom prunes the only solution.

use tilefall_fuzzing::Mismatch;
use tilefall_fuzzing::cases::mayan::Ground;
use tilefall_fuzzing::cases::{self, Choices};
use tilefall_model::mayan::{Board, MAX_MOVES, Move};
use tilefall_solver::Backend;
use tilefall_solver::engine::mayan::{Cells, Compact, Moves, Position, Wide, with_layout};
use tilefall_solver::engine::with_cpu;
use tilefall_solver::mayan::{Bounded, Memo, Tallies};

use crate::{Reach, mayan_ending};

/// Each case checks one shortcut. The wide layout computes its bound as it goes, which takes a
/// hundred times as long as looking it up, so it gets the costly questions less often.
pub(crate) fn check(choices: &mut Choices, reach: &mut Reach) -> Result<(), Mismatch> {
    let (ground, backends) = (Ground::any(choices), crate::setup::backends(reach));
    if choices.one_in(2) {
        let board = cases::mayan::board(ground, choices);
        crate::setup::note_ground(&board, reach);
        let narrowed = Position::new(Wide(board.variant()), &board).compact();
        let expected = Compact::holding(&board).map(|_| board);
        let found = narrowed.map(Position::to_board);
        Mismatch::unless_equal("the board in the compact layout", &board, expected, found)?;
        if let Some(Position { layout, .. }) = narrowed.filter(|_| !board.is_classic()) {
            reach.note("compact layout");
            check_commuting(layout, &board, &mut Reach::default())?;
            check_clearing_swaps(layout, &board, &backends)?;
        }
        return with_layout!(&board, layout => {
            check_commuting(layout, &board, reach)?;
            check_clearing_swaps(layout, &board, &backends)
        });
    }
    let is_quick = ground == Ground::CLASSIC;
    let most =
        if is_quick || choices.one_in(4) { choices.pick(&[12, 7, 12, MAX_MOVES]) } else { 5 };
    let (board, moves) = crate::tallies::board(ground.variant, choices.between(0, most), choices);
    let (moves, memo) = (moves as u32, &mut Memo::new(usize::MAX));
    let is_near_its_end = moves <= 3;
    if let Some(layout) = Compact::holding(&board).filter(|_| is_near_its_end) {
        check_predictions(layout, &board, moves.saturating_sub(1), memo, &backends)?;
        mayan_ending::check(layout, &board, memo, &backends, reach)?;
    }
    with_layout!(&board, layout => {
        check_bound(layout, &board, moves, memo, reach)?;
        if is_near_its_end {
            mayan_ending::check(layout, &board, memo, &backends, reach)?;
        }
        if is_quick {
            let spare = choices.between(moves as usize, MAX_MOVES);
            check_bound(layout, &board, spare as u32, memo, &mut Reach::default())?;
        }
        if moves > 0 && (is_quick || choices.one_in(8)) {
            reach.note("predictions compared");
            // They can differ only where some moves are allowed and some are not.
            let tallies = Tallies::new(Position::new(layout, &board));
            let too_few = (0..moves).take_while(|&moves| !tallies.allow(moves, memo)).last();
            let left = too_few.unwrap_or(0) + choices.below(2) as u32;
            check_predictions(layout, &board, left, memo, &backends)?;
        }
        Ok(())
    })
}

/// The bound must allow `moves`, which are known to be enough.
pub(crate) fn check_bound<L: Bounded>(
    layout: L,
    board: &Board,
    moves: u32,
    memo: &mut Memo,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let tallies = Tallies::new(Position::new(layout, board));
    if moves > 0 && !tallies.allow(moves - 1, memo) {
        let kind = if L::IS_WIDE { "wide bound tight at" } else { "classic bound tight at" };
        reach.note_depth(kind, moves as usize);
    }
    let question = format_args!("whether the bound allows {moves} moves");
    Mismatch::unless_equal(question, board, true, tallies.allow(moves, memo))
}

/// What is updated or predicted for a move, against counting the next board afresh.
pub(crate) fn check_predictions<L: Bounded>(
    layout: L,
    board: &Board,
    left: u32,
    memo: &mut Memo,
    backends: &[Backend],
) -> Result<(), Mismatch> {
    let position = Position::new(layout, board);
    let (tallies, mut allowed) = (Tallies::new(position), Moves::NONE);
    for (step, pair) in position.moves() {
        let shifted = position.shift(pair);
        if Tallies::new(shifted).allow(left, memo) {
            allowed.add(pair);
        }
        let mut followed = tallies;
        followed.shift(position, pair);
        followed.remove(shifted, shifted.runs());
        Mismatch::unless_equal(
            format_args!("the bound for {left} moves after move {step} and its first runs"),
            board,
            Tallies::new(shifted.remove(shifted.runs())).allow(left, memo),
            followed.allow(left, memo),
        )?;
    }
    backends.iter().try_for_each(|&backend| {
        let promising = with_cpu!(backend, cpu => {
            tallies.promising(position.on(cpu), position.distinct(), left, memo)
        });
        let question = format_args!("the moves that leave hope for {left} more, on {backend}");
        Mismatch::unless_equal(
            question,
            board,
            named(position, allowed),
            named(position, promising),
        )
    })
}

fn named<L: Bounded>(position: Position<L>, pairs: Moves<L>) -> Vec<Move> {
    position.named(pairs).map(|(step, _)| step).collect()
}

fn check_clearing_swaps<L: Bounded>(
    layout: L,
    board: &Board,
    backends: &[Backend],
) -> Result<(), Mismatch> {
    let (position, mut clearing) = (Position::new(layout, board), Moves::NONE);
    let swaps = position.swaps() & position.distinct();
    swaps
        .each()
        .filter(|&pair| !position.swap(pair).runs().is_empty())
        .for_each(|pair| clearing.add(pair));
    backends.iter().try_for_each(|&backend| {
        let found =
            with_cpu!(backend, cpu => position.on(cpu).clearing_swaps()) & position.distinct();
        let question = format_args!("the swaps that make a run, on {backend}");
        Mismatch::unless_equal(question, board, named(position, clearing), named(position, found))
    })
}

/// A quiet move and one that is said not to touch it end on the same board in either order, as long
/// as no run goes.
fn check_commuting<L: Bounded>(
    layout: L,
    board: &Board,
    reach: &mut Reach,
) -> Result<(), Mismatch> {
    let position = Position::new(layout, board);
    let played = position.moves().map(|(step, pair)| (step, pair, position.shift(pair)));
    let played: Vec<_> = played.collect();
    let mut pairs = 0;
    for &(first, pair, one_way) in played.iter().filter(|(.., after)| after.runs().is_empty()) {
        let touching = position.touching_move(pair);
        // Moves further apart share no column, whatever is said of them.
        let near = played.iter().filter(|(second, ..)| first.x().abs_diff(second.x()) <= 2);
        for &(second, other, other_way) in near.filter(|(_, other, _)| !touching.has(*other)) {
            let commute = one_way.distinct().has(other)
                && other_way.distinct().has(pair)
                && one_way.shift(other) == other_way.shift(pair);
            let question = format_args!("whether {first} and {second} commute");
            Mismatch::unless_equal(question, board, true, commute)?;
            pairs += 1;
        }
    }
    reach.add("pairs of moves commuted", pairs);
    Ok(())
}
