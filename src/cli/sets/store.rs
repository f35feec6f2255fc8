//! Generating into a file, so that a run can be killed at any moment and resumed.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use tilefall_files::{Output, is_replaceable, with_suffix};
use tilefall_levels::generate::job::{Job, Source};
use tilefall_levels::generate::run::Headway;
use tilefall_levels::generate::{Ending, Outcome, Plan, Progress};
use tilefall_model::formats::MAX_LINE;
use tilefall_model::{Certificate, Error, Result};
use tilefall_solver::Resources;

use super::run_file::{Finished, RunFile};

/// How far a set has come.
pub enum Advance {
    /// Its levels are still being chosen.
    Campaign(Progress),
    Run {
        puzzles: u64,
        candidates: u64,
    },
}

/// Writes the plan's puzzles to `path`, or to standard output.
///
/// They grow in `SET.partial`, which becomes `SET` only if the run is [`Ending::Complete`]. With
/// `resume`, the run goes on from what `SET.partial` holds, and ends with the same bytes as an
/// unbroken one; without it, that is [set aside](Output::set_aside).
/// Also returns where an unfinished set was left.
pub fn write_set(
    plan: &Plan,
    path: Option<&Path>,
    resume: bool,
    resources: &Resources,
    mut progress: impl FnMut(Advance) + Send,
) -> Result<(Outcome, Option<PathBuf>)> {
    let job = plan.prepare()?;
    let partial =
        path.filter(|path| is_replaceable(path)).map(|path| with_suffix(path, ".partial"));
    let recovered = match &partial {
        Some(partial) if resume && partial.exists() => Some(recover(&job, partial)?),
        None if resume => {
            return Err(Error::invalid("--resume needs a file to write, given with -o"));
        }
        _ => None,
    };
    let mut output = Output::set(path)?;
    let mut headway = match recovered {
        Some((headway, whole_bytes)) => output.keep(whole_bytes).map(|()| headway)?,
        None => output.set_aside().map(|_| Headway::start(&job))?,
    };
    let mut run_file = RunFile::new(job.source.clone(), plan.start);
    partial.as_deref().map_or(Ok(()), |partial| run_file.write(partial))?;

    let (mut puzzles, mut candidates) =
        (headway.variety.puzzles, headway.next_candidate - plan.start);
    let mut is_campaign = false;
    // A limit that ends this will end the run too, and be reported there.
    let _ = job.get_ready(resources, |so_far| {
        is_campaign = true;
        progress(Advance::Campaign(so_far));
    });
    let outcome = job.run(&mut headway, resources, |puzzle| {
        (puzzles, candidates) = (puzzles + u64::from(puzzle.is_some()), candidates + 1);
        if !is_campaign {
            progress(Advance::Run { puzzles, candidates });
        }
        match puzzle {
            Some(puzzle) => output.line(puzzle),
            None => output.flush_if_due(),
        }
    })?;
    if outcome.ending != Ending::Complete {
        let kept = output.keep_partial()?;
        if let (None, Some(empty)) = (&kept, &partial) {
            RunFile::remove(empty)?;
        }
        return Ok((outcome, kept));
    }
    output.finish()?;
    if let (Some(path), Some(partial)) = (path, &partial) {
        if plan.start > 0 || plan.candidates.is_some() {
            run_file.finished = Some(Finished { candidates, puzzles });
            run_file.write(path)?;
        } else {
            RunFile::remove(path)?;
        }
        RunFile::remove(partial)?;
    }
    Ok((outcome, None))
}

/// The seed of the unfinished run that [`write_set`] left for `set`, if there is one.
pub fn unfinished_seed(set: &Path) -> Option<u64> {
    RunFile::read(&with_suffix(set, ".partial")).ok()??.source.seed.parse().ok()
}

/// Reads an unfinished set as far as its lines are whole, and returns how many bytes that is.
fn recover(job: &Job, partial: &Path) -> Result<(Headway, u64)> {
    let name = partial.display();
    let refuse = |why: &str| {
        Err(Error::Invalid(format!(
            "cannot resume {name}: {why}; repeat the first command, or leave out --resume to start afresh"
        )))
    };
    let mut reader = BufReader::new(File::open(partial).map_err(Error::io(&name))?);
    let is_empty = reader.fill_buf().map_err(Error::io(&name))?.is_empty();
    match RunFile::read(partial)? {
        Some(run) if run.source.generator != job.source.generator => {
            return Err(Error::Invalid(format!(
                "cannot resume {name}: generator {} started it, and this release has generator {}, \
                 which makes other puzzles of the same seed; finish it with the release that \
                 started it, or leave out --resume to start afresh",
                run.source.generator, job.source.generator
            )));
        }
        Some(run) if run.source.seed != job.source.seed => {
            return refuse(&format!("it was started with --seed {}", run.source.seed));
        }
        Some(run) if run.source != job.source || run.start != job.indices.start => {
            return refuse("it was started with other parameters");
        }
        None if !is_empty => return refuse("its .run file is missing"),
        _ => {}
    }
    let (mut headway, mut bytes, mut line) = (Headway::start(job), 0, Vec::new());
    loop {
        line.clear();
        (&mut reader)
            .take(MAX_LINE as u64)
            .read_until(b'\n', &mut line)
            .map_err(Error::io(&name))?;
        // Whatever follows a torn line is made again, so nothing is lost by dropping it.
        let whole = line.strip_suffix(b"\n").and_then(|line| str::from_utf8(line).ok());
        let Some(puzzle) = whole.and_then(|line| line.parse::<Certificate>().ok()) else {
            return Ok((headway, bytes));
        };
        match Source::of(puzzle.origin()) {
            Some((source, index)) if source == job.source && index >= headway.next_candidate => {
                if !job.indices.contains(&index) || job.count == Some(headway.variety.puzzles) {
                    return refuse("it already holds more than this command asks for");
                }
                headway.variety.add(job.repeats.looks(&puzzle), index);
                headway.next_candidate = index + 1;
            }
            _ => return refuse("it holds puzzles of another run"),
        }
        bytes += line.len() as u64;
    }
}
