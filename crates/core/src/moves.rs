//! The buffer that a game writes its moves into.

use crate::{Key, Outcome};

/// Positions whose keys are evenly spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// The first key.
    pub start: Key,
    /// What each key adds to the one before.
    pub step: i64,
    /// How many keys there are.
    pub count: u64,
}

/// One move between packed positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// To the sum of these parts (most often one), with the other player to move.
    Turn {
        /// The mover's points.
        gain: i64,
        /// The parts.
        parts: &'a [Key],
    },
    /// To a position from which the same player moves.
    Again {
        /// The mover's points.
        gain: i64,
        /// The position.
        to: Key,
    },
    /// The game ends, with this result for the mover.
    End(Outcome),
}

/// The moves from a position.
#[derive(Debug, Default)]
pub struct Moves {
    steps: Vec<Vec<Key>>,
}

impl Moves {
    /// Forgets the moves and keeps the memory.
    pub fn clear(&mut self) {
        self.steps.clear();
    }

    /// Adds a move to `position`.
    pub fn push(&mut self, position: Key) {
        self.push_sum(&[position]);
    }

    /// Adds a move to the sum of `parts`.
    pub fn push_sum(&mut self, parts: &[Key]) {
        self.steps.push(parts.to_vec());
    }

    /// Visits every move, rays spelled out, until `visit` fails.
    pub fn try_for_each<E>(&self, mut visit: impl FnMut(Step) -> Result<(), E>) -> Result<(), E> {
        self.steps.iter().try_for_each(|parts| visit(Step::Turn { gain: 0, parts }))
    }
}
