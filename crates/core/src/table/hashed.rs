//! An open-addressed table of packed keys.
//!
//! A slot is one word where key and cell fit it together, else two. An empty slot is zero.
//!
//! ```text
//! narrow  | key + 1 ... | cell ... |          four slots to a bucket
//! wide    | key + 1 |  | cell |               four slots to a bucket, one cache line
//! ```
//!
//! A bucket fills from the front and then spills into the next, so one whose last slot is empty ends a
//! probe. Its slots are compared without a branch, which is what lets a batch of probes overlap.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::pages::{Atomic, Pages, prefetch};
use super::{Cell, UNKNOWN};
use crate::{Key, Limits, Stop};

const SLOTS: usize = 4;
/// Smaller tables stay in the cache, where a prefetch is only more work.
const PREFETCH_FROM: u64 = 1 << 19;

#[derive(Debug)]
pub(super) struct Hashed {
    pages: Pages,
    log_buckets: u32,
    /// The low bits of a narrow slot that hold its cell; none if slots are wide.
    cell_bits: u32,
}

impl Hashed {
    pub(super) fn new(capacity: u64, cell_bits: u32, limits: &Limits) -> Result<Self, Stop> {
        let pages = Pages::zeroed(Self::bytes_for(capacity, cell_bits), limits)?;
        Ok(Self { pages, log_buckets: (capacity / SLOTS as u64).ilog2(), cell_bits })
    }

    /// The bits that keys below `bound` leave for cells, or none if `largest` needs more.
    pub(super) fn cell_bits(bound: u64, largest: Cell) -> u32 {
        let spare = bound.max(1).leading_zeros();
        if largest >> spare == 0 { spare } else { 0 }
    }

    pub(super) fn bytes_for(capacity: u64, cell_bits: u32) -> u64 {
        capacity * if cell_bits == 0 { 16 } else { 8 }
    }

    pub(super) fn capacity(&self) -> u64 {
        (SLOTS as u64) << self.log_buckets
    }

    pub(super) fn bytes(&self) -> u64 {
        Self::bytes_for(self.capacity(), self.cell_bits)
    }

    #[inline(always)]
    fn home(&self, key: Key) -> usize {
        // Packed keys lie on lattices, which one multiplication would keep, and which the shift breaks up.
        let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> (64 - self.log_buckets)) as usize
    }

    #[inline(always)]
    fn buckets<const WORDS: usize>(&self) -> &[[AtomicU64; WORDS]] {
        self.pages.view::<AtomicU64>().as_chunks().0
    }

    #[inline(always)]
    fn next(&self, bucket: usize) -> usize {
        (bucket + 1) & ((1 << self.log_buckets) - 1)
    }

    #[inline(always)]
    fn find_narrow(&self, key: Key, mut at: usize) -> Cell {
        let (tag, most) = ((key + 1) << self.cell_bits, (1 << self.cell_bits) - 1);
        loop {
            let [a, b, c, d] = self.buckets::<SLOTS>()[at].each_ref().map(|slot| slot.load(Relaxed));
            // Only the key's own slot loses all its high bits to the tag.
            let least = (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag));
            let absent = u64::from(least > most).wrapping_neg();
            if d & absent == 0 {
                return least & !absent;
            }
            at = self.next(at);
        }
    }

    #[inline(always)]
    fn find_wide(&self, key: Key, mut at: usize) -> Cell {
        loop {
            let words = self.buckets::<{ 2 * SLOTS }>()[at].each_ref().map(|word| word.load(Relaxed));
            let matching = |slot: &[u64; 2]| slot[1] & u64::from(slot[0] == key + 1).wrapping_neg();
            let cell = words.as_chunks().0.iter().fold(UNKNOWN, |cell, slot| cell | matching(slot));
            if (cell != UNKNOWN) | (words[2 * SLOTS - 2] == 0) {
                return cell;
            }
            at = self.next(at);
        }
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Cell {
        let home = self.home(key);
        if self.cell_bits == 0 { self.find_wide(key, home) } else { self.find_narrow(key, home) }
    }

    pub(super) fn is_large(&self) -> bool {
        self.bytes() >= PREFETCH_FROM
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        let bucket_words = if self.cell_bits == 0 { 2 * SLOTS } else { SLOTS };
        prefetch(&self.pages.view::<AtomicU64>()[self.home(key) * bucket_words]);
    }

    pub(super) fn gather(&self, keys: &[Key], into: &mut Vec<Cell>) {
        let (first, is_large) = (into.len(), self.is_large());
        into.extend(keys.iter().map(|&key| {
            if is_large {
                self.prefetch(key);
            }
            self.home(key) as u64
        }));
        let probes = keys.iter().zip(&mut into[first..]);
        if self.cell_bits == 0 {
            probes.for_each(|(&key, home)| *home = self.find_wide(key, *home as usize));
        } else {
            probes.for_each(|(&key, home)| *home = self.find_narrow(key, *home as usize));
        }
    }

    /// Stores `cell` and returns the one that it replaces, unless it is too large. The caller keeps the
    /// table from filling up.
    #[inline]
    pub(super) fn put(&self, key: Key, cell: Cell, is_shared: bool) -> Option<Cell> {
        let (wide, words) = (self.cell_bits == 0, self.pages.view::<AtomicU64>());
        if !wide && cell >> self.cell_bits != 0 {
            return None;
        }
        let (tag, last) = ((key + 1) << self.cell_bits, self.capacity() as usize - 1);
        let mut slot = self.home(key) * SLOTS;
        loop {
            let at = slot << u32::from(wide);
            let mut found = words[at].load(Relaxed);
            if found == 0 {
                let claim = if wide { tag } else { tag | cell };
                let claimed = if is_shared {
                    words[at].compare_exchange(0, claim, Relaxed, Relaxed)
                } else {
                    Ok(words[at].replace(claim, false))
                };
                match claimed {
                    Ok(_) if !wide => return Some(UNKNOWN),
                    Ok(_) => found = tag,
                    Err(rival) => found = rival,
                }
            }
            if found >> self.cell_bits == key + 1 {
                return Some(if wide {
                    words[at + 1].replace(cell, is_shared)
                } else {
                    words[at].replace(tag | cell, is_shared) ^ tag
                });
            }
            slot = (slot + 1) & last;
        }
    }

    /// The entries in the order of their slots, which is as good as random.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Key, Cell)> {
        let (wide, words) = (self.cell_bits == 0, self.pages.view::<AtomicU64>());
        (0..self.capacity() as usize).filter_map(move |slot| {
            let word = words[slot << u32::from(wide)].load(Relaxed);
            let cell =
                if wide { words[2 * slot + 1].load(Relaxed) } else { word & ((1 << self.cell_bits) - 1) };
            (cell != UNKNOWN).then(|| ((word >> self.cell_bits) - 1, cell))
        })
    }
}
