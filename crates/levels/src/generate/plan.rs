use tilefall_model::Piles;

use super::{Filter, MayanRecipe, SameRecipe};

/// This release's generator, as a puzzle's origin names it. It rises whenever a seed's puzzles change.
pub const GENERATOR: u32 = 3;
/// Plain Mayan orders without conditions have kept their puzzles since this one, and so keep its number.
pub(super) const MAYAN_GENERATOR: u32 = 1;
/// The most puzzles in one run. The table of their ids then takes a few GB.
pub const MAX_COUNT: u64 = 100_000_000;
/// What kind of puzzle to make.
#[derive(Clone, Debug)]
pub enum Recipe {
    /// Mayan puzzles.
    Mayan(MayanRecipe),
    /// Same Game boards.
    Same(SameRecipe),
}

impl From<MayanRecipe> for Recipe {
    fn from(recipe: MayanRecipe) -> Self {
        Self::Mayan(recipe)
    }
}

impl From<SameRecipe> for Recipe {
    fn from(recipe: SameRecipe) -> Self {
        Self::Same(recipe)
    }
}

/// A recipe, a seed, and how much of it to run. It needs a count or a number of candidates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// What to make.
    pub recipe: Recipe,
    /// The seed.
    pub seed: u64,
    /// Stop after this many puzzles.
    pub count: Option<u64>,
    /// The first candidate's index.
    pub start: u64,
    /// Stop after this many candidates.
    pub candidates: Option<u64>,
    /// What the puzzles must pass.
    pub filter: Filter,
    /// The piles to leave out. If there are any, the new puzzles repeat no pile either.
    pub exclude: Piles,
}

impl Plan {
    /// Starts at candidate 0.
    pub fn new(recipe: impl Into<Recipe>, seed: u64) -> Self {
        Self {
            recipe: recipe.into(),
            seed,
            count: None,
            start: 0,
            candidates: None,
            filter: Filter::default(),
            exclude: Piles::default(),
        }
    }

    /// Stops after `count` puzzles.
    #[must_use]
    pub fn with_count(self, count: u64) -> Self {
        Self { count: Some(count), ..self }
    }
}
