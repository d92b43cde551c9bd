//! Depth-first search as a method: it works in rounds, between which the table grows, and calls in helpers.

mod glances;
mod ordering;
mod search;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(super) use ordering::DEEPEST as DEEPEST_ORDERED;
use search::{Pause, Role, Round, Search, WORDS_PER_POSITION};

use super::fold::{Fold, Goal, Obstacle};
use super::method::{Method, Task, Turn, Work};
use crate::key::GOLDEN;
use crate::{Result, Width, clock, threads};

/// The positions that a question gets from one thread, in the game's own order of moves, before anything that
/// takes setting up is weighed.
const FIRST_ROUND: u64 = 1 << 11;
/// Rounds end this often, so that progress shows.
const LONGEST_ROUND: u64 = 1 << 18;
/// A round with less room than this for each thread is not worth starting them.
const SHORTEST_SHARED_ROUND: u64 = 64;
/// So many positions of a line of play show what its moves are like.
const SAMPLES: u64 = 48;
/// Other methods list the moves of samples over and over. So where a position has more words of moves than this,
/// they get none until the search has listed so many times as much.
const WIDE: u64 = 1 << 16;
const SURVEY: u64 = 256;

#[derive(Debug, Default)]
pub(super) struct DepthFirst<K: Width, F> {
    leader: Search<K, F>,
    helpers: Vec<Search<K, F>>,
    /// The positions that the next round may enter. It doubles with each turn.
    round: u64,
}

impl<K: Width, F: Fold<K>> Method<K> for DepthFirst<K, F> {
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool> {
        Ok(task.obstacle.is_none())
    }

    fn begin(&mut self, task: &Task<K>) {
        self.leader.restart(task.root);
        self.helpers.clear();
        self.round = FIRST_ROUND;
    }

    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn> {
        if self.round > FIRST_ROUND && task.tuning.ordering && self.leader.start_ordering(&task.game.keys()) {
            // It starts again, since the first moves of all matter most.
            self.leader.close(task.table);
            self.leader.restart(task.root);
        }
        if self.round > FIRST_ROUND && task.tuning.glances {
            self.leader.start_glancing();
        }
        // Most questions of a table end in their first round, and are not worth a look at the clock.
        let began = (self.round > FIRST_ROUND).then(clock::now);
        let (entered, was_array) = (task.work.entered, task.table.as_dense().is_some());
        let turn = match self.run_rounds(task) {
            // It tries plain moves first, and may go a long way down those before it needs a sum.
            Ok(Turn::Unfinished)
                if task.goal == Goal::Outcome
                    && task.game.kind().has_grundy_values()
                    && self.leader.has_listed_a_sum() =>
            {
                Ok(Turn::Blocked(Obstacle::Move))
            }
            turn => turn,
        };
        if turn == Ok(Turn::Solved) {
            return turn;
        }
        if let Some(time) = began.map(clock::since) {
            task.work.time += time;
            task.work.pace = was_array.then(|| time.as_secs_f64() / (task.work.entered - entered) as f64);
        }
        let walk = self.leader.walk();
        task.furthest = walk.furthest().unwrap_or(task.furthest);
        match turn {
            Ok(Turn::Unfinished) => {
                let spacing = (task.furthest.1 + 1).div_ceil(SAMPLES);
                if task.work.widest <= WIDE.max(task.work.listed / SURVEY) {
                    task.samples = walk.path().rev().step_by(spacing as usize).collect();
                }
                task.branch = self.leader.branch();
                task.is_half_done = self.leader.is_half_done();
                // A helper may have cut the round short, and other methods are weighed only between rounds.
                self.round = (2 * self.round.min(effort(task.work))).clamp(2 * FIRST_ROUND, LONGEST_ROUND);
            }
            // Whatever leads to a position without a Grundy value has none, and stays open to say so.
            Ok(Turn::Blocked(_)) if task.goal != Goal::Grundy => self.leader.close(task.table),
            _ => {}
        }
        turn
    }

    fn leave(&mut self, task: &Task<K>) {
        self.leader.close(task.table);
    }

    fn credit(&self) -> Option<String> {
        let decided = self.leader.decided_early();
        (decided > 0).then(|| format!("{decided} of them won by one of their first moves"))
    }
}

impl<K: Width, F: Fold<K>> DepthFirst<K, F> {
    fn run_rounds(&mut self, task: &mut Task<K>) -> Result<Turn> {
        loop {
            let room = task.table.make_room(task.limits)?;
            let wants_help = self.round > FIRST_ROUND && !task.is_measured && self.leader.gains_by_help();
            let pause = if wants_help && task.limits.threads() > 1 {
                self.run_together(task, room)
            } else {
                let round = Round { quota: self.round.min(room - 1), is_over: &AtomicBool::new(false) };
                self.leader.run(task.game, task.table, task.limits, round)
            };
            for search in self.helpers.iter_mut().chain([&mut self.leader]) {
                let counts = search.take_counts();
                task.table.count_new(counts.stored);
                task.work.entered += counts.stored;
                task.work.solved = task.work.solved.wrapping_add_signed(counts.solved);
                task.work.listed += counts.listed;
                task.work.widest = task.work.widest.max(counts.widest);
                task.limits.advance(counts.stored);
            }
            match pause? {
                None => return Ok(Turn::Solved),
                Some(Pause::Blocked(obstacle)) => return Ok(Turn::Blocked(obstacle)),
                Some(Pause::Unfit(key)) => task.table.fit(key, task.table.largest(), task.limits)?,
                Some(Pause::Quota) if effort(task.work) < FIRST_ROUND => {}
                Some(Pause::Quota) => return Ok(Turn::Unfinished),
            }
        }
    }

    /// One round of the leader, with helpers on the other threads for as long as it lasts.
    fn run_together(&mut self, task: &mut Task<K>, room: u64) -> Result<Option<Pause<K>>> {
        let (root, limits) = (task.root, task.limits);
        let mut forks: Vec<_> = (1..limits.threads()).map_while(|_| task.game.fork()).collect();
        for number in self.helpers.len()..forks.len() {
            let mut helper = Search::new(Role::Helper((number as u64).wrapping_mul(GOLDEN)));
            helper.restart(root);
            self.helpers.push(helper);
        }
        let debt: u64 = self.helpers.iter().chain([&self.leader]).map(Search::debt).sum();
        let mut quota = room.saturating_sub(debt) / (forks.len() as u64 + 1);
        if quota < SHORTEST_SHARED_ROUND {
            forks.clear();
            quota = room - 1;
        }
        task.table.is_shared = !forks.is_empty();
        let (table, is_over) = (&*task.table, &AtomicBool::new(false));
        let helpers = self.helpers.iter_mut().zip(forks).map(|(helper, mut fork)| {
            move || match helper.run(&mut *fork, table, limits, Round { quota, is_over }) {
                Ok(Some(Pause::Quota)) => is_over.store(true, Relaxed),
                Ok(Some(Pause::Unfit(_))) => {}
                _ => helper.restart(root),
            }
        });
        let (pause, _) = threads::with_helpers(helpers, || {
            let pause =
                self.leader.run(task.game, table, limits, Round { quota: quota.min(self.round), is_over });
            is_over.store(true, Relaxed);
            pause
        });
        task.table.is_shared = false;
        pause
    }
}

/// The `work` so far, as rounds count it.
fn effort(work: &Work) -> u64 {
    work.entered + work.listed / WORDS_PER_POSITION
}
