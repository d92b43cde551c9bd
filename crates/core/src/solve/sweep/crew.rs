//! The threads of a sweep. They take rows in turn, and one that waits on an earlier row trails the thread that
//! has it.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::mpsc;

use super::board::{Board, Recourse};
use super::detour::Detour;
use super::fuel::Fuel;
use super::plan::Plan;
use super::sharing::Sharing;
use super::wake::Wake;
use super::{Halt, Ledger, SweepKind, Sweeper};
use crate::{Cell, Dense, Key, Limits, Ray, threads};

/// The keys swept between looks at the limits.
const BLOCK: u64 = 1 << 12;
/// The keys whose memory is asked for at a time: a huge page of the narrowest cells.
const POPULATED: u64 = 1 << 21;
/// What is left of a ledger's block when its fuel runs out is swept by one thread alone. So it gets this many times more.
const LEDGER_FUEL: u64 = 8;
/// Keys that wait for one outside the box make a wedge, which grows from row to row. After so many in a stretch, a sweep
/// leaps on by one part in so many of that.
const LONG_STRETCH: u64 = 8;
const LEAP_SHARE: u64 = 2;
/// A call that stops early counts as so many keys more towards the next look at the limits.
const STOPPED_CALL: u64 = 64;

/// What a sweep is run with.
pub(super) struct Crew<'a> {
    pub(super) plan: &'a Plan,
    /// The keys of the plan that it may get through.
    pub(super) end: u64,
    pub(super) sweeper: &'a dyn Sweeper,
    /// For keys that the order has put too early.
    pub(super) descent: Option<&'a dyn Sweeper>,
    pub(super) recourse: Recourse,
    pub(super) kind: SweepKind,
    pub(super) table: &'a Dense,
    pub(super) root: Key,
    pub(super) wake: Option<&'a Wake>,
    pub(super) limits: &'a Limits,
}

/// What came of a [`Crew`]'s work.
pub(super) struct Report {
    /// The keys of the plan that are behind it.
    pub(super) passed: u64,
    /// Those of them that it could not solve, with the number that it was told of.
    pub(super) passed_over: u64,
    pub(super) solved: u64,
    /// The threads that got past a key.
    pub(super) threads: usize,
    /// The cell that stopped it by being too large.
    pub(super) needed: Option<Cell>,
    /// Where the first key that was refused comes in the plan.
    pub(super) refused: Option<u64>,
    /// Many keys waited for later ones.
    pub(super) is_misplaced: bool,
}

/// What one thread keeps from row to row.
struct Worker {
    ledger: Ledger,
    fuel: Fuel,
    detour: Detour,
    /// The keys since it last looked at the limits.
    unchecked: u64,
    passed: u64,
    solved: u64,
}

impl Crew<'_> {
    /// Sweeps from the `passed`th key until the root is solved, the keys run out or something is in the way.
    pub(super) fn run(&self, passed: u64, passed_over: u64, sharing: Sharing) -> Report {
        let (row_length, shift, threads) = match sharing {
            Sharing::None => (self.plan.axes[0].radix, 0, 1),
            Sharing::Rows { length, shift } => (length, shift, self.limits.threads()),
            Sharing::Ledger if self.plan.has_few_moves && self.kind.has_few_cells() => {
                (Ledger::LONG_BLOCK, 0, self.limits.threads())
            }
            Sharing::Ledger => (Ledger::SHORT_BLOCK, 0, self.limits.threads()),
        };
        let board = &Board::new(row_length, shift, [passed, passed_over], self.recourse);
        let own_row = board.take_row(self.end);
        // This thread waits until each of the others has a row, so that none is started for nothing.
        let (unseated, all_seated) = mpsc::channel::<()>();
        let helpers = vec![unseated; threads].into_iter().skip(1).map(|unseated| {
            move || {
                let row = board.take_row(self.end);
                drop(unseated);
                self.work(board, row)
            }
        });
        let is_long_row = self.plan.axes.len() == 1 && self.plan.keys > 2 * POPULATED && self.wake.is_none();
        let populator =
            (is_long_row && threads < self.limits.threads()).then_some(|| self.populate(board, passed));
        let ((own, mut workers), _) = threads::with_helpers(populator, || {
            threads::with_helpers(helpers, || {
                _ = all_seated.recv();
                self.work(board, own_row)
            })
        });
        workers.push(own);
        Report {
            passed: board.done.load(Relaxed),
            passed_over: board.passed_over.load(Relaxed),
            solved: workers.iter().map(|worker| worker.solved).sum(),
            threads: workers.iter().filter(|worker| worker.passed > 0).count(),
            needed: Some(Cell::from_bits(board.needed.load(Relaxed))).filter(|cell| cell.is_solved()),
            refused: board.refused.get().copied(),
            is_misplaced: board.is_misplaced(),
        }
    }

    /// Runs ahead of a sweep of one row, so that the system's clearing of new pages does not hold it up.
    fn populate(&self, board: &Board, passed: u64) {
        let axis = self.plan.axes[0];
        for index in (passed..self.end).step_by(POPULATED as usize).take_while(|_| !board.is_over()) {
            let key = axis.key(index) / POPULATED * POPULATED;
            self.table.populate(key..key + axis.weight * POPULATED);
        }
    }

    /// Sweeps the row that begins at `row`, and then one after another.
    fn work(&self, board: &Board, mut row: Option<u64>) -> Worker {
        let usual = self.plan.usual_turns * if self.kind.defers() { LEDGER_FUEL } else { 1 };
        let (fuel, detour) = (Fuel::new(usual), Detour::default());
        let mut worker =
            Worker { ledger: Ledger::new(self.kind), fuel, detour, unchecked: 0, passed: 0, solved: 0 };
        while let Some(first) = row {
            let solved_before = worker.solved;
            let passed = self.sweep_row(board, &mut worker, first);
            worker.passed += passed;
            self.limits.advance(worker.solved - solved_before);
            if !board.await_turn(first) {
                break;
            }
            board.done.store(first + passed, Release);
            row = if board.is_over() { None } else { board.take_row(self.end) };
        }
        worker
    }

    /// Sweeps the row that begins at `first`, and returns how many of its keys that passed.
    fn sweep_row(&self, board: &Board, worker: &mut Worker, first: u64) -> u64 {
        let row = self.plan.row_from(first);
        let length = row.count.min(board.end_of_row(first) - first).min(self.end - first);
        let mut at = 0;
        while at < length {
            let rest = Ray { count: length - at, ..row.skip(at) };
            let part = self.plan.regions.last().map_or(0..rest.count, |region| region.part_of(rest));
            if part.is_empty() {
                break;
            }
            let end = at + part.end;
            at = self.sweep_part(board, worker, (row, first), at + part.start..end);
            if at < end {
                return at;
            }
        }
        length
    }

    /// So many of the `rest` of a row, or up to `length`, may be passed over untried, since the last of those waits too.
    fn leap(&self, worker: &mut Worker, rest: Ray, length: u64) -> u64 {
        let Some(last) = length.min(rest.count).checked_sub(1) else { return 0 };
        let key = Ray { count: 1, ..rest.skip(last) };
        let swept = self.sweeper.sweep(self.table, key, &mut worker.ledger, worker.fuel.ration());
        worker.solved += swept.solved;
        if swept.halt == Halt::Waiting { last + 1 } else { 0 }
    }

    /// Sweeps these places of the `row` that begins at `first`, and returns the one at which it stopped.
    fn sweep_part(
        &self,
        board: &Board,
        worker: &mut Worker,
        (row, first): (Ray, u64),
        places: Range<u64>,
    ) -> u64 {
        let Range { start: mut at, end } = places;
        let mut stuck = 0;
        while at < end && !board.is_over() {
            let was_oldest = board.is_oldest(first);
            let block = Ray { count: (end - at).min(BLOCK), ..row.skip(at) };
            let mut swept = self.sweeper.sweep(self.table, block, &mut worker.ledger, worker.fuel.ration());
            if self.kind.defers() {
                if !board.await_turn(first) {
                    break;
                }
                swept = worker.ledger.settle(self.table, block, swept);
            }
            if let (Halt::Waiting, Some(descent)) = (swept.halt, self.descent) {
                let Worker { detour, ledger, fuel, .. } = worker;
                swept = detour.take(block, swept, was_oldest, |keys| {
                    descent.sweep(self.table, keys, ledger, fuel.for_descent(keys.count))
                });
            }
            at += swept.passed;
            worker.solved += swept.solved;
            worker.fuel.note(swept);
            let mut ends = Cell::from_bits(self.table.get(self.root)).is_solved();
            match swept.halt {
                Halt::Pause => {}
                Halt::Waiting if !was_oldest => std::thread::yield_now(),
                Halt::Waiting if swept.passed > 0 => {}
                Halt::OutOfFuel if worker.fuel.draw() => {}
                Halt::Waiting | Halt::Refused | Halt::OutOfFuel => {
                    ends |= board.pass_over(swept.halt, first + at);
                    worker.fuel.move_on();
                    at += 1;
                    stuck = if swept.passed == 0 { stuck + 1 } else { 1 };
                    if stuck >= LONG_STRETCH && swept.halt == Halt::Waiting && !self.kind.defers() {
                        let leap =
                            self.leap(worker, Ray { count: end - at, ..row.skip(at) }, stuck / LEAP_SHARE);
                        (at, stuck) = if leap > 0 { (at + leap, stuck + leap) } else { (at, 0) };
                    }
                }
                Halt::TooLarge(bits) => {
                    board.needed.fetch_max(bits, Relaxed);
                    ends = true;
                }
            }
            worker.unchecked += match swept.halt {
                Halt::Pause if at == end || self.descent.is_some() => swept.passed.max(STOPPED_CALL),
                Halt::Refused | Halt::Waiting if was_oldest => swept.passed + STOPPED_CALL,
                // It may have used all its fuel.
                _ => BLOCK,
            };
            if worker.unchecked >= BLOCK {
                worker.unchecked = 0;
                ends |= self.limits.check().is_err();
                if let Some(wake) = self.wake {
                    let oldest =
                        if was_oldest { block } else { self.plan.row_from(board.done.load(Acquire)) };
                    wake.follow(self.table, oldest.start);
                }
            }
            if ends {
                board.end();
            }
        }
        at
    }
}
