//! What a solution does, whatever the pile around it looks like. Sides, places and colours are left
//! out, so a player who has seen one level with a trick knows the next.

use rustc_hash::FxHashMap;
use tilefall_checker::reference::mayan::{Stage, cascade, play};
use tilefall_model::mayan::{Board, Heading, Move};

/// The ways to describe a trick, and what it costs to repeat a description. The first and
/// the last tell tricks apart; the rest are likenesses that a player may notice all the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Aspect {
    /// Each move's kind, and how many blocks each of its stages removes.
    KindsAndCounts,
    /// Each move's kind, and whether each of its stages has rows, columns or both.
    KindsAndLines,
    Counts,
    Lines,
    /// Each move's kind and number of stages.
    Rhythm,
    /// A one-mover that is solved by taking a block out of a column, which then closes and goes.
    Tower,
}

/// The least that a repeated trick costs.
pub(super) const REPEAT: f64 = 10.0;

impl Aspect {
    fn cost(self) -> f64 {
        match self {
            Self::KindsAndCounts | Self::Tower => REPEAT,
            Self::KindsAndLines => 4.0,
            Self::Counts | Self::Lines => 0.4,
            Self::Rhythm => 0.2,
        }
    }
}

#[derive(Clone)]
pub(super) struct Trick(Vec<(Aspect, Vec<u8>)>);

impl Trick {
    pub(super) fn of(start: &Board, solution: &[Move]) -> Self {
        /// Parts the moves in a description.
        const NEXT: u8 = u8::MAX;
        let [mut kinds, mut counts, mut lines, mut lengths] = [const { Vec::new() }; 4];
        let (mut board, mut is_tower) = (*start, false);
        for &step in solution {
            let (stages, (x, y)) = (cascade(&board, step), step.target());
            kinds.push(
                u8::from(board.color(x, y).is_some()) + u8::from(step.heading() == Heading::Up),
            );
            counts.extend(stages.iter().map(|stage| removed(stage).count() as u8).chain([NEXT]));
            lines.extend(stages.iter().map(directions).chain([NEXT]));
            lengths.push(stages.len() as u8);
            is_tower =
                solution.len() == 1 && stages.iter().any(|stage| closes_tower(&board, step, stage));
            board = play(&board, step).unwrap_or(board);
        }
        let with_kinds = |rest: &[u8]| [&kinds, rest].concat();
        let mut aspects = vec![
            (Aspect::KindsAndCounts, with_kinds(&counts)),
            (Aspect::KindsAndLines, with_kinds(&lines)),
            (Aspect::Rhythm, with_kinds(&lengths)),
            (Aspect::Counts, counts),
            (Aspect::Lines, lines),
        ];
        aspects.extend(is_tower.then_some((Aspect::Tower, Vec::new())));
        Self(aspects)
    }
}

fn removed(stage: &Stage) -> impl Iterator<Item = (usize, usize)> {
    let columns = stage.removed.iter().enumerate();
    columns.flat_map(|(x, column)| (0..column.len()).filter(|&y| column[y]).map(move |y| (x, y)))
}

/// A bit for rows, and one for columns.
fn directions(stage: &Stage) -> u8 {
    let starts_three = |(x, y): (usize, usize), (dx, dy): (usize, usize)| {
        let at = |far: usize| stage.grid.get(x + far * dx).and_then(|it| it.get(y + far * dy));
        at(1) == at(0) && at(2) == at(0)
    };
    let has = |way| u8::from(removed(stage).any(|cell| starts_three(cell, way)));
    has((1, 0)) | has((0, 1)) << 1
}

/// Whether the blocks below and above one that `step` moves sideways go in one column at this stage.
fn closes_tower(board: &Board, step: Move, stage: &Stage) -> bool {
    let y = step.y();
    let closes = |x: usize| {
        let below = y.checked_sub(1).and_then(|below| board.color(x, below));
        let goes = |y: usize| stage.removed[x][y] && Some(stage.grid[x][y]) == below;
        below.is_some() && below == board.color(x, y + 1) && goes(y - 1) && goes(y)
    };
    step.heading() != Heading::Up && [step.x(), step.target().0].into_iter().any(closes)
}

/// The tricks of a pack.
#[derive(Default)]
pub(super) struct Repertoire(FxHashMap<(Aspect, Vec<u8>), u32>);

impl Repertoire {
    pub(super) fn add(&mut self, trick: &Trick) {
        trick.0.iter().for_each(|aspect| *self.0.entry(aspect.clone()).or_default() += 1);
    }

    pub(super) fn has(&self, trick: &Trick) -> bool {
        !self.0.is_empty()
            && trick.0.iter().any(|it| it.0.cost() >= REPEAT && self.0.contains_key(it))
    }

    /// What one more level with this trick costs: under [`REPEAT`] if it is new. Where tricks must
    /// repeat, the rarer ones are a little cheaper.
    pub(super) fn cost(&self, trick: &Trick) -> f64 {
        let cost = |aspect: &(Aspect, _)| {
            let uses = f64::from(self.0.get(aspect).copied()?);
            Some(aspect.0.cost() + 0.5 * uses / (uses + 10.0))
        };
        trick.0.iter().filter_map(cost).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trick(columns: [&[u8]; 5], step: [i64; 3]) -> Trick {
        Trick::of(&Board::new(&columns).unwrap(), &[Move::from_numbers(step).unwrap()])
    }

    #[test]
    fn every_tower_is_one_trick_and_a_row_is_another() {
        let mut pack = Repertoire::default();
        pack.add(&trick([&[], &[1, 1, 2, 1, 1], &[2, 2, 1], &[], &[]], [1, 2, 1]));
        let pushed = trick([&[], &[1, 1, 2, 1, 1], &[2, 2], &[], &[]], [1, 2, 1]);
        let dropped = trick([&[], &[], &[2, 1, 1, 2, 1, 1], &[2], &[]], [2, 3, -1]);
        let row = trick([&[1], &[1], &[], &[1], &[]], [3, 0, -1]);
        assert!(pack.cost(&pushed) >= REPEAT && pack.cost(&dropped) >= REPEAT);
        assert_eq!(pack.cost(&row), 0.0);
        pack.add(&row);
        assert!(pack.cost(&trick([&[], &[], &[3], &[3, 3], &[]], [3, 0, 1])) >= REPEAT);
    }
}
