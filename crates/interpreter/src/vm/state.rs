//! A program's state: its global variables, and every container, iterator and captured variable that they
//! lead to once the module body has run. Each change to it counts in [`state_changes`].

use std::rc::Rc;

use hashbrown::HashSet;

use super::{Scope, Vm};
use crate::ir::Span;
use crate::object::{Watch, address};
use crate::{Dict, DictKind, Object, Other, deep, state_changes};

/// Of a tuple that joins the state late, this many items join with it.
const LATE_ITEMS: usize = 4;

/// The places at which a program has changed its state.
#[derive(Default)]
pub struct Trace {
    changes: u64,
    places: Vec<Span>,
}

impl Trace {
    /// Puts any new change down to the operation that has just run, if one has in this call.
    pub fn blame(&mut self, last_run: Option<Span>) {
        let is_changed = std::mem::replace(&mut self.changes, state_changes()) != self.changes;
        self.places.extend(last_run.filter(|place| is_changed && !self.places.contains(place)));
    }
}

impl Vm {
    /// Whether anything that outlives a call can change.
    pub fn has_state(&self) -> bool {
        self.has_state
    }

    /// Where an [understudy](Self::understudy) has changed its state, in the order of the first change at each.
    pub fn changed_at(&self) -> &[Span] {
        self.trace.as_ref().map_or(&[], |trace| &trace.places)
    }

    pub(crate) fn is_understudy(&self) -> bool {
        self.trace.is_some()
    }

    pub(super) fn watch_state(&mut self) {
        let mut search = Search::default();
        search.all(&self.globals);
        self.has_state = search.found || self.program.globals.iter().any(|global| global.reassigned);
    }
}

/// Watches an object that the state has just come to hold. This is on the path of every cached call, so it
/// does not look deep.
#[inline]
pub fn join(object: &Object) {
    let parts = if let Object::Tuple(items) = object { &items[..] } else { std::slice::from_ref(object) };
    for watch in parts.iter().take(LATE_ITEMS).filter_map(Object::watcher) {
        watch.join_state();
    }
}

/// A search that makes all that it reaches part of the state.
#[derive(Default)]
struct Search {
    /// The immutable objects that it has passed through. A mutable one bears its own mark.
    passed: HashSet<*const ()>,
    found: bool,
}

impl Search {
    fn is_new(&mut self, watch: &Watch) -> bool {
        self.found = true;
        watch.join_state()
    }

    fn all<'a>(&mut self, objects: impl IntoIterator<Item = &'a Object>) {
        for object in objects {
            match object {
                Object::Str(_) | Object::Big(_) => {}
                Object::Tuple(items) if items.iter().all(Object::is_plain) => {}
                _ if object.is_plain() => {}
                _ => deep(|| self.object(object)),
            }
        }
    }

    fn object(&mut self, object: &Object) {
        let is_new = match object.watcher() {
            Some(watch) => self.is_new(watch),
            None => self.passed.insert(address(object)),
        };
        if !is_new {
            return;
        }
        match object {
            Object::Tuple(items) => self.all(items.iter()),
            // A row that is opened later tells its table of each change.
            _ if let Some(packed) = object.packed() => self.all(packed.opened()),
            Object::List(items) => self.all(items.borrow().iter()),
            Object::Deque(items) => self.all(items.borrow().iter()),
            Object::Set(set) | Object::FrozenSet(set) => self.all(set.borrow().keys()),
            Object::Dict(dict) => self.dict(dict),
            Object::Function(function) => {
                self.all(function.defaults.iter());
                self.scope(function.scope.as_ref());
            }
            Object::Cached(cached) => {
                self.is_new(&cached.watch);
                self.all([&cached.function]);
                self.all(cached.results.borrow().iter().map(|(_, result)| result));
            }
            Object::Bound(bound) => {
                self.all([&bound.function]);
                self.all(bound.arguments.iter());
                self.all(bound.keywords.iter().map(|(_, value)| value));
            }
            Object::Instance(instance) => {
                self.all([&instance.base, &Object::Class(instance.class.clone())]);
                self.all(instance.attributes.borrow().iter().map(|(_, value)| value));
            }
            Object::Class(class) => self.all(class.members.borrow().iter().map(|(_, value)| value)),
            Object::Other(other) => {
                if let Other::Keys(dict) | Other::Values(dict) | Other::Items(dict) = &**other {
                    self.object(&Object::Dict(dict.clone()));
                }
            }
            _ => {}
        }
    }

    fn dict(&mut self, dict: &Dict) {
        self.all(dict.borrow().iter().map(|(_, value)| value));
        if let DictKind::Default(factory) = &dict.kind {
            self.all([factory]);
        }
    }

    fn scope(&mut self, scope: Option<&Rc<Scope>>) {
        if let Some(scope) = scope.filter(|scope| self.is_new(&scope.watch)) {
            self.all(scope.cells.borrow().iter());
            self.scope(scope.parent.as_ref());
        }
    }
}
