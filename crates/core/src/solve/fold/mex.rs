//! Grundy values, as a fold over the moves: the least value that no move reaches.

use super::{Cut, Fold, Obstacle, value_of};
use crate::moves::Record;
use crate::scan::{Lane, Scanner, Sums};
use crate::solve::rays::{Lines, Reading, Segments, Stretch};
use crate::{Cell, Game, PositionTable, Ray, Result, Step, Width};

/// A shorter ray of sums is not worth laying out for the vector kernels.
const SCAN_FROM: u64 = 24;

/// A set of values that is emptied in constant time while they are small.
#[derive(Debug, Default)]
struct Seen {
    /// A bit for each value below 64.
    low: u64,
    /// A larger value is in the set if its entry is `stamp`. Unlike bits, these can be written at once.
    stamps: Vec<u32>,
    stamp: u32,
    /// Bits for values from 64 up, merged in from the summaries of lines.
    high: Vec<u64>,
}

impl Seen {
    #[inline]
    fn clear(&mut self) {
        self.low = 0;
        self.high.clear();
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.stamps.clear();
            self.stamp = 1;
        }
    }

    #[inline]
    fn insert(&mut self, value: u64) {
        if value < 64 {
            self.low |= 1 << value;
        } else {
            self.cover(value);
            self.stamps[value as usize] = self.stamp;
        }
    }

    #[inline]
    fn cover(&mut self, value: u64) {
        if value as usize >= self.stamps.len() {
            self.stamps.resize(2 * value as usize + 1, 0);
        }
    }

    #[inline]
    fn insert_cells(&mut self, cells: &[Cell]) {
        let values = || cells.iter().map(|cell| cell.solved_value());
        let bits = values().fold(0, |bits, value| bits | value);
        if bits < 64 {
            self.low |= values().fold(0, |low, value| low | 1 << value);
        } else {
            self.cover(bits);
            values().for_each(|value| self.stamps[value as usize] = self.stamp);
        }
    }

    #[inline]
    fn insert_bits(&mut self, bits: &[u64]) {
        let Some((low, high)) = bits.split_first() else { return };
        self.low |= low;
        if self.high.len() < high.len() {
            self.high.resize(high.len(), 0);
        }
        self.high.iter_mut().zip(high).for_each(|(seen, more)| *seen |= more);
    }

    #[inline]
    fn bits(&self, word: usize) -> u64 {
        if word == 0 { self.low } else { self.high.get(word - 1).copied().unwrap_or(0) }
    }

    #[inline]
    fn is_stamped(&self, value: usize) -> bool {
        self.stamps.get(value) == Some(&self.stamp)
    }

    #[inline]
    fn contains(&self, value: usize) -> bool {
        self.bits(value / 64) >> (value % 64) & 1 == 1 || self.is_stamped(value)
    }

    /// The least value that is neither here nor among the bits of `more`, which has the words before `word` full.
    #[inline]
    fn mex(&self, mut word: usize, more: impl Fn(usize) -> u64) -> u64 {
        loop {
            let mut absent = !(self.bits(word) | more(word));
            while absent != 0 {
                let value = 64 * word + absent.trailing_zeros() as usize;
                if !self.is_stamped(value) {
                    return value as u64;
                }
                absent &= absent - 1;
            }
            word += 1;
        }
    }
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Mex<K: Width> {
    seen: Seen,
    lines: Lines<K>,
    /// The summaries of the rays from this position.
    followed: Vec<u32>,
    segments: Segments<K>,
    /// The rays of sums from this position, and whether their parts run in opposite directions.
    runs: Vec<(Stretch, Stretch, bool)>,
    scanner: Option<Scanner>,
    /// Those that it has folded, of all positions.
    plain_moves: u64,
}

impl<K: Width> Mex<K> {
    /// Counts the sums of a position on each ray, and of others that have the value `rest`.
    fn count_sums(
        &mut self,
        a: Ray<K>,
        b: Ray<K>,
        rest: u64,
        table: &PositionTable<K>,
    ) -> Result<(), Cut<K>> {
        let stands_still = a.stride() == K::ZERO || b.stride() == K::ZERO;
        if a.count < SCAN_FROM || stands_still || rest != 0 || table.largest().bits() > u16::MAX.into() {
            for (a, b) in a.keys().zip(b.keys()) {
                self.seen.insert(value_of(table, a)? ^ value_of(table, b)? ^ rest);
            }
            return Ok(());
        }
        // The scan wants the smaller positions on the left, and the search should solve them first.
        let (a, b) = if a.rising().start <= b.rising().start { (a, b) } else { (b, a) };
        let left = self.segments.find(a, table).map_err(Cut::Needs)?;
        let right = self.segments.find(b, table).map_err(Cut::Needs)?;
        self.runs.push((left, right, a.falls() != b.falls()));
        Ok(())
    }

    /// Summaries are read only from the first word that none of them has full.
    #[inline]
    fn mex_with_lines(&self) -> u64 {
        let summaries = || self.followed.iter().map(|&number| self.lines.summary(number));
        let full = summaries().map(|summary| summary.full).max().unwrap_or(0);
        self.seen.mex(full, |word| {
            summaries().filter_map(|summary| summary.seen.get(word)).fold(0, |all, one| all | one)
        })
    }

    #[inline(never)]
    fn scan<T: Lane>(&mut self, values: fn(&Segments<K>, Stretch) -> &[T]) -> u64 {
        self.followed.iter().for_each(|&number| self.seen.insert_bits(&self.lines.summary(number).seen));
        let sums = |&(left, right, opposed): &(Stretch, Stretch, bool)| {
            let pair = if opposed { Sums::opposed } else { Sums::aligned };
            pair(values(&self.segments, left), values(&self.segments, right))
        };
        let runs: Vec<Sums<T>> = self.runs.iter().map(sums).collect();
        let from = self.seen.mex(0, |_| 0) as u32;
        self.scanner
            .get_or_insert_default()
            .mex(&runs, from, |value| self.seen.contains(value as usize))
            .into()
    }
}

#[inline]
fn sum_of<K: Width>(table: &PositionTable<K>, parts: &[K]) -> Result<u64, Cut<K>> {
    parts.iter().try_fold(0, |xor, &part| Ok(xor ^ value_of(table, part)?))
}

impl<K: Width> Fold<K> for Mex<K> {
    /// A search that follows lines goes in the one order that keeps their summaries short of work.
    fn gains_by_help(&self) -> bool {
        !self.lines.are_followed(self.plain_moves) && self.scanner.is_none()
    }

    #[inline]
    fn begin(&mut self) {
        self.seen.clear();
        self.followed.clear();
        self.runs.clear();
        self.segments.trim();
    }

    #[inline]
    fn count(&mut self, from: K, record: Record<K>, table: &PositionTable<K>) -> Result<(), Cut<K>> {
        match record {
            Record::Step(Step::Turn { parts, .. }) => self.seen.insert(sum_of(table, parts)?),
            Record::Step(_) => return Err(Cut::Blocked(Obstacle::Move)),
            Record::Ray(ray) => match self.lines.read(from, ray, table) {
                Reading { unknown: Some(key), .. } => return Err(Cut::Needs(key)),
                Reading { kept: Some(number), .. } => self.followed.push(number),
                Reading { seen, .. } => self.seen.insert_bits(seen),
            },
            Record::SumRay(a, b, fixed) => self.count_sums(a, b, sum_of(table, fixed)?, table)?,
        }
        Ok(())
    }

    #[inline]
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell> {
        self.seen.insert_cells(cells);
        self.plain_moves += cells.len() as u64;
        Ok(Cell::of(if self.runs.is_empty() {
            self.mex_with_lines()
        } else if self.segments.needs_words() {
            self.scan(Segments::values)
        } else {
            self.scan(Segments::bytes)
        }))
    }

    fn terminal(_: &mut dyn Game<K>, _: K) -> Result<Cell> {
        Ok(Cell::of(0))
    }
}
