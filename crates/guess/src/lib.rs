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
pub mod submission;
mod table;
mod verdict;

use std::time::Duration;

pub use formula::{Formula, Target};
use grundy_core::threads::Pool;
use grundy_core::{Limits, Result, Value, clock};
pub use table::{Constant, Entry, Load, Table, take_inputs};
pub use verdict::{Exception, Guess, Partly, Rule, Status};

/// How long [`guess`] takes at most, where its limits have no deadline.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// The table gets one part in this many of the time, and its boundaries at most as much again. More inputs
/// help less than a longer search for formulas does.
const TABLE_SHARE: u32 = 6;
/// Where the rules or the machine are too slow for that, they get up to this much of it.
const MOST_TABLE_TIME: f64 = 0.6;
/// One part in this many of the time is kept back from a step, for what must follow it.
const RESERVE_SHARE: u32 = 32;
/// A formula that calls itself is evaluated by recursion.
const STACK_BYTES: usize = 64 << 20;

/// Looks for a formula for the game that `load` makes studies of, on the `given` inputs or on inputs of
/// its own choice. Running out of time is no error, once an input is solved: the answer is then no formula.
pub fn guess(load: Load, given: Option<&[Value]>, limits: &Limits) -> Result<Guess> {
    guess_with_constants(load, given, &[], limits)
}

/// Like [`guess`], for rules whose `constants` are known. A formula is then [`Status::Tested`] only if it
/// holds on inputs past each of them.
pub fn guess_with_constants(
    load: Load,
    given: Option<&[Value]>,
    constants: &[Constant],
    limits: &Limits,
) -> Result<Guess> {
    let time = limits.deadline().map_or(DEFAULT_TIME, clock::until);
    // Winding down takes a moment, and counts too.
    let limits = with_reserve(&limits.clone().within(time));
    Pool::new(limits.threads()).with_stack(STACK_BYTES).install(|| {
        let table_limits = limits.clone().within(time.mul_f64(MOST_TABLE_TIME));
        let (mut table, starved) = Table::survey(load, given, time / TABLE_SHARE, &table_limits)?;
        let mut shortfalls = table.cross_boundaries(load, constants, time / TABLE_SHARE, &table_limits)?;
        // With more time the boundaries may be passed too.
        shortfalls.splice(..0, starved);
        let features = table.features(load, time / TABLE_SHARE, &limits)?;
        let mut guess = Guess::fit_with(&table, &features, &limits)?;
        table.qualify(&mut guess, &shortfalls);
        Ok(guess)
    })
}

/// The same limits, but ending a little sooner.
fn with_reserve(limits: &Limits) -> Limits {
    match limits.deadline().map(clock::until) {
        Some(time) => limits.clone().within(time - time / RESERVE_SHARE),
        None => limits.clone(),
    }
}
