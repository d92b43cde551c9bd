//! The one clock. A platform that tells the time in another way, as a browser does, changes this file alone.

#![allow(clippy::disallowed_methods, reason = "this is the clock")]

use std::time::Duration;
/// A moment, as [`now`] tells it.
pub use std::time::Instant;

/// The present moment.
#[inline]
pub fn now() -> Instant {
    Instant::now()
}

/// The time that has passed since `moment`.
pub fn since(moment: Instant) -> Duration {
    now().saturating_duration_since(moment)
}

/// The time left before `moment`, which is none once it has passed.
pub fn until(moment: Instant) -> Duration {
    moment.saturating_duration_since(now())
}
