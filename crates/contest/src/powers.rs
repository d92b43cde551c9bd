//! `game-with-powers`: a sum of chains, one for each base that is no perfect power.

mod chain;
mod table;

use std::iter::{once, successors};

use grundy_core::{Limits, Position, Result, Stop, Value};
use num_integer::Roots;

use self::chain::Chains;
use crate::input::int;
use crate::{JudgeError, Reader, Solution, Wanted, WinningMove};

/// How many of `2..=x` are no perfect power. Every number there is a power of exactly one of them.
fn bases_up_to(x: u64) -> u64 {
    x.checked_ilog2().map_or(0, |most| x - 1 - (2..=most).map(|e| bases_up_to(x.nth_root(e))).sum::<u64>())
}

/// How many chains in `2..=n` have this length.
fn chains_of_length(n: u64, length: u32) -> u64 {
    bases_up_to(n.nth_root(length)) - bases_up_to(n.nth_root(length + 1))
}

/// The bases of those chains.
fn bases_of_length(n: u64, length: u32) -> impl Iterator<Item = u64> {
    (n.nth_root(length + 1) + 1..=n.nth_root(length)).filter(|&x| base(x) == x)
}

/// The lengths that chains have, longest first, since the longest's table serves for most others.
fn lengths(n: u64) -> impl Iterator<Item = u32> {
    (1..=n.checked_ilog2().unwrap_or(0)).rev().filter(move |&length| chains_of_length(n, length) > 0)
}

fn value(n: u64, chains: &mut Chains) -> Result<u8, Stop> {
    // The number 1 is a game of one move, and equal chains cancel in pairs.
    let mut unpaired = lengths(n).filter(|&length| chains_of_length(n, length) % 2 == 1);
    unpaired.try_fold(u8::from(n > 0), |total, length| Ok(total ^ chains.value(chain::whole(length))?))
}

/// The least number of which `x` is a power.
fn base(x: u64) -> u64 {
    let exponents = (2..=x.checked_ilog2().unwrap_or(0)).rev();
    exponents.map(|e| (x.nth_root(e), e)).find(|&(root, e)| root.pow(e) == x).map_or(x, |(root, _)| root)
}

/// The `numbers` as a sum of positions of the rule file, one for each base.
pub fn chains(numbers: Vec<u64>) -> Position {
    let mut links: Vec<(u64, u64)> = numbers.into_iter().map(|x| (base(x), x)).collect();
    links.sort_unstable();
    let chains = links.chunk_by(|a, b| a.0 == b.0);
    Position { parts: chains.map(|chain| Value::set(chain.iter().map(|&(_, x)| int(x)))).collect() }
}

pub fn judge(reader: &mut Reader) -> Result<bool, JudgeError> {
    let n = reader.number("n")?;
    Ok(value(n, &mut Chains::new(reader.limits))? != 0)
}

pub fn solve(n: u64, wanted: Wanted, limits: &Limits) -> Result<Solution> {
    let mut chains = Chains::new(limits);
    let total = value(n, &mut chains)?;

    // Each is a length of chain, and an exponent to pick in any chain of that length.
    let mut picks = Vec::new();
    if wanted == Wanted::AllMoves && total != 0 {
        for length in lengths(n) {
            let needed = chains.value(chain::whole(length))? ^ total;
            picks.extend(chains.picks_leaving(length, needed, usize::MAX)?.into_iter().map(|e| (length, e)));
        }
    } else if wanted == Wanted::OneMove && total > 1 {
        for length in lengths(n) {
            let value = chains.value(chain::whole(length))?;
            if value ^ total < value {
                picks
                    .extend(chains.picks_leaving(length, value ^ total, 1)?.into_iter().map(|e| (length, e)));
                break;
            }
        }
    }

    let numbers = picks.into_iter().flat_map(|(length, e)| bases_of_length(n, length).map(move |x| x.pow(e)));
    let moves = once(1).filter(|_| total == 1).chain(numbers).map(|x: u64| {
        let powers = || successors(Some(x), |power| power.checked_mul(x)).take(64);
        let after = || Value::set((1..=n).filter(|&y| powers().all(|power| power != y)).map(int));
        Ok(WinningMove::new(n.into(), 1, after, || format!("pick {x}")))
    });
    Ok(Solution { positions: chains.positions(), ..Solution::of_value(total.into(), wanted.of(moves)?) })
}
