//! The one hot question: can this board be cleared within so many moves?
//!
//! Every answer, count and figure is built from it. Besides the bound and the tables it has two
//! rules of its own:
//!
//! - **The last move must make a run.**
//! - **Sleeping moves.** Let A and B be moves on a board that make no run and touch no common
//!   cell. Then A, B and B, A end on the same board. Once B is refuted here, so is every board
//!   that follows from it, and B need not be tried after A. This uses only proven refutations,
//!   so what the tables learn does not depend on the path.

use std::sync::Arc;

use super::bound::Tallies;
use super::table::{Key, SharedTable, Table};
use crate::engine::mayan::{COLUMN, PAIRS, Planes, Position, bits, upward};
use crate::engine::{Cpu, with_cpu};
use crate::{OutOfBudget, Resources};

/// Boards with this many moves left are worth a lock and a cache miss: they go in the shared table.
const SHARED_FROM: u32 = 4;
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

type Verdict = Result<bool, OutOfBudget>;

/// One thread's search.
pub(super) struct Search {
    own: Table,
    shared: Arc<SharedTable>,
    pub(super) resources: Resources,
    pub(super) puzzle: u64,
    nodes: u64,
    last_node: u64,
}

impl Search {
    pub(super) fn new(resources: Resources, own_bytes: usize, shared: Arc<SharedTable>) -> Self {
        Self {
            own: Table::new(1 << 15, own_bytes),
            shared,
            resources,
            puzzle: 0,
            nodes: 0,
            last_node: 0,
        }
    }

    /// Gives up with [`OutOfBudget::Work`] after about `nodes` nodes.
    pub(super) fn clears_within(&mut self, position: Position, moves: u32, nodes: u64) -> Verdict {
        if position.blocks == 0 || moves == 0 {
            return Ok(position.blocks == 0);
        }
        if nodes == 0 {
            return Err(OutOfBudget::Work);
        }
        self.last_node = self.nodes.saturating_add(nodes);
        with_cpu!(self.resources.backend(), cpu => {
            let position = position.on(cpu);
            let tallies = Tallies::new(position);
            Ok(tallies.allow(moves) && self.visit(position, &tallies, moves, 0)?)
        })
    }

    /// `position` has blocks, `moves` is at least 1, and the moves `asleep` are known to fail.
    #[inline(always)]
    fn visit<P: Planes>(
        &mut self,
        position: Position<P>,
        tallies: &Tallies,
        moves: u32,
        asleep: u64,
    ) -> Verdict {
        if moves == 1 {
            return Ok(clears_in_one(position, tallies, asleep));
        }
        let key = Key::new(position.planes.words());
        let is_shared = moves >= SHARED_FROM;
        if if is_shared { self.shared.refutes(key, moves) } else { self.own.refutes(key, moves) } {
            return Ok(false);
        }
        if self.descend(position, tallies, moves, asleep)? {
            return Ok(true);
        }
        if is_shared {
            self.shared.store(key, moves, self.puzzle);
        } else {
            self.own.store(key, moves, self.puzzle);
        }
        Ok(false)
    }

    /// Recursion cannot be inlined, so each level enters the back end's instruction set anew.
    fn descend<P: Planes>(
        &mut self,
        position: Position<P>,
        tallies: &Tallies,
        moves: u32,
        asleep: u64,
    ) -> Verdict {
        position.planes.cpu().run(
            #[inline(always)]
            || self.try_moves(position, tallies, moves, asleep),
        )
    }

    #[inline(always)]
    fn try_moves<P: Planes>(
        &mut self,
        position: Position<P>,
        tallies: &Tallies,
        moves: u32,
        asleep: u64,
    ) -> Verdict {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.check_budget()?;
        }
        let promising = tallies.promising(position, position.pairs() & !asleep, moves - 1);
        let quiet_swaps = position.full_pairs() & !position.clearing_swaps();
        // A drag that fell asleep further up may make a run here, so only swaps stay asleep.
        let mut refuted_quiet = asleep & quiet_swaps;
        // Moves that may clear come first, because they lead to solutions soonest.
        for pair in bits(promising & !quiet_swaps) {
            let mut next_tallies = *tallies;
            next_tallies.shift(position, pair);
            let mut next = position.shift(pair);
            let (mut runs, mut next_asleep) = (next.runs(), 0);
            if runs == 0 {
                next_asleep = refuted_quiet & !touching_drag(position, pair);
                refuted_quiet |= 1 << pair;
            } else {
                while runs != 0 {
                    next_tallies.remove(next, runs);
                    next = next.remove(runs);
                    runs = next.runs();
                }
                if next.blocks == 0 {
                    return Ok(true);
                }
                if !next_tallies.allow(moves - 1) {
                    continue;
                }
            }
            if self.visit(next, &next_tallies, moves - 1, next_asleep)? {
                return Ok(true);
            }
        }
        for pair in bits(promising & quiet_swaps) {
            let mut next_tallies = *tallies;
            next_tallies.shift(position, pair);
            let next_asleep = refuted_quiet & !touching_swap(position, pair);
            if self.visit(position.swap(pair), &next_tallies, moves - 1, next_asleep)? {
                return Ok(true);
            }
            refuted_quiet |= 1 << pair;
        }
        Ok(false)
    }

    #[cold]
    fn check_budget(&self) -> Result<(), OutOfBudget> {
        self.resources.check()?;
        if self.nodes > self.last_node { Err(OutOfBudget::Work) } else { Ok(()) }
    }
}

#[inline(always)]
fn clears_in_one<P: Planes>(position: Position<P>, tallies: &Tallies, asleep: u64) -> bool {
    let drags = position.pairs() & !position.full_pairs();
    let candidates = (position.clearing_swaps() | drags) & !asleep;
    for pair in bits(tallies.promising(position, candidates, 0)) {
        if position.play(pair).blocks == 0 {
            return true;
        }
    }
    false
}

/// The pairs that hold one of `cells`.
#[inline(always)]
fn pairs_holding(cells: u64) -> u64 {
    (cells | cells >> 8) & PAIRS
}

/// The moves that may share a cell with the move `pair`, which changes `cells`. A drag counts as
/// touching all of its two columns.
#[inline(always)]
fn touching<P: Planes>(position: Position<P>, pair: u32, cells: u64) -> u64 {
    let columns = (COLUMN | COLUMN << 8) << (pair & !7);
    pairs_holding(cells) | pairs_holding(columns) & !position.full_pairs()
}

#[inline(always)]
fn touching_swap<P: Planes>(position: Position<P>, pair: u32) -> u64 {
    touching(position, pair, 0x101 << pair)
}

#[inline(always)]
fn touching_drag<P: Planes>(position: Position<P>, pair: u32) -> u64 {
    let (from, to) = position.drag_ends(pair);
    touching(position, pair, upward(from) | upward(to))
}
