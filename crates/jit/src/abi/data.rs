//! The constants that generated code points into.

use super::context::SLACK;
use super::types::Ty;

/// Memory whose addresses are in generated code, which must not outlive it.
#[derive(Debug, Default)]
pub struct Data {
    words: Vec<Box<[u64]>>,
    #[allow(clippy::vec_box, reason = "code holds the address of each, so none may move")]
    types: Vec<Box<Ty>>,
}

impl Data {
    /// The address of `words`, with slack after them.
    pub fn keep(&mut self, mut words: Vec<u64>) -> *mut u64 {
        words.resize(words.len() + SLACK, 0);
        self.words.push(words.into());
        self.words.last_mut().expect("just pushed").as_mut_ptr()
    }

    /// The address of `ty`, for the run time to read words by.
    pub fn describe(&mut self, ty: Ty) -> *const Ty {
        self.types.push(ty.into());
        &raw const **self.types.last().expect("just pushed")
    }
}
