//! `5` is a number, and `101` too, and `piles.txt` is a string. Where the rules fail on an input, its looks
//! or their own cases may show that something else was meant.

use std::ops::ControlFlow::Break;
use std::path::Path;

use super::Failure;
use crate::{Diagnostic, Inputs, Rules, Study, Value};

/// Says how to write the argument of this name and value, given the one in the rules' first case, if any.
type Hint = fn(&str, &Value, Option<&Value>) -> Option<String>;

/// Adds how to write an argument, if that may be what went wrong.
pub(super) fn for_input(failure: impl Into<Failure>, input: &Value, rules: &mut Rules) -> Failure {
    with_hint(failure.into(), input, rules, |name, given, wanted| {
        Some(match (given, wanted) {
            (Value::Int(n), Some(Value::Str(_))) => {
                format!("`{name}` is a string: write \"'{n}'\", or annotate it `str`")
            }
            (Value::Int(n), Some(Value::Tuple(_))) => {
                format!("`{name}` is a tuple: write one of a single item as [{n}]")
            }
            (Value::Str(path), _) if Path::new(&**path).is_file() => {
                format!("`{name}` was read as a string; to read it from that file, write @{path}")
            }
            (Value::Str(_), Some(Value::Str(_))) => return None,
            (Value::Str(bits), _) if bits.starts_with('0') && bits.chars().all(|bit| "01".contains(bit)) => {
                format!("`{name}` was read as a string; for a number in binary, write 0b{bits}")
            }
            (Value::Str(_), Some(Value::Tuple(_))) => format!("`{name}` is a tuple: write it as 3,1,4"),
            (Value::Tuple(lines), _) if begins_with_count(lines) => {
                "the first line looks like a count, as in a judge's input; an argument has none".into()
            }
            (Value::Tuple(rows), None) if rows.len() > 1 && rows.iter().all(is_row_of_bits) => {
                format!("`{name}` was read as numbers; for rows of digits, annotate it `tuple[str, ...]`")
            }
            _ => return None,
        })
    })
}

fn begins_with_count(lines: &[Value]) -> bool {
    match lines {
        [Value::Int(count), Value::Tuple(items)] if items.len() as i64 == *count => true,
        [Value::Int(count), rows @ ..] => {
            rows.len() as i64 == *count && rows.iter().any(|row| row.items().is_some())
        }
        _ => false,
    }
}

fn is_row_of_bits(row: &Value) -> bool {
    row.as_int().is_some_and(|n| n > 1 && n.to_string().chars().all(|bit| "01".contains(bit)))
}

/// Adds how to write a range, if that may be what went wrong.
pub(super) fn for_inputs(failure: Failure, inputs: &Inputs, rules: &mut Rules) -> Failure {
    let Inputs::Ranges(ranges) = inputs else { return failure };
    with_hint(failure, &ranges.last(), rules, |name, given, wanted| {
        Some(match (given, wanted?) {
            (Value::Int(_), Value::Str(_)) => {
                format!("`{name}` is a string: give its letters and length, as in {name}=01 {name}.len=1..6")
            }
            (Value::Int(_), Value::Tuple(_)) => {
                format!("`{name}` is a tuple: add its length, as in {name}.len=1..4")
            }
            (Value::Tuple(_), Value::Int(_)) => {
                format!(
                    "`{name}` is one number, and commas make a tuple: give a range, such as {name}=10..50:10"
                )
            }
            _ => return None,
        })
    })
}

fn with_hint(failure: Failure, input: &Value, rules: &mut Rules, hint: Hint) -> Failure {
    let Failure::Bad(fault) = failure else { return failure };
    let mut sample = None;
    // Rules with no cases, or with faulty ones, give no sample.
    let _ = rules.cases(3, &mut |case| {
        sample = Some(case);
        Break(())
    });
    let names = rules.parameters();
    let mut wanted = sample.iter().flat_map(|case| case.arguments(names.len()));
    let misfit = names
        .iter()
        .zip(input.arguments(names.len()))
        .find_map(|(name, given)| hint(name, given, wanted.next()));
    let Some(hint) = misfit else { return fault.into() };
    // The rules' own hint may be the right one after all, so it stays as a note.
    let displaced = fault.hint().map(String::from);
    displaced.into_iter().fold(fault, Diagnostic::with_note).with_hint(hint).into()
}
