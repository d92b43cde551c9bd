//! A graph whose positions are numbered as they are met, and expanded in that order. Its moves are kept until
//! they are turned round, since to find their numbers again would take as long again.

use super::batch::Batch;
use super::predecessors::{Predecessors, Sorter};
use super::{ENDS, Graph, IsLeaf, MOST_EDGES, MOST_THREADS, MOST_VERTICES, Vertex, Vertices, too_large};
use crate::table::Array;
use crate::walk::note_stop;
use crate::{Cell, Dense, Game, Keys, Limits, PositionTable, Result, Stop, Width, threads};

/// Fewer moves are sorted before a thread has started.
const WORTH_SHARING: usize = 1 << 16;
/// The moves of so many positions are sorted between looks at the limits.
const BETWEEN_CHECKS: usize = 1 << 10;

#[derive(Debug)]
pub(super) struct Counted<K> {
    numbers: PositionTable<K>,
    keys: Vec<K>,
    /// The number of moves of each position that has been expanded. Those are the next of `edges`.
    degrees: Array,
    edges: Array,
    /// Scratch space.
    cells: Vec<Cell>,
}

impl<K: Width> Counted<K> {
    pub(super) fn new(keys: &Keys, root: K, limits: &Limits) -> Result<Self, Stop> {
        let (numbers, empty) = (PositionTable::new(keys, false, limits)?, || Array::zeroed(0, limits));
        let mut graph =
            Self { numbers, keys: Vec::new(), degrees: empty()?, edges: empty()?, cells: Vec::new() };
        graph.meet(&[root], &mut Vec::new(), limits)?;
        Ok(graph)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.degrees.len() == self.keys.len()
    }

    pub(super) fn mean_degree(&self) -> usize {
        self.edges.len().div_ceil(self.degrees.len())
    }

    /// Goes on until it is whole, or has met more than `most` positions, and says so, unless it meets a sum.
    pub(super) fn list(
        &mut self,
        game: &mut dyn Game<K>,
        is_leaf: IsLeaf<K>,
        most: usize,
        limits: &Limits,
    ) -> Result<bool> {
        let mut batch = Batch::default();
        while !self.is_whole() && self.keys.len() <= most {
            let latest = self.keys[self.degrees.len()];
            let listed = self.list_batch(game, is_leaf, &mut batch, limits);
            if !listed.inspect_err(|error| note_stop(error, game, latest, None, limits))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn list_batch(
        &mut self,
        game: &mut dyn Game<K>,
        is_leaf: IsLeaf<K>,
        batch: &mut Batch<K>,
        limits: &Limits,
    ) -> Result<bool> {
        limits.check()?;
        batch.clear();
        for index in self.degrees.len()..self.keys.len() {
            if !batch.add(game, ((ENDS + index) as Vertex, self.keys[index]), is_leaf, limits)? {
                return Ok(false);
            }
            if batch.is_full() {
                break;
            }
        }
        batch.number(|children, vertices| self.meet(children, vertices, limits))?;
        limits.advance(batch.parents.len() as u64);
        self.degrees.extend(batch.degrees.iter().copied(), limits)?;
        self.edges.extend(batch.edges.iter().copied(), limits)?;
        if ENDS + self.keys.len() >= MOST_VERTICES || self.edges.len() as u64 >= MOST_EDGES {
            return Err(too_large().into());
        }
        Ok(true)
    }

    /// Appends the vertex of each of `children`. Those that are new wait to be expanded.
    fn meet(&mut self, children: &[K], vertices: &mut Vec<Vertex>, limits: &Limits) -> Result<(), Stop> {
        self.numbers.gather(children, &mut self.cells);
        for (&child, gathered) in children.iter().zip(self.cells.drain(..)) {
            let mut cell = if gathered.is_solved() { gathered } else { self.numbers.get(child) };
            if !cell.is_solved() {
                cell = Cell::of(self.keys.len() as u64);
                self.keys.push(child);
                self.numbers.insert(child, cell, limits)?;
            }
            vertices.push((ENDS as u64 + cell.solved_value()) as Vertex);
        }
        Ok(())
    }

    /// Turns the moves round. Each thread takes those of a run of the positions.
    pub(super) fn into_graph(self, limits: &Limits) -> Result<Graph<K>, Stop> {
        let (bound, mean_degree) = (ENDS + self.keys.len(), self.mean_degree());
        let Self { numbers, keys, degrees, edges, .. } = self;
        drop(numbers);
        let threads = if edges.len() < WORTH_SHARING { 1 } else { limits.threads().min(MOST_THREADS) };
        let (mut first, mut rest) = (ENDS, &edges[..]);
        let runs = Vec::from_iter(degrees.chunks(BETWEEN_CHECKS).map(|degrees| {
            let own = rest.split_off(..degrees.iter().sum::<u32>() as usize).expect("each move has its edge");
            first += degrees.len();
            ((first - degrees.len()) as Vertex.., degrees, own)
        }));
        let shares = runs.chunks(runs.len().div_ceil(threads));

        let sorters = shares.clone().map(|_| Sorter::new(bound, mean_degree, limits));
        let mut sorters: Vec<Sorter> = sorters.collect::<Result<_, _>>()?;
        threads::try_for_each(shares.clone().zip(&mut sorters), limits, |(runs, sorter)| {
            runs.iter().try_for_each(|(_, _, edges)| limits.check().map(|()| sorter.count(edges)))
        })?;
        let widest = degrees.iter().copied().max().unwrap_or(0);
        let shelves = Predecessors::shelves(&mut Vec::from_iter(&mut sorters), limits)?;
        let counts = Dense::for_counts(bound as u64, widest.into(), limits)?;
        threads::try_for_each(shares.zip(&mut sorters), limits, |(runs, sorter)| {
            runs.iter().try_for_each(|(parents, degrees, edges)| {
                limits.check().map(|()| sorter.file(parents.clone(), degrees, edges, &shelves, &counts))
            })
        })?;
        let predecessors = Predecessors::new(sorters.swap_remove(0), shelves);
        Ok(Graph { vertices: Vertices::Counted(keys), predecessors, degrees: counts })
    }
}
