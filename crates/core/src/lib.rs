//! Games, position tables and solvers.

mod error;
mod game;
mod limits;
mod moves;
mod outcome;
mod position;
pub mod scan;
mod study;
mod value;

pub use error::{Error, Result, Stop};
pub use game::{Game, Key, Kind};
pub use limits::Limits;
pub use moves::{Moves, Ray, Step};
pub use outcome::{Class, Outcome, Side};
pub use position::{Move, Position, Target};
pub use study::{Answer, Study};
pub use value::Value;
