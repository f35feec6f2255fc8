use tilefall_model::same::{Board, Penalty, Playthrough, Scoring, Size};
use tilefall_model::{Dice, Error, OutOfBudget, Result, SameCertificate, Span};
use tilefall_solver::engine::same::{contest_points, greedy_under, points, random_game, replay};
use tilefall_solver::same::{certificate, certificate_beside, par_records};
use tilefall_solver::{Backend, Resources};

use super::{backward, check_colors, random_board};
use crate::generate::Style;

/// Up to this many colours, random play clears random boards often enough to be worth trying.
const EASY_COLORS: usize = 3;
const RANDOM_GAMES: usize = 100;
/// The work behind a par that only a gap or a style asks for.
const DEFAULT_PAR_WORK: u64 = 200_000;
const LEAST_PAR_WORK: u64 = 6000;

/// Which Same Game boards to make. They are always full.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SameRecipe {
    /// Width and height.
    pub size: Size,
    /// How many colours to draw from.
    pub colors: usize,
    /// Whether each board comes with a game that empties it. It then uses every colour.
    pub clearable: bool,
    /// The work to spend on each board's [`par`](tilefall_solver::same::par), which becomes its
    /// solution. If the board is to be clearable, only games that empty it count.
    pub par: Option<u64>,
    /// The range of the par minus the score of greedy play. It implies a par.
    pub gap: Option<Span<i64>>,
    /// If given, the sizes run from `size` to this, a column or a row at a time.
    pub largest_size: Option<Size>,
    /// How games are scored: the solution, and both sides of the gap.
    pub scoring: Scoring,
    /// A crafted board is clearable, but not by greedy play, and has a par that beats greedy play.
    pub style: Style,
    /// Makes the plan's count of boards rise evenly in `rating`, from the smallest to the largest.
    pub rising: bool,
}

impl Default for SameRecipe {
    /// Uniformly random contest boards.
    fn default() -> Self {
        Self {
            size: Size::CONTEST,
            colors: 3,
            clearable: false,
            par: None,
            gap: None,
            largest_size: None,
            scoring: Scoring::CONTEST,
            style: Style::Plain,
            rising: false,
        }
    }
}

impl SameRecipe {
    /// The sizes of its boards, smallest first.
    pub(super) fn sizes(&self) -> Result<Vec<Size>> {
        let (from, to) = (self.size, self.largest_size.unwrap_or(self.size));
        let (Some(wider), Some(higher)) =
            (to.width().checked_sub(from.width()), to.height().checked_sub(from.height()))
        else {
            return Err(Error::Invalid(format!("sizes must grow, but {to} does not hold {from}")));
        };
        let steps = wider.max(higher);
        let part = |step: usize, growth: usize| (step * growth + steps / 2) / steps.max(1);
        let size =
            |step| Size::new(from.width() + part(step, wider), from.height() + part(step, higher));
        (0..=steps).map(size).collect()
    }

    /// Refuses what cannot exist, and fills in what the options imply.
    pub(super) fn resolve(&self) -> Result<Self> {
        let Self { size, colors, .. } = *self;
        let is_crafted = self.style == Style::Crafted;
        let clearable = self.clearable || is_crafted;
        if 2 * check_colors(colors)? > size.cells() && clearable {
            let cause = format!(
                "clearing {colors} colours takes at least {} balls, and {size} has {}",
                2 * colors,
                size.cells()
            );
            return Err(Error::Invalid(cause));
        }
        Scoring::check_bonus(self.scoring.bonus.into())?;
        if self.par == Some(0) {
            return Err(Error::invalid("a par needs some work"));
        }
        if let Some(gap) = self.gap {
            // No game beats taking all balls at once. Only a game that must clear can trail greedy play.
            let (cells, scoring) = (self.largest_size.unwrap_or(size).cells() as u32, self.scoring);
            let all = points(scoring.formula, cells);
            let spared = if scoring.penalty == Penalty::None { 0 } else { contest_points(cells) };
            let most = all + i64::from(scoring.bonus) + spared;
            let least = match (is_crafted, clearable) {
                (true, _) => 1,
                (false, true) => -all,
                (false, false) => 0,
            };
            if gap.min() > most || gap.max() < least {
                let cause = format!("these boards have a gap of {least} to {most}, not {gap}");
                return Err(Error::Invalid(cause));
            }
        }
        let needs_par = self.gap.is_some() || is_crafted && !self.rising;
        let par = self.par.or(needs_par.then_some(DEFAULT_PAR_WORK));
        Ok(Self { clearable, par, ..self.clone() })
    }

    /// Someone waits for a campaign, and more work than a board's size calls for adds little.
    pub(super) fn has_par_by_size(&self) -> bool {
        self.par.is_none() && self.style == Style::Crafted
    }

    /// A board with the best game that is known without a search.
    pub(super) fn draft(
        &self,
        size: Size,
        backend: Backend,
        dice: &mut Dice,
    ) -> Option<SameCertificate> {
        let (board, known) = if self.clearable {
            let (board, game) = self.clearable_board(size, backend, dice)?;
            (board.colors() == self.colors && game.remaining == 0).then_some((board, Some(game)))?
        } else {
            (random_board(size, self.colors, dice), None)
        };
        let greedy = greedy_under(backend, &board, self.scoring);
        if self.style == Style::Crafted && greedy.remaining == 0 {
            return None;
        }
        let known = known.map(|known| match self.scoring {
            Scoring::CONTEST => known,
            scoring => replay(backend, &board, &known.cells(), scoring),
        });
        let known = known.filter(|known| greedy.remaining > 0 || known.score >= greedy.score);
        let game = known.as_ref().unwrap_or(&greedy);
        let mut draft = if self.scoring == self.scoring.without_penalty() {
            certificate_beside(&greedy, board, game, self.scoring)
        } else {
            certificate(backend, board, game, self.scoring)
        };
        draft.clearable = self.clearable.then_some(true);
        Some(draft)
    }

    /// Gives a draft its par. `None` if that is not as far above greedy play as was ordered.
    pub(super) fn finish(
        &self,
        mut puzzle: SameCertificate,
        resources: &Resources,
    ) -> Result<Option<SameCertificate>, OutOfBudget> {
        let by_size = (puzzle.board.balls().pow(2) as u64).clamp(LEAST_PAR_WORK, DEFAULT_PAR_WORK);
        let Some(work) = self.par.or(self.has_par_by_size().then_some(by_size)) else {
            return Ok(Some(puzzle));
        };
        let records = par_records(&puzzle.board, work, self.scoring, resources)?;
        let par = if self.clearable { records.clearing } else { Some(records.best) };
        if let Some(par) = par.filter(|par| par.score > puzzle.score) {
            (puzzle.solution, puzzle.score) = (par.cells(), par.score);
            puzzle.cleared = par.remaining == 0;
        }
        let gap =
            puzzle.score - greedy_under(resources.backend(), &puzzle.board, self.scoring).score;
        let is_as_ordered = self.gap.is_none_or(|range| range.contains(gap))
            && (self.style != Style::Crafted || puzzle.score > puzzle.greedy.score);
        Ok(is_as_ordered.then_some(puzzle))
    }

    /// A random board that random play clears if there is hope of that, or else a constructed one.
    fn clearable_board(
        &self,
        size: Size,
        backend: Backend,
        dice: &mut Dice,
    ) -> Option<(Board, Playthrough)> {
        if self.colors <= EASY_COLORS {
            let board = random_board(size, self.colors, dice);
            let mut games = (0..RANDOM_GAMES).map(|_| random_game(backend, &board, dice));
            if let Some(game) = games.find(|game| game.remaining == 0) {
                return Some((board, game));
            }
        }
        let (board, moves) = backward::build(size, self.colors, dice)?;
        let game = replay(backend, &board, &moves, Scoring::CONTEST);
        Some((board, game))
    }
}
