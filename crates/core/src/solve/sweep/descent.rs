//! A sweeper that follows play: the memoised recursion that a contestant writes, with each move folded as it
//! is made.
//!
//! A search stores a position's moves before it looks at them, which costs most where they are many and are not
//! plain keys, or are very few. In other games it is timed against the search. A sweep
//! stores no move either, but spends as long on each key that play never reaches.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::outlook::has_had_head_start;
use super::scout::Scout;
use super::{Halt, Ledger, OnUnsolved, SweepKind, Sweeper, Swept, widen_for};
use crate::moves::Record;
use crate::solve::dfs::DEEPEST_ORDERED;
use crate::solve::method::{Method, Task, Turn};
use crate::{Cell, Goal, Keys, Moves, Ray, Result, Side, Width, clock, threads};

/// With fewer scores and sums than this from a position, a call costs as much as they do.
pub(super) const MANY_RECORDS: usize = 24;
/// With no more moves and turns of loops than this, a search spends most of its time on its own stack.
const LIGHT: u64 = 12;
/// A search takes as long over any ray as a descent over this many keys.
const LONGEST_RAY: u64 = 64;
/// So many positions are looked at, besides the root.
const SAMPLES: usize = 6;
/// An array of up to this many keys is made for it at once. Pages that play never reaches cost nothing.
const MOST_KEYS: u64 = 1 << 26;
/// A larger one is made once the search has had this many times a sweep's head start.
const HEAD_STARTS: u64 = 4;
/// The turns of loops between looks at the limits, which double from some milliseconds to some tens of them. Each
/// call starts from the root.
const FIRST_RATION: u64 = 1 << 22;
const USUAL_RATION: u64 = 1 << 25;
/// A call that solves nothing is given this many times as much, up to some seconds' worth.
const ESCALATION: u64 = 4;
const LAST_RATION: u64 = 1 << 31;
/// It is timed once the search has taken about as long as compiling it will.
const FIRST_TRIAL: Duration = Duration::from_millis(30);
/// After a trial that it loses, it waits until the search has taken this many times as long.
const PATIENCE: u32 = 8;

/// What is known of its speed in this game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Worth {
    #[default]
    Unknown,
    /// It must take fewer than these seconds for each position.
    OnTrial(f64),
    Pays,
    Unsuited,
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Descent {
    worth: Worth,
    /// The positions that searches will have entered when it next looks at the moves.
    next_look: u64,
    /// The time that they will have taken when it is next tried.
    next_trial: Duration,
    solved: u64,
    /// Positions take long enough that two threads do not get in each other's way.
    has_room_for_scouts: bool,
    scouts: Vec<Scout>,
    /// What they have solved of that.
    scouted: u64,
}

impl<K: Width> Method<K> for Descent {
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool> {
        if task.samples.is_empty() || task.obstacle.is_some() || !task.tuning.descents {
            return Ok(false);
        }
        // Pruning may spare most scores, and only the search can give it a trial.
        if task.is_measured && task.goal == Goal::Score {
            return Ok(false);
        }
        let is_due = task.work.time >= self.next_trial.max(FIRST_TRIAL) || !task.tuning.trials;
        let pace = task.work.pace.filter(|_| is_due);
        if self.worth == Worth::Unknown && (task.work.entered >= self.next_look || pace.is_some()) {
            self.next_look = 2 * task.work.entered;
            if pace.is_some() {
                self.next_trial = PATIENCE * task.work.time;
            }
            self.worth = self.weigh(task, pace)?;
        }
        let is_wanted = matches!(self.worth, Worth::OnTrial(_) | Worth::Pays);
        Ok(is_wanted
            && (task.table.as_dense().is_some() || task.table.densify(task.table.largest(), task.limits)))
    }

    /// Goes on until the root is solved, or it has doubled the work so far, so that a sweep may bid again.
    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn> {
        let (mut needed, end) = (task.table.largest(), 2 * task.work.entered);
        let mut ration = FIRST_RATION;
        while let Some(plain) = widen_for(task, needed).filter(|_| ration <= LAST_RATION) {
            let kind = SweepKind { on_unsolved: OnUnsolved::Descend, ..plain };
            let Some(sweeper) = task.game.sweeper(kind) else { break };
            task.table.admit(Cell::from_bits(kind.largest));
            let began = clock::now();
            let swept = self.descend(&*sweeper, kind, ration, task);
            let table = task.table.as_dense().expect("it bids only for an array");
            let is_paused = swept.halt == Halt::OutOfFuel;
            if let Worth::OnTrial(pace) = self.worth
                && is_paused
            {
                let is_faster = clock::since(began).as_secs_f64() < pace * swept.solved as f64;
                self.worth = if is_faster { Worth::Pays } else { Worth::Unknown };
            }
            self.solved += swept.solved;
            task.work.solved += swept.solved;
            task.work.entered += swept.solved;
            task.limits.advance(swept.solved);
            let within_limits = task.limits.check();
            let gives_way = self.worth == Worth::Unknown || task.work.entered >= end;
            if !is_paused || gives_way || within_limits.is_err() {
                task.game.check_sweep(kind, table)?;
            }
            within_limits?;
            match swept.halt {
                Halt::Pause if task.table.get(task.root).is_solved() => return Ok(Turn::Solved),
                Halt::OutOfFuel if gives_way => return Ok(Turn::Unfinished),
                Halt::OutOfFuel if swept.solved == 0 => ration *= ESCALATION,
                Halt::OutOfFuel => ration = ration.max(USUAL_RATION.min(2 * ration)),
                Halt::TooLarge(bits) => needed = Cell::from_bits(bits),
                Halt::Pause | Halt::Waiting | Halt::Refused => break,
            }
        }
        self.worth = Worth::Unsuited;
        Ok(Turn::Unfinished)
    }

    fn credit(&self) -> Option<String> {
        let threads = if self.scouted > 0 { " on several threads" } else { "" };
        (self.solved > 0).then(|| format!("{} of them found by compiled recursion{threads}", self.solved))
    }
}

impl Descent {
    /// Descends from the root for one `ration`, with scouts on the other threads unless it needs only some moves.
    fn descend<K: Width>(
        &mut self,
        sweeper: &dyn Sweeper,
        kind: SweepKind,
        ration: u64,
        task: &mut Task<K>,
    ) -> Swept {
        let threads =
            if task.goal != Goal::Outcome && self.has_room_for_scouts { task.limits.threads() } else { 1 };
        let forks: Vec<_> = (1..threads).map_while(|_| task.game.fork()).collect();
        self.scouts.extend((self.scouts.len()..forks.len()).map(Scout::new));
        let table = task.table.as_dense().expect("it bids only for an array");
        let (root, is_over) = (task.root.index(), &AtomicBool::new(false));
        let scouts = self.scouts.iter_mut().zip(forks);
        let scouts = scouts
            .map(|(scout, mut fork)| move || scout.run(&mut *fork, (sweeper, kind, table), root, is_over));
        let (swept, scouted) = threads::with_helpers(scouts, || {
            let swept =
                sweeper.sweep(table, Ray { start: root, step: 0, count: 1 }, &mut Ledger::new(kind), ration);
            is_over.store(true, Relaxed);
            swept
        });
        let scouted: u64 = scouted.into_iter().sum();
        self.scouted += scouted;
        Swept { solved: swept.solved + scouted, ..swept }
    }

    /// It pays if some position along a line of play has many records, or all are light; and never with a long ray.
    /// Otherwise it may be tried against the search's `pace`.
    fn weigh<K: Width>(&mut self, task: &mut Task<K>, pace: Option<f64>) -> Result<Worth> {
        let is_well_along = has_had_head_start(task, HEAD_STARTS);
        let has_room = task.table.as_dense().is_some() || task.table.span() <= MOST_KEYS || is_well_along;
        // A search that puts moves in order needs fewer positions, which no timing shows.
        let is_ordered = task.goal == Goal::Outcome && task.furthest.1 < DEEPEST_ORDERED as u64;
        if !has_room || is_ordered || task.game.keys() == Keys::Serial {
            return Ok(Worth::Unknown);
        }
        let (mut moves, mut most, mut heaviest) = (Moves::default(), 0, 0);
        for &from in task.samples.iter().step_by(task.samples.len().div_ceil(SAMPLES)).chain([&task.root]) {
            moves.clear();
            task.game.expand(from, Side::Left, &mut moves)?;
            let is_long = |record| matches!(record, Record::Ray(ray) | Record::SumRay(ray, _, []) if ray.count > LONGEST_RAY);
            if Record::all(&moves.records).any(is_long) {
                return Ok(Worth::Unknown);
            }
            most = most.max(Record::all(&moves.records).count());
            heaviest = heaviest.max(moves.mark().words() as u64 + task.game.turns());
        }
        self.has_room_for_scouts = heaviest > 2 * LIGHT;
        // A sweep would be faster still, and so has its chances first.
        let is_light = heaviest <= LIGHT && is_well_along;
        if task.goal != Goal::Outcome && (most >= MANY_RECORDS || is_light) {
            return Ok(Worth::Pays);
        }
        Ok(pace.map_or(Worth::Unknown, Worth::OnTrial))
    }
}
