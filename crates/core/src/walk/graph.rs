//! All that a position reaches, listed breadth first.

use super::note_stop;
use super::predecessors::Predecessors;
use super::vertices::{Vertex, Vertices};
use crate::moves::Record;
use crate::table::Array;
use crate::{Game, Limits, Moves, Outcome, Result, Side, Step, Stop, Width};

/// Edges and their counts are kept in 32 bits.
const MOST_VERTICES: usize = 1 << 30;
const MOST_EDGES: u64 = 1 << 32;

/// A move, as one of its two positions sees it: the other's vertex, doubled, plus one if it keeps the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge(pub(super) u32);

impl Edge {
    #[inline]
    pub(super) fn new(vertex: Vertex, keeps_turn: bool) -> Self {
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
    /// Each vertex as it was expanded, and the number of its moves. Those are the next of `edges`.
    expanded: Array,
    degrees: Array,
    edges: Array,
}

/// Why the listing of a graph ended.
enum Listed {
    All,
    Sum,
    /// It has so many of the game's keys that they had better be its vertices.
    Crowded,
}

fn too_large() -> Stop {
    Stop::TooLarge("a game with repeats may have at most 2^30 positions and 2^32 moves".into())
}

impl<K: Width> Graph<K> {
    /// The vertex that a move leads to if it ends the game with `outcome` for the player who would move next.
    pub fn end(outcome: Outcome) -> Vertex {
        outcome as Vertex
    }

    /// Lists all that `root` reaches, without the moves from positions that are `is_leaf`. There is no graph if
    /// a move leads to a sum. It may hold 2^30 positions and 2^32 moves, at 4 bytes a move.
    pub fn explore(
        game: &mut dyn Game<K>,
        root: K,
        is_leaf: impl Fn(K) -> bool,
        may_be_dense: bool,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let keys = game.keys();
        let mut vertices = Vertices::counted(&keys, may_be_dense, limits)?;
        loop {
            let empty = || Array::zeroed(0, limits);
            let mut graph = Self { vertices, expanded: empty()?, degrees: empty()?, edges: empty()? };
            let listed = graph.list(game, root, &is_leaf, limits).inspect_err(|error| {
                let latest = graph.expanded.last().map_or(root, |&vertex| graph.key(vertex));
                note_stop(error, game, latest, None, limits);
            });
            match listed? {
                Listed::All => return Ok(Some(graph)),
                Listed::Sum => return Ok(None),
                Listed::Crowded => drop(graph),
            }
            vertices =
                Vertices::direct(&keys, limits).or_else(|_| Vertices::counted(&keys, false, limits))?;
        }
    }

    fn list(
        &mut self,
        game: &mut dyn Game<K>,
        root: K,
        is_leaf: impl Fn(K) -> bool,
        limits: &Limits,
    ) -> Result<Listed> {
        let mut moves = Moves::default();
        let (mut batch, mut degrees, mut specials) = (Vec::new(), Vec::new(), Vec::new());
        self.vertices.meet(&mut [root], limits)?;
        while self.vertices.next_batch(&mut batch) {
            limits.check()?;
            limits.advance(batch.len() as u64);
            moves.clear();
            for &vertex in &batch {
                let (key, first) = (self.key(vertex), moves.keys.len());
                if !is_leaf(key) {
                    game.expand(key, Side::Left, &mut moves)?;
                }
                if !moves.records.is_empty() && !spell_out(key, &mut moves, &mut specials, limits)? {
                    return Ok(Listed::Sum);
                }
                degrees.push((moves.keys.len() - first) as u32);
            }
            self.vertices.meet(&mut moves.keys, limits)?;
            let first = self.edges.len();
            self.expanded.extend(batch.iter().copied(), limits)?;
            self.degrees.extend(degrees.drain(..), limits)?;
            self.edges.extend(moves.keys.iter().map(|to| Edge::new(to.low() as Vertex, false).0), limits)?;
            for (at, special) in specials.drain(..) {
                self.edges[first + at] = match special {
                    Special::KeepsTurn => Edge::new(moves.keys[at].low() as Vertex, true).0,
                    Special::Ends(outcome) => Edge::new(Self::end(-outcome), false).0,
                };
            }
            if self.vertices.is_crowded() {
                return Ok(Listed::Crowded);
            }
            if self.bound() >= MOST_VERTICES || self.edges.len() as u64 >= MOST_EDGES {
                return Err(too_large().into());
            }
        }
        Ok(Listed::All)
    }

    /// Every vertex is below this.
    pub fn bound(&self) -> usize {
        self.vertices.bound()
    }

    /// The position of a vertex that is not an [`end`](Self::end).
    #[inline]
    pub fn key(&self, vertex: Vertex) -> K {
        self.vertices.key(vertex)
    }

    /// The vertex of each position, with its number of moves.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (Vertex, u32)> {
        self.expanded.iter().copied().zip(self.degrees.iter().copied())
    }

    /// Turns the moves round, once: the graph keeps only its positions.
    pub fn reverse(&mut self, limits: &Limits) -> Result<Predecessors> {
        let forward = std::mem::replace(&mut self.edges, Array::zeroed(0, limits)?);
        Predecessors::of_moves(self.bound(), &self.expanded, &self.degrees, &forward, limits)
    }
}

/// A move that is more than the key that stands for it.
enum Special {
    KeepsTurn,
    /// With this result for the mover. Its key is that of the position that it is made in.
    Ends(Outcome),
}

/// Turns the records of the moves from `from` into keys, and says so, unless one is a sum.
fn spell_out<K: Width>(
    from: K,
    moves: &mut Moves<K>,
    specials: &mut Vec<(usize, Special)>,
    limits: &Limits,
) -> Result<bool> {
    let Moves { keys, records } = moves;
    for record in Record::all(records) {
        match record {
            Record::Step(Step::Turn { parts: &[to], .. }) => keys.push(to),
            Record::Step(Step::Turn { .. }) | Record::SumRay(..) => return Ok(false),
            Record::Step(Step::Again { to, .. }) => {
                specials.push((keys.len(), Special::KeepsTurn));
                keys.push(to);
            }
            Record::Step(Step::End(outcome)) => {
                specials.push((keys.len(), Special::Ends(outcome)));
                keys.push(from);
            }
            Record::Ray(ray) if ray.count >= MOST_EDGES => return Err(too_large().into()),
            Record::Ray(ray) => {
                limits.reserve(size_of::<K>() as u64 * ray.count)?;
                limits.check()?;
                keys.extend(ray.keys());
            }
        }
    }
    records.clear();
    Ok(true)
}
