//! Who wins: the best outcome that a move reaches, with an early exit at the first win.

use super::{Cut, Fold, Obstacle, value_of};
use crate::game::terminal_outcome;
use crate::moves::Record;
use crate::solve::rays::{Lines, Reading};
use crate::{Cell, Game, Outcome, PositionTable, Result, Step, Width};

const fn cell_of(outcome: Outcome) -> Cell {
    Cell::of(outcome as u64)
}

/// The result of a move for its maker, given the result for whoever moves next.
#[inline]
pub(in crate::solve) fn for_mover(next: Outcome, keeps_turn: bool) -> Outcome {
    if keeps_turn { next } else { -next }
}

/// 1 for a win, 0 for a draw and -1 for a loss.
#[inline]
pub(in crate::solve) fn sign(outcome: Outcome) -> i64 {
    outcome as i64 - 1
}

/// The result of the best of some moves that pass the turn, if there are any, given which outcomes they reach.
#[inline]
pub(in crate::solve) fn best_move(is_reached: impl Fn(Outcome) -> bool) -> Option<Outcome> {
    Outcome::ALL.into_iter().find(|&outcome| is_reached(outcome)).map(|worst| -worst)
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Winner<K: Width> {
    can_draw: bool,
    lines: Lines<K>,
}

impl<K: Width> Fold<K> for Winner<K> {
    const CUTOFF: Option<(Cell, Cell)> = Some((cell_of(Outcome::Lose), cell_of(Outcome::Win)));

    /// Another order would meet other cutoffs, and so solve positions that this search never needs.
    fn gains_by_help(&self) -> bool {
        false
    }

    #[inline]
    fn begin(&mut self) {
        self.can_draw = false;
    }

    #[inline]
    fn count(&mut self, from: K, record: Record<K>, table: &PositionTable<K>) -> Result<(), Cut<K>> {
        let outcome = match record {
            Record::Step(Step::End(outcome)) => outcome,
            Record::Step(Step::Again { to, .. }) => Outcome::ALL[value_of(table, to)? as usize],
            Record::Step(Step::Turn { parts: &[to], .. }) => -Outcome::ALL[value_of(table, to)? as usize],
            Record::Step(Step::Turn { .. }) | Record::SumRay(..) => return Err(Cut::Blocked(Obstacle::Move)),
            Record::Ray(ray) => {
                let Reading { seen, unknown, .. } = self.lines.read(from, ray, table);
                let seen = seen.first().copied().unwrap_or(0);
                match (best_move(|outcome| seen >> outcome as u32 & 1 == 1), unknown) {
                    (Some(Outcome::Win), _) => Outcome::Win,
                    (_, Some(key)) => return Err(Cut::Needs(key)),
                    (best, None) => best.expect("a ray is not empty"),
                }
            }
        };
        self.can_draw |= outcome == Outcome::Draw;
        if outcome == Outcome::Win { Err(Cut::Decided(cell_of(outcome))) } else { Ok(()) }
    }

    #[inline]
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell> {
        let draws = self.can_draw || cell_of(Outcome::Draw).is_among(cells);
        Ok(cell_of(if draws { Outcome::Draw } else { Outcome::Lose }))
    }

    fn terminal(game: &mut dyn Game<K>, position: K) -> Result<Cell> {
        terminal_outcome(game, position).map(cell_of)
    }
}
