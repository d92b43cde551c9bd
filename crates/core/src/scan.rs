//! The mex over moves that split a position in two, found by vector scans.
//!
//! Such moves come in long runs `left[i] ^ right[i]` over a table of Grundy values. A short sample of a run
//! shows most of its values. The rest of it goes through a sieve, many pairs at a time, that catches only the
//! values still missing.

mod lane;
mod sieve;
mod sums;

use fearless_simd::{Level, dispatch};
pub use lane::Lane;
use sieve::{BATCH, BLOCK, SPAN, Sieve};
pub use sums::Sums;

/// How many pairs are marked before the first sieve.
const SAMPLE: usize = 512;
/// A sieve holds a span of values. Past this many spans, marking every pair is cheaper.
const SIEVES: usize = 6;
/// While a mex takes fewer values than this from its runs, each is searched for by itself.
const FEW: usize = 24;
/// A search that ends early costs about as much as marking so many pairs.
const SEARCH: usize = 24;
/// How many values have a mark at first.
const MARKS: usize = 1 << 12;

/// A batch of values on its way to the sieve, aligned for vectors.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Bytes([[u8; BLOCK]; BATCH]);

/// The set of values in some runs of sums, worked out only as far as it is asked about.
///
/// [`mex`](Self::mex) does it all in one call. Keep a scanner between positions, as it reuses its memory.
#[derive(Clone, Debug)]
pub struct Scanner {
    /// A value is marked if its entry equals `stamp`, so a new stamp clears all marks.
    marks: Vec<u8>,
    stamp: u8,
    /// Below this, every value in the set is marked.
    exact: usize,
    /// Neighbouring positions have values of like size, so the last answer tells whether sieves will pay.
    last_answer: usize,
    /// At least as many as the values that the last [`mex`](Self::mex) had to find among its runs.
    last_tries: usize,
    bytes: Box<Bytes>,
    level: Level,
}

impl Default for Scanner {
    fn default() -> Self {
        let bytes = Box::new(Bytes([[0; BLOCK]; BATCH]));
        Self {
            marks: vec![0; MARKS],
            stamp: 1,
            exact: 0,
            last_answer: 0,
            last_tries: 0,
            bytes,
            level: Level::new(),
        }
    }
}

impl Scanner {
    /// The least value that is in none of `runs` and for which `seen` is false, as it is for none below
    /// `from`. It starts a new set.
    pub fn mex<T: Lane>(&mut self, runs: &[Sums<T>], from: u32, seen: impl Fn(u32) -> bool) -> u32 {
        self.clear();
        let pairs = || runs.iter().map(Sums::len).sum::<usize>();
        if self.last_tries < FEW && pairs() > SEARCH * (self.last_tries + 1) {
            let is_reached = |value| runs.iter().any(|run| run.position_at(self.level, value).is_some());
            let mut tries = (from..).filter(|&value| !seen(value)).take(2 * FEW).enumerate();
            if let Some((failed, mex)) = tries.find(|&(_, value)| !T::try_from(value).is_ok_and(is_reached)) {
                self.last_tries = failed;
                return mex;
            }
        }
        let mut mex = from;
        loop {
            while seen(mex) {
                mex += 1;
            }
            mex = self.next_missing(runs, mex);
            if !seen(mex) {
                self.last_tries = (mex - from) as usize;
                return mex;
            }
        }
    }

    /// Starts a new set.
    pub fn clear(&mut self) {
        if self.stamp == u8::MAX {
            self.marks.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        self.exact = 0;
    }

    /// The least value from `from` on that is in none of `runs`.
    ///
    /// Until the set is cleared, each call must give the same runs, with any that were [added](Self::add) since.
    #[inline]
    pub fn next_missing<T: Lane>(&mut self, runs: &[Sums<T>], from: u32) -> u32 {
        let mut missing = self.unmarked(from as usize);
        while missing >= self.exact && T::try_from(missing).is_ok() {
            self.advance(runs, missing);
            missing = self.unmarked(missing);
        }
        self.last_answer = missing;
        missing as u32
    }

    /// Adds the values of a run, one by one.
    pub fn add<T: Lane>(&mut self, run: Sums<T>) {
        let (marks, stamp) = (self.marks.as_mut_slice(), self.stamp);
        run.for_each(|value| {
            if let Some(mark) = marks.get_mut(value.into() as usize) {
                *mark = stamp;
            }
        });
    }

    #[inline]
    fn unmarked(&self, from: usize) -> usize {
        from + self
            .marks
            .get(from..)
            .unwrap_or_default()
            .iter()
            .take_while(|&&mark| mark == self.stamp)
            .count()
    }

    /// Raises `exact` towards `goal`, which is not marked.
    fn advance<T: Lane>(&mut self, runs: &[Sums<T>], goal: usize) {
        if goal.max(self.last_answer) < SIEVES * SPAN && runs.iter().any(|run| run.len() > 2 * SAMPLE) {
            // The first byte of a span stands for all values below it.
            let base = self.unmarked(self.exact).saturating_sub(1);
            let below = self.marks[base];
            for (i, &run) in runs.iter().enumerate() {
                self.sift(run, base, if i == 0 { SAMPLE } else { 0 });
            }
            if self.exact > base {
                self.marks[base] = below;
            }
            self.exact = base + SPAN;
        } else {
            self.marks.resize(self.marks.len().max(4 * goal.max(self.last_answer)), 0);
            runs.iter().for_each(|&run| self.add(run));
            self.exact = self.marks.len();
        }
    }

    /// Marks the values of `run` that lie in one span from `base`, the first `sample` of them without a sieve.
    fn sift<T: Lane>(&mut self, run: Sums<T>, base: usize, sample: usize) {
        let whole = run.len() / BLOCK;
        self.add(run.part(whole * BLOCK..run.len()));
        let marks: &mut [u8; 256] = self.marks[base..].first_chunk_mut().expect("spans end below `MARKS`");
        let (bytes, stamp) = (&mut self.bytes.0, self.stamp);
        let base = T::try_from(base).expect("it is below a value");
        let beyond = marks[SPAN];
        let mut done = whole.min(sample / BLOCK);
        dispatch!(self.level, simd => {
            run.narrow(simd, base, &mut bytes[..done]);
            for &word in bytes[..done].as_flattened().as_chunks().0 {
                let word = u64::from_le_bytes(word);
                (0..8).for_each(|i| marks[usize::from((word >> (8 * i)) as u8)] = stamp);
            }
            marks[SPAN] = beyond;
            // The sieve is renewed as it empties, so batches start small.
            while done < whole && let Some(sieve) = Sieve::unmarked(simd, marks, stamp) {
                let bytes = &mut bytes[..done.clamp(SAMPLE / BLOCK, BATCH).min(whole - done)];
                run.part(done * BLOCK..run.len()).narrow(simd, base, bytes);
                sieve.mark(simd, bytes, marks, stamp);
                done += bytes.len();
            }
        });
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

    fn check_mex<T: Lane>(level: Level, largest: u32) {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut scanner = Scanner { level, ..Scanner::default() };
        for _ in 0..300 {
            let bound = rng.u32(1..=largest);
            let mut random = || rng.u32(..bound).min(rng.u32(..bound));
            let table: Vec<T> = (0..6000).map(|_| T::try_from(random()).unwrap()).collect();
            let others: HashSet<u32> = (0..bound.min(200) / 4).map(|_| random()).collect();
            let mut summed = HashSet::new();
            let mut runs = Vec::new();
            for _ in 0..rng.usize(..4) {
                let (len, opposed) = (rng.usize(..5990), rng.bool());
                let [left, right] = [(); 2].map(|()| &table[rng.usize(..3)..][..len]);
                summed.extend(plain(left, right, opposed).into_iter().map(Into::<u32>::into));
                runs.push(sums(left, right, opposed));
            }
            let expected = (0..).find(|value| !summed.contains(value) && !others.contains(value)).unwrap();
            assert_eq!(scanner.mex(&runs, 0, |value| others.contains(&value)), expected);
            for from in [(); 20].map(|()| rng.u32(..2 * bound)) {
                let expected = (from..).find(|value| !summed.contains(value)).unwrap();
                assert_eq!(scanner.next_missing(&runs, from), expected);
            }
        }
    }

    #[test]
    fn mex_equals_marking_every_pair() {
        for level in [Level::new(), Level::baseline()] {
            check_mex::<u8>(level, 32);
            check_mex::<u8>(level, 256);
            check_mex::<u16>(level, 1500);
            check_mex::<u32>(level, 1500);
        }
    }

    #[test]
    fn mex_can_be_large() {
        let (all, zeros): (Vec<u32>, _) = ((0..200_000).rev().collect(), vec![0; 200_000]);
        assert_eq!(Scanner::default().mex(&[Sums::aligned(&all, &zeros)], 0, |_| false), 200_000);
    }

    #[test]
    fn mex_can_be_wider_than_the_values() {
        let (bytes, zeros): (Vec<u8>, _) =
            ((0..=u8::MAX).flat_map(|byte| [byte; 9]).collect(), vec![0; 9 << 8]);
        assert_eq!(Scanner::default().mex(&[Sums::aligned(&bytes, &zeros)], 0, |value| value < 9), 256);
        let (all, zeros): (Vec<u16>, _) = ((0..=u16::MAX).collect(), vec![0; 1 << 16]);
        let runs = [Sums::aligned(&all, &zeros)];
        assert_eq!(Scanner::default().mex(&runs, 0, |value| value == 1 << 16), (1 << 16) + 1);
    }
}
