//! `grundy stress`, on solutions in the shell's language.

use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::json;

use crate::{Desk, ONE_OR_THREE, Ran, signal};

/// Prints the verdict for `$n`.
const SOLVE: &str = "if [ $((n % 2)) = 1 ]; then echo first; else echo second; fi";

fn stress(desk: &Desk, flags: &str, script: &str) -> Ran {
    desk.run_with(&format!("stress {flags} --json -- sh -c"), &[script])
}

#[test]
fn a_right_solution_passes() {
    let desk = Desk::with(ONE_OR_THREE);
    assert_eq!(stress(&desk, "rules.py n=1..40", &format!("read n; {SOLVE}")).json(0)["passed"], 40);
}

#[test]
fn the_smallest_fault_of_each_kind_is_found_and_saved() {
    let desk = Desk::with(ONE_OR_THREE);
    let faults = [
        ("wrong", "echo 7"),
        ("crash", "exit 3"),
        ("timeout", "sleep 600"),
        ("flood", "head -c 99000000 /dev/zero"),
    ];
    for ((kind, fault), threads) in faults.into_iter().zip([1, 4, 2, 1]) {
        let limit = if kind == "timeout" { 3 } else { 600 };
        let flags = format!("rules.py n=1..30 --threads {threads} --time-limit {limit} --save found.txt");
        let report = stress(&desk, &flags, &format!("read n; [ $n -ge 7 ] && {fault}; {SOLVE}")).json(1);
        assert_eq!((&report["failure"]["kind"], &report["passed"]), (&json!(kind), &json!(6)));
        assert_eq!(desk.read("found.txt"), "7\n");
    }
}

#[test]
fn other_words_are_asked_for_and_then_taken() {
    let desk = Desk::with(ONE_OR_THREE);
    assert!(desk.run("stress rules.py n=2 -- echo Brown").ends(1).contains("--verdicts"));
    desk.run("stress rules.py n=2 --verdicts Alice,Brown -- echo Brown").ok();
}

#[test]
fn a_file_in_the_way_is_kept() {
    let desk = Desk::with(ONE_OR_THREE);
    desk.write("counterexample.txt", "mine");
    for _ in 0..2 {
        assert_eq!(
            stress(&desk, "rules.py n=1..3", "true").json(1)["failure"]["saved"],
            "counterexample-2.txt"
        );
    }
    assert_eq!(desk.read("counterexample.txt"), "mine");
}

#[test]
fn inputs_are_laid_out_as_judges_do() {
    let desk = Desk::with("def moves(a, k, s, edges):\n    return []\n");
    let report = stress(&desk, "rules.py a=3,1,4 k=7 s=abc edges=(1,2),(2,3)", "true").json(1);
    assert_eq!(report["failure"]["stdin"], "3 7 2\n3 1 4\nabc\n1 2\n2 3\n");
}

#[test]
fn many_games_share_an_input() {
    let desk = Desk::with(ONE_OR_THREE);
    let solutions = [
        ("count", format!("read t; for i in $(seq $t); do read n; {SOLVE}; done")),
        ("eof", format!("while read n; do {SOLVE}; done")),
        ("zeros", format!("while read n; [ $n != 0 ]; do {SOLVE}; done")),
    ];
    for (frame, solution) in solutions {
        assert_eq!(
            stress(&desk, &format!("rules.py n=1..25 --many {frame}"), &solution).json(0)["passed"],
            25
        );
    }
    let wrong_at_14 = format!("while read n; do n=$((n == 14 ? 1 : n)); {SOLVE}; done");
    assert_eq!(
        stress(&desk, "rules.py n=1..25 --many eof", &wrong_at_14).json(1)["failure"]["inputs"],
        json!([[14]])
    );
    let never_resets = format!("n=0; while read m; do n=$((n + m)); {SOLVE}; done");
    let report = stress(&desk, "rules.py n=1..25 --many eof", &never_resets).json(1);
    assert_eq!(report["failure"]["inputs"].as_array().unwrap().len(), 2);
}

#[test]
fn each_contest_game_agrees_with_its_own_judge() {
    let desk = Desk::new();
    let sizes = ["xor-duel --size 3 --many count", "thanos-nim --size 3", "game-of-stones --size 4"];
    for game in sizes.into_iter().chain([
        "industrial-nim --size 5",
        "game-of-parity --size 3",
        "game-with-powers --size 9",
    ]) {
        let name = game.split(' ').next().unwrap();
        desk.run_with(&format!("stress {game} --time-limit 600 --"), &[crate::GRUNDY, "judge", name]).ok();
    }
}

#[test]
fn a_program_that_cannot_start_is_bad_usage() {
    let desk = Desk::with(ONE_OR_THREE);
    desk.run("stress rules.py n=1..3 -- solution.py")
        .fails(2, &["cannot run solution.py", "python3 solution.py"]);
}

#[track_caller]
fn assert_all_ended(desk: &Desk) {
    let pids = desk.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        assert!(test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(), "{pid} lives on");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_the_run() {
    let desk = Desk::with(ONE_OR_THREE);
    let strays = "sleep 60 & echo $! >> pids; setsid sleep 60 & echo $! >> pids";
    stress(&desk, "rules.py n=1..5 --time-limit 600", &format!("{strays}; read n; {SOLVE}")).ok();
    assert_all_ended(&desk);
    stress(&desk, "rules.py n=1..5 --time-limit 0.3", &format!("{strays}; wait")).ends(1);
    assert_all_ended(&desk);

    for sent in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let _ = fs::remove_file(desk.0.join("started"));
        // The tests themselves may run under `nohup`.
        let line = "stress rules.py n=1..5 --time-limit 600 -- sh -c".split(' ');
        let mut command = desk.command("env");
        command.args(["--default-signal", crate::GRUNDY]).args(line);
        let child = command.arg(format!("{strays}; : > started; wait")).spawn().unwrap();
        while !desk.0.join("started").exists() {
            thread::sleep(Duration::from_millis(5));
        }
        signal(&child, sent);
        Ran::of(child).fails(3, &["interrupted"]);
        assert_all_ended(&desk);
    }
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let desk = Desk::with(ONE_OR_THREE);
    let solution = format!("kill -HUP $PPID; sleep 0.1; read n; {SOLVE}");
    let line = "stress rules.py n=1..3 --time-limit 600 -- sh -c".split(' ');
    Ran::of(desk.command("nohup").arg(crate::GRUNDY).args(line).arg(solution).spawn().unwrap()).ok();
}

#[test]
fn a_verdict_in_utf_16_is_read() {
    let desk = Desk::with(ONE_OR_THREE);
    assert_eq!(stress(&desk, "rules.py n=1", r"printf '\377\376W\0i\0n\0\r\0\n\0'").json(0)["passed"], 1);
}
