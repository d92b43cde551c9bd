//! Guesses that every coming heap is common, which takes time in proportion to the number of rare heaps.
//!
//! The guess for a heap is the least common value that none of its moves has. Common values go by their
//! [rank](Space::rank), so that is a plain mex of ranks.

use fearless_simd::{Level, dispatch};
use grundy_core::scan::Lane;

use crate::HeapGame;
use crate::diagonals::{Diagonal, Diagonals, PADDING, RARE};
use crate::space::Space;
use crate::workers::Workers;

/// Ranks that no rare heap pairs with any more are dropped in lots of at least this many.
const STALE: usize = 1 << 12;
/// The gaps between rare heaps vary widely, so the mean of this many is taken.
const RECENT_GAPS: usize = 8;
/// A heap whose rank is past the words that vectors collect is slow, so only one in this many may be.
const OUTLIERS: usize = 32;

pub(crate) struct Sparse<'a> {
    game: &'a HeapGame,
    space: Space,
    /// The rare heaps, ascending. Each is the diagonal of the splits that leave it and take nothing.
    rare: Vec<Diagonal>,
    /// Heap `n` has its rank at `n + PADDING - dropped`.
    ranks: Vec<u32>,
    dropped: usize,
}

impl<'a> Sparse<'a> {
    pub fn new<T: Lane>(game: &'a HeapGame, space: Space, values: &[T]) -> Self {
        let mut sparse = Self { game, space, rare: Vec::new(), ranks: vec![RARE; PADDING + 1], dropped: 0 };
        sparse.append(values);
        sparse
    }

    pub fn space(&self) -> Space {
        self.space
    }

    /// How many heaps are rare, not counting 0.
    pub fn rare_heaps(&self) -> usize {
        self.rare.len()
    }

    /// The mean distance between the last few rare heaps.
    pub fn gap(&self) -> usize {
        (self.len() - self.rare.iter().rev().nth(RECENT_GAPS - 1).map_or(0, |rare| rare.back)) / RECENT_GAPS
    }

    /// Whether a new rare heap needs ranks that were dropped. Then nothing more can be guessed.
    pub fn is_spent(&self) -> bool {
        self.rare.last().is_some_and(|rare| rare.back + PADDING > self.ranks.len())
    }

    /// The number of heaps seen.
    fn len(&self) -> usize {
        self.ranks.len() + self.dropped - PADDING
    }

    /// Forgets the guesses from `heap` on.
    pub fn retract(&mut self, heap: usize) {
        self.ranks.truncate(heap + PADDING - self.dropped);
    }

    /// Takes in those of `values` that were not guessed here.
    pub fn append<T: Lane>(&mut self, values: &[T]) {
        for (heap, &value) in values.iter().enumerate().skip(self.len()) {
            let (rank, is_rare) = (self.space.rank(value.into()), self.space.is_rare(value.into(), heap));
            self.ranks.push(if is_rare { rank | RARE } else { rank });
            if is_rare {
                self.rare.push(Diagonal { back: heap, rank });
            }
        }
    }

    /// Appends guesses until there are `len` values, or one does not fit their type.
    pub fn guess<T: Lane>(&mut self, values: &mut Vec<T>, len: usize, workers: &Workers) {
        self.drop_stale();
        let (first, start) = (self.ranks.len(), values.len());
        Diagonals::new(self.game, self.space, &self.rare, self.words()).extend(
            &mut self.ranks,
            len - start,
            workers,
        );
        let ranks = &self.ranks[first..];
        let highest = dispatch!(Level::new(), _ => ranks.iter().fold(0, |highest, &rank| rank.max(highest)));
        let common = |rank, heap| T::try_from(self.space.common(rank, heap)).ok();
        let of_rank: Vec<_> =
            (0..=highest).map_while(|rank| Some([common(rank, 0)?, common(rank, 1)?])).collect();
        let fitting = match highest as usize {
            highest if highest < of_rank.len() => ranks.len(),
            _ => ranks.iter().take_while(|&&rank| (rank as usize) < of_rank.len()).count(),
        };
        values.extend(
            ranks.iter().zip(start..start + fitting).map(|(&rank, heap)| of_rank[rank as usize][heap % 2]),
        );
        self.retract(values.len());
    }

    /// How many words of 32 bits hold nearly all recent ranks.
    fn words(&self) -> usize {
        let mut recent: Vec<_> = self.ranks.iter().rev().take(PADDING).map(|rank| rank & !RARE).collect();
        let (_, &mut high, _) = recent.select_nth_unstable(PADDING - PADDING / OUTLIERS);
        (high / u32::BITS) as usize + 1
    }

    fn drop_stale(&mut self) {
        let live = self.rare.last().map_or(0, |rare| rare.back) + PADDING;
        let stale = self.ranks.len().saturating_sub(live);
        if stale > STALE.max(live) {
            self.ranks.drain(..stale);
            self.dropped += stale;
        }
    }
}
