//! `generate --plan`.

use std::collections::{BTreeSet, HashMap};

use serde_json::json;

use crate::support::{Sandbox, json_lines, rows};

const PLAN: &str = r#"game = "mayan"
variant = "move-the-box"
style = "crafted"

[[chapter]]
name = "First steps"
count = 12
moves = "1..2"
introduce = ["push", "swap", "upward", "cascade"]

[[chapter]]
name = "Stones"
count = 6
moves = 2
stones = [1, 2]
introduce = [{ theme = "stone", note = "Heave." }]
pin = [{ at = 4, file = "mine.jsonl", name = "Keystone" }]
"#;
const MINE: &str = r#"{"name":"Gap","board":[".11.1.."]}
{"name":"Keystone","board":["...X...","..121..",".21X12.",".12122."],"by":"me"}
"#;

fn themes(row: &HashMap<String, String>) -> BTreeSet<&str> {
    row["themes"].split_whitespace().collect()
}

fn with_plan(plan: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/plan.toml", plan);
    sandbox.write("game/mine.jsonl", MINE);
    sandbox
}

#[test]
fn each_theme_gets_a_small_clean_lesson_in_order_and_is_practised() {
    let sandbox = with_plan(PLAN);
    for seed in [1, 2] {
        let set = sandbox.ok(&format!("generate --plan game/plan.toml --seed {seed}"), "");
        sandbox.ok("verify --count 18", &*set);
        assert_eq!(sandbox.ok("select --distinct", &*set), set);
        let rows = rows(&sandbox.ok("report", &*set), b',');
        let chapters: Vec<&str> = rows.iter().map(|row| &*row["chapter"]).collect();
        assert_eq!(chapters, [&["First steps"; 12][..], &["Stones"; 6]].concat());
        let (mut known, mut taught) = (BTreeSet::new(), Vec::new());
        for (at, row) in rows.iter().enumerate() {
            let theme = &*row["introduces"];
            if !theme.is_empty() {
                assert_eq!(&themes(row) - &known, [theme].into(), "seed {seed}: {row:?}");
                assert!(row["blocks"].parse::<u8>().unwrap() <= 12 && !row["note"].is_empty());
                assert!(themes(&rows[at + 1]).contains(theme), "seed {seed}: {theme}");
                taught.push(theme);
            }
            known.extend(themes(row));
        }
        assert_eq!(taught, ["push", "swap", "upward", "cascade", "stone"]);
        let lines = json_lines(&set);
        assert_eq!(
            [&lines[12]["note"], &lines[15]["name"], &lines[15]["by"]],
            ["Heave.", "Keystone", "me"]
        );
    }
}

#[test]
fn earlier_levels_leave_a_lesson_its_trick() {
    let sandbox = with_plan(&PLAN.replace(r#""upward""#, r#""fall""#).replace("= 12", "= 13"));
    let closes_tower = |line: &&serde_json::Value| {
        let [x, y] = [0, 1].map(|at| line["solution"][0][at].as_u64().unwrap() as usize);
        let column = &line["board"][x];
        line["moves"] == 1 && y > 0 && column[y - 1] == column[y + 1]
    };
    for seed in 1..=3 {
        let set = sandbox.ok(&format!("generate --plan game/plan.toml --seed {seed}"), "");
        let lines = json_lines(&set);
        let towers: Vec<_> =
            lines.iter().filter(closes_tower).map(|it| &it["introduces"]).collect();
        assert_eq!(towers, ["fall"], "seed {seed}");
    }
}

#[test]
fn a_lesson_takes_the_shortest_length_and_leaves_each_its_share() {
    let plan = "game='mayan'\nvariant='move-the-box'\nstyle='crafted'\n[[chapter]]\ncount=20\n\
                moves='1..2'\n[[chapter]]\ncount=10\nmoves='2..3'\nintroduce='setup'";
    let lines = json_lines(&Sandbox::new().ok("generate --plan - --seed 3", plan));
    let short = lines[20..].iter().take_while(|line| line["moves"] == 2).count();
    assert!(lines[20]["introduces"] == "setup" && (4..=6).contains(&short), "{short}");
}

#[test]
fn a_plan_gives_the_same_bytes_however_it_is_saved_or_run() {
    let plan = "game = 'mayan'\nseed = 5\nmoves = '1..2'\n[[chapter]]\nname = 'Ä'\ncount = 5\nintroduce = 'cascade'\n[[chapter]]\ncount = 4\nrising = false\n";
    let sandbox = with_plan(plan);
    let set = sandbox.ok("generate --plan game/plan.toml --threads 1", "");
    assert_eq!(json_lines(&set)[8]["chapter"], "Chapter 2");
    let windows = format!("\u{feff}{}", plan.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sandbox.ok("generate --plan - --seed 5 --threads 3 --backend portable", utf16), set);
    assert_ne!(sandbox.ok("generate --plan - --seed 6", plan), set);
}

#[test]
fn a_chapter_takes_an_outline_and_sets_to_follow_or_avoid() {
    let sandbox = with_plan("game='mayan'\nmoves=2\n[[chapter]]\ncount=3\noutline=[2,4,3]");
    let outlined = sandbox.ok("generate --plan game/plan.toml --seed 1", "");
    for line in json_lines(&outlined) {
        assert_eq!([1, 2, 3].map(|x| line["board"][x].as_array().unwrap().len()), [2, 4, 3]);
    }
    sandbox.write("game/old", &outlined);
    sandbox
        .write("game/plan.toml", "game='mayan'\n[[chapter]]\ncount=3\nlike='old'\nexclude=['old']");
    let both = outlined + &sandbox.ok("generate --plan game/plan.toml --seed 1", "");
    assert_eq!(sandbox.ok("select --distinct --where moves=2", both).lines().count(), 6);
    sandbox.run("generate --plan game/plan.toml -o game/old", "").expect(2, "overwritten");
}

#[test]
fn a_pin_that_needs_a_theme_introduces_it_or_has_the_lesson_before_it() {
    let sandbox = with_plan("");
    let order = ["generate", "mayan", "--moves", "1", "--count", "1", "--seed", "1", "--where"];
    let mut command = sandbox.command("");
    command.args(order).args(["themes has push cascade", "-o", "game/late.jsonl"]);
    sandbox.finish(command, "").expect(0, "");
    let lessons = |pin: &str| {
        let plan = format!(
            "game='mayan'\n[[chapter]]\ncount=10\nmoves=1\nintroduce=['push','cascade']\npin={pin}"
        );
        sandbox.write("game/plan.toml", plan);
        let lines = json_lines(&sandbox.ok("generate --plan game/plan.toml --seed 1", ""));
        (1..)
            .zip(lines)
            .filter(|(_, it)| it["introduces"].is_string())
            .map(|it| it.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(lessons("[]"), [1, 6]);
    assert_eq!(lessons("{at=4,file='late.jsonl'}"), [1, 3]);
    assert_eq!(lessons("{at=2,file='late.jsonl'}"), [1, 2]);
}

#[test]
fn a_same_game_plan_has_chapters_and_pins_and_asks_ever_more() {
    let sandbox = with_plan(
        "game='same'\nstyle='crafted'\n[[chapter]]\nname='A'\nnote='Hi.'\ncount=4\nsize='5x5..6x6'\n\
         [[chapter]]\nname='B'\ncount=4\nsize='7x6'\ncolors=4\npin=[{at=2,file='own.txt',name='Own'}]",
    );
    sandbox.write("game/own.txt", "RGGR\nRBBR\n");
    let set = sandbox.ok("generate --plan game/plan.toml --seed 1", "");
    sandbox.ok("verify --count 8 --unique", &*set);
    let lines = json_lines(&set);
    assert_eq!([&lines[0]["note"], &lines[4]["chapter"], &lines[5]["name"]], ["Hi.", "B", "Own"]);
    assert_eq!(lines[5]["board"], json!(["RGGR", "RBBR"]));
    let rates: Vec<f64> = lines.iter().filter_map(|it| it["casual_win_rate"].as_f64()).collect();
    assert!(rates.len() == 7 && rates.is_sorted_by(|a, b| a > b), "{rates:?}");
}

#[test]
fn a_mistake_in_a_plan_is_named_with_its_line() {
    for (right, wrong, line, cause) in [
        ("count = 12", "cuont = 12", 7, "unexpected option 'cuont'"),
        ("count = 12", "count = 0", 7, "at least one level"),
        ("count = 12", "count = 3", 9, "no level left to introduce `cascade`"),
        ("\"1..2\"", "1..2", 8, "needs quotes"),
        ("\"1..2\"", "\"2..1\"", 8, "the range 2..1 is empty"),
        ("\"1..2\"", "40", 8, "it must be 1 to 30"),
        ("moves = 2", "moves = 2\nblocks = 99", 15, "not 99"),
        ("moves = 2", "", 11, "'moves' is required"),
        ("\"crafted\"", "\"krafted\"", 3, "not one of plain, crafted"),
        ("style", "pin", 3, "belongs in a chapter"),
        ("game = \"mayan\"", "", 5, "game = \"mayan\""),
        ("move-the-box", "panel", 9, "without upward swaps"),
        ("\"cascade\"", "\"avalanche\"", 9, "there is no theme"),
        ("\"cascade\"", "\"push\"", 9, "introduced again"),
        ("\"swap\", \"upward\"", "\"upward\", \"swap\"", 9, "introduce `swap` first"),
        ("[\"push\",", "[\"cross\", \"push\",", 5, "every move is a `push` or a `swap`"),
        ("stones = [1, 2]", "", 16, "without stones"),
        ("\"Stones\"", "\"First steps\"", 11, "line 5 has this name"),
        ("moves = 2", "move = 2", 14, "unexpected option 'move'"),
        ("moves = 2", "moves = 2\nwhere = 'themes lacks stone'", 11, "forbids `stone`"),
        ("count = 12", "count = 12\nwhere = 'themes has chain'", 5, "asks for `cascade` before"),
        ("count = 12", "count = 12\nwhere = 'themes has stone'", 8, "without stones"),
        ("at = 4", "at = 7", 17, "1 to 6"),
        ("at = 4", "place = 4", 17, "a pin has at, file"),
        ("mine.jsonl", "yours.jsonl", 17, "yours.jsonl"),
        ("Keystone", "Capstone", 17, "it has \"Gap\", \"Keystone\""),
        ("\"Keystone\"", "\"Keystone\", moves = 2", 17, "mine.jsonl:2: it needs 3 moves"),
        (
            "}]\npin = [",
            "}]\npin = [{ at = 4, file = 'mine.jsonl', level = 1 }, ",
            17,
            "same place",
        ),
        (
            "count = 12",
            "count = 12\npin = { at = 2, file = 'mine.jsonl', level = 2 }",
            8,
            "cannot be introduced before it",
        ),
    ] {
        let plan = PLAN.replacen(right, wrong, 1);
        let plan = if line == 8 && wrong.contains("pin") {
            plan.replace("name = \"Keystone\"", "level = 1")
        } else {
            plan
        };
        let ended = with_plan(&plan).run("generate --plan game/plan.toml -o set", "");
        ended.expect(2, cause).expect(2, &format!("game/plan.toml:{line}: "));
    }
}

#[test]
fn no_input_is_overwritten_and_finished_chapters_are_kept() {
    let sandbox = with_plan(PLAN);
    for input in ["game/mine.jsonl", "game/../game/plan.toml"] {
        sandbox
            .run(&format!("generate --plan game/plan.toml -o {input}"), "")
            .expect(2, "overwritten");
    }
    assert_eq!([sandbox.read("game/mine.jsonl"), sandbox.read("game/plan.toml")], [MINE, PLAN]);
    let plan = "game='mayan'\nmoves=1\n[[chapter]]\ncount=2\n[[chapter]]\ncount=2\nblocks=3\nintroduce='chain'";
    let ended = sandbox.run("generate --plan - --seed 1 -o set", plan);
    ended.expect(3, "<stdin>:5: in \"Chapter 2\", no level was found that needs `chain`");
    assert_eq!(sandbox.read("set.partial").lines().count(), 2);
    sandbox.run("generate --plan game/plan.toml same --count 1", "").expect(2, "its own game");
}
