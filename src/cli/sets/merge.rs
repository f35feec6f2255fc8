//! Joining slices into the set that one run would have written.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::{FxBuildHasher, FxHashMap};
use tilefall::solve::mayan::Solver;
use tilefall::{Error, Resources, Result};
use tilefall_files::{Output, WOULD_BE_LOST};
use tilefall_levels::generate::job::Source;
use tilefall_levels::generate::variety::{Repeats, Variety};
use tilefall_levels::glance::{refuse_if_false, refuse_if_false_in_play};
use tilefall_model::formats::{Located, plural};
use tilefall_model::{Certificate, Id};

use super::part::{Part, Reader};
use super::spare;

/// Writes the puzzles of `sets` to `path` without duplicates.
///
/// Slices of one run come out in index order, whatever the order of `sets`, and even if one
/// lies inside another. Gaps, unfinished slices and mixed parameters are passed to `warn`.
/// `path` may be one of the sets, unless that would lose a line that a run would have kept.
pub fn merge(
    sets: &[PathBuf],
    path: Option<&Path>,
    resources: &Resources,
    mut warn: impl FnMut(String),
) -> Result<()> {
    let output = Output::file(path)?;
    let spares: Vec<_> = sets.iter().map(|set| spare::beside(set)).collect();
    let mut parts = Vec::new();
    for (set, spare) in sets.iter().zip(&spares) {
        let part = Part::survey(set, &output, resources)?;
        let spare = spare.is_file().then(|| Part::survey(spare, &output, resources)).transpose()?;
        // One that is left over from another run says nothing about this set.
        let mut spare = spare.filter(|spare| spare.source == part.source);
        spare.iter_mut().for_each(|spare| spare.is_spare = true);
        parts.extend([part].into_iter().chain(spare));
    }
    check_one_generator(&parts)?;
    let in_place = parts.iter().any(|part| part.is_replaced).then(InPlace::default);
    if in_place.is_some() {
        output.check_replaces_only_a_set()?;
    }
    // Sets of the user's own boards keep their order, after the generated ones.
    parts.sort_by_cached_key(|part| {
        (part.source.is_none(), serde_json::to_string(&part.source).ok(), part.start)
    });
    let mut merged = Merged {
        output,
        solver: Solver::new(resources),
        seen: FxHashMap::default(),
        in_place,
        spare: Vec::new(),
    };
    while let Some(first) = parts.first() {
        let length = parts.iter().take_while(|part| part.source == first.source).count();
        if let Some(other) = parts.get(length) {
            let (first, other) = (first.path.display(), other.path.display());
            warn(format!(
                "{first} and {other} have mixed parameters: they come from different runs"
            ));
        }
        merged.add_run(parts.drain(..length).collect(), sets.len() == 1, &mut warn)?;
    }
    let repeats = plural(merged.spare.len(), "repeat");
    match spare::keep(path, &merged.spare)? {
        Some(file) => {
            warn(format!("{} keeps {repeats} that a late slice may make room for", file.display()))
        }
        None if merged.spare.is_empty() => {}
        None => warn(format!("{repeats} left out; with -o they are kept for a late slice")),
    }
    merged.output.finish()
}

/// A board, with the formula and bonus if it has any: under others it is another puzzle.
type Puzzle = (Id, Option<(u8, u32)>);

struct Merged {
    output: Output,
    solver: Solver,
    /// Each puzzle that was written, with its candidate.
    seen: FxHashMap<Puzzle, Option<u64>>,
    in_place: Option<InPlace>,
    spare: Vec<String>,
}

impl Merged {
    /// Adds parts of one source, which are in order of their starts.
    fn add_run(
        &mut self,
        parts: Vec<Part>,
        is_only_set: bool,
        warn: &mut impl FnMut(String),
    ) -> Result<()> {
        // A campaign, or a set that is no slice and has no other beside it, is the user's choice.
        let has_slices = parts.len() > 1 || parts.iter().any(|part| part.finished.is_some());
        let source =
            parts[0].source.as_ref().filter(|source| has_slices && source.levels().is_none());
        let mut variety = Variety::new(source.map(Source::repeats).unwrap_or_default());
        let (mut waiting, mut open) = (parts.into_iter().peekable(), Vec::<Reader>::new());
        // Whether every candidate so far is known to have been seen.
        let (mut covered, mut is_whole) = (None, true);
        loop {
            self.solver.resources().check()?;
            let earliest = (0..open.len()).min_by_key(|&at| open[at].index);
            // Only files that overlap are open together.
            let is_due = |part: &Part| earliest.is_none_or(|at| open[at].has_reached(part));
            if let Some(part) = waiting.next_if(is_due) {
                let end = covered.or(part.finished.map(|_| 0));
                if let Some(end) =
                    end.filter(|&end| open.is_empty() && end < part.start && part.knows_its_start)
                {
                    let (name, last) = (part.path.display(), part.start - 1);
                    warn(format!(
                        "there is a gap before {name}: candidates {end} to {last} are missing"
                    ));
                    is_whole = false;
                }
                is_whole &= part.finished.is_some();
                open.push(Reader::new(part, warn)?);
            } else if let Some(at) = earliest {
                match open[at].next.take() {
                    Some((puzzle, line)) => {
                        self.add(line.with(puzzle), line, &open[at], &mut variety, is_whole)?;
                        open[at].advance(warn)?;
                    }
                    None => covered = covered.max(open.remove(at).end(is_only_set, warn)),
                }
            } else {
                return Ok(());
            }
        }
    }

    fn add(
        &mut self,
        puzzle: Located<Certificate>,
        line: Located<String>,
        reader: &Reader,
        variety: &mut Variety,
        is_whole: bool,
    ) -> Result<()> {
        // Searching a slice's puzzles again would cost one machine what all of them spent.
        if reader.part.finished.is_some() {
            refuse_if_false_in_play(&puzzle, &self.solver)?;
        } else {
            refuse_if_false(&puzzle, &mut self.solver)?;
        }
        let points = match &puzzle.value {
            Certificate::Mayan(_) => None,
            Certificate::Same(same) => Some((same.scoring.formula as u8, same.scoring.bonus)),
        };
        let id = (puzzle.value.board_id(), points);
        if let Some(in_place) = &mut self.in_place {
            in_place.check(id, &line, reader)?;
        }
        let (kept, index) =
            (self.seen.get(&id), reader.index.filter(|_| variety.repeats != Repeats::Board));
        if kept.is_some_and(|kept| index.is_none() || *kept == index) {
            return Ok(());
        }
        if kept.is_none()
            && index.is_none_or(|index| variety.admit(variety.repeats.looks(&puzzle.value), index))
        {
            self.seen.insert(id, index);
            return self.output.line(line.value);
        }
        // A repeated pile stays one whatever comes before it, unless outlines count too.
        let may_return = !is_whole && variety.repeats == Repeats::PileOrCommonOutline;
        if (may_return || reader.part.is_replaced) && self.spare.last() != Some(&line.value) {
            self.spare.push(line.value);
        }
        Ok(())
    }
}

/// Slices of one order are one run only if one generator made them all.
fn check_one_generator(parts: &[Part]) -> Result<()> {
    let mut first_of_order = FxHashMap::default();
    for (path, source) in parts.iter().filter_map(|part| Some((part.path, part.source.as_ref()?))) {
        let (other, generator) =
            *first_of_order.entry(source.order()).or_insert((path, source.generator));
        if generator != source.generator {
            return Err(Error::Invalid(format!(
                "{} is from generator {generator} and {} from generator {}, which make different \
                 puzzles of one seed, so they are no slices of one run; make one of them again, or \
                 join them with `cat`",
                other.display(),
                path.display(),
                source.generator
            )));
        }
    }
    Ok(())
}

/// The candidate and a hash of each line written, when the output replaces an input.
#[derive(Default)]
struct InPlace(FxHashMap<Puzzle, (Option<u64>, u64)>);

impl InPlace {
    /// A duplicate may go if it is the same line, or another candidate that gave the same board.
    /// Any other may hold a better game or the user's own fields.
    fn check(&mut self, id: Puzzle, line: &Located<String>, reader: &Reader) -> Result<()> {
        let hash = FxBuildHasher.hash_one(&line.value);
        let (kept_index, kept_hash) = *self.0.entry(id).or_insert((reader.index, hash));
        let is_other_candidate =
            kept_index.zip(reader.index).is_some_and(|(kept, new)| kept != new);
        if reader.part.is_replaced && hash != kept_hash && !is_other_candidate {
            return Err(line.error(format!("another line has this board, so {WOULD_BE_LOST}")));
        }
        Ok(())
    }
}
