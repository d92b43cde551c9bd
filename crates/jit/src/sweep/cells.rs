//! Reading the table that a sweep fills.

use std::mem::offset_of;

use grundy_core::{Cell, Dense, KNOWN, OnUnsolved, Side, SweepKind, score_in};

use crate::abi::{Bounds, Context, Deopt};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, FUEL_LEFT, Flow, Val};

pub const KNOWN_CELL: i64 = KNOWN as i64;
/// Stands for the score after a move that is not solved. It outweighs any other, and so is looked for once, at the end.
pub const UNSOLVED_SCORE: i64 = 1 << 62;

/// The table of a sweep, as one player to move sees it.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    pub kind: SweepKind,
    pub side: Side,
    pub address: Int,
}

impl Cells {
    /// The same, to read the cells in which the other player is to move.
    pub fn turned(self) -> Self {
        Self { side: self.side.other(), ..self }
    }

    pub fn address_of(self, e: &mut Emitter, key: Int) -> Int {
        let (width, sides) = (i64::from(self.kind.width), self.kind.sides as i64);
        let offset = e.asm.wrapping_mul(key, width * sides);
        let offset = e.asm.wrapping_add(offset, width * (self.side as i64 % sides));
        e.asm.wrapping_add(self.address, offset)
    }

    pub fn cell_at(self, e: &mut Emitter, key: Int) -> Int {
        let address = self.address_of(e, key);
        e.asm.load_bytes(self.kind.width, address, 0, Bounds::new(0, self.kind.largest as i64))
    }

    pub fn store(self, e: &mut Emitter, key: Int, cell: Int) {
        if self.kind.is_sparse {
            let (run, _) = e.asm.divide(key, (Dense::RUN / self.kind.sides) as i64);
            let runs = e.asm.get(offset_of!(Context, runs));
            let flag = e.asm.wrapping_add(runs, run);
            let is_set = e.asm.load_bytes(1, flag, 0, Bounds::BIT);
            let is_new = e.asm.equal(is_set, 0);
            e.asm.seldom(is_new, |asm| asm.store_bytes(1, flag, 0, 1));
        }
        let address = self.address_of(e, key);
        e.asm.store_bytes(self.kind.width, address, 0, cell);
    }

    /// The cell that a move leads to. A descent solves it first, if it must.
    pub fn cell_after(self, e: &mut Emitter, key: Int) -> Flow<Int> {
        let cell = self.cell_at(e, key);
        if self.kind.on_unsolved != OnUnsolved::Descend {
            return Ok(cell);
        }
        let is_open = e.asm.less(cell, KNOWN_CELL);
        let solved = e.either(
            |e, yes, no| e.branch(is_open, yes, no),
            |e, is_open| {
                if !is_open {
                    return Ok(Val::Int(cell));
                }
                e.asm.make_cold(e.asm.block);
                let node = e.asm.wrapping_mul(key, self.kind.sides as i64);
                let node = e.asm.wrapping_add(node, self.side as i64 % self.kind.sides as i64);
                descend_to(e, node)?;
                Ok(Val::Int(self.cell_at(e, key)))
            },
        )?;
        let solved = solved.whole().expect("a cell is a number");
        Ok(solved.assuming(Bounds::new(KNOWN_CELL, self.kind.largest as i64), &mut e.asm))
    }

    /// The value of a position. The sweep waits if it has none yet.
    pub fn value_at(self, e: &mut Emitter, key: Int) -> Flow<Int> {
        let cell = self.cell_after(e, key)?;
        let is_solved = e.asm.less(KNOWN_CELL - 1, cell);
        wait_for(e, is_solved);
        Ok(e.asm.wrapping_sub(cell, KNOWN_CELL).assuming(Bounds::NATURAL, &mut e.asm))
    }

    /// So many `times` the score of a position, read from a table of every cell; or [`UNSOLVED_SCORE`]. There is
    /// none if cells are too wide for that.
    pub fn tabled_score_at(self, e: &mut Emitter, key: Int, times: i64) -> Flow<Option<Int>> {
        let scores = e.constants.made_once(("scores", times, self.kind.largest as i64), |_| {
            let score =
                |bits| if bits < KNOWN { UNSOLVED_SCORE } else { times * score_in(Cell::from_bits(bits)) };
            (self.kind.width <= 2).then(|| (0..=self.kind.largest).map(|bits| score(bits) as u64).collect())
        });
        let Some(scores) = scores else { return Ok(None) };
        let cell = self.cell_after(e, key)?;
        Ok(Some(e.asm.load(scores, cell, Bounds::new(-(self.kind.largest as i64), UNSOLVED_SCORE))))
    }

    pub fn score_at(self, e: &mut Emitter, key: Int) -> Flow<Int> {
        let folded = self.value_at(e, key)?;
        let (size, is_negative) = (e.asm.shift_right(folded, 1), e.asm.and(folded, 1));
        let sign = e.asm.wrapping_sub(0, is_negative);
        Ok(e.asm.xor(size, sign))
    }
}

pub fn cell_of_score(e: &mut Emitter, score: Int) -> Int {
    let (doubled, sign) = (e.asm.wrapping_mul(score, 2), e.asm.shift_right(score, 63));
    let folded = e.asm.xor(doubled, sign);
    e.asm.wrapping_add(folded, KNOWN_CELL)
}

pub fn wait_for(e: &mut Emitter, is_solved: Int) {
    e.asm.with_deopt(Deopt::Waiting, |asm| asm.require(is_solved));
}

/// Notes in the [`Ledger`] that a move leads to `key`, which is not solved yet.
pub fn leave_open(e: &mut Emitter, key: Int) {
    let (at, end) = (e.asm.get(offset_of!(Context, keys_at)), e.asm.get(offset_of!(Context, keys_end)));
    let (fits, after) = (e.asm.less(at, end), e.asm.offset(at, 1));
    e.asm.with_deopt(Deopt::Room, |asm| asm.require(fits));
    e.asm.store(at, 0, key);
    e.asm.set(offset_of!(Context, keys_at), after);
}

/// Takes the turns that this position has run so far from a descent's ration, and gives up if that is spent.
pub fn charge(e: &mut Emitter) {
    let (ration, fuel) = (e.asm.get(offset_of!(Context, ration)), e.asm.get(offset_of!(Context, fuel)));
    let turns = e.asm.wrapping_sub(fuel, e.word(FUEL_LEFT));
    let left = e.asm.wrapping_sub(ration, turns);
    e.asm.set(offset_of!(Context, ration), left);
    e.asm.with_deopt(Deopt::Rationed, |asm| asm.within(left, Bounds::NATURAL));
}

/// Has a descent call itself on `node`. Where that gives up, so does this call.
fn descend_to(e: &mut Emitter, node: Int) -> Flow {
    charge(e);
    let entry = e.asm.get(offset_of!(Context, entry));
    let status = e.asm.call_at(entry, &[e.asm.context, node]);
    e.when(status, |e| {
        e.asm.finish(status);
        Err(Cut::Dead)
    })
}
