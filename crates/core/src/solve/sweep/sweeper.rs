//! What a game must supply to be swept.

use super::Ledger;
use crate::{Dense, Goal, Ray};

/// The table that a [`Sweeper`] is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SweepKind {
    /// What its cells stand for.
    pub goal: Goal,
    /// The bytes in a cell.
    pub width: u32,
    /// The [bits](crate::Cell::bits) of the largest cell that it holds or may be given: one less than a power of two.
    pub largest: u64,
    /// The keys of one ray all have the same quotient by this.
    pub row: u64,
    /// 2 if each position has a key for Left to move and then one for Right, and else 1. Rays have only the first.
    pub sides: u64,
    /// It is to set the table's [flags of runs](Dense::flags_of_runs).
    pub is_sparse: bool,
    /// What it does at a move to a position that is not solved.
    pub on_unsolved: OnUnsolved,
}

impl SweepKind {
    /// Whether positions are left to a [`Ledger`].
    pub fn defers(self) -> bool {
        self.on_unsolved == OnUnsolved::Defer
    }

    /// Whether a set of its cells fits a word.
    pub fn has_few_cells(self) -> bool {
        self.largest < u64::BITS.into()
    }
}

/// What a [`Sweeper`] does at a move to a position that is not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OnUnsolved {
    /// It halts.
    Wait,
    /// It solves no position, but notes the moves of each in a [`Ledger`].
    Defer,
    /// It solves that position first, as a recursive search does. Play that is too long for its stack is refused.
    /// A ray with no step is one key, with its side to move.
    Descend,
}

/// Why a [`Sweeper`] stopped at a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The keys ran out, or the fuel did after some were passed.
    Pause,
    /// The fuel did not last for the first key.
    OutOfFuel,
    /// A move leads to a position that is not solved.
    Waiting,
    /// The position is beyond this code.
    Refused,
    /// The position needs the cell with these bits, which are over [`SweepKind::largest`].
    TooLarge(u64),
}

/// How far a [`Sweeper`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swept {
    /// The keys that it went past.
    pub passed: u64,
    /// Those of them that it solved.
    pub solved: u64,
    /// Why it went no further.
    pub halt: Halt,
}

/// Expansion and valuation fused into one loop. It is run on keys that play never reaches as well, where the
/// rules may fault or loop for ever, so it cannot fail and its work is bounded.
pub trait Sweeper: Sync {
    /// Solves the keys of `ray` in order, leaving alone those that are solved, in at most `fuel` turns of loops.
    fn sweep(&self, table: &Dense, ray: Ray, ledger: &mut Ledger, fuel: u64) -> Swept;
}
