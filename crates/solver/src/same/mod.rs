//! Same Game play: greedy transcripts, the best play found, and proven optima.

// `optimize` chooses between the two searches: `exact`, which proves, and `beam`, which is guided by
// `evaluation`. Both play through `moves`. `player` holds the beam's settings and weights.

pub mod beam;
mod effort;
pub mod evaluation;
mod exact;
mod hoarding;
pub mod moves;
mod optimize;
mod player;
pub mod positions;
mod rating;

pub use effort::{Budget, Effort};
#[cfg(feature = "supplied-network")]
pub use evaluation::weights::supply_network;
pub use exact::{Optimum, exact, exact_within};
pub use hoarding::casual_scores;
pub use optimize::{par, par_records, prove_or_search};
pub use player::Settings;
pub use rating::rating;
use tilefall_model::same::{Board, Playthrough, Scoring};
use tilefall_model::{Origin, SameCertificate, UserFields};

use crate::{Backend, engine};

/// The certificate of greedy play.
pub fn certify(backend: Backend, board: Board, scoring: Scoring) -> SameCertificate {
    let greedy = engine::same::greedy_under(backend, &board, scoring);
    certificate(backend, board, &greedy, scoring)
}

/// The certificate of `game`, which was scored by `scoring`.
pub fn certificate(
    backend: Backend,
    board: Board,
    game: &Playthrough,
    scoring: Scoring,
) -> SameCertificate {
    let greedy = &engine::same::greedy_under(backend, &board, scoring.without_penalty());
    certificate_beside(greedy, board, game, scoring)
}

/// A [`certificate`] for one who has played the greedy game already, without the penalty.
pub fn certificate_beside(
    greedy: &Playthrough,
    board: Board,
    game: &Playthrough,
    scoring: Scoring,
) -> SameCertificate {
    SameCertificate {
        id: board.id().to_string(),
        board,
        solution: game.cells(),
        score: game.score,
        cleared: game.remaining == 0,
        greedy: greedy.into(),
        scoring,
        optimal: None,
        clearable: None,
        origin: Origin::default(),
        user_fields: UserFields::default(),
    }
}

fn replay(backend: Backend, board: &Board, spots: &[moves::Spot], scoring: Scoring) -> Playthrough {
    let cells: Vec<_> = spots.iter().map(|&spot| spot.into()).collect();
    engine::same::replay(backend, board, &cells, scoring)
}
