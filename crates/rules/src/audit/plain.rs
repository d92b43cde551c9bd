//! Moves and values in their plainest form, which shares no code with the solver.

use std::time::Duration;

use grundy_core::{Cell, Goal, Key, Moves, Outcome, Step, Width};

/// About what the interpreter takes for a move, and for a turn of a loop.
const MOVE: Duration = Duration::from_nanos(300);
const TURN: Duration = Duration::from_nanos(50);

/// A move with its parts owned, which sorts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelled<K> {
    Turn(i64, Vec<K>),
    Again(i64, K),
    End(Outcome),
}

/// The distinct moves in order, rays and all, unless the interpreter would need more than `credit` for them and
/// for so many `turns` of loops.
pub fn spell_out<K: Width>(moves: &Moves<K>, turns: u64, credit: Duration) -> Option<Vec<Spelled<K>>> {
    let left = credit.checked_sub(TURN.checked_mul(turns.try_into().ok()?)?)?;
    (moves.count() <= left.div_duration_f32(MOVE) as u64).then_some(())?;
    let mut spelled = Vec::new();
    let Ok(()) = moves.try_for_each(|step| {
        spelled.push(match step {
            Step::Turn { gain, parts } => {
                // A ray of sums lists its moving parts first.
                let mut parts = parts.to_vec();
                parts.sort_unstable();
                Spelled::Turn(gain, parts)
            }
            Step::Again { gain, to } => Spelled::Again(gain, to),
            Step::End(outcome) => Spelled::End(outcome),
        });
        Ok::<_, std::convert::Infallible>(())
    });
    spelled.sort_unstable();
    spelled.dedup();
    Some(spelled)
}

/// What a swept cell stands for, as a number that is greater where it is better for the player to move.
pub fn worth(goal: Goal, cell: Cell) -> Option<i64> {
    let value = cell.value()? as i64;
    Some(match goal {
        Goal::Score => (value >> 1) ^ -(value & 1),
        Goal::Outcome => value - Outcome::Draw as i64,
        Goal::Grundy | Goal::Distance => value,
    })
}

/// The cell that has this [`worth`], unless it is a score too large for a sweep.
pub fn cell_of(goal: Goal, worth: i64) -> Option<Cell> {
    Some(Cell::of(match goal {
        Goal::Score if worth.unsigned_abs() >> 60 != 0 => return None,
        Goal::Score => ((worth << 1) ^ (worth >> 63)) as u64,
        Goal::Outcome => (worth + Outcome::Draw as i64) as u64,
        Goal::Grundy | Goal::Distance => worth as u64,
    }))
}

/// The [`worth`] of a position that has `moves`, by the definitions, if enough is known of what they lead to.
/// `after` gives the worth of a position, given whether the same player moves there.
pub fn worth_of_moves(
    goal: Goal,
    moves: &[Spelled<Key>],
    after: impl Fn(Key, bool) -> Option<i64>,
) -> Option<i64> {
    let worths = moves.iter().map(|chosen| match (chosen, goal) {
        (Spelled::Turn(_, parts), Goal::Grundy) => {
            parts.iter().try_fold(0, |xor, &part| Some(xor ^ after(part, false)?))
        }
        (Spelled::Turn(gain, parts), _) if let &[to] = &parts[..] => gain.checked_sub(after(to, false)?),
        (&Spelled::Again(gain, to), Goal::Outcome | Goal::Score) => gain.checked_add(after(to, true)?),
        (&Spelled::End(outcome), Goal::Outcome) => Some(outcome.sign()),
        _ => None,
    });
    let worths: Vec<Option<i64>> = worths.collect();
    if goal == Goal::Outcome && worths.contains(&Some(1)) {
        return Some(1);
    }
    let mut worths: Vec<i64> = worths.into_iter().collect::<Option<_>>()?;
    worths.sort_unstable();
    match goal {
        Goal::Grundy => (0..).find(|value| worths.binary_search(value).is_err()),
        _ => worths.last().copied(),
    }
}
