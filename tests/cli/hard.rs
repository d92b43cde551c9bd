//! Hard positions: pruning, symmetries, checkpoints and what a stop tells.

use std::time::Duration;
use std::{fs, thread};

use grundy::{Builtin, Finding, Goal, Knowledge, Limits, Ruleset, Study, Value, Workbench};

use super::Desk;

const CONNECT_FOUR: &str = include_str!("../../bench/cases/hard/connect_four.py");
const KALAH: &str = include_str!("../../bench/cases/hard/kalah.py");

fn positions(answer: &serde_json::Value) -> u64 {
    answer["positions"].as_u64().unwrap()
}

#[test]
fn pruning_spares_most_positions_and_names_the_same_move_on_any_threads() {
    let desk = Desk::with(KALAH);
    desk.write("four.py", CONNECT_FOUR);
    for (job, key) in [("rules.py 4 3", "score"), ("four.py 5 4", "outcome"), ("cram 5 5 --value", "grundy")]
    {
        let solve = |flags| desk.run(&format!("solve {job} --json {flags}")).json(0);
        let [plain, one, three] =
            ["--without pruning", "--without trials --threads 1", "--without trials --threads 3"].map(solve);
        assert_eq!(one[key], plain[key], "{job}");
        assert_eq!((&one[key], &one["moves"]), (&three[key], &three["moves"]), "{job}");
        assert!(positions(&one) < positions(&plain), "{job}: {one} {plain}");
    }
}

#[test]
fn the_best_move_does_not_depend_on_the_threads() {
    let desk = Desk::with(KALAH);
    desk.write("four.py", CONNECT_FOUR);
    for job in ["rules.py 5 3", "four.py 5 5", "cram 5 7 --value", "cram 3 11"] {
        let [one, two, three] =
            [1, 2, 3].map(|threads| desk.run(&format!("solve {job} --json --threads {threads}")).json(0));
        assert!(one["moves"] == two["moves"] && one["moves"] == three["moves"], "{job}: {one} {two} {three}");
    }
}

#[test]
fn a_search_that_outgrows_its_memory_goes_on() {
    let desk = Desk::with(KALAH);
    desk.run("solve rules.py 6 2 --memory 30M --without pruning").ends(3);
    assert_eq!(desk.run("solve rules.py 6 2 --memory 30M --json").json(0)["score"], 10);
    desk.write("four.py", CONNECT_FOUR);
    assert_eq!(desk.run("solve four.py 5 5 --memory 24M --json").json(0)["outcome"], "draw");
}

#[test]
fn the_symmetries_of_the_built_in_games_hold_at_every_position() {
    let desk = Desk::new();
    for job in ["cram 4 5 --value", "cram 2 11 --value", "domineering 4 4 --value", "tic-tac-toe ........."] {
        let solve = |without| desk.run(&format!("solve {job} --all --json --without {without}")).json(0);
        let [mut with, mut without] = ["sampled-symmetries", "symmetries"].map(solve);
        assert!(positions(&with) < positions(&without), "{job}");
        (with["positions"], without["positions"]) = (0.into(), 0.into());
        assert_eq!(with, without);
    }
}

#[test]
fn a_false_symmetry_is_an_error() {
    let head = "from grundy import *\n@hook\ndef symmetries(a, b):\n    yield b, a\n";
    let both = "    return [(a - k, b) for k in (1, 2) if k <= a] + [(a, b - k) for k in (1, 2) if k <= b]\n";
    let desk = Desk::with(&format!("{head}def moves(a, b):\n{both}"));
    assert_eq!(desk.run("solve rules.py 9 7 --value --json").json(0)["grundy"], 1);
    for (rules, cause) in [
        (
            format!("def moves(a, b):\n    if (a, b) == (5, 3): return []\n{both}"),
            "what `moves` gives for them",
        ),
        (
            format!("def moves(a, b):\n    if min(a, b) == 0: return []\n{both}def score(a, b): return a"),
            "ends differently",
        ),
        (
            "def left(a, b): return [(a - 1, b)] * a\ndef right(a, b): return [(a, b - 1)] * b".into(),
            "what `left` gives",
        ),
    ] {
        desk.write("rules.py", format!("{head}{rules}\n"));
        let ran = desk.run("solve rules.py 9 7 --value");
        assert!(ran.errors.contains("`symmetries` says that") && ran.errors.contains(cause), "{ran:?}");
        ran.ends(2);
    }
    desk.write("rules.py", format!("{}def moves(a, b):\n{both}", head.replace("b, a", "b, a + 1")));
    let ran = desk.run("solve rules.py 9 7 --value");
    assert!(ran.errors.contains("`symmetries` cannot be checked"), "{ran:?}");
    ran.ends(2);
}

#[test]
fn a_symmetry_that_fails_past_the_reach_of_the_check_changes_no_answer() {
    // One position has lost its moves, and its image has not.
    let rules = "from grundy import hook
def moves(a, b):
    if (a, b) != (897, 899):
        yield from ((a - k, b) for k in (1, 2, 3) if k <= a)
        yield from ((a, b - k) for k in (1, 2, 3) if k <= b)
@hook
def symmetries(a, b):
    yield b, a
";
    let desk = Desk::with(rules);
    let solve = |flags: &str| {
        desk.run(&format!("solve rules.py 900 900 --value --json --without sweeps,descents{flags}"))
    };
    let [checked, plain] = ["", ",symmetries"].map(solve);
    assert!(checked.errors.contains("--trust-symmetries"), "{checked:?}");
    assert_eq!(checked.json(0)["grundy"], plain.json(0)["grundy"]);
    solve(",sampled-symmetries").ends(2);
    desk.write("rules.py", rules.replace("897", "-1"));
    let [checked, trusted] = ["", " --trust-symmetries"].map(|flags| solve(flags).json(0));
    assert!(
        checked["grundy"] == trusted["grundy"] && positions(&trusted) < positions(&checked),
        "{checked} {trusted}"
    );
}

/// Whether a finding is true, going by a search that has not seen it.
fn holds(fresh: &mut Workbench, position: Value, Finding { goal, side, knowledge }: Finding) -> bool {
    let position = position.into();
    let (value, code) = match goal {
        Goal::Grundy => fresh.rules.grundy(&position).unwrap().map(|value| (value as i64, value)).unwrap(),
        Goal::Score => fresh.rules.score(&position, side).map(|n| (n, (n << 1 ^ n >> 63) as u64)).unwrap(),
        _ => {
            fresh.rules.outcome(&position, side).map(|outcome| (outcome as i64 - 1, outcome as u64)).unwrap()
        }
    };
    match knowledge {
        Knowledge::Value(stored) => stored == code,
        Knowledge::Partial { facts, .. } if goal == Goal::Grundy => facts >> value & 1 == 1,
        Knowledge::Partial { facts, .. } => (facts as i16..=(facts >> 16) as i16).contains(&(value as i16)),
    }
}

#[test]
fn checkpoints_of_format_1_open_whole() {
    let builtin = |name| Ruleset::from(Builtin::named(name).unwrap());
    let marks = Ruleset::new("marks.py", include_str!("checkpoints/marks.py"));
    let samples: [(_, &[u8]); 3] = [
        (builtin("cram"), include_bytes!("checkpoints/cram-1.bin")),
        (builtin("tic-tac-toe"), include_bytes!("checkpoints/tic-tac-toe-1.bin")),
        (marks, include_bytes!("checkpoints/marks-1.bin")),
    ];
    let counts = samples.map(|(ruleset, sample)| {
        let [mut resumed, mut fresh] =
            [(); 2].map(|()| Workbench::open(ruleset.clone(), Limits::default()).unwrap());
        resumed.resume("sample", sample).unwrap();
        let mut count = 0;
        resumed.rules.findings(|position, finding| {
            assert!(holds(&mut fresh, position.clone(), finding), "{finding:?} of {position}");
            count += 1;
        });
        count
    });
    assert_eq!(counts, [1530, 626, 42]);
}

#[test]
fn a_checkpoint_spares_its_work() {
    let desk = Desk::new();
    let [first, again] =
        [(); 2].map(|()| desk.run("solve cram 5 6 --value --json --compiled --checkpoint saved"));
    assert!(
        first.errors.contains("moves: compiled") && again.errors.contains("moves: interpreted"),
        "{again:?}"
    );
    assert_eq!(first.json(0)["moves"], again.json(0)["moves"]);
}

#[test]
fn a_checkpoint_holds_positions_that_are_records() {
    let desk = Desk::with(
        "from typing import NamedTuple
class Piles(NamedTuple):
    a: int
    b: int
def start(n): return Piles(n, n + 3)
def moves(p):
    return [p._replace(a=a) for a in range(p.a)] + [p._replace(b=p.b - k) for k in (1, 2) if k <= p.b]
",
    );
    let plain = desk.run("solve rules.py 40 --value").ok();
    let [first, again] = [(); 2].map(|()| desk.run("solve rules.py 40 --value --checkpoint saved").ok());
    let answer = |text: &str| text.lines().filter(|line| !line.starts_with("Searched")).collect::<String>();
    assert!(
        plain.contains("Piles(a=") && answer(&first) == answer(&plain) && answer(&again) == answer(&plain),
        "{again}"
    );
}

#[test]
fn a_search_that_is_stopped_or_killed_resumes() {
    let desk = Desk::with(KALAH);
    let solve = "solve rules.py 6 3 --json --checkpoint saved";
    desk.run_with(solve, &["--seconds", "0.05"]).ends(3);
    let mut child = desk.start(solve, &[]);
    thread::sleep(Duration::from_millis(300));
    child.kill().unwrap();
    child.wait().unwrap();
    // As it is saved on Windows, it is the same file.
    desk.write("rules.py", format!("\u{feff}{}", KALAH.replace('\n', "\r\n")));
    assert_eq!(desk.run(solve).json(0)["score"], 2);
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_whole() {
    let desk = Desk::with("K = 2\ndef moves(n):\n    return range(max(0, n - K), n)\n");
    desk.write("other.py", super::ONE_OR_THREE);
    desk.run("solve rules.py 99 --checkpoint saved").ok();
    let saved = fs::read(desk.0.join("saved")).unwrap();
    for (job, contents, cause) in [
        ("other.py 99", &saved[..], "made for other rules"),
        ("rules.py 99 --set K=3", &saved, "made for other options"),
        ("rules.py 99 --misere", &saved, "made for other options"),
        ("rules.py 99", &saved[..saved.len() - 9], "damaged"),
        ("rules.py 99", b"", "not a checkpoint"),
        ("rules.py 99", b"grundy checkpoint 2\n", "needs a later grundy"),
    ] {
        desk.write("saved", contents);
        let ran = desk.run(&format!("solve {job} --checkpoint saved"));
        assert!(ran.errors.contains(cause), "{ran:?}");
        ran.ends(2);
        assert_eq!(fs::read(desk.0.join("saved")).unwrap(), contents);
    }
    desk.run("solve rules.py 99 --checkpoint nowhere/saved").ends(2);
}

#[test]
fn a_stop_tells_what_is_settled() {
    let desk = Desk::with(CONNECT_FOUR);
    let ran = desk.run("solve rules.py 7 6 --seconds 2");
    assert!(ran.errors.contains("0 of 7 first moves settled"), "{ran:?}");
    desk.write(
        "rules.py",
        "def moves(n):\n    return [0, 1, 3] if n == 2 else [n + 1] if n > 2 else range(n)\n",
    );
    let ran = desk.run("solve rules.py 2 --all --seconds 0.3");
    assert!(
        ran.errors.contains("2 of 3 first moves are settled") && ran.errors.contains("win: to 0"),
        "{ran:?}"
    );
    ran.ends(3);
}
