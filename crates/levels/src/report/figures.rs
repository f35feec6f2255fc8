//! Measuring one puzzle.

use tilefall_checker::verify::{Verdict, claims};
use tilefall_model::mayan::Outline;
use tilefall_model::{Certificate, Dice, MayanCertificate, OutOfBudget, SameCertificate};
use tilefall_solver::Resources;
use tilefall_solver::engine::same::{clusters, sample_games};
use tilefall_solver::mayan::{Solver, Study};
use tilefall_solver::same::rating;

use super::statistics::{Moments, share};
use crate::{glance, stars};

pub(super) const RANDOM_GAMES: u64 = 400;

/// What to add to the standard figures.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The work to spend on each Same Game board, to find a better par than the usual short search.
    pub par: Option<u64>,
    /// Leaves the par and the stars empty, and so spares a search.
    pub(super) is_without_par: bool,
}

/// Why a line of a set has no row.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRow {
    /// The line's claims disagree with its board.
    #[error("false: {0}")]
    False(String),
    /// The figures could not be finished.
    #[error("not measured: {0}")]
    OutOfBudget(#[from] OutOfBudget),
}

fn no_row(verdict: Verdict) -> NoRow {
    match verdict {
        Verdict::Unverified(limit) => limit.into(),
        Verdict::Refuted(why) => NoRow::False(why),
        Verdict::Verified => unreachable!("a check that passes is no error"),
    }
}

/// All that the columns are read from.
pub(super) enum Figures<'a> {
    Mayan(MayanFigures),
    Same(SameFigures<'a>),
}

pub(super) struct MayanFigures {
    pub(super) study: Study,
    pub(super) outline: Outline,
}

pub(super) struct SameFigures<'a> {
    pub(super) claims: &'a SameCertificate,
    /// The balls of each.
    pub(super) clusters: Vec<usize>,
    /// Under the line's own rules, as are `stars`.
    pub(super) greedy: i64,
    pub(super) stars: Option<[i64; 3]>,
    pub(super) random_scores: Moments,
    pub(super) random_clears: [f64; 3],
    pub(super) rating: f64,
}

impl<'a> Figures<'a> {
    pub(super) fn of(
        puzzle: &'a Certificate,
        options: &Options,
        solver: &mut Solver,
    ) -> Result<Self, NoRow> {
        match puzzle {
            Certificate::Mayan(puzzle) => mayan(puzzle, solver).map(Self::Mayan),
            Certificate::Same(puzzle) => same(puzzle, options, solver.resources()).map(Self::Same),
        }
    }
}

fn mayan(puzzle: &MayanCertificate, solver: &mut Solver) -> Result<MayanFigures, NoRow> {
    claims::mayan_play(puzzle).map_err(no_row)?;
    let study = solver.study(&puzzle.puzzle)?.expect("its own solution clears the board");
    claims::mayan_solutions(puzzle, study.analysis.solutions, &study.analysis.solution)
        .map_err(no_row)?;
    Ok(MayanFigures { study, outline: Outline::of(puzzle.puzzle.board()) })
}

fn same<'a>(
    claims: &'a SameCertificate,
    options: &Options,
    resources: &Resources,
) -> Result<SameFigures<'a>, NoRow> {
    glance::same(claims, resources).map_err(no_row)?;
    let (backend, board) = (resources.backend(), &claims.board);
    // Every board gets the same dice, so its figures depend on the board alone.
    let (mut random_scores, mut cleared) = (Moments::default(), 0);
    for random in sample_games::<1>(
        backend,
        board,
        RANDOM_GAMES as usize,
        claims.scoring,
        &mut Dice::new(0, 0),
    ) {
        random_scores.add(random.score as f64);
        cleared += u64::from(random.remaining == 0);
    }
    let search = || stars::better_game(claims, options.par, resources);
    let found = (!options.is_without_par).then(search).transpose()?;
    let par = found.map(|better| better.map_or(claims.score, |game| game.score));
    Ok(SameFigures {
        claims,
        clusters: clusters(backend, board).iter().map(|cluster| cluster.balls).collect(),
        greedy: stars::greedy_score(backend, claims),
        stars: par.map(|par| stars::scores(backend, claims, par)),
        random_scores,
        random_clears: share(cleared, RANDOM_GAMES),
        rating: rating(backend, board),
    })
}
