//! The checker's own lower bound on the moves that a Mayan board needs.
//!
//! Follow one colour through a solution, and leave each removed block standing in the column where
//! it went. Then only sideways moves change the colour's column counts, each by shifting one block
//! or none; falls, upward swaps and stones do not. At the end the counts pass [`can_go`]. So each
//! colour has some *traffic*: shifts, by boundary and direction, that make its counts pass. A move
//! shifts at most one block each way across one boundary, so the traffic of all colours together
//! needs at least [`Traffic::moves`] moves.

use rustc_hash::FxHashMap;
use tilefall_model::mayan::{Board, MAX_COLORS, MAX_WIDTH, Move};
use tilefall_model::sort;

use super::{Checked, Meter, map_bytes};

/// One colour's blocks in each column.
type Counts = [u8; 16];

/// Whether a colour can go with so many blocks removed in each column. A column with fewer than
/// three has no vertical run, so each of its blocks is the left, middle or right one of a row of
/// three, and no two of those rows share a block.
fn can_go(counts: &Counts) -> bool {
    (0..MAX_WIDTH).all(|x| {
        let at = |offset| counts.get(x.wrapping_add_signed(offset)).copied().unwrap_or(0);
        let fits = |left: u8, right: u8| {
            let middle = counts[x] - left - right;
            right <= at(-2) && right + middle <= at(-1) && left + middle <= at(1) && left <= at(2)
        };
        counts[x] >= 3
            || (0..=counts[x]).any(|left| (0..=counts[x] - left).any(|right| fits(left, right)))
    })
}

/// The blocks shifted across each boundary. No sum is of more than twice the most moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Traffic {
    right: [u8; 16],
    left: [u8; 16],
}

impl Traffic {
    fn with_shift(mut self, from: usize, to: usize) -> Self {
        *if from < to { &mut self.right[from] } else { &mut self.left[to] } += 1;
        self
    }

    fn plus(mut self, other: &Self) -> Self {
        for at in 0..16 {
            self.right[at] = self.right[at].wrapping_add(other.right[at]);
            self.left[at] = self.left[at].wrapping_add(other.left[at]);
        }
        self
    }

    fn moves(&self) -> u8 {
        let mut moves = 0u8;
        for at in 0..16 {
            moves = moves.wrapping_add(self.right[at].max(self.left[at]));
        }
        moves
    }

    fn is_within(&self, other: &Self) -> bool {
        (0..16).all(|at| self.right[at] <= other.right[at] && self.left[at] <= other.left[at])
    }
}

/// One colour's counts, and what has been worked out of them.
struct Tally {
    counts: Counts,
    width: usize,
    /// The traffics of fewer than `listed_below` shifts that let the colour go, but for those that
    /// hold another. The cheapest is first.
    traffics: Vec<Traffic>,
    listed_below: u8,
    /// It needs at least so many shifts.
    fewest: u8,
    /// By column: the tallies after one of its blocks has gone left, and right.
    shifted: [[Option<u32>; 2]; MAX_WIDTH],
}

/// The tallies that have been met, each known by its place in a list.
#[derive(Default)]
pub(super) struct Bound {
    tallies: Vec<Tally>,
    places: FxHashMap<(u128, usize), u32>,
    traffics_listed: usize,
}

impl Bound {
    pub(super) fn bytes(&self) -> usize {
        map_bytes(self.tallies.len(), size_of::<Tally>())
            + 2 * self.traffics_listed * size_of::<Traffic>()
    }

    fn place(&mut self, counts: Counts, width: usize) -> usize {
        *self.places.entry((u128::from_le_bytes(counts), width)).or_insert_with(|| {
            let (traffics, shifted) = Default::default();
            self.tallies.push(Tally {
                counts,
                width,
                traffics,
                listed_below: 0,
                fewest: 0,
                shifted,
            });
            self.tallies.len() as u32 - 1
        }) as usize
    }

    #[inline(always)]
    fn shift(&mut self, tally: usize, from: usize, to: usize) -> usize {
        match self.tallies[tally].shifted[from][usize::from(from < to)] {
            Some(known) => known as usize,
            None => self.first_shift(tally, from, to),
        }
    }

    #[cold]
    fn first_shift(&mut self, tally: usize, from: usize, to: usize) -> usize {
        let Tally { mut counts, width, .. } = self.tallies[tally];
        counts[from] -= 1;
        counts[to] += 1;
        let next = self.place(counts, width);
        self.tallies[tally].shifted[from][usize::from(from < to)] = Some(next as u32);
        next
    }

    /// Lists the tally's traffics of up to `moves` shifts, and says how many shifts it needs at least.
    #[inline(always)]
    fn list(&mut self, tally: usize, moves: u8, meter: &Meter) -> Checked<usize> {
        if moves >= self.tallies[tally].listed_below {
            self.relist(tally, moves, meter)?;
        }
        Ok(self.tallies[tally].fewest.into())
    }

    #[cold]
    fn relist(&mut self, tally: usize, moves: u8, meter: &Meter) -> Checked {
        let Tally { counts, width, .. } = self.tallies[tally];
        let (mut least, mut listed_below) = (Vec::new(), moves + 1);
        if can_go(&counts) {
            (least, listed_below) = (vec![Traffic::default()], u8::MAX);
        } else if moves > 0 {
            let both_ways = (1..width).flat_map(|x| [(x - 1, x), (x, x - 1)]);
            for (from, to) in both_ways.filter(|&(from, _)| counts[from] > 0) {
                let next = self.shift(tally, from, to);
                self.list(next, moves - 1, meter)?;
                for rest in
                    self.tallies[next].traffics.iter().take_while(|rest| rest.moves() < moves)
                {
                    let traffic = rest.with_shift(from, to);
                    if !least.iter().any(|other: &Traffic| other.is_within(&traffic)) {
                        least.retain(|other| !traffic.is_within(other));
                        least.push(traffic);
                    }
                }
            }
            sort::by_key(&mut least, Traffic::moves);
            meter.check_time()?;
        }
        self.traffics_listed += least.len();
        let (fewest, tally) =
            (least.first().map_or(moves + 1, Traffic::moves), &mut self.tallies[tally]);
        (tally.traffics, tally.listed_below, tally.fewest) = (least, listed_below, fewest);
        meter.check_memory(self.bytes() * meter.limits.threads())
    }

    /// Whether one traffic of each of `tallies` can be added to `so_far` within `moves` moves.
    fn fits(&self, so_far: &Traffic, tallies: &[usize], moves: u8) -> bool {
        let Some((&tally, others)) = tallies.split_first() else { return true };
        for choice in &self.tallies[tally].traffics {
            let sum = so_far.plus(choice);
            if sum.moves() <= moves && self.fits(&sum, others, moves) {
                return true;
            }
        }
        false
    }

    /// Keeps those of `steps` after which `moves` more moves may be enough.
    pub(super) fn sift(
        &mut self,
        board: &Board,
        steps: &mut Vec<Move>,
        moves: u8,
        meter: &Meter,
    ) -> Checked {
        let mut counts = [Counts::default(); 16];
        for (x, column) in board.columns().enumerate() {
            column.iter().for_each(|&cell| counts[usize::from(cell)][x] += 1);
        }
        // Each colour's tally and fewest shifts, and the colours that need any.
        let (mut tallies, mut fewest, mut needy) = ([0; 16], [0; 16], Vec::with_capacity(16));
        for color in (1..=MAX_COLORS).filter(|&color| counts[color] != Counts::default()) {
            tallies[color] = self.place(counts[color], board.width());
            fewest[color] = self.list(tallies[color], moves, meter)?;
            needy.extend((fewest[color] > 0).then_some(color));
        }
        // Those with the fewest choices fail soonest.
        sort::by_key(&mut needy, |&color| self.tallies[tallies[color]].traffics.len());
        // A colour that needs more shifts than will be left must make one now.
        let urgent = needy.iter().filter(|&&color| fewest[color] > moves.into());
        let urgent: u32 = urgent.map(|color| 1 << color).sum();
        steps.retain(|step| {
            let colors = [step.x(), step.target_x()].map(|x| board.grid()[x][step.y()]);
            urgent & !(1 << colors[0] | 1 << colors[1]) == 0
        });
        let (all_shifts, mut kept) = (fewest.iter().sum::<usize>(), 0);
        'steps: for at in 0..steps.len() {
            let (step, mut shifts) = (steps[at], all_shifts);
            let (mut after, mut used, mut moved) = ([0; MAX_COLORS], 0, [0; 2]);
            for (from, to) in [(step.x(), step.target_x()), (step.target_x(), step.x())] {
                let color = usize::from(board.grid()[from][step.y()]);
                if (1..=MAX_COLORS).contains(&color) && from != to {
                    (after[used], moved[used]) = (self.shift(tallies[color], from, to), color);
                    let needed = self.list(after[used], moves, meter)?;
                    if needed > moves.into() {
                        continue 'steps;
                    }
                    (shifts, used) = (shifts + needed - fewest[color], used + 1);
                }
            }
            // A move makes two shifts at most.
            if shifts > 2 * usize::from(moves) {
                continue;
            }
            for &color in needy.iter().filter(|&&color| color != moved[0] && color != moved[1]) {
                (after[used], used) = (tallies[color], used + 1);
            }
            if self.fits(&Traffic::default(), &after[..used], moves) {
                (steps[kept], kept) = (step, kept + 1);
            }
        }
        steps.truncate(kept);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(columns: &[u8]) -> Counts {
        std::array::from_fn(|x| columns.get(x).copied().unwrap_or(0))
    }

    /// What a solution removes is rows of three or more, and columns in which three or more go.
    /// The rule reads five columns and tells no counts above three apart, so seven show every case.
    #[test]
    fn every_union_of_runs_can_go() {
        let mut unions = std::collections::HashSet::from([Counts::default()]);
        let mut open = vec![Counts::default()];
        while let Some(union) = open.pop() {
            assert!(can_go(&union), "{union:?}");
            for x in 0..7 {
                let (mut column, mut row) = (union, union);
                column[x] = 3;
                let mut larger = vec![column];
                for end in x..7 {
                    row[end] = 3.min(row[end] + 1);
                    larger.extend((end >= x + 2).then_some(row));
                }
                open.extend(larger.into_iter().filter(|&larger| unions.insert(larger)));
            }
        }
        assert!(unions.len() > 3000);
    }

    #[test]
    fn leftover_blocks_cannot_go() {
        for columns in
            [&[2][..], &[1, 1, 0, 1], &[1, 2, 1], &[2, 2, 1, 1], &[3, 1], &[0, 1, 4, 0, 1]]
        {
            assert!(!can_go(&counts(columns)), "{columns:?}");
        }
    }
}
