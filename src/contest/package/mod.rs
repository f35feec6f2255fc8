//! The layouts that judges import.

mod destination;
mod kattis;

pub use destination::Destination;
pub(super) use destination::Files;

use super::mayan::CONTEST_MOVES;
use super::{Case, Suite};
use crate::model::Game;
use crate::{Error, Result};

const LUOGU_MAX_CASES: usize = 100;
const MEMORY_MIB: usize = 128;

/// A layout for tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A folder of 01.in, 01.ans, …
    #[default]
    Contest,
    /// A legacy ICPC package, as Kattis and DOMjudge import it
    Kattis,
    /// A flat zip with config.yml
    Luogu,
    /// Test data with config.yaml
    Hydro,
    /// Game IDs for Simon Tatham's Same Game, one a line
    Sgt,
}

impl Format {
    /// Fails if the format cannot hold so many tests, or no tests at all.
    pub fn check_cases(self, cases: usize) -> Result<()> {
        match self {
            Self::Sgt => Err(Error::invalid(
                "the sgt format holds boards, not tests; use `export` on a Same Game set",
            )),
            Self::Luogu if cases > LUOGU_MAX_CASES => Err(Error::Invalid(format!(
                "Luogu takes at most {LUOGU_MAX_CASES} tests, not {cases}"
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn check_moves(self, moves: usize) -> Result<()> {
        if self == Self::Kattis && moves > CONTEST_MOVES {
            return Err(Error::Invalid(format!(
                "the package's statement and validator allow n up to {CONTEST_MOVES}, not {moves}"
            )));
        }
        Ok(())
    }
}

impl Suite {
    /// Writes the tests. For a generated suite, `manifest.csv` says what each is for; a Luogu zip
    /// may hold no such file, so there it goes beside the zip, as `NAME.manifest.csv`.
    pub fn write(&self, format: Format, destination: &Destination) -> Result<()> {
        format.check_cases(self.cases.len())?;
        let digits = self.cases.len().to_string().len().max(2);
        let named: Vec<(String, &Case)> = (1..)
            .zip(&self.cases)
            .map(|(number, case)| (format!("{number:0digits$}"), case))
            .collect();
        let seconds = if self.game == Game::Mayan { 3 } else { 1 };
        let (folder, answer_extension) = match format {
            Format::Kattis => ("data/secret/", "ans"),
            Format::Luogu | Format::Hydro => ("", "out"),
            _ => ("", "ans"),
        };
        let mut files = Files::default();
        for (name, case) in &named {
            files.add(&format!("{folder}{name}.in"), case.input.clone());
            files.add(&format!("{folder}{name}.{answer_extension}"), case.answer.clone());
        }
        match format {
            Format::Kattis => kattis::add_problem(self.game, seconds, &mut files)?,
            Format::Luogu => files.add("config.yml", luogu_config(&named, seconds)),
            Format::Hydro => files.add("config.yaml", hydro_config(&named, seconds)),
            _ => {}
        }
        let has_purposes =
            self.cases.iter().any(|case| !case.catches.is_empty() || !case.covers.is_empty());
        let manifest = has_purposes
            .then(|| manifest(&named))
            .transpose()
            .map_err(Error::io("manifest.csv"))?;
        if format == Format::Luogu {
            destination.write_zip(&files)?;
            return manifest
                .map_or(Ok(()), |manifest| destination.write_beside("manifest.csv", &manifest));
        }
        manifest.into_iter().for_each(|manifest| files.add("manifest.csv", manifest));
        destination.write(&files)
    }
}

fn manifest(named: &[(String, &Case)]) -> std::io::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["case", "catches", "covers"])?;
    for (name, case) in named {
        table.write_record([
            format!("{name}.in"),
            case.catches.join("; "),
            case.covers.join("; "),
        ])?;
    }
    table.into_inner().map_err(|unwritten| unwritten.into_error())
}

/// Times are in milliseconds and memory in KiB. The scores add up to 100, the odd points going last.
fn luogu_config(named: &[(String, &Case)], seconds: usize) -> String {
    let entry = |(index, (name, _)): (usize, &(String, &Case))| {
        let (time, memory, score) =
            (1000 * seconds, 1024 * MEMORY_MIB, (100 + index) / named.len());
        format!(
            "{name}.in:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {score}\n  subtaskId: 0\n"
        )
    };
    named.iter().enumerate().map(entry).collect()
}

fn hydro_config(named: &[(String, &Case)], seconds: usize) -> String {
    let header = format!(
        "type: default\ntime: {seconds}s\nmemory: {MEMORY_MIB}m\nsubtasks:\n  - score: 100\n    type: sum\n    cases:\n"
    );
    named.iter().fold(header, |text, (name, _)| {
        text + &format!("      - input: {name}.in\n        output: {name}.out\n")
    })
}
