//! The flags of `generate`, by name.

use std::str::FromStr;

use serde_json::Value;
use tilefall_model::mayan::{Puzzle, Variant};
use tilefall_model::same::Size;
use tilefall_model::{Error, Game, Level, LineError, Result, Span};

use super::{MayanRecipe, Plan, Recipe, SameRecipe};
use crate::options::{Flags, invalid};
use crate::report::{Conditions, Options};

/// The length to take from a level of `--like` that states none.
const USUAL_MOVES: usize = 3;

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
    let (moves, variant): (Option<Span<usize>>, _) = (flags.take("moves")?, flags.variant()?);
    let like = like(flags, variant, moves)?;
    Ok(MayanRecipe {
        outline: outline(flags)?,
        style: flags.take("style")?.unwrap_or_default(),
        blocks: flags.take("blocks")?,
        colors: flags.take("colors")?,
        strategy: flags.take("strategy")?.unwrap_or_default(),
        solutions: flags.take("solutions")?,
        difficulty: flags.take("difficulty")?,
        rising: flags.take_or("rising", false)?,
        stones: flags.take("stones")?,
        ..MayanRecipe::of_order(moves, variant, like)?
    })
}

/// A list of level lines.
fn like(
    flags: &mut Flags,
    variant: Variant,
    moves: Option<Span<usize>>,
) -> Result<Option<Vec<Puzzle>>> {
    let read = |(level, line): (&Value, u64)| {
        let level = Level::from_line(
            &level.to_string(),
            variant,
            Some(moves.map_or(USUAL_MOVES, Span::min)),
        );
        let failure = |cause: LineError| Error::Input {
            file: "--like".into(),
            line,
            cause: cause.to_string(),
        };
        level.map(|level| *level.puzzle()).map_err(failure)
    };
    let levels = flags.raw_each("like");
    (!levels.is_empty()).then(|| levels.iter().zip(1..).map(read).collect()).transpose()
}

/// A list of heights, or the command line's text.
fn outline(flags: &mut Flags) -> Result<Option<Vec<usize>>> {
    let text = match flags.raw("outline") {
        None => return Ok(None),
        Some(Value::String(text)) => text,
        Some(list) => list.to_string().replace(['[', ']'], ""),
    };
    let heights: Result<_, _> = text.split(',').map(|height| height.trim().parse()).collect();
    heights.map(Some).map_err(|_| invalid("outline", text, "expected heights such as 0,2,4,2,0"))
}

impl MayanRecipe {
    /// The levels of `--like` supply the lengths, and the variant, that the order leaves open.
    #[doc(hidden)]
    pub fn of_order(
        moves: Option<Span<usize>>,
        variant: Variant,
        like: Option<Vec<Puzzle>>,
    ) -> Result<Self> {
        let mut recipe = match (like, moves) {
            (Some(levels), _) => Self::like(levels)?,
            (None, Some(moves)) => Self::new(moves.min()),
            (None, None) => return Err(Error::invalid("'--moves' is required")),
        };
        if let Some(moves) = moves {
            (recipe.moves, recipe.most_moves) = (moves.min(), Some(moves.max()));
        }
        if variant != Variant::default() {
            recipe.variant = variant;
        }
        Ok(recipe)
    }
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
