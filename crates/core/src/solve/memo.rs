//! A table with the searches that fill it. It grows the table, calls in helpers and starts sweeps.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Tuning;
use super::mex::Mex;
use super::ordering::Ordering;
use super::samples::SAMPLES;
use super::search::{Obstacle, Pause, Role, Search};
use super::sweep::{Goal, Sweep};
use super::valuations::{Haste, Lead, Winner};
use crate::table::{Cell, KNOWN, OPEN, Table};
use crate::{Game, Key, Limits, Result, threads};

/// The positions that a question gets from one thread before other means are weighed.
const FIRST_ROUND: u64 = 1 << 11;
/// Rounds end this often, so that progress shows.
const LONGEST_ROUND: u64 = 1 << 18;

/// One thread's search, with the valuation for the table's goal.
#[derive(Debug)]
struct Worker {
    search: Search,
    valuation: AnyValuation,
}

#[derive(Debug)]
enum AnyValuation {
    Winner(Box<Winner>),
    Mex(Box<Mex>),
    Lead(Lead),
    Haste(Haste),
}

impl Worker {
    fn new(goal: Goal, role: Role) -> Self {
        let valuation = match goal {
            Goal::Outcome => AnyValuation::Winner(Box::default()),
            Goal::Grundy => AnyValuation::Mex(Box::default()),
            Goal::Score => AnyValuation::Lead(Lead::default()),
            Goal::Distance => AnyValuation::Haste(Haste::default()),
        };
        Self { search: Search::new(role), valuation }
    }

    fn run(
        &mut self,
        game: &mut dyn Game,
        table: &Table,
        limits: &Limits,
        quota: u64,
        called_off: &dyn Fn() -> bool,
    ) -> Result<Pause> {
        match &mut self.valuation {
            AnyValuation::Winner(winner) => {
                self.search.run(&mut **winner, game, table, limits, quota, called_off)
            }
            AnyValuation::Mex(mex) => self.search.run(&mut **mex, game, table, limits, quota, called_off),
            AnyValuation::Haste(haste) => self.search.run(haste, game, table, limits, quota, called_off),
            AnyValuation::Lead(lead) => self.search.run(lead, game, table, limits, quota, called_off),
        }
    }

    /// A search with an early exit would visit other positions with help. One that follows lines goes in
    /// the one order that keeps their summaries short of work.
    fn wants_help(&self) -> bool {
        match &self.valuation {
            AnyValuation::Winner(_) => false,
            AnyValuation::Mex(mex) => !mex.follows_lines(),
            AnyValuation::Lead(_) | AnyValuation::Haste(_) => true,
        }
    }
}

#[derive(Debug)]
pub(super) struct Memo {
    pub(super) table: Table,
    pub(super) positions: u64,
    pub(super) swept: u64,
    /// The position that the last search was at when it met an obstacle.
    pub(super) blocked_at: Option<Key>,
    goal: Goal,
    leader: Worker,
    helpers: Vec<Worker>,
    sweep: Option<Sweep>,
    /// The positions that searches have entered, roughly, and when a sweep is next weighed.
    entered: u64,
    next_sweep: u64,
    /// The search will put its moves in order once the game has proved large.
    awaits_ordering: bool,
}

impl Memo {
    pub(super) fn new(game: &dyn Game, goal: Goal, tuning: Tuning, limits: &Limits) -> Result<Self> {
        Ok(Self {
            table: Table::new(&game.keys(), tuning.dense_tables, limits)?,
            positions: 0,
            swept: 0,
            blocked_at: None,
            goal,
            leader: Worker::new(goal, Role::Leader),
            helpers: Vec::new(),
            sweep: None,
            entered: 0,
            next_sweep: if tuning.sweeps { FIRST_ROUND } else { u64::MAX },
            awaits_ordering: tuning.ordering && goal == Goal::Outcome,
        })
    }

    /// The cell of `root`.
    pub(super) fn solve(
        &mut self,
        game: &mut dyn Game,
        root: Key,
        limits: &Limits,
    ) -> Result<Result<Cell, Obstacle>> {
        match self.table.get(root) {
            cell @ KNOWN.. => return Ok(Ok(cell)),
            OPEN => return Ok(Err(Obstacle::Repeat)),
            _ => self.leader.search.restart(root),
        }
        let obstacle = self.search(game, root, limits);
        // Whatever leads to a position without a Grundy value has none, and stays open to say so.
        if !matches!((&obstacle, self.goal), (Ok(None), _) | (Ok(_), Goal::Grundy)) {
            self.leader.search.close(&self.table);
        }
        Ok(obstacle?.map_or_else(|| Ok(self.table.get(root)), Err))
    }

    fn search(&mut self, game: &mut dyn Game, root: Key, limits: &Limits) -> Result<Option<Obstacle>> {
        let mut round = FIRST_ROUND;
        self.helpers.clear();
        self.blocked_at = None;
        loop {
            let room = self.table.make_room(limits)?;
            let helped = round > FIRST_ROUND && self.leader.wants_help() && limits.threads() > 1;
            let pause = if helped {
                self.run_together(game, root, limits, room, round)
            } else {
                self.leader.run(game, &self.table, limits, (room - 1).min(round), &|| false)
            };
            self.table.is_shared = false;
            for Worker { search, .. } in self.helpers.iter_mut().chain([&mut self.leader]) {
                let (stored, solved) =
                    (std::mem::take(&mut search.stored), std::mem::take(&mut search.solved));
                self.table.count_new(stored);
                self.entered += stored;
                self.positions = self.positions.wrapping_add(solved);
                limits.advance(stored);
            }
            match pause? {
                Pause::Solved => return Ok(None),
                Pause::Blocked(obstacle) => {
                    self.blocked_at = self.leader.search.path().next_back();
                    return Ok(Some(obstacle));
                }
                Pause::Unfit(key) => self.table.fit(key, limits)?,
                Pause::Quota if self.entered < FIRST_ROUND => {}
                Pause::Quota => {
                    round = (2 * round).min(LONGEST_ROUND);
                    if self.sweep_to(game, root, limits)? {
                        return Ok(None);
                    }
                    // It starts again, since the first moves of all matter most.
                    if std::mem::take(&mut self.awaits_ordering) {
                        self.leader.search.ordering = Some(Ordering::new().into());
                        self.restart(root);
                    }
                }
            }
        }
    }

    /// One round of the leader, with helpers on the other threads for as long as it lasts.
    fn run_together(
        &mut self,
        game: &mut dyn Game,
        root: Key,
        limits: &Limits,
        room: u64,
        round: u64,
    ) -> Result<Pause> {
        let mut forks: Vec<_> = (1..limits.threads()).map_while(|_| game.fork()).collect();
        while self.helpers.len() < forks.len() {
            let seed = (self.helpers.len() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.helpers.push(Worker::new(self.goal, Role::Helper(seed)));
            self.helpers.last_mut().expect("just pushed").search.restart(root);
        }
        let debt: u64 = self.helpers.iter().chain([&self.leader]).map(|worker| worker.search.debt()).sum();
        let mut quota = room.saturating_sub(debt) / (forks.len() as u64 + 1);
        if quota < 64 {
            forks.clear();
            quota = room - 1;
        }
        self.table.is_shared = !forks.is_empty();
        let (table, over) = (&self.table, &AtomicBool::new(false));
        let called_off = &|| over.load(Relaxed);
        let helpers = self.helpers.iter_mut().zip(forks).map(|(helper, mut fork)| {
            move || match helper.run(&mut *fork, table, limits, quota, called_off) {
                Ok(Pause::Quota) => over.store(true, Relaxed),
                Ok(Pause::Unfit(_)) => {}
                _ => helper.search.restart(root),
            }
        });
        let (pause, _) = threads::with_helpers(helpers, || {
            let pause = self.leader.run(game, table, limits, quota.min(round), called_off);
            over.store(true, Relaxed);
            pause
        });
        pause
    }

    /// Sweeps the table as far as `root`, if that looks cheaper than the search. Says whether it solved it.
    fn sweep_to(&mut self, game: &mut dyn Game, root: Key, limits: &Limits) -> Result<bool> {
        if self.sweep.is_none() && self.entered >= self.next_sweep {
            self.next_sweep = 2 * self.entered;
            let path = || self.leader.search.path();
            let path: Vec<Key> = path().rev().step_by(path().count().div_ceil(SAMPLES).max(1)).collect();
            self.sweep = Sweep::plan(game, &self.table, self.goal, (root, &path), self.entered)?;
        }
        let Some(sweep) = self.sweep.as_mut().filter(|sweep| !sweep.is_over()) else { return Ok(false) };
        if !self.table.densify(limits) {
            return Ok(false);
        }
        let mut solved = 0;
        let ended = sweep.run(game, &mut self.table, self.goal, root, limits, &mut solved);
        self.positions = self.positions.wrapping_add(solved);
        self.swept += solved;
        ended?;
        self.restart(root);
        Ok(self.table.get(root) >= KNOWN)
    }

    fn restart(&mut self, root: Key) {
        self.leader.search.close(&self.table);
        self.leader.search.restart(root);
    }
}
