//! An open-addressed table of packed keys.
//!
//! Four slots make a bucket. A bucket fills from the front and then spills into the next, so one whose last
//! slot is empty ends a probe. Its slots are compared without a branch, which is what lets a batch of probes
//! overlap. A slot is *packed* where the cell fits the bits that the key leaves over, and else has a word more.

mod one_word;
mod two_words;

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;

use super::Cell;
use super::pages::{Pages, prefetch};
use crate::key::GOLDEN;
use crate::moves::Record;
use crate::{Limits, Step, Stop, Width};

const SLOTS: usize = 4;
/// Smaller tables stay in the cache, where a prefetch is only more work.
const PREFETCH_FROM: u64 = 1 << 19;
/// Any odd number with its bits well mixed would do.
const SECOND_MULTIPLIER: u64 = 0xD6E8_FEB8_6659_FD93;

/// A word whose high bits look random.
#[inline(always)]
pub(super) fn scrambled(word: u64) -> u64 {
    // Packed keys lie on lattices, which one multiplication would keep, and which the shift breaks up.
    let mixed = word.wrapping_mul(GOLDEN);
    (mixed ^ mixed >> 32).wrapping_mul(SECOND_MULTIPLIER)
}

#[derive(Debug)]
pub(super) struct Hashed<K> {
    pages: Pages,
    log_buckets: u32,
    /// The low bits of a packed slot that hold its cell; none if slots are not packed.
    cell_bits: u32,
    keys: PhantomData<K>,
}

impl<K: Width> Hashed<K> {
    pub(super) fn new(capacity: u64, cell_bits: u32, limits: &Limits) -> Result<Self, Stop> {
        let pages = Pages::to_fill(Self::bytes_for(capacity, cell_bits), limits)?;
        Ok(Self { pages, log_buckets: (capacity / SLOTS as u64).ilog2(), cell_bits, keys: PhantomData })
    }

    /// The bits that keys below `bound` leave for cells, or none if `largest` needs more.
    pub(super) fn cell_bits(bound: K, largest: Cell) -> u32 {
        let shared_word =
            if K::IS_WIDE { two_words::split(bound.into().saturating_sub(1)).1 } else { bound.low() };
        let spare = shared_word.max(1).leading_zeros();
        if largest.bits() >> spare == 0 { spare } else { 0 }
    }

    #[inline(always)]
    fn slot_words(cell_bits: u32) -> usize {
        1 + usize::from(K::IS_WIDE) + usize::from(cell_bits == 0)
    }

    pub(super) fn bytes_for(capacity: u64, cell_bits: u32) -> u64 {
        capacity * 8 * Self::slot_words(cell_bits) as u64
    }

    #[inline]
    pub(super) fn capacity(&self) -> u64 {
        (SLOTS as u64) << self.log_buckets
    }

    #[inline]
    pub(super) fn bytes(&self) -> u64 {
        Self::bytes_for(self.capacity(), self.cell_bits)
    }

    /// The first bucket in which `key` is sought.
    #[inline(always)]
    fn home(&self, key: K) -> usize {
        (scrambled(key.folded()) >> (64 - self.log_buckets)) as usize
    }

    #[inline(always)]
    fn words(&self) -> &[AtomicU64] {
        self.pages.view()
    }

    /// The bucket `at`, as slots of so many words.
    #[inline(always)]
    fn bucket<const WORDS: usize>(&self, at: usize) -> &[[AtomicU64; WORDS]; SLOTS] {
        &self.words().as_chunks().0.as_chunks().0[at]
    }

    #[inline(always)]
    fn next(&self, bucket: usize) -> usize {
        (bucket + 1) & ((1 << self.log_buckets) - 1)
    }

    #[inline(always)]
    fn find<const PACKED: bool>(&self, key: K, home: usize) -> Cell {
        Cell::from_bits(match (K::IS_WIDE, PACKED) {
            (false, true) => self.find_packed(key.low(), home),
            (false, false) => self.find_unpacked(key.low(), home),
            (true, true) => self.find_wide::<2>(key.into(), home),
            (true, false) => self.find_wide::<3>(key.into(), home),
        })
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> Cell {
        let home = self.home(key);
        if self.cell_bits == 0 { self.find::<false>(key, home) } else { self.find::<true>(key, home) }
    }

    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.bytes() >= PREFETCH_FROM
    }

    #[inline]
    pub(super) fn prefetch(&self, key: K) {
        prefetch(&self.words()[self.home(key) * SLOTS * Self::slot_words(self.cell_bits)]);
    }

    pub(super) fn prefetch_records(&self, records: &[K]) {
        for record in Record::all(records) {
            match record {
                Record::Step(Step::Turn { parts, .. }) => parts.iter().for_each(|&key| self.prefetch(key)),
                Record::Step(Step::Again { to, .. }) => self.prefetch(to),
                _ => {}
            }
        }
    }

    pub(super) fn gather(&self, keys: &[K], into: &mut Vec<Cell>) {
        let first = into.len();
        let is_large = self.is_large();
        // Each key's home waits in the place of its cell.
        into.extend(keys.iter().map(|&key| {
            if is_large {
                self.prefetch(key);
            }
            Cell::from_bits(self.home(key) as u64)
        }));
        let probes = keys.iter().zip(&mut into[first..]);
        if self.cell_bits == 0 {
            probes.for_each(|(&key, place)| *place = self.find::<false>(key, place.bits() as usize));
        } else {
            probes.for_each(|(&key, place)| *place = self.find::<true>(key, place.bits() as usize));
        }
    }

    /// Stores `cell` and returns the one that it replaces, unless it is too large. The caller keeps the
    /// table from filling up.
    #[inline]
    pub(super) fn put(&self, key: K, cell: Cell, is_shared: bool) -> Option<Cell> {
        if self.cell_bits != 0 && cell.bits() >> self.cell_bits != 0 {
            return None;
        }
        let slot = self.home(key) * SLOTS;
        Some(Cell::from_bits(if K::IS_WIDE {
            self.put_wide(key.into(), cell.bits(), slot, is_shared)
        } else {
            self.put_narrow(key.low(), cell.bits(), slot, is_shared)
        }))
    }

    /// The entries in the order of their slots, which is as good as random.
    pub(super) fn entries(&self) -> impl Iterator<Item = (K, Cell)> {
        (0..self.capacity() as usize).filter_map(|slot| {
            let (key, bits) = if K::IS_WIDE { self.wide_entry(slot) } else { self.narrow_entry(slot) };
            (bits != Cell::UNKNOWN.bits()).then(|| (K::truncating(key), Cell::from_bits(bits)))
        })
    }
}
