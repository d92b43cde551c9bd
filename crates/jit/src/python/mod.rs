//! The meaning of Python's syntax, types and built-in functions, as generated code.

mod builtins;
mod cached;
mod calls;
mod collections;
mod copies;
mod dictionaries;
mod exceptions;
mod expressions;
mod floats;
mod functions;
mod gather;
mod infinities;
mod instances;
mod iterate;
mod masks;
mod members;
mod mutate;
mod objects;
mod operators;
mod prelude;
mod records;
mod recursion;
mod sequences;
mod sieve;
mod sorting;
mod statements;
mod templates;
mod unions;
mod wide;

pub use calls::Arguments;
pub use prelude::PRELUDE;
pub use statements::Scope;
