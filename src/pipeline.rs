//! A parallel map over a stream that keeps the order. Rayon has none: `par_bridge` shuffles, and
//! collecting batches leaves cores idle behind the one hard puzzle that most batches hold.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::Resources;

/// How many batches each thread may finish ahead of the oldest open one. This bounds memory.
const LEAD_PER_THREAD: u64 = 64;
/// Batches grow until they take this long, so that quick items do not queue for the locks.
const BATCH_TIME: Duration = Duration::from_micros(300);
const MAX_BATCH: usize = 64;

/// Runs `work` on all threads and hands the results to `sink` in the order of `items`.
///
/// Each thread gets its own state from `start`. Once `sink` breaks, the resources that `start` was
/// given are interrupted, so that work nobody waits for ends early.
pub(crate) fn map_in_order<T, S, R: Send, B: Send>(
    resources: &Resources,
    items: impl Iterator<Item = T> + Send,
    start: impl Fn(&Resources) -> S + Sync,
    work: impl Fn(&mut S, T) -> R + Sync,
    mut sink: impl FnMut(R) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    if resources.threads() == 1 {
        let mut state = start(resources);
        return items.map(|item| work(&mut state, item)).try_for_each(&mut sink);
    }
    let line = Line {
        resources: resources.for_subtask(),
        source: Mutex::new((0, items.fuse())),
        drain: Mutex::new(Drain { next: 0, waiting: BTreeMap::new(), sink, end: None, open: true }),
        advanced: Condvar::new(),
    };
    let run = || line.run(start(&line.resources), &work);
    std::thread::scope(|scope| {
        for _ in 1..resources.threads() {
            // If the system refuses a thread, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, run);
        }
        run();
    });
    let end = lock(&line.drain).end.take();
    end.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

/// [`map_in_order`] for a sink that stops only by failing.
pub(crate) fn try_map_in_order<T, S, R: Send, E: Send>(
    resources: &Resources,
    items: impl Iterator<Item = T> + Send,
    start: impl Fn(&Resources) -> S + Sync,
    work: impl Fn(&mut S, T) -> R + Sync,
    mut sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let sink = |result| sink(result).map_or_else(ControlFlow::Break, ControlFlow::Continue);
    map_in_order(resources, items, start, work, sink).break_value().map_or(Ok(()), Err)
}

/// Locks without a second panic: `thread::scope` already passes the first one on.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Line<I, R, F, B> {
    resources: Resources,
    source: Mutex<(u64, I)>,
    drain: Mutex<Drain<R, F, B>>,
    advanced: Condvar,
}

struct Drain<R, F, B> {
    next: u64,
    waiting: BTreeMap<u64, Vec<R>>,
    sink: F,
    end: Option<B>,
    open: bool,
}

impl<I: Iterator, R, F: FnMut(R) -> ControlFlow<B>, B> Line<I, R, F, B> {
    fn run<S>(&self, mut state: S, work: impl Fn(&mut S, I::Item) -> R) {
        let _guard = CloseOnPanic(self);
        let mut size = 1;
        while let Some((number, batch)) = self.take(size) {
            let started = Instant::now();
            let results = batch.into_iter().map(|item| work(&mut state, item)).collect();
            size = if started.elapsed() < BATCH_TIME { size * 2 } else { size / 2 };
            size = size.clamp(1, MAX_BATCH);
            if !self.deliver(number, results) {
                break;
            }
        }
    }

    fn take(&self, size: usize) -> Option<(u64, Vec<I::Item>)> {
        let (taken, items) = &mut *lock(&self.source);
        let batch: Vec<_> = items.take(size).collect();
        *taken += 1;
        (!batch.is_empty()).then_some((*taken - 1, batch))
    }

    /// Returns whether more results are wanted.
    fn deliver(&self, number: u64, results: Vec<R>) -> bool {
        let mut guard = lock(&self.drain);
        let drain = &mut *guard;
        drain.waiting.insert(number, results);
        while drain.open
            && let Some(ready) = drain.waiting.remove(&drain.next)
        {
            drain.next += 1;
            if let ControlFlow::Break(end) = ready.into_iter().try_for_each(&mut drain.sink) {
                (drain.end, drain.open) = (Some(end), false);
                self.resources.interrupt();
            }
        }
        self.advanced.notify_all();
        let lead = LEAD_PER_THREAD * self.resources.threads() as u64;
        self.advanced
            .wait_while(guard, |drain| drain.open && number >= drain.next + lead)
            .is_ok_and(|drain| drain.open)
    }
}

/// Without this, the other threads would wait for a panicked thread's batch for ever.
struct CloseOnPanic<'a, I, R, F, B>(&'a Line<I, R, F, B>);

impl<I, R, F, B> Drop for CloseOnPanic<'_, I, R, F, B> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.drain).open = false;
            self.0.advanced.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_order_and_stops_an_endless_stream() {
        for threads in [1, 2, 7] {
            let mut seen = Vec::new();
            let resources = Resources::default().with_threads(threads);
            let end = try_map_in_order(
                &resources,
                0u64..,
                |_| (),
                |(), n| n * n,
                |square| {
                    seen.push(square);
                    if seen.len() == 50_000 { Err("enough") } else { Ok(()) }
                },
            );
            assert_eq!(end, Err("enough"));
            assert!(seen.into_iter().eq((0..50_000).map(|n| n * n)));
            assert_eq!(resources.check(), Ok(()), "only the subtask is interrupted");
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_in_one_thread_ends_the_others() {
        let resources = Resources::default().with_threads(3);
        let work = |(): &mut (), n: u64| assert_ne!(n, 500);
        let _ = try_map_in_order(&resources, 0.., |_| (), work, Ok::<(), ()>);
    }
}
