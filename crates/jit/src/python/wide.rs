//! Integers past 64 bits. An expression becomes wide once it has overflowed, and so does what it feeds.

use grundy_interpreter::ir::{BinaryOp, CompareOp};

use crate::abi::{Bounds, LIMBS};
use crate::asm::Int;
use crate::emit::{Emitter, Val};
use crate::runtime::{self, WIDE_OPERATORS};

fn is_integer(val: &Val) -> bool {
    matches!(val, Val::Bool(_) | Val::Int(_) | Val::Wide(_))
}

impl Emitter<'_> {
    /// `a op b`, if they are integers and the result may be wide.
    pub fn wide_arithmetic(&mut self, op: BinaryOp, a: &Val, b: &Val) -> Option<Val> {
        let may_be_wide =
            |val: &Val| matches!(val, Val::Wide(_)) || (matches!(val, Val::Int(_)) && self.is_generic());
        (is_integer(a) && is_integer(b) && (may_be_wide(a) || may_be_wide(b))).then_some(())?;
        match (op, a, b) {
            (BinaryOp::Power, _, _) if *a == Val::int(2) => {
                return self.wide_arithmetic(BinaryOp::ShiftLeft, &Val::int(1), b);
            }
            (BinaryOp::And, &Val::Wide(address), &Val::Int(mask))
            | (BinaryOp::And, &Val::Int(mask), &Val::Wide(address))
                if mask.low() >= 0 =>
            {
                let lowest = self.asm.load(address, 1, Bounds::ALL);
                return Some(Val::Int(self.asm.and(lowest, mask)));
            }
            // A negative power is a float.
            (BinaryOp::Power, ..) if b.whole().is_none_or(|exponent| exponent.low() < 0) => return None,
            // It is not for their size that these have failed.
            (BinaryOp::FloorDivide | BinaryOp::Modulo, ..) if a.whole().and(b.whole()).is_some() => {
                return None;
            }
            _ => {}
        }
        let place = Int::of(WIDE_OPERATORS.iter().position(|&known| known == op)?);
        let words = [self.asm.context, place, self.as_wide(a)?, self.as_wide(b)?];
        let address = self.asm.call(runtime::wide_arithmetic as *const (), &words);
        self.asm.require(address);
        self.allocations += 1;
        Some(match b.whole().filter(|_| op == BinaryOp::Modulo) {
            Some(modulus) => {
                let remainders = Bounds::new(modulus.low().min(0), modulus.high().max(1) - 1);
                Val::Int(self.asm.load(address, 1, remainders))
            }
            None => Val::Wide(address),
        })
    }

    /// Compares two integers of which one is wide.
    pub fn wide_compare(&mut self, op: CompareOp, a: &Val, b: &Val) -> Option<Int> {
        (is_integer(a) && is_integer(b)).then_some(())?;
        let (a, b) = (self.as_wide(a)?, self.as_wide(b)?);
        let order = self.asm.call(runtime::wide_compare as *const (), &[a, b]);
        Some(self.asm.compare(op, order, 0))
    }

    /// A word that is nonzero if the wide integer is.
    pub fn wide_truth(&mut self, address: Int) -> Int {
        let (length, lowest) = (self.asm.load(address, 0, LIMBS), self.asm.load(address, 1, Bounds::ALL));
        let others = self.asm.wrapping_add(length, -1);
        self.asm.or(others, lowest)
    }

    /// `number >> place & 1`.
    pub fn wide_bit(&mut self, address: Int, place: Int) -> Int {
        let (place, length) = (self.asm.within(place, Bounds::NATURAL), self.asm.load(address, 0, LIMBS));
        let bits = self.asm.wrapping_mul(length, 64);
        let sign = self.asm.wrapping_add(bits, -1);
        let place = self.asm.min(place, sign);
        let (index, within) = self.asm.divide(place, 64);
        let limbs = self.asm.offset(address, index);
        let limb = self.asm.load(limbs, 1, Bounds::ALL);
        let shifted = self.asm.shift_right(limb, within);
        self.asm.and(shifted, 1)
    }

    /// `bit_length` or `bit_count`, of an integer that is not negative.
    pub fn wide_method(&mut self, address: Int, name: &str) -> Option<Int> {
        let function = match name {
            "bit_length" => runtime::wide_bit_length as *const (),
            "bit_count" => runtime::wide_bit_count as *const (),
            _ => return None,
        };
        let bits = self.asm.call(function, &[address]);
        Some(self.asm.within(bits, Bounds::new(0, 64 * LIMBS.high)))
    }
}
