//! Copies of the values along lines of a table, side by side in memory as vector kernels need them.

use std::collections::BTreeMap;

use crate::{PositionTable, Ray, Width};

/// The copies may take this many values, and so many more for each position that they serve.
const FREE_VALUES: u64 = 1 << 20;
const VALUES_EACH: u64 = 4;
/// What a segment takes besides its values.
const OVERHEAD: u64 = 32;

#[derive(Debug)]
struct Segment<K> {
    origin: K,
    stride: K,
    values: Vec<u16>,
    /// Their low bytes, which are scanned twice as fast while they are all that there is.
    bytes: Vec<u8>,
}

/// A part of a segment.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Stretch {
    segment: usize,
    start: usize,
    end: usize,
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Segments<K> {
    all: Vec<Segment<K>>,
    /// The number of each, by its stride, the remainder of its keys by that, and its origin.
    numbers: BTreeMap<(K, K, K), usize>,
    /// The same by origin and stride. Most rays start at an origin, and this is quicker to ask.
    origins: hashbrown::HashMap<(K, K), usize>,
    /// The one that was last found. The two parts of a sum are mostly on one line.
    latest: usize,
    stored: u64,
    served: u64,
    needs_words: bool,
}

impl<K: Width> Segment<K> {
    /// The index that `key` has, or will have next.
    #[inline]
    fn index_of(&self, key: K, stride: K) -> Option<usize> {
        if self.stride != stride || key < self.origin {
            return None;
        }
        let offset = key - self.origin;
        let is_on_it = offset <= stride * K::from(self.values.len() as u64) && offset % stride == K::ZERO;
        is_on_it.then(|| (offset / stride).low() as usize)
    }
}

impl<K: Width> Segments<K> {
    /// Gets ready for another position. It may forget the segments, which voids every [`Stretch`].
    #[inline]
    pub(in crate::solve) fn trim(&mut self) {
        self.served += 1;
        if self.stored > FREE_VALUES + VALUES_EACH * self.served {
            *self = Self::default();
        }
    }

    /// The segment that reaches `key`, and the index there.
    fn reaching(&mut self, key: K, stride: K) -> (usize, usize) {
        let name = || (stride, key % stride, key);
        let within = |number: usize| Some((number, self.all.get(number)?.index_of(key, stride)?));
        let found = within(self.latest)
            .or_else(|| Some((*self.origins.get(&(key, stride))?, 0)))
            .or_else(|| within(*self.numbers.range(..=name()).next_back()?.1));
        found.unwrap_or_else(|| {
            self.numbers.insert(name(), self.all.len());
            self.origins.insert((key, stride), self.all.len());
            self.all.push(Segment { origin: key, stride, values: Vec::new(), bytes: Vec::new() });
            self.stored += OVERHEAD;
            (self.all.len() - 1, 0)
        })
    }

    /// The values of `ray` by rising key, or the first key that has none. All must fit 16 bits.
    pub(in crate::solve) fn find(&mut self, ray: Ray<K>, table: &PositionTable<K>) -> Result<Stretch, K> {
        let ray = ray.rising();
        let (segment, start) = self.reaching(ray.start, ray.stride());
        self.latest = segment;
        let Segment { values, bytes, .. } = &mut self.all[segment];
        let end = start + ray.count as usize;
        while values.len() < end {
            let key = ray.at((values.len() - start) as u64);
            // Another thread may have stored a wider value just now; the caller sees that when it asks again.
            let value = table.get(key).value().and_then(|value| value.try_into().ok());
            let value: u16 = value.ok_or(key)?;
            self.stored += 1;
            values.push(value);
            bytes.push(value as u8);
            self.needs_words |= value > u8::MAX.into();
        }
        Ok(Stretch { segment, start, end })
    }

    /// Whether some value does not fit a byte.
    pub(in crate::solve) fn needs_words(&self) -> bool {
        self.needs_words
    }

    pub(in crate::solve) fn bytes(&self, stretch: Stretch) -> &[u8] {
        &self.all[stretch.segment].bytes[stretch.start..stretch.end]
    }

    pub(in crate::solve) fn values(&self, stretch: Stretch) -> &[u16] {
        &self.all[stretch.segment].values[stretch.start..stretch.end]
    }
}
