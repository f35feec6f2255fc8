//! Crafted levels, campaigns, selection and repair.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::support::{Sandbox, json_lines, rows};

type Row = HashMap<String, String>;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn report(sandbox: &Sandbox, set: &str) -> Vec<Row> {
    rows(&sandbox.ok("report", set), b',')
}

fn share(rows: &[Row], is_counted: impl Fn(&Row) -> bool) -> f64 {
    rows.iter().filter(|row| is_counted(row)).count() as f64 / rows.len() as f64
}

fn columns(line: &Value) -> Vec<Vec<i64>> {
    serde_json::from_value(line["board"].clone()).unwrap()
}

#[test]
fn crafted_levels_have_the_qualities_of_published_ones() {
    let sandbox = Sandbox::new();
    for ground in ["", "--variant move-the-box", "--variant panel --stones 0..2"] {
        let set = sandbox.ok(
            &format!("generate mayan {ground} --moves 2..3 --style crafted --count 120 --seed 1"),
            "",
        );
        sandbox.ok("verify --count 120", &*set);
        assert_eq!(sandbox.ok("select --distinct", &*set), set);
        let rows = report(&sandbox, &set);
        for row in &rows {
            assert!(row["greedy_win_probability"] == "0" && number(row, "ideas") <= 2.0, "{row:?}");
            assert!(2.0 * number(row, "finale") >= number(row, "blocks"), "{row:?}");
        }
        assert!(share(&rows, |row| row["peaks"] == "1") >= 0.75);
        assert!(share(&rows, |row| row["symmetric"] == "1") >= 0.25);
        for column in ["blocks", "colors", "themes"] {
            assert!(
                rows.iter().map(|row| &row[column]).collect::<BTreeSet<_>>().len() >= 4,
                "{column}"
            );
        }
    }
    let deep = report(
        &sandbox,
        &sandbox.ok("generate mayan --moves 5 --style crafted --count 3 --seed 1", ""),
    );
    assert!(deep.iter().all(|row| row["greedy_win_probability"] == "0" && row["moves"] == "5"));
    sandbox
        .run("generate mayan --moves 2 --style crafted --strategy random --count 1", "")
        .expect(2, "takes no --strategy");
}

#[test]
fn variety_is_the_same_in_one_run_in_slices_and_after_a_resume() {
    let sandbox = Sandbox::new();
    let command = "generate mayan --moves 1 --style crafted --blocks 6..12 --seed 2";
    let whole = sandbox.ok(&format!("{command} --candidates 600"), "");
    let mut outlines: HashMap<String, usize> = HashMap::new();
    for line in json_lines(&whole) {
        let heights: String =
            columns(&line).iter().map(|column| column.len().to_string()).collect();
        *outlines.entry(heights.trim_matches('0').into()).or_default() += 1;
    }
    let puzzles = whole.lines().count();
    assert!(
        (60..500).contains(&puzzles) && outlines.values().all(|&count| 20 * count <= puzzles),
        "{outlines:?}"
    );

    for start in [0, 200, 400] {
        sandbox.ok(&format!("{command} --start {start} --candidates 200 -o {start}.jsonl"), "");
    }
    assert_eq!(sandbox.ok("merge 400.jsonl 0.jsonl 200.jsonl", ""), whole);
    sandbox
        .run(&format!("{command} --candidates 50 --count {puzzles} -o set"), "")
        .expect(3, "set.partial");
    sandbox.ok(&format!("{command} --count {puzzles} --resume -o set"), "");
    assert_eq!(sandbox.read("set"), whole);
    // A user's own choice from a crafted set is not thinned out again.
    sandbox.ok("select set --where symmetric=1 -o chosen", "");
    assert_eq!(sandbox.ok("merge chosen", ""), sandbox.read("chosen"));
}

#[test]
fn a_campaign_rises_from_a_tutorial_and_meets_each_theme_early() {
    let sandbox = Sandbox::new();
    let command = "generate mayan --variant move-the-box --moves 1..3 --style crafted --rising --count 40 --seed 1";
    let set = sandbox.ok(command, "");
    assert_eq!(sandbox.ok(&format!("{command} --threads 3 --backend portable"), ""), set);
    sandbox.ok("verify --count 40 --unique", &*set);
    let rows = report(&sandbox, &set);
    assert_eq!([&rows[0]["blocks"], &rows[39]["moves"]], ["3", "3"]);
    let steps = rows.windows(2).map(|two| number(&two[1], "rating") - number(&two[0], "rating"));
    assert!(
        steps.clone().all(|step| (0.0..1.0).contains(&step)),
        "{:?}",
        steps.collect::<Vec<_>>()
    );
    for theme in ["upward", "cross", "five", "double", "chain", "pull"] {
        assert!(rows[..14].iter().any(|row| row["themes"].contains(theme)), "{theme}");
    }
    sandbox
        .run("generate mayan --moves 1 --blocks 3 --rising --count 30 --seed 1", "")
        .expect(3, "different levels of the 30");
    sandbox
        .run("generate mayan --moves 1..2 --rising --candidates 9", "")
        .expect(2, "takes no slice");
}

#[test]
fn what_greedy_play_always_wins_rates_below_the_median_of_what_it_never_wins() {
    let sandbox = Sandbox::new();
    for moves in 2..=4 {
        let rows = report(
            &sandbox,
            &sandbox.ok(&format!("generate mayan --moves {moves} --count 300 --seed 1"), ""),
        );
        let ratings = |chance: &str| {
            let rows = rows.iter().filter(|row| row["greedy_win_probability"] == chance);
            let mut ratings: Vec<f64> = rows.map(|row| number(row, "rating")).collect();
            ratings.sort_by(f64::total_cmp);
            ratings
        };
        let (always, never) = (ratings("1"), ratings("0"));
        assert!(always[always.len() - 1] < never[never.len() / 2], "{moves} moves");
    }
}

#[test]
fn select_filters_sorts_and_counts_and_keeps_lines_unchanged() {
    let sandbox = Sandbox::new();
    let pool = sandbox
        .ok("generate mayan --moves 1..3 --count 90 --seed 1", "")
        .replace("{\"format\"", "{ \"name\":\"-x\", \"format\"");
    sandbox.write("pool", &pool);
    let all: Vec<(&str, Row)> = pool.lines().zip(report(&sandbox, &pool)).collect();
    let select = |words: &[&str]| {
        let mut command = sandbox.command("select pool");
        command.args(words);
        sandbox.finish(command, "")
    };
    let expect = |words: &[&str], wanted: &dyn Fn(&Row) -> bool| {
        let lines: Vec<&str> =
            all.iter().filter(|(_, row)| wanted(row)).map(|(line, _)| *line).collect();
        assert!(!lines.is_empty() && select(words).out.lines().eq(lines), "{words:?}");
    };
    expect(&["--where", "ideas = 1", "--where", "blocks>=12"], &|row| {
        row["ideas"] == "1" && number(row, "blocks") >= 12.0
    });
    expect(&["--where", "themes has pull setup"], &|row| {
        row["themes"].contains("pull") && row["themes"].contains("setup")
    });
    expect(&["--where", "tier > easy"], &|row| row["tier"] != "easy");
    expect(&["--where", "index < 10", "--where", "name = -x"], &|row| number(row, "index") < 10.0);

    let mut sorted = all.clone();
    sorted.sort_by(|(_, a), (_, b)| {
        number(a, "moves")
            .total_cmp(&number(b, "moves"))
            .then(number(b, "rating").total_cmp(&number(a, "rating")))
    });
    assert!(
        select(&["--sort", "moves,rating:desc", "--count", "40"])
            .out
            .lines()
            .eq(sorted[..40].iter().map(|(line, _)| *line))
    );
    select(&["--where", "moves > 3"]).expect(1, "no puzzle was selected");
    select(&["--where", "idea = 1"]).expect(2, "the columns are game, id, moves");
    select(&["--where", "themes has fork"]).expect(2, "it is one of push");
    select(&["--where", "rating > high"]).expect(2, "holds numbers");
    select(&["-o", "pool"]).expect(2, "pool");
    // It stops reading when it has enough.
    assert_eq!(sandbox.ok("select --count 90", pool.clone() + "junk\n"), pool);
}

#[test]
fn shifted_mirrored_and_recoloured_piles_are_equal_within_a_variant() {
    let sandbox = Sandbox::new();
    let set = sandbox
        .ok("certify mayan --moves 2", "1....\n11...\n\n...2.\n..22.\n\n.1...\n11.1.\n")
        + &sandbox.ok("certify mayan --moves 2 --vertical", "1....\n11...\n");
    let lines: Vec<&str> = set.split_inclusive('\n').collect();
    assert_eq!(sandbox.ok("select --distinct", &*set), [lines[0], lines[2], lines[3]].concat());
    sandbox.write("old", lines[1]);
    assert_eq!(sandbox.ok("select --exclude old", &*set), lines[2..].concat());
}

#[test]
fn generate_takes_conditions_and_exclusions_for_both_games() {
    let sandbox = Sandbox::new();
    for (order, condition) in [
        ("mayan --moves 1 --blocks 6..7", "peaks=1"),
        ("mayan --moves 2 --difficulty 3..9 --rising", "peaks=1"),
        ("same --size 4x4", "clusters>=5"),
    ] {
        let command = format!("generate {order} --where {condition} --count 12 --seed 1");
        sandbox.ok(&format!("{command} -o old"), "");
        let both = sandbox.ok("select old --distinct", "")
            + &sandbox.ok(&format!("{command} --exclude old"), "");
        assert!(both.lines().count() > 20);
        assert_eq!(sandbox.ok(&format!("select --distinct --where {condition}"), &*both), both);
        sandbox.run(&format!("{command} --exclude old -o old"), "").expect(2, "old");
    }
    sandbox
        .run("generate same --where ideas=1 --count 1", "")
        .expect(2, "`ideas` is empty for same");
    sandbox
        .run("generate mayan --moves 1 --where finale<3 --count 1", "")
        .expect(3, "relax --where");
}

#[test]
fn repair_changes_few_cells_and_keeps_sound_levels() {
    let sandbox = Sandbox::new();
    let sound = sandbox.ok(
        "generate mayan --variant move-the-box --moves 2 --style crafted --count 8 --seed 3",
        "",
    );
    assert_eq!(sandbox.ok("certify mayan --repair", &*sound), sound);

    let mut broken = json_lines(&sound);
    for (index, level) in broken.iter_mut().enumerate() {
        level["name"] = json!(index);
        if index % 2 == 0 {
            level["moves"] = json!(3);
        } else {
            let tallest = (0..7).max_by_key(|&x| columns(level)[x].len()).unwrap();
            level["board"][tallest][0] = json!(10);
        }
    }
    let text: String = broken.iter().map(|level| format!("{level}\n")).collect();
    let ended = sandbox
        .run("certify mayan --repair --where ideas<=2", text)
        .expect(0, "<stdin>:1: board 1 was mended");
    assert!(
        ended.err.contains("[A]") && ended.err.contains("After: 1 cell changed."),
        "{}",
        ended.err
    );
    sandbox.ok("verify --count 8", &*ended.out);
    assert_eq!(sandbox.ok("select --where ideas<=2", &*ended.out), ended.out);
    for (index, (level, mended)) in broken.iter().zip(json_lines(&ended.out)).enumerate() {
        assert_eq!([&mended["moves"], &mended["name"]], [&level["moves"], &json!(index)]);
        // A repair that undoes the damage gives the line's own board back, and so its origin.
        if mended["id"] == level["id"] {
            assert_eq!(mended["origin"], level["origin"]);
        } else {
            assert_eq!(mended["origin"]["command"], "repair");
        }
        let (before, after) = (columns(level), columns(&mended));
        let changed = (0..7)
            .flat_map(|x| (0..9).map(move |y| (x, y)))
            .filter(|&(x, y)| before[x].get(y) != after[x].get(y));
        assert!(changed.count() <= if index % 2 == 0 { 2 } else { 1 }, "{level} became {mended}");
    }
    let hopeless = sandbox.run("certify mayan --repair --size 3x3 --moves 9", "1..\n11.\n");
    assert_eq!(hopeless.expect(1, "could not be mended").out, "");
    sandbox.run("certify mayan --where ideas=1", "").expect(2, "--repair");
}

#[test]
fn show_lists_one_solution_for_each_idea() {
    let sandbox = Sandbox::new();
    // The two rows are mended in either order, and each by either of two drags to one board.
    let row =
        &report(&sandbox, &sandbox.ok("certify mayan --size 7x3 --moves 2", "1.....2\n1.1.2.2\n"))
            [0];
    assert_eq!([&row["solutions"], &row["ideas"]], ["8", "1"]);

    let set = sandbox.ok("generate mayan --moves 2 --where ideas=3 --count 1 --seed 1", "");
    assert_eq!(sandbox.ok("show --ideas", &*set).matches("Idea ").count(), 3);
    assert_eq!(sandbox.ok("show --ideas --solution", set).matches("Cleared.").count(), 3);
}

#[test]
fn the_cap_on_outlines_yields_before_an_order_fails() {
    let sandbox = Sandbox::new();
    let order = "generate mayan --moves 1 --style crafted --blocks 6 --size 3x5 --seed 1 --count 9";
    for options in ["", "--rising"] {
        let set = sandbox.ok(&format!("{order} {options}"), "");
        assert_eq!(sandbox.ok("select --distinct", set).lines().count(), 9);
    }
}

#[test]
fn an_order_that_exclude_starves_says_so() {
    let sandbox = Sandbox::new();
    let order = "generate mayan --moves 1 --blocks 3 --seed 1";
    sandbox.ok(&format!("{order} --candidates 2000 -o all"), "");
    sandbox.run(&format!("{order} --count 1 --exclude all"), "").expect(3, "--exclude left out");
}

#[test]
fn tiers_never_fall_in_a_campaign_and_a_variant_is_selected_by_its_name() {
    let sandbox = Sandbox::new();
    for order in ["mayan --variant move-the-box --moves 1..3", "same --size 5x5..9x8 --par 500"] {
        let set = sandbox
            .ok(&format!("generate {order} --style crafted --rising --count 15 --seed 1"), "");
        assert_eq!(sandbox.ok("select --sort tier", &*set), set);
        assert_ne!(sandbox.ok("select --sort tier:desc", &*set), set);
        if order.starts_with("mayan") {
            assert_eq!(sandbox.ok("select --where variant=move-the-box", &*set), set);
        }
    }
}
