//! What a shortcut answers.

use std::fmt;

use grundy_core::{Outcome, Position, Result, Stop};
use num_bigint::BigUint;

/// A position of more numbers than this is not written out.
pub const LONGEST_POSITION: usize = 1000;
/// More winning moves than this are not listed.
pub const MOST_MOVES: usize = 10_000;

/// Which winning moves to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// None: the winner is enough.
    Winner,
    /// Any one.
    OneMove,
    /// Every one. It fails with [`Stop::TooLarge`] where there are over 10,000.
    AllMoves,
}

impl Wanted {
    /// Draws as many as are wanted from `moves`, and no more.
    pub(crate) fn of<T>(self, moves: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let most = match self {
            Self::Winner => 0,
            Self::OneMove => 1,
            Self::AllMoves => MOST_MOVES + 1,
        };
        let moves = moves.into_iter().take(most).collect::<Result<Vec<_>>>()?;
        if moves.len() > MOST_MOVES { Err(too_many_moves().into()) } else { Ok(moves) }
    }
}

pub fn too_many_moves() -> Stop {
    Stop::TooLarge(format!("there are more than {MOST_MOVES} winning moves, too many to list"))
}

/// The answer for one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, where theory gives it.
    pub grundy: Option<u128>,
    /// The winning moves that were asked for, each to a different position.
    pub moves: Vec<WinningMove>,
    /// How many positions were searched; 0 where a formula decides.
    pub positions: u64,
}

impl Solution {
    pub(crate) fn of_winner(first_wins: bool, moves: Vec<WinningMove>) -> Self {
        Self { outcome: Outcome::win_if(first_wins), grundy: None, moves, positions: 0 }
    }

    pub(crate) fn of_value(grundy: u128, moves: Vec<WinningMove>) -> Self {
        Self { grundy: Some(grundy), ..Self::of_winner(grundy != 0, moves) }
    }
}

/// A move that wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinningMove {
    /// Which move it is.
    pub description: Description,
    /// How many moves lead to the same position, as in equal piles. Only [`Wanted::AllMoves`] counts them all.
    pub ways: BigUint,
}

/// How a move is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Description {
    /// The position that it leads to, as the rule file gives it.
    To(Position),
    /// What to do, in words, where the position holds over 1,000 numbers.
    Words(String),
}

impl WinningMove {
    /// The move in whichever form suits a position of `size` numbers.
    pub(crate) fn new<P: Into<Position>>(
        size: u128,
        ways: usize,
        position: impl FnOnce() -> P,
        words: impl FnOnce() -> String,
    ) -> Self {
        let description = if size <= LONGEST_POSITION as u128 {
            Description::To(position().into())
        } else {
            Description::Words(words())
        };
        Self { description, ways: ways.into() }
    }
}

impl fmt::Display for WinningMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.description {
            Description::To(position) => position.fmt(f),
            Description::Words(words) => f.write_str(words),
        }
    }
}

/// Where each run of equal `numbers` starts, and its length.
pub fn runs(numbers: &[u64]) -> impl Iterator<Item = (usize, usize)> {
    let mut end = 0;
    numbers.chunk_by(PartialEq::eq).map(move |run| {
        end += run.len();
        (end - run.len(), run.len())
    })
}
