//! Periods of finite sequences, and the theorems that extend them for ever.

use bytemuck::NoUninit;
use memchr::memmem::FinderRev;

/// How many of the last values are looked for first.
const PROBE: usize = 1024;

/// The statement that `G(n + period) = G(n)` for every `n >= preperiod`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The length of the part that repeats; at least 1.
    pub period: usize,
    /// The number of values before it.
    pub preperiod: usize,
}

impl Period {
    /// The least period that predicts the whole second half of `values`, with its least preperiod.
    /// This is an observation; see [`Theorem`] for proofs.
    ///
    /// ```
    /// # use grundy_heaps::Period;
    /// let seen = Period::observe(&[7, 0, 1, 2, 0, 1, 2, 0, 1, 2]);
    /// assert_eq!(seen, Some(Period { period: 3, preperiod: 1 }));
    /// ```
    pub fn observe<T: NoUninit + Eq>(values: &[T]) -> Option<Self> {
        Self::of_tail(values, values.len().div_ceil(2))
    }

    /// The least period that predicts the last `tail` values (one at least), with its least preperiod.
    ///
    /// It takes linear time and no memory.
    pub fn of_tail<T: NoUninit + Eq>(values: &[T], tail: usize) -> Option<Self> {
        let tail = tail.max(1);
        values.len().checked_sub(tail)?;
        let extend = |tail: usize, occurrence: usize| {
            let period = values.len() - tail - occurrence;
            let exception = (0..occurrence).rfind(|&n| values[n] != values[n + period]);
            Self { period, preperiod: exception.map_or(0, |n| n + 1) }
        };
        let (haystack, last) = (&values[..values.len() - 1], |count| &values[values.len() - count..]);
        // Most often the last few values settle the matter, and a plain search finds those fastest.
        if let Some(probe) = values.last_chunk::<PROBE>().filter(|_| tail >= PROBE) {
            let head = bytemuck::cast_slice::<T, u8>(&probe[..8]);
            let matches =
                |window: &[T; PROBE]| bytemuck::cast_slice::<T, u8>(&window[..8]) == head && window == probe;
            let seen = extend(PROBE, haystack.array_windows().rposition(matches)?);
            if seen.preperiod + seen.period + tail <= values.len() {
                return Some(seen);
            }
        }
        Some(extend(tail, last_occurrence(haystack, last(tail))?))
    }

    /// The least heap that this period gives the same value as `heap`.
    pub fn reduce(self, heap: u64) -> usize {
        match heap.checked_sub(self.preperiod as u64) {
            Some(past) => self.preperiod + (past % self.period as u64) as usize,
            None => heap as usize,
        }
    }
}

fn last_occurrence<T: NoUninit>(haystack: &[T], needle: &[T]) -> Option<usize> {
    let (mut haystack, needle): (&[u8], &[u8]) =
        (bytemuck::cast_slice(haystack), bytemuck::cast_slice(needle));
    let finder = FinderRev::new(needle);
    loop {
        let at = finder.rfind(haystack)?;
        if at % size_of::<T>() == 0 {
            return Some(at / size_of::<T>());
        }
        // The bytes matched across the boundaries of values.
        haystack = &haystack[..at + needle.len() - 1];
    }
}

/// A reason why a period of a game's Grundy values, once it has lasted long enough, lasts for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// For subtraction games. A value depends only on the `take` values before it, so when that window
    /// comes round again, so does all that follows.
    Window {
        /// The most tokens that a move takes.
        take: usize,
    },
    /// For octal games (Guy and Smith, 1956). If `G(n + p) = G(n)` for `s <= n < 2s + p + take`, where
    /// `s >= 1`, then the larger part of every later split lies in the periodic range.
    GuySmith {
        /// The most tokens that a move takes: the place of the code's last digit that is not 0.
        take: usize,
    },
}

impl Theorem {
    /// How many values, from `G(0)`, must follow `period` to prove it.
    pub fn values_needed(self, Period { period, preperiod }: Period) -> usize {
        match self {
            Self::Window { take } => preperiod + period + take.max(1),
            Self::GuySmith { take } => 2 * (preperiod.max(1) + period) + take,
        }
    }

    /// The least period and preperiod of the game whose values start with `values`, if those prove one.
    ///
    /// ```
    /// # use grundy_heaps::{Period, Theorem};
    /// let take_one_or_two = Theorem::Window { take: 2 };
    /// assert_eq!(take_one_or_two.prove(&[0, 1, 2, 0]), None);
    /// assert_eq!(take_one_or_two.prove(&[0, 1, 2, 0, 1]), Some(Period { period: 3, preperiod: 0 }));
    /// ```
    pub fn prove<T: NoUninit + Eq>(self, values: &[T]) -> Option<Period> {
        let tail = match self {
            Self::Window { take } => take,
            Self::GuySmith { take } => (values.len() + take).div_ceil(2),
        };
        Period::of_tail(values, tail).filter(|&period| self.values_needed(period) <= values.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(values: &[u16], tail: usize) -> Option<Period> {
        let holds = |period, from| (from..values.len() - period).all(|n| values[n] == values[n + period]);
        let start = values.len().checked_sub(tail)?;
        let period = (1..=start).find(|&period| holds(period, start - period))?;
        Some(Period { period, preperiod: (0..).find(|&from| holds(period, from))? })
    }

    #[test]
    fn finds_what_trying_every_period_finds() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            // These values also match at odd byte offsets.
            let values: Vec<u16> = (0..rng.usize(..24)).map(|_| [0, 1, 256][rng.usize(..3)]).collect();
            let tail = rng.usize(1..6);
            assert_eq!(Period::of_tail(&values, tail), plain(&values, tail), "{values:?}, {tail}");
        }
    }

    #[test]
    fn is_not_misled_by_a_long_run_at_the_end() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..40 {
            let cycle: Vec<u16> = (0..rng.usize(1..2000)).map(|_| u16::from(rng.u16(..900) == 0)).collect();
            let values: Vec<u16> = [5; 9].iter().chain(cycle.iter().cycle()).take(4000).copied().collect();
            let tail = rng.usize(PROBE..3000);
            assert_eq!(Period::of_tail(&values, tail), plain(&values, tail));
        }
    }

    #[test]
    fn guy_smith_waits_for_the_last_value_it_needs() {
        // 0.4 starts 0, 0, 0, 1: three zeros prove nothing.
        assert_eq!(Theorem::GuySmith { take: 1 }.prove(&[0u8, 0, 0]), None);
        let values: Vec<u8> = [9, 9, 9].into_iter().chain([0, 1].into_iter().cycle()).take(12).collect();
        let theorem = Theorem::GuySmith { take: 2 };
        assert_eq!(theorem.prove(&values[..11]), None);
        assert_eq!(theorem.prove(&values), Some(Period { period: 2, preperiod: 3 }));
    }

    #[test]
    fn reduces_heaps_into_the_first_period() {
        let period = Period { period: 12, preperiod: 71 };
        assert_eq!([70, 71, 82, 83, u64::MAX].map(|heap| period.reduce(heap)), [70, 71, 82, 71, 75]);
    }
}
