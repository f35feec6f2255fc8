use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::OutOfBudget;
use crate::host::{Host, Pool};

/// No host can start threads in WebAssembly without atomics. Knowing so leaves their code out.
const HAS_THREADS: bool = cfg!(any(not(target_family = "wasm"), target_feature = "atomics"));

/// The threads, memory and time that a job may use.
///
/// None of them changes an answer; they only decide how soon it comes, or whether the job ends
/// with [`OutOfBudget`] instead. Clones share one interrupt switch.
#[derive(Clone)]
pub struct Limits {
    host: &'static dyn Host,
    threads: usize,
    memory: usize,
    /// On the host's clock.
    deadline: Option<Duration>,
    /// The user's switch, then one for each enclosing job that can be abandoned.
    switches: Vec<Arc<AtomicBool>>,
    pool: Arc<OnceLock<Option<Box<dyn Pool>>>>,
}

#[cfg(not(target_family = "wasm"))]
impl Default for Limits {
    fn default() -> Self {
        Self::on(&crate::host::System)
    }
}

impl Limits {
    /// The most threads a job uses.
    pub const MAX_THREADS: usize = 1024;

    /// All the host's cores, 1 GiB and no time limit.
    pub fn on(host: &'static dyn Host) -> Self {
        Self {
            host,
            threads: host.cores().clamp(1, Self::MAX_THREADS),
            memory: 1 << 30,
            deadline: None,
            switches: vec![Arc::default()],
            pool: Arc::default(),
        }
    }

    /// Uses this many threads, from 1 to [`Self::MAX_THREADS`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), pool: Arc::default(), ..self }
    }

    /// Caps the search tables of all threads together. They start small and grow on demand.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets a deadline, counted from now. An earlier deadline stays in force.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        let deadline = self.now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { deadline, ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        if HAS_THREADS { self.threads } else { 1 }
    }

    /// The memory cap in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Asks the jobs that hold these limits to stop soon, keeping what they have finished.
    pub fn interrupt(&self) {
        if let Some(innermost) = self.switches.last() {
            innermost.store(true, Ordering::Relaxed);
        }
    }

    /// Fails once the job should stop.
    pub fn check(&self) -> Result<(), OutOfBudget> {
        if self.switches.iter().any(|switch| switch.load(Ordering::Relaxed)) {
            Err(OutOfBudget::Interrupted)
        } else if self.deadline.is_some_and(|deadline| self.now() >= deadline) {
            Err(OutOfBudget::Time)
        } else {
            Ok(())
        }
    }

    /// The host's clock.
    #[doc(hidden)]
    pub fn now(&self) -> Duration {
        self.host.now()
    }

    /// Limits for a part of the job that can be interrupted without stopping the rest.
    #[doc(hidden)]
    pub fn for_subtask(&self) -> Self {
        let mut subtask = self.clone();
        subtask.switches.push(Arc::default());
        subtask
    }

    /// One thread's share, for a job in which each thread has its own puzzle.
    #[doc(hidden)]
    pub fn per_thread(&self) -> Self {
        self.clone().with_threads(1).with_memory(self.memory / self.threads)
    }

    /// The threads that searches share, started on first use; `None` if the caller should work alone.
    #[doc(hidden)]
    pub fn pool(&self) -> Option<&dyn Pool> {
        HAS_THREADS.then(|| self.pool.get_or_init(|| self.own_pool()).as_deref())?
    }

    /// Threads for a job that keeps them to its end.
    pub(crate) fn own_pool(&self) -> Option<Box<dyn Pool>> {
        (self.threads() > 1).then(|| self.host.pool(self.threads))?
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Limits");
        fields.field("threads", &self.threads).field("memory", &self.memory).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::AtomicU64;

    use super::*;
    use crate::pipeline::map_in_order;

    struct Manual(AtomicU64);

    impl Host for Manual {
        fn now(&self) -> Duration {
            Duration::from_secs(self.0.load(Ordering::Relaxed))
        }
    }

    #[test]
    fn a_deadline_follows_the_hosts_clock() {
        static HOST: Manual = Manual(AtomicU64::new(100));
        let limits = Limits::on(&HOST).with_time_limit(Duration::from_secs(5));
        HOST.0.store(104, Ordering::Relaxed);
        assert_eq!(limits.check(), Ok(()));
        HOST.0.store(105, Ordering::Relaxed);
        assert_eq!(limits.check(), Err(OutOfBudget::Time));
    }

    #[test]
    fn a_host_without_threads_does_all_the_work_on_one() {
        static HOST: Manual = Manual(AtomicU64::new(0));
        let mut squares = Vec::new();
        let keep = |square| {
            squares.push(square);
            ControlFlow::<()>::Continue(())
        };
        let limits = Limits::on(&HOST).with_threads(8);
        assert!(map_in_order(&limits, 1..5, |_| (), |(), n| n * n, keep).is_continue());
        assert_eq!(squares, [1, 4, 9, 16]);
    }
}
