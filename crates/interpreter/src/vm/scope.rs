//! The variables that closures capture, and the freeing of closures that capture themselves.
//!
//! A nested `def dfs` that calls itself is held by its scope and holds that scope, so counting references
//! never frees it. Such scopes are listed, and emptied once nothing else refers to them.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use smallvec::SmallVec;

use crate::Object;
use crate::object::{Watch, release};

/// How far from a scope, and through how large a container, references back to it are sought.
const SEARCH_DEPTH: u32 = 6;
const SEARCH_WIDTH: usize = 64;

/// The captured variables of one call.
#[derive(Debug)]
pub struct Scope {
    pub cells: RefCell<SmallVec<[Object; 4]>>,
    pub parent: Option<Rc<Scope>>,
    pub watch: Watch,
    suspected: Cell<bool>,
}

impl Scope {
    pub fn new(cells: impl Iterator<Item = Object>, parent: Option<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self {
            cells: RefCell::new(cells.collect()),
            parent,
            watch: Watch::default(),
            suspected: Cell::new(false),
        })
    }

    /// The scope `hops` levels out from the innermost.
    #[inline]
    pub fn out(innermost: Option<&Rc<Self>>, hops: u16) -> &Self {
        let scope = (0..hops).fold(innermost, |scope, _| scope?.parent.as_ref());
        scope.expect("a captured variable has a scope")
    }

    /// Counts the references to this scope from objects that `holder` alone keeps alive.
    fn references_from(&self, holder: &Self, depth: u32) -> usize {
        holder.cells.borrow().iter().map(|object| self.references_in(object, depth)).sum()
    }

    fn references_in(&self, object: &Object, depth: u32) -> usize {
        let Some(depth) = depth.checked_sub(1) else { return 0 };
        let inside = |object| self.references_in(object, depth);
        match object {
            _ if object.size().is_some_and(|size| size > SEARCH_WIDTH) => 0,
            Object::Function(function) if is_sole(function) => {
                self.references_at(function.scope.as_ref(), depth)
            }
            Object::Cached(cached) if is_sole(cached) => inside(&cached.function),
            Object::Bound(bound) if is_sole(bound) => inside(&bound.function),
            Object::Tuple(items) if is_sole(items) => items.iter().map(inside).sum(),
            Object::List(items) if is_sole(items) => {
                items.borrow().iter().map(|item| self.references_in(item, depth)).sum()
            }
            Object::Dict(dict) if is_sole(dict) => {
                dict.borrow().iter().map(|(_, value)| self.references_in(value, depth)).sum()
            }
            _ => 0,
        }
    }

    fn references_at(&self, scope: Option<&Rc<Self>>, depth: u32) -> usize {
        match scope {
            Some(scope) if std::ptr::eq(&**scope, self) => 1,
            Some(scope) if is_sole(scope) => {
                self.references_from(scope, depth) + self.references_at(scope.parent.as_ref(), depth)
            }
            _ => 0,
        }
    }
}

fn is_sole<T>(owner: &Rc<T>) -> bool {
    Rc::strong_count(owner) == 1
}

impl Drop for Scope {
    fn drop(&mut self) {
        release(self.cells.get_mut());
    }
}

/// The scopes in which a function has been defined.
#[derive(Default)]
pub struct Suspects {
    scopes: Vec<Weak<Scope>>,
    /// How many were alive after the last sweep.
    survivors: usize,
}

impl Suspects {
    pub fn add(&mut self, scope: &Rc<Scope>) {
        if !scope.suspected.replace(true) {
            if self.scopes.len() > 2 * self.survivors {
                self.sweep();
            }
            self.scopes.push(Rc::downgrade(scope));
        }
    }

    /// Empties the scopes that only their own contents refer to: inner ones first, as they hold the outer.
    pub fn sweep(&mut self) {
        for scope in self.scopes.iter().rev().filter_map(Weak::upgrade) {
            if Rc::strong_count(&scope) == 1 + scope.references_from(&scope, SEARCH_DEPTH) {
                scope.cells.take();
            }
        }
        self.scopes.retain(|scope| scope.strong_count() > 0);
        self.survivors = self.scopes.len();
    }
}
