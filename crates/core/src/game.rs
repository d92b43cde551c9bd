//! The trait that solvers search.

use crate::{Moves, Outcome, Result, Side, SweepKind, Sweeper};

/// A position, packed into a number below [`Keys::LIMIT`].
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

impl Kind {
    /// Whether the Sprague–Grundy theory applies to the positions from which all play ends.
    pub fn has_grundy_values(self) -> bool {
        self == Self::default()
    }
}

/// Which keys a game uses. The tighter the promise, the smaller and faster its tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keys {
    /// Numbers in mixed radix, with these radices from the most significant digit down.
    Grid(Vec<u64>),
    /// 0, 1, 2 and so on, given out as positions are met.
    Serial,
}

impl Keys {
    /// Every key is below this, which leaves a bit for the side to move.
    pub const LIMIT: u64 = 1 << 62;

    /// Any key below `bound`.
    pub fn below(bound: u64) -> Self {
        Self::Grid(vec![bound])
    }
}

/// The rules of a game over packed positions. Only [`expand`](Self::expand) is needed.
pub trait Game {
    /// Appends the moves of `side` from `position`.
    fn expand(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()>;

    /// The class of the game: by default impartial, without scores, and in normal play.
    fn kind(&self) -> Kind {
        Kind::default()
    }

    /// The keys that the game may give. A key outside them is a bug, and may panic.
    fn keys(&self) -> Keys {
        Keys::below(Keys::LIMIT)
    }

    /// The result for a player with no move. Solvers ask only if [`Kind::custom_result`] is set.
    fn result(&mut self, _position: Key) -> Result<Outcome> {
        Ok(Outcome::Lose)
    }

    /// The result for a player with no move in a sum, which has no one position to look at.
    fn result_of_sum(&mut self) -> Result<Outcome> {
        Ok(Outcome::Lose)
    }

    /// The points of a player with no move, in a scoring game.
    fn score(&mut self, _position: Key) -> Result<i64> {
        Ok(0)
    }

    /// The same game for another thread. The copy may fail on any position that it finds hard: its
    /// errors are dropped, and the position is left to this game.
    fn fork(&mut self) -> Option<Box<dyn Game + Send>> {
        None
    }

    /// Code that fills a dense table without a search, if the game has any.
    fn sweeper(&mut self, _kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        None
    }
}
