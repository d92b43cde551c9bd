//! Functions on words alone, which code may call on any thread.

use std::cmp::Ordering;
use std::slice;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use crate::abi::{Context, Ty};

/// So many words are put among sorted ones singly.
const FEW_OUT_OF_ORDER: usize = 2;

/// The items behind the word of a row or a sequence.
///
/// # Safety
/// `word` must be of type `ty`, and its memory must outlive the slice.
#[inline]
pub(super) unsafe fn items_at<'a>(ty: &Ty, word: u64) -> &'a [u64] {
    let address = word as *const u64;
    // SAFETY: these are the layouts that `Ty` describes.
    unsafe {
        match ty {
            Ty::Row(_, types) => slice::from_raw_parts(address, types.len()),
            _ => slice::from_raw_parts(*address as *const u64, *address.add(1) as usize),
        }
    }
}

#[inline]
pub(super) fn item_type(ty: &Ty, index: usize) -> &Ty {
    match ty {
        Ty::Row(_, types) => &types[index],
        Ty::Seq(_, _, item) => item,
        _ => unreachable!("only rows and sequences have items"),
    }
}

/// Python's order, for words of an ordered type.
#[inline(always)]
pub(super) unsafe fn compare(ty: &Ty, a: u64, b: u64) -> Ordering {
    if !ty.is_indirect() {
        return (a as i64).cmp(&(b as i64));
    }
    // SAFETY: both are of type `ty`, so their items are of its items' types.
    unsafe {
        let (a, b) = (items_at(ty, a), items_at(ty, b));
        // Equal words are equal items, whatever their type.
        for (at, (&a, &b)) in a.iter().zip(b).enumerate().filter(|(_, (a, b))| a != b) {
            let item = item_type(ty, at);
            let order =
                if item.is_indirect() { compare_nested(item, a, b) } else { (a as i64).cmp(&(b as i64)) };
            if order.is_ne() {
                return order;
            }
        }
        a.len().cmp(&b.len())
    }
}

/// The same as a call, so that the common case, a tuple of numbers, needs none.
#[inline(never)]
unsafe fn compare_nested(ty: &Ty, a: u64, b: u64) -> Ordering {
    // SAFETY: the caller's promise.
    unsafe { compare(ty, a, b) }
}

/// Whether it is a row of two numbers, as a cell or a card is.
fn is_pair(ty: &Ty) -> bool {
    matches!(ty, Ty::Row(_, types) if types.len() == 2 && !types.iter().any(Ty::is_indirect))
}

/// A number in the order of such pairs, which compares without a branch.
#[inline(always)]
unsafe fn rank_of_pair(word: u64) -> i128 {
    // SAFETY: the caller's promise.
    let [first, second] = unsafe { *(word as *const [i64; 2]) };
    (i128::from(first) << i64::BITS) + i128::from(second.abs_diff(i64::MIN))
}

/// Sorts `length` words of type `ty`.
pub unsafe extern "C" fn sort(ty: &Ty, data: *mut u64, length: usize) -> usize {
    // SAFETY: the caller owns that many words of that type.
    unsafe {
        if is_pair(ty) {
            slice::from_raw_parts_mut(data, length).sort_unstable_by_key(|&pair| rank_of_pair(pair));
        } else if ty.is_indirect() {
            slice::from_raw_parts_mut(data, length).sort_unstable_by(|&a, &b| compare(ty, a, b));
        } else {
            slice::from_raw_parts_mut(data.cast::<i64>(), length).sort_unstable();
        }
    }
    length
}

/// As [`sort`], but it drops repeats and returns how many words are left.
pub unsafe extern "C" fn sort_distinct(ty: &Ty, data: *mut u64, length: usize) -> usize {
    // SAFETY: as for `sort`.
    unsafe {
        let words = slice::from_raw_parts_mut(data, length);
        if is_pair(ty) {
            sort_distinct_by(ty, words, |a, b| rank_of_pair(a).cmp(&rank_of_pair(b)))
        } else {
            sort_distinct_by(ty, words, |a, b| compare(ty, a, b))
        }
    }
}

/// The same, for `words` of type `ty`, which have this `order`.
#[inline(always)]
unsafe fn sort_distinct_by(ty: &Ty, words: &mut [u64], order: impl Fn(u64, u64) -> Ordering) -> usize {
    let length = words.len();
    // Most sets are made from another, with some members fewer, or one or two more.
    let rising =
        words.windows(2).position(|pair| order(pair[0], pair[1]).is_ge()).map_or(length, |at| at + 1);
    if length - rising <= FEW_OUT_OF_ORDER {
        return insert_distinct(words, rising, order);
    }
    if !ty.is_indirect()
        && let Some(kept) = sort_distinct_by_bits(bytemuck::cast_slice_mut(words))
    {
        return kept;
    }
    // SAFETY: the caller's promise.
    unsafe { sort(ty, words.as_mut_ptr(), length) };
    let mut kept = 1;
    for at in 1..length {
        words[kept] = words[at];
        kept += usize::from(order(words[kept - 1], words[at]).is_ne());
    }
    kept
}

/// The same, where the first `kept` of the words are in rising `order`.
#[inline(always)]
fn insert_distinct(words: &mut [u64], mut kept: usize, order: impl Fn(u64, u64) -> Ordering) -> usize {
    let unsorted = kept..words.len();
    for at in unsorted {
        let word = words[at];
        if let Err(place) = words[..kept].binary_search_by(|&member| order(member, word)) {
            words.copy_within(place..kept, place + 1);
            words[place] = word;
            kept += 1;
        }
    }
    kept
}

/// The same with no comparisons, if the numbers are as close together as letters are.
fn sort_distinct_by_bits(numbers: &mut [i64]) -> Option<usize> {
    let (least, greatest) = (*numbers.iter().min()?, *numbers.iter().max()?);
    if greatest.abs_diff(least) >= u128::BITS.into() {
        return None;
    }
    let bits = numbers.iter().fold(0_u128, |bits, &number| bits | 1 << (number - least));
    let mut kept = 0;
    for (mut bits, first) in [(bits as u64, 0), ((bits >> u64::BITS) as u64, u64::BITS)] {
        while bits != 0 {
            numbers[kept] = least + i64::from(first + bits.trailing_zeros());
            kept += 1;
            bits &= bits - 1;
        }
    }
    Some(kept)
}

/// The index of `wanted` among sorted words, or else the complement of where it would go.
pub unsafe extern "C" fn search(ty: &Ty, data: *const u64, length: usize, wanted: u64) -> usize {
    // SAFETY: the caller has that many words of that type.
    let found =
        unsafe { slice::from_raw_parts(data, length).binary_search_by(|&word| compare(ty, word, wanted)) };
    found.unwrap_or_else(|place| !place)
}

/// 1 if `wanted` is among `length` words, and else 0. It has no early way out, which would be hard to predict.
pub unsafe extern "C" fn is_among(data: *const u64, length: usize, wanted: u64) -> usize {
    static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);
    // SAFETY: the caller has that many words.
    let words = unsafe { slice::from_raw_parts(data, length) };
    // A vector would have to wait for the latest words, which may have only just been stored.
    let (older, latest) = words.split_at(length.saturating_sub(2));
    let has = |words: &[u64]| words.iter().fold(false, |any, &word| any | (word == wanted));
    let Some(last) = older.last_chunk::<4>() else { return has(words).into() };
    let is_older = dispatch!(*LEVEL, simd => {
        let mut found = u64x4::from_slice(simd, last).simd_eq(wanted);
        for chunk in older.as_chunks::<4>().0 {
            found |= u64x4::from_slice(simd, chunk).simd_eq(wanted);
        }
        found.any_true()
    });
    (is_older | has(latest)).into()
}

/// Copies `length` words, at any alignment. The two places may overlap.
pub unsafe extern "C" fn copy(from: *const u8, to: *mut u8, length: usize) -> usize {
    // SAFETY: the caller has that many words at each.
    unsafe { std::ptr::copy(from, to, 8 * length) };
    length
}

/// The letter that stands for `value`.
#[inline(always)]
pub fn digit<const RADIX: u64>(value: u64) -> u64 {
    value + u64::from(if RADIX > 10 && value >= 10 { b'a' - 10 } else { b'0' })
}

/// Writes the digits of `n` so that they end at `end`, and returns where they start.
pub unsafe extern "C" fn numeral<const RADIX: u64>(mut n: u64, mut end: *mut u64) -> *mut u64 {
    let mut write = |value| {
        // SAFETY: the caller has a word before `end` for each digit.
        unsafe {
            end = end.sub(1);
            end.write(digit::<RADIX>(value));
        }
    };
    // Each division waits for the last, so one gives several digits.
    let four_digits = RADIX.pow(4);
    while n >= four_digits {
        let low = n % four_digits;
        (0..4).for_each(|place| write(low / RADIX.pow(place) % RADIX));
        n /= four_digits;
    }
    while n >= RADIX {
        write(n % RADIX);
        n /= RADIX;
    }
    write(n);
    end
}

pub extern "C" fn square_root(n: u64) -> u64 {
    n.isqrt()
}

/// By Stein's method, after one division, which settles numbers of unlike sizes.
pub extern "C" fn gcd(a: u64, b: u64) -> u64 {
    let (mut a, mut b) = match a.max(b).checked_rem(a.min(b)) {
        None => return a | b,
        Some(0) => return a.min(b),
        Some(rest) => (rest, a.min(b)),
    };
    let (twos, mut zeros) = ((a | b).trailing_zeros(), a.trailing_zeros());
    b >>= b.trailing_zeros();
    while a != 0 {
        a >>= zeros;
        // The zeros of a difference do not depend on its sign, and so need not wait for that.
        zeros = a.wrapping_sub(b).trailing_zeros();
        (a, b) = (a.abs_diff(b), a.min(b));
    }
    b << twos
}

/// Spoils the arena from `mark` on, with a word that is no address and is past most bounds.
pub unsafe extern "C" fn poison(context: &mut Context, mark: *mut u64) -> usize {
    let words = (context.arena_at - mark.addr()) / size_of::<u64>();
    // SAFETY: the arena is live, and was taken from `mark` up to its cursor.
    unsafe { mark.write_bytes(0xA5, words) };
    words
}
