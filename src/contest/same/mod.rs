//! Same Game as a contest problem.

mod boards;
mod faults;

use self::faults::{FAULTS, Fault};
use super::problem::{Aim, Problem, Searched, tidy};
use crate::dice::Dice;
use crate::formats::same::{Judge, transcript};
use crate::model::same::{Board, Playthrough, Size};
use crate::solve::mayan::Solver;
use crate::{Backend, engine, reference};

const LONG_GAME: usize = 51;
const MANY_GAMES: usize = 30;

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

/// The boards of one input file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Games(pub(super) Vec<Board>);

impl Games {
    fn played(&self) -> Vec<Playthrough> {
        self.0.iter().map(|board| engine::same::greedy(Backend::best(), board)).collect()
    }
}

fn text(games: impl IntoIterator<Item = Playthrough>) -> String {
    let bytes: Vec<u8> =
        (1..).zip(games).flat_map(|(number, game)| transcript(number, &game, Judge::Poj)).collect();
    String::from_utf8_lossy(&bytes).into()
}

impl Problem for Games {
    /// Games, moves, and balls that are not part of the pattern without moves.
    type Size = (usize, usize, usize);

    fn aims() -> Vec<Aim> {
        let faults = FAULTS.iter().map(|&(name, _)| Aim { name, is_fault: true });
        faults.chain(KINDS.iter().map(|&(name, _)| Aim { name, is_fault: false })).collect()
    }

    fn draw(aim: usize, dice: &mut Dice, _: &mut Solver) -> Searched<Option<Self>> {
        // The first two kinds, and the fault that needs a long game, do not come up by chance.
        let kind = aim.checked_sub(FAULTS.len());
        let games = if kind == Some(1) { MANY_GAMES } else { dice.between(1, 4) };
        let mut boards: Vec<Board> = (0..games).map(|_| boards::draw(dice)).collect();
        if kind == Some(0) || matches!(FAULTS.get(aim), Some((_, Fault::MostMoves(_)))) {
            boards.push(boards::long_game(dice));
        }
        Ok(Some(Self(boards)))
    }

    fn draw_small(dice: &mut Dice, _: &mut Solver) -> Searched<Option<Self>> {
        Ok(Some(Self(vec![boards::patches(dice.below(4), dice)])))
    }

    fn serves(&self, aims: &[usize], _: &mut Solver) -> Searched<Vec<usize>> {
        let games = self.played();
        let expected = text(games.clone());
        let serves = |&aim: &usize| match FAULTS.get(aim) {
            Some((_, fault)) => fault.solve(&self.0) != expected,
            None => KINDS[aim - FAULTS.len()].1(&games),
        };
        Ok(aims.iter().copied().filter(serves).collect())
    }

    fn input(&self) -> String {
        self.0.iter().fold(format!("{}\n", self.0.len()), |text, board| format!("{text}\n{board}"))
    }

    fn answer(&self, _: &mut Solver) -> Searched<String> {
        Ok(text(self.played()))
    }

    fn reference_answer(&self) -> Searched<String> {
        Ok(text(self.0.iter().map(reference::same::greedy)))
    }

    fn size(&self) -> Self::Size {
        let height = Size::CONTEST.height();
        let is_odd =
            |&(cell, &color): &(usize, &u8)| color != boards::inert(cell / height, cell % height);
        let odd_balls =
            self.0.iter().flat_map(|board| board.cells().iter().enumerate()).filter(is_odd).count();
        (self.0.len(), self.played().iter().map(|game| game.moves.len()).sum(), odd_balls)
    }

    fn variations(&self) -> Vec<Self> {
        let games = &self.0;
        let mut all: Vec<Self> =
            [1, 2].iter().flat_map(|&few| games.windows(few)).map(|few| Self(few.into())).collect();
        for index in 0..games.len() {
            let replaced = |by: &[Board]| Self([&games[..index], by, &games[index + 1..]].concat());
            all.extend((games.len() > 1).then(|| replaced(&[])));
            all.extend(
                boards::variations(&games[index])
                    .into_iter()
                    .filter(|_| games.len() <= 4)
                    .map(|board| replaced(&[board])),
            );
        }
        all
    }

    fn picture(&self) -> String {
        let draw = |(number, board)| {
            format!("Game {number}\n{}", crate::view::Frame::from(board).draw(false))
        };
        (1..).zip(&self.0).map(draw).collect()
    }

    fn diagnose(&self, expected: &str, actual: &str) -> String {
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

    fn explain(&self, actual: &str, _: &mut Solver) -> Vec<&'static str> {
        FAULTS
            .iter()
            .filter(|(_, fault)| tidy(&fault.solve(&self.0)) == actual)
            .map(|&(name, _)| name)
            .collect()
    }
}
