//! `grundy solve`, on each class of game.

use serde_json::json;

use crate::{Desk, ONE_OR_THREE};

#[test]
fn nim_3_5_7_has_three_winning_moves() {
    let answer = Desk::new().run("solve nim 3,5,7 --all --value --json").json(0);
    assert_eq!(answer["moves"], json!([{"sum": [2, 5, 7]}, {"sum": [3, 4, 7]}, {"sum": [3, 5, 6]}]));
    assert_eq!((&answer["outcome"], &answer["grundy"]), (&json!("win"), &json!(1)));
}

#[test]
fn a_player_who_may_stand_still_draws_unless_a_move_wins() {
    let desk = Desk::with("def moves(n):\n    return [n, n - 1] if n > 0 else []\n");
    let one = desk.run("solve rules.py 1 --json").json(0);
    assert_eq!((&one["outcome"], &one["moves"]), (&json!("win"), &json!([0])));
    let two = desk.run("solve rules.py 2 --value --json").json(0);
    assert_eq!((&two["outcome"], &two["moves"], &two["grundy"]), (&json!("draw"), &json!([2]), &json!(null)));
}

#[test]
fn where_positions_repeat_the_move_makes_progress() {
    let desk = Desk::with("def moves(n):\n    return {0: [], 1: [2, 0], 2: [1], 3: [3, 4, 2], 4: [3]}[n]\n");
    let answer = desk.run("solve rules.py 3 --json").json(0);
    assert_eq!((&answer["moves"], &answer["distance"]), (&json!([2]), &json!(3)));
}

#[test]
fn squares_are_exact_past_32_and_64_bits() {
    let desk = Desk::with(
        "def start(n):\n    return n, 1\ndef moves(n, turns):\n    if turns:\n        yield n * n, 0\n",
    );
    for (n, square) in [("92679", "8589397041"), ("2**40", "1208925819614629174706176")] {
        let answer = desk.run_with("solve rules.py --json", &[n]).ok();
        assert!(answer.contains(&format!("\"moves\": [[{square}, 0]]")), "{answer}");
    }
}

#[test]
fn scores_and_classes_come_unasked() {
    let desk = Desk::new();
    let coins = desk.run("solve coins-in-a-row 3,9,1,2 --json").json(0);
    assert_eq!((&coins["score"], &coins["moves"]), (&json!(7), &json!([{"gain": 2, "to": [3, 9, 1]}])));
    assert_eq!(desk.run("solve domineering 2 1 --json").json(0)["class"], "L");
}

#[test]
fn flags_change_the_rules() {
    let desk = Desk::with(
        "K = 2\nTAKES = range(1, K + 1)\ndef moves(n):\n    return [n - k for k in TAKES if k <= n]\n",
    );
    let outcome = |line: &str| desk.run(&format!("solve {line} --json")).json(0)["outcome"].clone();
    assert_eq!(
        ["rules.py 4", "rules.py 4 --set K=3", "rules.py 4 --misere"].map(outcome),
        ["win", "lose", "lose"]
    );
    // A shortcut knows only the game as it stands.
    assert_eq!(["xor-duel [6]", "xor-duel [6] --misere"].map(outcome), ["win", "lose"]);
    desk.run("solve rules.py 4 --set J=3").fails(2, &["J"]);
}

#[test]
fn a_value_that_theory_lacks_is_searched_for() {
    assert_eq!(Desk::new().run("solve thanos-nim 0,5 --value --json").json(0)["grundy"], 5);
}

#[test]
fn the_compilation_goes_to_standard_error() {
    let ran = Desk::with(ONE_OR_THREE).run("solve rules.py 9 --compiled --json");
    assert!(!ran.errors.trim().is_empty());
    assert_eq!(ran.json(0)["outcome"], "win");
}

#[test]
fn moves_in_equal_parts_are_counted_apart_and_listed_once() {
    let desk = Desk::with(
        "def moves(piles):
    for i, pile in enumerate(piles):
        yield from (tuple(sorted(piles[:i] + (kept,) + piles[i + 1:])) for kept in range(pile))
",
    );
    for (game, all, listed) in [
        ("nim 5,5,5", 3, 1),
        ("nim 5,6,5,6,4", 5, 3),
        ("rules.py 5,5,5", 3, 1),
        ("hackenbush BR+BR+RB", 3, 2),
        ("game-of-stones 3,3,3", 3, 1),
        ("industrial-nim (5,1),(4,2),(5,1),(4,1)", 5, 2),
        ("thanos-nim 1,1,2,2,2,2", 4, 1),
    ] {
        let text = desk.run(&format!("solve {game} --all")).ok();
        assert!(text.contains(&format!("{all} winning moves, or {listed} if")), "{game}: {text}");
        let answer = desk.run(&format!("solve {game} --all --json")).json(0);
        assert_eq!(answer["moves"].as_array().unwrap().len(), listed, "{game}");
    }
    assert!(desk.run("solve nim 5,5,5 --all").ok().contains("to 0 + 5 + 5 (3 ways)"));
    // Any half of all the piles is chosen from the larger ones: a binomial coefficient.
    let thanos = |least, larger| {
        let piles = [vec!["1"; least], vec!["2"; larger]].concat().join(",");
        desk.run(&format!("solve thanos-nim {piles} --all")).ok()
    };
    assert!(thanos(30, 60).contains("53,194,089,192,720 winning moves"));
    assert!(thanos(2, 98).contains(" (24968060013801239764675820028 ways)"));
}

#[test]
fn moves_that_share_long_parts_keep_to_the_memory_as_json() {
    let desk = Desk::with(
        "from grundy import Sum
def start(n):
    return Sum(*[(str(i) + 'x' * 10000, 1) for i in range(n)])
def moves(word, turns):
    return [(word, 0)] * turns
",
    );
    desk.run("solve rules.py 201 --all --json --memory 200M").fails(3, &["memory limit"]);
    assert_eq!(desk.run("solve rules.py 201 --json --memory 200M").json(0)["outcome"], "win");
}

#[test]
fn a_move_is_written_without_pythons_punctuation() {
    for (after, written) in [("Sum((2,), frozenset())", "to (2) + {}\n"), ("Sum()", "to nothing\n")] {
        let desk =
            Desk::with(&format!("from grundy import Sum\ndef moves(p):\n    if p == 1: yield {after}\n"));
        let solved = desk.run("solve rules.py 1").ok();
        assert!(solved.contains(written), "{solved}");
        assert!(desk.feed("play rules.py 1", written).ok().contains("You win!"), "{written}");
    }
}
