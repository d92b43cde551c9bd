//! Who wins a position of several heaps, and how.

use crate::Sequence;

/// A move in a position of several heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapMove {
    /// The size of the heap that is moved in.
    pub heap: u64,
    /// How many tokens are taken from it.
    pub take: u64,
    /// What it becomes: no heap, one, or two with the smaller first.
    pub leave: Vec<u64>,
}

impl Sequence {
    /// The Grundy value of a position, if every heap's is known. The player to move wins unless it is 0.
    pub fn position_value(&self, heaps: &[u64]) -> Option<u32> {
        heaps.iter().try_fold(0, |sum, &heap| Some(sum ^ self.value(heap)?))
    }

    /// The winning moves, by size of heap; none if a heap's value is unknown. Equal heaps count once.
    ///
    /// A huge heap can have a huge number of them, so they are found as they are asked for.
    pub fn winning_moves(&self, heaps: &[u64]) -> impl Iterator<Item = HeapMove> {
        let sum = self.position_value(heaps).unwrap_or(0);
        let mut heaps = if sum == 0 { Vec::new() } else { heaps.to_vec() };
        heaps.sort_unstable();
        heaps.dedup();
        heaps.into_iter().flat_map(move |heap| self.moves_to(heap, self.known(heap) ^ sum))
    }

    fn moves_to(&self, heap: u64, value: u32) -> impl Iterator<Item = HeapMove> {
        fn rests(heap: u64, takes: &[usize]) -> impl Iterator<Item = u64> {
            takes.iter().filter_map(move |&take| heap.checked_sub(take as u64))
        }
        let clears =
            rests(heap, &self.game.clears).filter(move |&rest| rest == 0 && value == 0).map(|_| vec![]);
        let shrinks = rests(heap, &self.game.shrinks)
            .filter(move |&rest| rest > 0 && self.known(rest) == value)
            .map(|rest| vec![rest]);
        let splits = rests(heap, &self.game.splits).flat_map(move |rest| {
            self.splits_to(rest, value).map(move |smaller| vec![smaller, rest - smaller])
        });
        (clears.chain(shrinks).chain(splits)).map(move |leave| HeapMove {
            heap,
            take: heap - leave.iter().sum::<u64>(),
            leave,
        })
    }

    /// The smaller heaps of the splits of `tokens` that have this value.
    fn splits_to(&self, tokens: u64, value: u32) -> impl Iterator<Item = u64> {
        let after = move |last: u64| {
            // Once both heaps are past the preperiod, a whole period without such a split means there are no more.
            let horizon = self
                .period()
                .map_or(u64::MAX, |period| last.max(period.preperiod as u64) + period.period as u64);
            (last + 1..=horizon.min(self.game.half(tokens)))
                .find(|&smaller| self.known(smaller) ^ self.known(tokens - smaller) == value)
        };
        std::iter::successors(after(0), move |&last| after(last))
    }

    fn known(&self, heap: u64) -> u32 {
        self.value(heap).expect("a heap is known if a larger one is")
    }
}
