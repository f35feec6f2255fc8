//! The entry for a few moves, by a walk through the flows. They are then so few that comparing
//! them to list only the least costs more than it saves.

use super::entry::{DISTANCE_SHIFT, UNREACHABLE};
use super::flows::Tracks;
use super::plans::Plans;

pub(super) const MOST_WALKED_MOVES: u32 = 4;

struct Walk<'a> {
    plans: &'a Plans,
    moves: i32,
    /// Of the flows so far that are enough: the plans that suit one, and the fewest moves.
    suited: u64,
    distance: i32,
}

/// A flow across the boundaries left of a column.
#[derive(Clone, Copy)]
struct Start {
    column: usize,
    /// What it takes into that column, and the blocks there and further right.
    carried: i32,
    further: i32,
    tracks: Tracks,
    moves: i32,
    /// Its moves in the group of the next boundary.
    in_group: usize,
    plans: u64,
}

impl Walk<'_> {
    fn extend(&mut self, start: Start, counts: &[u8]) {
        let Start { column, .. } = start;
        let (count, spare) = (i32::from(counts[column]), self.moves - start.moves);
        let (here, further) = (start.carried + count, start.further - count);
        let most = if column + 1 == counts.len() { here.min(0) } else { here };
        for carried in (-spare).max(-further)..=spare.min(most) {
            let tracks = start.tracks.after((here - carried) as usize);
            if (carried, further) == (0, 0) {
                if tracks.can_end() {
                    self.suited |= start.plans;
                    self.distance = self.distance.min(start.moves);
                }
            } else if tracks.can_go_on() {
                let in_group = start.in_group + carried.unsigned_abs() as usize;
                let plans = start.plans & self.plans.giving(column, in_group);
                let moves = start.moves + carried.abs();
                // Going on only loses plans and costs moves.
                if plans & !self.suited != 0 || moves < self.distance {
                    let in_group = if self.plans.ends_group(column) { 0 } else { in_group };
                    let column = column + 1;
                    let next = Start { column, carried, further, tracks, moves, in_group, plans };
                    self.extend(next, counts);
                }
            }
        }
    }
}

pub(super) fn entry(counts: &[u8], moves: u32, plans: &Plans) -> u64 {
    let mut walk = Walk { plans, moves: moves as i32, suited: 0, distance: UNREACHABLE as i32 };
    let (further, tracks) = (counts.iter().map(|&count| i32::from(count)).sum(), Tracks::START);
    let plans = plans.giving(0, 0);
    walk.extend(
        Start { column: 0, carried: 0, further, tracks, moves: 0, in_group: 0, plans },
        counts,
    );
    (walk.distance as u64) << DISTANCE_SHIFT | walk.suited
}
