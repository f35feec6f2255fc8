use std::io::Read;

use crate::support::{Sandbox, rows};

#[test]
fn twenty_mayan_tests_catch_every_known_fault_and_the_editorial() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("testdata mayan --count 20 --seed 2 -o tests", "").expect(0, "").err,
        "",
        "no fault is missed"
    );
    let manifest = rows(&sandbox.read("tests/manifest.csv"), b',');
    assert_eq!((manifest.len(), sandbox.files("tests").len()), (20, 42));
    assert!(manifest[19]["mutant_share"].parse::<f64>().unwrap() > 0.7);
    let mut editorial_fails = 0;
    for case in &manifest {
        let (input, answer) = (
            format!("tests/{}", case["case"]),
            sandbox.read(&format!("tests/{}", case["case"].replace(".in", ".ans"))),
        );
        assert!(sandbox.read(&input).starts_with(['1', '2', '3', '4', '5']));
        assert_eq!(sandbox.ok(&format!("solve mayan {input}"), ""), answer);
        let fails = sandbox.ok(&format!("solve mayan {input} --rules editorial"), "") != answer;
        assert_eq!(fails, case["catches"].contains("follows the editorial"));
        editorial_fails += usize::from(fails);
    }
    assert!(editorial_fails >= 3);
    for kind in [
        "unsolvable",
        "only in fewer moves",
        "one row",
        "full board",
        "ten colours",
        "long cascade",
        "run of five",
        "worst case",
        "all but the left column",
        "all but the right column",
        "off the left edge",
        "off the right edge",
    ] {
        assert!(manifest.iter().any(|case| case["covers"].contains(kind)), "{kind}");
    }
}

#[test]
fn archives_are_the_same_bytes_on_any_threads() {
    let sandbox = Sandbox::new();
    let [one, many] = [1, 5].map(|threads| {
        let ended = sandbox.run(
            &format!(
                "testdata same --count 7 --seed 1 --format luogu --threads {threads} -o tests.zip"
            ),
            "",
        );
        assert_eq!(ended.expect(0, "").err, "", "no fault is missed");
        std::fs::read(sandbox.path("tests.zip")).unwrap()
    });
    assert!(one == many);
    assert_eq!(sandbox.files(""), ["tests.manifest.csv", "tests.zip"]);
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(one)).unwrap();
    let mut config = String::new();
    archive.by_name("config.yml").unwrap().read_to_string(&mut config).unwrap();
    assert_eq!(
        config
            .lines()
            .filter_map(|line| line.strip_prefix("  score: ")?.parse::<u32>().ok())
            .sum::<u32>(),
        100
    );
    assert_eq!(archive.len(), 15);
    assert!(config.starts_with("01.in:\n") && archive.by_name("07.out").is_ok());
}

#[test]
fn a_set_that_a_format_cannot_hold_is_refused() {
    let sandbox = Sandbox::new();
    let set = |recipe: &str| sandbox.ok(&format!("generate {recipe} --seed 1"), "");
    for (set, format, reason) in [
        (set("mayan --moves 6 --count 1"), "kattis", "n up to 5, not 6"),
        (
            set("mayan --moves 3 --count 1").replace("\"moves\":3", "\"moves\":2"),
            "contest",
            ":1: false: ",
        ),
        (set("same --count 1").replacen("\"score\":", "\"score\":1", 1), "sgt", ":1: false: "),
        (set("same --count 1").replacen("\"score\":", "\"score\":1", 1), "hydro", ":1: false: "),
        (set("mayan --moves 1 --count 1"), "sgt", "this is a Mayan puzzle"),
        (set("same --colors 4 --count 1"), "contest", "in three colours"),
        (set("same --size 5x5 --count 1"), "hydro", "this one is 5x5"),
        (
            set("same --count 1") + &set("mayan --moves 1 --count 1"),
            "contest",
            ":2: a package holds one game",
        ),
    ] {
        sandbox.run(&format!("export --format {format} -o out"), set).expect(2, reason);
    }
    assert!(sandbox.files("").is_empty());
}

#[test]
fn game_ids_come_back_as_the_same_boards() {
    let sandbox = Sandbox::new();
    let set = sandbox.ok("generate same --size 7x4 --colors 5 --count 20 --seed 1", "");
    let ids = sandbox.run("export --format sgt", &*set).expect(0, "no bonus").out;
    assert_eq!(sandbox.ok("solve same", ids), sandbox.ok("solve same", set));
}
