//! Random games must have the same answers when compiled as when interpreted.
//!
//! `GAMES=5000 SEED=1000 cargo test --release -p grundy-rules random_` plays more of them. Most are compiled in
//! checked mode, and the rest as users get them.

use std::collections::HashSet;
use std::ops::Range;
use std::panic::catch_unwind;
use std::time::Duration;

use grundy_core::{Error, Limits, Position, Result, Side, Study, Target, Value};
use grundy_rules::{Optimisations, Options, Rules, Source};

use crate::grammar::Grammar;

/// A game with more positions than this is passed over.
const MOST_POSITIONS: usize = 1500;

fn sections(of: &str) -> impl Iterator<Item = &'static str> {
    include_str!("games.txt").split("\n#### ").filter(move |section| section.starts_with(of))
}

/// The common rules, completed by each shape of position with each of these `classes` of game.
pub fn grammars_with(classes: &[&str]) -> Vec<Grammar> {
    let common = sections("").next().unwrap();
    let complete =
        |shape| classes.iter().map(move |class| Grammar::new(&format!("{common}\n# {shape}\n# {class}")));
    sections("shape").flat_map(complete).collect()
}

fn load(text: &str, optimisations: Optimisations) -> Result<Rules> {
    let limits = Limits::default().within(Duration::from_secs(20)).with_threads(1);
    Rules::load(&Source::new("game.py", text), &Options { optimisations, ..Options::default() }, limits)
}

fn roots(rules: &mut Rules) -> Vec<Value> {
    let mut roots = Vec::new();
    let mut keep = |root| {
        roots.push(root);
        std::ops::ControlFlow::Continue(())
    };
    rules.cases(0, &mut keep).unwrap();
    roots
}

/// Each position that the cases lead to, the roots first, unless there are too many.
fn reachable(rules: &mut Rules) -> Result<Option<Vec<Value>>> {
    let mut found = roots(rules);
    let (mut seen, mut next): (HashSet<Value>, _) = (found.iter().cloned().collect(), 0);
    while let Some(part) = found.get(next).cloned().filter(|_| found.len() <= MOST_POSITIONS) {
        for side in [Side::Left, Side::Right] {
            rules.file().moves(&part, side, &mut |step| {
                if let Target::Turn(after) | Target::Again(after) = step.to {
                    found.extend(after.parts.into_iter().filter(|part| seen.insert(part.clone())));
                }
                Ok(())
            })?;
        }
        next += 1;
    }
    Ok((next == found.len()).then_some(found))
}

/// Says whether the game could be compared with its code running, or how the two differ.
fn compare(text: &str, optimisations: Optimisations) -> Result<bool, String> {
    let both = ["all".parse().unwrap(), optimisations].map(|optimisations| load(text, optimisations));
    let [Ok(mut plain), Ok(mut fast)] = both else { return Err("it does not load".into()) };
    let parts = match reachable(&mut plain) {
        Ok(Some(parts)) => parts,
        Ok(None) | Err(Error::Stopped(_)) => return Ok(false),
        // Only a value needs every move, and so must meet the error.
        Err(_) if plain.kind().partizan || plain.kind().custom_result => return Ok(false),
        Err(_) => roots(&mut plain),
    };
    for position in parts.into_iter().map(Position::from) {
        match (plain.answer(&position), fast.answer(&position)) {
            (Err(_), Err(Error::Rules(_))) | (Err(Error::Stopped(_)), _) => break,
            (expected, found) if expected == found => {}
            (expected, found) => {
                return Err(format!("{position}: {expected:?} if interpreted, but {found:?}"));
            }
        }
    }
    Ok(fast.compilation().to_string().contains("compiled to machine code"))
}

#[test]
fn random_games_have_the_same_answers_when_compiled() {
    compare_many(&grammars_with(&Vec::from_iter(sections("class"))), 5..11, 60);
}

#[test]
fn random_aliases_have_the_same_answers_when_compiled() {
    compare_many(&[Grammar::new(include_str!("aliases.txt"))], 5..10, 300);
}

fn compare_many(grammars: &[Grammar], depths: Range<usize>, games: u64) {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse::<u64>().unwrap());
    let (first, games) = (setting("SEED", 0), setting("GAMES", games));
    let (mut compared, mut failures) = (0, Vec::new());
    for seed in first..first + games {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text = grammars[rng.usize(..grammars.len())].expand("game", rng.usize(depths.clone()), &mut rng);
        let off = ["warm-up", "warm-up", "warm-up", "warm-up,unroll", "warm-up,dense-tables"][rng.usize(..5)];
        let off = if seed % 20 == 0 { format!("{off},audit") } else { format!("{off},audit,assumptions") };
        // Generated code that crashes takes the test with it; `--nocapture` then shows the seed.
        println!("seed {seed}");
        match catch_unwind(|| compare(&text, off.parse().unwrap()))
            .unwrap_or_else(|_| Err("it panics".into()))
        {
            Ok(was_compared) => compared += u64::from(was_compared),
            Err(fault) => failures.push(format!("# seed {seed}, without `{off}`: {fault}\n{text}\n")),
        }
    }
    println!("{compared} of {games} games were compared");
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{} games differ:\n{}", failures.len(), failures.join("\n"));
    assert!(compared * 3 > games, "only {compared} games could be compared");
}

#[test]
fn lists_keep_their_identity_and_their_memory() {
    let game = "from grundy import Again, Gain\ndef moves(n):\n    if n: yield Gain(n * f(n), Again(n - 1))";
    for case in include_str!("ownership.txt").split("\n\n").skip(1) {
        let (_, wanted) = case.trim_end().rsplit_once("# ").unwrap();
        for off in ["warm-up", "warm-up,assumptions", "warm-up,unroll,assumptions"] {
            let mut rules =
                load(&format!("{case}\n{game}"), format!("{off},audit").parse().unwrap()).unwrap();
            let score = rules.score(&Value::Int(40).into(), Side::Left).unwrap();
            assert_eq!(score.to_string(), wanted, "without {off}:\n{case}");
        }
    }
}

#[test]
fn moves_of_code_that_gave_up_do_not_go_to_the_other_side() {
    let game = "
def cases(size):
    return [(1, ((0, 1), (1, 0)))]
def left(n, grid):
    if n > 0:
        a, b = [n], [1]
        yield n - 1, tuple(zip(*[row + (0,) for row in grid]))[:2]
        if a is b:
            yield n - 1, grid
def right(n, grid):
    return []
";
    assert_eq!(compare(game, "warm-up,unroll,audit".parse().unwrap()), Ok(true));
}
