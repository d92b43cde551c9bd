//! `grundy prove`, and the answers that proofs give to other commands.

use crate::{Desk, ONE_OR_THREE};

const FALSE_FAR_OUT: &str = "def claim(n):\n    return n % 2 if n != 10**20 else 1\n";

#[test]
fn the_status_is_zero_only_for_a_proof() {
    let proved = Desk::new().run("prove nim --json").json(0);
    assert_eq!(
        proved["domain"],
        "piles: tuple[int, ...] with len(piles) >= 1 and all(x >= 1 for x in piles)"
    );
    let refuted = Desk::with(&format!("{ONE_OR_THREE}{FALSE_FAR_OUT}")).run("prove rules.py").ends(1);
    assert!(refuted.starts_with("The claim fails at n = 100000000000000000000."), "{refuted}");
    let unknown =
        Desk::with("def moves(n):\n    return range(int(n / 1))\ndef claim(n):\n    return n > 0\n");
    assert_eq!(unknown.run("prove rules.py --json").json(1)["line"], 2);
}

#[test]
fn a_certificate_is_checked_against_the_file_and_its_options() {
    let desk = Desk::with(ONE_OR_THREE);
    desk.run("prove rules.py -o rules.proof").ok();
    assert!(desk.run("prove rules.py --check rules.proof").ok().starts_with("The certificate is a proof."));
    assert_ne!(desk.run("prove rules.py --misere --check rules.proof").status, Some(0));
    assert!(desk.run("prove nim --check rules.proof").errors.contains("another rule file"));
    desk.write("cut.proof", &desk.read("rules.proof")[..40]);
    assert!(desk.run("prove rules.py --check cut.proof").errors.contains("not a certificate"));

    let mut forged: serde_json::Value = serde_json::from_str(&desk.read("rules.proof")).unwrap();
    forged["claim"] = "def moves(n): return range(n)\ndef claim(n): return n\n".into();
    desk.write("forged.proof", forged.to_string());
    assert!(desk.run("prove rules.py --check forged.proof").errors.contains("changes its rules"));
}

#[test]
fn a_huge_input_is_solved_played_and_explained_by_a_proof() {
    let desk =
        Desk::with("def moves(n, most):\n    return [(n - k, most) for k in range(1, min(n, most) + 1)]\n");
    let solved = desk.run("solve rules.py 10**18+3 7 --value --json").json(0);
    assert_eq!((&solved["by"], &solved["grundy"]), (&"proof".into(), &3.into()));
    assert_eq!(solved["moves"][0].to_string(), "[1000000000000000000,7]");

    let played = desk.feed("play nim 10**18,5,7", "10**19,5,7\n9,5,7\nto 2 + 5 + 0\n2,0,0\n").ok();
    for words in ["No move leads there", "The machine's move: to 2 + 5 + 7.", "You lose."] {
        assert!(played.contains(words), "{played}");
    }
    let explained = desk.run("explain nim 10**18,5,7").ok();
    assert!(
        explained.contains("2 + 5 + 7") && explained.contains("Play ends: each move lowers"),
        "{explained}"
    );
    assert!(desk.run("explain nim 10**18,5,7 --lang zh").ok().contains("必胜策略"));
}

#[test]
fn guess_proves_what_it_finds() {
    let rules = "def moves(a, b):\n    return [(x, b) for x in range(a)] + [(a, y) for y in range(b)]\n";
    let guessed = Desk::with(rules).run("guess rules.py --json").json(0);
    assert_eq!(
        (&guessed["status"], &guessed["notes"][0]),
        (&"proved".into(), &"It holds for all a: int, b: int with a >= 0 and b >= 0.".into())
    );
}
