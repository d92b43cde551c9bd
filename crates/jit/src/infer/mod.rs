//! What is found out about the rules: by compiling them, and by running them. No code is generated here.

mod access;
mod facts;
mod lone_sets;
mod ownership;
mod profile;
mod unshared;

pub use access::Access;
pub use facts::{EXACT_JOINS, Facts, Flag, Sieve, Signature, Widening};
pub use lone_sets::is_lone_set;
pub use ownership::{Birth, Owner};
pub use profile::Profile;
pub use unshared::is_unshared;
