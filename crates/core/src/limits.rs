//! Budgets of time, memory and threads, and the means to watch and interrupt a long run.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use crate::clock::{self, Instant};
use crate::{Diagnostic, Standing, Stop, threads};

/// Reading the process's size costs a system call, so it is done this seldom.
const WEIGHING_INTERVAL: Duration = Duration::from_millis(5);
/// Any machine has this much to spare, and small jobs need not ask it.
const ALWAYS_AVAILABLE: u64 = 32 << 20;

/// So many positions make the cost of a check small beside them.
const STEPS_BETWEEN_CHECKS: u64 = 64;
/// A position this many moves into play shows what is amiss as well as a deeper one would.
const FAR_ALONG: u64 = 256;
/// A position is shown by this many characters from each of its ends.
const SHOWN_ENDS: usize = 60;

/// Three quarters of what the machine, or the process's control group, has free.
static DEFAULT_MEMORY: LazyLock<u64> = LazyLock::new(|| free_memory().map_or(u64::MAX, |free| free / 4 * 3));

/// Nothing, on a system that does not tell.
fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    // On a Mac the available memory includes what other programs are using.
    let in_machine =
        system.available_memory().min(system.total_memory().saturating_sub(system.used_memory()));
    let own = sysinfo::get_current_pid().ok()?;
    let nothing = sysinfo::ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::Some(&[own]), false, nothing);
    // The group's own figure for free memory counts cached files as used, though they give way.
    let group = system.process(own).and_then(sysinfo::Process::cgroup_limits);
    Some(group.map_or(in_machine, |group| in_machine.min(group.total_memory.saturating_sub(group.rss))))
}

/// A position that play has reached, to show with a [`Stop`]. In a game without end it tells what went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The position as people write it, less its middle if it is long.
    pub position: String,
    /// The moves that led to it, if they were counted.
    pub depth: Option<u64>,
}

impl Sighting {
    /// A sighting of `position`, `depth` moves into play.
    pub fn new(position: &str, depth: Option<u64>) -> Self {
        let characters: Vec<char> = position.chars().collect();
        if characters.len() <= 3 * SHOWN_ENDS {
            return Self { position: position.into(), depth };
        }
        let head = String::from_iter(&characters[..SHOWN_ENDS]);
        let tail = String::from_iter(&characters[characters.len() - SHOWN_ENDS..]);
        Self { position: format!("{head} ... {tail}"), depth }
    }
}

/// What a job may spend. Clones share one interrupt flag and one record of progress.
///
/// Memory is the growth of the whole process since its first check, so all threads draw on one budget.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    /// Until then only memory is heeded.
    reprieve: Option<Instant>,
    memory: Option<u64>,
    threads: Option<usize>,
    listener: Option<Listener>,
    shared: Arc<Shared>,
}

/// Whoever shows warnings to the user.
#[derive(Clone)]
struct Listener(Arc<dyn Fn(&Diagnostic) + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Listener").finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct Shared {
    interrupted: Arc<AtomicBool>,
    progress: AtomicU64,
    sighting: Mutex<Option<Sighting>>,
    standing: Mutex<Option<Standing>>,
    /// The titles of the warnings that have been given.
    warned: Mutex<Vec<String>>,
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
            sighting: Mutex::default(),
            standing: Mutex::default(),
            warned: Mutex::default(),
            began: clock::now(),
            resident_at_first: resident(),
            next_weighing: AtomicU64::new(WEIGHING_INTERVAL.as_micros() as u64),
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn resident() -> u64 {
    const PAGE: u64 = 1 << 16;
    PAGE * std::arch::wasm32::memory_size(0) as u64
}

#[cfg(not(target_arch = "wasm32"))]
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

    /// Heeds neither the deadline nor an interrupt until `time` from now, for work that loses much if it is cut short.
    #[must_use]
    pub fn reprieved_for(mut self, time: Duration) -> Self {
        self.reprieve = clock::now().checked_add(time);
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

    /// Passes each warning to `listener` as it arises, on whichever thread that is. Without one they are dropped.
    #[must_use]
    pub fn on_warning(
        mut self,
        listener: impl Fn(&Diagnostic) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.listener = Some(Listener(Arc::new(listener)));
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

    /// Tells the user of something that does not stop the work. Each title is told once.
    pub fn warn(&self, warning: &Diagnostic) {
        let Some(Listener(listener)) = &self.listener else { return };
        let mut warned = self.shared.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if !warned.iter().any(|title| title == warning.title()) {
            warned.push(warning.title().into());
            drop(warned);
            listener(warning);
        }
    }

    /// Notes a position that play has reached. A search that has only just begun again does not hide what an
    /// earlier one saw further along.
    pub fn note_sighting(&self, new: Sighting) {
        let mut kept = self.shared.sighting.lock().unwrap_or_else(PoisonError::into_inner);
        let reach = |sighting: &Sighting| sighting.depth.map_or(FAR_ALONG, |depth| depth.min(FAR_ALONG));
        if kept.as_ref().is_none_or(|kept| reach(&new) >= reach(kept)) {
            *kept = Some(new);
        }
    }

    /// A position far along the line of play that was being searched when the work stopped.
    pub fn sighting(&self) -> Option<Sighting> {
        self.shared.sighting.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Notes how far a pruned search has got, or that none is under way.
    pub fn note_standing(&self, standing: Option<Standing>) {
        *self.shared.standing.lock().unwrap_or_else(PoisonError::into_inner) = standing;
    }

    /// How far the pruned search that is under way has got.
    pub fn standing(&self) -> Option<Standing> {
        *self.shared.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// As [`check`](Self::check), for a loop that calls it at every `step`, of which it heeds only a few.
    #[inline]
    pub fn check_at(&self, step: u64) -> Result<(), Stop> {
        if step.is_multiple_of(STEPS_BETWEEN_CHECKS) { self.check() } else { Ok(()) }
    }

    /// Fails if a limit is reached. It costs about 30 ns: call it every few thousand steps.
    pub fn check(&self) -> Result<(), Stop> {
        let now = clock::now();
        let may_stop = self.reprieve.is_none_or(|end| now >= end);
        if may_stop && self.shared.interrupted.load(Relaxed) {
            return Err(Stop::Interrupted);
        }
        if may_stop && self.deadline.is_some_and(|deadline| now >= deadline) {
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
