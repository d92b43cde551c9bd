//! A workbench for two-player games of perfect information.
//!
//! State a game's rules in Python, or name a built-in game, and open a [`Workbench`] on it. Only
//! [`cli`] does I/O, but for a rule file's `print`, which goes to standard error.
//!
//! ```
//! use grundy::{Ask, Detail, Limits, Outcome, Ruleset, Workbench};
//!
//! let rules = "def moves(n): return [n - k for k in (1, 3, 4) if k <= n]";
//! let mut bench = Workbench::open(Ruleset::new("take.py", rules), Limits::default())?;
//!
//! let solution = bench.solve(&10.into(), Ask::default())?;
//! assert_eq!(solution.outcome, Outcome::Win);
//!
//! let (inputs, mut values) = (bench.ranges(&["n=0..6"])?, Vec::new());
//! bench.table(&inputs, Detail::Answer, |row| grundy::Result::<()>::Ok(values.extend(row.answer.grundy)))?;
//! assert_eq!(values, [0, 1, 0, 1, 2, 3, 2]);
//! # Ok::<(), grundy::Error>(())
//! ```

mod builtin;
mod check;
pub mod cli;
mod explain;
mod guess;
mod inputs;
mod json;
mod ruleset;
mod solve;
mod table;
mod walk;
mod workbench;

pub use builtin::{BUILTINS, Builtin};
pub use check::{Checked, Counterexample};
pub use grundy_core::{
    Answer, Choice, Class, Diagnostic, Error, Kind, Label, Limits, Move, Outcome, Position, Result, Side,
    Span, Stop, Study, Target, Value,
};
pub use grundy_guess::{self as formulas, Formula, Guess};
pub use grundy_heaps as heaps;
pub use grundy_inputs::{Parameter, Ranges, read_input, read_value};
pub use grundy_partizan::{Appraisal, NoValue};
pub use grundy_rules::{Claim, Optimisations, Options, Rules, Source};
pub use inputs::Inputs;
pub use json::Json;
pub use ruleset::{Ruleset, parameters};
pub use solve::{Advice, Ask, Solution};
pub use table::{Detail, Row};
pub use workbench::Workbench;
