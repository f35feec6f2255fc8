//! Same Game as a contest problem.

mod boards;
mod faults;
mod games;
mod mutants;
mod setter;

use std::sync::OnceLock;

use tilefall_checker::reference;
use tilefall_model::Dice;
use tilefall_model::Limits;
use tilefall_model::formats::same::{Judge, transcript};
use tilefall_model::same::{Board, Playthrough};
use tilefall_solver::mayan::Solver;

use self::faults::{FAULTS, Fault, Faulty};
pub(super) use self::games::Games;
use super::problem::{self, Aim, Problem, Searched, TestInput};

const LONG_GAME: usize = 51;
const MANY_GAMES: usize = 30;
/// A witness is the smallest of so many inputs that show its fault.
const WITNESS_CHOICES: usize = 3;

type Describes = fn(&[Playthrough]) -> bool;

/// Kinds of input that a suite should have, for faults that nobody listed.
const KINDS: &[(&str, Describes)] = &[
    ("very long game", |games| games.iter().any(|game| game.moves.len() >= LONG_GAME)),
    ("many games", |games| games.len() >= MANY_GAMES),
    ("a single game", |games| games.len() == 1),
    ("no move at all", |games| games.iter().any(|game| game.moves.is_empty())),
    ("one cluster of 150", |games| {
        games.iter().any(|game| game.remaining == 0 && game.moves.len() == 1)
    }),
    ("cleared in many moves", |games| {
        games.iter().any(|game| game.remaining == 0 && game.moves.len() > 5)
    }),
    ("one ball left", |games| games.iter().any(|game| game.remaining == 1)),
    ("a game after a cleared one", |games| {
        games.iter().rev().skip(1).any(|game| game.remaining == 0)
    }),
];

pub(super) struct Same {
    judge: Judge,
    witnesses: OnceLock<Vec<Games>>,
}

impl Same {
    pub(super) fn new(judge: Judge) -> Self {
        Self { judge, witnesses: OnceLock::new() }
    }

    fn shows(&self, games: &Games, fault: Fault) -> bool {
        Faulty(&[fault]).solve(&games.0, self.judge) != text(games.played(), self.judge)
    }

    fn witness(&self, fault: Fault, dice: &mut Dice) -> Option<Games> {
        let draw = || match fault {
            Fault::MostMoves(_) => Games(vec![boards::long_game(dice)]),
            Fault::KeepsScore | Fault::KeepsWidth => Games(vec![small(dice), small(dice)]),
            _ => Games(vec![small(dice)]),
        };
        let showing = std::iter::repeat_with(draw).filter(|games| self.shows(games, fault));
        showing.take(WITNESS_CHOICES).min_by_key(Games::weight)
    }
}

pub(super) fn text(games: impl IntoIterator<Item = Playthrough>, judge: Judge) -> String {
    let bytes: Vec<u8> =
        (1..).zip(games).flat_map(|(number, game)| transcript(number, &game, judge)).collect();
    String::from_utf8_lossy(&bytes).into()
}

fn small(dice: &mut Dice) -> Board {
    if dice.chance(2, 3) { boards::patches(dice.below(4), dice) } else { boards::draw(dice) }
}

impl Problem for Same {
    type Input = Games;

    fn aims(&self) -> Vec<Aim> {
        problem::aims(FAULTS, KINDS)
    }

    fn witnesses(&self) -> &[Games] {
        self.witnesses.get_or_init(|| {
            let dice = &mut Dice::new(0, 0);
            let mut all: Vec<Games> =
                FAULTS.iter().filter_map(|&(_, fault)| self.witness(fault, dice)).collect();
            all.sort_by_cached_key(Games::weight);
            all
        })
    }

    fn draw(&self, aim: usize, dice: &mut Dice, _: &mut Solver) -> Searched<Option<Games>> {
        // The first two kinds, and the fault that needs a long game, do not come up by chance.
        let kind = aim.checked_sub(FAULTS.len());
        let games = if kind == Some(1) { MANY_GAMES } else { dice.between(1, 4) };
        let mut boards: Vec<Board> = (0..games).map(|_| boards::draw(dice)).collect();
        if kind == Some(0) || matches!(FAULTS.get(aim), Some((_, Fault::MostMoves(_)))) {
            boards.push(boards::long_game(dice));
        }
        Ok(Some(Games(boards)))
    }

    fn draw_small(&self, dice: &mut Dice, _: &mut Solver) -> Searched<Option<Games>> {
        Ok(Some(Games(vec![small(dice)])))
    }

    fn serves(&self, input: &Games, aims: &[usize], _: &mut Solver) -> Searched<Vec<usize>> {
        let games = input.played();
        let serves = |&aim: &usize| match FAULTS.get(aim) {
            Some(&(_, fault)) => self.shows(input, fault),
            None => KINDS[aim - FAULTS.len()].1(&games),
        };
        Ok(aims.iter().copied().filter(serves).collect())
    }

    fn answer(&self, input: &Games, _: &mut Solver) -> Searched<String> {
        Ok(text(input.played(), self.judge))
    }

    fn checked_answer(&self, input: &Games, _: &Limits) -> Searched<String> {
        Ok(text(input.0.iter().map(reference::same::greedy), self.judge))
    }

    fn faulty_answer(&self, input: &Games, faults: &[usize], _: &mut Solver) -> Searched<String> {
        let faults: Vec<Fault> = faults.iter().map(|&fault| FAULTS[fault].1).collect();
        Ok(Faulty(&faults).solve(&input.0, self.judge))
    }

    fn describe(&self, _: &Games, expected: &str, actual: &str) -> String {
        let same_lines = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
        let (wanted, found) = (expected.lines().nth(same_lines), actual.lines().nth(same_lines));
        let Some((wanted, found)) = wanted.zip(found) else {
            return format!(
                "the output {} after line {same_lines}",
                if found.is_none() { "ends" } else { "should end" }
            );
        };
        let word = wanted.split(' ').zip(found.split(' ')).take_while(|(a, b)| a == b).count();
        let what = match (wanted.split(' ').next(), word) {
            (Some("Move"), 3) => "it takes another cluster, or reports another of its balls",
            (Some("Move"), 5) => "the cluster's size is wrong",
            (Some("Move"), 9) => "the colour is wrong",
            (Some("Move"), 11) => "the points are wrong",
            (Some("Move"), 0) if found.starts_with("Final") => "it stops while a cluster is left",
            (Some("Final"), 0) if found.starts_with("Move") => {
                "it makes an illegal move after the last cluster"
            }
            (Some("Final"), 2) => "the final score is wrong",
            (Some("Final"), 4) => "the number of balls left is wrong",
            _ => "the format differs",
        };
        format!("on line {}, {what}", same_lines + 1)
    }
}
