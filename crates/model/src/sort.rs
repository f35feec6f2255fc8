//! Stable sorts for code that WebAssembly runs.
//!
//! The standard sort adds kilobytes for each place that calls it, which there would be downloaded.
//! So there all share one. A stable sort has one result, so the platforms agree.

use std::cmp::Ordering;

/// As the slice's `sort_by_key`.
pub fn by_key<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// As the slice's `sort_by`.
pub fn by<T>(items: &mut [T], compare: impl FnMut(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") { shared(items, compare) } else { items.sort_by(compare) }
}

fn shared<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &mut |a, b| compare(&items[a], &items[b]));
    swaps.into_iter().enumerate().for_each(|(place, other)| items.swap(place, other));
}

/// What to swap each place with, from the first on.
#[inline(never)]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for place in 0..length {
        // An item that stood in an earlier place has been swapped on from there.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[test]
fn the_shared_sort_is_the_standard_one() {
    let mut dice = crate::Dice::new(1, 0);
    for length in 0..200 {
        let mut ours: Vec<_> = (0..length).map(|place| (dice.below(9), place)).collect();
        let mut theirs = ours.clone();
        shared(&mut ours, |a, b| a.0.cmp(&b.0));
        theirs.sort_by_key(|item| item.0);
        assert_eq!(ours, theirs);
    }
}
