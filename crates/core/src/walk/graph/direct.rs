//! The graph of a [`Reach`]. Its moves are listed twice, and are never kept the right way round. The first time counts
//! the moves into each position, and the second puts those in their places.

use super::batch::Batch;
use super::predecessors::{Predecessors, Sorter};
use super::reach::{self, Listing, Reach};
use super::{Graph, IsLeaf, MOST_EDGES, Vertices, too_large};
use crate::{Dense, Game, Keys, Limits, Result, Width};

/// A graph with one in this many of the game's keys is likely to have most of them.
const CROWD: u64 = 128;
/// A smaller one is done too soon to start again.
const LEAST_CROWD: usize = 128;
/// More keys than this could not all be vertices.
const MOST_KEYS: u128 = 1 << 29;
/// What the arrays of an analysis may take for each key, besides the moves.
const BYTES_EACH: u64 = 12;

/// The positions from which a graph of these keys had better be direct, if it can be.
pub(super) fn crowd(keys: &Keys) -> Option<usize> {
    (*keys != Keys::Serial && keys.bound() < MOST_KEYS)
        .then(|| LEAST_CROWD.max((keys.bound() as u64 / CROWD) as usize))
}

pub(super) fn fits(keys: &Keys, limits: &Limits) -> bool {
    limits.reserve(BYTES_EACH * keys.bound() as u64).is_ok()
}

/// What one thread has counted.
struct Tally {
    sorter: Sorter,
    moves: u64,
    widest: u32,
}

impl<K: Width> Graph<K> {
    /// Whether a graph of so many `moves` can be stored.
    pub(crate) fn can_hold(moves: u64, limits: &Limits) -> bool {
        moves < MOST_EDGES && limits.reserve(size_of::<u32>() as u64 * moves).is_ok()
    }

    /// What [`explore`](Self::explore) would have given, where that has found a crowd whose positions have about
    /// `degree` moves.
    pub fn of_crowd(
        game: &mut dyn Game<K>,
        root: K,
        is_leaf: IsLeaf<K>,
        degree: usize,
        limits: &Limits,
    ) -> Result<Option<Self>> {
        let bound = reach::bound(&game.keys());
        let new_tally = || Ok(Tally { sorter: Sorter::new(bound, degree, limits)?, moves: 0, widest: 0 });
        let count = |tally: &mut Tally, batch: &Batch<K>| {
            tally.moves += batch.edges.len() as u64;
            tally.widest = batch.degrees.iter().copied().fold(tally.widest, u32::max);
            if tally.moves < MOST_EDGES {
                tally.sorter.count(&batch.edges);
            }
        };
        let Some(mut reach) = Reach::find(game, root, new_tally, &Listing { is_leaf, limits, take: &count })?
        else {
            return Ok(None);
        };
        if reach.tallies().map(|tally| tally.moves).sum::<u64>() >= MOST_EDGES {
            return Err(too_large().into());
        }

        let widest = reach.tallies().map(|tally| tally.widest).max().unwrap_or(0);
        let degrees = Dense::for_counts(bound as u64, widest.into(), limits)?;
        let mut sorters = Vec::from_iter(reach.tallies().map(|tally| &mut tally.sorter));
        let shelves = Predecessors::shelves(&mut sorters, limits)?;
        let file = |tally: &mut Tally, batch: &Batch<K>| {
            tally.sorter.file(
                batch.parents.iter().copied(),
                &batch.degrees,
                &batch.edges,
                &shelves,
                &degrees,
            );
        };
        reach.list_again(game, &Listing { is_leaf, limits, take: &file })?;
        let (met, first) = reach.into_parts();
        let predecessors = Predecessors::new(first.sorter, shelves);
        Ok(Some(Self { vertices: Vertices::Direct(met), predecessors, degrees }))
    }
}
