//! A campaign from one file: chapters, lessons that introduce themes, and the designer's own levels.

mod chapter;
mod pin;
mod schedule;
mod table;

use serde_json::json;
use tilefall_model::formats::Input;
use tilefall_model::{Certificate, Dice, OutOfBudget, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::theme_names;

use self::chapter::Chapter;
use self::table::Table;
use super::campaign::{Crew, Part, Placed, Progress, Seat};
use super::job::Job;
use super::{Ending, GENERATOR, Outcome, themes};

/// Opens a file that a plan names.
type Open<'a> = dyn FnMut(&str) -> Result<Input> + 'a;

/// A plan in TOML, checked and with its pinned levels read. `docs/campaigns.md` describes it.
///
/// ```
/// # use tilefall_levels::generate::PlanFile;
/// # use tilefall_model::formats::Input;
/// # use tilefall_solver::Resources;
/// let text = r#"
/// game = "mayan"
/// [[chapter]]
/// name = "First steps"
/// count = 4
/// moves = 1
/// introduce = ["push", "cascade"]
/// pin = [{ at = 1, file = "mine.txt" }]"#;
/// let (resources, mut levels) = (Resources::default(), Vec::new());
/// let plan = PlanFile::read(Input::from_text(text), |_| Ok(Input::from_text("11.1.")), &resources)?;
/// plan.generate(7, &resources, |_| {}, |level| Ok(levels.push(level)))?;
/// assert_eq!(levels[0].user_fields().text("introduces").as_deref(), Some("push"));
/// # Ok::<(), tilefall_model::Error>(())
/// ```
pub struct PlanFile {
    seed: Option<u64>,
    chapters: Vec<Chapter>,
}

impl PlanFile {
    /// `open` is asked for each file that the plan names, by the name that it has there.
    pub fn read(
        plan: Input,
        mut open: impl FnMut(&str) -> Result<Input>,
        resources: &Resources,
    ) -> Result<Self> {
        let mut top = Table::read(plan)?;
        let tables = top.take_tables("chapter")?;
        if tables.is_empty() {
            return Err(top.error("the plan has no chapter; start each with a line [[chapter]]"));
        }
        let seed = top.take("seed")?.map(|seed| seed.value);
        let mut chapters: Vec<Chapter> = Vec::new();
        for table in tables {
            chapters.push(Chapter::read(table, &top, &chapters, &mut open, resources)?);
        }
        schedule::seat(&mut chapters)?;
        Ok(Self { seed, chapters })
    }

    /// The seed that the plan states.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The number of levels, the pinned ones included.
    pub fn levels(&self) -> usize {
        self.chapters.last().map_or(0, |chapter| chapter.places.end)
    }

    /// Hands the levels to `sink` in order, a whole chapter at a time.
    pub fn generate(
        &self,
        seed: u64,
        resources: &Resources,
        mut watch: impl FnMut(Progress) + Send,
        mut sink: impl FnMut(Certificate) -> Result<()>,
    ) -> Result<Outcome> {
        let pins = self.chapters.iter().flat_map(|chapter| &chapter.pins);
        let mut levels: Vec<Placed> = pins.map(|pin| pin.level.value.clone()).collect();
        let all_work: f64 = self.chapters.iter().map(Chapter::work).sum();
        let mut crew = Crew::new(resources, &mut watch);
        crew.stretch = 0.0..0.0;
        let ended = |ending, puzzles: usize| {
            Ok(Outcome { ending, puzzles: puzzles as u64, next_candidate: puzzles as u64 })
        };
        for (chapter, number) in self.chapters.iter().zip(1..) {
            let mut job = chapter.plan.prepare_chapter()?;
            job.source.seed = chapter.seed.unwrap_or(seed).to_string();
            job.source.parameters.insert("chapter".into(), json!(number));
            job.source.generator = GENERATOR;
            // Chapters with the same options must not draw the same candidates.
            let mut dice = Dice::new(chapter.seed.unwrap_or(seed), number);
            job.seed = u64::from(dice.word()) << 32 | u64::from(dice.word());
            crew.stretch = crew.stretch.end..crew.stretch.end + chapter.work() / all_work.max(1.0);
            let part = Part { seats: &chapter.seats, total: self.levels(), others: &levels };
            match make(chapter, &job, &part, &mut crew) {
                Ok(Ok(made)) => levels.extend(made),
                Ok(Err(why)) => return ended(Ending::GaveUp(why), chapter.places.start),
                Err(limit) => return ended(Ending::OutOfBudget(limit), chapter.places.start),
            }
            levels.sort_by_key(|level| level.place);
            for level in &levels[chapter.places.clone()] {
                sink(chapter.label(level))?;
            }
        }
        ended(Ending::Complete, self.levels())
    }
}

/// A level for each of the chapter's seats, or why there is none for one of them.
fn make(
    chapter: &Chapter,
    job: &Job,
    part: &Part,
    crew: &mut Crew,
) -> Result<Result<Vec<Placed>, String>, OutOfBudget> {
    let mut made =
        if part.seats.is_empty() { Vec::new() } else { job.maker.arrange(job, part, crew)? };
    let is_filled = |place| made.binary_search_by_key(&place, |level| level.place).is_ok();
    if let Some(seat) = part.seats.iter().find(|seat| !is_filled(seat.place)) {
        let withheld = match seat.withheld {
            0 => String::new(),
            later => {
                let names: Vec<_> = theme_names(later).collect();
                format!(" without {}, which later levels introduce", names.join(", "))
            }
        };
        let failure = match seat.introduces {
            0 => format!(
                "only {} different levels of the {} were found",
                made.len(),
                part.seats.len()
            ),
            theme => format!("no level was found that needs `{}`", themes::name(theme)),
        };
        let (place, name) = (chapter.name.place(), &chapter.name.value);
        let relax = if job.filter.conditions.is_empty() { "" } else { "relax where, or " };
        let shorten = if seat.introduces == 0 { "lower count, or " } else { "" };
        let hasten = if seat.withheld == 0 { "" } else { "introduce a theme sooner, or " };
        let advice = job.maker.advice().replace("--", "");
        return Ok(Err(format!(
            "{place}: in {name:?}, {failure}{withheld}; {relax}{shorten}{hasten}{advice}"
        )));
    }
    if !chapter.is_rising {
        let (mut dice, mut from) = (Dice::new(job.seed, u64::MAX), 0);
        for run in part.seats.chunk_by(Seat::is_like) {
            dice.shuffle(&mut made[from..from + run.len()]);
            from += run.len();
        }
    }
    let with_origin = |(level, seat): (Placed, &Seat)| Placed {
        place: seat.place,
        puzzle: level.puzzle.with_origin(job.source.origin(seat.place as u64)),
        ..level
    };
    Ok(Ok(made.into_iter().zip(part.seats).map(with_origin).collect()))
}
