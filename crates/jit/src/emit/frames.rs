//! Functions and generators, which exist only while code is generated, since calls are inlined.

use std::collections::BTreeMap;
use std::rc::Rc;

use grundy_interpreter::ir::{FunctionId, Span};

use super::flow::Label;
use super::val::Val;
use crate::abi::Site;

/// The values of some variables around a function, by their depths and slots.
pub type Captured = BTreeMap<(u32, u32), Val>;

#[derive(Clone, Debug, PartialEq)]
pub struct Closure {
    pub function: FunctionId,
    pub in_prelude: bool,
    pub parent: Option<Rc<Frame>>,
    /// One for each parameter.
    pub defaults: Vec<Option<Val>>,
    /// Whether the interpreter has it too, as it has every module-level function.
    pub is_global: bool,
    /// What it took from the functions that it was made in, which have ended.
    pub captured: Option<Rc<Captured>>,
}

/// One inlined call. Its variables follow a token at `base`.
#[derive(Debug)]
pub struct Frame {
    pub closure: Rc<Closure>,
    pub caller: Option<Rc<Frame>>,
    pub base: usize,
    pub serial: u64,
    /// How many labels there were before it.
    pub labels: usize,
    /// The same in every pass.
    pub name: Site,
    /// Each of its arguments that is a constant integer.
    pub constants: Vec<Option<i64>>,
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

/// A call of a generator function. It can be consumed once, while its token is among the variables.
#[derive(Debug)]
pub struct Generator {
    pub closure: Rc<Closure>,
    pub parameters: Vec<Val>,
    pub place: Place,
    pub token: usize,
    pub serial: u64,
}

impl PartialEq for Generator {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

/// Where in the rules code is being generated.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub frame: Option<Rc<Frame>>,
    /// The innermost expression or statement of the rule file itself.
    pub span: Span,
    /// The innermost expression or statement, which may be the prelude's.
    pub inner: Span,
    /// The module-level function that this code is part of.
    pub owner: FunctionId,
    /// There are none outside a `try`.
    pub handlers: Option<Rc<Handlers>>,
}

/// An error that generated code can catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    Index,
    Key,
    Value,
    ZeroDivision,
}

impl Fault {
    pub const ALL: [Self; 4] = [Self::Index, Self::Key, Self::Value, Self::ZeroDivision];

    pub fn name(self) -> &'static str {
        ["IndexError", "KeyError", "ValueError", "ZeroDivisionError"][self as usize]
    }
}

/// Where each [`Fault`] goes, if it is caught.
#[derive(Debug, Default)]
pub struct Handlers(pub [Option<Label>; Fault::ALL.len()]);
