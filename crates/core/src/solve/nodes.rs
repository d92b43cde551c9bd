//! Small numbers for the positions of a retrograde analysis, and the order in which they are expanded.

use crate::table::{Cell, KNOWN, Table, UNKNOWN};
use crate::{Key, Keys, Limits, Outcome, Stop};

pub(super) type Node = u32;

/// The first nodes are the ends of the game, one for each [`Outcome`] of the player who would move next.
const ENDS: usize = Outcome::ALL.len();
/// Positions are expanded this many at a time, so that their look-ups overlap.
const BATCH: usize = 128;
/// A graph with one in this many of the game's keys is likely to have most of them.
const CROWD: u64 = 48;

#[derive(Debug)]
pub(super) enum Nodes {
    /// Numbered as they are met, and expanded in that order.
    Counted { numbers: Box<Table>, keys: Vec<Key>, expanded: usize, crowd: usize, cells: Vec<Cell> },
    /// Numbered by their keys and expanded in rising runs, which keeps neighbours together in memory.
    /// The sets have a bit for each key; `round` and `later` list the words of `waiting` that are not zero.
    Direct { met: Vec<u64>, waiting: Vec<u64>, round: Vec<u32>, later: Vec<u32> },
}

impl Nodes {
    pub(super) fn counted(keys: &Keys, may_be_dense: bool, limits: &Limits) -> Result<Self, Stop> {
        let numbers = Box::new(Table::new(keys, false, limits)?);
        let may_be_direct = may_be_dense && *keys != Keys::Serial && numbers.bound() < 1 << 29;
        let crowd = if may_be_direct { (numbers.bound() / CROWD) as usize } else { usize::MAX };
        Ok(Self::Counted { numbers, keys: Vec::new(), expanded: 0, crowd, cells: Vec::new() })
    }

    pub(super) fn direct(bound: u64, limits: &Limits) -> Result<Self, Stop> {
        limits.reserve(16 * bound)?;
        let empty = || vec![0; bound.div_ceil(64) as usize];
        Ok(Self::Direct { met: empty(), waiting: empty(), round: Vec::new(), later: Vec::new() })
    }

    /// Whether it is time to start again with [`direct`](Self::direct) nodes.
    pub(super) fn is_crowded(&self) -> bool {
        matches!(self, Self::Counted { keys, crowd, .. } if keys.len() > BATCH.max(*crowd))
    }

    /// Every node is below this.
    pub(super) fn bound(&self) -> usize {
        ENDS + match self {
            Self::Counted { keys, .. } => keys.len(),
            Self::Direct { met, .. } => 64 * met.len(),
        }
    }

    #[inline]
    pub(super) fn key(&self, node: Node) -> Key {
        let index = node as usize - ENDS;
        if let Self::Counted { keys, .. } = self { keys[index] } else { index as Key }
    }

    /// Replaces each key by its node. Those that are new wait to be expanded.
    pub(super) fn meet(&mut self, children: &mut [Key], limits: &Limits) -> Result<(), Stop> {
        match self {
            Self::Counted { numbers, keys, cells, .. } => {
                numbers.gather(children, cells);
                for (child, gathered) in children.iter_mut().zip(cells.drain(..)) {
                    let mut cell = if gathered == UNKNOWN { numbers.get(*child) } else { gathered };
                    if cell == UNKNOWN {
                        cell = KNOWN + keys.len() as Cell;
                        keys.push(*child);
                        numbers.insert(*child, cell, limits)?;
                    }
                    *child = cell - KNOWN + ENDS as Key;
                }
            }
            Self::Direct { met, waiting, later, .. } => {
                for child in children {
                    let word = (*child / 64) as usize;
                    let new = 1 << (*child % 64) & !met[word];
                    if (new != 0) & (waiting[word] == 0) {
                        later.push(word as u32);
                    }
                    met[word] |= new;
                    waiting[word] |= new;
                    *child += ENDS as Key;
                }
            }
        }
        Ok(())
    }

    /// Fills `batch` with nodes to expand, and says whether there were any.
    pub(super) fn next_batch(&mut self, batch: &mut Vec<Node>) -> bool {
        batch.clear();
        match self {
            Self::Counted { keys, expanded, .. } => {
                batch.extend((*expanded..keys.len()).take(BATCH).map(|index| (ENDS + index) as Node));
                *expanded += batch.len();
            }
            Self::Direct { waiting, round, later, .. } => {
                if round.is_empty() {
                    std::mem::swap(round, later);
                    round.sort_unstable_by(|a, b| b.cmp(a));
                }
                while let Some(word) = round.pop_if(|_| batch.len() < BATCH) {
                    let mut bits = std::mem::take(&mut waiting[word as usize]);
                    while bits != 0 {
                        batch.push(ENDS as Node + 64 * word + bits.trailing_zeros());
                        bits &= bits - 1;
                    }
                }
            }
        }
        !batch.is_empty()
    }
}
