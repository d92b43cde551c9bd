//! How a command ends.

use std::io;

use crate::{Diagnostic, Error, Stop};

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
    /// Exit status 2.
    Bad(Diagnostic),
    /// Exit status 3. The session adds how far the work got, and what to try.
    Stopped(Stop),
    /// Standard output took no more. Errors with other files are [`Failure::Bad`], and name the file.
    Output(io::Error),
}

impl Failure {
    /// Bad arguments or input.
    pub(super) fn bad(cause: impl std::fmt::Display) -> Self {
        Self::Bad(cause.to_string().into())
    }

    /// Bad arguments or input, and what to do about it.
    pub(super) fn hinted(cause: impl std::fmt::Display, hint: impl std::fmt::Display) -> Self {
        Self::Bad(Diagnostic::new(cause.to_string()).with_hint(hint.to_string()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stopped(stop) => Self::Stopped(stop),
            Error::Rules(fault) => Self::Bad(fault),
            other => Self::bad(other),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Bad(fault)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
