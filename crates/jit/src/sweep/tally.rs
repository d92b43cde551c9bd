//! In a sweep, a position's moves are folded into its value as they are made.

use std::mem::offset_of;

use cranelift_codegen::ir::Opcode;
use grundy_core::{Goal, KNOWN, Outcome, Side, SweepKind, Tag};

use crate::abi::{Bounds, Context, Remedy};
use crate::asm::{Int, LANES};
use crate::emit::{Emitter, FIRST, Flow, Label, SECOND, Val};

pub const KNOWN_CELL: i64 = KNOWN as i64;
/// The bits of the cells that are not solved, in a set of cells.
const UNSOLVED: i64 = (1 << KNOWN) - 1;
/// Scores from here up are left to the search, which has wider arithmetic.
const SCORES: Bounds = Bounds::new(-(1 << 60), 1 << 60);

const fn cell_of(outcome: Outcome) -> i64 {
    KNOWN_CELL + outcome as i64
}

/// What a sweep has seen of the moves from a position. [`FIRST`] holds the best score so far, or with [`SECOND`]
/// the cells seen as a set of bits. Grundy values too large for that are stamped in `marks`, and a sweep that
/// defers has its row of the [`Ledger`] there.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub kind: SweepKind,
    /// The player to move.
    pub side: Side,
    pub cells: Int,
    pub marks: Int,
    pub stamp: Int,
    /// Takes the position's cell.
    pub solved: Label,
}

impl Tally {
    pub fn scans_rays(self) -> bool {
        self.kind.goal == Goal::Outcome && self.kind.width == 1 && self.kind.sides == 1 && !self.kind.defers
    }

    /// The same, to read the cells in which the other player is to move.
    fn turned(self) -> Self {
        Self { side: self.side.other(), ..self }
    }

    fn uses_marks(self) -> bool {
        self.kind.goal == Goal::Grundy && self.kind.largest > 63 && !self.kind.defers
    }
}

impl Emitter<'_> {
    pub fn leave_open(&mut self, key: Int) {
        let (at, end) =
            (self.asm.get(offset_of!(Context, keys_at)), self.asm.get(offset_of!(Context, keys_end)));
        let (fits, after) = (self.asm.less(at, end), self.asm.offset(at, 1));
        self.asm.with_remedy(Remedy::Room, |asm| asm.require(fits));
        self.asm.store(at, 0, key);
        self.asm.set(offset_of!(Context, keys_at), after);
    }

    pub fn address_of(&mut self, tally: Tally, key: Int) -> Int {
        let (width, sides) = (i64::from(tally.kind.width), tally.kind.sides as i64);
        let offset = self.asm.times(key, width * sides);
        let offset = self.asm.plus(offset, width * (tally.side as i64 % sides));
        self.asm.plus(tally.cells, offset)
    }

    pub fn cell_at(&mut self, tally: Tally, key: Int) -> Int {
        let address = self.address_of(tally, key);
        self.asm.load_bytes(tally.kind.width, address, 0, Bounds::new(0, tally.kind.largest as i64))
    }

    fn wait_for(&mut self, is_solved: Int) {
        self.asm.with_remedy(Remedy::Waiting, |asm| asm.require(is_solved));
    }

    fn value_at(&mut self, tally: Tally, key: Int) -> Int {
        let cell = self.cell_at(tally, key);
        let is_solved = self.asm.less(KNOWN_CELL - 1, cell);
        self.wait_for(is_solved);
        self.asm.minus(cell, KNOWN_CELL).assuming(Bounds::NATURAL)
    }

    fn score_at(&mut self, tally: Tally, key: Int) -> Int {
        let folded = self.value_at(tally, key);
        let (size, is_negative) = (self.asm.shift_right(folded, 1), self.asm.and(folded, 1));
        let sign = self.asm.minus(0, is_negative);
        self.asm.xor(size, sign)
    }

    /// Counts a move, given as the body of its record.
    pub fn tally(&mut self, tally: Tally, tag: Tag, body: &[Int]) -> Flow {
        match (tally.kind.goal, tag, body) {
            (Goal::Score, Tag::Sum, &[key]) => self.tally(tally, Tag::Gain, &[0.into(), key]),
            (Goal::Score, Tag::Gain | Tag::Again, &[gain, key]) => {
                let after = if tag == Tag::Gain { tally.turned() } else { tally };
                let (gain, rest) = (self.asm.within(gain, SCORES), self.score_at(after, key));
                let lead =
                    if tag == Tag::Gain { self.asm.minus(gain, rest) } else { self.asm.plus(gain, rest) };
                let best = self.asm.max(self.word(FIRST), lead);
                self.set_word(FIRST, best);
                Ok(())
            }
            (_, Tag::Sum, &[key]) => {
                let cell = self.cell_at(tally.turned(), key);
                self.see(tally, cell, Some(key))
            }
            (Goal::Grundy, Tag::Sum, _) => {
                let value = body.iter().fold(0.into(), |xor: Int, &key| {
                    let value = self.value_at(tally, key);
                    self.asm.xor(xor, value)
                });
                self.see_value(tally, value)
            }
            (Goal::Outcome, Tag::Again | Tag::End, &[.., last]) => {
                let for_mover = if tag == Tag::End { last } else { self.value_at(tally, last) };
                let for_opponent = self.asm.minus(cell_of(Outcome::Win), for_mover);
                self.see(tally, for_opponent, None)
            }
            (Goal::Outcome, Tag::Ray, &[start, step, count]) => self.tally_ray(tally, [start, step, count]),
            _ => Err(self.refuse("a sweep cannot value this move")),
        }
    }

    /// Only the least cell along a ray matters to the winner, and neighbouring cells are read together.
    fn tally_ray(&mut self, tally: Tally, [start, step, count]: [Int; 3]) -> Flow {
        let (stride, is_long) = (self.asm.abs(step), self.asm.less(LANES - 1, count));
        let is_close = self.asm.equal(stride, 1);
        let is_scanned = self.asm.and(is_close, is_long);
        let key_at = |this: &mut Self, index| {
            let offset = this.asm.times(index, step);
            this.asm.plus(start, offset)
        };
        let read = |this: &mut Self, is_scanned: bool| {
            if !is_scanned {
                return this.nested("keys", |this| {
                    this.counted(count, &|this, index| {
                        let key = key_at(this, index);
                        this.tally(tally, Tag::Sum, &[key])
                    })
                });
            }
            let steps = this.asm.plus(count, -1);
            let last = key_at(this, steps);
            let lowest = this.asm.min(start, last);
            let address = this.address_of(tally, lowest);
            let cell = this.asm.least_byte(address, count, cell_of(Outcome::Win));
            this.see(tally, cell, None)
        };
        self.either(
            |this, yes, no| this.branch(is_scanned, yes, no),
            |this, is_scanned| read(this, is_scanned).map(|()| Val::None),
        )
        .map(drop)
    }

    pub fn tally_sum(&mut self, tally: Tally, count: Int, key: &dyn Fn(&mut Self, Int) -> Flow<Int>) -> Flow {
        if tally.kind.goal != Goal::Grundy {
            return Err(self.refuse("a sweep cannot value this move"));
        }
        let [value] = self.fold(count, [0.into()], |this, at, [xor]| {
            let value = key(this, at).map(|key| this.value_at(tally, key))?;
            Ok([this.asm.xor(xor, value)])
        })?;
        self.see_value(tally, value.assuming(Bounds::NATURAL))
    }

    /// A value whose cell is past the largest cannot change a mex whose cell is not.
    fn see_value(&mut self, tally: Tally, value: Int) -> Flow {
        let cell = self.asm.plus(value, KNOWN_CELL);
        let matters = self.asm.less(cell, tally.kind.largest as i64 + 1);
        self.when(matters, |this| {
            this.see(tally, cell.assuming(Bounds::new(0, tally.kind.largest as i64)), None)
        })
    }

    /// Counts a move to a position with this cell, which is solved unless it comes with its `key`. Whether
    /// it was is looked at once, at the end.
    fn see(&mut self, tally: Tally, cell: Int, key: Option<Int>) -> Flow {
        if tally.kind.goal != Goal::Outcome {
            return self.mark(tally, cell, key);
        }
        // Most moves that are looked at lead to a win for the other player, and those cost one test.
        let is_telling = self.asm.less(cell, cell_of(Outcome::Win));
        self.when(is_telling, |this| {
            this.asm.func.layout.set_cold(this.asm.block);
            this.mark(tally, cell, key)?;
            let wins = this.asm.equal(cell, cell_of(Outcome::Lose));
            let solved = if tally.kind.defers { Val::None } else { Val::int(cell_of(Outcome::Win)) };
            this.when(wins, |this| Err(this.jump_with(tally.solved, solved)))
        })?;
        // Only a game with a `result` tells having no move from having no good one.
        if self.brief.ending.is_some() || self.brief.misere {
            self.set_word(FIRST, (1 << cell_of(Outcome::Win)).into());
        }
        Ok(())
    }

    fn mark(&mut self, tally: Tally, cell: Int, key: Option<Int>) -> Flow {
        if tally.kind.defers {
            if let Some(key) = key {
                let is_open = self.asm.less(cell, KNOWN_CELL);
                self.when(is_open, |this| {
                    this.asm.func.layout.set_cold(this.asm.block);
                    this.leave_open(key);
                    Ok(())
                })?;
            }
            let mark = self.asm.plus(tally.marks, cell);
            self.asm.store_bytes(1, mark, 0, 1);
        } else if tally.uses_marks() {
            let offset = self.asm.times(cell, 4);
            let mark = self.asm.plus(tally.marks, offset);
            self.asm.store_bytes(4, mark, 0, tally.stamp);
        } else {
            // The first move is most often to the position just solved, so the others should not wait for it.
            let is_first = tally.kind.goal == Goal::Grundy && self.word(FIRST).constant() == Some(0);
            let (set, bit) = (if is_first { FIRST } else { SECOND }, self.asm.shift_up(1, cell));
            let seen = self.asm.or(self.word(set), bit);
            self.set_word(set, seen);
        }
        Ok(())
    }

    /// The position's cell, once all its moves are counted.
    pub fn conclude(&mut self, tally: Tally, arguments: &[Val]) -> Flow<Int> {
        let seen = self.asm.or(self.word(FIRST), self.word(SECOND));
        if tally.uses_marks() {
            return self.first_unmarked(tally);
        }
        if tally.kind.goal != Goal::Score {
            let unsolved = self.asm.and(seen, UNSOLVED);
            let is_solved = self.asm.equal(unsolved, 0);
            self.wait_for(is_solved);
        }
        if tally.kind.goal == Goal::Grundy {
            let absent = self.asm.xor(seen, !UNSOLVED);
            return Ok(self.asm.count_bits(Opcode::Ctz, absent));
        }
        let is_stuck = self.asm.equal(seen, if tally.kind.goal == Goal::Score { i64::MIN } else { 0 });
        let value = self.either(
            |this, yes, no| this.branch(is_stuck, yes, no),
            |this, is_stuck| {
                Ok(Val::Int(match (is_stuck, tally.kind.goal) {
                    (true, _) => this.ending(arguments)?,
                    (_, Goal::Score) => seen,
                    _ => {
                        let draws = this.asm.shift_right(seen, cell_of(Outcome::Draw));
                        this.asm.and(draws, 1)
                    }
                }))
            },
        )?;
        let mut value = value.whole().expect("it is a number");
        if tally.kind.goal == Goal::Score {
            let score = self.asm.within(value, SCORES);
            let (doubled, sign) = (self.asm.times(score, 2), self.asm.shift_right(score, 63));
            value = self.asm.xor(doubled, sign);
        }
        Ok(self.asm.plus(value, KNOWN_CELL))
    }

    fn first_unmarked(&mut self, tally: Tally) -> Flow<Int> {
        let is_marked = |this: &mut Self, cell: Int| {
            let offset = this.asm.times(cell, 4);
            let mark = this.asm.plus(tally.marks, offset);
            let stamp = this.asm.load_bytes(4, mark, 0, Bounds::NATURAL);
            this.asm.equal(stamp, tally.stamp)
        };
        for cell in 0..KNOWN_CELL {
            let is_unsolved = is_marked(self, cell.into());
            let is_solved = self.asm.equal(is_unsolved, 0);
            self.wait_for(is_solved);
        }
        let first = self.nested("mex", |this| {
            this.block(|this, found| {
                Err(this.looping(
                    [(KNOWN_CELL.into(), Bounds::new(0, tally.kind.largest as i64 + 1))],
                    |this, [cell]| {
                        let marked = is_marked(this, cell);
                        let is_free = this.asm.equal(marked, 0);
                        this.when(is_free, |this| Err(this.jump_with(found, Val::Int(cell))))?;
                        Ok([this.asm.plus(cell, 1)])
                    },
                ))
            })
        })?;
        Ok(first.whole().expect("it is a number"))
    }
}
