//! Finds the formula behind a game's table.
//!
//! [`Table::explore`] chooses inputs and solves them. [`Guess::fit`] searches for a formula on the smaller
//! ones and tests it on the rest. [`guess`] does both.
//!
//! ```
//! use grundy_core::{Limits, Outcome, Value};
//! use grundy_guess::{Entry, Guess, Status, Table};
//!
//! let entry = |n: i64| {
//!     let outcome = Outcome::win_if(n % 4 != 0);
//!     Entry { input: Value::Int(n), outcome, value: None, probe: false }
//! };
//! let table = Table { parameters: vec!["n".into()], scoring: false, entries: (0..200).map(entry).collect() };
//! let guess = Guess::fit(&table, &Limits::default())?;
//! assert_eq!(guess.status, Status::Tested);
//! assert_eq!(guess.formula.unwrap().python(), "def claim(n):\n    return n % 4 != 0\n");
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod fit;
mod formula;
mod search;
mod table;
mod verdict;

use std::time::{Duration, Instant};

pub use formula::{Formula, Target};
use grundy_core::{Error, Limits, Result, Value};
pub use table::{Entry, Load, Table};
pub use verdict::{Exception, Guess, Status};

/// How long [`guess`] takes at most, where its limits have no deadline.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Looks for a formula for the game that `load` makes studies of, on the `given` inputs or on inputs of
/// its own choice. Running out of time is no error, once an input is solved: the answer is then no formula.
pub fn guess(load: Load, given: Option<&[Value]>, limits: &Limits) -> Result<Guess> {
    let time = limits.deadline().map_or(DEFAULT_TIME, |end| end.saturating_duration_since(Instant::now()));
    // Winding down takes a moment, and counts too.
    let limits = limits.clone().within(time - time / 16);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(limits.threads()).stack_size(64 << 20).build();
    let pool = pool.map_err(|why| Error::Rules(format!("cannot start threads: {why}").into()))?;
    pool.install(|| Guess::fit(&Table::explore(load, given, time / 6, &limits)?, &limits))
}
