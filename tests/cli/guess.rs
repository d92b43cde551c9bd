//! `grundy guess`.

use crate::{Desk, ONE_OR_THREE, Ran};

const BOUNDED: &str = "def moves(n, m):\n    return [(n - k, m) for k in range(1, min(n, m) + 1)]\n";

#[test]
fn a_formula_comes_with_its_evidence_and_owes_nothing_to_the_claim() {
    let desk = Desk::with(&format!("{BOUNDED}def claim(n, m):\n    raise ValueError\n"));
    let guess = desk.run("guess rules.py --json").json(0);
    assert!(guess["status"] == "tested" || guess["status"] == "proved", "{guess}");
    assert_eq!(guess["claim"], "def claim(n, m):\n    return n % (m + 1)\n");
    assert!(guess["fitted"].as_u64() > Some(100) && guess["unseen"].as_u64() > Some(100), "{guess}");
}

#[test]
fn emitted_python_can_be_appended_as_the_claim() {
    let desk = Desk::with(BOUNDED);
    let claim = desk.run("guess rules.py n=0..30 m=1..9 --emit python --threads 1").ok();
    desk.write("rules.py", format!("{BOUNDED}{claim}"));
    desk.run("check rules.py n=0..200 m=1..40").ok();
}

#[test]
fn emitted_python_and_the_rules_keep_to_their_own_names() {
    // The Grundy value is the number of distinct primes, modulo 2.
    let rules = "def prime_factors(n):\n \
                 return [p for p in range(2, n + 1) if n % p == 0 and all(p % q for q in range(2, p))]\n\
                 def moves(n):\n return [n // gcd(n, p ** n) for p in prime_factors(n)]\n\
                 from math import gcd\nlen = set = 'hidden'\n";
    let desk = Desk::with(rules);
    let claim = desk.run("guess rules.py n=1..300 --emit python --seconds 30").ok();
    assert!(claim.contains("len_(set_(prime_factors_(n)))"), "{claim}");
    desk.write("rules.py", format!("{rules}{claim}"));
    desk.run("check rules.py n=1..600").ok();
}

#[test]
fn subtraction_and_octal_games_are_proved() {
    let guess = Desk::with(ONE_OR_THREE).run("guess rules.py --json").json(0);
    assert_eq!(
        (&guess["status"], &guess["claim"]),
        (&"proved".into(), &"def claim(n):\n    return n % 2\n".into())
    );
    let desk = Desk::new();
    assert!(desk.run("guess kayles").ok().contains("From heap 71 on, the values have period 12 for ever"));
    let rules = desk.run("games kayles").ok() + &desk.run("guess kayles --emit python").ok();
    desk.write("rules.py", rules);
    desk.run("check rules.py n=0..600").ok();
}

#[test]
fn a_proof_says_nothing_of_negative_inputs() {
    let rules = "def moves(n):\n for k in (1, 2):\n  if n >= k: yield n - k\n  if n <= 0 - k: yield n + k\n";
    assert!(Desk::with(rules).run("guess rules.py").ok().contains("It holds for every integer n >= 0."));
    let cases = "def cases(size): return range(-size, size + 1)\n";
    for (more, inputs) in [(cases, ""), ("", "n=-99..99")] {
        let ran = Desk::with(&format!("{rules}{more}")).run(&format!("guess rules.py {inputs} --seconds 2"));
        assert!(matches!(ran.status, Some(0 | 1)) && !ran.out.contains("Proved"), "{ran:?}");
    }
}

#[test]
fn a_constant_that_no_probe_can_pass_leaves_a_formula_partial() {
    let desk = Desk::with("def moves(n):\n    return [n - k for k in (1, 2) if k <= n < k * 10**15]\n");
    let guess = desk.run("guess rules.py n=0..299 --json").json(1);
    assert_eq!(
        (&guess["status"], &guess["claim"]),
        (&"partial".into(), &"def claim(n):\n    return n % 3\n".into())
    );
    assert!(guess["notes"][0].as_str().unwrap().contains("1000000000000000 on line 2"), "{guess}");
}

#[test]
fn a_constant_that_changes_nothing_is_passed() {
    let desk =
        Desk::with("def moves(n):\n    return [n - k for k in (1, 2) if k <= n and n % 5000 >= 0.0]\n");
    let guess = desk.run("guess rules.py n=0..299 --seconds 60 --json").json(0);
    assert_eq!(
        (&guess["status"], &guess["claim"]),
        (&"tested".into(), &"def claim(n):\n    return n % 3\n".into())
    );
}

/// Games whose small inputs mislead, each after the command that guesses it and the one that checks that.
const RISKY: &str = include_str!("risky_games.txt");

#[test]
fn games_that_change_past_the_table_get_no_false_formula() {
    let desk = Desk::new();
    for game in RISKY.split("\n\n") {
        let mut lines = game.splitn(3, '\n');
        let [guess, check, rules] = std::array::from_fn(|_| lines.next().unwrap());
        desk.write("rules.py", rules);
        let ran = desk.run(&format!("{guess} --seconds 2 --emit python"));
        assert!(matches!(ran.status, Some(0 | 1)), "{game}\n{ran:?}");
        if ran.status == Some(0) {
            desk.write("rules.py", format!("{rules}\n{}", ran.out));
            assert_eq!(desk.run(check).status, Some(0), "{game}\n{}", ran.out);
        }
    }
}

#[test]
fn a_late_change_of_the_rules_is_part_of_the_proof() {
    let late = "def moves(n):\n    if n > 0:\n        yield n - 1\n    if n > 40:\n        yield n - 2\n";
    let desk = Desk::with(late);
    desk.write("rules.py", format!("{late}{}", desk.run("guess rules.py --emit python").ok()));
    desk.run("check rules.py n=0..500").ok();
}

#[test]
fn a_game_with_no_known_formula_gets_none() {
    let ran = Desk::new().run("guess xor-duel --seconds 2 --emit python");
    assert!(ran.errors.contains("the same in any order of"), "{}", ran.errors);
    assert_eq!(ran.ends(1), "");
}

#[test]
fn faults_in_the_rules_are_reported() {
    Desk::with("def moves(piles):\n    yield piles[1:]\n").run("guess rules.py").fails(2, &["cases(size)"]);
    let divides = "def moves(n):\n    yield 1 // 0\ndef cases(size):\n    return range(size)\n";
    Desk::with(divides).run("guess rules.py").fails(2, &["by zero"]);
    Desk::with(&format!("{BOUNDED}def cases(size):\n    return []\n"))
        .run("guess rules.py")
        .fails(2, &["yields nothing"]);
}

#[test]
fn rules_that_never_end_reach_the_time_limit() {
    Desk::with("def moves(n):\n    while True:\n        pass\n")
        .run("guess rules.py --seconds 0.5")
        .fails(3, &["time limit"]);
}

/// Guesses `game`, and gives the formula's `form` with the search's own table of `cases(size)`.
fn guessed(desk: &Desk, game: &str, size: u32, form: &str) -> (String, Vec<(Vec<serde_json::Value>, i64)>) {
    let guess = desk.run(&format!("guess {game} --seconds 30 --json")).json(0);
    let row = |line| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let value = if guess["gives"] == "winner" {
            Some((row["outcome"] == "win").into())
        } else {
            row["grundy"].as_i64()
        };
        (row["input"].as_array().unwrap().clone(), value.unwrap())
    };
    let table = desk.run(&format!("table {game} --size {size} --format jsonl")).ok();
    (guess[form].as_str().unwrap().into(), table.lines().map(row).collect())
}

const GAMES: [(&str, u32); 4] =
    [("thanos-nim", 5), ("game-of-stones", 20), ("industrial-nim", 12), ("game-of-parity", 5)];

fn arguments(input: &[serde_json::Value]) -> String {
    input.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "needs python3"]
fn emitted_python_agrees_with_the_search() {
    let desk = Desk::new();
    for (game, size) in GAMES {
        let (claim, rows) = guessed(&desk, game, size, "claim");
        let checks: String = rows
            .iter()
            .map(|(input, value)| format!("assert claim({}) == {value}\n", arguments(input)))
            .collect();
        desk.write("claim.py", claim + &checks);
        Ran::of(desk.command("python3").arg("claim.py").spawn().unwrap()).ok();
    }
}

#[test]
#[ignore = "needs g++"]
fn emitted_cpp_agrees_with_the_search() {
    let desk = Desk::new();
    for (game, size) in GAMES {
        let (claim, rows) = guessed(&desk, game, size, "cpp");
        let check = |(input, value): &(Vec<_>, i64)| {
            format!("assert((claim({}) == {value}));\n", arguments(input).replace('[', "{").replace(']', "}"))
        };
        let checks: String = rows.iter().step_by(rows.len().div_ceil(200)).map(check).collect();
        desk.write("claim.cpp", format!("{claim}#include <cassert>\nint main() {{\n{checks}}}\n"));
        Ran::of(
            desk.command("g++")
                .args(["-std=c++17", "-Wall", "-Werror", "claim.cpp", "-o", "claim"])
                .spawn()
                .unwrap(),
        )
        .ok();
        Ran::of(desk.command(desk.0.join("claim").to_str().unwrap()).spawn().unwrap()).ok();
    }
}

/// Subtract a square, which has no known formula; from an odd heap one may also take all.
const HALF_KNOWN: &str =
    "def moves(n):\n    return [n - k * k for k in range(1, n + 1) if k * k <= n] + [0] * (n % 2)\n";

#[test]
fn a_failure_leaves_the_rules_that_hold_in_part() {
    let desk = Desk::with(HALF_KNOWN);
    let guess = desk.run("guess rules.py n=0..400 --seconds 4 --json").json(1);
    assert_eq!(
        (&guess["rules"][0]["condition"], &guess["rules"][0]["outcome"]),
        (&"n % 2 == 1".into(), &"win".into())
    );
    let narrowed = desk.run("guess rules.py n=0..400 --where n%2 --seconds 4 --json").json(0);
    assert_eq!(narrowed["claim"], "def claim(n):\n    return True\n");
}

#[test]
fn the_rules_own_features_are_used() {
    let rules = "from grundy import hook\ndef steps(n):\n    return 0 if n < 2 else 1 + steps(3 * n + 1 if n % 2 else n // 2)\n\
                 def start(n):\n    return steps(n)\ndef moves(k):\n    return range(max(k - 2, 0), k)\n\
                 @hook\ndef features(n):\n    return {'flight': steps(n)}\n";
    let desk = Desk::with(rules);
    let claim = desk.run("guess rules.py n=1..400 --seconds 30 --emit python").ok();
    assert!(claim.contains("flight % 3"), "{claim}");
    desk.write("rules.py", format!("{rules}{claim}"));
    desk.run("check rules.py n=1..2000").ok();
}

#[test]
fn a_short_time_gives_no_false_formula() {
    // Moore's Nim, on three piles at most. Its small losses are just four equal piles.
    let game = RISKY.split("\n\n").find(|game| game.contains("combinations")).unwrap();
    let [guess, check, rules] = game.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!("{game}") };
    let desk = Desk::new();
    for seconds in [0.05, 0.1, 0.2, 0.4, 0.8] {
        desk.write("rules.py", rules);
        let ran = desk.run(&format!("{guess} --seconds {seconds} --without compile --emit python"));
        assert!(matches!(ran.status, Some(0 | 1 | 3)), "{ran:?}");
        if ran.status == Some(0) {
            desk.write("rules.py", format!("{rules}\n{}", ran.out));
            assert_eq!(desk.run(check).status, Some(0), "in {seconds} s:\n{}", ran.out);
        }
    }
}

#[test]
fn rules_too_slow_for_a_test_leave_a_formula_partial() {
    let rules =
        "def moves(n):\n    while n > 2 * 4 * 4 * 4:\n        pass\n    return range(max(0, n - 1), n)\n";
    let guess = Desk::with(rules).run("guess rules.py n=0..999 --seconds 5 --json").json(1);
    assert_eq!(guess["status"], "partial");
    assert!(guess["notes"][0].as_str().unwrap().starts_with("Time ran out"), "{guess}");
}
