//! What the subcommands share: limits, exit codes, notes and files.

mod choosing;
mod interrupt;
mod progress;
mod scoring;
mod variant;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use choosing::{Exclude, Where};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
pub use interrupt::catch_interrupt;
pub use progress::{progress, progress_beside};
pub use scoring::ScoringOptions;
use tilefall::formats::same::{Entry, SameReader};
use tilefall::formats::{Input, Located};
use tilefall::{Backend, Error, Resources, Result};
use tilefall_calls::arguments::{Seconds, draw_seed};
use tilefall_files::{Output, open_within};
use tilefall_model::Choice;
pub use variant::VariantOptions;

use crate::cli::sets::unfinished_seed;

/// A line on standard error. Unlike `eprintln!`, it does not panic when nobody listens.
macro_rules! note {
    ($($message:tt)*) => {{
        use std::io::Write;
        let _ = std::io::stderr().write_all((format!($($message)*) + "\n").as_bytes());
    }};
}
pub(super) use note;

/// How a command ended. Where several apply, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    OutOfBudget,
    CheckFailed,
    BadInput,
}

impl Status {
    /// This status, unless `result` failed in a way that outranks it.
    pub fn or_failure(self, result: Result<()>) -> Result<Self> {
        match result {
            Err(Error::OutOfBudget(limit)) if self > Self::OutOfBudget => {
                note!("stopped: {limit}");
                Ok(self)
            }
            // The reader has seen enough, as `head` does, but a failure stays one.
            Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => Ok(self),
            other => other.map(|()| self),
        }
    }
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Done => 0,
            Status::CheckFailed => 1,
            Status::BadInput => 2,
            Status::OutOfBudget => 3,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Limits {
    /// Number of threads [default: all cores]
    #[arg(long, global = true, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=tilefall::Limits::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Rules engine: auto, portable, avx2 or avx512
    #[arg(long, global = true, value_name = "NAME", default_value = "auto")]
    backend: Backend,
    /// Cap on search tables, in MiB
    #[arg(long, global = true, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// Stop with exit code 3 after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl Limits {
    pub fn resources(&self) -> Resources {
        let bytes = (self.memory as usize).saturating_mul(1 << 20);
        let mut resources = Resources::default().with_backend(self.backend).with_memory(bytes);
        if let Some(threads) = self.threads {
            resources = resources.with_threads(threads.into());
        }
        self.time_limit.into_iter().fold(resources, Resources::with_time_limit)
    }
}

/// Takes the words of `C`, and lists them in the help.
pub fn choice<C: Choice>() -> impl TypedValueParser<Value = C> {
    PossibleValuesParser::new(possible_values::<C>()).try_map(|word| C::named(&word))
}

pub fn possible_values<C: Choice>() -> impl Iterator<Item = PossibleValue> {
    C::CHOICES.iter().map(|&(_, word, meaning)| PossibleValue::new(word).help(meaning))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().map(|Seconds(time)| time)
}

#[derive(clap::Args)]
pub struct Seed {
    /// Seed of all random choices [default: drawn and printed]
    #[arg(long, global = true, value_name = "S")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.or(None)
    }

    /// The given seed, or else `fallback`, or else a drawn one.
    pub fn or(&self, fallback: Option<u64>) -> u64 {
        self.seed.or(fallback).unwrap_or_else(Self::draw)
    }

    /// Draws a seed, and prints it.
    pub fn draw() -> u64 {
        let seed = draw_seed(&tilefall::Limits::default());
        note!("seed {seed}");
        seed
    }
}

/// Reads the files one after another; none means standard input.
pub fn read_all<T, R: Iterator<Item = Result<T>> + Send>(
    files: &[PathBuf],
    reader: impl Fn(Input) -> R + Send,
    resources: &Resources,
) -> impl Iterator<Item = Result<T>> + Send
where
    T: Send,
{
    or_standard_input(files).into_iter().flat_map(move |file| {
        let (items, failure) = match open_within(file, resources) {
            Ok(input) => (Some(reader(input)), None),
            Err(error) => (None, Some(Err(error))),
        };
        items.into_iter().flatten().chain(failure)
    })
}

/// Same Game boards, with a warning if a set has a field of the user's own that looks like a rule.
pub fn same_entries(input: Input) -> impl Iterator<Item = Result<Located<Entry>>> + Send {
    let mut has_warned = false;
    SameReader::new(input).entries().inspect(move |entry| {
        if let Ok(entry) = entry
            && entry.value.user_fields.json("bonus").is_some()
            && !std::mem::replace(&mut has_warned, true)
        {
            note!(
                "warning: {}: in format 1 `bonus` is a field of your own; --bonus sets the rule",
                entry.place()
            );
        }
    })
}

/// Says which claims of a line were not passed on.
pub fn warn_of_dropped(place: &str, dropped: &[String]) {
    dropped.iter().for_each(|why| note!("warning: {place}: a false claim was left out: {why}"));
}

fn or_standard_input(files: &[PathBuf]) -> Vec<PathBuf> {
    if files.is_empty() { vec!["-".into()] } else { files.to_vec() }
}

/// For a command whose output does not hold all that its inputs do.
pub fn check_inputs_survive(inputs: &[PathBuf], output: Option<&PathBuf>) -> Result<()> {
    let check = |input| Output::check_apart(output.into_iter().chain([input]));
    or_standard_input(inputs).iter().try_for_each(check)
}

/// Starts a set or table that is made from `inputs`; none means standard input.
pub fn open_set_from(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Output> {
    // A mistyped name is no reason to disturb an earlier run.
    for input in inputs.iter().filter(|input| path.is_some() && input.as_os_str() != "-") {
        input.metadata().map_err(Error::io(input.display()))?;
    }
    keeping_earlier_run(Output::set_from(path, inputs)?)
}

/// Starts a set or table that is made from nothing.
pub fn open_set(path: Option<&Path>) -> Result<Output> {
    keeping_earlier_run(Output::set(path)?)
}

fn keeping_earlier_run(mut output: Output) -> Result<Output> {
    if let Some(aside) = output.set_aside()? {
        let set = aside.with_extension("");
        note!("the unfinished {}.partial is kept as {}", output.name(), aside.display());
        if unfinished_seed(&set).is_some() {
            note!("to go on with it, repeat its command with -o {} --resume", set.display());
        }
    }
    Ok(output)
}

/// Gives a set its name if `written` went well and is complete, and otherwise says where it is.
pub fn close_set(output: Output, written: Result<bool>) -> Result<()> {
    if let Ok(true) = written {
        if output.is_blank() {
            return Err(Error::Invalid("the input has no boards".into()));
        }
        return output.finish();
    }
    let kept = output.keep_partial();
    if let Ok(Some(partial)) = &kept {
        note!("what was finished is in {}", partial.display());
    }
    written.and(kept).map(drop)
}
