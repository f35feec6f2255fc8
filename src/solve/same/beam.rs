//! One pass of beam search.
//!
//! Positions compete with those that have as many balls, from the full board down. Every way to a
//! position has been seen before it is expanded, so only its best score goes on.

use rayon::prelude::*;

use super::features::{FEATURES, Features};
use super::network::Network;
use super::pace::Pace;
use super::pool::{Line, Pool, Step};
use super::rules::{Move, Positions, Rules, Spot, scramble};
use crate::model::same::Penalty;
use crate::{OutOfBudget, Resources};

/// Lines are expanded a chunk to a thread, and pooled after each batch of chunks. Neither size
/// depends on the number of threads, so the result does not either.
const CHUNK: usize = 32;
const CHUNKS_A_BATCH: usize = 64;
const FRACTIONS_A_POINT: f32 = 16.0;
const NO_PARENT: u32 = u32::MAX;

/// A whole game.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) spots: Vec<Spot>,
    pub(super) score: i32,
}

/// What a pass found, and whether it ran to the end.
pub(super) struct Pass {
    pub(super) best: Option<Game>,
    /// The best game that empties the board.
    pub(super) clearing: Option<Game>,
    /// Whether there was room for every line, so that a wider beam would find nothing new.
    pub(super) kept_all: bool,
    pub(super) ending: Result<(), OutOfBudget>,
}

pub(super) struct Beam<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) network: &'a Network,
    pub(super) penalty: Penalty,
    pub(super) resources: &'a Resources,
    /// Decides between lines that promise about the same.
    pub(super) salt: u64,
    pub(super) noise: i32,
}

/// A game's score and last step.
type Finish = Option<(i32, Step)>;

fn keep_better(best: &mut Finish, other: Finish) {
    if other.map(|(score, _)| score) > best.map(|(score, _)| score) {
        *best = other;
    }
}

/// What came of one chunk of lines, and the buffers it took.
struct Harvest {
    /// Each with its number of balls.
    lines: Positions<(Line, usize)>,
    best: Finish,
    clearing: Finish,
    rated: u64,
    moves: Positions<Move>,
    features: Vec<Features>,
    prospects: Vec<f32>,
}

impl Beam<'_> {
    /// Searches the games that start with `opening`, which must leave a move.
    pub(super) fn run(&self, opening: &[Spot], pace: &mut Pace) -> Pass {
        let (mut trail, mut pools) = self.open(opening);
        let mut harvests = Vec::new();
        let (mut best, mut clearing, mut ending) = (None, None, Ok(()));
        let mut kept_all = true;
        while let Some(pool) = pools.pop() {
            let balls = pools.len();
            if pool.lines.len() == 0 {
                continue;
            }
            let width = pace.width(balls);
            kept_all &= pool.floor == i32::MIN && pool.lines.len() <= width;
            let layer = pool.into_best(width);
            let trail_start = trail.len();
            trail.extend(layer.items.iter().map(|line| line.step));
            for batch in (0..layer.len()).step_by(CHUNK * CHUNKS_A_BATCH) {
                let chunks = (layer.len() - batch).div_ceil(CHUNK).min(CHUNKS_A_BATCH);
                harvests.resize_with(chunks.max(harvests.len()), || Harvest::new(self.rules));
                let harvests = &mut harvests[..chunks];
                self.on_all_threads(chunks, harvests, |chunk, harvest| {
                    harvest.clear();
                    for index in (batch + chunk * CHUNK..layer.len()).take(CHUNK) {
                        let (score, parent) = (layer.items[index].score, trail_start + index);
                        self.expand(layer.position(index), score, parent as u32, &pools, harvest);
                    }
                });
                self.gather(harvests, &mut pools, width);
                for harvest in &*harvests {
                    keep_better(&mut best, harvest.best);
                    keep_better(&mut clearing, harvest.clearing);
                }
                let bytes = pools.iter().map(Pool::bytes).sum::<usize>() + layer.bytes();
                if bytes + trail.capacity() * size_of::<Step>() > self.resources.memory() {
                    ending = Err(OutOfBudget::Memory);
                    pools.clear();
                }
                let rated = harvests.iter().map(|harvest| harvest.rated).sum();
                if !pace.record(balls, rated) || ending.is_err() {
                    kept_all = false;
                    break;
                }
            }
        }
        let game = |(score, last): (i32, Step)| {
            let steps =
                std::iter::successors(Some(last), |step| trail.get(step.parent as usize).copied());
            let mut spots: Vec<_> = steps.map(|step| step.spot).collect();
            // The first step of the trail stands for the whole opening.
            spots.pop();
            spots.extend(opening.iter().rev());
            spots.reverse();
            Game { spots, score }
        };
        Pass { best: best.map(game), clearing: clearing.map(game), kept_all, ending }
    }

    /// An empty trail, and a pool for each number of balls, the last with the opening's position.
    fn open(&self, opening: &[Spot]) -> (Vec<Step>, Vec<Pool>) {
        let (mut position, mut score) = (self.rules.start(), 0);
        let mut moves = Positions::new(self.rules);
        for &spot in opening {
            self.rules.list_moves(&position, self.penalty, &mut moves);
            if let Some((played, next)) = moves.iter().find(|(played, _)| played.spot == spot) {
                (position, score) = (next.to_vec(), score + played.points);
            }
        }
        let balls = self.rules.census(&position).iter().sum::<u32>() as usize;
        let mut pools: Vec<_> = (0..=balls).map(|_| Pool::new(self.rules)).collect();
        let step = Step { parent: NO_PARENT, spot: Spot::default() };
        pools[balls].offer(Line { hash: 0, promise: 0, score, step }, &position, 1);
        (Vec::new(), pools)
    }

    /// Rates every move of a position that has one ball more than the last of `pools`.
    fn expand(
        &self,
        position: &[u64],
        score: i32,
        parent: u32,
        pools: &[Pool],
        into: &mut Harvest,
    ) {
        let Harvest { moves, features, prospects, .. } = into;
        self.rules.list_moves(position, self.penalty, moves);
        features.resize(moves.len().max(features.len()), [0; FEATURES]);
        for ((_, next), features) in moves.iter().zip(&mut *features) {
            self.rules.describe(next, features);
        }
        self.network.rate(self.resources.backend(), &features[..moves.len()], prospects);
        into.rated += moves.len() as u64;
        for ((played, next), &prospect) in moves.iter().zip(&*prospects) {
            let (score, step) = (score + played.points, Step { parent, spot: played.spot });
            let balls = pools.len() - usize::from(played.balls);
            if played.is_last {
                keep_better(&mut into.best, Some((score, step)));
                keep_better(&mut into.clearing, (balls == 0).then_some((score, step)));
                continue;
            }
            let luck = (scramble(played.hash ^ self.salt) >> 56) as i32 * self.noise / 16;
            let promise =
                (((score as f32 + prospect) * FRACTIONS_A_POINT) as i32).saturating_add(luck);
            if promise >= pools[balls].floor {
                into.lines.push((Line { hash: played.hash, promise, score, step }, balls), next);
            }
        }
    }

    /// Each pool hears of its lines in the order of the chunks, whichever thread serves it.
    fn gather(&self, harvests: &[Harvest], pools: &mut [Pool], width: usize) {
        let crews = self.resources.threads().min(harvests.len()).min(8);
        let mut shares: Vec<Vec<&mut Pool>> = (0..crews).map(|_| Vec::new()).collect();
        let mut crew_of = Vec::with_capacity(pools.len());
        for (pool, crew) in pools.iter_mut().zip((0..crews).cycle()) {
            crew_of.push((crew, shares[crew].len()));
            shares[crew].push(pool);
        }
        self.on_all_threads(crews, &mut shares, |crew, share| {
            for ((line, balls), position) in
                harvests.iter().flat_map(|harvest| harvest.lines.iter())
            {
                if crew_of[balls].0 == crew {
                    share[crew_of[balls].1].offer(line, position, width);
                }
            }
        });
    }

    fn on_all_threads<T: Send>(
        &self,
        count: usize,
        items: &mut [T],
        job: impl Fn(usize, &mut T) + Sync,
    ) {
        let job = |(index, item): (usize, &mut T)| job(index, item);
        match (count > 1).then(|| self.resources.pool()).flatten() {
            Some(threads) => {
                threads.install(|| items.par_iter_mut().enumerate().with_max_len(1).for_each(job))
            }
            None => items.iter_mut().enumerate().for_each(job),
        }
    }
}

impl Harvest {
    fn new(rules: &dyn Rules) -> Self {
        Self {
            lines: Positions::new(rules),
            best: None,
            clearing: None,
            rated: 0,
            moves: Positions::new(rules),
            features: Vec::new(),
            prospects: Vec::new(),
        }
    }

    fn clear(&mut self) {
        self.lines.clear();
        (self.best, self.clearing, self.rated) = (None, None, 0);
    }
}
