//! Integer arithmetic that knows each operand's bounds, and so which checks it can leave out.

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Opcode};

use super::Asm;
use super::int::Int;
use crate::abi::Bounds;

/// A factor and a shift that divide each number up to `most` by `divisor`, if the product fits a word. Cranelift's own
/// pair suits any number, and so takes a double product and a correction.
fn reciprocal(divisor: i64, most: i64) -> Option<(i64, i64)> {
    let (divisor, most) = (divisor as u128, most as u128);
    (0..u64::BITS).find_map(|shift| {
        let factor = (1_u128 << shift).div_ceil(divisor);
        let excess = factor * divisor - (1 << shift);
        // The product then errs by less than the least step of a true quotient.
        let is_exact = excess * most < 1 << shift;
        (is_exact && factor * most <= u64::MAX.into()).then_some((factor as i64, shift.into()))
    })
}

impl Asm {
    fn binary(&mut self, opcode: Opcode, a: impl Into<Int>, b: impl Into<Int>, bounds: Bounds) -> Int {
        if bounds.low == bounds.high {
            return bounds.low.into();
        }
        let (a, b) = (a.into(), b.into());
        if matches!(opcode, Opcode::Smin | Opcode::Smax) {
            self.note_decision(a, b);
        }
        let (a, b) = (self.ssa(a), self.ssa(b));
        let mut cursor = self.cursor();
        let (inst, dfg) = cursor.ins().Binary(opcode, I64, a, b);
        Int::from(dfg.first_result(inst)).assuming(bounds, self)
    }

    /// `opcodes` are the plain instruction and the one that reports overflow.
    fn arithmetic(
        &mut self,
        opcodes: [Opcode; 2],
        op: fn(i128, i128) -> i128,
        [a, b]: [Int; 2],
        checked: bool,
    ) -> Int {
        let neutral = Some(i64::from(opcodes[0] == Opcode::Imul));
        match a.bounds.corners(b.bounds, op) {
            _ if b.constant() == neutral => a,
            _ if a.constant() == neutral && opcodes[0] != Opcode::Isub => b,
            (bounds, true) => self.binary(opcodes[0], a, b, bounds),
            _ if !checked => self.binary(opcodes[0], a, b, Bounds::ALL),
            (bounds, false) => {
                let (a, b) = (self.ssa(a), self.ssa(b));
                let mut cursor = self.cursor();
                let (inst, dfg) = cursor.ins().Binary(opcodes[1], I64, a, b);
                let (result, overflow) = (dfg.inst_results(inst)[0], dfg.inst_results(inst)[1]);
                self.guard(overflow, false);
                Int::from(result).assuming(bounds, self)
            }
        }
    }

    fn sum(&mut self, operands: [Int; 2], checked: bool) -> Int {
        self.arithmetic([Opcode::Iadd, Opcode::SaddOverflow], |a, b| a + b, operands, checked)
    }

    fn difference(&mut self, operands: [Int; 2], checked: bool) -> Int {
        self.arithmetic([Opcode::Isub, Opcode::SsubOverflow], |a, b| a - b, operands, checked)
    }

    fn product(&mut self, operands: [Int; 2], checked: bool) -> Int {
        self.arithmetic([Opcode::Imul, Opcode::SmulOverflow], |a, b| a * b, operands, checked)
    }

    /// Python's `a + b`: it gives up on overflow, as do `checked_sub` and `checked_mul`.
    pub fn checked_add(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.sum([a.into(), b.into()], true)
    }

    pub fn checked_sub(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        let (a, b) = (a.into(), b.into());
        let difference = self.difference([a, b], true);
        if difference.low() < 0 && self.is_tested_at_most(b, a) {
            difference.assuming(Bounds::NATURAL, self)
        } else {
            difference
        }
    }

    pub fn checked_mul(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        let (a, b) = (a.into(), b.into());
        self.product([a, b], true).assuming(if a == b { Bounds::NATURAL } else { Bounds::ALL }, self)
    }

    /// The machine's `a + b`: it wraps, as do `wrapping_sub` and `wrapping_mul`.
    pub fn wrapping_add(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.sum([a.into(), b.into()], false)
    }

    pub fn wrapping_sub(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.difference([a.into(), b.into()], false)
    }

    pub fn wrapping_mul(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.product([a.into(), b.into()], false)
    }

    /// Python's `divmod`. The half that is not used costs nothing.
    pub fn divide(&mut self, a: Int, b: impl Into<Int>) -> (Int, Int) {
        let b = b.into();
        let nonzero = self.is_nonzero(b);
        self.require(nonzero);
        let b = if b.low() >= 0 { b.assuming(Bounds::new(1, i64::MAX), self) } else { b };
        if b.low() < 0 {
            let a = self.within(a, Bounds::new(-i64::MAX, i64::MAX));
            let size = a.low().abs().max(a.high().abs());
            let remainders = Bounds::new(b.low() + 1, b.high().max(1) - 1);
            return self.floor_divide(a, b, Bounds::new(-size, size), remainders);
        }
        let quotients = a.bounds.corners(b.bounds, i128::div_euclid).0;
        let remainders = Bounds::new(0, if a.low() >= 0 { a.high().min(b.high() - 1) } else { b.high() - 1 });
        let quotient = match b.constant() {
            _ if quotients.low == quotients.high => quotients.low.into(),
            Some(power) if power.count_ones() == 1 => {
                return (self.shift_right(a, i64::from(power.ilog2())), self.and(a, power - 1));
            }
            _ if a.low() < 0 => return self.floor_divide(a, b, quotients, remainders),
            Some(divisor) if let Some((factor, shift)) = reciprocal(divisor, a.high()) => {
                let scaled = self.binary(Opcode::Imul, a, factor, Bounds::ALL);
                self.binary(Opcode::Ushr, scaled, shift, quotients)
            }
            _ if (a.high() | b.high()) >> 32 == 0 => {
                let (a, b) = (self.ssa(a), self.ssa(b));
                let mut cursor = self.cursor();
                let (a, b) = (cursor.ins().ireduce(I32, a), cursor.ins().ireduce(I32, b));
                let quotient = cursor.ins().udiv(a, b);
                Int::from(cursor.ins().uextend(I64, quotient)).assuming(quotients, self)
            }
            _ => self.binary(Opcode::Udiv, a, b, quotients),
        };
        let whole = self.wrapping_mul(quotient, b);
        (quotient, self.wrapping_sub(a, whole).assuming(remainders, self))
    }

    fn floor_divide(&mut self, a: Int, b: Int, quotients: Bounds, remainders: Bounds) -> (Int, Int) {
        let truncated = match (a.constant(), b.constant()) {
            (Some(a), Some(b)) => (a / b).into(),
            _ => self.binary(Opcode::Sdiv, a, b, Bounds::ALL),
        };
        let whole = self.wrapping_mul(truncated, b);
        let rest = self.wrapping_sub(a, whole);
        let sign = self.shift_right(b, 63);
        let flipped = self.xor(rest, sign);
        let as_divisor = self.wrapping_sub(flipped, sign);
        let borrow = self.shift_right(as_divisor, 63);
        let back = self.and(b, borrow);
        (
            self.wrapping_add(truncated, borrow).assuming(quotients, self),
            self.wrapping_add(rest, back).assuming(remainders, self),
        )
    }

    fn bitwise(&mut self, opcode: Opcode, op: fn(i64, i64) -> i64, a: Int, b: Int) -> Int {
        let (spread, neutral) =
            (a.bounds.hull(b.bounds).spread(), if opcode == Opcode::Band { -1 } else { 0 });
        let bounds = match (a.constant(), b.constant()) {
            (Some(a), Some(b)) => Bounds::exactly(op(a, b)),
            (_, Some(n)) if n == neutral => return a,
            (Some(n), _) if n == neutral => return b,
            _ if opcode == Opcode::Band && (a.low() >= 0 || b.low() >= 0) => {
                let most = |x: Int| if x.low() >= 0 { x.high() } else { i64::MAX };
                Bounds::new(0, most(a).min(most(b)))
            }
            _ => Bounds::new(if a.low() >= 0 && b.low() >= 0 { 0 } else { !spread }, spread),
        };
        self.binary(opcode, a, b, bounds)
    }

    pub fn and(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.bitwise(Opcode::Band, |a, b| a & b, a.into(), b.into())
    }

    pub fn or(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.bitwise(Opcode::Bor, |a, b| a | b, a.into(), b.into())
    }

    pub fn xor(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        self.bitwise(Opcode::Bxor, |a, b| a ^ b, a.into(), b.into())
    }

    pub fn invert(&mut self, a: Int) -> Int {
        self.xor(a, -1).assuming(Bounds::new(!a.high(), !a.low()), self)
    }

    /// The machine's `a << count`, for a count from 0 to 63.
    pub fn wrapping_shl(&mut self, a: impl Into<Int>, count: impl Into<Int>) -> Int {
        let (a, count) = (a.into(), count.into().assuming(Bounds::new(0, 63), self));
        match a.bounds.corners(count.bounds, |a, count| a << count) {
            _ if count.constant() == Some(0) => a,
            (bounds, fits) => self.binary(Opcode::Ishl, a, count, if fits { bounds } else { Bounds::ALL }),
        }
    }

    /// The machine's `a >> count` with no sign, for a count from 0 to 63.
    pub fn unsigned_shr(&mut self, a: Int, count: impl Into<Int>) -> Int {
        if a.low() >= 0 {
            self.shift_right(a, count)
        } else {
            self.binary(Opcode::Ushr, a, count, Bounds::ALL)
        }
    }

    /// Python's `a << count`.
    pub fn checked_shl(&mut self, a: Int, count: Int) -> Int {
        let room = a.constant().map_or(63, |_| a.bounds.spread().leading_zeros() - 1);
        let count = self.within(count, Bounds::new(0, room.into()));
        let (shifted, (bounds, fits)) =
            (self.wrapping_shl(a, count), a.bounds.corners(count.bounds, |a, count| a << count));
        if !fits {
            let back = self.shift_right(shifted, count);
            let same = self.equal(back, a);
            self.require(same);
        }
        shifted.assuming(bounds, self)
    }

    /// Python's `a >> count`.
    pub fn shift_right(&mut self, a: impl Into<Int>, count: impl Into<Int>) -> Int {
        let (a, count) = (a.into(), self.within(count.into(), Bounds::NATURAL));
        let count = self.min(count, 63);
        let bounds = a.bounds.corners(count.bounds, |a, count| a >> count).0;
        if count.constant() == Some(0) { a } else { self.binary(Opcode::Sshr, a, count, bounds) }
    }

    pub fn min(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        match (a.into(), b.into()) {
            (a, b) | (b, a) if a.high() <= b.low() => a,
            (a, b) => self.binary(Opcode::Smin, a, b, a.bounds.corners(b.bounds, i128::min).0),
        }
    }

    pub fn max(&mut self, a: impl Into<Int>, b: impl Into<Int>) -> Int {
        match (a.into(), b.into()) {
            (a, b) | (b, a) if a.low() >= b.high() => a,
            (a, b) => self.binary(Opcode::Smax, a, b, a.bounds.corners(b.bounds, i128::max).0),
        }
    }

    pub fn abs(&mut self, a: Int) -> Int {
        if a.low() >= 0 {
            return a;
        }
        let negated = self.checked_sub(0, a);
        self.max(a, negated).assuming(Bounds::NATURAL, self)
    }

    pub fn count_ones(&mut self, a: Int) -> Int {
        self.count_bits(Opcode::Popcnt, a)
    }

    pub fn leading_zeros(&mut self, a: Int) -> Int {
        self.count_bits(Opcode::Clz, a)
    }

    pub fn trailing_zeros(&mut self, a: Int) -> Int {
        self.count_bits(Opcode::Ctz, a)
    }

    fn count_bits(&mut self, opcode: Opcode, a: Int) -> Int {
        let width = if a.low() >= 0 { 64 - i64::from(a.high().leading_zeros()) } else { 64 };
        let (count, bounds): (fn(i64) -> u32, _) = match opcode {
            Opcode::Popcnt => (i64::count_ones, Bounds::new(0, width)),
            Opcode::Clz => (i64::leading_zeros, Bounds::new(64 - width, 64)),
            _ => (i64::trailing_zeros, Bounds::new(0, 64)),
        };
        let Some(ssa) = a.ssa else { return i64::from(count(a.low())).into() };
        let mut cursor = self.cursor();
        let (inst, dfg) = cursor.ins().Unary(opcode, I64, ssa);
        Int::from(dfg.first_result(inst)).assuming(bounds, self)
    }
}

#[cfg(test)]
mod tests {
    use super::reciprocal;

    #[test]
    fn a_reciprocal_divides_every_number_that_it_is_for() {
        let (mut random, mut found) = (fastrand::Rng::with_seed(0), 0);
        for _ in 0..20_000 {
            let [divisor, most] = [(); 2].map(|()| 3 + (random.u64(..) >> random.u32(24..64)));
            let Some((factor, shift)) = reciprocal(divisor as i64, most as i64) else { continue };
            found += 1;
            // The error is greatest just below the last multiple.
            for n in [most, (most / divisor * divisor).saturating_sub(1), random.u64(..=most)] {
                assert_eq!((n * factor as u64) >> shift, n / divisor, "{n} / {divisor}");
            }
        }
        assert!(found > 10_000, "{found}");
    }
}
