//! Independent jobs on as many threads as the limits allow.

use std::sync::Mutex;

use grundy_core::{Limits, Stop};

/// Does `work` on every job, and checks the limits before each. A lone job starts no thread.
pub fn in_parallel<T>(
    jobs: impl ExactSizeIterator<Item = T> + Send,
    limits: &Limits,
    work: impl Fn(T) + Sync,
) -> Result<(), Stop> {
    let helpers = if jobs.len() > 1 { limits.threads().min(jobs.len()) - 1 } else { 0 };
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let run = || std::iter::from_fn(next).try_for_each(|job| limits.check().map(|()| work(job)));
    std::thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(run)).collect();
        run()?;
        let mut ends = helpers.into_iter().map(|helper| helper.join());
        ends.try_for_each(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
