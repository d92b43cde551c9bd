//! The moves of a few positions, as edges. They are dealt with together, so that their look-ups overlap.

use super::{Edge, IsLeaf, MOST_EDGES, Vertex, end, too_large};
use crate::moves::{Mark, Record};
use crate::{Game, Limits, Moves, Outcome, Result, Side, Step, Stop, Width};

/// A batch is full at so many positions, or so many moves.
const POSITIONS: usize = 128;
const MOVES: usize = 1 << 12;

#[derive(Debug, Default)]
pub(crate) struct Batch<K> {
    pub(super) parents: Vec<Vertex>,
    /// Each parent has the next so many of the edges.
    pub(super) degrees: Vec<u32>,
    /// The bits of each [`Edge`], once it is [`numbered`](Self::number).
    pub(super) edges: Vec<u32>,
    moves: Moves<K>,
    specials: Vec<(usize, Special)>,
}

/// A move that is more than the key that stands for it.
#[derive(Debug)]
enum Special {
    KeepsTurn,
    /// With this result for the mover. Its key is that of the position that it is made in.
    Ends(Outcome),
}

impl<K: Width> Batch<K> {
    pub(super) fn clear(&mut self) {
        self.parents.clear();
        self.degrees.clear();
        self.edges.clear();
    }

    /// Each parent, with its edges.
    #[inline]
    pub(crate) fn positions(&self) -> impl Iterator<Item = (Vertex, impl ExactSizeIterator<Item = Edge>)> {
        let mut rest = &self.edges[..];
        self.parents.iter().zip(&self.degrees).map(move |(&parent, &degree)| {
            let own = rest.split_off(..degree as usize).expect("each move has its edge");
            (parent, own.iter().copied().map(Edge))
        })
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.parents.len() >= POSITIONS || self.moves.keys.len() >= MOVES
    }

    /// Adds a position and says so, unless it has a move to a sum. Else it must be [taken back](Self::take_back).
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        game: &mut dyn Game<K>,
        (vertex, key): (Vertex, K),
        is_leaf: IsLeaf<K>,
        limits: &Limits,
    ) -> Result<bool> {
        let first = self.moves.keys.len();
        if !is_leaf(key) {
            game.expand(key, Side::Left, &mut self.moves)?;
        }
        if !self.moves.records.is_empty() && !self.spell_out(key, first, limits)? {
            return Ok(false);
        }
        self.parents.push(vertex);
        self.degrees.push((self.moves.keys.len() - first) as u32);
        Ok(true)
    }

    /// Drops the moves of a position that could not be added.
    pub(super) fn take_back(&mut self) {
        let keys = self.degrees.iter().sum::<u32>() as usize;
        self.moves.truncate(Mark { keys, records: 0 });
        self.specials.retain(|&(at, _)| at < keys);
    }

    /// Turns the records of the moves from `from` into keys, and says so, unless one is a sum. Its keys begin
    /// at `first`.
    fn spell_out(&mut self, from: K, first: usize, limits: &Limits) -> Result<bool, Stop> {
        let Moves { keys, records } = &mut self.moves;
        for record in Record::all(records) {
            match record {
                Record::Step(Step::Turn { parts: &[to], .. }) => keys.push(to),
                Record::Step(Step::Turn { .. }) | Record::SumRay(..) => return Ok(false),
                Record::Step(Step::Again { to, .. }) => {
                    self.specials.push((keys.len(), Special::KeepsTurn));
                    keys.push(to);
                }
                Record::Step(Step::End(Outcome::Win)) => {
                    // No other move wins sooner, so what they reach does not matter.
                    while self.specials.pop_if(|&mut (at, _)| at >= first).is_some() {}
                    self.specials.push((first, Special::Ends(Outcome::Win)));
                    keys.truncate(first);
                    keys.push(from);
                    break;
                }
                Record::Step(Step::End(outcome)) => {
                    self.specials.push((keys.len(), Special::Ends(outcome)));
                    keys.push(from);
                }
                Record::Ray(ray) if ray.count >= MOST_EDGES => return Err(too_large()),
                Record::Ray(ray) => {
                    limits.reserve(size_of::<K>() as u64 * ray.count)?;
                    keys.extend(ray.keys());
                }
            }
        }
        records.clear();
        Ok(true)
    }

    /// Makes the edges. `vertices` appends the vertex of each key that it is given.
    #[inline]
    pub(super) fn number<E>(
        &mut self,
        vertices: impl FnOnce(&[K], &mut Vec<Vertex>) -> Result<(), E>,
    ) -> Result<(), E> {
        vertices(&self.moves.keys, &mut self.edges)?;
        self.moves.clear();
        self.edges.iter_mut().for_each(|edge| *edge = Edge::new(*edge, false).0);
        for (at, special) in self.specials.drain(..) {
            self.edges[at] = match special {
                Special::KeepsTurn => Edge::new(Edge(self.edges[at]).vertex(), true).0,
                Special::Ends(outcome) => Edge::new(end(-outcome), false).0,
            };
        }
        Ok(())
    }
}
