use tilefall_model::sort;

/// The places of up to `count` of these rising ratings, as evenly spaced as can be, in order. Both
/// ends are among them.
pub(super) fn spread(ratings: &[f64], count: usize) -> Vec<usize> {
    let count = count.min(ratings.len());
    let (Some(first), Some(last)) = (ratings.first(), ratings.last()) else { return Vec::new() };
    let spacing = (last - first) / count.saturating_sub(1).max(1) as f64;
    let (mut free, mut chosen) = (Vec::from_iter(0..ratings.len()), Vec::new());
    // Hard levels are scarce, so their marks go first.
    for level in (0..count.min(1)).chain((1..count).rev()) {
        let mark = first + spacing * level as f64;
        let above = free.partition_point(|&place| ratings[place] < mark);
        let around = above.saturating_sub(1)..free.len().min(above + 1);
        let distance = |at: usize| (ratings[free[at]] - mark).abs();
        let nearest = around.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        chosen.extend(nearest.map(|at| free.remove(at)));
    }
    sort::by(&mut chosen, Ord::cmp);
    chosen
}
