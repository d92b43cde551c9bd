//! Filling a dense table in order, with no stack, where every move goes one way.
//!
//! A sweep only ever solves a position whose moves all lead to solved ones, and passes over the rest
//! unless a descent or the game itself can solve them.
//! So its order and its worth are guessed from samples: a bad guess costs time, never an answer.
//! It meets keys that play never reaches, and so whatever it cannot do it leaves to the search, without an error.

mod axes;
mod board;
mod crew;
mod density;
mod descent;
mod detour;
mod edges;
mod fuel;
mod heat;
mod ledger;
mod outlook;
mod plan;
mod region;
mod samples;
mod scout;
mod sharing;
mod stake;
mod stencil;
mod sweeper;
mod triangle;
mod wake;

use board::Recourse;
use crew::Crew;
pub(super) use descent::Descent;
use heat::Heat;
pub use ledger::Ledger;
use plan::Plan;
use region::Region;
use sharing::Sharing;
use stake::Stake;
pub use sweeper::{Halt, OnUnsolved, SweepKind, Sweeper, Swept};
use wake::Wake;

use super::fold::Goal;
use super::method::{Method, Task, Turn};
use crate::{Cell, Key, Result, Width, clock};

/// The three outcomes' cells fit these bits.
const OUTCOME_BITS: u64 = 7;
/// Grundy values get cells this large at once, which a sweeper can still keep as one word of flags.
const LEAST_GRUNDY_BITS: u64 = 63;
/// A sweeper reckons in signed words, and needs two bits of them to spare.
const CELL_BITS: u32 = 62;
/// A table of fewer keys is kept whole, and so is one in which searches have stored over one in this many.
const WORTH_FREEING: u64 = 1 << 23;
const FEW_STORED: u64 = 64;
/// To start again after a refused key costs about as much as sweeping this many. So many starts are free.
const RESTART: u64 = 1 << 13;
const FREE_RESTARTS: u64 = 16;

#[derive(Debug, Default)]
pub(super) struct Sweep {
    plan: Option<Plan>,
    heat: Heat,
    stake: Stake,
    /// The keys of the plan that are behind it.
    passed: u64,
    /// The positions that searches will have entered when a plan is next sought.
    next_planning: u64,
    /// The same, when it next goes on.
    next_turn: u64,
    solved: u64,
    /// The most threads that have had a share in it.
    threads: usize,
    /// It has freed cells. If it is needed again it starts afresh, and keeps them all.
    has_forgotten: bool,
    /// Its order is wrong, and so it has a descent beside it.
    descends: bool,
    /// Where the first refused key comes in the plan, until the game is asked about it.
    refused: Option<u64>,
    /// The refused keys that the game has solved for it, and whether that went for the last.
    mended: u64,
    is_mending: bool,
}

impl<K: Width> Method<K> for Sweep {
    /// It bids once a search has shown what play is like, if that looks dearer than a sweep.
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool> {
        self.stake.start_clock();
        if task.samples.is_empty() || task.obstacle.is_some() || !task.tuning.sweeps {
            return Ok(false);
        }
        if self.plan.is_none() && task.work.entered >= self.next_planning {
            self.next_planning = 2 * task.work.entered;
            self.plan = Plan::new(task)?;
            let is_timed = self.plan.as_ref().is_some_and(|plan| plan.is_sharing_timed) && task.tuning.trials;
            self.descends = self.plan.as_ref().is_some_and(|plan| plan.has_unordered_axes);
            let has_threads = task.limits.threads() > 1;
            self.heat = if is_timed && has_threads { Heat::Alone } else { Heat::Over(has_threads) };
        }
        while self.region().is_some_and(|region| !region.holds(task.root.index())) {
            self.drop_region();
        }
        let has_keys_left = self.plan.as_ref().is_some_and(|plan| {
            self.passed < plan.keys
                && task.work.entered >= self.next_turn
                && !self.stake.is_too_high(plan.keys - self.passed)
        });
        if has_keys_left && task.table.is_sparse() && self.wake(task).is_some() {
            // The search's few positions lie all over the array, and to copy them would take every page.
            task.work.solved = task.work.solved.saturating_sub(task.table.clear(task.limits)?);
        }
        Ok(has_keys_left && task.table.densify(task.table.largest(), task.limits))
    }

    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn> {
        let mut has_forgotten = false;
        let mut turn = self.sweep_on(task, &mut has_forgotten);
        while turn == Ok(Turn::Unfinished) && self.has_ended() && self.region().is_some() {
            self.drop_region();
            turn = self.sweep_on(task, &mut has_forgotten);
        }
        if has_forgotten {
            self.has_forgotten = true;
            self.passed = 0;
        }
        turn
    }

    fn credit(&self) -> Option<String> {
        let threads = if self.threads > 1 { format!(" on {} threads", self.threads) } else { String::new() };
        let freed = if self.has_forgotten { ", which freed those behind it" } else { "" };
        let detours = if self.descends { " with detours" } else { "" };
        let part = self.region().map_or("", Region::words);
        (self.solved > 0)
            .then(|| format!("{} of them filled by a sweep{part}{detours}{threads}{freed}", self.solved))
    }
}

impl Sweep {
    fn region(&self) -> Option<&Region> {
        self.plan.as_ref()?.regions.last()
    }

    /// Starts again, with the next guess at where play keeps to.
    fn drop_region(&mut self) {
        self.plan.as_mut().and_then(|plan| plan.regions.pop());
        (self.passed, self.refused) = (0, None);
    }

    fn has_ended(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| self.passed == plan.keys)
    }

    fn wake<K: Width>(&self, task: &Task<K>) -> Option<Wake> {
        let is_few = task.table.used() <= task.table.span() / FEW_STORED;
        let is_wanted = task.table.span() >= WORTH_FREEING && is_few && task.tuning.forgetting;
        self.plan.as_ref()?.wake().filter(|_| is_wanted && !self.has_forgotten)
    }

    /// Sweeps on until the root is solved, or it is the search's turn, or else for the last time.
    fn sweep_on<K: Width>(&mut self, task: &mut Task<K>, has_forgotten: &mut bool) -> Result<Turn> {
        let plan = self.plan.as_ref().expect("it bids only with a plan");
        let end = plan.keys.min(self.passed.saturating_add(plan.grounds.allowance(task.work.entered)));
        let (mut needed, mut passed_over) = (task.table.largest(), 0);
        while let Some(plain) = widen_for(task, needed) {
            let (kind, sharing) = shared(plain, plan, self.heat.is_shared());
            let Some(sweeper) = task.game.sweeper(kind) else { break };
            let descending = SweepKind { on_unsolved: OnUnsolved::Descend, ..plain };
            let descent = if self.descends { task.game.sweeper(descending) } else { None };
            let has_region = !plan.regions.is_empty();
            let wants_descent = task.tuning.descents
                && !(self.descends || has_region || self.refused.is_some() || kind.defers());
            task.table.admit(Cell::from_bits(kind.largest));
            let table = task.table.as_dense().expect("it bids only for an array");
            let wake = self.wake(task);
            // One that frees its cells cannot give way and go on later.
            let trust = plan.grounds.trust().filter(|_| task.tuning.trials && wake.is_none());
            let longest_slice =
                if trust.is_some() { Stake::slice(self.passed, plan.keys) } else { plan.keys };
            let crew = Crew {
                plan,
                end: end.min(self.passed + self.heat.slice(self.passed, plan.keys).min(longest_slice)),
                sweeper: &*sweeper,
                descent: descent.as_deref().filter(|_| !kind.defers()),
                recourse: Recourse {
                    asks_game: self.is_mending,
                    wants_descent,
                    has_region,
                    has_ledger: kind.defers(),
                },
                kind,
                table,
                root: task.root.index(),
                wake: wake.as_ref(),
                limits: task.limits,
            };
            let began = clock::now();
            let report = crew.run(self.passed, passed_over, sharing);
            let is_slice_done = report.passed == crew.end;
            // Slices add up, where any other start has something new to try.
            passed_over = if is_slice_done { report.passed_over } else { 0 };
            if is_slice_done {
                let (slice, left) = (report.passed - self.passed, plan.keys - report.passed);
                self.heat = self.heat.after(slice, clock::since(began), report.solved, left);
                if let Some(trust) = trust {
                    self.stake.note(slice, clock::since(began), trust);
                }
            }
            *has_forgotten |= wake.is_some_and(|wake| !wake.is_empty());
            self.passed = report.passed;
            self.solved += report.solved;
            self.threads = self.threads.max(report.threads);
            task.work.solved += report.solved;
            task.game.check_sweep(kind, table)?;
            task.limits.check()?;
            if task.table.get(task.root).is_solved() {
                return Ok(Turn::Solved);
            }
            let is_stuck = report.needed.is_none() && (!is_slice_done || self.passed == plan.keys);
            self.refused = self.refused.or(report.refused);
            if let Some(index) = self.refused.take_if(|_| is_stuck) {
                let key = plan.row_from(index).start;
                // A search would have to go all the way down the axis to find that play leaves the keys there.
                if plan.has_long_dives {
                    task.game.make_room_for(kind, key)?;
                }
                let was_mending = self.is_mending;
                self.is_mending =
                    self.mended < FREE_RESTARTS + self.solved / RESTART && mend(task, kind, key);
                self.mended += u64::from(self.is_mending);
                if self.is_mending || was_mending {
                    self.passed = index + 1;
                    continue;
                }
            }
            if (self.passed == end && end < plan.keys) || self.stake.is_too_high(plan.keys - self.passed) {
                self.next_turn = 2 * task.work.entered;
                return Ok(Turn::Unfinished);
            }
            match report.needed {
                Some(cell) => needed = cell,
                None if is_slice_done && self.passed < end => {}
                None if kind.defers() && self.passed < end => self.heat = Heat::Over(false),
                None if report.is_misplaced && wants_descent => self.descends = true,
                None => break,
            }
        }
        self.passed = plan.keys;
        Ok(Turn::Unfinished)
    }
}

/// Has the game solve a `key` that a sweeper has refused, for each side, and says whether it could.
fn mend<K: Width>(task: &mut Task<K>, kind: SweepKind, key: Key) -> bool {
    let table = task.table.as_dense().expect("only an array is swept");
    (key..key + kind.sides).all(|node| {
        let cell = task.game.cell_of_refused(kind, table, node).filter(|cell| cell.bits() <= kind.largest);
        let old = cell.and_then(|cell| table.put(node, cell, false));
        task.work.solved += u64::from(old.is_some_and(|old| !old.is_solved()));
        old.is_some()
    })
}

/// Widens the array for the cell that is `needed`, and gives the plainest sweeper that it can then have. Wider
/// cells may be needed only where play never goes, so a lack of memory for them is no error.
fn widen_for<K: Width>(task: &mut Task<K>, needed: Cell) -> Option<SweepKind> {
    if needed.bits() >> CELL_BITS != 0 || task.table.fit(K::ZERO, needed, task.limits).is_err() {
        return None;
    }
    let width = task.table.as_dense()?.width();
    let largest = match task.goal {
        Goal::Outcome => OUTCOME_BITS,
        Goal::Grundy => u64::MAX >> (task.table.largest().bits() | LEAST_GRUNDY_BITS).leading_zeros(),
        Goal::Score | Goal::Distance => (1 << (8 * width).min(CELL_BITS)) - 1,
    };
    let sides = 1 + u64::from(task.game.kind().partizan);
    Some(SweepKind {
        goal: task.goal,
        width,
        largest,
        row: task.table.span(),
        sides,
        is_sparse: task.table.is_sparse(),
        on_unsolved: OnUnsolved::Wait,
    })
}

/// The sweeper for `plan`, and how it is shared, if that `is_wanted` and its cells allow.
fn shared(plain: SweepKind, plan: &Plan, is_wanted: bool) -> (SweepKind, Sharing) {
    let sharing = match plan.sharing {
        _ if !is_wanted => Sharing::None,
        Sharing::Ledger if plain.largest >= Ledger::MOST_CELLS => Sharing::None,
        sharing => sharing,
    };
    let on_unsolved = if sharing == Sharing::Ledger { OnUnsolved::Defer } else { OnUnsolved::Wait };
    (SweepKind { row: plan.axes[0].weight * plan.axes[0].radix, on_unsolved, ..plain }, sharing)
}
