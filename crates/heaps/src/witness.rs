//! Verifies guesses: each heap must have a move, a witness, for every rare value below its guess.
//!
//! A move that serves one heap tends to serve many: if splitting off `i` gives the value `v` here, it does so
//! wherever the other part has the value `v ^ G(i)`. So each rare value keeps a list of likely witnesses, and
//! tries each on a tile of heaps at a time. Only a heap that none of them serves is searched, which may add
//! to the list.

use fearless_simd::{Level, Simd, dispatch};
use grundy_core::scan::Lane;

use crate::HeapGame;
use crate::diagonals::LARGEST_TAKE;
use crate::space::Space;
use crate::tile::{Bitmaps, TILE, Tile};
use crate::workers::Workers;

/// How many of the latest heaps tell which values are frequent.
const SAMPLE: usize = 4096;
/// Trying a witness on a tile takes this share of the time that a short search for one heap takes.
const WORTH_TRYING: f32 = 0.05;
/// A search is short if it ends among this many splits.
const SHORT: usize = 1024;
/// How many witnesses are tried between two looks at whether the tile is done.
const GROUP: usize = 8;
/// When a value has this many, the older half is dropped, since each is tried on every hard tile.
const MOST_WITNESSES: usize = 4096;
/// A tile is mostly done within this many tries, of about this many cycles each.
const USUAL_TRIES: usize = 256;
const TRY_CYCLES: usize = 4;
/// Which values are frequent drifts, so witnesses are seeded again when the heaps have grown by one part in this many.
const GROWTH_BETWEEN_SEEDS: usize = 4;
/// Seeds split off less than one part in this many of a heap, and less than this, which keeps the bitmaps short.
const SEED_SHARE: usize = 8;
const LARGEST_SEED: usize = 1 << 14;

/// A move that has the wanted value from every heap `n` for which `G(n - back) = needs`.
#[derive(Clone, Copy)]
struct Witness<T> {
    back: usize,
    needs: T,
}

#[derive(Default)]
struct Witnesses<T> {
    known: Vec<Witness<T>>,
    /// The first heap of the latest guesses that lacks the value.
    lacking: Option<usize>,
}

/// The witnesses of each value.
#[derive(Default)]
pub(crate) struct Verifier<T> {
    of_value: Vec<Witnesses<T>>,
    /// The heap at which they were last seeded.
    seeded: usize,
}

impl<T: Lane> Verifier<T> {
    /// The first wrong guess from heap `start` on, and its true value. `start` is at least `4 * TILE`.
    pub fn refute(
        &mut self,
        game: &HeapGame,
        space: Space,
        values: &[T],
        start: usize,
        workers: &Workers,
    ) -> Option<(usize, T)> {
        let guesses = values.len() - start;
        let largest = values[start..].iter().copied().max()?.into() as usize;
        if self.of_value.len() < largest {
            self.of_value.resize_with(largest, Witnesses::default);
        }
        if start > self.seeded + self.seeded / GROWTH_BETWEEN_SEEDS {
            self.seed(game, space, &values[..start]);
        }
        let history = guesses.max(reach(start) + LARGEST_TAKE);
        let bitmaps = Bitmaps::new(values, start.saturating_sub(history), self.of_value.len() + 1);
        let all = &mut self.of_value[..largest];
        let tries: usize = all.iter().map(|witnesses| witnesses.known.len().min(USUAL_TRIES)).sum();
        let lane = |value| T::try_from(value).expect("it is below a guess");
        workers.each(TRY_CYCLES * tries * guesses.div_ceil(TILE), all, |value, witnesses| {
            let rare = [0, 1].map(|parity| space.is_rare(value as u32, parity));
            let claim = Claim { game, values, bitmaps: &bitmaps, start, value: lane(value), rare };
            witnesses.lacking = match rare {
                [false, false] => None,
                _ => dispatch!(Level::new(), simd => claim.refute(simd, &mut witnesses.known)),
            };
        });
        all.iter().enumerate().filter_map(|(value, witnesses)| Some((witnesses.lacking?, lane(value)))).min()
    }

    /// Starts afresh from the likeliest witnesses: those that need a value which is frequent of late.
    fn seed(&mut self, game: &HeapGame, space: Space, values: &[T]) {
        self.seeded = values.len();
        let mut small_heaps = vec![Vec::new(); self.of_value.len().next_power_of_two()];
        for (heap, &value) in values[..reach(values.len())].iter().enumerate().skip(1) {
            if let Some(heaps) = small_heaps.get_mut(value.into() as usize) {
                heaps.push(heap);
            }
        }
        let mut latest = values[values.len() - SAMPLE.min(values.len() / 2)..].to_vec();
        latest.sort_unstable();
        let mut frequent: Vec<_> = latest.chunk_by(T::eq).map(|run| (run.len(), run[0])).collect();
        frequent.sort_unstable_by(|a, b| b.cmp(a));
        let share = |count: usize| count as f32 / latest.len() as f32;
        for (value, witnesses) in (0..).zip(&mut self.of_value) {
            witnesses.known.clear();
            if !space.is_rare(value, 0) && !space.is_rare(value, 1) {
                continue;
            }
            // Of the heaps in a tile, how many are expected to need a witness still.
            let mut needy =
                share(latest.len() - latest.partition_point(|&other| other.into() <= value)) * TILE as f32;
            for &(count, needs) in &frequent {
                let heaps = small_heaps.get((value ^ needs.into()) as usize).into_iter().flatten();
                for back in heaps.flat_map(|heap| game.splits.iter().map(move |take| heap + take)) {
                    if needy * share(count) < WORTH_TRYING {
                        break;
                    }
                    witnesses.known.push(Witness { back, needs });
                    needy *= 1.0 - share(count);
                }
            }
        }
    }
}

/// Seeds split off heaps below this. It is small enough for them to be the smaller heap in any tile from `start`.
fn reach(start: usize) -> usize {
    (start / SEED_SHARE).min(LARGEST_SEED)
}

/// That every heap from `start` on, whose guess is above `value` and for which that is rare, has a move to it.
struct Claim<'a, T> {
    game: &'a HeapGame,
    values: &'a [T],
    bitmaps: &'a Bitmaps<'a, T>,
    start: usize,
    value: T,
    /// Whether the value is rare for even heaps, and for odd ones.
    rare: [bool; 2],
}

impl<T: Lane> Claim<'_, T> {
    /// The first heap for which the claim fails.
    #[inline(always)]
    fn refute<S: Simd>(&self, simd: S, known: &mut Vec<Witness<T>>) -> Option<usize> {
        for next in (self.start..self.values.len()).step_by(TILE) {
            // The last tile overlaps the heaps before it.
            let first = next.min(self.values.len() - TILE);
            let mut needy = Tile::above(simd, self.values, first, next - first, self.value, self.rare);
            for group in known.chunks(GROUP) {
                if needy.is_empty() {
                    break;
                }
                for witness in group {
                    self.bitmaps.strike(&mut needy, first - witness.back, witness.needs);
                }
            }
            while let Some(place) = needy.first() {
                let Some(witness) = self.search(first + place) else { return Some(first + place) };
                needy.remove(place);
                // A witness is tried elsewhere only if it splits off the smaller heap in every tile to come.
                if 2 * witness.back + TILE >= self.start {
                    continue;
                }
                let others = needy;
                self.bitmaps.strike(&mut needy, first - witness.back, witness.needs);
                // It is worth keeping if it was hard to find, or has served another heap already.
                if witness.back > SHORT || !others.without(needy).is_empty() {
                    if known.len() == MOST_WITNESSES {
                        known.drain(..MOST_WITNESSES / 2);
                    }
                    known.push(witness);
                }
            }
        }
        None
    }

    /// Looks at every move from `heap`, those that leave a small heap first.
    fn search(&self, heap: usize) -> Option<Witness<T>> {
        let witness = |back: usize| Witness { back, needs: self.values[heap - back] };
        if let Some(&take) = self.game.shrinks.iter().find(|&take| self.values[heap - take] == self.value) {
            return Some(witness(take));
        }
        let mut smaller = 1..SHORT;
        while smaller.start < heap {
            for take in &self.game.splits {
                let sums = self.game.sums(self.values, heap - take, smaller.clone());
                if let Some(i) = sums.position(self.value) {
                    return Some(witness(take + smaller.start + i));
                }
            }
            smaller = smaller.end..4 * smaller.end;
        }
        None
    }
}
