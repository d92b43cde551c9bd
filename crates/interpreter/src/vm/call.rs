//! Calls, and the binding of arguments to parameters.

use std::rc::Rc;

use super::frame::Frame;
use super::{Iter, Keyword, Scope, Vm, state};
use crate::bytecode::Code;
use crate::ir::{Function, ParameterKind};
use crate::{Builtin, Cached, Closure, DictKind, Object, Result, Table};

/// A cache with a `maxsize` is emptied when it holds this many results.
const BOUNDED_CACHE: usize = 1 << 22;

impl Vm {
    /// `callee(*arguments, **keywords)`.
    pub fn call(&mut self, callee: &Object, arguments: &[Object], keywords: &[Keyword]) -> Result<Object> {
        match callee {
            Object::Builtin(builtin) => builtin.call(self, arguments, keywords),
            Object::Function(function) => {
                let mut registers = function.code.frame();
                if keywords.is_empty() && function.code.plain_parameters == Some(arguments.len()) {
                    registers
                        .iter_mut()
                        .zip(arguments)
                        .for_each(|(slot, argument)| slot.assign(argument.copy()));
                } else {
                    bind(
                        &self.program.functions[function.id()],
                        function,
                        arguments,
                        keywords,
                        &mut registers,
                    )?;
                }
                self.enter(&function.code, function.scope.as_ref(), registers)
            }
            Object::Cached(cached) => self.call_cached(cached, arguments, keywords),
            Object::Bound(bound) => self.call_bound(bound, arguments, keywords),
            _ => self.call_object(callee, arguments, keywords),
        }
    }

    /// `receiver.name(*arguments, **keywords)`.
    pub fn call_method(
        &mut self,
        receiver: &Object,
        name: &str,
        arguments: &[Object],
        keywords: &[Keyword],
    ) -> Result<Object> {
        match Builtin::method_of(receiver, name) {
            Some(method) => {
                method.call(self, &[std::slice::from_ref(receiver), arguments].concat(), keywords)
            }
            None => {
                let callee = self.attribute(receiver, name)?;
                self.call(&callee, arguments, keywords)
            }
        }
    }

    /// `function(argument)`.
    pub(crate) fn apply(&mut self, function: &Object, argument: &Object) -> Result<Object> {
        self.call(function, std::slice::from_ref(argument), &[])
    }

    #[inline(never)]
    fn call_bound(
        &mut self,
        bound: &crate::Bound,
        arguments: &[Object],
        keywords: &[Keyword],
    ) -> Result<Object> {
        let kept = bound.keywords.iter().filter(|(name, _)| keywords.iter().all(|(given, _)| given != name));
        let keywords: Vec<Keyword> = kept.chain(keywords).cloned().collect();
        self.nested(|vm| vm.call(&bound.function, &[&bound.arguments, arguments].concat(), &keywords))
    }

    #[inline(never)]
    pub(super) fn call_cached(
        &mut self,
        cached: &Cached,
        arguments: &[Object],
        keywords: &[Keyword],
    ) -> Result<Object> {
        let key = cache_key(cached.typed, arguments, keywords);
        let results = cached.results.borrow();
        if let Some(result) =
            key.as_ref().map_or_else(|| results.get_tuple(arguments), |key| results.get(key))?
        {
            return Ok(result.copy());
        }
        drop(results);
        let result = match cached.function {
            Object::Function(_) => self.call(&cached.function, arguments, keywords)?,
            _ => self.nested(|vm| vm.call(&cached.function, arguments, keywords))?,
        };
        if cached.watch.is_state() {
            state::join(&result);
        }
        let mut results = cached.results.borrow_mut();
        if cached.bounded && results.len() >= BOUNDED_CACHE {
            results.clear();
        }
        results.insert(
            key.unwrap_or_else(|| Object::tuple(arguments.iter().map(Object::copy))),
            result.copy(),
        )?;
        Ok(result)
    }

    /// Calls `code`, whose parameters are in place in `registers`.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        code: &Rc<Code>,
        scope: Option<&Rc<Scope>>,
        mut registers: Box<[Object]>,
    ) -> Result<Object> {
        if code.is_generator || !code.cells.is_empty() {
            return self.enter_with_frame(code, scope.cloned(), registers);
        }
        let result = self.nested(|vm| vm.run(code, &mut registers, scope, &mut 0, None));
        code.recycle(registers);
        result
    }

    #[inline(never)]
    fn enter_with_frame(
        &mut self,
        code: &Rc<Code>,
        mut scope: Option<Rc<Scope>>,
        mut registers: Box<[Object]>,
    ) -> Result<Object> {
        if !code.cells.is_empty() {
            let cells = code.cells.iter().map(|&slot| std::mem::take(&mut registers[slot as usize]));
            scope = Some(Scope::new(cells, scope));
        }
        let mut frame = Frame { code: code.clone(), registers, scope, next: 0 };
        if code.is_generator { Ok(Iter::generator(frame)) } else { frame.resume(self, None) }
    }
}

/// The key for a call, unless that is just the tuple of its arguments. As in CPython, a lone integer or string
/// is its own key, so `f(1)` and `f(True)` are cached apart.
#[inline]
fn cache_key(typed: bool, arguments: &[Object], keywords: &[Keyword]) -> Option<Object> {
    Some(match (arguments, keywords, typed) {
        ([lone @ (Object::Int(_) | Object::Big(_) | Object::Str(_))], [], _) => lone.copy(),
        (_, [], false) => return None,
        _ => {
            let named =
                keywords.iter().flat_map(|(name, value)| [Object::Unbound, Object::str(name), value.clone()]);
            let given = arguments.iter().cloned().chain(named);
            let types = given.clone().filter(|_| typed).map(|value| Object::str(value.type_name()));
            Object::tuple(given.chain(types))
        }
    })
}

/// Fills the first of `registers` with a value for each parameter of `function`.
#[inline(never)]
fn bind(
    function: &Function,
    closure: &Closure,
    arguments: &[Object],
    keywords: &[Keyword],
    registers: &mut [Object],
) -> Result<()> {
    let slots = &mut registers[..function.parameters.len()];
    let name = &function.name;
    let mut rest = arguments.iter().cloned();
    for (slot, parameter) in slots.iter_mut().zip(&function.parameters) {
        *slot = match parameter.kind {
            ParameterKind::PositionalOnly | ParameterKind::Ordinary => rest.next().unwrap_or(Object::Unbound),
            ParameterKind::Rest => Object::tuple(&mut rest),
            ParameterKind::KeywordOnly => Object::Unbound,
            ParameterKind::KeywordRest => Object::dict(DictKind::Plain, Table::default()),
        };
    }
    if rest.len() > 0 {
        let (most, given) = (arguments.len() - rest.len(), arguments.len());
        let (s, were) = (if most == 1 { "" } else { "s" }, if given == 1 { "was" } else { "were" });
        fail!(TypeError, "{name}() takes {most} positional argument{s} but {given} {were} given");
    }
    let takes_any = function.parameters.last().is_some_and(|last| last.kind == ParameterKind::KeywordRest);
    for (keyword, value) in keywords {
        let by_name = |kind| matches!(kind, ParameterKind::Ordinary | ParameterKind::KeywordOnly);
        let slot = function
            .parameters
            .iter()
            .zip(&function.locals)
            .position(|(p, local)| by_name(p.kind) && local == keyword);
        match (slot, slots.last()) {
            (Some(slot), _) if matches!(slots[slot], Object::Unbound) => slots[slot] = value.clone(),
            (Some(_), _) => fail!(TypeError, "{name}() got multiple values for argument '{keyword}'"),
            (None, Some(Object::Dict(others))) if takes_any => {
                others.borrow_mut().insert(Object::str(keyword), value.clone())?
            }
            (None, _) => fail!(TypeError, "{name}() got an unexpected keyword argument '{keyword}'"),
        }
    }
    for (index, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| matches!(slot, Object::Unbound)) {
        let missing = || error!(TypeError, "{name}() is missing the argument '{}'", function.locals[index]);
        *slot = closure.default(index).ok_or_else(missing)?.clone();
    }
    Ok(())
}
