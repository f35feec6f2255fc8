//! Many boards, stepped at once by the engine. Arrays cross as bytes, which NumPy views.

mod mayan;
mod same;

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilefall_calls::Request;
use tilefall_calls::level::LevelLine;
use tilefall_model::{Error, Game, Result};
use tilefall_solver::engine::mayan::{Classic, Wide};

use self::mayan::Mayan;
use self::same::Same;
use crate::errors::{contained, raise};
use crate::stream::alone;

/// One game on boards of one size.
trait Rules: Send + Sync + 'static {
    type State: Clone + Send + Sync;

    /// The width and the height.
    fn size(&self) -> (usize, usize);
    /// The move of each action, as a set writes it.
    fn actions(&self) -> Vec<Vec<i64>>;
    /// Plays an action and returns its reward. One that is no move does nothing.
    fn step(&self, state: &mut Self::State, action: usize) -> i32;
    /// Writes the cells column by column, each bottom-up, into zeros.
    fn cells(&self, state: &Self::State, cells: &mut [u8]);
    /// Sets the actions that are distinct moves to 1.
    fn mask(&self, state: &Self::State, mask: &mut [u8]);
    fn is_cleared(&self, state: &Self::State) -> bool;
    fn is_over(&self, state: &Self::State) -> bool;
}

struct Games<R: Rules> {
    rules: Arc<R>,
    starts: Arc<[R::State]>,
    states: Vec<R::State>,
}

/// [`Games`] of any rules.
trait AnyGames: Send + Sync {
    fn copy(&self) -> Box<dyn AnyGames>;
    fn step(&mut self, actions: &mut dyn Iterator<Item = usize>) -> Vec<u8>;
    fn reset(&mut self, which: &[u8]);
    fn cells(&self) -> Vec<u8>;
    fn mask(&self, actions: usize) -> Vec<u8>;
    fn cleared(&self) -> Vec<u8>;
    fn over(&self) -> Vec<u8>;
}

impl<R: Rules> Games<R> {
    fn rows(&self, length: usize, write: impl Fn(&R::State, &mut [u8])) -> Vec<u8> {
        let mut bytes = vec![0; self.states.len() * length];
        self.states.iter().zip(bytes.chunks_mut(length)).for_each(|(it, row)| write(it, row));
        bytes
    }
}

impl<R: Rules> AnyGames for Games<R> {
    fn copy(&self) -> Box<dyn AnyGames> {
        let (rules, starts) = (self.rules.clone(), self.starts.clone());
        Box::new(Self { rules, starts, states: self.states.clone() })
    }

    fn step(&mut self, actions: &mut dyn Iterator<Item = usize>) -> Vec<u8> {
        let mut rewards = Vec::with_capacity(4 * self.states.len());
        for (state, action) in self.states.iter_mut().zip(actions) {
            rewards.extend(self.rules.step(state, action).to_ne_bytes());
        }
        rewards
    }

    fn reset(&mut self, which: &[u8]) {
        let boards = self.states.iter_mut().zip(&*self.starts).zip(which);
        boards.filter(|(_, flag)| **flag != 0).for_each(|((it, start), _)| it.clone_from(start));
    }

    fn cells(&self) -> Vec<u8> {
        let (width, height) = self.rules.size();
        self.rows(width * height, |state, row| self.rules.cells(state, row))
    }

    fn mask(&self, actions: usize) -> Vec<u8> {
        self.rows(actions, |state, row| self.rules.mask(state, row))
    }

    fn cleared(&self) -> Vec<u8> {
        self.states.iter().map(|state| self.rules.is_cleared(state).into()).collect()
    }

    fn over(&self) -> Vec<u8> {
        self.states.iter().map(|state| self.rules.is_over(state).into()).collect()
    }
}

/// What `tilefall.Batch` holds. That class checks the length of each array.
#[pyclass(module = "tilefall._native")]
pub struct Boards {
    games: Box<dyn AnyGames>,
    #[pyo3(get)]
    size: (usize, usize),
    #[pyo3(get)]
    actions: Vec<Vec<i64>>,
}

impl Boards {
    fn of<R: Rules>(rules: R, starts: Vec<R::State>) -> Self {
        let (size, actions) = (rules.size(), rules.actions());
        Self {
            games: Box::new(Games {
                rules: rules.into(),
                states: starts.clone(),
                starts: starts.into(),
            }),
            size,
            actions,
        }
    }

    fn read(levels: &[String]) -> Result<Self> {
        let (mut boards, mut entries, resources) = (Vec::new(), Vec::new(), alone());
        let mut first = None;
        for (arguments, place) in levels.iter().zip(1..) {
            let mut add = || {
                let mut request = Request::new(arguments, &resources)?;
                let line = LevelLine::take(&mut request, None)?;
                let kind = if line.game == Game::Mayan {
                    let board = *line.mayan_board(&mut request)?.value.puzzle().board();
                    boards.push(board);
                    format!("Mayan {}", board.variant())
                } else {
                    let entry = line.same(&mut request)?.value;
                    let kind = format!("Same Game {}", entry.board.size());
                    entries.push((entry.board, entry.scoring));
                    kind
                };
                match first.get_or_insert_with(|| kind.clone()) {
                    first if *first == kind => request.finish(),
                    first => Err(Error::Invalid(format!("it is {kind}, but the first {first}"))),
                }
            };
            add().map_err(|cause| {
                let cause = tilefall_calls::Failure::from(cause).to_string();
                Error::Input { file: "levels".into(), line: place, cause }
            })?;
        }
        Ok(match (boards.first().map(|board| board.variant()), entries.first()) {
            (Some(_), _) if boards.iter().all(|it| it.is_classic()) => {
                Mayan::load(Classic, &boards)
            }
            (Some(variant), _) => Mayan::load(Wide(variant), &boards),
            (_, Some((board, _))) => {
                Self::of(Same::new(board.size(), resources.backend()), entries)
            }
            _ => return Err(Error::invalid("a batch needs at least one level")),
        })
    }
}

fn array(
    py: Python<'_>,
    make: impl FnOnce() -> Vec<u8> + Send,
) -> PyResult<Bound<'_, PyByteArray>> {
    Ok(PyByteArray::new(py, &py.detach(|| contained(|| Ok(make())))?))
}

#[pymethods]
impl Boards {
    /// Each of `levels` is the JSON of a level and its options, as the calls take them.
    #[new]
    fn new(py: Python<'_>, levels: Vec<String>) -> PyResult<Self> {
        py.detach(|| contained(|| Self::read(&levels).map_err(raise)))
    }

    fn copy(&self) -> Self {
        Self { games: self.games.copy(), size: self.size, actions: self.actions.clone() }
    }

    /// From 64-bit actions to 32-bit rewards.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        let count = self.actions.len();
        if let Some(action) = actions.clone().find(|it| !(0..count as i64).contains(it)) {
            return Err(PyValueError::new_err(format!(
                "action {action} is not in 0..{}",
                count - 1
            )));
        }
        array(py, || self.games.step(&mut actions.map(|action| action as usize)))
    }

    fn reset(&mut self, which: &[u8]) {
        self.games.reset(which);
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        array(py, || self.games.cells())
    }

    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        array(py, || self.games.mask(self.actions.len()))
    }

    fn cleared<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        array(py, || self.games.cleared())
    }

    fn over<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        array(py, || self.games.over())
    }
}
