//! Sets as the bits of a word.

use std::sync::Arc;

use super::Ty;

/// What the bits of a mask stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Members {
    /// Their own places.
    Numbers,
    /// The cells `(row, column)` of a board with so many columns.
    Cells(u8),
    /// The items of the tuple that is the known object at this index, which have this type.
    Listed(usize, Arc<Ty>),
}
