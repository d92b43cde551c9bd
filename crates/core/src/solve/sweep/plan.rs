//! Whether a sweep would pay, and in which order, going by the moves along the search's path.

use super::density::{density, neighbourhood, share_of_lone_axis, share_of_mixtures, walks_every_axis};
use super::descent::MANY_RECORDS;
use super::edges;
use super::region::Region;
use super::samples::{Sample, Spread};
use super::stencil::Stencil;
use super::triangle::Triangle;
use super::wake::Wake;
use crate::solve::method::Task;
use crate::{Cell, Goal, Key, Keys, Kind, Ray, Result, Width};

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
/// Making a sweeper costs about as much as sweeping this many keys.
const SET_UP: u64 = 1 << 17;
/// With fewer keys on one axis, a search is done about as soon as a sweeper is made.
const WORTH_SURVEYING: u64 = 1 << 20;
/// Past so many moves, the look-ups outweigh the stack that a sweep saves.
const MANY_MOVES: usize = 32;
/// A ledger can note this many for each position of a long block.
const FEW_MOVES: usize = 16;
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
/// A search that has entered one in this many of the keys is well along.
const WELL_ALONG: u64 = 8;
/// A search for the winner that has entered one in this many is likely to need most.
const NEEDS_MOST: u64 = 32;
/// A second thread has room to follow the first along a row of so many keys, or of fewer that take so many turns.
const SHARED_ROW: u64 = 512;
const SHORTEST_SHARED_ROW: u64 = 32;
const SHARED_TURNS: u64 = 1 << 15;
/// A search takes as long over any ray as a sweep over this many keys: for a Grundy value, for the winner on
/// one axis, for the winner elsewhere (where a search may well need few of the positions), and for a score.
const LONGEST_GRUNDY_RAY: u64 = 256;
const LONGEST_RAY_ON_ONE_AXIS: u64 = 2048;
const LONGEST_OUTCOME_RAY: u64 = 32;
const LONGEST_SCORE_RAY: u64 = 1 << 16;
/// What a position takes besides its loops and its moves, in turns.
const TURNS_EACH: u64 = 16;
/// The innermost axes need no order if they have no more keys than this between them, since descents are then short.
const MOST_UNORDERED: u64 = 1 << 10;
/// Cells are freed if the sampled moves all stay within one in this many of the keys.
const SHORT_REACH: u64 = 32;

/// The order of a sweep, and its division among threads.
#[derive(Debug)]
pub(super) struct Plan {
    /// The innermost first.
    pub(super) axes: Vec<Axis>,
    /// How many keys it visits. Both sides of a partizan position are solved together, and count as one.
    pub(super) keys: u64,
    /// Parts of the box that play may keep to. The last is swept alone, until that proves wrong.
    pub(super) regions: Vec<Region>,
    /// Moves go either way along its innermost axes.
    pub(super) has_unordered_axes: bool,
    pub(super) sharing: Sharing,
    /// Only timing can tell whether that pays.
    pub(super) is_sharing_timed: bool,
    /// The turns of loops that a position of real play may well take.
    pub(super) usual_turns: u64,
    /// The keys that it may pass for each position that the search enters.
    pub(super) keys_for_each_entered: u64,
    /// A ledger has room for all the moves of a long block.
    pub(super) has_few_moves: bool,
    /// Play creeps along a very long axis.
    pub(super) has_long_dives: bool,
    /// The furthest that a move seems to lead, in keys.
    longest_move: u64,
}

/// How threads divide a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sharing {
    None,
    /// They take so many keys in turn, whose moves seldom lead to the end of those before. The first row is shorter
    /// by `shift`.
    Rows {
        length: u64,
        shift: u64,
    },
    /// Positions have many moves of which most go far back, or moves that are slow to find.
    Ledger,
}

/// Some neighbouring digits of a key, which count together in one direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) weight: u64,
    pub(super) radix: u64,
    pub(super) rising: bool,
}

impl Axis {
    pub(super) fn digit(self, key: Key) -> u64 {
        key / self.weight % self.radix
    }

    pub(super) fn key(self, index: u64) -> Key {
        self.weight * if self.rising { index } else { self.radix - 1 - index }
    }
}

impl Plan {
    /// An order in which the sampled moves all lead back, if there is one and the keys look well used.
    pub(super) fn new<K: Width>(task: &mut Task<K>) -> Result<Option<Self>> {
        let (goal, kind) = (task.goal, task.game.kind());
        let (bound, entered) = (task.table.span(), task.work.entered);
        let Keys::Grid(radices) = task.game.keys() else { return Ok(None) };
        let is_long_play = task.furthest.1 >= SHORT_PLAY;
        let is_early = !has_had_head_start(task, 1);
        if is_early && (goal == Goal::Outcome || !is_long_play || bound / SHORT_HEAD_START > entered) {
            return Ok(None);
        }
        // In a partizan game the lowest digit is the side to move.
        let axes = axes_of(&radices).split_off(usize::from(kind.partizan));
        if goal != Goal::Outcome && is_long_play && axes.len() > 1 {
            // A number that outgrows its range had better do so before the table is full.
            edges::last_moves(task.game, task.root, &axes, bound)?;
        }
        let longest_ray = match goal {
            Goal::Grundy => LONGEST_GRUNDY_RAY,
            Goal::Outcome if axes.len() == 1 && !kind.partizan => LONGEST_RAY_ON_ONE_AXIS,
            Goal::Outcome if bound <= NEEDS_MOST * entered => LONGEST_GRUNDY_RAY,
            Goal::Outcome => LONGEST_OUTCOME_RAY,
            Goal::Score | Goal::Distance => LONGEST_SCORE_RAY,
        };
        let positions = [&task.samples[..], &[task.root]].concat();
        let Some(sample) =
            Sample::of(task.game, &positions, &axes, longest_ray)?.filter(|_| !axes.is_empty())
        else {
            return Ok(None);
        };
        let is_stored = |key: Key| task.table.get(key.into()) != Cell::UNKNOWN;
        // A search that is still on its way down has met few of the neighbours that it will.
        let near = if is_long_play && sample.most_turns <= COSTLY {
            neighbourhood(task.game, task.root)?
        } else {
            Vec::new()
        };
        let density = density(&axes, &sample.moves, is_stored).max(density(&axes, &near, is_stored));
        // A search for the winner may well need few of the digits that are near.
        let walks_the_box =
            walks_every_axis(&axes, &sample.moves, if goal == Goal::Outcome { &[] } else { &near });
        let is_long_axis = axes.len() == 1 && bound >= WORTH_SURVEYING;
        let share = if is_long_axis { share_of_lone_axis(task.game, task.root)? } else { 0.0 };
        let spread = Spread::of(task.game, task.root)?;
        let is_heavy = goal != Goal::Outcome
            && !is_long_play
            && sample.most_turns > HEAVY * spread.moves as u64 + COSTLY;
        let dense = if is_heavy { DENSE_IF_HEAVY } else { DENSE };
        let is_dense_axis = share >= dense;
        let is_full_axis = axes.len() == 1 && density >= FULL && sample.most_records > 0;
        let looks_full = walks_the_box || is_dense_axis || is_full_axis;
        if is_early && !looks_full {
            return Ok(None);
        }
        // Where moves are slow to find, a sweep gains little on each position, and loses much if play is sparse.
        // Unless it is running down one long line, the search may well be done first.
        if sample.most_turns > COSTLY && !is_long_play && !looks_full && bound / COSTLY_HEAD_START > entered {
            return Ok(None);
        }
        let has_many_moves = spread.moves > MANY_MOVES;
        // Past some share of the keys, even a sweep of those that play never reaches costs less.
        let speed_up = match goal {
            _ if is_heavy => 1,
            // A sweep stops at the first winning move, where a search lists them all and looks along each.
            Goal::Outcome if !spread.has_rays && !is_long_play => 2 * SPEED_UP,
            Goal::Outcome | Goal::Grundy if has_many_moves => SPEED_UP_WITH_MANY_MOVES,
            _ => SPEED_UP,
        };
        let pays_anyway = (bound + SET_UP) / speed_up <= entered;
        // Neighbours on a lone axis differ only in its lowest digits, and make it look fuller than it is.
        let looks_dense = || {
            density >= dense
                && !(is_heavy && axes.len() == 1)
                && (axes.len() == 1 || share_of_mixtures(&axes, task.table) * speed_up as f64 >= 1.0)
        };
        if !pays_anyway && !is_dense_axis && !walks_the_box && !looks_dense() {
            return Ok(None);
        }
        // With many moves, a descent or a search on all threads is not much slower, and values only the positions
        // that play reaches. It goes on if it is well along, or if those may be a corner of their box.
        let suits_descent =
            goal != Goal::Outcome && sample.most_records >= MANY_RECORDS && task.tuning.descents;
        let suits_search =
            goal == Goal::Grundy && has_many_moves && (bound <= WELL_ALONG * entered || axes.len() > 1);
        if !looks_full && (suits_descent || suits_search) {
            return Ok(None);
        }
        let usual_turns = TURNS_EACH + sample.most_turns;
        let shared_row = (SHARED_TURNS / usual_turns).clamp(SHORTEST_SHARED_ROW, SHARED_ROW);
        let unordered = if task.tuning.descents { MOST_UNORDERED } else { 1 };
        // A line of play soon leaves the moves that are made only near the root. If those have no order, descents take them.
        let moves = [&sample.moves[..], &near].concat();
        let order_for = |moves: &[(Key, Key)]| order(axes.clone(), moves.to_vec(), shared_row, unordered);
        let Some((ordered, has_unordered_axes)) = order_for(&moves).or_else(|| order_for(&sample.moves))
        else {
            return Ok(None);
        };
        let regions = match Triangle::sides_of(&axes, ordered[0]) {
            _ if !task.tuning.regions => Vec::new(),
            Some(sides) => {
                let last = edges::last_moves(task.game, task.root, &sides, bound)?;
                let triangles = Triangle::around(sides, &[moves, last].concat());
                triangles.into_iter().map(Region::Triangle).collect()
            }
            // The high bits of a long count have only not changed yet.
            None if axes.len() == 1 && !is_long_play => {
                let met = sample.moves.iter().map(|&(_, to)| to).chain(spread.targets.iter().copied());
                Vec::from_iter(Stencil::around(task.root.index(), met, bound).map(Region::Stencil))
            }
            None => Vec::new(),
        };
        let joined_row =
            axes.iter().map(|axis| axis.weight * axis.radix).find(|&keys| keys >= SHORTEST_SHARED_ROW);
        let joined_row = joined_row.filter(|_| axes.len() > 1 && !kind.partizan);
        let axes = ordered;
        let sharing = Sharing::of(&axes, &spread, goal, kind, bound, shared_row);
        // A move that is long beside the line of play so far, as doubling is, may be longer further on.
        let line = task.furthest.0.abs_diff(task.root).index();
        let has_growing_moves = axes.len() == 1 && sample.longest_move > line / SHORT_REACH;
        let is_sure = pays_anyway
            || walks_the_box
            || is_full_axis
            || share >= 2.0 * DENSE
            || (axes.len() == 1 && is_long_play);
        Ok(Some(Self {
            sharing: sharing.unwrap_or_else(|| Sharing::worth_timing(joined_row, goal, kind)),
            is_sharing_timed: sharing.is_none(),
            has_long_dives: is_long_play && axes.iter().any(|axis| axis.radix >= LONG_DIVE),
            axes,
            regions,
            has_unordered_axes,
            keys: if kind.partizan { bound / 2 } else { bound },
            usual_turns,
            has_few_moves: spread.moves <= FEW_MOVES,
            longest_move: if has_growing_moves { bound } else { sample.longest_move },
            keys_for_each_entered: if is_sure { u64::MAX } else { speed_up * TRUST },
        }))
    }

    /// The cells that may be freed, if it will run to its end through memory in order, and moves are short.
    pub(super) fn wake(&self) -> Option<Wake> {
        let outer = *self.axes.last()?;
        let reach = 2 * (self.longest_move + outer.weight);
        let is_in_order = self.axes.iter().all(|axis| axis.weight <= outer.weight);
        (is_in_order && self.keys_for_each_entered == u64::MAX && reach <= self.keys / SHORT_REACH)
            .then(|| Wake::new(reach, outer.rising))
    }

    /// The keys from the `index`th in the sweep's order to the end of its row.
    pub(super) fn row_from(&self, index: u64) -> Ray {
        let (mut rest, mut start) = (index, 0);
        for axis in &self.axes {
            start += axis.key(rest % axis.radix);
            rest /= axis.radix;
        }
        let inner = self.axes[0];
        let step = if inner.rising { inner.weight as i64 } else { -(inner.weight as i64) };
        Ray { start, step, count: inner.radix - index % inner.radix }
    }
}

fn suits_ledger(goal: Goal, kind: Kind) -> bool {
    goal == Goal::Grundy || (goal == Goal::Outcome && kind == Kind::default())
}

impl Sharing {
    /// For a lone axis, which may be made of rows of some length that were joined.
    fn worth_timing(joined_row: Option<u64>, goal: Goal, kind: Kind) -> Self {
        match joined_row {
            _ if suits_ledger(goal, kind) => Self::Ledger,
            Some(length) => Self::Rows { length, shift: 0 },
            None => Self::None,
        }
    }

    /// There is none if that must be found by timing.
    fn of(
        axes: &[Axis],
        spread: &Spread,
        goal: Goal,
        kind: Kind,
        bound: u64,
        shared_row: u64,
    ) -> Option<Self> {
        let is_bit_board = 3 * spread.far_bits() > spread.moves;
        // A search for the winner looks at only some of the moves.
        let enough = if goal == Goal::Outcome { 4 * MANY_MOVES } else { 2 * MANY_MOVES };
        let reaches_far = spread.far() >= enough && 2 * spread.far() > spread.moves;
        Some(match axes {
            [inner, _, ..] if inner.radix >= shared_row => Self::Rows { length: inner.radix, shift: 0 },
            _ if goal == Goal::Outcome && spread.has_rays => Self::None,
            // A row is a little over half the bits, so that rows are both long and many.
            [_] if is_bit_board => Self::Rows { length: 4 << (bound.ilog2() / 2), shift: 0 },
            [axis]
                if !kind.partizan
                    && let Some((length, first)) = spread.rows_of_digits(bound) =>
            {
                let shortened = if axis.rising { length - first } else { first + length - bound % length };
                Self::Rows { length, shift: shortened % length }
            }
            [_] if suits_ledger(goal, kind) && (reaches_far || spread.is_slow) => Self::Ledger,
            // Alone, a sweep reads those by vectors.
            [_] if !spread.has_rays_of_sums => return None,
            _ => Self::None,
        })
    }
}

/// Whether the search has done so many `times` the work after which a sweep is weighed.
pub(super) fn has_had_head_start<K: Width>(task: &Task<K>, times: u64) -> bool {
    task.table.span() / HEAD_START * times <= task.work.entered.max(task.work.listed / MANY_MOVES as u64)
}

/// An axis for each digit that can change, the least significant first.
fn axes_of(radices: &[u64]) -> Vec<Axis> {
    let (mut axes, mut weight) = (Vec::new(), 1);
    for &radix in radices.iter().rev().filter(|&&radix| radix > 1) {
        axes.push(Axis { weight, radix, rising: true });
        weight *= radix;
    }
    axes
}

/// The axes, innermost first, with directions in which each move leads to an earlier key, or else stays within a few
/// that are unordered. It says whether any are.
fn order(
    mut unplaced: Vec<Axis>,
    mut moves: Vec<(Key, Key)>,
    shared_row: u64,
    most_unordered: u64,
) -> Option<(Vec<Axis>, bool)> {
    let mut axes: Vec<Axis> = Vec::new();
    while !unplaced.is_empty() {
        let all = |axis: Axis, order: fn(&u64, &u64) -> bool| {
            moves.iter().all(|&(from, to)| order(&axis.digit(to), &axis.digit(from)))
        };
        let Some(outermost) = unplaced.iter().rposition(|&axis| all(axis, u64::le) || all(axis, u64::ge))
        else {
            if axes.is_empty() || unplaced.iter().map(|axis| axis.radix).product::<u64>() > most_unordered {
                return None;
            }
            moves.clear();
            let rising = axes[0].rising;
            axes.splice(..0, unplaced.iter().map(|&axis| Axis { rising, ..axis }));
            break;
        };
        let axis = unplaced.remove(outermost);
        // One that may go either way follows the axis outside it, so that the two can be joined.
        let is_free = all(axis, u64::eq);
        let rising = axes.first().filter(|_| is_free).map_or(all(axis, u64::le), |outer| outer.rising);
        let axis = Axis { rising, ..axis };
        moves.retain(|&(from, to)| axis.digit(from) == axis.digit(to));
        axes.insert(0, axis);
    }
    // Short rows that follow each other in memory are joined.
    axes.dedup_by(|outer, inner| {
        let joins = inner.radix < shared_row
            && (outer.rising, outer.weight) == (inner.rising, inner.weight * inner.radix);
        if joins {
            inner.radix *= outer.radix;
        }
        joins
    });
    moves.is_empty().then_some((axes, !unplaced.is_empty()))
}
