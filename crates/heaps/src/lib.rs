//! Grundy sequences and periods of take-and-break games.
