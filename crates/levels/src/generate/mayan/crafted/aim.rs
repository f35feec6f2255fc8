//! One candidate's choices. They stay through its tries, or the levels that are easy to build would
//! crowd out the rest.

use tilefall_model::Dice;
use tilefall_model::mayan::Board;

use super::Brief;
use super::likeness::Likeness;
use super::mould::Mould;
use super::pile::{Heights, piece, places};
use super::plot::{Plot, Rest};
use super::sketch::{Pattern, Sketch};
use super::ties::{Mark, Ties};
use crate::generate::mayan::Stock;

/// Sketches to try for one level, and of those for one outline, and for one size of a pattern.
pub(super) const SKETCHES: usize = 800;
const PER_OUTLINE: usize = 16;
const PER_SIZE: usize = 64;
/// A longer game of random moves nearly always has a shortcut, so the rest are added with proofs.
const MOST_PLOTTED: usize = 6;
const MOST_GUESSED: usize = 12;

pub(super) struct Aim<'a> {
    brief: &'a Brief<'a>,
    stock: Stock,
    stones: usize,
    mould: Mould,
    heights: Option<Heights>,
    pattern: Option<Pattern>,
    likeness: Option<Likeness<'a>>,
    has_early_match: bool,
    /// Whether the plot has the first move too. If not, one plot serves many first moves.
    is_plotted_whole: bool,
}

impl<'a> Aim<'a> {
    pub(super) fn draw(brief: &'a Brief<'a>, dice: &mut Dice) -> Self {
        let Brief { basis, stocks, moves, .. } = *brief;
        let (mut stock, stones) =
            (stocks.draw_crafted(moves, dice), stocks.ground.draw_stones(dice));
        let likeness = basis.draw_level(moves, dice).map(|level| Likeness::draw(level, dice));
        if let Some(likeness) = &likeness {
            stock.colors = likeness.level.colors().clamp(stocks.colors.min(), stocks.colors.max());
        }
        let mut shares = Pattern::shares(stocks.ground.variant, moves);
        if !basis.is_free() || stones > 0 {
            shares.fill(0);
        }
        let pattern = Pattern::draw(shares, dice);
        // Where no mirrors add to the symmetric outlines, more of the others are.
        let is_symmetric = pattern == Some(Pattern::Mirror)
            || shares[Pattern::Mirror as usize] == 0 && dice.chance(1, 6);
        let mould = if is_symmetric { Mould::symmetric(dice) } else { Mould::draw(dice) };
        let has_early_match = moves > 2
            && !pattern.is_some_and(Pattern::is_strict)
            && dice.chance(1, if moves > 3 { 2 } else { 4 });
        let mut aim = Self {
            brief,
            stock,
            stones,
            mould,
            heights: None,
            pattern,
            likeness,
            has_early_match,
            is_plotted_whole: true,
        };
        // A first move that is added later spoils a pattern, and an outline unless it is a swap.
        aim.is_plotted_whole = pattern.is_some() || aim.keeps_outline() && dice.chance(1, 2);
        aim
    }

    fn is_strict(&self) -> bool {
        self.pattern.is_some_and(Pattern::is_strict)
    }

    pub(super) fn keeps_outline(&self) -> bool {
        self.mould.is_symmetric || !self.brief.basis.is_free()
    }

    /// Starts `plot` anew with the colours that the sketch has. The last tries ask for less.
    pub(super) fn sketch(
        &mut self,
        attempt: usize,
        plot: &mut Plot,
        dice: &mut Dice,
    ) -> Option<Sketch> {
        let Brief { basis, stocks, moves, .. } = *self.brief;
        plot.ties.go_back(Mark::default());
        if let Some(likeness) = &self.likeness {
            return likeness.sketch(20 + 100 * attempt / SKETCHES, &mut plot.ties, dice);
        }
        if attempt == SKETCHES * 3 / 4 {
            (self.mould, self.pattern, self.heights) = (Mould::MOUND, None, None);
        }
        // Small sizes have few levels of a strict pattern.
        if self.is_strict() && attempt.is_multiple_of(PER_SIZE) {
            let [one, other] = [(); 2].map(|()| stocks.draw_crafted(moves, dice));
            self.stock = std::cmp::max_by_key(one, other, |stock| stock.blocks);
        }
        let variant = stocks.ground.variant;
        if self.heights.is_none() || attempt.is_multiple_of(PER_OUTLINE) {
            let cells = self.stock.blocks + self.stones;
            self.heights = basis.heights().or_else(|| self.mould.cast(variant, cells, dice));
        }
        let sketch = Sketch::new(variant, self.heights?, self.stones, dice);
        plot.axis = (self.pattern == Some(Pattern::Mirror)).then(|| sketch.axis());
        if let Some(pattern) = self.pattern {
            sketch.tie(pattern, &mut plot.ties, dice);
        }
        Some(sketch)
    }

    /// A small outline may have only a few levels, of games that no plot has. Guessing finds them.
    pub(super) fn guesses(&self, attempt: usize, blocks: usize) -> bool {
        blocks <= MOST_GUESSED && attempt % 16 == 15 && self.brief.basis.heights().is_some()
    }

    /// Any colouring, which may well hold a run.
    pub(super) fn guess(&self, sketch: &Sketch, dice: &mut Dice) -> Board {
        let color = |(x, y)| (piece(x, y), dice.between(1, self.stock.colors) as u8);
        sketch.board(places(sketch.blocks()).map(color))
    }

    /// What to plot on so many blocks.
    pub(super) fn game(&self, blocks: usize, dice: &mut Dice) -> Rest {
        let early = match self.brief.is_crafted {
            true => usize::from(self.has_early_match) * blocks / 2,
            false => dice.below(2) * blocks.saturating_sub(3),
        };
        // People's larger levels have as few odd runs as their number of blocks allows.
        let is_lax = !self.brief.basis.is_free() || blocks < 15 && !blocks.is_multiple_of(3);
        let odd = (blocks % 3) as u8 + if is_lax && dice.chance(1, 2) { 3 } else { 0 };
        let moves = (self.brief.moves - usize::from(!self.is_plotted_whole)).clamp(1, MOST_PLOTTED);
        Rest { moves, early, odd }
    }

    /// `None` if the ties allow no number of colours that was ordered.
    pub(super) fn paint(&self, sketch: &Sketch, ties: &mut Ties, dice: &mut Dice) -> Option<Board> {
        let colors = ties.paint(self.stock.colors, dice);
        if !self.brief.stocks.colors.contains(colors.len()) {
            return None;
        }
        let mut names: Vec<u8> = (1..=colors.len() as u8).collect();
        match &self.likeness {
            Some(likeness) => names = likeness.names(&colors),
            None => dice.shuffle(&mut names),
        }
        Some(sketch.board(colors.into_iter().zip(names)))
    }
}
