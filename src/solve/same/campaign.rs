//! All the passes on one board.

use std::cell::Cell;

use super::beam::{Game, pass};
use super::network::Network;
use super::pace::{Budget, Pace};
use super::rules::{Rules, rules_for};
use super::scout::Judge;
use super::{Effort, replay};
use crate::dice::Dice;
use crate::engine::same::{greedy, replay as replay_cells};
use crate::model::same::{Board, Playthrough};
use crate::{OutOfBudget, Resources};

/// A work budget must give one result under every cap, so its beam is sized for this one.
const MEMORY_FOR_WORK: usize = 1 << 29;
/// Keeps the number of steps in a pass within `u32`.
const MAX_WIDTH: usize = 1 << 22;
/// For each pass: its share of the budget that is left, and the percentage of the best game's moves
/// that it starts from. A quick pass measures the costs, the main one follows, and the rest search
/// ever shorter tails again. What they cannot spend goes to another round.
const ROUND: [(f64, usize); 6] =
    [(0.01, 0), (0.65, 0), (0.4, 20), (0.5, 35), (0.65, 50), (1.0, 65)];

/// The best games found.
pub(crate) struct Records {
    pub(crate) best: Playthrough,
    /// The best game that empties the board.
    pub(crate) clearing: Option<Playthrough>,
    /// Whether the search used its own budget, or something cut it short.
    pub(crate) ending: Result<(), OutOfBudget>,
}

impl Records {
    pub(super) fn new(game: Playthrough) -> Self {
        Self { clearing: (game.remaining == 0).then(|| game.clone()), best: game, ending: Ok(()) }
    }

    pub(super) fn consider(&mut self, game: Playthrough) {
        if game.remaining == 0 && self.clearing.as_ref().is_none_or(|old| game.score > old.score) {
            self.clearing = Some(game.clone());
        }
        if game.score > self.best.score {
            self.best = game;
        }
    }
}

/// `progress` hears of the share of the budget that is spent, and the best score so far.
pub(super) fn search(
    network: &Network,
    board: &Board,
    effort: &Effort,
    resources: &Resources,
    progress: &mut dyn FnMut(f64, i64),
) -> Records {
    let (backend, penalty) = (resources.backend(), effort.penalty);
    let mut records =
        Records::new(replay_cells(backend, board, &greedy(backend, board).cells(), penalty));
    let rules = &*rules_for(backend, board);
    let is_timed = matches!(effort.budget, Budget::Time(_));
    let memory = if is_timed { resources.memory() } else { MEMORY_FOR_WORK };
    let score = Cell::new(records.best.score);
    let watcher = &mut |spent| progress(spent, score.get());
    let mut pace =
        Pace::new(effort.budget, board.balls(), widest(rules, board, memory), resources, watcher);
    let mut dice = Dice::new(effort.seed, 0);
    let mut leader: Option<Game> = None;
    for (share, kept) in ROUND.into_iter().cycle() {
        pace.allow(share);
        let opening =
            leader.as_ref().map_or(&[][..], |game| &game.spots[..game.spots.len() * kept / 100]);
        let judge = Judge {
            rules,
            network,
            backend,
            penalty,
            salt: dice.word().into(),
            columns: board.size().width(),
        };
        let pass = pass(judge, opening, &mut pace, resources);
        let is_settled = pass.kept_all && opening.is_empty();
        for game in pass.best.iter().chain(&pass.clearing) {
            records.consider(replay(backend, board, &game.spots, penalty));
        }
        score.set(records.best.score);
        leader = pass.best.into_iter().chain(leader).max_by_key(|game| game.score);
        records.ending = match pass.ending {
            Err(OutOfBudget::Memory) if is_timed && pace.max_width > 1 => {
                pace.max_width /= 2;
                resources.check()
            }
            ending => ending.and(resources.check()),
        };
        if records.ending.is_err() || is_settled || pace.spent() > 0.99 {
            break;
        }
    }
    records
}

/// The widest beam that is likely to fit into `memory`.
fn widest(rules: &dyn Rules, board: &Board, memory: usize) -> usize {
    let (line, trail) = (8 * rules.stride() + 56, 16 * board.balls());
    // The pools that fill up together are those within one move, at up to one and a half widths.
    let pools = 16 + board.balls() / board.colors().max(1);
    (memory / (3 * pools * line / 2 + trail)).clamp(1, MAX_WIDTH)
}
