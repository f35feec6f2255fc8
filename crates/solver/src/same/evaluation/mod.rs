//! The evaluation function: how many points a position still holds.
//!
//! ```text
//!   position ─┬─ features: 56 counts ────────────────────────────────┬─ network ─ points
//!             └─ a window for each column ─ window network ─ summed ─┘
//!                (three columns wide)       (cached)
//! ```
//!
//! It only multiplies, adds and compares, in a fixed order, so every platform gets the same bits.

mod cache;
pub mod columns;
pub mod features;
pub mod layer;
pub mod network;
pub mod patterns;
#[cfg(test)]
mod tests;
pub(super) mod weights;
pub mod window;

use std::ops::Range;

use self::cache::WindowCache;
use self::columns::Columns;
use self::features::{FEATURES, Favorite, Features, unit};
use self::network::Network;
use super::moves::MoveGenerator;
use crate::Backend;
use crate::engine::with_cpu;

/// What the network made of a position.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub(super) features: Features,
    /// The points still to come, without a penalty.
    pub points: f32,
}

/// One thread's means to rate positions. What it rated before changes only its speed.
pub struct Evaluator<'a> {
    generator: &'a dyn MoveGenerator,
    network: &'a Network,
    backend: Backend,
    cache: WindowCache,
    columns: Columns,
    tickets: Vec<Range<usize>>,
    estimates: Vec<Estimate>,
}

impl<'a> Evaluator<'a> {
    /// Its cache takes up to `bytes`.
    pub fn new(
        generator: &'a dyn MoveGenerator,
        network: &'a Network,
        backend: Backend,
        bytes: usize,
    ) -> Self {
        let cache = WindowCache::new(if network.windows.is_some() { bytes } else { 0 });
        Self {
            generator,
            network,
            backend,
            cache,
            columns: Columns::default(),
            tickets: Vec::new(),
            estimates: Vec::new(),
        }
    }

    /// An estimate for each position. It is fastest when they are alike.
    pub fn rate<'b>(
        &mut self,
        positions: impl ExactSizeIterator<Item = &'b [u64]>,
        favorite: Favorite,
    ) -> &[Estimate] {
        let count = positions.len();
        if count > self.estimates.len() {
            self.estimates.resize(count, Estimate { features: [0; FEATURES], points: 0.0 });
            self.tickets.resize(count, 0..0);
        }
        let has_windows = self.network.windows.is_some();
        self.cache.start_batch();
        for (index, position) in positions.enumerate() {
            let columns = has_windows.then_some(&mut self.columns);
            self.generator.describe(
                position,
                favorite,
                &mut self.estimates[index].features,
                columns,
            );
            if has_windows {
                self.tickets[index] = self.cache.announce(&self.columns);
            }
        }
        self.run_network(count);
        &self.estimates[..count]
    }

    fn run_network(&mut self, count: usize) {
        let Self { network, backend, cache, tickets, estimates, .. } = self;
        with_cpu!(*backend, cpu => for (estimate, ticket) in estimates[..count].iter_mut().zip(&*tickets) {
            let mut sums = network.first.forward(cpu, &features::inputs(&estimate.features));
            if let Some(windows) = &network.windows {
                layer::add(cpu, &mut sums, &windows.mix.forward(cpu, &cache.sum(cpu, windows, ticket.clone())));
            }
            estimate.points = network.finish(cpu, sums).2 * unit(&estimate.features);
        });
    }
}
