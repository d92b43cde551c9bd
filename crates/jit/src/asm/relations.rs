//! What the code so far shows about how two integers are related, which their bounds alone cannot.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstructionData, Opcode, Value};
use hashbrown::HashMap;

use super::Asm;
use super::int::Int;
use crate::abi::{Bounds, FUEL};

/// Words that are made of more terms than this are not compared.
const MOST_TERMS: usize = 128;

impl Asm {
    /// The instruction that gives `value`, unless it is a block's parameter.
    pub(super) fn made_by(&self, value: Value) -> Option<InstructionData> {
        self.func.dfg.value_def(value).inst().map(|inst| self.func.dfg.insts[inst])
    }

    /// Notes that `a <= b`, wherever both are defined.
    pub fn note_at_most(&mut self, a: Int, b: Int) {
        self.ordered.extend(a.ssa.zip(b.ssa));
    }

    /// Whether `a <= b` follows from what was noted, as when the items of a sorted row are all capped.
    pub fn is_at_most(&self, a: Int, b: Int) -> bool {
        a.ssa.zip(b.ssa).is_some_and(|(a, b)| self.is_ordered(a, b, 2))
    }

    fn is_ordered(&self, a: Value, b: Value, steps: u32) -> bool {
        let operands = |value, wanted| match self.made_by(value) {
            Some(InstructionData::Binary { opcode, args }) if opcode == wanted && steps > 0 => Some(args),
            _ => None,
        };
        let (is_under, is_over) =
            (|x| self.is_ordered(x, b, steps - 1), |y| self.is_ordered(a, y, steps - 1));
        a == b
            || self.ordered.contains(&(a, b))
            || operands(b, Opcode::Smin).is_some_and(|both| both.into_iter().all(is_over))
            || operands(a, Opcode::Smax).is_some_and(|both| both.into_iter().all(is_under))
            || operands(a, Opcode::Smin).is_some_and(|either| either.into_iter().any(is_under))
            || operands(b, Opcode::Smax).is_some_and(|either| either.into_iter().any(is_over))
    }

    /// Whether a branch just above has found `a <= b`, as in `if k <= n: yield n - k`.
    pub fn is_tested_at_most(&self, a: Int, b: Int) -> bool {
        let is = |word: Int, value| match (word.ssa, self.made_by(value)) {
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

    /// `a - b`, if that is a constant since both are made by adding multiples of the same words.
    pub fn constant_gap(&self, a: Int, b: Int) -> Option<i64> {
        let (mut pending, mut atoms, mut gap) = (vec![(a.ssa?, 1_i64), (b.ssa?, -1)], HashMap::new(), 0_i64);
        for _ in 0..MOST_TERMS {
            let Some((value, times)) = pending.pop() else {
                return atoms.values().all(|&times| times == 0).then_some(gap);
            };
            let is_first_result = self.func.dfg.value_def(value).num() == 0;
            match self.made_by(value).filter(|_| is_first_result) {
                Some(InstructionData::UnaryImm { opcode: Opcode::Iconst, imm }) => {
                    gap = gap.wrapping_add(times.wrapping_mul(imm.bits()));
                }
                Some(InstructionData::Binary {
                    opcode: Opcode::Iadd | Opcode::SaddOverflow,
                    args: [x, y],
                }) => {
                    pending.extend([(x, times), (y, times)]);
                }
                Some(InstructionData::Binary {
                    opcode: Opcode::Isub | Opcode::SsubOverflow,
                    args: [x, y],
                }) => {
                    pending.extend([(x, times), (y, times.wrapping_neg())]);
                }
                Some(InstructionData::Binary { opcode: Opcode::Imul, args: [x, y] })
                    if let Some(factor) = self.constant_of(y) =>
                {
                    pending.push((x, times.wrapping_mul(factor)));
                }
                _ => {
                    let sum: &mut i64 = atoms.entry(value).or_default();
                    *sum = sum.wrapping_add(times);
                }
            }
        }
        None
    }

    /// All that a loop's variable can be, if it starts as `first`, is `now` in a turn, and adds a constant
    /// to get `next`. Each turn burns fuel, so there are only so many.
    pub fn reach_of_counter(&self, first: Int, now: Int, next: Int) -> Option<Bounds> {
        let InstructionData::Binary { opcode, args: [from, step] } = self.made_by(next.ssa?)? else {
            return None;
        };
        let InstructionData::UnaryImm { imm: step, .. } =
            self.made_by(step).filter(|_| Some(from) == now.ssa)?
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
