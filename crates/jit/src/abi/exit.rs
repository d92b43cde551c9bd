//! The ways in which generated code gives a position back to the interpreter.

use grundy_interpreter::ir::{FunctionId, Span};

/// A place where generated code can give up on a position, and what might stop that from happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exit {
    pub span: Span,
    pub deopt: Deopt,
}

/// What would keep generated code from giving up at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deopt {
    /// Nothing: the rules are at fault, or the position does not fit the keys.
    None,
    /// Leave this expression to the run time, which has integers of any size and every method.
    Generic(Span),
    /// Keep this expression's sets sorted, since their members do not fit a mask.
    Sparse(Span),
    /// Leave this function to the interpreter, for the reason given.
    Interpret(FunctionId, &'static str),
    /// Leave the lists that operations give with the interpreter, since the rules change them.
    KeepResults,
    /// Compile again: the run time has noted what it met.
    Relearn,
    /// The buffer of moves is full.
    Room,
    /// A loop has run so long that the limits must be looked at.
    Fuel,
    /// A descent has used its ration of turns.
    Rationed,
    /// A sweep has met a position that is not solved.
    Waiting,
    /// A sweep has a value that its table cannot hold.
    TooLarge,
    /// Checked code has found a fault of the compiler.
    FalseAssumption,
}
