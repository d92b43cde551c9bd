//! Canonical forms and temperatures of partizan games.
//!
//! Every loop-free game in normal play equals one simplest game, its canonical form. [`Forms`] stores each
//! of these once, so that a [`Form`] is a small handle and equal games have equal handles. An [`Evaluator`]
//! finds the forms of the positions of any [`Game`](grundy_core::Game).
//!
//! ```
//! use grundy_partizan::Forms;
//!
//! let mut forms = Forms::default();
//! let switch = forms.parse("{2|-1/2}")?;
//! let twice = forms.add(switch, switch)?;
//! assert_eq!(forms.text(twice)?, "3/2");
//! assert_eq!(forms.thermograph(switch)?.temperature.to_string(), "5/4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here recurses, so memory alone limits the depth of a form. The theory is that of Siegel's
//! *Combinatorial Game Theory*, chapter II.

mod arithmetic;
mod dyadic;
mod evaluate;
mod explore;
mod forms;
mod order;
mod parse;
mod print;
mod simplify;
mod thermograph;
mod token;
mod winner;

pub use dyadic::Dyadic;
pub use evaluate::{Evaluator, NoValue, Valued};
pub use forms::{Form, Forms};
pub use order::Relation;
pub use parse::{Calculation, ParseError};
pub use print::Appraisal;
pub use thermograph::{Point, Thermograph};
