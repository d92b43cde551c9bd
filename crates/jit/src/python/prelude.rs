//! The built-in functions and methods that are written in Python, to be inlined like the rules themselves.

use std::rc::Rc;

use grundy_interpreter::ir::ExprKind;
use grundy_keys::Sort;

use super::calls::Arguments;
use crate::abi::{Entry, Kind, Missing};
use crate::emit::{Closure, Emitter, Flow, Val};

pub const PRELUDE: &str = concat!(
    include_str!("prelude.py"),
    include_str!("strings.py"),
    include_str!("modules.py"),
    include_str!("collections.py")
);

impl Emitter<'_> {
    pub fn prelude_function(&mut self, name: &str) -> Option<Rc<Closure>> {
        let (program, &function) = (&self.prelude.program, self.prelude.functions.get(name)?);
        let defaults = program.functions[function].parameters.iter().map(|parameter| {
            Some(match &parameter.default.as_ref()?.kind {
                ExprKind::Constant(object) => self.constants.val(object),
                ExprKind::Display(..) => Val::row(Kind::Tuple, Vec::new()),
                _ => Val::Builtin("_absent".into()),
            })
        });
        Some(
            Closure {
                function,
                in_prelude: true,
                parent: None,
                defaults: defaults.collect(),
                is_global: false,
                captured: None,
            }
            .into(),
        )
    }

    /// Calls a function that the prelude has for the compiler's own use.
    pub fn helper<const N: usize>(&mut self, name: &str, arguments: [Val; N]) -> Flow<Val> {
        let closure = self.prelude_function(name).expect("the prelude has every helper");
        self.call(&Val::Closure(closure), Arguments::of(arguments))
    }

    /// Calls a method that is named by its type, as in `set.union(*sets)`, if the prelude has it.
    pub fn method_by_type(&mut self, name: &str, arguments: &Arguments) -> Flow<Option<Val>> {
        let Some((ty @ ("set" | "frozenset" | "str" | "list"), method)) = name.split_once('.') else {
            return Ok(None);
        };
        let mut rest = arguments.clone();
        let receiver = match &arguments.spread {
            _ if !rest.positional.is_empty() => rest.positional.remove(0),
            Some(all) => {
                let parts = self.helper("_first_and_rest", [all.clone()])?;
                let mut parts = self.unpack(parts, 2, None)?;
                rest.spread = parts.pop();
                parts.remove(0)
            }
            None => return Ok(None),
        };
        if self.types_of(&receiver).first() != Some(&ty) || method.starts_with('_') {
            return Ok(None);
        }
        self.prelude_method(&receiver, method, &rest)
    }

    /// The types whose methods `receiver` has, its own first.
    fn types_of(&self, receiver: &Val) -> &'static [&'static str] {
        match receiver.kind().filter(|_| !self.is_generic()) {
            Some(Kind::Tuple) => &["tuple"],
            Some(Kind::List(_)) => &["list", "tuple"],
            Some(Kind::Str) => &["str"],
            Some(Kind::FrozenSet) => &["frozenset"],
            Some(Kind::Set(_)) => &["set", "frozenset"],
            Some(Kind::Dict(Missing::Zero)) => &["Counter", "dict"],
            Some(Kind::Dict(_)) => &["dict"],
            Some(Kind::View(Entry::Key)) => &["keys"],
            Some(Kind::View(Entry::Value)) => &["values"],
            Some(Kind::View(Entry::Pair)) => &["items"],
            Some(Kind::Deque) => &["deque"],
            _ => &[],
        }
    }

    /// Calls the method `name` of `receiver`, if the prelude has it.
    pub fn prelude_method(&mut self, receiver: &Val, name: &str, arguments: &Arguments) -> Flow<Option<Val>> {
        let types = self.types_of(receiver);
        let Some(method) = types.iter().find_map(|ty| self.prelude_function(&format!("{ty}__{name}"))) else {
            return Ok(None);
        };
        let mut arguments = arguments.clone();
        if receiver.kind() == Some(Kind::Str) {
            // What may be `None` has been tested by now, as the methods of strings have little use for it.
            for argument in
                arguments.positional.iter_mut().filter(|argument| matches!(argument, Val::Maybe(..)))
            {
                *argument = self.opened(argument, Sort::Str);
            }
        }
        arguments.positional.insert(0, receiver.clone());
        self.try_call(&method, &arguments)
    }
}
