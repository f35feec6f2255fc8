//! The one hot question: can this board be cleared within so many moves?
//!
//! Every answer, count and figure is built from it. Besides the bound and the tables it has two
//! rules of its own, down to the last two moves, which `endgame.rs` plays:
//!
//! - **Sleeping moves.** Let A and B be moves on a board that make no run and touch no common
//!   cell, be they sideways or upward, of blocks or of stones. Then A, B and B, A end on the same
//!   board. Once B is refuted here, so is every board that follows from it, and B need not be
//!   tried after A. This uses only proven refutations, so what the tables learn does not depend on
//!   the path.
//! - **What the bound rules out sleeps too,** even a move B that makes a run. The bound's game may
//!   put off a removal, so a solution that starts A, B would be one of that game that starts B, A.

use std::sync::Arc;

use tilefall_model::OutOfBudget;

use super::bound::{Bounded, Ending, Memo, Tallies};
use super::endgame::{clears_in_one, clears_in_two};
use super::table::{Key, SharedTable, Table};
use crate::Resources;
use crate::engine::mayan::{Cells, MayanCpu, Moves, Pair, Position};
use crate::engine::with_cpu;

/// Boards with this many moves left are worth a lock and a cache miss: they go in the shared table.
const SHARED_FROM: u32 = 4;
/// Only deep puzzles fill a thread's own table, and so make it outgrow the cache.
const MOST_OWN_BYTES: usize = 1 << 26;
const MOST_MEMO_BYTES: usize = 1 << 26;
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

type Verdict = Result<bool, OutOfBudget>;

/// One thread's search.
pub(super) struct Search {
    own: Table,
    memo: Memo,
    shared: Arc<SharedTable>,
    pub(super) resources: Resources,
    pub(super) puzzle: u64,
    pub(super) nodes: u64,
    last_node: u64,
}

impl Search {
    pub(super) fn new(resources: Resources, bytes: usize, shared: Arc<SharedTable>) -> Self {
        Self {
            own: Table::new(1 << 15, (bytes / 2).min(MOST_OWN_BYTES)),
            memo: Memo::new((bytes / 2).min(MOST_MEMO_BYTES)),
            shared,
            resources,
            puzzle: 0,
            nodes: 0,
            last_node: 0,
        }
    }

    /// Gives up with [`OutOfBudget::Work`] after about `nodes` nodes.
    pub(super) fn clears_within<L: Bounded>(
        &mut self,
        position: Position<L>,
        moves: u32,
        nodes: u64,
    ) -> Verdict {
        self.clears_awake(position, moves, Moves::NONE, nodes)
    }

    /// The same where the first moves that are `asleep` are known to fail.
    pub(super) fn clears_awake<L: Bounded>(
        &mut self,
        position: Position<L>,
        moves: u32,
        asleep: Moves<L>,
        nodes: u64,
    ) -> Verdict {
        if position.is_cleared() || moves == 0 {
            return Ok(position.is_cleared());
        }
        if nodes == 0 {
            return Err(OutOfBudget::Work);
        }
        self.last_node = self.nodes.saturating_add(nodes);
        with_cpu!(self.resources.backend(), cpu => {
            let position = position.on(cpu);
            let tallies = Tallies::new(position);
            if moves == 1 {
                let ending = Ending::new(&tallies, &mut self.memo);
                return Ok(ending.allows_one() && clears_in_one(position, &ending));
            }
            Ok((moves == 2 || tallies.allow(moves, &mut self.memo))
                && !self.refutes(position, moves)
                && self.visit(position, &tallies, moves, asleep)?)
        })
    }

    /// The distinct moves that the bound lets begin a solution of at most `moves` moves, 1 or more.
    pub(super) fn hopeful<L: Bounded>(&mut self, position: Position<L>, moves: u32) -> Moves<L> {
        let (tallies, pairs, memo) = (Tallies::new(position), position.distinct(), &mut self.memo);
        match moves {
            1 => Ending::new(&tallies, memo).last_moves(position, pairs),
            2 => Ending::new(&tallies, memo).promising(position, &tallies, pairs, memo),
            _ => tallies.promising(position, pairs, moves - 1, memo),
        }
    }

    /// The same for solutions that start with `first`, so that no other solution can hide a fault.
    /// It must make a run, which wakes the other moves again, and `moves` must be at least 2.
    pub(super) fn clears_after<L: Bounded>(
        &mut self,
        position: Position<L>,
        first: Pair,
        moves: u32,
    ) -> Verdict {
        let mut awake = Moves::NONE;
        awake.add(first);
        self.last_node = u64::MAX;
        with_cpu!(self.resources.backend(), cpu => {
            self.descend(position.on(cpu), &Tallies::new(position), moves, !awake)
        })
    }

    /// `position` has blocks, `moves` is at least 2, and the moves `asleep` are known to fail.
    #[inline(always)]
    fn visit<L: Bounded, C: MayanCpu>(
        &mut self,
        position: Position<L, C>,
        tallies: &Tallies<L>,
        moves: u32,
        asleep: Moves<L>,
    ) -> Verdict {
        let key = &Key::new(position.key());
        if self.descend(position, tallies, moves, asleep)? {
            return Ok(true);
        }
        if moves >= SHARED_FROM {
            self.shared.store(key, moves, self.puzzle);
        } else {
            self.own.store(key, moves, self.puzzle);
        }
        Ok(false)
    }

    #[inline(always)]
    fn refutes<L: Bounded, C: MayanCpu>(&self, position: Position<L, C>, moves: u32) -> bool {
        let key = &Key::new(position.key());
        if moves >= SHARED_FROM {
            self.shared.refutes(key, moves)
        } else {
            self.own.refutes(key, moves)
        }
    }

    /// The moves to a board that the tables refute; they hold none with a run on it. Waiting for a
    /// table is the largest cost, and without a branch between them the boards wait together.
    #[inline(always)]
    fn known_to_fail<L: Bounded, C: MayanCpu>(
        &self,
        position: Position<L, C>,
        swaps: Moves<L>,
        drags: Moves<L>,
        moves: u32,
    ) -> Moves<L> {
        let mut failing = Moves::NONE;
        if moves > 2 || L::IS_WIDE {
            for pair in (swaps | drags).each() {
                let key = &Key::new(position.shift(pair).key());
                if moves >= SHARED_FROM {
                    self.shared.prefetch(key)
                } else {
                    self.own.prefetch(key)
                }
            }
        }
        for pair in swaps.each() {
            failing.add_if(pair, self.refutes(position.swap(pair), moves));
        }
        for pair in drags.each() {
            failing.add_if(pair, self.refutes(position.shift(pair), moves));
        }
        failing
    }

    /// Recursion cannot be inlined, so each level enters the back end's instruction set anew.
    fn descend<L: Bounded, C: MayanCpu>(
        &mut self,
        position: Position<L, C>,
        tallies: &Tallies<L>,
        moves: u32,
        asleep: Moves<L>,
    ) -> Verdict {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.check_budget()?;
        }
        if moves == 2 {
            return Ok(position.cpu().run(
                #[inline(always)]
                || clears_in_two(position, tallies, position.distinct() & !asleep, &mut self.memo),
            ));
        }
        position.cpu().run(
            #[inline(always)]
            || self.try_moves(position, tallies, moves, asleep),
        )
    }

    #[inline(always)]
    fn try_moves<L: Bounded, C: MayanCpu>(
        &mut self,
        position: Position<L, C>,
        tallies: &Tallies<L>,
        moves: u32,
        asleep: Moves<L>,
    ) -> Verdict {
        let awake = position.distinct() & !asleep;
        let promising = tallies.promising(position, awake, moves - 1, &mut self.memo);
        if promising.is_empty() {
            return Ok(false);
        }
        let quiet_swaps = position.swaps() & !position.clearing_swaps();
        let (swaps, drags) = (promising & quiet_swaps, promising & position.drags());
        let open = promising & !self.known_to_fail(position, swaps, drags, moves - 1);
        // A drag that fell asleep further up may make a run here, so only swaps stay asleep.
        let mut sleepers = asleep & quiet_swaps | awake & !open;
        // Moves that may clear come first, because they lead to solutions soonest.
        for pair in (open & !quiet_swaps).each() {
            let mut next_tallies = *tallies;
            next_tallies.shift(position, pair);
            let mut next = position.shift(pair);
            let (runs, mut next_asleep) = (next.runs(), Moves::NONE);
            if runs.is_empty() {
                next_asleep = sleepers & !position.touching_drag(pair);
                sleepers.add(pair);
            } else {
                next = next_tallies.settle(next, runs);
                if next.is_cleared() {
                    return Ok(true);
                }
                // With two moves left, the bound is the first thing that the visit asks.
                let is_hopeless = moves > 3 && !next_tallies.allow(moves - 1, &mut self.memo);
                if is_hopeless || self.refutes(next, moves - 1) {
                    continue;
                }
            }
            if self.visit(next, &next_tallies, moves - 1, next_asleep)? {
                return Ok(true);
            }
        }
        for pair in (open & quiet_swaps).each() {
            let mut next_tallies = *tallies;
            next_tallies.shift(position, pair);
            let next_asleep = sleepers & !position.touching_swap(pair);
            if self.visit(position.swap(pair), &next_tallies, moves - 1, next_asleep)? {
                return Ok(true);
            }
            sleepers.add(pair);
        }
        Ok(false)
    }

    #[cold]
    fn check_budget(&self) -> Result<(), OutOfBudget> {
        self.resources.check()?;
        if self.nodes > self.last_node { Err(OutOfBudget::Work) } else { Ok(()) }
    }
}
