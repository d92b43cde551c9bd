//! What a table holds for one key.

/// The bits of the cell of the value 0, for generated code.
pub const KNOWN: u64 = 2;

/// A position's value, or else whether a search is inside the position.
///
/// ```text
/// bits   0         1      2         3         ...
///        UNKNOWN   OPEN   value 0   value 1   ...
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u64);

impl Cell {
    /// The position is not solved.
    pub const UNKNOWN: Self = Self(0);
    /// The search is inside the position: to meet it again is to repeat it.
    pub const OPEN: Self = Self(1);

    /// The cell of a position that is solved, and has `value`.
    #[inline(always)]
    pub const fn of(value: u64) -> Self {
        Self(KNOWN + value)
    }

    /// The value, if the position is solved.
    #[inline(always)]
    pub fn value(self) -> Option<u64> {
        self.0.checked_sub(KNOWN)
    }

    /// The value of a position that must be solved.
    #[inline(always)]
    pub fn solved_value(self) -> u64 {
        self.0 - KNOWN
    }

    /// Whether the position has a value.
    #[inline(always)]
    pub fn is_solved(self) -> bool {
        self.0 >= KNOWN
    }

    /// Whether every one of `cells` is solved with a value below 2^63. It takes no branch for each.
    #[inline(always)]
    pub(crate) fn all_solved(cells: &[Self]) -> bool {
        cells.iter().fold(0, |bits, cell| bits | cell.0.wrapping_sub(KNOWN)) >> 63 == 0
    }

    /// Whether this is one of `cells`. It takes no branch for each.
    #[inline(always)]
    pub(crate) fn is_among(self, cells: &[Self]) -> bool {
        cells.iter().fold(false, |any, &cell| any | (cell == self))
    }

    /// The cell as it is stored.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The cell that is stored as `bits`.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}
