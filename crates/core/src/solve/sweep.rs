//! Filling a dense table in order, with no stack, where every move goes one way.
//!
//! A sweep only ever solves a position whose moves all lead to solved ones, and passes over the rest.
//! So its order and its worth are guessed from samples: a bad guess costs time, never an answer.

use std::sync::atomic::{
    AtomicBool, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use super::ledger::Ledger;
use super::plan::Axis;
use crate::table::{Cell, Dense, KNOWN, Table, UNKNOWN};
use crate::{Game, Key, Limits, Ray, Result, threads};

/// The keys swept between looks at the limits.
const BLOCK: u64 = 1 << 12;

/// The keys whose memory is asked for at a time.
const POPULATED: u64 = 1 << 21;

/// What the cells of a table stand for, each after [`KNOWN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// An [`Outcome`](crate::Outcome), from the worst up.
    Outcome,
    /// A Grundy value.
    Grundy,
    /// A score, in the order 0, -1, 1, -2 and so on.
    Score,
    /// An outcome with the length of play. It is never swept.
    Distance,
}

/// The table that a [`Sweeper`] is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SweepKind {
    /// What its cells stand for.
    pub goal: Goal,
    /// The bytes in a cell.
    pub width: u32,
    /// The largest cell that it holds or may be given: one less than a power of two.
    pub largest: Cell,
    /// The keys of one ray all have the same quotient by this.
    pub row: u64,
    /// 2 if each position has a key for Left to move and then one for Right, and else 1. Rays have only the first.
    pub sides: u64,
    /// Positions are not solved, but have their moves noted in a [`Ledger`].
    pub defers: bool,
}

/// Why a [`Sweeper`] stopped at a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The keys ran out, or it is time to look at the limits.
    Pause,
    /// A move leads to a position that is not solved.
    Waiting,
    /// The position is beyond this code.
    Refused,
    /// The position needs this cell, which is over [`SweepKind::largest`].
    TooLarge(Cell),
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

/// Expansion and valuation fused into one loop. It is run on keys that play never reaches as well.
pub trait Sweeper: Sync {
    /// Solves the keys of `ray` in order, leaving alone those that are solved.
    fn sweep(&self, table: &Dense, ray: Ray, ledger: &mut Ledger) -> Swept;
}

#[derive(Debug)]
pub(super) struct Sweep {
    /// The innermost first.
    pub(super) axes: Vec<Axis>,
    /// How many keys it has gone past, of how many.
    pub(super) passed: u64,
    pub(super) bound: u64,
    pub(super) sharing: Sharing,
}

/// How threads divide a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sharing {
    None,
    /// They take this many keys in turn, whose moves seldom lead to the end of those before.
    Rows(u64),
    /// Positions have many moves of which most go far back, or moves that are slow to find.
    Ledger,
}

/// What the threads of a sweep share.
struct Crew<'a> {
    sweeper: &'a dyn Sweeper,
    kind: SweepKind,
    /// The keys that a thread takes at a time.
    row: u64,
    table: &'a Dense,
    limits: &'a Limits,
    root: Key,
    /// Where the next row that nobody has taken begins, and where the rows that are done end.
    taken: AtomicU64,
    done: AtomicU64,
    solved: AtomicU64,
    refused: AtomicU64,
    needed: AtomicU64,
    over: AtomicBool,
}

impl Sweep {
    pub(super) fn is_over(&self) -> bool {
        self.passed >= self.bound
    }

    /// Sweeps on until `root` is solved or the keys run out, and adds to `solved`.
    pub(super) fn run(
        &mut self,
        game: &mut dyn Game,
        table: &mut Table,
        goal: Goal,
        root: Key,
        limits: &Limits,
        solved: &mut u64,
    ) -> Result<()> {
        while !self.is_over() && table.get(root) < KNOWN {
            table.fit(0, limits)?;
            let dense = table.as_dense().expect("only an array is swept");
            let largest = match goal {
                Goal::Outcome => 7,
                Goal::Grundy => Cell::MAX >> (table.largest() | 63).leading_zeros(),
                Goal::Score | Goal::Distance => Cell::MAX >> (64 - 8 * dense.width()).max(2),
            };
            let sharing = match self.sharing {
                Sharing::Ledger if largest >= 1 << 12 => Sharing::None,
                _ if limits.threads() == 1 => Sharing::None,
                sharing => sharing,
            };
            let kind = SweepKind {
                goal,
                width: dense.width(),
                largest,
                row: self.axes[0].weight * self.axes[0].radix,
                sides: 1 + u64::from(game.kind().partizan),
                defers: sharing == Sharing::Ledger,
            };
            let Some(sweeper) = game.sweeper(kind) else { break };
            table.admit(largest);
            let crew = Crew {
                sweeper: &*sweeper,
                kind,
                row: match sharing {
                    Sharing::None => self.axes[0].radix,
                    Sharing::Rows(length) => length,
                    Sharing::Ledger => Ledger::POSITIONS,
                },
                table: dense,
                limits,
                root,
                taken: self.passed.into(),
                done: self.passed.into(),
                solved: 0.into(),
                refused: 0.into(),
                needed: UNKNOWN.into(),
                over: false.into(),
            };
            let threads = if sharing == Sharing::None { 1 } else { limits.threads() };
            let populates = threads < limits.threads() && self.axes.len() == 1 && self.bound > 2 * POPULATED;
            let populator = populates.then_some(|| self.populate(&crew));
            threads::with_helpers(populator, || threads::on_each(threads, || self.work(&crew)));
            *solved += crew.solved.into_inner();
            self.passed = crew.done.into_inner();
            limits.check()?;
            match crew.needed.into_inner() {
                UNKNOWN if table.get(root) >= KNOWN => return Ok(()),
                needed if needed != UNKNOWN && needed >> 62 == 0 => table.admit(needed),
                _ => break,
            }
        }
        if table.get(root) < KNOWN {
            self.passed = self.bound;
        }
        Ok(())
    }

    /// The keys from the `index`th in the sweep's order to the end of its row.
    fn row_from(&self, index: u64) -> Ray {
        let (inner, mut rest, mut start) = (self.axes[0], index, 0);
        for axis in &self.axes {
            start += axis.key(rest % axis.radix);
            rest /= axis.radix;
        }
        let step = if inner.rising { inner.weight as i64 } else { -(inner.weight as i64) };
        Ray { start, step, count: inner.radix - index % inner.radix }
    }

    /// Runs ahead of a sweep of one row, so that the system's clearing of new pages does not hold it up.
    fn populate(&self, crew: &Crew) {
        for index in
            (self.passed..self.bound).step_by(POPULATED as usize).take_while(|_| !crew.over.load(Relaxed))
        {
            let key = self.axes[0].key(index) / POPULATED * POPULATED;
            crew.table.populate(key..key + self.axes[0].weight * POPULATED);
        }
    }

    /// Takes row after row. A thread that waits on an earlier row trails the thread that has it.
    fn work(&self, crew: &Crew) {
        let length = crew.row;
        let next_row = |index| (index < self.bound).then(|| (index / length + 1) * length);
        let (mut unchecked, mut ledger) = (0, Ledger::new(crew.kind));
        while let Ok(first) = crew.taken.fetch_update(Relaxed, Relaxed, next_row) {
            let (row, mut at, mut solved) = (self.row_from(first), 0, 0);
            let row = Ray { count: row.count.min(length - first % length), ..row };
            let is_oldest = || crew.done.load(Acquire) == first;
            let await_turn = || {
                while !is_oldest() && !crew.over.load(Relaxed) {
                    std::thread::yield_now();
                }
                is_oldest()
            };
            while at < row.count && !crew.over.load(Relaxed) {
                let (was_oldest, rest) = (is_oldest(), row.skip(at));
                let mut swept =
                    crew.sweeper.sweep(crew.table, Ray { count: rest.count.min(BLOCK), ..rest }, &mut ledger);
                if crew.kind.defers {
                    if !await_turn() {
                        return;
                    }
                    swept = ledger.settle(crew.table, rest, swept);
                }
                at += swept.passed;
                solved += swept.solved;
                unchecked += if swept.halt == Halt::Pause && at == row.count { swept.passed } else { BLOCK };
                let mut over = crew.table.get(crew.root) >= KNOWN;
                match swept.halt {
                    Halt::Pause => {}
                    Halt::Waiting if !was_oldest || swept.passed > 0 => std::thread::yield_now(),
                    Halt::Waiting | Halt::Refused => {
                        at += 1;
                        // Passing over a key is slow, so a sweep that mostly does that gives up.
                        over |= crew.refused.fetch_add(1, Relaxed) > BLOCK + (first + at) / 4;
                    }
                    Halt::TooLarge(cell) => {
                        crew.needed.fetch_max(cell, Relaxed);
                        over = true;
                    }
                }
                if over || (unchecked >= BLOCK && crew.limits.check().is_err()) {
                    crew.over.store(true, Relaxed);
                }
                unchecked %= BLOCK;
            }
            crew.solved.fetch_add(solved, Relaxed);
            crew.limits.advance(solved);
            if !await_turn() {
                return;
            }
            crew.done.store(first + at, Release);
            if crew.over.load(Relaxed) {
                return;
            }
        }
    }
}
