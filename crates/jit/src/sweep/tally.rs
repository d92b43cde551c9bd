//! In a sweep, a position's moves are folded into its value as they are made.

use grundy_core::{Goal, KNOWN, Ledger, OnUnsolved, Outcome, Tag};

use super::cells::{Cells, KNOWN_CELL, UNSOLVED_SCORE, leave_open, wait_for};
use super::relay::Relay;
use crate::abi::{Bounds, Kind, SPARE_MARKS};
use crate::asm::{Asm, Int};
use crate::emit::{Emitter, Flow, Label, Val};
use crate::keys::Packed;
use crate::moves::{Hooks, Parts, Ray, Scores, Sink};

/// The bits of the cells that are not solved, in a set of cells.
const UNSOLVED: i64 = (1 << KNOWN) - 1;
/// Scores from here up are left to the search, which has wider arithmetic.
const SCORES: Bounds = Bounds::new(-(1 << 60), 1 << 60);

pub(super) const fn cell_of(outcome: Outcome) -> i64 {
    KNOWN_CELL + outcome as i64
}

/// The value of the solved parts of a sum so far, and the key of one that is open, or -1.
type Sum = [Int; 2];

fn empty_sum() -> Sum {
    [0.into(), (-1).into()]
}

/// What a sweep has seen of the moves from a position.
#[derive(Clone, Copy, Debug)]
pub struct Tally<'a> {
    pub hooks: &'a Hooks,
    pub cells: Cells,
    /// Variables. The first holds the best score so far, or with the second the cells seen as a set of bits.
    pub first: usize,
    pub second: usize,
    /// Grundy values too large for that are stamped here. A sweep that defers has its row of the [`Ledger`] here.
    pub marks: Int,
    pub stamp: Int,
    /// The position's key.
    pub key: Int,
    pub relay: Option<Relay>,
    /// Takes the position's cell, or its score; or in a sweep that defers, what it has seen.
    pub solved: Label,
}

impl Sink for Tally<'_> {
    fn send(&self, e: &mut Emitter, tag: Tag, body: &[Packed]) -> Flow {
        self.count(e, tag, &Vec::from_iter(body.iter().map(|word| word.low)))
    }

    fn send_sum(&self, e: &mut Emitter, count: Int, key: Parts) -> Flow {
        if self.cells.kind.goal != Goal::Grundy {
            return Err(e.deoptimise("a sweep cannot value this move"));
        }
        let sum = e.fold(count, empty_sum(), |e, at, sum| {
            key(e, at).and_then(|key| self.add_part(e, sum, key.low))
        })?;
        self.see_sum(e, sum)
    }

    fn takes_rays(&self) -> bool {
        let kind = self.cells.kind;
        kind.on_unsolved == OnUnsolved::Wait
            && (kind.goal == Goal::Grundy
                || (kind.goal == Goal::Outcome && kind.width == 1 && kind.sides == 1))
    }

    fn send_ray(&self, e: &mut Emitter, ray: &Ray) -> Flow {
        match (self.cells.kind.goal, &ray.lines[..]) {
            (Goal::Outcome, &[line]) => self.scan_for_loss(e, line, ray.count),
            (Goal::Grundy, &[line]) => self.mark_line(e, line, ray.count),
            (Goal::Grundy, &[a, b]) => self.mark_sums(e, [a, b], &ray.fixed, ray.count),
            _ => Err(e.deoptimise("a sweep cannot value this move")),
        }
    }

    fn takes_scores(&self) -> bool {
        let kind = self.cells.kind;
        kind.goal == Goal::Score && kind.sides == 1 && matches!(kind.width, 2 | 4)
    }

    fn send_scores(&self, e: &mut Emitter, scores: Scores, declined: Label) -> Flow {
        let cells = self.cells.address_of(e, scores.lowest);
        let (lead, is_exact) = e.asm.best_lead(cells, self.cells.kind.width, scores.count, scores.gains);
        e.unless(is_exact, declined)?;
        e.burn(scores.count);
        let gain = e.asm.within(scores.gain, SCORES);
        let lead = e.asm.wrapping_add(gain, lead);
        let best = e.asm.max(e.word(self.first), lead);
        e.set_word(self.first, best);
        Ok(())
    }
}

impl Tally<'_> {
    /// Counts a move, given as the body of its record.
    fn count(&self, e: &mut Emitter, tag: Tag, body: &[Int]) -> Flow {
        match (self.cells.kind.goal, tag, body) {
            (Goal::Score, Tag::Sum, &[key]) => self.count(e, Tag::Gain, &[0.into(), key]),
            (Goal::Score, Tag::Gain | Tag::Again, &[gain, key]) => {
                let after = if tag == Tag::Gain { self.cells.turned() } else { self.cells };
                let (gain, sign) = (e.asm.within(gain, SCORES), if tag == Tag::Gain { -1 } else { 1 });
                let with_gain = |e: &mut Emitter, rest| {
                    if tag == Tag::Gain {
                        e.asm.wrapping_sub(gain, rest)
                    } else {
                        e.asm.wrapping_add(gain, rest)
                    }
                };
                let lead =
                    self.relayed(e, key, with_gain, |e| match after.tabled_score_at(e, key, sign)? {
                        Some(rest) => Ok(e.asm.wrapping_add(gain, rest)),
                        None => after.score_at(e, key).map(|rest| with_gain(e, rest)),
                    })?;
                let best = e.asm.max(e.word(self.first), lead);
                e.set_word(self.first, best);
                Ok(())
            }
            (_, Tag::Sum, &[key]) => {
                let cells = Bounds::new(0, self.cells.kind.largest as i64);
                let as_cell = |e: &mut Emitter, kept: Int| kept.assuming(cells, &mut e.asm);
                let cell = self.relayed(e, key, as_cell, |e| self.cells.turned().cell_after(e, key))?;
                self.see(e, cell, Some(key))
            }
            (Goal::Grundy, Tag::Sum, _) => {
                let sum = body.iter().try_fold(empty_sum(), |sum, &key| self.add_part(e, sum, key))?;
                self.see_sum(e, sum)
            }
            (Goal::Outcome, Tag::Again | Tag::End, &[.., last]) => {
                let for_mover = if tag == Tag::End { last } else { self.cells.value_at(e, last)? };
                let for_opponent = e.asm.wrapping_sub(cell_of(Outcome::Win), for_mover);
                self.see(e, for_opponent, None)
            }
            _ => Err(e.deoptimise("a sweep cannot value this move")),
        }
    }

    /// As [`Relay::or_else`], for a move to `key`.
    fn relayed(
        &self,
        e: &mut Emitter,
        key: Int,
        adapt: impl Fn(&mut Emitter, Int) -> Int,
        read: impl Fn(&mut Emitter) -> Flow<Int>,
    ) -> Flow<Int> {
        match self.relay {
            Some(relay) => relay.or_else(e, [self.key, key], adapt, read),
            None => read(e),
        }
    }

    /// `sum` with one more part. A sweep that defers can leave one part of a sum open.
    fn add_part(&self, e: &mut Emitter, [value, open]: Sum, key: Int) -> Flow<Sum> {
        if !self.cells.kind.defers() {
            let part = self.cells.value_at(e, key)?;
            return Ok([e.asm.xor(value, part), open]);
        }
        let cell = self.cells.cell_at(e, key);
        let is_open = e.asm.less(cell, KNOWN_CELL);
        let add = |e: &mut Emitter, is_open| {
            let sum = if is_open {
                e.asm.make_cold(e.asm.block);
                let is_first = e.asm.less(open, 0);
                wait_for(e, is_first);
                [value, key]
            } else {
                let part = e.asm.wrapping_sub(cell, KNOWN_CELL);
                [e.asm.xor(value, part), open]
            };
            Ok(Val::row(Kind::Tuple, sum.map(Val::Int).into()))
        };
        let sum = e.either(|e, yes, no| e.branch(is_open, yes, no), add)?.numbers();
        Ok(sum.and_then(|sum| sum.try_into().ok()).expect("either way it is two numbers"))
    }

    fn see_sum(&self, e: &mut Emitter, [value, open]: Sum) -> Flow {
        let value = value.assuming(Bounds::NATURAL, &mut e.asm);
        let is_open = if self.cells.kind.defers() { e.asm.less(-1, open) } else { false.into() };
        let see = |e: &mut Emitter, is_open| {
            if is_open {
                e.asm.make_cold(e.asm.block);
                let rest = e.asm.wrapping_shl(value, i64::from(Ledger::KEY_BITS));
                let word = e.asm.or(rest, open);
                leave_open(e, word);
            } else {
                self.see_value(e, value)?;
            }
            Ok(Val::None)
        };
        e.either(|e, yes, no| e.branch(is_open, yes, no), see).map(drop)
    }

    pub(super) fn uses_marks(&self) -> bool {
        let kind = self.cells.kind;
        kind.goal == Goal::Grundy && !kind.has_few_cells() && !kind.defers()
    }

    /// A value whose cell is past the largest cannot change a mex whose cell is not.
    pub(super) fn see_value(&self, e: &mut Emitter, value: Int) -> Flow {
        let cell = e.asm.wrapping_add(value, KNOWN_CELL);
        let matters = e.asm.less(cell, self.cells.kind.largest as i64 + 1);
        e.when(matters, |e| {
            let cell = cell.assuming(Bounds::new(0, self.cells.kind.largest as i64), &mut e.asm);
            self.see(e, cell, None)
        })
    }

    /// Counts a move to a position with this cell, which is solved unless it comes with its `key`. Whether
    /// it was is looked at once, at the end.
    pub(super) fn see(&self, e: &mut Emitter, cell: Int, key: Option<Int>) -> Flow {
        if self.cells.kind.goal != Goal::Outcome {
            return self.mark(e, cell, key);
        }
        // Most moves that are looked at lead to a win for the other player, and those cost one test.
        let is_telling = e.asm.less(cell, cell_of(Outcome::Win));
        e.when(is_telling, |e| {
            e.asm.make_cold(e.asm.block);
            self.mark(e, cell, key)?;
            let wins = e.asm.equal(cell, cell_of(Outcome::Lose));
            let solved =
                if self.cells.kind.defers() { 1 << cell_of(Outcome::Lose) } else { cell_of(Outcome::Win) };
            e.when(wins, |e| Err(e.jump_with(self.solved, Val::int(solved))))
        })?;
        // Only a game with a `result` tells having no move from having no good one.
        if self.hooks.ending.is_some() || self.hooks.misere {
            e.set_word(self.first, (1 << cell_of(Outcome::Win)).into());
        }
        Ok(())
    }

    fn mark(&self, e: &mut Emitter, cell: Int, key: Option<Int>) -> Flow {
        let kind = self.cells.kind;
        if let Some(key) = key.filter(|_| kind.defers()) {
            let is_open = e.asm.less(cell, KNOWN_CELL);
            e.when(is_open, |e| {
                e.asm.make_cold(e.asm.block);
                leave_open(e, key);
                Ok(())
            })?;
        }
        if kind.defers() && !kind.has_few_cells() {
            let mark = e.asm.wrapping_add(self.marks, cell);
            e.asm.store_bytes(1, mark, 0, 1);
        } else if self.uses_marks() {
            self.stamp(&mut e.asm, cell, 0);
        } else {
            // The first move is most often to the position just solved, so the others should not wait for it.
            let is_first = self.cells.kind.goal == Goal::Grundy && e.word(self.first).constant() == Some(0);
            let (set, bit) = (if is_first { self.first } else { self.second }, e.asm.wrapping_shl(1, cell));
            let seen = e.asm.or(e.word(set), bit);
            e.set_word(set, seen);
        }
        Ok(())
    }

    /// Stamps the cell that is `more` above `cell`.
    pub(super) fn stamp(&self, asm: &mut Asm, cell: Int, more: i32) {
        let offset = asm.wrapping_mul(cell, 4);
        let mark = asm.wrapping_add(self.marks, offset);
        asm.store_bytes(4, mark, 4 * more, self.stamp);
    }

    /// The cells that have been seen, as a set of bits; or the best score.
    pub fn seen(&self, e: &mut Emitter) -> Int {
        e.asm.or(e.word(self.first), e.word(self.second))
    }

    /// The position's cell or its score, once all its moves are counted.
    pub fn conclude(&self, e: &mut Emitter, arguments: &[Val]) -> Flow<Int> {
        let seen = self.seen(e);
        if self.uses_marks() {
            return self.first_unmarked(e);
        }
        let is_solved = if self.cells.kind.goal == Goal::Score {
            e.asm.less(seen, UNSOLVED_SCORE + SCORES.low)
        } else {
            let unsolved = e.asm.and(seen, UNSOLVED);
            e.asm.equal(unsolved, 0)
        };
        wait_for(e, is_solved);
        if self.cells.kind.goal == Goal::Grundy {
            let absent = e.asm.xor(seen, !UNSOLVED);
            return Ok(e.asm.trailing_zeros(absent));
        }
        let is_stuck = e.asm.equal(seen, if self.cells.kind.goal == Goal::Score { i64::MIN } else { 0 });
        let value = e.either(
            |e, yes, no| e.branch(is_stuck, yes, no),
            |e, is_stuck| {
                Ok(Val::Int(match (is_stuck, self.cells.kind.goal) {
                    (true, _) => self.hooks.ending(e, arguments)?,
                    (_, Goal::Score) => seen,
                    _ => {
                        let draws = e.asm.shift_right(seen, cell_of(Outcome::Draw));
                        e.asm.and(draws, 1)
                    }
                }))
            },
        )?;
        let value = value.whole().expect("it is a number");
        Ok(match self.cells.kind.goal {
            Goal::Score => e.asm.within(value, SCORES),
            _ => e.asm.wrapping_add(value, KNOWN_CELL),
        })
    }

    fn first_unmarked(&self, e: &mut Emitter) -> Flow<Int> {
        let is_marked = |e: &mut Emitter, cell: Int| {
            let offset = e.asm.wrapping_mul(cell, 4);
            let mark = e.asm.wrapping_add(self.marks, offset);
            let stamp = e.asm.load_bytes(4, mark, 0, Bounds::NATURAL);
            e.asm.equal(stamp, self.stamp)
        };
        for cell in 0..KNOWN_CELL {
            let is_unsolved = is_marked(e, cell.into());
            let is_solved = e.asm.equal(is_unsolved, 0);
            wait_for(e, is_solved);
        }
        let first = e.nested("mex", |e| {
            e.block(|e, found| {
                Err(e.looping(
                    [(
                        KNOWN_CELL.into(),
                        Bounds::new(0, self.cells.kind.largest as i64 + SPARE_MARKS as i64 - 1),
                    )],
                    |e, [cell]| {
                        let marked = is_marked(e, cell);
                        let is_free = e.asm.equal(marked, 0);
                        e.when(is_free, |e| Err(e.jump_with(found, Val::Int(cell))))?;
                        Ok([e.asm.wrapping_add(cell, 1)])
                    },
                ))
            })
        })?;
        Ok(first.whole().expect("it is a number"))
    }
}
