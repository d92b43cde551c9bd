//! `game-of-parity`: only the numbers of odd and even boxes matter.

use grundy_core::{Error, Outcome, Result, Value};

use crate::input::{exactly, int, number, numbers, tuple};
use crate::solution::runs;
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

/// The result for the player to move from a position of the rule file.
pub fn outcome(position: &Value) -> Result<Outcome> {
    let [boxes, k, first] = exactly(position, "the boxes, k, and whether the first player is to move")?;
    let (boxes, k) = (numbers(boxes)?, number(k)?);
    let n = boxes.len() as u64;
    check(n, k).map_err(|why| Error::Rules(why.into()))?;
    let odd: u64 = boxes.iter().map(|balls| balls % 2).sum();
    let first_to_move = *first == Value::Bool(true);
    Ok(Outcome::win_if(first_wins(odd, n - odd, k, first_to_move) == first_to_move))
}

pub fn solve(mut boxes: Vec<u64>, k: u64, wanted: Wanted) -> Result<Solution> {
    let n = boxes.len() as u64;
    check(n, k).map_err(|why| Error::Rules(why.into()))?;
    boxes.sort_unstable();
    let odd: u64 = boxes.iter().map(|balls| balls % 2).sum();
    let even = n - odd;

    let wins = |balls: u64| n > k && first_wins(odd - balls % 2, even + balls % 2 - 1, k, false);
    let moves = runs(&boxes).filter(|&(i, _)| wins(boxes[i])).map(|(i, equal_boxes)| {
        let after = || Value::tuple([tuple(boxes[..i].iter().chain(&boxes[i + 1..])), int(k), false.into()]);
        Ok(WinningMove::new(n.into(), equal_boxes, after, || format!("discard a box of {}", boxes[i])))
    });
    Ok(Solution::of_winner(first_wins(odd, even, k, true), wanted.of(moves)?))
}
