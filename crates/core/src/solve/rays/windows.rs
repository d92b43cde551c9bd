//! Rays that slide. Where one may take from 3 to 300 stones, the ray from `n + 1` is the ray from `n` with a
//! key more at one end and a key less at the other.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::{PositionTable, Ray, Width};

/// On one line, a search needs one for each of a position's rays, and as many for the position that waits on it.
const WINDOWS: usize = 6;
/// Only so many lines have windows, which each take about a kilobyte.
const MOST_LINES: usize = 1 << 13;
/// A ray with more new keys than this is not the next of a window.
const LONGEST_SLIDE: u64 = 8;

/// The values of the keys from `start` up to `end`, `stride` apart, all of which are solved.
#[derive(Debug, Default)]
struct Window<K> {
    start: K,
    end: K,
    stride: K,
    /// A copy, since another thread may open a solved position again for a while.
    values: VecDeque<u32>,
    /// How often each value occurs, and a bit for each that does.
    counts: Vec<u32>,
    seen: Vec<u64>,
    last_used: u64,
}

impl<K: Width> Window<K> {
    /// How many more of the keys it would keep than drop, times the stride, to cover `start..end`.
    fn worth(&self, start: K, end: K) -> K {
        let shared = self.end.min(end).saturating_sub(self.start.max(start));
        shared.saturating_sub(self.end - self.start - shared)
    }

    /// Counts the value of `key` and gives it, unless there is none yet.
    #[inline(always)]
    fn count(&mut self, key: K, table: &PositionTable<K>) -> Result<u32, K> {
        let value = table.get(key).value().ok_or(key)? as usize;
        if value >= self.counts.len() {
            self.seen.resize(value / 64 + 1, 0);
            self.counts.resize(64 * self.seen.len(), 0);
        }
        self.counts[value] += 1;
        self.seen[value / 64] |= 1 << (value % 64);
        Ok(value as u32)
    }

    #[inline(always)]
    fn discount(&mut self, value: usize) {
        self.counts[value] -= 1;
        self.seen[value / 64] ^= u64::from(self.counts[value] == 0) << (value % 64);
    }

    fn empty_at(&mut self, key: K, stride: K) {
        for (counts, seen) in self.counts.chunks_mut(64).zip(&mut self.seen).filter(|(_, seen)| **seen != 0) {
            counts.fill(0);
            *seen = 0;
        }
        self.values.clear();
        (self.start, self.end) = (key, key);
        self.stride = stride;
    }

    /// Moves to `start..end`, as far as the first key that has no value yet.
    fn slide(&mut self, start: K, end: K, table: &PositionTable<K>) -> Result<(), K> {
        while let Some(value) = self.values.pop_front_if(|_| self.start < start) {
            self.discount(value as usize);
            self.start = self.start + self.stride;
        }
        while let Some(value) = self.values.pop_back_if(|_| self.end > end) {
            self.discount(value as usize);
            self.end = self.end - self.stride;
        }
        while self.start > start {
            let value = self.count(self.start - self.stride, table)?;
            self.values.push_front(value);
            self.start = self.start - self.stride;
        }
        while self.end < end {
            let value = self.count(self.end, table)?;
            self.values.push_back(value);
            self.end = self.end + self.stride;
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(super) struct Windows<K> {
    lines: HashMap<(K, K), Vec<Window<K>>>,
    clock: u64,
    /// Set when a ray leaves keys behind, as one that keeps its far end never does, and counted down.
    slid_lately: usize,
}

/// The least key of `ray`, the first past its greatest, and its stride.
#[inline]
fn extent<K: Width>(ray: Ray<K>) -> (K, K, K) {
    let start = ray.rising().start;
    (start, start + ray.stride() * ray.count.into(), ray.stride())
}

/// The stride of `ray`, and the remainder of its keys by that.
#[inline]
fn line_of<K: Width>(ray: Ray<K>) -> (K, K) {
    (ray.stride(), ray.start % ray.stride())
}

impl<K: Width> Windows<K> {
    /// Whether `ray` is the next of some sliding window.
    #[inline]
    pub(super) fn slide_along(&self, ray: Ray<K>) -> bool {
        self.slid_lately > 0 && {
            let (start, end, stride) = extent(ray);
            let enough = stride * ray.count.saturating_sub(2 * LONGEST_SLIDE).into();
            let windows = self.lines.get(&line_of(ray));
            windows.into_iter().flatten().any(|window| window.worth(start, end) > enough)
        }
    }

    /// Whether `ray` can have a window.
    pub(super) fn have_room_for(&self, ray: Ray<K>) -> bool {
        self.lines.len() < MOST_LINES || self.lines.contains_key(&line_of(ray))
    }

    /// Some values along `ray` as a set of bits: all of them, or else with a key that has none. It also
    /// gives how many keys it had no need to read. A new window opens at the ray's start.
    pub(super) fn read(&mut self, ray: Ray<K>, table: &PositionTable<K>) -> (&[u64], Option<K>, u64) {
        let (start, end, stride) = extent(ray);
        let windows = self.lines.entry(line_of(ray)).or_default();
        let worth = windows.iter().map(|window| window.worth(start, end)).max().unwrap_or(K::ZERO);
        if worth == K::ZERO && windows.len() < WINDOWS {
            windows.push(Window::default());
        }
        let best = windows.iter_mut().filter(|window| window.worth(start, end) == worth);
        let window = best.min_by_key(|window| window.last_used).expect("one has the greatest worth");
        if worth == K::ZERO {
            window.empty_at(if ray.falls() { end } else { start }, stride);
        }
        let slides = window.start < start || window.end > end;
        self.slid_lately = if slides { WINDOWS } else { self.slid_lately.saturating_sub(1) };
        self.clock += 1;
        window.last_used = self.clock;
        let unknown = window.slide(start, end, table).err();
        (&window.seen, unknown, (worth / stride).low())
    }
}
