//! Assumptions, and the checked mode in which each is a guard.
//!
//! The guards are put in once the function is whole, so checked code has the same rays and the same unrolled
//! loops as the code that users run.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Inst, InstBuilder};
use grundy_interpreter::ir::Span;

use super::int::Int;
use super::{Asm, Block};
use crate::abi::{Bounds, Deopt, Exit};

/// What the code takes to hold, without a test.
#[derive(Clone, Copy, Debug)]
enum Claim {
    Within(Int, Bounds),
    Compares(IntCC, Int, Int),
}

#[derive(Debug)]
pub(super) struct Assumption {
    claim: Claim,
    /// It is made after this instruction, or else at the top of the block.
    after: Option<Inst>,
    block: Block,
    span: Span,
}

impl Int {
    /// The same word, which the caller knows to lie within `bounds` here. If it cannot, the code is
    /// unreachable, and any will do.
    pub fn assuming(self, bounds: Bounds, asm: &mut Asm) -> Self {
        if bounds.hull(self.bounds) != bounds {
            asm.assume(Claim::Within(self, bounds));
        }
        let (low, high) = (self.low().max(bounds.low), self.high().min(bounds.high));
        match low.cmp(&high) {
            std::cmp::Ordering::Less => Self { bounds: Bounds::new(low, high), ..self },
            std::cmp::Ordering::Equal => low.into(),
            std::cmp::Ordering::Greater => bounds.low.into(),
        }
    }
}

impl Asm {
    pub fn is_checked(&self) -> bool {
        self.assumptions.is_some()
    }

    fn assume(&mut self, claim: Claim) {
        if let Some(assumptions) = &mut self.assumptions {
            let after = self.func.layout.last_inst(self.block);
            assumptions.push(Assumption { claim, after, block: self.block, span: self.exit.span });
        }
    }

    /// A new parameter of `block`, which has no instructions yet.
    pub fn parameter(&mut self, block: Block, bounds: Bounds) -> Int {
        let (ssa, resumed) =
            (self.func.dfg.append_block_param(block, I64), std::mem::replace(&mut self.block, block));
        let parameter = Int::from(ssa).assuming(bounds, self);
        self.block = resumed;
        parameter
    }

    /// Notes that an item is read at `index` of `length` with no test.
    pub fn assume_inside(&mut self, index: Int, length: Int) {
        self.assume(Claim::Compares(IntCC::UnsignedLessThan, index, length));
    }

    pub fn assume_at_most(&mut self, a: Int, b: Int) {
        self.assume(Claim::Compares(IntCC::SignedLessThanOrEqual, a, b));
    }

    /// Makes a guard of each assumption. The later go first, so that the places of the earlier stay true.
    pub(super) fn guard_assumptions(&mut self) {
        for Assumption { claim, after, block, span } in self.assumptions.take().into_iter().flatten().rev() {
            let layout = &self.func.layout;
            let next = after.map_or(layout.first_inst(block), |inst| layout.next_inst(inst));
            let next = next.expect("every block ends with a jump");
            self.block = layout.inst_block(next).expect("it is in a block");
            let rest = self.func.dfg.make_block();
            self.func.layout.split_block(rest, next);

            let (condition, a, b) = match claim {
                Claim::Compares(condition, a, b) => (condition, self.ssa(a), self.ssa(b)),
                Claim::Within(_, Bounds { low, high }) if low > high => {
                    (IntCC::NotEqual, self.ssa(0), self.ssa(0))
                }
                Claim::Within(word, Bounds { low, high }) => {
                    let (word, least) = (self.ssa(word), self.ssa(low));
                    let offset = self.cursor().ins().isub(word, least);
                    (IntCC::UnsignedLessThanOrEqual, offset, self.ssa(high.wrapping_sub(low)))
                }
            };
            let holds = self.cursor().ins().icmp(condition, a, b);
            self.exit = Exit { span, deopt: Deopt::FalseAssumption };
            let fault = self.exit_block();
            self.cursor().ins().brif(holds, rest, &[], fault, &[]);
        }
    }
}
