use fastrand::Rng;

use super::*;
use crate::{Limits, Ruleset, Study, Workbench};

fn open(rules: &str) -> Workbench {
    let text = format!("from grundy import Sum, WIN\n{rules}\n");
    Workbench::open(Ruleset::new("rules.py", &text), Limits::default()).unwrap()
}

fn theorem(rules: &str) -> Option<Theorem> {
    premise(open(rules).rules.file()).map(|premise| premise.theorem)
}

#[test]
fn subtraction_and_octal_games_are_recognised() {
    for rules in [
        "def moves(n): return [n - k for k in (1, 3) if k <= n]",
        "TAKES = [3, 1]\ndef moves(n): return (n - k for k in TAKES if k <= n)",
        "def moves(n): yield from {n - k for k in range(1, min(n, 3) + 1)}",
        "def moves(n):\n if n < 3: return []\n return [n - 3]",
        "def moves(n):\n for k in {2, 3}:\n  if k > n: continue\n  rest = n - k\n  yield rest",
    ] {
        assert_eq!(theorem(rules), Some(Theorem::Window { take: 3 }), "{rules}");
    }
    for rules in [
        "def moves(n): return [Sum(a, n - 2 - a) for a in range(n - 1)]",
        "def moves(n):\n for a in range(1, n // 2):\n  b = n - 2 - a\n  yield Sum(b, a)",
    ] {
        assert_eq!(theorem(rules), Some(Theorem::GuySmith { take: 2 }), "{rules}");
    }
}

#[test]
fn whatever_is_not_modelled_is_refused() {
    for rules in [
        // Variables that are carried round a loop, or out of it.
        "def moves(n):\n m = n\n for _ in [i for i in range(n // 2)]:\n  m = m - 1\n  yield m",
        "def moves(n):\n m = n - 13\n for k in {4, 4}: m = m + k\n yield m",
        "def moves(n):\n for k in (1, 2): m = n - k\n yield m",
        "def moves(n):\n for k in (1, 2): pass\n yield n - k",
        "def moves(n):\n k = 1\n later = (n - k for _ in (0,))\n k = 2\n return later",
        "def moves(n): return [n - (k := j) for j in (1, 2)]",
        // Loops that stop early, or that are empty on large heaps.
        "def moves(n):\n for k in (1, 2):\n  yield n - k\n  break",
        "def moves(n):\n for k in (1,): yield n - k\n else: yield n - 2",
        "def moves(n):\n yield n - 1\n if n > 9: return\n yield n - 2",
        "def moves(n):\n for _ in range(9 - n): yield n - 1",
        "def moves(n): return [n - k for k in range(1, 9, 2)]",
        // Names that do not mean what they seem to.
        "min = max\ndef moves(n): return [n - min(1, 2)]",
        "def range(a, b): return (a, 9)\ndef moves(n): return [n - k for k in range(1, 3)]",
        "K = 1\ndef cases(size):\n global K\n K = 2\ndef moves(n): return [n - K]",
        "K = [1]\ndef moves(n):\n if n == 5: K.append(2)\n return [n - k for k in K]",
        "K = [1]\ndef moves(n):\n for _ in range(min(n, 3), 3): K[0] = 2\n return [n - k for k in K]",
        "K = iter((1, 2))\ndef moves(n): return [n - k for k in K]",
        // Other games than one heap in normal play.
        "def start(n): return n * n\ndef moves(n): return [n - 1]",
        "def result(n): return WIN\ndef moves(n): return [n - 1]",
        "def moves(n, k=1): return [n - k]",
        "def moves(n, *, k=1): return [n - k]",
        "def twice(f): return lambda n: f(n - 1)\n@twice\ndef moves(n): return [n - 1]",
        // Other moves than taking and cutting anywhere.
        "def moves(n): return [n]",
        "def moves(n): return [n + 1]",
        "def moves(n): return [0]",
        "def moves(n): return {n - 1: n - 2 for _ in (0,)}",
        "def moves(n): return [Sum(a, n - a) for a in range(n)]",
        "def moves(n): return [Sum(a, n - 1 - a) for a in range(n + 1)]",
        "def moves(n): return [Sum(a, n - 1 - a) for a in range(n // 2 - 1)]",
        "def moves(n): return [Sum(a, n - 1 - a) for a in range(n) if a != 5]",
        "def moves(n): return [Sum(a, n - 1 - a, a) for a in range(n)]",
        // Other numbers than small integers.
        "def moves(n): return [n - k for k in (1, 2) if n < 1e6]",
        "def moves(n): return [n - k for k in (1, 2) if n < 9223372036854775807 + 1]",
    ] {
        assert_eq!(theorem(rules), None, "{rules}");
    }
}

/// A few statements, of the kinds that the run accepts and of kinds that are close to those.
fn random_block(rng: &mut Rng, indent: &str) -> String {
    let mut block = String::new();
    for _ in 0..rng.usize(1..4) {
        let (x, y) = (["n", "m", "m"][rng.usize(..3)], ["k", "k", "1", "2"][rng.usize(..4)]);
        let (small, large) = (rng.i64(0..4), rng.i64(0..30));
        let line = match rng.u8(..if indent.len() < 4 { 11 } else { 6 }) {
            0 | 1 => format!("yield from [{x} - {y} for _ in (0,) if {x} - {y} >= 0]"),
            2 => format!("yield from (Sum(a, {x} - {y} - a) for a in range({small}, ({x} - {y}) // 2 + 1))"),
            3 => format!("yield from [Sum(a, {x} - {y} - a) for a in range({x} - {y} - {small})]"),
            4 => format!("m = {x} - {y}"),
            5 => "return".into(),
            6 => format!("if {x} > {large}:"),
            7 => format!("if {x} - {y} < {large}:"),
            8 => format!("for j in {{{small}, 2}}:"),
            9 => format!("for j in [i for i in range({x} // 2)]:"),
            _ => format!("for j in range({large} - {x}):"),
        };
        block += &format!("{indent}{line}\n");
        if line.ends_with(':') {
            block += &random_block(rng, &format!("{indent} "));
        }
    }
    block
}

#[test]
fn what_is_proved_holds_past_the_heaps_that_proved_it() {
    let (mut rng, mut proved) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let body = random_block(&mut rng, "  ");
        let rules = format!("def moves(n):\n m = n - 1\n for k in (1, {}):\n{body}", rng.i64(1..5));
        let mut bench = open(&rules);
        let Some(premise) = premise(bench.rules.file()) else { continue };
        let Some(guess) = bench.prove(&premise, 300) else { continue };
        proved += 1;
        let formula = guess.formula.unwrap();
        for heap in (0..500).map(Value::Int) {
            let truth = bench.rules.grundy(&heap.clone().into()).unwrap();
            assert_eq!(formula.evaluate(&heap), truth.map(|value| value as i64), "at {heap} in\n{rules}");
        }
    }
    assert!(proved >= 30, "only {proved} games were proved");
}
