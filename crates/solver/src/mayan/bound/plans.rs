//! The plans of so many moves on a board of any width, a bit each.
//!
//! An entry has room for 56 plans. Where there are more, neighbouring boundaries are taken as one
//! group, and a plan only says how many moves go to each group. Every solution has such a plan too.

use tilefall_model::mayan::MAX_WIDTH;

use super::PLANS;
use super::entry::{DISTANCE_SHIFT, UNREACHABLE};
use super::flows::Partial;

pub(super) struct Plans {
    /// By boundary.
    groups: Vec<usize>,
    /// By group and number of moves: the plans that give the group at least so many.
    at_least: Vec<Vec<u64>>,
}

/// Every way to share `moves` among `groups`.
fn shares(moves: usize, groups: usize) -> Vec<Vec<usize>> {
    if groups == 1 {
        return vec![vec![moves]];
    }
    let with_last = |last| {
        shares(moves - last, groups - 1).into_iter().map(move |rest| [rest, vec![last]].concat())
    };
    (0..=moves).flat_map(with_last).collect()
}

impl Plans {
    pub(super) fn new(width: usize, moves: usize) -> Self {
        let ever_finer = (1..width).map(|groups| shares(moves, groups));
        let plans = ever_finer.take_while(|plans| plans.len() <= DISTANCE_SHIFT as usize).last();
        let plans = plans.unwrap_or_default();
        let giving = |group: usize, least| {
            let bits = plans.iter().enumerate().filter(|(_, plan)| plan[group] >= least);
            bits.map(|(bit, _)| 1 << bit).sum()
        };
        let groups = 0..plans.first().map_or(0, Vec::len);
        let at_least = groups.map(|group| (0..=moves).map(|least| giving(group, least)).collect());
        let at_least: Vec<_> = at_least.collect();
        let groups = (0..width - 1).map(|boundary| boundary * at_least.len() / (width - 1));
        Self { groups: groups.collect(), at_least }
    }

    /// The plans that give a boundary's group at least so many moves.
    pub(super) fn giving(&self, boundary: usize, moves: usize) -> u64 {
        self.at_least[self.groups[boundary]][moves]
    }

    pub(super) fn ends_group(&self, boundary: usize) -> bool {
        self.groups.get(boundary + 1) != Some(&self.groups[boundary])
    }

    /// The entry of a colour with these least flows, none of which has more moves than a plan.
    pub(super) fn entry(&self, flows: &[Partial]) -> u64 {
        let plans_for = |Partial { flow, .. }: &Partial| {
            let mut needed = [0; MAX_WIDTH];
            for (boundary, &group) in self.groups.iter().enumerate() {
                needed[group] += flow.moves_at(boundary);
            }
            let groups = self.at_least.iter().zip(needed);
            groups.fold(PLANS, |plans, (at_least, needed)| plans & at_least[usize::from(needed)])
        };
        let distance = flows.first().map_or(UNREACHABLE, |cheapest| cheapest.moves as u64);
        flows.iter().map(plans_for).fold(distance << DISTANCE_SHIFT, |entry, plans| entry | plans)
    }
}
