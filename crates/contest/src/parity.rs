//! `game-of-parity`: only the numbers of odd and even boxes matter.

use grundy_core::{Error, Result, Value};

use crate::input::{int, tuple};
use crate::{JudgeError, Reader, Solution, Wanted, WinningMove};

/// Whether the first player wins with these boxes, at least `k` in all, whoever is to move.
fn first_wins(odd: u64, even: u64, k: u64, first_to_move: bool) -> bool {
    let turns = odd + even - k;
    // The player who moves last picks the parity, unless the other has emptied one kind of box by then.
    let (odd_can_go, even_can_go) = (odd <= turns / 2, even <= turns / 2);
    if turns == 0 {
        odd % 2 == 1
    } else if (turns % 2 == 1) == first_to_move {
        !odd_can_go && (!even_can_go || k % 2 == 1)
    } else {
        even_can_go && k % 2 == 1
    }
}

fn check(n: u64, k: u64) -> Result<(), String> {
    if k <= n { Ok(()) } else { Err(format!("k is {k}, but there are only {n} boxes")) }
}

pub fn judge(reader: &mut Reader) -> Result<bool, JudgeError> {
    let (n, k) = (reader.number("the number of boxes")?, reader.number("k")?);
    check(n, k).map_err(|cause| reader.fault(cause))?;
    let odd = reader.fold(n, "boxes", 0, |odd, balls| odd + balls % 2)?;
    Ok(first_wins(odd, n - odd, k, true))
}

pub fn solve(mut boxes: Vec<u64>, k: u64, wanted: Wanted) -> Result<Solution> {
    let n = boxes.len() as u64;
    check(n, k).map_err(|why| Error::Rules(why.into()))?;
    boxes.sort_unstable();
    let odd: u64 = boxes.iter().map(|balls| balls % 2).sum();
    let even = n - odd;

    let wins = |balls: u64| n > k && first_wins(odd - balls % 2, even + balls % 2 - 1, k, false);
    let distinct = (0..boxes.len()).filter(|&i| i == 0 || boxes[i - 1] != boxes[i]);
    let moves = distinct.filter(|&i| wins(boxes[i])).map(|i| {
        let after = || Value::tuple([tuple(boxes[..i].iter().chain(&boxes[i + 1..])), int(k), false.into()]);
        Ok(WinningMove::new(n.into(), after, || format!("discard a box of {}", boxes[i])))
    });
    Ok(Solution::of_winner(first_wins(odd, even, k, true), wanted.of(moves)?))
}
