//! Each mistake in `mistakes/` gets the message in `snapshots/`. `cargo insta review` accepts changes.

use std::ops::ControlFlow;

use grundy_core::{Limits, Result, Side, Value};
use grundy_rules::{RuleFile, Source};

/// Calls every function of a file, on the input 3 or (3, 4, ...).
fn use_fully(text: &str, set: &[(String, Value)]) -> Result<()> {
    let mut file = RuleFile::load(&Source::new("game.py", text), set, Limits::default())?;
    let input = Value::from_arguments((3..).take(file.parameters().len()).map(Value::Int).collect());
    for part in file.start(&input)?.parts {
        file.moves(&part, Side::Left, &mut |_| Ok(()))?;
        file.result(Some(&part))?;
        file.score(&part)?;
    }
    if file.has_cases() {
        file.cases(2, &mut |_| ControlFlow::Continue(()))?;
    }
    if file.has_claim() {
        file.claim(&input)?;
    }
    if file.has_judge_input() {
        file.judge_input(&input)?;
    }
    Ok(())
}

/// The message for each file in a list, where a line `==== title` starts a file.
fn messages(files: &str) -> String {
    let message = |case: &str| {
        let (title, text) = case.split_once('\n').unwrap();
        format!("==== {title}\n{}\n\n", use_fully(text, &[]).expect_err(title))
    };
    files.split("==== ").skip(1).map(message).collect()
}

#[test]
fn syntax() {
    insta::assert_snapshot!(messages(include_str!("mistakes/syntax.txt")));
}

#[test]
fn unsupported() {
    insta::assert_snapshot!(messages(include_str!("mistakes/unsupported.txt")));
}

#[test]
fn contract() {
    insta::assert_snapshot!(messages(include_str!("mistakes/contract.txt")));
}

#[test]
fn exceptions() {
    insta::assert_snapshot!(messages(include_str!("mistakes/exceptions.txt")));
}

#[test]
fn settings() {
    let text = "LIMIT = 3\ndef moves(n):\n    yield from range(max(0, n - LIMIT), n)\n";
    let message = |name: &str| use_fully(text, &[(name.into(), Value::Int(5))]).unwrap_err().to_string();
    insta::assert_snapshot!(["limit", "K", "moves"].map(message).join("\n\n"));
}

#[test]
fn files_that_are_no_programs() {
    let texts = [
        "\x7fELF\0\0".into(),
        "#".repeat(Source::MAX_BYTES + 1),
        format!("x = 1\ny = {}", "(".repeat(100_000)),
    ];
    insta::assert_snapshot!(texts.map(|text| use_fully(&text, &[]).unwrap_err().to_string()).join("\n\n"));
}
