//! A second thread for compiled recursion.
//!
//! Two descents from one position would take the same moves in the same order, and do all their work twice. So a scout
//! walks at random to a part of the game that is unsolved, and descends there for a moment at a time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Halt, Ledger, SweepKind, Sweeper};
use crate::key::GOLDEN;
use crate::{Dense, Game, KNOWN, Key, Moves, Ray, Side, Width};

/// The turns of loops that a descent gets: a fraction of a millisecond. It doubles where one position takes more.
const FIRST_RATION: u64 = 1 << 18;
const LAST_RATION: u64 = 1 << 24;
/// A descent has no stack for longer play.
const LONGEST_PATH: usize = 1 << 15;

#[derive(Debug)]
pub(super) struct Scout {
    /// A line of play, along which each position has proved too much for one descent.
    path: Vec<Key>,
    ration: u64,
    random: u64,
}

impl Scout {
    pub(super) fn new(number: usize) -> Self {
        Self { path: Vec::new(), ration: FIRST_RATION, random: number as u64 }
    }

    /// Solves positions that `root` leads to until `is_over`, or until it meets one that it cannot. Gives their number.
    pub(super) fn run<K: Width>(
        &mut self,
        game: &mut dyn Game<K>,
        (sweeper, kind, table): (&dyn Sweeper, SweepKind, &Dense),
        root: Key,
        is_over: &AtomicBool,
    ) -> u64 {
        if self.path.first() != Some(&root) {
            self.path = vec![root];
        }
        let (mut moves, mut ledger, mut solved) = (Moves::default(), Ledger::new(kind), 0);
        while !is_over.load(Relaxed) && self.path.len() < LONGEST_PATH {
            while self.path.pop_if(|&mut key| table.get(key) >= KNOWN).is_some() {}
            let Some(&last) = self.path.last() else { break };
            moves.clear();
            if game.expand(last.into(), Side::Left, &mut moves).is_err() {
                break;
            }
            let child = self.choose(&moves, table);
            let start = child.unwrap_or(last);
            let swept = sweeper.sweep(table, Ray { start, step: 0, count: 1 }, &mut ledger, self.ration);
            solved += swept.solved;
            match (swept.halt, child) {
                (Halt::Pause, _) => {}
                (Halt::OutOfFuel, Some(child)) => self.path.push(child),
                (Halt::OutOfFuel, None) if self.ration < LAST_RATION => self.ration *= 2,
                _ => break,
            }
        }
        solved
    }

    /// One of the unsolved positions that `moves` lead to, at random.
    fn choose<K: Width>(&mut self, moves: &Moves<K>, table: &Dense) -> Option<Key> {
        let mut open = moves.targets();
        open.retain(|key| table.get(key.index()) < KNOWN);
        self.random = (self.random + 1).wrapping_mul(GOLDEN) >> 1;
        Some(open.get((self.random >> 32) as usize % open.len().max(1))?.index())
    }
}
