//! A run of moves to sums, and the two scans over it.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16};

use super::Lane;

/// How many pairs a sieve tests at a time: one for each bit of a word.
const BLOCK: usize = 64;
/// How many blocks it tests before it visits what they caught.
const BATCH: usize = 64;

/// A set of values in `base..base + SPAN`, laid out for lookup by byte shuffles: `base + x` belongs to it
/// if `bits[x / 128][x % 16]` has bit `x / 16 % 8`.
pub(super) struct Sieve<T> {
    base: T,
    bits: [[u8; 16]; 2],
}

/// One less than a byte holds: the last value stands for all that are out of range.
pub(super) const SPAN: usize = 255;

impl<T> Sieve<T> {
    /// The values `base + x` for which `marks[x]` is not `stamp`.
    #[inline]
    pub(super) fn unmarked(base: T, marks: &[u8; SPAN + 1], stamp: u8) -> Self {
        let mut bits = [[0; 16]; 2];
        for (bits, half) in bits.iter_mut().zip(marks.as_chunks::<128>().0) {
            for row in half.as_chunks::<16>().0.iter().rev() {
                *bits = std::array::from_fn(|column| 2 * bits[column] + u8::from(row[column] != stamp));
            }
        }
        bits[1][15] &= 0x7f;
        Self { base, bits }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bits == [[0; 16]; 2]
    }
}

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

    /// Visits every value that is in `sieve`, and a few others.
    pub(super) fn sift(&self, level: Level, sieve: &Sieve<T>, visit: impl FnMut(T)) {
        dispatch!(level, simd => match self.opposed {
            true => self.catch::<_, true>(simd, sieve, visit),
            false => self.catch::<_, false>(simd, sieve, visit),
        });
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
    fn catch<S: Simd, const OPPOSED: bool>(&self, simd: S, sieve: &Sieve<T>, mut visit: impl FnMut(T)) {
        let lanes = S::u8s::LEN;
        let low = S::u8s::block_splat(u8x16::from_slice(simd, &sieve.bits[0]));
        let high = S::u8s::block_splat(u8x16::from_slice(simd, &sieve.bits[1]));
        let powers = S::u8s::from_fn(simd, |i| 1 << (i % 8));
        let base = T::Vector::<S>::splat(simd, sieve.base);
        let (mut hits, mut caught) = ([0u64; BATCH], [T::default(); BATCH]);
        for start in (0..self.len()).step_by(BATCH * BLOCK) {
            let batch = self.part(start..start + BATCH * BLOCK);
            // Hits come at random, so they are noted without a branch and visited afterwards.
            let mut busy = 0u64;
            for (i, (block, hit)) in batch.blocks::<OPPOSED>(BLOCK).zip(&mut hits).enumerate() {
                *hit = 0;
                for at in (0..BLOCK).step_by(lanes) {
                    let x = T::saturate::<S>(
                        #[inline(always)]
                        |i| block.vector::<S, OPPOSED>(simd, at / T::Vector::<S>::LEN + i) - base,
                    );
                    let column = x & 15;
                    let bits = (x.simd_ge(128)).select(
                        high.swizzle_dyn_within_blocks(column),
                        low.swizzle_dyn_within_blocks(column),
                    );
                    let bit = powers.swizzle_dyn_within_blocks(x >> 4);
                    *hit |= (bits & bit).simd_eq(bit).to_bitmask() << at;
                }
                busy |= u64::from(*hit != 0) << i;
            }
            while busy != 0 {
                // A round takes one hit from each block that has any left, so its steps are independent.
                let mut round = std::mem::take(&mut busy);
                let caught = &mut caught[..round.count_ones() as usize];
                for caught in &mut *caught {
                    let i = round.trailing_zeros() as usize % BATCH;
                    round &= round - 1;
                    *caught = batch.get::<OPPOSED>(i * BLOCK + hits[i].trailing_zeros() as usize);
                    hits[i] &= hits[i] - 1;
                    busy |= u64::from(hits[i] != 0) << i;
                }
                caught.iter().copied().for_each(&mut visit);
            }
        }
        self.part(self.len() / BLOCK * BLOCK..self.len()).for_each(visit);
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
