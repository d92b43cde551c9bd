//! Guesses that every coming heap is common, which takes time in proportion to the number of rare heaps.
//!
//! The guess for a heap is the least common value that none of its moves has. Common values go by their
//! [rank](Space::rank), and sets of them are words of 32 bits. Splits that leave the same rare heap, from
//! consecutive heaps, read consecutive ranks, so a tile of heaps is done at once:
//!
//! | the rare heap is | its partners are known | so they are read |
//! | --- | --- | --- |
//! | `SPAN` or larger | before the span begins | by all threads, for the whole span |
//! | `TILE` or larger | before the tile begins | by vectors, for the whole tile |
//! | smaller | just in time | one by one |

use fearless_simd::{Level, dispatch};
use grundy_core::scan::Lane;

use crate::HeapGame;
use crate::space::Space;
use crate::workers::Workers;

const STRIP: usize = 8;
const TILE: usize = 32;
const SPAN: usize = 1024;
/// Games that take more tokens than this in a move are left to the dense solver.
pub(crate) const LARGEST_TAKE: usize = 128;
/// Ranks are kept for this many heaps below 1, so that a tile may reach there.
const PADDING: usize = 256;
/// Set in the rank of a rare heap, which puts it, and its xor with any plain rank, outside every set.
const RARE: u32 = 1 << 31;
/// Ranks that no rare heap pairs with any more are dropped in lots of at least this many.
const STALE: usize = 1 << 17;

/// The moves from each heap `n` whose value has the rank `ranks[n - back] ^ rank`.
#[derive(Clone, Copy)]
struct Diagonal {
    back: usize,
    rank: u32,
}

pub(crate) struct Sparse<'a> {
    game: &'a HeapGame,
    space: Space,
    /// The rare heaps, ascending. Each is the diagonal of the splits that leave it and take nothing.
    rare: Vec<Diagonal>,
    /// Heap `n` has its rank at `n + PADDING - dropped`.
    ranks: Vec<u32>,
    dropped: usize,
    level: Level,
}

impl<'a> Sparse<'a> {
    pub fn new<T: Lane>(game: &'a HeapGame, space: Space, values: &[T]) -> Self {
        let mut sparse = Self {
            game,
            space,
            rare: Vec::new(),
            ranks: vec![RARE; PADDING + 1],
            dropped: 0,
            level: Level::new(),
        };
        sparse.catch_up(values);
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
        (self.len() - self.rare.iter().rev().nth(3).map_or(0, |rare| rare.back)) / 4
    }

    /// The number of heaps seen.
    fn len(&self) -> usize {
        self.ranks.len() + self.dropped - PADDING
    }

    /// Forgets the guesses from `heap` on.
    pub fn retract(&mut self, heap: usize) {
        self.ranks.truncate(heap + PADDING - self.dropped);
    }

    /// Takes in the values that were found some other way.
    pub fn catch_up<T: Lane>(&mut self, values: &[T]) {
        for (heap, &value) in values.iter().enumerate().skip(self.len()) {
            let rank = self.space.rank(value.into());
            if !self.space.is_rare(value.into(), heap) {
                self.ranks.push(rank);
            } else if self.dropped == 0 {
                self.ranks.push(rank | RARE);
                self.rare.push(Diagonal { back: heap, rank });
            } else {
                // The new rare heap pairs with the smallest heaps again.
                self.ranks = Vec::new();
                *self = Self::new(self.game, self.space, values);
                return;
            }
        }
    }

    /// Appends guesses until there are `len` values, or one does not fit.
    pub fn guess<T: Lane>(&mut self, values: &mut Vec<T>, len: usize, workers: &Workers) {
        self.drop_stale();
        let (first, start) = (self.ranks.len(), values.len());
        let near = self.near();
        let words = self.words();
        // Tiles in front of the span, for the heaps that its first moves reach by taking tokens.
        let lead = self.game.splits.last().map_or(0, |take| take.div_ceil(TILE));
        let distant = self.rare.partition_point(|rare| rare.back < SPAN);
        let cost = (self.rare.len() - distant) * words * 4;
        let mut sets = Vec::new();
        workers.enter(cost * (len - start).min(SPAN) / TILE, || {
            while self.len() < len {
                let (at, heaps) = (self.ranks.len(), SPAN.min(len - self.len()));
                let tiles = lead + heaps.div_ceil(TILE);
                sets.clear();
                sets.resize(words * tiles, [0; TILE]);
                if cost > 0 {
                    workers.each(cost * tiles, &mut sets, |i, set| {
                        let (word, tile) = (i / tiles, at + i % tiles * TILE - lead * TILE);
                        dispatch!(self.level, _ => gather(&self.ranks, tile, &self.rare[distant..], word, set));
                    });
                }
                self.ranks.resize(at + heaps.next_multiple_of(TILE), 0);
                dispatch!(self.level, _ => self.fill(at, lead, &near, distant, &mut sets, words));
                self.ranks.truncate(at + heaps);
            }
        });
        let (space, ranks) = (self.space, &self.ranks[first..]);
        let limit: u32 = (!T::default()).into();
        let fitting = match ranks.iter().copied().max() {
            Some(rank) if rank > limit / 2 => ranks.iter().take_while(|&&rank| rank <= limit / 2).count(),
            _ => ranks.len(),
        };
        values.resize(start + fitting, T::default());
        dispatch!(self.level, _ => for (i, (value, &rank)) in values[start..].iter_mut().zip(ranks).enumerate() {
            *value = T::try_from(space.common(rank, start + i) & limit).unwrap_or_default();
        });
    }

    /// Guesses the ranks from index `start` to the end. `sets` holds, word by word and then tile by tile, the
    /// common values of the splits that take nothing, as far as the `distant` rare heaps give them.
    #[inline(always)]
    fn fill(
        &mut self,
        start: usize,
        lead: usize,
        near: &[Diagonal],
        distant: usize,
        sets: &mut [[u32; TILE]],
        words: usize,
    ) {
        let far = self.rare.partition_point(|rare| rare.back < TILE);
        let (close, adjacent) = near.split_at(near.partition_point(|near| near.back >= STRIP));
        let tiles = sets.len() / words;
        let mut options = vec![[0; TILE]; words];
        for tile in 0..tiles {
            let at = start + tile * TILE - lead * TILE;
            for word in 0..words {
                gather(&self.ranks, at, &self.rare[far..distant], word, &mut sets[word * tiles + tile]);
            }
            if tile < lead {
                continue;
            }
            for (word, options) in options.iter_mut().enumerate() {
                *options = [0; TILE];
                for take in &self.game.splits {
                    let splits = &sets.as_flattened()[(word * tiles + tile) * TILE - take..][..TILE];
                    options.iter_mut().zip(splits).for_each(|(options, splits)| *options |= splits);
                }
            }
            for strip in (0..TILE).step_by(STRIP) {
                for (word, options) in options.iter_mut().enumerate() {
                    gather(
                        &self.ranks,
                        at + strip,
                        close,
                        word,
                        &mut options.as_chunks_mut::<STRIP>().0[strip / STRIP],
                    );
                }
                for lane in strip..strip + STRIP {
                    let earlier = &self.ranks[..at + lane];
                    let mut word = 0;
                    self.ranks[at + lane] = loop {
                        let mut set = match options.get(word) {
                            Some(options) => options[lane],
                            None => {
                                beyond(earlier, &[0], close, word)
                                    | beyond(earlier, &self.game.splits, &self.rare[far..], word)
                            }
                        };
                        for near in adjacent {
                            set |= bit(earlier[earlier.len() - near.back] ^ near.rank, word);
                        }
                        if set != u32::MAX {
                            break word as u32 * 32 + set.trailing_ones();
                        }
                        word += 1;
                    };
                }
            }
        }
    }

    /// The moves that leave one heap, or a rare heap below `TILE`. Those that wait for the latest guess come last.
    fn near(&self) -> Vec<Diagonal> {
        let alternates = self.space.flipped != [false; 2];
        let shrinks = (self.game.shrinks.iter())
            .map(|&back| Diagonal { back, rank: if alternates && back % 2 == 1 { RARE } else { 0 } });
        let splits = self.rare.iter().take_while(|rare| rare.back < TILE).flat_map(|&rare| {
            self.game.splits.iter().map(move |take| Diagonal { back: rare.back + take, ..rare })
        });
        let mut near: Vec<_> = shrinks.chain(splits).collect();
        near.sort_unstable_by_key(|near| std::cmp::Reverse(near.back));
        near
    }

    /// How many words hold nearly all recent ranks. For the few others, further words are found heap by heap.
    fn words(&self) -> usize {
        let mut recent: Vec<_> = self.ranks.iter().rev().take(PADDING).map(|rank| rank & !RARE).collect();
        *recent.select_nth_unstable(PADDING - PADDING / 32).1 as usize / 32 + 1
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

/// The bit of `rank` in this word of a set, if it has one there.
#[inline(always)]
fn bit(rank: u32, word: usize) -> u32 {
    let place = rank ^ (word as u32 * 32);
    std::hint::select_unpredictable(place < 32, 1u32.wrapping_shl(place), 0)
}

/// Adds `diagonals` to one word of the sets of the tile at index `at`.
#[inline(always)]
fn gather<const N: usize>(
    ranks: &[u32],
    at: usize,
    diagonals: &[Diagonal],
    word: usize,
    sets: &mut [u32; N],
) {
    let mut sum = *sets;
    for diagonal in diagonals {
        let ranks = &ranks[at - diagonal.back..][..N];
        for lane in 0..N {
            sum[lane] |= bit(ranks[lane] ^ diagonal.rank, word);
        }
    }
    *sets = sum;
}

/// One word of the set of the heap after `earlier`, from the splits that leave one of the `rare` heaps.
#[cold]
fn beyond(earlier: &[u32], takes: &[usize], rare: &[Diagonal], word: usize) -> u32 {
    let splits = |take| rare.iter().map(move |rare| earlier[earlier.len() - take - rare.back] ^ rare.rank);
    takes.iter().flat_map(splits).fold(0, |set, rank| set | bit(rank, word))
}
