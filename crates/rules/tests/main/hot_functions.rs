//! `start`, `cases` and their like give the same, and fail in the same way, whether or not they are compiled.

use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use grundy_core::{Error, Limits, Stop};
use grundy_rules::{Options, RuleFile, Source};

use crate::compiled::grammars_with;

const MOST_CASES: usize = 20_000;
/// Its `start` and its `cases` run what would be the moves of a random game.
const RANDOM_HOOKS: &str = "
== emit
yield $position
== hooks
def moves(n):
|    return []
|def options($parameters):
|    $mover
|roots = cases
|def start($parameters):
|    return tuple(options($parameters))
|def cases(size):
|    for root in ROOTS:
|        yield root
|        yield from options(*root)
|ROOTS = tuple(roots(0))
";

fn load(text: &str, without: &str) -> RuleFile {
    let options = Options { optimisations: without.parse().unwrap(), ..Options::default() };
    let limits = Limits::default().within(Duration::from_secs(60));
    RuleFile::load_for(&Source::new("game.py", text), &options, limits).unwrap()
}

/// All that a file says of its cases, and the interpreter's work for that.
fn transcript(text: &str, without: &str, most: usize) -> (Vec<String>, u64) {
    let (mut file, mut inputs) = (load(text, without), Vec::new());
    let loading = file.vm().work();
    let listed = file.cases(40, &mut |input| {
        inputs.push(input);
        if inputs.len() < most { Continue(()) } else { Break(()) }
    });
    let mut said = vec![format!("{listed:?}")];
    for input in inputs {
        let claim = file.has_claim().then(|| file.claim(&input));
        let text = file.has_judge_input().then(|| file.judge_input(&input));
        said.push(format!("{input}: {:?} {claim:?} {text:?}", file.start(&input)));
    }
    (said, file.vm().work() - loading)
}

#[test]
fn each_file_says_the_same_when_its_functions_are_compiled() {
    for file in include_str!("hot_functions.txt").split("\n\n").skip(1) {
        let text =
            format!("from itertools import *\nfrom grundy import *\ndef moves(n, m=0): return []\n{file}");
        let (expected, plain_work) = transcript(&text, "hot-loops", MOST_CASES);
        let (found, work) = transcript(&text, "warm-up,assumptions", MOST_CASES);
        assert!(found == expected, "{file}");
        assert_eq!(
            2 * work < plain_work,
            !file.starts_with("# Interpreted"),
            "{work} of {plain_work}:\n{file}"
        );
    }
}

#[test]
fn compiled_code_takes_over_half_way_through_the_cases() {
    let text =
        "def moves(n): return []\ndef cases(size): return (n for n in range(size**4) if n * n % 1009 == 1)";
    let [(expected, plain_work), (found, work)] =
        ["hot-loops", "assumptions"].map(|without| transcript(text, without, MOST_CASES));
    assert!(found == expected);
    assert!(work > 1 << 15 && 4 * work < plain_work, "{work} of {plain_work}");
}

#[test]
fn random_functions_say_the_same_when_compiled() {
    let (grammars, mut compiled) = (grammars_with(&[RANDOM_HOOKS]), 0);
    let files = std::env::var("GAMES").map_or(48, |games| games.parse().unwrap());
    for seed in 0..files {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text = grammars[rng.usize(..grammars.len())].expand("game", rng.usize(5..10), &mut rng);
        let [(expected, plain_work), (found, work)] =
            ["hot-loops", "warm-up,assumptions"].map(|without| transcript(&text, without, 300));
        assert!(found == expected, "seed {seed}:\n{text}");
        compiled += u64::from(2 * work < plain_work);
    }
    assert!(4 * compiled > files, "only {compiled} files were compiled");
}

const ENDLESS: &str =
    "from itertools import count\ndef moves(n): return []\ndef cases(size): yield from count()";

#[test]
fn a_limit_stops_compiled_cases() {
    let (mut file, limits) = (load(ENDLESS, "warm-up"), Limits::default());
    file.set_limits(limits.clone());
    let mut seen = 0;
    let listed = file.cases(1, &mut |_| {
        seen += 1;
        if seen == 100_000 {
            limits.interrupt();
        }
        Continue(())
    });
    assert_eq!(listed, Err(Error::Stopped(Stop::Interrupted)));
    assert!(file.vm().work() < seen / 2, "they were interpreted");
}

#[test]
fn a_panic_of_the_caller_passes_through_compiled_cases() {
    let (mut file, mut seen) = (load(ENDLESS, "warm-up"), 0);
    let mut visit = |_| {
        seen += 1;
        if seen < 100_000 { Continue(()) } else { std::panic::resume_unwind(Box::new(seen)) }
    };
    let panic = catch_unwind(AssertUnwindSafe(|| file.cases(1, &mut visit))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&100_000));
    assert!(file.vm().work() < 50_000, "they were interpreted");
}
