//! A workbench for two-player games of perfect information.

mod builtin;
pub mod cli;
mod inputs;
mod pending;
mod ruleset;

pub use builtin::{BUILTINS, Builtin};
pub use grundy_core::{
    Answer, Class, Error, Kind, Limits, Move, Outcome, Position, Result, Side, Stop, Study, Target, Value,
};
pub use grundy_inputs::{Parameter, Ranges, read_input, read_value};
pub use inputs::Inputs;
pub use pending::{Options, Rules, Source};
pub use ruleset::{Ruleset, parameters};
