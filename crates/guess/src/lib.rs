//! Finds the formula behind a game's table.
