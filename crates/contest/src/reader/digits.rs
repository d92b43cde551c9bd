//! The reader's fast path: text of digits and spaces alone.
//!
//! Vector comparisons find where numbers end, 64 bytes at a time. Each number is then read backwards
//! from its end, eight digits to a word, so no number waits for the one before it. Where every number
//! fits one word, the words are only gathered, and turned into numbers four at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u16x16, u32x8, u64x4};

/// The spaces that must come before the text, since words are read backwards.
pub const MARGIN: usize = 24;
/// The bytes, of any kind, that must come after it.
pub const BLOCK: usize = 64;

/// Every digit has bit 4 set, and no space has.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;
const DIGIT_VALUES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

pub struct Parsed {
    pub numbers: usize,
    pub newlines: u64,
}

/// Writes the numbers of `text[MARGIN..end]`, which ends in a space, to the front of `numbers`.
/// Gives up on any other character, an overflow, or a run of 24 digits.
pub fn parse(text: &[u8], end: usize, numbers: &mut [u64]) -> Option<Parsed> {
    dispatch!(Level::new(), simd => match scan::<_, true>(simd, text, end, numbers) {
        Some(parsed) => {
            convert_words(simd, &mut numbers[..parsed.numbers.next_multiple_of(4)]);
            Some(parsed)
        }
        None => scan::<_, false>(simd, text, end, numbers),
    })
}

/// With `WORDS`, writes the last eight bytes of each number as they are, and gives up on longer ones.
#[inline(always)]
fn scan<S: Simd, const WORDS: bool>(simd: S, text: &[u8], end: usize, numbers: &mut [u64]) -> Option<Parsed> {
    let mut parsed = Parsed { numbers: 0, newlines: 0 };
    let mut digits_before = 0;
    for start in (MARGIN..end).step_by(BLOCK) {
        let window: &[u8; MARGIN + BLOCK] = text[start - MARGIN..].first_chunk()?;
        let block = u8x64::from_slice(simd, &window[MARGIN..]);
        let inside = u64::MAX >> BLOCK.saturating_sub(end - start);
        let digits = (block - b'0').simd_lt(10).to_bitmask();
        let newlines = block.simd_eq(b'\n').to_bitmask();
        let blanks = (block.simd_eq(b' ') | block.simd_eq(b'\r') | block.simd_eq(b'\t')).to_bitmask();
        if inside & !(digits | newlines | blanks) != 0
            || (WORDS && has_run_of_nine(digits_before, digits & inside))
        {
            return None;
        }
        parsed.newlines += u64::from((newlines & inside).count_ones());

        let mut ends = (digits << 1 | digits_before >> 63) & !digits & inside;
        digits_before = digits;
        let count = ends.count_ones() as usize;
        for number in &mut numbers[parsed.numbers..][..count] {
            let at = ends.trailing_zeros() as usize % BLOCK;
            let text: &[u8; MARGIN] = window[at..].first_chunk()?;
            *number = if WORDS { u64::from_le_bytes(*text.last_chunk()?) } else { number_ending(text)? };
            ends &= ends - 1;
        }
        parsed.numbers += count;
    }
    Some(parsed)
}

#[inline(always)]
fn has_run_of_nine(low: u64, high: u64) -> bool {
    [1, 2, 4, 1].iter().fold(u128::from(high) << 64 | u128::from(low), |runs, step| runs & runs << step) != 0
}

/// Does for each word what [`after_last_space`] and [`eight_digits`] do.
#[inline(always)]
fn convert_words<S: Simd>(simd: S, words: &mut [u64]) {
    for four in words.as_chunks_mut::<4>().0 {
        let words = u64x4::load_array(simd, *four);
        let mut before = !words & DIGIT_BITS;
        for shift in [8, 16, 32] {
            before |= before >> shift;
        }
        let digits: u16x16<S> = (words & DIGIT_VALUES & !(before - (before >> 4))).bitcast();
        let pairs: u32x8<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
        let fours: u64x4<S> = ((pairs * (100 << 16 | 1)) >> 16).bitcast();
        *four = ((fours & 0xffff_ffff) * 10_000 + (fours >> 32)).to_array();
    }
}

/// The number that `text` ends in.
#[inline(always)]
fn number_ending(text: &[u8; MARGIN]) -> Option<u64> {
    const WORD: u64 = 100_000_000;
    let word = |i: usize| u64::from_le_bytes(text.as_chunks().0[i]);
    if let Some(low) = after_last_space(word(2)) {
        return Some(eight_digits(low));
    }
    let low = eight_digits(word(2));
    if let Some(middle) = after_last_space(word(1)) {
        return Some(eight_digits(middle) * WORD + low);
    }
    let high = eight_digits(after_last_space(word(0))?);
    high.checked_mul(WORD * WORD)?.checked_add(eight_digits(word(1)) * WORD + low)
}

/// The word with all up to its last space made zero digits, if it has a space.
#[inline(always)]
fn after_last_space(word: u64) -> Option<u64> {
    let spaces = !word & DIGIT_BITS;
    spaces.checked_ilog2().map(|last| word & u64::MAX << last)
}

/// The low halves of the bytes as decimal digits, joined in pairs, then fours, then all eight.
#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let pairs = (word & DIGIT_VALUES).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32
}
