//! The meaning of Python's syntax, types and built-in functions, as generated code.

mod builtins;
mod calls;
mod dictionaries;
mod expressions;
mod gather;
mod iterate;
mod masks;
mod mutate;
mod operators;
mod prelude;
mod sequences;
mod sieve;
mod sorting;
mod statements;
mod wide;

pub use calls::Arguments;
pub use prelude::PRELUDE;
