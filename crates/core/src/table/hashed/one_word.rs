//! The slots for keys of one word. An empty slot is zero.
//!
//! ```text
//! packed    | key + 1 ... | cell ... |
//! unpacked  | key + 1 |  | cell |             a bucket is one cache line
//! ```

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;

use super::{Hashed, SLOTS};
use crate::Width;
use crate::table::pages::Atomic;

impl<K: Width> Hashed<K> {
    #[inline(always)]
    pub(super) fn find_packed(&self, key: u64, mut at: usize) -> u64 {
        let tag = (key + 1) << self.cell_bits;
        let largest_cell = (1 << self.cell_bits) - 1;
        loop {
            let [[a], [b], [c], [d]] = self.bucket(at);
            let [a, b, c, d] = [a.load(Relaxed), b.load(Relaxed), c.load(Relaxed), d.load(Relaxed)];
            // Only the key's own slot loses all its high bits to the tag.
            let least = (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag));
            let absent = u64::from(least > largest_cell).wrapping_neg();
            if d & absent == 0 {
                return least & !absent;
            }
            at = self.next(at);
        }
    }

    #[inline(always)]
    pub(super) fn find_unpacked(&self, key: u64, mut at: usize) -> u64 {
        loop {
            let (bucket, mut found) = (self.bucket(at), 0);
            for [tag, cell] in bucket {
                found = select_unpredictable(tag.load(Relaxed) == key + 1, cell.load(Relaxed), found);
            }
            if (found != 0) | (bucket[SLOTS - 1][0].load(Relaxed) == 0) {
                return found;
            }
            at = self.next(at);
        }
    }

    /// Stores `cell` in the slot that `key` has or claims, from `slot` on, and returns the cell that was there.
    #[inline(always)]
    pub(super) fn put_narrow(&self, key: u64, cell: u64, mut slot: usize, is_shared: bool) -> u64 {
        let words = self.words();
        let is_packed = self.cell_bits != 0;
        let tag = (key + 1) << self.cell_bits;
        loop {
            let at = slot << u32::from(!is_packed);
            let mut found = words[at].load(Relaxed);
            if found == 0 {
                match words[at].claim(if is_packed { tag | cell } else { tag }, is_shared) {
                    Ok(()) if is_packed => return 0,
                    Ok(()) => found = tag,
                    Err(rival) => found = rival,
                }
            }
            if found >> self.cell_bits == key + 1 {
                return if is_packed {
                    words[at].replace(tag | cell, is_shared) ^ tag
                } else {
                    words[at + 1].replace(cell, is_shared)
                };
            }
            slot = (slot + 1) & (self.capacity() as usize - 1);
        }
    }

    /// The key and the cell in `slot`. The key of an empty slot means nothing.
    #[inline(always)]
    pub(super) fn narrow_entry(&self, slot: usize) -> (u128, u64) {
        let word = |at: usize| self.words()[at].load(Relaxed);
        let (tag, cell) = match self.cell_bits {
            0 => (word(2 * slot), word(2 * slot + 1)),
            bits => (word(slot) >> bits, word(slot) & ((1 << bits) - 1)),
        };
        (tag.wrapping_sub(1).into(), cell)
    }
}
