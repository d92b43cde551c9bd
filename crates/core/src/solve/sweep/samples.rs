//! What a few positions show of a game's moves: how many there are, and how far they go.

use std::time::Duration;

use super::axes::Axis;
use super::ledger::Ledger;
use crate::moves::Record;
use crate::{Error, Game, Key, Moves, Ray, Result, Side, Step, Width, clock};

/// Of each position's moves, so many of the nearest are sampled, and so many of the others.
pub(super) const NEAREST: usize = 9;
const OTHERS: usize = 48;
/// Past so many moves, the look-ups outweigh the stack that a sweep saves.
pub(super) const MANY_MOVES: usize = 32;
/// So few moves are settled in a small part of this time.
const FEW_MOVES: usize = 128;
const SLOW: Duration = Duration::from_nanos(700);
/// A move further than this leads past the blocks that other threads may still be at.
const FAR: u64 = 4 * Ledger::SHORT_BLOCK;
/// A move on a bit board changes no more bits than this.
const FEW_BITS: u32 = 3;
/// A row of digits has at least so many keys, and so many moves within it and out of it must show where it lies.
const SHORTEST_ROW: u64 = 1 << 10;
const TELLING_MOVES: usize = 4;
/// One move in this many may do neither.
const STRAY_SHARE: usize = 16;
/// The length of a row is among the distances of so many of the nearest moves that could leave one.
const LENGTHS_TRIED: usize = 16;

/// How many moves a position has, and where they go.
#[derive(Debug, Default)]
pub(super) struct Spread {
    pub(super) moves: usize,
    pub(super) has_rays: bool,
    pub(super) has_rays_of_sums: bool,
    /// Some move leaves the very next key, alone or in a sum.
    pub(super) needs_neighbour: bool,
    /// Its moves are plain and few, but slow to find, as divisors are.
    pub(super) is_slow: bool,
    from: Key,
    /// Where its moves lead, but for sums.
    pub(super) targets: Vec<Key>,
}

impl Spread {
    pub(super) fn of<K: Width>(game: &mut dyn Game<K>, from: K) -> Result<Self> {
        let mut moves = Moves::default();
        let mut time = Duration::MAX;
        // The first turn fills the cache, and may compile.
        for _ in 0..2 {
            moves.clear();
            let began = clock::now();
            game.expand(from, Side::Left, &mut moves)?;
            time = time.min(clock::since(began));
        }
        let mut spread = Self {
            is_slow: time > SLOW && moves.records.is_empty() && moves.keys.len() <= FEW_MOVES,
            has_rays: Record::all(&moves.records).any(|record| matches!(record, Record::Ray(_))),
            has_rays_of_sums: Record::all(&moves.records).any(|record| matches!(record, Record::SumRay(..))),
            from: from.index(),
            ..Self::default()
        };
        moves.try_for_each(|step| {
            spread.moves += 1;
            if let Step::Turn { parts, .. } = step {
                spread.needs_neighbour |= parts.iter().any(|part| part.abs_diff(from).index() == 1);
            }
            if let Step::Turn { parts: &[to], .. } | Step::Again { to, .. } = step {
                spread.targets.push(to.index());
            }
            Ok::<_, Error>(())
        })?;
        Ok(spread)
    }

    fn far_distances(&self) -> impl Iterator<Item = u64> {
        self.targets.iter().map(|to| to.abs_diff(self.from)).filter(|&distance| distance > FAR)
    }

    pub(super) fn far(&self) -> usize {
        self.far_distances().count()
    }

    /// The far moves that change few bits, as on a bit board.
    pub(super) fn far_bits(&self) -> usize {
        self.far_distances().filter(|distance| distance.count_ones() <= FEW_BITS).count()
    }

    /// The length of a row, and where the first whole one begins, if the moves change single digits of a key below
    /// `bound`. Such a move stays in its row, or else keeps its place in another.
    pub(super) fn rows_of_digits(&self, bound: u64) -> Option<(u64, u64)> {
        let mut lengths = Vec::from_iter(self.targets.iter().map(|to| to.abs_diff(self.from)));
        lengths.sort_unstable();
        let mut lengths = lengths.into_iter().filter(|&length| length >= SHORTEST_ROW).take(LENGTHS_TRIED);
        // Sequences of several lengths have their rows in step with the end of the keys.
        lengths.find_map(|length| {
            [(length, 0), (length, bound % length)].into_iter().find(|&rows| self.suits(rows))
        })
    }

    fn suits(&self, (length, first): (u64, u64)) -> bool {
        let row = |key: Key| (key + length - first) / length;
        let stay = self.targets.iter().filter(|&&to| row(to) == row(self.from)).count();
        let keep_place =
            self.targets.iter().filter(|to| to.abs_diff(self.from).is_multiple_of(length)).count();
        stay.min(keep_place) >= TELLING_MOVES && stay + keep_place >= self.moves - self.moves / STRAY_SHARE
    }
}

/// What the positions along a line of play have shown.
#[derive(Debug, Default)]
pub(super) struct Sample {
    /// Some moves of each, as the keys that they lead from and to.
    pub(super) moves: Vec<(Key, Key)>,
    /// The most turns of loops that one takes, with each of its moves as one more.
    pub(super) most_turns: u64,
    /// The most moves of one that are not plain, with a ray as one.
    pub(super) most_records: usize,
    /// The furthest that any of their moves leads, in keys.
    pub(super) longest_move: u64,
}

/// The keys at both ends of `ray`, among which are those nearest to its position.
fn ends_of<K: Width>(ray: Ray<K>) -> impl Iterator<Item = K> {
    let half = ray.count.div_ceil(2).min(NEAREST as u64) as usize;
    ray.keys().take(half).chain(ray.reversed().keys().take(half.min(ray.count as usize - half)))
}

impl Sample {
    /// The sample of `positions`, which play reaches, unless one has a ray of more than `longest`.
    pub(super) fn of<K: Width>(
        game: &mut dyn Game<K>,
        positions: &[K],
        axes: &[Axis],
        longest: u64,
    ) -> Result<Option<Self>> {
        let (mut sample, mut moves) = (Self::default(), Moves::default());
        for &from in positions {
            moves.clear();
            game.expand(from, Side::Left, &mut moves)?;
            let (mut children, mut count) = (moves.keys.clone(), moves.keys.len() as u64);
            let mut records = 0;
            for record in Record::all(&moves.records) {
                records += 1;
                count += 1;
                match record {
                    Record::Step(Step::Turn { parts, .. }) => children.extend(parts),
                    Record::Step(Step::Again { to, .. }) => children.push(to),
                    Record::Step(Step::End(_)) => {}
                    // A search has no quick way with a sum of three.
                    Record::Ray(ray) | Record::SumRay(ray, _, []) if ray.count > longest => return Ok(None),
                    Record::Ray(ray) => {
                        children.extend(ends_of(ray));
                        count += ray.count;
                    }
                    Record::SumRay(a, b, fixed) => {
                        children.extend(ends_of(a).chain(ends_of(b)).chain(fixed.iter().copied()));
                        count += a.count;
                    }
                }
            }
            sample.most_turns = sample.most_turns.max(game.turns() + count);
            sample.most_records = sample.most_records.max(records);
            // The nearest show how dense play is, and the others which ways moves go.
            children.sort_unstable_by_key(|to| to.abs_diff(from));
            let furthest = children.last().map_or(0, |to| to.abs_diff(from).index());
            sample.longest_move = sample.longest_move.max(furthest);
            let (near, others) = children.split_at(children.len().min(NEAREST));
            // A step along an outer axis is far, and shows how much of the box is played.
            let is_step = |to: &&K| axes.iter().any(|axis| to.abs_diff(from).index() == axis.weight);
            let others = others
                .iter()
                .step_by(others.len().div_ceil(OTHERS).max(1))
                .chain(others.iter().filter(is_step));
            sample.moves.extend(near.iter().chain(others).map(|to| (from.index(), to.index())));
        }
        Ok(Some(sample))
    }
}
