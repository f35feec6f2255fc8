use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use tilefall::formats::same::Entry;
use tilefall::formats::{LevelReader, Located};
use tilefall::generate::{Repaired, repair_around};
use tilefall::model::{Certificate, Game};
use tilefall::solve::mayan::{Certified, certify_levels};
use tilefall::solve::same::certify_each;
use tilefall::{Error, OutOfBudget, Resources, Result};
use tilefall_calls::arguments::cell;
use tilefall_model::Frame;

use super::common::{
    ScoringOptions, Status, VariantOptions, Where, catch_interrupt, check_inputs_survive, choice,
    close_set, note, open_set_from, progress_beside, read_all, same_entries, warn_of_dropped,
};

/// Make a set of your own boards
///
/// A Mayan board is recorded with its shortest solution, searched up to its n. One that has none
/// is named and makes the exit code 1, and one that cannot be read 2; the others are still written. A Same Game board is
/// recorded with greedy play, unless it comes from a set with a game of its own.
#[derive(clap::Args)]
#[command(
    mut_arg("where", |conditions| conditions.requires("repair")),
    after_help = "Examples:\n  tilefall certify mayan level1.in level2.in -o levels.jsonl\n  \
                        tilefall certify mayan drawn.txt --variant move-the-box --moves 5 -o levels.jsonl"
)]
pub struct Args {
    #[arg(value_parser = choice::<Game>())]
    game: Game,
    /// Files as `solve` reads them; for Mayan, level lines, sets and drawn grids too [default: standard input]
    files: Vec<PathBuf>,
    /// The set to write [default: standard output]
    #[arg(short, long, value_name = "SET")]
    output: Option<PathBuf>,
    /// Most moves to search, for drawn grids and for level lines without `moves`
    #[arg(long, value_name = "N", help_heading = "Mayan")]
    moves: Option<usize>,
    #[command(flatten, next_help_heading = "Mayan")]
    variant: VariantOptions,
    /// Make each level take exactly its moves and meet --where, changing as few cells as possible
    #[arg(long)]
    repair: bool,
    /// Keep this cell as it is in a repair; 0,0 is the bottom left. May be repeated
    #[arg(long, value_name = "X,Y", requires = "repair", value_parser = cell)]
    lock: Vec<(usize, usize)>,
    #[command(flatten)]
    conditions: Where,
    #[command(flatten, next_help_heading = "Same Game")]
    scoring: ScoringOptions,
}

/// What became of a Mayan level.
#[allow(clippy::large_enum_variant, reason = "most levels are certified")]
enum Outcome {
    /// With a drawing of what was changed, if anything was.
    Certified(Certificate, Option<String>),
    Failed(String),
    Bad(String),
    Open(OutOfBudget),
}

impl From<Certified> for Outcome {
    fn from(certified: Certified) -> Self {
        match certified {
            Certified::Solved(certificate) => Self::Certified(certificate, None),
            Certified::Unsolvable(shortfall) => Self::Failed(shortfall.to_string()),
            Certified::OutOfBudget(limit) => Self::Open(limit),
        }
    }
}

impl From<Repaired> for Outcome {
    fn from(repaired: Repaired) -> Self {
        match repaired {
            Repaired::Sound(certificate) => Self::Certified(certificate, None),
            Repaired::Mended(Certificate::Mayan(level), before) => {
                let frames = Frame::changes(&before, level.puzzle.board());
                let drawings =
                    frames.map(|frame| format!("{}{}\n", frame.draw(false), frame.caption()));
                Self::Certified(Certificate::Mayan(level), Some(drawings.join("\n")))
            }
            Repaired::BadLocks(why) => Self::Bad(why),
            Repaired::OutOfBudget(limit) => Self::Open(limit),
            _ => Self::Failed(
                "could not be mended: no board nearby takes exactly its moves and is as wanted"
                    .into(),
            ),
        }
    }
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        catch_interrupt(resources);
        let has_mayan_options = self.variant.is_given() || self.moves.is_some() || self.repair;
        match self.game {
            Game::Mayan if self.scoring.is_given() => {
                Err(Error::Invalid("--scoring and --bonus are for Same Game".into()))
            }
            Game::Same if has_mayan_options => Err(Error::Invalid(
                "--variant, --size, --vertical, --moves and --repair are for Mayan".into(),
            )),
            Game::Mayan => self.mayan(resources),
            Game::Same => self.same(resources),
        }
    }

    fn mayan(self, resources: &Resources) -> Result<Status> {
        // An unsolvable board is left out of the set.
        check_inputs_survive(&self.files, self.output.as_ref())?;
        let filter = self.conditions.get(None).filter(self.game)?;
        let mut output = open_set_from(self.output.as_deref(), &self.files)?;
        let bar = progress_beside(self.output.as_deref(), None, "boards");
        let (mut status, mut all_decided) = (Status::Done, true);
        let has_bad_level = AtomicBool::new(false);
        let report = |error: Error| {
            has_bad_level.store(true, Ordering::Relaxed);
            bar.suspend(|| note!("error: {error}"));
        };
        let mut record = |board: Located<Outcome>, name: Option<String>| {
            bar.inc(1);
            let (verdict, why) = match &board.value {
                Outcome::Certified(certificate, None) => return output.line(certificate),
                Outcome::Certified(certificate, Some(changes)) => {
                    output.line(certificate)?;
                    (Status::Done, format!("was mended\n{changes}"))
                }
                Outcome::Failed(why) => (Status::CheckFailed, why.clone()),
                Outcome::Bad(why) => {
                    report(board.error(why));
                    return Ok(());
                }
                Outcome::Open(OutOfBudget::Interrupted) => {
                    return Err(OutOfBudget::Interrupted.into());
                }
                Outcome::Open(limit) => (Status::OutOfBudget, format!("was not decided: {limit}")),
            };
            // A name must not steer the terminal, and a suspended bar cannot be asked.
            let name = name.filter(|name| name.contains(char::is_alphabetic));
            let name = name.map(|name| name.replace(char::is_control, " "));
            let name = name.unwrap_or_else(|| format!("board {}", bar.position()));
            bar.suspend(|| note!("{}: {name} {why}", board.place()));
            (status, all_decided) =
                (status.max(verdict), all_decided && verdict != Status::OutOfBudget);
            Ok(())
        };
        let reader =
            |input| LevelReader::new(input, self.variant.get(), self.moves).going_on(&report);
        let levels = read_all(&self.files, reader, resources);
        let written = if self.repair {
            repair_around(&self.lock, levels, &filter, resources, |level, name| {
                record(level.map(Outcome::from), name)
            })
        } else {
            certify_levels(levels, self.moves, resources, |level, name| {
                record(level.map(Outcome::from), name)
            })
        };
        drop(bar);
        let status = if has_bad_level.into_inner() { Status::BadInput } else { status };
        // Nothing is no set, and must not replace one.
        let is_complete = all_decided && (!output.is_blank() || status == Status::Done);
        status.or_failure(close_set(output, written.map(|()| is_complete)))
    }

    fn same(self, resources: &Resources) -> Result<Status> {
        if self.scoring.is_given() {
            // Claims under the old scoring are left out.
            check_inputs_survive(&self.files, self.output.as_ref())?;
        }
        let mut output = open_set_from(self.output.as_deref(), &self.files)?;
        let bar = progress_beside(self.output.as_deref(), None, "boards");
        let rescored = |entry: Entry| Entry { scoring: self.scoring.over(entry.scoring), ..entry };
        let entries =
            read_all(&self.files, same_entries, resources).map(|entry| Ok(entry?.map(rescored)));
        let written = certify_each(entries, resources, |line| {
            bar.inc(1);
            if !line.value.dropped.is_empty() {
                bar.suspend(|| warn_of_dropped(&line.place(), &line.value.dropped));
            }
            output.line(Certificate::Same(line.value.certificate))
        });
        drop(bar);
        Status::Done.or_failure(close_set(output, written.map(|()| true)))
    }
}
