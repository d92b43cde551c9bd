//! Reading the table that a sweep fills.

use std::mem::offset_of;

use grundy_core::{KNOWN, Side, SweepKind};

use crate::abi::{Bounds, Context, Deopt};
use crate::asm::Int;
use crate::emit::Emitter;

pub const KNOWN_CELL: i64 = KNOWN as i64;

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

    /// The value of a position. The sweep waits if it has none yet.
    pub fn value_at(self, e: &mut Emitter, key: Int) -> Int {
        let cell = self.cell_at(e, key);
        let is_solved = e.asm.less(KNOWN_CELL - 1, cell);
        wait_for(e, is_solved);
        e.asm.wrapping_sub(cell, KNOWN_CELL).assuming(Bounds::NATURAL, &mut e.asm)
    }

    pub fn score_at(self, e: &mut Emitter, key: Int) -> Int {
        let folded = self.value_at(e, key);
        let (size, is_negative) = (e.asm.shift_right(folded, 1), e.asm.and(folded, 1));
        let sign = e.asm.wrapping_sub(0, is_negative);
        e.asm.xor(size, sign)
    }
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
