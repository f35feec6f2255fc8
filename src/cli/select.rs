use std::path::PathBuf;

use tilefall::report::{Condition, Conditions, NoRow, Options, Selection, SortKey};
use tilefall::{Resources, Result};
use tilefall_files::open_within;
use tilefall_model::formats::plural;

use super::common::{
    Exclude, Status, catch_interrupt, check_inputs_survive, close_set, note, open_set_from,
};

/// Pick, sort and de-duplicate puzzles by any report column, or a field of your own
///
/// The lines that are kept are written unchanged. If none is, the exit code is 1.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tilefall select pool.jsonl --where 'ideas = 1' --where 'themes has cross' \\\n    \
                        --sort rating:desc --distinct --count 20 -o best.jsonl"
)]
pub struct Args {
    #[arg(default_value = "-", value_name = "SET")]
    sets: Vec<PathBuf>,
    /// A condition on a column or a field, such as 'ideas <= 2', 'themes lacks cross' or 'author = Kim'; may be repeated
    #[arg(long = "where", value_name = "COLUMN OP VALUE", value_parser = Condition::over_fields)]
    conditions: Vec<Condition>,
    /// Columns or fields to order by, separated by commas
    #[arg(long, value_name = "COLUMN[:desc]", value_delimiter = ',')]
    sort: Vec<SortKey>,
    /// Keep only the first of piles that are shifted, mirrored or recoloured copies
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    exclude: Exclude,
    /// Most puzzles to keep
    #[arg(long, value_name = "C", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Search each Same Game board for a better par, with this much work
    #[arg(long, value_name = "WORK", value_parser = clap::value_parser!(u64).range(1..))]
    par: Option<u64>,
    /// The set to write [default: standard output]
    #[arg(short, long, value_name = "SET")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        check_inputs_survive(&self.sets, self.output.as_ref())?;
        catch_interrupt(resources);
        let (mut selection, mut options) = (Selection::default(), Options::default());
        options.par = self.par;
        selection.conditions = Conditions::new(self.conditions, options);
        selection.exclude = self.exclude.read(self.output.as_ref(), resources)?;
        (selection.sort, selection.distinct, selection.count) =
            (self.sort, self.distinct, self.count);
        let (mut output, mut status) =
            (open_set_from(self.output.as_deref(), &self.sets)?, Status::Done);
        let sets = self.sets.iter().map(|set| open_within(set, resources));
        let kept = selection.run(sets, resources, |line| match &line.value {
            Ok(kept) => output.line(kept),
            Err(why) => {
                note!("{}: {why}", line.place());
                let is_false = matches!(why, NoRow::False(_));
                status =
                    status.max(if is_false { Status::CheckFailed } else { Status::OutOfBudget });
                Ok(())
            }
        });
        let is_complete = status == Status::Done && !output.is_blank();
        match (&kept, self.count) {
            (Ok(0), _) if status == Status::Done => {
                note!("no puzzle was selected");
                status = Status::CheckFailed;
            }
            (&Ok(kept), Some(count)) if kept < count => {
                note!("warning: only {} to select", plural(kept, "puzzle"))
            }
            _ => {}
        }
        status.or_failure(close_set(output, kept.map(|_| is_complete)))
    }
}
