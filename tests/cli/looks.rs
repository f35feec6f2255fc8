//! What crafted levels look like, and levels made to an outline or after others.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::support::{Sandbox, json_lines};

type Columns = Vec<Vec<i64>>;

const CRAFTED: &str = "generate mayan --variant move-the-box --style crafted";
const STONE: i64 = -1;

fn columns(line: &Value) -> Columns {
    serde_json::from_value(line["board"].clone()).unwrap()
}

fn boards(set: &str) -> Vec<Columns> {
    json_lines(set).iter().map(columns).collect()
}

fn pile(board: &Columns) -> &[Vec<i64>] {
    let is_used = |column: &Vec<i64>| !column.is_empty();
    &board[board.iter().position(is_used).unwrap()..=board.iter().rposition(is_used).unwrap()]
}

fn heights(board: &Columns) -> Vec<usize> {
    board.iter().map(Vec::len).collect()
}

#[test]
fn crafted_levels_come_in_threes_with_gaps_and_patterns_as_often_as_peoples() {
    let boards =
        boards(&Sandbox::new().ok(&format!("{CRAFTED} --moves 2..3 --count 400 --seed 7"), ""));
    let percent =
        |is_counted: fn(&Columns) -> bool| boards.iter().filter(|it| is_counted(it)).count() / 4;
    let in_threes = percent(|board| {
        let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
        board.iter().flatten().for_each(|&color| *counts.entry(color).or_default() += 1);
        counts.values().all(|count| count % 3 == 0)
    });
    let split = percent(|board| pile(board).iter().any(Vec::is_empty));
    let mirrored = percent(|board| pile(board).iter().eq(pile(board).iter().rev()));
    assert!(
        (65..=85).contains(&in_threes) && (8..=20).contains(&split) && mirrored >= 10,
        "{in_threes} {split} {mirrored}"
    );
}

#[test]
fn no_crafted_level_can_spare_its_stones_and_most_lie_inside() {
    let sandbox = Sandbox::new();
    let set = sandbox.ok(&format!("{CRAFTED} --moves 1..3 --stones 1..2 --count 150 --seed 5"), "");
    let (mut stones, mut covered, mut bare) = (0, 0, String::new());
    for line in json_lines(&set) {
        let mut board = columns(&line);
        for column in &mut board {
            let top = column.iter().rposition(|&cell| cell != STONE).unwrap_or(0);
            stones += column.iter().filter(|&&cell| cell == STONE).count();
            covered += column[..top].iter().filter(|&&cell| cell == STONE).count();
            column.retain(|&cell| cell != STONE);
        }
        // Others are no puzzles, and the reader stops after a few of those.
        let cell = |x: usize, y: usize| board.get(x).and_then(|column| column.get(y));
        let starts_run = |(x, y)| {
            cell(x, y).is_some()
                && [(1, 0), (0, 1)]
                    .iter()
                    .any(|(dx, dy)| (1..3).all(|n| cell(x + n * dx, y + n * dy) == cell(x, y)))
        };
        if !(0..7).flat_map(|x| (0..9).map(move |y| (x, y))).any(starts_run) {
            bare += &format!(
                "{}\n",
                json!({"board": board, "moves": line["moves"], "was": line["moves"]})
            );
        }
    }
    assert!(stones >= 150 && 4 * covered > 3 * stones, "{covered} of {stones}");
    assert!(bare.lines().count() > 50);
    let certified = sandbox.run("certify mayan --variant move-the-box", bare).expect(1, "").out;
    assert!(json_lines(&certified).iter().all(|line| line["moves"] != line["was"]), "{certified}");
}

#[test]
fn an_outline_is_filled_exactly() {
    let sandbox = Sandbox::new();
    for (order, outline) in [
        ("--outline 0,2,4,3,0 --moves 1..3", &[0, 2, 4, 3, 0][..]),
        (
            "--outline 3,5,0,4 --moves 3 --variant move-the-box --style crafted",
            &[0, 3, 5, 0, 4, 0, 0],
        ),
        ("--outline 4,4,4,4,4 --moves 4 --stones 1..2 --colors 4", &[4; 5]),
        ("--outline 2,4,4,2 --moves 1..3 --rising", &[2, 4, 4, 2, 0]),
    ] {
        let set = sandbox.ok(&format!("generate mayan {order} --count 9 --seed 1"), "");
        sandbox.ok("verify --count 9", &*set);
        assert_eq!(sandbox.ok("select --distinct", &*set), set);
        assert!(boards(&set).iter().all(|board| heights(board) == outline), "{order}");
    }
    // Certifying every colouring of this outline shows three levels of three moves.
    let all = sandbox.run("generate mayan --outline 0,2,4,2,0 --moves 3 --count 9 --seed 1", "");
    assert_eq!(all.expect(3, "gave up after 3 puzzles").out.lines().count(), 3);
    for (options, code, cause) in [
        ("1,1,1,1,1,1", 2, "6 columns, too many for a 5x7 board"),
        ("3,8", 2, "a column of 8, too high"),
        ("1,1", 2, "fewer than three blocks"),
        ("2,2 --stones 2", 2, "fewer than three blocks"),
        ("3,3 --blocks 6", 2, "takes no --blocks"),
        ("3,x", 2, "invalid value 'x'"),
        ("3", 3, "change the pile"),
    ] {
        sandbox
            .run(&format!("generate mayan --moves 1 --count 1 --outline {options}"), "")
            .expect(code, cause);
    }
}

#[test]
fn levels_like_others_are_near_them_and_new() {
    let sandbox = Sandbox::new();
    let mine = sandbox.ok(&format!("{CRAFTED} --moves 2..3 --blocks 15 --count 2 --seed 1"), "");
    sandbox.write("mine", &mine);
    let set = sandbox.ok("generate mayan --like mine --count 30 --seed 1", "");
    assert_eq!(sandbox.ok("generate mayan --like mine --count 30 --seed 1 --threads 3", ""), set);
    sandbox.ok("verify --count 30", &*set);
    assert_eq!(
        sandbox.ok("select --distinct --exclude mine --where variant=move-the-box", &*set),
        set
    );
    let lengths: BTreeSet<_> =
        json_lines(&set).iter().map(|line| line["moves"].to_string()).collect();
    assert!(lengths.iter().eq(["2", "3"]));
    let changes = |board: &Columns| {
        let differing = |old: &Columns| {
            (0..63).filter(|at| old[at / 9].get(at % 9) != board[at / 9].get(at % 9)).count()
        };
        boards(&mine).iter().map(differing).min().unwrap()
    };
    let changed: usize = boards(&set).iter().map(changes).sum();
    assert!(changed < 30 * 8, "{changed}");

    sandbox.write("drawn", ".2.\n.1.\n121\n212\n");
    sandbox.ok(
        "verify --count 3",
        sandbox.ok("generate mayan --like drawn --size 3x6 --moves 2 --count 3", ""),
    );
    sandbox
        .run("generate mayan --like mine --variant panel --count 1", "")
        .expect(2, "level 1 of --like is 7x9");
    sandbox.run("generate mayan --like mine --count 1 -o mine", "").expect(2, "mine");
    assert_eq!(sandbox.read("mine"), mine);
}
