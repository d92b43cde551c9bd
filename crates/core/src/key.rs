//! Packed positions, of one word or two.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, BitOr, Div, Mul, Rem, Shl, Shr, Sub};

/// A position, packed into one word below [`Keys::LIMIT`].
pub type Key = u64;

/// A position, packed into two words below [`Width::LIMIT`].
pub type WideKey = u128;

/// The odd number nearest to 2^64 over the golden ratio. Its multiples spread evenly over a word.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

mod sealed {
    pub trait Sealed {}
}

/// The type of a game's keys: [`Key`] or [`WideKey`]. Every table and search is compiled for each.
pub trait Width:
    sealed::Sealed
    + Copy
    + Ord
    + Hash
    + Debug
    + Display
    + Default
    + Send
    + Sync
    + 'static
    + From<u64>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The difference of two keys, with its sign.
    type Stride: Copy + Ord + Hash + Debug + Default + Send + Sync;

    /// The key 0.
    const ZERO: Self;
    /// Every key is below this, which is 2^62 or 2^126 and so leaves a bit for the side to move.
    const LIMIT: Self;
    /// Whether a key takes two words.
    const IS_WIDE: bool;

    /// The key with the low bits of `bits`.
    fn truncating(bits: u128) -> Self;
    /// `stride` in two's complement.
    fn from_stride(stride: Self::Stride) -> Self;
    /// The key read in two's complement.
    fn to_stride(self) -> Self::Stride;
    /// The sum, modulo the width.
    fn wrapping_add(self, other: Self) -> Self;
    /// The difference, modulo the width.
    fn wrapping_sub(self, other: Self) -> Self;
    /// The product, modulo the width.
    fn wrapping_mul(self, other: Self) -> Self;
    /// The distance between two keys.
    fn abs_diff(self, other: Self) -> Self;

    /// The difference, or 0 if that would be negative.
    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        if self > other { self - other } else { Self::ZERO }
    }

    /// The low word.
    #[inline(always)]
    fn low(self) -> u64 {
        self.into() as u64
    }

    /// The key as an index into an array. One that needs two words is past the end of any.
    #[inline(always)]
    fn index(self) -> u64 {
        self.into().try_into().unwrap_or(u64::MAX)
    }

    /// One word that depends on every bit of the key, to be hashed.
    #[inline(always)]
    fn folded(self) -> u64 {
        let high = (self.into() >> 64) * u128::from(GOLDEN);
        self.low() ^ high as u64 ^ (high >> 64) as u64
    }
}

macro_rules! width {
    ($key:ty, $stride:ty) => {
        impl sealed::Sealed for $key {}

        impl Width for $key {
            type Stride = $stride;

            const ZERO: Self = 0;
            const LIMIT: Self = 1 << (Self::BITS - 2);
            const IS_WIDE: bool = Self::BITS > 64;

            #[inline(always)]
            fn truncating(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn from_stride(stride: $stride) -> Self {
                stride.cast_unsigned()
            }

            #[inline(always)]
            fn to_stride(self) -> $stride {
                self.cast_signed()
            }

            width!(inherent: wrapping_add, wrapping_sub, wrapping_mul, abs_diff);
        }
    };
    (inherent: $($method:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self::$method(self, other)
        }
    )*};
}
width!(Key, i64);
width!(WideKey, i128);

/// Which keys a game uses. The tighter the promise, the smaller and faster its tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keys {
    /// Numbers in mixed radix, with these radices from the most significant digit down. Their product is at
    /// most [`Width::LIMIT`].
    Grid(Vec<u64>),
    /// 0, 1, 2 and so on, given out as positions are met.
    Serial,
}

impl Keys {
    /// Every key of one word is below this.
    pub const LIMIT: u64 = Key::LIMIT;
    /// No memory holds so many positions.
    const SERIAL_LIMIT: u128 = 1 << 34;

    /// Any key below `bound`.
    pub fn below(bound: u64) -> Self {
        Self::Grid(vec![bound])
    }

    /// Any key of at most this many bits, as a bit board has.
    pub fn of_bits(bits: u32) -> Self {
        match bits {
            ..64 => Self::below(1 << bits),
            _ => Self::Grid(vec![1 << (bits - 63), 1 << 63]),
        }
    }

    /// Every key is below this.
    pub fn bound(&self) -> u128 {
        match self {
            Self::Grid(radices) => radices.iter().copied().map(u128::from).product(),
            Self::Serial => Self::SERIAL_LIMIT,
        }
    }
}

/// A place for a difference of keys in a table of `slots`, which is a power of two.
#[inline]
pub(crate) fn slot_of(difference: impl Width, slots: usize) -> usize {
    (difference.folded().wrapping_mul(GOLDEN) >> (64 - slots.ilog2())) as usize
}
