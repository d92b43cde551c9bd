//! Copies of the values along lines of a table, side by side in memory as vector kernels need them.

use std::collections::BTreeMap;

use crate::table::{KNOWN, Table};
use crate::{Key, Ray};

/// The copies may take this many values, and so many more for each position that they serve.
const FREE_VALUES: u64 = 1 << 20;
const VALUES_EACH: u64 = 4;
/// What a segment takes besides its values.
const OVERHEAD: u64 = 32;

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

#[derive(Debug, Default)]
pub(super) struct Segments {
    all: Vec<Segment>,
    /// The number of each, by its stride, the remainder of its keys by that, and its origin.
    numbers: BTreeMap<(u64, u64, Key), usize>,
    /// The one that was last found. The two parts of a sum are mostly on one line.
    latest: usize,
    stored: u64,
    served: u64,
    pub(super) needs_words: bool,
}

impl Segment {
    /// The index that `key` has, or will have next.
    #[inline]
    fn index_of(&self, key: Key, stride: u64) -> Option<usize> {
        let offset = key.checked_sub(self.origin).filter(|_| self.stride == stride)?;
        (offset <= self.values.len() as u64 * stride && offset % stride == 0)
            .then(|| (offset / stride) as usize)
    }
}

impl Segments {
    /// Gets ready for another position. It may forget the segments, which voids every [`Stretch`].
    #[inline]
    pub(super) fn trim(&mut self) {
        self.served += 1;
        if self.stored > FREE_VALUES + VALUES_EACH * self.served {
            *self = Self::default();
        }
    }

    /// The segment that reaches `key`, and the index there.
    fn reaching(&mut self, key: Key, stride: u64) -> (usize, usize) {
        let (name, within) = ((stride, key % stride, key), |number| {
            Some((number, self.all.get::<usize>(number)?.index_of(key, stride)?))
        });
        let found = within(self.latest).or_else(|| within(*self.numbers.range(..=name).next_back()?.1));
        found.unwrap_or_else(|| {
            self.numbers.insert(name, self.all.len());
            self.all.push(Segment { origin: key, stride, values: Vec::new(), bytes: Vec::new() });
            self.stored += OVERHEAD;
            (self.all.len() - 1, 0)
        })
    }

    /// The values of `ray` by rising key, or the first key that has none. All must fit 16 bits.
    pub(super) fn find(&mut self, ray: Ray, table: &Table) -> Result<Stretch, Key> {
        let ray = if ray.step < 0 { ray.reversed() } else { ray };
        let (segment, start) = self.reaching(ray.start, ray.step as u64);
        self.latest = segment;
        let (Segment { values, bytes, .. }, end) = (&mut self.all[segment], start + ray.count as usize);
        while values.len() < end {
            let key = ray.at((values.len() - start) as u64);
            // Another thread may have stored a wider value just now; the caller sees that when it asks again.
            let value = table.get(key).checked_sub(KNOWN).and_then(|value| value.try_into().ok());
            let value: u16 = value.ok_or(key)?;
            self.stored += 1;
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
