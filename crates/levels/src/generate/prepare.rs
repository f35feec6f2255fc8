//! From a plan to a job.

use serde_json::json;
use tilefall_model::{Error, Result};

use super::job::{Job, Maker, Source};
use super::plan::{GENERATOR, MAX_COUNT, MAYAN_GENERATOR, Plan, Recipe};
use super::same::SameMaker;
use super::variety::Repeats;

/// Indices stay exact in readers that hold JSON numbers as doubles.
const MAX_CANDIDATES: u64 = 1 << 53;

impl Plan {
    /// Fails if the plan asks for what cannot exist, as running it would.
    pub fn check(&self) -> Result<()> {
        self.prepare().map(drop)
    }

    /// Refuses what cannot exist, and fills in defaults.
    #[doc(hidden)]
    pub fn prepare(&self) -> Result<Job> {
        self.prepare_as(false)
    }

    /// A chapter rises in rating, even where `--rising` would follow `--difficulty`.
    pub(super) fn prepare_chapter(&self) -> Result<Job> {
        self.prepare_as(true)
    }

    fn prepare_as(&self, is_chapter: bool) -> Result<Job> {
        match (self.count, self.candidates) {
            (None, None) => return Err(Error::invalid("give --count or --candidates")),
            (Some(count), _) if !(1..=MAX_COUNT).contains(&count) => {
                return Err(Error::Invalid(format!("the count must be 1 to {MAX_COUNT}")));
            }
            (_, Some(0)) => return Err(Error::invalid("a slice needs at least one candidate")),
            _ if self.start.saturating_add(self.candidates.unwrap_or(1)) > MAX_CANDIDATES => {
                return Err(Error::Invalid(format!(
                    "candidates are numbered below {MAX_CANDIDATES}"
                )));
            }
            _ => {}
        }
        let maker: Box<dyn Maker> = match &self.recipe {
            Recipe::Mayan(recipe) => {
                super::themes::check(&self.filter, recipe)?;
                super::mayan::maker(recipe, self, is_chapter)?
            }
            Recipe::Same(recipe) => Box::new(SameMaker::new(recipe, self)?),
        };
        let (mut parameters, conditions) = (maker.parameters(), &self.filter.conditions);
        parameters.extend((!conditions.is_empty()).then(|| ("where".into(), json!(conditions))));
        parameters.extend(self.exclude.digest().map(|digest| ("exclude".into(), json!(digest))));
        let is_unchanged = matches!(self.recipe, Recipe::Mayan(_))
            && maker.campaign().is_none()
            && !["where", "style", "outline", "like"].iter().any(|&it| parameters.contains_key(it));
        let generator = if is_unchanged { MAYAN_GENERATOR } else { GENERATOR };
        let source = Source { generator, parameters, seed: self.seed.to_string() };
        let repeats = match source.repeats() {
            Repeats::PileOrCommonOutline if self.start > 0 && self.candidates.is_some() => {
                Repeats::LeftToMerge
            }
            // A campaign has seen to its outlines when it chose its levels.
            Repeats::PileOrCommonOutline if source.levels().is_some() => Repeats::Pile,
            repeats => repeats,
        };
        let indices = self.start
            ..self.candidates.map_or(MAX_CANDIDATES, |candidates| self.start + candidates);
        let patience = if self.candidates.is_some() { u64::MAX } else { maker.patience() };
        Ok(Job {
            maker,
            source,
            seed: self.seed,
            indices,
            count: self.count,
            patience,
            repeats,
            filter: self.filter.clone(),
            exclude: self.exclude.clone(),
        })
    }
}
