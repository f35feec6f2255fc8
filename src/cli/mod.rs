//! Arguments in, library calls, messages out. One file a subcommand.

mod census;
mod certify;
mod common;
mod contest;
mod export;
mod fuzz;
mod generate;
mod grade;
mod hunt;
mod merge;
mod optimize;
mod pages;
mod pick;
mod pictures;
mod plan;
mod play;
mod report;
mod select;
mod sets;
mod show;
mod solve;
mod stress;
mod studio;
mod testdata;
mod verify;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::{CommandFactory, Parser, Subcommand};
use common::{Limits, Status, note};
use tilefall::{Error, Result};
use tilefall_files::Output;

/// Certified puzzles and fast solvers for Mayan and Same Game
#[derive(Parser)]
#[command(
    version,
    after_help = "Where to start:\n  \
                  Design levels   tilefall studio pack.jsonl\n                  \
                  tilefall generate mayan --moves 1..5 --style crafted --rising --count 60 -o pack.jsonl\n                  \
                  tilefall export pack.jsonl --format html -o play.html\n  \
                  Coach a class   tilefall grade mayan submissions/\n                  \
                  tilefall testdata mayan -o tests/\n  \
                  Test an engine  tilefall fuzz mayan -- python3 adapter.py\n\n\
                  Exit codes: 0 done, 1 a check failed, 2 bad usage or input, 3 a budget or limit ran out"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    Studio(studio::Args),
    Generate(generate::Args),
    Solve(solve::Args),
    Certify(certify::Args),
    Verify(verify::Args),
    Optimize(optimize::Args),
    Report(report::Args),
    Select(select::Args),
    Census(census::Args),
    Testdata(testdata::Args),
    Export(export::Args),
    Stress(stress::Args),
    Grade(grade::Args),
    Fuzz(fuzz::Args),
    Hunt(hunt::Args),
    Merge(merge::Args),
    Show(show::Args),
    Play(play::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(tilefall completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn run(Cli { command, limits }: Cli) -> Result<Status> {
    let resources = &limits.resources();
    match command {
        Command::Studio(args) => args.run(resources),
        Command::Generate(args) => args.run(resources),
        Command::Solve(args) => args.run(resources),
        Command::Certify(args) => args.run(resources),
        Command::Verify(args) => args.run(resources),
        Command::Optimize(args) => args.run(resources),
        Command::Report(args) => args.run(resources),
        Command::Select(args) => args.run(resources),
        Command::Census(args) => args.run(resources),
        Command::Testdata(args) => args.run(resources),
        Command::Export(args) => args.run(resources),
        Command::Stress(args) => args.run(resources),
        Command::Grade(args) => args.run(resources),
        Command::Fuzz(args) => args.run(resources),
        Command::Hunt(args) => args.run(resources),
        Command::Merge(args) => args.run(resources),
        Command::Show(args) => args.run(resources),
        Command::Play(args) => args.run(resources),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tilefall", &mut script);
            let mut output = Output::file(None)?;
            output.text(String::from_utf8_lossy(&script))?;
            output.finish().map(|()| Status::Done)
        }
    }
}

/// Returns the exit code. `arguments` begin with the program's name.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let status = run(Cli::parse_from(arguments)).unwrap_or_else(|error| match error {
        // The reader has seen enough, as `head` does.
        Error::Io { source, .. } if source.kind() == ErrorKind::BrokenPipe => Status::Done,
        Error::OutOfBudget(limit) => {
            note!("stopped: {limit}");
            Status::OutOfBudget
        }
        error => {
            note!("error: {error}");
            Status::BadInput
        }
    });
    status.into()
}
