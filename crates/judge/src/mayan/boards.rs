//! Inputs drawn to order.

use tilefall_levels::generate::mayan::backward::{Order, extend};
use tilefall_levels::generate::mayan::{Stock, random};
use tilefall_model::Dice;
use tilefall_model::mayan::{Board, MAX_COLORS, Puzzle, Variant, WIDTH};
use tilefall_solver::mayan::Solver;

use crate::problem::Searched;

pub(super) fn size_between(fewest: usize, most: usize, dice: &mut Dice) -> Stock {
    let blocks = dice.between(fewest, most);
    Stock { blocks, colors: dice.between(blocks.div_ceil(8), (blocks / 3).min(MAX_COLORS)) }
}

/// A solvable board, with an n that is mostly its shortest length or a little more.
pub(super) fn solvable(
    size: Stock,
    on_top: bool,
    most_moves: usize,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Searched<Option<Puzzle>> {
    let needed = [1, 1, 2, 2, 2, 3, 3, 4, 5][dice.below(9)].min(most_moves);
    let moves = (needed + [1, 1, 1, 1, 2, 2, 3, 4, 0][dice.below(9)] - 1).min(most_moves);
    let mut order = Order::new(size, needed);
    order.on_top = on_top;
    let board = extend(&Board::empty(Variant::CLASSIC), 0, order, dice, solver)?;
    Ok(board.and_then(|board| Puzzle::new(board, moves).ok()))
}

/// A solvable board with one more block at a wall, and one more move.
pub(super) fn with_stray(
    most_moves: usize,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Searched<Option<Puzzle>> {
    let Some(puzzle) = solvable(size_between(6, 20, dice), false, most_moves - 1, dice, solver)?
    else {
        return Ok(None);
    };
    let mut columns: Vec<Vec<u8>> = puzzle.board().columns().map(Vec::from).collect();
    let (colors, wall) = (columns.concat(), &mut columns[dice.below(2) * (WIDTH - 1)]);
    wall.insert(dice.between(0, wall.len()), colors[dice.below(colors.len())]);
    Ok(Board::new(&columns).and_then(|board| Puzzle::new(board, puzzle.moves() + 1)).ok())
}

/// Nothing ends the search early on these, and counting colours prunes little.
pub(super) fn crowded(moves: usize, dice: &mut Dice) -> Option<Puzzle> {
    let size = Stock { blocks: dice.between(30, 33), colors: dice.between(5, 6) };
    Puzzle::new(random::board(&Board::empty(Variant::CLASSIC), size, dice)?, moves).ok()
}

pub(super) fn one_row(most_moves: usize, dice: &mut Dice) -> Option<Puzzle> {
    let row: [Vec<u8>; WIDTH] = std::array::from_fn(|_| vec![1; dice.below(2)]);
    Puzzle::new(Board::new(&row).ok()?, dice.between(1, most_moves)).ok()
}

/// The same pile with its colours shuffled, and perhaps mirrored.
pub(super) fn disguised(puzzle: &Puzzle, dice: &mut Dice) -> Option<Puzzle> {
    let mut names: Vec<u8> = (1..=*puzzle.board().columns().flatten().max()?).collect();
    dice.shuffle(&mut names);
    let rename =
        |column: &[u8]| column.iter().map(|&color| names[usize::from(color) - 1]).collect();
    let mut columns: Vec<Vec<u8>> = puzzle.board().columns().map(rename).collect();
    if dice.chance(1, 2) {
        columns.reverse();
    }
    Puzzle::new(Board::new(&columns).ok()?, puzzle.moves()).ok()
}
