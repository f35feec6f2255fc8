use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use tilefall::contest::{Destination, Program, Stress};
use tilefall::formats::{Output, plural};
use tilefall::model::Game;
use tilefall::{Error, Resources, Result};

use super::common::{Seed, Status, catch_interrupt, note, progress, seconds};

/// Test a program on fault-seeking inputs, and shrink the first that it fails
///
/// The program runs with your rights. This is no sandbox.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilefall stress mayan --seed 1 -o failure -- ./solution")]
pub struct Args {
    game: Game,
    #[command(flatten)]
    seed: Seed,
    /// Number of inputs
    #[arg(long, value_name = "C", default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// The program's time for one input
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Where to save a failing case [default: a new temporary folder]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write into a folder that is not empty
    #[arg(long)]
    force: bool,
    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let is_no_folder = |path: &&PathBuf| {
            path.is_file()
                || path.as_os_str() == "-"
                || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
        };
        if let Some(path) = self.output.as_ref().filter(is_no_folder) {
            return Err(Error::Invalid(format!(
                "-o takes a folder, and {} is not one",
                path.display()
            )));
        }
        let destination =
            self.output.map(|folder| Destination::new(folder, self.force)).transpose()?;
        let mut stress = Stress::new(self.game, Program::new(&self.command), self.seed.get());
        (stress.cases, stress.program.timeout) = (self.cases, self.timeout);
        catch_interrupt(resources);
        let bar = progress(Some(self.cases), "cases");
        let failure = stress.run(resources, || bar.inc(1))?;
        drop(bar);
        let mut output = Output::file(None)?;
        let Some(failure) = failure else {
            output.line(format_args!("passed {}", plural(self.cases, "case")))?;
            return output.finish().map(|()| Status::Done);
        };
        // A closed pipe must not turn a failure into success.
        let _ = output.text(&failure).and_then(|()| output.bytes(b"\n"));
        let temporary = || {
            tempfile::Builder::new()
                .prefix("tilefall-")
                .tempdir()
                .map_err(Error::io("a temporary folder"))
        };
        let destination =
            destination.map_or_else(|| Destination::new(temporary()?.keep(), true), Ok)?;
        failure.save(&destination)?;

        let program = self.command.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
        let (input, timeout) =
            (quoted(destination.path().join("input.txt").as_os_str()), self.timeout.as_secs_f64());
        let (game, seed, case) = (self.game, stress.seed, failure.case);
        let _ = output.line(format_args!(
            "Run this case:  {program} < {input}\nRepeat the run: tilefall stress {game} --seed {seed} --cases {case} --timeout {timeout} -- {program}"
        ));
        drop(output);
        note!("input.txt, expected.txt and actual.txt are in {}", destination.path().display());
        Ok(Status::CheckFailed)
    }
}

/// As one word for a POSIX shell.
fn quoted(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:+,@".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
