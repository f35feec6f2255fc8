//! Difficulty figures: a CSV row a puzzle, a summary, an HTML page, and censuses of random boards.

mod census;
mod column;
mod columns;
mod condition;
mod figures;
mod playtest;
mod row;
mod select;
mod sets;
pub mod statistics;
mod subject;
mod summary;
mod table;
mod tally;
pub mod value;

pub use census::{MayanCensus, SameCensus};
pub use column::{Column, Kind, TIERS};
pub use columns::{COLUMNS, PLAYTEST_COLUMNS};
pub use condition::{Condition, Conditions, SortKey};
pub use figures::{NoRow, Options};
pub use playtest::{Findings, Playtest};
pub use row::Row;
pub use select::Selection;
pub use sets::Sets;
pub(crate) use subject::theme_place;
pub use summary::Summary;
pub use table::{Header, Table};
use tilefall_model::Result;
use tilefall_model::formats::Located;
use tilefall_model::pipeline::try_map_in_order;
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;
pub use value::Value;

/// Measures each puzzle of a set, or of several [`Sets`], on all threads, and hands the rows to
/// `sink` in order.
pub fn each_row<'a>(
    sets: impl Into<Sets<'a>>,
    options: &Options,
    resources: &Resources,
    mut sink: impl FnMut(Located<Result<Row, NoRow>>) -> Result<()> + Send,
) -> Result<()> {
    let start = |resources: &Resources| Solver::new(&resources.per_thread());
    let row_of = |solver: &mut Solver, (line, level): (Result<Located<String>>, _)| -> Result<_> {
        solver.resources().check()?;
        Ok(line?.certificate()?.map(|puzzle| Row::measure(puzzle, Some(level), options, solver)))
    };
    try_map_in_order(resources, sets.into().lines(), start, row_of, |row| sink(row?))
}
