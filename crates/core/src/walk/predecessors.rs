//! The moves of a graph, turned round.

use std::iter::repeat_n;

use super::graph::Edge;
use super::vertices::Vertex;
use crate::table::{Array, prefetch};
use crate::{Limits, Result, Stop, threads};

/// How many steps ahead a pass over scattered memory asks for it.
const AHEAD: usize = 16;
/// Moves are sorted so many at a time, and the limits are looked at once in so many batches.
const BATCH: usize = 1 << 10;
const BETWEEN_CHECKS: usize = 1 << 8;
/// Fewer moves are sorted before a thread has started. More threads would spend their time passing over moves.
const WORTH_SHARING: usize = 1 << 16;
const MOST_THREADS: usize = 8;

/// The moves into each vertex of a [`Graph`](super::Graph).
#[derive(Debug)]
pub struct Predecessors {
    /// Those into `v` are `edges[starts[v]..starts[v + 1]]`.
    starts: Array,
    edges: Array,
}

impl Predecessors {
    /// Sorts the `forward` edges by where they lead, which is below `bound`. Each of the `parents` has the next so
    /// many of them as its degree.
    ///
    /// It is a counting sort, whose time goes into scattered writes. Each thread reads all the edges, and sorts
    /// those that lead to its own vertices.
    pub(super) fn of_moves(
        bound: usize,
        parents: &[Vertex],
        degrees: &[u32],
        forward: &[u32],
        limits: &Limits,
    ) -> Result<Self> {
        let threads = if forward.len() < WORTH_SHARING { 1 } else { limits.threads().min(MOST_THREADS) };
        let mut starts = Array::<u32>::zeroed(bound + 1, limits)?;
        let share = starts.len().div_ceil(threads);
        threads::try_for_each(starts.chunks_mut(share).enumerate(), limits, |(part, counts)| {
            let moves = forward.iter().map(|&edge| (Edge(edge).vertex(), 0));
            in_batches(moves, part * share, counts.len(), limits, |batch| {
                for (at, &(child, _)) in batch.iter().enumerate() {
                    batch.get(at + AHEAD).inspect(|&&(coming, _)| prefetch(&counts[coming as usize]));
                    counts[child as usize] += 1;
                }
            })
        })?;
        // Each list's start begins at its end, and moves back as the list fills.
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }

        let mut edges = Array::<u32>::zeroed(forward.len(), limits)?;
        let (mut rest, mut first) = (&mut edges[..], 0);
        let parts = Vec::from_iter(starts.chunks_mut(share).map(|starts| {
            let end = starts[starts.len() - 1];
            let own = rest.split_off_mut(..(end - first) as usize).expect("every edge has been counted");
            (starts, own, std::mem::replace(&mut first, end))
        }));
        threads::try_for_each(parts.into_iter().enumerate(), limits, |(part, (starts, edges, first))| {
            let from =
                parents.iter().zip(degrees).flat_map(|(&parent, &degree)| repeat_n(parent, degree as usize));
            let moves = forward
                .iter()
                .zip(from)
                .map(|(&edge, parent)| (Edge(edge).vertex(), Edge::new(parent, Edge(edge).keeps_turn()).0));
            in_batches(moves, part * share, starts.len(), limits, |batch| {
                for at in 0..batch.len() {
                    batch.get(at + AHEAD).inspect(|&&(coming, _)| prefetch(&starts[coming as usize]));
                    let start = &mut starts[batch[at].0 as usize];
                    *start -= 1;
                    batch[at].0 = *start - first;
                }
                for (at, &(place, edge)) in batch.iter().enumerate() {
                    batch.get(at + AHEAD).inspect(|&&(coming, _)| prefetch(&edges[coming as usize]));
                    edges[place as usize] = edge;
                }
            })
        })?;
        Ok(Self { starts, edges })
    }

    /// The moves that lead to `vertex`.
    #[inline]
    pub fn of(&self, vertex: Vertex) -> impl Iterator<Item = Edge> {
        let [start, end] = [vertex, vertex + 1].map(|vertex| self.starts[vertex as usize] as usize);
        self.edges[start..end].iter().map(|&edge| Edge(edge))
    }

    /// Starts to load the lists of the vertices that are `coming` so many steps from now, and returns the
    /// nearest list, whose own data the caller can ask for in turn.
    #[inline]
    pub(crate) fn prefetch(&self, coming: impl Fn(usize) -> Vertex) -> impl Iterator<Item = Edge> {
        prefetch(&self.starts[coming(3 * AHEAD) as usize]);
        self.edges.get(self.starts[coming(2 * AHEAD) as usize] as usize).inspect(|&edge| prefetch(edge));
        self.of(coming(AHEAD))
    }
}

/// Hands `sort` those `moves` that lead to the `count` vertices from `first`, each with its place among those.
fn in_batches(
    moves: impl Iterator<Item = (Vertex, u32)>,
    first: usize,
    count: usize,
    limits: &Limits,
    mut sort: impl FnMut(&mut [(u32, u32)]),
) -> Result<(), Stop> {
    let (mut batch, mut length, mut batches) = ([(0, 0); BATCH], 0, 0_usize);
    for (child, edge) in moves {
        // Each is written, and kept only if it belongs, since a branch on that could not be predicted.
        let place = child.wrapping_sub(first as u32);
        batch[length] = (place, edge);
        length += usize::from((place as usize) < count);
        if length == BATCH {
            sort(&mut batch);
            (length, batches) = (0, batches + 1);
            if batches.is_multiple_of(BETWEEN_CHECKS) {
                limits.check()?;
            }
        }
    }
    sort(&mut batch[..length]);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_threads_turn_every_move_round() {
        let (mut random, bound) = (fastrand::Rng::with_seed(0), 30_000);
        let parents = Vec::from_iter((0..bound).rev());
        let degrees = Vec::from_iter(parents.iter().map(|_| random.u32(..7)));
        let (mut forward, mut wanted) = (Vec::new(), vec![Vec::new(); bound as usize]);
        for (&parent, &degree) in parents.iter().zip(&degrees) {
            for _ in 0..degree {
                let (child, keeps_turn) = (random.u32(..bound), random.bool());
                forward.push(Edge::new(child, keeps_turn).0);
                wanted[child as usize].insert(0, Edge::new(parent, keeps_turn));
            }
        }
        assert!(forward.len() >= WORTH_SHARING);
        for threads in [1, 2, 7] {
            let limits = Limits::default().with_threads(threads);
            let turned =
                Predecessors::of_moves(bound as usize, &parents, &degrees, &forward, &limits).unwrap();
            assert!((0..bound).all(|vertex| turned.of(vertex).eq(wanted[vertex as usize].iter().copied())));
        }
    }
}
