//! What every method of search has in common.

use std::fmt::Debug;
use std::time::Duration;

use super::Tuning;
use super::fold::{Goal, Obstacle};
use super::prune::Notes;
use crate::{Game, Limits, PositionTable, Result, Width};

/// A way to fill a table. It lasts as long as its table, and works on each question in turns.
///
/// Methods share nothing but the [`Task`], and store only values that are right. So whichever the planner
/// chooses, and however often it changes its mind, the answer is the same.
pub(super) trait Method<K: Width>: Debug + Send + Sync {
    /// Whether it would take the next turn at `task`.
    fn bids(&mut self, task: &mut Task<K>) -> Result<bool>;

    /// Gets ready for its first turn at `task`, or its first since another method had one.
    fn begin(&mut self, _task: &Task<K>) {}

    /// Works for a while.
    fn take_turn(&mut self, task: &mut Task<K>) -> Result<Turn>;

    /// Takes back what it has left unfinished in the table, after an error or before another method's turn.
    fn leave(&mut self, _task: &Task<K>) {}

    /// Says whether it can go on with `task` in a fixed memory, now that the table has outgrown the limit and will
    /// be emptied.
    fn takes_over(&mut self, _task: &Task<K>) -> bool {
        false
    }

    /// What it knows that the table cannot hold.
    fn notes(&self) -> Option<&Notes<K>> {
        None
    }

    /// Takes the [`notes`](Self::notes) of an earlier method, if they are of its kind.
    fn adopt(&mut self, _notes: &mut Option<Notes<K>>) {}

    /// Its share in the table, in words, if that is worth a mention.
    fn credit(&self) -> Option<String> {
        None
    }
}

/// How a method's turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// The root is in the table, or else is shown not to have the value that is [`wanted`](Task::wanted).
    Solved,
    Unfinished,
    Blocked(Obstacle),
}

/// One question, and what the turns so far have shown of it.
pub(super) struct Task<'a, K: Width> {
    pub(super) game: &'a mut dyn Game<K>,
    pub(super) goal: Goal,
    pub(super) root: K,
    /// The value to compare the root's with, if nothing more is asked.
    pub(super) wanted: Option<u64>,
    pub(super) table: &'a mut PositionTable<K>,
    pub(super) work: &'a mut Work,
    pub(super) tuning: Tuning,
    pub(super) limits: &'a Limits,
    /// Whether an earlier question met a repeat.
    pub(super) repeats: bool,
    /// What ended the last turn, if anything did.
    pub(super) obstacle: Option<Obstacle>,
    /// Positions spread along one line of play, once a search has had a full turn.
    pub(super) samples: Vec<K>,
    /// The end of that line, and the moves that lead there.
    pub(super) furthest: (K, u64),
    /// The largest branch that the search has finished from a table that was almost empty, and its positions.
    pub(super) branch: (K, u64),
    /// The search has settled half of the root's plain moves.
    pub(super) is_half_done: bool,
    /// Another method is being compared with the depth-first search, which must then have no helpers.
    pub(super) is_measured: bool,
}

/// What has gone into a table, over all its questions.
#[derive(Debug, Default)]
pub(super) struct Work {
    /// The positions that searches have entered, roughly. Play reaches them all.
    pub(super) entered: u64,
    pub(super) solved: u64,
    /// The words of moves that searches have listed.
    pub(super) listed: u64,
    /// The most of those that one position had.
    pub(super) widest: u64,
    /// The time that searches have taken.
    pub(super) time: Duration,
    /// The seconds for each position in their latest turn, if that was on an array.
    pub(super) pace: Option<f64>,
}
