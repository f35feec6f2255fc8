//! What a Same Game score is worth, in the report and in the playable page alike.
//!
//! The measure is a casual player, who keeps the commonest colour for last and otherwise plays at
//! random. A careful player is the same one with many tries.

use tilefall_model::same::{MAX_COLORS, Playthrough};
use tilefall_model::{OutOfBudget, SameCertificate, sort};
use tilefall_solver::engine::same::greedy_under;
use tilefall_solver::same::{casual_scores, par};
use tilefall_solver::{Backend, Resources};

/// The field in which a line may say what share of the casual player's games are to win.
pub(crate) const WIN_RATE: &str = "casual_win_rate";
const USUAL_WIN_RATE: f64 = 0.5;
const GAMES: usize = 400;
/// Half the time, the best of 35 casual games is among this share of the best.
const CAREFUL_SHARE: f64 = 0.02;
/// A few milliseconds a board.
const PAR_WORK: u64 = 10_000;

/// What greedy play scores under the line's own rules.
pub fn greedy_score(backend: Backend, claims: &SameCertificate) -> i64 {
    greedy_under(backend, &claims.board, claims.scoring).score
}

/// A game that beats the line's own, and so is its par. A line that came with a searched game is
/// searched again only with `more_work`.
pub fn better_game(
    claims: &SameCertificate,
    more_work: Option<u64>,
    resources: &Resources,
) -> Result<Option<Playthrough>, OutOfBudget> {
    let is_searched = claims.optimal == Some(true)
        || !claims.origin.value()["parameters"]["par"].is_null()
            && claims.score > greedy_score(resources.backend(), claims);
    let mut best: Option<Playthrough> = None;
    for work in (!is_searched).then_some(PAR_WORK).into_iter().chain(more_work) {
        let game = par(&claims.board, work, claims.scoring, resources)?;
        if game.score > best.as_ref().map_or(claims.score, |best| best.score) {
            best = Some(game);
        }
    }
    Ok(best)
}

/// The scores that earn one, two and three stars.
pub fn scores(backend: Backend, claims: &SameCertificate, par: i64) -> [i64; 3] {
    let casual = casual_scores(backend, &claims.board, GAMES, claims.scoring);
    let greedy = Some(greedy_score(backend, claims)).filter(|&greedy| greedy < par);
    let stated = claims.user_fields.json(WIN_RATE).and_then(|rate| rate.parse().ok());
    let rate = stated.filter(|rate| (0.0..=1.0).contains(rate)).unwrap_or(USUAL_WIN_RATE);
    let mut one = bar(&casual, rate, greedy).0;
    if one >= par - (par - greedy.unwrap_or(par)) / 5 {
        // The same games win with a lower bar, which leaves room for the other stars.
        let losers = casual.iter().copied().filter(|&score| score < one.min(par));
        one = losers.chain(greedy).max().map_or(one.min(par - par.abs() / 2), |score| score + 1);
    }
    let (careful, room) = (bar(&casual, CAREFUL_SHARE, Some(one)).0, (par - one) / 8);
    let is_between = (one + room..par - room).contains(&careful) && casual.contains(&careful);
    [one, if is_between { careful } else { par - (par - one) / 2 }, par]
}

/// How far from `rate` the casual player's wins would stay on this board, by a small sample. Greedy
/// play may outscore that player, a small board has few different scores, and with two commonest
/// colours all may depend on which one is kept.
pub(crate) fn misfit(backend: Backend, claims: &SameCertificate, rate: f64) -> f64 {
    let mut balls = [0; MAX_COLORS + 1];
    claims
        .board
        .cells()
        .iter()
        .for_each(|&color| balls[usize::from(color)] += usize::from(color > 0));
    sort::by(&mut balls, Ord::cmp);
    if balls[MAX_COLORS] == balls[MAX_COLORS - 1] {
        return 1.0;
    }
    let casual = casual_scores(backend, &claims.board, GAMES / 8, claims.scoring);
    (bar(&casual, rate, Some(greedy_score(backend, claims))).1 - rate).abs()
}

/// The score above `floor` that most nearly `share` of the `sorted` games reach, and the share that do.
fn bar(sorted: &[i64], share: f64, floor: Option<i64>) -> (i64, f64) {
    let lowest = floor.map_or(i64::MIN, |floor| floor + 1);
    let firsts = (0..sorted.len()).filter(|&at| at == 0 || sorted[at - 1] < sorted[at]);
    firsts
        .filter(|&at| sorted[at] >= lowest)
        .map(|at| (sorted[at], (sorted.len() - at) as f64 / sorted.len() as f64))
        .min_by(|a, b| (a.1 - share).abs().total_cmp(&(b.1 - share).abs()))
        .unwrap_or((lowest, 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_a_score_that_was_reached_unless_none_beats_the_floor() {
        let games = [1, 2, 2, 2, 2, 2, 5, 7, 9, 9];
        assert_eq!(bar(&games, 0.5, None), (5, 0.4));
        assert_eq!(bar(&games, 0.8, None), (2, 0.9));
        assert_eq!(bar(&games, 0.8, Some(5)), (7, 0.3));
        assert_eq!(bar(&games, 0.8, Some(20)), (21, 0.0));
    }
}
