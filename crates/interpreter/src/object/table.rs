//! The hash table behind sets and dictionaries.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use hashbrown::HashTable;

use super::compare::{is_tuple_of, same};
use super::hash::{hash, hash_of_tuple};
use super::{Member, Object};
use crate::Result;

/// A table with no more entries than this is searched in order, and needs no index.
const SCANNED: usize = 16;
/// Many keys may be few distinct ones, so room is made ahead for no more than this.
const MOST_PRESIZED: usize = 1 << 10;
/// A set of no more entries than this is sorted afresh for each loop, which is cheaper than keeping a tree.
const SORTED_AFRESH: usize = 64;

/// A map from hashable objects that keeps the order of insertion.
#[derive(Clone, Debug, Default)]
pub struct Table<V> {
    /// A removed entry leaves a gap, though never at the end.
    entries: Vec<Option<Entry<V>>>,
    /// The place of every entry, or of none in a small table.
    index: HashTable<usize>,
    len: usize,
    sorted: Sorted,
}

/// The members of a set in rising order: built when first asked for, and from then on kept up to date, so that
/// taking the least member never costs more than a logarithm.
#[derive(Debug, Default)]
#[expect(clippy::box_collection, reason = "few tables have a tree, and the others stay small")]
struct Sorted(OnceCell<Box<BTreeSet<Member>>>);

/// Most copies are never iterated.
impl Clone for Sorted {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug)]
struct Entry<V> {
    hash: u64,
    key: Object,
    value: V,
}

fn hash_at<V>(entries: &[Option<Entry<V>>], place: usize) -> u64 {
    entries[place].as_ref().map_or(0, |entry| entry.hash)
}

impl Table<()> {
    pub(crate) fn of_keys(keys: impl IntoIterator<Item = Object>) -> Result<Self> {
        let keys = keys.into_iter();
        let mut table =
            Self { entries: Vec::with_capacity(keys.size_hint().0.min(MOST_PRESIZED)), ..Self::default() };
        for key in keys {
            table.insert(key, ())?;
        }
        Ok(table)
    }

    fn members(&self) -> impl Iterator<Item = Member> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(place, entry)| Some(Member { object: entry.as_ref()?.key.copy(), place }))
    }

    #[expect(clippy::mutable_key_type, reason = "a member is hashable, so its order never changes")]
    fn tree(&self) -> &BTreeSet<Member> {
        self.sorted.0.get_or_init(|| Box::new(self.members().collect()))
    }

    /// The members in rising order.
    pub(crate) fn rising(&self) -> impl ExactSizeIterator<Item = &Object> {
        self.tree().iter().map(|member| &member.object)
    }

    /// The least member.
    pub(crate) fn least(&self) -> Option<Object> {
        let least = if self.entries.len() <= SORTED_AFRESH {
            self.members().min()
        } else {
            self.tree().first().cloned()
        };
        least.map(|member| member.object)
    }

    /// The next few members in rising order: the first of all, or those that follow `last`.
    pub(crate) fn batch_after(&self, last: Option<&Member>) -> Vec<Member> {
        if last.is_none() && self.entries.len() <= SORTED_AFRESH {
            let mut all = Vec::with_capacity(self.len);
            all.extend(self.members());
            all.sort_unstable();
            return all;
        }
        let rest = self.tree().range((last.map_or(Unbounded, Excluded), Unbounded));
        rest.take(SORTED_AFRESH).cloned().collect()
    }
}

impl<V: Clone + Default> Table<V> {
    /// The number of keys.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The keys with their values, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Object, &V)> {
        self.entries.iter().flatten().map(|entry| (&entry.key, &entry.value))
    }

    /// The keys, oldest first.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &Object> {
        self.iter().map(|(key, _)| key)
    }

    /// The value of `key`. It fails if the key is not hashable.
    pub fn get(&self, key: &Object) -> Result<Option<&V>> {
        Ok(self.value_at(self.find(hash(key)?, key)))
    }

    /// The value of the tuple of `items`, which need not be built.
    #[inline]
    pub(crate) fn get_tuple(&self, items: &[Object]) -> Result<Option<&V>> {
        Ok(self.value_at(self.find_by(hash_of_tuple(items)?, |key| is_tuple_of(key, items))))
    }

    /// Whether `key` is there. It fails if the key is not hashable.
    pub fn contains(&self, key: &Object) -> Result<bool> {
        Ok(self.get(key)?.is_some())
    }

    /// Sets the value of `key`. An equal key that is there already stays.
    pub fn insert(&mut self, key: Object, value: V) -> Result<()> {
        self.put(hash(&key)?, key, value);
        Ok(())
    }

    pub(crate) fn remove(&mut self, key: &Object) -> Result<Option<V>> {
        let place = self.find(hash(key)?, key);
        Ok(place.and_then(|place| self.take(place)).map(|(_, value)| value))
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Removes the newest entry.
    pub(crate) fn pop(&mut self) -> Option<(Object, V)> {
        self.take(self.entries.len().checked_sub(1)?)
    }

    /// The first entry at or after `place`, which is moved past it.
    pub(crate) fn next_from(&self, place: &mut usize) -> Option<(&Object, &V)> {
        let entry = self.entries.get(*place..)?.iter().inspect(|_| *place += 1).flatten().next()?;
        Some((&entry.key, &entry.value))
    }

    /// Inserts all the entries of `other`.
    pub(crate) fn merge(&mut self, other: &Self) {
        for entry in other.entries.iter().flatten() {
            self.put(entry.hash, entry.key.copy(), entry.value.clone());
        }
    }

    /// The entries whose keys `other` has, or else those whose keys it lacks.
    pub(crate) fn select(&self, other: &Self, shared: bool) -> Self {
        let mut chosen = Self::default();
        let wanted = |entry: &&Entry<V>| other.find(entry.hash, &entry.key).is_some() == shared;
        self.entries.iter().flatten().filter(wanted).for_each(|entry| chosen.push(entry.clone()));
        chosen
    }

    /// Whether `other` has every key that this has.
    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        self.len <= other.len
            && self.entries.iter().flatten().all(|entry| other.find(entry.hash, &entry.key).is_some())
    }

    #[inline]
    fn find(&self, hash: u64, key: &Object) -> Option<usize> {
        self.find_by(hash, |other| same(other, key))
    }

    /// Comparing walks no more of a key than hashing it did, so `is_key` cannot fail.
    #[inline]
    fn find_by(&self, hash: u64, is_key: impl Fn(&Object) -> Result<bool>) -> Option<usize> {
        let fits = |entry: &Option<Entry<V>>| {
            entry.as_ref().is_some_and(|entry| entry.hash == hash && matches!(is_key(&entry.key), Ok(true)))
        };
        if self.index.is_empty() {
            self.entries.iter().position(fits)
        } else {
            self.index.find(hash, |&place| fits(&self.entries[place])).copied()
        }
    }

    #[inline]
    fn value_at(&self, place: Option<usize>) -> Option<&V> {
        self.entries[place?].as_ref().map(|entry| &entry.value)
    }

    fn put(&mut self, hash: u64, key: Object, value: V) {
        match self.find(hash, &key).and_then(|place| self.entries[place].as_mut()) {
            Some(entry) => entry.value = value,
            None => self.push(Entry { hash, key, value }),
        }
    }

    fn push(&mut self, entry: Entry<V>) {
        if self.entries.len() > 2 * self.len + SCANNED {
            self.entries.retain(Option::is_some);
            self.index.clear();
            self.sorted = Sorted::default();
        }
        if let Some(tree) = self.sorted.0.get_mut() {
            tree.insert(Member { object: entry.key.copy(), place: self.entries.len() });
        }
        self.entries.push(Some(entry));
        self.len += 1;
        let entries = &self.entries;
        if entries.len() > SCANNED || !self.index.is_empty() {
            let unindexed = if self.index.is_empty() { 0 } else { entries.len() - 1 };
            self.index.reserve(entries.len() - unindexed, |&place| hash_at(entries, place));
            for place in (unindexed..entries.len()).filter(|&place| entries[place].is_some()) {
                self.index.insert_unique(hash_at(entries, place), place, |&place| hash_at(entries, place));
            }
        }
    }

    fn take(&mut self, place: usize) -> Option<(Object, V)> {
        let Entry { hash, key, value } = self.entries[place].take()?;
        if let Ok(indexed) = self.index.find_entry(hash, |&other| other == place) {
            indexed.remove();
        }
        if let Some(tree) = self.sorted.0.get_mut() {
            tree.remove(&Member { object: key.copy(), place });
        }
        while self.entries.pop_if(|last| last.is_none()).is_some() {}
        self.len -= 1;
        Some((key, value))
    }
}
