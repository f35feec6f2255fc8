//! Which level of the pool gets each seat.
//!
//! Seats are filled in order, each with the level that costs least. Missing the seat's mark by a
//! point of rating costs 1; the other costs say what is worth missing it for.

use rustc_hash::{FxHashMap, FxHashSet};
use tilefall_model::mayan::Outline;
use tilefall_model::sort;
use tilefall_model::{Certificate, Id};
use tilefall_solver::mayan::Themes;

use super::level::{Ids, Level};
use super::marks::{Mark, ONE_MOVER_GROWTH, marks};
use super::trick::{REPEAT, Repertoire, Trick};
use crate::generate::campaign::{Part, Placed, Seat};
use crate::generate::variety::{Repeats, outline_cap};

/// A seat looks at so many levels of each length on either side of its mark.
const REACH: usize = 200;
const PER_MOVE: f64 = 2.0;
const PER_EXCESS_BLOCK: f64 = 1.0;
const NOT_PRACTISED: f64 = 30.0;
const NOT_PRACTISED_AGAIN: f64 = 3.0;
/// For each other theme that is new in a lesson.
const UNCLEAN: f64 = 30.0;
/// The same, while the level before may yet bring that theme in.
const NEEDS_GROUNDWORK: f64 = 1.5;
const RESERVED: f64 = 1.5 * REPEAT;
const NO_GROUNDWORK: f64 = 20.0;
const COMMON_OUTLINE: f64 = 60.0;
const SHIFTED_PILE: f64 = 200.0;

pub(super) struct Choice {
    pub(super) levels: Vec<Placed>,
    /// The lengths of which more levels might make the pack better.
    pub(super) wanting: Vec<usize>,
    /// The seats that have to repeat a trick, or the like.
    pub(super) blemishes: usize,
    /// Whether a lesson has other new themes, or a theme goes without practice.
    pub(super) teaches_badly: bool,
}

pub(super) fn choose(pool: &[Level], part: &Part, repeats: Repeats) -> Choice {
    let mut levels: Vec<&Level> = pool.iter().collect();
    sort::by(&mut levels, |a, b| a.moves.cmp(&b.moves).then(a.rating.total_cmp(&b.rating)));
    let mut chooser = Chooser::new(&levels, part, repeats);
    let usual: Vec<&Level> = levels.iter().copied().filter(|it| chooser.sets_marks(it)).collect();
    let ordinary = part.seats.iter().filter(|seat| seat.introduces == 0).count();
    let mut marks = marks(if usual.is_empty() { &levels } else { &usual }, ordinary).into_iter();
    let (mut chosen, mut wanting) = (Vec::new(), Vec::new());
    let (mut blemishes, mut teaches_badly) = (0, false);
    let lessons = likely_lessons(&levels, part, repeats);
    for (at, seat) in part.seats.iter().enumerate() {
        chooser.go_to(seat, part);
        chooser.reserved = Repertoire::default();
        for (_, lesson) in lessons.iter().filter(|(place, _)| *place > seat.place) {
            chooser.reserved.add(&lesson.trick);
        }
        let mark = if seat.introduces == 0 { marks.next() } else { None };
        let best = match mark {
            Some(mark) => chooser.for_mark(seat, mark, chooser.groundwork(part.seats.get(at + 1))),
            None => chooser.for_lesson(seat, UNCLEAN),
        };
        let Some((cost, best)) = best else { continue };
        let (level, is_off) = (levels[best], |mark: Mark| mark.moves != levels[best].moves);
        if cost >= REPEAT || mark.is_some_and(is_off) {
            wanting.extend([mark.map_or(levels[0].moves, |mark| mark.moves), level.moves]);
        }
        blemishes += usize::from(cost >= REPEAT);
        teaches_badly |= match mark {
            Some(_) => !seat.is_second_practice && seat.practises & !level.needs != 0,
            None => chooser.distractions(level, seat) != 0,
        };
        chooser.take(best, seat);
        chosen.push((*seat, level));
    }
    // Between lessons, the levels that have no task of their own rise in rating.
    let mut placed = Vec::new();
    for run in chosen.chunk_by(|(a, _), (b, _)| a.is_like(b)) {
        let mut rising: Vec<&Level> = run.iter().map(|(_, level)| *level).collect();
        sort::by(&mut rising, |a, b| a.rating.total_cmp(&b.rating));
        placed.extend(run.iter().zip(rising).map(|((seat, _), level)| Placed {
            place: seat.place,
            puzzle: level.puzzle.clone(),
            needs: level.needs,
        }));
    }
    Choice { levels: placed, wanting, blemishes, teaches_badly }
}

/// The best level for each lesson, with its place. A lesson has few tricks to choose from, so earlier
/// seats leave those to it.
fn likely_lessons<'a>(
    levels: &'a [&'a Level],
    part: &Part,
    repeats: Repeats,
) -> Vec<(usize, &'a Level)> {
    let mut chooser = None;
    let lesson = |seat: &Seat| {
        let chooser = chooser.get_or_insert_with(|| Chooser::new(levels, part, repeats));
        chooser.go_to(seat, part);
        let (_, at) = chooser.for_lesson(seat, NEEDS_GROUNDWORK)?;
        chooser.take(at, seat);
        Some((seat.place, levels[at]))
    };
    part.seats.iter().filter(|seat| seat.introduces != 0).filter_map(lesson).collect()
}

struct Chooser<'a> {
    /// In order of length and then of rating.
    levels: &'a [&'a Level],
    outline_of: Vec<Option<Outline>>,
    /// The places of those that have no seat yet, in order.
    free: Vec<usize>,
    repeats: Repeats,
    total: usize,
    /// The size of the smallest level.
    smallest: usize,
    /// The rating of the campaign's first level, which no other should undercut.
    opening: Option<f64>,
    boards: FxHashSet<Id>,
    piles: FxHashSet<Id>,
    outlines: FxHashMap<Outline, u64>,
    tricks: Repertoire,
    /// Those of the lessons to come.
    reserved: Repertoire,
    /// What the levels so far need.
    known: Themes,
}

impl<'a> Chooser<'a> {
    fn new(levels: &'a [&'a Level], part: &Part, repeats: Repeats) -> Self {
        let mut chooser = Self {
            levels,
            outline_of: levels.iter().map(|level| repeats.outline(&level.puzzle)).collect(),
            free: (0..levels.len()).collect(),
            repeats,
            total: part.total,
            smallest: levels.iter().map(|level| level.size).min().unwrap_or(0),
            opening: None,
            boards: FxHashSet::default(),
            piles: FxHashSet::default(),
            outlines: FxHashMap::default(),
            tricks: Repertoire::default(),
            reserved: Repertoire::default(),
            known: 0,
        };
        for Placed { puzzle, .. } in part.others {
            if let Certificate::Mayan(it) = puzzle {
                chooser.note(puzzle, Ids::of(puzzle), &Trick::of(it.puzzle.board(), &it.solution));
            }
        }
        chooser
    }

    fn note(&mut self, puzzle: &Certificate, ids: Ids, trick: &Trick) {
        self.boards.insert(ids.board);
        self.piles.insert(ids.pile);
        self.tricks.add(trick);
        if let Some(outline) = self.repeats.outline(puzzle) {
            *self.outlines.entry(outline).or_default() += 1;
        }
    }

    fn go_to(&mut self, seat: &Seat, part: &Part) {
        let earlier = part.others.iter().filter(|other| other.place < seat.place);
        self.known = earlier.fold(self.known, |known, other| known | other.needs);
    }

    fn take(&mut self, at: usize, seat: &Seat) {
        let level = self.levels[at];
        self.free.remove(self.free.partition_point(|&free| free < at));
        self.known |= level.needs;
        self.opening = self.opening.or((seat.place == 0).then_some(level.rating));
        self.note(&level.puzzle, level.ids, &level.trick);
    }

    /// The size above which a level of its length is too large, wherever it stands.
    fn largest(&self, level: &Level) -> usize {
        let has_longer = self.levels.last().is_some_and(|last| last.moves > 1);
        if level.moves == 1 && has_longer { self.smallest + ONE_MOVER_GROWTH } else { usize::MAX }
    }

    fn sets_marks(&self, level: &Level) -> bool {
        !level.is_rough && level.size <= self.largest(level)
    }

    /// What a level costs for being like others. `None` if it cannot have this seat.
    fn likeness(&self, at: usize, seat: &Seat) -> Option<f64> {
        let level = self.levels[at];
        let is_shifted = self.piles.contains(&level.ids.pile);
        let is_copy = is_shifted
            && (self.repeats != Repeats::Board || self.boards.contains(&level.ids.board));
        if level.shows & seat.withheld != 0 || is_copy {
            return None;
        }
        let outline = self.outline_of[at].as_ref().and_then(|it| self.outlines.get(it));
        let outline = match outline.copied().unwrap_or(0) {
            uses if uses >= outline_cap(self.total as u64) => COMMON_OUTLINE,
            uses => 0.15 * uses.min(1) as f64,
        };
        let tricks =
            self.tricks.cost(&level.trick) + RESERVED * f64::from(self.reserved.has(&level.trick));
        Some(outline + SHIFTED_PILE * f64::from(is_shifted) + tricks)
    }

    /// The themes that would be new in a lesson, besides its own.
    fn distractions(&self, level: &Level, seat: &Seat) -> Themes {
        level.needs & !(self.known | seat.introduces)
    }

    /// The smallest and plainest level that needs the seat's theme.
    fn for_lesson(&self, seat: &Seat, per_distraction: f64) -> Option<(f64, usize)> {
        let cost = |at: usize| {
            let level = Some(self.levels[at]).filter(|level| level.needs & seat.introduces != 0)?;
            let cost = 0.1 * self.likeness(at, seat)?
                + 0.4 * REPEAT * f64::from(self.tricks.has(&level.trick))
                + PER_MOVE * (level.moves - self.levels[0].moves) as f64
                + per_distraction * f64::from(self.distractions(level, seat).count_ones())
                + f64::from((level.shows & !self.known).count_ones())
                + 0.3 * f64::from(level.shows.count_ones())
                + 0.3 * (level.size - self.smallest) as f64
                + 0.5 * towering(level)
                + 0.7 * (level.ideas - 1) as f64
                + (level.rating - self.levels[0].rating)
                + f64::from(level.is_rough) * if level.moves == 1 { 0.5 } else { 3.0 };
            Some((cost, at))
        };
        cheapest(self.free.iter().copied().filter_map(cost))
    }

    /// What the level before a lesson should bring in, so that the best lesson has one new theme only.
    /// A swap that clears the board, for one, always takes two colours at once or in a cascade.
    fn groundwork(&self, next: Option<&Seat>) -> Themes {
        let Some(seat) = next.filter(|seat| seat.introduces != 0) else { return 0 };
        self.for_lesson(seat, NEEDS_GROUNDWORK)
            .map_or(0, |(_, at)| self.distractions(self.levels[at], seat))
    }

    fn for_mark(&self, seat: &Seat, mark: Mark, groundwork: Themes) -> Option<(f64, usize)> {
        // Boards grow by at most two blocks a level at the start, and by 18 over the first quarter.
        let growth = (2 * seat.place).min(3 + 72 * seat.place / self.total);
        let neglect = if seat.is_second_practice { NOT_PRACTISED_AGAIN } else { NOT_PRACTISED };
        let cost = |at: usize| {
            let level = self.levels[at];
            let roughness = match (level.is_rough, level.moves) {
                (false, _) => 0.0,
                (true, 1) => 2.0,
                // Few crafted levels do without a cascade, say, and a plain one beats a repeat.
                (true, _) if seat.withheld != 0 => 0.6 * REPEAT,
                (true, _) => return None,
            };
            let excess = level.size.saturating_sub(self.largest(level).min(self.smallest + growth));
            let novelty = match (level.needs & !self.known & !groundwork).count_ones() {
                // Practice is for the theme just taught, on a board that is easy to take in.
                themes if seat.practises != 0 => 0.4 * f64::from(themes) + 0.05 * level.size as f64,
                0 => 0.3,
                themes => 0.15 * f64::from(themes - 1),
            };
            let cost = self.likeness(at, seat)?
                + (level.rating - mark.rating).abs()
                + PER_MOVE * level.moves.abs_diff(mark.moves) as f64
                + PER_EXCESS_BLOCK * excess.min(8) as f64
                + neglect * f64::from(seat.practises & !level.needs != 0)
                + NO_GROUNDWORK * f64::from((groundwork & !level.needs).count_ones())
                + 4.0 * f64::from(self.opening.is_some_and(|opening| level.rating < opening))
                + roughness
                + f64::from(seat.practises != 0) * towering(level)
                + novelty;
            Some((cost, at))
        };
        let reach =
            if seat.place == 0 || seat.practises | groundwork != 0 { usize::MAX } else { REACH };
        let (shortest, longest) = (self.levels.first()?.moves, self.levels.last()?.moves);
        let nearby = |moves: usize| {
            let before = |moves, rating| {
                let is_before = |it: &Level| (it.moves, it.rating) < (moves, rating);
                self.free.partition_point(|&at| is_before(self.levels[at]))
            };
            let (start, middle, end) =
                (before(moves, 0.0), before(moves, mark.rating), before(moves + 1, 0.0));
            let lower = self.free[start..middle].iter().rev().copied().filter_map(cost).take(reach);
            cheapest(
                lower.chain(self.free[middle..end].iter().copied().filter_map(cost).take(reach)),
            )
        };
        let best = nearby(mark.moves);
        let is_worth_a_look = |&moves: &usize| {
            moves != mark.moves
                && best.is_none_or(|(cost, _)| cost > PER_MOVE * moves.abs_diff(mark.moves) as f64)
        };
        cheapest(
            best.into_iter().chain((shortest..=longest).filter(is_worth_a_look).filter_map(nearby)),
        )
    }
}

/// What it costs that a level for learning is a tall tower.
fn towering(level: &Level) -> f64 {
    1.5 * level.height.saturating_sub(5) as f64
}

fn cheapest(levels: impl Iterator<Item = (f64, usize)>) -> Option<(f64, usize)> {
    levels.min_by(|a, b| a.0.total_cmp(&b.0))
}
