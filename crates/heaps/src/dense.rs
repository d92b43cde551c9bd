//! Values by the definition: the mex over every move. It takes time in proportion to the heap.

use grundy_core::scan::{Lane, Scanner, Sums};

use crate::HeapGame;
use crate::solver::Overflow;
use crate::workers::Workers;

/// How many heaps one thread looks ahead.
const SHARE: usize = 8;
/// How many threads look ahead at most. The further they do, the more often it is in vain.
const LOOKOUTS: usize = 8;

pub(crate) struct Dense<'a> {
    game: &'a HeapGame,
    scanner: Scanner,
    /// `taken[v] == n` if heap `n` has a move of value `v` that splits nothing. It is long enough for the
    /// mex of such moves; a game that splits heaps makes it longer.
    taken: Vec<usize>,
    /// For each thread, lower bounds on its share of the coming values.
    lookouts: Vec<(Scanner, [u32; SHARE])>,
}

impl<'a> Dense<'a> {
    pub fn new(game: &'a HeapGame) -> Self {
        Self { game, scanner: Scanner::default(), taken: vec![0], lookouts: Vec::new() }
    }

    /// Roughly how many cycles a heap of this size takes.
    pub fn cost(&self, heap: usize) -> usize {
        10 + 2 * self.game.shrinks.len() + self.game.splits.len() * (heap.min(4000) + heap / 8)
    }

    /// Appends values until there are `len`.
    pub fn extend<T: Lane>(
        &mut self,
        values: &mut Vec<T>,
        len: usize,
        workers: &Workers,
    ) -> Result<(), Overflow> {
        let cycles = self.cost(values.len()) * SHARE * 2;
        let threads = if self.game.splits.is_empty() { 1 } else { workers.sharing(cycles).min(LOOKOUTS) };
        if threads == 1 {
            return (values.len()..len).try_for_each(|_| self.push(values, None));
        }
        self.lookouts.resize_with(threads, Default::default);
        workers.enter(cycles, || {
            while values.len() < len {
                let (game, start, known) = (self.game, values.len(), &**values);
                // Splits whose smaller heap is at least `near` need none of the coming values.
                let near = threads * SHARE;
                workers.each(cycles, &mut self.lookouts, |thread, (scanner, bounds)| {
                    for (heap, bound) in (start + thread * SHARE..len).zip(bounds) {
                        *bound = scanner.mex(&runs(game, known, heap, near..heap), |_| false);
                    }
                });
                for i in 0..near.min(len - start) {
                    self.push(values, Some((near, self.lookouts[i / SHARE].1[i % SHARE])))?;
                }
            }
            Ok(())
        })
    }

    /// Appends one value. `ahead` may give a size `near`, and the mex of the splits that leave no heap below it.
    fn push<T: Lane>(&mut self, values: &mut Vec<T>, ahead: Option<(usize, u32)>) -> Result<(), Overflow> {
        let (game, heap) = (self.game, values.len());
        if game.clears.binary_search(&heap).is_ok() {
            self.taken[0] = heap;
        }
        for take in game.shrinks.iter().take_while(|&&take| take < heap) {
            let value = values[heap - take].into() as usize;
            if value >= self.taken.len() {
                self.taken.resize(value + 1, 0);
            }
            self.taken[value] = heap;
        }
        let taken = |value: u32| self.taken.get(value as usize) == Some(&heap);
        let mex = if game.splits.is_empty() {
            self.taken.iter().take_while(|&&by| by == heap).count() as u32
        } else if let Some((near, bound)) = ahead {
            let seen = |value| value < bound || taken(value);
            match self.scanner.mex(&runs(game, values, heap, 1..near), seen) {
                mex if mex == bound => bound,
                _ => self.scanner.mex(&runs(game, values, heap, 1..heap), seen),
            }
        } else {
            self.scanner.mex(&runs(game, values, heap, 1..heap), taken)
        };
        values.push(T::try_from(mex).map_err(|_| Overflow)?);
        Ok(())
    }
}

fn runs<'a, T: Lane>(
    game: &HeapGame,
    values: &'a [T],
    heap: usize,
    smaller: std::ops::Range<usize>,
) -> Vec<Sums<'a, T>> {
    game.splits.iter().map(|&take| game.sums(values, heap.saturating_sub(take), smaller.clone())).collect()
}
