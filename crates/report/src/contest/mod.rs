//! What is known of the six contest games beyond their rule files.

mod notes;

use grundy_contest::{Contest, Wanted};
use grundy_core::{Limits, Outcome, Position, Result, Study, Value};

pub(crate) use self::notes::{Notes, notes};
use crate::narrator::difference;
use crate::phrases::Phrase;
use crate::{Language, Text};

const REMOVES_GREATER: Phrase = ["removes {0}, since {0} > {1}", "取走 {0}，因为 {0} > {1}"];
const NOT_GREATER: Phrase = [
    "{0} cannot go, since it is not greater than {1}, the xor of the others",
    "{0} 不大于其余各数的异或和 {1}，不能取走",
];
const CUTS: Phrase = ["cuts {0} down to {1}", "把 {0} 减到 {1}"];
const TAKES: Phrase = ["takes {0} from a pile of {1}", "从 {1} 颗的一堆中取走 {0} 颗"];
const DISCARDS: Phrase = ["discards a box of {0}", "丢掉装有 {0} 个球的盒子"];
const PICKS: Phrase = ["picks {0}", "选 {0}"];
const PICKS_WITH: Phrase = ["picks {0}, and with it {1}", "选 {0}，{1} 随之去掉"];

/// What can be done with an input, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The rule file can be searched.
    Search,
    /// The moves can be listed, and theory says which is best.
    Play,
    /// Only the shortcut can answer.
    Answer,
}

/// A size, which is taken as the largest where it is no small integer.
fn size(value: &Value) -> u64 {
    value.as_int().map_or(u64::MAX, i64::unsigned_abs)
}

fn items(value: &Value) -> &[Value] {
    value.items().unwrap_or_default()
}

/// How far a valid input can be taken in about a second.
pub(crate) fn reach(game: Contest, input: &Value) -> Reach {
    let (all, count) = (items(input), items(input).len() as u64);
    let sizes = || all.iter().map(size);
    let (cost, [search, play]) = match game {
        Contest::XorDuel => (count, [20, 1000]),
        // It bounds both the positions and the moves from the first.
        Contest::ThanosNim => {
            (sizes().fold(1, |all: u64, pile| all.saturating_mul(pile.saturating_add(1))), [20_000, 1 << 24])
        }
        Contest::GameOfStones => (sizes().max().unwrap_or(0).max(count), [60, 100]),
        Contest::IndustrialNim => {
            // The shortcut takes a lone pair for a tuple of one, and the rule file does not.
            let sum = |item: usize| {
                all.iter()
                    .map(|quarry| items(quarry).get(item).map_or(u64::MAX, size))
                    .fold(0, u64::saturating_add)
            };
            (sum(0).saturating_add(sum(1)).saturating_mul(sum(1).saturating_pow(2)), [20_000, 1 << 20])
        }
        Contest::GameOfParity => (items(&all[0]).len() as u64, [16, 1000]),
        Contest::GameWithPowers => (size(input), [16, 500]),
    };
    match cost {
        _ if cost <= search => Reach::Search,
        _ if cost <= play => Reach::Play,
        _ => Reach::Answer,
    }
}

/// The result for the player to move from any position of a game, by its theory.
pub(crate) fn outcome(
    game: Contest,
    position: &Position,
    study: &mut dyn Study,
    limits: &Limits,
) -> Result<Outcome> {
    let solve = |input: &Value| Ok(game.solve(input, Wanted::Winner, limits)?.outcome);
    match (game, &position.parts[..]) {
        (Contest::XorDuel | Contest::ThanosNim, [input]) => solve(input),
        (Contest::GameOfParity, [Value::Tuple(state)]) if items(&state[0]).len() as u64 > size(&state[1]) => {
            let from = |boxes: Value| solve(&Value::tuple([boxes, state[1].clone()]));
            if state[2] == Value::Bool(true) {
                return from(state[0].clone());
            }
            // The shortcut is for the first player's turns, and the second has one move for each parity.
            let boxes = items(&state[0]);
            let mut best = Outcome::Lose;
            for gone in [false, true]
                .into_iter()
                .filter_map(|odd| boxes.iter().position(|balls| is_odd(balls) == odd))
            {
                best =
                    best.max(-from(Value::tuple(boxes[..gone].iter().chain(&boxes[gone + 1..]).cloned()))?);
            }
            Ok(best)
        }
        (Contest::GameWithPowers, [numbers]) => {
            let mut numbers: Vec<(u64, &Value)> = items(numbers).iter().map(|x| (base(size(x)), x)).collect();
            numbers.sort_unstable();
            let mut value = 0;
            for chain in numbers.chunk_by(|a, b| a.0 == b.0) {
                value ^=
                    study.grundy(&Value::set(chain.iter().map(|link| link.1.clone())).into())?.unwrap_or(0);
            }
            Ok(Outcome::win_if(value != 0))
        }
        _ => study.outcome(position, grundy_core::Side::Left),
    }
}

fn is_odd(number: &Value) -> bool {
    if let Value::Big(number) = number { number.bit(0) } else { size(number) % 2 == 1 }
}

/// The least number of which `x` is a power.
fn base(x: u64) -> u64 {
    (2..=x.isqrt()).find(|&base| base.pow(x.ilog(base)) == x).unwrap_or(x)
}

fn list(values: &[&Value]) -> String {
    crate::text::clip(&values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "), 40)
}

/// The one number that `after` lacks, and the xor of `after`.
fn removal(before: &[Value], after: &[Value]) -> Option<(i64, i64)> {
    let [gone, come] = difference(before, after);
    let ([gone], []) = (&gone[..], &come[..]) else { return None };
    Some((gone.as_int()?, after.iter().try_fold(0, |xor, x| Some(xor ^ x.as_int()?))?))
}

/// Each pile that a move of Thanos Nim cut, with its new size, given the sizes that went and came.
fn cuts<'a>(
    piles: &'a [Value],
    mut lost: Vec<&'a Value>,
    mut gained: Vec<&'a Value>,
) -> Option<Vec<(&'a Value, &'a Value)>> {
    let [kept, _] = difference(piles, lost.iter().copied());
    lost.sort_unstable();
    gained.sort_unstable();
    let mut cuts: Vec<_> = lost.into_iter().zip(gained).collect();
    // A pile that was cut to another's old size hides that one's cut.
    for pile in kept {
        let around = cuts.iter().position(|&(from, to)| from > pile && pile > to);
        if let Some(cut) = around.filter(|_| cuts.len() < piles.len() / 2) {
            let to = std::mem::replace(&mut cuts[cut].1, pile);
            cuts.push((pile, to));
        }
    }
    (cuts.len() == piles.len() / 2).then_some(cuts)
}

/// A move in the game's own words.
pub(crate) fn deed(game: Contest, before: &Position, after: &Position, language: Language) -> Option<Text> {
    let [gone, come] = difference(&before.parts, &after.parts);
    let ([old], [new]) = (&gone[..], &come[..]) else { return None };
    let [lost, gained] = difference(items(old), items(new));
    Some(match game {
        Contest::XorDuel => {
            let (x, rest) = removal(items(old), items(new))?;
            say!(language, REMOVES_GREATER, x.to_string(), rest.to_string())
        }
        Contest::ThanosNim => {
            let (from, to): (Vec<_>, Vec<_>) = cuts(items(old), lost, gained)?.into_iter().unzip();
            say!(language, CUTS, list(&from), list(&to))
        }
        Contest::GameOfStones | Contest::IndustrialNim => {
            let [old, new] = [old, new].map(|pile| size(items(pile).first().unwrap_or(pile)));
            say!(language, TAKES, old.checked_sub(new)?, old)
        }
        Contest::GameOfParity => {
            say!(
                language,
                DISCARDS,
                list(&difference(items(items(old).first()?), items(items(new).first()?))[0])
            )
        }
        Contest::GameWithPowers => match lost.split_first()? {
            (picked, []) => say!(language, PICKS, picked.to_string()),
            (picked, powers) => say!(language, PICKS_WITH, picked.to_string(), list(powers)),
        },
    })
}

/// Why no move leads from `before` to `typed`, where the game has words for it.
pub(crate) fn refusal(game: Contest, before: &Position, typed: &Value, language: Language) -> Option<Text> {
    let (Contest::XorDuel, [before]) = (game, &before.parts[..]) else { return None };
    let (x, rest) = removal(items(before), typed.items()?).filter(|(x, rest)| x <= rest)?;
    Some(say!(language, NOT_GREATER, x.to_string(), rest.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_pair_is_left_to_the_shortcut() {
        let quarry = Value::tuple([2, 1]);
        assert_eq!(reach(Contest::IndustrialNim, &quarry), Reach::Answer);
        assert_eq!(reach(Contest::IndustrialNim, &Value::tuple([quarry])), Reach::Search);
    }
}
