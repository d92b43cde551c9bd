//! Six contest games, solved far beyond their limits.
