//! The best positions found so far that have a given number of balls.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::rules::{Positions, Rules, Spot};

/// The last move of a line of play.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Where the step before it is in the beam's trail.
    pub(super) parent: u32,
    pub(super) spot: Spot,
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) hash: u64,
    /// A measure of the final score to hope for, in fractions of a point.
    pub(super) worth: i32,
    /// Its worth with luck and the bonus for rarity, by which it competes.
    pub(super) promise: i32,
    pub(super) score: i32,
    pub(super) step: Step,
}

impl Line {
    fn rank(&self) -> (i32, u64) {
        (self.promise, self.hash)
    }
}

/// Positions with equal hashes count as one. A collision loses a line, but proves nothing.
pub(super) struct Pool {
    pub(super) lines: Positions<Line>,
    places: FxHashMap<u64, u32>,
    /// A line that promises less would be dropped anyway.
    pub(super) floor: i32,
}

impl Pool {
    pub(super) fn new(rules: &dyn Rules) -> Self {
        Self { lines: Positions::new(rules), places: FxHashMap::default(), floor: i32::MIN }
    }

    /// Whether a line has already come to this position with such a score.
    pub(super) fn has(&self, hash: u64, score: i32) -> bool {
        self.places.get(&hash).is_some_and(|&place| self.lines.items[place as usize].score >= score)
    }

    pub(super) fn offer(&mut self, line: Line, position: &[u64], width: usize) {
        if line.promise < self.floor {
            return;
        }
        match self.places.entry(line.hash) {
            Entry::Occupied(place) => {
                let place = *place.get() as usize;
                if line.score > self.lines.items[place].score
                    && self.lines.position(place) == position
                {
                    self.lines.items[place] = line;
                }
            }
            Entry::Vacant(place) => {
                place.insert(self.lines.len() as u32);
                self.lines.push(line, position);
            }
        }
        if self.lines.len() > width + width / 2 {
            self.keep_best(width);
            self.places.clear();
            self.places.extend(self.lines.items.iter().map(|line| line.hash).zip(0..));
        }
    }

    pub(super) fn into_best(mut self, width: usize) -> Positions<Line> {
        self.keep_best(width);
        self.lines
    }

    fn keep_best(&mut self, width: usize) {
        if let Some(surplus @ 1..) = self.lines.len().checked_sub(width) {
            let mut ranks: Vec<_> = self.lines.items.iter().map(Line::rank).collect();
            let least = *ranks.select_nth_unstable(surplus).1;
            self.lines.retain(|line| line.rank() >= least);
            self.floor = least.0;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.lines.bytes() + self.places.capacity() * 20
    }
}
