//! What running the code has taught about the rules. It outlasts each compilation.

use grundy_interpreter::ir::{FunctionId, Span};
use hashbrown::{HashMap, HashSet};

use crate::abi::{Deopt, Site, Ty};

#[derive(Debug, Default)]
pub struct Profile {
    pub generic: HashSet<Span>,
    /// By their place in the rules, which is the same in the code of a search and in that of a sweep.
    pub sparse: HashSet<Span>,
    pub interpreted: HashMap<FunctionId, &'static str>,
    /// The types that the run time's operations have given.
    pub hints: HashMap<Site, Ty>,
    /// The lists that operations give, and those at module level, stay with the interpreter and are not copied.
    pub keeps_results: bool,
    pub keeps_constants: bool,
    /// The code was compiled before some operation had shown its type.
    is_premature: bool,
    /// How many lessons there have been.
    pub count: u64,
}

impl Profile {
    /// Says whether that was news.
    pub fn apply(&mut self, deopt: Deopt) -> bool {
        let is_new = match deopt {
            Deopt::Generic(span) => self.generic.insert(span),
            Deopt::Sparse(span) => self.sparse.insert(span),
            Deopt::Interpret(function, reason) => self.interpreted.insert(function, reason).is_none(),
            Deopt::KeepResults => {
                self.hints.retain(|_, ty| !ty.any(&|ty| ty.kind().is_some_and(|kind| kind.site().is_some())));
                !std::mem::replace(&mut self.keeps_results, true)
            }
            _ => false,
        };
        self.count += u64::from(is_new);
        is_new
    }

    /// Forgets what premature code taught, as knowing more types may avoid it all. Says whether it did.
    pub fn reconsider(&mut self) -> bool {
        if self.is_premature {
            self.generic.clear();
            self.sparse.clear();
            self.keeps_constants = false;
            self.interpreted.clear();
        }
        std::mem::take(&mut self.is_premature)
    }

    /// Copies fewer of the interpreter's lists, and says whether any were still being copied.
    pub fn copy_less(&mut self) -> bool {
        self.apply(Deopt::KeepResults) || !std::mem::replace(&mut self.keeps_constants, true)
    }

    pub fn observe(&mut self, hint: Site, ty: &Ty) {
        self.is_premature |= !self.hints.contains_key(&hint);
        let known = self.hints.entry(hint).or_default();
        let joined = known.join(ty, &mut |_, _| {}).widened(known);
        if joined != *known {
            *known = joined;
            self.count += 1;
        }
    }
}
