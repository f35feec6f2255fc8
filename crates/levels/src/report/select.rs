use std::ops::ControlFlow;

use tilefall_model::formats::{Input, Located};
use tilefall_model::pipeline::map_in_order;
use tilefall_model::{Certificate, Piles, Result};
use tilefall_solver::Resources;
use tilefall_solver::mayan::Solver;

use super::subject::{Key, Subject};
use super::{Conditions, NoRow, Row, Sets, SortKey};
use crate::glance::glance;

/// Which puzzles of some sets to keep, and in what order. Puzzles are filtered, then sorted, then
/// rid of repeats, then counted.
///
/// ```
/// # use tilefall_solver::Resources;
/// # use tilefall_model::formats::Input;
/// # use tilefall_levels::report::{Conditions, Selection};
/// let set = r#"{"format":1,"game":"mayan","id":"m626a3ed2150dd8e1f3d0","board":[[1],[1],[],[1],[]],"moves":1,"solution":[[3,0,-1]],"solutions":1}"#;
/// let mut selection = Selection::default();
/// selection.conditions = Conditions::new(vec!["ideas = 1".parse()?], Default::default());
/// let kept = selection.run([Ok(Input::from_text(set))].into_iter(), &Resources::default(), |line| {
///     assert_eq!(line.value.as_deref(), Ok(set));
///     Ok(())
/// })?;
/// assert_eq!(kept, 1);
/// # Ok::<(), tilefall_model::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// What a puzzle must meet.
    pub conditions: Conditions,
    /// The order; without a key, and among equals, it is that of the sets.
    pub sort: Vec<SortKey>,
    /// Whether to keep only the first puzzle of each pile.
    pub distinct: bool,
    /// The piles to leave out.
    pub exclude: Piles,
    /// The most puzzles to keep.
    pub count: Option<u64>,
}

/// A puzzle that meets the conditions.
struct Passed {
    line: Located<String>,
    puzzle: Certificate,
    keys: Vec<Option<Key>>,
}

impl Selection {
    /// Hands `sink` each line that is kept, unchanged, and each that could not be measured. Returns
    /// the number kept. Unless it sorts, it reads no further than it must, and holds lines only
    /// until it has seen each own field that it was told to use.
    pub fn run(
        &self,
        sets: impl Iterator<Item = Result<Input>> + Send,
        resources: &Resources,
        mut sink: impl FnMut(Located<Result<String, NoRow>>) -> Result<()> + Send,
    ) -> Result<u64> {
        let mut sets = Sets::new(sets);
        sets.demand(&self.subjects().filter_map(Subject::own_field).collect::<Vec<_>>())?;
        let (mut seen, mut kept, mut waiting) = (Piles::default(), 0, Vec::new());
        // Returns whether more are wanted.
        let mut offer = |line: Located<Result<Passed, NoRow>>| -> Result<bool> {
            if !line
                .value
                .as_ref()
                .is_ok_and(|passed| self.distinct && !seen.insert(&passed.puzzle))
            {
                kept += u64::from(line.value.is_ok());
                sink(line.map(|value| value.map(|passed| passed.line.value)))?;
            }
            Ok(self.count.is_none_or(|count| kept < count))
        };
        let start = |resources: &Resources| Solver::new(&resources.per_thread());
        let examine =
            |solver: &mut Solver, (line, level): (Result<_>, _)| self.examine(line?, level, solver);
        let ended = map_in_order(resources, sets.lines(), start, examine, |examined| {
            let goes_on = examined.and_then(|examined| match examined {
                Some(Located { value: Ok(passed), .. }) if !self.sort.is_empty() => {
                    waiting.push(passed);
                    Ok(true)
                }
                Some(line) => offer(line),
                None => Ok(true),
            });
            if let Ok(true) = goes_on {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(goes_on)
            }
        });
        ended.break_value().transpose()?;
        waiting.sort_by(|first, second| {
            let keys = self.sort.iter().zip(first.keys.iter().zip(&second.keys));
            keys.fold(std::cmp::Ordering::Equal, |order, (key, (a, b))| {
                order.then_with(|| key.compare(a, b))
            })
        });
        for passed in waiting {
            if !offer(passed.line.with(()).map(|()| Ok(passed)))? {
                break;
            }
        }
        Ok(kept)
    }

    fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.conditions.subjects().chain(self.sort.iter().map(|key| &key.subject))
    }

    fn examine(
        &self,
        line: Located<String>,
        level: u64,
        solver: &mut Solver,
    ) -> Result<Option<Located<Result<Passed, NoRow>>>> {
        solver.resources().check()?;
        let (puzzle, place) = (line.certificate()?.value, line.with(()));
        if self.exclude.contains(&puzzle) {
            return Ok(None);
        }
        let keys = if self.conditions.is_empty() && self.sort.is_empty() {
            glance(&puzzle, solver)?.map_or(Ok(Vec::new()), |why| Err(NoRow::False(why)))
        } else {
            let options = self.conditions.options.only_for(self.subjects());
            match Row::measure(puzzle.clone(), Some(level), &options, solver) {
                Ok(row) if !self.conditions.are_met_by(&row) => return Ok(None),
                Ok(row) => Ok(self.sort.iter().map(|key| key.subject.key(&row)).collect()),
                Err(why) => solver.resources().check().map(|()| Err(why))?,
            }
        };
        Ok(Some(place.with(keys.map(|keys| Passed { line, puzzle, keys }))))
    }
}
