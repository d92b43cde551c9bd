//! What the compiler and the run time agree on: the types of words, the context, calls and exits.

mod bounds;
mod context;
mod data;
mod exit;
mod operation;
mod types;

pub use bounds::Bounds;
pub use context::{Context, FUEL, Pieces, SLACK};
pub use data::Data;
pub use exit::{Exit, Remedy};
pub use operation::{Call, DONE, EXHAUSTED, FAILED, Op, UNASSIGNED};
pub use types::{CONSTANT, Columns, GIVEN, Kind, LENGTHS, LETTERS, Site, Ty};
