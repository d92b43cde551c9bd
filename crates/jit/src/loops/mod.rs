//! Where moves go, and the loops over them that need not be run.

mod pieces;
mod rays;
mod sink;

pub use sink::Sink;
