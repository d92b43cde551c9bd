//! Telling a game without end, such as a pile with no check against going below zero, from a large one.
//!
//! No test can be sure of that, so these are limits like any other. They only stop a search, and only one
//! whose positions have left far behind all that the input and the rules mention.

use grundy_core::{Stop, Value};
use grundy_interpreter::ir::{BinaryOp, Expr, ExprKind, Variable};
use grundy_interpreter::{Node, Object, Vm};

/// A position may have this many items, letters and bits, and so many times those of the largest input.
const FREE_SIZE: u64 = 1 << 15;
const GROWTH: u64 = 8;
/// One position in this many is measured.
const MEASURED: u64 = 1 << 10;
/// A number runs away if it has doubled so many times by small steps, over this many positions.
const DOUBLINGS: u32 = 8;
const PATIENCE: u64 = 1 << 24;

#[derive(Debug, Default)]
pub struct Runaway {
    largest_root: Measure,
    expanded: u64,
    /// How far small steps have taken a number, and how often they have doubled it.
    crept_to: u64,
    doublings: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Measure {
    /// Items, letters, and the bits of integers past a word.
    size: u64,
    /// The greatest absolute value of an integer within a word.
    magnitude: u64,
}

impl Measure {
    fn of(value: &Value) -> Self {
        match value {
            Value::Int(n) => Self { size: 1, magnitude: n.unsigned_abs() },
            Value::Big(n) => Self { size: n.bits(), magnitude: 0 },
            Value::Str(text) => Self { size: text.len() as u64, magnitude: 0 },
            _ => value.items().unwrap_or_default().iter().map(Self::of).fold(
                Self { size: 1, magnitude: 0 },
                |all, one| Self { size: all.size + one.size, magnitude: all.magnitude.max(one.magnitude) },
            ),
        }
    }
}

impl Runaway {
    pub fn note_root(&mut self, root: &Value) {
        let (largest, Measure { size, magnitude }) = (self.largest_root, Measure::of(root));
        self.largest_root =
            Measure { size: size.max(largest.size), magnitude: magnitude.max(largest.magnitude) };
    }

    /// Counts a position that is expanded, and fails if it has grown too large.
    #[inline]
    pub fn check_size(&mut self, position: impl FnOnce() -> Value) -> Result<(), Stop> {
        self.expanded += 1;
        let most = FREE_SIZE + GROWTH * self.largest_root.size;
        if self.expanded.is_multiple_of(MEASURED) && Measure::of(&position()).size > most {
            return Err(Stop::TooLarge(format!(
                "play seems to have no end: a position has grown past {most} items, letters or bits"
            )));
        }
        Ok(())
    }

    /// Notes a move that leaves the layout of keys, and fails if a number is running away.
    pub fn check_miss(&mut self, from: &Value, to: &Value, vm: &Vm) -> Result<(), Stop> {
        let [before, reached] = [from, to].map(|position| Measure::of(position).magnitude);
        if reached <= before || reached - before > reached >> 10 || reached / 3 < self.crept_to / 2 {
            return Ok(());
        }
        (self.crept_to, self.doublings) = (reached, self.doublings + 1);
        let is_far = || reached as f64 > 4.0 * largest_number(vm).max(self.largest_root.magnitude as f64);
        if self.doublings >= DOUBLINGS && self.expanded >= PATIENCE && is_far() {
            return Err(Stop::TooLarge(format!(
                "play seems to have no end: small steps have led to {:.60}, far beyond every number in the input and the rules",
                to.to_string()
            )));
        }
        Ok(())
    }
}

/// The largest number that the rules name or write out, as `5 * 10**7` does.
fn largest_number(vm: &Vm) -> f64 {
    let mut largest = 0.0_f64;
    for function in 0..vm.program().functions.len() {
        vm.program().walk(function, &mut |node| {
            if let Node::Expr(expr) = node {
                largest = largest.max(number(expr, vm, 4).unwrap_or(0.0).abs());
            }
        });
    }
    largest
}

fn number(expr: &Expr, vm: &Vm, depth: u32) -> Option<f64> {
    let of = |object: &Object| match object {
        Object::Float(x) => Some(x.get()),
        Object::Big(_) => Some(f64::MAX),
        _ => Some(object.as_int()? as f64),
    };
    match &expr.kind {
        ExprKind::Constant(object) => of(object),
        &ExprKind::Variable(Variable::Global(index)) => of(&vm.global(index)?),
        ExprKind::Binary(op, a, b) if depth > 0 => {
            let (a, b) = (number(a, vm, depth - 1)?, number(b, vm, depth - 1)?);
            match op {
                BinaryOp::Multiply => Some(a * b),
                BinaryOp::Power => Some(a.powf(b)),
                BinaryOp::ShiftLeft => Some(a * b.exp2()),
                _ => None,
            }
        }
        _ => None,
    }
}
