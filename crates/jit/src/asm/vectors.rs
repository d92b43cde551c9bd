//! Sixteen cells of a table at a time, in the vectors that every supported processor has.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};

use super::Asm;
use super::int::Int;
use crate::abi::Bounds;

pub const LANES: i64 = 16;

impl Asm {
    fn load_lanes(&mut self, address: Int) -> Value {
        let address = self.ssa(address);
        self.cursor().ins().load(I8X16, MemFlagsData::new().with_notrap(), address, 0)
    }

    /// The least of `count` bytes at `address`, which are at least [`LANES`] and below 128, or `most` if that is less.
    pub fn least_byte(&mut self, address: Int, count: Int, most: i64) -> Int {
        let end = self.wrapping_add(address, count);
        let last = self.wrapping_add(end, -LANES);
        let (first, lanes, header) = (self.ssa(address), self.load_lanes(last), self.new_block());
        self.cursor().ins().jump(header, &[first.into(), lanes.into()]);

        self.block = header;
        let (at, least) =
            (self.parameter(header, Bounds::ALL), self.func.dfg.append_block_param(header, I8X16));
        let more = self.less(at, last);
        let [body, done] = self.fork(more);

        self.block = body;
        let (lanes, next) = (self.load_lanes(at), self.wrapping_add(at, LANES));
        let (lesser, next) = (self.cursor().ins().umin(least, lanes), self.ssa(next));
        self.cursor().ins().jump(header, &[next.into(), lesser.into()]);

        self.block = done;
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
