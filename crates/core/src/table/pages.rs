//! Zeroed memory straight from the system, shared between threads as atomic integers.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use memmap2::{MmapOptions, MmapRaw};

use crate::{Limits, Stop, threads};

/// Tables from this size up ask for huge pages, which spare them most misses of the address cache.
pub(super) const HUGE_PAGE: usize = 2 << 20;

/// From this size up, a second thread is worth starting to have pages cleared.
const WORTH_HELP: usize = 3 * HUGE_PAGE;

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
    System(Arc<MmapRaw>),
}

// SAFETY: `address` is the owner's memory, which is reached only as atomics.
unsafe impl Send for Pages {}
// SAFETY: as for `Send`.
unsafe impl Sync for Pages {}

impl Pages {
    /// Pages of which most will soon be used. Clearing them takes as long as filling them, so a second thread has
    /// the system do that, from the far end.
    pub(super) fn to_fill(bytes: u64, limits: &Limits) -> Result<Self, Stop> {
        let pages = Self::zeroed(bytes, limits)?;
        if let Owner::System(map) = &pages.owner
            && cfg!(target_os = "linux")
            && pages.length >= WORTH_HELP
            && limits.threads() > 1
        {
            let (map, starts) = (Arc::downgrade(map), (0..pages.length).step_by(HUGE_PAGE).rev());
            threads::in_background(move || {
                for (map, start) in starts.map_while(|start| Some((map.upgrade()?, start))) {
                    advise(&map, Advice::Populate, start..start + HUGE_PAGE);
                }
            });
        }
        Ok(pages)
    }

    pub(super) fn zeroed(bytes: u64, limits: &Limits) -> Result<Self, Stop> {
        let pages = Self::sparse(bytes, limits)?;
        pages.prefer_huge();
        Ok(pages)
    }

    /// Small pages, of which few may be used.
    pub(super) fn sparse(bytes: u64, limits: &Limits) -> Result<Self, Stop> {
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
        let length = rounded(bytes);
        let map = MmapRaw::from(MmapOptions::new().len(length).map_anon().map_err(|_| refused())?);
        Ok(Self { address: map.as_mut_ptr(), length, owner: Owner::System(map.into()) })
    }

    /// Asks that the pages that are yet to be touched be huge.
    fn prefer_huge(&self) {
        if self.length >= HUGE_PAGE {
            self.advise(Advice::Huge, 0..self.length);
        }
    }

    /// Has the system extend them to so many `bytes`, if it can do so with no copy.
    #[cfg(target_os = "linux")]
    pub(super) fn remap(&mut self, bytes: usize, limits: &Limits) -> Option<()> {
        let Owner::System(map) = &mut self.owner else { return None };
        let (map, length) = (Arc::get_mut(map)?, rounded(bytes));
        limits.reserve((length - self.length) as u64).ok()?;
        // SAFETY: no file lies behind the pages, and nothing refers to them while `self` is borrowed so.
        unsafe { map.remap(length, memmap2::RemapOptions::new().may_move(true)) }.ok()?;
        (self.address, self.length) = (map.as_mut_ptr(), length);
        self.prefer_huge();
        Some(())
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn remap(&mut self, _: usize, _: &Limits) -> Option<()> {
        None
    }

    #[inline(always)]
    pub(super) fn view<T: Atomic>(&self) -> &[T] {
        // SAFETY: the memory is aligned for words, lives as long as `self`, and is reached only as atomics.
        // A table views its pages as one type all their life.
        unsafe { std::slice::from_raw_parts(self.address.cast(), self.length / size_of::<T>()) }
    }

    pub(super) fn advise(&self, advice: Advice, bytes: Range<usize>) {
        if let Owner::System(map) = &self.owner {
            advise(map, advice, bytes);
        }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.length
    }

    #[inline]
    pub(super) fn address(&self) -> *mut u8 {
        self.address
    }
}

/// A large array that threads fill together.
#[derive(Debug)]
pub(crate) struct SharedWords(Pages);

impl SharedWords {
    /// At least so many zeros.
    pub(crate) fn zeroed(length: usize, limits: &Limits) -> Result<Self, Stop> {
        Pages::zeroed(length as u64 * size_of::<AtomicU32>() as u64, limits).map(Self)
    }

    #[inline]
    pub(crate) fn words(&self) -> &[AtomicU32] {
        self.0.view()
    }
}

/// The system aligns a mapping to huge pages only if its length is a multiple of them.
fn rounded(bytes: usize) -> usize {
    bytes.next_multiple_of(if bytes >= HUGE_PAGE { HUGE_PAGE } else { 64 })
}

/// What the system is asked to do with some whole pages. It may not, and the answers are the same.
#[derive(Clone, Copy, Debug)]
pub(super) enum Advice {
    Huge,
    /// Supply their memory now, rather than at its first use.
    Populate,
    /// Take their memory back. Their bytes are then zero.
    Release,
}

#[cfg(target_os = "linux")]
fn advise(map: &MmapRaw, advice: Advice, bytes: Range<usize>) {
    let (start, length) = (bytes.start, bytes.len());
    _ = match advice {
        Advice::Huge => map.advise_range(memmap2::Advice::HugePage, start, length),
        Advice::Populate => map.advise_range(memmap2::Advice::PopulateWrite, start, length),
        // SAFETY: tables reach their memory only as atomics, for which this is a store of zeros.
        Advice::Release => unsafe {
            map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, length)
        },
    };
}

#[cfg(not(target_os = "linux"))]
fn advise(_: &MmapRaw, _: Advice, _: Range<usize>) {}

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
