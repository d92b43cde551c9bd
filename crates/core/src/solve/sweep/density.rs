//! Estimates of the share of keys that play reaches.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use super::axes::Axis;
use super::samples::NEAREST;
use crate::{Game, Key, Moves, PositionTable, Result, Side, Width};

/// So many positions around the root show how dense play is there.
const NEIGHBOURS: usize = 256;
/// A shorter axis is more likely a cell of a board than a pile, and boards are sparse.
const LONG_AXIS: u64 = 16;
/// So many solved keys lend their digits to as many mixtures.
const MIXTURES: usize = 512;

/// The share of the keys below `root` that play reaches, where they are one number, such as a board or a word.
///
/// Such a key has digits that the solver cannot see, and each makes play sparser by some factor. So the share is
/// measured among the low digits, the middle ones and the high ones, and the mean factor stands for all.
pub(super) fn share_of_lone_axis<K: Width>(game: &mut dyn Game<K>, root: K) -> Result<f64> {
    let coarsest = (root.index() / NEIGHBOURS as u64).max(1);
    let (mut reached, mut spanned) = (1.0_f64, 1.0_f64);
    for grain in [1, coarsest.isqrt(), coarsest] {
        let (count, span) = grains_below(game, root, grain)?;
        reached *= count as f64;
        spanned *= span as f64;
    }
    let keys = (root.index() + 1) as f64;
    Ok(if spanned > 1.0 { keys.powf(reached.ln() / spanned.ln() - 1.0) } else { 0.0 })
}

/// Follows plain moves down from `root`, from one position in each run of `grain` keys, the nearest first. Gives the
/// number of runs that it got to, and the number that they lie among.
fn grains_below<K: Width>(game: &mut dyn Game<K>, root: K, grain: u64) -> Result<(u64, u64)> {
    let top = root.index() / grain;
    let (mut waiting, mut moves) = (BTreeMap::from([(top, root)]), Moves::default());
    let mut count = 0;
    while let Some((run, from)) = waiting.pop_last() {
        count += 1;
        if count == NEIGHBOURS as u64 {
            return Ok((count, top - run + 1));
        }
        moves.clear();
        game.expand(from, Side::Left, &mut moves)?;
        for &to in moves.keys.iter().filter(|to| to.index() / grain < run) {
            waiting.entry(to.index() / grain).and_modify(|kept| *kept = to.max(*kept)).or_insert(to);
        }
    }
    Ok((count, top + 1))
}

/// The moves from the positions nearest to `root` that play reaches.
pub(super) fn neighbourhood<K: Width>(game: &mut dyn Game<K>, root: K) -> Result<Vec<(Key, Key)>> {
    let (mut waiting, mut met) = (BTreeSet::from([(K::ZERO, root)]), BTreeSet::from([root]));
    let (mut moves, mut found) = (Moves::default(), Vec::new());
    for _ in 0..NEIGHBOURS {
        let Some((_, from)) = waiting.pop_first() else { break };
        moves.clear();
        game.expand(from, Side::Left, &mut moves)?;
        let mut targets = moves.targets();
        targets.sort_unstable_by_key(|to| to.abs_diff(from));
        found.extend(targets.iter().map(|to| (from.index(), to.index())));
        waiting.extend(targets.iter().filter(|&&to| met.insert(to)).map(|&to| (to.abs_diff(root), to)));
    }
    Ok(found)
}

/// The share of keys that play reaches, going by how many neighbours of the sampled keys it has met.
pub(super) fn density(axes: &[Axis], moves: &[(Key, Key)], is_stored: impl Fn(Key) -> bool) -> f64 {
    let mut met: Vec<Key> = moves.iter().flat_map(|&(from, to)| [from, to]).collect();
    met.sort_unstable();
    let nearest = moves.chunk_by(|a, b| a.0 == b.0).flat_map(|moves| moves.iter().take(NEAREST));
    let sampled: Vec<Key> = nearest.map(|&(_, to)| to).collect();
    let is_met = |key| is_stored(key) || met.binary_search(&key).is_ok();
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

/// The share of keys that are solved, among those that take each digit from some solved key or other.
///
/// Play that keeps to a band across its box has neighbours on all sides, but few such mixtures lie in the band.
pub(super) fn share_of_mixtures<K: Width>(axes: &[Axis], table: &PositionTable<K>) -> f64 {
    let (mut random, mut lenders, mut seen) = (fastrand::Rng::with_seed(0), Vec::new(), 0);
    let Ok(()) = table.try_for_each(|key, _| {
        seen += 1;
        if lenders.len() < MIXTURES {
            lenders.push(key.index());
        } else if let Some(lender) = lenders.get_mut(random.usize(..seen)) {
            *lender = key.index();
        }
        Ok::<_, Infallible>(())
    });
    let mut mixture = |base: Key| {
        axes.iter().fold(base, |key, axis| {
            let lender = lenders[random.usize(..lenders.len())];
            key - axis.digit(key) * axis.weight + axis.digit(lender) * axis.weight
        })
    };
    let solved: usize = lenders.iter().filter(|&&base| table.get(mixture(base).into()).is_solved()).count();
    if lenders.len() < MIXTURES { 1.0 } else { solved as f64 / MIXTURES as f64 }
}

/// Whether play fills much of the box: it can step along every long axis by itself, and the positions `near` the root
/// have many of the digits that the short ones can have together.
pub(super) fn walks_every_axis(axes: &[Axis], moves: &[(Key, Key)], near: &[(Key, Key)]) -> bool {
    let walked = walked_axes(axes, moves);
    let others =
        || axes.iter().enumerate().filter(move |(at, _)| walked >> at & 1 == 0).map(|(_, axis)| axis);
    let digits = |&(_, key): &(Key, Key)| others().map(|axis| axis.digit(key) * axis.weight).sum::<u64>();
    let met = BTreeSet::from_iter(near.iter().map(digits)).len().max(1) as u64;
    walked != 0
        && others().all(|axis| axis.radix < LONG_AXIS)
        && others().map(|axis| axis.radix).product::<u64>() <= 2 * met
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
    let steps: Vec<(Key, Vec<u64>)> = moves
        .chunk_by(|a, b| a.0 == b.0)
        .map(|moves| (moves[0].0, moves.iter().filter_map(changed).collect()))
        .collect();
    let mut walked = 0;
    let is_common = |at: usize, walked: u64| {
        let (mut stepping, mut stuck) = (0, 0);
        for (from, steps) in &steps {
            if steps.iter().any(|step| step & !walked == 1 << at) {
                stepping += 1;
            // At either end of the axis there may be no room for a step.
            } else if (1..axes[at].radix - 1).contains(&axes[at].digit(*from)) {
                stuck += 1;
            }
        }
        stepping > stuck
    };
    while let Some(next) = (0..axes.len()).find(|&at| is_common(at, walked)) {
        walked |= 1 << next;
    }
    walked
}

#[cfg(test)]
mod tests {
    use super::super::axes::axes_of;
    use super::*;
    use crate::{Cell, Keys, Limits};

    #[test]
    fn mixtures_tell_a_band_from_a_corner() {
        let share = |is_reached: fn(u64, u64) -> bool| {
            let (radices, limits) = (vec![2000, 2000], Limits::default());
            let mut table = PositionTable::<Key>::new(&Keys::Grid(radices.clone()), true, &limits).unwrap();
            for key in (0..4_000_000).filter(|key| is_reached(key / 2000, key % 2000)) {
                table.insert(key, Cell::of(0), &limits).unwrap();
            }
            share_of_mixtures(&axes_of(&radices), &table)
        };
        assert!(share(|a, b| a.abs_diff(b) <= 10) < 0.05);
        assert!(share(|a, b| a + b < 200) > 0.5);
    }
}
