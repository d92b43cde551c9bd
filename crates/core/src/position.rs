//! Positions and moves as people read them.

use std::fmt;

use crate::value::write_list;
use crate::{Outcome, Value};

/// Independent games side by side. Most positions have one part; `Sum()` has none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The parts, in the order that the rules gave them. None is itself a sum.
    pub parts: Vec<Value>,
}

impl Position {
    /// The same position with its parts in order, so that equal sums compare equal.
    #[must_use]
    pub fn sorted(mut self) -> Self {
        self.parts.sort_unstable();
        self
    }

    /// The [`Value::weight`] of all its parts.
    pub fn weight(&self) -> usize {
        self.parts.iter().map(Value::weight).sum()
    }
}

impl From<Value> for Position {
    fn from(part: Value) -> Self {
        Self { parts: vec![part] }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.parts[..] {
            [part] => part.fmt(f),
            parts => write_list(f, "Sum(", parts, ")"),
        }
    }
}

/// Where a move leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target<P = Position> {
    /// The other player moves from here.
    Turn(P),
    /// The same player moves from here.
    Again(P),
    /// The game ends, with this result for the mover.
    End(Outcome),
}

impl Target {
    /// The parts of the position that follows, if one does.
    pub fn parts(&self) -> &[Value] {
        match self {
            Self::Turn(position) | Self::Again(position) => &position.parts,
            Self::End(_) => &[],
        }
    }
}

/// A move. It prints as the rule file would yield it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The points that the mover scores.
    pub gain: i64,
    /// What follows.
    pub to: Target,
}

impl From<Position> for Move {
    fn from(position: Position) -> Self {
        Self { gain: 0, to: Target::Turn(position) }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Turn(position) => position.fmt(f),
            Self::Again(position) => write!(f, "Again({position})"),
            Self::End(outcome) => f.write_str(&outcome.name().to_uppercase()),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.gain == 0 { self.to.fmt(f) } else { write!(f, "Gain({}, {})", self.gain, self.to) }
    }
}
