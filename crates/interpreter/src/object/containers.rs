//! What strings, tuples, ranges and the mutable containers are made of.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::{Object, Table, Watch, release};
use crate::Result;

/// A tuple this short takes one allocation, of a size that allocators serve fastest.
const INLINE: usize = 6;

thread_local! {
    static LETTERS: [OnceCell<Rc<Str>>; 128] = const { [const { OnceCell::new() }; 128] };
}

/// A string. It dereferences to `str`.
#[derive(Debug, PartialEq, Eq)]
pub struct Str {
    length: usize,
    text: CompactString,
}

impl Str {
    #[inline(always)]
    pub(super) fn shared(text: &str) -> Rc<Self> {
        let fresh = || {
            Rc::new(Self {
                text: text.into(),
                length: if text.is_ascii() { text.len() } else { text.chars().count() },
            })
        };
        match text.as_bytes() {
            &[letter] => LETTERS.with(|letters| letters[usize::from(letter)].get_or_init(fresh).clone()),
            _ => fresh(),
        }
    }

    /// `self + other`.
    pub(crate) fn joined(&self, other: &Self) -> Rc<Self> {
        let mut text = CompactString::with_capacity(self.len() + other.len());
        text.push_str(self);
        text.push_str(other);
        Rc::new(Self { text, length: self.length + other.length })
    }

    /// The number of characters.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The character at `index` as a string, if there is one and all are ASCII.
    #[inline]
    pub(crate) fn ascii_letter(&self, index: usize) -> Option<Rc<Self>> {
        self.text.get(index..index.checked_add(1)?).filter(|_| self.length == self.len()).map(Self::shared)
    }

    /// The byte at which character `index` starts, or the end.
    #[inline]
    fn offset(&self, index: usize) -> usize {
        if self.length == self.len() { index.min(self.length) } else { self.offset_among_wide(index) }
    }

    #[cold]
    fn offset_among_wide(&self, index: usize) -> usize {
        self.char_indices().nth(index).map_or(self.len(), |(offset, _)| offset)
    }

    /// The characters from `start` up to `end`.
    #[inline]
    pub(crate) fn between(&self, start: usize, end: usize) -> &str {
        &self.text[self.offset(start)..self.offset(end)]
    }
}

impl Deref for Str {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// The items of a tuple. It dereferences to a slice.
#[derive(Debug, Default)]
pub struct Tuple(SmallVec<[Object; INLINE]>);

impl Tuple {
    /// Builds the tuple where it will stay, which saves copying it there.
    #[inline]
    pub(crate) fn shared(items: impl IntoIterator<Item = Object>) -> Rc<Self> {
        let items = items.into_iter();
        Self::build(items.size_hint().0, |places| items.for_each(|item| places.push(item)))
    }

    #[inline]
    pub(super) fn items_mut(&mut self) -> &mut [Object] {
        &mut self.0
    }

    /// Takes the items out, with the memory that they lie in.
    pub(crate) fn take(&mut self) -> Vec<Object> {
        std::mem::take(&mut self.0).into_vec()
    }

    /// The items of `parts`, one after another.
    #[inline]
    pub(crate) fn copied(parts: &[&[Object]]) -> Rc<Self> {
        let length = parts.iter().map(|part| part.len()).sum();
        Self::build(length, |places| {
            for part in parts {
                part.iter().for_each(|item| places.push(item.copy()));
            }
        })
    }

    #[inline]
    fn build(room: usize, fill: impl FnOnce(&mut SmallVec<[Object; INLINE]>)) -> Rc<Self> {
        let mut tuple = Rc::<Self>::default();
        let places = &mut Rc::get_mut(&mut tuple).expect("it is new").0;
        if room > INLINE {
            *places = SmallVec::from_vec(Vec::with_capacity(room));
        }
        fill(places);
        tuple
    }
}

impl Deref for Tuple {
    type Target = [Object];

    #[inline]
    fn deref(&self) -> &[Object] {
        &self.0
    }
}

impl FromIterator<Object> for Tuple {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Object>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl Drop for Tuple {
    #[inline]
    fn drop(&mut self) {
        if !self.iter().all(Object::is_plain) {
            release(&mut self.0);
        } else if self.0.spilled() {
            std::mem::take(&mut self.0).into_vec().into_iter().for_each(std::mem::forget);
        } else {
            std::mem::forget(std::mem::take(&mut self.0));
        }
    }
}

/// `range(start, stop, step)`.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    /// The first number.
    pub start: i64,
    /// The bound, which is left out.
    pub stop: i64,
    /// Never zero.
    pub step: i64,
}

impl Range {
    /// The start, stop and step in `range(*bounds)`, for one to three bounds.
    #[inline]
    pub(crate) fn spelled_out(bounds: &[Object]) -> [&Object; 3] {
        match bounds {
            [stop] => [&Object::Int(0), stop, &Object::Int(1)],
            _ => [&bounds[0], &bounds[1], bounds.get(2).unwrap_or(&Object::Int(1))],
        }
    }

    /// `range(*bounds)`, if that is valid and fits 64 bits.
    #[inline]
    pub(crate) fn of(bounds: &[Object]) -> Option<Self> {
        let [start, stop, step] = Self::spelled_out(bounds);
        Some(Self {
            start: start.as_int()?,
            stop: stop.as_int()?,
            step: step.as_int().filter(|&step| step != 0)?,
        })
    }

    /// How many numbers it has.
    #[inline]
    pub fn length(self) -> u64 {
        let (low, high) = if self.step > 0 { (self.start, self.stop) } else { (self.stop, self.start) };
        match self.step.unsigned_abs() {
            _ if low >= high => 0,
            1 => high.abs_diff(low),
            stride => high.abs_diff(low).div_ceil(stride),
        }
    }

    /// The number at `index`, which is below the length.
    pub(crate) fn at(self, index: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }
}

/// The contents of a mutable container.
#[derive(Debug, Default)]
pub struct Shared<T: Default> {
    contents: RefCell<T>,
    pub(crate) watch: Watch,
}

impl<T: Default> Shared<T> {
    /// A container that holds `contents`.
    pub fn new(contents: T) -> Self {
        Self { contents: RefCell::new(contents), watch: Watch::default() }
    }

    /// Reads the contents. Let go of them before the program runs again.
    #[inline]
    pub fn borrow(&self) -> Ref<'_, T> {
        self.contents.borrow()
    }

    /// Changes the contents, which counts as a mutation.
    #[inline]
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        self.watch.note_change();
        self.contents.borrow_mut()
    }
}

impl<T: Default> Drop for Shared<T> {
    fn drop(&mut self) {
        release(self.contents.get_mut());
    }
}

/// The members of a set or a frozenset.
pub type Set = Shared<Table<()>>;

/// A dictionary. It dereferences to its entries.
#[derive(Debug)]
pub struct Dict {
    /// What a missing key gives.
    pub kind: DictKind,
    entries: Shared<Table<Object>>,
    /// If it is [total](Self::default_value), the number of entries that it had then.
    total_from: Cell<Option<usize>>,
}

/// The types of dictionary.
#[derive(Clone, Debug)]
pub enum DictKind {
    /// `dict`
    Plain,
    /// `Counter`
    Counter,
    /// `defaultdict`, with its factory or `None`.
    Default(Object),
}

impl Dict {
    pub(crate) fn new(kind: DictKind, entries: Table<Object>) -> Self {
        Self { kind, entries: Shared::new(entries), total_from: Cell::new(None) }
    }

    fn plain_default(&self) -> Option<Object> {
        let DictKind::Default(Object::Builtin(factory)) = &self.kind else { return None };
        match factory.name() {
            "int" => Some(Object::Int(0)),
            "list" => Some(Object::list([])),
            "set" => Object::set([]).ok(),
            _ => None,
        }
    }

    /// Whether it is a `defaultdict` of integers, lists or sets.
    pub(crate) fn has_plain_factory(&self) -> bool {
        self.plain_default().is_some()
    }

    pub(crate) fn declare_total(&self) {
        self.total_from.set(Some(self.borrow().len()));
    }

    /// What any missing key gives, if it is *total*: a `defaultdict` that is only ever indexed.
    pub fn default_value(&self) -> Option<Object> {
        self.total_from.get().and_then(|_| self.plain_default())
    }

    /// Stores the `value` that its factory has made. A copy of a total dictionary stays good until that is changed.
    pub(crate) fn insert_default(&self, key: Object, value: Object) -> Result<()> {
        if self.total_from.get().is_none() {
            return self.borrow_mut().insert(key, value);
        }
        if self.watch.is_watched() {
            value.watch();
        }
        self.watch.note_change_of_state();
        self.contents.borrow_mut().insert(key, value)
    }

    pub(super) fn has_touched_default(&self) -> bool {
        self.total_from
            .get()
            .is_some_and(|first| self.borrow().iter().skip(first).any(|(_, value)| value.touched()))
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        if let DictKind::Default(factory) = &mut self.kind {
            release(factory);
        }
    }
}

impl Deref for Dict {
    type Target = Shared<Table<Object>>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

/// A double-ended queue. It dereferences to its items.
#[derive(Debug)]
pub struct Deque {
    pub(crate) max_length: Option<usize>,
    pub(crate) items: Shared<VecDeque<Object>>,
}

impl Deref for Deque {
    type Target = Shared<VecDeque<Object>>;

    fn deref(&self) -> &Self::Target {
        &self.items
    }
}
