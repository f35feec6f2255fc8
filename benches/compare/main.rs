//! Whole processes side by side, with their answers checked: `cargo bench --bench compare`.

mod deep;
mod family;
mod older;
mod sheet;
mod workloads;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// A Mayan program that reads one input; without one, the baseline is the reference
    #[arg(long)]
    mayan_program: Option<PathBuf>,
    /// The rules that it follows
    #[arg(long, default_value_t)]
    mayan_rules: tilefall::model::mayan::Rules,
    /// Mayan inputs to solve, instead of 80 seeded ones
    #[arg(long)]
    mayan_input: Option<PathBuf>,
    /// A solver for any variant. Given the argument `pruned`, it reads lines of `W H vertical n` and
    /// W columns, with 15 for a stone, and prints for each a line that starts with the shortest
    /// length and the number of solutions. Without one, the baseline is `verify`
    #[arg(long)]
    family_program: Option<PathBuf>,
    /// Level lines to certify, instead of 60 seeded ones
    #[arg(long)]
    family_input: Option<PathBuf>,
    /// A Same Game program that prints POJ's format
    #[arg(long)]
    same_program: Option<PathBuf>,
    /// Simon Tatham's Same Game, as the baseline for clearable boards
    #[arg(long)]
    sgt_program: Option<PathBuf>,
    /// How many twelve-move puzzles to generate; each takes minutes
    #[arg(long, default_value_t = 0)]
    deepest: usize,
    /// An older build of tilefall: run only the comparison with it
    #[arg(long, value_name = "PROGRAM")]
    older: Option<PathBuf>,
    /// The CSV file to write [default: reports/benchmark.csv, or reports/older.csv]
    #[arg(short, long)]
    output: Option<PathBuf>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::parse();
    let mut sheet = sheet::Sheet::new()?;
    let output = |usual: &str| options.output.clone().unwrap_or_else(|| usual.into());
    if let Some(older) = &options.older {
        older::compare(&mut sheet, older, &family::levels(&options));
        return Ok(sheet.save(&output("reports/older.csv"))?);
    }
    workloads::solve_mayan(&mut sheet, &options);
    workloads::mayan_sets(&mut sheet, &options);
    let five_movers = deep::mayan(&mut sheet, &options);
    deep::one_deep_proof(&mut sheet);
    family::certify(&mut sheet, &options);
    family::generate(&mut sheet);
    workloads::solve_same(&mut sheet, &options);
    workloads::clearable_boards(&mut sheet, &options);
    workloads::same_campaign(&mut sheet);
    deep::report_same(&mut sheet, &five_movers);
    Ok(sheet.save(&output("reports/benchmark.csv"))?)
}
