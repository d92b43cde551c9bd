//! `5` is a number, and `101` too. Where the rules fail on one, their own cases may show that they wanted
//! a tuple or a string.

use std::ops::ControlFlow::Break;

use super::Failure;
use crate::{Inputs, Rules, Study, Value};

/// Adds how to write an argument, if that may be what went wrong.
pub(super) fn for_input(failure: Failure, input: &Value, rules: &mut Rules) -> Failure {
    with_hint(failure, input, rules, |name, n, wanted| match wanted {
        Value::Str(_) => format!("`{name}` is a string: write \"'{n}'\", or annotate it `str`"),
        _ => format!("`{name}` is a tuple: write one of a single item as [{n}]"),
    })
}

/// Adds how to write a range, if that may be what went wrong.
pub(super) fn for_inputs(failure: Failure, inputs: &Inputs, rules: &mut Rules) -> Failure {
    let Inputs::Ranges(ranges) = inputs else { return failure };
    with_hint(failure, &ranges.last(), rules, |name, _, wanted| match wanted {
        Value::Str(_) => {
            format!("`{name}` is a string: give its letters and length, as in {name}=01 {name}.len=1..6")
        }
        _ => format!("`{name}` is a tuple: add its length, as in {name}.len=1..4"),
    })
}

fn with_hint(
    failure: Failure,
    input: &Value,
    rules: &mut Rules,
    hint: fn(&str, i64, &Value) -> String,
) -> Failure {
    let Failure::Bad(message) = &failure else { return failure };
    let mut sample = None;
    // Rules with no cases, or with faulty ones, give no hint.
    let _ = rules.cases(3, &mut |case| {
        sample = Some(case);
        Break(())
    });
    let names = rules.parameters();
    let wanted = sample.iter().flat_map(|case| case.arguments(names.len()));
    let misfit =
        input.arguments(names.len()).iter().zip(wanted).zip(names).find_map(|(pair, name)| match pair {
            (&Value::Int(n), wanted @ (Value::Tuple(_) | Value::Str(_))) => Some(hint(name, n, wanted)),
            _ => None,
        });
    misfit.map(|hint| Failure::hinted(message.trim_end(), hint)).unwrap_or(failure)
}
