//! Each call, through the interface that the packages use.

use serde_json::{Value, json};
use tilefall_calls::{Failure, Generation, call};
use tilefall_solver::Resources;

fn texts(name: &str, arguments: &str) -> Result<Vec<String>, Failure> {
    let mut results = Vec::new();
    let keep = |result: &str| {
        results.push(result.to_owned());
        true
    };
    call(name, arguments, &Resources::default(), keep).map(|()| results)
}

fn all(name: &str, arguments: Value) -> Vec<Value> {
    let results = texts(name, &arguments.to_string()).unwrap();
    results.iter().map(|result| serde_json::from_str(result).unwrap()).collect()
}

fn one(name: &str, arguments: Value) -> Value {
    let [result] = all(name, arguments).try_into().unwrap();
    result
}

fn failure(name: &str, arguments: Value) -> Failure {
    texts(name, &arguments.to_string()).unwrap_err()
}

fn gap() -> Value {
    json!({"board": [[1], [1], [], [1], []]})
}

#[test]
fn hints_lead_through_replies_to_a_cleared_board() {
    for variant in ["classic", "move-the-box"] {
        let order = json!({"game": "mayan", "moves": 3, "count": 3, "seed": 1, "variant": variant});
        for mut level in all("generate", order) {
            assert_eq!(one("hint", json!({"level": level, "moves": 2})), Value::Null);
            for left in (1..=3).rev() {
                let step = one("hint", json!({"level": level, "moves": left + 1}));
                assert!(one("moves", json!({"level": level})).as_array().unwrap().contains(&step));
                level = one("play", json!({"level": level, "move": step}));
                assert_eq!(level["cleared"], left == 1);
                assert_eq!(level["moves"], left - 1);
                assert_eq!(level["stages"].as_array().unwrap().last(), Some(&level["board"]));
            }
            assert_eq!(one("moves", json!({"level": level})), json!([]));
            assert_eq!(one("hint", json!({"level": level, "moves": 1})), Value::Null);
            assert_eq!(one("play", json!({"level": level, "move": [0, 0, 1]}))["illegal"], true);
        }
    }
}

#[test]
fn a_same_game_is_scored_under_its_own_rules() {
    let start = json!({"board": ["RGGR", "RBBR"], "scoring": "n^2", "bonus": 7});
    let best = one("optimize", json!({"level": start, "work": 1000}));
    let mut level = start;
    level["total"] = 0.into();
    while let step @ Value::Array(_) = one("hint", json!({"level": level})) {
        level = one("play", json!({"level": level, "move": step}));
    }
    assert_eq!([&level["total"], &best["score"]], [31, 31]);
    assert_eq!([&level["cleared"], &level["over"]], [true, true]);
    assert_eq!(one("verify", json!({"puzzle": best}))["verdict"], "verified");
}

#[test]
fn a_click_that_does_nothing_is_no_error_but_one_off_the_board_is() {
    let reply = one("play", json!({"level": gap(), "move": [0, 0, -1]}));
    assert_eq!([&reply["illegal"], &reply["board"]], [&json!(true), &gap()["board"]]);
    let message = |step| failure("play", json!({"level": gap(), "move": step})).to_string();
    assert_eq!(message(json!([9, 0, 1])), "move 9 0 1 leaves the board");
    assert_eq!(message(json!([0, 0, 2])), "in move 0 0 2, g is not 1 or -1");
    assert_eq!(message(json!([1, 1])), "a move is [x, y, g], not [1,1]");
}

#[test]
fn the_argument_moves_goes_before_the_lines_own() {
    let order = json!({"game": "mayan", "moves": 2, "count": 1, "seed": 1});
    let mut level = json!({"board": one("generate", order)["board"], "moves": 1});
    assert_eq!(one("certify", json!({"level": level})), Value::Null);
    assert_eq!(one("certify", json!({"level": level, "moves": 4}))["moves"], 2);
    level["moves"] = 4.into();
    assert_eq!(one("certify", json!({"level": level, "moves": 1})), Value::Null);
}

#[test]
fn suggestions_meet_the_order_and_keep_locked_cells() {
    for lock in [json!([0, 0]), json!([[0, 0]]), json!("0,0")] {
        let order =
            json!({"level": gap(), "moves": 2, "where": "ideas = 1", "lock": lock, "count": 3});
        let puzzles = all("suggest", order);
        assert_eq!(puzzles.len(), 3);
        assert!(puzzles.iter().all(|puzzle| puzzle["moves"] == 2 && puzzle["board"][0][0] == 1));
        assert!(all("figures", json!({"puzzles": puzzles})).iter().all(|row| row["ideas"] == 1));
    }
}

#[test]
fn own_fields_keep_their_order_and_digits() {
    let own = r#""z":18446744073709551617,"a":2.50}"#;
    let arguments = format!("{{\"moves\":1,\"level\":{{\"board\":[[1],[1],[],[1],[]],\n{own}}}");
    let [puzzle] = texts("certify", &arguments).unwrap().try_into().unwrap();
    assert!(puzzle.ends_with(own), "{puzzle}");
    assert_eq!(texts("write", &format!(r#"{{"puzzles":[{puzzle}]}}"#)).unwrap(), [puzzle]);
}

#[test]
fn figures_are_numbers_and_empty_cells_null() {
    let order = json!({"game": "mayan", "moves": 1, "count": 2, "seed": u64::MAX});
    let mut puzzles = all("generate", order);
    let rows = all("figures", json!({"puzzles": puzzles}));
    assert_eq!([&rows[1]["seed"], &rows[1]["level"]], [u64::MAX, 2]);
    assert!(rows[0]["rating"].is_f64() && rows[0]["score"].is_null());
    assert!(all("figures", json!({"puzzles": []})).is_empty());
    puzzles[1]["solutions"] = 999.into();
    let message = failure("figures", json!({"puzzles": puzzles})).to_string();
    assert!(message.starts_with("puzzles:2: false: "), "{message}");
    assert_eq!(one("verify", json!({"puzzle": puzzles[1]}))["verdict"], "false");
}

#[test]
fn a_picture_claims_only_what_is_proven() {
    let picture = |level| one("svg", json!({"level": level})).as_str().unwrap().to_owned();
    assert!(picture(gap()).starts_with("<svg") && !picture(gap()).contains("Clear in"));
    assert!(picture(one("certify", json!({"level": gap(), "moves": 1}))).contains("Clear in 1"));
}

#[test]
fn each_way_to_fail_is_told_apart() {
    let run = json!({"board": [[1], [1], [1], [], []]});
    let cause = "three blocks of colour 1 already form a run from x=0, y=0";
    assert_eq!(failure("moves", json!({"level": run})), Failure::Input(cause.into()));
    assert_eq!(failure("moves", json!({"level": gap(), "colour": 1})).kind(), "input");
    let order = |more: (&str, Value)| json!({"game": "mayan", "moves": 4, "count": 1_000_000, "seed": 1, more.0: more.1});
    assert_eq!(failure("generate", order(("timeLimit", 0.01.into()))), Failure::Timeout);
    assert_eq!(failure("generate", order(("candidates", 1.into()))).kind(), "budget");
    let (resources, order) = (Resources::default(), order(("threads", 2.into())).to_string());
    let interrupt = |_: &str| {
        resources.interrupt();
        true
    };
    assert_eq!(call("generate", &order, &resources, interrupt), Err(Failure::Interrupted));
}

#[test]
fn a_paused_generation_goes_on_where_it_was() {
    let order = json!({"game": "mayan", "moves": "1..2", "count": 20, "seed": 7}).to_string();
    let (mut generation, mut puzzles) = (Generation::new(&order, &Resources::default()), vec![]);
    let mut keep_one = |puzzle: &str| {
        puzzles.push(puzzle.to_owned());
        false
    };
    while generation.as_mut().unwrap().run(&mut keep_one) == Err(Failure::Interrupted) {}
    assert_eq!(puzzles, texts("generate", &order).unwrap());
}
