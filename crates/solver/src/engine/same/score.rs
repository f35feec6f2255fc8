//! What a Same Game position is worth, and whole games on it.

use tilefall_model::same::{Cluster, Formula, Penalty, Playthrough, Scoring};

use super::{Cells, Position};

/// What removing so many balls at once earns in the contest, and what leaving them costs.
#[inline(always)]
pub fn contest_points(balls: u32) -> i64 {
    let excess = i64::from(balls) - 2;
    excess * excess
}

/// The a, b and c for which a formula is a·n² + b·n + c.
#[inline(always)]
pub(crate) fn coefficients(formula: Formula) -> [i64; 3] {
    match formula {
        Formula::LessTwoSquared => [1, -4, 4],
        Formula::LessOneSquared => [1, -2, 1],
        Formula::TimesLessOne => [1, -1, 0],
        Formula::Squared => [1, 0, 0],
        Formula::FiveSquared => [5, 0, 0],
        Formula::Linear => [0, 1, 0],
    }
}

/// What removing so many balls at once earns.
#[inline(always)]
pub fn points(formula: Formula, balls: u32) -> i64 {
    let ([a, b, c], n) = (coefficients(formula), i64::from(balls));
    (a * n + b) * n + c
}

impl<B: Cells, const P: usize> Position<B, P> {
    /// The bonus or penalty for ending here.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn closing_points(&self, scoring: Scoring) -> i64 {
        match scoring.penalty {
            _ if self.balls().is_empty() => scoring.bonus.into(),
            Penalty::None => 0,
            Penalty::Total => -contest_points(self.balls().count()),
            Penalty::PerColor => -(1..1 << P)
                .map(|color| contest_points(self.of_color(color).count().max(2)))
                .sum::<i64>(),
        }
    }

    /// Removes the clusters that `choose` picks until it picks none.
    #[inline(always)]
    pub(crate) fn play_out(
        mut self,
        scoring: Scoring,
        mut choose: impl FnMut(&Self) -> Option<B>,
    ) -> Playthrough {
        let mut moves: Vec<Cluster> = Vec::with_capacity(48);
        while let Some(cluster) = choose(&self) {
            moves.push(self.describe(cluster));
            self = self.remove(cluster);
        }
        let earned: i64 =
            moves.iter().map(|cluster| points(scoring.formula, cluster.balls as u32)).sum();
        let remaining = self.balls().count() as usize;
        Playthrough { moves, score: earned + self.closing_points(scoring), remaining }
    }
}
