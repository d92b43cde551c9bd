//! Canonical forms and temperatures of partizan games.
