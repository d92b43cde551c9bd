//! The mex over moves that split a position in two, found by vector scans.
//!
//! Such moves come in long runs `left[i] ^ right[i]` over a table of Grundy values. A short sample of a run
//! shows most of its values, so only the few that it lacks are looked for in the rest, many pairs at a time.

use std::ops::Range;

use fearless_simd::{Level, Simd, SimdIntElement, dispatch, prelude::*};

/// How many pairs are marked before the first scan.
const SAMPLE: usize = 256;
/// Marking one pair takes about as long as scanning this many.
const SCAN_ADVANTAGE: usize = 12;
/// Starting a scan and leaving it takes about as long as scanning this many pairs.
const SCAN_OVERHEAD: usize = 512;

/// An integer type that Grundy values are stored in.
pub trait Lane: SimdIntElement + bytemuck::Pod + Into<u32> {
    /// The widest vector of this type.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;
}

type Mask<T, S> = <<T as Lane>::Vector<S> as SimdBase<S>>::Mask;

impl Lane for u8 {
    type Vector<S: Simd> = S::u8s;
}

impl Lane for u16 {
    type Vector<S: Simd> = S::u16s;
}

impl Lane for u32 {
    type Vector<S: Simd> = S::u32s;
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

    fn position_at(&self, level: Level, value: T) -> Option<usize> {
        dispatch!(level, simd => match self.opposed {
            true => self.scan::<_, true>(simd, value),
            false => self.scan::<_, false>(simd, value),
        })
    }

    #[inline(always)]
    fn scan<S: Simd, const OPPOSED: bool>(&self, simd: S, value: T) -> Option<usize> {
        let (len, lanes) = (self.len(), T::Vector::<S>::LEN);
        let right = &self.right[..len];
        let wanted = T::Vector::<S>::splat(simd, value);
        let mut at = 0;
        // Four vectors share one branch.
        while at + 4 * lanes <= len {
            let a = &self.left[at..][..4 * lanes];
            let b = &right[if OPPOSED { len - at - 4 * lanes } else { at }..][..4 * lanes];
            let mut any = Mask::<T, S>::splat(simd, false);
            for i in 0..4 {
                any = any | Self::matches::<S, OPPOSED>(simd, a, b, i * lanes, wanted);
            }
            if any.any_true() {
                break;
            }
            at += 4 * lanes;
        }
        while at + lanes <= len {
            let hits = Self::matches::<S, OPPOSED>(simd, self.left, right, at, wanted);
            if hits.any_true() {
                return Some(at + hits.to_bitmask().trailing_zeros() as usize);
            }
            at += lanes;
        }
        (at..len).find(|&i| self.left[i] ^ right[if OPPOSED { len - 1 - i } else { i }] == value)
    }

    /// Which of one vector of pairs, from index `at`, have the wanted value.
    #[inline(always)]
    fn matches<S: Simd, const OPPOSED: bool>(
        simd: S,
        left: &[T],
        right: &[T],
        at: usize,
        wanted: T::Vector<S>,
    ) -> Mask<T, S> {
        let lanes = T::Vector::<S>::LEN;
        let a = T::Vector::<S>::from_slice(simd, &left[at..][..lanes]);
        let from = if OPPOSED { right.len() - at - lanes } else { at };
        let b = T::Vector::<S>::from_slice(simd, &right[from..][..lanes]);
        (a ^ wanted).simd_eq(if OPPOSED { b.reverse() } else { b })
    }
}

/// Scratch memory for [`Scanner::mex`].
#[derive(Clone, Debug)]
pub struct Scanner {
    /// A value is marked if its entry equals `stamp`, so a new stamp clears all marks.
    marks: Box<[u8; 1 << 16]>,
    stamp: u8,
}

impl Default for Scanner {
    fn default() -> Self {
        Self { marks: vec![0; 1 << 16].try_into().expect("the lengths agree"), stamp: 0 }
    }
}

impl Scanner {
    /// The least value that is in none of `runs` and for which `seen` is false.
    ///
    /// At worst this takes about twice as long as marking every pair.
    pub fn mex(&mut self, runs: &[Sums], seen: impl Fn(u32) -> bool) -> u32 {
        self.clear();
        let longest = runs.iter().map(Sums::len).max().unwrap_or(0);
        // Pairs before `marked` are marked in every run. Marking keeps pace with the time spent on scans.
        let (mut marked, mut scanned) = (0, 0);
        let mut candidate = 0;
        loop {
            let due = longest.min(SAMPLE + scanned / SCAN_ADVANTAGE / runs.len().max(1));
            if due > marked {
                runs.iter().for_each(|run| self.mark(run.part(marked..due)));
                marked = due;
            }
            while self.is_marked(candidate) || seen(candidate) {
                candidate += 1;
            }
            let Ok(value) = u16::try_from(candidate) else { return candidate };
            let found = runs.iter().filter(|run| run.len() > marked).any(|run| {
                let hit = run.part(marked..longest).position(value);
                scanned += SCAN_OVERHEAD + hit.unwrap_or(run.len() - marked);
                hit.is_some()
            });
            if !found {
                return candidate;
            }
            candidate += 1;
        }
    }

    fn clear(&mut self) {
        if self.stamp == u8::MAX {
            self.marks.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    fn mark(&mut self, sums: Sums) {
        let (marks, stamp) = (&mut *self.marks, self.stamp);
        sums.for_each(|value| marks[usize::from(value)] = stamp);
    }

    fn is_marked(&self, value: u32) -> bool {
        self.marks.get(value as usize) == Some(&self.stamp)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn plain<T: Lane>(left: &[T], right: &[T], opposed: bool) -> Vec<T> {
        (0..left.len()).map(|i| left[i] ^ right[if opposed { left.len() - 1 - i } else { i }]).collect()
    }

    fn sums<'a, T: Lane>(left: &'a [T], right: &'a [T], opposed: bool) -> Sums<'a, T> {
        if opposed { Sums::opposed(left, right) } else { Sums::aligned(left, right) }
    }

    fn check_positions<T: Lane>(mut random: impl FnMut() -> T) {
        for len in 0..600 {
            let [left, right] = [(); 2].map(|()| (0..len).map(|_| random()).collect::<Vec<_>>());
            for (opposed, value) in [(false, random()), (true, random())] {
                let expected = plain(&left, &right, opposed).iter().position(|&sum| sum == value);
                for level in [Level::new(), Level::baseline()] {
                    assert_eq!(sums(&left, &right, opposed).position_at(level, value), expected);
                }
            }
        }
    }

    #[test]
    fn scans_find_the_first_pair_at_every_width() {
        let mut rng = fastrand::Rng::with_seed(1);
        check_positions(|| rng.u8(..));
        check_positions(|| rng.u16(..256) << 4);
        check_positions(|| rng.u32(..256) << 12);
    }

    #[test]
    fn mex_equals_marking_every_pair() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut scanner = Scanner::default();
        for _ in 0..600 {
            let bound = rng.u16(1..600);
            let table: Vec<u16> = (0..3000).map(|_| rng.u16(..bound).min(rng.u16(..bound))).collect();
            let others: HashSet<u16> = (0..rng.usize(..50)).map(|_| rng.u16(..bound)).collect();
            let mut all = others.clone();
            let mut runs = Vec::new();
            for _ in 0..rng.usize(..4) {
                let (len, opposed) = (rng.usize(..2990), rng.bool());
                let [left, right] = [(); 2].map(|()| &table[rng.usize(..3)..][..len]);
                all.extend(plain(left, right, opposed));
                runs.push(sums(left, right, opposed));
            }
            let expected = (0..).find(|value| !all.contains(value)).unwrap();
            assert_eq!(scanner.mex(&runs, |value| others.contains(&(value as u16))), u32::from(expected));
        }
    }

    #[test]
    fn mex_can_be_wider_than_the_values() {
        let (all, zeros): (Vec<u16>, _) = ((0..=u16::MAX).collect(), vec![0; 1 << 16]);
        let runs = [Sums::aligned(&all, &zeros)];
        assert_eq!(Scanner::default().mex(&runs, |value| value == 1 << 16), (1 << 16) + 1);
    }
}
