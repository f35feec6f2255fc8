//! Which columns the page shows, and where. `tilefall_levels::report` defines them.

use serde_json::{Value, json};
use tilefall_levels::report::{COLUMNS, Column, Kind, PLAYTEST_COLUMNS, TIERS};
use tilefall_model::Game;
use tilefall_model::mayan::Variant;
use tilefall_solver::mayan::THEMES;

/// Those of the table, and those shown for the open puzzle only.
type Layout = [&'static str; 2];

const MAYAN: Layout = [
    "difficulty_bits tier rating moves blocks solutions ideas decoys finale quiet_moves",
    "themes longest_cascade greedy_win_probability peaks symmetric colors stones variant chapter",
];
const SAME: Layout = [
    "par tier rating greedy_score random_clear_rate size colors",
    "score one_star two_stars scoring bonus penalty clusters moves cleared chapter",
];
const PLAYTEST: Layout = [
    "players solve_rate median_seconds",
    "solve_rate_low solve_rate_high median_attempts hint_rate",
];
/// A phone shows this many of a game's columns. A playtest's come after them.
const LEADING: usize = 3;

pub(super) fn named(name: &str) -> &'static Column {
    all(true).find(|column| column.name == name).expect("the page names only columns that exist")
}

fn all(has_playtest: bool) -> impl Iterator<Item = &'static Column> {
    COLUMNS.iter().chain(if has_playtest { PLAYTEST_COLUMNS } else { &[] })
}

/// The columns of a puzzle's cells. Those that are not shown can still be searched.
pub(super) fn held(game: Game, has_playtest: bool) -> impl Iterator<Item = &'static Column> {
    all(has_playtest).filter(move |column| column.applies_to(game))
}

/// Every `Column` of `figures.mjs`.
pub(super) fn definitions(has_playtest: bool) -> Value {
    all(has_playtest).map(definition).collect()
}

fn definition(Column { name, title, meaning, kind, .. }: &Column) -> Value {
    let (kind, more) = match kind {
        Kind::Whole | Kind::Flag => ("whole", None),
        Kind::Real => ("real", None),
        Kind::Share => ("share", None),
        Kind::Digits => ("digits", None),
        Kind::Text => ("text", None),
        Kind::Size => ("size", None),
        Kind::Word(words) => ("word", Some(("words", json!(words())))),
        Kind::Tier => ("word", Some(("words", json!(TIERS)))),
        Kind::Themes => ("themes", Some(("words", json!(THEMES)))),
        Kind::Variant => {
            let spelled = |name: &str| name.parse().ok().map(|it: Variant| it.to_string());
            let aliases =
                Variant::NAMED.map(|(name, _)| name).into_iter().map(|name| (name, spelled(name)));
            ("variant", Some(("aliases", aliases.collect())))
        }
    };
    let meaning = meaning.replace('`', "");
    let mut fields = json!({ "name": name, "title": title, "meaning": meaning, "kind": kind });
    if let Some((field, value)) = more {
        fields[field] = value;
    }
    fields
}

/// The `Layout` of `figures.mjs`.
pub(super) fn layout(game: Game, has_playtest: bool) -> Value {
    let split = |names: &'static str| names.split(' ').map(|name| named(name).name).collect();
    let [mut listed, mut details]: [Vec<_>; 2] =
        if game == Game::Mayan { MAYAN } else { SAME }.map(split);
    if has_playtest {
        listed.splice(LEADING..LEADING, split(PLAYTEST[0]));
        details.extend(split(PLAYTEST[1]));
    }
    let held: Vec<_> = held(game, has_playtest).map(|column| column.name).collect();
    json!({ "held": held, "listed": listed, "details": details })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_that_is_shown_has_cells() {
        for (game, has_playtest) in [(Game::Mayan, false), (Game::Mayan, true), (Game::Same, true)]
        {
            let layout = layout(game, has_playtest);
            let names = |list: &str| layout[list].as_array().unwrap().clone();
            for name in [names("listed"), names("details")].concat() {
                assert!(names("held").contains(&name), "{game} has no {name}");
            }
        }
    }

    #[test]
    fn each_name_of_a_variant_is_one_that_select_knows() {
        let aliases = &definition(named("variant"))["aliases"];
        assert!(Variant::NAMED.iter().all(|(name, _)| aliases[name].is_string()), "{aliases}");
    }
}
