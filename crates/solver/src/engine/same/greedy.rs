//! Finding the largest cluster without visiting them all.
//!
//! A *hub* is a ball with two or more links; every cluster of three or more has one. A cluster
//! with no hub next to two other hubs has at most two hubs, and so at most six balls:
//!
//! ```text
//!     o .          A seventh ball would touch two of these, or hang on one of the four `o`.
//!   o H H o        Either way a third hub appears.
//!     . o
//! ```

use super::position::Links;
use super::{Cells, Position};

const MOST_BALLS_AROUND_TWO_HUBS: u32 = 6;

impl<B: Cells, const P: usize> Position<B, P> {
    /// The largest cluster; of equals, the one with the leftmost, then lowest, ball.
    #[inline(always)]
    pub(crate) fn largest_cluster(&self) -> Option<B> {
        let links = self.links();
        let hubs = links.hubs();
        if hubs.is_empty() {
            return links.clusters().next();
        }
        let between_hubs = Links {
            up: hubs & hubs.down::<1>() & links.up,
            right: hubs & hubs.left() & links.right,
        };
        let mut best = Best { rank: 0, cluster: hubs };
        let visited = self.visit(links, between_hubs.hubs(), &mut best);
        if best.rank >> RANK_SHIFT <= MOST_BALLS_AROUND_TWO_HUBS {
            self.visit(links, hubs.without(visited), &mut best);
        }
        Some(best.cluster)
    }

    /// Ranks the clusters that hold one of `seeds`, and returns their balls.
    ///
    /// Links never join two colours, so one flood fill serves one cluster of each colour at once.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn visit(&self, links: Links<B>, mut seeds: B, best: &mut Best<B>) -> B {
        let mut visited = seeds;
        while !seeds.is_empty() {
            let mut firsts = (seeds & self.of_color(1)).first();
            for color in 2..1 << P {
                firsts = firsts | (seeds & self.of_color(color)).first();
            }
            let reached = links.flood(firsts);
            (seeds, visited) = (seeds.without(reached), visited | reached);
            let mut round = Best { rank: best.rank, cluster: 0 };
            for color in 1..1 << P {
                let cluster = reached & self.of_color(color);
                let earliness = (1 << RANK_SHIFT) - 1 - cluster.first_index() as u32;
                let rank = (cluster.count() << RANK_SHIFT) + earliness;
                round.cluster =
                    std::hint::select_unpredictable(rank > round.rank, color, round.cluster);
                round.rank = round.rank.max(rank);
            }
            let winner = reached & self.of_color(round.cluster);
            *best = Best {
                rank: round.rank,
                cluster: std::hint::select_unpredictable(round.cluster > 0, winner, best.cluster),
            };
        }
        visited
    }
}

/// A rank has the number of balls above this bit, and below it, more for an earlier first ball.
const RANK_SHIFT: u32 = 10;

struct Best<T> {
    rank: u32,
    cluster: T,
}
