//! Whether a sweep would pay, and in which order, going by the moves along the search's path.

use super::samples::{Spread, density, sample_moves};
use super::sweep::{Goal, Sharing, Sweep};
use crate::table::Table;
use crate::{Game, Key, Keys, Kind, Result};

/// A sweep is weighed once the search has entered one in this many of the keys.
const HEAD_START: u64 = 512;
/// Making a sweeper costs about as much as sweeping this many keys.
const SET_UP: u64 = 1 << 17;
const MANY_MOVES: usize = 32;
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
    pub(super) fn digit(self, key: Key) -> u64 {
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
        let is_partizan = game.kind().partizan;
        // Both sides of a position are solved together.
        axes.drain(..usize::from(is_partizan));
        // A search takes as long over any ray as a sweep over this many keys. On more than one axis, a search
        // for the winner may well need few of the positions.
        let longest = match goal {
            Goal::Grundy => 96,
            Goal::Outcome if axes.len() == 1 && !is_partizan => 2048,
            Goal::Outcome => 32,
            Goal::Score => 1 << 16,
            Goal::Distance => return Ok(None),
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
        let Some(axes) = order(axes, moves) else { return Ok(None) };
        // With many moves, a search on all threads is not much slower, and values only the positions that play
        // reaches. It goes on if it is well along, or if those may be a corner of their box.
        if goal == Goal::Grundy && spread.moves > MANY_MOVES && (bound <= 8 * entered || axes.len() > 1) {
            return Ok(None);
        }
        let has_ledger = goal == Goal::Grundy || (goal == Goal::Outcome && game.kind() == Kind::default());
        let reaches_far = spread.far >= 2 * MANY_MOVES && 2 * spread.far > spread.moves;
        let sharing = match axes[..] {
            [inner, _, ..] if inner.radix >= SHARED_ROW => Sharing::Rows(inner.radix),
            _ if goal == Goal::Outcome && spread.has_rays => Sharing::None,
            [_] if 3 * spread.far_bits > spread.moves => Sharing::Rows(1 << (bound.ilog2() / 2 + 2)),
            [_] if has_ledger && (reaches_far || spread.is_slow) => Sharing::Ledger,
            _ => Sharing::None,
        };
        Ok(Some(Self { axes, passed: 0, bound: bound >> u32::from(is_partizan), sharing }))
    }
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
