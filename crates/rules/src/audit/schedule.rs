//! When to take a sample.
//!
//! New code is sampled densely, and then ever more thinly. The samples take a fixed share of the time, and
//! change nothing unless they find a fault.

use std::time::Duration;

use grundy_core::clock;

/// Samples take one part in this many of the time.
const SHARE: u32 = 50;
/// What new code may take before it has earned anything: a few per cent of what compiling it took.
const ADVANCE: Duration = Duration::from_micros(200);
/// The gap between samples grows by one part in this many, up to a length that hides a look at the clock.
const THINNING: u32 = 8;
const LONGEST_GAP: u32 = 1 << 10;

#[derive(Debug)]
pub struct Schedule {
    is_on: bool,
    began: clock::Instant,
    granted: Duration,
    spent: Duration,
    gap: u32,
    until_due: u32,
}

impl Schedule {
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            began: clock::now(),
            granted: Duration::ZERO,
            spent: Duration::ZERO,
            gap: 0,
            until_due: 0,
        }
    }

    /// Counts a run of compiled code, and says whether it is time to think of a sample.
    #[inline]
    pub fn is_due(&mut self) -> bool {
        self.until_due = self.until_due.saturating_sub(1);
        self.until_due == 0
    }

    /// Starts again from dense samples.
    pub fn note_new_code(&mut self) {
        self.granted += ADVANCE;
        self.gap = 0;
        self.until_due = 0;
    }

    /// The time that a sample may take now, which is none if it is in debt.
    pub fn credit(&mut self) -> Duration {
        self.gap = (self.gap + 1 + self.gap / THINNING).min(LONGEST_GAP);
        self.until_due = self.gap;
        if !self.is_on {
            return Duration::ZERO;
        }
        (self.granted + clock::since(self.began) / SHARE).saturating_sub(self.spent)
    }

    /// Charges for a sample that was begun at `moment`.
    pub fn charge(&mut self, moment: clock::Instant) {
        self.spent += clock::since(moment);
    }
}
