//! A call on a thread of its own, so that Python's stays free to see Ctrl-C.

use std::sync::{Arc, Condvar, LazyLock, Mutex, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tilefall_model::pipeline::lock;
use tilefall_solver::Resources;

use crate::errors::contained;

/// The call waits while so many results are untaken, or more than were ever taken.
const MOST_AHEAD: usize = 512;
/// Results gather for so long, since waking Python for each costs as much as an easy puzzle.
const GATHER: Duration = Duration::from_millis(10);
/// How long `close` waits for the threads. They end on their own if that is too short.
const FAREWELL: Duration = Duration::from_millis(300);
/// As much as the command's main thread has.
const STACK: usize = 8 << 20;

/// For work on the caller's thread, without counting the cores each time.
pub fn alone() -> Resources {
    static ALONE: LazyLock<Resources> = LazyLock::new(|| Resources::default().with_threads(1));
    ALONE.clone()
}

#[derive(Default)]
struct Queue {
    results: Vec<String>,
    taken: usize,
    is_closed: bool,
    ending: Option<PyResult<()>>,
}

impl Queue {
    fn room(&self) -> usize {
        (self.taken + 2).min(MOST_AHEAD)
    }

    fn is_worth_taking(&self) -> bool {
        self.ending.is_some() || 2 * self.results.len() >= self.room()
    }
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

impl Shared {
    /// Returns whether more is wanted.
    fn push(&self, result: &str) -> bool {
        let is_full = |queue: &mut Queue| !queue.is_closed && queue.results.len() >= queue.room();
        let waited = self.changed.wait_while(lock(&self.queue), is_full);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner);
        let was_worth_taking = queue.is_worth_taking();
        queue.results.push(result.into());
        if queue.is_worth_taking() && !was_worth_taking {
            self.changed.notify_all();
        }
        !queue.is_closed
    }

    /// `None` if nothing has happened for a moment.
    fn take(&self) -> Option<PyResult<Option<String>>> {
        let is_early = |queue: &mut Queue| !queue.is_worth_taking();
        let waited = self.changed.wait_timeout_while(lock(&self.queue), GATHER, is_early);
        let mut queue = waited.unwrap_or_else(PoisonError::into_inner).0;
        if queue.results.is_empty() {
            return queue.ending.as_mut().map(|it| std::mem::replace(it, Ok(())).map(|()| None));
        }
        let results = std::mem::take(&mut queue.results);
        queue.taken += results.len();
        drop(queue);
        self.changed.notify_all();
        Some(Ok(Some(format!("[{}]", results.join(",")))))
    }
}

/// The results of a running call.
#[pyclass(frozen, module = "tilefall._native")]
pub struct Stream {
    shared: Arc<Shared>,
    resources: Resources,
    thread: Mutex<Option<JoinHandle<()>>>,
    process: u32,
}

type Sink<'a> = &'a mut (dyn FnMut(&str) -> bool + Send);

impl Stream {
    pub fn start(
        work: impl FnOnce(&Resources, Sink) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (shared, resources) = (Arc::<Shared>::default(), Resources::default());
        // The call's pool of threads must end with it, and so is not in these resources.
        let (theirs, allowed) =
            (shared.clone(), resources.clone().with_threads(resources.threads()));
        let thread = Builder::new().name("tilefall".into()).stack_size(STACK).spawn(move || {
            let ending = contained(|| work(&allowed, &mut |result| theirs.push(result)));
            drop(allowed);
            lock(&theirs.queue).ending = Some(ending);
            theirs.changed.notify_all();
        })?;
        Ok(Self {
            shared,
            resources,
            thread: Mutex::new(Some(thread)),
            process: std::process::id(),
        })
    }

    fn stop(&self) {
        // Any lock may have been held at the fork, by a thread that this process lacks.
        if self.is_orphaned() {
            return;
        }
        let Some(thread) = lock(&self.thread).take() else { return };
        self.resources.interrupt();
        let mut queue = lock(&self.shared.queue);
        queue.is_closed = true;
        self.shared.changed.notify_all();
        let waited =
            self.shared.changed.wait_timeout_while(queue, FAREWELL, |it| it.ending.is_none());
        if waited.is_ok_and(|(queue, _)| queue.ending.is_some()) {
            let _ = thread.join();
        }
    }
}

#[pymethods]
impl Stream {
    /// The next results as a JSON array, or `None` after the last.
    fn take(&self, py: Python<'_>) -> PyResult<Option<String>> {
        loop {
            if self.is_orphaned() {
                return Err(PyRuntimeError::new_err("the call was started before a fork"));
            }
            py.check_signals()?;
            if let Some(taken) = py.detach(|| (0..5).find_map(|_| self.shared.take())) {
                return taken;
            }
        }
    }

    /// Whether this is a forked process, to which the call's threads did not come along.
    fn is_orphaned(&self) -> bool {
        self.process != std::process::id()
    }

    /// Ends the call and its threads.
    fn close(&self, py: Python<'_>) {
        py.detach(|| self.stop());
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.stop();
        if self.is_orphaned() {
            let thread = self.thread.get_mut().ok().and_then(Option::take);
            std::mem::forget((thread, self.shared.clone()));
        }
    }
}
