//! What the compiler and the run time agree on: the types of words, the context, calls and exits.

mod bounds;
mod context;
mod data;
mod exchange;
mod exit;
mod masks;
mod operation;
mod site;
mod types;

pub use bounds::Bounds;
pub use context::{Context, FUEL, MOST_MOVES, Made, RECENT_CALLS, RecentCall, SLACK, SPARE_MARKS, Turn};
pub use data::Data;
pub use exchange::Exchange;
pub use exit::{Deopt, Exit};
pub use masks::Members;
pub use operation::{Call, DONE, EXHAUSTED, FAILED, Linkage, Op, UNASSIGNED};
pub use site::Site;
pub use types::{
    Entry, FINITE, INFINITY, Kind, LENGTHS, LETTERS, LIMBS, MOST_SEARCHED, Missing, Ty, infinity_in,
};
