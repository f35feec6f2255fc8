//! What a level is like to play: a second pass over the graph of its shortest solutions.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tilefall_model::OutOfBudget;
use tilefall_model::mayan::{Move, Puzzle};
use tilefall_model::sort;

use super::analysis::Graph;
use super::rating::{Effort, chances};
use super::themes::{Themes, Turn};
use super::{Analysis, Bounded, Solver};
use crate::engine::mayan::{Cells, Position, with_tight_layout};

const MOST_IDEAS: usize = 1000;

/// The level figures of `docs/reports.md` that depend on the solutions.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub analysis: Analysis,
    /// The least solution of each idea, in contest order.
    pub ideas: Vec<Vec<Move>>,
    pub finale: usize,
    pub decoys: usize,
    pub themes: Themes,
    pub rating: f64,
}

/// The part of a [`Study`] that costs little more than its analysis.
pub struct Gist {
    pub analysis: Analysis,
    pub ideas: usize,
    pub finale: usize,
}

/// A board on a shortest solution, from there on.
struct Rest {
    /// Each idea as the sorted descriptions of its moves, with its least solution, last move first.
    ideas: BTreeMap<Vec<[u8; 4]>, Vec<Move>>,
    finale: u32,
    decoys: usize,
    themes: Themes,
    effort: Effort,
}

struct Walk<'a, 'b, L: Bounded> {
    graph: &'a Graph<'b, L>,
    known: FxHashMap<Position<L>, Rc<Rest>>,
    bytes_left: usize,
    /// If not, the themes and the effort mean nothing.
    is_thorough: bool,
}

impl<L: Bounded> Walk<'_, '_, L> {
    /// `position` takes exactly `moves` moves, at least one.
    fn rest(&mut self, position: Position<L>, moves: u32) -> Result<Rc<Rest>, OutOfBudget> {
        if let Some(known) = self.known.get(&position) {
            return Ok(known.clone());
        }
        self.graph.resources().check()?;
        let mut sum = Rest {
            ideas: BTreeMap::new(),
            finale: u32::MAX,
            decoys: 0,
            themes: !0,
            effort: Effort::default(),
        };
        let chances = if self.is_thorough { chances(position, moves) } else { Vec::new() };
        for (at, (step, pair)) in position.moves().enumerate() {
            let (next, stages) = position.shift(pair).settle();
            if !self.graph.takes_exactly(next, moves - 1) {
                sum.decoys += usize::from(stages > 0);
                continue;
            }
            let rest = if moves > 1 { Some(self.rest(next, moves - 1)?) } else { None };
            let rest = rest.as_deref();
            sum.finale = sum.finale.min(rest.map_or(position.blocks().count(), |rest| rest.finale));
            if let Some(&chance) = chances.get(at) {
                sum.themes &=
                    Turn { before: position, pair }.themes() | rest.map_or(0, |rest| rest.themes);
                sum.effort.add(chance, stages > 0, rest.map(|rest| rest.effort));
            }
            let [column, first, second] = position.describe(pair);
            sum.add_ideas(step, [pair.is_upward.into(), column, first, second], rest);
        }
        let bytes =
            3 * size_of::<(Position<L>, Rest)>() + sum.ideas.len() * (128 + 8 * moves as usize);
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(OutOfBudget::Memory)?;
        Ok(self.known.entry(position).or_insert(Rc::new(sum)).clone())
    }
}

impl Rest {
    /// Different ideas stay different after one more move, so a board before one that has reached
    /// the cap reaches it too.
    fn add_ideas(&mut self, step: Move, description: [u8; 4], rest: Option<&Self>) {
        let nothing_more = BTreeMap::from([(Vec::new(), Vec::new())]);
        for (idea, solution) in rest.map_or(&nothing_more, |rest| &rest.ideas) {
            if self.ideas.len() == MOST_IDEAS {
                break;
            }
            let at = idea.partition_point(|other| *other < description);
            let longer = [&idea[..at], &[description], &idea[at..]].concat();
            self.ideas.entry(longer).or_insert_with(|| [&solution[..], &[step]].concat());
        }
    }
}

fn walk<L: Bounded>(
    graph: &Graph<L>,
    layout: L,
    puzzle: &Puzzle,
    is_thorough: bool,
) -> Result<Rc<Rest>, OutOfBudget> {
    let resources = graph.resources();
    let bytes_left = (resources.memory() / 4 / resources.threads()).max(1 << 20);
    let mut walk = Walk { graph, known: FxHashMap::default(), bytes_left, is_thorough };
    walk.rest(Position::new(layout, puzzle.board()), puzzle.moves() as u32)
}

impl Solver {
    #[doc(hidden)]
    pub fn gist(&mut self, puzzle: &Puzzle) -> Result<Option<Gist>, OutOfBudget> {
        with_tight_layout!(puzzle.board(), layout => {
            let Some((analysis, graph)) = self.explore(layout, puzzle)? else { return Ok(None) };
            let start = walk(&graph, layout, &analysis.puzzle, false)?;
            Ok(Some(Gist { analysis, ideas: start.ideas.len(), finale: start.finale as usize }))
        })
    }
}

pub(super) fn study<L: Bounded>(
    graph: &Graph<L>,
    layout: L,
    analysis: Analysis,
) -> Result<Study, OutOfBudget> {
    let (start, moves) = (walk(graph, layout, &analysis.puzzle, true)?, analysis.puzzle.moves());
    let in_order = |solution: &Vec<Move>| solution.iter().rev().copied().collect();
    let mut ideas: Vec<Vec<Move>> = start.ideas.values().map(in_order).collect();
    sort::by(&mut ideas, Ord::cmp);
    Ok(Study {
        analysis,
        ideas,
        finale: start.finale as usize,
        decoys: start.decoys,
        themes: start.themes,
        rating: start.effort.rating(moves),
    })
}
