//! An allocator that keeps small blocks for use again.
//!
//! The interpreter makes and drops a tuple or a list for nearly every move, and WebAssembly's usual allocator takes
//! longer over each than the move does.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

/// The sizes of small blocks are multiples of this, and so are their addresses.
const GRAIN: usize = 8;
const LARGEST: usize = 512;
/// At most so many free blocks of one size are kept, so that memory goes back for use in other sizes.
const MOST_KEPT: usize = 256;

/// The free blocks of one size. The first word of each points to the next.
struct FreeList {
    first: Cell<*mut u8>,
    length: Cell<usize>,
}

/// The system's allocator, behind a free list for each small size.
pub struct Recycler([FreeList; LARGEST / GRAIN + 1]);

// SAFETY: without atomics WebAssembly has one thread.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
unsafe impl Sync for Recycler {}

impl Recycler {
    pub const fn new() -> Self {
        Self([const { FreeList { first: Cell::new(ptr::null_mut()), length: Cell::new(0) } }; _])
    }

    /// The list for blocks of this `layout`, if they are small, and the layout in which the system knows them.
    #[inline(always)]
    fn class_of(&self, layout: Layout) -> Option<(&FreeList, Layout)> {
        let grains = layout.size().div_ceil(GRAIN);
        let list = self.0.get(grains).filter(|_| layout.align() <= GRAIN)?;
        Some((list, Layout::from_size_align(grains * GRAIN, GRAIN).ok()?))
    }
}

// SAFETY: every block comes from the system with at least the size and alignment asked for, goes back to it in the
// layout that it came in, and is on a list only while it is free.
unsafe impl GlobalAlloc for Recycler {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match self.class_of(layout) {
            Some((list, _)) if list.length.get() > 0 => {
                let block = list.first.get();
                // SAFETY: `dealloc` wrote that word.
                list.first.set(unsafe { block.cast::<*mut u8>().read() });
                list.length.set(list.length.get() - 1);
                block
            }
            // SAFETY: the size is not zero, by the caller's promise.
            class => unsafe { System.alloc(class.map_or(layout, |(_, rounded)| rounded)) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.class_of(layout) {
            Some((list, _)) if list.length.get() < MOST_KEPT => {
                // SAFETY: the block is ours again, and a grain holds a pointer.
                unsafe { block.cast::<*mut u8>().write(list.first.replace(block)) };
                list.length.set(list.length.get() + 1);
            }
            // SAFETY: `alloc` had the block from the system in this layout.
            class => unsafe { System.dealloc(block, class.map_or(layout, |(_, rounded)| rounded)) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `block` has `layout`, and that `size` is valid with its alignment.
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            if self.class_of(layout).or(self.class_of(wanted)).is_none() {
                // The system may grow a large block where it lies.
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(wanted);
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each block is filled with one byte, and a plain list of the live blocks says what each must still hold.
    #[test]
    fn live_blocks_are_aligned_and_keep_their_bytes() {
        let (recycler, mut live, mut seed) = (Recycler::new(), Vec::<(*mut u8, Layout, u8)>::new(), 1_u64);
        let mut below = |bound: usize| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) as usize % bound
        };
        for step in 0..200_000 {
            // Long spells of growth and of shrinking fill the lists and empty them.
            let grows = live.is_empty() || below(4) < if step / 20_000 % 2 == 0 { 3 } else { 1 };
            let size = 1 + if below(2) == 0 { below(24) } else { below(2 * LARGEST) };
            // SAFETY: each block is used within its layout, and freed once.
            unsafe {
                let (block, layout) = if grows {
                    let layout = Layout::from_size_align(size, 1 << below(6)).unwrap();
                    (recycler.alloc(layout), layout)
                } else {
                    let (block, layout, byte) = live.swap_remove(below(live.len()));
                    let holds = |block, size| {
                        std::slice::from_raw_parts(block, size).iter().all(|&held: &u8| held == byte)
                    };
                    assert!(holds(block, layout.size()));
                    if below(4) > 0 {
                        recycler.dealloc(block, layout);
                        continue;
                    }
                    let block = recycler.realloc(block, layout, size);
                    assert!(holds(block, size.min(layout.size())));
                    (block, Layout::from_size_align(size, layout.align()).unwrap())
                };
                assert!(!block.is_null() && block.addr().is_multiple_of(layout.align()));
                block.write_bytes(step as u8, layout.size());
                live.push((block, layout, step as u8));
            }
        }
    }
}
