//! Freeing the cells that a sweep has left behind, as a contestant keeps only the last rows of a table.
//!
//! How far back moves lead is guessed from samples. A cell that is freed too soon is merely unknown again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Dense, Key};

/// The part of a table that is out of reach, which grows from one end.
#[derive(Debug)]
pub(super) struct Wake {
    /// No move leads further than this many keys.
    reach: u64,
    rising: bool,
    /// The keys that have been freed.
    length: AtomicU64,
}

impl Wake {
    pub(super) fn new(reach: u64, rising: bool) -> Self {
        Self { reach, rising, length: 0.into() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.length.load(Relaxed) == 0
    }

    /// Frees the pages that no move from `front` or a later key leads to.
    pub(super) fn follow(&self, table: &Dense, front: Key) {
        let (bound, page) = (table.bound(), table.page());
        let length = if self.rising {
            front.saturating_sub(self.reach) / page * page
        } else {
            bound.saturating_sub((front + self.reach).next_multiple_of(page))
        };
        let before = self.length.fetch_max(length, Relaxed);
        if length > before {
            table.forget(if self.rising { before..length } else { bound - length..bound - before });
        }
    }
}
