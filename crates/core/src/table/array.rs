//! Plain numbers in [`Pages`].
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;

use super::pages::Pages;
use crate::{Limits, Stop};

/// A large array of numbers, in huge pages if it can be. It dereferences to a slice.
#[derive(Debug)]
pub struct Array<T = u32> {
    pages: Pages,
    length: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Array<T> {
    /// An array of so many zeros, if the limits leave room for it. Most of them should soon be used.
    pub fn zeroed(length: usize, limits: &Limits) -> Result<Self, Stop> {
        const { assert!(align_of::<T>() <= align_of::<AtomicU64>()) };
        let bytes = (length as u64).saturating_mul(size_of::<T>() as u64);
        Ok(Self { pages: Pages::to_fill(bytes, limits)?, length, item: PhantomData })
    }

    pub(crate) fn extend(
        &mut self,
        more: impl ExactSizeIterator<Item = T>,
        limits: &Limits,
    ) -> Result<(), Stop> {
        let (old, length) = (self.length, self.length + more.len());
        let bytes = size_of::<T>() * length;
        if bytes > self.pages.bytes() && self.pages.remap(2 * bytes, limits).is_none() {
            let mut larger =
                Self { pages: Pages::zeroed(2 * bytes as u64, limits)?, length, item: PhantomData };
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
        unsafe { std::slice::from_raw_parts(self.pages.address().cast(), self.length) }
    }
}

impl<T: Pod> std::ops::DerefMut for Array<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`.
        unsafe { std::slice::from_raw_parts_mut(self.pages.address().cast(), self.length) }
    }
}
