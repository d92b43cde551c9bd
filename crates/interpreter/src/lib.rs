//! The Python of rule files: front end, values and interpreter.
//!
//! [`lower`] turns a [`Source`] into the tree in [`ir`], and a [`Vm`] runs that tree as register bytecode.
//! The interpreter defines what a program means: what it means in CPython 3.11, or an [`Error`].
//!
//! ```
//! use grundy_interpreter::{Object, Source, Vm};
//!
//! let source = Source::new("square.py", "def square(n):\n    return n * n\n");
//! let mut vm = Vm::load(&source, &[], Default::default())?;
//! let square = vm.global_named("square").unwrap();
//! let answer = vm.call(&square, &[Object::Int(1 << 40)], &[])?;
//! assert_eq!(vm.repr(&answer)?, "1208925819614629174706176");
//! # Ok::<(), grundy_interpreter::Error>(())
//! ```

#[macro_use]
mod error;

mod bytecode;
pub mod ir;
mod library;
mod lower;
mod object;
mod vm;
mod walk;

pub use error::{Error, Result, suggestion};
pub use grundy_core::Source;
pub use library::{Builtin, Module, built_in, derives_from, is_mutating_method};
pub use lower::lower;
pub use object::{
    Bound, Cached, Class, Closure, Deque, Dict, DictKind, Instance, List, Mutability, Numbers, Object, Other,
    Packed, Range, Row, Rows, Set, Shared, Str, Table, Tuple, Word, state_changes, watched_mutations,
};
pub use vm::{
    Accelerator, Cursor, Foreign, HotLoop, Iter, Keyword, Query, Setting, Solver, Subject, Taker, Vm,
};
pub use walk::Node;

/// Enough stack for the few levels between two calls of [`deep`].
const STACK_KEPT_FREE: usize = 128 << 10;
/// Stack is added in pieces this large, so that few recursions cross between two of them often.
const STACK_SEGMENT: usize = 4 << 20;

/// Runs one level of a recursion whose depth the user decides, on more stack if little is left.
#[inline]
fn deep<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_KEPT_FREE, STACK_SEGMENT, level)
}
