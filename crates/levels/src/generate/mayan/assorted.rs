//! Puzzles of several lengths, crafted ones, and campaigns of either.

use serde_json::json;
use tilefall_model::mayan::check_moves;
use tilefall_model::{Certificate, Dice, OutOfBudget, Result, Span};

use super::campaign::arrange;
use super::maker::MayanMaker;
use super::recipe::{MayanRecipe, Style};
use crate::generate::Plan;
use crate::generate::campaign::{Campaign, Crew, Part, Placed};
use crate::generate::job::{Job, Maker, Parameters};
use crate::generate::tools::Tools;

pub(in crate::generate) fn maker(
    recipe: &MayanRecipe,
    plan: &Plan,
    is_chapter: bool,
) -> Result<Box<dyn Maker>> {
    let is_campaign = recipe.rising
        && (is_chapter || recipe.difficulty.is_none() || recipe.style == Style::Crafted);
    if is_campaign || recipe.most_moves.is_some_and(|most| most != recipe.moves) {
        return Ok(Box::new(Assortment::new(recipe, plan)?));
    }
    Ok(Box::new(MayanMaker::new(recipe, plan, false)?))
}

/// A maker for each length.
struct Assortment {
    recipe: MayanRecipe,
    moves: Span<usize>,
    by_length: Vec<MayanMaker>,
    campaign: Option<Campaign>,
}

impl Assortment {
    fn new(recipe: &MayanRecipe, plan: &Plan) -> Result<Self> {
        let moves = Span::new(
            check_moves(recipe.moves)?,
            check_moves(recipe.most_moves.unwrap_or(recipe.moves))?,
        )?;
        let of_length =
            |moves| MayanRecipe { moves, most_moves: None, rising: false, ..recipe.clone() };
        let maker = |moves| MayanMaker::new(&of_length(moves), plan, recipe.rising);
        let by_length = (moves.min()..=moves.max()).map(maker).collect::<Result<_>>()?;
        let campaign = recipe.rising.then(|| Campaign::new(plan)).transpose()?;
        Ok(Self { recipe: recipe.clone(), moves, by_length, campaign })
    }
}

impl Maker for Assortment {
    fn parameters(&self) -> Parameters {
        let mut parameters = self.by_length[0].parameters();
        for (name, value) in &mut parameters {
            // A default that differs from length to length is listed for each.
            let all: Vec<_> =
                self.by_length.iter().map(|maker| maker.parameters()[name].clone()).collect();
            if all.iter().any(|other| other != value) {
                *value = if name == "moves" { json!(self.moves.to_string()) } else { json!(all) };
            }
        }
        parameters.extend(self.campaign.as_ref().map(Campaign::parameter));
        parameters
    }

    fn patience(&self) -> u64 {
        if self.campaign.is_some() { 1 } else { self.by_length[0].patience() }
    }

    fn advice(&self) -> String {
        self.by_length[0].advice()
    }

    fn campaign(&self) -> Option<&Campaign> {
        self.campaign.as_ref()
    }

    fn arrange(&self, job: &Job, part: &Part, crew: &mut Crew) -> Result<Vec<Placed>, OutOfBudget> {
        arrange(&self.recipe, &self.by_length, job, part, crew)
    }

    fn candidate(
        &self,
        index: u64,
        dice: &mut Dice,
        tools: &mut Tools,
        job: &Job,
    ) -> Result<Option<Certificate>, OutOfBudget> {
        self.by_length[index as usize % self.by_length.len()].candidate(index, dice, tools, job)
    }
}
