//! Rule files as games, compiled to machine code.

mod file;

pub use file::{Claim, RuleFile};
pub use grundy_python::Source;
