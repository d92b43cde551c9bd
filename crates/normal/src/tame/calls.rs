//! Checks calls, by going through the function that is called.

use std::rc::Rc;

use grundy_interpreter::ir::{Expr, ExprKind, FunctionId, Span};
use grundy_interpreter::{Bound, Builtin, Closure, Object, is_mutating_method};

use super::{ALL, Check, Facts, Frame, Use, library};
use crate::scopes::Open;
use crate::tree::{At, is_starred};

/// The deepest nesting of calls and comprehensions that is followed.
const DEEPEST_CALL: usize = 12;

pub(super) type Keywords = [(Option<Rc<str>>, Expr)];

impl Check<'_, '_> {
    /// Checks the body of a function, and tells what holds of all that it returns or yields.
    pub(super) fn function(&mut self, id: FunctionId, returns: Use, yields: Use) -> Option<Facts> {
        if let Some(first) = self.frames.iter().position(|frame| frame.id == id) {
            self.findings.recursive.extend(self.frames[first..].iter().map(|frame| frame.open.function.span));
        }
        if self.frames.iter().any(|frame| (frame.id, frame.returns, frame.yields) == (id, returns, yields)) {
            return Some(Facts::UNKNOWN);
        }
        if self.frames.len() == DEEPEST_CALL {
            return None;
        }
        let open = self.scopes.function(id);
        let callers: Vec<_> = self.owned.extract_if(|&variable, _| open.owns(variable)).collect();
        self.frames.push(Frame { id, open: open.clone(), returns, yields, gives: Facts::SCALAR });
        self.block(&open.function.body)?;
        self.owned.retain(|&variable, _| !open.owns(variable));
        self.owned.extend(callers);
        self.frames.pop().map(|frame| frame.gives)
    }

    pub(super) fn defaults(&mut self, id: FunctionId, closure: &Closure) -> Option<()> {
        let open = self.scopes.function(id);
        for slot in 0..open.function.parameters.len() {
            if let Some(default) = closure.default(slot) {
                let facts = self.object(default)?;
                self.learn(open.variable(slot), facts);
            }
        }
        Some(())
    }

    /// Learns what a `partial` gives the function `id`.
    pub(super) fn bound_arguments(&mut self, id: FunctionId, bound: &Bound) -> Option<()> {
        let (open, at) = (self.scopes.function(id), At(Span::default()));
        let constant = |given: &Object| at.constant(given.clone());
        let arguments = Vec::from_iter(bound.arguments.iter().map(constant));
        let keywords =
            Vec::from_iter(bound.keywords.iter().map(|(name, given)| (Some(name.clone()), constant(given))));
        self.pass(&open, open.bind(&arguments, &keywords)?, arguments.iter().chain(values(&keywords)))
    }

    /// Learns what the parameters of `open` in these `slots` are `given`.
    fn pass<'e>(
        &mut self,
        open: &Open,
        slots: Vec<usize>,
        given: impl Iterator<Item = &'e Expr>,
    ) -> Option<()> {
        for (slot, argument) in slots.into_iter().zip(given) {
            let parameter = open.variable(slot);
            let facts = self.expression(argument, Use { unkept: self.unkept(parameter), drained: 0 })?;
            self.learn(parameter, facts);
        }
        Some(())
    }

    /// Opens a function of the program, which may be cached.
    pub(super) fn helper(&mut self, value: &Object) -> Option<FunctionId> {
        match value {
            Object::Cached(cached) => self.helper(&cached.function),
            Object::Function(closure) => {
                let id = self.scopes.open(closure)?;
                self.defaults(id, closure).map(|()| id)
            }
            _ => None,
        }
    }

    /// The result of a call, once the parameters are known.
    fn result(&mut self, id: FunctionId, usage: Use) -> Option<Facts> {
        let open = self.scopes.function(id);
        for (slot, parameter) in open.function.parameters.iter().enumerate() {
            if let Some(Expr { kind: ExprKind::Constant(Object::Bool(_)), .. }) = parameter.default {
                self.learn(open.variable(slot), Facts::BOOL);
            }
        }
        if open.function.is_generator {
            let yields = Use { unkept: 0, drained: usage.drained.checked_sub(1)? };
            self.function(id, Use::KEPT, yields).map(Facts::in_tuple)
        } else {
            self.function(id, Use { unkept: 0, ..usage }, Use::KEPT)
        }
    }

    /// The result of a call in which any parameter may get such a value.
    pub(super) fn call_with(&mut self, id: FunctionId, each: Facts, usage: Use) -> Option<Facts> {
        let open = self.scopes.function(id);
        for slot in 0..open.function.parameters.len() {
            self.learn(open.variable(slot), each);
        }
        self.result(id, usage)
    }

    pub(super) fn call(
        &mut self,
        callee: &Expr,
        arguments: &[Expr],
        keywords: &Keywords,
        usage: Use,
    ) -> Option<Facts> {
        if let Some(id) = self.scopes.nested(callee) {
            return self.call_function(id, arguments, keywords, usage);
        }
        match (self.scopes.value(callee), &callee.kind) {
            (Some(Object::Builtin(builtin)), _) => self.call_builtin(builtin, arguments, keywords, usage),
            (Some(function @ Object::Function(_)), _) => {
                let id = self.helper(&function)?;
                self.call_function(id, arguments, keywords, usage)
            }
            (Some(cached @ Object::Cached(_)), _) => {
                let id = self.helper(&cached)?;
                self.call_function(id, arguments, keywords, Use::KEPT).map(Facts::shared)
            }
            (Some(Object::Class(class)), _) if class.is_plain_record() => {
                self.make_record(&class, arguments, keywords)
            }
            (None, ExprKind::Attribute(of, name)) => {
                let built_in = self.call_method(of, name, arguments, keywords, usage)?;
                Some(built_in.or(self.call_members(of, name, arguments, keywords, usage)?))
            }
            _ => {
                // Whatever function it is was found harmless where it became a value.
                self.expression(callee, Use::KEPT)?;
                self.all(arguments.iter().chain(values(keywords)), Use::KEPT).map(|_| Facts::UNKNOWN)
            }
        }
    }

    pub(super) fn call_function(
        &mut self,
        id: FunctionId,
        arguments: &[Expr],
        keywords: &Keywords,
        usage: Use,
    ) -> Option<Facts> {
        let (open, given) = (self.scopes.function(id), arguments.iter().chain(values(keywords)));
        let Some(slots) = open.bind(arguments, keywords) else {
            let each = self.all(given, Use::KEPT)?;
            let is_packed = open.bind(&[], &[]).is_none();
            return self.call_with(id, if is_packed { each.in_list() } else { each }, usage);
        };
        self.pass(&open, slots, given)?;
        self.result(id, usage)
    }

    /// The result of a function that a built-in calls on such items.
    fn lend(&mut self, function: &Expr, items: Facts, usage: Use) -> Option<Facts> {
        let id = match (self.scopes.nested(function), self.scopes.value(function)) {
            (Some(id), _) => id,
            (_, Some(helper @ Object::Function(_))) => self.helper(&helper)?,
            _ => {
                self.expression(function, Use::KEPT)?;
                return Some(match self.scopes.builtin(function) {
                    Some(name) if library::gives_scalar(name) => scalar(name),
                    Some("tuple" | "grundy.Sum") => items.in_tuple(),
                    _ => Facts::UNKNOWN,
                });
            }
        };
        self.call_with(id, items, usage).map(Facts::shared)
    }

    /// Checks the keywords of a built-in that is given such values otherwise, and tells what holds of all.
    fn keywords(&mut self, keywords: &Keywords, mut given: Facts) -> Option<Facts> {
        for (name, value) in keywords {
            match name.as_deref() {
                Some("key") => self.lend(value, given, Use::KEPT).map(drop)?,
                Some("reverse") => self.expression(value, Use::READ).map(drop)?,
                _ => given = given.or(self.expression(value, Use::KEPT)?),
            }
        }
        Some(given)
    }

    fn call_builtin(
        &mut self,
        builtin: &Builtin,
        arguments: &[Expr],
        keywords: &Keywords,
        usage: Use,
    ) -> Option<Facts> {
        let name = builtin.name();
        let is_lazy = library::makes_iterator(name);
        if library::is_wild(name)
            || library::is_special(builtin.short_name())
            || is_lazy && usage.drained == 0
        {
            return None;
        }
        self.findings.has_odd_containers |= library::makes_odd_container(name);
        self.findings.loops_meet_lookalikes |= library::makes_floats(name);
        if builtin.mutates() {
            let (container, rest) = arguments.split_first()?;
            return self.call_mutator(container, rest, keywords, Use::KEPT);
        }
        let function = arguments.first().filter(|first| library::takes_function(name) && !is_starred(first));
        let mut given = Facts::SCALAR;
        for (place, argument) in arguments.iter().enumerate().skip(function.iter().len()) {
            let usage = self.use_of_argument(name, arguments, place);
            given = given.or(self.expression(argument, usage)?);
        }
        given = self.keywords(keywords, given)?.shared();
        if let Some(function) = function {
            let drained = if name == "map" { usage.drained - 1 } else { 0 };
            // `reduce` gives its function what that function has given.
            let items = if is_lazy { given.item() } else { Facts::UNKNOWN };
            let results = self.lend(function, items, Use { unkept: 0, drained })?;
            if library::maps(name) {
                return Some(if is_lazy { results.in_tuple() } else { Facts::UNKNOWN });
            }
        }
        Some(match name {
            "range" => Facts::SCALAR,
            _ if library::gives_scalar(name) => scalar(name),
            _ if library::gathers(name) => given.item().in_list(),
            "tuple" | "frozenset" => given.item().in_tuple(),
            "heapq.merge" => given.item().in_tuple(),
            "dict.fromkeys" if arguments.len() == 1 => given.item().in_tuple(),
            "min" | "max" | "sum" | "next" => given,
            "copy.copy" => Facts { fresh: 1, ..given },
            "copy.deepcopy" => Facts { fresh: ALL, ..given },
            "grundy.Sum" | "grundy.Gain" | "grundy.Again" | "grundy.Named" | "itertools.repeat" => {
                given.in_tuple()
            }
            "itertools.accumulate" => Facts::UNKNOWN,
            _ if is_lazy && function.iter().len() == usize::from(library::takes_function(name)) => {
                given.item().in_tuple().in_tuple()
            }
            _ => Facts::UNKNOWN,
        })
    }

    fn use_of_argument(&self, name: &str, arguments: &[Expr], place: usize) -> Use {
        let is_placed = !arguments[..place].iter().any(is_starred);
        let is_iterated = is_placed && library::iterates_over(name, place);
        match name {
            "itertools.chain.from_iterable" => Use { unkept: 1, drained: 2 },
            "map" if is_iterated && self.copies_rows(&arguments[0]) => Use { unkept: 2, drained: 1 },
            // With several arguments they give one of them.
            "min" | "max" if arguments.len() > 1 => Use::KEPT,
            "copy.copy" => Use::KEPT.copied(),
            _ if library::gives_scalar(name) || matches!(name, "range" | "copy.deepcopy") => {
                Use { drained: is_iterated.into(), ..Use::READ }
            }
            _ if is_iterated => Use::ITERATED,
            _ => Use::KEPT,
        }
    }

    fn copies_rows(&self, function: &Expr) -> bool {
        matches!(self.scopes.builtin(function), Some("tuple" | "list"))
            || matches!(&function.kind, ExprKind::Attribute(_, name) if &**name == "join")
    }

    fn call_method(
        &mut self,
        of: &Expr,
        name: &str,
        arguments: &[Expr],
        keywords: &Keywords,
        usage: Use,
    ) -> Option<Facts> {
        if library::is_special(name) {
            return None;
        }
        let each = if library::method_iterates(name) { Use::ITERATED } else { Use::KEPT };
        if is_mutating_method(name) {
            return self.call_mutator(of, arguments, keywords, each);
        }
        let is_kept_view = matches!(name, "keys" | "values" | "items") && usage.drained == 0;
        let receiver = self.expression(of, if is_kept_view { Use::KEPT } else { Use::KEPT.copied() })?;
        let given = self.all(arguments, each)?.or(receiver);
        let given = self.keywords(keywords, given)?;
        Some(match name {
            _ if library::makes_bools(name) => Facts::BOOL,
            "join" | "count" | "index" | "find" | "replace" | "bit_length" | "bit_count" => Facts::SCALAR,
            "copy" => Facts { fresh: 1, ..receiver },
            "split" => Facts::SCALAR.shared().in_list(),
            _ => given.in_list().shared(),
        })
    }

    fn call_mutator(
        &mut self,
        container: &Expr,
        arguments: &[Expr],
        keywords: &Keywords,
        each: Use,
    ) -> Option<Facts> {
        // It may hand out an item, or lend one to a key.
        let before = self.expression(container, Use::KEPT.copied())?;
        let given = self.all(arguments, each)?;
        let named = self.keywords(keywords, before.item())?;
        let given = if each == Use::ITERATED { given.item() } else { given };
        self.mutate(container, if keywords.is_empty() { given } else { given.or(named) })?;
        Some(before.or(given).shared())
    }
}

pub(super) fn values(keywords: &Keywords) -> impl Iterator<Item = &Expr> {
    keywords.iter().map(|(_, value)| value)
}

fn scalar(name: &str) -> Facts {
    if library::makes_bools(name) { Facts::BOOL } else { Facts::SCALAR }
}
