//! `game-of-stones`: a fresh pile is worth as many moves as it can last.

use std::collections::BTreeMap;

use grundy_core::{Limits, Position, Result, Stop, Value};
use hashbrown::HashMap;

use crate::input::int;
use crate::{JudgeError, Reader, Solution, Wanted, WinningMove};

/// The largest pile whose used amounts fit a `u128`.
const LARGEST_SEARCHED: u64 = 127;

/// The largest k with 1 + 2 + ... + k at most `stones`.
const fn fresh_value(stones: u64) -> u64 {
    (((8 * stones as u128 + 1).isqrt() - 1) / 2) as u64
}

pub fn judge(reader: &mut Reader) -> Result<bool, JudgeError> {
    let small: [u64; 128] = std::array::from_fn(|stones| fresh_value(stones as u64));
    let value =
        |stones| if stones < small.len() as u64 { small[stones as usize] } else { fresh_value(stones) };
    let n = reader.number("the number of piles")?;
    Ok(reader.fold(n, "piles", 0, |total, stones| total ^ value(stones))? != 0)
}

/// An amount whose taking leaves a fresh pile with `value`, which is less than it has.
fn amount_leaving(stones: u64, value: u64) -> u64 {
    if value + 1 == fresh_value(stones) {
        return 1;
    }
    // Leave just enough for `value` moves, but not the amount taken: that would bar taking the rest.
    let kept = (u128::from(value) * u128::from(value + 1) / 2) as u64;
    stones - kept - u64::from(stones - kept == kept)
}

pub fn solve(piles: &[u64], wanted: Wanted, limits: &Limits) -> Result<Solution> {
    let total = piles.iter().fold(0, |total, &stones| total ^ fresh_value(stones));
    let needed = |stones| fresh_value(stones) ^ total;
    let can_win = |&(_, stones): &(usize, u64)| needed(stones) < fresh_value(stones);
    let mut winning_piles = piles.iter().copied().enumerate().filter(can_win);

    let mut search = Search { values: HashMap::new(), limits };
    let mut takes = Vec::new();
    if wanted == Wanted::AllMoves {
        let first_of_size: BTreeMap<_, _> = winning_piles.rev().map(|(i, stones)| (stones, i)).collect();
        for (stones, i) in first_of_size.into_iter().rev() {
            takes.extend(search.amounts_leaving(stones, needed(stones))?.into_iter().map(|take| (i, take)));
        }
        takes.sort_unstable();
    } else {
        takes.extend(winning_piles.next().map(|(i, stones)| (i, amount_leaving(stones, needed(stones)))));
    }

    let moves = takes.into_iter().map(|(chosen, take)| {
        let part = |(i, &stones): (usize, &u64)| {
            let kept = if i == chosen { stones - take } else { stones };
            Value::tuple([int(kept), Value::set((i == chosen && take <= kept).then(|| int(take)))])
        };
        let after = || Position { parts: piles.iter().enumerate().map(part).collect() };
        let words = || format!("take {take} from pile {}, which has {}", chosen + 1, piles[chosen]);
        let equal_piles = piles.iter().filter(|&&stones| stones == piles[chosen]).count();
        Ok(WinningMove::new(piles.len() as u128, equal_piles, after, words))
    });
    Ok(Solution {
        positions: search.values.len() as u64,
        ..Solution::of_value(total.into(), wanted.of(moves)?)
    })
}

/// Grundy values by the true rules, since no formula is known for a pile in mid-game.
struct Search<'a> {
    /// By the stones and the amounts that may still be taken, one bit each.
    values: HashMap<(u8, u128), u8>,
    limits: &'a Limits,
}

impl Search<'_> {
    /// Every amount whose taking leaves a fresh pile with `value`.
    fn amounts_leaving(&mut self, stones: u64, value: u64) -> Result<Vec<u64>, Stop> {
        if stones > LARGEST_SEARCHED {
            let cause =
                format!("every winning move is listed for piles of at most {LARGEST_SEARCHED} stones");
            return Err(Stop::TooLarge(cause));
        }
        let mut amounts = Vec::new();
        for take in 1..=stones {
            if u64::from(self.value((stones - take) as u8, !1 ^ (1 << take))?) == value {
                amounts.push(take);
            }
        }
        Ok(amounts)
    }

    fn value(&mut self, stones: u8, allowed: u128) -> Result<u8, Stop> {
        let allowed = allowed & ((2 << stones) - 1);
        if let Some(&value) = self.values.get(&(stones, allowed)) {
            return Ok(value);
        }
        self.limits.check()?;
        let mut seen = 0u32;
        for take in (1..=stones).filter(|take| allowed >> take & 1 == 1) {
            seen |= 1 << self.value(stones - take, allowed ^ (1 << take))?;
        }
        self.values.insert((stones, allowed), seen.trailing_ones() as u8);
        Ok(seen.trailing_ones() as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formulas_agree_with_the_true_rules() {
        let limits = Limits::default();
        let mut search = Search { values: HashMap::new(), limits: &limits };
        for stones in 0..=72 {
            for value in 0..fresh_value(stones) {
                let amounts = search.amounts_leaving(stones, value).unwrap();
                assert!(amounts.contains(&amount_leaving(stones, value)), "{stones} stones to {value}");
            }
            assert_eq!(search.amounts_leaving(stones, fresh_value(stones)), Ok(Vec::new()));
        }
    }
}
