//! Rule files, from the parser to machine code: no panic, no hang, and compiled rules give the interpreter's
//! answers. Rules whose moves depend on more than the position may differ, and are no fault.
#![no_main]

use std::ops::ControlFlow;
use std::time::Duration;

use grundy_core::{Answer, Error, Limits, Result, Side, Study, Value};
use grundy_rules::{Options, Rules, Source};

const INPUTS: usize = 8;

fn limits() -> Limits {
    Limits::default().within(Duration::from_millis(30)).with_memory(256 << 20).with_threads(1)
}

/// The rules, and their first few inputs.
fn load(text: &str, without: &str) -> Result<(Rules, Vec<Value>)> {
    let options = Options { optimisations: without.parse().unwrap(), ..Options::default() };
    let mut rules = Rules::load(&Source::new("rules.py", text), &options, limits())?;
    let mut inputs = Vec::new();
    if rules.has_cases() {
        rules.cases(4, &mut |input| {
            inputs.push(input);
            if inputs.len() < 4 * INPUTS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    } else {
        let arity = rules.parameters().len();
        inputs.extend((0..INPUTS as i64).map(|n| Value::from_arguments(vec![Value::Int(n); arity])));
    }
    Ok((rules, inputs.into_iter().rev().take(INPUTS).collect()))
}

fn answers(text: &str, without: &str) -> Result<Vec<Answer>> {
    let (mut rules, inputs) = load(text, without)?;
    inputs.iter().map(|input| rules.start(input).and_then(|position| rules.answer(&position))).collect()
}

/// Whether the interpreter fails too, when it must visit all that play reaches.
fn has_fault(text: &str) -> bool {
    let Ok((mut rules, inputs)) = load(text, "all") else { return true };
    inputs.iter().any(|input| {
        let Ok(position) = rules.start(input) else { return true };
        [Side::Left, Side::Right].into_iter().any(|side| rules.distance(&position, side).is_err())
    })
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(interpreted) = answers(text, "all") else { return };
    match answers(text, "warm-up,audit,assumptions") {
        Err(Error::Stopped(_)) => {}
        // A search for the winner may take moves in another order, and so meet a fault that the other skipped.
        Err(Error::Rules(_)) if has_fault(text) => {}
        compiled => assert_eq!(compiled, Ok(interpreted)),
    }
});
