//! The trait that solvers search.

use crate::{Cell, Dense, Key, Keys, Moves, Outcome, Result, Side, SweepKind, Sweeper, Width};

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

    /// How play is decided. Only the game itself can tell that a custom result is [`Ending::Misere`].
    #[inline]
    pub fn ending(self) -> Ending {
        match self {
            Self { scoring: true, .. } => Ending::Scoring,
            Self { custom_result: true, .. } => Ending::Custom,
            _ => Ending::Normal,
        }
    }
}

/// How a game is decided when the player to move has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// That player loses.
    Normal,
    /// That player wins.
    Misere,
    /// [`Game::result`] says.
    Custom,
    /// The player with more points wins.
    Scoring,
}

/// The rules of a game over packed positions. Only [`expand`](Self::expand) is needed.
///
/// Solvers call `expand`, [`result`](Self::result) and [`score`](Self::score) only on positions that play reaches.
/// Only a sweep meets other keys.
pub trait Game<K: Width = Key> {
    /// Appends the moves of `side` from `position`.
    fn expand(&mut self, position: K, side: Side, moves: &mut Moves<K>) -> Result<()>;

    /// Appends the positions after the first few plain moves of `side`, up to `most`, if that is quicker than to list
    /// all. A search for the winner needs no more if one of them wins.
    fn first_moves(&mut self, _position: K, _side: Side, _most: usize, _after: &mut Vec<K>) {}

    /// The class of the game: by default impartial, without scores, and in normal play.
    fn kind(&self) -> Kind {
        Kind::default()
    }

    /// How play is decided. It must agree with [`kind`](Self::kind) and [`result`](Self::result).
    fn ending(&self) -> Ending {
        self.kind().ending()
    }

    /// The keys that the game may give. A key outside them is a bug, and may panic.
    fn keys(&self) -> Keys {
        Keys::of_bits(K::LIMIT.into().ilog2())
    }

    /// The result for a player with no move. Solvers ask only if [`Kind::custom_result`] is set.
    fn result(&mut self, _position: K) -> Result<Outcome> {
        Ok(Outcome::Lose)
    }

    /// The result for a player with no move in a sum, which has no one position to look at.
    fn result_of_sum(&mut self) -> Result<Outcome> {
        Ok(Outcome::Lose)
    }

    /// The points of a player with no move, in a scoring game.
    fn score(&mut self, _position: K) -> Result<i64> {
        Ok(0)
    }

    /// Whether any position has [`images`](Self::images).
    fn has_symmetries(&self) -> bool {
        false
    }

    /// Appends positions that play as this one does, such as its mirror images. A search gives them its value.
    fn images(&mut self, _position: K, _images: &mut Vec<K>) -> Result<()> {
        Ok(())
    }

    /// The position as people write it, to show where a search was stopped.
    fn describe(&self, _position: K) -> Option<String> {
        None
    }

    /// The same game for another thread. The copy may fail on any position that it finds hard: its
    /// errors are dropped, and the position is left to this game.
    fn fork(&mut self) -> Option<Box<dyn Game<K> + Send>> {
        None
    }

    /// Code that fills a dense table without a search, if the game has any.
    fn sweeper(&mut self, _kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        None
    }

    /// The turns of loops that the latest [`expand`](Self::expand) took. A [`Sweeper`]'s fuel is measured by it.
    fn turns(&self) -> u64 {
        0
    }

    /// The cell of a `node` that a [`Sweeper`] has refused, if that follows quickly from `table`. Play may never
    /// reach it, so this cannot fail.
    fn cell_of_refused(&mut self, _kind: SweepKind, _table: &Dense, _node: Key) -> Option<Cell> {
        None
    }

    /// Fails with [`Error::Repacked`](crate::Error::Repacked) if the moves from a refused `node` leave the keys, and
    /// the game has made room for them. It does that only a few times, since play may never reach the node.
    fn make_room_for(&mut self, _kind: SweepKind, _node: Key) -> Result<()> {
        Ok(())
    }

    /// Looks over `table` after a [`Sweeper`] has run, before any answer rests on what that stored.
    fn check_sweep(&mut self, _kind: SweepKind, _table: &Dense) -> Result<()> {
        Ok(())
    }
}

/// The result for the player who has no move in `position`, points aside.
#[inline]
pub(crate) fn terminal_outcome<K: Width>(game: &mut dyn Game<K>, position: K) -> Result<Outcome> {
    match game.ending() {
        Ending::Normal | Ending::Scoring => Ok(Outcome::Lose),
        Ending::Misere => Ok(Outcome::Win),
        Ending::Custom => game.result(position),
    }
}
