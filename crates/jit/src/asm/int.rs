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

impl From<bool> for Int {
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl Int {
    pub(super) fn new(ssa: Value, bounds: Bounds) -> Self {
        Self { ssa: Some(ssa), bounds: Bounds::ALL }.assuming(bounds)
    }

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

    /// The same word, known to lie within `bounds`. If it cannot, the code is unreachable, and any will do.
    pub fn assuming(self, bounds: Bounds) -> Self {
        let (low, high) = (self.low().max(bounds.low), self.high().min(bounds.high));
        match low.cmp(&high) {
            std::cmp::Ordering::Less => Self { bounds: Bounds::new(low, high), ..self },
            std::cmp::Ordering::Equal => low.into(),
            std::cmp::Ordering::Greater => bounds.low.into(),
        }
    }
}
