//! Marks the few values of a long run of bytes that are not marked yet.

use fearless_simd::{Simd, prelude::*, u8x16};

/// How many bytes are tested at a time: one for each bit of a word.
pub(super) const BLOCK: usize = 64;
/// How many blocks are tested before what they caught is marked.
pub(super) const BATCH: usize = 64;
/// How many values a sieve tells apart. The last value of a byte stands for all others.
pub(super) const SPAN: usize = 255;

/// The unmarked bytes, laid out for lookup by shuffles.
/// `x` is one if `self.0[x / 128][x % 16]` has bit `x / 16 % 8`.
pub(super) struct Sieve([[u8; 16]; 2]);

impl Sieve {
    /// The sieve for the bytes whose mark is not `stamp`, if there are any.
    #[inline(always)]
    pub fn unmarked<S: Simd>(simd: S, marks: &[u8; 256], stamp: u8) -> Option<Self> {
        let mut halves = [[0; 16]; 2];
        for (half, marks) in halves.iter_mut().zip(marks.as_chunks::<128>().0) {
            let mut bits = u8x16::splat(simd, 0);
            for (i, row) in marks.as_chunks::<16>().0.iter().enumerate() {
                bits = u8x16::load_array_ref(simd, row).simd_eq(stamp).select(bits, bits | 1 << i);
            }
            *half = bits.to_array();
        }
        halves[1][15] &= 0x7f;
        (halves != [[0; 16]; 2]).then_some(Self(halves))
    }

    /// Marks the bytes of `blocks`, at most `BATCH` of them, that the sieve catches.
    #[inline(always)]
    pub fn mark<S: Simd>(&self, simd: S, blocks: &[[u8; BLOCK]], marks: &mut [u8; 256], stamp: u8) {
        let low = S::u8s::block_splat(u8x16::load_array(simd, self.0[0]));
        let high = S::u8s::block_splat(u8x16::load_array(simd, self.0[1]));
        let powers = S::u8s::from_fn(simd, |i| 1 << (i % 8));
        // Hits come at random, so they are noted without a branch and marked afterwards.
        let (mut hits, mut busy) = ([0u64; BATCH], 0u64);
        for (block, hit) in blocks.iter().zip(&mut hits).rev() {
            for (i, bytes) in block.chunks_exact(S::u8s::LEN).enumerate() {
                let x = S::u8s::from_slice(simd, bytes);
                let column = x & 15;
                let bits = (x.simd_ge(128))
                    .select(high.swizzle_dyn_within_blocks(column), low.swizzle_dyn_within_blocks(column));
                let bit = powers.swizzle_dyn_within_blocks(x >> 4);
                *hit |= (bits & bit).simd_eq(bit).to_bitmask() << (i * S::u8s::LEN);
            }
            busy = 2 * busy + u64::from(*hit != 0);
        }
        while busy != 0 {
            // A round takes one hit from each block that has any left, so its steps are independent.
            let (mut round, mut caught) = (std::mem::take(&mut busy), [0; BATCH]);
            let caught = &mut caught[..round.count_ones() as usize];
            for caught in &mut *caught {
                let i = round.trailing_zeros() as usize % BATCH;
                round &= round - 1;
                *caught = blocks[i][hits[i].trailing_zeros() as usize % BLOCK];
                hits[i] &= hits[i] - 1;
                busy |= u64::from(hits[i] != 0) << i;
            }
            caught.iter().for_each(|&byte| marks[usize::from(byte)] = stamp);
        }
    }
}
