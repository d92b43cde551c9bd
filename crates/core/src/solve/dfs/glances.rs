//! How many moves to try before all are listed. One that wins spares the rest.
//!
//! Moves that are listed together are looked up together, which hides their misses of the cache. So the search does
//! not stop after each move, but once, and only where a sample of whole lists shows that to pay.

/// A glance is at 4 moves, or 8, and so on.
const SHORTEST: usize = 4;
const LENGTHS: usize = 16;
/// What a glance costs besides its moves, in moves.
const OVERHEAD: i64 = 6;
/// One position in so many is a sample, and a sample loses its weight over about so many more.
const GAP: u32 = 61;
const MEMORY: i64 = 64;

#[derive(Debug, Default)]
pub(super) struct Glances {
    /// For each length, the moves that it would have spared of late.
    spared: [i64; LENGTHS],
    best: Option<usize>,
    until_sample: u32,
    /// The positions that a glance has decided.
    pub(super) decided: u64,
}

impl Glances {
    /// How many of the next position's moves to look at first, if any.
    #[inline]
    pub(super) fn length(&self) -> Option<usize> {
        self.best.filter(|_| self.until_sample > 0)
    }

    /// Counts a position that has been listed, and says whether it is a sample.
    #[inline]
    pub(super) fn is_sample(&mut self) -> bool {
        let is_sample = self.until_sample == 0;
        self.until_sample = if is_sample { GAP } else { self.until_sample - 1 };
        is_sample
    }

    /// Learns from a sample with so many `moves`, of which that at `first_win` is the first that is known to win.
    #[cold]
    pub(super) fn learn(&mut self, moves: usize, first_win: Option<usize>) {
        let lengths = (0..LENGTHS).map(|doublings| SHORTEST << doublings);
        for (length, spared) in lengths.clone().zip(&mut self.spared) {
            let gain = if first_win.is_some_and(|place| place < length) { moves } else { 0 };
            *spared += gain as i64 - length.min(moves) as i64 - OVERHEAD - *spared / MEMORY;
        }
        let paying = lengths.zip(self.spared).filter(|&(_, spared)| spared > 0);
        self.best = paying.max_by_key(|&(_, spared)| spared).map(|(length, _)| length);
    }
}
