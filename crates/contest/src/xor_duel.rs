//! `xor-duel`: a search that is quick on most inputs, and a sweep for the rest.
//!
//! A number may go exactly when it has the top bit of the whole xor, so play ends exactly when that
//! xor is 0.

mod search;
mod sweep;

use grundy_core::{Limits, Result, Stop};

use self::search::Search;
use crate::input::tuple;
use crate::solution::runs;
use crate::{JudgeError, Reader, Solution, Wanted, WinningMove};

/// The search may visit a position for this many subsets, which takes about a third of the sweep's time.
const SUBSETS_PER_POSITION: u64 = 1 << 13;
/// It may also visit this many, which cost about as much as setting a sweep up.
const LEAST_SEARCH: u64 = 256;

fn xor(values: &[u64]) -> u64 {
    values.iter().fold(0, |total, x| total ^ x)
}

/// Whether some odd number of the values have xor 0.
fn has_odd_zero(values: &[u64]) -> bool {
    // Tagged with a low bit that counts them, such values add up to the tag alone.
    let mut basis = [0u128; 65];
    for &x in values {
        let mut rest = u128::from(x) << 1 | 1;
        while let Some(top) = rest.checked_ilog2() {
            let pivot = &mut basis[top as usize];
            if *pivot == 0 {
                *pivot = rest;
            }
            rest ^= *pivot;
        }
    }
    basis[0] != 0
}

struct Duel {
    /// Sorted, and without zeros, which never go.
    values: Vec<u64>,
    /// The distinct values that may go.
    moves: Vec<u64>,
    positions: u64,
}

impl Duel {
    fn new(mut values: Vec<u64>) -> Self {
        values.retain(|&x| x != 0);
        values.sort_unstable();
        let total = xor(&values);
        let mut moves: Vec<u64> = values.iter().copied().filter(|&x| x > total ^ x).collect();
        moves.dedup();
        Self { values, moves, positions: 0 }
    }

    /// Values whose removal wins: all of them, or else at least one if there is any.
    fn winning(&mut self, all: bool, limits: &Limits) -> Result<Vec<u64>, Stop> {
        let n = self.values.len();
        let total = xor(&self.values);
        if total == 0 || !has_odd_zero(&self.values) {
            return Ok(if n % 2 == 1 { self.moves.clone() } else { Vec::new() });
        }
        if !all && self.moves.contains(&total) {
            return Ok(vec![total]);
        }
        let budget = sweep::fits(n, limits).then(|| LEAST_SEARCH + (1 << n) / SUBSETS_PER_POSITION);
        let mut search = Search::new(&self.values, budget.unwrap_or(u64::MAX), limits)?;
        let found = search.winning(all)?;
        self.positions = search.positions();
        drop(search);
        if let Some(found) = found {
            return Ok(found);
        }
        self.positions += 1 << n;
        let wins_without = sweep::wins_without_each(&self.values, limits)?;
        let wins = |x: &u64| !wins_without[self.values.partition_point(|y| y < x)];
        Ok(self.moves.iter().copied().filter(wins).collect())
    }
}

pub fn judge(reader: &mut Reader) -> Result<bool, JudgeError> {
    let n = reader.number("the number of values")?;
    let mut values = Vec::new();
    reader.fold(n, "values", (), |(), x| values.push(x))?;
    Ok(!Duel::new(values).winning(false, reader.limits)?.is_empty())
}

pub fn solve(values: &[u64], wanted: Wanted, limits: &Limits) -> Result<Solution> {
    let mut duel = Duel::new(values.to_vec());
    let mut winning = duel.winning(wanted == Wanted::AllMoves, limits)?;
    winning.sort_unstable();
    // The rule file keeps the order, so equal numbers give one move only where they are neighbours.
    let moves =
        runs(values).filter(|&(i, _)| winning.binary_search(&values[i]).is_ok()).map(|(i, neighbours)| {
            let after = || tuple(values[..i].iter().chain(&values[i + 1..]));
            let words = || format!("remove {}, at place {}", values[i], i + 1);
            Ok(WinningMove::new(values.len() as u128, neighbours, after, words))
        });
    Ok(Solution { positions: duel.positions, ..Solution::of_winner(!winning.is_empty(), wanted.of(moves)?) })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the player to move wins each subset, straight from the rule.
    fn plain_wins(values: &[u64]) -> Vec<bool> {
        let mut wins = vec![false; 1 << values.len()];
        for set in 0..wins.len() {
            let members = || (0..values.len()).filter(|i| set >> i & 1 == 1);
            let total = members().fold(0, |total, i| total ^ values[i]);
            wins[set] = members().any(|i| values[i] > total ^ values[i] && !wins[set ^ 1 << i]);
        }
        wins
    }

    /// Values from a space of low rank, spread over all 64 bits, so that many subsets have xor 0.
    fn tangled(n: usize, rng: &mut fastrand::Rng) -> Duel {
        let basis: Vec<u64> = (0..rng.usize(2..=n + 2)).map(|_| rng.u64(..) >> rng.u32(..64)).collect();
        let draw = || basis.iter().fold(0, |x, b| if rng.bool() { x ^ b } else { x }).max(1);
        Duel::new(std::iter::repeat_with(draw).take(n).collect())
    }

    fn searched(duel: &Duel) -> Vec<u64> {
        let limits = Limits::default();
        let mut found = Search::new(&duel.values, u64::MAX, &limits).unwrap().winning(true).unwrap().unwrap();
        found.sort_unstable();
        found
    }

    fn losing_options(duel: &Duel, wins_without: &[bool]) -> Vec<u64> {
        let place = |x| duel.values.iter().position(|&y| y == x).unwrap();
        duel.moves.iter().copied().filter(|&x| !wins_without[place(x)]).collect()
    }

    #[test]
    fn the_search_and_the_sweep_agree_with_the_rule() {
        let (mut rng, limits) = (fastrand::Rng::with_seed(2), Limits::default());
        for round in 0..1500 {
            let mut duel = tangled(1 + round % 14, &mut rng);
            let wins = plain_wins(&duel.values);
            let without: Vec<bool> =
                (0..duel.values.len()).map(|i| wins[(wins.len() - 1) ^ 1 << i]).collect();
            assert_eq!(sweep::wins_without_each(&duel.values, &limits).as_ref(), Ok(&without));
            assert_eq!(searched(&duel), losing_options(&duel, &without), "{:?}", duel.values);
            assert_eq!(!duel.winning(false, &limits).unwrap().is_empty(), wins[wins.len() - 1]);
        }
    }

    #[test]
    fn a_sweep_in_blocks_agrees_with_the_search_on_any_number_of_threads() {
        let mut rng = fastrand::Rng::with_seed(3);
        for round in 0..12 {
            let duel = tangled(22 + round % 4, &mut rng);
            let limits = Limits::default().with_threads(1 + round % 3);
            let without = sweep::wins_without_each(&duel.values, &limits).unwrap();
            assert_eq!(searched(&duel), losing_options(&duel, &without), "{:?}", duel.values);
        }
    }
}
