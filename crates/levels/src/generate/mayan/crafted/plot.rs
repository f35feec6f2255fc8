//! Plays a game on a pile before it has colours, and ties together the blocks that are to match.
//!
//! The pile is the level's own, so its outline, stones and pattern are as ordered. A game is a few
//! acts. Each is some quiet moves and then a cascade, whose every stage takes lines that the one
//! before has just formed. Any colouring that keeps the ties then plays the same game.

use std::ops::Range;

use tilefall_model::Dice;
use tilefall_model::mayan::Move;
use tilefall_solver::engine::mayan::Cells;

use super::counts::Counts;
use super::pile::{Line, Pile, count};
use super::ties::{Mark, Ties};

/// Runs of moves to try for one act.
const SCRIPTS: usize = 4;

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
                || !ends_early && !trial.counts.make_threes(rest.odd)
            {
                self.turns.truncate(turns);
                continue;
            }
            let mut pile = *pile;
            let is_played = (turns..turns + moves).all(|at| {
                pile.play(self.turns[at]).is_none_or(|swapped| self.ties.part(swapped))
                    && (at + 1 == turns + moves || self.stays(&mut pile))
            });
            if is_played
                && self.stage(&mut pile, Rest { moves: rest.moves - moves, ..rest }, true, dice)
            {
                return true;
            }
            self.ties.go_back(mark);
            self.turns.truncate(turns);
        }
        false
    }

    /// Makes so many random moves. A mirrored pile gets each on both sides, or in the middle.
    fn script(&mut self, pile: &mut Pile, moves: usize, dice: &mut Dice) -> Option<()> {
        let alone = if moves % 2 == 1 { dice.below(moves) } else { moves };
        let mut unanswered = None;
        for at in 0..moves {
            let step = match (self.axis, unanswered) {
                (Some(axis), _) if at == alone => pile.draw_middle_move(axis, dice)?,
                (Some(axis), Some(step)) => pile.mirrored(step, axis)?,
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
    fn stage(&mut self, pile: &mut Pile, rest: Rest, must_match: bool, dice: &mut Dice) -> bool {
        if pile.blocks() == 0 {
            return rest.moves == 0;
        }
        if self.effort == 0 {
            return false;
        }
        self.effort -= 1;
        let first = self.lines.len();
        let rows = pile.new_lines(&mut self.lines);
        if self.lines.len() == first && rest.moves == 0 {
            return false;
        }
        // Left to chance most runs are columns, where people's are mostly rows.
        let (rows, columns) = self.lines[first..].split_at_mut(rows);
        dice.shuffle(rows);
        dice.shuffle(columns);
        let is_forced = self.lines[first..].iter().any(|line| self.ties.are_tied(line.pieces));
        let untied = if is_forced { Mark::default() } else { self.ties.mark() };
        let stage = Stage { pile, lines: first..self.lines.len(), rest, untied };
        let may_end = !must_match && rest.moves > 0 && (rest.early < 3 || dice.chance(2, 3));
        let is_found = if is_forced || may_end { self.take(&stage, &[], dice) } else { false }
            || !may_end && self.choose(&stage, dice);
        self.lines.truncate(first);
        is_found
    }

    /// Tries the lines in twos, where those that meet are a long run or a cross, and one by one.
    fn choose(&mut self, stage: &Stage, dice: &mut Dice) -> bool {
        // Runs that go together are the exception; a chain is what players enjoy.
        let may_be_double = dice.chance(1, 4);
        // Two fours are easier to find than a cross or a five, and would crowd them out.
        let may_be_four = stage.rest.odd == 1 || stage.rest.odd > 1 && dice.chance(1, 5);
        let may_share = [may_be_double, stage.rest.odd > 1, may_be_four];
        // On a mirrored pile, a line on the right goes with its twin on the left.
        let axis = self.axis;
        let is_left = |line: &Line| axis.is_none_or(|axis| line.axis() <= axis);
        if may_share.contains(&true) {
            for at in stage.lines.clone() {
                for other in at + 1..stage.lines.end {
                    let both = [self.lines[at], self.lines[other]];
                    let shared = both[0].pieces & both[1].pieces;
                    let shared =
                        usize::from(shared != 0) + usize::from(shared.without_lowest() != 0);
                    if may_share[shared]
                        && both.iter().all(is_left)
                        && self.take(stage, &both, dice)
                    {
                        return true;
                    }
                }
            }
        }
        stage.lines.clone().any(|at| {
            let line = self.lines[at];
            is_left(&line)
                && !self.ties.are_tied_since(stage.untied, line.pieces)
                && self.take(stage, &[line], dice)
        })
    }

    /// Makes runs of the `chosen` lines, removes all runs, and goes on.
    #[inline(always)]
    fn take(&mut self, stage: &Stage, chosen: &[Line], dice: &mut Dice) -> bool {
        // Counting is cheaper than tying.
        let can_go_on = match chosen {
            [] => true,
            [line] => stage.after(line.counts).is_some(),
            [one, .., other] => {
                stage.after(one.counts + other.counts - count(one.cells & other.cells)).is_some()
            }
        };
        if self.effort == 0 || !can_go_on {
            return false;
        }
        let mark = self.ties.mark();
        if chosen.iter().all(|line| self.ties.tie(line.pieces)) && self.fall(stage, dice) {
            return true;
        }
        self.ties.go_back(mark);
        false
    }

    fn fall(&mut self, stage: &Stage, dice: &mut Dice) -> bool {
        let (mut runs, mut gone) = (0, Counts::default());
        for line in &self.lines[stage.lines.clone()] {
            if self.ties.are_tied_since(stage.untied, line.pieces) {
                gone = gone + line.counts - count(runs & line.cells);
                runs |= line.cells;
            } else {
                self.ties.keep_apart(line.pieces);
            }
        }
        if runs == 0 {
            return self.act(stage.pile, stage.rest, dice);
        }
        let Some(rest) = stage.after(gone) else { return false };
        if rest.moves == 0 && !stage.pile.goes_on_without(runs, gone) {
            return false;
        }
        let mut pile = *stage.pile;
        pile.remove(runs);
        self.stage(&mut pile, rest, false, dice)
    }
}

/// A pile, and where its new lines are listed.
struct Stage<'a> {
    pile: &'a Pile,
    lines: Range<usize>,
    rest: Rest,
    /// A time at which none of those lines was of one colour.
    untied: Mark,
}

impl Stage<'_> {
    /// What is left to do once so many blocks have gone; `None` if counting shows that it cannot be done.
    fn after(&self, gone: Counts) -> Option<Rest> {
        let Self { pile, rest, .. } = *self;
        let odd = rest.odd.checked_sub((gone.total() % 3) as u8)?;
        let can_go_on = match rest.moves {
            0 => (pile.counts - gone).make_threes(odd),
            _ => gone.total() <= rest.early,
        };
        can_go_on.then_some(Rest { odd, early: rest.early.saturating_sub(gone.total()), ..rest })
    }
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
        for stream in 0..12_000 {
            let (dice, mut plot) = (&mut Dice::new(1, stream), Plot::default());
            let variant = Variant::NAMED[dice.below(3)].1;
            let (blocks, stones) = (dice.between(6, 18), dice.below(3));
            let Some(heights) = Mould::draw(dice).cast(variant, blocks + stones, dice) else {
                continue;
            };
            let sketch = Sketch::new(variant, heights, stones, dice);
            if stones == 0 && dice.chance(1, 2) {
                sketch.tie([Pattern::Stripes, Pattern::Caps][dice.below(2)], &mut plot.ties, dice);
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
