//! The length and the rating that each seat aims at.

use super::level::Level;

/// One-movers teach, and are soon dull. Beside longer levels they have at most so many blocks more
/// than the smallest.
pub(super) const ONE_MOVER_GROWTH: usize = 7;

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) moves: usize,
    pub(super) rating: f64,
}

/// How many of `count` levels each of these rising lengths should have.
pub(super) fn shares(lengths: &[usize], count: usize) -> Vec<f64> {
    let (count, even) = (count as f64, count as f64 / lengths.len() as f64);
    match lengths {
        [1, longer @ ..] if !longer.is_empty() => {
            let ones = even.min(0.8 * libm::sqrt(count));
            let others = longer.iter().map(|_| (count - ones) / longer.len() as f64);
            [ones].into_iter().chain(others).collect()
        }
        _ => vec![even; lengths.len()],
    }
}

/// `count` rising marks, evenly spaced through the ratings of each length. `levels` are in order of
/// length and then of rating.
pub(super) fn marks(levels: &[&Level], count: usize) -> Vec<Mark> {
    let groups: Vec<&[&Level]> = levels.chunk_by(|a, b| a.moves == b.moves).collect();
    let lengths: Vec<usize> = groups.iter().map(|group| group[0].moves).collect();
    let shares = shares(&lengths, count).into_iter().zip(&groups);
    let shares: Vec<f64> = shares.map(|(share, group)| share.min(group.len() as f64)).collect();
    let all: f64 = shares.iter().sum();
    let group_of = |seat: usize| {
        let mut left = all * seat as f64 / (count - 1).max(1) as f64;
        let is_reached = |share: &f64| {
            left -= share;
            left < 0.0
        };
        shares.iter().position(is_reached).or(groups.len().checked_sub(1))
    };
    let (seats, mut marks): (Vec<usize>, _) =
        ((0..count).map_while(group_of).collect(), Vec::new());
    for seats in seats.chunk_by(|a, b| a == b) {
        let (group, is_last) = (groups[seats[0]], seats[0] + 1 == groups.len());
        let (lowest, highest) = (group[0].rating, group[group.len() - 1].rating);
        marks.extend((0..seats.len()).map(|seat| {
            let along = match seats.len() {
                1 => f64::from(is_last && count > 1),
                seats => seat as f64 / (seats - 1) as f64,
            };
            Mark { moves: group[0].moves, rating: lowest + (highest - lowest) * along }
        }));
    }
    marks
}
