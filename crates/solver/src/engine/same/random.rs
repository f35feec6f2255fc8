//! Games whose moves are drawn by dice.

use tilefall_model::Dice;
use tilefall_model::same::{Board, Playthrough, Scoring};

use super::roots::Roots;
use super::{Cells, Position, points, with_position};
use crate::Backend;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub moves: usize,
    /// Without a penalty.
    pub score: i64,
    pub remaining: usize,
}

/// A game in which each move is drawn uniformly from the clusters.
pub fn random_game(backend: Backend, board: &Board, dice: &mut Dice) -> Playthrough {
    with_position!(backend, board, start => start.play_out(Scoring::CONTEST, #[inline(always)] |position| {
        let roots = Roots::new(position.links());
        if roots.count() == 0 { None } else { Some(roots.draw(dice)) }
    }))
}

/// Plays `games` games. For each move it draws `GLANCES` clusters uniformly, and takes the first of
/// those that leave the fewest lone balls. With one glance that is a [`random_game`].
pub fn sample_games<const GLANCES: usize>(
    backend: Backend,
    board: &Board,
    games: usize,
    scoring: Scoring,
    dice: &mut Dice,
) -> Vec<Finish> {
    let mut finishes = Vec::with_capacity(games);
    with_position!(backend, board, start => {
        let roots = Roots::new(start.links());
        for _ in 0..games {
            finishes.push(start.sample_game::<GLANCES>(roots, scoring, dice));
        }
    });
    finishes
}

/// The final scores of `games` games in which each move is drawn uniformly from the clusters, but
/// takes the colour `kept` only when there is no other.
pub fn sparing_scores(
    backend: Backend,
    board: &Board,
    kept: u8,
    games: usize,
    scoring: Scoring,
    dice: &mut Dice,
) -> Vec<i64> {
    let mut scores = Vec::with_capacity(games);
    with_position!(backend, board, start => {
        let first_roots = Roots::new(start.links());
        for _ in 0..games {
            let (mut position, mut roots, mut score) = (start, first_roots, 0);
            while roots.count() > 0 {
                let cluster = roots.draw_sparing(position.of_color(kept.into()), dice);
                position = position.remove(cluster);
                score += points(scoring.formula, cluster.count());
                roots = roots.next(position.links());
            }
            scores.push(score + position.closing_points(scoring));
        }
    });
    scores
}

impl<B: Cells, const P: usize> Position<B, P> {
    #[inline(always)]
    fn sample_game<const GLANCES: usize>(
        mut self,
        mut roots: Roots<B>,
        scoring: Scoring,
        dice: &mut Dice,
    ) -> Finish {
        let (mut moves, mut score) = (0, 0);
        while roots.count() > 0 {
            let (mut glances, mut best) = ([(self, self.balls()); GLANCES], usize::MAX);
            for (number, (after, cluster)) in glances.iter_mut().enumerate() {
                *cluster = roots.draw(dice);
                *after = self.remove(*cluster);
                let lone = after.balls().without(after.links().clustered()).count();
                // One `min` orders by lone balls and then by number, without a branch.
                best = best.min(lone as usize * GLANCES + number);
            }
            let (after, cluster) = glances[best % GLANCES];
            (self, moves, score) =
                (after, moves + 1, score + points(scoring.formula, cluster.count()));
            roots = roots.next(self.links());
        }
        score += self.closing_points(scoring.without_penalty());
        Finish { moves, score, remaining: self.balls().count() as usize }
    }
}
