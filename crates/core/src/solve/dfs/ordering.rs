//! The order in which a search for the winner tries moves. One winning move is enough, so the sooner the
//! search finds a cheap one, the less of the game it sees.
//!
//! A move is known from position to position by what it adds to the key. The one that last won at the same
//! depth goes first. If that fails, the search looks one move further along each of the others, which
//! settles many, and tries the rest by how few open replies they leave.

use std::cmp::Reverse;

use crate::key::slot_of;
use crate::solve::fold::Fold;
use crate::{Cell, Game, Keys, Moves, PositionTable, Result, Side, Width};

/// With fewer open moves there is little to choose. With more, looking along each costs too much.
pub(super) const CHOICES: std::ops::RangeInclusive<usize> = 3..=48;
/// Play this deep is mostly of one long count, whose positions are all needed in any order.
pub(in crate::solve) const DEEPEST: usize = 96;
/// A board has a few hundred moves, which seldom collide in so many slots.
const HISTORY: usize = 1 << 12;

/// Where each reply must be given a serial number, looks end if fewer than one in so many is solved, after so many.
const SOLVED_SHARE: u64 = 8;
const TELLING_REPLIES: u64 = 1 << 15;

/// How far a position's moves have been put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Untouched,
    KillerFirst,
    KillerTried,
    Sorted,
}

/// A move, with what a look along it has shown.
#[derive(Clone, Copy, Debug)]
struct Choice<K> {
    key: K,
    cell: Cell,
    /// Where its replies end in [`Ordering::replies`].
    end: usize,
    open_replies: usize,
    history: u64,
}

#[derive(Debug)]
pub(super) struct Ordering<K> {
    /// For each depth, the move that last won there.
    killers: [K; DEEPEST],
    /// By a hash of each move, the work that it has taken to prove its wins.
    history: Vec<u64>,
    has_serial_keys: bool,
    /// The replies that it has looked at, and those of them that were solved.
    looked_at: u64,
    found_solved: u64,
    /// Scratch space.
    choices: Vec<Choice<K>>,
    replies: Moves<K>,
    cells: Vec<Cell>,
}

#[inline]
fn slot<K: Width>(from: K, to: K) -> usize {
    slot_of(to.wrapping_sub(from), HISTORY)
}

impl<K: Width> Ordering<K> {
    pub(super) fn new(keys: &Keys) -> Self {
        Self {
            has_serial_keys: *keys == Keys::Serial,
            looked_at: 0,
            found_solved: 0,
            killers: [K::ZERO; DEEPEST],
            history: vec![0; HISTORY],
            choices: Vec::new(),
            replies: Moves::default(),
            cells: Vec::new(),
        }
    }

    /// Notes a move that won, and how many positions were entered to show that.
    #[inline]
    pub(super) fn credit(&mut self, depth: usize, from: K, to: K, work: u64) {
        if let Some(killer) = self.killers.get_mut(depth) {
            *killer = to.wrapping_sub(from);
            self.history[slot(from, to)] += work;
        }
    }

    /// Brings the move that last won at `depth` to the front of `keys`, and says so, if it is open.
    #[inline]
    pub(super) fn promote_killer(&self, depth: usize, from: K, keys: &mut [K], cells: &mut [Cell]) -> bool {
        let killer = from.wrapping_add(self.killers[depth]);
        let found = keys.iter().position(|&key| key == killer).filter(|&at| cells[at] == Cell::UNKNOWN);
        if let Some(at) = found {
            keys[..=at].rotate_right(1);
            cells[..=at].rotate_right(1);
        }
        found.is_some()
    }

    /// Sorts the moves to `keys`, whose cells are `cells`. It solves those that their replies decide, and
    /// returns how many, at most one for each of the [`CHOICES`].
    pub(super) fn sort<F: Fold<K>>(
        &mut self,
        from: K,
        keys: &mut [K],
        cells: &mut [Cell],
        fold: &mut F,
        game: &mut dyn Game<K>,
        table: &PositionTable<K>,
    ) -> Result<u64> {
        let open = cells.iter().filter(|&&cell| cell == Cell::UNKNOWN).count();
        let Some((cutoff, decided)) = F::CUTOFF.filter(|_| CHOICES.contains(&open)) else { return Ok(0) };
        let is_barren = self.looked_at > TELLING_REPLIES.max(SOLVED_SHARE * self.found_solved);
        if self.has_serial_keys && is_barren {
            return Ok(0);
        }
        self.choices.clear();
        self.replies.clear();
        self.cells.clear();
        for (&key, &cell) in keys.iter().zip(&*cells) {
            if cell == Cell::UNKNOWN {
                game.expand(key, Side::Left, &mut self.replies)?;
            }
            // Replies that are not plain are not looked up, so each of their words counts as an open one.
            let open_replies = self.replies.records.drain(..).len();
            let end = self.replies.keys.len();
            self.choices.push(Choice {
                key,
                cell,
                end,
                open_replies,
                history: self.history[slot(from, key)],
            });
        }
        table.gather(&self.replies.keys, &mut self.cells);

        let (mut start, mut solved) = (0, 0);
        for choice in self.choices.iter_mut().filter(|choice| choice.cell == Cell::UNKNOWN) {
            let replies = &self.cells[start..choice.end];
            start = choice.end;
            let open = replies.iter().filter(|cell| !cell.is_solved()).count();
            choice.open_replies += open;
            self.looked_at += replies.len() as u64;
            self.found_solved += (replies.len() - open) as u64;
            let cell = match choice.open_replies {
                _ if cutoff.is_among(replies) => decided,
                0 if replies.is_empty() => F::terminal(game, choice.key)?,
                0 => {
                    fold.begin();
                    fold.finish(replies)?
                }
                _ => continue,
            };
            if let Some(old) = table.put(choice.key, cell) {
                solved += u64::from(old == Cell::UNKNOWN);
                choice.cell = cell;
            }
        }
        self.choices.sort_by_key(|choice| match choice.cell {
            Cell::UNKNOWN => (1 + choice.open_replies, Reverse(choice.history)),
            cell => (if cell == cutoff { 0 } else { usize::MAX }, Reverse(0)),
        });
        for ((key, cell), choice) in keys.iter_mut().zip(cells).zip(&self.choices) {
            (*key, *cell) = (choice.key, choice.cell);
        }
        Ok(solved)
    }
}
