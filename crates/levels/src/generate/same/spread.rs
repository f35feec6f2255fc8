use std::collections::BTreeSet;

use tilefall_model::sort;

/// The places of up to `count` of these rising ratings, as evenly spaced as can be, in order. Both
/// ends are among them.
pub(super) fn spread(ratings: &[f64], count: usize) -> Vec<usize> {
    let count = count.min(ratings.len());
    let (Some(first), Some(last)) = (ratings.first(), ratings.last()) else { return Vec::new() };
    let spacing = (last - first) / count.saturating_sub(1).max(1) as f64;
    let (mut free, mut chosen): (BTreeSet<usize>, _) = ((0..ratings.len()).collect(), Vec::new());
    // Hard levels are scarce, so their marks go first.
    for level in (0..count.min(1)).chain((1..count).rev()) {
        let mark = first + spacing * level as f64;
        let place = ratings.partition_point(|&rating| rating < mark);
        let around = [free.range(..place).next_back(), free.range(place..).next()];
        let distance = |at: usize| (ratings[at] - mark).abs();
        let nearest = around
            .into_iter()
            .flatten()
            .copied()
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        chosen.extend(nearest.filter(|at| free.remove(at)));
    }
    sort::by(&mut chosen, Ord::cmp);
    chosen
}
