//! The strategy that most people find: keep the commonest colour for last.

use std::cmp::Reverse;

use tilefall_model::Dice;
use tilefall_model::same::{Board, Cell, MAX_COLORS, Playthrough, Scoring};
use tilefall_model::sort;

use crate::Backend;
use crate::engine::same::{clusters, play, replay, sparing_scores};

/// The first of equals.
fn commonest_color(board: &Board) -> u8 {
    let balls = |color: u8| board.cells().iter().filter(|&&ball| ball == color).count();
    (1..=MAX_COLORS as u8).min_by_key(|&color| Reverse(balls(color))).unwrap_or(1)
}

/// What a player who knows only this strategy, and otherwise plays at random, scores in so many
/// games, lowest first. Every board gets the same dice, so they depend on the board alone.
pub fn casual_scores(backend: Backend, board: &Board, games: usize, scoring: Scoring) -> Vec<i64> {
    let (kept, dice) = (commonest_color(board), &mut Dice::new(0, 2));
    let mut scores = sparing_scores(backend, board, kept, games, scoring, dice);
    sort::by_key(&mut scores, |&score| score);
    scores
}

/// Takes the largest cluster of another colour while there is one, the first of equals.
pub(super) fn hoard(backend: Backend, start: &Board, scoring: Scoring) -> Playthrough {
    let kept = commonest_color(start);
    let (mut board, mut cells) = (start.clone(), Vec::<Cell>::new());
    while let Some(next) =
        clusters(backend, &board).into_iter().min_by_key(|it| (it.color == kept, Reverse(it.balls)))
        && let Some((after, _)) = play(backend, &board, next.cell)
    {
        cells.push(next.cell);
        board = after;
    }
    replay(backend, start, &cells, scoring)
}

#[cfg(test)]
mod tests {
    use tilefall_model::same::{Penalty, Size};

    use super::*;
    use crate::engine::same::random_board;

    #[test]
    fn casual_games_are_those_of_the_definition() {
        let (backend, scoring) =
            (Backend::best(), Scoring { penalty: Penalty::Total, ..Scoring::CONTEST });
        for (width, colors) in [(4, 2), (9, 3), (15, 5), (20, 9)] {
            let start = random_board(Size::new(width, 6).unwrap(), colors, &mut Dice::new(1, 0));
            let (kept, mut dice) = (commonest_color(&start), Dice::new(0, 2));
            let game = |_| {
                let (mut board, mut cells) = (start.clone(), Vec::new());
                loop {
                    let (own, others): (Vec<_>, Vec<_>) =
                        clusters(backend, &board).into_iter().partition(|it| it.color == kept);
                    let Some(next) = dice.pick(if others.is_empty() { &own } else { &others })
                    else {
                        return replay(backend, &start, &cells, scoring).score;
                    };
                    cells.push(next.cell);
                    board = play(backend, &board, next.cell).unwrap().0;
                }
            };
            let mut expected: Vec<i64> = (0..20).map(game).collect();
            expected.sort_unstable();
            assert_eq!(casual_scores(backend, &start, 20, scoring), expected);
        }
    }
}
