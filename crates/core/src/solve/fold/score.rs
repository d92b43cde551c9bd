//! Scores: the most that a move gains, less what the opponent can make of the position after it.

use super::{Cut, Fold, Obstacle, value_of};
use crate::moves::Record;
use crate::{Cell, Game, PositionTable, Result, Step, Stop, Width};

/// Scores stay below this in size, so that their cells fit a word.
const SCORE_LIMIT: i128 = 1 << 62;

/// The zigzag code gives small scores of either sign small cells: 0, -1, 1, -2 and so on.
#[inline]
pub(in crate::solve) fn cell_of_score(score: i128) -> Result<Cell> {
    if score.abs() >= SCORE_LIMIT {
        return Err(Stop::TooLarge("a score reached the limit of 2^62".into()).into());
    }
    Ok(Cell::of((score << 1 ^ score >> 127) as u64))
}

/// The score that a solved cell stands for.
#[inline]
pub fn score_in(cell: Cell) -> i64 {
    let zigzag = cell.solved_value();
    (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Negamax {
    best: i128,
}

impl<K: Width> Fold<K> for Negamax {
    #[inline]
    fn begin(&mut self) {
        self.best = i128::MIN;
    }

    #[inline]
    fn count(&mut self, _: K, record: Record<K>, table: &PositionTable<K>) -> Result<(), Cut<K>> {
        let score_of = |key| value_of(table, key).map(|value| i128::from(score_in(Cell::of(value))));
        let score = match record {
            Record::Step(Step::Turn { gain, parts: &[to] }) => i128::from(gain) - score_of(to)?,
            Record::Step(Step::Again { gain, to }) => i128::from(gain) + score_of(to)?,
            Record::Step(_) | Record::SumRay(..) => return Err(Cut::Blocked(Obstacle::Move)),
            Record::Ray(ray) => ray.keys().try_fold(i128::MIN, |best, to| Ok(best.max(-score_of(to)?)))?,
        };
        self.best = self.best.max(score);
        Ok(())
    }

    #[inline]
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell> {
        cell_of_score(cells.iter().map(|&cell| -i128::from(score_in(cell))).fold(self.best, i128::max))
    }

    fn terminal(game: &mut dyn Game<K>, position: K) -> Result<Cell> {
        cell_of_score(game.score(position)?.into())
    }
}
