//! The functions of floats. Code gives up where a result is not finite, since Python may raise there.

use grundy_interpreter::ir::{BinaryOp, CompareOp};

use crate::abi::Kind;
use crate::asm::Int;
use crate::emit::{Emitter, Val};

type Real = fn(f64) -> f64;

const REAL: [(&str, Real); 9] = [
    ("math.log", f64::ln),
    ("math.log2", f64::log2),
    ("math.log10", f64::log10),
    ("math.exp", f64::exp),
    ("math.cbrt", f64::cbrt),
    ("math.sin", f64::sin),
    ("math.cos", f64::cos),
    ("math.tan", f64::tan),
    ("math.atan", f64::atan),
];

impl Emitter<'_> {
    /// The call of the function `name`, if it is one that works on floats and these are numbers.
    pub fn of_floats(&mut self, name: &str, arguments: &[Val]) -> Option<Val> {
        Some(match (name, arguments) {
            ("float", [x]) => Val::Float(self.float(x)?),
            ("abs" | "math.fabs", [x]) => Val::Float(self.float(x).map(|x| self.asm.and(x, i64::MAX))?),
            ("math.sqrt", [x]) => Val::Float(self.float(x).map(|x| self.asm.square_root(x))?),
            ("int" | "math.trunc", [x]) => Val::Int(self.float(x).map(|x| self.asm.truncate(x))?),
            ("round", [x]) => {
                let nearest = self.float(x).map(|x| self.asm.real(f64::round_ties_even, x))?;
                Val::Int(self.asm.truncate(nearest))
            }
            ("math.floor", [x]) => self.rounded(x, CompareOp::Greater, -1)?,
            ("math.ceil", [x]) => self.rounded(x, CompareOp::Less, 1)?,
            ("math.pow", [x, y]) => {
                let (x, y) = (self.float(x)?, self.float(y)?);
                Val::Float(self.asm.float_power(x, y))
            }
            ("math.log", [x, base]) => {
                let [x, base] = [self.float(x)?, self.float(base)?].map(|x| self.asm.real(f64::ln, x));
                Val::Float(self.asm.float_arithmetic(BinaryOp::Divide, x, base))
            }
            ("math.hypot", _) => self.norm(arguments.iter().map(Val::whole).collect::<Option<_>>()?),
            ("math.dist", [p, q]) if p.kind() == Some(Kind::Tuple) && q.kind() == p.kind() => {
                let (p, q) = p.numbers().zip(q.numbers()).filter(|(p, q)| p.len() == q.len())?;
                let mut sides = Vec::new();
                for (a, b) in p.into_iter().zip(q) {
                    let [a, b] = [a, b].map(|n| self.asm.within_floats(n));
                    sides.push(self.asm.checked_sub(a, b));
                }
                self.norm(sides)
            }
            (_, [x]) => {
                let &(_, function) = REAL.iter().find(|(known, _)| *known == name)?;
                Val::Float(self.float(x).map(|x| self.asm.real(function, x))?)
            }
            _ => return None,
        })
    }

    /// Whether the float with these `bits` is a whole number.
    pub fn is_whole(&mut self, bits: Int) -> Int {
        let whole = self.asm.truncate(bits);
        let back = self.asm.float_of(whole);
        self.asm.compare_floats(CompareOp::Equal, back, bits)
    }

    /// `int(number)`, and a `step` more if that is `beyond` it.
    fn rounded(&mut self, number: &Val, beyond: CompareOp, step: i64) -> Option<Val> {
        let x = self.float(number)?;
        let whole = self.asm.truncate(x);
        let back = self.asm.float_of(whole);
        let missed = self.asm.compare_floats(beyond, back, x);
        let correction = self.asm.wrapping_mul(missed, step);
        Some(Val::Int(self.asm.wrapping_add(whole, correction)))
    }

    /// The length of a vector of integers. The sum of their squares is exact, and so its root is rounded correctly.
    fn norm(&mut self, sides: Vec<Int>) -> Val {
        let mut sum = Int::from(0);
        for side in sides {
            let square = self.asm.checked_mul(side, side);
            sum = self.asm.checked_add(sum, square);
        }
        let sum = self.asm.float_of(sum);
        Val::Float(self.asm.square_root(sum))
    }
}
