//! The moves of a graph, turned round by a counting sort.
//!
//! They are sorted only by the *group* of neighbouring vertices that they lead to. A group's moves share a line of
//! the cache anyway, and the counts take so much less memory that each thread can have its own.

use std::iter::repeat_n;
use std::sync::atomic::Ordering::Relaxed;

use super::{Edge, Vertex};
use crate::table::{Array, SharedWords, prefetch};
use crate::{Cell, Dense, Limits, Stop};

/// How many steps ahead a pass over scattered memory asks for it.
const AHEAD: usize = 24;
/// A group has up to about so many moves into it.
const GROUP_MOVES: usize = 16;

/// The moves into each vertex of a [`Graph`](super::Graph).
#[derive(Debug)]
pub struct Predecessors {
    shift: u32,
    /// Those into group `g` are `shelves[starts[g]..starts[g + 1]]`.
    starts: Array,
    shelves: Shelves,
}

/// Each move, as the bits of its [`Edge`] above the place of its vertex in the group.
pub(super) type Shelves = SharedWords;

/// One thread's part in the sort. It counts some moves, and later files the same ones.
#[derive(Debug)]
pub(super) struct Sorter {
    /// The low bits of a vertex that are its place in its group.
    shift: u32,
    /// For each group, the moves counted; and then where those that are yet to be filed end.
    cursors: Array,
    /// Scratch space: where each move goes, and what is put there.
    filed: Vec<(u32, u32)>,
}

impl Sorter {
    /// A sorter for vertices below `bound`, which have about `degree` moves each.
    pub(super) fn new(bound: usize, degree: usize, limits: &Limits) -> Result<Self, Stop> {
        let spare_bits = Edge::new(bound as Vertex, true).0.leading_zeros();
        let shift = (GROUP_MOVES / degree.clamp(1, GROUP_MOVES)).ilog2().min(spare_bits);
        Ok(Self { shift, cursors: Array::zeroed((bound >> shift) + 2, limits)?, filed: Vec::new() })
    }

    #[inline]
    fn group(&self, edge: u32) -> usize {
        (Edge(edge).vertex() >> self.shift) as usize
    }

    pub(super) fn count(&mut self, edges: &[u32]) {
        for (at, &edge) in edges.iter().enumerate() {
            edges.get(at + AHEAD).inspect(|&&coming| prefetch(&self.cursors[self.group(coming)]));
            let group = self.group(edge);
            self.cursors[group] += 1;
        }
    }

    /// Puts `edges` on the `shelves`. Each of the `parents` has the next so many of them as its degree, which goes
    /// into `counts`.
    pub(super) fn file(
        &mut self,
        parents: impl Iterator<Item = Vertex>,
        degrees: &[u32],
        edges: &[u32],
        shelves: &Shelves,
        counts: &Dense,
    ) {
        self.filed.clear();
        for (parent, &degree) in parents.zip(degrees) {
            counts.put(parent.into(), Cell::from_bits(degree.into()), false);
            self.filed.extend(repeat_n((0, parent), degree as usize));
        }
        let shelves = shelves.words();
        for (at, &edge) in edges.iter().enumerate() {
            edges.get(at + AHEAD).inspect(|&&coming| prefetch(&self.cursors[self.group(coming)]));
            let (group, back) = (self.group(edge), Edge::new(self.filed[at].1, Edge(edge).keeps_turn()));
            self.cursors[group] = self.cursors[group].saturating_sub(1);
            let place = Edge(edge).vertex() % (1 << self.shift);
            self.filed[at] = (self.cursors[group], back.0 << self.shift | place);
        }
        for (at, &(index, word)) in self.filed.iter().enumerate() {
            self.filed.get(at + AHEAD).inspect(|&&(coming, _)| prefetch(&shelves[coming as usize]));
            shelves[index as usize].store(word, Relaxed);
        }
    }
}

impl Predecessors {
    /// Makes room for all that the `sorters` have counted, and gives each its own part of every group.
    pub(super) fn shelves(sorters: &mut [&mut Sorter], limits: &Limits) -> Result<Shelves, Stop> {
        let mut total = 0;
        for group in 0..sorters[0].cursors.len() {
            for sorter in sorters.iter_mut() {
                total += sorter.cursors[group];
                sorter.cursors[group] = total;
            }
        }
        SharedWords::zeroed(total as usize + 1, limits)
    }

    /// The `first` sorter's part of each group begins it, so that is where its cursors have come to.
    pub(super) fn new(first: Sorter, shelves: Shelves) -> Self {
        Self { shift: first.shift, starts: first.cursors, shelves }
    }

    /// Appends the moves that lead to `vertices`. A few dozen at a time overlap their misses of the cache.
    pub fn gather(&self, vertices: &[Vertex], edges: &mut Vec<Edge>) {
        let (shelves, group) = (self.shelves.words(), |vertex: Vertex| (vertex >> self.shift) as usize);
        let range = |vertex| self.starts[group(vertex)] as usize..self.starts[group(vertex) + 1] as usize;
        vertices.iter().for_each(|&vertex| prefetch(&self.starts[group(vertex)]));
        let mut most = 0;
        for range in vertices.iter().map(|&vertex| range(vertex)) {
            [range.start, range.end].into_iter().for_each(|at| prefetch(&shelves[at]));
            most += range.len();
        }
        let mut length = edges.len();
        edges.resize(length + most, Edge(0));
        for &vertex in vertices {
            for word in shelves.get(range(vertex)).unwrap_or_default().iter().map(|word| word.load(Relaxed)) {
                // Each is written, and kept only if it belongs, since a branch on that could not be predicted.
                edges[length] = Edge(word >> self.shift);
                length += usize::from((word ^ vertex) % (1 << self.shift) == 0);
            }
        }
        edges.truncate(length);
    }
}
