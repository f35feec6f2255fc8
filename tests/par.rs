//! Best play, proven optima and pars, checked on the reference rules.

#![cfg(feature = "cli")]

use std::collections::HashMap;
use std::time::Duration;

use assert_cmd::Command;
use tilefall::generate::{Plan, SameRecipe, generate};
use tilefall::model::same::{Board, Penalty, Playthrough};
use tilefall::model::{Certificate, SameCertificate};
use tilefall::reference::same as reference;
use tilefall::solve::same::{Budget, Effort, exact, optimize, par};
use tilefall::{Backend, OutOfBudget, Resources};

fn alone() -> Resources {
    Resources::default().with_threads(1)
}

fn boards(size: &str, colors: usize, count: u64) -> Vec<Board> {
    let mut recipe = SameRecipe::default();
    (recipe.size, recipe.colors) = (size.parse().unwrap(), colors);
    let mut boards = Vec::new();
    generate(&Plan::new(recipe, 8).with_count(count), &alone(), |certificate| {
        boards.push(same(certificate).board);
        Ok(())
    })
    .unwrap();
    boards
}

fn same(certificate: Certificate) -> SameCertificate {
    let Certificate::Same(certificate) = certificate else { panic!("not Same Game") };
    certificate
}

fn text(boards: &[Board]) -> String {
    boards.iter().map(|board| format!("{board}\n")).collect()
}

fn tilefall(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilefall"));
    command.args(args.split(' '));
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn verified(set: &str) -> Vec<SameCertificate> {
    tilefall("verify -").write_stdin(set).assert().success();
    set.lines().map(|line| same(line.parse().unwrap())).collect()
}

fn assert_legal(board: &Board, game: &Playthrough, penalty: Penalty) {
    assert_eq!(&reference::replay(board, &game.cells(), penalty).unwrap(), game, "\n{board}");
}

/// The best score and whether the board can be cleared, by playing every game.
fn unpruned(
    board: &Board,
    penalty: Penalty,
    seen: &mut HashMap<Board, (i64, bool)>,
) -> (i64, bool) {
    if let Some(&known) = seen.get(board) {
        return known;
    }
    let after = reference::clusters(board).into_iter().map(|cluster| {
        let (score, clearable) =
            unpruned(&reference::play(board, cluster.cell).unwrap().0, penalty, seen);
        (score + (cluster.balls as i64 - 2).pow(2), clearable)
    });
    let best = after.reduce(|a, b| (a.0.max(b.0), a.1 || b.1));
    let best = best.unwrap_or_else(|| {
        (reference::replay(board, &[], penalty).unwrap().score, board.balls() == 0)
    });
    seen.insert(board.clone(), best);
    best
}

#[test]
fn exact_search_agrees_with_unpruned_search() {
    let shapes = [
        ("3x3", 2),
        ("4x4", 3),
        ("5x5", 3),
        ("6x4", 2),
        ("6x5", 4),
        ("2x16", 4),
        ("20x1", 3),
        ("5x5", 9),
    ];
    let mut clearable = [0; 2];
    for board in shapes.into_iter().flat_map(|(size, colors)| boards(size, colors, 25)) {
        for &penalty in Penalty::ALL {
            let expected = unpruned(&board, penalty, &mut HashMap::new());
            clearable[usize::from(expected.1)] += 1;
            for backend in Backend::available() {
                let optimum = exact(&board, penalty, &alone().with_backend(backend)).unwrap();
                assert_eq!(
                    (optimum.game.score, optimum.clearable),
                    expected,
                    "{penalty:?}\n{board}"
                );
                assert_legal(&board, &optimum.game, penalty);
            }
        }
    }
    assert!(clearable.iter().all(|&count| count > 100), "{clearable:?}");
}

#[test]
fn a_board_can_be_clearable_although_its_best_game_leaves_balls() {
    // Taking the green column joins the reds, but leaves the green ball in the corner alone.
    let mut rows = vec![".RRRGRRR"; 15];
    rows.push("GRRRGRRR");
    let optimum = exact(&Board::from_rows(&rows).unwrap(), Penalty::None, &alone()).unwrap();
    let Playthrough { score, remaining, .. } = optimum.game;
    assert_eq!((score, remaining, optimum.clearable), (14 * 14 + 94 * 94, 1, true));
}

#[test]
fn boards_without_a_move_are_answered() {
    for (row, score, clearable) in [("..", 1000, true), ("R.", 0, false), ("RG", 0, false)] {
        let board = Board::from_rows(&[row]).unwrap();
        let optimum = exact(&board, Penalty::None, &alone()).unwrap();
        assert_eq!((optimum.game.score, optimum.clearable), (score, clearable));
        assert_eq!(par(&board, 0, &alone()), Ok(optimum.game));
    }
    let checkered = Board::from_rows(&["RGRGRGRG", "GRGRGRGR"].repeat(4)).unwrap();
    assert_eq!(par(&checkered, u64::MAX, &alone()).unwrap().remaining, 64);
}

#[test]
fn a_limit_is_never_taken_for_an_answer() {
    let board = &boards("15x15", 5, 1)[0];
    let (small, late, stopped) =
        (alone().with_memory(1 << 16), alone().with_time_limit(Duration::ZERO), alone());
    stopped.interrupt();
    for (resources, limit) in [
        (small, OutOfBudget::Memory),
        (late, OutOfBudget::Time),
        (stopped, OutOfBudget::Interrupted),
    ] {
        assert_eq!(exact(board, Penalty::None, &resources), Err(limit));
        assert_eq!(par(board, 1_000_000, &resources), Err(limit));
        let attempt =
            optimize(board, 1, &Effort::new(Budget::Work(1_000_000)), &resources, |_, _| {});
        assert_eq!((attempt.cut_short, attempt.certificate.optimal), (Some(limit), None));
        assert!(attempt.certificate.score >= attempt.certificate.greedy.score);
    }
}

#[test]
fn a_par_is_legal_and_never_below_greedy_play() {
    let shapes = [
        ("15x10", 3),
        ("15x15", 5),
        ("32x16", 2),
        ("32x16", 9),
        ("16x16", 7),
        ("1x16", 2),
        ("7x7", 4),
    ];
    for board in shapes.into_iter().flat_map(|(size, colors)| boards(size, colors, 2)) {
        for work in [0, 1, 20_000] {
            let game = par(&board, work, &alone()).unwrap();
            assert_legal(&board, &game, Penalty::None);
            assert!(game.score >= reference::greedy(&board).score);
        }
    }
}

#[test]
fn the_search_finds_most_optima_of_boards_that_it_does_not_prove() {
    let found = boards("7x6", 3, 20).into_iter().filter(|board| {
        par(board, 20_000, &alone()).unwrap().score
            == exact(board, Penalty::None, &alone()).unwrap().game.score
    });
    assert!(found.count() >= 17);
}

#[test]
fn work_gives_the_same_bytes_under_any_resources() {
    let input = text(&[boards("15x15", 5, 1), boards("20x8", 3, 1), boards("5x5", 3, 1)].concat());
    let run = |limits| {
        stdout(tilefall(&format!("optimize --work 200000 --seed 3 {limits}")).write_stdin(&*input))
    };
    let set = run("--threads 1");
    assert_eq!(set, run("--threads 2 --memory 64"));
    assert_eq!(set, run("--threads 5 --backend portable"));
    let optimal: Vec<_> = verified(&set).iter().map(|found| found.optimal).collect();
    assert_eq!(optimal, [None, None, Some(true)]);
}

#[test]
fn timed_runs_verify_under_every_penalty() {
    let input = text(&[boards("12x12", 8, 1), boards("6x5", 4, 2)].concat());
    for (name, &penalty) in ["none", "per-color", "total"].iter().zip(Penalty::ALL) {
        let set = stdout(
            tilefall(&format!("optimize --seconds 0.05 --penalty {name}")).write_stdin(&*input),
        );
        let found = verified(&set);
        assert_eq!(found.len(), 3);
        assert!(found.iter().all(|found| found.penalty == penalty));
    }
}

#[test]
fn exact_proves_a_larger_board_or_exits_3() {
    let found =
        verified(&stdout(tilefall("optimize --exact").write_stdin(text(&boards("7x6", 4, 1)))));
    assert!(found[0].optimal == Some(true) && found[0].clearable.is_some());

    let folder = tempfile::tempdir().unwrap();
    for limit in ["--work 1000", "--memory 1", "--seconds 0.01", "--time-limit 0.3"] {
        let mut command = tilefall(&format!("optimize --exact {limit} -o set"));
        command.current_dir(&folder).write_stdin(text(&boards("15x15", 5, 1))).assert().code(3);
        assert!(!folder.path().join("set").exists());
        let partial = std::fs::read_to_string(folder.path().join("set.partial")).unwrap();
        assert_eq!(verified(&partial)[0].optimal, None);
    }
}

#[test]
fn bad_requests_exit_2() {
    for args in [
        "optimize --work 0",
        "optimize --seconds 0",
        "optimize --work 5 --seconds 1",
        "optimize --penalty some",
        "optimize no-such-file",
        "generate same --count 1 --par 0",
        "generate same --count 1 --gap 9..1",
    ] {
        tilefall(args).write_stdin("RR\n").assert().code(2);
    }
    tilefall("optimize").write_stdin("RR\nR\n").assert().code(2);
}

#[test]
fn generated_boards_carry_their_par() {
    let command = "generate same --count 4 --seed 1 --size 10x8";
    let plain = stdout(&mut tilefall(command));
    assert!(!plain.contains("par\"") && !plain.contains("gap"));
    let with_par = verified(&stdout(&mut tilefall(&format!("{command} --par 5000"))));
    for (plain, found) in verified(&plain).iter().zip(&with_par) {
        assert_eq!(plain.board, found.board);
        assert_eq!(found.score, par(&found.board, 5000, &alone()).unwrap().score);
        assert!(found.origin.as_json().contains(r#""par":5000"#));
    }
}

#[test]
fn the_gap_selects_clearable_boards() {
    let command = "generate same --count 5 --seed 1 --size 8x8 --colors 4 --clearable --par 3000 --gap 1100..1200";
    let set = stdout(&mut tilefall(&format!("{command} --threads 1")));
    assert_eq!(set, stdout(&mut tilefall(&format!("{command} --threads 3"))));
    let found = verified(&set);
    assert_eq!(found.len(), 5);
    assert!(
        found
            .iter()
            .all(|found| found.cleared
                && (1100..=1200).contains(&(found.score - found.greedy.score)))
    );
    tilefall("generate same --count 1 --seed 1 --size 3x3 --gap 5000").assert().code(3);
}
