//! The normal form against the original, both in the interpreter.

#[path = "../../../interpreter/tests/main/grammar.rs"]
mod grammar;
mod random;
mod spellings;
mod twins;
