//! Writing and reading the parts of a position that is too wide for one word.

use std::mem::offset_of;

use grundy_keys::{LIMB_COUNT_BITS, Scheme, WIDE_BITS};

use crate::abi::{Bounds, Context, LIMBS};
use crate::asm::Int;
use crate::emit::{Emitter, Flow};

/// How far a tape has been written or read. For a stream it is an address. For a key of two words it is those
/// words, and when writing the bits that are used.
pub type Cursor = [Int; 3];

fn low_bits(bits: u32) -> i64 {
    u64::MAX.unbounded_shr(u64::BITS - bits) as i64
}

/// Appends `word`, which has so many `bits`.
pub fn put(e: &mut Emitter, scheme: Scheme, [low, high, used]: Cursor, word: Int, bits: u32) -> Cursor {
    if bits == 0 {
        return [low, high, used];
    }
    if scheme == Scheme::Stream {
        // The whole word is stored, and the next store covers the bytes that do not count.
        let end = e.asm.get(offset_of!(Context, stream_end));
        let fits = e.asm.is_below(low, end);
        e.asm.require(fits);
        e.asm.store_bytes(8, low, 0, word);
        return [e.asm.wrapping_add(low, i64::from(bits.div_ceil(8))), high, used];
    }
    let used = used.assuming(Bounds::new(0, (WIDE_BITS - bits).into()), &mut e.asm);
    let (is_high, place) = e.asm.divide(used, 64);
    let placed = e.asm.wrapping_shl(word, place);
    // Two shifts, since one of 64 places would be taken as none.
    let (halved, rest) = (e.asm.unsigned_shr(word, 1), e.asm.wrapping_sub(63, place));
    let spilled = e.asm.unsigned_shr(halved, rest);
    let (to_low, to_high) = (e.asm.select(is_high, 0, placed), e.asm.select(is_high, placed, spilled));
    [e.asm.or(low, to_low), e.asm.or(high, to_high), e.asm.wrapping_add(used, i64::from(bits))]
}

/// The next word, which has so many `bits`, and the cursor after it.
pub fn take(e: &mut Emitter, scheme: Scheme, [low, high, unused]: Cursor, bits: u32) -> (Int, Cursor) {
    let (word, after) = match (scheme, i64::from(bits)) {
        (_, 0) => (0.into(), [low, high, unused]),
        (Scheme::Stream, _) => {
            let word = e.asm.load_bytes(8, low, 0, Bounds::ALL);
            (word, [e.asm.wrapping_add(low, i64::from(bits.div_ceil(8))), high, unused])
        }
        (_, 64) => (low, [high, 0.into(), unused]),
        (_, bits) => {
            let (kept, carried) = (e.asm.unsigned_shr(low, bits), e.asm.wrapping_shl(high, 64 - bits));
            (low, [e.asm.or(kept, carried), e.asm.unsigned_shr(high, bits), unused])
        }
    };
    (e.asm.and(word, low_bits(bits)), after)
}

/// Appends the wide integer at `address`. With a bound of `bits`, the code gives up on one that is past it.
pub fn put_wide(
    e: &mut Emitter,
    scheme: Scheme,
    at: Cursor,
    address: Int,
    bits: Option<u32>,
) -> Flow<Cursor> {
    let (length, limbs) = (e.asm.load(address, 0, LIMBS), e.asm.offset(address, 1));
    let Some(bits) = bits else {
        let at = put(e, scheme, at, length, LIMB_COUNT_BITS);
        return e.fold(length, at, |e, index, at| {
            let limb = e.asm.load(limbs, index, Bounds::ALL);
            Ok(put(e, scheme, at, limb, u64::BITS))
        });
    };
    let length = e.asm.within(length, Bounds::new(1, 2));
    let [low, second] = [0, 1].map(|index| e.asm.load(limbs, index, Bounds::ALL));
    let (is_short, sign) = (e.asm.equal(length, 1), e.asm.shift_right(low, 63));
    let high = e.asm.select(is_short, sign, second);
    let high = e.asm.within(high, Bounds::new(0, low_bits(bits - u64::BITS)));
    let at = put(e, scheme, at, low, u64::BITS);
    Ok(put(e, scheme, at, high, bits - u64::BITS))
}

/// The address of the next wide integer, and the cursor after it.
pub fn take_wide(e: &mut Emitter, scheme: Scheme, at: Cursor, bits: Option<u32>) -> Flow<(Int, Cursor)> {
    let Some(bits) = bits else {
        let (length, at) = take(e, scheme, at, LIMB_COUNT_BITS);
        let length = length.assuming(LIMBS, &mut e.asm);
        let words = e.asm.wrapping_add(length, 1);
        let address = e.allocate(words);
        let limbs = e.asm.offset(address, 1);
        e.asm.store(address, 0, length);
        let end = e.fold(length, at, |e, index, at| {
            let (limb, at) = take(e, scheme, at, u64::BITS);
            e.asm.store(limbs, index, limb);
            Ok(at)
        })?;
        return Ok((address, end));
    };
    let (low, at) = take(e, scheme, at, u64::BITS);
    let (high, end) = take(e, scheme, at, bits - u64::BITS);
    // No limb may only repeat the sign.
    let sign = e.asm.shift_right(low, 63);
    let is_short = e.asm.equal(high, sign);
    let length = e.asm.wrapping_sub(2, is_short);
    Ok((e.stored(&[length, low, high]), end))
}
