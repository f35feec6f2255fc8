//! Joining slices into the set that one run would have written.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::plan::Source;
use super::run_file::{Finished, RunFile};
use crate::formats::{Input, Located, Output, SetLines};
use crate::model::Id;
use crate::{Error, Resources, Result};

/// A file, and the candidates that it is known to cover.
struct Part<'a> {
    path: &'a Path,
    source: Option<Source>,
    start: u64,
    finished: Option<Finished>,
    /// Kept open only for a pipe, which cannot be read twice; thousands of files may be merged.
    stream: Option<std::iter::Peekable<SetLines>>,
}

/// Writes the puzzles of `sets` without duplicates, and returns how many there are.
///
/// Slices of one run come out in index order, whatever the order of `sets`. Gaps, unfinished
/// slices and mixed parameters are passed to `warn`.
pub fn merge(
    sets: &[PathBuf],
    resources: &Resources,
    output: &mut Output,
    mut warn: impl FnMut(String),
) -> Result<u64> {
    let mut parts = sets.iter().map(|path| Part::survey(path)).collect::<Result<Vec<_>>>()?;
    // Sets of the user's own boards keep their order, after the generated ones.
    parts.sort_by_cached_key(|part| {
        (part.source.is_none(), serde_json::to_string(&part.source).ok(), part.start)
    });
    let mut seen: FxHashSet<Id> = FxHashSet::default();
    let mut previous: Option<(&Path, Option<Source>)> = None;
    let mut covered = None;
    for mut part in parts {
        let name = part.path.display();
        match previous.replace((part.path, part.source.clone())) {
            Some((other, source)) if source != part.source => {
                warn(format!(
                    "{} and {name} have mixed parameters: they come from different runs",
                    other.display()
                ));
                covered = None;
            }
            _ => {}
        }
        if let Some(end) = covered.or(part.finished.map(|_| 0)).filter(|&end| end < part.start) {
            warn(format!(
                "there is a gap before {name}: candidates {end} to {} are missing",
                part.start - 1
            ));
        }
        let (written, is_partial) =
            (seen.len(), part.path.extension().is_some_and(|end| end == "partial"));
        let (puzzles, last_index) = part.copy(&mut seen, resources, output, &mut warn)?;
        if seen.len() > written && last_index.zip(covered).is_some_and(|(last, end)| last < end) {
            warn(format!(
                "{name} fills a gap inside another file, so the order is not one run's; merge the slices themselves"
            ));
        }
        let end = match part.finished {
            Some(finished) if finished.puzzles == puzzles => {
                Some(part.start.saturating_add(finished.candidates))
            }
            Some(finished) => {
                warn(format!(
                    "{name} holds {puzzles} puzzles, but its .run file says {}",
                    finished.puzzles
                ));
                last_index.map(|index| index.saturating_add(1))
            }
            None if part.source.is_some() && (sets.len() > 1 || is_partial) => {
                warn(format!("{name} is not known as a finished slice, so it may leave a gap"));
                last_index.map(|index| index.saturating_add(1))
            }
            None => None,
        };
        covered = covered.max(end);
    }
    Ok(seen.len() as u64)
}

impl<'a> Part<'a> {
    fn survey(path: &'a Path) -> Result<Self> {
        let mut lines = SetLines::new(Input::open(path)?).peekable();
        let run = RunFile::read(path)?;
        let first = match lines.peek() {
            Some(Ok(line)) => Source::of(line.certificate()?.value.origin()),
            _ => None,
        };
        let stream = (!path.is_file()).then_some(lines);
        // A .run file left over from another run says nothing about this set.
        Ok(match run.filter(|run| first.as_ref().is_none_or(|(source, _)| *source == run.source)) {
            Some(run) => Self {
                path,
                source: Some(run.source),
                start: run.start,
                finished: run.finished,
                stream,
            },
            None => {
                let (source, start) = first.unzip();
                Self { path, source, start: start.unwrap_or(0), finished: None, stream }
            }
        })
    }

    /// Returns the number of puzzles in the file, and the last one's index.
    fn copy(
        &mut self,
        seen: &mut FxHashSet<Id>,
        resources: &Resources,
        output: &mut Output,
        warn: &mut impl FnMut(String),
    ) -> Result<(u64, Option<u64>)> {
        let is_empty_file =
            self.path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        if is_empty_file && self.source.is_some() {
            return Ok((0, None));
        }
        let lines = match self.stream.take() {
            Some(stream) => stream,
            None => SetLines::new(Input::open(self.path)?).peekable(),
        };
        let (mut puzzles, mut last_index, mut is_one_run) = (0, None, true);
        for line in lines {
            resources.check().map_err(Error::from)?;
            let line: Located<String> = line?;
            let puzzle = line.certificate()?.value;
            let (source, index) = Source::of(puzzle.origin()).unzip();
            if is_one_run && (source != self.source || index.is_some() && index <= last_index) {
                warn(format!(
                    "{}: mixed parameters or order within one file, which is kept",
                    line.place()
                ));
                is_one_run = false;
            }
            (puzzles, last_index) = (puzzles + 1, index);
            if seen.insert(puzzle.board_id()) {
                output.line(line.value)?;
            }
        }
        Ok((puzzles, last_index))
    }
}
