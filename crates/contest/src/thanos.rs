//! `thanos-nim`: the player to move loses exactly when more than half of the piles are the least.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use grundy_core::{Error, Limits, Result, Stop};
use num_bigint::BigUint;

use crate::input::tuple;
use crate::solution::{LONGEST_POSITION, MOST_MOVES, runs, too_many_moves};
use crate::{Description, JudgeError, Reader, Solution, Wanted, WinningMove};

fn check(n: u64) -> Result<(), String> {
    if n > 0 && n.is_multiple_of(2) {
        return Ok(());
    }
    Err(format!("the number of piles must be even and at least 2, but it is {n}"))
}

pub fn judge(reader: &mut Reader) -> Result<bool, JudgeError> {
    let n = reader.number("the number of piles")?;
    check(n).map_err(|cause| reader.fault(cause))?;
    let (_, ties) = reader.fold(n, "piles", (u64::MAX, 0), |(least, ties), pile| match pile.cmp(&least) {
        Ordering::Less => (pile, 1),
        Ordering::Equal => (least, ties + 1),
        Ordering::Greater => (least, ties),
    })?;
    Ok(ties <= n / 2)
}

pub fn solve(mut piles: Vec<u64>, wanted: Wanted, limits: &Limits) -> Result<Solution> {
    check(piles.len() as u64).map_err(|why| Error::Rules(why.into()))?;
    piles.sort_unstable();
    let half = piles.len() / 2;
    let least = piles[0];
    let ties = piles.partition_point(|&pile| pile == least);
    let moves = match wanted {
        Wanted::OneMove if ties <= half => {
            let after = || tuple(std::iter::repeat_n(&least, half).chain(&piles[..half]));
            let words = || format!("take the {half} largest piles down to {least}");
            vec![WinningMove::new(piles.len() as u128, 1, after, words)]
        }
        Wanted::AllMoves if ties <= half => {
            if piles.len() > LONGEST_POSITION {
                let cause = format!("every winning move is listed for at most {LONGEST_POSITION} piles");
                return Err(Stop::TooLarge(cause).into());
            }
            let after = piles[..ties].to_vec();
            let mut levelling = Levelling { piles: &piles, after, found: BTreeMap::new(), limits };
            levelling.extend(half, half + 1 - ties)?;
            let winning =
                |(after, ways)| WinningMove { description: Description::To(tuple(&after).into()), ways };
            levelling.found.into_iter().map(winning).collect()
        }
        _ => Vec::new(),
    };
    Ok(Solution::of_winner(ties <= half, moves))
}

/// Lists the winning moves: those that take no pile below the least, and enough piles down to it.
struct Levelling<'a> {
    /// In ascending order.
    piles: &'a [u64],
    /// What the move leaves of the first piles.
    after: Vec<u64>,
    /// Each position that is reached, with the number of moves that lead to it.
    found: BTreeMap<Vec<u64>, BigUint>,
    limits: &'a Limits,
}

impl Levelling<'_> {
    /// How many moves leave equal piles as `after` does, in any order: a product of multinomial coefficients.
    fn orders(&self) -> BigUint {
        let mut orders = BigUint::from(1_u8);
        for (first, count) in runs(self.piles) {
            for (placed, alike) in runs(&self.after[first..first + count]).skip(1) {
                orders *= num_integer::binomial(BigUint::from(placed + alike), BigUint::from(alike));
            }
        }
        orders
    }

    /// Decides the other piles: `to_lower` of them shrink, at least `to_level` of those to the least.
    fn extend(&mut self, to_lower: usize, to_level: usize) -> Result<(), Stop> {
        self.limits.check()?;
        let i = self.after.len();
        let least = self.piles[0];
        let Some(&pile) = self.piles.get(i) else {
            let orders = self.orders();
            let mut after = self.after.clone();
            after.sort_unstable();
            *self.found.entry(after).or_default() += orders;
            return if self.found.len() > MOST_MOVES { Err(too_many_moves()) } else { Ok(()) };
        };
        // Equal piles are left in ascending order, since any other order is the same move.
        let lowest = if pile == self.piles[i - 1] { self.after[i - 1] } else { least };
        let end = match to_lower {
            0 => least,
            _ if to_lower == to_level => least + 1,
            _ => pile,
        };
        let may_stay = to_lower < self.piles.len() - i;
        for kept in (lowest..end).chain(may_stay.then_some(pile)) {
            let larger = self.piles.len() - self.piles.partition_point(|&other| other <= pile);
            let (lowered, levelled) = (usize::from(kept < pile), usize::from(kept == least));
            // With the equal piles barred from the least, or from moving, the larger ones must suffice.
            if (levelled == 0 && to_level > larger) || (lowered == 0 && to_lower > larger) {
                break;
            }
            self.after.push(kept);
            self.extend(to_lower - lowered, to_level.saturating_sub(levelled))?;
            self.after.pop();
        }
        Ok(())
    }
}
