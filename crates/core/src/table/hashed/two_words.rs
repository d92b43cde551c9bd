//! The slots for keys of two words. An empty slot is zero.
//!
//! ```text
//! packed    | 1 | low 63 bits |  | high bits ... | cell ... |      a bucket is one cache line
//! unpacked  | 1 | low 63 bits |  | high bits |  | cell |
//! ```
//!
//! Two words cannot be written at once. So a thread claims a slot by making its first word [`BUSY`], fills the
//! rest, and only then writes the first word, which is the one that every reader looks at first.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{Hashed, SLOTS};
use crate::Width;
use crate::table::pages::Atomic;

/// The bit that the first word of a filled slot has.
const FILLED: u64 = 1 << 63;
const BUSY: u64 = 1;

/// The first word of the slot of `key`, and the key's other bits.
#[inline(always)]
pub(super) fn split(key: u128) -> (u64, u64) {
    (key as u64 | FILLED, (key >> 63).try_into().unwrap_or(u64::MAX))
}

impl<K: Width> Hashed<K> {
    #[inline(always)]
    pub(super) fn find_wide<const WORDS: usize>(&self, key: u128, mut at: usize) -> u64 {
        let (first, high) = split(key);
        let cell_mask = if WORDS == 2 { (1 << self.cell_bits) - 1 } else { u64::MAX };
        loop {
            let (bucket, mut found) = (self.bucket::<WORDS>(at), 0);
            for slot in bucket {
                let unlike = slot[0].load(Acquire) ^ first;
                let second = slot[1].load(Relaxed);
                let cell = if WORDS == 2 { second } else { slot[WORDS - 1].load(Relaxed) };
                found = select_unpredictable(unlike | (second >> self.cell_bits ^ high) == 0, cell, found);
            }
            found &= cell_mask;
            if (found != 0) | (bucket[SLOTS - 1][0].load(Relaxed) == 0) {
                return found;
            }
            at = self.next(at);
        }
    }

    /// Stores `cell` in the slot that `key` has or claims, from `slot` on, and returns the cell that was there.
    #[inline(always)]
    pub(super) fn put_wide(&self, key: u128, cell: u64, mut slot: usize, is_shared: bool) -> u64 {
        let (first, high) = split(key);
        let length = Self::slot_words(self.cell_bits);
        // What shares the last word with the cell.
        let tag = if self.cell_bits == 0 { 0 } else { high << self.cell_bits };
        loop {
            let words = &self.words()[slot * length..][..length];
            match words[0].load(Acquire) {
                0 if words[0].claim(BUSY, is_shared).is_ok() => {
                    words[1].store(high, Relaxed);
                    words[length - 1].store(tag | cell, Relaxed);
                    words[0].store(first, Release);
                    return 0;
                }
                // Another thread is filling the slot, perhaps with this very key.
                0 | BUSY => std::thread::yield_now(),
                found if found == first && words[1].load(Relaxed) >> self.cell_bits == high => {
                    return words[length - 1].replace(tag | cell, is_shared) ^ tag;
                }
                _ => slot = (slot + 1) & (self.capacity() as usize - 1),
            }
        }
    }

    /// The key and the cell in `slot`. The key of an empty slot means nothing.
    #[inline(always)]
    pub(super) fn wide_entry(&self, slot: usize) -> (u128, u64) {
        let word = |at: usize| self.words()[slot * Self::slot_words(self.cell_bits) + at].load(Relaxed);
        let cell = if self.cell_bits == 0 { word(2) } else { word(1) & ((1 << self.cell_bits) - 1) };
        (u128::from(word(1) >> self.cell_bits) << 63 | u128::from(word(0) & !FILLED), cell)
    }
}
