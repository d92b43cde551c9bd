//! Small numbers for the positions of a graph, and the order in which they are expanded.

use crate::{Cell, Keys, Limits, Outcome, PositionTable, Stop, Width};

/// A position's number in a [`Graph`](super::Graph).
pub type Vertex = u32;

/// The first vertices are the ends of the game, one for each [`Outcome`] of the player who would move next.
const ENDS: usize = Outcome::ALL.len();
/// Positions are expanded this many at a time, so that their look-ups overlap.
const BATCH: usize = 128;
/// A graph with one in this many of the game's keys is likely to have most of them.
const CROWD: u64 = 48;
/// More keys than this could not all be vertices.
const MOST_DIRECT: u64 = 1 << 29;
/// What the arrays of an analysis take for each vertex.
const BYTES_EACH: u64 = 16;

#[derive(Debug)]
pub(super) enum Vertices<K> {
    /// Numbered as they are met, and expanded in that order.
    Counted { numbers: Box<PositionTable<K>>, keys: Vec<K>, expanded: usize, crowd: usize, cells: Vec<Cell> },
    /// Numbered by their keys and expanded in rising runs, which keeps neighbours together in memory.
    /// The sets have a bit for each key; `round` and `later` list the words of `waiting` that are not zero.
    Direct { met: Vec<u64>, waiting: Vec<u64>, round: Vec<u32>, later: Vec<u32> },
}

impl<K: Width> Vertices<K> {
    pub(super) fn counted(keys: &Keys, may_be_dense: bool, limits: &Limits) -> Result<Self, Stop> {
        let numbers = Box::new(PositionTable::new(keys, false, limits)?);
        let may_be_direct = may_be_dense && *keys != Keys::Serial && numbers.span() < MOST_DIRECT;
        let crowd = if may_be_direct { (numbers.span() / CROWD) as usize } else { usize::MAX };
        Ok(Self::Counted { numbers, keys: Vec::new(), expanded: 0, crowd, cells: Vec::new() })
    }

    pub(super) fn direct(keys: &Keys, limits: &Limits) -> Result<Self, Stop> {
        let bound = keys.bound() as u64;
        limits.reserve(BYTES_EACH * bound)?;
        let empty = || vec![0; bound.div_ceil(64) as usize];
        Ok(Self::Direct { met: empty(), waiting: empty(), round: Vec::new(), later: Vec::new() })
    }

    /// Whether it is time to start again with [`direct`](Self::direct) vertices.
    pub(super) fn is_crowded(&self) -> bool {
        matches!(self, Self::Counted { keys, crowd, .. } if keys.len() > BATCH.max(*crowd))
    }

    /// Every vertex is below this.
    pub(super) fn bound(&self) -> usize {
        ENDS + match self {
            Self::Counted { keys, .. } => keys.len(),
            Self::Direct { met, .. } => 64 * met.len(),
        }
    }

    #[inline]
    pub(super) fn key(&self, vertex: Vertex) -> K {
        let index = vertex as usize - ENDS;
        if let Self::Counted { keys, .. } = self { keys[index] } else { K::from(index as u64) }
    }

    /// Replaces each key by its vertex. Those that are new wait to be expanded.
    pub(super) fn meet(&mut self, children: &mut [K], limits: &Limits) -> Result<(), Stop> {
        match self {
            Self::Counted { numbers, keys, cells, .. } => {
                numbers.gather(children, cells);
                for (child, gathered) in children.iter_mut().zip(cells.drain(..)) {
                    let mut cell = if gathered.is_solved() { gathered } else { numbers.get(*child) };
                    if !cell.is_solved() {
                        cell = Cell::of(keys.len() as u64);
                        keys.push(*child);
                        numbers.insert(*child, cell, limits)?;
                    }
                    *child = K::from(ENDS as u64 + cell.solved_value());
                }
            }
            Self::Direct { met, waiting, later, .. } => {
                for child in children {
                    let index = child.index();
                    let word = (index / 64) as usize;
                    let new = 1 << (index % 64) & !met[word];
                    if (new != 0) & (waiting[word] == 0) {
                        later.push(word as u32);
                    }
                    met[word] |= new;
                    waiting[word] |= new;
                    *child = K::from(ENDS as u64 + index);
                }
            }
        }
        Ok(())
    }

    /// Fills `batch` with vertices to expand, and says whether there were any.
    pub(super) fn next_batch(&mut self, batch: &mut Vec<Vertex>) -> bool {
        batch.clear();
        match self {
            Self::Counted { keys, expanded, .. } => {
                batch.extend((*expanded..keys.len()).take(BATCH).map(|index| (ENDS + index) as Vertex));
                *expanded += batch.len();
            }
            Self::Direct { waiting, round, later, .. } => {
                if round.is_empty() {
                    std::mem::swap(round, later);
                    round.sort_unstable_by(|a, b| b.cmp(a));
                }
                while let Some(word) = round.pop_if(|_| batch.len() < BATCH) {
                    let mut bits = std::mem::take(&mut waiting[word as usize]);
                    while bits != 0 {
                        batch.push(ENDS as Vertex + 64 * word + bits.trailing_zeros());
                        bits &= bits - 1;
                    }
                }
            }
        }
        !batch.is_empty()
    }
}
