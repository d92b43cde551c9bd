//! `grundy check`.

use serde_json::json;

use crate::{Desk, ONE_OR_THREE};

fn claiming(claim: &str, cases: &str) -> Desk {
    Desk::with(&format!(
        "{ONE_OR_THREE}def claim(n):\n    return {claim}\ndef cases(size):\n    return {cases}\n"
    ))
}

#[test]
fn take_1_or_3_refutes_the_claim_n_at_2() {
    let desk = claiming("n", "range(size + 1)");
    for inputs in ["n=0..50", "--size 50", ""] {
        let found = desk.run(&format!("check rules.py {inputs} --json")).json(1);
        assert_eq!(
            found["counterexample"],
            json!({"input": [2], "claim": 2, "outcome": "lose", "grundy": 0, "moves": []})
        );
    }
}

#[test]
fn a_counterexample_comes_with_both_results_and_the_move() {
    let report = claiming("n % 4 == 1", "[]").run("check rules.py n=0..9").ends(1);
    let wanted = "The claim fails at n = 3.\n  claim:  False (the first player does not win)\n  \
                  search: the first player wins\n  move:   to 2\nIt held on 3 inputs before that.\n";
    assert_eq!(report, wanted);
}

#[test]
fn the_smallest_counterexample_need_not_be_in_the_first_row() {
    let desk = Desk::with(
        "def moves(a, b):\n    return []\ndef claim(a, b):\n    return (a, b) in [(0, 9), (1, 1)]\n",
    );
    assert_eq!(desk.run("check rules.py 0..9 0..9 --json").json(1)["counterexample"]["input"], json!([1, 1]));
}

#[test]
fn cases_grow_to_a_far_fault_or_their_end_or_the_deadline() {
    let found = claiming("n % 2 == 1 and n < 30000", "range(size)")
        .run("check rules.py --seconds 600 --json")
        .json(1);
    assert_eq!(found["counterexample"]["input"], json!([30001]));
    let ended = claiming("n % 2", "range(min(size, 7))").run("check rules.py --seconds 600 --json").json(0);
    assert_eq!(ended["held"], 7);
    assert!(claiming("n % 2", "range(size)").run("check rules.py --seconds 1").ok().contains("time limit"));
}

#[test]
fn a_check_of_nothing_does_not_pass() {
    claiming("True", "[]").run("check rules.py").fails(2, &["yields nothing"]);
    claiming("True", "[]").run("check rules.py --size 3").fails(2, &["yields nothing"]);
    Desk::with(ONE_OR_THREE).run("check rules.py").fails(2, &["no claim", "def claim(n):"]);
    claiming("n % 2", "[]")
        .run("check rules.py n=0..10**9 --seconds 0.2")
        .fails(3, &["time limit", "held on the first"]);
}

#[test]
fn a_0_or_1_that_was_meant_as_a_bool_gets_a_hint() {
    let desk = Desk::with("def moves(n):\n    return range(n)\ndef claim(n):\n    return 1 if n else 0\n");
    assert!(desk.run("check rules.py n=0..5").ends(1).contains("return a bool"));
    desk.run("check rules.py n=0..5 --misere").fails(2, &["no Grundy value", "return a bool"]);
}
