//! Tests of the interpreter through its public interface.

mod cpython;
mod grammar;
mod language;
mod limits;

use std::time::Duration;

use grundy_core::Limits;
use grundy_interpreter::{Result, Source, Vm};

/// Runs a module body.
fn load(text: &str, limits: Limits) -> Result<Vm> {
    Vm::load(&Source::new("test.py", text), &[], limits)
}

/// The `repr` of `answer` after the program has run, or its error.
fn answer(text: &str) -> String {
    let shown = load(text, Limits::default().within(Duration::from_secs(600))).and_then(|mut vm| {
        let answer = vm.global_named("answer").expect("the program assigns `answer`");
        vm.repr(&answer)
    });
    shown.unwrap_or_else(|error| error.to_string())
}
