use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::{Backend, OutOfBudget};

/// What a job may use: threads, a back end, memory and time.
///
/// None of them changes an answer; they only decide how soon it comes, or whether the job ends
/// with [`OutOfBudget`] instead. Clones share one interrupt switch.
///
/// ```
/// use std::time::Duration;
/// use tilefall::{OutOfBudget, Resources};
///
/// let resources = Resources::default().with_threads(1).with_time_limit(Duration::from_secs(60));
/// assert_eq!(resources.check(), Ok(()));
/// resources.clone().interrupt();
/// assert_eq!(resources.check(), Err(OutOfBudget::Interrupted));
/// ```
#[derive(Clone, Debug)]
pub struct Resources {
    threads: usize,
    backend: Backend,
    memory: usize,
    deadline: Option<Instant>,
    /// The user's switch, then one for each enclosing job that can be abandoned.
    switches: Vec<Arc<AtomicBool>>,
    pool: Arc<OnceLock<Option<rayon::ThreadPool>>>,
}

impl Default for Resources {
    /// All cores, the best back end, 1 GiB and no time limit.
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            backend: Backend::best(),
            memory: 1 << 30,
            deadline: None,
            switches: vec![Arc::default()],
            pool: Arc::default(),
        }
    }
}

impl Resources {
    /// The most threads a job uses.
    pub const MAX_THREADS: usize = 1024;

    /// Uses this many threads, from 1 to [`Self::MAX_THREADS`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), pool: Arc::default(), ..self }
    }

    /// Uses this back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Caps the search tables of all threads together. They start small and grow on demand.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets a deadline, counted from now. An earlier deadline stays in force.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { deadline, ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The back end.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The memory cap in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Asks the jobs that hold these resources to stop soon, keeping what they have finished.
    pub fn interrupt(&self) {
        if let Some(innermost) = self.switches.last() {
            innermost.store(true, Ordering::Relaxed);
        }
    }

    /// Fails once the job should stop.
    pub fn check(&self) -> Result<(), OutOfBudget> {
        if self.switches.iter().any(|switch| switch.load(Ordering::Relaxed)) {
            Err(OutOfBudget::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(OutOfBudget::Time)
        } else {
            Ok(())
        }
    }

    /// Resources for a part of the job that can be interrupted without stopping the rest.
    pub(crate) fn for_subtask(&self) -> Self {
        let mut subtask = self.clone();
        subtask.switches.push(Arc::default());
        subtask
    }

    /// One thread's share, for a job in which each thread has its own puzzle.
    pub(crate) fn per_thread(&self) -> Self {
        self.clone().with_threads(1).with_memory(self.memory / self.threads)
    }

    /// A pool of `threads` threads, started on first use; `None` if the caller should work alone.
    pub(crate) fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.pool.get_or_init(|| if self.threads > 1 { start() } else { None }).as_ref()
    }
}
