//! Values by the definition: the mex over every move. It takes time in proportion to the heap.
//!
//! The splits of so many tokens have the same values whatever was taken first, so each such set serves several
//! heaps. Most of it needs none of the latest values, so threads work out a batch of sets ahead.

use grundy_core::scan::{Lane, Scanner};

use crate::HeapGame;
use crate::solver::Overflow;
use crate::workers::Workers;

/// How many sets make one thread's share of a batch.
const SHARE: usize = 16;
/// Roughly the cycles for a heap, for each way to shrink it, and for each way to split it.
const HEAP_CYCLES: usize = 10;
const SHRINK_CYCLES: usize = 2;
const SPLIT_CYCLES: usize = 100;
/// Up to this many tokens a scan marks its pairs one by one, at a cycle a token. Its sieve does this many in one.
const MARKED_TOKENS: usize = 4000;
const SIFTED_TOKENS: usize = 8;
/// The mean of so many of the latest values is taken as typical.
const RECENT: u32 = 8;

pub(crate) struct Dense<'a> {
    game: &'a HeapGame,
    /// `taken[v] == n` if heap `n` has a move of value `v` that splits nothing.
    taken: Vec<usize>,
    /// The values of splits, by tokens: the sets that heap `next` shares with earlier heaps, then a batch.
    sets: Vec<Scanner>,
    next: usize,
}

impl<'a> Dense<'a> {
    pub fn new(game: &'a HeapGame) -> Self {
        Self { game, taken: vec![0], sets: Vec::new(), next: 0 }
    }

    /// Roughly how many cycles a heap of this size takes.
    pub fn cost(&self, heap: usize) -> usize {
        let splits =
            if self.game.splits.is_empty() { 0 } else { heap.min(MARKED_TOKENS) + heap / SIFTED_TOKENS };
        HEAP_CYCLES + SHRINK_CYCLES * self.game.shrinks.len() + SPLIT_CYCLES * self.game.splits.len() + splits
    }

    /// Appends values until there are `len`.
    pub fn extend<T: Lane>(
        &mut self,
        values: &mut Vec<T>,
        len: usize,
        workers: &Workers,
    ) -> Result<(), Overflow> {
        let game = self.game;
        let Some((&least, &most)) = game.splits.first().zip(game.splits.last()) else {
            return (values.len()..len).try_for_each(|heap| {
                self.mark_takes(values);
                push(values, self.untaken(heap, 0))
            });
        };
        let cycles = 2 * SHARE * self.cost(values.len());
        let shared = most - least;
        let batch = SHARE * workers.sharing(cycles);
        self.sets.resize_with(shared + batch, Scanner::default);
        if self.next != values.len() {
            self.sets.iter_mut().for_each(Scanner::clear);
        }
        self.next = len;
        workers.enter(cycles, || {
            while values.len() < len {
                let (start, heaps) = (values.len(), batch.min(len - values.len()));
                // A set that serves several heaps will be asked about values past its own mex.
                let typical =
                    values.iter().rev().take(RECENT as usize).map(|&value| value.into() / RECENT).sum();
                workers.each(cycles, &mut self.sets[shared..][..heaps], |i, set| {
                    let far = game.sums(values, (start + i).saturating_sub(least), batch..usize::MAX);
                    set.clear();
                    set.next_missing(&[far], if shared > 0 { typical } else { 0 });
                });
                for i in 0..heaps {
                    self.sets[shared + i].add(game.sums(values, (start + i).saturating_sub(least), 1..batch));
                    let mex = self.mex(values, i + most);
                    push(values, mex)?;
                }
                self.sets.rotate_left(heaps);
            }
            Ok(())
        })
    }

    /// The value of the next heap. The set of its splits that take `k` tokens is at `place - k`.
    fn mex<T: Lane>(&mut self, values: &[T], place: usize) -> u32 {
        let (game, heap) = (self.game, values.len());
        self.mark_takes(values);
        let runs: Vec<_> = game
            .splits
            .iter()
            .map(|&take| game.sums(values, heap.saturating_sub(take), 1..usize::MAX))
            .collect();
        let mut mex = 0;
        loop {
            let candidate = self.untaken(heap, mex);
            mex = (game.splits.iter().zip(&runs))
                .fold(candidate, |mex, (take, &run)| self.sets[place - take].next_missing(&[run], mex));
            if mex == candidate {
                return mex;
            }
        }
    }

    fn mark_takes<T: Lane>(&mut self, values: &[T]) {
        let heap = values.len();
        if self.game.clears.binary_search(&heap).is_ok() {
            self.taken[0] = heap;
        }
        for take in self.game.shrinks.iter().take_while(|&&take| take < heap) {
            let value = values[heap - take].into() as usize;
            if value >= self.taken.len() {
                self.taken.resize(value + 1, 0);
            }
            self.taken[value] = heap;
        }
    }

    /// The least value from `from` on that `heap` cannot reach without splitting.
    fn untaken(&self, heap: usize, from: u32) -> u32 {
        from + self.taken.iter().skip(from as usize).take_while(|&&by| by == heap).count() as u32
    }
}

fn push<T: Lane>(values: &mut Vec<T>, value: u32) -> Result<(), Overflow> {
    values.push(T::try_from(value).map_err(|_| Overflow)?);
    Ok(())
}
