//! Same Game suites: easy tests that spare a program with one bug, and full ones that do not.

use std::sync::LazyLock;

use tilefall_model::Dice;
use tilefall_model::same::Board;
use tilefall_solver::mayan::Solver;

use super::mutants::{self, Fault};
use super::{Games, MANY_GAMES, Same, boards};
use crate::mutants::Mutants;
use crate::problem::{Searched, Setter, Subtask};

/// The boards that a proposal is picked from.
const BOARDS_PER_PROPOSAL: usize = 200;
const SEVERAL_GAMES: usize = 4;

static MUTANTS: LazyLock<Mutants<Fault>> = LazyLock::new(mutants::all);

impl Setter for Same {
    const SUBTASKS: &[Subtask] = &[
        Subtask {
            limits: "one game with at most one move, and the board is not cleared",
            percent: 15,
        },
        Subtask {
            limits: "one game with no tie for the largest cluster, and no column is emptied",
            percent: 20,
        },
        Subtask { limits: "one game with no tie for the largest cluster", percent: 15 },
        Subtask { limits: "one game", percent: 20 },
        Subtask { limits: "no further limits", percent: 0 },
    ];
    const CANDIDATES_PER_AIM: usize = 6;
    const CLIMBS_PER_TEST: usize = 3;
    const PROPOSALS: usize = 1;

    fn subtask(&self, input: &Games) -> usize {
        let [board] = &input.0[..] else { return SEVERAL_GAMES };
        let (game, suspects) = (&input.played()[0], mutants::suspects(board));
        let has_tie = suspects.iter().any(|mutant| matches!(mutant, Fault::TieOfSize(_)));
        let empties = suspects.iter().any(|mutant| matches!(mutant, Fault::LeavesGap(_)));
        let limits =
            [game.moves.len() <= 1 && game.remaining > 0, !has_tie && !empties, !has_tie, true];
        limits.iter().take_while(|&&is_kept| !is_kept).count()
    }

    fn draw_for(&self, subtask: usize, dice: &mut Dice, _: &mut Solver) -> Searched<Option<Games>> {
        let games = if subtask == SEVERAL_GAMES { dice.between(2, 4) } else { 1 };
        Ok(Some(Games((0..games).map(|_| board_for(subtask, dice)).collect())))
    }

    fn mutant_weights(&self) -> &[u64] {
        MUTANTS.weights()
    }

    fn mutants_caught(&self, input: &Games, worth: &[u64], _: &mut Solver) -> Searched<Vec<usize>> {
        let mut worth = worth.to_vec();
        let mut caught =
            MUTANTS.caught((1..=input.0.len()).map(Fault::GameNumber), &worth, |_| true);
        for board in &input.0 {
            caught.iter().for_each(|&mutant| worth[mutant] = 0);
            caught.extend(caught_by(board, &worth));
        }
        Ok(caught)
    }

    /// The best of the parent's boards and some new ones.
    fn propose(
        &self,
        parent: &Games,
        worth: &[u64],
        dice: &mut Dice,
        _: &mut Solver,
    ) -> Searched<Option<Games>> {
        let subtask = self.subtask(parent);
        let fits = |board: &Board| {
            subtask == SEVERAL_GAMES || self.subtask(&Games(vec![board.clone()])) == subtask
        };
        let drawn = (0..BOARDS_PER_PROPOSAL).map(|_| board_for(subtask, dice)).filter(fits);
        let mut pool: Vec<(Vec<usize>, Board)> = parent
            .0
            .iter()
            .cloned()
            .chain(drawn)
            .map(|board| (caught_by(&board, worth), board))
            .collect();
        let (mut worth, mut chosen) = (worth.to_vec(), Vec::new());
        for _ in 0..if subtask == SEVERAL_GAMES { MANY_GAMES } else { 1 } {
            let gain =
                |&index: &usize| pool[index].0.iter().map(|&mutant| worth[mutant]).sum::<u64>();
            let (caught, board) =
                pool.remove((0..pool.len()).rev().max_by_key(gain).unwrap_or_default());
            caught.into_iter().for_each(|mutant| worth[mutant] = 0);
            chosen.push(board);
        }
        Ok(Some(Games(chosen)))
    }
}

/// Random boards nearly always have ties, and patches seldom.
fn board_for(subtask: usize, dice: &mut Dice) -> Board {
    match dice.below(3) {
        0 if subtask < 3 => boards::patches(dice.below(5), dice),
        0 | 1 => boards::blob(dice),
        _ => boards::draw(dice),
    }
}

fn caught_by(board: &Board, worth: &[u64]) -> Vec<usize> {
    let right = mutants::play(board, &mut |_| false).collect::<Vec<_>>();
    MUTANTS.caught(mutants::suspects(board), worth, |mutant| {
        mutant.shows_at_once()
            || mutants::play(board, &mut |asked| asked == mutant).ne(right.iter().copied())
    })
}
