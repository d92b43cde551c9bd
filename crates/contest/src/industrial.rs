//! `industrial-nim`: Nim, with the xor of a run of piles in constant time.

use std::ops::Range;

use grundy_core::{Position, Result};

use crate::input::int;
use crate::{JudgeError, Reader, Solution, Wanted, WinningMove};

/// The sizes of a quarry's piles, which can pass 2^64.
fn piles([x, m]: [u64; 2]) -> Range<u128> {
    x.into()..u128::from(x) + u128::from(m)
}

/// The xor of `0..n`: each even number and the next make 1.
fn xor_below(n: u128) -> u128 {
    ((n & 1) * (n ^ 1)) ^ ((n >> 1) & 1)
}

fn value(quarry: [u64; 2]) -> u128 {
    let piles = piles(quarry);
    xor_below(piles.start) ^ xor_below(piles.end)
}

pub fn judge(reader: &mut Reader) -> Result<bool, JudgeError> {
    let numbers = 2 * u128::from(reader.number("the number of quarries")?);
    let step = |(total, x), number| match x {
        None => (total, Some(number)),
        Some(x) => (total ^ value([x, number]), None),
    };
    Ok(reader.fold(numbers, "numbers, two for each quarry", (0, None), step)?.0 != 0)
}

pub fn solve(quarries: &[[u64; 2]], wanted: Wanted) -> Result<Solution> {
    let total = quarries.iter().fold(0, |total, &quarry| total ^ value(quarry));
    let Some(top) = total.checked_ilog2() else { return Ok(Solution::of_value(0, Vec::new())) };
    let size = quarries.iter().map(|&[_, m]| u128::from(m)).sum();

    // Taking quarries by their least pile lets each skip the sizes that an earlier one offered.
    let mut order: Vec<usize> = (0..quarries.len()).collect();
    order.sort_by_key(|&i| quarries[i][0]);
    let mut offered = 0;
    let winning = order.into_iter().flat_map(|i| {
        let piles = piles(quarries[i]);
        let fresh = piles.start.max(offered)..piles.end;
        offered = offered.max(piles.end);
        with_bit(fresh, top).map(move |pile| (i, pile))
    });
    let starts = sorted(quarries.iter().map(|&quarry| piles(quarry).start));
    let ends = sorted(quarries.iter().map(|&quarry| piles(quarry).end));
    let moves = winning.map(|(chosen, pile)| {
        let kept = pile ^ total;
        let after = || {
            let all = quarries.iter().enumerate().flat_map(|(i, &quarry)| piles(quarry).map(move |p| (i, p)));
            Position {
                parts: all.map(|(i, p)| int(if (i, p) == (chosen, pile) { kept } else { p })).collect(),
            }
        };
        let words = || format!("in quarry {}, take the pile of {pile} down to {kept}", chosen + 1);
        let equal_piles = starts.partition_point(|&x| x <= pile) - ends.partition_point(|&x| x <= pile);
        Ok(WinningMove::new(size, equal_piles, after, words))
    });
    Ok(Solution::of_value(total, wanted.of(moves)?))
}

fn sorted(sizes: impl Iterator<Item = u128>) -> Vec<u128> {
    let mut sizes: Vec<u128> = sizes.collect();
    sizes.sort_unstable();
    sizes
}

/// The numbers of `range` that have this bit.
fn with_bit(range: Range<u128>, bit: u32) -> impl Iterator<Item = u128> {
    let least_from = move |n: u128| if n >> bit & 1 == 1 { n } else { (n >> bit | 1) << bit };
    std::iter::successors(Some(least_from(range.start)), move |n| Some(least_from(n + 1)))
        .take_while(move |&n| n < range.end)
}
