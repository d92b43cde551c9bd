//! The game on one base's exponents, where a pick removes its multiples.
//!
//! A position is a set of exponents that holds the divisors of each; bit `e` stands for exponent `e`.

use grundy_core::{Limits, Stop};
use hashbrown::HashMap;

use super::table::Table;
use crate::bits::members;

/// The exponents `1..=length`.
pub fn whole(length: u32) -> u64 {
    u64::MAX >> (63 - length) & !1
}

pub fn multiples(e: usize) -> u64 {
    (e..64).step_by(e).fold(0, |set, multiple| set | 1 << multiple)
}

/// The primes of `set` whose squares are above all of it. No member is a multiple of two of them.
pub fn large_primes(set: u64) -> impl Iterator<Item = usize> {
    members(set).filter(move |&p| p > 1 && p * p > set.ilog2() as usize && (2..p).all(|d| p % d != 0))
}

/// A position less all that need not be searched: its value is `1 + (value of kept ^ lone)`.
struct Reduced {
    /// Without 1, and without the multiples of large primes that cancel in pairs or stand alone.
    kept: u64,
    /// 1 if an odd number of large primes have no other multiple.
    lone: u8,
}

impl Reduced {
    fn new(set: u64) -> Self {
        let mut reduced = Self { kept: set & !whole(1), lone: 0 };
        let mut unpaired = HashMap::new();
        for p in large_primes(set) {
            let cofactors = members(set & multiples(p)).fold(0, |cofactors, e| cofactors | 1 << (e / p));
            if cofactors == whole(1) {
                reduced.kept &= !multiples(p);
                reduced.lone ^= 1;
            } else if let Some(twin) = unpaired.remove(&cofactors) {
                reduced.kept &= !(multiples(p) | multiples(twin));
            } else {
                unpaired.insert(cofactors, p);
            }
        }
        reduced
    }
}

/// Values of positions. It keeps the first table that it needs, and asks that one first.
pub struct Chains<'a> {
    table: Option<Table>,
    positions: u64,
    limits: &'a Limits,
}

impl<'a> Chains<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { table: None, positions: 0, limits }
    }

    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub fn value(&mut self, set: u64) -> Result<u8, Stop> {
        if set == 0 {
            return Ok(0);
        }
        let Reduced { kept, lone } = Reduced::new(set);
        if let Some(value) = self.tabled(kept) {
            return Ok(1 + (value ^ lone));
        }
        let table = Table::new(kept, self.limits)?;
        let value = table.value_of_all();
        self.positions += table.positions();
        self.table.get_or_insert(table);
        Ok(1 + (value ^ lone))
    }

    fn tabled(&self, kept: u64) -> Option<u8> {
        self.table.as_ref()?.get(kept)
    }

    /// At most `most` of the picks that leave a whole chain with `value`.
    pub fn picks_leaving(&mut self, length: u32, value: u8, most: usize) -> Result<Vec<u32>, Stop> {
        let after = |e| whole(length) & !multiples(e as usize);
        // A pick that breaks a pair of primes needs a far larger table, and is never the only one.
        let mut picks: Vec<u32> = (1..=length).collect();
        picks.sort_by_cached_key(|&e| {
            let kept = Reduced::new(after(e)).kept;
            if self.tabled(kept).is_some() { 0 } else { kept.count_ones() }
        });
        let mut found = Vec::new();
        for e in picks {
            if found.len() < most && self.value(after(e))? == value {
                found.push(e);
            }
        }
        found.sort_unstable();
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain_value(set: u64, known: &mut HashMap<u64, u8>) -> u8 {
        if let Some(&value) = known.get(&set) {
            return value;
        }
        let seen = members(set).fold(0u64, |seen, e| seen | 1 << plain_value(set & !multiples(e), known));
        known.insert(set, seen.trailing_ones() as u8);
        seen.trailing_ones() as u8
    }

    #[test]
    fn chains_and_their_options_agree_with_plain_search() {
        let (limits, mut known) = (Limits::default(), HashMap::new());
        for length in 1..=30 {
            let mut chains = Chains::new(&limits);
            for set in [whole(length)]
                .into_iter()
                .chain((1..=length).map(|e| whole(length) & !multiples(e as usize)))
            {
                assert_eq!(chains.value(set), Ok(plain_value(set, &mut known)), "{set:b}");
            }
        }
    }

    /// Found by another program, which up to 54 ran with and without the cancelling of primes.
    #[test]
    fn long_chains_have_the_known_values() {
        let known = [
            13, 1, 7, 10, 15, 9, 10, 15, 13, 11, 12, 5, 6, 3, 15, 12, 11, 17, 7, 18, 10, 18, 17, 1, 18, 10,
            2, 16, 15, 9, 10, 1, 21,
        ];
        let limits = Limits::default();
        let mut chains = Chains::new(&limits);
        for (length, value) in (31..64).zip(known).rev() {
            assert_eq!(chains.value(whole(length)), Ok(value), "length {length}");
        }
    }
}
