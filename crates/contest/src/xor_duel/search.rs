//! Depth-first search with early exit, cut off wherever parity decides.
//!
//! Play ends at a subset with xor 0. If all such subsets are even, the parity of the count decides. So
//! each position carries a basis of those subsets, and is searched only while one of them is odd.

use std::cmp::Reverse;

use grundy_core::{Limits, Stop};
use hashbrown::HashSet;

use super::xor;
use crate::bits::members;

/// Some of the distinct values, one bit each.
type Kinds = u128;

/// A distinct value.
struct Kind {
    value: u64,
    copies: usize,
    /// What one copy adds to a position's key, in which the copies are digits of mixed radix.
    weight: u128,
}

/// A position on the path from the start.
struct Frame {
    /// The kind that was removed to get here.
    removed: usize,
    /// Where its untried moves, and its basis, begin in the shared stacks.
    moves: usize,
    basis: usize,
}

pub struct Search<'a> {
    kinds: Vec<Kind>,
    /// The kinds that have each bit.
    with_bit: [Kinds; 64],
    present: Kinds,
    total: u64,
    odd_count: bool,
    key: u128,
    path: Vec<Frame>,
    /// Each is a cost and a kind; the cheapest is last.
    moves: Vec<(u16, Reverse<u8>)>,
    bases: Vec<Kinds>,
    /// The keys of lost positions, and of won ones.
    known: [HashSet<u128>; 2],
    positions: u64,
    budget: u64,
    limits: &'a Limits,
}

impl<'a> Search<'a> {
    /// Prepares to visit at most `budget` positions of `values`, which are sorted and not zero.
    pub fn new(values: &[u64], budget: u64, limits: &'a Limits) -> Result<Self, Stop> {
        let mut kinds = Vec::new();
        let mut key = 0u128;
        for run in values.chunk_by(u64::eq) {
            let weight = key.checked_add(1);
            let larger = weight.and_then(|weight| weight.checked_mul(run.len() as u128)?.checked_add(key));
            let (Some(weight), Some(larger)) = (weight, larger) else {
                return Err(Stop::TooLarge(
                    "these values have over 2^128 positions, too many to search".into(),
                ));
            };
            kinds.push(Kind { value: run[0], copies: run.len(), weight });
            key = larger;
        }
        let mut with_bit = [0; 64];
        for (i, kind) in kinds.iter().enumerate() {
            members(kind.value).for_each(|bit| with_bit[bit] |= 1 << i);
        }
        Ok(Self {
            bases: zero_subsets(&kinds),
            present: with_bit.iter().fold(0, |present, kinds| present | kinds),
            kinds,
            with_bit,
            total: xor(values),
            odd_count: values.len() % 2 == 1,
            key,
            path: Vec::new(),
            moves: Vec::new(),
            known: Default::default(),
            positions: 0,
            budget,
            limits,
        })
    }

    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The values whose removal wins, or the first one found; `None` if the budget runs out.
    pub fn winning(&mut self, all: bool) -> Result<Option<Vec<u64>>, Stop> {
        let mut moves: Vec<usize> = members(self.legal(self.total)).collect();
        moves.sort_by_key(|&kind| self.cost(kind));
        let mut found = Vec::new();
        for kind in moves {
            match self.wins_after(kind)? {
                None => return Ok(None),
                Some(true) => continue,
                Some(false) => found.push(self.kinds[kind].value),
            }
            if !all {
                break;
            }
        }
        Ok(Some(found))
    }

    fn legal(&self, total: u64) -> Kinds {
        total.checked_ilog2().map_or(0, |top| self.present & self.with_bit[top as usize])
    }

    /// A guess at the work below the removal of `kind`. A win is cheapest to prove where the opponent has
    /// few replies, and where those use up the high bits. Ties go to the largest value, as a fixed
    /// preference meets the same positions again.
    fn cost(&self, kind: usize) -> (u16, Reverse<u8>) {
        let Kind { value, copies, .. } = self.kinds[kind];
        let replies = self.legal(self.total ^ value) & !(Kinds::from(copies == 1) << kind);
        let largest = self.kinds[self.present.ilog2() as usize].value;
        let drop = (self.total ^ value).leading_zeros() - largest.leading_zeros();
        ((replies.count_ones() * (1 + drop)) as u16, Reverse(kind as u8))
    }

    /// Whether the player to move wins after `kind` goes.
    fn wins_after(&mut self, kind: usize) -> Result<Option<bool>, Stop> {
        let mut wins = self.enter(kind);
        loop {
            let Some(won) = wins else {
                if self.positions >= self.budget {
                    return Ok(None);
                }
                if self.moves.len() == self.path[self.path.len() - 1].moves {
                    wins = Some(self.remember(false)?);
                } else if let Some((_, Reverse(kind))) = self.moves.pop() {
                    wins = self.enter(kind.into());
                }
                continue;
            };
            self.leave();
            if self.path.is_empty() {
                return Ok(Some(won));
            }
            wins = if won { None } else { Some(self.remember(true)?) };
        }
    }

    /// Removes a copy of `kind`. Gives the result there if it is plain, and else stacks the moves.
    fn enter(&mut self, kind: usize) -> Option<bool> {
        let basis = self.path.last().map_or(0, |parent| parent.basis)..self.bases.len();
        self.path.push(Frame { removed: kind, moves: self.moves.len(), basis: self.bases.len() });
        self.kinds[kind].copies -= 1;
        self.total ^= self.kinds[kind].value;
        self.key -= self.kinds[kind].weight;
        self.odd_count ^= true;
        let gone = Kinds::from(self.kinds[kind].copies == 0) << kind;
        self.present ^= gone;

        if self.total == 0 {
            return Some(false);
        }
        let legal = self.legal(self.total);
        if members(legal).any(|kind| self.kinds[kind].value == self.total) {
            return Some(true);
        }
        // One subset that held the value goes, and cancels the value from the others.
        let (mut pivot, mut any_odd) = (None, false);
        for i in basis {
            let mut subset = self.bases[i];
            if subset & gone != 0 {
                subset ^= *pivot.get_or_insert(subset);
            }
            if subset != 0 {
                any_odd |= subset.count_ones() % 2 == 1;
                self.bases.push(subset);
            }
        }
        if !any_odd {
            return Some(self.odd_count);
        }
        if let Some(won) = self.known.iter().position(|keys| keys.contains(&self.key)) {
            return Some(won == 1);
        }

        self.positions += 1;
        let first = self.moves.len();
        for kind in members(legal) {
            self.moves.push(self.cost(kind));
        }
        self.moves[first..].sort_unstable_by(|a, b| b.cmp(a));
        None
    }

    fn leave(&mut self) {
        let Some(Frame { removed, moves, basis }) = self.path.pop() else { return };
        self.moves.truncate(moves);
        self.bases.truncate(basis);
        self.kinds[removed].copies += 1;
        self.total ^= self.kinds[removed].value;
        self.key += self.kinds[removed].weight;
        self.odd_count ^= true;
        self.present |= 1 << removed;
    }

    fn remember(&mut self, wins: bool) -> Result<bool, Stop> {
        let keys = &mut self.known[usize::from(wins)];
        if keys.len() == keys.capacity() {
            self.limits.reserve(2 * keys.allocation_size() as u64)?;
        }
        keys.insert(self.key);
        if keys.len().is_multiple_of(4096) {
            self.limits.advance(4096);
            self.limits.check()?;
        }
        Ok(wins)
    }
}

/// A basis of the subsets of distinct values with xor 0. Further copies add only pairs, which are even.
fn zero_subsets(kinds: &[Kind]) -> Vec<Kinds> {
    let mut pivots: Vec<(u64, Kinds)> = Vec::new();
    let mut basis = Vec::new();
    for (i, kind) in kinds.iter().enumerate() {
        let (mut rest, mut subset) = (kind.value, 1 << i);
        for &(value, used) in &pivots {
            if rest ^ value < rest {
                (rest, subset) = (rest ^ value, subset ^ used);
            }
        }
        if rest == 0 { basis.push(subset) } else { pivots.push((rest, subset)) }
    }
    basis
}
