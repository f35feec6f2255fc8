//! `generate --plan`.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use tilefall::generate::{Ending, PlanFile, Progress};
use tilefall::{Error, Resources, Result};
use tilefall_files::{Output, open_within};
use tilefall_model::formats::plural;

use super::common::{
    Seed, Status, catch_interrupt, close_set, note, open_set_from, progress_beside,
};

#[derive(clap::Args)]
#[group(id = "from-plan")]
pub struct Args {
    /// Make a campaign in chapters from this TOML file, in place of a command
    #[arg(long, value_name = "FILE", required = true)]
    plan: Option<PathBuf>,
    /// With --plan, the seed [default: the plan's, or drawn and printed]
    #[arg(long = "seed", id = "plan-seed", value_name = "S")]
    seed: Option<u64>,
    /// With --plan, the set to write [default: standard output]
    #[arg(short, long, value_name = "SET")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn check_unused(&self) -> Result<()> {
        if self.plan.is_some() {
            return Err(Error::invalid("a plan names its own game; leave out `mayan` or `same`"));
        }
        if self.seed.is_some() || self.output.is_some() {
            return Err(Error::invalid("put --seed and -o after `mayan` or `same`"));
        }
        Ok(())
    }

    pub fn run(self, resources: &Resources) -> Result<Status> {
        let path = self.plan.unwrap_or_default();
        catch_interrupt(resources);
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut inputs = vec![path.clone()];
        let open = |name: &str| {
            // A pin is never standard input, whatever its name.
            let file = if name == "-" { folder.join("./-") } else { folder.join(name) };
            inputs.push(file.clone());
            open_within(file, resources)
        };
        let plan = PlanFile::read(open_within(&path, resources)?, open, resources)?;
        inputs
            .iter()
            .try_for_each(|input| Output::check_apart(self.output.iter().chain([input])))?;
        let mut output = open_set_from(self.output.as_deref(), &inputs)?;
        let seed = self.seed.or(plan.seed()).unwrap_or_else(Seed::draw);
        let bar = progress_beside(self.output.as_deref(), Some(plan.levels() as u64), "puzzles");
        let outcome =
            plan.generate(seed, resources, |it| show(&bar, it), |level| output.line(level));
        drop(bar);
        let is_complete = outcome.map(|outcome| {
            let levels = plural(outcome.puzzles, "puzzle");
            match &outcome.ending {
                Ending::GaveUp(why) => note!("gave up after {levels}: {why}"),
                Ending::OutOfBudget(limit) => note!("stopped after {levels}: {limit}"),
                _ => {}
            }
            outcome.ending == Ending::Complete
        });
        let status = if let Ok(false) = is_complete { Status::OutOfBudget } else { Status::Done };
        status.or_failure(close_set(output, is_complete))
    }
}

/// A campaign's levels are chosen at the end, so the bar counts how many the work so far is worth.
pub fn show(bar: &ProgressBar, progress: Progress) {
    let levels = bar.length().unwrap_or(1);
    bar.set_position(((progress.share * levels as f64) as u64).min(levels - 1));
    bar.set_message(format!("({} candidates tried)", progress.candidates));
}
