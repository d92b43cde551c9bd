//! The two ways to visit a game, on which every theory stands. Neither recurses.
//!
//! [`PostOrder`] finishes each position after those that it needs, which suits any value that is defined by
//! induction. [`Graph`] lists all that a position reaches, for games in which play can repeat.

mod graph;
mod post_order;

pub(crate) use graph::{Batch, Listing, Reach, key_of};
pub use graph::{Edge, Explored, Graph, Predecessors, Vertex, end};
pub use post_order::{Entry, Frame, Next, PostOrder, Visitor};

use crate::{Error, Game, Limits, Sighting, Width};

/// If `error` is a stop, notes in `limits` that play had reached `position`, `depth` moves in.
#[cold]
pub fn note_stop<K: Width>(
    error: &Error,
    game: &dyn Game<K>,
    position: K,
    depth: Option<u64>,
    limits: &Limits,
) {
    if let Error::Stopped(_) = error
        && let Some(position) = game.describe(position)
    {
        limits.note_sighting(Sighting::new(&position, depth));
    }
}
