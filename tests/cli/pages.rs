//! What can be said of the game, the pictures and the booklet without a browser.

use serde_json::json;

use crate::support::{SAMPLE, Sandbox, json_lines, project};

const MARKUP: &str = "</script><i>{script}&\u{1}";

/// The sample under a hostile name, and a Same Game board.
fn pack(sandbox: &Sandbox) -> String {
    let mut line = json_lines(&sandbox.ok("certify mayan", SAMPLE)).remove(0);
    line["name"] = MARKUP.into();
    format!("{line}\n{}", sandbox.ok("certify same", "RRGGRR"))
}

#[test]
fn a_picture_has_each_tile_of_its_level() {
    let sandbox = Sandbox::new();
    sandbox.ok("export --format svg -o pictures", pack(&sandbox));
    assert_eq!(sandbox.files("pictures"), ["01.svg", "02.svg"]);
    let count = |file, tile| sandbox.read(file).matches(&format!("href=\"#tile-{tile}\"")).count();
    assert_eq!([1, 2, 3, 4].map(|tile| count("pictures/01.svg", tile)), [3; 4]);
    assert_eq!([1, 2, 3].map(|tile| count("pictures/02.svg", tile)), [4, 2, 0]);
    let title = "<title>1. &lt;/script&gt;&lt;i&gt;{script}&amp; </title>";
    assert!(sandbox.read("pictures/01.svg").contains(title));
}

#[test]
fn pictures_need_a_free_folder_unless_there_is_one() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    for path in ["-", "one.svg", "notes", "all.zip"] {
        let ended = sandbox.run(&format!("export --format svg -o {path}"), pack(&sandbox));
        ended.expect(2, "give -o a folder");
    }
    sandbox.run("export --format svg -o .", pack(&sandbox)).expect(2, "--force");
    assert_eq!(sandbox.files(""), ["notes"]);
    let single = sandbox.ok("export --format svg", sandbox.ok("certify mayan", SAMPLE));
    assert!(single.starts_with("<svg xmlns"));
}

#[test]
fn pages_stand_alone_and_keep_names_as_text() {
    let sandbox = Sandbox::new();
    for format in ["html", "booklet"] {
        let page =
            sandbox.ok(&format!("export --format {format} --title <i>{{style}}"), pack(&sandbox));
        assert!(page.contains("<h1>&lt;i&gt;{style}</h1>"), "{format}");
        assert!(!page.contains("<i>") && !page.contains("://"), "{format}");
    }
}

#[test]
fn no_hints_leaves_every_answer_out() {
    let sandbox = Sandbox::new();
    for (format, answer) in
        [("html", "\"tour\":"), ("booklet", "#arrow"), ("booklet", "Move 1: row")]
    {
        let export = |flag| sandbox.ok(&format!("export --format {format} {flag}"), pack(&sandbox));
        assert!(export("").contains(answer) && !export("--no-hints").contains(answer), "{answer}");
    }
    sandbox.run("export --format kattis --no-hints -o x", "").expect(2, "html or booklet");
}

#[test]
fn a_false_line_or_a_limit_leaves_the_older_game() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "older");
    let row = json_lines(&sandbox.ok("certify mayan", "1  1 0  1 0  0  1 0  0")).remove(0);
    for (moves, solution, cause) in [
        (1, json!([[3, 0, 1]]), "<stdin>:1: false: the solution leaves 3 blocks"),
        (
            3,
            json!([[3, 0, 1], [4, 0, -1], [3, 0, -1]]),
            "<stdin>:1: false: `moves` is 3, but 1 is enough",
        ),
    ] {
        let mut line = row.clone();
        (line["moves"], line["solution"]) = (moves.into(), solution);
        sandbox.run("export --format html -o game", line.to_string()).expect(2, cause);
    }
    let deep = std::fs::read(project("corpora/packs/mayan-deepest.jsonl")).unwrap();
    sandbox.run("export --format html -o game --time-limit 1e-6", deep).expect(3, "time limit");
    assert_eq!(sandbox.read("game"), "older");
}

#[test]
fn a_game_of_150_levels_is_small_and_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let set = sandbox.ok("generate mayan --moves 4 --count 150 --seed 1", "");
    let game = sandbox.ok("export --format html --threads 1", &*set);
    assert!(game.len() < 200_000);
    assert_eq!(sandbox.ok("export --format html --threads 3", set), game);
}

#[test]
fn captions_account_for_the_bonus_and_the_penalty() {
    let sandbox = Sandbox::new();
    let shown = |options, board| {
        sandbox.ok("show --solution", sandbox.ok(&format!("optimize --exact {options}"), board))
    };
    assert!(shown("", "RRR").contains("score 1001. The moves earned 1, and the empty board 1000."));
    let penalised = shown("--penalty total", "RRRGBGBG");
    assert!(penalised.contains("to reach is -8; greedy play gets -8, both after the penalty."));
    assert!(penalised.contains("score -8. The moves earned 1, and the penalty is 9."));
}

#[test]
fn chapters_and_notes_are_shown_as_text() {
    let sandbox = Sandbox::new();
    let mut lines = json_lines(&pack(&sandbox));
    (lines[0]["chapter"], lines[0]["note"]) = ("<i>One".into(), "<i>Look".into());
    (lines[1]["chapter"], lines[1]["introduces"]) = (2.into(), "<i>luck".into());
    let set = format!("{}\n{}\n", lines[0], lines[1]);
    let booklet = sandbox.ok("export --format booklet", &*set);
    for shown in [">&lt;i&gt;One</h2>", ">2</h2>", ">&lt;i&gt;Look</p>", "New: &lt;i&gt;luck."] {
        assert!(booklet.contains(shown), "{shown}");
    }
    let game = sandbox.ok("export --format html", set);
    assert!(game.contains(r#""note":"\u003ci>Look""#) && !game.contains("<i>"));
}
