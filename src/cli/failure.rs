//! How a command ends.

use std::io;

use grundy_inputs::Misread;

use crate::{Error, Stop};

/// What a command returns.
pub(super) type Exit = Result<Status, Failure>;

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// Exit status 0.
    Done = 0,
    /// Exit status 1: there is a counterexample, or no formula.
    Refuted = 1,
}

/// Why a command gave up.
#[derive(Debug)]
pub(super) enum Failure {
    /// Exit status 2. The text has no `error:` in front, and may end in a line that starts with `hint:`.
    Bad(String),
    /// Exit status 3. The session adds how far the work got, and what to try.
    Stopped(Stop),
    /// Standard output took no more. Errors with other files are [`Failure::Bad`], and name the file.
    Output(io::Error),
}

impl Failure {
    /// Bad arguments or input, and what to do about it.
    pub(super) fn hinted(cause: impl std::fmt::Display, hint: impl std::fmt::Display) -> Self {
        Self::Bad(format!("{cause}\nhint: {hint}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stop) => Self::Stopped(stop),
            other => Self::Bad(other.to_string()),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Misread> for Failure {
    fn from(misread: Misread) -> Self {
        Self::Bad(misread.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
