use std::path::PathBuf;

use tilefall::report::{
    Findings, Header, NoRow, Options, Page, Playtest, Sets, Summary, Table, each_row,
};
use tilefall::{Error, Resources, Result};
use tilefall_files::{Output, open_within};

use super::common::{Status, catch_interrupt, close_set, note, open_set_from, progress_beside};

/// Measure how hard the puzzles of some sets are
///
/// A line with a false id, solution, score or count gets no row and makes the exit code 1. So does a
/// false `optimal` or `clearable` that a short search finds; `verify` proves the rest.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilefall report puzzles.jsonl -o puzzles.csv --summary summary.csv --html puzzles.html\n  \
                  tilefall report easy.jsonl hard.jsonl --columns set,mayan,author -o levels.csv"
)]
pub struct Args {
    #[arg(default_value = "-", value_name = "SET")]
    sets: Vec<PathBuf>,
    /// A row for each puzzle [default: standard output]
    #[arg(short, long, value_name = "CSV")]
    output: Option<PathBuf>,
    /// The table's columns, separated by commas: columns, the lines' own fields, `set` for the file,
    /// `mayan` or `same` for one game's columns, `all`, and `own` for all own fields [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    columns: Vec<String>,
    /// Mean, deviation and quantiles of each figure
    #[arg(long, value_name = "CSV")]
    summary: Option<PathBuf>,
    /// A page with charts, a sortable table and every solution
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Link each row of the page to its level in the game at this address
    #[arg(long, value_name = "URL", requires = "html")]
    play: Option<String>,
    /// Players' downloads from the game: add their figures, and compare the set with them
    #[arg(long, value_name = "CSV", num_args = 1..)]
    results: Vec<PathBuf>,
    /// Search each Same Game board for a better par, with this much work
    #[arg(long, value_name = "WORK", value_parser = clap::value_parser!(u64).range(1..))]
    par: Option<u64>,
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let draft = self.output.clone().map(|mut rows| {
            rows.as_mut_os_string().push(".partial");
            rows
        });
        for rows in [&self.output, &draft] {
            let outputs = [rows, &self.summary, &self.html];
            for input in self.results.iter().chain(&self.sets) {
                Output::check_apart(outputs.into_iter().flatten().chain([input]))?;
            }
        }
        let playtest = self.read_playtest(resources)?;
        let mut sets = Sets::new(self.sets.iter().map(|set| open_within(set, resources)));
        let header = match (&self.columns[..], self.sets.len()) {
            ([], 1) => Header::default(),
            ([], _) => Header::new(&["all", "set"], &mut sets)?,
            (names, _) => Header::new(names, &mut sets)?,
        };
        let open = |path: &Option<PathBuf>| {
            path.as_deref().map(|path| Output::file(Some(path))).transpose()
        };
        let (summary_file, mut page_file) = (open(&self.summary)?, open(&self.html)?);
        let name = |set: &PathBuf| {
            let name = set.file_name().filter(|&name| name != "-");
            name.map_or("Puzzles".into(), |name| name.to_string_lossy().into_owned())
        };
        let title = self.sets.iter().map(name).collect::<Vec<String>>().join(", ");
        let mut page = page_file.as_mut().map(|file| Page::new(&title, file));
        if let Some(url) = &self.play {
            page = page.map(|page| page.with_play_url(url)).transpose()?;
        }
        let mut rows_file = open_set_from(self.output.as_deref(), &self.sets)?;
        let mut table = Table::of(header, &mut rows_file);
        if let Some(playtest) = &playtest {
            table = table.with_playtest(playtest);
            page = page.map(|page| page.with_playtest(playtest));
        }
        let mut findings = playtest.as_ref().map(Findings::new);
        let mut summary = self.summary.is_some().then(Summary::default);

        let (mut options, mut status) = (Options::default(), Status::Done);
        options.par = self.par;
        catch_interrupt(resources);
        let bar = progress_beside(self.output.as_deref(), None, "puzzles");
        let measured = each_row(sets, &options, resources, |line| {
            bar.inc(1);
            match &line.value {
                Ok(row) => {
                    summary.iter_mut().for_each(|summary| summary.add(row));
                    findings.iter_mut().for_each(|findings| findings.add(row));
                    page.iter_mut().try_for_each(|page| page.add(row))?;
                    table.add_from(&line.file, row)
                }
                Err(NoRow::OutOfBudget(limit)) if resources.check().is_err() => {
                    Err(Error::from(*limit))
                }
                Err(why) => {
                    bar.suspend(|| note!("{}: {why}", line.place()));
                    status = status.max(if matches!(why, NoRow::False(_)) {
                        Status::CheckFailed
                    } else {
                        Status::OutOfBudget
                    });
                    Ok(())
                }
            }
        });
        drop(bar);
        let written = measured;
        if written.is_err() || status != Status::Done {
            let is_more_wanted = self.summary.is_some() || self.html.is_some();
            let written = written.map_err(|error| match error {
                // Even a closed pipe is a failure then.
                Error::Io { .. } if is_more_wanted && status == Status::Done => {
                    Error::Invalid(error.to_string())
                }
                error => error,
            });
            self.name_what_was_not_written();
            return status.or_failure(close_set(rows_file, written.map(|()| false)));
        }
        page.map(Page::finish).transpose()?;
        if let Some((summary, mut file)) = summary.zip(summary_file) {
            summary.write(&mut file)?;
            file.finish()?;
            note!("{}", summary.to_string().trim_end());
        }
        findings.iter().for_each(|findings| note!("{}", findings.to_string().trim_end()));
        page_file.map(Output::finish).transpose()?;
        rows_file.finish().map(|()| status)
    }

    fn read_playtest(&self, resources: &Resources) -> Result<Option<Playtest>> {
        let mut playtest = Playtest::default();
        for file in &self.results {
            playtest.read(open_within(file, resources)?)?;
        }
        Ok((!self.results.is_empty()).then_some(playtest))
    }

    /// An older file could be taken for the new one.
    fn name_what_was_not_written(&self) {
        let files = [("table", &self.output), ("summary", &self.summary), ("page", &self.html)];
        for (what, path) in files {
            if let Some(path) = path.as_ref().filter(|path| path.as_os_str() != "-") {
                let older = if path.is_file() { "; an older one remains" } else { "" };
                note!("the {what} {} was not written{older}", path.display());
            }
        }
    }
}
