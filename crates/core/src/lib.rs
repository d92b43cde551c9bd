//! Games, position tables and solvers.
//!
//! A [`Game`] lists the moves from a position packed into a [`Key`], and a [`Solver`] answers questions
//! about it. [`Study`] asks the same questions in the [`Value`]s that rule files use.
//!
//! ```
//! use grundy_core::{Game, Key, Moves, Outcome, Result, Side, Solver, Target};
//!
//! /// Take one, three or four stones.
//! struct Stones;
//!
//! impl Game for Stones {
//!     fn expand(&mut self, stones: Key, _: Side, moves: &mut Moves) -> Result<()> {
//!         for taken in [1, 3, 4].into_iter().filter(|&taken| taken <= stones) {
//!             moves.push(stones - taken);
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut solver = Solver::new(Stones);
//! assert_eq!(solver.outcome(&[700], Side::Left)?, Outcome::Lose);
//! assert_eq!(solver.winning_moves(8, Side::Left)?, [Target::Turn(vec![7])]);
//! assert_eq!(solver.grundy(&[4, 5])?, Some(2 ^ 3)); // two piles side by side
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! A game whose positions need more than 62 bits implements `Game<WideKey>`. A theory of your own can stand on
//! the two walks in [`walk`], with a [`PositionTable`] for its values.

pub mod clock;
mod diagnostic;
mod error;
mod game;
mod interner;
mod key;
mod limits;
mod moves;
mod outcome;
mod position;
mod record;
pub mod scan;
mod solve;
mod source;
mod standing;
mod study;
mod table;
pub mod threads;
mod value;
pub mod walk;

pub use diagnostic::{Diagnostic, Label};
pub use error::{Error, Result, Stop};
pub use game::{Ending, Game, Kind};
pub use interner::{Interner, SharedInterner};
pub use key::{Key, Keys, WideKey, Width};
pub use limits::{Limits, Sighting};
pub use moves::{Mark, Moves, Ray, Step, Tag};
pub use outcome::{Class, Outcome, Side};
pub use position::{Move, Position, Target};
pub use record::Record;
pub use solve::{
    Finding, Goal, Halt, Knowledge, Ledger, OnUnsolved, Solved, Solver, SweepKind, Sweeper, Swept, Tuning,
    score_in,
};
pub use source::{Source, Span};
pub use standing::Standing;
pub use study::{Answer, Choice, GameStudy, Judge, Notation, ShownMove, Study};
pub use table::{Array, Cell, Dense, KNOWN, PositionTable};
pub use value::Value;

/// `n` as a size or an index. On a 32-bit target, as in a browser, one that does not fit stays too large.
#[inline(always)]
pub fn saturating_usize(n: u64) -> usize {
    usize::try_from(n).unwrap_or(usize::MAX)
}
