//! A Mayan certificate's claims, by a search of every sequence of at most n distinct moves.

use tilefall_model::mayan::{Board, MAX_HEIGHT, MAX_WIDTH, Move};
use tilefall_model::pipeline::try_map_in_order;
use tilefall_model::{MayanCertificate, OutOfBudget};

use super::bound::Bound;
use super::claims::{mayan_length, mayan_play, mayan_solutions};
use super::memo::{Known, Memo, Shortest, key, key_length};
use super::{Checked, Crew, Meter, Verdict};
use crate::reference::mayan::{distinct_moves, play};

pub(super) const LONGEST_KEY: usize = (MAX_WIDTH * (MAX_HEIGHT + 1)).div_ceil(16);

pub(super) fn check(claims: &MayanCertificate, bound: &mut Bound, crew: &Crew) -> Checked {
    let board = *claims.puzzle.board();
    mayan_play(claims)?;
    // Boards only lose blocks, and short keys let a deep search remember more of them.
    match key_length(&board).div_ceil(16) {
        ..=2 => check_search::<2>(claims, bound, crew),
        3..=4 => check_search::<4>(claims, bound, crew),
        _ => check_search::<LONGEST_KEY>(claims, bound, crew),
    }
}

fn check_search<const KEY: usize>(
    claims: &MayanCertificate,
    bound: &mut Bound,
    crew: &Crew,
) -> Checked {
    let (memo, pruning) = (&Memo::<KEY>::new(crew.together.threads()), crew.options.pruning);
    crew.alone_then_together(|meter| {
        Search { memo, bound: pruning.then_some(&mut *bound), meter }.check(claims)
    })
}

pub(super) struct Search<'a, 'b, const KEY: usize> {
    pub(super) memo: &'a Memo<KEY>,
    /// Without it nothing is pruned.
    pub(super) bound: Option<&'a mut Bound>,
    pub(super) meter: &'a mut Meter<'b>,
}

impl<const KEY: usize> Search<'_, '_, KEY> {
    fn check(&mut self, claims: &MayanCertificate) -> Checked {
        let (mut board, moves) = (*claims.puzzle.board(), claims.puzzle.moves() as u8);
        // The last search is the proof. The others cost little, and soon refute a far too large n.
        let mut shortest = None;
        for most in (1..moves.saturating_sub(2)).chain([moves]) {
            if shortest.is_none() {
                self.search_ahead(board, most)?;
                shortest = self.shortest(&board, most, &[])?;
            }
        }
        shortest.map_or(Ok(()), |found| mayan_length(claims, found.moves.into()))?;
        // With no move to spare, the contest answer swaps no equal colours: it is made of distinct moves.
        let mut least = Vec::new();
        while let Some(step) = self.shortest(&board, moves, &[])?.and_then(|found| found.first) {
            least.push(step);
            board = play(&board, step).unwrap_or(board);
        }
        mayan_solutions(claims, shortest.map_or(0, |found| found.solutions), &least)
    }

    /// Searches the boards two moves on with all threads, which only fills the memo.
    fn search_ahead(&mut self, board: Board, most: u8) -> Checked {
        let (memo, pruning, work) = (self.memo, self.bound.is_some(), self.meter.work_left);
        if self.meter.limits.threads() == 1 || most < 3 {
            return Ok(());
        }
        let after = |board: Board| {
            distinct_moves(&board).into_iter().filter_map(move |step| play(&board, step))
        };
        try_map_in_order(
            self.meter.limits,
            after(board).flat_map(after),
            |limits| (Bound::default(), limits.clone()),
            |(bound, limits), board| {
                let meter = &mut Meter { work_left: work, limits };
                let mut search = Search { memo, bound: pruning.then_some(bound), meter };
                search.shortest(&board, most - 2, &[]).map(|_| work - meter.work_left)
            },
            |played| self.meter.count_moves(played?),
        )
    }

    /// The shortest solutions, if they have at most `most` moves. Those `asleep` start no such one.
    pub(super) fn shortest(
        &mut self,
        board: &Board,
        most: u8,
        asleep: &[Move],
    ) -> Checked<Option<Shortest>> {
        let blocks = board.blocks();
        if blocks == 0 || most == 0 {
            return Ok((blocks == 0).then_some(Shortest { moves: 0, solutions: 1, first: None }));
        }
        let key = key(board);
        match self.memo.get(&key) {
            Some(Known::Shortest(known)) => return Ok((known.moves <= most).then_some(known)),
            Some(Known::TooFew(moves)) if most <= moves => return Ok(None),
            _ => {}
        }
        let mut steps = distinct_moves(board);
        if let Some(bound) = &mut self.bound {
            steps.retain(|step| !asleep.contains(step));
            bound.sift(board, &mut steps, most - 1, self.meter)?;
        }
        let (mut best, mut failed) = (None::<Shortest>, Vec::new());
        for step in steps {
            let Some(next) = play(board, step) else { continue };
            self.meter.count_move()?;
            // Two swaps of different cells that remove nothing lead to one board in either order.
            // So if one has failed here, it fails after the other too.
            let (to_x, to_y) = step.target();
            let is_quiet_swap = board.color(to_x, to_y).is_some() && next.blocks() == blocks;
            let apart = failed.iter().filter(|&&other| is_quiet_swap && are_apart(step, other));
            let asleep: Vec<Move> = apart.copied().collect();
            let Some(rest) = self.shortest(&next, most - 1, &asleep)? else {
                failed.extend(is_quiet_swap.then_some(step));
                continue;
            };
            match &mut best {
                Some(best) if best.moves <= rest.moves => {}
                Some(best) if best.moves == rest.moves + 1 => {
                    let sum = best.solutions.checked_add(rest.solutions);
                    best.solutions = sum.ok_or(Verdict::Unverified(OutOfBudget::Work))?;
                }
                _ => best = Some(Shortest { moves: rest.moves + 1, first: Some(step), ..rest }),
            }
        }
        let memo_bytes = self.memo.insert(key, best.map_or(Known::TooFew(most), Known::Shortest));
        let bound_bytes = self.bound.as_ref().map_or(0, |bound| bound.bytes());
        self.meter.check_memory(memo_bytes + bound_bytes * self.meter.limits.threads())?;
        Ok(best)
    }
}

fn are_apart(one: Move, other: Move) -> bool {
    let cells = |step: Move| [(step.x(), step.y()), step.target()];
    !cells(one).iter().any(|cell| cells(other).contains(cell))
}
