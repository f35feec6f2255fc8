//! What is known of the colours: which pieces share one, and which must not.

use tilefall_model::Dice;
use tilefall_model::sort;

use super::pile::Pieces;

/// Both lists only grow, so that a search can go back to a [`Mark`].
#[derive(Default)]
pub(super) struct Ties {
    /// Sets of one colour. A later one holds all of an earlier one, or none of it.
    together: Vec<Pieces>,
    /// Sets that must not be of one colour: lines that do not go, and the two sides of a swap.
    apart: Vec<Pieces>,
    /// The pieces that are in any of `together`.
    tied: Pieces,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mark(usize, usize, Pieces);

/// Whether some set has nothing left `outside` another. Unlike `any`, it has no branch to mispredict.
fn holds(outside: impl Iterator<Item = Pieces>) -> bool {
    outside.fold(false, |holds, outside| holds | (outside == 0))
}

impl Ties {
    pub(super) fn mark(&self) -> Mark {
        Mark(self.together.len(), self.apart.len(), self.tied)
    }

    pub(super) fn go_back(&mut self, Mark(together, apart, tied): Mark) {
        self.tied = tied;
        self.together.truncate(together);
        self.apart.truncate(apart);
    }

    pub(super) fn are_tied(&self, pieces: Pieces) -> bool {
        pieces & !self.tied == 0 && self.are_tied_since(Mark::default(), pieces)
    }

    /// The same, for pieces that were not yet at `mark`.
    pub(super) fn are_tied_since(&self, mark: Mark, pieces: Pieces) -> bool {
        holds(self.together[mark.0..].iter().map(|&tied| pieces & !tied))
    }

    /// Gives the pieces one colour, unless that would change what has happened so far.
    pub(super) fn tie(&mut self, pieces: Pieces) -> bool {
        let mut all = pieces;
        if pieces & self.tied != 0 {
            all = self
                .together
                .iter()
                .filter(|&&tied| tied & pieces != 0)
                .fold(all, |all, tied| all | tied);
        }
        if holds(self.apart.iter().map(|&apart| apart & !all)) {
            return false;
        }
        self.together.push(all);
        self.tied |= all;
        true
    }

    /// Keeps pieces that are not of one colour from ever being so.
    pub(super) fn keep_apart(&mut self, pieces: Pieces) {
        self.apart.push(pieces);
    }

    /// The same for any pieces; `false` if it is too late.
    pub(super) fn part(&mut self, pieces: Pieces) -> bool {
        self.keep_apart(pieces);
        !self.are_tied(pieces)
    }

    /// The pieces of each colour, if there were no more ties.
    fn colors(&self) -> Vec<Pieces> {
        let mut seen = 0;
        let is_whole = |&tied: &Pieces| {
            let is_whole = tied & seen == 0;
            seen |= tied;
            is_whole
        };
        self.together.iter().rev().copied().filter(is_whole).collect()
    }

    /// The pieces of each colour, after joining the smallest colours until there are at most `wanted`,
    /// or no two can be joined.
    pub(super) fn paint(&mut self, wanted: usize, dice: &mut Dice) -> Vec<Pieces> {
        let (mark, mut colors) = (self.mark(), self.colors());
        while colors.len() > wanted {
            dice.shuffle(&mut colors);
            sort::by_key(&mut colors, |color| color.count_ones());
            let mut pairs = (1..colors.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let Some((a, b)) = pairs.find(|&(a, b)| self.tie(colors[a] | colors[b])) else { break };
            colors[a] |= colors.swap_remove(b);
        }
        self.go_back(mark);
        colors
    }
}
