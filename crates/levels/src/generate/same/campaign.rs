//! A pack that rises in rating and in size together, and asks ever more for a star.
//!
//! Each size gets a band of ratings above that of the size before, and only boards within their band
//! compete. A search for par costs far more than a rating, so it is spent on the chosen only.

use rustc_hash::FxHashSet;
use tilefall_model::same::Size;
use tilefall_model::sort;
use tilefall_model::{Certificate, Dice, Id, OutOfBudget, SameCertificate};
use tilefall_solver::same::rating;

use super::SameRecipe;
use super::spread::spread;
use crate::generate::campaign::{Crew, Part, Placed, Seat};
use crate::generate::job::Job;
use crate::generate::tools::Tools;
use crate::stars::{WIN_RATE, misfit};

/// The boards to rate for each level that is wanted.
const SURPLUS: usize = 24;
/// So many boards of each size show where its ratings lie.
const FEWEST_PER_SIZE: usize = 64;
/// A round's boards are held in memory.
const MOST_PER_ROUND: usize = 40_000;
/// It gives up after so many rounds in a row have brought it no further.
const BARREN_ROUNDS: u32 = 8;
/// The smallest size is centred this share of its boards from its easiest, and the largest as far
/// from its hardest.
const MARGIN: f64 = 0.15;
/// How often the casual player is to win the first level and the last.
const WIN_RATES: [f64; 2] = [0.85, 0.15];
const TOLERATED_MISFIT: f64 = 0.08;
/// Of the work, for the progress.
const DRAFTS_SHARE: f64 = 0.25;

#[derive(Clone)]
struct Rated {
    puzzle: SameCertificate,
    /// The place of its size among the pack's.
    rung: usize,
    rating: f64,
}

/// A level for each seat that one can be found for.
pub(super) fn arrange(
    recipe: &SameRecipe,
    sizes: &[Size],
    job: &Job,
    part: &Part,
    crew: &mut Crew,
) -> Result<Vec<Placed>, OutOfBudget> {
    let levels = part.seats.len();
    let round = (SURPLUS * levels).clamp(FEWEST_PER_SIZE * sizes.len(), MOST_PER_ROUND);
    let mut seen: FxHashSet<Id> = part.others.iter().map(|other| other.puzzle.board_id()).collect();
    let (mut pool, mut ladder, mut start, mut barren) = (Vec::new(), None, 0, 0);
    while pool.len() < levels && barren < BARREN_ROUNDS {
        let (mut drafts, found) = (Vec::new(), pool.len());
        let draft = |tools: &mut Tools, stream: usize| {
            let (backend, rung) = (tools.resources.backend(), stream % sizes.len());
            let draft = recipe.draft(sizes[rung], backend, &mut Dice::new(job.seed, stream as u64));
            Ok(draft.map(|puzzle| Rated { rating: rating(backend, &puzzle.board), rung, puzzle }))
        };
        crew.run(start..start + round, draft, |draft| {
            drafts.extend(draft.filter(|draft| seen.insert(draft.puzzle.board.id())));
            DRAFTS_SHARE * drafts.len() as f64 / round as f64
        })?;
        sort::by(&mut drafts, |a, b| a.rating.total_cmp(&b.rating));
        if !drafts.is_empty() {
            let ladder = ladder.get_or_insert_with(|| Ladder::new(&drafts, sizes.len(), part));
            drafts.retain(|draft| ladder.holds(draft));
            for drafts in ladder.by_fit(drafts, levels, crew)? {
                finish(drafts, &mut pool, levels, recipe, job, crew)?;
            }
        }
        (start, barren) = (start + round, if pool.len() > found { 0 } else { barren + 1 });
    }
    sort::by(&mut pool, |a, b| a.rating.total_cmp(&b.rating));
    let placed = |(at, seat): (usize, &Seat)| Placed {
        place: seat.place,
        puzzle: Certificate::Same(pool[at].puzzle.clone()),
        needs: 0,
    };
    Ok(spread(&ratings(&pool), levels).into_iter().zip(part.seats).map(placed).collect())
}

fn ratings(levels: &[Rated]) -> Vec<f64> {
    levels.iter().map(|level| level.rating).collect()
}

/// Searches the par of evenly spaced `drafts` until `pool` has `levels` that meet the order.
fn finish(
    mut drafts: Vec<Rated>,
    pool: &mut Vec<Rated>,
    levels: usize,
    recipe: &SameRecipe,
    job: &Job,
    crew: &mut Crew,
) -> Result<(), OutOfBudget> {
    let finish = |tools: &mut Tools, draft: Rated| {
        let Some(puzzle) = recipe.finish(draft.puzzle, &tools.resources)? else { return Ok(None) };
        let is_wanted = job.wants(&Certificate::Same(puzzle.clone()), tools)?;
        Ok(is_wanted.then_some(Rated { puzzle, ..draft }))
    };
    // Each failure shows that more must be tried for each level that is missing.
    let mut tries = 1;
    while pool.len() < levels && !drafts.is_empty() {
        let places = spread(&ratings(&drafts), (levels - pool.len()).saturating_mul(tries));
        let mut listed: Vec<Rated> = places.iter().rev().map(|&at| drafts.remove(at)).collect();
        // Large and small boards take turns, so that the count of the finished tells the time.
        Dice::new(0, 0).shuffle(&mut listed);
        crew.run(listed.into_iter(), finish, |level| {
            pool.extend(level);
            DRAFTS_SHARE + (1.0 - DRAFTS_SHARE) * pool.len() as f64 / levels as f64
        })?;
        tries = tries.saturating_mul(2);
    }
    Ok(())
}

/// What each rating stands for.
struct Ladder {
    /// The rating at which each size but the last gives way to the next.
    ceilings: Vec<f64>,
    /// The lowest and the highest rating, and the casual player's win rate at each.
    ratings: [f64; 2],
    rates: [f64; 2],
}

impl Ladder {
    /// `drafts` are in order of rating, and there is one.
    fn new(drafts: &[Rated], sizes: usize, part: &Part) -> Self {
        let centre = |rung: usize| {
            let own: Vec<_> = drafts.iter().filter(|level| level.rung == rung).collect();
            let share = MARGIN + (1.0 - 2.0 * MARGIN) * rung as f64 / (sizes - 1).max(1) as f64;
            own.get((share * own.len() as f64) as usize).map_or(f64::NEG_INFINITY, |it| it.rating)
        };
        let mut centres: Vec<f64> = (0..sizes).map(centre).collect();
        for rung in 1..sizes {
            centres[rung] = centres[rung].max(centres[rung - 1]);
        }
        let ceilings = centres.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect();
        let rate = |seat: Option<&Seat>| {
            let along = seat.map_or(0, |seat| seat.place) as f64 / (part.total - 1).max(1) as f64;
            WIN_RATES[0] + (WIN_RATES[1] - WIN_RATES[0]) * along
        };
        let rates = [part.seats.first(), part.seats.last()].map(rate);
        let mut ladder = Self { ceilings, ratings: [0.0; 2], rates };
        let held: Vec<f64> =
            drafts.iter().filter(|it| ladder.holds(it)).map(|it| it.rating).collect();
        ladder.ratings = [held.first(), held.last()].map(|end| end.copied().unwrap_or_default());
        ladder
    }

    fn holds(&self, draft: &Rated) -> bool {
        self.ceilings.partition_point(|&ceiling| ceiling <= draft.rating) == draft.rung
    }

    fn win_rate(&self, rating: f64) -> f64 {
        let ([low, high], [first, last]) = (self.ratings, self.rates);
        let along = ((rating - low) / (high - low).max(0.001)).clamp(0.0, 1.0);
        ((first + (last - first) * along) * 100.0).round() / 100.0
    }

    /// Gives each draft its win rate, and parts those on which a star can be set at that rate from
    /// the rest. Each size keeps its share of the `levels` among the first.
    fn by_fit(
        &self,
        drafts: Vec<Rated>,
        levels: usize,
        crew: &mut Crew,
    ) -> Result<[Vec<Rated>; 2], OutOfBudget> {
        let measure = |tools: &mut Tools, mut draft: Rated| {
            let rate = self.win_rate(draft.rating);
            draft.puzzle.user_fields.set(WIN_RATE, rate);
            Ok((misfit(tools.resources.backend(), &draft.puzzle, rate), draft))
        };
        let mut measured = Vec::new();
        crew.run(drafts.into_iter(), measure, |draft| {
            measured.push(draft);
            DRAFTS_SHARE
        })?;
        sort::by(&mut measured, |a, b| a.0.total_cmp(&b.0));
        let (mut kept, mut groups) = (vec![0; self.ceilings.len() + 1], [Vec::new(), Vec::new()]);
        for (misfit, draft) in measured {
            let fits = misfit <= TOLERATED_MISFIT || kept[draft.rung] < levels.div_ceil(kept.len());
            kept[draft.rung] += 1;
            groups[usize::from(!fits)].push(draft);
        }
        groups.iter_mut().for_each(|group| sort::by(group, |a, b| a.rating.total_cmp(&b.rating)));
        Ok(groups)
    }
}
