//! What a search ends with.

use grundy_core::Value;

use crate::Formula;

/// How far a formula can be trusted, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// There is no formula.
    #[default]
    None,
    /// It has exceptions, or there were too few larger inputs to test it on, as where none passes a constant
    /// of the rules.
    Partial,
    /// It agrees with the search everywhere, on larger inputs too that played no part in choosing it.
    Tested,
    /// A theorem shows that it holds for every input of the domain that the notes state.
    Proved,
}

impl Status {
    /// `none`, `partial`, `tested` or `proved`.
    pub fn name(self) -> &'static str {
        ["none", "partial", "tested", "proved"][self as usize]
    }
}

/// An input on which a formula is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    /// The input.
    pub input: Value,
    /// What the search gives, coded as the formula's [`Target`](crate::Target) says.
    pub truth: i64,
    /// Whether the input was made up, and so may not be valid.
    pub probe: bool,
}

/// A formula with its evidence.
#[derive(Clone, Debug, Default)]
pub struct Guess {
    /// How far it can be trusted.
    pub status: Status,
    /// The formula, unless the status is [`Status::None`].
    pub formula: Option<Formula>,
    /// How many inputs played a part in choosing it.
    pub fitted: usize,
    /// How many other inputs it then got right.
    pub unseen: usize,
    /// The largest of those.
    pub largest: Option<Value>,
    /// The inputs that it gets wrong, small ones first.
    pub exceptions: Vec<Exception>,
    /// Sentences on the structure that the table shows, or on the proof.
    pub notes: Vec<String>,
}
