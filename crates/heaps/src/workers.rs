//! Threads that start only when there is work worth sharing.

use grundy_core::threads::Pool;
use grundy_core::threads::prelude::*;

/// Work of fewer cycles than this, roughly, is not worth handing out.
const WORTH_SHARING: usize = 100_000;

pub(crate) struct Workers(Pool);

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self(Pool::new(threads))
    }

    /// How many threads would share work of about so many cycles.
    pub fn sharing(&self, cycles: usize) -> usize {
        self.0.threads().min(1 + cycles / WORTH_SHARING)
    }

    /// Runs `job` inside the pool if it is to share work of so many cycles at a time. From there, handing
    /// out work wakes no sleeping thread.
    pub fn enter<R: Send>(&self, cycles: usize, job: impl FnOnce() -> R + Send) -> R {
        if self.sharing(cycles) == 1 { job() } else { self.0.install(job) }
    }

    /// Calls `job` on every item and its index. All the calls together take about so many cycles.
    pub fn each<I: Send>(&self, cycles: usize, items: &mut [I], job: impl Fn(usize, &mut I) + Send + Sync) {
        if self.sharing(cycles) == 1 {
            items.iter_mut().enumerate().for_each(|(i, item)| job(i, item));
        } else {
            self.0.install(|| items.par_iter_mut().enumerate().for_each(|(i, item)| job(i, item)));
        }
    }
}
