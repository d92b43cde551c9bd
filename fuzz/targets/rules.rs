//! The rule files' front end and interpreter: no panic, no hang, and every error can be shown.
#![no_main]

use std::time::Duration;

use grundy_core::Limits;
use grundy_python::{Object, Result, Source, Vm};

/// Runs the file, then its `probe`.
fn exercise(source: &Source) -> Result<()> {
    let limits = Limits::default().within(Duration::from_millis(10)).with_memory(256 << 20);
    let mut vm = Vm::load(source, &[], limits)?;
    if let Some(probe) = vm.global_named("probe") {
        let results = vm.call(&probe, &[Object::Int(3)], &[])?;
        vm.repr(&results)?;
    }
    Ok(())
}

/// The file with a function that calls whichever of the usual functions it has, on a few inputs.
fn probe(text: &str) -> String {
    let call = |name: &str, value: &str| {
        let parameters = text.split_once(&format!("def {name}("))?.1.split_once(')')?.0;
        Some(format!("{name}({}{value})", if parameters.contains(',') { "*" } else { "" }))
    };
    let inputs = call("cases", "size").unwrap_or("range(size)".into());
    let start = call("start", "x").unwrap_or("x".into());
    let moves = ["moves", "left"].iter().find_map(|name| call(name, "p")).unwrap_or("()".into());
    let others: String =
        ["claim", "judge_input"].iter().filter_map(|name| Some(call(name, "x")? + ", ")).collect();
    format!(
        "{text}\ndef probe(size):\n return [({others}list({moves})) for _, x in zip(range(6), {inputs}) for p in [{start}]]\n"
    )
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("rules.py", &probe(text));
    if let Err(error) = exercise(&source) {
        error.render(&source);
    }
});
