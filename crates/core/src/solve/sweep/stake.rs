//! The time that a sweep may take where play may not fill the keys.
//!
//! Its plan counts on a key being much cheaper than a position of a search. Keys that wait, or that are far heavier
//! than any of real play, can undo that. So it goes a slice at a time, and its pace is measured.

use std::time::Duration;

use crate::clock::{self, Instant};

/// The first slice has one in this many of the keys.
const SLICES: u64 = 64;
/// A sweep of fewer keys has little to lose.
const LEAST_KEYS: u64 = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Stake {
    /// When the first question came.
    began: Option<Instant>,
    spent: Duration,
    /// The seconds for each key of the last slice.
    pace: f64,
    /// It may take so many times as long as other methods have.
    trust: u64,
}

impl Stake {
    pub(super) fn start_clock(&mut self) {
        self.began.get_or_insert_with(clock::now);
    }

    /// How many more of a sweep's `keys` may pass before it is next looked at. Threads start afresh on each slice.
    pub(super) fn slice(passed: u64, keys: u64) -> u64 {
        if keys < LEAST_KEYS { keys } else { passed.max(keys / SLICES) }
    }

    pub(super) fn note(&mut self, slice: u64, time: Duration, trust: u64) {
        self.trust = trust;
        self.spent += time;
        self.pace = time.as_secs_f64() / slice.max(1) as f64;
    }

    /// Whether so many keys are `left` that they would take far longer than all other methods have had.
    pub(super) fn is_too_high(&self, left: u64) -> bool {
        let others = self.began.map_or(Duration::ZERO, clock::since).saturating_sub(self.spent);
        self.pace * left as f64 > self.trust as f64 * others.as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_slice_stops_only_a_sweep_with_many_keys_left() {
        let mut stake = Stake::default();
        stake.start_clock();
        assert!(!stake.is_too_high(1 << 40));
        stake.note(1000, Duration::from_secs(1), 8);
        assert!(stake.is_too_high(1 << 40) && !stake.is_too_high(0));
    }
}
