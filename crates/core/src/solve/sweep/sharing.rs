//! How threads divide a sweep.

use super::axes::Axis;
use super::samples::{MANY_MOVES, Spread};
use crate::{Goal, Kind};

/// A position with so many moves takes far longer than threads do to hand on a row.
const ROW_OF_ITS_OWN: usize = 1 << 15;

/// How threads divide a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sharing {
    None,
    /// They take so many keys in turn, whose moves seldom lead to the end of those before. The first row is shorter
    /// by `shift`.
    Rows {
        length: u64,
        shift: u64,
    },
    /// Positions have many moves of which most go far back, or moves that are slow to find.
    Ledger,
}

fn suits_ledger(goal: Goal, kind: Kind) -> bool {
    goal == Goal::Grundy || (goal == Goal::Outcome && kind == Kind::default())
}

impl Sharing {
    /// For a lone axis, which may be made of rows of some length that were joined.
    pub(super) fn worth_timing(joined_row: Option<u64>, goal: Goal, kind: Kind) -> Self {
        match joined_row {
            _ if suits_ledger(goal, kind) => Self::Ledger,
            Some(length) => Self::Rows { length, shift: 0 },
            None => Self::None,
        }
    }

    /// There is none if that must be found by timing.
    pub(super) fn of(
        axes: &[Axis],
        spread: &Spread,
        goal: Goal,
        kind: Kind,
        bound: u64,
        shared_row: u64,
    ) -> Option<Self> {
        let is_bit_board = 3 * spread.far_bits() > spread.moves;
        // A search for the winner looks at only some of the moves.
        let enough = if goal == Goal::Outcome { 4 * MANY_MOVES } else { 2 * MANY_MOVES };
        let reaches_far = spread.far() >= enough && 2 * spread.far() > spread.moves;
        Some(match axes {
            [inner, _, ..] if inner.radix >= shared_row => Self::Rows { length: inner.radix, shift: 0 },
            _ if goal == Goal::Outcome && spread.has_rays => Self::None,
            // A row is a little over half the bits, so that rows are both long and many.
            [_] if is_bit_board => Self::Rows { length: 4 << (bound.ilog2() / 2), shift: 0 },
            [axis]
                if !kind.partizan
                    && let Some((length, first)) = spread.rows_of_digits(bound) =>
            {
                let shortened = if axis.rising { length - first } else { first + length - bound % length };
                Self::Rows { length, shift: shortened % length }
            }
            [_] if suits_ledger(goal, kind) && (reaches_far || spread.is_slow) => Self::Ledger,
            // Alone, a sweep reads those by vectors.
            [_] if !spread.has_rays_of_sums => return None,
            [_] if !spread.needs_neighbour && spread.moves >= ROW_OF_ITS_OWN => {
                Self::Rows { length: 1, shift: 0 }
            }
            _ => Self::None,
        })
    }
}
