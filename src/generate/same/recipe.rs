use serde_json::json;

use super::{backward, check_colors, random_board};
use crate::dice::Dice;
use crate::engine::same::{greedy, random_game, replay};
use crate::generate::plan::{Maker, Parameters, Tools};
use crate::model::Certificate;
use crate::model::same::{Board, Penalty, Playthrough, Size};
use crate::solve::same::{certificate, certify};
use crate::{Backend, Error, OutOfBudget, Result};

/// Up to this many colours, random play clears random boards often enough to be worth trying.
const EASY_COLORS: usize = 3;
const RANDOM_GAMES: usize = 100;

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
}

impl Default for SameRecipe {
    /// Uniformly random contest boards.
    fn default() -> Self {
        Self { size: Size::CONTEST, colors: 3, clearable: false }
    }
}

impl SameRecipe {
    pub(in crate::generate) fn resolve(&self) -> Result<Self> {
        let Self { size, colors, .. } = *self;
        if 2 * check_colors(colors)? > size.cells() && self.clearable {
            let cause = format!(
                "clearing {colors} colours takes at least {} balls, and {size} has {}",
                2 * colors,
                size.cells()
            );
            return Err(Error::Invalid(cause));
        }
        Ok(self.clone())
    }

    /// A random board that random play clears if there is hope of that, or else a constructed one.
    fn clearable_board(&self, backend: Backend, dice: &mut Dice) -> Option<(Board, Playthrough)> {
        if self.colors <= EASY_COLORS {
            let board = random_board(self.size, self.colors, dice);
            let mut games = (0..RANDOM_GAMES).map(|_| random_game(backend, &board, dice));
            if let Some(game) = games.find(|game| game.remaining == 0) {
                return Some((board, game));
            }
        }
        let (board, moves) = backward::build(self.size, self.colors, dice)?;
        let game = replay(backend, &board, &moves, Penalty::None);
        Some((board, game))
    }
}

impl Maker for SameRecipe {
    fn parameters(&self) -> Parameters {
        let all = [
            ("size", json!(self.size.to_string())),
            ("colors", json!(self.colors)),
            ("clearable", json!(self.clearable)),
        ];
        all.into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name.into(), value))
            .collect()
    }

    fn patience(&self) -> u64 {
        10_000
    }

    fn advice(&self) -> String {
        "use a larger --size or fewer --colors".into()
    }

    fn candidate(
        &self,
        _: u64,
        dice: &mut Dice,
        tools: &mut Tools,
    ) -> Result<Option<Certificate>, OutOfBudget> {
        let backend = tools.resources.backend();
        if !self.clearable {
            return Ok(Some(Certificate::Same(certify(
                backend,
                random_board(self.size, self.colors, dice),
            ))));
        }
        let Some((board, game)) = self.clearable_board(backend, dice) else { return Ok(None) };
        if board.colors() < self.colors || game.remaining > 0 {
            return Ok(None);
        }
        let greedy = greedy(backend, &board);
        let best = if greedy.remaining == 0 && greedy.score > game.score { &greedy } else { &game };
        let mut certificate = certificate(board, best, &greedy);
        certificate.clearable = Some(true);
        Ok(Some(Certificate::Same(certificate)))
    }
}
