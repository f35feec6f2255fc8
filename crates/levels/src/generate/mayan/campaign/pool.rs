//! The levels that a campaign chooses from.

use rustc_hash::FxHashSet;
use tilefall_model::{Dice, Id, OutOfBudget, Span};
use tilefall_solver::mayan::Themes;

use super::level::{Level, centred};
use super::marks::{ONE_MOVER_GROWTH, shares};
use crate::generate::Plan;
use crate::generate::campaign::{Crew, Part};
use crate::generate::job::Job;
use crate::generate::mayan::maker::MayanMaker;
use crate::generate::mayan::recipe::{MayanRecipe, Style};
use crate::generate::tools::Tools;
use crate::generate::variety::Repeats;

/// What suits levels of one length. The short ones cost next to nothing.
struct Effort {
    /// Levels to make for each that is wanted, and the fewest to make.
    surplus: f64,
    fewest: usize,
    /// A source tries more candidates than this only to fill an empty seat.
    plenty: usize,
    /// Candidates in a row that may bring nothing new.
    patience: usize,
    /// Of one candidate, roughly.
    work: f64,
}

impl Effort {
    fn for_length(moves: usize) -> Self {
        let (surplus, fewest, plenty, patience) = match moves {
            1 => (4.0, 60, 1000, 4000),
            2 => (5.0, 60, 600, 2000),
            3 => (3.0, 30, 300, 1000),
            4 => (1.8, 16, 80, 400),
            5 | 6 => (1.3, 10, 20, 200),
            _ => (1.0, 4, 0, 64),
        };
        Self { surplus, fewest, plenty, patience, work: libm::pow(3.5, moves as f64) }
    }
}

/// A maker of small levels, for tutorials and lessons.
pub(super) struct SmallMaker {
    maker: MayanMaker,
    is_rough: bool,
    wanted: usize,
}

/// The makers that the order allows.
pub(super) fn small_makers(
    recipe: &MayanRecipe,
    makers: &[MayanMaker],
    part: &Part,
) -> Vec<SmallMaker> {
    let teaches =
        part.seats.iter().any(|seat| seat.introduces | seat.practises | seat.withheld != 0);
    let may_be_rough =
        recipe.style == Style::Crafted && recipe.stones.is_none_or(|it| it.max() == 0);
    let mut all = Vec::new();
    for moves in makers
        .iter()
        .take(1 + usize::from(teaches || makers[0].moves() == 1))
        .map(MayanMaker::moves)
    {
        let least = recipe.blocks.map_or(3 * moves.min(2), Span::min);
        let least = least.max(3 * recipe.colors.map_or(1, Span::min));
        // Blocks above the least, whether the levels are plain, and how many to make.
        let kinds = [
            (moves <= 2, 0..=0, false, 8),
            (moves == 1, 1..=ONE_MOVER_GROWTH, false, 200),
            (moves == 2 || teaches && moves > 2, 1..=3, false, 120 >> moves.min(6)),
            (teaches, 4..=6, false, 240 >> moves.min(6)),
            (teaches && moves == 1, 9..=10, false, 40),
            (teaches && may_be_rough && moves <= 2, 0..=3, true, 120),
            (teaches && may_be_rough && moves == 2, 4..=6, true, 60),
        ];
        for (_, extra, is_rough, wanted) in kinds.into_iter().filter(|kind| kind.0) {
            let most = (least + extra.end()).min(recipe.blocks.map_or(usize::MAX, Span::max));
            let Ok(blocks) = Span::new(least + extra.start(), most) else { continue };
            let mut small = recipe.clone();
            (small.moves, small.most_moves, small.rising) = (moves, None, false);
            (small.blocks, small.style) =
                (Some(blocks), if is_rough { Style::Plain } else { recipe.style });
            let maker = MayanMaker::new(&small, &Plan::new(small.clone(), 0), true);
            all.extend(maker.ok().map(|maker| SmallMaker { maker, is_rough, wanted }));
        }
    }
    all
}

/// A maker's account.
#[derive(Clone, Copy)]
struct Source<'a> {
    maker: &'a MayanMaker,
    is_rough: bool,
    /// The levels that it should bring, and those that it is to find however rare they are.
    wanted: usize,
    needed: usize,
    found: usize,
    tried: usize,
    /// The candidates since its last new level, and how many there may be.
    barren: usize,
    patience: usize,
}

impl Source<'_> {
    /// The candidates to try next, by its yield so far.
    fn next_batch(&self) -> usize {
        let is_enough = self.found >= self.needed
            && (10 * self.found >= 9 * self.wanted || self.tried >= 3 * self.wanted);
        if is_enough || self.barren >= self.patience {
            return 0;
        }
        let missing = self.wanted - self.found;
        (missing * (self.tried + 1) / (self.found + 1)).min(missing.max(self.tried))
    }
}

/// The themes that no level of a part may have.
fn never(part: &Part) -> Themes {
    part.seats.last().map_or(0, |seat| seat.withheld)
}

/// The share of the work that is done.
fn progress(sources: &[Source]) -> f64 {
    let work =
        |levels: usize, it: &Source| levels as f64 * Effort::for_length(it.maker.moves()).work;
    let done: f64 = sources.iter().map(|it| work(it.found.min(it.wanted), it)).sum();
    done / sources.iter().map(|it| work(it.wanted, it)).sum::<f64>()
}

pub(super) struct Pool<'a> {
    /// The slowest first, so that no thread is left with one of those at the end.
    sources: Vec<Source<'a>>,
    pub(super) levels: Vec<Level>,
    seen: FxHashSet<Id>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(
        makers: &'a [MayanMaker],
        small_makers: &'a [SmallMaker],
        part: &Part,
    ) -> Self {
        let source = |maker, is_rough, wanted, needed, patience| Source {
            maker,
            is_rough,
            wanted,
            needed,
            found: 0,
            tried: 0,
            barren: 0,
            patience,
        };
        let lengths: Vec<usize> = makers.iter().map(MayanMaker::moves).collect();
        let main = makers.iter().zip(shares(&lengths, part.seats.len())).map(|(maker, share)| {
            let effort = Effort::for_length(maker.moves());
            let wanted = ((share * effort.surplus).ceil() as usize).max(effort.fewest);
            // A length may have next to no levels without the themes that are still to come.
            let needed = if never(part) == 0 { share.ceil() as usize } else { 0 };
            source(maker, false, wanted, needed, effort.patience)
        });
        let small = small_makers.iter().map(|it| source(&it.maker, it.is_rough, it.wanted, 0, 60));
        Self {
            sources: main.rev().chain(small).collect(),
            levels: Vec::new(),
            seen: FxHashSet::default(),
        }
    }

    /// Runs each source until it has brought what is wanted of it, or seems to have no more.
    pub(super) fn fill(
        &mut self,
        job: &Job,
        part: &Part,
        crew: &mut Crew,
    ) -> Result<(), OutOfBudget> {
        let may_shift = job.source.repeats() == Repeats::Board;
        while self.sources.iter().any(|source| source.next_batch() > 0) {
            let before = self.sources.clone();
            let candidates = before.iter().enumerate().flat_map(|(at, source)| {
                (source.tried..source.tried + source.next_batch()).map(move |number| (at, number))
            });
            let make = |tools: &mut Tools, (at, number): (usize, usize)| {
                let dice = &mut Dice::new(job.seed, (at as u64) << 40 | number as u64);
                let Source { maker, is_rough, .. } = before[at];
                let study = match maker.study(dice, tools)? {
                    Some(study) if is_rough => centred(study, &mut tools.solver)?,
                    study => study,
                };
                let level = study.map(|study| Level::new(study, is_rough));
                match level.filter(|it| it.shows & never(part) == 0 && !(is_rough && it.ideas > 2))
                {
                    Some(level) if job.wants(&level.puzzle, tools)? => Ok((at, Some(level))),
                    _ => Ok((at, None)),
                }
            };
            crew.run(candidates, make, |(at, level)| {
                let id = |level: &Level| if may_shift { level.ids.board } else { level.ids.pile };
                let (level, source) =
                    (level.filter(|it| self.seen.insert(id(it))), &mut self.sources[at]);
                source.barren = if level.is_some() { 0 } else { source.barren + 1 };
                (source.tried, source.found) =
                    (source.tried + 1, source.found + usize::from(level.is_some()));
                self.levels.extend(level);
                progress(&self.sources)
            })?;
        }
        Ok(())
    }

    /// Asks for twice as many levels of these lengths, or of all if seats are empty. Returns whether
    /// there is hope of any.
    pub(super) fn grow(&mut self, lengths: &[usize], has_gaps: bool) -> bool {
        for source in &mut self.sources {
            let (moves, plenty) =
                (source.maker.moves(), Effort::for_length(source.maker.moves()).plenty);
            if has_gaps && source.tried < (2 * source.patience).max(20 * source.needed)
                || lengths.contains(&moves) && 2 * source.tried.max(source.wanted) <= plenty
            {
                source.wanted *= 2;
            }
        }
        self.sources.iter().any(|source| source.next_batch() > 0)
    }
}
