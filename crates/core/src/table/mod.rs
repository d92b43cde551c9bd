//! What is known of each position: an array where the keys fill their range, else a hash table.

mod dense;
mod hashed;
mod pages;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use dense::Dense;
use hashed::Hashed;
pub(crate) use pages::{Array, prefetch};

use crate::moves::Record;
use crate::{Key, Keys, Limits, Step, Stop};

/// What a table holds for a key: [`UNKNOWN`], [`OPEN`], or [`KNOWN`] plus a value.
pub type Cell = u64;
/// The position is not solved.
pub const UNKNOWN: Cell = 0;
/// The search is inside the position: to meet it again is to repeat it.
pub const OPEN: Cell = 1;
/// The cell of the value 0.
pub const KNOWN: Cell = 2;

const FIRST_CAPACITY: u64 = 1 << 10;
/// An array this small is cheap however little of it is used.
const ALWAYS_DENSE: u64 = 1 << 20;
const PAGE_BYTES: u64 = 4096;

#[derive(Debug)]
enum Store {
    Dense(Dense),
    Hashed(Hashed),
}

/// Threads read and write it at once through `&self`; it changes form between their rounds.
#[derive(Debug)]
pub struct Table {
    store: Store,
    /// Every key is below this.
    bound: u64,
    may_be_dense: bool,
    /// Other threads are writing too, so that stores must be exchanges, which are slower.
    pub(crate) is_shared: bool,
    /// At least as many as the keys that were ever stored.
    used: u64,
    largest: AtomicU64,
}

impl Table {
    /// An empty table for `keys`.
    pub fn new(keys: &Keys, may_be_dense: bool, limits: &Limits) -> Result<Self, Stop> {
        let (bound, dense) = match keys {
            Keys::Serial => (1 << 34, Some(FIRST_CAPACITY)),
            Keys::Grid(radices) => {
                let bound = radices.iter().product();
                (bound, Some(bound).filter(|&bound| bound <= ALWAYS_DENSE))
            }
        };
        let store = match dense.filter(|_| may_be_dense) {
            Some(bound) => Store::Dense(Dense::new(bound, 1, limits)?),
            None => Store::Hashed(Hashed::new(FIRST_CAPACITY, Hashed::cell_bits(bound, KNOWN), limits)?),
        };
        Ok(Self { store, bound, may_be_dense, is_shared: false, used: 0, largest: AtomicU64::new(KNOWN) })
    }

    /// The cell of `key`.
    #[inline]
    pub fn get(&self, key: Key) -> Cell {
        match &self.store {
            Store::Dense(dense) => dense.get(key),
            Store::Hashed(hashed) => hashed.get(key),
        }
    }

    /// Appends the cell of each key. A batch overlaps its misses of the cache.
    #[inline]
    pub fn gather(&self, keys: &[Key], into: &mut Vec<Cell>) {
        match &self.store {
            Store::Dense(dense) => dense.gather(keys, into),
            Store::Hashed(hashed) => hashed.gather(keys, into),
        }
    }

    /// Starts to load the cells that the moves in `records` lead to, where those are far apart.
    #[inline]
    pub(crate) fn prefetch(&self, records: &[u64]) {
        let Store::Hashed(hashed) = &self.store else { return };
        for record in Record::all(records).take_while(|_| hashed.is_large()) {
            match record {
                Record::Step(Step::Turn { parts, .. }) => parts.iter().for_each(|&key| hashed.prefetch(key)),
                Record::Step(Step::Again { to, .. }) => hashed.prefetch(to),
                _ => {}
            }
        }
    }

    /// Stores `cell` and returns the one that it replaces, unless the table must [`fit`](Self::fit) it
    /// first. New keys must keep within the room that [`make_room`](Self::make_room) gave.
    #[inline]
    pub(crate) fn put(&self, key: Key, cell: Cell) -> Option<Cell> {
        assert!(key < self.bound, "the game gave the key {key}, outside those that it declared");
        self.admit(cell);
        match &self.store {
            Store::Dense(dense) => dense.put(key, cell, self.is_shared),
            Store::Hashed(hashed) => hashed.put(key, cell, self.is_shared),
        }
    }

    /// Notes that cells up to `cell` may be stored.
    #[inline]
    pub(crate) fn admit(&self, cell: Cell) {
        if cell > self.largest() {
            self.largest.fetch_max(cell, Relaxed);
        }
    }

    pub(crate) fn largest(&self) -> Cell {
        self.largest.load(Relaxed)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub(crate) fn bound(&self) -> u64 {
        self.bound
    }

    /// Stores `cell`, making whatever room that takes.
    #[inline]
    pub fn insert(&mut self, key: Key, cell: Cell, limits: &Limits) -> Result<(), Stop> {
        self.make_room(limits)?;
        loop {
            if let Some(old) = self.put(key, cell) {
                self.count_new(u64::from(old == UNKNOWN));
                return Ok(());
            }
            self.fit(key, limits)?;
        }
    }

    /// Enlarges the table so that it can hold `key` and the largest cell offered so far.
    pub(crate) fn fit(&mut self, key: Key, limits: &Limits) -> Result<(), Stop> {
        match &self.store {
            Store::Hashed(hashed) => self.rebuild(hashed.capacity(), limits),
            Store::Dense(dense) => {
                let bound = if key < dense.bound() { dense.bound() } else { (2 * key).min(self.bound) };
                let width = Dense::width_for(self.largest());
                if (bound, width) != (dense.bound(), dense.width()) {
                    self.store = Store::Dense(dense.enlarged(bound, width, limits)?);
                }
                Ok(())
            }
        }
    }

    pub(crate) fn count_new(&mut self, keys: u64) {
        self.used += keys;
    }

    /// How many new keys may be stored before the next call; at least 64.
    #[inline]
    pub(crate) fn make_room(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let Store::Hashed(hashed) = &self.store else { return Ok(u64::MAX) };
        let capacity = hashed.capacity();
        if self.used < capacity / 2 {
            return Ok(capacity / 16 * 9 - self.used);
        }
        self.rebuild(capacity * if capacity < 1 << 18 { 4 } else { 2 }, limits)?;
        self.make_room(limits)
    }

    /// Moves a hash table's entries to one of `capacity` slots, or to an array if that is no larger.
    #[cold]
    fn rebuild(&mut self, capacity: u64, limits: &Limits) -> Result<(), Stop> {
        let Store::Hashed(old) = &self.store else { return Ok(()) };
        let cell_bits = Hashed::cell_bits(self.bound, self.largest());
        if self.is_dense_cheaper(old, Hashed::bytes_for(capacity, cell_bits), limits) && self.densify(limits)
        {
            return Ok(());
        }
        let Store::Hashed(old) = &self.store else { return Ok(()) };
        let new = Hashed::new(capacity, cell_bits, limits)?;
        for (key, cell) in old.entries() {
            new.put(key, cell, false);
        }
        self.store = Store::Hashed(new);
        Ok(())
    }

    /// Whether an array is about as small, whole or in the pages that the keys so far would touch.
    fn is_dense_cheaper(&self, hashed: &Hashed, hashed_bytes: u64, limits: &Limits) -> bool {
        let width = u64::from(Dense::width_for(self.largest()));
        let bytes = self.bound.saturating_mul(width);
        if bytes <= 2 * hashed_bytes {
            return true;
        }
        if self.used < 1 << 12 || bytes > 1 << 36 || bytes > limits.memory() / 2 {
            return false;
        }
        let mut touched = hashbrown::HashSet::new();
        hashed.entries().all(|(key, _)| {
            touched.insert(key * width / PAGE_BYTES);
            touched.len() as u64 * PAGE_BYTES <= hashed_bytes / 4
        })
    }

    /// Turns the table into an array if it may and there is memory for one. Says whether it is one.
    pub(crate) fn densify(&mut self, limits: &Limits) -> bool {
        if let Store::Hashed(hashed) = &self.store
            && self.may_be_dense
            && let Ok(dense) = Dense::new(self.bound, Dense::width_for(self.largest()), limits)
        {
            for (key, cell) in hashed.entries() {
                dense.put(key, cell, false);
            }
            self.store = Store::Dense(dense);
        }
        self.as_dense().is_some()
    }

    pub(crate) fn as_dense(&self) -> Option<&Dense> {
        if let Store::Dense(dense) = &self.store { Some(dense) } else { None }
    }
}

impl fmt::Display for Table {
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

    #[test]
    fn a_table_in_every_form_is_a_map() {
        let (mut random, limits) = (fastrand::Rng::with_seed(1), Limits::default());
        let shapes = [1 << 10, 1 << 20, 1 << 40, Keys::LIMIT].map(|bound| (Keys::below(bound), bound));
        for (keys, bound) in shapes.into_iter().chain([(Keys::Serial, 1 << 14)]) {
            for may_be_dense in [false, true] {
                let (mut table, mut map) =
                    (Table::new(&keys, may_be_dense, &limits).unwrap(), HashMap::new());
                for round in 0..20_000 {
                    let (key, cell) =
                        (random.u64(..bound) >> random.u32(..4), random.u64(..) >> (63 - round / 320));
                    table.insert(key, cell, &limits).unwrap();
                    map.insert(key, cell);
                }
                let asked: Vec<Key> =
                    map.keys().copied().chain((0..1000).map(|_| random.u64(..bound))).collect();
                let wanted: Vec<Cell> =
                    asked.iter().map(|key| map.get(key).copied().unwrap_or(UNKNOWN)).collect();
                let mut gathered = Vec::new();
                table.gather(&asked, &mut gathered);
                assert_eq!(gathered, wanted, "{table}");
                assert!(asked.iter().map(|&key| table.get(key)).eq(wanted), "{table}");
            }
        }
    }
}
