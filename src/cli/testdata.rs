use std::io::IsTerminal;
use std::path::PathBuf;

use tilefall::contest::{Destination, Format, Suite};
use tilefall::model::Game;
use tilefall::{Resources, Result};

use super::common::{Seed, Status, catch_interrupt, note};

/// Make contest tests that catch wrong programs
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tilefall testdata mayan --count 20 --seed 1 --format luogu -o mayan.zip"
)]
pub struct Args {
    game: Game,
    /// Number of tests
    #[arg(long, value_name = "C", default_value_t = 20)]
    count: usize,
    #[command(flatten)]
    seed: Seed,
    /// The judge's layout
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// A folder, or a file that ends in .zip
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Write into a folder that is not empty
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        self.format.check_cases(self.count)?;
        let destination = Destination::new(self.output, self.force)?;
        catch_interrupt(resources);
        if std::io::stderr().is_terminal() {
            note!("choosing tests and confirming them with the reference; this takes some seconds");
        }
        let suite = Suite::generate(self.game, self.count, self.seed.get(), resources)?;
        suite.write(self.format, &destination)?;
        if !suite.missed().is_empty() {
            note!("warning: so few tests may miss these faults: {}", suite.missed().join("; "));
        }
        Ok(Status::Done)
    }
}
