//! Rays that keep their far end, and so are summed up once for all the positions on their line.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::windows::Windows;
use crate::key::slot_of;
use crate::{PositionTable, Ray, Width};

/// A shorter ray is read faster than its line is looked up.
const SUMMARY_FROM: u64 = 6;
/// A shorter ray is read faster than a window is found for it, and a window counts in 32 bits.
const WINDOWED: std::ops::Range<u64> = 16..1 << 32;
/// Lines that were met only once are dropped when there are this many, so that the map stays in the cache.
const FIRST_PURGE: usize = 1 << 16;

/// The far end, and the step in two's complement.
type Line<K> = (K, K);

/// What is known of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Record {
    /// Only rays of this many keys have followed it, and so perhaps only one position's.
    Met(u32),
    /// The number of its summary.
    Summed(u32),
}

/// The values of the first `length` keys of a line, as a set of bits.
#[derive(Debug, Default)]
pub(in crate::solve) struct Summary<K> {
    line: Line<K>,
    /// The summary of the same step that was last asked for after this one.
    next: u32,
    length: u64,
    pub(in crate::solve) seen: SmallVec<[u64; 4]>,
    /// The words before this have every bit.
    pub(in crate::solve) full: usize,
}

impl<K: Width> Summary<K> {
    /// Reads on to the end of `ray`, or to the first key that has no value yet.
    #[inline(always)]
    fn extend(&mut self, ray: Ray<K>, table: &PositionTable<K>) -> Option<K> {
        while self.length < ray.count {
            let key = ray.at(self.length);
            let Some(value) = table.get(key).value() else { return Some(key) };
            let word = (value / 64) as usize;
            if word >= self.seen.len() {
                self.seen.resize(word + 1, 0);
            }
            self.seen[word] |= 1 << (value % 64);
            while self.seen.get(self.full) == Some(&u64::MAX) {
                self.full += 1;
            }
            self.length += 1;
        }
        None
    }
}

/// What was read along a ray.
pub(in crate::solve) struct Reading<'a, K> {
    /// Its values as a set of bits: all of them, unless it has a key that is not solved.
    pub(in crate::solve) seen: &'a [u64],
    pub(in crate::solve) unknown: Option<K>,
    /// The number of the summary that holds them, if one does.
    pub(in crate::solve) kept: Option<u32>,
}

/// A running summary for each line that rays follow, known by its far end and its step.
///
/// In Nim the ray from `n + 1` is the ray from `n` and one key more, so its summary takes one step.
#[derive(Debug, Default)]
pub(in crate::solve) struct Lines<K> {
    /// A line gets its summary when a ray of another length follows it: a sliding window never does.
    records: HashMap<Line<K>, Record>,
    summaries: Vec<Summary<K>>,
    /// By a hash of the step, the summary that was last asked for.
    latest: [u32; 32],
    purge_at: usize,
    windows: Windows<K>,
    scratch: Summary<K>,
    /// The keys on rays that summaries have stood for, and those that were read.
    spared: u64,
    read: u64,
}

impl<K: Width> Lines<K> {
    /// Whether summaries have saved most of the work, on rays and on so many `other_moves`.
    pub(in crate::solve) fn are_followed(&self, other_moves: u64) -> bool {
        self.spared > self.read + other_moves
    }

    /// Lines come round in the same order again and again, so the map, which misses the cache, is asked last.
    #[inline]
    fn number(&mut self, line: Line<K>, length: u64) -> Option<u32> {
        let slot = slot_of(line.1, self.latest.len());
        let latest = self.latest[slot];
        match self.summaries.get(latest as usize) {
            Some(summary) if summary.line == line => return Some(latest),
            Some(&Summary { next, .. }) if self.summary(next).line == line => self.latest[slot] = next,
            _ => {
                self.latest[slot] = match self.records.get(&line) {
                    Some(&Record::Summed(number)) => number,
                    _ => self.note(line, length as u32)?,
                };
                self.summaries[latest as usize].next = self.latest[slot];
            }
        }
        Some(self.latest[slot])
    }

    #[inline(never)]
    fn note(&mut self, line: Line<K>, length: u32) -> Option<u32> {
        if self.records.len() >= self.purge_at {
            self.records.retain(|_, record| matches!(record, Record::Summed(_)));
            self.purge_at = FIRST_PURGE.max(2 * self.records.len());
        }
        let record = self.records.entry(line).or_insert(Record::Met(length));
        if *record == Record::Met(length) {
            return None;
        }
        let number = self.summaries.len().try_into().ok()?;
        *record = Record::Summed(number);
        self.summaries.push(Summary { line, ..Summary::default() });
        Some(number)
    }

    pub(in crate::solve) fn summary(&self, number: u32) -> &Summary<K> {
        &self.summaries[number as usize]
    }

    #[inline(always)]
    pub(in crate::solve) fn read(
        &mut self,
        from: K,
        ray: Ray<K>,
        table: &PositionTable<K>,
    ) -> Reading<'_, K> {
        let back = ray.reversed();
        let ray = if ray.start.abs_diff(from) >= back.start.abs_diff(from) { ray } else { back };
        let may_be_kept = ray.count >= SUMMARY_FROM && !self.windows.slide_along(ray);
        let line = (ray.start, K::from_stride(ray.step));
        let number = if may_be_kept { self.number(line, ray.count) } else { None };
        let kept = number.filter(|&number| self.summary(number).length <= ray.count);
        let summary = match kept {
            Some(number) => &mut self.summaries[number as usize],
            None if WINDOWED.contains(&ray.count) && self.windows.have_room_for(ray) => {
                let (seen, unknown, spared) = self.windows.read(ray, table);
                self.spared += spared;
                self.read += if unknown.is_some() { 1 } else { ray.count - spared };
                return Reading { seen, unknown, kept };
            }
            None => {
                self.scratch.length = 0;
                self.scratch.full = 0;
                self.scratch.seen.clear();
                &mut self.scratch
            }
        };
        let known = summary.length;
        let unknown = summary.extend(ray, table);
        self.spared += known;
        self.read += summary.length - known;
        Reading { seen: &summary.seen, unknown, kept }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Key, Keys, Limits};

    #[test]
    fn a_ray_that_is_only_read_again_gets_no_summary() {
        let (mut lines, limits) = (Lines::<Key>::default(), Limits::default());
        let mut table = PositionTable::new(&Keys::of_bits(8), true, &limits).unwrap();
        (0..20).for_each(|key| table.insert(key, Cell::of(key), &limits).unwrap());
        let mut is_kept = |count| lines.read(count, Ray { start: 0, step: 1, count }, &table).kept.is_some();
        assert_eq!([10, 10, 11, 12].map(&mut is_kept), [false, false, true, true]);
    }
}
