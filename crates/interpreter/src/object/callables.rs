//! Functions as values.

use std::rc::Rc;

use super::{Object, Shared, Table, Tuple, Watch, release};
use crate::Keyword;
use crate::bytecode::Code;
use crate::ir::FunctionId;
use crate::vm::Scope;

/// A function of the program, with what it took from the place of its definition.
#[derive(Debug)]
pub struct Closure {
    pub(crate) code: Rc<Code>,
    /// One for each parameter, unbound where there is no default.
    pub(crate) defaults: Tuple,
    pub(crate) scope: Option<Rc<Scope>>,
}

impl Closure {
    /// Its place in the program.
    pub fn id(&self) -> FunctionId {
        self.code.id
    }

    /// The default of the parameter at `index`, as evaluated when the function was defined.
    pub fn default(&self, index: usize) -> Option<&Object> {
        self.defaults.get(index).filter(|default| !matches!(default, Object::Unbound))
    }

    /// Whether it uses variables of an enclosing function.
    pub fn captures(&self) -> bool {
        self.scope.is_some()
    }
}

/// A function with the results that it has given.
#[derive(Debug)]
pub struct Cached {
    /// The function under the decorator.
    pub function: Object,
    /// Whether the program set a `maxsize`, and so expects the memory to stay bounded.
    pub(crate) bounded: bool,
    /// Whether equal arguments of different types are cached apart.
    pub(crate) typed: bool,
    pub(crate) results: Shared<Table<Object>>,
    /// If it is part of the state, so are the mutable results that it hands out again.
    pub(crate) watch: Watch,
}

impl Drop for Cached {
    fn drop(&mut self) {
        release(&mut self.function);
    }
}

/// A function with its first arguments. A bound method is a [`Builtin`](crate::Builtin) with its receiver.
#[derive(Debug)]
pub struct Bound {
    /// What is called.
    pub function: Object,
    /// The arguments that go before the caller's.
    pub arguments: Tuple,
    /// Keyword arguments, which the caller's replace.
    pub keywords: Vec<Keyword>,
}

impl Bound {
    pub(crate) fn object(function: Object, arguments: &[Object], keywords: &[Keyword]) -> Object {
        let arguments = arguments.iter().cloned().collect();
        Object::Bound(Rc::new(Self { function, arguments, keywords: keywords.to_vec() }))
    }
}

impl Drop for Bound {
    fn drop(&mut self) {
        release(&mut self.function);
        release(&mut self.keywords);
    }
}
