//! The words that generated code computes.

use cranelift_codegen::ir::Value;

use crate::abi::Bounds;

/// A word of generated code. One whose bounds meet is a constant, and has no instruction behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    pub(super) ssa: Option<Value>,
    pub(super) bounds: Bounds,
}

impl From<i64> for Int {
    fn from(n: i64) -> Self {
        Self { ssa: None, bounds: Bounds::exactly(n) }
    }
}

impl From<Value> for Int {
    fn from(ssa: Value) -> Self {
        Self { ssa: Some(ssa), bounds: Bounds::ALL }
    }
}

impl From<bool> for Int {
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl Int {
    pub fn of(n: usize) -> Self {
        (n as i64).into()
    }

    /// Whether the two come of one instruction, whatever is known of each, or are both constants.
    pub fn is_same(self, other: Self) -> bool {
        self.ssa == other.ssa
    }

    pub fn bounds(self) -> Bounds {
        self.bounds
    }

    pub fn low(self) -> i64 {
        self.bounds.low
    }

    pub fn high(self) -> i64 {
        self.bounds.high
    }

    pub fn constant(self) -> Option<i64> {
        self.ssa.is_none().then_some(self.bounds.low)
    }
}
