//! A hash index of the members of a large constant set, which a binary search would meet all over memory.
//!
//! Its slots are a power of two in number, and at most half full. Each is zero, or has the high half of a member's
//! hash above that member's place, counted from 1.

use std::slice;

use super::words::{compare, item_type, items_at};
use crate::abi::Ty;

const PLACE: u64 = u32::MAX as u64;
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * u128::from(MIXER);
    product as u64 ^ (product >> u64::BITS) as u64
}

/// `hash` with a word of an ordered type mixed in.
#[inline(always)]
unsafe fn absorb(hash: u64, ty: &Ty, word: u64) -> u64 {
    // SAFETY: the caller's promise.
    if ty.is_indirect() { unsafe { absorb_items(hash, ty, word) } } else { mix(hash, word) }
}

unsafe fn absorb_items(hash: u64, ty: &Ty, word: u64) -> u64 {
    // SAFETY: the word is of type `ty`, so its items are of its items' types.
    unsafe {
        let items = items_at(ty, word);
        let start = mix(hash, items.len() as u64);
        items.iter().enumerate().fold(start, |hash, (at, &item)| absorb(hash, item_type(ty, at), item))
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
        let hash = unsafe { absorb(MIXER, ty, member) };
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
        let (slots, hash) = (slice::from_raw_parts(slots, slots_for(length)), absorb(MIXER, ty, wanted));
        probes(hash, slots.len())
            .map(|at| slots[at])
            .take_while(|&slot| slot != 0)
            .filter(|slot| (slot ^ hash) & !PLACE == 0)
            .map(|slot| (slot & PLACE) as usize - 1)
            .find(|&place| compare(ty, *data.add(place), wanted).is_eq())
            .map_or(-1, |place| place as i64)
    }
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
