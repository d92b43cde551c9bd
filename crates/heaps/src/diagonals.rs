//! The mex of ranks over the moves that can have a common value, for many heaps at once.
//!
//! Splits that leave the same rare heap, from consecutive heaps, leave consecutive partners: a diagonal of
//! the table of moves, which vectors can read. Each lane collects one heap's set of ranks, 32 bits at a time.
//! A diagonal can be read only as far as its partners are known, so the closer they are, the fewer heaps are
//! done together:
//!
//! | tier | heaps done together | by |
//! | --- | --- | --- |
//! | distant | a span | all threads |
//! | far | a tile | several vectors |
//! | close | a strip | one vector |
//! | adjacent | one | scalar code |

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};

use crate::HeapGame;
use crate::space::Space;
use crate::workers::Workers;

/// Enough heaps to be worth sharing among threads.
const SPAN: usize = 1024;
/// As many sets as stay in vector registers, and as one vector of 256 bits holds.
const TILE: usize = 32;
const STRIP: usize = 8;
/// Roughly the cycles that it takes to add one diagonal to one word of a tile's sets.
const GATHER_CYCLES: usize = 5;
/// Games that take more tokens than this in a move are left to the dense solver.
pub(crate) const LARGEST_TAKE: usize = 128;
/// There are ranks for this many heaps before the first that any diagonal needs, so that a tile may reach there.
pub(crate) const PADDING: usize = 2 * LARGEST_TAKE;
/// Set in the rank of a rare heap, which puts it, and its xor with any plain rank, outside every set.
pub(crate) const RARE: u32 = 1 << 31;

/// The moves from each heap `n` whose value has the rank `ranks[n - back] ^ rank`.
#[derive(Clone, Copy)]
pub(crate) struct Diagonal {
    pub back: usize,
    pub rank: u32,
}

pub(crate) struct Diagonals<'a> {
    /// The distant and the far tier stand for splits that take nothing. Their sets are shifted by each of these.
    takes: &'a [usize],
    distant: &'a [Diagonal],
    far: &'a [Diagonal],
    close: Vec<Diagonal>,
    adjacent: Vec<Diagonal>,
    /// How many words of each set vectors collect. A heap that needs more gets them by itself.
    words: usize,
}

impl<'a> Diagonals<'a> {
    pub fn new(game: &'a HeapGame, space: Space, rare: &'a [Diagonal], words: usize) -> Self {
        let (rest, distant) = rare.split_at(rare.partition_point(|rare| rare.back < SPAN));
        let (small, far) = rest.split_at(rest.partition_point(|rare| rare.back < TILE));
        // Where parity counts, a value that is common for one heap is rare for the next.
        let flip = |take| if space.flipped != [false; 2] && take % 2 == 1 { RARE } else { 0 };
        let shrinks = game.shrinks.iter().map(|&take| Diagonal { back: take, rank: flip(take) });
        let splits = (small.iter()).flat_map(|&rare| {
            game.splits.iter().map(move |take| Diagonal { back: rare.back + take, ..rare })
        });
        let (close, mut adjacent): (_, Vec<_>) = shrinks.chain(splits).partition(|near| near.back >= STRIP);
        // Those that wait for the latest guess come last.
        adjacent.sort_unstable_by_key(|near| Reverse(near.back));
        Self { takes: &game.splits, distant, far, close, adjacent, words }
    }

    /// Appends the ranks of so many more heaps.
    pub fn extend(&self, ranks: &mut Vec<u32>, heaps: usize, workers: &Workers) {
        let level = Level::new();
        let end = ranks.len() + heaps;
        // Tiles in front of a span, for the heaps that its first moves reach by taking tokens.
        let lead = self.takes.last().map_or(0, |take| take.div_ceil(TILE));
        let tile_cycles = GATHER_CYCLES * self.distant.len() * self.words;
        let mut sets = Vec::new();
        workers.enter(tile_cycles * heaps.min(SPAN) / TILE, || {
            while ranks.len() < end {
                let origin = ranks.len() - lead * TILE;
                let tiles = lead + SPAN.min(end - ranks.len()).div_ceil(TILE);
                sets.clear();
                sets.resize(self.words * tiles, [0; TILE]);
                workers.each(tile_cycles * tiles, &mut sets, |i, sets| {
                    dispatch!(level, _ => gather(ranks, origin + i % tiles * TILE, self.distant, i / tiles, sets));
                });
                ranks.resize(origin + tiles * TILE, 0);
                dispatch!(level, _ => self.fill_span(ranks, origin, lead, &mut sets));
            }
        });
        ranks.truncate(end);
    }

    /// Finds the ranks of the tiles from index `origin` on, except the first `lead`. `sets` holds what the distant
    /// tier gave them: the first word for every tile, then the second, and so on.
    #[inline(always)]
    fn fill_span(&self, ranks: &mut [u32], origin: usize, lead: usize, sets: &mut [[u32; TILE]]) {
        let tiles = sets.len() / self.words;
        let mut options = vec![[0; TILE]; self.words];
        for tile in 0..tiles {
            let at = origin + tile * TILE;
            for word in 0..self.words {
                gather(ranks, at, self.far, word, &mut sets[word * tiles + tile]);
            }
            if tile < lead {
                continue;
            }
            for (word, options) in options.iter_mut().enumerate() {
                *options = [0; TILE];
                for take in self.takes {
                    let splits = &sets.as_flattened()[(word * tiles + tile) * TILE - take..][..TILE];
                    options.iter_mut().zip(splits).for_each(|(options, splits)| *options |= splits);
                }
            }
            self.fill_tile(ranks, at, &mut options);
        }
    }

    /// Finds the ranks of the tile at index `at`, given what the distant and the far tier add to their sets.
    #[inline(always)]
    fn fill_tile(&self, ranks: &mut [u32], at: usize, options: &mut [[u32; TILE]]) {
        let (close, adjacent) = (&self.close[..], &self.adjacent[..]);
        for strip in 0..TILE / STRIP {
            for (word, options) in options.iter_mut().enumerate() {
                gather(
                    ranks,
                    at + strip * STRIP,
                    close,
                    word,
                    &mut options.as_chunks_mut::<STRIP>().0[strip],
                );
            }
            for lane in strip * STRIP..(strip + 1) * STRIP {
                let earlier = &ranks[..at + lane];
                let mut word = 0;
                let mut set = options[0][lane] | collect(earlier, adjacent, 0);
                while set == u32::MAX {
                    word += 1;
                    set =
                        options.get(word).map_or_else(|| self.alone(earlier, word), |options| options[lane]);
                    set |= collect(earlier, adjacent, word);
                }
                ranks[at + lane] = word as u32 * 32 + set.trailing_ones();
            }
        }
    }

    /// What the tiers of vectors would add to this word of the set of the heap after `earlier`.
    #[cold]
    fn alone(&self, earlier: &[u32], word: usize) -> u32 {
        self.takes.iter().fold(collect(earlier, &self.close, word), |set, take| {
            let earlier = &earlier[..earlier.len() - take];
            set | collect(earlier, self.far, word) | collect(earlier, self.distant, word)
        })
    }
}

/// The bit of `rank` in this word of a set, if it has one there.
#[inline(always)]
fn bit(rank: u32, word: usize) -> u32 {
    let place = rank ^ (word as u32 * 32);
    std::hint::select_unpredictable(place < 32, 1u32.wrapping_shl(place), 0)
}

/// What `diagonals` add to one word of the set of the heap after `earlier`.
#[inline(always)]
fn collect(earlier: &[u32], diagonals: &[Diagonal], word: usize) -> u32 {
    diagonals
        .iter()
        .fold(0, |set, diagonal| set | bit(earlier[earlier.len() - diagonal.back] ^ diagonal.rank, word))
}

/// Adds `diagonals` to one word of the sets of the `N` heaps from index `at`.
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
