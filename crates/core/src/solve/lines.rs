//! What is known along the lines of a table, so that a ray costs less than its length.

use hashbrown::HashMap;

use crate::table::{KNOWN, Table};
use crate::{Key, Ray};

/// A shorter ray is read faster than its line is looked up.
const SUMMARY_FROM: u64 = 6;
const FIRST_PURGE: usize = 1 << 16;
/// A search for a segment is linear, so only this many are kept.
const MOST_SEGMENTS: usize = 32;

/// The far end and the step.
type Line = (Key, i64);

/// The values of the first `length` keys of a line, as a set of bits.
#[derive(Debug, Default)]
pub(super) struct Summary {
    length: u64,
    pub(super) seen: Vec<u64>,
    /// The words before this have every bit.
    pub(super) full: usize,
}

impl Summary {
    /// Reads on to the end of `ray`, or to the first key that has no value yet.
    #[inline(always)]
    fn extend(&mut self, ray: Ray, table: &Table) -> Option<Key> {
        while self.length < ray.count {
            let key = ray.at(self.length);
            let Some(value) = table.get(key).checked_sub(KNOWN) else { return Some(key) };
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
pub(super) struct Reading<'a> {
    /// The values up to the first key that has none, and that key.
    pub(super) summary: &'a Summary,
    pub(super) unknown: Option<Key>,
    /// The summary's number, if it is kept.
    pub(super) kept: Option<u32>,
}

/// A running summary for each line that rays follow, known by its far end and its step.
///
/// In Nim the ray from `n + 1` is the ray from `n` and one key more, so its summary takes one step.
#[derive(Debug, Default)]
pub(super) struct Lines {
    /// A line gets its summary when a second ray follows it: a sliding window never does.
    numbers: HashMap<Line, Option<u32>>,
    summaries: Vec<Summary>,
    purge_at: usize,
    scratch: Summary,
    /// The keys on rays that summaries have stood for, and those that were read.
    spared: u64,
    read: u64,
}

impl Lines {
    /// Whether summaries have saved most of the work on rays.
    pub(super) fn are_followed(&self) -> bool {
        self.spared > self.read
    }

    #[inline]
    fn number(&mut self, line: Line) -> Option<u32> {
        self.numbers.get(&line).copied().flatten().or_else(|| self.note(line))
    }

    #[inline(never)]
    fn note(&mut self, line: Line) -> Option<u32> {
        if self.numbers.len() >= self.purge_at {
            self.numbers.retain(|_, number| number.is_some());
            self.purge_at = FIRST_PURGE.max(2 * self.numbers.len());
        }
        let second_time = |number: &mut Option<u32>| {
            *number = self.summaries.len().try_into().ok();
            self.summaries.push(Summary::default());
        };
        *self.numbers.entry(line).and_modify(second_time).or_insert(None)
    }

    pub(super) fn summary(&self, number: u32) -> &Summary {
        &self.summaries[number as usize]
    }

    #[inline(always)]
    pub(super) fn read(&mut self, from: Key, ray: Ray, table: &Table) -> Reading<'_> {
        let back = ray.reversed();
        let ray = if ray.start.abs_diff(from) >= back.start.abs_diff(from) { ray } else { back };
        let kept = (ray.count >= SUMMARY_FROM).then(|| self.number((ray.start, ray.step))).flatten();
        let kept = kept.filter(|&number| self.summary(number).length <= ray.count);
        let summary = match kept {
            Some(number) => &mut self.summaries[number as usize],
            None => {
                (self.scratch.length, self.scratch.full) = (0, 0);
                self.scratch.seen.clear();
                &mut self.scratch
            }
        };
        let known = summary.length;
        let unknown = summary.extend(ray, table);
        self.spared += known;
        self.read += summary.length - known;
        Reading { summary, unknown, kept }
    }
}

#[derive(Debug)]
struct Segment {
    origin: Key,
    stride: u64,
    values: Vec<u16>,
    /// Their low bytes, which are scanned twice as fast while they are all that there is.
    bytes: Vec<u8>,
}

/// A part of a segment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    segment: usize,
    start: usize,
    end: usize,
}

/// Copies of the values along some lines, side by side in memory as vector kernels need them.
#[derive(Debug, Default)]
pub(super) struct Segments {
    all: Vec<Segment>,
    pub(super) needs_words: bool,
}

impl Segments {
    /// Forgets old segments, which voids every [`Stretch`].
    #[inline]
    pub(super) fn trim(&mut self) {
        if self.all.len() > MOST_SEGMENTS {
            self.all.drain(..MOST_SEGMENTS / 2);
        }
    }

    /// The values of `ray` by rising key, or the first key that has none. All must fit 16 bits.
    pub(super) fn find(&mut self, ray: Ray, table: &Table) -> Result<Stretch, Key> {
        let ray = if ray.step < 0 { ray.reversed() } else { ray };
        let stride = ray.step as u64;
        let reaching = self.all.iter().enumerate().find_map(|(index, segment)| {
            let offset = ray.start.checked_sub(segment.origin).filter(|_| segment.stride == stride)?;
            (offset <= segment.values.len() as u64 * stride && offset % stride == 0)
                .then(|| (index, (offset / stride) as usize))
        });
        let (segment, start) = reaching.unwrap_or_else(|| {
            self.all.push(Segment { origin: ray.start, stride, values: Vec::new(), bytes: Vec::new() });
            (self.all.len() - 1, 0)
        });
        let (Segment { values, bytes, .. }, end) = (&mut self.all[segment], start + ray.count as usize);
        while values.len() < end {
            let key = ray.at((values.len() - start) as u64);
            // Another thread may have stored a wider value just now; the caller sees that when it asks again.
            let value = table.get(key).checked_sub(KNOWN).and_then(|value| value.try_into().ok());
            let value: u16 = value.ok_or(key)?;
            values.push(value);
            bytes.push(value as u8);
            self.needs_words |= value > u8::MAX.into();
        }
        Ok(Stretch { segment, start, end })
    }

    pub(super) fn bytes(&self, stretch: Stretch) -> &[u8] {
        &self.all[stretch.segment].bytes[stretch.start..stretch.end]
    }

    pub(super) fn values(&self, stretch: Stretch) -> &[u16] {
        &self.all[stretch.segment].values[stretch.start..stretch.end]
    }
}
