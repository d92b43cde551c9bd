//! Files that change their own state: caches give the right table, and the rest are refused at the line.

use std::ops::ControlFlow::Continue;

use grundy_core::{Error, Limits, Result, Study, Value};
use grundy_rules::{Options, Rules, Source};

const SIZE: u64 = 150;

/// The answers for a file's cases. As in a table, one copy lists them, and all start before any is solved.
fn table(text: &str) -> Result<Vec<String>> {
    let load = || Rules::load(&Source::new("game.py", text), &Options::default(), Limits::default());
    let mut inputs = Vec::new();
    load()?.cases(SIZE, &mut |input| {
        inputs.push(input);
        Continue(())
    })?;
    let mut rules = load()?;
    let starts = inputs.iter().map(|input| rules.start(input)).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (input, start) in inputs.iter().zip(&starts) {
        let claim = rules.file().has_claim().then(|| rules.file().claim(input)).transpose()?;
        rows.push(format!("{:?} {claim:?}", rules.answer(start)?));
    }
    Ok(rows)
}

/// The titles and texts in a list, where a line `==== title` starts a file. Cases are `0..size` unless it says.
fn files(list: &str) -> impl Iterator<Item = (&str, String)> {
    list.split("==== ").skip(1).map(|file| {
        let (title, text) = file.split_once('\n').unwrap();
        let cases = if text.contains("def cases") { "" } else { "def cases(size): return range(size)\n" };
        (title, format!("{text}{cases}"))
    })
}

#[test]
fn state_that_changes_an_answer_is_refused_at_its_line() {
    for (title, text) in files(include_str!("state/refused.txt")) {
        let Err(Error::Rules(refusal)) = table(&text) else { panic!("not refused: {title}") };
        let source = refusal.source().unwrap();
        let lines: Vec<_> = refusal.labels().iter().map(|label| source.line(label.span)).collect();
        let culprit = 1 + text.lines().position(|line| line.ends_with("# here")).unwrap();
        assert!(lines.contains(&culprit), "{title}: {refusal}");
        assert!(refusal.hint().unwrap().contains("part of the position"), "{title}: {refusal}");
    }
}

/// Every file in the list is the game of the first.
#[test]
fn caches_and_scratch_space_are_legal() {
    let mut files = files(include_str!("state/legal.txt"));
    let plain = table(&files.next().unwrap().1).unwrap();
    for (title, text) in files {
        assert_eq!(table(&text).unwrap_or_else(|error| panic!("{title}: {error}")), plain, "{title}");
    }
}

#[test]
fn one_input_may_set_a_global_and_a_second_spoils_both() {
    let text = "def start(n, k):\n    global K\n    K = k\n    return n\ndef moves(n): return range(max(0, n - K), n)";
    let mut rules =
        Rules::load(&Source::new("game.py", text), &Options::default(), Limits::default()).unwrap();
    let first = rules.start(&Value::tuple([7, 3])).unwrap();
    assert_eq!(rules.grundy(&first), Ok(Some(3)));
    let refusal = rules.start(&Value::tuple([7, 2])).unwrap_err();
    assert!(refusal.to_string().starts_with("the rules read the global `K`, which changes from 3 to 2"));
    assert_eq!(rules.grundy(&first), Err(refusal));
}
