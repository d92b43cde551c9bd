//! Whether a sweep would pay, going by the moves along the search's path and by what it has solved.

use super::axes::Axis;
use super::density::{density, neighbourhood, share_of_lone_axis, share_of_mixtures, walks_every_axis};
use super::descent::MANY_RECORDS;
use super::edges;
use super::samples::{MANY_MOVES, Sample, Spread};
use crate::solve::method::Task;
use crate::{Cell, Goal, Key, Result, Width};

/// A sweep is weighed once the search has entered one in this many of the keys.
const HEAD_START: u64 = 512;
/// The same, where play plainly fills the keys, and a search would have to enter all that play reaches.
const SHORT_HEAD_START: u64 = 16 * HEAD_START;
/// The same, where a position takes more than so many turns of loops and moves.
const COSTLY_HEAD_START: u64 = 12;
const COSTLY: u64 = 128;
/// Boards and sorted piles are played out in fewer moves than this.
const SHORT_PLAY: u64 = 96;
/// To search along an axis of so many keys takes longer than to compile again.
const LONG_DIVE: u64 = 1 << 17;
/// A position on such a line leaves the cache and is listed again. With so few turns, that makes it this much dearer.
const LIGHT: u64 = 32;
const DIVE_COST: u64 = 4;
/// Making a sweeper costs about as much as sweeping this many keys.
const SET_UP: u64 = 1 << 17;
/// With fewer keys on one axis, a search is done about as soon as a sweeper is made.
const WORTH_SURVEYING: u64 = 1 << 20;
/// A sweep passes about this many keys while a search enters one, with few moves and with many.
const SPEED_UP: u64 = 12;
const SPEED_UP_WITH_MANY_MOVES: u64 = 4;
/// Play that reaches this share of the keys is worth a sweep at once.
const DENSE: f64 = 0.25;
/// Where a move takes so many turns to make, a search on every thread is as fast, and so play must reach this share.
const HEAVY: u64 = 16;
const DENSE_IF_HEAVY: f64 = 0.75;
/// Play that reaches this share of them may well reach all.
const FULL: f64 = 0.9;
/// Where play only looks dense, a sweep takes this many times as long as the search, which then goes on.
const TRUST: u64 = 8;
/// The same, where it was to take no longer than the search has.
const TRUST_IF_CHEAP: u64 = 4;
/// A search that has entered one in this many of the keys is well along.
const WELL_ALONG: u64 = 8;
/// A search for the winner that has entered one in this many is likely to need most.
const NEEDS_MOST: u64 = 32;
/// A search takes as long over any ray as a sweep over this many keys: for a Grundy value, for the winner on
/// one axis, for the winner elsewhere (where a search may well need few of the positions), and for a score.
const LONGEST_GRUNDY_RAY: u64 = 256;
const LONGEST_RAY_ON_ONE_AXIS: u64 = 2048;
const LONGEST_OUTCOME_RAY: u64 = 32;
const LONGEST_SCORE_RAY: u64 = 1 << 16;

/// Why a sweep is begun.
#[derive(Clone, Copy, Debug)]
pub(super) enum Grounds {
    /// Play fills the keys, or is one very long line.
    Full,
    /// The search has entered so many of them that all the others should cost no more.
    Cheap,
    /// Play looks dense where the search has been. A sweep should pass so many keys while that enters one.
    Dense { speed_up: u64 },
}

impl Grounds {
    /// The keys that a sweep may pass in one turn, once the search has `entered` so many positions.
    pub(super) fn allowance(self, entered: u64) -> u64 {
        match self {
            Self::Full | Self::Cheap => u64::MAX,
            Self::Dense { speed_up } => entered.saturating_mul(speed_up * TRUST),
        }
    }

    /// How many times as long as the search it may take, if there is a limit.
    pub(super) fn trust(self) -> Option<u64> {
        match self {
            Self::Full => None,
            Self::Cheap => Some(TRUST_IF_CHEAP),
            Self::Dense { .. } => Some(TRUST),
        }
    }
}

/// What has been seen of a game.
pub(super) struct Outlook {
    pub(super) sample: Sample,
    /// The moves of the root.
    pub(super) spread: Spread,
    /// Moves near the root, which a long line of play soon leaves.
    pub(super) near: Vec<(Key, Key)>,
    pub(super) is_long_play: bool,
    /// Play creeps along a very long axis.
    pub(super) has_long_dives: bool,
}

impl Outlook {
    /// Whether the search has done enough for a look to be worth taking.
    pub(super) fn is_due<K: Width>(task: &Task<K>) -> bool {
        let may_be_early = task.goal != Goal::Outcome && task.furthest.1 >= SHORT_PLAY;
        has_had_head_start(task, 1)
            || (may_be_early && task.table.span() / SHORT_HEAD_START <= task.work.entered)
    }

    /// There is none if some ray is too long for a sweep.
    pub(super) fn of<K: Width>(task: &mut Task<K>, axes: &[Axis]) -> Result<Option<Self>> {
        let (goal, bound, is_long_play) = (task.goal, task.table.span(), task.furthest.1 >= SHORT_PLAY);
        if goal != Goal::Outcome && is_long_play && axes.len() > 1 {
            // A number that outgrows its range had better do so before the table is full.
            edges::last_moves(task.game, task.root, axes, bound)?;
        }
        let (positions, longest_ray) = ([&task.samples[..], &[task.root]].concat(), longest_ray(task, axes));
        let Some(sample) = Sample::of(task.game, &positions, axes, longest_ray)? else { return Ok(None) };
        // A search that is still on its way down has met few of the neighbours that it will.
        let near = match sample.most_turns {
            _ if !is_long_play => Vec::new(),
            ..=COSTLY => neighbourhood(task.game, task.root)?,
            _ => sample.moves.clone(),
        };
        let spread = Spread::of(task.game, task.root)?;
        let has_long_dives = is_long_play && axes.iter().any(|axis| axis.radix >= LONG_DIVE);
        Ok(Some(Self { sample, spread, near, is_long_play, has_long_dives }))
    }

    /// There are none if a sweep is not worth beginning.
    pub(super) fn grounds<K: Width>(&self, task: &mut Task<K>, axes: &[Axis]) -> Result<Option<Grounds>> {
        let Self { ref sample, ref spread, ref near, is_long_play, .. } = *self;
        let (goal, bound, entered) = (task.goal, task.table.span(), task.work.entered);
        let is_lone = axes.len() == 1;
        let share =
            if is_lone && bound >= WORTH_SURVEYING { share_of_lone_axis(task.game, task.root)? } else { 0.0 };
        let is_stored = |key: Key| task.table.get(key.into()) != Cell::UNKNOWN;
        let density = density(axes, &sample.moves, is_stored).max(density(axes, near, is_stored));
        let is_heavy = goal != Goal::Outcome
            && !is_long_play
            && sample.most_turns > HEAVY * spread.moves as u64 + COSTLY;
        let dense = if is_heavy { DENSE_IF_HEAVY } else { DENSE };
        let is_band = || !is_lone && share_of_mixtures(axes, task.table) * (SPEED_UP as f64) < 1.0;

        // A search for the winner may well need few of the digits that are near.
        let walks_the_box =
            walks_every_axis(axes, &sample.moves, if goal == Goal::Outcome { &[] } else { near })
                && !is_band();
        let is_full_axis = is_lone && density >= FULL && sample.most_records > 0;
        let looks_full = walks_the_box || share >= dense || is_full_axis;
        if !looks_full && (!has_had_head_start(task, 1) || self.favours_search(task, axes)) {
            return Ok(None);
        }
        // Past some share of the keys, even a sweep of those that play never reaches costs less.
        let speed_up = if is_heavy { 1 } else { self.speed_up(goal) };
        let dive_cost = if sample.most_turns <= LIGHT { DIVE_COST } else { 1 };
        let dive = length_of_dive(task, axes).saturating_mul(dive_cost);
        let pays_anyway = (bound + SET_UP) / speed_up <= entered.max(dive);
        // Neighbours on a lone axis differ only in its lowest digits, and make it look fuller than it is.
        let looks_dense = || density >= dense && !(is_heavy && is_lone) && !is_band();
        if !pays_anyway && share < dense && !walks_the_box && !looks_dense() {
            return Ok(None);
        }
        let is_one_long_line = dive > 0 || (is_lone && is_long_play);
        let is_full = walks_the_box || is_full_axis || share >= 2.0 * DENSE || is_one_long_line;
        Ok(Some(match (is_full, pays_anyway) {
            (true, _) => Grounds::Full,
            (_, true) => Grounds::Cheap,
            _ => Grounds::Dense { speed_up },
        }))
    }

    /// Whether another method had better go on, where play may not fill the keys.
    fn favours_search<K: Width>(&self, task: &Task<K>, axes: &[Axis]) -> bool {
        let (goal, bound, entered) = (task.goal, task.table.span(), task.work.entered);
        // Where moves are slow to find, a sweep gains little on each position, and loses much if play is sparse.
        // Unless it is running down one long line, the search may well be done first.
        let is_costly =
            self.sample.most_turns > COSTLY && !self.is_long_play && bound / COSTLY_HEAD_START > entered;
        // With many moves, a descent or a search on all threads is not much slower, and values only the positions
        // that play reaches. It goes on if it is well along, or if those may be a corner of their box.
        let suits_descent =
            goal != Goal::Outcome && self.sample.most_records >= MANY_RECORDS && task.tuning.descents;
        let suits_threads = goal == Goal::Grundy
            && self.spread.moves > MANY_MOVES
            && (bound <= WELL_ALONG * entered || axes.len() > 1);
        is_costly || suits_descent || suits_threads
    }

    /// The keys that a sweep passes while a search enters one.
    fn speed_up(&self, goal: Goal) -> u64 {
        match goal {
            // A sweep stops at the first winning move, where a search lists them all and looks along each.
            Goal::Outcome if !self.spread.has_rays && !self.is_long_play => 2 * SPEED_UP,
            Goal::Outcome | Goal::Grundy if self.spread.moves > MANY_MOVES => SPEED_UP_WITH_MANY_MOVES,
            _ => SPEED_UP,
        }
    }
}

/// A search is faster over any ray that is longer than this.
fn longest_ray<K: Width>(task: &Task<K>, axes: &[Axis]) -> u64 {
    match task.goal {
        Goal::Grundy => LONGEST_GRUNDY_RAY,
        Goal::Outcome if axes.len() == 1 && !task.game.kind().partizan => LONGEST_RAY_ON_ONE_AXIS,
        Goal::Outcome if task.table.span() <= NEEDS_MOST * task.work.entered => LONGEST_GRUNDY_RAY,
        Goal::Outcome => LONGEST_OUTCOME_RAY,
        Goal::Score | Goal::Distance => LONGEST_SCORE_RAY,
    }
}

/// Whether the search has done so many `times` the work after which a sweep is weighed.
pub(super) fn has_had_head_start<K: Width>(task: &Task<K>, times: u64) -> bool {
    task.table.span() / HEAD_START * times <= task.work.entered.max(task.work.listed / MANY_MOVES as u64)
}

/// The moves that the search's line of play will come to, if it is creeping along a very long axis.
fn length_of_dive<K: Width>(task: &Task<K>, axes: &[Axis]) -> u64 {
    let (end, moves) = task.furthest;
    let long_axes = axes.iter().filter(|axis| axis.radix >= LONG_DIVE && moves >= SHORT_PLAY);
    let lengths = long_axes.filter_map(|axis| {
        let travelled = axis.digit(end.index()).abs_diff(axis.digit(task.root.index()));
        // On a line that wanders, its end says nothing of its pace.
        (travelled >= moves).then(|| axis.radix / travelled * moves)
    });
    lengths.min().filter(|&length| length >= LONG_DIVE).unwrap_or(0)
}
