//! What a few positions show of a game's moves: how many there are, how far they go, and how dense play is.

use std::time::Duration;

use super::ledger::Ledger;
use super::plan::Axis;
use crate::moves::Record;
use crate::table::{Table, UNKNOWN};
use crate::{Error, Game, Key, Moves, Result, Side, Step, clock};

pub(super) const SAMPLES: usize = 48;
const NEAREST: usize = 9;
/// So few moves are settled in a small part of this time.
const FEW_MOVES: usize = 128;
const SLOW: Duration = Duration::from_nanos(700);
/// A shorter axis is more likely a cell of a board than a pile, and boards are sparse.
const LONG_AXIS: u64 = 16;

/// How many moves a position has, and where they go.
#[derive(Debug, Default)]
pub(super) struct Spread {
    pub(super) moves: usize,
    pub(super) far: usize,
    /// Those far ones that change few bits, as on a bit board.
    pub(super) far_bits: usize,
    pub(super) has_rays: bool,
    /// Its moves are plain and few, but slow to find, as divisors are.
    pub(super) is_slow: bool,
}

impl Spread {
    pub(super) fn of(game: &mut dyn Game, from: Key) -> Result<Self> {
        let (mut moves, mut spread) = (Moves::default(), Self::default());
        let mut time = Duration::MAX;
        // The first turn fills the cache, and may compile.
        for _ in 0..2 {
            moves.clear();
            let began = clock::now();
            game.expand(from, Side::Left, &mut moves)?;
            time = time.min(clock::since(began));
        }
        spread.is_slow = time > SLOW && moves.records.is_empty() && moves.keys.len() <= FEW_MOVES;
        spread.has_rays = Record::all(&moves.records).any(|record| matches!(record, Record::Ray(_)));
        moves.try_for_each(|step| {
            spread.moves += 1;
            if let Step::Turn { parts: &[to], .. } | Step::Again { to, .. } = step
                && to.abs_diff(from) > 4 * Ledger::POSITIONS
            {
                spread.far += 1;
                spread.far_bits += usize::from(to.abs_diff(from).count_ones() <= 3);
            }
            Ok::<_, Error>(())
        })?;
        Ok(spread)
    }
}

/// Moves from positions along the search's path, unless some are rays of more than `longest`.
pub(super) fn sample_moves(
    game: &mut dyn Game,
    path: &[Key],
    longest: u64,
) -> Result<Option<Vec<(Key, Key)>>> {
    let (mut pairs, mut moves) = (Vec::new(), Moves::default());
    for &from in path {
        moves.clear();
        game.expand(from, Side::Left, &mut moves)?;
        let mut children = moves.keys.clone();
        for record in Record::all(&moves.records) {
            match record {
                Record::Step(Step::Turn { parts, .. }) => children.extend(parts),
                Record::Step(Step::Again { to, .. }) => children.push(to),
                Record::Step(Step::End(_)) => {}
                Record::Ray(ray) | Record::SumRay(ray, _) if ray.count > longest => return Ok(None),
                Record::Ray(ray) => children.extend(ray.keys()),
                Record::SumRay(a, b) => children.extend(a.keys().chain(b.keys())),
            }
        }
        // The nearest show how dense play is, and the others which ways moves go.
        children.sort_unstable_by_key(|to| to.abs_diff(from));
        let (near, far) = children.split_at(children.len().min(NEAREST));
        let far = far.iter().step_by(far.len().div_ceil(SAMPLES).max(1));
        pairs.extend(near.iter().chain(far).map(|&to| (from, to)));
    }
    Ok(Some(pairs))
}

/// The share of keys that play reaches, going by how many neighbours of the sampled keys it has met.
pub(super) fn density(axes: &[Axis], table: &Table, moves: &[(Key, Key)]) -> f64 {
    let mut met: Vec<Key> = moves.iter().flat_map(|&(from, to)| [from, to]).collect();
    met.sort_unstable();
    let nearest = moves.chunk_by(|a, b| a.0 == b.0).flat_map(|moves| moves.iter().take(NEAREST));
    let sampled: Vec<Key> = nearest.map(|&(_, to)| to).collect();
    let is_met = |key| table.get(key) != UNKNOWN || met.binary_search(&key).is_ok();
    let walked = walked_axes(axes, moves);
    let along = |axis: &Axis| {
        let has_neighbour = |&&key: &&Key| {
            let digit = axis.digit(key);
            (1..=2).any(|step| {
                (digit >= step && is_met(key - step * axis.weight))
                    || (digit + step < axis.radix && is_met(key + step * axis.weight))
            })
        };
        let share = sampled.iter().filter(has_neighbour).count() as f64 / sampled.len().max(1) as f64;
        share.max(1.0 / axis.radix as f64)
    };
    axes.iter().enumerate().filter(|(at, _)| walked >> at & 1 == 0).map(|(_, axis)| along(axis)).product()
}

/// A bit for each long axis that most positions have a step along, which leaves alone all axes but those
/// already found so. A depth-first search may not have taken such steps yet, but it will.
fn walked_axes(axes: &[Axis], moves: &[(Key, Key)]) -> u64 {
    // A lone axis may be a bit board, whose lowest bits change by such steps too.
    let long = |axis: &Axis| axis.radix >= LONG_AXIS && axes.len() > 1;
    let changed = |&(from, to): &(Key, Key)| {
        axes.iter().enumerate().try_fold(0, |bits, (at, axis)| {
            match axis.digit(from).abs_diff(axis.digit(to)) {
                0 => Some(bits),
                1 if long(axis) => Some(bits | 1_u64 << at),
                _ => None,
            }
        })
    };
    let steps: Vec<Vec<u64>> =
        moves.chunk_by(|a, b| a.0 == b.0).map(|moves| moves.iter().filter_map(changed).collect()).collect();
    let mut walked = 0;
    while let Some(next) = (0..axes.len()).map(|at| 1 << at).find(|&axis| {
        2 * steps.iter().filter(|steps| steps.iter().any(|step| step & !walked == axis)).count() > steps.len()
    }) {
        walked |= next;
    }
    walked
}
