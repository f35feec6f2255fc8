//! What a campaign knows about themes: which go together, and how to explain each.

use tilefall_model::{Error, Result};
use tilefall_solver::mayan::{THEMES, Themes, theme_names};

use super::{Filter, MayanRecipe};

/// Each theme with those that every move of it has too, and a note for its lesson.
const LESSONS: [(&str, &[&str], &str); THEMES.len()] = [
    ("push", &[], "Drag a tile sideways into an empty place."),
    ("swap", &[], "Drag a tile onto its neighbour, and the two change places."),
    ("fall", &["push"], "Drag a tile off a ledge, and it falls."),
    ("cascade", &[], "When a line goes, the tiles above it fall, and may make another."),
    ("setup", &[], "A move need not match anything. It can prepare the next."),
    ("restraint", &["setup"], "The match that you see first is not always the one to make."),
    ("upward", &["swap"], "A tile can also swap with the one above it."),
    ("pull", &["push"], "Pull a tile out from under others, and they come down."),
    ("drop", &["push", "fall"], "A tile can fall a long way to find its match."),
    ("bridge", &["push"], "Fill the gap between two tiles that are alike."),
    ("stone", &[], "A stone never matches. Here you must move one, like any tile."),
    ("cross", &[], "A row and a column can share a tile, and go together."),
    ("five", &[], "A line can be longer than three. Here it must be five."),
    ("double", &[], "One move can complete lines of two colours at once."),
    ("chain", &["cascade"], "Set off a chain: each line that goes makes the next."),
];

pub(super) fn theme(name: &str) -> Themes {
    THEMES.iter().position(|&known| known == name).map_or(0, |place| 1 << place)
}

/// The name of the first of these themes.
pub(super) fn name(themes: Themes) -> &'static str {
    theme_names(themes).next().unwrap_or_default()
}

pub(super) fn implied_by(themes: Themes) -> Themes {
    let lessons = LESSONS.iter().zip(0..).filter(|(_, place)| themes >> place & 1 == 1);
    lessons.flat_map(|(lesson, _)| lesson.1).fold(0, |all, name| all | theme(name))
}

/// What puzzles of this recipe lack for one of these themes, and that theme.
pub(super) fn obstacle(
    themes: Themes,
    recipe: &MayanRecipe,
) -> Option<(&'static str, &'static str)> {
    let has_stones = recipe.stones.is_some_and(|it| it.max() > 0) || !recipe.like.is_empty();
    theme_names(themes).find_map(|theme| match theme {
        "upward" if !recipe.variant.is_vertical() => Some((theme, "upward swaps (`vertical`)")),
        "stone" if !has_stones => Some((theme, "stones (`stones`)")),
        "setup" | "restraint" if recipe.most_moves.unwrap_or(recipe.moves) < 2 => {
            Some((theme, "levels of two moves or more"))
        }
        _ => None,
    })
}

/// The themes that a filter's conditions demand, with those that they imply, and those that they forbid.
pub(super) fn demanded_and_forbidden(filter: &Filter) -> [Themes; 2] {
    let after = |start: &str| {
        let lists = filter.conditions.iter().filter_map(|condition| condition.strip_prefix(start));
        lists.flat_map(str::split_whitespace).fold(0, |all, it| all | theme(&it.to_lowercase()))
    };
    let demanded = after("themes has ") | after("themes = ");
    [demanded | implied_by(demanded), after("themes lacks ")]
}

/// Refuses conditions on themes that no puzzle of the recipe can meet.
pub(super) fn check(filter: &Filter, recipe: &MayanRecipe) -> Result<()> {
    let [demanded, forbidden] = demanded_and_forbidden(filter);
    Err(Error::Invalid(match obstacle(demanded, recipe) {
        Some((theme, lack)) => format!("no puzzle has the theme `{theme}` without {lack}"),
        None if demanded & forbidden == 0 => return Ok(()),
        None => format!("the conditions both need and forbid `{}`", name(demanded & forbidden)),
    }))
}

pub(super) fn note(theme: Themes) -> &'static str {
    LESSONS.iter().find(|lesson| lesson.0 == name(theme)).map_or("", |lesson| lesson.2)
}

#[cfg(test)]
mod tests {
    use tilefall_solver::Resources;
    use tilefall_solver::mayan::themes_of;

    use super::*;
    use crate::generate::{Plan, generate};

    #[test]
    fn a_solution_with_a_theme_has_those_that_it_implies() {
        assert_eq!(LESSONS.map(|lesson| lesson.0), THEMES);
        let (mut recipe, mut seen) = (MayanRecipe::new(2), 0);
        recipe.variant = recipe.variant.with_vertical(true);
        let plan = Plan::new(recipe, 1).with_count(600);
        generate(&plan, &Resources::default(), |puzzle| {
            let tilefall_model::Certificate::Mayan(it) = puzzle else { unreachable!() };
            let themes = themes_of(it.puzzle.board(), &it.solution);
            assert_eq!(implied_by(themes) & !themes, 0);
            seen |= themes;
            Ok(())
        })
        .unwrap();
        assert!(LESSONS.iter().all(|it| it.1.is_empty() || seen & theme(it.0) != 0), "{seen:b}");
    }
}
