//! Zeroed memory straight from the system, shared between threads as atomic integers.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use bytemuck::Pod;
use memmap2::{MmapOptions, MmapRaw};

use crate::{Limits, Stop};

/// Tables from this size up ask for huge pages, which spare them most misses of the address cache.
pub(super) const HUGE_PAGE: usize = 2 << 20;

/// Up to this size, the heap is quicker than a call of the system.
const SMALL: u64 = 1 << 14;

/// An atomic integer: valid for any bits, and changed through shared references.
pub(super) trait Atomic: Sync {
    type Plain;

    /// Stores `new` and returns the old value, in one step only if other threads may write here too.
    fn replace(&self, new: Self::Plain, is_shared: bool) -> Self::Plain;

    /// Stores `new` where zero was just seen, unless another thread has since stored the value returned.
    fn claim(&self, new: Self::Plain, is_shared: bool) -> Result<(), Self::Plain>;
}

macro_rules! atomics {
    ($($atomic:ty: $plain:ty),*) => {$(
        impl Atomic for $atomic {
            type Plain = $plain;

            #[inline(always)]
            fn replace(&self, new: $plain, is_shared: bool) -> $plain {
                if is_shared {
                    return self.swap(new, Relaxed);
                }
                let old = self.load(Relaxed);
                self.store(new, Relaxed);
                old
            }

            #[inline(always)]
            fn claim(&self, new: $plain, is_shared: bool) -> Result<(), $plain> {
                if is_shared {
                    return self.compare_exchange(0, new, Relaxed, Relaxed).map(drop);
                }
                self.store(new, Relaxed);
                Ok(())
            }
        }
    )*};
}
atomics!(AtomicU8: u8, AtomicU16: u16, AtomicU32: u32, AtomicU64: u64);

/// Pages cost nothing until they are touched.
#[derive(Debug)]
pub(super) struct Pages {
    address: *mut u8,
    length: usize,
    owner: Owner,
}

#[derive(Debug)]
enum Owner {
    Heap(#[expect(dead_code, reason = "it is only dropped")] Vec<AtomicU64>),
    System(#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "it is only dropped"))] MmapRaw),
}

// SAFETY: `address` is the owner's memory, which is reached only as atomics.
unsafe impl Send for Pages {}
// SAFETY: as for `Send`.
unsafe impl Sync for Pages {}

impl Pages {
    pub(super) fn zeroed(bytes: u64, limits: &Limits) -> Result<Self, Stop> {
        limits.reserve(bytes)?;
        // WebAssembly has only the heap.
        if bytes <= SMALL || cfg!(target_family = "wasm") {
            let mut words: Vec<AtomicU64> = (0..bytes.div_ceil(8)).map(|_| AtomicU64::new(0)).collect();
            return Ok(Self {
                address: words.as_mut_ptr().cast(),
                length: 8 * words.len(),
                owner: Owner::Heap(words),
            });
        }
        let refused = || Stop::Memory(limits.memory());
        let bytes = usize::try_from(bytes).map_err(|_| refused())?;
        // The system aligns a mapping to huge pages only if its length is a multiple of them.
        let length = bytes.next_multiple_of(if bytes >= HUGE_PAGE { HUGE_PAGE } else { 64 });
        let map = MmapOptions::new().len(length).map_anon().map_err(|_| refused())?;
        #[cfg(target_os = "linux")]
        if bytes >= HUGE_PAGE {
            // Only advice: small pages give the same answers.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let map = MmapRaw::from(map);
        Ok(Self { address: map.as_mut_ptr(), length, owner: Owner::System(map) })
    }

    #[inline(always)]
    pub(super) fn view<T: Atomic>(&self) -> &[T] {
        // SAFETY: the memory is aligned for words, lives as long as `self`, and is reached only as atomics.
        // A table views its pages as one type all their life.
        unsafe { std::slice::from_raw_parts(self.address.cast(), self.length / size_of::<T>()) }
    }

    pub(super) fn populate(&self, bytes: std::ops::Range<usize>) {
        match &self.owner {
            #[cfg(target_os = "linux")]
            Owner::System(map) => {
                _ = map.advise_range(memmap2::Advice::PopulateWrite, bytes.start, bytes.len())
            }
            _ => _ = bytes,
        }
    }

    /// Gives these whole pages back to the system, if it takes them. Their bytes are then zero.
    pub(super) fn release(&self, bytes: std::ops::Range<usize>) {
        match &self.owner {
            #[cfg(target_os = "linux")]
            // SAFETY: the memory is reached only as atomics, for which this is a store of zeros.
            Owner::System(map) => unsafe {
                _ = map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, bytes.start, bytes.len())
            },
            _ => _ = bytes,
        }
    }

    pub(super) fn address(&self) -> *mut u8 {
        self.address
    }
}

/// A large array of numbers, in huge pages if it can be. It dereferences to a slice.
#[derive(Debug)]
pub struct Array<T = u32> {
    pages: Pages,
    length: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Array<T> {
    /// An array of so many zeros, if the limits leave room for it.
    pub fn zeroed(length: usize, limits: &Limits) -> Result<Self, Stop> {
        const { assert!(align_of::<T>() <= align_of::<AtomicU64>()) };
        let bytes = (length as u64).saturating_mul(size_of::<T>() as u64);
        Ok(Self { pages: Pages::zeroed(bytes, limits)?, length, item: PhantomData })
    }

    pub(crate) fn extend(
        &mut self,
        more: impl ExactSizeIterator<Item = T>,
        limits: &Limits,
    ) -> Result<(), Stop> {
        let (old, length) = (self.length, self.length + more.len());
        if size_of::<T>() * length > self.pages.length {
            let mut larger = Self::zeroed(2 * length, limits)?;
            larger[..old].copy_from_slice(self);
            *self = larger;
        }
        self.length = length;
        self[old..].iter_mut().zip(more).for_each(|(place, word)| *place = word);
        Ok(())
    }
}

impl<T: Pod> std::ops::Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the pages hold that many, any bits are a `T`, and nothing else reaches them.
        unsafe { std::slice::from_raw_parts(self.pages.address.cast(), self.length) }
    }
}

impl<T: Pod> std::ops::DerefMut for Array<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`.
        unsafe { std::slice::from_raw_parts_mut(self.pages.address.cast(), self.length) }
    }
}

/// Starts to load the cache line of `place`.
#[inline(always)]
pub(crate) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
