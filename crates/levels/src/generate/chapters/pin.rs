//! A designer's own level at its place in a chapter.

use std::ops::Range;

use tilefall_model::formats::same::{Entry, SameReader};
use tilefall_model::formats::{Input, LevelReader, Located, SetReader, plural};
use tilefall_model::same::Scoring;
use tilefall_model::{Certificate, Error, Game, Level, Result, UserFields};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

use super::Open;
use super::table::Table;
use crate::certify::mayan::{Certified, certify_levels};
use crate::certify::same::certify_each;
use crate::generate::Recipe;
use crate::generate::campaign::Placed;
use crate::glance::refuse_if_false;

/// A level that states no `moves` is searched this far, or as far as its chapter's longest.
const USUAL_MOVES: usize = 5;

pub(super) struct Pin {
    /// At the plan's line that pins it.
    pub(super) level: Located<Placed>,
}

/// A level as its file has it.
#[allow(clippy::large_enum_variant, reason = "a plan pins few")]
enum Found {
    Line(Certificate),
    Mayan(Level),
    Same(Entry),
}

impl Found {
    fn fields(&self) -> &UserFields {
        match self {
            Self::Line(puzzle) => puzzle.user_fields(),
            Self::Mayan(level) => level.user_fields(),
            Self::Same(entry) => &entry.user_fields,
        }
    }
}

impl Pin {
    pub(super) fn read(
        mut table: Table,
        places: &Range<usize>,
        recipe: &Recipe,
        open: &mut Open,
        resources: &Resources,
    ) -> Result<Self> {
        let (at, file) = (table.take::<usize>("at")?, table.take::<String>("file")?);
        let name = table.take::<String>("name")?.map(|name| name.value);
        let number = table.take::<usize>("level")?.map(|number| number.value);
        let (note, moves) = (table.take::<String>("note")?, table.take::<usize>("moves")?);
        let start = table.start.clone();
        table.finish("a pin", "at, file, name, level, note and moves")?;
        let (Some(at), Some(file)) = (at, file) else {
            return Err(start.error("a pin needs `at`, its place in the chapter, and `file`"));
        };
        if !(1..=places.len()).contains(&at.value) {
            let (count, at_value) = (places.len(), at.value);
            return Err(
                at.error(format!("`at` is {at_value}, and the chapter's places are 1 to {count}"))
            );
        }
        let mut open = || open(&file.value).map_err(|cause| file.error(cause));
        let in_pin = |error| match error {
            Error::OutOfBudget(_) => error,
            error => start.error(format!("the pinned level cannot be used: {error}")),
        };
        let found = match SetReader::new(open()?).collect::<Result<Vec<_>>>() {
            Ok(lines) => lines.into_iter().map(|line| line.map(Found::Line)).collect(),
            Err(_) => read_levels(open()?, recipe, moves.map(|it| it.value)).map_err(in_pin)?,
        };
        let found = pick(found, name.as_deref(), number)
            .map_err(|why| start.error(format!("{} {why}", file.value)))?;
        let mut solver = Solver::new(resources);
        let mut puzzle = certify(found, recipe, &mut solver).map_err(in_pin)?;
        let given = [("name", name), ("note", note.map(|note| note.value))];
        for (field, text) in given {
            if let Some(text) =
                text.filter(|text| Some(text) != puzzle.user_fields().text(field).as_ref())
            {
                puzzle.user_fields_mut().set(field, text);
            }
        }
        let needs = match &puzzle {
            Certificate::Mayan(it) => solver.study(&it.puzzle)?.map_or(0, |study| study.themes),
            Certificate::Same(_) => 0,
        };
        Ok(Self { level: start.with(Placed { place: places.start + at.value - 1, puzzle, needs }) })
    }
}

/// Level lines and drawings, under the chapter's rules unless they state their own.
fn read_levels(input: Input, recipe: &Recipe, moves: Option<usize>) -> Result<Vec<Located<Found>>> {
    match recipe {
        Recipe::Mayan(recipe) => {
            let usual = USUAL_MOVES.max(recipe.most_moves.unwrap_or(recipe.moves));
            let levels = LevelReader::new(input, recipe.variant, moves.or(Some(usual)));
            levels.map(|level| Ok(level?.map(Found::Mayan))).collect()
        }
        Recipe::Same(recipe) => {
            let under_rules = |mut entry: Entry| {
                if entry.claims.is_none() && entry.scoring == Scoring::CONTEST {
                    entry.scoring = recipe.scoring;
                }
                Found::Same(entry)
            };
            SameReader::new(input).entries().map(|entry| Ok(entry?.map(under_rules))).collect()
        }
    }
}

/// The level of this number or name. A file's only level may be given its name.
fn pick(
    mut levels: Vec<Located<Found>>,
    name: Option<&str>,
    number: Option<usize>,
) -> Result<Located<Found>, String> {
    let names: Vec<_> = levels.iter().map(|level| level.value.fields().text("name")).collect();
    let bearers: Vec<usize> = (0..names.len()).filter(|&at| names[at].as_deref() == name).collect();
    let count = plural(levels.len(), "level");
    let at = match (number, name, &bearers[..]) {
        (Some(number), ..) if (1..=levels.len()).contains(&number) => number - 1,
        (Some(number), ..) => return Err(format!("has {count}, and so no level {number}")),
        (None, None, _) if levels.len() == 1 => 0,
        (None, None, _) => return Err(format!("has {count}; say which with `name` or `level`")),
        (None, Some(_), &[at]) => at,
        (None, Some(_), []) if names == [None] => 0,
        (None, Some(name), []) => {
            let known: Vec<_> =
                names.iter().flatten().take(10).map(|it| format!("{it:?}")).collect();
            let known = if known.is_empty() {
                "none has a name".into()
            } else {
                format!("it has {}", known.join(", "))
            };
            return Err(format!(
                "has no level named {name:?} ({known}); `level = N` picks one by its place"
            ));
        }
        (None, Some(name), _) => {
            return Err(format!(
                "has {} levels named {name:?}; say which with `level`",
                bearers.len()
            ));
        }
    };
    Ok(levels.swap_remove(at))
}

fn certify(found: Located<Found>, recipe: &Recipe, solver: &mut Solver) -> Result<Certificate> {
    let (place, mut certified) = (found.with(()), None);
    match found.value {
        Found::Line(puzzle) => {
            let game = if matches!(recipe, Recipe::Mayan(_)) { Game::Mayan } else { Game::Same };
            if puzzle.game() != game {
                return Err(place.error(format!("it is of the game {}, not {game}", puzzle.game())));
            }
            refuse_if_false(&place.with(puzzle.clone()), solver)?;
            certified = Some(puzzle);
        }
        Found::Mayan(level) => {
            certify_levels(
                [Ok(place.with(level))].into_iter(),
                None,
                solver.resources(),
                |level, _| {
                    match level.value {
                        Certified::Solved(puzzle) => certified = Some(puzzle),
                        Certified::Unsolvable(why) => return Err(place.error(format!("it {why}"))),
                        Certified::OutOfBudget(limit) => return Err(limit.into()),
                    }
                    Ok(())
                },
            )?;
        }
        Found::Same(entry) => {
            certify_each([Ok(place.with(entry))].into_iter(), solver.resources(), |renewed| {
                certified = Some(Certificate::Same(renewed.value.certificate));
                Ok(())
            })?;
        }
    }
    Ok(certified.expect("one level went in, and nothing failed"))
}
