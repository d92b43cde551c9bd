//! Whether a sweep would pay, and in which order, going by the moves along the search's path.

use super::ledger::Ledger;
use super::sweep::{Goal, Sharing, Sweep};
use crate::moves::Record;
use crate::table::{Table, UNKNOWN};
use crate::{Error, Game, Key, Keys, Moves, Result, Side, Step};

/// A sweep is weighed once the search has entered one in this many of the keys.
const HEAD_START: u64 = 512;
/// Making a sweeper costs about as much as sweeping this many keys.
const SET_UP: u64 = 1 << 17;
pub(super) const SAMPLES: usize = 48;
const NEAREST: usize = 9;
const MANY_MOVES: usize = 32;
/// A move that changes no digit by more than this is a step to a neighbour.
const STEP: u64 = 4;
/// Rows shorter than this leave a second thread too little room to follow the first.
const SHARED_ROW: u64 = 512;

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
        // A search takes as long over any ray as a sweep over this many keys. On more than one axis, a search
        // for the winner may well need few of the positions.
        let longest = match goal {
            Goal::Grundy => 96,
            Goal::Outcome if axes.len() == 1 => 2048,
            Goal::Outcome => 32,
            Goal::Score => 1 << 16,
        };
        let Some(moves) = sample_moves(game, path, longest)?.filter(|_| !axes.is_empty()) else {
            return Ok(None);
        };
        // Past some share of the keys, even a sweep of those that play never reaches costs less.
        let spread = Spread::of(game, root)?;
        let share = if goal == Goal::Score || spread.moves <= MANY_MOVES { 12 } else { 4 };
        if (bound + SET_UP) / share > entered && density(&axes, table, &moves) < 0.25 {
            return Ok(None);
        }
        let is_one_line = axes.iter().rev().skip(1).all(|axis| axis.radix < SHARED_ROW);
        let Some(axes) = order(axes, moves) else { return Ok(None) };
        // With many moves, a search on all threads values one as fast, and only those that play reaches.
        if goal == Goal::Grundy && spread.moves > MANY_MOVES && (!is_one_line || bound <= 8 * entered) {
            return Ok(None);
        }
        let has_ledger = goal == Goal::Grundy || (goal == Goal::Outcome && !game.kind().custom_result);
        let sharing = match axes[..] {
            [inner, _, ..] if inner.radix >= SHARED_ROW => Sharing::Rows(inner.radix),
            _ if goal == Goal::Outcome && spread.has_rays => Sharing::None,
            [_] if 3 * spread.far_bits > spread.moves => Sharing::Rows(1 << (bound.ilog2() / 2 + 2)),
            [_] if has_ledger && spread.moves > MANY_MOVES && 2 * spread.far > spread.moves => {
                Sharing::Ledger
            }
            _ => Sharing::None,
        };
        Ok(Some(Self { axes, passed: 0, bound, sharing }))
    }
}

/// How many moves a position has, and where they go.
#[derive(Debug, Default)]
struct Spread {
    moves: usize,
    far: usize,
    /// Those far ones that change few bits, as on a bit board.
    far_bits: usize,
    has_rays: bool,
}

impl Spread {
    fn of(game: &mut dyn Game, from: Key) -> Result<Self> {
        let (mut moves, mut spread) = (Moves::default(), Self::default());
        game.expand(from, Side::Left, &mut moves)?;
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
fn sample_moves(game: &mut dyn Game, path: &[Key], longest: u64) -> Result<Option<Vec<(Key, Key)>>> {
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
    axes.iter().zip(walked).filter(|(_, is_walked)| !is_walked).map(|(axis, _)| along(axis)).product()
}

/// Says of each axis whether most positions have a step along it, which leaves alone all axes but those
/// already found so. A depth-first search may not have taken such steps yet, but it will.
fn walked_axes(axes: &[Axis], moves: &[(Key, Key)]) -> Vec<bool> {
    let (mut walked, positions) = (vec![false; axes.len()], || moves.chunk_by(|a, b| a.0 == b.0));
    // A lone axis may be a bit board, whose lowest bits change by such steps too.
    for at in (0..axes.len()).cycle().take(axes.len() * (axes.len() - 1)) {
        let is_step = |&(from, to): &(Key, Key)| {
            axes.iter().enumerate().all(|(other, axis)| match axis.digit(from).abs_diff(axis.digit(to)) {
                change if other == at => (1..=2).contains(&change),
                change => change <= if walked[other] { STEP } else { 0 },
            })
        };
        walked[at] = 2 * positions().filter(|moves| moves.iter().any(is_step)).count() > positions().count();
    }
    walked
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
        axes.insert(0, axis);
    }
    // Short rows that follow each other in memory are joined.
    axes.dedup_by(|outer, inner| {
        let joins = inner.radix < SHARED_ROW
            && (outer.rising, outer.weight) == (inner.rising, inner.weight * inner.radix);
        if joins {
            inner.radix *= outer.radix;
        }
        joins
    });
    moves.is_empty().then_some(axes)
}
