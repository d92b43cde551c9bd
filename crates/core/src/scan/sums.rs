//! A run of moves to sums, and the ways to read it by vectors.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::Lane;
use super::sieve::BLOCK;

/// The Grundy values of a run of moves, each to a sum of two parts.
#[derive(Clone, Copy, Debug)]
pub struct Sums<'a, T = u16> {
    left: &'a [T],
    right: &'a [T],
    opposed: bool,
}

impl<'a, T: Lane> Sums<'a, T> {
    /// The values `left[i] ^ right[i]`. The lengths must be equal.
    pub fn aligned(left: &'a [T], right: &'a [T]) -> Self {
        assert_eq!(left.len(), right.len());
        Self { left, right, opposed: false }
    }

    /// The values `left[i] ^ right[len - 1 - i]`. The lengths must be equal.
    ///
    /// Scans start from `left[0]`, so they end soonest if the small, irregular positions are there.
    pub fn opposed(left: &'a [T], right: &'a [T]) -> Self {
        assert_eq!(left.len(), right.len());
        let all = Self { left, right, opposed: true };
        // A slice against itself gives every pair twice.
        if std::ptr::eq(left, right) { all.part(0..left.len().div_ceil(2)) } else { all }
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.left.len()
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.left.is_empty()
    }

    /// The pairs at these indices, or as many of them as exist.
    #[inline]
    #[must_use]
    pub fn part(&self, pairs: Range<usize>) -> Self {
        let len = self.len();
        let (start, end) = (pairs.start.min(len), pairs.end.min(len));
        let right = if self.opposed { len - end..len - start } else { start..end };
        Self { left: &self.left[start..end], right: &self.right[right], opposed: self.opposed }
    }

    /// Visits the values in order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(T)) {
        if self.opposed {
            self.left.iter().zip(self.right.iter().rev()).for_each(|(&a, &b)| visit(a ^ b));
        } else {
            self.left.iter().zip(self.right).for_each(|(&a, &b)| visit(a ^ b));
        }
    }

    /// The index of the first pair that has this value.
    pub fn position(&self, value: T) -> Option<usize> {
        self.position_at(Level::new(), value)
    }

    pub(super) fn position_at(&self, level: Level, value: T) -> Option<usize> {
        dispatch!(level, simd => match self.opposed {
            true => self.find::<_, true>(simd, value),
            false => self.find::<_, false>(simd, value),
        })
    }

    /// Writes each value less `base` as a byte, saturating at both ends, for as many whole blocks as there are.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&self, simd: S, base: T, blocks: &mut [[u8; BLOCK]]) {
        match self.opposed {
            true => self.write_bytes::<S, true>(simd, base, blocks),
            false => self.write_bytes::<S, false>(simd, base, blocks),
        }
    }

    #[inline(always)]
    fn find<S: Simd, const OPPOSED: bool>(&self, simd: S, value: T) -> Option<usize> {
        let lanes = T::Vector::<S>::LEN;
        let mut at = 0;
        // Four vectors share one branch.
        for block in self.blocks::<OPPOSED>(4 * lanes) {
            let mut least = block.vector::<S, OPPOSED>(simd, 0) ^ value;
            for i in 1..4 {
                least = least.min(block.vector::<S, OPPOSED>(simd, i) ^ value);
            }
            if least.simd_eq(T::default()).any_true() {
                break;
            }
            at += 4 * lanes;
        }
        for block in self.part(at..self.len()).blocks::<OPPOSED>(lanes) {
            let hits = block.vector::<S, OPPOSED>(simd, 0).simd_eq(value);
            if hits.any_true() {
                return Some(at + hits.to_bitmask().trailing_zeros() as usize);
            }
            at += lanes;
        }
        (at..self.len()).find(|&i| self.get::<OPPOSED>(i) == value)
    }

    #[inline(always)]
    fn write_bytes<S: Simd, const OPPOSED: bool>(&self, simd: S, base: T, blocks: &mut [[u8; BLOCK]]) {
        for (block, bytes) in self.blocks::<OPPOSED>(BLOCK).zip(blocks) {
            for (i, bytes) in bytes.chunks_exact_mut(S::u8s::LEN).enumerate() {
                T::saturate::<S>(
                    #[inline(always)]
                    |j| block.vector::<S, OPPOSED>(simd, i * size_of::<T>() + j).saturating_sub(base),
                )
                .store_slice(bytes);
            }
        }
    }

    /// Cuts the run into blocks of `size` pairs, and drops what is left over.
    #[inline(always)]
    fn blocks<const OPPOSED: bool>(self, size: usize) -> impl Iterator<Item = Self> {
        let (mut forward, mut backward) = (self.right.chunks_exact(size), self.right.rchunks_exact(size));
        self.left.chunks_exact(size).map_while(move |left| {
            let right = if OPPOSED { backward.next() } else { forward.next() }?;
            Some(Self { left, right, opposed: OPPOSED })
        })
    }

    #[inline(always)]
    fn get<const OPPOSED: bool>(&self, i: usize) -> T {
        self.left[i] ^ self.right[if OPPOSED { self.len() - 1 - i } else { i }]
    }

    /// The values of the `i`th vector of pairs.
    #[inline(always)]
    fn vector<S: Simd, const OPPOSED: bool>(&self, simd: S, i: usize) -> T::Vector<S> {
        let lanes = T::Vector::<S>::LEN;
        let from = if OPPOSED { self.len() - (i + 1) * lanes } else { i * lanes };
        let left = T::Vector::<S>::from_slice(simd, &self.left[i * lanes..][..lanes]);
        let right = T::Vector::<S>::from_slice(simd, &self.right[from..][..lanes]);
        left ^ if OPPOSED { right.reverse() } else { right }
    }
}
