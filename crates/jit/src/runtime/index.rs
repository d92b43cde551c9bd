//! A hash index of the members of a large constant set, which a binary search would meet all over memory.
//!
//! Its slots are a power of two in number, and at most half full. Each is zero, or has the high half of a member's
//! hash above that member's place, counted from 1.

use std::hash::{BuildHasher, Hasher};
use std::slice;

use foldhash::fast::FixedState;

use super::words::{compare, item_type, items_at};
use crate::abi::Ty;

const PLACE: u64 = u32::MAX as u64;

/// The hash of a word of an ordered type.
#[inline(always)]
unsafe fn hash(ty: &Ty, word: u64) -> u64 {
    let state = FixedState::default();
    let mut hasher = state.build_hasher();
    // SAFETY: the caller's promise.
    unsafe { absorb(&mut hasher, ty, word) };
    hasher.finish()
}

#[inline(always)]
unsafe fn absorb(hasher: &mut impl Hasher, ty: &Ty, word: u64) {
    // SAFETY: the caller's promise.
    if ty.is_indirect() { unsafe { absorb_items(hasher, ty, word) } } else { hasher.write_u64(word) }
}

unsafe fn absorb_items(hasher: &mut impl Hasher, ty: &Ty, word: u64) {
    // SAFETY: the word is of type `ty`, so its items are of its items' types.
    unsafe {
        let items = items_at(ty, word);
        hasher.write_usize(items.len());
        items.iter().enumerate().for_each(|(at, &item)| absorb(hasher, item_type(ty, at), item));
    }
}

/// The slots for `members`.
///
/// # Safety
/// Each must be a word of type `ty`.
pub unsafe fn index(ty: &Ty, members: &[u64]) -> Vec<u64> {
    let mut slots = vec![0; slots_for(members.len())];
    for (&member, place) in members.iter().zip(1..) {
        // SAFETY: the caller's promise.
        let hash = unsafe { hash(ty, member) };
        let free = probes(hash, slots.len()).find(|&at| slots[at] == 0).expect("half of the slots are free");
        slots[free] = hash & !PLACE | place;
    }
    slots
}

/// The place of `wanted` among the `length` members that `slots` were made for, or -1.
pub unsafe extern "C" fn find(
    ty: &Ty,
    data: *const u64,
    length: usize,
    slots: *const u64,
    wanted: u64,
) -> i64 {
    // SAFETY: the caller has that many words of that type, and their index.
    unsafe {
        let (slots, hash) = (slice::from_raw_parts(slots, slots_for(length)), hash(ty, wanted));
        probes(hash, slots.len())
            .map(|at| slots[at])
            .take_while(|&slot| slot != 0)
            .filter(|slot| (slot ^ hash) & !PLACE == 0)
            .map(|slot| (slot & PLACE) as usize - 1)
            .find(|&place| compare(ty, *data.add(place), wanted).is_eq())
            .map_or(-1, |place| place as i64)
    }
}

/// The integers of `word`.
///
/// # Safety
/// It must be of type `ty`, which is an integer or a row of them.
pub unsafe fn coordinates<'w>(ty: &Ty, word: &'w u64) -> &'w [u64] {
    // SAFETY: the caller's promise.
    if ty.is_indirect() { unsafe { items_at(ty, *word) } } else { slice::from_ref(word) }
}

fn slots_for(members: usize) -> usize {
    (2 * members).next_power_of_two()
}

fn probes(hash: u64, slots: usize) -> impl Iterator<Item = usize> {
    (hash as usize & (slots - 1)..).map(move |at| at & (slots - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abi::{Bounds, Kind};
    use crate::runtime::search;

    #[test]
    fn an_index_finds_what_a_binary_search_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let ty = Ty::Row(Kind::Tuple, vec![Ty::Int(Bounds::ALL); 2].into());
        for count in [1, 2, 64, 1000] {
            let mut pair = || [random.i64(-20..20), random.i64(-20..20) << 40];
            let members = std::collections::BTreeSet::from_iter((0..count).map(|_| pair()));
            let words = Vec::from_iter(members.iter().map(|pair| pair.as_ptr() as u64));
            // SAFETY: each word is the address of two integers.
            unsafe {
                let slots = index(&ty, &words);
                for wanted in members.iter().copied().chain((0..500).map(|_| pair())) {
                    let (data, word) = (words.as_ptr(), wanted.as_ptr() as u64);
                    let plain = (search(&ty, data, words.len(), word) as i64).max(-1);
                    assert_eq!(find(&ty, data, words.len(), slots.as_ptr(), word), plain);
                }
            }
        }
    }
}
