use std::path::PathBuf;
use std::time::Duration;

use tilefall::model::Certificate;
use tilefall::model::same::Penalty;
use tilefall::solve::same::{Effort, improve};
use tilefall::{Resources, Result};
use tilefall_calls::arguments::optimize_budget;

use super::common::{
    ScoringOptions, Seed, Status, catch_interrupt, check_inputs_survive, choice, close_set, note,
    open_set_from, progress, read_all, same_entries, seconds, warn_of_dropped,
};

/// Search for the best play on Same Game boards
///
/// Boards are searched one after another, each on all threads. On a board of up to 40 balls the
/// best score is proven, which ends the search early. A line of a set never gets a worse game.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tilefall optimize board.txt --seconds 20 -o best.jsonl\n  \
                  tilefall optimize boards.jsonl --work 10000000 --seed 1 -o pars.jsonl")]
pub struct Args {
    /// Boards as `solve same` reads them [default: standard input]
    file: Option<PathBuf>,
    /// Time for each board [default: 5, unless --work or --exact is given]
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with = "work")]
    seconds: Option<Duration>,
    /// Moves to try on each board: a budget that gives the same result everywhere
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    work: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    /// What leftover balls cost [default: a line's own penalty, or else none]
    #[arg(long, value_parser = choice::<Penalty>())]
    penalty: Option<Penalty>,
    #[command(flatten)]
    scoring: ScoringOptions,
    /// Prove the best score, and whether the board can be cleared, or else exit with code 3
    #[arg(long)]
    exact: bool,
    /// The set to write [default: standard output]
    #[arg(short, long, value_name = "SET")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let mut effort = Effort::new(optimize_budget(self.work, self.seconds, self.exact));
        (effort.seed, effort.exact) = (self.seed.get(), self.exact);
        catch_interrupt(resources);
        let files = self.file.as_slice();
        // A set may hold games for another scoring.
        check_inputs_survive(files, self.output.as_ref())?;
        let mut output = open_set_from(self.output.as_deref(), files)?;
        let mut status = Status::Done;
        let boards = read_all(files, same_entries, resources);
        let bar = progress(Some(100), "%");
        let written = boards.zip(1..).try_for_each(|(board, ordinal)| {
            let board = board?;
            resources.check()?;
            effort.scoring = self.scoring.over(board.value.scoring).with(None, None, self.penalty);
            bar.reset_eta();
            let mut shown = None;
            let attempt = improve(&board.value, ordinal, &effort, resources, |spent, score| {
                let percent = (100.0 * spent) as u64;
                if shown.replace((percent, score)) != Some((percent, score)) {
                    bar.set_message(format!("(board {ordinal}, best {score})"));
                    bar.set_position(percent);
                }
            });
            bar.suspend(|| warn_of_dropped(&board.place(), &attempt.dropped));
            if attempt.cut_short.is_some() {
                status = Status::OutOfBudget;
            }
            bar.suspend(|| output.line(Certificate::Same(attempt.certificate)))?;
            if let Some(limit) = attempt.cut_short {
                resources.check()?;
                let place = board.place();
                bar.suspend(|| {
                    note!("{place}: board {ordinal} keeps its best game so far: {limit}")
                });
            }
            Ok(())
        });
        drop(bar);
        status.or_failure(close_set(output, written.map(|()| status == Status::Done)))
    }
}
