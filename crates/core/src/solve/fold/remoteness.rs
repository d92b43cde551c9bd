//! The outcome with its remoteness: the quickest win, else a draw, else the slowest loss.

use super::{Cut, Fold, Obstacle, for_mover, sign, value_of};
use crate::game::terminal_outcome;
use crate::moves::Record;
use crate::{Cell, Game, Outcome, PositionTable, Result, Step, Width};

/// Longer than any play.
const FOR_EVER: i64 = 1 << 61;

/// An outcome, and the moves to the end when the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) struct Verdict {
    pub(in crate::solve) outcome: Outcome,
    pub(in crate::solve) remoteness: u64,
}

impl Verdict {
    /// The verdict of a game that is over.
    #[inline]
    pub(in crate::solve) fn at_end(outcome: Outcome) -> Self {
        Self { outcome, remoteness: 0 }
    }

    /// A draw has the value 0. The others follow from 2 by remoteness, a loss before a win.
    #[inline]
    pub(in crate::solve) fn cell(self) -> Cell {
        Cell::of(match self.outcome {
            Outcome::Draw => 0,
            outcome => 2 + 2 * self.remoteness + u64::from(outcome == Outcome::Win),
        })
    }

    #[inline]
    pub(in crate::solve) fn of(cell: Cell) -> Self {
        match cell.solved_value().checked_sub(2) {
            None => Self::at_end(Outcome::Draw),
            Some(rank) => Self { outcome: Outcome::win_if(rank % 2 == 1), remoteness: rank / 2 },
        }
    }

    /// How good a move to a position with this verdict is for its maker: above zero for a win.
    #[inline]
    pub(in crate::solve) fn merit(self, keeps_turn: bool) -> i64 {
        sign(for_mover(self.outcome, keeps_turn)) * (FOR_EVER - self.remoteness as i64)
    }

    /// The verdict of a position whose best move has this `merit`.
    #[inline]
    pub(in crate::solve) fn of_best(merit: i64) -> Self {
        Self { outcome: Outcome::of_score(merit), remoteness: (FOR_EVER - merit.abs()) as u64 + 1 }
    }
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Remoteness {
    /// The [merit](Verdict::merit) of the best move so far.
    best: i64,
}

impl<K: Width> Fold<K> for Remoteness {
    #[inline]
    fn begin(&mut self) {
        self.best = i64::MIN;
    }

    #[inline]
    fn count(&mut self, _: K, record: Record<K>, table: &PositionTable<K>) -> Result<(), Cut<K>> {
        let verdict_of = |key| value_of(table, key).map(|value| Verdict::of(Cell::of(value)));
        let mut count = |verdict: Verdict, keeps_turn| self.best = self.best.max(verdict.merit(keeps_turn));
        match record {
            Record::Step(Step::End(outcome)) => count(Verdict::at_end(outcome), true),
            Record::Step(Step::Again { to, .. }) => count(verdict_of(to)?, true),
            Record::Step(Step::Turn { parts: &[to], .. }) => count(verdict_of(to)?, false),
            Record::Step(Step::Turn { .. }) | Record::SumRay(..) => return Err(Cut::Blocked(Obstacle::Move)),
            Record::Ray(ray) => {
                for to in ray.keys() {
                    count(verdict_of(to)?, false);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell> {
        let best = cells.iter().map(|&cell| Verdict::of(cell).merit(false)).fold(self.best, i64::max);
        Ok(Verdict::of_best(best).cell())
    }

    fn terminal(game: &mut dyn Game<K>, position: K) -> Result<Cell> {
        Ok(Verdict::at_end(terminal_outcome(game, position)?).cell())
    }
}
