//! Work without end, and input past every bound: each stops with its cause.

use crate::{Desk, ONE_OR_THREE};

const ENDLESS_GAME: &str = "def moves(n):\n    yield n + 1\n";
const ENDLESS_MOVES: &str = "def moves(n):\n    k = n\n    while True:\n        k += 1\n        yield k\n";
const ENDLESS_LOOP: &str = "def moves(n):\n    while True:\n        pass\n";

#[test]
fn a_game_without_end_meets_either_limit() {
    let desk = Desk::with(ENDLESS_GAME);
    desk.run("solve rules.py 0 --memory 30M")
        .fails(3, &["memory limit of 30 MB", "stopped after", "--memory"]);
    desk.run("solve rules.py 0 --seconds 0.1").fails(3, &["time limit", "stopped after", "--seconds"]);
}

#[test]
fn a_game_that_runs_away_gets_one_warning_and_its_stop_shows_where_play_went() {
    let desk = Desk::with("def moves(n):\n    yield n - 1\n");
    let ran = desk.run("solve rules.py 9 --memory 150M");
    assert_eq!(ran.errors.matches("warning: play may have no end").count(), 1, "{ran:?}");
    ran.fails(3, &["it has reached -", "memory limit", "play had reached -"]);
    desk.write("rules.py", "def moves(s):\n    yield s + 'ab' * 50\n");
    desk.run("solve rules.py ab --memory 150M")
        .fails(3, &["far longer than", "play had reached 'abab", " ... "]);
}

#[test]
fn every_kind_of_search_shows_where_it_was_stopped() {
    let (falls, waits) = ("    yield n - 1\n", "    yield n\n");
    for rules in [
        format!("def moves(n):\n{waits}{falls}"),
        "def moves(n):\n    yield Gain(1, n - 1)\n".into(),
        "def moves(n):\n    yield Sum(n - 1, n - 2)\n".into(),
        "def moves(n):\n    yield Sum(n - 1, n - 2)\ndef result(n):\n    return WIN\n".into(),
        format!("def left(n):\n{falls}def right(n):\n{falls}"),
        format!("def start(n):\n    return Sum(n, n)\ndef left(n):\n{falls}def right(n):\n{falls}"),
    ] {
        let ran = Desk::with(&format!("from grundy import *\n{rules}")).run("solve rules.py 9 --memory 20M");
        let shown = ran.errors.lines().find(|line| line.starts_with("note: play had reached"));
        assert!(ran.status == Some(3) && shown.is_some_and(|line| line.contains('-')), "{rules}{ran:?}");
    }
}

#[test]
fn a_finite_game_that_looks_endless_is_solved() {
    let desk = Desk::with("def moves(total, n):\n    if total < n * n:\n        yield total + 1, n\n");
    let ran = desk.run("solve rules.py 0 3001");
    assert!(ran.errors.contains("may have no end") && ran.out.contains("first player wins"), "{ran:?}");
    desk.write("rules.py", "def moves(s, n):\n    if len(s) < 100 * n:\n        yield s + 'a' * 100, n\n");
    let ran = desk.run("solve rules.py a 701");
    assert!(ran.errors.contains("may have no end") && ran.out.contains("first player wins"), "{ran:?}");
}

#[test]
fn a_long_count_to_a_number_in_the_rules_gets_no_warning() {
    let ran = Desk::with("def moves(n):\n    if n != 3001 ** 2 + 1:\n        yield n + 1\n")
        .run("solve rules.py 1");
    assert!(ran.errors.is_empty() && ran.out.contains("first player wins"), "{ran:?}");
}

#[test]
fn endless_moves_stop() {
    Desk::with(ENDLESS_MOVES).run("solve rules.py 0 --memory 30M").fails(3, &["hint:"]);
}

#[test]
fn endless_recursion_names_its_line() {
    let desk =
        Desk::with("def deeper(n):\n    return deeper(n + 1) + 1\ndef moves(n):\n    yield deeper(n)\n");
    let ran = desk.run("solve rules.py 0");
    assert!(matches!(ran.status, Some(2 | 3)) && ran.errors.contains("rules.py:2"), "{ran:?}");
}

#[test]
fn an_endless_loop_meets_the_deadline_wherever_it_is() {
    let desk = Desk::with(ENDLESS_LOOP);
    desk.run("solve rules.py 0 --seconds 0.1").fails(3, &["time limit"]);
    desk.write("rules.py", format!("while True:\n    pass\n{ONE_OR_THREE}"));
    desk.run("solve rules.py 0 --seconds 0.1").fails(3, &["time limit"]);
    desk.write("rules.py", format!("{ONE_OR_THREE}def cases(size):\n    while True:\n        pass\n"));
    desk.run("table rules.py --size 1 --seconds 0.1").fails(3, &["time limit"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_an_endless_loop() {
    use std::io::Read;

    let mut child = Desk::with(&format!("print('ready')\n{ENDLESS_LOOP}")).start("solve rules.py 0", &[]);
    child.stderr.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
    crate::signal(&child, rustix::process::Signal::INT);
    crate::Ran::of(child).fails(3, &["interrupted", "stopped after"]);
}

#[test]
fn huge_values_are_refused_before_they_are_built() {
    for huge in ["len([0] * 10**12)", "2 ** 10**12", "len('a' * 10**12)"] {
        let ran = Desk::with(&format!("def moves(n):\n    yield {huge}\n")).run("solve rules.py 0");
        assert!(matches!(ran.status, Some(2 | 3)) && ran.errors.contains("rules.py:2"), "{ran:?}");
    }
    let desk = Desk::new();
    desk.run("solve nim [0]*10**12").fails(2, &["too large"]);
    desk.run("solve kayles 2**10**12").fails(2, &["too large"]);
    desk.run("table kayles n=0..10**18").fails(2, &["1e18 inputs", "narrow"]);
    desk.run("table kayles --size 10**18").fails(2, &["limit of 1e10"]);
}

#[test]
fn rows_printed_before_a_limit_are_whole_and_right() {
    let desk = Desk::with("def moves(n):\n    if n >= 3:\n        yield n + 1\n");
    let rows = desk.run("table rules.py n=0..9 --format csv --memory 30M").fails(3, &["first 3 inputs"]);
    assert_eq!(rows, "n,outcome,grundy\n0,lose,0\n1,lose,0\n2,lose,0\n");
    assert!(
        desk.run("table rules.py n=0..9 --format latex --memory 30M").ends(3).ends_with("\\end{tabular}\n")
    );
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    let desk = Desk::with(&format!("X = {deep}\n{ONE_OR_THREE}"));
    desk.run("solve rules.py 0").fails(2, &["rules.py", "nest"]);
    desk.write("deep.txt", deep);
    desk.run("solve nim @deep.txt").fails(2, &["too deep"]);
}

#[test]
fn what_is_no_rule_file_is_named() {
    let desk = Desk::new();
    std::fs::File::create(desk.0.join("huge.py")).unwrap().set_len(100 << 20).unwrap();
    desk.run("solve huge.py 1").fails(2, &["huge.py is over 4 MB"]);
    desk.write("binary.py", b"\x7fELF\x02\x01\0\0");
    desk.run("solve binary.py 1").fails(2, &["binary.py is not UTF-8", "binary"]);
    desk.run("solve . 1").fails(2, &[". is a folder"]);
    desk.run("solve absent.py 1").fails(2, &["absent.py is neither a file nor"]);
}

#[test]
#[cfg(unix)]
fn a_wait_for_input_ends_at_ctrl_c_or_the_deadline() {
    use std::io::{Read, Write};

    let desk = Desk::new();
    let mut judge = desk.start("judge game-of-stones", &[]);
    let mut play = desk.start("play nim 3,4", &[]);
    let mut late = desk.start("judge game-of-stones --seconds 0.1", &[]);
    let mut open = [&mut judge, &mut play, &mut late].map(|child| child.stdin.take().unwrap());
    // Each is under way once it has read more than a pipe holds, or has printed.
    open[0].write_all(&vec![b' '; 1 << 20]).unwrap();
    play.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    for child in [judge, play] {
        crate::signal(&child, rustix::process::Signal::INT);
        crate::Ran::of(child).fails(3, &["interrupted"]);
    }
    crate::Ran::of(late).fails(3, &["time limit"]);
}

#[test]
fn a_long_input_is_held_to_the_memory_limit_while_it_is_read() {
    let desk = Desk::with("def moves(a):\n    return []\n");
    desk.write("deep.txt", "(".repeat(1_000_000));
    desk.write("codes.txt", "0.77\n".repeat(1_000_000) + "no code");
    desk.write("piles.txt", "7 ".repeat(1_000_000) + "(");
    // Each text has a fault at its end, which is never reached.
    for line in
        ["calc @deep.txt", "heap @codes.txt", "table rules.py a=@piles.txt", "solve rules.py @piles.txt"]
    {
        desk.run(&format!("{line} --memory 20M")).fails(3, &["memory limit"]);
    }
    desk.write("digits.txt", "9".repeat(1_000_000));
    desk.run("calc @digits.txt").fails(2, &["at most 300000 digits"]);
}
