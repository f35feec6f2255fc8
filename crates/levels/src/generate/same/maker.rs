//! Running a recipe: sizes in turn, or a campaign.

use serde_json::json;
use tilefall_model::same::{Penalty, Size};
use tilefall_model::{Certificate, Dice, OutOfBudget, Result};

use super::{SameRecipe, campaign};
use crate::generate::campaign::{Campaign, Crew, Part, Placed};
use crate::generate::job::{Job, Maker, Parameters};
use crate::generate::tools::Tools;
use crate::generate::{Plan, Style};

pub(in crate::generate) struct SameMaker {
    recipe: SameRecipe,
    sizes: Vec<Size>,
    campaign: Option<Campaign>,
}

impl SameMaker {
    pub(in crate::generate) fn new(recipe: &SameRecipe, plan: &Plan) -> Result<Self> {
        let campaign = recipe.rising.then(|| Campaign::new(plan)).transpose()?;
        Ok(Self { sizes: recipe.sizes()?, recipe: recipe.resolve()?, campaign })
    }
}

impl Maker for SameMaker {
    fn parameters(&self) -> Parameters {
        let (recipe, scoring) = (&self.recipe, self.recipe.scoring);
        let own = (!scoring.has_contest_points()).then_some(scoring);
        let size = match &self.sizes[..] {
            [smallest, .., largest] => format!("{smallest}..{largest}"),
            _ => recipe.size.to_string(),
        };
        let all = [
            ("size", json!(size)),
            ("colors", json!(recipe.colors)),
            ("clearable", json!(recipe.clearable)),
            ("par", if recipe.has_par_by_size() { json!("by size") } else { json!(recipe.par) }),
            ("gap", json!(recipe.gap.map(|gap| gap.to_string()))),
            ("penalty", json!((scoring.penalty != Penalty::None).then_some(scoring.penalty))),
            ("scoring", json!(own.map(|scoring| scoring.formula.name()))),
            ("bonus", json!(own.map(|scoring| scoring.bonus))),
            ("style", json!((recipe.style == Style::Crafted).then_some("crafted"))),
        ];
        all.into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name.into(), value))
            .chain(self.campaign.as_ref().map(Campaign::parameter))
            .collect()
    }

    fn patience(&self) -> u64 {
        match (&self.campaign, self.recipe.gap) {
            (Some(_), _) => 1,
            // Each rejection costs a search.
            (None, Some(_)) => 1000,
            (None, None) => 10_000,
        }
    }

    fn advice(&self) -> String {
        match self.recipe.gap {
            Some(_) => "widen --gap, or raise --par".into(),
            None if self.recipe.style == Style::Crafted => {
                "use a larger --size or other --colors".into()
            }
            None => "use a larger --size or fewer --colors".into(),
        }
    }

    fn campaign(&self) -> Option<&Campaign> {
        self.campaign.as_ref()
    }

    fn arrange(&self, job: &Job, part: &Part, crew: &mut Crew) -> Result<Vec<Placed>, OutOfBudget> {
        campaign::arrange(&self.recipe, &self.sizes, job, part, crew)
    }

    fn candidate(
        &self,
        index: u64,
        dice: &mut Dice,
        tools: &mut Tools,
        _job: &Job,
    ) -> Result<Option<Certificate>, OutOfBudget> {
        let size = self.sizes[(index % self.sizes.len() as u64) as usize];
        let Some(draft) = self.recipe.draft(size, tools.resources.backend(), dice) else {
            return Ok(None);
        };
        Ok(self.recipe.finish(draft, &tools.resources)?.map(Certificate::Same))
    }
}
