//! The game on one base's exponents, where a pick removes its multiples.
//!
//! A position is a set of exponents that holds the divisors of each; bit `e` stands for exponent `e`.

use fearless_simd::{Level, dispatch};
use grundy_core::{Limits, Stop};
use hashbrown::HashMap;

use crate::bits::members;

/// The exponents `1..=length`.
pub fn whole(length: u32) -> u64 {
    u64::MAX >> (63 - length) & !1
}

fn multiples(e: usize) -> u64 {
    (e..64).step_by(e).fold(0, |set, multiple| set | 1 << multiple)
}

/// The primes of `set` whose squares are above all of it. No member is a multiple of two of them.
fn large_primes(set: u64) -> impl Iterator<Item = usize> {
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
        let value = table.values[table.values.len() - 1];
        self.positions += table.values.len() as u64;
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

/// The positions within some exponents, in an order in which every pick leads to an earlier one.
struct Part {
    exponents: u64,
    sets: Vec<u64>,
    index: HashMap<u64, usize>,
}

impl Part {
    fn new(exponents: u64) -> Self {
        let mut sets = vec![0];
        for e in members(exponents) {
            let divisors = members(exponents).filter(|&d| d < e && e % d == 0).fold(0, |set, d| set | 1 << d);
            let larger: Vec<u64> =
                sets.iter().filter(|&set| divisors & !set == 0).map(|set| set | 1 << e).collect();
            sets.extend(larger);
        }
        Self { exponents, index: sets.iter().copied().zip(0..).collect(), sets }
    }
}

/// The value of every position within a reduced one, in a dense grid.
///
/// A column is a position of the fringe, the multiples of large primes, and a row is one of the core,
/// the rest. Few picks in the core reach the fringe, so most of the work is on whole rows.
struct Table {
    core: Part,
    fringe: Part,
    values: Vec<u8>,
}

impl Table {
    fn new(set: u64, limits: &Limits) -> Result<Self, Stop> {
        let fringe = set & large_primes(set).fold(0, |fringe, p| fringe | multiples(p));
        let (core, fringe) = (Part::new(set & !fringe), Part::new(fringe));
        let size = core.sets.len() * fringe.sets.len();
        limits.reserve(size as u64)?;
        let mut table = Self { core, fringe, values: vec![0; size] };
        dispatch!(Level::new(), _ => table.fill(limits))?;
        Ok(table)
    }

    fn get(&self, set: u64) -> Option<u8> {
        let row = self.core.index.get(&(set & !self.fringe.exponents))?;
        let column = self.fringe.index.get(&(set & self.fringe.exponents))?;
        Some(self.values[row * self.fringe.sets.len() + column])
    }

    #[inline(always)]
    fn fill(&mut self, limits: &Limits) -> Result<(), Stop> {
        let Self { core, fringe, values } = self;
        let width = fringe.sets.len();
        let removed: Vec<u64> = (0..64).map(|e| multiples(e.max(1))).collect();
        let column_after = |set: u64, e: usize| fringe.index[&(set & !removed[e])];
        // For each exponent that reaches the fringe, where its pick takes each column.
        let shifts: HashMap<usize, Vec<usize>> = members(core.exponents)
            .filter(|&e| removed[e] & fringe.exponents != 0)
            .map(|e| (e, fringe.sets.iter().map(|&set| column_after(set, e)).collect()))
            .collect();
        let fringe_options: Vec<Vec<usize>> =
            fringe.sets.iter().map(|&set| members(set).map(|e| column_after(set, e)).collect()).collect();

        let mut seen = vec![0u64; width];
        for (i, &set) in core.sets.iter().enumerate() {
            limits.check()?;
            limits.advance(width as u64);
            let (earlier, row) = values.split_at_mut(i * width);
            seen.fill(0);
            for e in members(set) {
                let option = &earlier[core.index[&(set & !removed[e])] * width..][..width];
                match shifts.get(&e) {
                    Some(shift) => {
                        seen.iter_mut().zip(shift).for_each(|(seen, &to)| *seen |= 1 << option[to])
                    }
                    None => seen.iter_mut().zip(option).for_each(|(seen, value)| *seen |= 1 << value),
                }
            }
            for (column, options) in fringe_options.iter().enumerate() {
                let seen = options.iter().fold(seen[column], |seen, &to| seen | 1 << row[to]);
                row[column] = seen.trailing_ones() as u8;
            }
        }
        Ok(())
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
