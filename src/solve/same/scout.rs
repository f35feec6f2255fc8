//! Expanding lines: one thread's work between two meetings.

use super::features::{FEATURES, Features};
use super::hunches::{Context, Hunches, Sieve};
use super::network::Network;
use super::pool::{Line, Pool, Step};
use super::rules::{Move, Positions, Rules, scramble};
use crate::Backend;
use crate::model::same::Penalty;

pub(super) const FRACTIONS_A_POINT: f32 = 16.0;

/// What decides the worth of a line.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) network: &'a Network,
    pub(super) backend: Backend,
    pub(super) penalty: Penalty,
    /// Decides between lines that promise about the same.
    pub(super) salt: u64,
    pub(super) noise: i32,
    pub(super) alpha: f32,
}

/// What the scouts of a batch read, and none of them changes.
pub(super) struct Outlook<'a> {
    pub(super) judge: Judge<'a>,
    /// One for each number of balls below that of the lines being expanded.
    pub(super) pools: &'a [Pool],
    pub(super) hunches: &'a Hunches,
    /// The promise that a move must be expected to reach, if it is to be rated.
    pub(super) bar: Option<i32>,
}

/// A game's score and last step.
pub(super) type Finish = Option<(i32, Step)>;

pub(super) fn keep_better(best: &mut Finish, other: Finish) {
    if other.map(|(score, _)| score) > best.map(|(score, _)| score) {
        *best = other;
    }
}

pub(super) struct Scout {
    /// Each with its number of balls.
    pub(super) lines: Positions<(Line, usize)>,
    pub(super) gains: Vec<(Context, i32)>,
    pub(super) best: Finish,
    pub(super) clearing: Finish,
    pub(super) played: u64,
    moves: Positions<Move>,
    /// Indices into `moves`.
    rated: Vec<usize>,
    features: Vec<Features>,
    prospects: Vec<f32>,
}

impl Scout {
    pub(super) fn new(rules: &dyn Rules) -> Self {
        Self {
            lines: Positions::new(rules),
            gains: Vec::new(),
            best: None,
            clearing: None,
            played: 0,
            moves: Positions::new(rules),
            rated: Vec::new(),
            features: Vec::new(),
            prospects: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.gains.clear();
        (self.best, self.clearing, self.played) = (None, None, 0);
    }

    /// Tries the moves of `line`, whose last step is number `parent` of the trail.
    pub(super) fn expand(&mut self, line: Line, position: &[u64], parent: u32, outlook: &Outlook) {
        let Outlook { judge, pools, hunches, bar } = *outlook;
        let least_gain = bar.map_or(i32::MIN, |bar| bar.saturating_sub(line.promise));
        judge.rules.sift_moves(
            position,
            judge.penalty,
            Some(Sieve { hunches, least_gain }),
            &mut self.moves,
        );
        self.played += self.moves.len().max(1) as u64;
        self.features.resize(self.moves.len().max(self.features.len()), [0; FEATURES]);
        self.rated.clear();
        for (index, (played, next)) in self.moves.iter().enumerate() {
            let (score, step) = (line.score + played.points, Step { parent, spot: played.spot });
            let balls = pools.len() - usize::from(played.balls);
            if played.is_last {
                keep_better(&mut self.best, Some((score, step)));
                keep_better(&mut self.clearing, (balls == 0).then_some((score, step)));
            } else if !pools[balls].has(played.hash, score) {
                judge.rules.describe(next, &mut self.features[self.rated.len()]);
                self.rated.push(index);
            }
        }
        judge.network.rate(judge.backend, &self.features[..self.rated.len()], &mut self.prospects);
        for ((&index, &prospect), features) in
            self.rated.iter().zip(&self.prospects).zip(&self.features)
        {
            let Move { hash, points, spot, balls, context, .. } = self.moves.items[index];
            let (score, balls) = (line.score + points, pools.len() - usize::from(balls));
            let luck = (scramble(hash ^ judge.salt) >> 56) as i32 * judge.noise / 16;
            let prospect =
                prospect + judge.alpha * (super::features::unit(features) + score as f32);
            let promise =
                (((score as f32 + prospect) * FRACTIONS_A_POINT) as i32).saturating_add(luck);
            self.gains.push((context, promise.saturating_sub(line.promise)));
            if promise >= pools[balls].floor {
                let line = Line { hash, promise, score, step: Step { parent, spot } };
                self.lines.push((line, balls), self.moves.position(index));
            }
        }
    }
}
