//! How well `difficulty_bits` ranks puzzles for players who look one and two moves ahead:
//! `cargo run --release --example player_correlation > reports/player-correlation.csv`.
//!
//! A player picks uniformly among the moves that leave the fewest blocks within its horizon. Its
//! win rate is summed over all of its choices, which is the limit of simulating it for ever.

use std::collections::HashMap;

use tilefall::engine::mayan::{distinct_moves, play};
use tilefall::generate::{MayanRecipe, Plan, generate};
use tilefall::model::Certificate;
use tilefall::model::mayan::Board;
use tilefall::solve::mayan::Solver;
use tilefall::{Backend, Resources, Result};

const PUZZLES: u64 = 1000;

struct Player {
    backend: Backend,
    horizon: usize,
    known: HashMap<(Board, usize), f64>,
}

impl Player {
    fn next_boards(&self, board: &Board) -> Vec<Board> {
        distinct_moves(self.backend, board)
            .into_iter()
            .filter_map(|step| play(self.backend, board, step))
            .collect()
    }

    fn fewest_blocks(&self, board: &Board, moves: usize) -> usize {
        let ahead = if moves == 0 { Vec::new() } else { self.next_boards(board) };
        ahead.iter().map(|next| self.fewest_blocks(next, moves - 1)).min().unwrap_or(board.blocks())
    }

    fn win_rate(&mut self, board: Board, moves: usize) -> f64 {
        if moves == 0 || board.is_empty() {
            return board.is_empty().into();
        }
        if let Some(&rate) = self.known.get(&(board, moves)) {
            return rate;
        }
        let rate = |next: Board| (self.fewest_blocks(&next, self.horizon.min(moves) - 1), next);
        let mut choices: Vec<_> = self.next_boards(&board).into_iter().map(rate).collect();
        let fewest = choices.iter().map(|&(blocks, _)| blocks).min();
        choices.retain(|&(blocks, _)| Some(blocks) == fewest);
        let rate = choices.iter().map(|&(_, next)| self.win_rate(next, moves - 1)).sum::<f64>()
            / choices.len().max(1) as f64;
        self.known.insert((board, moves), rate);
        rate
    }
}

/// Spearman's coefficient, with tied values sharing their mean rank.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        values
            .iter()
            .map(|value| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum())
            .collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

fn main() -> Result<()> {
    let resources = Resources::default();
    let mut solver = Solver::new(&resources);
    println!("moves,puzzles,horizon,mean_win_rate,share_never_won,rank_correlation");
    for moves in 3..=5 {
        let (mut boards, mut bits) = (Vec::new(), Vec::new());
        generate(
            &Plan::new(MayanRecipe::new(moves), 1).with_count(PUZZLES),
            &resources,
            |puzzle| {
                if let Certificate::Mayan(mayan) = puzzle {
                    boards.push(*mayan.puzzle.board());
                    bits.extend(
                        solver.analyze(&mayan.puzzle)?.map(|analysis| analysis.difficulty_bits()),
                    );
                }
                Ok(())
            },
        )?;
        for horizon in [1, 2] {
            let player = || Player { backend: resources.backend(), horizon, known: HashMap::new() };
            let rates: Vec<f64> =
                boards.iter().map(|&board| player().win_rate(board, moves)).collect();
            let mean = rates.iter().sum::<f64>() / PUZZLES as f64;
            let never = rates.iter().filter(|&&rate| rate == 0.0).count() as f64 / PUZZLES as f64;
            println!(
                "{moves},{PUZZLES},{horizon},{mean:.3},{never:.3},{:.3}",
                rank_correlation(&bits, &rates)
            );
        }
    }
    Ok(())
}
