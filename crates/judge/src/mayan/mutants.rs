//! Which Mayan mutants an answer catches, or one move of it.

use rustc_hash::FxHashMap;
use tilefall_faults::mayan::{Act, Fault, play};
use tilefall_model::mayan::{Heading, Move, Puzzle, WIDTH};

use super::catalogue::{MUTANTS, Turn};
use super::grid::{Grid, grid_of};

/// The numbers of the mutants that have some `worth`, and cannot print `moves`, the right answer.
pub(super) fn caught(puzzle: &Puzzle, moves: &[Move], worth: &[u64]) -> Vec<usize> {
    let (mut suspects, mut is_listed) = (Vec::new(), vec![false; worth.len()]);
    prints(puzzle, moves, &mut |fault, turn| {
        let numbers = MUTANTS.striking(fault, turn).filter(|&number| worth[number] > 0);
        suspects.extend(numbers.filter(|&number| !std::mem::replace(&mut is_listed[number], true)));
        false
    });
    suspects.retain(|&number| {
        let (fault, when) = MUTANTS.all[number];
        !prints(puzzle, moves, &mut |asked, turn| asked == fault && when.covers(turn))
    });
    suspects
}

/// The faults that a turn should show, with the worth of their mutants.
pub(super) struct Wanted {
    pub(super) turn: Turn,
    worth: FxHashMap<Fault, u64>,
}

impl Wanted {
    pub(super) fn new(turn: Turn, worth: &[u64]) -> Self {
        let mut by_fault = FxHashMap::default();
        for (&(fault, when), &worth) in MUTANTS.all.iter().zip(worth) {
            if worth > 0 && when.covers(turn) {
                *by_fault.entry(fault).or_default() += worth;
            }
        }
        Self { turn, worth: by_fault }
    }

    /// The worth of those that would not try a move.
    pub(super) fn for_trying(&self, step: Move, is_into_gap: bool) -> u64 {
        skips(step, is_into_gap, self.turn).iter().filter_map(|fault| self.worth.get(fault)).sum()
    }

    /// The worth of those that a move shows, if that is at least `least`.
    pub(super) fn promise(&self, grid: &Grid, step: Move, least: u64) -> Option<u64> {
        let (suspects, right) = suspects(grid, step, self.turn, |it| self.worth.contains_key(&it));
        let mut promise: u64 = suspects.iter().map(|fault| self.worth[fault]).sum();
        for fault in suspects {
            if promise >= least && after(grid, step, self.turn, &mut |it| it == fault) == right {
                promise -= self.worth[&fault];
            }
        }
        (promise >= least).then_some(promise)
    }
}

/// Takes their `worth` from the mutants that a move shows.
pub(super) fn count_in(grid: &Grid, step: Move, turn: Turn, worth: &mut [u64]) {
    let has_worth = |fault| MUTANTS.striking(fault, turn).any(|number| worth[number] > 0);
    let (suspects, right) = suspects(grid, step, turn, has_worth);
    for fault in suspects {
        if after(grid, step, turn, &mut |asked| asked == fault) != right {
            MUTANTS.striking(fault, turn).for_each(|number| worth[number] = 0);
        }
    }
}

/// The wanted faults that get a chance to strike in a move, and its right result.
fn suspects(
    grid: &Grid,
    step: Move,
    turn: Turn,
    is_wanted: impl Fn(Fault) -> bool,
) -> (Vec<Fault>, Option<Grid>) {
    let mut suspects = Vec::new();
    let right = after(grid, step, turn, &mut |fault| {
        if is_wanted(fault) && !suspects.contains(&fault) {
            suspects.push(fault);
        }
        false
    });
    (suspects, right)
}

/// Whether a solver could print `moves`, the right answer. `strikes` says which faults are in force.
pub(super) fn prints(
    puzzle: &Puzzle,
    moves: &[Move],
    strikes: &mut impl FnMut(Fault, Turn) -> bool,
) -> bool {
    let turn = |number| Turn { number, of: moves.len() };
    let mut grid = read(puzzle, &mut |fault| strikes(fault, turn(0)));
    for (number, &step) in (1..).zip(moves) {
        let strikes = &mut |fault| strikes(fault, turn(number));
        let is_cut_off = number == moves.len() && ends_too_soon(&grid, step, strikes);
        match after(&grid, step, turn(number), strikes) {
            Some(next) if !is_cut_off => grid = next,
            _ => return false,
        }
    }
    grid == Grid::default() && !strikes(Fault::FailsForMoves(puzzle.moves()), turn(0))
}

/// The grid after a move; `None` if a solver with these faults would not try it.
fn after(
    grid: &Grid,
    step: Move,
    turn: Turn,
    strikes: &mut impl FnMut(Fault) -> bool,
) -> Option<Grid> {
    let is_into_gap = grid[step.target_x()][step.y()] == 0;
    if grid[step.x()][step.y()] == 0
        || skips(step, is_into_gap, turn).into_iter().any(&mut *strikes)
    {
        return None;
    }
    let mut grid = *grid;
    play(&mut grid, step, turn.number, strikes);
    Some(grid)
}

/// The faults of never trying a move.
fn skips(step: Move, is_into_gap: bool, turn: Turn) -> [Fault; 4] {
    let act = match (step.heading(), is_into_gap) {
        (Heading::Left, _) => Act::DragLeft,
        (_, true) => Act::DragRight,
        (_, false) => Act::Swap,
    };
    [
        Fault::SkipsAt(act, step.x(), step.y()),
        Fault::SkipsInColumn(act, step.x()),
        Fault::SkipsInRow(act, step.y()),
        Fault::SkipsInTurn(act, turn.number),
    ]
}

fn read(puzzle: &Puzzle, strikes: &mut impl FnMut(Fault) -> bool) -> Grid {
    let mut grid = grid_of(puzzle.board());
    for (x, height) in puzzle.board().columns().map(<[u8]>::len).enumerate() {
        for color in &mut grid[x][..height] {
            *color = (1..*color)
                .find(|&other| strikes(Fault::ReadsColorAs(*color, other)))
                .unwrap_or(*color);
        }
        if height > 0 && strikes(Fault::LosesTopBlock { x, height }) {
            grid[x][height - 1] = 0;
        }
    }
    grid
}

/// Whether a move that comes before the right `last` one under any rules seems to clear the board.
fn ends_too_soon(grid: &Grid, last: Move, strikes: &mut impl FnMut(Fault) -> bool) -> bool {
    let is_tried = |step: &Move| {
        let (color, target) = (grid[step.x()][step.y()], grid[step.target_x()][step.y()]);
        color != 0 && color != target && (target == 0 || step.heading() == Heading::Right)
    };
    let overlooked: [bool; WIDTH] = std::array::from_fn(|x| strikes(Fault::OverlooksColumn(x)));
    let mut earlier =
        Move::all().take_while(|step| (step.x(), step.y()) < (last.x(), last.y())).filter(is_tried);
    overlooked.contains(&true)
        && earlier.any(|step| {
            let mut after = *grid;
            play(&mut after, step, 1, &mut |_| false);
            let mut used = (0..WIDTH).filter(|&x| after[x][0] != 0);
            used.next().filter(|_| used.next().is_none()).is_some_and(|x| overlooked[x])
        })
}
