//! Whether more threads pay on one long row. That depends on how much of a position's time goes into finding its
//! moves, so a slice of the row is swept each way, and timed. Positions often get slower along the row, and so
//! one thread is timed again each time that the keys behind it have doubled.

use std::time::Duration;

/// The shared slice has one in this many of the keys.
const SLICES: u64 = 64;
/// It lasts at least so many seconds, since a second thread may take a millisecond to wake.
const SHORTEST_TRIAL: f64 = 0.008;
/// One thread is timed over no more than one in this many.
const LONGEST_SLICE: u64 = 8;
/// Sharing takes about so many seconds over each key, whatever the game.
const LEAST_PACE: f64 = 8e-9;
/// A shorter sweep would not repay a second sweeper.
const LEAST_SECONDS: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Heat {
    /// One thread is being timed.
    #[default]
    Alone,
    /// Several are being timed, against so many seconds for each key.
    Shared(f64),
    /// They had later keys, and the first slice may have met cold memory. So one thread is timed again.
    Again { alone: f64, shared: f64 },
    /// Whether sharing has won.
    Over(bool),
}

impl Heat {
    pub(super) fn is_shared(self) -> bool {
        matches!(self, Self::Shared(_) | Self::Over(true))
    }

    /// How many more of a sweep's `keys` may pass before it is next looked at.
    pub(super) fn slice(self, passed: u64, keys: u64) -> u64 {
        match self {
            Self::Alone => passed.clamp(keys.div_ceil(SLICES), keys.div_ceil(LONGEST_SLICE)),
            Self::Shared(pace) | Self::Again { alone: pace, .. } => {
                keys.div_ceil(SLICES).max((SHORTEST_TRIAL / pace) as u64)
            }
            Self::Over(_) => keys,
        }
    }

    /// What follows once a `slice` of keys has taken so much `time` and had so many positions `solved`, with so many
    /// keys `left`.
    pub(super) fn after(self, slice: u64, time: Duration, solved: u64, left: u64) -> Self {
        let (pace, is_telling) = (time.as_secs_f64() / solved as f64, 2 * solved >= slice);
        match self {
            Self::Alone if is_telling && pace >= LEAST_PACE && pace * left as f64 >= LEAST_SECONDS => {
                Self::Shared(pace)
            }
            Self::Alone | Self::Over(_) => self,
            Self::Shared(alone) if is_telling => Self::Again { alone, shared: pace },
            Self::Again { alone, shared } if is_telling && 2.0 * shared < alone.min(pace) + pace => {
                Self::Over(true)
            }
            Self::Shared(_) | Self::Again { .. } => Self::Over(false),
        }
    }
}
