//! Plain `--rising`: tricks, one-movers, and the stars of Same Game.

use std::collections::HashSet;

use serde_json::json;
use tilefall::generate::{Plan, SameRecipe};
use tilefall::model::mayan::Heading;
use tilefall::model::{Certificate, same};
use tilefall::reference;
use tilefall_model::Dice;

use crate::support::{Sandbox, json_lines, rows};

#[test]
fn no_trick_repeats_and_one_movers_are_few_and_small() {
    let sandbox = Sandbox::new();
    let order = "generate mayan --variant move-the-box --style crafted --moves 1..3 --rising";
    for seed in [1, 2] {
        let set = sandbox.ok(&format!("{order} --count 40 --seed {seed}"), "");
        let (mut tricks, mut one_movers) = (HashSet::new(), Vec::new());
        for line in set.lines() {
            let Ok(Certificate::Mayan(level)) = line.parse() else { panic!("{line}") };
            let (mut board, mut trick) = (*level.puzzle.board(), Vec::new());
            one_movers.extend((level.solution.len() == 1).then_some(board.blocks()));
            for step in level.solution {
                let stages = tilefall_checker::reference::mayan::cascade(&board, step);
                let removed =
                    stages.iter().map(|it| it.removed.iter().flatten().filter(|&&it| it).count());
                let is_swap = board.color(step.target().0, step.target().1).is_some();
                trick.push((is_swap, step.heading() == Heading::Up, removed.collect::<Vec<_>>()));
                board = reference::mayan::play(&board, step).unwrap();
            }
            assert!(tricks.insert(trick), "seed {seed}: {line}");
        }
        assert!(
            (3..=7).contains(&one_movers.len()) && one_movers.iter().all(|&blocks| blocks <= 10)
        );
    }
}

/// The score of a game that keeps the commonest colour for last and is otherwise random.
fn casual_game(start: &same::Board, dice: &mut Dice) -> i64 {
    let kept = (1..=9).max_by_key(|&color| start.cells().iter().filter(|&&it| it == color).count());
    let (backend, mut board, mut cells) = (tilefall::Backend::best(), start.clone(), Vec::new());
    loop {
        let clusters = tilefall::engine::same::clusters(backend, &board);
        let (own, others): (Vec<_>, Vec<_>) =
            clusters.into_iter().partition(|it| Some(it.color) == kept);
        let Some(next) = dice.pick(if others.is_empty() { &own } else { &others }) else {
            return reference::same::replay(start, &cells, same::Scoring::CONTEST).unwrap().score;
        };
        cells.push(next.cell);
        board = tilefall::engine::same::play(backend, &board, next.cell).unwrap().0;
    }
}

#[test]
fn a_casual_player_wins_ever_less_and_can_win_each_level() {
    let (sandbox, mut dice) = (Sandbox::new(), Dice::new(9, 9));
    for order in ["--size 5x5..11x8 --style crafted", "--size 8x8 --colors 4"] {
        let set = sandbox.ok(&format!("generate same {order} --rising --count 16 --seed 2"), "");
        let mut wins = Vec::new();
        for (line, row) in set.lines().zip(rows(&sandbox.ok("report", &*set), b',')) {
            let Ok(Certificate::Same(level)) = line.parse() else { panic!("{line}") };
            let scores = ["greedy_score", "one_star", "two_stars", "par"]
                .map(|it| row[it].parse::<i64>().unwrap());
            assert!(scores.is_sorted() && scores[0] < scores[1], "{scores:?}");
            let won = (0..80).filter(|_| casual_game(&level.board, &mut dice) >= scores[1]).count();
            wins.push(won);
        }
        let quarters: Vec<usize> = wins.chunks(4).map(|levels| levels.iter().sum()).collect();
        assert!(!wins.contains(&0) && quarters.is_sorted_by(|a, b| a > b), "{wins:?}");
        assert!(quarters[0] > 2 * quarters[3], "{wins:?}");
    }
}

#[test]
fn a_plain_set_gets_one_searched_par_in_the_report_the_game_and_the_booklet() {
    let sandbox = Sandbox::new();
    let set = sandbox.ok("generate same --size 9x8 --count 3 --seed 1", "");
    let [game, booklet] =
        ["html", "booklet"].map(|it| sandbox.ok(&format!("export --format {it}"), &*set));
    for row in rows(&sandbox.ok("report", &*set), b',') {
        let [greedy, one, two, par] =
            ["score", "one_star", "two_stars", "par"].map(|it| row[it].parse::<i64>().unwrap());
        assert!(greedy < one && one < two && two < par);
        assert!(booklet.contains(&format!("★ {one} · ★★ {two} ·")));
        assert!(game.contains(&format!("\"stars\":{}", json!([one, two, par]))));
        assert!(
            booklet.contains(&format!("Par {par}<")) && booklet.contains(&format!("score {par}."))
        );
    }
    // The casual player always reaches this par.
    let easy = sandbox.ok("certify same", "RRRGGRRRBBRRY");
    assert!(
        sandbox.ok("report --columns score,one_star,two_stars,par", easy).ends_with("2,3,20,36\n")
    );
    let mut line = json_lines(&set).remove(0);
    let one_star = [json!(0.9), json!("often"), json!(0.1)].map(|rate| {
        line["casual_win_rate"] = rate;
        rows(&sandbox.ok("report", line.to_string()), b',')[0]["one_star"].parse::<i64>().unwrap()
    });
    assert!(one_star.is_sorted_by(|a, b| a < b), "{one_star:?}");
}

#[test]
fn a_campaign_tells_of_its_progress_all_along() {
    let (mut mayan, mut same) = (tilefall::generate::MayanRecipe::new(1), SameRecipe::default());
    (mayan.most_moves, mayan.rising, same.rising) = (Some(3), true, true);
    for plan in [Plan::new(mayan, 1), Plan::new(same, 1)] {
        let (job, mut shares) = (plan.with_count(12).prepare().unwrap(), Vec::new());
        job.get_ready(&Default::default(), |progress| shares.push(progress.share)).unwrap();
        assert!(shares[0] < 0.1 && shares[shares.len() - 1] > 0.8);
        assert!(shares.windows(2).all(|two| (0.0..0.1).contains(&(two[1] - two[0]))));
    }
}
