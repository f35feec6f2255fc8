//! Every column of a report: its name, title, type, value and meaning.
//!
//! The CSV, `select`, the summary, the page and `docs/reports.md` all follow this table.

use serde_json::json;
use tilefall_model::same::{Formula, Penalty};
use tilefall_solver::mayan::theme_names;

use super::column::Kind::{
    Digits, Flag, Real, Share, Size, Text, Themes, Tier, Variant, Whole, Word,
};
use super::column::Source::{Both, Field, Line, Mayan, Players, Same};
use super::column::{Column, TIERS, column, words};
use super::figures::RANDOM_GAMES;

/// The columns of a report, for both games. Later releases only add to the end.
#[rustfmt::skip]
pub static COLUMNS: &[Column] = &[
    column("game", "Game", Text, Line(|line| line.puzzle.game().name().into()),
        "`mayan` or `same`."),
    column("id", "Id", Text, Line(|line| line.puzzle.board_id().to_string().into()),
        "The board's id."),
    column("moves", "Moves", Whole, Both(|it| it.study.analysis.puzzle.moves().into(), |it| it.claims.solution.len().into()),
        "The length of the line's solution, which in Mayan is the shortest."),
    column("blocks", "Blocks", Whole, Both(|it| it.study.analysis.puzzle.board().blocks().into(), |it| it.claims.board.balls().into()),
        "Blocks or balls on the starting board, without stones."),
    column("colors", "Colours", Whole, Both(|it| it.study.analysis.puzzle.board().colors().into(), |it| it.claims.board.colors().into()),
        "Colours on the starting board."),
    column("solutions", "Solutions", Whole, Mayan(|it| it.study.analysis.solutions.into()),
        "Different sequences of that many distinct moves that clear the board."),
    column("first_moves", "First moves", Whole, Mayan(|it| it.study.analysis.first_moves.into()),
        "Distinct moves on the starting board."),
    column("winning_first_moves", "Winning first moves", Whole, Mayan(|it| it.study.analysis.winning_first_moves.into()),
        "First moves that begin a shortest solution."),
    column("random_win_probability", "Random wins", Share, Mayan(|it| it.study.analysis.random_win_probability.into()),
        "The exact chance of winning by picking uniformly among the distinct moves."),
    column("difficulty_bits", "Difficulty (bits)", Real, Mayan(|it| it.study.analysis.difficulty_bits().into()),
        "Each bit halves the chance that random moves win: at 10, one game in 1,024 does."),
    column("entropy_bits", "Entropy (bits)", Real, Mayan(|it| it.study.analysis.entropy_bits.into()),
        "The least, over shortest solutions, of the sum of log₂(distinct moves) over the boards that it moves from."),
    column("greedy_win_probability", "Greedy wins", Share, Mayan(|it| it.study.analysis.greedy_win_probability.into()),
        "The exact chance of winning by picking uniformly among the moves that remove most blocks."),
    column("quiet_moves", "Quiet moves", Whole, Mayan(|it| it.study.analysis.quiet_moves.into()),
        "The fewest moves that remove nothing in any shortest solution. The line's own may have more."),
    column("longest_cascade", "Longest cascade", Whole, Mayan(|it| it.study.analysis.longest_cascade.into()),
        "The most rounds of removal that one move sets off in any shortest solution."),
    column("tier", "Tier", Tier, Both(|it| tier(it.study.rating, [3.0, 4.5, 6.0, 7.5]).into(), |it| tier(it.rating, [4.0, 5.5, 7.0, 9.0]).into()),
        "A band of the rating: easy, then medium, hard, expert and extreme. In Mayan those start at 3, 4.5, 6 and 7.5, and in Same Game at 4, 5.5, 7 and 9."),
    column("seed", "Seed", Digits, Line(|line| line.puzzle.origin().seed().map(|seed| seed.to_string()).into()),
        "The generator's seed, if the puzzle was generated."),
    column("index", "Index", Digits, Line(|line| line.puzzle.origin().index().map(|index| index.to_string()).into()),
        "Its candidate's number under that seed."),
    column("board", "Board", Text, Both(|it| json!(it.study.analysis.puzzle.board().numbers()).to_string().into(), |it| it.claims.board.rows().join("/").into()),
        "In Mayan the columns as JSON; in Same Game the rows, top first, joined by `/`."),
    column("solution", "Solution", Text, Both(|it| list(it.study.analysis.solution.iter().map(|step| step.numbers())).into(), |it| list(it.claims.solution.iter().map(|cell| [cell.row, cell.column])).into()),
        "The line's moves as JSON."),
    column("size", "Size", Size, Same(|it| it.claims.board.size().to_string().into()),
        "Columns by rows, as `15x10`."),
    column("clusters", "Clusters", Whole, Same(|it| it.clusters.len().into()),
        "Groups of two or more on the starting board."),
    column("lone_balls", "Lone balls", Whole, Same(|it| (it.claims.board.balls() - it.clusters.iter().sum::<usize>()).into()),
        "Balls that start in no cluster."),
    column("largest_cluster", "Largest cluster", Whole, Same(|it| it.clusters.iter().copied().max().unwrap_or(0).into()),
        "The balls of the largest starting cluster."),
    column("greedy_score", "Greedy score", Whole, Same(|it| it.claims.greedy.score.into()),
        "What always taking the largest cluster scores, before any penalty."),
    column("greedy_moves", "Greedy moves", Whole, Same(|it| it.claims.greedy.moves.into()),
        "The length of that game."),
    column("greedy_remaining", "Greedy leftovers", Whole, Same(|it| it.claims.greedy.remaining.into()),
        "The balls that it leaves."),
    column("score", "Score", Whole, Same(|it| it.claims.score.into()),
        "What the line's solution scores, with any bonus or penalty."),
    column("cleared", "Cleared", Flag, Same(|it| it.claims.cleared.into()),
        "1 if the line's solution empties the board."),
    column("score_to_greedy", "Score to greedy", Real, Same(|it| (it.greedy > 0).then(|| it.claims.score as f64 / it.greedy as f64).into()),
        "The score divided by that of greedy play, both after the penalty. Empty unless greedy play ends above 0."),
    column("random_games", "Random games", Whole, Same(|_| RANDOM_GAMES.into()),
        "The size of a sample of games, on fixed dice, in which each move is drawn uniformly from the clusters."),
    column("random_mean_score", "Random score", Real, Same(|it| it.random_scores.mean.into()),
        "The mean score of those games, before any penalty."),
    column("random_mean_score_low", "Random score at least", Real, Same(|it| it.random_scores.interval().0.into()),
        "The lower end of that mean's 95% interval, by the normal approximation."),
    column("random_mean_score_high", "Random score at most", Real, Same(|it| it.random_scores.interval().1.into()),
        "Its upper end."),
    column("random_clear_rate", "Random clears", Share, Same(|it| it.random_clears[0].into()),
        "The share of games of random moves that empty the board."),
    column("random_clear_rate_low", "Random clears at least", Share, Same(|it| it.random_clears[1].into()),
        "The lower end of that share's 95% Wilson interval."),
    column("random_clear_rate_high", "Random clears at most", Share, Same(|it| it.random_clears[2].into()),
        "Its upper end."),
    column("par", "Par", Whole, Same(|it| it.stars.map(|stars| stars[2]).into()),
        "The best known score under the line's own rules, which earns three stars: the line's score, unless a search finds a better one."),
    column("par_gap", "Par above greedy", Whole, Same(|it| it.stars.map(|stars| stars[2] - it.greedy).into()),
        "The par minus the score of greedy play, both after the penalty."),
    column("name", "Name", Text, Field,
        "The line's `name` field."),
    column("variant", "Variant", Variant, Mayan(|it| it.study.analysis.puzzle.board().variant().to_string().into()),
        "Columns by rows, and `vertical` if blocks also swap upward."),
    column("ideas", "Ideas", Whole, Mayan(|it| it.study.ideas.len().into()),
        "Solutions that still differ when the order and height of their moves are ignored, up to 1,000."),
    column("finale", "Finale", Whole, Mayan(|it| it.study.finale.into()),
        "The fewest blocks that the last move of a shortest solution removes."),
    column("decoys", "Decoys", Whole, Mayan(|it| it.study.decoys.into()),
        "First moves that remove blocks, but begin no shortest solution."),
    column("peaks", "Peaks", Whole, Mayan(|it| it.outline.peaks().into()),
        "Summits in the outline of the pile, stones included. A plateau counts once."),
    column("symmetric", "Symmetric", Flag, Mayan(|it| it.outline.is_symmetric().into()),
        "1 if the heights of the pile read the same both ways."),
    column("themes", "Themes", Themes, Mayan(|it| theme_names(it.study.themes).collect::<Vec<_>>().join(" ").into()),
        "What every shortest solution needs: a push into an empty cell; a swap; a fall; a cascade; a quiet move (setup), even with a match on offer (restraint); an upward swap; a pull from under a block; a drop of three rows; a bridge between two alike; a stone's move; a cross; five in a line; a double of colours; a chain of four."),
    column("rating", "Rating", Real, Both(|it| it.study.rating.into(), |it| it.rating.into()),
        "Difficulty for a model of a human player. In Mayan it is the moves, and up to 2 more the less that player is drawn to them. In Same Game it is a point more for twice the moves, or twice the balls left."),
    column("level", "Level", Whole, Line(|line| line.level.into()),
        "The puzzle's place in its set, from 1."),
    column("stones", "Stones", Whole, Mayan(|it| it.study.analysis.puzzle.board().stones().into()),
        "Stones on the board."),
    column("penalty", "Penalty", Word(words::<Penalty>), Same(|it| it.claims.scoring.penalty.name().into()),
        "What leftover balls cost: `none`, `per-color` or `total`."),
    column("one_star", "One star", Whole, Same(|it| it.stars.map(|stars| stars[0]).into()),
        "The score that earns one star, and wins: what a casual player reaches in half their games, or in the share that the line's `casual_win_rate` names."),
    column("two_stars", "Two stars", Whole, Same(|it| it.stars.map(|stars| stars[1]).into()),
        "The score that earns two stars: what that player reaches in one game of fifty."),
    column("scoring", "Scoring", Word(words::<Formula>), Same(|it| it.claims.scoring.formula.name().into()),
        "What a group of n balls earns."),
    column("bonus", "Bonus", Whole, Same(|it| i64::from(it.claims.scoring.bonus).into()),
        "What an empty board earns."),
    column("chapter", "Chapter", Text, Field,
        "The line's `chapter` field."),
    column("introduces", "Introduces", Text, Field,
        "The theme that the level teaches in a campaign."),
    column("note", "Note", Text, Field,
        "The line's `note` field."),
];

/// The columns that a playtest appends.
#[rustfmt::skip]
pub static PLAYTEST_COLUMNS: &[Column] = &[
    column("players", "Players", Whole, Players(|tally| tally.map_or(0, |it| it.players).into()),
        "Those who made a move or asked for a hint."),
    column("solve_rate", "Solved by", Share, Players(|tally| tally.map(|it| it.solve_rate[0]).into()),
        "The share of them who won, with or without hints."),
    column("solve_rate_low", "Solved by at least", Share, Players(|tally| tally.map(|it| it.solve_rate[1]).into()),
        "The lower end of that share's 95% Wilson interval."),
    column("solve_rate_high", "Solved by at most", Share, Players(|tally| tally.map(|it| it.solve_rate[2]).into()),
        "Its upper end."),
    column("median_seconds", "Median seconds", Real, Players(|tally| tally.map(|it| it.median_seconds).into()),
        "Until a player first won, or gave up."),
    column("median_attempts", "Median attempts", Real, Players(|tally| tally.map(|it| it.median_attempts).into()),
        "Starts and restarts until then."),
    column("hint_rate", "Used hints", Share, Players(|tally| tally.map(|it| it.hint_rate).into()),
        "The share of players who took a hint."),
];

/// `starts` are the ratings at which the tiers after the first begin.
fn tier(rating: f64, starts: [f64; TIERS.len() - 1]) -> &'static str {
    TIERS[starts.partition_point(|&start| start <= rating)]
}

fn list<T: serde::Serialize>(items: impl Iterator<Item = T>) -> String {
    json!(items.collect::<Vec<_>>()).to_string()
}
