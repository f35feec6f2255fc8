//! Mayan on a plain grid, searched by brute force.
//!
//! ```
//! use tilefall::model::mayan::Rules;
//! use tilefall::reference;
//!
//! let puzzle = "1  1 0  1 0  0  1 0  0".parse()?;
//! let answer = reference::mayan::solve(&puzzle, Rules::Contest, 1000)?;
//! assert_eq!(answer.to_string(), "3 0 -1\n");
//! # Ok::<(), tilefall::Error>(())
//! ```

// Index loops keep the editorial's shape.
#![allow(clippy::needless_range_loop)]

use crate::OutOfBudget;
use crate::model::mayan::{Answer, Board, Direction, Grid, HEIGHT, Move, Puzzle, Rules, WIDTH};

type Marks = [[bool; HEIGHT]; WIDTH];

/// Empties every cell that lies in a line of three, all at once, and returns which those were.
fn remove_runs(grid: &mut Grid) -> Option<Marks> {
    let mut marks = Marks::default();
    for x in 0..WIDTH {
        for y in 0..HEIGHT {
            let color = grid[x][y];
            if color == 0 {
                continue;
            }
            if x > 0 && x + 1 < WIDTH && grid[x - 1][y] == color && grid[x + 1][y] == color {
                (marks[x - 1][y], marks[x][y], marks[x + 1][y]) = (true, true, true);
            }
            if y > 0 && y + 1 < HEIGHT && grid[x][y - 1] == color && grid[x][y + 1] == color {
                (marks[x][y - 1], marks[x][y], marks[x][y + 1]) = (true, true, true);
            }
        }
    }
    if marks == Marks::default() {
        return None;
    }
    for x in 0..WIDTH {
        for y in 0..HEIGHT {
            if marks[x][y] {
                grid[x][y] = 0;
            }
        }
    }
    Some(marks)
}

/// Drops each block, lowest first, through the empty cells beneath it.
fn fall(grid: &mut Grid) {
    for x in 0..WIDTH {
        for y in 1..HEIGHT {
            if grid[x][y] != 0 {
                let mut landing = y;
                while landing > 0 && grid[x][landing - 1] == 0 {
                    landing -= 1;
                }
                grid[x].swap(y, landing);
            }
        }
    }
}

/// Plays a move out. `watch` sees the grid before each removal, and what is removed from it.
fn drag(grid: &mut Grid, step: Move, mut watch: impl FnMut(&Grid, &Marks)) {
    let (x, y, target) = (step.x(), step.y(), step.target_x());
    (grid[x][y], grid[target][y]) = (grid[target][y], grid[x][y]);
    fall(grid);
    let mut before = *grid;
    while let Some(marks) = remove_runs(grid) {
        watch(&before, &marks);
        fall(grid);
        before = *grid;
    }
}

/// Blocks rest on the floor, so an empty bottom row is an empty board.
fn is_cleared(grid: &Grid) -> bool {
    (0..WIDTH).all(|x| grid[x][0] == 0)
}

/// Where the rule sets differ.
#[derive(Clone, Copy)]
struct Switches {
    accepts_fewer_moves: bool,
    swaps_equal_colors: bool,
    directions: [Direction; 2],
}

const CONTEST: Switches = Switches {
    accepts_fewer_moves: false,
    swaps_equal_colors: true,
    directions: [Direction::Right, Direction::Left],
};
const EDITORIAL: Switches = Switches {
    accepts_fewer_moves: true,
    swaps_equal_colors: false,
    directions: [Direction::Left, Direction::Right],
};
const DISTINCT_MOVES: Switches = Switches { swaps_equal_colors: false, ..CONTEST };

impl Switches {
    fn allow(self, grid: &Grid, step: Move) -> bool {
        let (color, target) = (grid[step.x()][step.y()], grid[step.target_x()][step.y()]);
        match step.direction() {
            _ if color == 0 => false,
            // A swap to the left is the neighbour's swap to the right, which comes earlier.
            Direction::Left => target == 0,
            Direction::Right => target != color || self.swaps_equal_colors,
        }
    }
}

struct Search {
    switches: Switches,
    grid: Grid,
    saved: Vec<Grid>,
    path: Vec<Move>,
    moves: usize,
    solutions: u64,
    enough_solutions: u64,
    work_left: u64,
}

impl Search {
    fn load(board: &Board, moves: usize, switches: Switches, work: u64) -> Self {
        Self {
            switches,
            grid: *board.grid(),
            saved: vec![Grid::default(); moves],
            path: Vec::new(),
            moves,
            solutions: 0,
            enough_solutions: 1,
            work_left: work,
        }
    }

    fn save(&mut self, depth: usize) {
        self.saved[depth] = self.grid;
    }

    fn restore(&mut self, depth: usize) {
        self.grid = self.saved[depth];
    }

    /// Returns true, with the last solution in `path`, once it has seen enough solutions.
    fn search(&mut self, depth: usize) -> Result<bool, OutOfBudget> {
        if is_cleared(&self.grid) && (depth == self.moves || self.switches.accepts_fewer_moves) {
            self.solutions += 1;
            return Ok(self.solutions == self.enough_solutions);
        }
        if depth == self.moves {
            return Ok(false);
        }
        self.save(depth);
        for x in 0..WIDTH {
            for y in 0..HEIGHT {
                for direction in self.switches.directions {
                    let Some(step) = Move::new(x, y, direction) else { continue };
                    if !self.switches.allow(&self.grid, step) {
                        continue;
                    }
                    self.work_left = self.work_left.checked_sub(1).ok_or(OutOfBudget::Work)?;
                    self.path.push(step);
                    drag(&mut self.grid, step, |_, _| ());
                    if self.search(depth + 1)? {
                        return Ok(true);
                    }
                    self.restore(depth);
                    self.path.pop();
                }
            }
        }
        Ok(false)
    }
}

/// Answers a puzzle without any pruning, playing at most `work` moves.
pub fn solve(puzzle: &Puzzle, rules: Rules, mut work: u64) -> Result<Answer, OutOfBudget> {
    let (switches, fewest_moves) = match rules {
        Rules::Contest => (CONTEST, puzzle.moves()),
        Rules::Editorial => (EDITORIAL, puzzle.moves()),
        Rules::Shortest => (CONTEST, 1),
    };
    for moves in fewest_moves..=puzzle.moves() {
        let mut search = Search::load(puzzle.board(), moves, switches, work);
        if search.search(0)? {
            return Ok(Answer::Solved(search.path));
        }
        work = search.work_left;
    }
    Ok(Answer::Unsolvable)
}

/// Counts the sequences of exactly n distinct moves that clear the board, playing at most `work`.
pub fn count_solutions(puzzle: &Puzzle, work: u64) -> Result<u64, OutOfBudget> {
    let mut search = Search::load(puzzle.board(), puzzle.moves(), DISTINCT_MOVES, work);
    search.enough_solutions = u64::MAX;
    search.search(0)?;
    Ok(search.solutions)
}

/// One move for each pair of neighbours in a row that differ, in contest order.
pub fn distinct_moves(board: &Board) -> Vec<Move> {
    Move::all().filter(|&step| DISTINCT_MOVES.allow(board.grid(), step)).collect()
}

/// The board after a move; `None` if there is no block to drag.
pub fn play(board: &Board, step: Move) -> Option<Board> {
    board.color(step.x(), step.y())?;
    let mut grid = *board.grid();
    drag(&mut grid, step, |_, _| ());
    Some(Board::from_resting(grid))
}

/// The board at one stage of a cascade, just before its runs go.
pub(crate) struct Stage {
    pub(crate) grid: Grid,
    pub(crate) removed: Marks,
}

/// The stages of a move's cascade; none for a quiet move.
pub(crate) fn cascade(board: &Board, step: Move) -> Vec<Stage> {
    let mut stages = Vec::new();
    drag(&mut board.grid().clone(), step, |&grid, &removed| stages.push(Stage { grid, removed }));
    stages
}
