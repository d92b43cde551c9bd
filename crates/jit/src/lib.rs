//! Compiles a rule file's moves to machine code, for one layout of keys.
//!
//! The code is speculative. It takes integers to fit their words and indices to be in range, and wherever a
//! guess fails it gives up on the position, which the interpreter then does from the start. That is sound
//! because moves depend on the position alone, and it leaves all errors and all rare cases to one place.
//!
//! Types come from the layout and flow forwards through an abstract interpretation that generates code as
//! it goes (`infer`). Every call but a recursive one is inlined, the built-in functions of `prelude.py` too.

mod abi;
mod accelerator;
mod asm;
mod budget;
mod compile;
mod emit;
mod function;
mod hot;
mod infer;
mod invocation;
mod keys;
mod loops;
mod moves;
mod python;
mod report;
mod runtime;
mod standalone;
mod sweep;
mod tiers;

pub use accelerator::accelerator;
pub use function::HotFunction;
pub use invocation::Gives;
pub use moves::Hooks;
pub use runtime::{Interpreter, RuleHost};
pub use tiers::{Jit, Settings, Task};
