//! What `RuleFile` makes of correct files.

use std::ops::ControlFlow;

use grundy_core::{Error, Kind, Limits, Outcome, Side, Stop, Value};
use grundy_rules::{Claim, RuleFile, Source};

fn load(text: &str) -> RuleFile {
    RuleFile::load(&Source::new("game.py", text), &[], Limits::default()).unwrap()
}

fn moves(text: &str, part: Value) -> String {
    let mut found = Vec::new();
    let mut keep = |step: grundy_core::Move| {
        found.push(step.to_string());
        Ok(())
    };
    load(text).moves(&part, Side::Left, &mut keep).unwrap();
    found.join(" ")
}

#[test]
fn a_list_is_frozen_as_it_is_yielded() {
    let text = "def moves(n):\n    a = []\n    for i in range(n):\n        a.append({i})\n        yield a";
    assert_eq!(moves(text, Value::Int(2)), "({0},) ({0}, {1})");
}

#[test]
fn sums_are_flattened_and_gains_add_up() {
    let sums = "from grundy import Sum\ndef moves(n): return [Sum(1, Sum(2, Sum()), 3), Sum(), Sum(4)]";
    assert_eq!(moves(sums, Value::Int(0)), "Sum(1, 2, 3) Sum() 4");
    let gains = "from grundy import *\ndef moves(n): yield Gain(2, Gain(points=3, move=Again(n)))";
    assert_eq!(moves(gains, Value::Int(7)), "Gain(5, Again(7))");
}

#[test]
fn defaults_complete_a_position() {
    assert_eq!(moves("def moves(a, b, last=0): yield a - 1, b", Value::tuple([2, 3, 1])), "(1, 3, 0)");
}

#[test]
fn moves_may_be_cached_partial_or_absent() {
    let text = "from functools import *\ndef take(k, n): return [n - k] if n >= k else None\nmoves = cache(partial(take, 2))";
    assert_eq!([5, 1].map(|n| moves(text, Value::Int(n))), ["3", ""]);
}

#[test]
fn the_class_of_a_game_follows_from_what_the_file_uses() {
    let class = |head: &str| {
        let file = load(&format!("{head}\ndef moves(n): return []"));
        (file.kind().scoring, file.uses_sums())
    };
    assert_eq!(class("from grundy import Gain as G\ndef f(): return G(1, 0)"), (true, false));
    assert_eq!(class("import grundy as g\ndef f(): return map(g.Sum, [])"), (false, true));
    assert_eq!(class("def score(n): return 0"), (true, false));
    assert_eq!(class("from grundy import *\ndef f() -> Gain:\n    Sum = 0\n    return Sum"), (false, false));
    assert_eq!(class("from grundy import *\nMove = Sum | list[Gain]"), (false, false));
    let partizan = load("def left(n): pass\ndef right(n): pass\ndef result(n): pass");
    assert_eq!(partizan.kind(), Kind { partizan: true, scoring: false, custom_result: true });
}

#[test]
fn the_other_names_are_read() {
    let mut file = load(
        r#"
"""Title.

    Indented.
"""
from grundy import WIN, Sum
VERDICTS = "Alice", "Bob"
def start(word: str, k): return Sum(len(word), k)
def moves(n): return range(n)
def result(_): return WIN
def cases(size): return [["a" * n, n] for n in range(2, size)]
def claim(word, k): return k > 1
def judge_input(*given): return "%s %d" % given
"#,
    );
    assert_eq!(file.docstring(), Some("Title.\n\nIndented."));
    assert_eq!(file.verdicts().unwrap(), ["Alice", "Bob"]);
    assert_eq!(file.parameters(), ["word", "k"]);
    assert_eq!(file.annotations(), ["str", ""]);
    let mut inputs = Vec::new();
    for size in 0..=3 {
        let mut keep = |input| {
            inputs.push(input);
            ControlFlow::Continue(())
        };
        file.cases(size, &mut keep).unwrap();
    }
    let [input] = &inputs[..] else { panic!("{inputs:?}") };
    assert_eq!(file.start(input).unwrap().to_string(), "Sum(2, 2)");
    assert_eq!(file.result(None), Ok(Outcome::Win));
    assert_eq!(file.claim(input), Ok(Claim::Wins(true)));
    assert_eq!(file.judge_input(input).unwrap(), "aa 2");
}

#[test]
fn endless_moves_end_at_a_limit() {
    let mut file = load("def moves(n):\n    while True: yield 0");
    let stopped = file.moves(&Value::Int(1), Side::Left, &mut |_| Ok(()));
    let text = "moves(n=1) gives more than 10000000 moves; check that its loops end";
    assert_eq!(stopped, Err(Error::Stopped(Stop::TooLarge(text.into()))));
}

#[test]
fn a_file_is_usable_after_an_error() {
    let mut file = load("def moves(n): yield 6 // n");
    let mut ask = |n| file.moves(&Value::Int(n), Side::Left, &mut |_| Ok(())).is_ok();
    assert_eq!([ask(0), ask(2)], [false, true]);
}
