//! One chapter of a plan.

use std::ops::Range;

use serde_json::{Map, Value};
use tilefall_model::formats::{Located, SetReader};
use tilefall_model::{Certificate, Error, Game, Piles, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Themes;

use super::Open;
use super::pin::Pin;
use super::table::{Item, Table, parse};
use crate::generate::campaign::{MOST_LEVELS, Placed, Seat};
use crate::generate::{Plan, Recipe, themes};
use crate::options::Flags;
use crate::report::theme_place;

/// What only a chapter can have.
const OWN_KEYS: [&str; 4] = ["name", "note", "introduce", "pin"];

pub(super) struct Chapter {
    pub(super) name: Located<String>,
    /// For its first level.
    note: Option<String>,
    pub(super) plan: Plan,
    pub(super) seed: Option<u64>,
    pub(super) is_rising: bool,
    /// In the whole campaign, from 0.
    pub(super) places: Range<usize>,
    pub(super) lessons: Vec<Located<Lesson>>,
    /// In order of place.
    pub(super) pins: Vec<Pin>,
    /// The places without a pin, once the plan is scheduled.
    pub(super) seats: Vec<Seat>,
}

pub(super) struct Lesson {
    pub(super) theme: Themes,
    note: Option<String>,
    /// Once the plan is scheduled.
    pub(super) place: usize,
}

impl Chapter {
    pub(super) fn read(
        mut table: Table,
        top: &Table,
        earlier: &[Self],
        open: &mut Open,
        resources: &Resources,
    ) -> Result<Self> {
        let name = table.take::<String>("name")?.map(|name| name.value);
        let name =
            table.start.with(name.unwrap_or_else(|| format!("Chapter {}", earlier.len() + 1)));
        if let Some(twin) = earlier.iter().find(|other| other.name.value == name.value) {
            return Err(
                name.error(format!("the chapter on line {} has this name too", twin.name.line))
            );
        }
        let note = table.take("note")?.map(|note| note.value);
        let seed = table.take("seed")?.map(|seed| seed.value);
        let (lessons, pins) = (table.take_each("introduce"), table.take_tables("pin")?);
        inherit(&mut table, top)?;
        let no_game =
            || name.error("write game = \"mayan\" or game = \"same\" at the top of the plan");
        let game: Game = table.take("game")?.ok_or_else(no_game)?.value;
        let is_rising = table.take("rising")?.is_none_or(|rising| rising.value);
        let Some(count) = table.take::<usize>("count")? else {
            // It may be misspelt, and then that is the thing to say.
            table.entries.retain(|(key, _)| !["exclude", "like"].contains(&key.as_str()));
            order(&table, game, 1)?;
            return Err(name.error("the chapter needs a `count` of levels"));
        };
        let first = earlier.last().map_or(0, |chapter| chapter.places.end);
        if count.value == 0 || count.value > MOST_LEVELS as usize - first {
            return Err(count.error(format!(
                "a chapter has at least one level, and a campaign at most {MOST_LEVELS}"
            )));
        }
        if game == Game::Mayan && pins.len() >= count.value && !table.has("moves") {
            // Nothing is generated, so any length will do.
            table.entries.push(("moves".into(), count.with(Item::Plain("1".into()))));
        }
        let mut exclude = Piles::default();
        for item in table.take_each("exclude") {
            for puzzle in read_set(&item, "exclude", open)? {
                exclude.insert(&puzzle);
            }
        }
        // The calls take `like` as levels, and a plan as the name of their set.
        for (_, item) in table.entries.iter_mut().filter(|(key, _)| key == "like") {
            let line =
                |puzzle: &Certificate| puzzle.to_string().parse::<Value>().unwrap_or_default();
            item.value = Item::Plain(read_set(item, "like", open)?.iter().map(line).collect());
        }
        let plan = Plan { exclude, ..order(&table, game, count.value)? };
        let lessons = lessons.into_iter().map(|item| Lesson::read(item, &plan.recipe));
        let (lessons, places) = (lessons.collect::<Result<_>>()?, first..first + count.value);
        let pins =
            pins.into_iter().map(|pin| Pin::read(pin, &places, &plan.recipe, open, resources));
        let mut pins = pins.collect::<Result<Vec<_>>>()?;
        pins.sort_by_key(|pin| pin.level.value.place);
        Ok(Self { name, note, plan, seed, is_rising, places, lessons, pins, seats: Vec::new() })
    }

    /// A guess at the time that it takes, in no unit.
    pub(super) fn work(&self) -> f64 {
        let level = match &self.plan.recipe {
            Recipe::Mayan(it) => libm::pow(2.5, it.most_moves.unwrap_or(it.moves) as f64),
            Recipe::Same(it) => it.largest_size.unwrap_or(it.size).cells().pow(2) as f64 / 100.0,
        };
        let withholds = self.seats.iter().any(|seat| seat.withheld != 0);
        level * self.seats.len() as f64 + if withholds { 1000.0 } else { 0.0 }
    }

    /// One of its levels with the fields that tell a player about it.
    pub(super) fn label(&self, level: &Placed) -> Certificate {
        let mut puzzle = level.puzzle.clone();
        let fields = puzzle.user_fields_mut();
        fields.set("chapter", &*self.name.value);
        let lesson = self.lessons.iter().map(|it| &it.value).find(|it| it.place == level.place);
        match lesson {
            Some(lesson) => fields.set("introduces", themes::name(lesson.theme)),
            None => fields.remove("introduces"),
        }
        let explanation = |it: &Lesson| it.note.clone().unwrap_or(themes::note(it.theme).into());
        let own = fields.text("note");
        let opening = self.note.clone().filter(|_| level.place == self.places.start);
        let notes = [opening, own.clone().or(lesson.map(explanation))].into_iter().flatten();
        let note =
            notes.filter(|note| !note.is_empty()).reduce(|first, next| format!("{first} {next}"));
        if let Some(note) = note.filter(|note| Some(note) != own.as_ref()) {
            fields.set("note", note);
        }
        puzzle
    }
}

fn read_set(name: &Located<Item>, key: &str, open: &mut Open) -> Result<Vec<Certificate>> {
    let set = open(&parse::<String>(name, key)?.value).map_err(|cause| name.error(cause))?;
    SetReader::new(set).map(|line| Ok(line?.value)).collect()
}

/// Adds the defaults of the `top` of the file.
fn inherit(table: &mut Table, top: &Table) -> Result<()> {
    // These say the same thing in two ways, so either replaces both.
    let has_board = table.has("variant") || table.has("size");
    for (key, item) in &top.entries {
        if OWN_KEYS.contains(&key.as_str()) {
            return Err(
                item.error(format!("'{key}' belongs in a chapter, below a line [[chapter]]"))
            );
        }
        if !(table.has(key) || has_board && ["variant", "size"].contains(&key.as_str())) {
            table.entries.push((key.clone(), item.clone()));
        }
    }
    Ok(())
}

/// The chapter's options as an order for `generate`. An error names the line that is most to blame.
fn order(table: &Table, game: Game, count: usize) -> Result<Plan> {
    let plan_without = |left_out: Option<&str>| {
        let entries = table.entries.iter().filter(|(key, _)| Some(key.as_str()) != left_out);
        let mut values: Map<_, _> =
            entries.map(|(key, item)| (key.clone(), item.value.to_json())).collect();
        if let Some(key) = ["start", "candidates"].into_iter().find(|&key| values.contains_key(key))
        {
            return Err(Error::Invalid(format!("a chapter is made whole, and takes no '{key}'")));
        }
        values.extend([("count".into(), count.into()), ("rising".into(), true.into())]);
        // A misspelt `moves` is better named than missed.
        let lacks_moves =
            game == Game::Mayan && !["moves", "like"].iter().any(|&it| values.contains_key(it));
        values.extend(lacks_moves.then(|| ("moves".into(), 1.into())));
        let mut flags = Flags::from(values);
        // They were taken already, and belong in the list of what a chapter may have.
        for key in OWN_KEYS.into_iter().chain(["game", "seed", "exclude"]) {
            flags.raw(key);
        }
        let plan = Plan::from_flags(game, 0, &mut flags)?;
        flags.finish()?;
        if lacks_moves {
            return Err(Error::invalid("'moves' is required"));
        }
        plan.prepare_chapter().map(|_| plan)
    };
    plan_without(None).map_err(|error| {
        let cause = error.to_string().replace("'--", "'").replace(" --", " ");
        let cause = cause.replace(" candidates,", "").replace(" start,", "");
        let blamed =
            |is_blamed: &dyn Fn(&str) -> bool| table.entries.iter().find(|(key, _)| is_blamed(key));
        let entry = blamed(&|key| cause.contains(&format!("'{key}'")))
            .or_else(|| blamed(&|key| plan_without(Some(key)).is_ok()))
            .or_else(|| blamed(&|key| cause.contains(key)));
        entry.map_or_else(|| table.error(&cause), |(_, item)| item.error(&cause))
    })
}

impl Lesson {
    /// A theme's name, or a table with `theme` and `note`.
    fn read(item: Located<Item>, recipe: &Recipe) -> Result<Located<Self>> {
        let Recipe::Mayan(recipe) = recipe else {
            return Err(
                item.error("Same Game has no themes to introduce; give the chapter a `note`")
            );
        };
        let (name, note): (Located<String>, _) = match item.value.clone() {
            Item::Table(mut table) => {
                let name =
                    table.take("theme")?.ok_or_else(|| item.error("the lesson needs a `theme`"))?;
                let note = table.take("note")?.map(|note| note.value);
                table.finish("a lesson", "theme and note")?;
                (name, note)
            }
            _ => (parse(&item, "introduce")?, None),
        };
        let theme = 1 << theme_place(name.value.trim()).map_err(|cause| name.error(cause))?;
        match themes::obstacle(theme, recipe) {
            Some((theme, lack)) => {
                Err(name
                    .error(format!("`{theme}` cannot be introduced in a chapter without {lack}")))
            }
            None => Ok(name.with(Self { theme, note, place: 0 })),
        }
    }
}
