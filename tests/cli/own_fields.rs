//! A designer's own levels: drawn in level lines, and chosen and tabled by their own fields.

use crate::support::{Sandbox, json_lines, rows};

const DRAWN: &str = r#"{"name":"a","board":["11.1."],"world":10,"tags":["boss","Ice"],"rating":5}
{"name":"b","board":[".1...",".11.."],"world":9,"tags":["icecap"],"by":"=Kim"}
{"name":"c","size":"3x4","board":["a . .","a X .","X a ."],"world":"bonus","done":true}
"#;

fn drawn(sandbox: &Sandbox) -> String {
    sandbox.ok("certify mayan --moves 4", DRAWN)
}

#[test]
fn a_level_line_may_hold_a_drawing() {
    let sandbox = Sandbox::new();
    let line = &json_lines(&drawn(&sandbox))[2];
    assert_eq!(line["board"].to_string(), "[[-1,1,1],[1,-1],[]]");
    for (board, cause) in [
        (r#"["11.1"]"#, "row 1 of `board` has 4 cells"),
        (r#"["1....",".11.."]"#, "floats"),
        (r#"["11.1.",""]"#, "row 2 of `board` is \"\""),
        (r#"["11.1.",[1]]"#, "field `board`"),
    ] {
        let ended = sandbox.run("certify mayan --moves 1", format!("\n{{\"board\":{board}}}"));
        ended.expect(2, "<stdin>:2: ").expect(2, cause);
    }
}

#[test]
fn select_filters_and_sorts_by_own_fields() {
    let sandbox = Sandbox::new();
    let set = drawn(&sandbox);
    let select = |option: &str, typed: &str| {
        let mut command = sandbox.command("select");
        command.args([option, typed]);
        sandbox.finish(command, &*set)
    };
    for (option, typed, names) in [
        ("--where", "world > 9", "ac"),
        ("--where", "world = 9.0", "b"),
        ("--where", "world != bonus", "ab"),
        ("--where", "tags has ice", "a"),
        ("--where", "tags lacks boss", "bc"),
        ("--where", "by has kim", "b"),
        ("--where", "done = true", "c"),
        ("--where", "own.rating = 5", "a"),
        ("--sort", "world", "bac"),
        ("--sort", "by:desc,world:desc", "bca"),
    ] {
        let kept = json_lines(&select(option, typed).expect(0, "").out);
        assert_eq!(
            kept.iter().map(|it| it["name"].as_str().unwrap()).collect::<String>(),
            names,
            "{typed}"
        );
    }
    assert_eq!(
        select("--where", "wrold != 1").expect(2, "own fields are name, world, tags").out,
        ""
    );
    sandbox.run("generate mayan --moves 1 --count 1 --where world=1", "").expect(2, "no column");
}

#[test]
fn report_takes_several_sets_and_the_columns_that_are_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("mine", drawn(&sandbox));
    sandbox.write("same", sandbox.ok("certify same", "RRGGRR"));
    let both = rows(&sandbox.ok("report mine same", ""), b',');
    let places: Vec<_> =
        both.iter().map(|row| format!("{} {}", row["set"], row["level"])).collect();
    assert_eq!(places, ["mine 1", "mine 2", "mine 3", "same 1"]);
    let table = sandbox.ok("report mine --columns name,by,own.rating,colours", "");
    assert_eq!(table, "name,by,own.rating,colors\na,,5,1\nb,'=Kim,,1\nc,,,1\n");
    let header = |arguments| sandbox.ok(arguments, "").lines().next().unwrap().to_owned();
    let mayan = header("report mine --columns mayan,own");
    assert!(mayan.ends_with(",note,world,tags,own.rating,by,done") && !mayan.contains("par,"));
    assert!(!header("report same --columns same").contains("ideas"));
    sandbox.run("report mine --columns wrold", "").expect(2, "no column \"wrold\"");
    sandbox.run("report mine same -o same", "").expect(2, "overwritten");
}
