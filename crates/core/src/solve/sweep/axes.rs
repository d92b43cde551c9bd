//! The digits of a key as the axes of a box, and an order of those in which moves lead back.

use crate::Key;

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

/// An axis for each digit that can change, the least significant first.
pub(super) fn axes_of(radices: &[u64]) -> Vec<Axis> {
    let (mut axes, mut weight) = (Vec::new(), 1);
    for &radix in radices.iter().rev().filter(|&&radix| radix > 1) {
        axes.push(Axis { weight, radix, rising: true });
        weight *= radix;
    }
    axes
}

/// The axes, innermost first, with directions in which each move leads to an earlier key, or else stays within a few
/// that are unordered. It says whether any are.
pub(super) fn order(
    mut unplaced: Vec<Axis>,
    mut moves: Vec<(Key, Key)>,
    shared_row: u64,
    most_unordered: u64,
) -> Option<(Vec<Axis>, bool)> {
    let mut axes: Vec<Axis> = Vec::new();
    while !unplaced.is_empty() {
        let all = |axis: Axis, order: fn(&u64, &u64) -> bool| {
            moves.iter().all(|&(from, to)| order(&axis.digit(to), &axis.digit(from)))
        };
        let Some(outermost) = unplaced.iter().rposition(|&axis| all(axis, u64::le) || all(axis, u64::ge))
        else {
            if axes.is_empty() || unplaced.iter().map(|axis| axis.radix).product::<u64>() > most_unordered {
                return None;
            }
            moves.clear();
            let rising = axes[0].rising;
            axes.splice(..0, unplaced.iter().map(|&axis| Axis { rising, ..axis }));
            break;
        };
        let axis = unplaced.remove(outermost);
        // One that may go either way follows the axis outside it, so that the two can be joined.
        let is_free = all(axis, u64::eq);
        let rising = axes.first().filter(|_| is_free).map_or(all(axis, u64::le), |outer| outer.rising);
        let axis = Axis { rising, ..axis };
        moves.retain(|&(from, to)| axis.digit(from) == axis.digit(to));
        axes.insert(0, axis);
    }
    // Short rows that follow each other in memory are joined.
    axes.dedup_by(|outer, inner| {
        let joins = inner.radix < shared_row
            && (outer.rising, outer.weight) == (inner.rising, inner.weight * inner.radix);
        if joins {
            inner.radix *= outer.radix;
        }
        joins
    });
    moves.is_empty().then_some((axes, !unplaced.is_empty()))
}
