//! The order of a sweep, the part of the box that it keeps to, and its division among threads.

use super::axes::{Axis, axes_of, order};
use super::edges;
use super::outlook::{Grounds, Outlook};
use super::region::Region;
use super::sharing::Sharing;
use super::stencil::Stencil;
use super::triangle::Triangle;
use super::wake::Wake;
use crate::solve::method::Task;
use crate::{Key, Keys, Ray, Result, Width};

/// A ledger can note this many for each position of a long block.
const FEW_MOVES: usize = 16;
/// A second thread has room to follow the first along a row of so many keys, or of fewer that take so many turns.
const SHARED_ROW: u64 = 512;
const SHORTEST_SHARED_ROW: u64 = 32;
const SHARED_TURNS: u64 = 1 << 15;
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
    pub(super) grounds: Grounds,
    /// A ledger has room for all the moves of a long block.
    pub(super) has_few_moves: bool,
    /// Play creeps along a very long axis.
    pub(super) has_long_dives: bool,
    /// The furthest that a move seems to lead, in keys.
    longest_move: u64,
}

impl Plan {
    /// An order in which the sampled moves all lead back, if there is one and the keys look well used.
    pub(super) fn new<K: Width>(task: &mut Task<K>) -> Result<Option<Self>> {
        let (goal, kind, bound) = (task.goal, task.game.kind(), task.table.span());
        let (Keys::Grid(radices), true) = (task.game.keys(), Outlook::is_due(task)) else { return Ok(None) };
        // In a partizan game the lowest digit is the side to move.
        let axes = axes_of(&radices).split_off(usize::from(kind.partizan));
        let outlook = if axes.is_empty() { None } else { Outlook::of(task, &axes)? };
        let Some(outlook) = outlook else { return Ok(None) };
        let Some(grounds) = outlook.grounds(task, &axes)? else { return Ok(None) };
        let Outlook { sample, spread, near, is_long_play, has_long_dives } = outlook;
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
        Ok(Some(Self {
            sharing: sharing.unwrap_or_else(|| Sharing::worth_timing(joined_row, goal, kind)),
            is_sharing_timed: sharing.is_none(),
            has_long_dives,
            axes,
            regions,
            has_unordered_axes,
            keys: if kind.partizan { bound / 2 } else { bound },
            usual_turns,
            has_few_moves: spread.moves <= FEW_MOVES,
            longest_move: if has_growing_moves { bound } else { sample.longest_move },
            grounds,
        }))
    }

    /// The cells that may be freed, if it will run to its end through memory in order, and moves are short.
    pub(super) fn wake(&self) -> Option<Wake> {
        let outer = *self.axes.last()?;
        let reach = 2 * (self.longest_move + outer.weight);
        let is_in_order = self.axes.iter().all(|axis| axis.weight <= outer.weight);
        let runs_to_its_end = !matches!(self.grounds, Grounds::Dense { .. });
        (is_in_order && runs_to_its_end && reach <= self.keys / SHORT_REACH)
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
