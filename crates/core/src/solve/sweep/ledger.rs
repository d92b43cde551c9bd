//! Sweeping one row on several threads, though each position needs the one before it.
//!
//! Where most moves go far back, a thread can look those up while the block before its own is still being
//! solved. It notes the few that it cannot, and settles them when its turn comes.

use super::{Halt, SweepKind, Swept};
use crate::solve::fold::best_move;
use crate::{Cell, Dense, Goal, KNOWN, Key, Outcome, Ray};

/// The open moves that a position has room for, on average. Each leads into the last few blocks.
const OPEN_MOVES: u64 = 256;

/// The values seen from each position of a block, and the moves that are still open.
#[derive(Debug)]
pub struct Ledger {
    /// For each position in turn, a byte for each cell: 1 if a move leads to such a cell.
    pub seen: Vec<u8>,
    /// For each position in turn, the keys that were not solved, and then [`Ledger::END`]. One that is part of a sum
    /// has the value of the other parts above its [`KEY_BITS`](Ledger::KEY_BITS).
    pub open: Vec<Key>,
    kind: SweepKind,
}

impl Ledger {
    /// The positions in a block.
    pub const POSITIONS: u64 = 64;
    /// No array has keys of more bits.
    pub const KEY_BITS: u32 = 44;
    /// Ends a position's open moves.
    pub const END: Key = Key::MAX;

    /// With more cells than this, the bytes of a block would leave the cache.
    pub(super) const MOST_CELLS: u64 = 1 << 12;

    pub(super) fn new(kind: SweepKind) -> Self {
        let size = |each: u64| if kind.defers() { (Self::POSITIONS * each) as usize } else { 0 };
        Self { seen: vec![0; size(kind.largest + 1)], open: vec![Self::END; size(OPEN_MOVES)], kind }
    }

    /// Solves the positions of `ray` that a sweeper has `noted`, now that those before them are done.
    pub(super) fn settle(&mut self, table: &Dense, ray: Ray, noted: Swept) -> Swept {
        let mut swept = Swept { solved: 0, ..noted };
        let stride = self.kind.largest as usize + 1;
        let notes = self.seen.chunks_mut(stride).zip(self.open.split(|&key| key == Self::END));
        for (at, (seen, open)) in (0..noted.passed).zip(notes) {
            if table.get(ray.at(at)) >= KNOWN {
                continue;
            }
            match conclude(self.kind, seen, open, table) {
                Ok(cell) => _ = table.put(ray.at(at), cell, false),
                Err(halt) => {
                    swept = Swept { passed: at, halt, ..swept };
                    break;
                }
            }
            swept.solved += 1;
        }
        self.seen[..stride * (noted.passed + 1).min(Self::POSITIONS) as usize].fill(0);
        swept
    }
}

/// The cell of a position whose moves lead to the cells that are `seen`, and to the keys that were `open`.
#[inline]
fn conclude(kind: SweepKind, seen: &mut [u8], open: &[Key], table: &Dense) -> Result<Cell, Halt> {
    seen[..KNOWN as usize].fill(0);
    for &word in open {
        let (cell, rest) = (table.get(word % (1 << Ledger::KEY_BITS)), word >> Ledger::KEY_BITS);
        let cell = cell.checked_sub(KNOWN).map_or(cell, |value| KNOWN + (value ^ rest));
        // A value whose cell is past the largest cannot change a mex whose cell is not.
        if let Some(seen) = seen.get_mut(cell as usize) {
            *seen = 1;
        }
    }
    let (unsolved, values) = seen.split_at(KNOWN as usize);
    if unsolved.contains(&1) {
        return Err(Halt::Refused);
    }
    let value = match kind.goal {
        Goal::Outcome => best_move(|outcome| values[outcome as usize] == 1).unwrap_or(Outcome::Lose) as usize,
        _ => values.iter().position(|&seen| seen == 0).ok_or(Halt::TooLarge(kind.largest + 1))?,
    };
    Ok(Cell::of(value as u64))
}
