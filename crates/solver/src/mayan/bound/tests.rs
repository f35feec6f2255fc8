//! The classic tables are sound, by induction over the moves of the easier game: the empty tally
//! suits every plan, and whatever suits a tally suits each tally that a removal or a move leads to
//! it from. The wide entries are then held to those tables.

use std::collections::BTreeSet;

use tilefall_model::Dice;
use tilefall_model::mayan::{HEIGHT, MAX_MOVES, Variant, WIDTH};

use super::entry::{COUNT_BITS, PLANNED_MOVES, TALLIES};
use super::flows::least_flows;
use super::plans::Plans;
use super::walk::{self, MOST_WALKED_MOVES};
use super::{Bounded, Memo, PLANS, distance};
use crate::engine::mayan::{Classic, Wide};

type Counts = [usize; WIDTH];

fn counts(tally: usize) -> Counts {
    std::array::from_fn(|x| tally >> (COUNT_BITS * x) & HEIGHT)
}

fn packed(counts: Counts, bits: usize) -> usize {
    (0..WIDTH).map(|x| counts[x] << (bits * x)).sum()
}

/// By tally.
fn entries(moves: usize) -> Vec<u64> {
    let memo = &mut Memo::new(0);
    (0..TALLIES).map(|tally| Classic.entry(tally as u16, moves as u32, memo)).collect()
}

/// In the order of their bits, each as the tally of its moves by boundary. Beyond the planned moves
/// one plan stands for all.
fn plans(moves: usize) -> Vec<usize> {
    let has_sum = |&plan: &usize| counts(plan).iter().sum::<usize>() == moves;
    let all = (0..TALLIES >> COUNT_BITS).filter(has_sum);
    if moves > PLANNED_MOVES { vec![0] } else { all.collect() }
}

/// Up to three rows, crossed by any columns of up to five. A larger union is several of these.
fn unions_of_runs() -> BTreeSet<Counts> {
    let mut unions = BTreeSet::from([Counts::default()]);
    let rows = (0..WIDTH).flat_map(|from| (from + 3..=WIDTH).map(move |to| from..to));
    for row in rows.cycle().take(3 * 6) {
        let with_row =
            |base: &Counts| std::array::from_fn(|x| base[x] + usize::from(row.contains(&x)));
        let grown: Vec<Counts> = unions.iter().map(with_row).collect();
        unions.extend(grown.into_iter().filter(|counts| counts.iter().all(|&count| count <= 3)));
    }
    for (x, length) in (0..WIDTH).flat_map(|x| (3..=5).map(move |length| (x, length))) {
        let with_column = |mut counts: Counts| {
            counts[x] = length;
            counts
        };
        unions.extend(unions.clone().into_iter().map(with_column));
    }
    unions
}

#[test]
fn the_empty_tally_suits_every_plan() {
    for moves in 0..=MAX_MOVES {
        assert_eq!(entries(moves)[0], (1 << plans(moves).len()) - 1, "{moves} moves");
    }
}

#[test]
fn a_removal_is_free() {
    let tables: Vec<_> = (0..=PLANNED_MOVES + 1).map(entries).collect();
    let spaced: Vec<_> = (0..TALLIES).map(|tally| packed(counts(tally), 4)).collect();
    let too_high = packed([HEIGHT + 1; WIDTH], 4);
    for union in unions_of_runs() {
        let (added, added_spaced) = (packed(union, COUNT_BITS), packed(union, 4));
        for after in (0..TALLIES).filter(|&after| (spaced[after] + added_spaced) & too_high == 0) {
            for table in &tables {
                let (before, left) = (table[after + added], table[after]);
                let is_free = left & !before & PLANS == 0 && distance(before) <= distance(left);
                assert!(is_free, "{union:?} from {:?}", counts(after + added));
            }
        }
    }
}

#[test]
fn a_move_costs_one_shift_on_its_boundary() {
    for moves in 0..MAX_MOVES {
        let (shorter, longer, new_plans) = (entries(moves), entries(moves + 1), plans(moves + 1));
        for boundary in 0..WIDTH - 1 {
            let (left, right) = (1 << (COUNT_BITS * boundary), 1 << (COUNT_BITS * (boundary + 1)));
            let bit =
                |plan: usize| new_plans.iter().position(|&new| new == plan + left).unwrap_or(0);
            let extended: Vec<_> = plans(moves).into_iter().map(bit).collect();
            for (before, entry) in longer.iter().enumerate() {
                let [a, b] = [0, 1].map(|side| counts(before)[boundary + side]);
                let rightward = (a > 0 && b < HEIGHT).then(|| before - left + right);
                let leftward = (b > 0 && a < HEIGHT).then(|| before - right + left);
                for after in [Some(before), rightward, leftward].into_iter().flatten() {
                    let suit = extended
                        .iter()
                        .enumerate()
                        .map(|(old, new)| (shorter[after] >> old & 1) << new);
                    let is_sound = suit.fold(0, |all, plan| all | plan) & !entry == 0
                        && distance(*entry)
                            <= distance(shorter[after]) + u32::from(after != before);
                    assert!(is_sound, "{:?} to {:?} in {moves}", counts(before), counts(after));
                }
            }
        }
    }
}

/// They may allow more, since they do not know the board's height.
#[test]
fn wide_entries_allow_what_classic_ones_do() {
    let (wide, memo) = (Wide(Variant::CLASSIC), &mut Memo::new(usize::MAX));
    for moves in 0..=PLANNED_MOVES + 1 {
        for (tally, classic) in entries(moves).into_iter().enumerate() {
            if distance(classic) as usize <= moves {
                let spaced = packed(counts(tally), Wide::COUNT_BITS as usize);
                let entry = wide.entry(spaced as u64, moves as u32, memo);
                let has_plans = match moves {
                    ..=PLANNED_MOVES => classic & !entry & PLANS == 0,
                    _ => entry & PLANS != 0,
                };
                let is_sound = has_plans && distance(entry) <= distance(classic);
                assert!(is_sound, "{:?} in {moves}", counts(tally));
            }
        }
    }
}

#[test]
fn the_walk_finds_the_entries_of_the_least_flows() {
    let dice = &mut Dice::new(1, 0);
    for (width, moves) in
        Variant::WIDTHS.flat_map(|it| (0..=MOST_WALKED_MOVES).map(move |n| (it, n)))
    {
        let plans = Plans::new(width, moves as usize);
        for _ in 0..1000 {
            let mut counts = vec![0; width];
            (0..dice.below(14)).for_each(|_| counts[dice.below(width)] += 1);
            let listed = plans.entry(&least_flows(&counts, moves));
            assert_eq!(walk::entry(&counts, moves, &plans), listed, "{counts:?} in {moves}");
        }
    }
}
