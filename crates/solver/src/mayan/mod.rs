//! The Mayan solver.

mod analysis;
mod answer;
mod bound;
mod endgame;
mod rating;
mod search;
mod study;
mod table;
mod team;
mod themes;
mod tour;

use std::sync::Arc;

pub use analysis::Analysis;
pub use bound::{Bounded, Ending, Memo, Tallies};
pub use study::{Gist, Study};
pub use themes::{THEMES, Themes, theme_names, themes_of};
use tilefall_model::OutOfBudget;
use tilefall_model::mayan::{Answer, Move, Puzzle, Rules};

use self::answer::answer;
use self::search::Search;
use self::team::Team;
use crate::Resources;
use crate::engine::mayan::{Classic, Compact, Moves, Pair, Position, Wide, with_tight_layout};

/// A question that takes more nodes than this, about a millisecond, is worth waking other threads.
const NODES_ALONE: u64 = 1 << 13;
/// Enough boards that no thread waits long for the last one.
const BOARDS_PER_THREAD: usize = 64;

/// Solves and analyses puzzles, on all of its threads when one is hard.
///
/// It keeps its tables from one puzzle to the next. Clones share them, and share the memory cap.
pub struct Solver {
    search: Search,
    team: Arc<Team>,
    nodes_alone: u64,
    boards_per_thread: usize,
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        Self { search: self.team.new_search(), team: self.team.clone(), ..*self }
    }
}

impl Solver {
    /// A solver whose tables start small.
    pub fn new(resources: &Resources) -> Self {
        let team = Arc::new(Team::new(resources));
        let nodes_alone = if resources.threads() == 1 { u64::MAX } else { NODES_ALONE };
        Self { search: team.new_search(), team, nodes_alone, boards_per_thread: BOARDS_PER_THREAD }
    }

    /// Shares even easy questions among the threads, so that small tests reach that code. With few
    /// boards for each thread, no board that is lost can hide behind another.
    #[doc(hidden)]
    pub fn always_sharing(self, boards_per_thread: usize) -> Self {
        Self { nodes_alone: 0, boards_per_thread, ..self }
    }

    /// The answer under `rules`. The editorial knows no variant; its order here is left, right, up.
    pub fn solve(&mut self, puzzle: &Puzzle, rules: Rules) -> Result<Answer, OutOfBudget> {
        self.begin_puzzle()?;
        let moves = match rules {
            Rules::Shortest => self.shortest(puzzle)?,
            Rules::Contest | Rules::Editorial => Some(puzzle.moves()),
        };
        let Some(moves) = moves else { return Ok(Answer::Unsolvable) };
        with_tight_layout!(puzzle.board(), layout => {
            answer(self, Position::new(layout, puzzle.board()), moves as u32, rules)
        })
    }

    /// The length of the shortest solution; `None` if it is proven to be more than the puzzle's n.
    pub fn shortest(&mut self, puzzle: &Puzzle) -> Result<Option<usize>, OutOfBudget> {
        self.begin_puzzle()?;
        with_tight_layout!(puzzle.board(), layout => {
            self.shortest_from(Position::new(layout, puzzle.board()), puzzle.moves())
        })
    }

    /// The fewest moves below the puzzle's n that clear it, asked on one thread; it fails with
    /// [`OutOfBudget::Work`] after about so many nodes.
    #[doc(hidden)]
    pub fn shortcut(&mut self, puzzle: &Puzzle, nodes: u64) -> Result<Option<usize>, OutOfBudget> {
        self.begin_puzzle()?;
        let last_node = self.search.nodes + nodes;
        for moves in 1..puzzle.moves() {
            let nodes = last_node.saturating_sub(self.search.nodes);
            if with_tight_layout!(puzzle.board(), layout => {
                self.search.clears_within(Position::new(layout, puzzle.board()), moves as u32, nodes)?
            }) {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    #[doc(hidden)]
    pub fn resources(&self) -> &Resources {
        &self.team.resources
    }

    fn shortest_from<L: Bounded>(
        &mut self,
        position: Position<L>,
        most: usize,
    ) -> Result<Option<usize>, OutOfBudget> {
        for moves in 1..=most {
            if self.ask(position, moves as u32)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The figures of the shortest solutions; `None` if they are proven longer than the puzzle's n.
    pub fn analyze(&mut self, puzzle: &Puzzle) -> Result<Option<Analysis>, OutOfBudget> {
        with_tight_layout!(puzzle.board(), layout => self.analyze_in(layout, puzzle))
    }

    #[doc(hidden)]
    pub fn analyze_in<L: Bounded>(
        &mut self,
        layout: L,
        puzzle: &Puzzle,
    ) -> Result<Option<Analysis>, OutOfBudget> {
        Ok(self.explore(layout, puzzle)?.map(|(analysis, _)| analysis))
    }

    /// One shortest solution for each idea, as the column `ideas` counts them, in contest order.
    /// None if they are proven longer than the puzzle's n.
    pub fn ideas(&mut self, puzzle: &Puzzle) -> Result<Vec<Vec<Move>>, OutOfBudget> {
        Ok(self.study(puzzle)?.map(|study| study.ideas).unwrap_or_default())
    }

    #[doc(hidden)]
    pub fn study(&mut self, puzzle: &Puzzle) -> Result<Option<Study>, OutOfBudget> {
        with_tight_layout!(puzzle.board(), layout => {
            let explored = self.explore(layout, puzzle)?;
            explored.map(|(analysis, graph)| study::study(&graph, layout, analysis)).transpose()
        })
    }

    fn explore<L: Bounded>(
        &mut self,
        layout: L,
        puzzle: &Puzzle,
    ) -> Result<Option<(Analysis, analysis::Graph<'_, L>)>, OutOfBudget> {
        self.begin_puzzle()?;
        let moves = self.shortest_from(Position::new(layout, puzzle.board()), puzzle.moves())?;
        let shortest = moves.and_then(|moves| Puzzle::new(*puzzle.board(), moves).ok());
        shortest.map(|puzzle| analysis::analyze(self, layout, puzzle)).transpose()
    }

    #[doc(hidden)]
    pub fn begin_puzzle(&mut self) -> Result<(), OutOfBudget> {
        self.search.puzzle = self.team.next_puzzle();
        self.team.resources.check()
    }

    #[doc(hidden)]
    pub fn clears_within<L: Searchable>(
        &mut self,
        position: Position<L>,
        moves: u32,
    ) -> Result<bool, OutOfBudget> {
        L::ask(self, position, moves)
    }

    fn ask<L: Bounded>(&mut self, position: Position<L>, moves: u32) -> Result<bool, OutOfBudget> {
        self.ask_awake(position, moves, Moves::NONE)
    }

    /// The first moves that are `asleep` are known to fail.
    fn ask_awake<L: Bounded>(
        &mut self,
        position: Position<L>,
        moves: u32,
        asleep: Moves<L>,
    ) -> Result<bool, OutOfBudget> {
        match self.search.clears_awake(position, moves, asleep, self.nodes_alone) {
            Err(OutOfBudget::Work) => match self.team.resources.pool() {
                Some(pool) => {
                    let boards = self.boards_per_thread * self.team.resources.threads();
                    self.team.clears_within(pool, position, moves, boards, self.search.puzzle)
                }
                None => self.search.clears_within(position, moves, u64::MAX),
            },
            verdict => verdict,
        }
    }

    /// The same on one thread, paid for from `nodes`; `None` if there are too few.
    #[doc(hidden)]
    pub fn clears_within_nodes<L: Bounded>(
        &mut self,
        position: Position<L>,
        moves: u32,
        nodes: &mut u64,
    ) -> Option<bool> {
        let before = self.search.nodes;
        let verdict = self.search.clears_within(position, moves, *nodes);
        *nodes = nodes.saturating_sub(self.search.nodes - before);
        verdict.ok()
    }

    /// Whether `first`, which must make a run, starts a solution of at most `moves` moves, 2 or more.
    #[doc(hidden)]
    pub fn clears_after<L: Bounded>(
        &mut self,
        position: Position<L>,
        first: Move,
        moves: u32,
    ) -> Result<bool, OutOfBudget> {
        self.search.clears_after(position, Pair::of::<L>(first), moves)
    }

    /// How many `T` a hash map may hold in this thread's share of the memory that tables leave.
    fn most_remembered<T>(&self) -> usize {
        let resources = &self.team.resources;
        // A map that is growing holds its old and its new buckets.
        (resources.memory() / 4 / resources.threads() / (3 * size_of::<T>())).max(1 << 12)
    }
}

/// A layout whose search is compiled here once, and not again in each crate that asks a question.
pub trait Searchable: Bounded {
    fn ask(solver: &mut Solver, position: Position<Self>, moves: u32) -> Result<bool, OutOfBudget>;
}

impl Searchable for Classic {
    #[inline(never)]
    fn ask(solver: &mut Solver, position: Position<Self>, moves: u32) -> Result<bool, OutOfBudget> {
        solver.ask(position, moves)
    }
}

impl Searchable for Compact {
    #[inline(never)]
    fn ask(solver: &mut Solver, position: Position<Self>, moves: u32) -> Result<bool, OutOfBudget> {
        solver.ask(position, moves)
    }
}

impl Searchable for Wide {
    #[inline(never)]
    fn ask(solver: &mut Solver, position: Position<Self>, moves: u32) -> Result<bool, OutOfBudget> {
        match position.compact() {
            Some(position) => solver.ask(position, moves),
            None => solver.ask(position, moves),
        }
    }
}
