//! Why work ends without an answer.

use crate::Diagnostic;

/// A limit that was reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// The deadline passed.
    #[error("the time limit was reached")]
    Time,
    /// The work needs more than this many bytes.
    #[error("the memory limit of {} MB was reached", .0 >> 20)]
    Memory(u64),
    /// Someone called [`Limits::interrupt`](crate::Limits::interrupt).
    #[error("interrupted")]
    Interrupted,
    /// The work is past a fixed limit of size, which the text names.
    #[error("{0}")]
    TooLarge(String),
}

/// Why a question about a game has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The rules or the input are at fault.
    #[error(transparent)]
    Rules(#[from] Diagnostic),
    /// The game has changed how it packs positions, so every key that it gave out is void.
    /// Whoever owns both the game and the solver starts again; users never see this.
    #[error("the game has changed its keys")]
    Repacked,
}

/// An answer about a game, or why there is none.
pub type Result<T, E = Error> = std::result::Result<T, E>;
