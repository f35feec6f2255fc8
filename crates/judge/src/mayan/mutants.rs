//! Which Mayan mutants an answer catches, or one move of it.

use rustc_hash::FxHashMap;
use tilefall_faults::mayan::{Act, Fault, Sequel, play};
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
    pub(super) fn for_trying(&self, step: Move, target_height: usize) -> u64 {
        let skips = skips(step, target_height, false, self.turn);
        skips.filter_map(|fault| self.worth.get(&fault)).sum()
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
    let turn = |number| Turn { number, of: moves.len(), next: moves.get(number).copied() };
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
    let (color, target) = (grid[step.x()][step.y()], grid[step.target_x()]);
    let height = target[..=step.y()].iter().rposition(|&cell| cell != 0).map_or(0, |top| top + 1);
    if color == 0 || skips(step, height, color == target[step.y()], turn).any(&mut *strikes) {
        return None;
    }
    let mut grid = *grid;
    play(&mut grid, step, turn.number, strikes);
    Some(grid)
}

/// The faults of never trying a move.
fn skips(
    step: Move,
    target_height: usize,
    is_idle: bool,
    turn: Turn,
) -> impl Iterator<Item = Fault> {
    let (x, y) = (step.x(), step.y());
    let act = match step.heading() {
        Heading::Left => Act::DragLeft,
        _ if target_height <= y => Act::DragRight,
        _ => Act::Swap,
    };
    let anywhere =
        move |act| [Fault::Skips(act), Fault::SkipsInColumn(act, x), Fault::SkipsInRow(act, y)];
    let particulars = [
        Some(Fault::SkipsAt(act, x, y)),
        (target_height <= y).then_some(Fault::SkipsLanding(act, target_height)),
        turn.next.and_then(|next| sequel(step, next)).map(Fault::SkipsSequel),
    ];
    let acts = [act].into_iter().chain(is_idle.then_some(Act::Idle));
    acts.flat_map(anywhere).chain(particulars.into_iter().flatten())
}

fn sequel(step: Move, next: Move) -> Option<Sequel> {
    let left = |step: Move| step.x().min(step.target_x());
    match left(next) as isize - left(step) as isize {
        _ if (step.x(), step.y()) == (next.x(), next.y()) => Some(Sequel::SameCell),
        0 => Some(Sequel::SameColumns),
        ..=-2 => Some(Sequel::FurtherLeft),
        2.. => Some(Sequel::FurtherRight),
        _ => None,
    }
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

#[cfg(test)]
mod tests {
    use tilefall_checker::reference::mayan::solve;
    use tilefall_faults::mayan::Axis;
    use tilefall_model::mayan::Rules;

    use super::*;

    #[test]
    fn a_slip_shows_only_on_the_input_that_needs_what_it_lacks() {
        let cases = [
            ("3  3 1 3 1 1 3 0  3 3 2 3 2 2 3 0  0  0  0", Fault::SkipsLanding(Act::DragLeft, 6)),
            ("2  1 3 0  2 3 3 2 2 1 0  1 0  0  0", Fault::SkipsInRow(Act::Idle, 1)),
            ("2  0  2 2 1 0  2 1 0  1 0  0", Fault::SkipsSequel(Sequel::SameCell)),
            ("3  1 0  2 2 3 2 2 1 0  1 3 2 2 3 0  2 2 0  0", Fault::LooksOnlyAtMove),
            (
                "1  0  4 3 1 3 3 5 1 0  4 3 5 1 5 3 1 0  2 2 1 1 2 4 3 0  0",
                Fault::LooksOnlyBelow(3),
            ),
            ("1  0  1 0  2 1 1 0  1 1 2 1 2 1 2 0  2 2 0", Fault::Wraps(Axis::Column)),
        ];
        let shows = |input: &str, fault| {
            let puzzle: Puzzle = input.parse().unwrap();
            let answer = solve(&puzzle, Rules::Contest, u64::MAX).unwrap();
            let caught = caught(&puzzle, answer.moves().unwrap(), MUTANTS.weights());
            caught.into_iter().any(|number| MUTANTS.all[number].0 == fault)
        };
        for (input, fault) in cases {
            assert!(shows(input, fault), "{input}");
            assert!(!shows("2  1 0  1 0  0  0  1 0", fault), "{input}");
        }
    }
}
