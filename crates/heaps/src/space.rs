//! The sparse space: a division of heaps into rare and common, in which two common heaps add up to a rare value.

use grundy_core::scan::Lane;

use crate::HeapGame;

/// Games with values this large are not searched for a sparse space.
const LARGEST_VALUE: usize = 1 << 14;

/// A heap is common if its value has an odd number of the bits of `mask`, and rare otherwise. In some games
/// it is the other way round for heaps of one parity.
///
/// Either way, a split into two common heaps, or two rare ones, has a value that is rare for the heap that was
/// split. So only the splits with just one rare heap can have a common value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Space {
    /// Never 0.
    pub mask: u32,
    /// Whether it is the other way round for even heaps, and for odd ones.
    pub flipped: [bool; 2],
}

impl Space {
    /// The space that leaves fewest of these heaps rare, and how many that is.
    pub fn best<T: Lane>(game: &HeapGame, values: &[T]) -> Option<(Self, usize)> {
        let parity = game.splits.first()? % 2;
        let size = (values.iter().copied().max()?.into() as usize + 1).next_power_of_two();
        if size > LARGEST_VALUE {
            return None;
        }
        let mut counts = vec![[0i64; 2]; size];
        for (heap, &value) in values.iter().enumerate() {
            counts[value.into() as usize][heap % 2] += 1;
        }
        // After a Walsh-Hadamard transform, each entry holds its mask's rare heaps less its common ones.
        for step in (0..size.ilog2()).map(|bit| 1 << bit) {
            for i in (0..size).filter(|i| i & step == 0) {
                let (a, b) = (counts[i], counts[i + step]);
                counts[i] = [a[0] + b[0], a[1] + b[1]];
                counts[i + step] = [a[0] - b[0], a[1] - b[1]];
            }
        }
        // A flip needs the two heaps of every split to add up to the same parity.
        let by_parity = game.splits.iter().all(|take| take % 2 == parity);
        let flips = [[false; 2]].into_iter().chain(by_parity.then_some([parity == 1, parity == 0]));
        let spaces = flips.flat_map(|flipped| (1..size as u32).map(move |mask| Self { mask, flipped }));
        let rare = |space: Self| {
            let excess = |i: usize| counts[space.mask as usize][i] * if space.flipped[i] { -1 } else { 1 };
            (values.len() as i64 + excess(0) + excess(1)) as usize / 2
        };
        spaces.map(|space| (space, rare(space))).min_by_key(|&(_, rare)| rare)
    }

    /// Whether `value` is a rare one for a heap of this size.
    #[inline]
    pub fn is_rare(self, value: u32, heap: usize) -> bool {
        (value & self.mask).count_ones().is_multiple_of(2) != self.flipped[heap % 2]
    }

    /// Drops the lowest bit of the mask from `value`. This numbers the common values 0, 1, 2, ... in order,
    /// and commutes with xor.
    #[inline]
    pub fn rank(self, value: u32) -> u32 {
        value >> 1 & !self.below() | value & self.below()
    }

    /// The value of this rank that is common for `heap`.
    #[inline]
    pub fn common(self, rank: u32, heap: usize) -> u32 {
        let value = (rank & !self.below()) << 1 | rank & self.below();
        value | u32::from(self.is_rare(value, heap)) << self.mask.trailing_zeros()
    }

    /// The bits below the mask's lowest.
    #[inline]
    fn below(self) -> u32 {
        !self.mask & (self.mask - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_common_values_in_order() {
        for (mask, heap) in (1..64).flat_map(|mask| [(mask, 0), (mask, 1)]) {
            let space = Space { mask, flipped: [true, false] };
            for (rank, value) in (0..).zip((0..256).filter(|&value| !space.is_rare(value, heap))) {
                assert_eq!((space.rank(value), space.common(rank, heap)), (rank, value));
            }
        }
    }
}
