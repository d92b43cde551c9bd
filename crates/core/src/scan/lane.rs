//! The integer types that scans work on.

use fearless_simd::{Simd, SimdIntElement, prelude::*};

/// An integer type that Grundy values are stored in. The narrower it is, the faster they are scanned.
pub trait Lane: SimdIntElement + bytemuck::Pod + Into<u32> + Send + Sync {
    /// The widest vector of this type.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// Fills a vector of bytes from `vector(0)`, `vector(1)` and so on. Values past 255 become 255.
    fn saturate<S: Simd>(vector: impl Fn(usize) -> Self::Vector<S>) -> S::u8s;
}

impl Lane for u8 {
    type Vector<S: Simd> = S::u8s;

    #[inline(always)]
    fn saturate<S: Simd>(vector: impl Fn(usize) -> S::u8s) -> S::u8s {
        vector(0)
    }
}

impl Lane for u16 {
    type Vector<S: Simd> = S::u16s;

    #[inline(always)]
    fn saturate<S: Simd>(vector: impl Fn(usize) -> S::u16s) -> S::u8s {
        vector(0).saturating_narrow(vector(1))
    }
}

impl Lane for u32 {
    type Vector<S: Simd> = S::u32s;

    #[inline(always)]
    fn saturate<S: Simd>(vector: impl Fn(usize) -> S::u32s) -> S::u8s {
        vector(0).saturating_narrow(vector(1)).saturating_narrow(vector(2).saturating_narrow(vector(3)))
    }
}
