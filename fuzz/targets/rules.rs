//! Rule files, from the parser to machine code: no panic, no hang, and compiled rules give the interpreter's
//! answers. Rules whose moves depend on more than the position may differ, and are no fault.
#![no_main]

use std::ops::ControlFlow;
use std::time::Duration;

use grundy_core::{Answer, Limits, Result, Study, Value};
use grundy_rules::{Options, Rules, Source};

const INPUTS: usize = 8;

fn limits() -> Limits {
    Limits::default().within(Duration::from_millis(30)).with_memory(256 << 20).with_threads(1)
}

/// The answers for the first few inputs.
fn answers(text: &str, without: &str) -> Result<Vec<Answer>> {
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
    let answer = |input| rules.start(input).and_then(|position| rules.answer(&position));
    inputs.iter().rev().take(INPUTS).map(answer).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(interpreted) = answers(text, "all")
        && let Ok(compiled) = answers(text, "warm-up")
    {
        assert_eq!(compiled, interpreted);
    }
});
