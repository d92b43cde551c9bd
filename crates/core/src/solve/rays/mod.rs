//! What is remembered along the lines of a table, so that a ray costs less than its length.

mod lines;
mod segments;
mod windows;

pub(super) use lines::{Lines, Reading};
pub(super) use segments::{Segments, Stretch};
