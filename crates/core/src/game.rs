//! The trait that solvers search.

use crate::{Moves, Outcome, Result, Side};

/// A position, packed into a number below 2^63.
pub type Key = u64;

/// The class of a game, which decides the solver and the values that it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kind {
    /// The players have different moves.
    pub partizan: bool,
    /// The players score points.
    pub scoring: bool,
    /// A player with no move need not lose, as in misère play.
    pub custom_result: bool,
}

/// The rules of a game over packed positions.
pub trait Game {
    /// Appends the moves of `side` from `position`.
    fn expand(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()>;

    /// The class of the game: by default impartial, without scores, and in normal play.
    fn kind(&self) -> Kind {
        Kind::default()
    }

    /// The result for a player with no move. Solvers ask only if [`Kind::custom_result`] is set.
    fn result(&mut self, _position: Key) -> Result<Outcome> {
        Ok(Outcome::Lose)
    }

    /// The points of a player with no move, in a scoring game.
    fn score(&mut self, _position: Key) -> Result<i64> {
        Ok(0)
    }
}
