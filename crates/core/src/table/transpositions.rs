//! What a pruned search has learnt of each position. Unlike a [`PositionTable`](super::PositionTable) it can
//! forget: a full bucket gives up the entry that cost least.
//!
//! ```text
//! slot  | version 16 | cost 8 | best 8 | facts 32 |  | low word of the key |      a bucket is one cache line
//! ```
//!
//! Keys are kept whole, so no position is ever taken for another. The place of a bucket tells the next bits of a
//! wide key, and any above those are in a second array. A slot's version is odd while it is written, and a reader
//! that sees it change has found nothing.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::hashed::scrambled;
use super::pages::{Pages, prefetch};
use crate::{Limits, Result, Stop, Width, threads};

const SLOTS: usize = 4;
const FIRST_LOG_BUCKETS: u32 = 10;
/// Below this many buckets memory is no concern, so a table grows fourfold and is rebuilt less often.
const SMALL_LOG_BUCKETS: u32 = 18;
/// What a table leaves of the budget, for everything else: a share of its own size.
const HEADROOM: u64 = 8;
/// An entry that cost less is found again sooner than it is given a new key.
const WORTH_MOVING: u8 = 3;
/// The slots that a thread moves to a larger table at a time: a huge page of them.
const RUN: usize = 1 << 17;
const VERSION: u64 = 1 << 48;

/// One position's entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    /// What is known of its value.
    pub(crate) facts: u32,
    /// Which move to try first, counted from 1; or 0.
    pub(crate) best: u8,
    /// The bits in the count of positions that it took. Only an empty slot has none.
    pub(crate) cost: u8,
}

impl Note {
    #[inline(always)]
    fn read(word: u64) -> Self {
        Self { facts: word as u32, best: (word >> 32) as u8, cost: (word >> 40) as u8 }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        u64::from(self.facts) | u64::from(self.best) << 32 | u64::from(self.cost) << 40
    }
}

/// Threads read and write it at once through `&self`; it grows between their rounds.
#[derive(Debug)]
pub(crate) struct Transpositions<K> {
    slots: Pages,
    /// For each slot, the bits of its key that neither it nor its place holds, if keys have any.
    tops: Option<Pages>,
    log_buckets: u32,
    /// Every key is below this.
    bound: u128,
    /// The entries that it should have room for.
    used: u64,
    keys: PhantomData<K>,
}

impl<K: Width> Transpositions<K> {
    pub(crate) fn new(bound: u128, limits: &Limits) -> Result<Self, Stop> {
        Self::of_size(FIRST_LOG_BUCKETS, bound, limits)
    }

    fn of_size(log_buckets: u32, bound: u128, limits: &Limits) -> Result<Self, Stop> {
        let slots = (SLOTS as u64) << log_buckets;
        let has_tops = bound.saturating_sub(1) >> 64 >> log_buckets != 0;
        let bytes = slots * if has_tops { 24 } else { 16 };
        limits.reserve(bytes + bytes / HEADROOM)?;
        let tops = has_tops.then(|| Pages::to_fill(8 * slots, limits)).transpose()?;
        Ok(Self {
            slots: Pages::to_fill(16 * slots, limits)?,
            tops,
            log_buckets,
            bound,
            used: 0,
            keys: PhantomData,
        })
    }

    pub(crate) fn capacity(&self) -> u64 {
        (SLOTS as u64) << self.log_buckets
    }

    /// The bucket that a key has if the bits that its place stands for are all zero.
    #[inline(always)]
    fn origin(&self, low: u64, top: u64) -> u64 {
        scrambled(low ^ if K::IS_WIDE { scrambled(top) } else { 0 }) >> (64 - self.log_buckets)
    }

    /// The bucket of `key`, and its top bits.
    #[inline(always)]
    fn place(&self, key: K) -> (usize, u64) {
        let high = (key.into() >> 64) as u64;
        let top = high >> self.log_buckets;
        ((self.origin(key.low(), top) ^ high ^ top << self.log_buckets) as usize, top)
    }

    #[inline(always)]
    fn bucket(&self, at: usize) -> &[[AtomicU64; 2]; SLOTS] {
        &self.slots.view().as_chunks().0.as_chunks().0[at]
    }

    #[inline(always)]
    fn top(&self, bucket: usize, slot: usize) -> Option<&AtomicU64> {
        self.tops.as_ref().filter(|_| K::IS_WIDE).map(|tops| &tops.view()[bucket * SLOTS + slot])
    }

    /// Starts to load the bucket of `key`.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: K) {
        prefetch(self.bucket(self.place(key).0));
    }

    /// The slot that holds `key`, and its first word.
    #[inline(always)]
    fn find(&self, key: K, (at, top): (usize, u64)) -> Option<(usize, u64)> {
        let bucket = self.bucket(at);
        let is_alike = |slot: usize| bucket[slot][1].load(Relaxed) == key.low();
        let mut alike = (0..SLOTS).fold(0_u32, |bits, slot| bits | u32::from(is_alike(slot)) << slot);
        while alike != 0 {
            let slot = alike.trailing_zeros() as usize % SLOTS;
            let word = bucket[slot][0].load(Acquire);
            let is_same = is_alike(slot) && self.top(at, slot).is_none_or(|kept| kept.load(Relaxed) == top);
            fence(Acquire);
            let is_whole = word & VERSION == 0 && bucket[slot][0].load(Relaxed) == word;
            if is_same && is_whole && Note::read(word).cost > 0 {
                return Some((slot, word));
            }
            alike &= alike - 1;
        }
        None
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: K) -> Option<Note> {
        self.find(key, self.place(key)).map(|(_, word)| Note::read(word))
    }

    /// Stores what `update` makes of the entry of `key`, unless another thread is writing there. Says whether
    /// the entry is new.
    #[inline(always)]
    pub(crate) fn put(&self, key: K, update: impl FnOnce(Option<Note>) -> Note) -> bool {
        let (at, top) = self.place(key);
        let (bucket, found) = (self.bucket(at), self.find(key, (at, top)));
        let (slot, old) = found.unwrap_or_else(|| {
            let cost = |slot: usize| usize::from(Note::read(bucket[slot][0].load(Relaxed)).cost);
            let cheapest =
                (0..SLOTS).fold(usize::MAX, |least, slot| least.min(cost(slot) * SLOTS + slot)) % SLOTS;
            (cheapest, bucket[cheapest][0].load(Relaxed) & !VERSION)
        });
        let [word, low] = &bucket[slot];
        if word.compare_exchange(old, old | VERSION, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        low.store(key.low(), Relaxed);
        if let Some(kept) = self.top(at, slot) {
            kept.store(top, Relaxed);
        }
        let note = update(found.map(|_| Note::read(old)));
        word.store((old / VERSION * VERSION).wrapping_add(2 * VERSION) | note.bits(), Release);
        found.is_none()
    }

    /// Counts new entries that it should make room for.
    pub(crate) fn count_new(&mut self, slots: u64) {
        self.used += slots;
    }

    /// Grows if it is half full and memory allows.
    pub(crate) fn make_room(&mut self, limits: &Limits) {
        if self.used < self.capacity() / 2 {
            return;
        }
        let most = if self.log_buckets < SMALL_LOG_BUCKETS { 2 } else { 1 };
        let larger = |doublings| Self::of_size(self.log_buckets + doublings, self.bound, limits).ok();
        let Some(mut new) = (1..=most).rev().find_map(larger) else { return };
        // The system clears each new page for the thread that first touches it, which is most of the work.
        let runs = (0..self.capacity() as usize).step_by(RUN);
        let moved = threads::for_each(runs, limits, |first| {
            let slots = first..(first + RUN).min(self.capacity() as usize);
            self.entries_in(slots).for_each(|(key, note)| _ = new.put(key, |_| note));
        });
        if moved.is_ok() {
            new.used = self.used;
            *self = new;
        }
    }

    /// Stores `note`, making what room it can.
    pub(crate) fn insert(&mut self, key: K, note: Note, limits: &Limits) {
        self.used += u64::from(self.put(key, |_| note));
        if self.used == self.capacity() / 2 {
            self.make_room(limits);
        }
    }

    /// A table for keys below `bound` with the entries that are worth the move, each under the key that `map`
    /// gives it, if any.
    pub(crate) fn rekeyed<W: Width>(
        &self,
        bound: u128,
        limits: &Limits,
        mut map: impl FnMut(K) -> Result<Option<W>>,
    ) -> Result<Transpositions<W>> {
        let mut new = Transpositions::new(bound, limits)?;
        for (done, (key, note)) in (0..).zip(self.entries().filter(|(_, note)| note.cost >= WORTH_MOVING)) {
            limits.check_at(done)?;
            if let Some(key) = map(key)? {
                new.insert(key, note, limits);
            }
        }
        Ok(new)
    }

    /// Every entry. No thread may be writing.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (K, Note)> {
        self.entries_in(0..self.capacity() as usize)
    }

    fn entries_in(&self, slots: Range<usize>) -> impl Iterator<Item = (K, Note)> {
        slots.filter_map(|index| {
            let (at, slot) = (index / SLOTS, index % SLOTS);
            let [word, low] = self.bucket(at)[slot].each_ref().map(|word| word.load(Relaxed));
            let top = self.top(at, slot).map_or(0, |top| top.load(Relaxed));
            let high = at as u64 ^ self.origin(low, top) | top << self.log_buckets;
            let note = Note::read(word);
            (note.cost > 0).then(|| (K::truncating(u128::from(high) << 64 | u128::from(low)), note))
        })
    }

    /// The entries that cost most: no more than `most` of them.
    pub(crate) fn costliest(&self, most: usize) -> impl Iterator<Item = (K, Note)> {
        let mut counts = [0; 1 << u8::BITS];
        self.entries().for_each(|(_, note)| counts[usize::from(note.cost)] += 1);
        let fits = |&least: &usize| counts[least..].iter().sum::<usize>() <= most;
        let least = (0..counts.len()).find(fits).unwrap_or(counts.len());
        self.entries().filter(move |(_, note)| usize::from(note.cost) >= least)
    }
}

impl<K: Width> fmt::Display for Transpositions<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} slots", self.capacity())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Key, WideKey};

    /// An entry that no other key has.
    fn note_of(key: u128, cost: u8) -> Note {
        Note { facts: (key % 4_294_967_291) as u32, best: (key % 251) as u8, cost }
    }

    /// Keys of so many bits, of which many share their low word or their high one.
    fn draw(random: &mut fastrand::Rng, bits: u32) -> u128 {
        let (low, high) = (random.u128(..300) * 0x0123_4567_89AB, random.u128(..300) * 0x0055_4321_9876_5431);
        (high << 64 | low) & ((1 << bits) - 1)
    }

    fn keeps_its_entries_as_it_grows<K: Width>(bits: u32) {
        let (mut random, limits) = (fastrand::Rng::with_seed(1), Limits::default());
        let mut table = Transpositions::<K>::new(1 << bits, &limits).unwrap();
        let keys: Vec<u128> = (0..30_000).map(|_| draw(&mut random, bits)).collect();
        for &key in &keys {
            table.insert(K::truncating(key), note_of(key, 1), &limits);
        }
        assert!(table.entries().all(|(key, note)| note == note_of(key.into(), 1)));
        let found = keys.iter().filter(|&&key| table.get(K::truncating(key)) == Some(note_of(key, 1)));
        assert!(found.count() > keys.len() * 9 / 10, "{bits} bits in {table}");
    }

    #[test]
    fn a_table_keeps_its_entries_as_it_grows() {
        keeps_its_entries_as_it_grows::<Key>(63);
        [63, 70, 76, 127].into_iter().for_each(keeps_its_entries_as_it_grows::<WideKey>);
    }

    #[test]
    fn a_full_table_keeps_what_cost_most() {
        let table = Transpositions::<Key>::new(1 << 40, &Limits::default()).unwrap();
        let cost = |key: u64| if key.is_multiple_of(1000) { 9 } else { 1 };
        (0..100_000).for_each(|key| _ = table.put(key, |_| note_of(key.into(), cost(key))));
        assert!((0..100).all(|key| table.get(1000 * key).is_some()));
        assert_eq!(table.costliest(500).count(), 100);
    }

    #[test]
    fn threads_that_evict_each_other_never_read_the_entry_of_another_key() {
        let table = Transpositions::<WideKey>::of_size(1, 1 << 127, &Limits::default()).unwrap();
        let seeds = AtomicU64::new(0);
        let found = threads::on_each(3, || {
            let (mut random, mut found) = (fastrand::Rng::with_seed(seeds.fetch_add(1, Relaxed)), 0);
            for _ in 0..300_000 {
                let key = random.u128(..4) | random.u128(..4) << 100;
                found += table.get(key).inspect(|&note| assert_eq!(note, note_of(key, 1))).iter().count();
                table.put(key, |_| note_of(key, 1));
            }
            found
        });
        assert!(found.iter().all(|&found| found > 0));
    }
}
