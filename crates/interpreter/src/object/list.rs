//! Lists. A long one may be [packed](Packed) until something needs all its items as objects.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::{Rc, Weak};

use super::{Object, Packed, Watch, release};

/// The items of a list.
#[derive(Debug, Default)]
pub struct List {
    contents: RefCell<Contents>,
    pub(crate) watch: Watch,
    /// The packed table that it was a row of. Whoever watches that could not watch rows that were yet to be made.
    table: Weak<List>,
}

#[derive(Debug)]
enum Contents {
    Objects(Vec<Object>),
    Packed(Rc<Packed>),
}

impl Default for Contents {
    fn default() -> Self {
        Self::Objects(Vec::new())
    }
}

impl List {
    /// The list of `items`.
    #[inline]
    pub fn new(items: Vec<Object>) -> Self {
        Self::holding(Contents::Objects(items))
    }

    #[inline]
    fn holding(contents: Contents) -> Self {
        Self { contents: contents.into(), watch: Watch::default(), table: Weak::new() }
    }

    pub(super) fn in_table(mut self, table: Weak<Self>) -> Self {
        self.table = table;
        self
    }

    /// How many items it has.
    #[inline]
    pub fn length(&self) -> usize {
        match &*self.contents.borrow() {
            Contents::Objects(items) => items.len(),
            Contents::Packed(packed) => packed.length(),
        }
    }

    /// The item at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Object> {
        match &*self.contents.borrow() {
            Contents::Objects(items) => items.get(index).map(Object::copy),
            Contents::Packed(packed) => packed.get(index),
        }
    }

    /// Replaces the item at `index`, which must be one.
    #[inline]
    pub(crate) fn set(&self, index: usize, item: Object) {
        if let Contents::Packed(packed) = &mut *self.contents.borrow_mut()
            && let Some(Packed::Numbers(numbers)) = Rc::get_mut(packed)
            && numbers.set(index, &item).is_some()
        {
            return self.note_change();
        }
        self.borrow_mut()[index].assign(item);
    }

    /// Reads all the items, as objects. Let go of them before the program runs again.
    #[inline]
    pub fn borrow(&self) -> Ref<'_, Vec<Object>> {
        self.unpack();
        Ref::map(self.contents.borrow(), |contents| match contents {
            Contents::Objects(items) => items,
            Contents::Packed(_) => unreachable!("it has just been unpacked"),
        })
    }

    /// Changes the items, which counts as a mutation.
    #[inline]
    pub fn borrow_mut(&self) -> RefMut<'_, Vec<Object>> {
        self.unpack();
        self.note_change();
        RefMut::map(self.contents.borrow_mut(), |contents| match contents {
            Contents::Objects(items) => items,
            Contents::Packed(_) => unreachable!("it has just been unpacked"),
        })
    }

    /// Its items, if they are packed.
    #[inline]
    pub fn packed(&self) -> Option<Rc<Packed>> {
        if let Contents::Packed(packed) = &*self.contents.borrow() { Some(packed.clone()) } else { None }
    }

    /// Gives it these items. That is no mutation if it has them already, packed.
    pub fn repack(&self, new: Packed) {
        if !self.packed().is_some_and(|old| old.is_same(&new)) {
            self.note_change();
            self.contents.replace(Contents::Packed(new.into()));
        }
    }

    /// As [`repack`](Self::repack), if the list has as many numbers of the same kind, whose memory can take these.
    pub fn overwrite(&self, words: &[u64], are_bools: bool) -> Option<()> {
        let Contents::Packed(packed) = &mut *self.contents.borrow_mut() else { return None };
        let Packed::Numbers(numbers) = Rc::get_mut(packed)? else { return None };
        (numbers.are_bools() == are_bools && numbers.words().len() == words.len()).then_some(())?;
        if numbers.words() != words {
            numbers.words_mut()?.copy_from_slice(words);
            self.note_change();
        }
        Some(())
    }

    #[inline]
    fn unpack(&self) {
        #[cold]
        fn objects(packed: &Packed) -> Contents {
            let item = |index| packed.get(index).expect("it is below the length");
            Contents::Objects((0..packed.length()).map(item).collect())
        }
        if let Some(packed) = self.packed() {
            self.contents.replace(objects(&packed));
        }
    }

    #[inline]
    fn note_change(&self) {
        self.watch.note_change();
        if let Some(table) = self.table.upgrade() {
            table.watch.note_change();
        }
    }
}

impl From<Packed> for List {
    fn from(packed: Packed) -> Self {
        Self::holding(Contents::Packed(packed.into()))
    }
}

impl Drop for List {
    fn drop(&mut self) {
        release(self.contents.get_mut());
    }
}
