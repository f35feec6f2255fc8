//! Plays a game on a pile before it has colours, and ties together the blocks that are to match.
//!
//! The pile is the level's own, so its outline, stones and pattern are as ordered. A game is a few
//! acts. Each is some quiet moves and then a cascade, whose every stage takes lines that the one
//! before has just formed. Any colouring that keeps the ties then plays the same game.

use std::ops::Range;

use tilefall_model::Dice;
use tilefall_model::mayan::{Heading, Move};

use super::pile::{Line, Pieces, Pile, makes_threes, places};
use super::ties::Ties;

/// Runs of moves to try for one act.
const SCRIPTS: usize = 12;

/// What the rest of a game must do.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub(super) moves: usize,
    /// The most blocks that may go before the last move.
    pub(super) early: usize,
    /// The most blocks beyond threes: one for a run of four, two for a five or a cross.
    pub(super) odd: u8,
}

#[derive(Default)]
pub(super) struct Plot {
    pub(super) ties: Ties,
    pub(super) turns: Vec<Move>,
    /// For a mirrored pile, twice its middle column.
    pub(super) axis: Option<usize>,
    /// The new lines of each stage so far.
    lines: Vec<Line>,
    /// The stages that may still be tried.
    effort: usize,
}

impl Plot {
    /// Whether it found a game that clears `pile` and keeps the ties that are there already.
    pub(super) fn find(
        &mut self,
        mut pile: Pile,
        rest: Rest,
        effort: usize,
        dice: &mut Dice,
    ) -> bool {
        self.turns.clear();
        self.effort = effort;
        self.stays(&mut pile) && self.act(&pile, rest, dice)
    }

    /// Sees to it that no new line is a run, if it can.
    fn stays(&mut self, pile: &mut Pile) -> bool {
        let first = self.lines.len();
        pile.new_lines(&mut self.lines);
        self.lines.drain(first..).all(|line| self.ties.part(line.pieces))
    }

    fn act(&mut self, pile: &Pile, rest: Rest, dice: &mut Dice) -> bool {
        let (mark, turns) = (self.ties.mark(), self.turns.len());
        for _ in 0..SCRIPTS {
            if self.effort == 0 {
                break;
            }
            let ends_early = rest.early >= 3 && rest.moves > 1 && (turns == 0 || dice.chance(1, 2));
            let moves = if ends_early { dice.between(1, rest.moves - 1) } else { rest.moves };
            // Counting the blocks of each column is cheap, and refuses most scripts.
            let mut trial = *pile;
            if self.script(&mut trial, moves, dice).is_none()
                || !ends_early && !makes_threes(&trial.counts, rest.odd)
            {
                self.turns.truncate(turns);
                continue;
            }
            let mut pile = *pile;
            let is_played = (turns..turns + moves).all(|at| {
                pile.play(self.turns[at]).is_none_or(|swapped| self.ties.part(swapped))
                    && (at + 1 == turns + moves || self.stays(&mut pile))
            });
            if is_played && self.stage(pile, Rest { moves: rest.moves - moves, ..rest }, true, dice)
            {
                return true;
            }
            self.ties.go_back(mark);
            self.turns.truncate(turns);
        }
        false
    }

    /// Makes so many random moves. A mirrored pile mostly needs each move on both sides, or in the middle.
    fn script(&mut self, pile: &mut Pile, moves: usize, dice: &mut Dice) -> Option<()> {
        let alone = if moves % 2 == 1 { dice.below(moves) } else { moves };
        let mut unanswered = None;
        for at in 0..moves {
            let step = match (self.axis, unanswered) {
                (Some(axis), _) if at == alone && axis % 2 == 0 && pile.is_vertical() => {
                    pile.name(axis / 2, dice.below(pile.height(axis / 2).max(2) - 1), Heading::Up)?
                }
                (Some(axis), Some(step)) if at != alone => pile.mirrored(step, axis)?,
                _ => (0..8).find_map(|_| pile.draw_move(dice))?,
            };
            if at != alone {
                unanswered = unanswered.xor(Some(step));
            }
            pile.play(step);
            self.turns.push(step);
        }
        Some(())
    }

    /// Goes on from a pile in which something has just moved or fallen.
    fn stage(&mut self, mut pile: Pile, rest: Rest, must_match: bool, dice: &mut Dice) -> bool {
        if pile.blocks() == 0 {
            return rest.moves == 0;
        }
        if self.effort == 0 {
            return false;
        }
        self.effort -= 1;
        let first = self.lines.len();
        pile.new_lines(&mut self.lines);
        dice.shuffle(&mut self.lines[first..]);
        // Left to chance most runs are columns, where people's are mostly rows.
        self.lines[first..].sort_by_key(Line::is_column);
        let stage = Stage { pile: &pile, lines: first..self.lines.len(), rest };
        let is_forced = self.lines[first..].iter().any(|line| self.ties.are_tied(line.pieces));
        let may_end = !must_match && rest.moves > 0 && (rest.early < 3 || dice.chance(2, 3));
        let is_found = if is_forced || may_end { self.take(&stage, &[], dice) } else { false }
            || !may_end && self.choose(&stage, dice);
        self.lines.truncate(first);
        is_found
    }

    /// Tries the lines one by one, and in twos: those that meet are a long run or a cross.
    fn choose(&mut self, stage: &Stage, dice: &mut Dice) -> bool {
        // Runs that go together are the exception; a chain is what players enjoy.
        let (may_be_odd, may_be_double) = (stage.rest.odd > 0, dice.chance(1, 4));
        for at in stage.lines.clone() {
            let line = self.lines[at].pieces;
            if self.ties.are_tied(line) {
                continue;
            }
            if may_be_odd || may_be_double {
                for other in at + 1..stage.lines.end {
                    let other = self.lines[other].pieces;
                    let is_allowed = if line & other == 0 { may_be_double } else { may_be_odd };
                    if is_allowed && self.take(stage, &[line, other], dice) {
                        return true;
                    }
                }
            }
            if self.take(stage, &[line], dice) {
                return true;
            }
        }
        false
    }

    /// Makes runs of the `chosen` lines, removes all runs, and goes on.
    fn take(&mut self, stage: &Stage, chosen: &[Pieces], dice: &mut Dice) -> bool {
        let mark = self.ties.mark();
        if self.effort > 0
            && chosen.iter().all(|&line| self.ties.tie(line))
            && self.fall(stage, dice)
        {
            return true;
        }
        self.ties.go_back(mark);
        false
    }

    fn fall(&mut self, &Stage { pile, ref lines, rest }: &Stage, dice: &mut Dice) -> bool {
        let mut runs = 0;
        for line in &self.lines[lines.clone()] {
            if self.ties.are_tied(line.pieces) {
                runs |= line.cells;
            } else {
                self.ties.keep_apart(line.pieces);
            }
        }
        if runs == 0 {
            return self.act(pile, rest, dice);
        }
        let (mut counts, mut gone) = (pile.counts, 0);
        places(runs).for_each(|(x, _)| (counts[x], gone) = (counts[x] - 1, gone + 1));
        let Some(odd) = rest.odd.checked_sub((gone % 3) as u8) else { return false };
        if if rest.moves == 0 { !makes_threes(&counts, odd) } else { gone > rest.early } {
            return false;
        }
        let mut pile = *pile;
        pile.remove(runs);
        self.stage(pile, Rest { odd, early: rest.early.saturating_sub(gone), ..rest }, false, dice)
    }
}

/// A pile, and where its new lines are listed.
struct Stage<'a> {
    pile: &'a Pile,
    lines: Range<usize>,
    rest: Rest,
}

#[cfg(test)]
mod tests {
    use tilefall_checker::reference::mayan::play;
    use tilefall_model::mayan::{Board, Variant};

    use super::super::mould::Mould;
    use super::super::sketch::{Pattern, Sketch};
    use super::*;

    #[test]
    fn the_reference_clears_any_painting_with_the_plotted_moves() {
        let mut games = 0;
        for stream in 0..3000 {
            let (dice, mut plot) = (&mut Dice::new(1, stream), Plot::default());
            let variant = Variant::NAMED[dice.below(3)].1;
            let (blocks, stones) = (dice.between(6, 18), dice.below(3));
            let Some(heights) = Mould::draw(dice).cast(variant, blocks + stones, dice) else {
                continue;
            };
            let sketch = Sketch::new(variant, heights, stones, dice);
            if dice.chance(1, 8) {
                sketch.tie(Pattern::Stripes, &mut plot.ties);
            }
            let rest = Rest { moves: dice.between(1, 4), early: dice.below(blocks), odd: 3 };
            if plot.find(Pile::new(variant, heights, sketch.stones), rest, 60, dice) {
                let board =
                    sketch.board(plot.ties.paint(dice.between(1, 6), dice).into_iter().zip(1..));
                let at_rest = Board::with_variant(variant, &board.columns().collect::<Vec<_>>());
                let end =
                    plot.turns.iter().try_fold(at_rest.unwrap(), |board, &step| play(&board, step));
                assert!(end.is_some_and(|end| end.blocks() == 0), "stream {stream}");
                assert_eq!(plot.turns.len(), rest.moves);
                games += 1;
            }
        }
        assert!(games > 200, "{games}");
    }
}
