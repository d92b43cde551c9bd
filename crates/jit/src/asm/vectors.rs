//! Several cells of a table at a time, in the vectors that every supported processor has.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16, I16, I16X8, I32, I32X4, I64};
use cranelift_codegen::ir::{Endianness, InstBuilder, MemFlagsData, Type, Value};
use grundy_core::KNOWN;

use super::Asm;
use super::int::Int;
use crate::abi::Bounds;

/// The cells that are read at a time: for the winner, for sums and for scores.
pub const LANES: i64 = 16;
pub const PAIR_LANES: i64 = 8;
const SCORE_LANES: i64 = 8;
/// Scores and differences of points up to this size can be added in 32 bits.
pub const SMALL_SCORE: i64 = 1 << 29;

/// How the points of some moves differ from those of the move at the index `anchor`.
#[derive(Clone, Copy, Debug)]
pub struct Gains {
    /// As the 32-bit items at this address do.
    pub table: Option<Int>,
    /// And by this much for each step.
    pub slope: i64,
    pub anchor: Int,
}

impl Asm {
    fn load_lanes(&mut self, address: Int) -> Value {
        let address = self.ssa(address);
        self.cursor().ins().load(I8X16, MemFlagsData::new().with_notrap(), address, 0)
    }

    fn splat(&mut self, word: impl Into<Int>) -> Value {
        let word = self.ssa(word);
        let lane = self.cursor().ins().ireduce(I32, word);
        self.cursor().ins().splat(I32X4, lane)
    }

    /// A `vector` of the integers from the `index`th at `address` on, whose `width` in bytes is a lane's or half that.
    fn load_integers(&mut self, vector: Type, address: Int, index: Int, width: u32) -> Value {
        let offset = self.wrapping_mul(index, i64::from(width));
        let address = self.wrapping_add(address, offset);
        let (address, flags) = (self.ssa(address), MemFlagsData::new().with_notrap());
        match (vector, width) {
            (I16X8, 1) => self.cursor().ins().uload8x8(flags, address, 0),
            (I32X4, 2) => self.cursor().ins().uload16x4(flags, address, 0),
            _ => self.cursor().ins().load(vector, flags, address, 0),
        }
    }

    fn lanes_of(&mut self, vector: Value) -> [Int; 4] {
        [0, 1, 2, 3].map(|lane| {
            let lane = self.cursor().ins().extractlane(vector, lane);
            self.cursor().ins().sextend(I64, lane).into()
        })
    }

    /// For `count` moves to the cells of `width` bytes at `cells`, which are at least [`SCORE_LANES`]: the most that
    /// one gains over the anchor, less the score after it; and 1 if every cell has a small score, else 0.
    pub fn best_lead(&mut self, cells: Int, width: u32, count: Int, gains: Gains) -> (Int, Int) {
        let mut at_anchor = self.wrapping_mul(gains.anchor, gains.slope);
        if let Some(table) = gains.table {
            let offset = self.wrapping_mul(gains.anchor, 4);
            let address = self.wrapping_add(table, offset);
            let item = self.load_bytes(4, address, 0, Bounds::ALL);
            at_anchor = self.wrapping_add(at_anchor, item);
        }
        let [known, mut base, zero] =
            [(KNOWN as i64).into(), at_anchor, 0.into()].map(|word: Int| self.splat(word));
        for lane in 1..4 {
            let own = self.wrapping_add(at_anchor, -gains.slope * i64::from(lane));
            let own = self.ssa(own);
            let own = self.cursor().ins().ireduce(I32, own);
            base = self.cursor().ins().insertlane(base, own, lane);
        }
        // A cell that is not solved is below zero here, and so has the high bits.
        let take = |asm: &mut Self, [mut best, mut bits]: [Value; 2], first: Int| {
            for part in (0..SCORE_LANES).step_by(4) {
                let index = asm.wrapping_add(first, part);
                let cell = asm.load_integers(I32X4, cells, index, width);
                let mut points = gains.table.map_or(zero, |table| asm.load_integers(I32X4, table, index, 4));
                if gains.slope != 0 {
                    let more = asm.wrapping_mul(index, gains.slope);
                    let more = asm.splat(more);
                    points = asm.cursor().ins().iadd(points, more);
                }
                let [one, highest] = [1, 31].map(|count: i64| asm.ssa(count));
                let mut cursor = asm.cursor();
                let zigzag = cursor.ins().isub(cell, known);
                let (size, parity) = (cursor.ins().ushr(zigzag, one), cursor.ins().ishl(zigzag, highest));
                let sign = cursor.ins().sshr(parity, highest);
                let (score, gain) = (cursor.ins().bxor(size, sign), cursor.ins().isub(points, base));
                let lead = cursor.ins().isub(gain, score);
                (best, bits) = (cursor.ins().smax(best, lead), cursor.ins().bor(bits, zigzag));
            }
            [best, bits]
        };
        let (last, worst) = (self.wrapping_add(count, -SCORE_LANES), self.splat(i64::from(i32::MIN)));
        let state = take(self, [worst, zero], last);
        let [best, bits] = self.vector_loop(last, SCORE_LANES, I32X4, state, take);
        let best = self.lanes_of(best).into_iter().reduce(|a, b| self.max(a, b)).expect("there are four");
        let bits = self.lanes_of(bits).into_iter().fold(0.into(), |all: Int, one| self.or(all, one));
        (best, self.is_below(bits, 2 * SMALL_SCORE))
    }

    /// Folds vectors of type `ty` over the indices from 0 up to `end`, `step` apart.
    fn vector_loop<const N: usize>(
        &mut self,
        end: Int,
        step: i64,
        ty: Type,
        first: [Value; N],
        turn: impl Fn(&mut Self, [Value; N], Int) -> [Value; N],
    ) -> [Value; N] {
        let header = self.new_block();
        let pass = |asm: &mut Self, index: Int, state: [Value; N]| {
            let arguments: Vec<_> = [asm.ssa(index)].into_iter().chain(state).map(Into::into).collect();
            asm.cursor().ins().jump(header, &arguments);
        };
        pass(self, 0.into(), first);
        self.block = header;
        let index = self.parameter(header, Bounds::ALL);
        let state = first.map(|_| self.func.dfg.append_block_param(header, ty));
        let more = self.less(index, end);
        let [body, done] = self.fork(more);
        self.block = body;
        let (next, index) = (turn(self, state, index), self.wrapping_add(index, step));
        pass(self, index, next);
        self.block = done;
        state
    }

    /// The least of `count` bytes at `address`, which are at least [`LANES`] and below 128, or `most` if that is less.
    pub fn least_byte(&mut self, address: Int, count: Int, most: i64) -> Int {
        let lanes_at = |asm: &mut Self, index| {
            let address = asm.wrapping_add(address, index);
            asm.load_lanes(address)
        };
        let last = self.wrapping_add(count, -LANES);
        let first = lanes_at(self, last);
        let [least] = self.vector_loop(last, LANES, I8X16, [first], |asm, [least], index| {
            let lanes = lanes_at(asm, index);
            [asm.cursor().ins().umin(least, lanes)]
        });
        (1..=most).fold(most.into(), |byte, bound| {
            let mut cursor = self.cursor();
            let bound = cursor.ins().iconst(I8, bound);
            let bounds = cursor.ins().splat(I8X16, bound);
            let are_below = cursor.ins().icmp(IntCC::SignedLessThan, least, bounds);
            let any = cursor.ins().vany_true(are_below);
            let any = self.widen_flag(any);
            self.wrapping_sub(byte, any)
        })
    }
}

/// The cells of two runs of neighbouring keys, each from its lowest address.
#[derive(Clone, Copy, Debug)]
pub struct Pairs {
    pub cells: [Int; 2],
    /// The bytes in a cell: 1 or 2.
    pub width: u32,
    /// At least [`PAIR_LANES`].
    pub count: Int,
    /// The first of one run goes with the last of the other.
    pub are_opposed: bool,
}

impl Asm {
    /// Generates `visit` on the nim-sum of `rest` and the values of each pair, cut to the bits of `largest`. It may
    /// visit a pair twice. It gives 1 if every cell is solved, else 0.
    pub fn each_nim_sum(
        &mut self,
        pairs: Pairs,
        rest: Int,
        largest: i64,
        visit: impl Fn(&mut Self, Int),
    ) -> Int {
        let [known, rest, mask] = [(KNOWN as i64).into(), rest, largest.into()].map(|word: Int| {
            let word = self.ssa(word);
            let lane = self.cursor().ins().ireduce(I16, word);
            self.cursor().ins().splat(I16X8, lane)
        });
        let last = self.wrapping_add(pairs.count, -PAIR_LANES);
        let take = |asm: &mut Self, [least]: [Value; 1], index: Int| {
            let opposite = if pairs.are_opposed { asm.wrapping_sub(last, index) } else { index };
            let left = asm.load_integers(I16X8, pairs.cells[0], index, pairs.width);
            let right = asm.load_integers(I16X8, pairs.cells[1], opposite, pairs.width);
            let right = if pairs.are_opposed { asm.reverse_eight(right) } else { right };
            let mut cursor = asm.cursor();
            let [a, b] = [left, right].map(|cells| cursor.ins().isub(cells, known));
            let sums = [b, rest].into_iter().fold(a, |sum, part| cursor.ins().bxor(sum, part));
            let sums = cursor.ins().band(sums, mask);
            for lane in 0..PAIR_LANES as u8 {
                let sum = asm.cursor().ins().extractlane(sums, lane);
                let sum = Int::from(asm.cursor().ins().uextend(I64, sum));
                let sum = sum.assuming(Bounds::new(0, largest), asm);
                visit(asm, sum);
            }
            [[left, right].into_iter().fold(least, |least, cells| asm.cursor().ins().umin(least, cells))]
        };
        let least = take(self, [known], last);
        let [least] = self.vector_loop(last, PAIR_LANES, I16X8, least, take);
        let mut cursor = self.cursor();
        let are_solved = cursor.ins().icmp(IntCC::Equal, least, known);
        let all = cursor.ins().vall_true(are_solved);
        self.widen_flag(all)
    }

    fn reverse_eight(&mut self, lanes: Value) -> Value {
        let order: Vec<u8> = (0..PAIR_LANES as u8).rev().flat_map(|lane| [2 * lane, 2 * lane + 1]).collect();
        let order = self.func.dfg.immediates.push(order.into());
        let (mut cursor, flags) = (self.cursor(), MemFlagsData::new().with_endianness(Endianness::Little));
        let bytes = cursor.ins().bitcast(I8X16, flags, lanes);
        let reversed = cursor.ins().shuffle(bytes, bytes, order);
        cursor.ins().bitcast(I16X8, flags, reversed)
    }
}
