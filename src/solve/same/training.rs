//! Fits `weights.bin` by self-play on generated boards; `docs/par.md` has the command.
//!
//! A narrow beam visits positions, and the network learns to give each the value of its best move:
//! that move's points plus the network's own guess for what follows. A guess that is too low costs
//! more than one that is too high, because a wide beam gets to keep the lucky lines.

use super::features::{FEATURES, Features, unit};
use super::network::{FIRST, LEAK, Network, OUTPUT_AT, SECOND, SECOND_AT, WEIGHTS};
use super::rules::{Positions, rules_for};
use crate::Backend;
use crate::dice::Dice;
use crate::engine::with_cpu;
use crate::generate::same::random_board;
use crate::model::same::{Board, Penalty, Size};

const BOARDS_A_ROUND: usize = 24;
const BATCH: usize = 128;

type Inputs = [f32; FEATURES];

pub(super) fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(default)
}

fn training_board(dice: &mut Dice) -> Board {
    let (width, height, colors) = match dice.below(100) {
        n if n < setting("STD", 70) => (15, 15, 5),
        n if n % 3 == 0 => (15, 10, 3),
        n if n % 3 == 1 => (dice.between(4, 16), dice.between(4, 16), dice.between(2, 7)),
        _ => (dice.between(4, 32), dice.between(4, 16), dice.between(2, 9)),
    };
    random_board(Size::new(width, height).unwrap(), colors, dice)
}

/// Records each position of a beam search with its target output. Returns the best score.
fn self_play(
    network: &Network,
    board: &Board,
    width: usize,
    lessons: &mut Vec<(Features, f32)>,
) -> i32 {
    let backend = Backend::best();
    let rules = &*rules_for(backend, board);
    let mut layers = vec![Positions::<(f32, i32, u64)>::new(rules); board.balls() + 1];
    layers[board.balls()].push((0.0, 0, 0), &rules.start());
    let (mut moves, mut seen, mut prospects) = (Positions::new(rules), Vec::new(), Vec::new());
    let (mut record, mut visited, mut edges) = (0, Vec::new(), Vec::new());
    while let Some(layer) = layers.pop() {
        let mut order: Vec<_> = layer.iter().collect();
        order.sort_unstable_by(|a, b| b.0.0.total_cmp(&a.0.0));
        let mut taken = rustc_hash::FxHashSet::default();
        let distinct = order.into_iter().filter(|((.., hash), _)| taken.insert(*hash));
        for ((_, score, hash), position) in distinct.take(width) {
            rules.list_moves(position, Penalty::None, &mut moves);
            seen.resize(moves.len(), [0; FEATURES]);
            moves.iter().zip(&mut seen).for_each(|((_, next), seen)| rules.describe(next, seen));
            network.rate(backend, &seen, &mut prospects);
            let first_edge = edges.len();
            for ((step, next), &prospect) in moves.iter().zip(&prospects) {
                let (score, left) = (score + step.points, layers.len() - usize::from(step.balls));
                edges.push((step, if step.is_last { 0.0 } else { prospect }));
                record = record.max(score);
                if !step.is_last {
                    layers[left].push((score as f32 + prospect, score, step.hash), next);
                }
            }
            let mut features = [0; FEATURES];
            rules.describe(position, &mut features);
            visited.push((hash, features, first_edge));
        }
    }
    let hindsight = setting("LAMBDA", 0.8);
    let mut values = rustc_hash::FxHashMap::<u64, f32>::default();
    for (hash, features, first_edge) in visited.into_iter().rev() {
        let worth = edges.drain(first_edge..).map(|(step, guess)| {
            let found = values.get(&step.hash).copied().unwrap_or(guess);
            step.points as f32 + guess + hindsight * (found - guess)
        });
        let best = worth.fold(0.0, f32::max);
        values.insert(hash, best);
        lessons.push((features, best / unit(&features)));
    }
    record
}

/// Decorrelates the features, which are so alike that gradient descent would crawl.
struct Whitener {
    mean: Inputs,
    /// Row i is what feature i adds to each input.
    rows: Vec<Inputs>,
}

impl Whitener {
    /// Gram-Schmidt, with the covariance of `lessons` as the inner product.
    fn new(lessons: &[(Features, f32)]) -> Self {
        let average = |of: &dyn Fn(&Features) -> i32| {
            lessons.iter().map(|(features, _)| f64::from(of(features))).sum::<f64>()
                / lessons.len() as f64
        };
        let mean: [f64; FEATURES] = std::array::from_fn(|i| average(&|f| f[i]));
        let covariance =
            |i, j| average(&|f| f[i] * f[j]) - mean[i] * mean[j] + if i == j { 0.1 } else { 0.0 };
        let covariance: Vec<Vec<f64>> =
            (0..FEATURES).map(|i| (0..FEATURES).map(|j| covariance(i, j)).collect()).collect();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mut basis: Vec<Vec<f64>> = Vec::new();
        for feature in 0..FEATURES {
            let mut axis: Vec<f64> = (0..FEATURES).map(|i| f64::from(i == feature)).collect();
            for earlier in &basis {
                let shared = dot(earlier, &covariance[feature]);
                axis.iter_mut().zip(earlier).for_each(|(a, e)| *a -= shared * e);
            }
            let length = dot(&axis, &covariance[feature]).sqrt();
            basis.push(axis.iter().map(|a| a / length).collect());
        }
        let rows = (0..FEATURES).map(|i| std::array::from_fn(|j| basis[j][i] as f32)).collect();
        Self { mean: mean.map(|mean| mean as f32), rows }
    }

    #[inline(always)]
    fn apply(&self, features: &Features) -> Inputs {
        let mut inputs = [0.0; FEATURES];
        for ((&feature, mean), row) in features.iter().zip(&self.mean).zip(&self.rows) {
            add_scaled(&mut inputs, feature as f32 - mean, row);
        }
        inputs
    }

    /// The network that does to raw features what `network` does to whitened ones.
    fn fold_into(&self, network: &Network) -> Network {
        let mut folded = network.clone();
        for (feature, row) in self.rows.iter().enumerate() {
            let mut weights = [0.0; FIRST];
            for (input, &share) in row.iter().enumerate() {
                add_scaled(&mut weights, share, &network.0[(input + 1) * FIRST..]);
            }
            add_scaled(&mut folded.0[..FIRST], -self.mean[feature], &weights);
            folded.0[(feature + 1) * FIRST..][..FIRST].copy_from_slice(&weights);
        }
        folded
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
fn slope(output: f32) -> f32 {
    if output > 0.0 { 1.0 } else { LEAK }
}

/// Gradient descent by Adam's rule.
struct Learner {
    network: Network,
    gradient: [f32; WEIGHTS],
    momentum: [f32; WEIGHTS],
    energy: [f32; WEIGHTS],
    optimism: f32,
    clip: f32,
}

impl Learner {
    #[inline(always)]
    fn learn(&mut self, inputs: &Inputs, first: &[f32; FIRST], second: &[f32; SECOND], error: f32) {
        let weights = &self.network.0;
        let (mut at_second, mut at_first) = ([0.0; SECOND], [0.0; FIRST]);
        for unit in 0..SECOND {
            at_second[unit] = slope(second[unit]) * error * weights[OUTPUT_AT + 1 + unit];
        }
        for unit in 0..FIRST {
            let row = &weights[SECOND_AT + (unit + 1) * SECOND..][..SECOND];
            let blame: f32 = row.iter().zip(&at_second).map(|(weight, error)| weight * error).sum();
            at_first[unit] = slope(first[unit]) * blame;
        }
        accumulate(&mut self.gradient[OUTPUT_AT..], second, &[error]);
        accumulate(&mut self.gradient[SECOND_AT..], first, &at_second);
        accumulate(&mut self.gradient, inputs, &at_first);
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        for index in 0..WEIGHTS {
            let slope = std::mem::take(&mut self.gradient[index]) + 1e-12;
            self.momentum[index] += 0.1 * (slope - self.momentum[index]);
            self.energy[index] += 0.002 * (slope * slope - self.energy[index]);
            self.network.0[index] -=
                rate * self.momentum[index] / (self.energy[index].sqrt() + 1e-6);
        }
    }
}

#[inline(always)]
fn accumulate<const OUT: usize>(gradient: &mut [f32], inputs: &[f32], errors: &[f32; OUT]) {
    let rows = gradient.as_chunks_mut::<OUT>().0;
    add_scaled(&mut rows[0], 1.0, errors);
    for (row, &input) in rows[1..].iter_mut().zip(inputs) {
        add_scaled(row, input, errors);
    }
}

#[test]
#[ignore = "takes minutes and overwrites the weights"]
fn train() {
    let (rounds, width) = (setting("ROUNDS", 300), setting("WIDTH", 4));
    let mut dice = Dice::new(setting("SEED", 1), 0);
    let mut network = Network(std::array::from_fn(|_| (dice.below(2001) as f32 - 1000.0) * 2e-4));
    network.0[OUTPUT_AT..].iter_mut().for_each(|weight| *weight *= 0.0);
    network.0[OUTPUT_AT] = 0.8;
    let mut lessons = Vec::new();
    for _ in 0..100 {
        self_play(&network, &training_board(&mut dice), 1, &mut lessons);
    }
    let whitener = Whitener::new(&lessons);
    let zeros = [0.0; WEIGHTS];
    let mut learner = Learner {
        network,
        gradient: zeros,
        momentum: zeros,
        energy: [0.05; WEIGHTS],
        optimism: setting("TAU", 0.7),
        clip: setting("CLIP", 1.0),
    };
    if let Ok(bytes) = std::fs::read(setting("FROM", String::new())) {
        learner.network = Network::from_bytes(&bytes);
        dice = Dice::new(rounds as u64, 1);
    }
    let (mut total, mut games) = (0, 0);
    for round in 0..rounds {
        let player = whitener.fold_into(&learner.network);
        lessons.clear();
        for _ in 0..BOARDS_A_ROUND {
            let board = training_board(&mut dice);
            let score = self_play(&player, &board, width, &mut lessons);
            if board.balls() == 225 && board.colors() == 5 {
                (total, games) = (total + score, games + 1);
            }
        }
        let balls = |l: &(Features, f32)| l.0[0] + l.0[1];
        let mut groups: Vec<_> = lessons.chunk_by(|a, b| balls(a) == balls(b)).collect();
        dice.shuffle(&mut groups);
        let kappa = setting("KAPPA", 0.0);
        let mut seen = Vec::new();
        let rate = setting("RATE", 0.002) * (1.01 - round as f32 / rounds as f32);
        with_cpu!(Backend::best(), _cpu => for batch in groups.chunks(BATCH / width) {
            for group in batch {
                seen.clear();
                let mut mean = 0.0;
                for (features, target) in *group {
                    let inputs = whitener.apply(features);
                    let (first, second, output) = learner.network.forward(&inputs);
                    let error = (output - target) * unit(features) / 3000.0;
                    let error = error.clamp(-learner.clip, learner.clip) * if error < 0.0 { learner.optimism } else { 1.0 - learner.optimism };
                    mean += error / group.len() as f32;
                    seen.push((inputs, first, second, error));
                }
                for (inputs, first, second, error) in &seen {
                    learner.learn(inputs, first, second, error - kappa * mean);
                }
            }
            learner.step(rate);
        });
        if (round + 1) % (rounds / 4) == 0 {
            let starts: Vec<_> = lessons
                .iter()
                .filter(|l| l.0[0] + l.0[1] == 225)
                .map(|l| l.1 * unit(&l.0))
                .collect();
            println!(
                "round {}: mean score {} guess {}",
                round + 1,
                total / games,
                starts.iter().sum::<f32>() / starts.len() as f32
            );
            (total, games) = (0, 0);
        }
    }
    let bytes = |network: &Network| {
        network.0.iter().flat_map(|weight| weight.to_le_bytes()).collect::<Vec<_>>()
    };
    let path = setting("OUT", String::new());
    std::fs::write(format!("{path}.raw"), bytes(&learner.network)).unwrap();
    std::fs::write(path, bytes(&whitener.fold_into(&learner.network))).unwrap();
}

#[test]
#[ignore]
fn bench() {
    let resources = &crate::Resources::default().with_threads(1);
    for path in setting("NETS", String::new()).split(' ') {
        let network = &Network::from_bytes(&std::fs::read(path).unwrap());
        let (n, mut total, mut cleared, mut mains) = (setting("N", 40), 0, 0, 0);
        let work = setting("W", 100) * 4000;
        let t = std::time::Instant::now();
        for i in 0..n {
            let board = random_board(
                setting("SIZE", Size::new(15, 15).unwrap()),
                setting("COLORS", 5),
                &mut Dice::new(999, i as u64),
            );
            let mut effort = super::Effort::new(super::Budget::Work(work));
            effort.penalty = Penalty::ALL[setting("PENALTY", 0)];
            let game =
                super::campaign::search(network, &board, &effort, resources, &mut |_, _| {}).best;
            if i < setting("SHOW", 0) {
                println!(
                    "{:?} {} {:?}",
                    {
                        let r = rules_for(Backend::best(), &board);
                        r.census(&r.start())
                    },
                    game.score,
                    game.moves.iter().map(|m| m.balls).collect::<Vec<_>>()
                );
            }
            total += game.score;
            cleared += (game.remaining == 0) as i32;
            mains += game.moves.iter().map(|m| m.balls as i32).max().unwrap();
        }
        println!(
            "R {path}: {} cleared {cleared}/{n} main {:.1} ns {:.0}",
            total / n,
            mains as f32 / n as f32,
            t.elapsed().as_nanos() as f64 / (work as f64 * n as f64)
        );
    }
}
