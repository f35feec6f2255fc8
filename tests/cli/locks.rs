//! Cells that a repair must leave alone.

use serde_json::{Value, json};

use crate::support::{Sandbox, json_lines};

/// Colour 3 has one block, and the cheapest repair changes it.
fn level(locked: Value) -> String {
    let board = json!([[1, 2], [1, 2], [3], [2, 1], []]);
    format!("{}\n", json!({ "board": board, "moves": 2, "locked": locked }))
}

#[test]
fn a_lock_holds_from_the_option_and_from_the_line() {
    let sandbox = Sandbox::new();
    let mended = |options: &str, locked| {
        let command = format!("certify mayan --repair {options}");
        json_lines(&sandbox.run(&command, level(locked)).expect(0, "was mended").out).remove(0)
    };
    for own_flag in [json!(true), json!(0), Value::Null] {
        assert_ne!(mended("", own_flag)["board"][2][0], 3);
    }
    let by_line = mended("", json!([[2, 0], [4.0, 0.0]]));
    assert_eq!([&by_line["board"][2][0], &by_line["board"][4]], [&json!(3), &json!([])]);
    assert_eq!(by_line["locked"], json!([[2, 0], [4.0, 0.0]]));
    assert_eq!(mended("--lock 2,0 --lock 4,0", Value::Null)["board"], by_line["board"]);
    assert_eq!(mended("--lock 2,0", json!([[4, 0]]))["board"], by_line["board"]);
}

#[test]
fn a_bad_lock_is_named_and_the_other_levels_are_written() {
    let sandbox = Sandbox::new();
    for (locked, cause) in [
        (json!([2, 0]), "<stdin>:1: field `locked`: expected a list of cells"),
        (json!([[-1, 0]]), "<stdin>:1: field `locked`: expected a list of cells"),
        (json!("2,0"), "<stdin>:1: field `locked`: expected a list of cells"),
        (json!([[5, 0]]), "<stdin>:1: the locked cell 5,0 is off the 5x7 board"),
    ] {
        let ended = sandbox.run("certify mayan --repair", level(locked) + &level(json!([])));
        assert_eq!(json_lines(&ended.expect(2, cause).out).len(), 1);
    }
    sandbox.run("certify mayan --repair --lock 2", "").expect(2, "such as 2,1");
    sandbox.run("certify mayan --lock 2,0", "").expect(2, "--repair");
}
