//! The constants that generated code points into.

use std::sync::Arc;

use grundy_core::Array;

use super::context::SLACK;
use super::types::Ty;

/// Small constants share blocks of this many words, since a table of a million lists is two million of them.
const BLOCK: usize = 1 << 10;

/// Memory whose addresses are in generated code, which must not outlive it.
#[derive(Debug, Default)]
pub struct Data {
    tables: Vec<Vec<u64>>,
    blocks: Vec<Vec<u64>>,
    /// The words of the last block that are taken.
    taken: usize,
    #[allow(clippy::vec_box, reason = "code holds the address of each, so none may move")]
    types: Vec<Box<Ty>>,
    shared: Vec<Arc<Data>>,
    arrays: Vec<Arc<Array<u64>>>,
}

impl Data {
    /// The address of so many zeros, with slack after them.
    pub fn allocate(&mut self, words: usize) -> *mut u64 {
        if self.blocks.last().is_none_or(|block| self.taken + words + SLACK > block.len()) {
            self.blocks.push(vec![0; BLOCK.max(words + SLACK)]);
            self.taken = 0;
        }
        let address = self.blocks.last_mut().expect("there is one").as_mut_ptr().wrapping_add(self.taken);
        self.taken += words;
        address
    }

    /// The address of `words`, with slack after them.
    pub fn keep(&mut self, mut words: Vec<u64>) -> *mut u64 {
        words.resize(words.len() + SLACK, 0);
        let address = words.as_mut_ptr();
        self.tables.push(words);
        address
    }

    /// Keeps `other` for as long as this lasts.
    pub fn share(&mut self, other: Arc<Self>) {
        self.shared.push(other);
    }

    /// Keeps `array` for as long as this lasts.
    pub fn hold(&mut self, array: Arc<Array<u64>>) {
        self.arrays.push(array);
    }

    /// The `length` words at `address`, if they lie here.
    pub fn words_at(&self, address: usize, length: usize) -> Option<&[u64]> {
        let arrays = self.arrays.iter().map(|array| &array[..]);
        let own = self.blocks.iter().map(Vec::as_slice).chain(arrays).find_map(|block| {
            block.get(address.checked_sub(block.as_ptr().addr())? / size_of::<u64>()..)?.get(..length)
        });
        own.or_else(|| self.shared.iter().find_map(|other| other.words_at(address, length)))
    }

    /// The address of `ty`, for the run time to read words by.
    pub fn describe(&mut self, ty: Ty) -> *const Ty {
        self.types.push(ty.into());
        &raw const **self.types.last().expect("just pushed")
    }
}
