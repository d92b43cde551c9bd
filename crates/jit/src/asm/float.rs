//! Floats, which are carried as their bits.

use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Opcode, Value};
use grundy_interpreter::ir::{BinaryOp, CompareOp};

use super::Asm;
use super::comparisons::conditions;
use super::int::Int;
use crate::abi::Bounds;

/// The integers that a float holds exactly.
const EXACT: Bounds = Bounds::new(-(1 << 53), 1 << 53);

pub fn float_bits(x: f64) -> Int {
    (x.to_bits() as i64).into()
}

impl Asm {
    fn as_float(&mut self, bits: Int) -> Value {
        let bits = self.ssa(bits);
        self.cursor().ins().bitcast(F64, MemFlagsData::new(), bits)
    }

    fn as_bits(&mut self, float: Value) -> Int {
        Int::from(self.cursor().ins().bitcast(I64, MemFlagsData::new(), float))
    }

    /// `n`, which a float must hold exactly.
    pub fn within_floats(&mut self, n: Int) -> Int {
        self.within(n, EXACT)
    }

    pub fn float_of(&mut self, n: Int) -> Int {
        let n = self.within_floats(n);
        let Some(n) = n.ssa else { return float_bits(n.low() as f64) };
        let float = self.cursor().ins().fcvt_from_sint(F64, n);
        self.as_bits(float)
    }

    /// Python's `int(x)`.
    pub fn truncate(&mut self, x: Int) -> Int {
        let size = self.and(x, i64::MAX);
        self.within(size, Bounds::new(0, float_bits(EXACT.high as f64).low()));
        let x = self.as_float(x);
        Int::from(self.cursor().ins().fcvt_to_sint_sat(I64, x)).assuming(EXACT, self)
    }

    /// Python's `+`, `-`, `*` or `/`.
    pub fn float_arithmetic(&mut self, op: BinaryOp, a: Int, b: Int) -> Int {
        let opcode = match op {
            BinaryOp::Add => Opcode::Fadd,
            BinaryOp::Subtract => Opcode::Fsub,
            BinaryOp::Multiply => Opcode::Fmul,
            BinaryOp::Divide => Opcode::Fdiv,
            _ => unreachable!("no instruction does that to floats"),
        };
        if op == BinaryOp::Divide {
            let size = self.and(b, i64::MAX);
            self.require(size);
        }
        let (a, b) = (self.as_float(a), self.as_float(b));
        let mut cursor = self.cursor();
        let (inst, dfg) = cursor.ins().Binary(opcode, F64, a, b);
        let result = dfg.first_result(inst);
        self.as_bits(result)
    }

    pub fn square_root(&mut self, x: Int) -> Int {
        self.within(x, Bounds::NATURAL);
        let x = self.as_float(x);
        let root = self.cursor().ins().sqrt(x);
        self.as_bits(root)
    }

    /// Python's `a ** b`, which raises where the result is not a finite float.
    pub fn float_power(&mut self, a: Int, b: Int) -> Int {
        let power = self.call(power_of_bits as *const (), &[a, b]);
        self.finite(power)
    }

    /// `function(x)`, which must be finite.
    pub fn real(&mut self, function: fn(f64) -> f64, x: Int) -> Int {
        let result = self.call(real_of_bits as *const (), &[(function as usize as i64).into(), x]);
        self.finite(result)
    }

    fn finite(&mut self, x: Int) -> Int {
        let size = self.and(x, i64::MAX);
        self.within(size, Bounds::new(0, float_bits(f64::MAX).low()));
        x
    }

    pub fn compare_floats(&mut self, op: CompareOp, a: Int, b: Int) -> Int {
        let (a, b) = (self.as_float(a), self.as_float(b));
        let flag = self.cursor().ins().fcmp(conditions(op).1, a, b);
        self.widen_flag(flag)
    }
}

extern "C" fn power_of_bits(a: u64, b: u64) -> u64 {
    f64::from_bits(a).powf(f64::from_bits(b)).to_bits()
}

#[allow(improper_ctypes_definitions, reason = "generated code only passes the function on")]
extern "C" fn real_of_bits(function: fn(f64) -> f64, x: u64) -> u64 {
    function(f64::from_bits(x)).to_bits()
}
