//! How much work a sweeper may do. A position that play never reaches may loop for ever, and so may a million.
//!
//! Each call gets a ration in proportion to the keys that the calls before it passed. A position that needs
//! more draws on a reserve, which only solved positions refill. So whatever the keys hold, a sweep takes a
//! bounded multiple of the turns that as many positions of real play would.

use super::Swept;

/// A call gets the usual turns this many times for each key that it is expected to pass, so its pace can double.
const GENEROSITY: u64 = 2;
/// Any call is expected to pass this many keys.
const LEAST_PACE: u64 = 8;
/// A descent may solve this many positions besides its own.
const DESCENDED: u64 = 1 << 12;
/// The reserve at first: a few milliseconds.
const FIRST_RESERVE: u64 = 1 << 22;
/// Each retry of a position gets this many times the fuel, so all its failures cost less than its success.
const ESCALATION: u64 = 4;

/// One thread's account, in turns of loops.
#[derive(Debug)]
pub(super) struct Fuel {
    /// What the dearest of the sampled positions took.
    usual: u64,
    /// About how many keys a call has lately passed.
    pace: u64,
    reserve: u64,
    /// What has been drawn for the key in hand.
    drawn: u64,
}

impl Fuel {
    pub(super) fn new(usual: u64) -> Self {
        Self { usual, pace: 0, reserve: FIRST_RESERVE, drawn: 0 }
    }

    /// The fuel for the next call.
    pub(super) fn ration(&self) -> u64 {
        self.drawn.max(self.usual.saturating_mul(GENEROSITY * (LEAST_PACE + self.pace)))
    }

    /// The fuel for a descent from so many `keys`.
    pub(super) fn for_descent(&self, keys: u64) -> u64 {
        self.usual.saturating_mul(GENEROSITY * (DESCENDED + keys))
    }

    /// Notes what came of a call.
    pub(super) fn note(&mut self, swept: Swept) {
        self.pace = swept.passed.max(self.pace / 2);
        self.reserve = self.reserve.saturating_add(self.usual.saturating_mul(swept.solved));
        if swept.passed > 0 {
            self.move_on();
        }
    }

    /// Draws more for the key in hand, and says so, if the reserve allows.
    pub(super) fn draw(&mut self) -> bool {
        let wanted = self.ration().saturating_mul(ESCALATION);
        let Some(left) = self.reserve.checked_sub(wanted) else { return false };
        self.reserve = left;
        self.drawn = wanted;
        true
    }

    /// Leaves the key in hand.
    pub(super) fn move_on(&mut self) {
        self.drawn = 0;
    }
}
