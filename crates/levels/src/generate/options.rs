//! The flags of `generate`, by name.

use std::str::FromStr;

use tilefall_model::same::Size;
use tilefall_model::{Error, Game, Result, Span};

use super::{MayanRecipe, Plan, Recipe, SameRecipe};
use crate::options::Flags;
use crate::report::{Conditions, Options};

/// A Same Game size, or a range of them.
#[derive(Clone, Copy)]
pub struct Sizes(pub Size, pub Size);

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (smallest, largest) = text.split_once("..").unwrap_or((text, text));
        Ok(Self(smallest.trim().parse()?, largest.trim().parse()?))
    }
}

impl Plan {
    /// Takes the flags that say what to make, and how much. `exclude` names files, so it is left
    /// to the caller, like the seed.
    #[doc(hidden)]
    pub fn from_flags(game: Game, seed: u64, flags: &mut Flags) -> Result<Self> {
        let recipe: Recipe = match game {
            Game::Mayan => mayan(flags)?.into(),
            Game::Same => same(flags)?.into(),
        };
        Ok(Self {
            count: flags.take("count")?,
            start: flags.take_or("start", 0)?,
            candidates: flags.take("candidates")?,
            filter: Conditions::new(flags.take_each("where")?, Options::default()).filter(game)?,
            ..Self::new(recipe, seed)
        })
    }
}

fn mayan(flags: &mut Flags) -> Result<MayanRecipe> {
    let moves: Span<usize> = flags.required("moves")?;
    Ok(MayanRecipe {
        moves: moves.min(),
        most_moves: Some(moves.max()),
        style: flags.take("style")?.unwrap_or_default(),
        blocks: flags.take("blocks")?,
        colors: flags.take("colors")?,
        strategy: flags.take("strategy")?.unwrap_or_default(),
        solutions: flags.take("solutions")?,
        difficulty: flags.take("difficulty")?,
        rising: flags.take_or("rising", false)?,
        variant: flags.variant()?,
        stones: flags.take("stones")?,
    })
}

fn same(flags: &mut Flags) -> Result<SameRecipe> {
    let usual = SameRecipe::default();
    let Sizes(size, largest) = flags.take_or("size", Sizes(usual.size, usual.size))?;
    Ok(SameRecipe {
        size,
        largest_size: Some(largest),
        colors: flags.take_or("colors", usual.colors)?,
        clearable: flags.take_or("clearable", false)?,
        style: flags.take("style")?.unwrap_or_default(),
        rising: flags.take_or("rising", false)?,
        par: flags.take("par")?,
        gap: flags.take("gap")?,
        scoring: flags.scoring_over(usual.scoring)?,
    })
}
