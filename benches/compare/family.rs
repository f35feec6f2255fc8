//! Mayan variants, crafted levels and campaigns.

use std::path::Path;
use std::time::Instant;

use tilefall::formats::{Input, LevelReader};
use tilefall::model::mayan::{Puzzle, STONE, Variant};

use super::Options;
use super::sheet::{Process, Sheet, fastest};
use super::workloads::{on_backends, puzzles};

fn seeded_levels() -> String {
    [
        "--variant move-the-box --moves 5",
        "--variant panel --moves 6",
        "--size 8x8 --stones 3 --moves 5",
    ]
    .map(|order| {
        Process::tilefall(&format!("generate mayan {order} --count 20 --seed 1"), None).output()
    })
    .concat()
}

/// The level lines to certify.
pub fn levels(options: &Options) -> String {
    let read = |path| std::fs::read_to_string(path).unwrap();
    options.family_input.as_ref().map_or_else(seeded_levels, read)
}

fn outside_input(puzzle: &Puzzle) -> String {
    let (board, variant) = (puzzle.board(), puzzle.board().variant());
    let sizes = [board.width(), board.height(), variant.is_vertical().into(), puzzle.moves()];
    let cells = board.columns().flat_map(|column| column.iter().chain(&[0]));
    let numbers =
        sizes.into_iter().chain(cells.map(|&cell| if cell == STONE { 15 } else { cell.into() }));
    numbers.map(|number| format!("{number} ")).collect::<String>() + "\n"
}

pub fn certify(sheet: &mut Sheet, options: &Options) {
    const WORKLOAD: &str = "certify mayan: variants";
    let levels = levels(options);
    let inputs: Vec<Puzzle> = LevelReader::new(Input::from_text(&*levels), Variant::CLASSIC, None)
        .map(|level| *level.unwrap().value.puzzle())
        .collect();
    let set = Process::tilefall("certify mayan", Some(&sheet.file(&levels))).output();
    let baseline = match &options.family_program {
        Some(program) => {
            let file = sheet.file(&inputs.iter().map(outside_input).collect::<String>());
            let started = Instant::now();
            let answers = Process::new(program, "pruned", Some(&file)).output();
            let seconds = started.elapsed().as_secs_f64();
            let solved = answers.lines().filter(|answer| !answer.starts_with("-1"));
            let ours = set.lines().map(|line| {
                let line: serde_json::Value = serde_json::from_str(line).unwrap();
                format!("{} {}", line["moves"], line["solutions"])
            });
            let theirs = solved
                .map(|answer| answer.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
            assert!(ours.eq(theirs), "the outside program's answers differ");
            let solvable =
                inputs.iter().zip(answers.lines()).filter(|(_, answer)| !answer.starts_with("-1"));
            verify(
                sheet,
                program,
                &solvable.map(|(input, _)| outside_input(input)).collect::<String>(),
                &set,
            );
            sheet.add(WORKLOAD, "outside program", inputs.len(), seconds, None)
        }
        None => {
            let seconds =
                Process::tilefall("verify --threads 1", Some(&sheet.file(&set))).seconds();
            sheet.add(WORKLOAD, "verify", set.lines().count(), seconds, None)
        }
    };
    let file = sheet.file(&levels);
    on_backends(
        sheet,
        WORKLOAD,
        "certify mayan",
        Some(&file),
        (&set, inputs.len()),
        Some(&baseline),
    );
}

/// Against the outside program on the solvable boards alone.
fn verify(sheet: &mut Sheet, program: &Path, inputs: &str, set: &str) {
    const WORKLOAD: &str = "verify: variants";
    let count = set.lines().count();
    let seconds = Process::new(program, "pruned", Some(&sheet.file(inputs))).seconds();
    let baseline = sheet.add(WORKLOAD, "outside program", count, seconds, None);
    let seconds = Process::tilefall("verify --threads 1", Some(&sheet.file(set))).seconds();
    sheet.add(WORKLOAD, "one thread", count, seconds, Some(&baseline));
}

/// The first order is the baseline of the others.
pub fn generate(sheet: &mut Sheet) {
    let mut baseline = None;
    for (order, count, threads) in [
        ("--moves 4", 1000, 1),
        ("--moves 4 --variant move-the-box", 1000, 1),
        ("--moves 4 --variant panel", 1000, 1),
        ("--moves 3 --style crafted", 500, 1),
        ("--moves 3 --style crafted --variant move-the-box", 500, 1),
        ("--moves 1..5 --style crafted --rising --variant move-the-box", 150, 2),
        ("--moves 1..7 --style crafted --rising", 150, 2),
    ] {
        let workload = format!("generate mayan {order}");
        let mut process = Process::tilefall(
            &format!("{workload} --count {count} --seed 1 --threads {threads}"),
            None,
        );
        let seconds = fastest(|| assert_eq!(puzzles(&process.output()).count(), count));
        let name = if threads == 1 { "one thread" } else { "two threads" };
        let rate = sheet.add(&workload, name, count, seconds, baseline.as_ref());
        baseline.get_or_insert(rate.named("plain classic four-movers"));
    }
}
