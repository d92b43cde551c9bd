//! What is found out about the rules: by compiling them, and by running them. No code is generated here.

mod facts;
mod profile;

pub use facts::{Facts, Flag, Sieve, Widening};
pub use profile::Profile;
