//! Sets as the bits of a word.

/// The columns of the board whose cells are the members of a mask, or 0 if those are integers.
pub type Columns = u8;

/// A member of a mask, made of numbers of type `T`.
pub enum Member<T> {
    Number(T),
    /// The row and the column.
    Cell([T; 2]),
}

impl<T> Member<T> {
    /// What the bit at `place` stands for. `divide` gives a quotient and a remainder.
    pub fn at(columns: Columns, place: T, divide: impl FnOnce(T, i64) -> (T, T)) -> Self {
        if columns == 0 { Self::Number(place) } else { Self::Cell(divide(place, columns.into()).into()) }
    }
}
