//! What the threads of a sweep tell each other. Keys are counted in the plan's order.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Halt, Ledger};

/// So many keys may be passed over before anything is done about that.
const FEW: u64 = 1 << 12;
/// Passing over a key is slow, so a sweep gives up if it does that to more than one in this many.
const REFUSED_SHARE: u64 = 2;
/// The same, for keys that wait though none was refused. Its order is wrong, and all that leads to them will wait too.
const MISPLACED_SHARE: u64 = 64;

/// What a sweep can turn to, rather than pass over keys.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Recourse {
    /// It is to stop at a refused key, which the game may solve.
    pub(super) asks_game: bool,
    /// It is to stop once its order is seen to be wrong, since it can be given a descent.
    pub(super) wants_descent: bool,
    /// It is to stop once many keys are passed over, since it can start again with all of the box.
    pub(super) has_region: bool,
    /// It is to stop once a few are, since a ledger then notes a whole block again, and one thread can go on alone.
    pub(super) has_ledger: bool,
}

#[derive(Default)]
pub(super) struct Board {
    /// The keys that a thread takes at a time, and how many fewer the first row has.
    row_length: u64,
    shift: u64,
    recourse: Recourse,
    /// Where the next row that nobody has taken begins, and where the rows that are done end.
    taken: AtomicU64,
    pub(super) done: AtomicU64,
    pub(super) passed_over: AtomicU64,
    /// The first key that was passed over for more than a wait.
    pub(super) refused: OnceLock<u64>,
    pub(super) needed: AtomicU64,
    is_over: AtomicBool,
}

impl Board {
    /// The board of a sweep that has `passed` so many keys, and has `passed_over` so many of those.
    pub(super) fn new(
        row_length: u64,
        shift: u64,
        [passed, passed_over]: [u64; 2],
        recourse: Recourse,
    ) -> Self {
        let (taken, done, passed_over) = (passed.into(), passed.into(), passed_over.into());
        Self { row_length, shift, recourse, taken, done, passed_over, ..Self::default() }
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub(super) fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    /// Where the next row begins, if that is before `end`.
    pub(super) fn take_row(&self, end: u64) -> Option<u64> {
        self.taken.fetch_update(Relaxed, Relaxed, |index| (index < end).then(|| self.end_of_row(index))).ok()
    }

    /// Where the row of the `index`th key ends.
    pub(super) fn end_of_row(&self, index: u64) -> u64 {
        index + self.row_length - (index + self.shift) % self.row_length
    }

    /// Notes that the `index`th key is passed over after this `halt`, and says whether the sweep should stop.
    pub(super) fn pass_over(&self, halt: Halt, index: u64) -> bool {
        if halt != Halt::Waiting {
            _ = self.refused.set(index);
        }
        let allowed = match self.refused.get() {
            Some(_) if self.recourse.asks_game => return true,
            _ if self.recourse.has_ledger => (FEW + index / MISPLACED_SHARE) / Ledger::SHORT_BLOCK,
            _ if self.recourse.has_region => FEW,
            Some(_) => FEW + index / REFUSED_SHARE,
            None if self.recourse.wants_descent => FEW,
            None => FEW + index / MISPLACED_SHARE,
        };
        self.passed_over.fetch_add(1, Relaxed) > allowed
    }

    /// Whether many keys have waited, though none was refused.
    pub(super) fn is_misplaced(&self) -> bool {
        self.refused.get().is_none() && self.passed_over.load(Relaxed) > FEW
    }

    /// Whether every row before the one that begins at `first` is done.
    pub(super) fn is_oldest(&self, first: u64) -> bool {
        self.done.load(Acquire) == first
    }

    /// Waits until that is so, and says so, unless the sweep ends first.
    pub(super) fn await_turn(&self, first: u64) -> bool {
        while !self.is_oldest(first) && !self.is_over() {
            std::thread::yield_now();
        }
        self.is_oldest(first)
    }
}
