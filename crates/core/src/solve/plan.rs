//! Whether a sweep would pay, and in which order, going by the moves along the search's path.

use super::ledger::Ledger;
use super::sweep::{Goal, SHARED_ROW, Sweep};
use crate::moves::Record;
use crate::table::{Table, UNKNOWN};
use crate::{Error, Game, Key, Keys, Moves, Result, Side, Step};

/// A sweep is weighed once the search has entered one in this many of the keys.
const HEAD_START: u64 = 512;
pub(super) const SAMPLES: usize = 48;
const NEAREST: usize = 9;
const MANY_MOVES: usize = 32;

/// Some neighbouring digits of a key, which count together in one direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) weight: u64,
    pub(super) radix: u64,
    pub(super) rising: bool,
}

impl Axis {
    fn digit(self, key: Key) -> u64 {
        key / self.weight % self.radix
    }

    pub(super) fn key(self, index: u64) -> Key {
        self.weight * if self.rising { index } else { self.radix - 1 - index }
    }
}

impl Sweep {
    /// An order in which the sampled moves all lead back, if there is one and the keys look well used.
    pub(super) fn plan(
        game: &mut dyn Game,
        table: &Table,
        goal: Goal,
        (root, path): (Key, &[Key]),
        entered: u64,
    ) -> Result<Option<Self>> {
        let (Keys::Grid(radices), bound) = (game.keys(), table.bound()) else { return Ok(None) };
        if bound / HEAD_START > entered {
            return Ok(None);
        }
        let mut axes = Vec::new();
        radices.iter().rev().fold(1, |weight, &radix| {
            axes.extend((radix > 1).then_some(Axis { weight, radix, rising: true }));
            weight * radix
        });
        let Some(moves) = sample_moves(game, path)? else { return Ok(None) };
        // Past some share of the keys, even a sweep of those that play never reaches costs less. That share
        // is smallest for scores, whose moves a search is slowest with.
        if bound / if goal == Goal::Score { 12 } else { 4 } > entered && density(&axes, table, &moves) < 0.25
        {
            return Ok(None);
        }
        let (has_many_moves, reaches_far) = weigh_moves(game, root)?;
        // With many moves, a search on all threads values one as fast, and only those that play reaches.
        let is_worth_it = |axes: &Vec<Axis>| {
            goal != Goal::Grundy || !has_many_moves || (axes.len() == 1 && bound > 8 * entered)
        };
        Ok(order(axes, moves).filter(is_worth_it).map(|axes| Self { axes, passed: 0, bound, reaches_far }))
    }
}

/// Whether `root` has many moves, and whether most of those go far.
fn weigh_moves(game: &mut dyn Game, root: Key) -> Result<(bool, bool)> {
    let (mut moves, mut all, mut far) = (Moves::default(), 0, 0);
    game.expand(root, Side::Left, &mut moves)?;
    moves.try_for_each(|step| {
        all += 1;
        far += usize::from(
            matches!(step, Step::Turn { parts: &[to], .. } if to.abs_diff(root) > 4 * Ledger::POSITIONS),
        );
        Ok::<_, Error>(())
    })?;
    Ok((all > MANY_MOVES, all > MANY_MOVES && 2 * far > all))
}

/// Moves from positions along the search's path, unless some are rays, which a search does better with.
fn sample_moves(game: &mut dyn Game, path: &[Key]) -> Result<Option<Vec<(Key, Key)>>> {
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
                Record::Ray(ray) | Record::SumRay(ray, _) if ray.count > 16 => return Ok(None),
                Record::Ray(ray) => children.extend(ray.keys()),
                Record::SumRay(a, b) => children.extend(a.keys().chain(b.keys())),
            }
        }
        // The nearest show how dense play is, and the others how far it reaches.
        children.sort_unstable_by_key(|to| to.abs_diff(from));
        let (near, far) = children.split_at(children.len().min(NEAREST));
        let far = far.iter().step_by(far.len().div_ceil(SAMPLES).max(1));
        pairs.extend(near.iter().chain(far).map(|&to| (from, to)));
    }
    Ok(Some(pairs))
}

/// The share of keys that play reaches, going by how many neighbours of the sampled keys it has met.
fn density(axes: &[Axis], table: &Table, moves: &[(Key, Key)]) -> f64 {
    let mut met: Vec<Key> = moves.iter().flat_map(|&(from, to)| [from, to]).collect();
    met.sort_unstable();
    let nearest = moves.chunk_by(|a, b| a.0 == b.0).flat_map(|moves| moves.iter().take(NEAREST));
    let sampled: Vec<Key> = nearest.map(|&(_, to)| to).collect();
    let is_met = |key| table.get(key) != UNKNOWN || met.binary_search(&key).is_ok();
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
    axes.iter().map(along).product()
}

/// The axes, innermost first, with directions in which each move leads to an earlier key.
fn order(mut unplaced: Vec<Axis>, mut moves: Vec<(Key, Key)>) -> Option<Vec<Axis>> {
    let mut axes: Vec<Axis> = Vec::new();
    while !unplaced.is_empty() {
        let all = |axis: Axis, order: fn(&u64, &u64) -> bool| {
            moves.iter().all(|&(from, to)| order(&axis.digit(to), &axis.digit(from)))
        };
        let outermost = unplaced.iter().rposition(|&axis| all(axis, u64::le) || all(axis, u64::ge))?;
        let axis = unplaced.remove(outermost);
        let axis = Axis { rising: all(axis, u64::le), ..axis };
        moves.retain(|&(from, to)| axis.digit(from) == axis.digit(to));
        match axes.last_mut() {
            Some(outer)
                if axis.radix < SHARED_ROW
                    && (outer.rising, outer.weight) == (axis.rising, axis.weight * axis.radix) =>
            {
                *outer = Axis { radix: outer.radix * axis.radix, ..axis };
            }
            _ => axes.push(axis),
        }
    }
    axes.reverse();
    (moves.is_empty() && !axes.is_empty()).then_some(axes)
}
