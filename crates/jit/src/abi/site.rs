//! Names for places in the rules.

use std::hash::{BuildHasher, Hash};

/// A place in the rules, with the inlined calls that lead to it. It is the same in every pass, so facts are
/// kept by it. All the lists or sets that one site makes have one representation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site(u64);

impl Site {
    /// Makes the lists and sets that belong to the interpreter, which generated code reads from a copy.
    pub const CONSTANT: Self = Self(0);
    /// Makes a list or set that is about to be given to the interpreter for good.
    pub const GIVEN: Self = Self(1);
    /// Where a function's code begins.
    pub const ENTRY: Self = Self(2);

    /// The site one `step` further in.
    #[must_use]
    pub fn then(self, step: impl Hash) -> Self {
        Self(foldhash::quality::FixedState::with_seed(self.0).hash_one(step))
    }
}
