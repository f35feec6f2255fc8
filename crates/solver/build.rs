//! Computes the classic board's bound tables at build time, so that start-up computes nothing.
//! `src/mayan/bound/mod.rs` says what they mean and why they are sound.

#![allow(clippy::disallowed_types, clippy::disallowed_methods, reason = "it runs on the host")]

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::{env, fs, io};

#[path = "src/mayan/bound/entry.rs"]
mod entry;

use entry::{COUNT_BITS, DISTANCE_SHIFT, HEIGHT, PLANNED_MOVES, TALLIES, UNREACHABLE, WIDTH};

/// One colour's blocks in each column.
type Counts = [usize; WIDTH];
/// The number of moves on each boundary between columns.
type Plan = [usize; WIDTH - 1];

fn tally(counts: Counts) -> usize {
    counts.iter().rev().fold(0, |tally, count| tally << COUNT_BITS | count)
}

fn counts(tally: usize) -> Counts {
    std::array::from_fn(|x| tally >> (COUNT_BITS * x) & HEIGHT)
}

fn sum(a: Counts, b: Counts) -> Option<Counts> {
    let sum = std::array::from_fn(|x| a[x] + b[x]);
    sum.iter().all(|&count| count <= HEIGHT).then_some(sum)
}

/// The counts of everything that can go at once, and of any series of such removals.
///
/// What goes at once is a union of runs: some horizontal runs, and in each column some blocks that
/// are only in vertical runs. Three or more of those can stand alone; two need a horizontal run
/// through their column to complete theirs, and one needs two.
fn removable() -> Vec<bool> {
    let spans = (0..WIDTH).flat_map(|from| (from + 3..=WIDTH).map(move |to| from..to));
    let rows: Vec<Counts> =
        spans.map(|span| std::array::from_fn(|x| span.contains(&x).into())).collect();
    let mut horizontal = BTreeSet::from([Counts::default()]);
    for _ in 0..HEIGHT {
        let grown =
            horizontal.iter().flat_map(|&base| rows.iter().filter_map(move |&row| sum(base, row)));
        horizontal.extend(grown.collect::<Vec<_>>());
    }
    let fits = |all: Counts, across: &Counts| {
        (0..WIDTH).all(|x| all[x] == across[x] || all[x] > across[x] && all[x] >= 3)
    };
    (0..TALLIES).map(|tally| horizontal.iter().any(|across| fits(counts(tally), across))).collect()
}

/// The removals that are not two smaller ones in a row. They are all that a search needs.
fn basic_removals() -> Vec<Counts> {
    let removable = removable();
    let mut basic: Vec<Counts> = Vec::new();
    for whole in (1..TALLIES).filter(|&whole| removable[whole]) {
        let all = counts(whole);
        let is_part = |part: &Counts| {
            (0..WIDTH).all(|x| part[x] <= all[x]) && removable[whole - tally(*part)]
        };
        if !basic.iter().any(is_part) {
            basic.push(all);
        }
    }
    basic
}

/// The tallies that one shift of one block leads to, each with the boundary that it crosses.
fn shifts(from: usize) -> impl Iterator<Item = (usize, usize)> {
    let both_ways = (0..WIDTH - 1).flat_map(|left| [(left, left + 1), (left + 1, left)]);
    both_ways.filter_map(move |(source, target)| {
        let mut counts = counts(from);
        counts[source] = counts[source].checked_sub(1)?;
        counts[target] += 1;
        (counts[target] <= HEIGHT).then(|| (tally(counts), source.min(target)))
    })
}

/// The fewest shifts that let each tally be removed: a search back from the empty one.
fn distances(before_removal: &[Vec<u16>]) -> Vec<u64> {
    let mut distances = vec![UNREACHABLE; TALLIES];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((tally, distance)) = queue.pop_front() {
        if distances[tally] == UNREACHABLE {
            distances[tally] = distance;
            before_removal[tally]
                .iter()
                .for_each(|&larger| queue.push_front((larger.into(), distance)));
            queue.extend(shifts(tally).map(|(shifted, _)| (shifted, distance + 1)));
        }
    }
    distances
}

fn plans(moves: usize) -> Vec<Plan> {
    let all = (0..TALLIES).map(counts).filter(|digits| digits[WIDTH - 1] == 0);
    let plans = all.map(|digits| -> Plan { std::array::from_fn(|boundary| digits[boundary]) });
    plans.filter(|plan| plan.iter().sum::<usize>() == moves).collect()
}

/// For each tally, the plans of `moves` moves that can remove it, given those of one move fewer.
fn feasible_plans(moves: usize, shorter: &[u64], before_removal: &[Vec<u16>]) -> Vec<u64> {
    let (old, new) = (plans(moves - 1), plans(moves));
    assert!(new.len() <= DISTANCE_SHIFT as usize);
    let with_move_on = |boundary: usize| -> Vec<u64> {
        let bit = |plan: &Plan| {
            let mut plan = *plan;
            plan[boundary] += 1;
            1 << new.iter().take_while(|&&other| other != plan).count()
        };
        old.iter().map(bit).collect()
    };
    let extended: Vec<_> = (0..WIDTH - 1).map(with_move_on).collect();
    let mut feasible = vec![0; TALLIES];
    for tally in 0..TALLIES {
        let unmoved = (0..WIDTH - 1).map(|boundary| (tally, boundary));
        for (next, boundary) in shifts(tally).chain(unmoved) {
            let mut rest = shorter[next];
            while rest != 0 {
                feasible[tally] |= extended[boundary][rest.trailing_zeros() as usize];
                rest &= rest - 1;
            }
        }
        for &larger in &before_removal[tally] {
            feasible[usize::from(larger)] |= feasible[tally];
        }
    }
    feasible
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let removals = basic_removals();
    let larger =
        |smaller| removals.iter().filter_map(move |&removal| sum(counts(smaller), removal));
    let before_removal: Vec<Vec<u16>> = (0..TALLIES)
        .map(|smaller| larger(smaller).map(|all| tally(all) as u16).collect())
        .collect();
    let distances = distances(&before_removal);

    let mut tables =
        vec![distances.iter().map(|&distance| u64::from(distance == 0)).collect::<Vec<_>>()];
    for moves in 1..=PLANNED_MOVES {
        tables.push(feasible_plans(moves, &tables[moves - 1], &before_removal));
    }
    tables.push(distances.iter().map(|&distance| u64::from(distance != UNREACHABLE)).collect());

    let entry = |plans: &[u64], tally: usize| {
        (plans[tally] | distances[tally] << DISTANCE_SHIFT).to_le_bytes()
    };
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let write = |name: &str, bytes: Vec<u8>| fs::write(Path::new(&folder).join(name), bytes);
    let entries = tables.iter().flat_map(|plans| (0..TALLIES).map(|tally| entry(plans, tally)));
    write("bounds.bin", entries.flatten().collect())?;

    // The same for downloading: each tally's kind, and each kind's entry in every table.
    let (mut kinds, mut of_tallies) = (Vec::<Vec<u8>>::new(), Vec::new());
    for tally in 0..TALLIES {
        let entries = tables.iter().flat_map(|plans| entry(plans, tally)).collect();
        let kind = kinds.iter().position(|known| *known == entries).unwrap_or(kinds.len());
        kinds.extend((kind == kinds.len()).then_some(entries));
        of_tallies.extend((kind as u16).to_le_bytes());
    }
    write("bounds-packed.bin", [of_tallies, kinds.concat()].concat())
}
