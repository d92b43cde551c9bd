//! A function that is chosen as the code runs, as in `pick = min if turn else max`. Each call of it is a branch.

use grundy_interpreter::Object;
use grundy_interpreter::ir::{Expr, ExprKind, Variable};

use super::calls::Arguments;
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val};

/// More functions than this are not inlined at one call.
const MOST_CHOICES: usize = 16;

pub fn is_function(object: &Object) -> bool {
    matches!(object, Object::Builtin(_) | Object::Function(_) | Object::Cached(_))
}

impl Emitter<'_> {
    pub fn is_callable(&self, val: &Val) -> bool {
        match *val {
            Val::Known(at) => is_function(self.constants.known(at)),
            _ => matches!(val, Val::Closure(_) | Val::Partial(_)),
        }
    }

    /// The one of `functions` at `index`, if that is what they are.
    pub fn one_of(&self, index: Int, functions: &[Val]) -> Option<Val> {
        let are_few = (1..=MOST_CHOICES).contains(&functions.len());
        (are_few && functions.iter().all(|val| self.is_callable(val))).then(|| match index.constant() {
            Some(at) => functions[at as usize].clone(),
            None => Val::OneOf(index, functions.into()),
        })
    }

    /// Whether `expr` gives a function, and takes no code.
    pub fn names_function(&self, expr: &Expr) -> bool {
        match expr.kind {
            _ if self.in_prelude() => false,
            ExprKind::Function(id) => {
                self.program.functions[id].parameters.iter().all(|own| own.default.is_none())
            }
            ExprKind::Variable(Variable::Global(index)) => {
                !self.program.globals[index as usize].reassigned
                    && self.vm.global(index).is_some_and(|object| is_function(&object))
            }
            _ => false,
        }
    }

    /// Calls the one of `functions` at `index`, which is not before the `first`.
    pub fn call_one_of(
        &mut self,
        first: usize,
        index: Int,
        functions: &[Val],
        arguments: &Arguments,
    ) -> Flow<Val> {
        let is_first =
            if first + 1 == functions.len() { true.into() } else { self.asm.equal(index, Int::of(first)) };
        let call = |this: &mut Self, is_first| {
            if is_first {
                this.nested(first, |this| this.call(&functions[first], arguments.clone()))
            } else {
                this.call_one_of(first + 1, index, functions, arguments)
            }
        };
        self.either(|this, yes, no| this.branch(is_first, yes, no), call)
    }
}
