//! All that a position reaches, listed breadth first, with its moves turned round.

mod batch;
mod counted;
mod direct;
mod predecessors;
mod reach;

pub(crate) use batch::Batch;
use counted::Counted;
pub use predecessors::Predecessors;
pub(crate) use reach::{Listing, Reach, key_of};

use crate::{Dense, Game, Limits, Outcome, Result, Stop, Width};

/// A position's number in a [`Graph`].
pub type Vertex = u32;

/// The first vertices are the ends of the game, one for each [`Outcome`] of the player who would move next.
const ENDS: usize = Outcome::ALL.len();
/// Edges and their counts are kept in 32 bits.
const MOST_VERTICES: usize = 1 << 30;
const MOST_EDGES: u64 = 1 << 32;
/// Each thread has arrays of its own, as long as the graph.
const MOST_THREADS: usize = 8;

/// A move, as one of its two positions sees it: the other's vertex, doubled, plus one if it keeps the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge(u32);

impl Edge {
    #[inline]
    fn new(vertex: Vertex, keeps_turn: bool) -> Self {
        Self(2 * vertex + u32::from(keeps_turn))
    }

    /// The position at the other end.
    #[inline]
    pub fn vertex(self) -> Vertex {
        self.0 / 2
    }

    /// Whether the same player moves again.
    #[inline]
    pub fn keeps_turn(self) -> bool {
        self.0 % 2 == 1
    }
}

/// The positions that a root reaches, and their moves, in a game without sums. Left's moves are taken for both
/// players', so a partizan game must have the side to move in its keys.
#[derive(Debug)]
pub struct Graph<K> {
    vertices: Vertices<K>,
    /// The moves into each vertex.
    pub predecessors: Predecessors,
    /// The number of moves from each.
    pub degrees: Dense,
}

/// What [`Graph::explore`] has found.
#[derive(Debug)]
pub enum Explored<K> {
    /// All that the root reaches.
    Whole(Box<Graph<K>>),
    /// Play fills so many of the keys that they had better serve as vertices.
    Crowd {
        /// About how many moves a position has.
        degree: usize,
    },
    /// A move leads to a sum.
    Sum,
}

/// The positions that have vertices.
#[derive(Debug)]
enum Vertices<K> {
    /// They follow the ends in this order.
    Counted(Vec<K>),
    /// Each follows the ends by its key, and has a bit here.
    Direct(Vec<u64>),
}

/// Says whether a position's moves are to be left out.
pub(crate) type IsLeaf<'a, K> = &'a (dyn Fn(K) -> bool + Sync);

fn too_large() -> Stop {
    Stop::TooLarge("a game with repeats may have at most 2^30 positions and 2^32 moves".into())
}

/// The vertices of the `bits` of a set's `word`th word.
fn members(word: usize, mut bits: u64) -> impl Iterator<Item = Vertex> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(64 * word as Vertex + place)
    })
}

/// The vertex that a move leads to if it ends the game with `outcome` for the player who would move next.
pub fn end(outcome: Outcome) -> Vertex {
    outcome as Vertex
}

impl<K: Width> Graph<K> {
    /// Lists all that `root` reaches, without the moves from positions that are `is_leaf`. A move that wins at
    /// once is its position's only one. It may hold 2^30 positions and 2^32 moves, at 4 bytes a move.
    pub fn explore(
        game: &mut dyn Game<K>,
        root: K,
        is_leaf: IsLeaf<K>,
        may_be_dense: bool,
        limits: &Limits,
    ) -> Result<Explored<K>> {
        let mut counted = Counted::new(&game.keys(), root, limits)?;
        let crowd = direct::crowd(&game.keys()).filter(|_| may_be_dense);
        for most in crowd.into_iter().chain([usize::MAX]) {
            if !counted.list(game, is_leaf, most, limits)? {
                return Ok(Explored::Sum);
            }
            // A game that can be forked is quick to list again, and gives the same moves each time.
            if !counted.is_whole() && game.fork().is_some() && direct::fits(&game.keys(), limits) {
                return Ok(Explored::Crowd { degree: counted.mean_degree() });
            }
        }
        Ok(Explored::Whole(counted.into_graph(limits)?.into()))
    }

    /// The position of a vertex, unless it is an [`end`].
    #[inline]
    pub fn key(&self, vertex: Vertex) -> Option<K> {
        let index = (vertex as usize).checked_sub(ENDS)?;
        Some(if let Vertices::Counted(keys) = &self.vertices { keys[index] } else { K::from(index as u64) })
    }

    /// How many positions it has.
    pub fn size(&self) -> usize {
        match &self.vertices {
            Vertices::Counted(keys) => keys.len(),
            Vertices::Direct(met) => met.iter().map(|bits| bits.count_ones() as usize).sum::<usize>() - ENDS,
        }
    }

    /// Visits each position, with its vertex.
    #[inline]
    pub fn try_for_each(&self, mut visit: impl FnMut(Vertex, K) -> Result<()>) -> Result<()> {
        let mut each = |vertex| self.key(vertex).map_or(Ok(()), |key| visit(vertex, key));
        match &self.vertices {
            Vertices::Counted(keys) => (0..(ENDS + keys.len()) as Vertex).try_for_each(each),
            Vertices::Direct(met) => met
                .iter()
                .enumerate()
                .try_for_each(|(word, &bits)| members(word, bits).try_for_each(&mut each)),
        }
    }

    /// Whether its moves were listed twice, rather than kept until they were turned round.
    pub fn is_direct(&self) -> bool {
        matches!(self.vertices, Vertices::Direct(_))
    }
}
