//! Sweeping one row on several threads, though each position needs the one before it.
//!
//! Where most moves go far back, a thread can look those up while the block before its own is still being
//! solved. It notes the few that it cannot, and settles them when its turn comes. Where moves are few, it may as well
//! note them all: finding them is most of the work.

use super::{Halt, SweepKind, Swept};
use crate::solve::fold::best_move;
use crate::{Cell, Dense, Goal, KNOWN, Key, Outcome, Ray};

/// The open moves that a block has room for. Each leads into the last few blocks.
const OPEN_MOVES: usize = 1 << 15;

/// The values seen from each position of a block, and the moves that are still open.
#[derive(Debug)]
pub struct Ledger {
    /// For each position in turn, a bit or else a byte for each cell: 1 if a move leads to such a cell.
    pub seen: Vec<u8>,
    /// For each position in turn, the keys that were not solved, and then [`Ledger::END`]. One that is part of a sum
    /// has the value of the other parts above its [`KEY_BITS`](Ledger::KEY_BITS).
    pub open: Vec<Key>,
    kind: SweepKind,
}

impl Ledger {
    /// The positions in a block, where they have many moves and where they have few.
    pub(super) const SHORT_BLOCK: u64 = 64;
    pub(super) const LONG_BLOCK: u64 = 1024;
    /// No array has keys of more bits.
    pub const KEY_BITS: u32 = 44;
    /// Ends a position's open moves.
    pub const END: Key = Key::MAX;

    /// With more cells than this, the bytes of a block would leave the cache.
    pub(super) const MOST_CELLS: u64 = 1 << 12;

    /// A ledger for a sweep of `kind`, which needs none unless it defers.
    pub(super) fn new(kind: SweepKind) -> Self {
        let block = if kind.has_few_cells() { Self::LONG_BLOCK } else { Self::SHORT_BLOCK };
        let size = |size: usize| if kind.defers() { size } else { 0 };
        let seen = vec![0; size((block * Self::bytes_each(kind)) as usize)];
        Self { seen, open: vec![Self::END; size(OPEN_MOVES)], kind }
    }

    /// What each position takes of [`seen`](Self::seen).
    pub fn bytes_each(kind: SweepKind) -> u64 {
        if kind.has_few_cells() { size_of::<u64>() as u64 } else { kind.largest + 1 }
    }

    /// Solves the positions of `ray` that a sweeper has `noted`, now that those before them are done.
    pub(super) fn settle(&mut self, table: &Dense, ray: Ray, noted: Swept) -> Swept {
        let (mut swept, kind) = (Swept { solved: 0, ..noted }, self.kind);
        let stride = Self::bytes_each(kind) as usize;
        let mut open = self.open.iter().copied();
        for (at, seen) in (0..noted.passed).zip(self.seen.chunks_exact_mut(stride)) {
            let cells = open.by_ref().take_while(|&word| word != Self::END).map(|word| cell_of(word, table));
            let value = match seen.first_chunk() {
                Some(&bits) if kind.has_few_cells() => value_of_bits(kind, u64::from_ne_bytes(bits), cells),
                _ => mex_of_bytes(seen, cells),
            };
            if table.get(ray.at(at)) >= KNOWN {
                continue;
            }
            match value.map(Cell::of) {
                Some(cell) if cell.bits() <= kind.largest => _ = table.put(ray.at(at), cell, false),
                cell => {
                    let halt = cell.map_or(Halt::Refused, |cell| Halt::TooLarge(cell.bits()));
                    swept = Swept { passed: at, halt, ..swept };
                    break;
                }
            }
            swept.solved += 1;
        }
        self.seen.iter_mut().take(stride * (noted.passed + 1) as usize).for_each(|seen| *seen = 0);
        swept
    }
}

/// The cell that an open move has come to lead to.
#[inline(always)]
fn cell_of(word: Key, table: &Dense) -> u64 {
    let rest = word >> Ledger::KEY_BITS;
    if rest == 0 {
        return table.get(word);
    }
    let cell = table.get(word % (1 << Ledger::KEY_BITS));
    cell.checked_sub(KNOWN).map_or(cell, |value| KNOWN + (value ^ rest))
}

/// The value of a position whose moves lead to the cells that are `seen`, and to the `others`, unless one is unsolved.
/// A value whose cell is past the largest cannot change a mex whose cell is not.
#[inline(always)]
fn value_of_bits(kind: SweepKind, seen: u64, others: impl Iterator<Item = u64>) -> Option<u64> {
    let mut all = seen >> KNOWN << KNOWN;
    for cell in others {
        all |= u64::from(cell < u64::BITS.into()) << (cell % u64::from(u64::BITS));
    }
    let values = Some(all >> KNOWN).filter(|values| values << KNOWN == all)?;
    Some(match kind.goal {
        Goal::Outcome => {
            best_move(|outcome| values >> outcome as u32 & 1 == 1).unwrap_or(Outcome::Lose) as u64
        }
        _ => values.trailing_ones().into(),
    })
}

/// The same, for Grundy values that are too many for a word.
fn mex_of_bytes(seen: &mut [u8], others: impl Iterator<Item = u64>) -> Option<u64> {
    seen[..KNOWN as usize].fill(0);
    for cell in others {
        if let Some(seen) = seen.get_mut(cell as usize) {
            *seen = 1;
        }
    }
    let (unsolved, values) = seen.split_at(KNOWN as usize);
    (!unsolved.contains(&1)).then(|| values.iter().take_while(|&&seen| seen == 1).count() as u64)
}
