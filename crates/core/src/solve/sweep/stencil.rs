//! Sweeping a bit board that has holes or walls. Each bit that no move changes halves the keys.

use std::ops::Range;

use crate::{Key, Ray};

/// Lower bits would cut a row into runs too short to be worth a call each.
const LOWEST_BIT: u32 = 5;

/// The keys that have some bits in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stencil {
    mask: u64,
    bits: u64,
}

impl Stencil {
    /// That of the bits which `root` has in common with all the keys that were `met`, below `bound`, if there are any.
    pub(super) fn around(root: Key, met: impl Iterator<Item = Key>, bound: u64) -> Option<Self> {
        let changed = met.fold(0, |changed, key| changed | key ^ root);
        let mask = (!changed & (bound.next_power_of_two() - 1)) >> LOWEST_BIT << LOWEST_BIT;
        (mask != 0).then_some(Self { mask, bits: root & mask })
    }

    pub(super) fn holds(&self, key: Key) -> bool {
        key & self.mask == self.bits
    }

    /// The places along `row` of the first run of keys that it holds.
    pub(super) fn part_of(&self, row: Ray) -> Range<u64> {
        let (run, mut first) = (1 << self.mask.trailing_zeros(), 0);
        while first < row.count {
            let key = row.at(first);
            let left = if row.step > 0 { run - key % run } else { key % run + 1 };
            let end = row.count.min(first + left.div_ceil(row.step.unsigned_abs()));
            if self.holds(key) {
                return first..end;
            }
            first = end;
        }
        first..first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_row_have_just_the_keys_that_are_held() {
        let mut random = fastrand::Rng::with_seed(0);
        for _ in 0..500 {
            let (root, other) = (random.u64(..1 << 10), random.u64(..1 << 10));
            let Some(stencil) = Stencil::around(root, [other].into_iter(), 1 << 10) else { continue };
            let whole = Ray { start: random.u64(..100), step: random.i64(1..3), count: random.u64(1..450) };
            let row = if random.bool() { whole } else { whole.reversed() };
            let (mut found, mut at) = (Vec::new(), 0);
            while at < row.count {
                let part = stencil.part_of(row.skip(at));
                found.extend(at + part.start..at + part.end);
                at += part.end;
            }
            let held = Vec::from_iter((0..row.count).filter(|&place| stencil.holds(row.at(place))));
            assert!(stencil.holds(root) && stencil.holds(other));
            assert_eq!(found, held, "{stencil:?} {row:?}");
        }
    }
}
