//! Outcomes, scores and lengths of play, as folds over the moves.

use super::lines::{Lines, Reading};
use super::retrograde::Verdict;
use super::search::{Finding, Obstacle, Valuation, value_of};
use crate::moves::Record;
use crate::table::{Cell, KNOWN, Table};
use crate::{Game, Key, Outcome, Result, Step, Stop};

pub(super) const fn outcome_cell(outcome: Outcome) -> Cell {
    KNOWN + outcome as Cell
}

pub(super) fn outcome_in(cell: Cell) -> Outcome {
    Outcome::ALL[(cell - KNOWN) as usize]
}

/// The best outcome that a move reaches, with an early exit at the first win.
#[derive(Debug, Default)]
pub(super) struct Winner {
    can_draw: bool,
    lines: Lines,
}

impl Valuation for Winner {
    const CUTOFF: Option<(Cell, Cell)> = Some((outcome_cell(Outcome::Lose), outcome_cell(Outcome::Win)));

    fn begin(&mut self) {
        self.can_draw = false;
    }

    #[inline]
    fn count(&mut self, from: Key, record: Record, table: &Table) -> Finding {
        let outcome = match record {
            Record::Step(Step::End(outcome)) => outcome,
            Record::Step(Step::Again { to, .. }) => Outcome::ALL[value_of!(table, to) as usize],
            Record::Step(Step::Turn { parts: &[to], .. }) => -Outcome::ALL[value_of!(table, to) as usize],
            Record::Step(Step::Turn { .. }) | Record::SumRay(..) => return Finding::Blocked(Obstacle::Move),
            Record::Ray(ray) => {
                let Reading { seen, unknown, .. } = self.lines.read(from, ray, table);
                match (
                    seen.first().and_then(|seen| Outcome::ALL.get(seen.trailing_zeros() as usize)),
                    unknown,
                ) {
                    (Some(Outcome::Lose), _) => Outcome::Win,
                    (_, Some(key)) => return Finding::Needs(key),
                    (worst, None) => -*worst.expect("a ray is not empty"),
                }
            }
        };
        self.can_draw |= outcome == Outcome::Draw;
        if outcome == Outcome::Win { Finding::Decides(outcome_cell(outcome)) } else { Finding::Counted }
    }

    #[inline]
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell> {
        let draws = self.can_draw || cells.contains(&outcome_cell(Outcome::Draw));
        Ok(outcome_cell(if draws { Outcome::Draw } else { Outcome::Lose }))
    }

    fn stuck(game: &mut dyn Game, position: Key) -> Result<Cell> {
        Ok(outcome_cell(if game.kind().custom_result { game.result(position)? } else { Outcome::Lose }))
    }
}

/// The outcome with the length of play: the quickest win, else a draw, else the slowest loss.
#[derive(Debug, Default)]
pub(super) struct Haste {
    /// The [`merit`] of the best move so far.
    best: i64,
}

const FOR_EVER: i64 = 1 << 61;

/// Orders the moves of a position, each given by the `cell` after it.
#[inline]
fn merit(cell: Cell, keeps_turn: bool) -> i64 {
    let Verdict { outcome, distance } = Verdict::of(cell);
    let for_mover = if keeps_turn { outcome } else { -outcome };
    (for_mover as i64 - 1) * (FOR_EVER - distance as i64)
}

impl Valuation for Haste {
    fn begin(&mut self) {
        self.best = i64::MIN;
    }

    #[inline]
    fn count(&mut self, _: Key, record: Record, table: &Table) -> Finding {
        let mut count = |cell, keeps_turn| self.best = self.best.max(merit(cell, keeps_turn));
        match record {
            Record::Step(Step::End(outcome)) => count(Verdict { outcome, distance: 0 }.cell(), true),
            Record::Step(Step::Again { to, .. }) => count(KNOWN + value_of!(table, to), true),
            Record::Step(Step::Turn { parts: &[to], .. }) => count(KNOWN + value_of!(table, to), false),
            Record::Step(Step::Turn { .. }) | Record::SumRay(..) => return Finding::Blocked(Obstacle::Move),
            Record::Ray(ray) => {
                for to in ray.keys() {
                    count(KNOWN + value_of!(table, to), false);
                }
            }
        }
        Finding::Counted
    }

    fn finish(&mut self, cells: &[Cell]) -> Result<Cell> {
        let best = cells.iter().map(|&cell| merit(cell, false)).fold(self.best, i64::max);
        Ok(Verdict { outcome: Outcome::of_score(best), distance: (FOR_EVER - best.abs()) as u64 + 1 }.cell())
    }

    fn stuck(game: &mut dyn Game, position: Key) -> Result<Cell> {
        Ok(Verdict { outcome: outcome_in(Winner::stuck(game, position)?), distance: 0 }.cell())
    }
}

/// Scores stay below this in size, so that their cells fit a word.
const SCORE_LIMIT: i128 = 1 << 62;

/// Small scores of either sign get small cells: 0, -1, 1, -2 and so on.
fn score_cell(score: i128) -> Result<Cell> {
    if score.abs() >= SCORE_LIMIT {
        return Err(Stop::TooLarge("a score reached the limit of 2^62".into()).into());
    }
    Ok(KNOWN + (score << 1 ^ score >> 127) as Cell)
}

fn unfolded(value: u64) -> i128 {
    ((value >> 1) as i64 ^ -((value & 1) as i64)).into()
}

pub(super) fn score_in(cell: Cell) -> i64 {
    unfolded(cell - KNOWN) as i64
}

/// The greatest lead that a move reaches.
#[derive(Debug, Default)]
pub(super) struct Lead {
    best: i128,
}

impl Valuation for Lead {
    fn begin(&mut self) {
        self.best = i128::MIN;
    }

    #[inline]
    fn count(&mut self, _: Key, record: Record, table: &Table) -> Finding {
        let lead = match record {
            Record::Step(Step::Turn { gain, parts: &[to] }) => {
                i128::from(gain) - unfolded(value_of!(table, to))
            }
            Record::Step(Step::Again { gain, to }) => i128::from(gain) + unfolded(value_of!(table, to)),
            Record::Step(_) | Record::SumRay(..) => return Finding::Blocked(Obstacle::Move),
            Record::Ray(ray) => {
                let mut best = i128::MIN;
                for to in ray.keys() {
                    best = best.max(-unfolded(value_of!(table, to)));
                }
                best
            }
        };
        self.best = self.best.max(lead);
        Finding::Counted
    }

    #[inline]
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell> {
        score_cell(cells.iter().map(|cell| -unfolded(cell - KNOWN)).fold(self.best, i128::max))
    }

    fn stuck(game: &mut dyn Game, position: Key) -> Result<Cell> {
        score_cell(game.score(position)?.into())
    }
}
