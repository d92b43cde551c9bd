//! The moves and best moves that a study derives, against their definitions, on random games.

use std::collections::HashMap;

use grundy_core::{
    Choice, Game, GameStudy, Key, Keys, Kind, Limits, Move, Moves, Notation, Outcome, Position, Result, Side,
    Study, Target, Value,
};

const POSITIONS: usize = 7;

/// For each position and side, the sums that its moves lead to.
#[derive(Clone)]
struct Listed {
    kind: Kind,
    moves: Vec<[Vec<Vec<usize>>; 2]>,
}

impl Listed {
    /// A game with repeated moves, and either sums that split or, if `loopy`, moves that go back.
    fn random(random: &mut fastrand::Rng, kind: Kind, loopy: bool) -> Self {
        let mut moves_from = |from: usize| -> Vec<Vec<usize>> {
            let reach = if loopy { POSITIONS.min(from + 2) } else { from };
            let count = if from == 0 { 0 } else { random.usize(..5) };
            let parts = if loopy { 1..2 } else { 0..3 };
            (0..count)
                .map(|_| (0..random.usize(parts.clone())).map(|_| random.usize(..reach)).collect())
                .collect()
        };
        let both_sides = |from| {
            let left = moves_from(from);
            let right = if kind.partizan { moves_from(from) } else { left.clone() };
            [left, right]
        };
        Self { kind, moves: (0..POSITIONS).map(both_sides).collect() }
    }

    /// How many moves lead to each sum, its parts sorted.
    fn plain_moves(&self, parts: &[usize], side: Side) -> HashMap<Position, u64> {
        let mut counts = HashMap::new();
        for (at, &part) in parts.iter().enumerate() {
            for own in &self.moves[part][side as usize] {
                *counts.entry(sum(&[&parts[..at], own, &parts[at + 1..]].concat()).sorted()).or_default() +=
                    1;
            }
        }
        counts
    }
}

impl Game for Listed {
    fn expand(&mut self, position: Key, side: Side, moves: &mut Moves) -> Result<()> {
        for parts in &self.moves[position as usize][side as usize] {
            moves.push_sum(&parts.iter().map(|&part| part as Key).collect::<Vec<_>>());
        }
        Ok(())
    }

    fn kind(&self) -> Kind {
        self.kind
    }

    fn keys(&self) -> Keys {
        Keys::below(POSITIONS as u64)
    }

    fn result(&mut self, _: Key) -> Result<Outcome> {
        self.result_of_sum()
    }

    fn result_of_sum(&mut self) -> Result<Outcome> {
        Ok(Outcome::win_if(self.kind.custom_result))
    }
}

impl Notation for Listed {
    const PARAMETERS: &[&str] = &["n"];

    fn key(&mut self, position: &Value) -> Result<Key> {
        Ok(position.as_int().unwrap() as Key)
    }

    fn value(&self, key: Key) -> Value {
        Value::Int(key as i64)
    }
}

fn sum(parts: &[usize]) -> Position {
    Position { parts: parts.iter().map(|&part| Value::Int(part as i64)).collect() }
}

fn after(choice: &Choice, position: &Position) -> Position {
    let Move { gain: 0, to: Target::Turn(after) } = choice.whole(position).into_owned() else { panic!() };
    after.sorted()
}

#[test]
fn choices_and_best_choices_follow_their_definitions() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut merged, mut zeroed, mut timed) = (0, 0, 0);
    for round in 0..1600 {
        let kind = Kind { partizan: round & 1 != 0, custom_result: round & 2 != 0, scoring: false };
        let game = Listed::random(&mut random, kind, round & 4 != 0);
        let parts: Vec<usize> = (0..random.usize(..4)).map(|_| random.usize(..POSITIONS)).collect();
        let (position, side) = (sum(&parts), if random.bool() { Side::Left } else { Side::Right });
        let [mut study, mut plain] = [(); 2].map(|()| GameStudy::new(game.clone(), Limits::default()));
        let counted = |choices: &[Choice]| {
            let counts: HashMap<_, _> =
                choices.iter().map(|choice| (after(choice, &position), choice.ways)).collect();
            assert_eq!(counts.len(), choices.len());
            counts
        };

        let mut wanted = game.plain_moves(&parts, side);
        let choices = study.choices(&position, side).unwrap();
        assert_eq!(counted(&choices), wanted, "round {round}");

        let outcome = plain.outcome(&position, side).unwrap();
        wanted.retain(|next, _| {
            outcome != Outcome::Lose && -plain.outcome(next, side.other()).unwrap() == outcome
        });
        let one = study.best_choices(&position, side, 1).unwrap();
        assert_eq!(one.len(), wanted.len().min(1), "round {round}");
        assert!(one.iter().all(|choice| wanted.contains_key(&after(choice, &position))), "round {round}");
        assert_eq!(
            counted(&study.best_choices(&position, side, usize::MAX).unwrap()),
            wanted,
            "round {round}"
        );

        for by_distance in [false, true] {
            let played = study.play(&position, side, &choices, by_distance).unwrap();
            assert_eq!(played.is_none(), choices.is_empty(), "round {round}");
            let Some(next) = played.map(|index| after(&choices[index], &position)) else { continue };
            assert_eq!(-plain.outcome(&next, side.other()).unwrap(), outcome, "round {round}");
            if by_distance && let Some(distance) = plain.distance(&position, side).unwrap() {
                assert_eq!(plain.distance(&next, side.other()), Ok(Some(distance - 1)), "round {round}");
                timed += 1;
            }
        }
        merged += usize::from(wanted.values().any(|&ways| ways > 1));
        zeroed += usize::from(parts.len() > 1 && study.grundy(&position).unwrap() > Some(0));
    }
    assert!(merged > 50 && zeroed > 50 && timed > 50, "{merged} {zeroed} {timed}");
}
