//! The value of every position within some exponents, in a dense grid.
//!
//! A column is a position of the fringe, the multiples of large primes, and a row is one of the core,
//! the rest. Few picks in the core reach the fringe, so most of the work is on whole rows.

use fearless_simd::{Level, dispatch};
use grundy_core::{Limits, Stop, threads};
use hashbrown::HashMap;

use super::chain::{large_primes, multiples};
use crate::bits::members;

/// Rows go to threads in runs of about this many cells.
const RUN: usize = 1 << 16;

/// The positions within some exponents, smallest first, so that every pick leads to an earlier one.
struct Part {
    exponents: u64,
    sets: Vec<u64>,
    index: HashMap<u64, u32>,
}

impl Part {
    fn new(exponents: u64, wanted: impl Fn(&u64) -> bool) -> Self {
        let mut sets = vec![0u64];
        for e in members(exponents) {
            let divisors = members(exponents).filter(|&d| d < e && e % d == 0).fold(0, |set, d| set | 1 << d);
            let larger: Vec<u64> =
                sets.iter().filter(|&set| divisors & !set == 0).map(|set| set | 1 << e).collect();
            sets.extend(larger);
        }
        sets.retain(wanted);
        sets.sort_by_cached_key(|set| set.count_ones());
        Self { exponents, index: sets.iter().copied().zip(0..).collect(), sets }
    }
}

/// Where a pick takes a column. A large prime left without other multiples has no columns: it is a
/// game of one move beside the rest, and flips the lowest bit of the value.
#[derive(Clone, Copy)]
struct Step {
    column: u32,
    flip: u8,
}

impl Step {
    #[inline(always)]
    fn value_bit(self, row: &[u8]) -> u64 {
        1 << (row[self.column as usize] ^ self.flip)
    }
}

/// The moves of the grid.
struct Picks {
    /// By exponent: what its pick removes.
    removed: [u64; 64],
    /// By exponent of the core, then by column; empty where the pick does not reach the fringe.
    in_core: [Vec<Step>; 64],
    /// By column.
    in_fringe: Vec<Vec<Step>>,
}

pub struct Table {
    core: Part,
    fringe: Part,
    values: Vec<u8>,
}

impl Table {
    /// The table of `set`, in which no large prime stands alone.
    pub fn new(set: u64, limits: &Limits) -> Result<Self, Stop> {
        let removed: [u64; 64] = std::array::from_fn(|e| multiples(e.max(1)));
        let primes: Vec<usize> = large_primes(set).collect();
        let lone = |set: u64| primes.iter().map(|&p| set & removed[p]).filter(|s| s.is_power_of_two()).sum();
        let fringe =
            Part::new(set & primes.iter().fold(0, |all, &p| all | removed[p]), |&set| lone(set) == 0);
        let core = Part::new(set & !fringe.exponents, |_| true);

        let step = |set: u64, e: usize| {
            let (after, lone): (u64, u64) = (set & !removed[e], lone(set & !removed[e]));
            Step { column: fringe.index[&(after ^ lone)], flip: lone.count_ones() as u8 % 2 }
        };
        let reaches = |e: usize| core.exponents >> e & 1 == 1 && removed[e] & fringe.exponents != 0;
        let picks = Picks {
            removed,
            in_core: std::array::from_fn(|e| {
                if reaches(e) { fringe.sets.iter().map(|&set| step(set, e)).collect() } else { Vec::new() }
            }),
            in_fringe: fringe.sets.iter().map(|&set| members(set).map(|e| step(set, e)).collect()).collect(),
        };

        let width = fringe.sets.len();
        limits.reserve((core.sets.len() * width) as u64)?;
        let (mut values, mut done) = (vec![0; core.sets.len() * width], 0);
        for layer in core.sets.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            let (earlier, rows) = values.split_at_mut(done);
            let run = RUN.div_ceil(width);
            let runs = layer.chunks(run).zip(rows.chunks_mut(run * width));
            threads::for_each(runs, limits, |(sets, rows)| {
                dispatch!(Level::new(), _ => picks.fill(sets, rows, &core, earlier));
                limits.advance((sets.len() * width) as u64);
            })?;
            done += layer.len() * width;
        }
        Ok(Self { core, fringe, values })
    }

    pub fn positions(&self) -> u64 {
        self.values.len() as u64
    }

    pub fn value_of_all(&self) -> u8 {
        self.values[self.values.len() - 1]
    }

    pub fn get(&self, set: u64) -> Option<u8> {
        let row = *self.core.index.get(&(set & !self.fringe.exponents))? as usize;
        let column = *self.fringe.index.get(&(set & self.fringe.exponents))? as usize;
        Some(self.values[row * self.fringe.sets.len() + column])
    }
}

impl Picks {
    /// Fills the rows of `sets`, all of whose picks lead to `earlier` rows.
    #[inline(always)]
    fn fill(&self, sets: &[u64], rows: &mut [u8], core: &Part, earlier: &[u8]) {
        let width = self.in_fringe.len();
        let (mut seen, mut options) = (vec![0u64; width], Vec::new());
        for (&set, row) in sets.iter().zip(rows.chunks_exact_mut(width)) {
            // Looking all of them up first lets their cache misses overlap.
            options.clear();
            options.extend(members(set).map(|e| (e, core.index[&(set & !self.removed[e])] as usize)));
            seen.fill(0);
            for &(e, option) in &options {
                let option = &earlier[option * width..][..width];
                match &self.in_core[e][..] {
                    [] => seen.iter_mut().zip(option).for_each(|(seen, value)| *seen |= 1 << value),
                    steps => {
                        seen.iter_mut().zip(steps).for_each(|(seen, step)| *seen |= step.value_bit(option))
                    }
                }
            }
            for (column, steps) in self.in_fringe.iter().enumerate() {
                let seen = steps.iter().fold(seen[column], |seen, step| seen | step.value_bit(row));
                row[column] = seen.trailing_ones() as u8;
            }
        }
    }
}
