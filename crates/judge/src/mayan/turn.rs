//! One move of a test, built backward and improved until it catches many wanted mutants.
//!
//! Playing a move on a mutant costs a microsecond, and proving that it is the answer's up to a
//! hundred. So many moves are tried, and only the best few are put to the solver.

use std::ops::Range;

use tilefall_model::Dice;
use tilefall_model::mayan::{HEIGHT, Move};
use tilefall_solver::engine::mayan::{Cells, Classic, Position};

use super::grid::grid_of;
use super::mutants::Wanted;

type Pile = Position<Classic>;

const PLACES_PER_RUN: usize = 12;
/// Of the moves that set off one cascade, so many are compared.
const RIVAL_MOVES: usize = 4;
/// The lengths of a row and a column that share a block; 1 is no run.
#[rustfmt::skip]
const SHAPES: [(usize, usize); 16] = [
    (3, 1), (3, 1), (3, 1), (3, 1), (3, 1), (4, 1), (5, 1),
    (1, 3), (1, 3), (1, 3), (1, 3), (1, 4), (1, 5),
    (3, 3), (3, 3), (4, 3),
];
/// About the most moves that a search without pruning may have to play.
const PLAIN_WORK: usize = 2_000_000;

/// Tests for mutants should fail wrong programs, not slow ones. `first` begins the answer.
pub(super) fn is_quick(pile: Pile, first: Option<Move>, moves: usize) -> bool {
    let is_tried = |step: &Move| first.is_none_or(|it| (step.x(), step.y()) < (it.x(), it.y()));
    let tried = pile.moves().map(|(step, _)| step).take_while(is_tried).count();
    tried * (pile.distinct().count() as usize).pow(moves as u32 - 1) <= PLAIN_WORK
}

/// What a move is to be like.
pub(super) struct Order<'a> {
    /// The pile that it leaves, and the most blocks that it may start with.
    pub(super) rest: Pile,
    pub(super) most_blocks: usize,
    pub(super) colors: &'a [u8],
    /// Where its runs lie.
    pub(super) columns: Range<usize>,
    pub(super) wanted: &'a Wanted,
    pub(super) tries: usize,
}

/// A pile, and the move that leaves the rest.
pub(super) type Opening = (Pile, Move);

impl Order<'_> {
    /// Ever better openings. Each try keeps the last stages of the best one's cascade.
    pub(super) fn openings(&self, dice: &mut Dice) -> Vec<Opening> {
        let (mut openings, mut best, mut most) = (Vec::new(), vec![self.rest], 0);
        let (mut stages, mut before) = (Vec::new(), Vec::new());
        for _ in 0..self.tries {
            stages.clone_from(&best);
            stages.truncate(dice.between(1, best.len()).max(dice.between(1, best.len())));
            while let Some(stage) = stages.last().and_then(|&last| self.with_run(last, dice)) {
                stages.push(stage);
            }
            before.clear();
            while let Some(stage) = stages.last().filter(|stage| !stage.is_cleared()) {
                before.extend(stage.predecessors());
                if !before.is_empty() {
                    break;
                }
                stages.pop();
            }
            let Some(opening) = self.best_of(&mut before, stages.last(), dice) else { continue };
            let grid = grid_of(&opening.0.to_board());
            if let Some(promise) = self.wanted.promise(&grid, opening.1, most) {
                most = promise;
                openings.push(opening);
                best.clone_from(&stages);
            }
        }
        openings
    }

    /// Of a few piles `before` a stage, the one whose move most wanted mutants would not try.
    fn best_of(
        &self,
        before: &mut Vec<Pile>,
        stage: Option<&Pile>,
        dice: &mut Dice,
    ) -> Option<Opening> {
        let rivals = before.len().min(RIVAL_MOVES);
        let draw = |_| {
            let pile = before.swap_remove(dice.below(before.len()));
            let (step, _) = pile.moves().find(|&(_, pair)| Some(&pile.shift(pair)) == stage)?;
            let turn = self.wanted.turn;
            (turn.number > 1 || is_quick(pile, Some(step), turn.of)).then_some((pile, step))
        };
        let openings = (0..rivals).filter_map(draw);
        openings
            .max_by_key(|&(pile, step)| self.wanted.for_trying(step, pile.height(step.target_x())))
    }

    /// `stage` with one more run, which goes before its own or together with them.
    fn with_run(&self, stage: Pile, dice: &mut Dice) -> Option<Pile> {
        let room = self.most_blocks.saturating_sub(stage.blocks().count() as usize);
        (0..if room < 3 { 0 } else { PLACES_PER_RUN }).find_map(|_| {
            let (across, up) = *dice
                .pick(&SHAPES)
                .filter(|(across, up)| across + up <= room + 1 && *across <= self.columns.len())?;
            let left = dice.between(self.columns.start, self.columns.end - across);
            let places = places(stage, left, across, up, dice)?;
            let (pile, cells) = stage.push_in(places, *dice.pick(self.colors)?);
            let fits = pile.runs() == cells
                || pile.settle().0 == self.rest && pile.predecessors().next().is_some();
            fits.then_some(pile)
        })
    }
}

/// The cells of a row that starts at `left` and a column, where the pile can take them: often at its top.
fn places(
    pile: Pile,
    left: usize,
    across: usize,
    up: usize,
    dice: &mut Dice,
) -> Option<impl Iterator<Item = (usize, usize)> + use<>> {
    let (stem, below) = (left + dice.below(across), dice.below(up));
    let highest_for = |x| {
        let (added, below) = if x == stem { (up, below) } else { (1, 0) };
        (pile.height(x) + added <= HEIGHT).then(|| pile.height(x) + below)
    };
    let highest = (left..left + across).map(highest_for).min()?.filter(|&row| row >= below)?;
    let row = dice.between(below, highest + 1).min(highest);
    let beside = (left..left + across).filter(move |&x| x != stem).map(move |x| (x, row));
    Some(beside.chain((0..up).map(move |y| (stem, row - below + y))))
}
