//! Comparisons, which are folded where the operands' bounds decide them.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use grundy_interpreter::ir::CompareOp;

use super::Asm;
use super::int::Int;
use crate::abi::Bounds;

/// The conditions for a comparison of integers and of floats.
pub(super) fn conditions(op: CompareOp) -> (IntCC, FloatCC) {
    match op {
        CompareOp::Equal => (IntCC::Equal, FloatCC::Equal),
        CompareOp::NotEqual => (IntCC::NotEqual, FloatCC::NotEqual),
        CompareOp::Less => (IntCC::SignedLessThan, FloatCC::LessThan),
        CompareOp::LessOrEqual => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
        CompareOp::Greater => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
        CompareOp::GreaterOrEqual => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
        _ => unreachable!("`is` and `in` compare no numbers"),
    }
}

impl Asm {
    /// 1 if the comparison holds, else 0.
    fn test(&mut self, condition: IntCC, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        let (a, b) = (a.into(), b.into());
        let same = a.ssa == b.ssa && (a.ssa.is_some() || a.low() == b.low());
        let below = |a: Int, b: Int| {
            (a.high() < b.low()).then_some(true).or((same || a.low() >= b.high()).then_some(false))
        };
        let equal = same.then_some(true).or((a.high() < b.low() || b.high() < a.low()).then_some(false));
        let known = match condition {
            IntCC::Equal => equal,
            IntCC::NotEqual => equal.map(|equal| !equal),
            IntCC::SignedLessThan => below(a, b),
            IntCC::SignedGreaterThan => below(b, a),
            IntCC::SignedLessThanOrEqual => below(b, a).map(|above| !above),
            IntCC::SignedGreaterThanOrEqual => below(a, b).map(|below| !below),
            IntCC::UnsignedLessThan if a.low() >= 0 && b.low() >= 0 => below(a, b),
            _ => None,
        };
        known.map_or_else(
            || {
                self.note_comparison(condition, a, b);
                let (a, b) = (self.ssa(a), self.ssa(b));
                let flag = self.cursor().ins().icmp(condition, a, b);
                self.widen_flag(flag)
            },
            Int::from,
        )
    }

    pub(super) fn widen_flag(&mut self, flag: Value) -> Int {
        Int::from(self.cursor().ins().uextend(I64, flag)).assuming(Bounds::BIT, self)
    }

    pub fn less(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.test(IntCC::SignedLessThan, a, b)
    }

    pub fn equal(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.test(IntCC::Equal, a, b)
    }

    pub fn at_most(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.test(IntCC::SignedLessThanOrEqual, a, b)
    }

    /// Whether `a` is less than `b` when both are taken without sign, as an index is within a length.
    pub fn is_below(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.test(IntCC::UnsignedLessThan, a, b)
    }

    /// As [`is_below`](Self::is_below), or equal.
    pub fn is_not_above(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.test(IntCC::UnsignedLessThanOrEqual, a, b)
    }

    /// One of Python's six comparisons of numbers.
    pub fn compare(&mut self, op: CompareOp, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.test(conditions(op).0, a, b)
    }

    pub fn is_nonzero(&mut self, a: Int) -> Int {
        if a.bounds == Bounds::BIT { a } else { self.test(IntCC::NotEqual, a, 0) }
    }

    pub fn select(&mut self, condition: Int, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        let (a, b) = (a.into(), b.into());
        match condition.constant() {
            Some(0) => b,
            _ if a == b || condition.constant().is_some() => a,
            _ => {
                let (flag, yes, no) = (self.flag(condition), self.ssa(a), self.ssa(b));
                Int::from(self.cursor().ins().select(flag, yes, no)).assuming(a.bounds.hull(b.bounds), self)
            }
        }
    }

    /// Gives up unless `a` is within `bounds`.
    pub fn within(&mut self, a: Int, bounds: Bounds) -> Int {
        let holds = if a.low() >= bounds.low {
            self.test(IntCC::SignedLessThanOrEqual, a, bounds.high)
        } else if a.high() <= bounds.high || a.high() < bounds.low {
            self.test(IntCC::SignedGreaterThanOrEqual, a, bounds.low)
        } else {
            let offset = self.wrapping_sub(a, bounds.low);
            self.test(IntCC::UnsignedLessThanOrEqual, offset, bounds.high.wrapping_sub(bounds.low))
        };
        self.require(holds);
        a.assuming(bounds, self)
    }
}
