//! The contest games' shortcuts against their rule files, and `judge`.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use grundy::{Builtin, Choice, Limits, Outcome, Position, Side, Study, Value, Workbench};
use grundy_contest::{Contest, Description, Wanted};

use crate::Desk;

/// Holds the shortcut against the rule file on `cases(size)` and on `more`.
fn hold(game: Contest, size: u64, more: impl IntoIterator<Item = Value>) {
    let limits = Limits::default();
    let mut rules = Workbench::open(Builtin::named(game.name()).unwrap(), limits.clone()).unwrap().rules;
    let mut inputs = Vec::new();
    let mut keep = |input| {
        inputs.push(input);
        Continue(())
    };
    rules.cases(size, &mut keep).unwrap();
    assert!(inputs.len() > 10);
    inputs.extend(more);
    assert_eq!(rules.file().verdicts().unwrap(), [game.verdict(true), game.verdict(false)]);

    for input in inputs {
        let start = rules.start(&input).unwrap();
        let truth = rules.answer(&start).unwrap();
        let best = rules.best_choices(&start, Side::Left, usize::MAX).unwrap();
        let after = |best: &Choice| Position { parts: best.parts_after(&start).cloned().collect() }.sorted();
        let winning: BTreeMap<Position, u64> = best.iter().map(|best| (after(best), best.ways)).collect();

        for wanted in [Wanted::OneMove, Wanted::AllMoves] {
            let solution = game.solve(&input, wanted, &limits).unwrap();
            assert_eq!(solution.outcome, truth.outcome, "{input}");
            assert!(solution.grundy.is_none() || solution.grundy == truth.grundy.map(u128::from), "{input}");
            let count = if wanted == Wanted::AllMoves { winning.len() } else { winning.len().min(1) };
            assert_eq!(solution.moves.len(), count, "{input}");
            let mut unlisted = winning.clone();
            for listed in solution.moves {
                let Description::To(after) = &listed.description else { panic!("{input}: {listed}") };
                let ways =
                    unlisted.remove(&after.clone().sorted()).unwrap_or_else(|| panic!("{input} to {listed}"));
                assert!(wanted == Wanted::OneMove || listed.ways == ways.into(), "{input} to {listed}");
            }
        }

        let mut verdict = Vec::new();
        game.judge(rules.file().judge_input(&input).unwrap().as_bytes(), &mut verdict, &limits).unwrap();
        assert_eq!(verdict.trim_ascii(), game.verdict(truth.outcome == Outcome::Win).as_bytes(), "{input}");
    }
}

/// Every tuple of this length with items below `end`: unlike `cases`, in any order and with zeros.
fn tuples(length: u32, end: i64) -> impl Iterator<Item = Value> {
    (0..end.pow(length)).map(move |code| Value::tuple((0..length).map(|i| code / end.pow(i) % end)))
}

#[test]
fn xor_duel_follows_its_rules() {
    hold(Contest::XorDuel, 5, (0..=4).flat_map(|length| tuples(length, 5)));
}

#[test]
fn thanos_nim_follows_its_rules() {
    hold(Contest::ThanosNim, 5, tuples(2, 9).chain(tuples(4, 5)));
}

#[test]
fn game_of_stones_follows_its_rules() {
    hold(Contest::GameOfStones, 24, (0..=3).flat_map(|length| tuples(length, 7)));
}

#[test]
fn industrial_nim_follows_its_rules() {
    let two_quarries = tuples(2, 5).flat_map(|a| tuples(2, 5).map(move |b| Value::tuple([a.clone(), b])));
    hold(Contest::IndustrialNim, 15, two_quarries);
}

#[test]
fn game_of_parity_follows_its_rules() {
    let with_each_k = |boxes: Value| (0..=4).map(move |k| Value::tuple([boxes.clone(), Value::Int(k)]));
    hold(Contest::GameOfParity, 8, tuples(4, 4).flat_map(with_each_k));
}

#[test]
fn game_with_powers_follows_its_rules() {
    hold(Contest::GameWithPowers, 16, [Value::Int(0)]);
}

#[test]
fn the_claims_hold() {
    for game in Contest::ALL.into_iter().filter(|&game| game != Contest::XorDuel) {
        Desk::new().run(&format!("check {} --size 5", game.name())).ok();
    }
}

#[test]
fn judge_prints_verdicts_until_a_fault() {
    let desk = Desk::new();
    assert_eq!(desk.feed("judge xor-duel", "2\n1\n6\n4\n2 3 6 8\n").ok(), "Left\nRight\n");
    let faulty = desk.feed("judge xor-duel", "2\n1\n6\n4\n2 3 x 8\n");
    assert_eq!(faulty.fails(2, &["line 5: `x` is not a number", "hint: xor-duel reads"]), "Left\n");
    desk.run("judge xor-dual").fails(2, &["similar", "xor-duel"]);
    let powers = desk.feed("judge game-with-powers --memory 8M", u64::MAX.to_string());
    assert_eq!(powers.fails(3, &["memory limit"]), "");
}

#[test]
fn solve_goes_past_what_rules_can_search() {
    let desk = Desk::new();
    let solved = desk.run("solve game-with-powers 10**9 --value --json").json(0);
    assert_eq!(solved["outcome"], "win");
    assert!(solved["moves"][0]["words"].as_str().unwrap().starts_with("pick "));
}
