//! Building a puzzle by playing backward from a cleared board.
//!
//! A step either pushes in a run, which undoes one stage of a cascade, or undoes a move, which must
//! leave no run. After each undone move the solver proves that the board needs one move more than
//! the board before. Dead ends are left by backtracking, for a fixed number of steps.

use tilefall_model::mayan::{Board, MAX_COLORS, Puzzle, STONE};
use tilefall_model::{Dice, OutOfBudget};
use tilefall_solver::engine::mayan::{Cells, Compact, Layout, Position, with_layout};
use tilefall_solver::mayan::{Searchable, Solver};

use super::shape::{Shape, room};
use super::{Stock, random};

/// How often a board is returned to before its predecessor is.
const BRANCHES: usize = 3;
const PLACES_PER_RUN: usize = 24;
/// Steps for one board, and what a question to the solver counts as.
const EFFORT: usize = 600;
const EFFORT_PER_PROOF: usize = 8;
/// The `eagerness` at which runs are spread evenly over the moves.
pub(super) const EVEN: usize = 4;

/// A board of `stock` that takes exactly `moves` moves, with the variant and the stones of `cleared`;
/// `None` if the effort ran out.
pub(crate) fn build(
    cleared: &Board,
    stock: Stock,
    moves: usize,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Result<Option<Board>, OutOfBudget> {
    let order = Order::new(stock, moves);
    // With so few colours a new run mostly merges with its neighbours, but random boards often clear.
    if stock.colors <= 2 && dice.chance(1, 2) {
        let Some(base) =
            random::board(cleared, stock, dice).and_then(|board| Puzzle::new(board, moves).ok())
        else {
            return Ok(None);
        };
        return solver
            .shortest(&base)?
            .map_or(Ok(None), |needed| extend(base.board(), needed, order, dice, solver));
    }
    extend(cleared, 0, order, dice, solver)
}

/// What to build.
#[derive(Clone, Copy)]
pub struct Order {
    stock: Stock,
    moves: usize,
    /// Above [`EVEN`], runs go in early, and so are removed late; below it, the reverse.
    pub eagerness: usize,
    /// Whether the last stage of each cascade lies as high as it can.
    pub on_top: bool,
}

impl Order {
    pub fn new(stock: Stock, moves: usize) -> Self {
        Self { stock, moves, eagerness: EVEN, on_top: false }
    }
}

/// Plays backward from `base`, which takes exactly `moves` moves.
pub fn extend(
    base: &Board,
    moves: usize,
    order: Order,
    dice: &mut Dice,
    solver: &mut Solver,
) -> Result<Option<Board>, OutOfBudget> {
    solver.begin_puzzle()?;
    let in_order: Vec<u8> = (1..=MAX_COLORS as u8).collect();
    let (base, colors) = (recolor(base, &in_order), base.colors());
    let mut builder = Builder { order, dice, solver, effort: EFFORT };
    // The pile grows, so the whole board must fit the layout.
    let is_low = !base.is_classic() && base.height() <= Compact::STRIDE as usize;
    let built = match Compact::holding(&base).filter(|_| is_low) {
        Some(layout) => builder.build_on(Position::new(layout, &base), moves, colors)?,
        None => {
            with_layout!(base, layout => builder.build_on(Position::new(layout, &base), moves, colors)?)
        }
    };
    Ok(built.map(|board| recolored(&board, order.stock.colors, dice)))
}

/// Otherwise colour 1 would always be the last to go.
fn recolored(board: &Board, colors: usize, dice: &mut Dice) -> Board {
    let mut names: Vec<u8> = (1..=colors as u8).collect();
    dice.shuffle(&mut names);
    recolor(board, &names)
}

/// Gives the board's colours, lowest first, the names in `names`.
fn recolor(board: &Board, names: &[u8]) -> Board {
    let used = board.columns().flatten().fold(0u16, |used, color| used | 1 << color);
    let rename = |color: u8| {
        if color == 0 || color == STONE {
            color
        } else {
            names[(used & ((1 << color) - 1)).count_ones() as usize]
        }
    };
    Board::from_resting(board.variant(), board.grid().map(|column| column.map(rename)))
}

/// A position whose runs, if it has any, lead to a board that takes exactly `moves` moves.
#[derive(Clone, Copy)]
struct Draft<L: Searchable> {
    position: Position<L>,
    moves: usize,
    /// Colours 1 to this are in use.
    colors: usize,
}

struct Builder<'a> {
    order: Order,
    dice: &'a mut Dice,
    solver: &'a mut Solver,
    effort: usize,
}

impl Builder<'_> {
    fn build_on<L: Searchable>(
        &mut self,
        position: Position<L>,
        moves: usize,
        colors: usize,
    ) -> Result<Option<Board>, OutOfBudget> {
        Ok(self.complete(Draft { position, moves, colors })?.map(Position::to_board))
    }

    fn complete<L: Searchable>(
        &mut self,
        draft: Draft<L>,
    ) -> Result<Option<Position<L>>, OutOfBudget> {
        let moves_left = self.order.moves - draft.moves;
        if moves_left == 0 {
            return Ok(Some(draft.position));
        }
        let blocks_left = self.order.stock.blocks - draft.position.blocks().count() as usize;
        let (runs_left, idle_moves) =
            (blocks_left / 3 * self.order.eagerness, (moves_left - 1) * EVEN);
        for _ in 0..BRANCHES {
            let Some(effort) = self.effort.checked_sub(1) else { break };
            self.effort = effort;
            let adds_run = draft.position.is_cleared()
                || runs_left > 0 && self.dice.chance(runs_left, runs_left + idle_moves);
            let next =
                if adds_run { self.add_run(draft, blocks_left) } else { self.undo_move(draft)? };
            if let Some(next) = next
                && let Some(done) = self.complete(next)?
            {
                return Ok(Some(done));
            }
        }
        Ok(None)
    }

    fn add_run<L: Searchable>(&mut self, draft: Draft<L>, blocks_left: usize) -> Option<Draft<L>> {
        (0..PLACES_PER_RUN).find_map(|_| self.try_run(draft, blocks_left))
    }

    /// Tries one colour, shape and place.
    fn try_run<L: Searchable>(&mut self, draft: Draft<L>, blocks_left: usize) -> Option<Draft<L>> {
        let (dice, new_colors) = (&mut *self.dice, self.order.stock.colors - draft.colors);
        let is_new = draft.colors == 0 || dice.chance(new_colors, (blocks_left * 3 / 10).max(1));
        let color = if is_new { draft.colors + 1 } else { dice.between(1, draft.colors) };
        let reserved = 3 * (new_colors - usize::from(is_new));
        let leaves_enough = |blocks| {
            blocks_left == blocks && reserved == 0 || blocks_left >= blocks + reserved.max(3)
        };
        let shape = Shape::draw(draft.position.layout.variant(), dice, leaves_enough)?;
        let has_runs = || !draft.position.runs().is_empty();
        let places = shape.place(draft.position, self.order.on_top && !has_runs(), dice)?;
        let (position, cells) = draft.position.push_in(places, color as u8);
        if room(position) < blocks_left - shape.blocks() {
            return None;
        }
        // Either the new run alone goes first, or it goes together with those that were there.
        let is_stage = position.runs() == cells;
        let fits = is_stage || has_runs() && position.settle().0 == draft.position.settle().0;
        let must_move_next = !is_stage || blocks_left == shape.blocks();
        (fits && (!must_move_next || position.predecessors().next().is_some())).then_some(Draft {
            position,
            colors: draft.colors.max(color),
            ..draft
        })
    }

    fn undo_move<L: Searchable>(
        &mut self,
        draft: Draft<L>,
    ) -> Result<Option<Draft<L>>, OutOfBudget> {
        let mut boards: Vec<_> = draft.position.predecessors().collect();
        while !boards.is_empty() && self.effort >= EFFORT_PER_PROOF {
            self.effort -= EFFORT_PER_PROOF;
            let position = boards.swap_remove(self.dice.below(boards.len()));
            if !self.solver.clears_within(position, draft.moves as u32)? {
                return Ok(Some(Draft { position, moves: draft.moves + 1, ..draft }));
            }
        }
        Ok(None)
    }
}
