//! A normal form of `moves`, `left` and `right`.
//!
//! No value of a game depends on the order of moves, on their repeats, or on the container that held them.
//! So [`normalise`] rewrites a hook, whatever its spelling, as a generator of loops, guards and yields.
//!
//! ```
//! use grundy_interpreter::{Source, Vm};
//! use grundy_normal::{Positions, listing, normalise};
//!
//! let source = Source::new("game.py", "def moves(n):\n    return [n - k for k in (1, 2)] + [0] * (n > 5)\n");
//! let vm = Vm::load(&source, &[], Default::default())?;
//! let normal = normalise(&vm, &[vm.global_named("moves").unwrap()], Positions::FROZEN);
//! let expected = "\
//! def moves(n):
//!     for k in (1, 2):
//!         yield n - k
//!     if (n > 5) > 0:
//!         yield 0
//! ";
//! assert_eq!(listing(&normal.program, normal.hooks[0].unwrap()), expected);
//! # Ok::<(), grundy_interpreter::Error>(())
//! ```
//!
//! Wherever the original gives its moves without an error, the normal form gives the same set of moves.
//! Where the original raises, it may raise or not. One case is left to the caller, who asks the original
//! whenever a move is unfit: the set `{1, 1.0}` hides a float, and its normal form yields it.
//!
//! The steps are these. `scopes` gives each variable one number, so that code can move between functions.
//! `forward` puts a collection that is used once in the place of its use. `tame` checks that the hook has no
//! effect but on its own variables, after which `effects` can tell what may be reordered. `rewrite` does the rest.

mod effects;
mod forward;
mod listing;
mod rewrite;
mod scopes;
mod tame;
mod tree;

use grundy_interpreter::ir::{FunctionId, Program};
use grundy_interpreter::{Object, Vm};
pub use listing::listing;

use crate::scopes::Scopes;

/// What the caller knows of the positions that it will ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Positions {
    /// `True` and `1` are two positions but one member of a set, so then sets of moves stay sets.
    pub may_hold_bools: bool,
    /// Below so many levels, no argument has a list or a set.
    pub mutable_levels: u8,
}

impl Positions {
    /// Any that never change.
    pub const FROZEN: Self = Self { may_hold_bools: true, mutable_levels: 0 };
}

/// A program with normal forms of its hooks.
#[derive(Debug)]
pub struct Normal {
    /// A copy of the program, with more functions at its end. It has the same globals.
    pub program: Program,
    /// For each hook, a generator with the parameters of its function, which nothing in the program calls. There is none
    /// if the hook is too large, or may have effects that make the order of its steps matter.
    pub hooks: Vec<Option<FunctionId>>,
}

/// Rewrites `hooks`, which are functions of `vm`, or `partial`s of those. The result holds for the values that its globals have now.
pub fn normalise(vm: &Vm, hooks: &[Object], positions: Positions) -> Normal {
    let mut program = Program::clone(vm.program());
    let normal_form = |hook: &Object| {
        let (function, bound) = match hook {
            Object::Bound(bound) => (&bound.function, Some(&**bound)),
            _ => (hook, None),
        };
        let (Object::Function(closure), mut scopes) = (function, Scopes::new(vm)) else { return None };
        let id = scopes.open(closure)?;
        rewrite::prepare(&mut scopes, id);
        let findings = tame::check(&mut scopes, closure, bound, positions)?;
        let body = rewrite::hook(&mut scopes, &findings, id);
        scopes.close(id, body, &mut program)
    };
    let hooks = hooks.iter().map(normal_form).collect();
    Normal { program, hooks }
}
