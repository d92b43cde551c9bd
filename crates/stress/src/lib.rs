//! Holds a contest solution against the search of any [`Study`](grundy_core::Study).
//!
//! A [`Format`] solves an input and writes it out as a [`Case`]. A [`Trial`] puts cases to a [`Program`], on
//! several threads, and finds the first [`Fault`].
//!
//! ```
//! # #[cfg(unix)] {
//! use std::time::Duration;
//!
//! use grundy_stress::Program;
//!
//! let program = Program::new("sh", ["-c", "read n; echo $((n + 1))"], Duration::from_secs(600));
//! assert_eq!(program.run("6\n", &Default::default())?.output, "7\n");
//! # }
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod family;
mod format;
mod program;
mod trial;

pub use family::Orphans;
pub use format::{Case, Format, Frame};
pub use program::{Ending, Program, Run};
pub use trial::{Fault, Trial};
