//! What the code so far shows about how two integers are related, which their bounds alone cannot.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstructionData, Opcode, Value};

use super::asm::Asm;
use super::int::{Bounds, Int};
use crate::runtime::FUEL;

impl Asm {
    /// The instruction that gives `value`, unless it is a block's parameter.
    pub fn made_by(&self, value: Value) -> Option<InstructionData> {
        self.func.dfg.value_def(value).inst().map(|inst| self.func.dfg.insts[inst])
    }

    /// Whether a branch just above has found `a <= b`, as in `if k <= n: yield n - k`.
    pub fn is_tested_at_most(&self, a: Int, b: Int) -> bool {
        let is = |word: Int, value| match (word.ssa(), self.made_by(value)) {
            (Some(own), Some(made @ InstructionData::Binary { .. })) => {
                self.made_by(own) == Some(made)
                    && self.func.dfg.value_def(own).num() == self.func.dfg.value_def(value).num()
            }
            (Some(own), _) => own == value,
            (None, made) => {
                matches!(made, Some(InstructionData::UnaryImm { opcode: Opcode::Iconst, imm }) if imm.bits() == word.low())
            }
        };
        let ways =
            std::iter::successors(self.ways_in.get(&self.block), |(before, _)| self.ways_in.get(before));
        ways.take(6).filter_map(|&(_, flag)| self.made_by(flag?)).any(|test| match test {
            InstructionData::IntCompare {
                cond: IntCC::SignedLessThan | IntCC::SignedLessThanOrEqual,
                args: [low, high],
                ..
            }
            | InstructionData::IntCompare {
                cond: IntCC::SignedGreaterThan | IntCC::SignedGreaterThanOrEqual,
                args: [high, low],
                ..
            } => is(a, low) && is(b, high),
            _ => false,
        })
    }

    /// All that a loop's variable can be, if it starts as `first`, is `now` in a turn, and adds a constant
    /// to get `next`. Each turn burns fuel, so there are only so many.
    pub fn reach_of_counter(&self, first: Int, now: Int, next: Int) -> Option<Bounds> {
        let InstructionData::Binary { opcode, args: [from, step] } = self.made_by(next.ssa()?)? else {
            return None;
        };
        let InstructionData::UnaryImm { imm: step, .. } =
            self.made_by(step).filter(|_| Some(from) == now.ssa())?
        else {
            return None;
        };
        let total = match opcode {
            Opcode::Iadd => step.bits().checked_mul(FUEL as i64)?,
            Opcode::Isub => step.bits().checked_mul(-(FUEL as i64))?,
            _ => return None,
        };
        Some(Bounds::new(first.low().checked_add(total.min(0))?, first.high().checked_add(total.max(0))?))
    }
}
