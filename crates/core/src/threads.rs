//! The one door to threads.
//!
//! Everything here has a serial form, which does the same work on the calling thread. It is taken when one
//! thread is asked for, and where the system cannot start another, as in a browser.

#![allow(clippy::disallowed_methods, reason = "this is the door")]

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{LazyLock, Mutex, OnceLock, mpsc};
use std::thread;

/// Parallel iterators and pairs of jobs. They belong inside [`Pool::install`], which sets their threads.
pub use rayon::{join, prelude};

use crate::{Limits, Stop};

/// How many threads the machine can run at once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `lead` on this thread and each of `helpers` on its own, and returns when all have ended.
///
/// A helper that cannot be started is dropped and has no result, so `lead` must be able to finish alone.
pub fn with_helpers<L, H: Send>(
    helpers: impl IntoIterator<Item = impl FnOnce() -> H + Send>,
    lead: impl FnOnce() -> L,
) -> (L, Vec<H>) {
    thread::scope(|scope| {
        let start = |helper| thread::Builder::new().spawn_scoped(scope, helper).ok();
        let running: Vec<_> = helpers.into_iter().filter_map(start).collect();
        let led = lead();
        let ended = running.into_iter().map(thread::ScopedJoinHandle::join);
        (led, ended.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect())
    })
}

/// Starts `chore` on a thread of its own, and does not wait for it. It may be dropped undone, so nothing may need it.
pub fn in_background(chore: impl FnOnce() + Send + 'static) {
    _ = thread::Builder::new().spawn(chore);
}

/// Runs `work` on up to `threads` threads at once, and at least on this one, whose result comes first.
pub fn on_each<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    let (first, mut results) = with_helpers((1..threads).map(|_| &work), &work);
    results.insert(0, first);
    results
}

/// Does `work` on every job, on as many threads as `limits` allow, and checks the limits before each.
pub fn for_each<T>(
    jobs: impl ExactSizeIterator<Item = T> + Send,
    limits: &Limits,
    work: impl Fn(T) + Sync,
) -> Result<(), Stop> {
    try_for_each(jobs, limits, |job| {
        work(job);
        Ok(())
    })
}

/// The same, for work that may itself meet a limit.
pub fn try_for_each<T>(
    jobs: impl ExactSizeIterator<Item = T> + Send,
    limits: &Limits,
    work: impl Fn(T) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    // A lone job need not ask the machine for its cores.
    let threads = if jobs.len() > 1 { limits.threads().min(jobs.len()) } else { 1 };
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let take_jobs = || std::iter::from_fn(next).try_for_each(|job| limits.check().and_then(|()| work(job)));
    on_each(threads, take_jobs).into_iter().collect()
}

/// Where a producer puts its items. It breaks once no more are wanted.
pub type Sink<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

/// Hands what `produce` makes to `consume`, in order, until that breaks. Given a second thread, `produce` runs
/// there, at most `ahead` items in front. It is called once.
pub fn produce_ahead<T: Send, P: Send>(
    threads: usize,
    ahead: usize,
    mut produce: impl FnMut(Sink<T>) -> P + Send,
    mut consume: impl FnMut(T) -> ControlFlow<()>,
) -> P {
    let (sender, queue) = mpsc::sync_channel(ahead);
    let borrowed = &mut produce;
    let producer = move || borrowed(&mut |item| sender.send(item).map_or(Break(()), Continue));
    let producer = (threads > 1).then_some(producer);
    let (_, mut produced) = with_helpers(producer, || queue.into_iter().try_for_each(&mut consume));
    produced.pop().unwrap_or_else(|| produce(&mut consume))
}

/// Hands `items` to `consume`, in order, until that fails. Given a second thread, `consume` runs there, at most
/// `behind` items late.
pub fn consume_behind<T: Send, E: Send>(
    threads: usize,
    behind: usize,
    mut items: impl Iterator<Item = T>,
    mut consume: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (sender, queue) = mpsc::sync_channel(behind);
    let consumer = (threads > 1).then_some(|| queue.into_iter().try_for_each(&mut consume));
    let listed = &mut items;
    let (sent, mut consumed) = with_helpers(consumer, move || listed.try_for_each(|item| sender.send(item)));
    consumed.pop().unwrap_or_else(|| {
        let unsent = sent.err().map(|mpsc::SendError(item)| item);
        unsent.into_iter().chain(items).try_for_each(consume)
    })
}

/// Threads that take work from each other, for [`join`] and parallel iterators. They start on first use.
#[derive(Debug)]
pub struct Pool {
    threads: usize,
    stack: Option<usize>,
    started: OnceLock<Option<rayon::ThreadPool>>,
}

impl Pool {
    /// A pool of this many threads.
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.max(1), stack: None, started: OnceLock::new() }
    }

    /// Gives each thread this many bytes of stack.
    #[must_use]
    pub fn with_stack(self, bytes: usize) -> Self {
        Self { stack: Some(bytes), ..self }
    }

    /// How many threads it has.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `job` on one of the pool's threads, so that its parallel parts share them all.
    pub fn install<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        match self.started.get_or_init(|| self.start()) {
            Some(pool) => pool.install(job),
            // On a system without threads, rayon runs the parallel parts here too.
            None => job(),
        }
    }

    fn start(&self) -> Option<rayon::ThreadPool> {
        let mut builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads);
        if let Some(bytes) = self.stack {
            builder = builder.stack_size(bytes);
        }
        builder.build().ok()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn here() -> thread::ThreadId {
        thread::current().id()
    }

    #[test]
    fn work_runs_on_as_many_threads_as_are_asked_for() {
        assert_eq!(on_each(1, here), [here()]);
        let three = on_each(3, here);
        assert_eq!(three[0], here());
        assert_eq!(three.into_iter().collect::<HashSet<_>>().len(), 3);
        assert_eq!(Pool::new(3).install(rayon::current_num_threads), 3);
    }

    #[test]
    fn every_job_is_done_once_unless_a_limit_is_reached() {
        for threads in [1, 3] {
            let (limits, mut counts) = (Limits::default().with_threads(threads), [0; 100]);
            assert_eq!(for_each(counts.iter_mut(), &limits, |count| *count += 1), Ok(()));
            limits.interrupt();
            assert_eq!(for_each(counts.iter_mut(), &limits, |count| *count += 1), Err(Stop::Interrupted));
            assert_eq!(counts, [1; 100]);
        }
    }

    #[test]
    fn an_endless_producer_keeps_its_order_and_ends_with_its_consumer() {
        for threads in [1, 2] {
            let mut seen = Vec::new();
            let produce = |sink: Sink<u64>| {
                _ = (0..).try_for_each(sink);
                here()
            };
            let producer = produce_ahead(threads, 2, produce, |item| {
                seen.push(item);
                if item < 9 { Continue(()) } else { Break(()) }
            });
            assert_eq!(seen, Vec::from_iter(0..10));
            assert_eq!(producer == here(), threads == 1);

            seen.clear();
            let consumer = consume_behind(threads, 2, 0.., |item| {
                seen.push(item);
                if item < 9 { Ok(()) } else { Err(here()) }
            });
            assert_eq!(seen, Vec::from_iter(0..10));
            assert_eq!(consumer.unwrap_err() == here(), threads == 1);
        }
    }
}
