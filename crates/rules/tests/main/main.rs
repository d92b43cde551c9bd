//! Tests of rule files through the public interface.

mod compiled;
mod diagnostics;
mod file;
#[path = "../../../interpreter/tests/main/grammar.rs"]
mod grammar;
mod hooks;
#[cfg(feature = "jit")]
mod hot_functions;
#[cfg(feature = "jit")]
mod hot_loops;
mod pasted;
mod searches;
mod state;
