//! Finding the largest cluster without visiting them all.

use super::{Cells, Position};

impl<B: Cells, const P: usize> Position<B, P> {
    /// The largest cluster; of equals, the one with the leftmost, then lowest, ball.
    ///
    /// Links never join two colours, so one flood fill serves one cluster of each colour at once.
    #[inline(always)]
    pub(crate) fn largest_cluster(&self) -> Option<B> {
        let links = self.links();
        let mut hubs = links.hubs();
        if hubs.is_empty() {
            return links.clusters().next();
        }
        let (mut largest, mut most) = (hubs, 0);
        while !hubs.is_empty() {
            let mut seeds = (hubs & self.of_color(1)).first();
            for color in 2..1 << P {
                seeds = seeds | (hubs & self.of_color(color)).first();
            }
            let reached = links.flood(seeds);
            hubs = hubs.without(reached);
            if reached.count() < most {
                continue;
            }
            for color in 1..1 << P {
                let cluster = reached & self.of_color(color);
                let balls = cluster.count();
                let wins_tie = || balls > 0 && cluster.first_index() < largest.first_index();
                if balls > most || balls == most && wins_tie() {
                    (largest, most) = (cluster, balls);
                }
            }
        }
        Some(largest)
    }
}
