//! Solving a stream of inputs on all threads, in order.

use std::fmt;

use tilefall_model::formats::{Located, plural};
use tilefall_model::mayan::{Answer, MAX_MOVES, Puzzle, Rules};
use tilefall_model::pipeline::try_map_in_order;
use tilefall_model::{Certificate, Level, Origin, OutOfBudget, Result};
use tilefall_solver::Resources;
use tilefall_solver::engine::mayan::{Position, with_tight_layout};
use tilefall_solver::mayan::{Analysis, Solver};

/// What became of a board that a user wanted certified.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "most boards are solved")]
pub enum Certified {
    /// Its certificate, for the length of its shortest solution.
    Solved(Certificate),
    /// It is proven that n moves are not enough.
    Unsolvable(Shortfall),
    /// Nothing is known.
    OutOfBudget(OutOfBudget),
}

/// What is known of a board that its moves cannot clear. It prints as what follows the board's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The board, and the moves that are too few.
    pub puzzle: Puzzle,
    /// The length of its shortest solution, if a longer search found one.
    pub needs: Option<usize>,
    /// So many moves are proven too few.
    pub too_few: usize,
}

/// Nodes to spend, unasked, on finding how long a solution is.
const NODES_FURTHER: u64 = 1 << 11;
/// From so many moves and blocks on, those nodes seldom find it, and only slow the answer.
const DEEP_AND_LARGE: (usize, usize) = (5, 25);

impl Shortfall {
    /// Searches up to `most` moves if that is more than the puzzle has, and otherwise a little further.
    fn of(puzzle: Puzzle, most: Option<usize>, solver: &mut Solver) -> Self {
        let (board, moves) = (*puzzle.board(), puzzle.moves());
        let (needs, too_few) = match most
            .filter(|&most| most > moves)
            .map(|most| Puzzle::new(board, most))
        {
            Some(Ok(longer)) => {
                solver.shortest(&longer).map_or((None, moves), |needs| (needs, longer.moves()))
            }
            _ if moves >= DEEP_AND_LARGE.0 && board.blocks() >= DEEP_AND_LARGE.1 => (None, moves),
            _ => {
                let longer = Puzzle::new(board, MAX_MOVES.min(moves + 3)).unwrap_or(puzzle);
                (solver.shortcut(&longer, NODES_FURTHER).ok().flatten(), moves)
            }
        };
        Self { puzzle, needs, too_few: needs.map_or(too_few, |needs| needs - 1) }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let too_few = plural(self.too_few, "move");
        match (self.needs, self.puzzle.board().scarce_color()) {
            (Some(needs), _) => write!(f, "needs {needs} moves, not {}", self.puzzle.moves()),
            (_, Some((color, blocks))) => write!(
                f,
                "is unsolvable within {too_few} or any number: colour {color} has only {}",
                plural(blocks, "block")
            ),
            _ => write!(f, "is unsolvable within {too_few}"),
        }
    }
}

/// Answers each input. It stops at the first bad one, after the answers before it. Under
/// [`Rules::Editorial`], any board but a classic one is bad.
pub fn solve_each(
    inputs: impl Iterator<Item = Result<Located<Puzzle>>> + Send,
    rules: Rules,
    resources: &Resources,
    sink: impl FnMut(Located<Result<Answer, OutOfBudget>>) -> Result<()> + Send,
) -> Result<()> {
    let check =
        |input: Located<Puzzle>| match input.value.board().departure() {
            Some(variant) if rules == Rules::Editorial => Err(input
                .error(format!("the editorial's rules are for the classic board, not {variant}"))),
            _ => Ok(input),
        };
    let inputs = inputs.map(|input| input.and_then(check));
    each(inputs, resources, |solver, puzzle, _| solver.solve(&puzzle, rules), sink)
}

/// Certifies each level for its shortest length, searching up to its n, and keeps the user's own
/// fields. `sink` also gets the level's name. One that needs more moves is searched up to `most`,
/// to say how many.
pub fn certify_levels(
    levels: impl Iterator<Item = Result<Located<Level>>> + Send,
    most: Option<usize>,
    resources: &Resources,
    mut sink: impl FnMut(Located<Certified>, Option<String>) -> Result<()> + Send,
) -> Result<()> {
    let certify = |solver: &mut Solver, level: Level, ordinal| match analyze(level.puzzle(), solver)
    {
        Ok(Some(analysis)) => {
            let mut certificate = analysis.certificate();
            certificate.origin = Origin::user_board("certify", ordinal);
            Certified::Solved(Certificate::Mayan(level.pass_on(certificate)))
        }
        Ok(None) => Certified::Unsolvable(Shortfall::of(*level.puzzle(), most, solver)),
        Err(limit) => Certified::OutOfBudget(limit),
    };
    let named = |solver: &mut Solver, level: Level, ordinal| {
        (level.user_fields().text("name"), certify(solver, level, ordinal))
    };
    each(levels, resources, named, |Located { file, line, value: (name, value) }| {
        sink(Located { file, line, value }, name)
    })
}

/// A board that n moves cannot clear needs no proof that n - 1 cannot, so n is asked before it.
fn analyze(puzzle: &Puzzle, solver: &mut Solver) -> Result<Option<Analysis>, OutOfBudget> {
    solver.begin_puzzle()?;
    let (board, most) = (puzzle.board(), puzzle.moves() as u32);
    for moves in (1..most - 1).chain([most]) {
        if with_tight_layout!(board, it => solver.clears_within(Position::new(it, board), moves))? {
            return solver.analyze(puzzle);
        }
    }
    Ok(None)
}

fn each<T: Send, R: Send>(
    inputs: impl Iterator<Item = Result<Located<T>>> + Send,
    resources: &Resources,
    work: impl Fn(&mut Solver, T, u64) -> R + Sync,
    mut sink: impl FnMut(Located<R>) -> Result<()> + Send,
) -> Result<()> {
    let first = std::sync::OnceLock::new();
    try_map_in_order(
        resources,
        inputs.zip(1..),
        |resources| first.get_or_init(|| Solver::new(resources)).clone(),
        |solver, (input, ordinal)| {
            let Located { file, line, value } = input?;
            Ok(Located { file, line, value: work(solver, value, ordinal) })
        },
        |result: Result<_>| sink(result?),
    )
}
