//! Noticing that an object changes, at no cost to objects that nobody watches.
//!
//! There are two watchers. Compiled code watches the containers that it has copied. The interpreter watches
//! a program's *state*: whatever can change and outlives a call.

use std::cell::Cell;

use super::Object;

thread_local! {
    static MUTATIONS: Cell<u64> = const { Cell::new(0) };
    static STATE_CHANGES: Cell<u64> = const { Cell::new(0) };
}

/// How often a watched container has been mutated on this thread. See [`Object::watch`].
#[inline]
pub fn watched_mutations() -> u64 {
    MUTATIONS.get()
}

/// How often the state of any program has changed on this thread.
#[inline]
pub fn state_changes() -> u64 {
    STATE_CHANGES.get()
}

pub fn count_state_change() {
    STATE_CHANGES.set(STATE_CHANGES.get() + 1);
}

/// Who watches an object, as flags in one byte, so that a mutation makes one test.
#[derive(Debug, Default)]
pub struct Watch(Cell<u8>);

impl Watch {
    const WATCHED: u8 = 1;
    const TOUCHED: u8 = 2;
    const STATE: u8 = 4;

    fn has(&self, flag: u8) -> bool {
        self.0.get() & flag != 0
    }

    fn raise(&self, flag: u8) {
        self.0.set(self.0.get() | flag);
    }

    pub fn is_watched(&self) -> bool {
        self.has(Self::WATCHED)
    }

    pub fn is_state(&self) -> bool {
        self.has(Self::STATE)
    }

    /// Makes the object part of the state, and says whether it is new there.
    pub fn join_state(&self) -> bool {
        let is_new = !self.is_state();
        self.raise(Self::STATE);
        is_new
    }

    #[inline]
    pub fn note_change(&self) {
        if self.0.get() == 0 {
            return;
        }
        if self.is_watched() {
            self.raise(Self::TOUCHED);
            MUTATIONS.set(MUTATIONS.get() + 1);
        }
        self.note_change_of_state();
    }

    /// Notes a change that is nothing to compiled code.
    #[inline]
    pub fn note_change_of_state(&self) {
        if self.is_state() {
            count_state_change();
        }
    }
}

impl Object {
    /// Marks this one mutable container, so that changing it sets [`touched`](Self::touched) and counts in
    /// [`watched_mutations`]. It does nothing to other objects.
    pub fn watch(&self) {
        if let Some(watch) = self.watcher().filter(|_| !matches!(self, Self::Iterator(_))) {
            watch.raise(Watch::WATCHED);
        }
    }

    /// Whether this container has been mutated since it was first watched.
    pub fn touched(&self) -> bool {
        self.watcher().is_some_and(|watch| watch.has(Watch::TOUCHED))
            || matches!(self, Self::Dict(dict) if dict.has_touched_default())
    }

    /// The watch on a container or an iterator.
    pub(crate) fn watcher(&self) -> Option<&Watch> {
        match self {
            Self::List(list) => Some(&list.watch),
            Self::Set(set) => Some(&set.watch),
            Self::Dict(dict) => Some(&dict.watch),
            Self::Deque(deque) => Some(&deque.watch),
            Self::Instance(instance) if !instance.class.is_frozen() => Some(&instance.attributes.watch),
            Self::Class(class) => Some(&class.members.watch),
            Self::Iterator(iterator) => Some(&iterator.watch),
            _ => None,
        }
    }
}
