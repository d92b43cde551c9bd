//! Threads that start only when there is work worth sharing.

use std::sync::OnceLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Work of fewer cycles than this, roughly, is not worth handing out.
const WORTH_SHARING: usize = 100_000;

pub(crate) struct Workers {
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    /// How many threads would share work of about so many cycles.
    pub fn sharing(&self, cycles: usize) -> usize {
        self.threads.min(1 + cycles / WORTH_SHARING)
    }

    /// Runs `job` inside the pool if it is to share work of so many cycles at a time. From there, handing
    /// out work wakes no sleeping thread.
    pub fn enter<R: Send>(&self, cycles: usize, job: impl FnOnce() -> R + Send) -> R {
        match self.pool(cycles) {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }

    /// Calls `job` on every item and its index. All the calls together take about so many cycles.
    pub fn each<I: Send>(&self, cycles: usize, items: &mut [I], job: impl Fn(usize, &mut I) + Send + Sync) {
        match self.pool(cycles) {
            Some(pool) => {
                pool.install(|| items.par_iter_mut().enumerate().for_each(|(i, item)| job(i, item)))
            }
            None => items.iter_mut().enumerate().for_each(|(i, item)| job(i, item)),
        }
    }

    fn pool(&self, cycles: usize) -> Option<&ThreadPool> {
        if self.sharing(cycles) == 1 {
            return None;
        }
        self.pool.get_or_init(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok()).as_ref()
    }
}
