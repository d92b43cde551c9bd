//! Rule files as games, compiled to machine code.
//!
//! ```
//! use grundy_core::{Limits, Study, Value};
//! use grundy_rules::{Options, Rules, Source};
//!
//! let source = Source::new("nim.py", "def moves(n):\n    return range(n)\n");
//! let mut rules = Rules::load(&source, &Options::default(), Limits::default())?;
//! let position = rules.start(&Value::Int(1000))?;
//! assert_eq!(rules.grundy(&position)?, Some(1000));
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod audit;
mod compiler;
mod file;
mod findings;
mod game;
mod judge;
mod listing;
mod lookahead;
mod numbers;
mod options;
mod proving;
mod report;
mod rules;
mod runaway;
mod search;
mod shortcut;
mod sums;
mod symmetry;
mod values;

pub use file::{Claim, RuleFile};
pub use grundy_interpreter::Source;
pub use judge::{Acceptance, JudgeHooks};
pub use options::{Optimisations, Options};
pub use report::Compilation;
pub use rules::Rules;
