//! Sweeping one row on several threads, though each position needs the one before it.
//!
//! Where most moves go far back, a thread can look those up while the block before its own is still being
//! solved. It notes the few that it cannot, and settles them when its turn comes.

use super::sweep::{Goal, Halt, SweepKind, Swept};
use crate::table::{Dense, KNOWN};
use crate::{Key, Outcome, Ray};

/// The values seen from each position of a block, and the moves that are still open.
#[derive(Debug)]
pub struct Ledger {
    /// For each position in turn, a byte for each cell: 1 if a move leads to such a cell.
    pub seen: Vec<u8>,
    /// For each position in turn, the keys that were not solved, and then [`Ledger::END`].
    pub open: Vec<Key>,
    kind: SweepKind,
}

impl Ledger {
    /// The positions in a block.
    pub const POSITIONS: u64 = 64;
    /// Ends a position's open moves.
    pub const END: Key = Key::MAX;

    pub(super) fn new(kind: SweepKind) -> Self {
        let size = |each: u64| usize::from(kind.defers) * (Self::POSITIONS * each) as usize;
        Self { seen: vec![0; size(kind.largest + 1)], open: vec![Self::END; size(256)], kind }
    }

    /// Solves the positions of `ray` that a sweeper has `noted`, now that those before them are done.
    pub(super) fn settle(&mut self, table: &Dense, ray: Ray, noted: Swept) -> Swept {
        let (mut swept, stride) = (Swept { solved: 0, ..noted }, self.kind.largest as usize + 1);
        let notes = self.seen.chunks_mut(stride).zip(self.open.split(|&key| key == Self::END));
        for (at, (seen, open)) in
            (0..noted.passed).zip(notes).filter(|&(at, _)| table.get(ray.at(at)) < KNOWN)
        {
            seen[..KNOWN as usize].fill(0);
            open.iter().for_each(|&key| seen[table.get(key) as usize] = 1);
            let (unsolved, values) = seen.split_at(KNOWN as usize);
            let value = match self.kind.goal {
                Goal::Outcome => {
                    let worst = Outcome::ALL.into_iter().find(|&outcome| values[outcome as usize] == 1);
                    Some(worst.map_or(Outcome::Lose, |worst| -worst) as usize)
                }
                _ => values.iter().position(|&seen| seen == 0),
            };
            match value {
                _ if unsolved.contains(&1) => swept = Swept { passed: at, halt: Halt::Refused, ..swept },
                None => swept = Swept { passed: at, halt: Halt::TooLarge(self.kind.largest + 1), ..swept },
                Some(value) => {
                    table.put(ray.at(at), KNOWN + value as u64, false);
                    swept.solved += 1;
                    continue;
                }
            }
            break;
        }
        self.seen[..stride * (noted.passed + 1).min(Self::POSITIONS) as usize].fill(0);
        swept
    }
}
