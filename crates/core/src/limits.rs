//! Budgets of time, memory and threads, and the means to watch and interrupt a long run.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::clock::{self, Instant};
use crate::{Stop, threads};

/// Reading the process's size costs a system call, so it is done this seldom.
const WEIGHING_INTERVAL: Duration = Duration::from_millis(5);
/// Any machine has this much to spare, and small jobs need not ask it.
const ALWAYS_AVAILABLE: u64 = 32 << 20;

/// Three quarters of what the machine, or the control group, has free.
static DEFAULT_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let group = system.cgroup_limits().map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    system.available_memory().min(group) / 4 * 3
});

/// What a job may spend. Clones share one interrupt flag and one count of progress.
///
/// Memory is the growth of the whole process since its first check, so all threads draw on one budget.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    memory: Option<u64>,
    threads: Option<usize>,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    interrupted: Arc<AtomicBool>,
    progress: AtomicU64,
    began: Instant,
    resident_at_first: u64,
    /// Microseconds after `began`.
    next_weighing: AtomicU64,
}

impl Default for Shared {
    fn default() -> Self {
        Self {
            interrupted: Arc::default(),
            progress: AtomicU64::new(0),
            began: clock::now(),
            resident_at_first: resident(),
            next_weighing: AtomicU64::new(WEIGHING_INTERVAL.as_micros() as u64),
        }
    }
}

fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

impl Limits {
    /// Stops `time` from now, or at the present deadline if that is sooner.
    #[must_use]
    pub fn within(mut self, time: Duration) -> Self {
        self.deadline = [self.deadline, clock::now().checked_add(time)].into_iter().flatten().min();
        self
    }

    /// Allows this many bytes, in place of three quarters of the free memory.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Allows this many threads, in place of one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// When time is up, if ever.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// The budget in bytes.
    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(|| *DEFAULT_MEMORY)
    }

    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(threads::cores)
    }

    /// Makes every later [`check`](Self::check) fail. Safe in a signal handler.
    pub fn interrupt(&self) {
        self.shared.interrupted.store(true, Relaxed);
    }

    /// The flag that [`interrupt`](Self::interrupt) raises, for a signal handler to hold.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.shared.interrupted)
    }

    /// Counts work done (positions, heaps), for a display of progress.
    pub fn advance(&self, work: u64) {
        self.shared.progress.fetch_add(work, Relaxed);
    }

    /// The work counted so far.
    pub fn progress(&self) -> u64 {
        self.shared.progress.load(Relaxed)
    }

    /// Fails if a limit is reached. It costs about 30 ns: call it every few thousand steps.
    pub fn check(&self) -> Result<(), Stop> {
        if self.shared.interrupted.load(Relaxed) {
            return Err(Stop::Interrupted);
        }
        let now = clock::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Stop::Time);
        }
        let age = now - self.shared.began;
        if age.as_micros() as u64 >= self.shared.next_weighing.load(Relaxed) {
            self.weigh(0)?;
            self.shared.next_weighing.store((age + WEIGHING_INTERVAL).as_micros() as u64, Relaxed);
        }
        Ok(())
    }

    /// Fails if `bytes` more would pass the budget. Call it before any allocation that can be large;
    /// it is free below a megabyte.
    pub fn reserve(&self, bytes: u64) -> Result<(), Stop> {
        if bytes < 1 << 20 { Ok(()) } else { self.weigh(bytes) }
    }

    fn weigh(&self, more: u64) -> Result<(), Stop> {
        let needed = resident().saturating_sub(self.shared.resident_at_first).saturating_add(more);
        if (self.memory.is_none() && needed <= ALWAYS_AVAILABLE) || needed <= self.memory() {
            return Ok(());
        }
        Err(Stop::Memory(self.memory()))
    }
}
