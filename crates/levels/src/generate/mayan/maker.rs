use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Mutex;

use serde_json::json;
use tilefall_model::mayan::Puzzle;
use tilefall_model::pipeline::lock;
use tilefall_model::{Certificate, Dice, Error, OutOfBudget, Result, Span};
use tilefall_solver::mayan::{Analysis, Solver, Study};

use super::climb::Climb;
use super::crafted::{Basis, Brief};
use super::ground::Stocks;
use super::recipe::{MayanRecipe, Strategy, Style};
use super::{backward, random};
use crate::generate::Plan;
use crate::generate::job::{Job, Maker, Parameters};
use crate::generate::tools::Tools;

const PATIENCE: u64 = 10_000;
/// A climb looks at hundreds of boards, so fewer failed climbs are as telling.
const CLIMBING_PATIENCE: u64 = 40;
/// A crafted candidate tries dozens of outlines. The cap on those yields halfway.
const CRAFTING_PATIENCE: u64 = 2 * crate::generate::variety::STALL;

/// Each tries hundreds of games on the same few piles.
const SHAPING_PATIENCE: u64 = 300;

/// Makes puzzles of one length.
pub(super) struct MayanMaker {
    recipe: MayanRecipe,
    basis: Option<Basis>,
    stocks: Stocks,
    levels: Option<u64>,
    /// For each level that was not found, the range of difficulty that its search met.
    missed: Mutex<BTreeMap<u64, Span<f64>>>,
}

impl MayanMaker {
    pub(super) fn new(recipe: &MayanRecipe, plan: &Plan, is_campaign: bool) -> Result<Self> {
        let (basis, stocks) = (recipe.basis()?, recipe.stocks(is_campaign)?);
        recipe.check_reach(&stocks)?;
        let can_rise =
            recipe.strategy == Strategy::Backward && plan.start == 0 && plan.candidates.is_none();
        let levels = match recipe.difficulty {
            _ if !recipe.rising => None,
            Some(range) if can_rise && range.min() < range.max() => plan.count,
            _ => {
                return Err(Error::invalid(
                    "--rising needs --difficulty A..B and the backward strategy, and takes no slice",
                ));
            }
        };
        Ok(Self { recipe: recipe.clone(), basis, stocks, levels, missed: Mutex::default() })
    }

    pub(super) fn moves(&self) -> usize {
        self.recipe.moves
    }

    /// Whether the order gave the piles.
    fn is_shaped(&self) -> bool {
        self.basis.as_ref().is_some_and(|basis| !basis.is_free())
    }

    fn climbs(&self) -> bool {
        let recipe = &self.recipe;
        recipe.difficulty.is_some() && recipe.strategy == Strategy::Backward && self.basis.is_none()
    }

    /// One try at a puzzle, which may still fall short.
    fn attempt(
        &self,
        shortfall: impl Fn(&Analysis) -> f64,
        dice: &mut Dice,
        solver: &mut Solver,
    ) -> Result<Option<Analysis>, OutOfBudget> {
        let (moves, is_crafted) = (self.recipe.moves, self.recipe.style == Style::Crafted);
        match &self.basis {
            Some(basis) => {
                Brief { basis, stocks: &self.stocks, moves, is_crafted }.craft(dice, solver)
            }
            _ if self.climbs() => {
                Climb { stocks: &self.stocks, dice, solver }.toward(moves, shortfall)
            }
            _ => self.draw(dice, solver),
        }
    }

    /// A puzzle as ordered, with its level figures.
    pub(super) fn study(
        &self,
        dice: &mut Dice,
        tools: &mut Tools,
    ) -> Result<Option<Study>, OutOfBudget> {
        let shortfall = |analysis: &Analysis| self.shortfall(analysis, self.recipe.difficulty);
        match self.attempt(shortfall, dice, &mut tools.solver)? {
            Some(analysis) if shortfall(&analysis) == 0.0 => tools.solver.study(&analysis.puzzle),
            _ => Ok(None),
        }
    }

    fn draw(&self, dice: &mut Dice, solver: &mut Solver) -> Result<Option<Analysis>, OutOfBudget> {
        let (stock, moves) = (self.stocks.draw(dice), self.recipe.moves);
        let cleared = &self.stocks.ground.draw(dice);
        let board = match self.recipe.strategy {
            Strategy::Backward => backward::build(cleared, stock, moves, dice, solver)?,
            Strategy::Random => random::board(cleared, stock, dice),
        };
        match board.and_then(|board| Puzzle::new(board, moves).ok()) {
            Some(puzzle) if solver.shortest(&puzzle)? == Some(moves) => solver.analyze(&puzzle),
            _ => Ok(None),
        }
    }

    /// The difficulty wanted of candidate `index`. Levels aim at evenly spaced marks, within a
    /// third of the spacing, so that each is harder than the one before.
    fn wanted(&self, index: u64) -> Option<Span<f64>> {
        let range = self.recipe.difficulty?;
        let Some(levels) = self.levels.filter(|&levels| levels > 1) else { return Some(range) };
        let spacing = (range.max() - range.min()) / (levels - 1) as f64;
        let mark = range.min() + spacing * index as f64;
        Span::new((mark - spacing / 3.0).max(range.min()), (mark + spacing / 3.0).min(range.max()))
            .ok()
    }

    /// How far a puzzle is from what is wanted, in bits; 0 if it is acceptable.
    fn shortfall(&self, analysis: &Analysis, wanted: Option<Span<f64>>) -> f64 {
        let outside = |value: f64, min: f64, max: f64| (min - value).max(value - max).max(0.0);
        let log = |count: u64| libm::log2(count as f64);
        let solutions = self.recipe.solutions.filter(|range| !range.contains(analysis.solutions));
        wanted.map_or(0.0, |range| outside(analysis.difficulty_bits(), range.min(), range.max()))
            + solutions.map_or(0.0, |range| {
                0.1 + outside(log(analysis.solutions), log(range.min()), log(range.max()))
            })
    }
}

impl Maker for MayanMaker {
    fn parameters(&self) -> Parameters {
        let recipe = &self.recipe;
        let strategy = if recipe.strategy == Strategy::Backward { "backward" } else { "random" };
        let all = [
            ("moves", json!(recipe.moves)),
            ("blocks", json!(self.stocks.blocks.to_string())),
            ("colors", json!(self.stocks.colors.to_string())),
            ("strategy", json!(strategy)),
            ("solutions", json!(recipe.solutions.map(|range| range.to_string()))),
            ("difficulty", json!(recipe.difficulty.map(|range| range.to_string()))),
            ("rising", json!(self.levels)),
            ("style", json!((recipe.style == Style::Crafted).then_some("crafted"))),
        ];
        all.into_iter()
            .chain(self.stocks.ground.parameters())
            .chain(self.basis.as_ref().and_then(Basis::parameter))
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name.into(), value))
            .collect()
    }

    fn patience(&self) -> u64 {
        match self.levels {
            // A level cannot be skipped, so its candidate does all the retrying itself.
            Some(_) => 1,
            None if self.climbs() => CLIMBING_PATIENCE,
            None if self.is_shaped() => SHAPING_PATIENCE,
            None if self.recipe.style == Style::Crafted => CRAFTING_PATIENCE,
            None => PATIENCE,
        }
    }

    fn advice(&self) -> String {
        let recipe = &self.recipe;
        let changes = [
            (recipe.strategy == Strategy::Random, "use --strategy backward"),
            (self.levels.is_some(), "ask for fewer levels or a less extreme --difficulty"),
            (recipe.difficulty.is_some() && self.levels.is_none(), "widen --difficulty"),
            (recipe.solutions.is_some(), "widen --solutions"),
            (self.is_shaped() && recipe.style == Style::Crafted, "use --style plain"),
            (self.is_shaped(), "change the pile or --colors, or allow more --moves"),
            (!self.is_shaped(), "change --moves, --blocks or --colors"),
        ];
        changes
            .iter()
            .filter(|change| change.0)
            .map(|change| change.1)
            .collect::<Vec<_>>()
            .join(", or ")
    }

    fn failure(&self, index: u64) -> Option<String> {
        let (levels, wanted) = (self.levels?, self.wanted(index)?);
        let bits = |range: Span<f64>| format!("{:.2} to {:.2} bits", range.min(), range.max());
        let reached = lock(&self.missed).get(&index).map_or(String::new(), |&reached| {
            format!(", and the search for it reached {}", bits(reached))
        });
        let level = index + 1;
        Some(format!("level {level} of {levels} missed its mark of {}{reached}", bits(wanted)))
    }

    fn candidate(
        &self,
        index: u64,
        dice: &mut Dice,
        tools: &mut Tools,
        job: &Job,
    ) -> Result<Option<Certificate>, OutOfBudget> {
        let (wanted, reached) = (self.wanted(index), Cell::new((f64::INFINITY, f64::NEG_INFINITY)));
        let shortfall = |analysis: &Analysis| {
            let ((least, most), bits) = (reached.get(), analysis.difficulty_bits());
            reached.set((least.min(bits), most.max(bits)));
            self.shortfall(analysis, wanted)
        };
        for _ in 0..if self.levels.is_some() { CLIMBING_PATIENCE } else { 1 } {
            let found = self.attempt(shortfall, dice, &mut tools.solver)?;
            if let Some(analysis) = found.filter(|analysis| shortfall(analysis) == 0.0) {
                let puzzle = Certificate::Mayan(analysis.certificate());
                // A level cannot be skipped, so it does not wait to be refused.
                if self.levels.is_none() || job.wants(&puzzle, tools)? {
                    return Ok(Some(puzzle));
                }
            }
        }
        if let (Some(_), Ok(reached)) = (self.levels, Span::new(reached.get().0, reached.get().1)) {
            lock(&self.missed).insert(index, reached);
        }
        Ok(None)
    }
}
