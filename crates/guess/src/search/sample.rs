//! The few rows on which expressions are compared, as columns of numbers and sets of bits.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::problem::{Problem, Row, classes};

/// Few enough that a column stays in the cache, and enough that few false formulas fit.
pub const ROWS: usize = 256;
/// The most rows that are counterexamples, and the smallest rows, where special cases lie. The rest are drawn.
const COUNTEREXAMPLES: usize = ROWS / 3;
const SMALLEST: usize = ROWS / 12;
/// A draw may repeat another, so there are more draws than rows.
const DRAWS: usize = 4 * ROWS;
/// With more values than outcomes have, rows of any value are drawn too, lest rare values crowd them out.
const FEW_VALUES: usize = 3;
/// In a column: the expression has no value here, or too large a one.
pub const NONE: i32 = i32::MIN;

pub type Column = [i32; ROWS];

#[inline(always)]
pub fn narrow(value: Option<i64>) -> i32 {
    value.and_then(|value| value.try_into().ok()).unwrap_or(NONE)
}

/// Runs `work`, which must be inlined, compiled for the widest vectors that the processor has.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _simd => work())
}

/// A set of the sample's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits([u64; ROWS / 64]);

impl Bits {
    pub const EMPTY: Self = Self([0; ROWS / 64]);
    pub const FULL: Self = Self([!0; ROWS / 64]);

    #[inline(always)]
    pub fn of(holds: impl Fn(usize) -> bool) -> Self {
        let mut bits = Self::EMPTY;
        for (w, word) in bits.0.iter_mut().enumerate() {
            // Two halves, so that the lanes are as wide as a column's numbers.
            for half in 0..2 {
                let mut found = 0;
                for i in 0..32 {
                    found |= u32::from(holds(64 * w + 32 * half + i)) << i;
                }
                *word |= u64::from(found) << (32 * half);
            }
        }
        bits
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> bool {
        (self & !other).0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Of this set and the rest of `all`, the one that stands for both.
    pub fn canonical(self, all: Self) -> Self {
        let rest = all & !self;
        if rest.0 < self.0 { rest } else { self }
    }
}

macro_rules! wordwise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|w| self.0[w].$method(other.0[w])))
            }
        }
    )*};
}
wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

pub struct Sample<'a> {
    pub problem: &'a Problem,
    /// Exactly [`ROWS`] of them: a smaller problem's rows come round again.
    pub rows: Vec<&'a Row>,
    /// The rows that are no repeats.
    pub live: Bits,
    pub values: Column,
}

impl<'a> Sample<'a> {
    /// The latest `counterexamples`, then small rows, rows of every value in turn (a value can be rare) and any rows.
    pub fn of(problem: &'a Problem, counterexamples: &[usize]) -> Self {
        let mut rng = Rng::with_seed(3);
        let classes = classes(problem.rows.iter().map(|row| row.value));
        let mut taken = vec![false; problem.rows.len()];
        let mut chosen = Vec::new();
        let mut take = |i: usize| {
            if chosen.len() < ROWS && !std::mem::replace(&mut taken[i], true) {
                chosen.push(i);
            }
        };
        counterexamples.iter().rev().take(COUNTEREXAMPLES).copied().for_each(&mut take);
        (0..problem.rows.len().min(SMALLEST)).for_each(&mut take);
        let mut skewed = |count: usize| (rng.f64().powi(2) * count as f64) as usize;
        for class in classes.values().cycle().take(DRAWS) {
            take(class[skewed(class.len())]);
            if classes.len() > FEW_VALUES {
                take(skewed(problem.rows.len()));
            }
        }
        (0..problem.rows.len()).for_each(take);
        rng.shuffle(&mut chosen);
        let rows: Vec<_> = chosen.iter().cycle().take(ROWS).map(|&i| &problem.rows[i]).collect();
        let values = std::array::from_fn(|i| narrow(Some(rows[i].value)));
        Self { problem, rows, live: Bits::of(|i| i < chosen.len()), values }
    }

    pub fn live_values(&self) -> impl Iterator<Item = i64> + Clone {
        self.rows[..self.live.len()].iter().map(|row| row.value)
    }
}
