//! What running the code has taught about the rules. It outlasts each compilation.

use grundy_interpreter::ir::{FunctionId, Span};
use hashbrown::{HashMap, HashSet};

use super::types::{CONSTANT, Site, Ty};

/// What would keep generated code from giving up at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Remedy {
    /// Nothing: the rules are at fault, or the position does not fit the keys.
    None,
    /// Leave this expression to the run time, which has integers of any size and every method.
    Generic(Span),
    /// Keep this site's sets sorted, since their members do not fit a mask.
    Sparse(Site),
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
    /// A sweep has met a position that is not solved.
    Waiting,
    /// A sweep has a value that its table cannot hold.
    TooLarge,
}

#[derive(Debug, Default)]
pub struct Lessons {
    pub generic: HashSet<Span>,
    pub sparse: HashSet<Site>,
    /// Sites whose lists or sets the interpreter keeps or changes, so that they must be its own.
    pub dynamic: HashSet<Site>,
    pub interpreted: HashMap<FunctionId, &'static str>,
    /// The types that the run time's operations have given.
    pub hints: HashMap<u64, Ty>,
    pub keeps_results: bool,
    /// The code was compiled before some operation had shown its type.
    is_premature: bool,
    /// How many lessons there have been.
    pub count: u64,
}

impl Lessons {
    /// Says whether the remedy was new.
    pub fn apply(&mut self, remedy: Remedy) -> bool {
        let is_new = match remedy {
            Remedy::Generic(span) => self.generic.insert(span),
            Remedy::Sparse(site) => self.sparse.insert(site),
            Remedy::Interpret(function, reason) => self.interpreted.insert(function, reason).is_none(),
            Remedy::KeepResults => {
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
            self.dynamic.clear();
            self.interpreted.clear();
        }
        std::mem::take(&mut self.is_premature)
    }

    pub fn make_dynamic(&mut self, site: Site) {
        if site != CONSTANT || !self.apply(Remedy::KeepResults) {
            self.count += u64::from(self.dynamic.insert(site));
        }
    }

    pub fn observe(&mut self, hint: u64, ty: &Ty) {
        self.is_premature |= !self.hints.contains_key(&hint);
        let known = self.hints.entry(hint).or_default();
        let joined = known.join(ty, &mut |_, _| {}).widened(known);
        if joined != *known {
            *known = joined;
            self.count += 1;
        }
    }
}
