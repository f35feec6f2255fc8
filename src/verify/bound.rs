//! The checker's own lower bound on the moves that a Mayan board needs.
//!
//! Call a colour's column counts *gathered* if every column that has the colour has three of it,
//! or is one of three neighbouring columns that all have it. Whatever runs remove is gathered, so
//! a colour can only go once enough of its blocks have changed column. A move shifts at most one
//! block of a colour, and two in all. The tests check this argument for all counts.

use std::sync::LazyLock;

use crate::model::mayan::{Board, HEIGHT, MAX_COLORS, Move, WIDTH};

type Counts = [usize; WIDTH];
const NEVER: u8 = u8::MAX;

/// By [`index`], the fewest one-column shifts that make the counts gathered.
static SHIFTS_NEEDED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut needed: Vec<u8> =
        all_counts().map(|counts| if is_gathered(counts) { 0 } else { NEVER }).collect();
    for done in 0..NEVER {
        let is_next = |counts: &Counts| {
            needed[index(*counts)] == NEVER
                && shifts(*counts).any(|next| needed[index(next)] == done)
        };
        let next: Vec<Counts> = all_counts().filter(is_next).collect();
        if next.is_empty() {
            break;
        }
        next.into_iter().for_each(|counts| needed[index(counts)] = done + 1);
    }
    needed
});

/// The [`index`] of each colour's counts.
#[derive(Clone, Copy)]
pub(super) struct Bound([usize; MAX_COLORS]);

impl Bound {
    pub(super) fn of(board: &Board) -> Self {
        let mut indices = [0; MAX_COLORS];
        for (x, column) in board.columns().enumerate() {
            column.iter().for_each(|&color| indices[usize::from(color) - 1] += place(x));
        }
        Self(indices)
    }

    /// The bound once a move has shifted its blocks. The runs that then go cannot lower it.
    pub(super) fn after(mut self, board: &Board, step: Move) -> Self {
        for (from, to) in [(step.x(), step.target_x()), (step.target_x(), step.x())] {
            if let Some(color) = board.color(from, step.y()) {
                let index = &mut self.0[usize::from(color) - 1];
                *index = *index - place(from) + place(to);
            }
        }
        self
    }

    pub(super) fn fewest_moves(self) -> usize {
        let needed = self.0.map(|index| usize::from(SHIFTS_NEEDED[index]));
        needed.into_iter().fold(needed.iter().sum::<usize>().div_ceil(2), usize::max)
    }
}

fn is_gathered(counts: Counts) -> bool {
    let is_in_row = |x: usize| {
        let starts = x.saturating_sub(2)..=x.min(WIDTH - 3);
        starts.into_iter().any(|start| !counts[start..start + 3].contains(&0))
    };
    (0..WIDTH).all(|x| counts[x] == 0 || counts[x] >= 3 || is_in_row(x))
}

/// A full column takes a block too, since in a real game some of it may have gone by then.
fn shifts(counts: Counts) -> impl Iterator<Item = Counts> {
    let both_ways = (1..WIDTH).flat_map(|x| [(x - 1, x), (x, x - 1)]);
    both_ways.filter(move |&(from, _)| counts[from] > 0).map(move |(from, to)| {
        let mut next = counts;
        next[from] -= 1;
        next[to] = HEIGHT.min(next[to] + 1);
        next
    })
}

/// Counts are the digits of their index, and this is the value of column x's digit.
fn place(x: usize) -> usize {
    (HEIGHT + 1).pow(x as u32)
}

fn index(counts: Counts) -> usize {
    (0..WIDTH).map(|x| counts[x] * place(x)).sum()
}

/// In the order of [`index`].
fn all_counts() -> impl Iterator<Item = Counts> {
    (0..place(WIDTH)).map(|index| std::array::from_fn(|x| index / place(x) % (HEIGHT + 1)))
}

#[cfg(test)]
mod tests {
    //! Together these prove the bound by induction over a solution: it is 0 on the empty board,
    //! a shift lowers a colour's figure by at most one, and a removal never lowers it.

    use super::*;

    fn needed(counts: Counts) -> u8 {
        SHIFTS_NEEDED[index(counts)]
    }

    #[test]
    fn a_shift_saves_at_most_one() {
        assert_eq!(needed(Counts::default()), 0);
        for counts in all_counts() {
            assert!(shifts(counts).all(|next| needed(counts) <= needed(next).saturating_add(1)));
        }
    }

    #[test]
    fn removing_gathered_blocks_saves_nothing() {
        let gathered: Vec<Counts> = all_counts().filter(|&counts| is_gathered(counts)).collect();
        for before in all_counts().filter(|&counts| needed(counts) > 0) {
            for removed in
                gathered.iter().filter(|removed| (0..WIDTH).all(|x| removed[x] <= before[x]))
            {
                let after = std::array::from_fn(|x| before[x] - removed[x]);
                assert!(needed(before) <= needed(after), "{before:?} without {removed:?}");
            }
        }
    }

    /// What goes at once is a union of lines of three. Adding one more line to a union can only
    /// raise counts in its own columns, and leaves them at least the line's.
    #[test]
    fn every_union_of_runs_is_gathered() {
        let column = |x| std::array::from_fn(|other| if other == x { 3 } else { 0 });
        let row = |x: usize| std::array::from_fn(|other| (x..x + 3).contains(&other).into());
        let lines: Vec<Counts> = (0..WIDTH).map(column).chain((0..WIDTH - 2).map(row)).collect();
        for union in all_counts().filter(|&counts| is_gathered(counts)) {
            for line in &lines {
                for added in parts(*line) {
                    let grown: Counts = std::array::from_fn(|x| union[x] + added[x]);
                    assert!((0..WIDTH).any(|x| grown[x] < line[x]) || is_gathered(grown));
                }
            }
        }
    }

    /// Every way for some of a line's blocks to be new to a union.
    fn parts(line: Counts) -> Vec<Counts> {
        (0..WIDTH).fold(vec![line], |parts, x| {
            let with_count = |mut part: Counts, count| {
                part[x] = count;
                part
            };
            parts
                .iter()
                .flat_map(|&part| (0..=line[x]).map(move |count| with_count(part, count)))
                .collect()
        })
    }
}
