//! Grundy sequences and periods of take-and-break games.

mod period;

pub use period::{Period, Theorem};
