//! Positions to keys and back, in generated code.

mod pack;
mod ranks;
mod unpack;

pub use pack::Packer;
pub use unpack::{Split, codes};
