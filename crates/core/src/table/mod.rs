//! What is known of each position: an array where the keys fill their range, else a hash table.

mod array;
mod cell;
mod dense;
mod hashed;
mod pages;
mod transpositions;

use std::convert::Infallible;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use array::Array;
pub use cell::{Cell, KNOWN};
pub use dense::Dense;
use hashed::Hashed;
pub(crate) use pages::{SharedWords, prefetch};
pub(crate) use transpositions::{Note, Transpositions};

use crate::{Key, Keys, Limits, Result, Stop, Width};

/// A small game fits this many slots, which come from the heap.
const FIRST_CAPACITY: u64 = 1 << 10;
/// Up to this many slots memory is no concern, so a table grows fourfold and is rebuilt less often.
const SMALL_CAPACITY: u64 = 1 << 18;
/// An array this small is cheap however little of it is used.
const ALWAYS_DENSE: u128 = 1 << 20;
/// Fewer keys than this say too little of how they cluster.
const TELLING_KEYS: u64 = 1 << 12;
/// The most address space that is asked for an array that is mostly empty.
const SPARSE_BYTES: u64 = 1 << 36;
const PAGE_BYTES: u64 = 4096;

#[derive(Debug)]
enum Store<K> {
    Dense(Dense),
    Hashed(Hashed<K>),
}

/// A [`Cell`] for each key. Threads read and write it at once through `&self`; it changes form between their
/// rounds.
#[derive(Debug)]
pub struct PositionTable<K = Key> {
    store: Store<K>,
    /// Every key is below this.
    bound: K,
    may_be_dense: bool,
    /// Other threads are writing too, so that stores must be exchanges, which are slower.
    pub(crate) is_shared: bool,
    used: u64,
    largest: AtomicU64,
}

impl<K: Width> PositionTable<K> {
    /// An empty table for `keys`.
    pub fn new(keys: &Keys, may_be_dense: bool, limits: &Limits) -> Result<Self, Stop> {
        let bound = K::truncating(keys.bound());
        assert!(bound.into() == keys.bound(), "the game declared more keys than their width holds");
        let store = match keys {
            Keys::Serial if may_be_dense => Store::Dense(Dense::new(FIRST_CAPACITY, 1, limits)?),
            _ if may_be_dense && keys.bound() <= ALWAYS_DENSE => {
                Store::Dense(Dense::new(bound.low(), 1, limits)?)
            }
            _ => Store::Hashed(Hashed::new(FIRST_CAPACITY, Hashed::cell_bits(bound, Cell::of(0)), limits)?),
        };
        Ok(Self { store, bound, may_be_dense, is_shared: false, used: 0, largest: AtomicU64::new(KNOWN) })
    }

    /// The cell of `key`.
    #[inline]
    pub fn get(&self, key: K) -> Cell {
        match &self.store {
            Store::Dense(dense) => Cell::from_bits(dense.get(key.index())),
            Store::Hashed(hashed) => hashed.get(key),
        }
    }

    /// Appends the cell of each key. A batch overlaps its misses of the cache.
    #[inline]
    pub fn gather(&self, keys: &[K], into: &mut Vec<Cell>) {
        match &self.store {
            Store::Dense(dense) => dense.gather(keys, into),
            Store::Hashed(hashed) => hashed.gather(keys, into),
        }
    }

    /// Starts to load the cell of `key`.
    #[inline]
    pub(crate) fn prefetch_key(&self, key: K) {
        match &self.store {
            Store::Dense(dense) => dense.prefetch(key.index()),
            Store::Hashed(hashed) => hashed.prefetch(key),
        }
    }

    /// Starts to load the cells that the moves in `records` lead to, where those are far apart.
    #[inline(always)]
    pub(crate) fn prefetch(&self, records: &[K]) {
        if let Store::Hashed(hashed) = &self.store
            && !records.is_empty()
            && hashed.is_large()
        {
            hashed.prefetch_records(records);
        }
    }

    /// Stores `cell` and returns the one that it replaces, unless the table must [`fit`](Self::fit) it
    /// first. New keys must keep within the room that [`make_room`](Self::make_room) gave.
    #[inline(always)]
    pub(crate) fn put(&self, key: K, cell: Cell) -> Option<Cell> {
        if key >= self.bound {
            undeclared(key.into());
        }
        self.admit(cell);
        match &self.store {
            Store::Dense(dense) => dense.put(key.index(), cell, self.is_shared),
            Store::Hashed(hashed) => hashed.put(key, cell, self.is_shared),
        }
    }

    /// Notes that cells up to `cell` may be stored.
    #[inline]
    pub(crate) fn admit(&self, cell: Cell) {
        if cell > self.largest() {
            self.largest.fetch_max(cell.bits(), Relaxed);
        }
    }

    #[inline]
    pub(crate) fn largest(&self) -> Cell {
        Cell::from_bits(self.largest.load(Relaxed))
    }

    /// At least as many as the keys that were ever stored, but for those of a sweep.
    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    /// How many cells an array of all the keys would have, or `u64::MAX` if more.
    pub(crate) fn span(&self) -> u64 {
        self.bound.index()
    }

    /// Stores `cell`, making whatever room that takes.
    #[inline]
    pub fn insert(&mut self, key: K, cell: Cell, limits: &Limits) -> Result<(), Stop> {
        self.make_room(limits)?;
        loop {
            if let Some(old) = self.put(key, cell) {
                self.count_new(u64::from(old == Cell::UNKNOWN));
                return Ok(());
            }
            self.fit(key, self.largest(), limits)?;
        }
    }

    /// Enlarges the table so that it can hold `key` and `cell`. If that fails, it is as it was.
    pub(crate) fn fit(&mut self, key: K, cell: Cell, limits: &Limits) -> Result<(), Stop> {
        match &self.store {
            Store::Hashed(hashed) => self.rebuild(hashed.capacity(), cell.max(self.largest()), limits)?,
            Store::Dense(dense) => {
                let key = key.index();
                let bound = if key < dense.bound() { dense.bound() } else { (2 * key).min(self.span()) };
                let width = Dense::width_for(cell).max(dense.width());
                if (bound, width) != (dense.bound(), dense.width()) {
                    self.store = Store::Dense(dense.enlarged(bound, width, limits)?);
                }
            }
        }
        self.admit(cell);
        Ok(())
    }

    #[inline]
    pub(crate) fn count_new(&mut self, keys: u64) {
        self.used += keys;
    }

    /// How many new keys may be stored before the next call; at least 64.
    #[inline]
    pub(crate) fn make_room(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let Store::Hashed(hashed) = &self.store else { return Ok(u64::MAX) };
        let capacity = hashed.capacity();
        // It grows when it is half full, and may fill a sixteenth more before it is asked again.
        if self.used < capacity / 2 {
            return Ok(capacity / 2 + capacity / 16 - self.used);
        }
        self.rebuild(capacity * if capacity < SMALL_CAPACITY { 4 } else { 2 }, self.largest(), limits)?;
        self.make_room(limits)
    }

    /// Moves a hash table's entries to one of `capacity` slots, or to an array if that is no larger.
    #[cold]
    fn rebuild(&mut self, capacity: u64, largest: Cell, limits: &Limits) -> Result<(), Stop> {
        let cell_bits = Hashed::cell_bits(self.bound, largest);
        let bytes = Hashed::<K>::bytes_for(capacity, cell_bits);
        if self.array_bytes(largest) <= 2 * bytes {
            self.move_to(Dense::new, largest, limits);
        } else if self.is_clustered(largest, bytes, limits) {
            self.move_to(Dense::sparse, largest, limits);
        }
        let Store::Hashed(old) = &self.store else { return Ok(()) };
        let new = Hashed::new(capacity, cell_bits, limits)?;
        for (key, cell) in old.entries() {
            new.put(key, cell, false);
        }
        self.store = Store::Hashed(new);
        Ok(())
    }

    fn array_bytes(&self, largest: Cell) -> u64 {
        self.span().saturating_mul(Dense::width_for(largest).into())
    }

    fn may_be_sparse(&self, largest: Cell, limits: &Limits) -> bool {
        self.array_bytes(largest) <= SPARSE_BYTES.min(limits.memory() / 2)
    }

    /// Whether the keys so far would touch no more of an array's bytes than a hash table has.
    fn is_clustered(&self, largest: Cell, hashed_bytes: u64, limits: &Limits) -> bool {
        let Store::Hashed(hashed) = &self.store else { return false };
        if self.used < TELLING_KEYS || !self.may_be_sparse(largest, limits) {
            return false;
        }
        let (mut touched, width) = (hashbrown::HashSet::new(), u64::from(Dense::width_for(largest)));
        hashed.entries().all(|(key, _)| {
            touched.insert(key.index() * width / PAGE_BYTES);
            touched.len() as u64 * PAGE_BYTES <= hashed_bytes
        })
    }

    /// Turns a hash table into an array for cells up to `largest`, if it may and there is memory for one.
    /// Says whether the table is an array, of which much is then expected to be used.
    pub(crate) fn densify(&mut self, largest: Cell, limits: &Limits) -> bool {
        self.move_to(Dense::new, largest, limits);
        let Store::Dense(dense) = &mut self.store else { return false };
        if dense.is_sparse()
            && let Ok(copy) = dense.in_huge_pages(limits)
        {
            *dense = copy;
        }
        true
    }

    fn move_to(
        &mut self,
        array: fn(u64, u32, &Limits) -> Result<Dense, Stop>,
        largest: Cell,
        limits: &Limits,
    ) {
        if let Store::Hashed(hashed) = &self.store
            && self.may_be_dense
            && let Ok(dense) = array(self.span(), Dense::width_for(largest.max(self.largest())), limits)
        {
            for (key, cell) in hashed.entries() {
                dense.put(key.index(), cell, false);
            }
            self.store = Store::Dense(dense);
        }
    }

    /// Drops every entry, and gives the number that were solved, or in an array at least that. Cells stay as wide as they were.
    pub(crate) fn clear(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let solved = if self.as_dense().is_some() { self.used } else { self.count_solved() };
        let cell_bits = Hashed::cell_bits(self.bound, self.largest());
        (self.store, self.used) = (Store::Hashed(Hashed::new(FIRST_CAPACITY, cell_bits, limits)?), 0);
        Ok(solved)
    }

    /// Whether it is a hash table, or an array of which little may be used.
    pub(crate) fn is_sparse(&self) -> bool {
        self.as_dense().is_none_or(Dense::is_sparse)
    }

    pub(crate) fn as_dense(&self) -> Option<&Dense> {
        if let Store::Dense(dense) = &self.store { Some(dense) } else { None }
    }

    /// Visits the solved positions, with their cells, until `visit` fails.
    #[inline]
    pub(crate) fn try_for_each<E>(&self, mut visit: impl FnMut(K, Cell) -> Result<(), E>) -> Result<(), E> {
        match &self.store {
            Store::Dense(dense) => dense.try_for_each(|key, cell| visit(key.into(), cell)),
            Store::Hashed(hashed) => hashed
                .entries()
                .filter(|(_, cell)| cell.is_solved())
                .try_for_each(|(key, cell)| visit(key, cell)),
        }
    }

    fn count_solved(&self) -> u64 {
        let mut count = 0;
        let Ok(()) = self.try_for_each(|_, _| {
            count += 1;
            Ok::<_, Infallible>(())
        });
        count
    }

    /// A table for `keys` with the solved positions of this one, each under the key that `map` gives it, if any.
    pub fn rekeyed<W: Width>(
        &self,
        keys: &Keys,
        limits: &Limits,
        mut map: impl FnMut(K) -> Result<Option<W>>,
    ) -> Result<PositionTable<W>> {
        let mut new = PositionTable::new(keys, self.may_be_dense, limits)?;
        new.fit(W::ZERO, self.largest(), limits)?;
        if self.as_dense().is_some_and(Dense::is_sparse) && new.may_be_sparse(self.largest(), limits) {
            new.move_to(Dense::sparse, self.largest(), limits);
        }
        // Keys that stay the same come in the order of their hashes, and would pile up in a table too small.
        let capacity = (2 * self.count_solved() + 1).next_power_of_two();
        new.rebuild(capacity.max(FIRST_CAPACITY), self.largest(), limits)?;
        let mut count = 0;
        self.try_for_each(|key, cell| -> Result<()> {
            count += 1;
            limits.check_at(count)?;
            Ok(map(key)?.map_or(Ok(()), |key| new.insert(key, cell, limits))?)
        })?;
        Ok(new)
    }
}

#[cold]
fn undeclared(key: u128) -> ! {
    panic!("the game gave the key {key}, outside those that it declared")
}

impl<K: Width> fmt::Display for PositionTable<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.store {
            Store::Dense(dense) => {
                write!(f, "an array of {} cells of {} bits", dense.bound(), 8 * dense.width())
            }
            Store::Hashed(hashed) => {
                let slots = hashed.capacity();
                write!(f, "a hash table of {slots} slots of {} bits", 8 * hashed.bytes() / slots)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::{WideKey, threads};

    fn is_a_map<K: Width>(keys: &Keys, bound: u128) {
        let (mut random, limits) = (fastrand::Rng::with_seed(1), Limits::default());
        for may_be_dense in [false, true] {
            let mut table = PositionTable::<K>::new(keys, may_be_dense, &limits).unwrap();
            let mut map = HashMap::new();
            for round in 0..20_000 {
                // Some keys are the last of all, and some differ only in their high bits.
                let any = random.u128(..bound);
                let key = [any, any >> 2, any >> 63 << 63, bound - 1 - any % 9][random.usize(..4)];
                let cell = Cell::from_bits(random.u64(..) >> (63 - round / 320));
                table.insert(K::truncating(key), cell, &limits).unwrap();
                map.insert(K::truncating(key), cell);
            }
            let strangers = (0..1000).map(|_| K::truncating(random.u128(..bound)));
            let asked: Vec<K> = map.keys().copied().chain(strangers).collect();
            let wanted: Vec<Cell> = asked.iter().map(|key| *map.get(key).unwrap_or(&Cell::UNKNOWN)).collect();
            let mut gathered = Vec::new();
            table.gather(&asked, &mut gathered);
            assert_eq!(gathered, wanted, "{table}");
            assert!(asked.iter().map(|&key| table.get(key)).eq(wanted), "{table}");
        }
    }

    #[test]
    fn a_table_in_every_form_is_a_map() {
        for bits in [10, 20, 40, 62] {
            is_a_map::<Key>(&Keys::of_bits(bits), 1 << bits);
        }
        for bits in [10, 64, 100, 126] {
            is_a_map::<WideKey>(&Keys::of_bits(bits), 1 << bits);
        }
        is_a_map::<WideKey>(&Keys::Grid(vec![1 << 63, 1 << 63, 2]), 1 << 127);
        is_a_map::<Key>(&Keys::Serial, 1 << 14);
    }

    #[test]
    fn threads_that_store_the_same_wide_keys_claim_one_slot_for_each() {
        const COUNT: u64 = 100_000;
        let limits = Limits::default();
        for bits in [100, 126] {
            let mut table = PositionTable::<WideKey>::new(&Keys::of_bits(bits), false, &limits).unwrap();
            table.rebuild(1 << 18, Cell::of(COUNT), &limits).unwrap();
            table.is_shared = true;
            let key = |n: u64| u128::from(n) << 70 | u128::from(n % 3);
            let store_all =
                || (0..COUNT).filter(|&n| table.put(key(n), Cell::of(n)) == Some(Cell::UNKNOWN)).count();
            assert_eq!(threads::on_each(3, store_all).into_iter().sum::<usize>(), COUNT as usize);
            assert!((0..COUNT).all(|n| table.get(key(n)) == Cell::of(n)));
        }
    }
}
