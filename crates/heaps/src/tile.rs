//! Sets of consecutive heaps as bits, and the bitmaps of where each value stands.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};
use grundy_core::scan::Lane;

const WORDS: usize = 8;
/// How many heaps make a tile.
pub(crate) const TILE: usize = 64 * WORDS;

/// A set of heaps among `TILE` consecutive ones.
#[derive(Clone, Copy)]
pub(crate) struct Tile<S: Simd>(u64x8<S>);

impl<S: Simd> Tile<S> {
    /// The heaps from `first + skip` on that have a value above `value` and a parity that `parities` allows.
    #[inline(always)]
    pub fn above<T: Lane>(
        simd: S,
        values: &[T],
        first: usize,
        skip: usize,
        value: T,
        parities: [bool; 2],
    ) -> Self {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let allowed = |place: usize| u64::from(parities[(first + place) % 2]) * (EVEN << place);
        let mut tile =
            Self(compare_tile::<T, S, true>(simd, &values[first..], value) & (allowed(0) | allowed(1)));
        if skip > 0 {
            tile.0 &= u64x8::from_fn(simd, |i| u64::MAX.unbounded_shl(skip.saturating_sub(64 * i) as u32));
        }
        tile
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let (low, high) = self.0.split();
        (low | high).simd_eq(0).all_true()
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The place in the tile of the first heap.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let word = self.0.simd_eq(0).to_bitmask().trailing_ones() as usize;
        Some(64 * word + self.0.to_array().get(word)?.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn remove(&mut self, place: usize) {
        self.0 &= u64x8::from_fn(self.0.simd, |i| !(u64::from(i == place / 64) << (place % 64)));
    }
}

/// Where each value stands among the latest heaps. A value's bitmap is made when it is first needed.
pub(crate) struct Bitmaps<'a, T> {
    values: &'a [T],
    /// The heap of each bitmap's first bit.
    origin: usize,
    of_value: Vec<OnceLock<Vec<u64>>>,
}

impl<'a, T: Lane> Bitmaps<'a, T> {
    /// Covers the heaps from `origin` on, and the values below `covered`. Others take longer to strike.
    pub fn new(values: &'a [T], origin: usize, covered: usize) -> Self {
        Self { values, origin, of_value: (0..covered).map(|_| OnceLock::new()).collect() }
    }

    /// Removes from `tile` each place `i` for which `G(first + i) = value`.
    #[inline(always)]
    pub fn strike<S: Simd>(&self, tile: &mut Tile<S>, first: usize, value: T) {
        let simd = tile.0.simd;
        tile.0 &= !match first.checked_sub(self.origin).zip(self.of_value.get(value.into() as usize)) {
            Some((bit, bitmap)) => {
                let (words, shift) =
                    (&bitmap.get_or_init(|| self.bitmap(value))[bit / 64..][..=WORDS], bit as u32 % 64);
                let (low, high) =
                    (u64x8::from_slice(simd, &words[..WORDS]), u64x8::from_slice(simd, &words[1..]));
                low >> shift | (high + high) << (63 - shift)
            }
            None => compare_tile::<T, S, false>(simd, &self.values[first..], value),
        };
    }

    fn bitmap(&self, value: T) -> Vec<u64> {
        let (chunks, rest) = self.values[self.origin..].as_chunks();
        let mut words = vec![0; chunks.len() + 1];
        dispatch!(Level::new(), simd => for (word, chunk) in words.iter_mut().zip(chunks) {
            *word = compare::<T, _, false>(simd, chunk, value);
        });
        words[chunks.len()] = rest.iter().rev().fold(0, |word, &other| 2 * word + u64::from(other == value));
        words
    }
}

#[inline(always)]
fn compare_tile<T: Lane, S: Simd, const ABOVE: bool>(simd: S, values: &[T], value: T) -> u64x8<S> {
    let mut words = [0; WORDS];
    for (word, values) in words.iter_mut().zip(values[..TILE].as_chunks().0) {
        *word = compare::<T, S, ABOVE>(simd, values, value);
    }
    u64x8::load_array(simd, words)
}

/// A bit for each of `values` that is above `value`, or else equal to it.
#[inline(always)]
fn compare<T: Lane, S: Simd, const ABOVE: bool>(simd: S, values: &[T; 64], value: T) -> u64 {
    let (lanes, bytes) = (T::Vector::<S>::LEN, S::u8s::LEN);
    let mut bits = 0;
    for at in (0..64).step_by(bytes) {
        let difference = T::saturate::<S>(
            #[inline(always)]
            |i| {
                let values = T::Vector::<S>::from_slice(simd, &values[at + i * lanes..][..lanes]);
                if ABOVE { values.saturating_sub(value) } else { values ^ value }
            },
        );
        bits |= difference.simd_eq(0).to_bitmask() << at;
    }
    if ABOVE { !bits } else { bits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_holds_the_heaps_that_a_filter_keeps() {
        let mut rng = fastrand::Rng::with_seed(9);
        for level in [Level::new(), Level::baseline()].repeat(100) {
            let values: Vec<u16> = (0..rng.usize(1100..1300)).map(|_| 100 * rng.u16(..8)).collect();
            // Some values and some heaps have no bitmap.
            let bitmaps = Bitmaps::new(&values, rng.usize(..300), 400);
            let [first, partner, skip] = [(); 3].map(|()| rng.usize(..=values.len() - TILE));
            let (floor, struck, parities) =
                (100 * rng.u16(..8), 100 * rng.u16(..8), [rng.bool(), rng.bool()]);
            let mut places = Vec::new();
            dispatch!(level, simd => {
                let mut tile = Tile::above(simd, &values, first, skip, floor, parities);
                bitmaps.strike(&mut tile, partner, struck);
                while let Some(place) = tile.first() {
                    places.push(place);
                    tile.remove(place);
                }
                assert!(tile.is_empty());
            });
            let kept = |&i: &usize| {
                values[first + i] > floor && parities[(first + i) % 2] && values[partner + i] != struck
            };
            assert_eq!(places, Vec::from_iter((skip..TILE).filter(kept)));
        }
    }
}
