//! What is known of an integer.

/// An interval, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const ALL: Self = Self::new(i64::MIN, i64::MAX);
    pub const NATURAL: Self = Self::new(0, i64::MAX);
    pub const BIT: Self = Self::new(0, 1);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn exactly(n: i64) -> Self {
        Self::new(n, n)
    }

    pub fn contains(self, n: i64) -> bool {
        (self.low..=self.high).contains(&n)
    }

    /// The least that hold all `numbers`, if there are any.
    pub fn of(numbers: impl IntoIterator<Item = i64>) -> Option<Self> {
        numbers.into_iter().map(Self::exactly).reduce(Self::hull)
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The hull of `op` at the four corners, cut to 64 bits, and whether nothing was cut.
    pub fn corners(self, other: Self, op: impl Fn(i128, i128) -> i128) -> (Self, bool) {
        let ends = |bounds: Self| [bounds.low, bounds.high].map(i128::from);
        let corners = ends(self).map(|a| ends(other).map(|b| op(a, b)));
        let (low, high) =
            corners.as_flattened().iter().fold((i128::MAX, i128::MIN), |(l, h), &n| (l.min(n), h.max(n)));
        let cut = |n: i128| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        (Self::new(cut(low), cut(high)), i128::from(cut(low)) == low && i128::from(cut(high)) == high)
    }

    /// All ones, up to the highest bit that any number within may differ from its sign in.
    pub fn spread(self) -> i64 {
        let bits = (self.low ^ self.low >> 63) | (self.high ^ self.high >> 63);
        i64::MAX >> (bits.leading_zeros() - 1)
    }
}
