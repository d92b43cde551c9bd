//! Each kind of value, as a fold of the values after a position's moves, and as a cell.

mod mex;
mod outcome;
mod remoteness;
mod score;

use std::fmt::Debug;

pub(super) use mex::Mex;
pub(super) use outcome::{Winner, best_move, for_mover, sign};
pub(super) use remoteness::{Remoteness, Verdict};
pub use score::score_in;
pub(super) use score::{Negamax, cell_of_score};

use crate::moves::Record;
use crate::{Cell, Game, Outcome, PositionTable, Result, Width};

/// What the values in a table's cells stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// A Grundy value.
    Grundy,
    /// An [`Outcome`], from the worst up.
    Outcome,
    /// A score, in the order 0, -1, 1, -2 and so on.
    Score,
    /// An outcome with its remoteness, the length of best play. It is never swept.
    Distance,
}

impl Goal {
    pub(super) const ALL: [Self; 4] = [Self::Grundy, Self::Outcome, Self::Score, Self::Distance];

    pub(super) fn name(self) -> &'static str {
        ["Grundy values", "outcomes", "scores", "lengths of play"][self as usize]
    }

    /// Who wins a position that has `cell`.
    #[inline]
    pub(super) fn outcome_in(self, cell: Cell) -> Outcome {
        match self {
            Self::Grundy => Outcome::win_if(cell.solved_value() != 0),
            Self::Outcome => Outcome::ALL[cell.solved_value() as usize],
            Self::Score => Outcome::of_score(score_in(cell)),
            Self::Distance => Verdict::of(cell).outcome,
        }
    }
}

/// Why a search cannot value a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// Play can repeat a position, or reach one that is known to have no value.
    Repeat,
    /// A move is of a kind that this value is not defined over.
    Move,
}

/// What cuts a fold short.
pub(super) enum Cut<K> {
    /// The position has this cell, whatever its other moves are.
    Decided(Cell),
    Needs(K),
    Blocked(Obstacle),
}

#[inline(always)]
fn value_of<K: Width>(table: &PositionTable<K>, key: K) -> Result<u64, Cut<K>> {
    table.get(key).value().ok_or(Cut::Needs(key))
}

/// A way to fold the values after each move into the value before them. Each thread has its own.
pub(super) trait Fold<K: Width>: Debug + Default + Send + Sync {
    /// A plain move to the first cell gives its position the second, whatever the other moves are.
    const CUTOFF: Option<(Cell, Cell)> = None;

    /// Whether threads that search in other orders would save this one work.
    fn gains_by_help(&self) -> bool {
        true
    }

    /// Starts on a position.
    fn begin(&mut self);

    /// Counts a move that is not plain. Counting one twice does no harm.
    fn count(&mut self, from: K, record: Record<K>, table: &PositionTable<K>) -> Result<(), Cut<K>>;

    /// The cell of a position that has moves, given the cells after its plain ones.
    fn finish(&mut self, cells: &[Cell]) -> Result<Cell>;

    /// The cell of a position that has no move.
    fn terminal(game: &mut dyn Game<K>, position: K) -> Result<Cell>;
}
