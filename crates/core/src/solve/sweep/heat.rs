//! Whether a [`Ledger`](super::Ledger) pays on one long row. That depends on how much of a position's time goes into
//! finding its moves, so a slice of the row is swept each way, and timed.

use std::time::Duration;

use super::plan::Sharing;

/// Each way gets one in this many of the keys.
const SLICES: u64 = 64;
/// A ledger takes about so many seconds over each key, whatever the game.
const LEAST_PACE: f64 = 3e-8;
/// A shorter sweep would not repay a second sweeper.
const LEAST_SECONDS: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Heat {
    /// One thread is being timed.
    #[default]
    Alone,
    /// The ledger is being timed, against so many seconds for each key.
    Shared(f64),
    Over(Sharing),
}

impl Heat {
    pub(super) fn sharing(self) -> Sharing {
        match self {
            Self::Alone => Sharing::None,
            Self::Shared(_) => Sharing::Ledger,
            Self::Over(sharing) => sharing,
        }
    }

    /// How many of a sweep's `keys` may pass before it is next looked at.
    pub(super) fn slice(self, keys: u64) -> u64 {
        if let Self::Over(_) = self { keys } else { keys.div_ceil(SLICES) }
    }

    /// What follows once a slice of the `keys` has taken so much `time`, and had so many positions `solved`.
    pub(super) fn after(self, time: Duration, solved: u64, keys: u64) -> Self {
        let pace = time.as_secs_f64() / solved as f64;
        match self {
            Self::Over(_) => self,
            _ if 2 * solved < self.slice(keys) => Self::Over(Sharing::None),
            Self::Alone if pace >= LEAST_PACE && pace * keys as f64 >= LEAST_SECONDS => Self::Shared(pace),
            Self::Shared(alone) if pace < alone => Self::Over(Sharing::Ledger),
            Self::Alone | Self::Shared(_) => Self::Over(Sharing::None),
        }
    }
}
