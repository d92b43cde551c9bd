//! Calls. A function is inlined unless it is recursive, and a generator's consumer is inlined at each of its yields.

use std::rc::Rc;

use grundy_interpreter::ir::{Expr, ExprKind, Function, FunctionId, ParameterKind, Variable};
use grundy_interpreter::{Builtin, Object};

use super::statements::Scope;
use crate::abi::{Kind, Op, Ty};
use crate::emit::{Closure, Emitter, Flow, Frame, Generator, Place, Val, Visit};
use crate::infer::Access;

#[derive(Clone, Debug, Default)]
pub struct Arguments {
    pub positional: Vec<Val>,
    /// The arguments after those, as a tuple, where their number is not known.
    pub spread: Option<Val>,
    pub keywords: Vec<(Rc<str>, Val)>,
}

impl Arguments {
    pub fn of(positional: impl Into<Vec<Val>>) -> Self {
        Self { positional: positional.into(), ..Self::default() }
    }

    /// The arguments, if they are all positional and their number is known.
    pub fn plain(&self) -> Option<&[Val]> {
        (self.spread.is_none() && self.keywords.is_empty()).then_some(&self.positional)
    }

    pub fn values(&self) -> impl Iterator<Item = &Val> {
        self.positional.iter().chain(&self.spread).chain(self.keywords.iter().map(|(_, val)| val))
    }
}

/// Whether `val` refers to variables, which must then stay when the function that it came from returns.
fn refers_to_frames(val: &Val) -> bool {
    val.ty().is_none()
}

impl<'a> Emitter<'a> {
    pub fn function(&self, closure: &Closure) -> &'a Function {
        &(if closure.in_prelude { &self.prelude.program } else { self.program }).functions[closure.function]
    }

    /// The function `function`, defined here.
    pub fn closure(&mut self, function: FunctionId) -> Flow<Rc<Closure>> {
        let (in_prelude, parent) = (self.in_prelude(), self.place.frame.clone());
        let mut closure =
            Closure { function, in_prelude, parent, defaults: Vec::new(), is_global: false, captured: None };
        for parameter in &self.function(&closure).parameters {
            closure
                .defaults
                .push(parameter.default.as_ref().map(|default| self.expression(default)).transpose()?);
        }
        Ok(closure.into())
    }

    /// `callee` as a function that can be inlined.
    pub fn inlinable(&mut self, callee: &Val) -> Option<Rc<Closure>> {
        let function = match callee {
            Val::Closure(closure) => return Some(closure.clone()),
            &Val::Known(index) if let Object::Function(function) = self.constants.known(index) => {
                function.clone()
            }
            _ => return None,
        };
        if self.profile.interpreted.contains_key(&function.id()) {
            return None;
        }
        let mut captured = None;
        if function.captures() {
            let objects = self.vm.captured_by(&function)?.into_iter();
            captured = Some(Rc::new(objects.map(|(at, object)| (at, self.constants.val(&object))).collect()));
        }
        let parameters = 0..self.program.functions[function.id()].parameters.len();
        let defaults =
            parameters.map(|at| function.default(at).map(|default| self.constants.val(default))).collect();
        Some(
            Closure {
                function: function.id(),
                in_prelude: false,
                parent: None,
                defaults,
                is_global: true,
                captured,
            }
            .into(),
        )
    }

    pub fn call_expression(
        &mut self,
        callee: &'a Expr,
        arguments: &'a [Expr],
        keywords: &'a [(Option<Rc<str>>, Expr)],
    ) -> Flow<Val> {
        if let Some(count) = self.count_of_ones(callee, arguments)? {
            return Ok(count);
        }
        let method = match &callee.kind {
            ExprKind::Attribute(of, name) if let ExprKind::Variable(variable) = of.kind => {
                Some((variable, name))
            }
            _ => None,
        };
        let callee = match &callee.kind {
            ExprKind::Attribute(of, name) => match self.expression(of)? {
                Val::Known(index)
                    if matches!(self.constants.known(index), Object::Module(_) | Object::Builtin(_)) =>
                {
                    self.expression(callee)?
                }
                receiver => Val::Method(self.opened_object(receiver).into(), name.clone()),
            },
            _ => self.expression(callee)?,
        };
        let mut given = Arguments::default();
        if arguments.iter().any(|argument| matches!(argument.kind, ExprKind::Starred(_))) {
            let all = self.nested("arguments", |this| match arguments {
                [Expr { kind: ExprKind::Starred(items), .. }] => {
                    this.expression(items).and_then(|val| this.convert(Kind::Tuple, &val))
                }
                _ => this.gather(Kind::Tuple, &|this, visit| this.each_listed(arguments, visit)),
            })?;
            match self.row(&all) {
                Some(items) => given.positional = items,
                None => given.spread = Some(all),
            }
        } else {
            for (place, argument) in arguments.iter().enumerate() {
                let is_iterated = self.only_iterates(&callee, place, arguments.len());
                given.positional.push(if is_iterated {
                    self.iterable(argument)
                } else {
                    self.expression(argument)
                }?);
            }
        }
        for (name, value) in keywords {
            let Some(name) = name else { return Err(self.deoptimise("it spreads a dictionary")) };
            given.keywords.push((name.clone(), self.expression(value)?));
        }
        if let (Some((variable, name)), Some([member])) = (method, given.plain())
            && let Some(result) = self.change_mask(variable, name, member)?
        {
            return Ok(result);
        }
        self.call(&callee, given)
    }

    pub fn call(&mut self, callee: &Val, mut arguments: Arguments) -> Flow<Val> {
        if let Some(result) = self.call_with_objects(callee, &arguments)? {
            return Ok(result);
        }
        if let Some(result) = self.call_with_records(callee, &mut arguments)? {
            return Ok(result);
        }
        if let Some(result) = self.call_with_instances(callee, &arguments)? {
            return Ok(result);
        }
        if let Some(closure) = self.inlinable(callee) {
            // The arguments may be wrong, or be meant for `**keywords`.
            return self.try_call(&closure, &arguments)?.ok_or_else(|| {
                if closure.in_prelude {
                    self.retry_in_host()
                } else {
                    self.deoptimise("a call does not fit a plain function")
                }
            });
        }
        let builtin = match callee {
            Val::Method(receiver, name) => return self.call_method(receiver, name, arguments),
            Val::OneOf(index, functions) => return self.call_one_of(0, *index, functions, &arguments),
            Val::Builtin(name) => return self.builtin(name, &arguments)?.ok_or_else(|| self.retry_in_host()),
            &Val::Known(index) if let Object::Cached(cached) = self.constants.known(index).clone() => {
                match self.call_cached(&cached.function, &arguments)? {
                    Some(result) => return Ok(result),
                    None => None,
                }
            }
            &Val::Known(index) => self.constants.builtin(index),
            _ => None,
        };
        if let Some(builtin) = builtin.filter(|_| !self.is_generic())
            && let Some(result) = self.builtin(builtin.name(), &arguments)?
        {
            return Ok(result);
        }
        self.generic_call(callee, builtin, arguments)
    }

    /// Calls `closure`, unless the arguments do not suit it.
    pub fn try_call(&mut self, closure: &Rc<Closure>, arguments: &Arguments) -> Flow<Option<Val>> {
        let Some(parameters) = self.bind(closure, arguments)? else { return Ok(None) };
        if !self.function(closure).is_generator {
            if self.is_routine(closure) {
                return self.call_routine(closure, parameters).map(Some);
            }
            return self.inline(closure, parameters, None).map(Some);
        }
        let (token, serial) = self.push_token();
        let place = self.place.clone();
        Ok(Some(Val::Generator(
            Generator { closure: closure.clone(), parameters, place, token, serial }.into(),
        )))
    }

    /// The value of each parameter, unless the arguments do not suit the function.
    pub fn bind(&mut self, closure: &Closure, arguments: &Arguments) -> Flow<Option<Vec<Val>>> {
        let function = self.function(closure);
        let kinds = || function.parameters.iter().map(|parameter| parameter.kind);
        let named = kinds()
            .take_while(|kind| matches!(kind, ParameterKind::PositionalOnly | ParameterKind::Ordinary))
            .count();
        let has_rest = kinds().nth(named) == Some(ParameterKind::Rest);
        let (positional, rest) = match &arguments.spread {
            Some(all) if has_rest && named == arguments.positional.len() => {
                (arguments.positional.clone(), all.clone())
            }
            Some(_)
                if has_rest
                    || !arguments.positional.is_empty()
                    || closure.defaults.iter().take(named).any(Option::is_some) =>
            {
                return Ok(None);
            }
            Some(all) => (self.unpack(all.clone(), named, None)?, Val::None),
            None if arguments.positional.len() > named && !has_rest => return Ok(None),
            None => {
                let (positional, rest) = arguments.positional.split_at(named.min(arguments.positional.len()));
                (positional.to_vec(), Val::row(Kind::Tuple, rest.to_vec()))
            }
        };
        let mut slots: Vec<Option<Val>> = positional.into_iter().map(Some).collect();
        slots.resize(function.parameters.len(), None);
        if has_rest {
            slots[named] = Some(rest);
        }
        for (name, val) in &arguments.keywords {
            let takes = |(kind, local): (ParameterKind, &Rc<str>)| {
                local == name && matches!(kind, ParameterKind::Ordinary | ParameterKind::KeywordOnly)
            };
            match kinds().zip(&function.locals).position(takes) {
                Some(at) if slots[at].is_none() => slots[at] = Some(val.clone()),
                _ => return Ok(None),
            }
        }
        Ok(slots
            .into_iter()
            .zip(&closure.defaults)
            .map(|(given, default)| given.or_else(|| default.clone()))
            .collect())
    }

    /// Generates the body of `closure`. `consumer` takes what it yields, or each item of what it returns.
    pub fn inline(
        &mut self,
        closure: &Rc<Closure>,
        parameters: Vec<Val>,
        consumer: Option<Visit<'_, 'a>>,
    ) -> Flow<Val> {
        let (function, caller) = (self.function(closure), self.place.frame.clone());
        let constants = Vec::from_iter(parameters.iter().map(|val| val.whole()?.constant()));
        self.allow_inlining(closure, &constants)?;
        self.nested((self.place.inner, function.span), |this| {
            let (height, serial) = this.push_token();
            let name = this.call_site();
            for slot in 0..function.locals.len() as u32 {
                this.vars.push(this.unassigned(name.then(slot)));
            }
            let labels = this.labels();
            let frame = Some(
                Frame { closure: closure.clone(), caller, base: height, serial, labels, name, constants }
                    .into(),
            );
            let owner = if closure.is_global { closure.function } else { this.place.owner };
            let handlers = this.place.handlers.clone().filter(|_| closure.in_prelude || !this.in_prelude());
            let outer = this.enter_place(Place { frame, owner, handlers, ..this.place.clone() });
            let result = this.block(|this, returns| {
                for (slot, val) in (0..).zip(parameters) {
                    this.write(Variable::Local { depth: 0, slot }, val)?;
                }
                let scope = Scope { returns, consumer, is_generator: function.is_generator, in_loop: None };
                let body = |this: &mut Self| this.statements(&function.body, scope).map(|()| Val::None);
                if consumer.is_some() { body(this) } else { this.without_moves(body) }
            });
            this.enter_place(outer);
            if !result.as_ref().is_ok_and(refers_to_frames) {
                this.vars.truncate(height);
            }
            result
        })
    }

    pub fn use_up(&mut self, generator: &Generator) -> Flow {
        match self.vars.get_mut(generator.token) {
            Some(token) if *token == Val::Token(generator.serial) => *token = Val::Lost,
            _ => return Err(self.deoptimise("a generator is used more than once")),
        }
        Ok(())
    }

    /// Runs `generator`, with `visit` at each of its yields.
    pub fn consume(&mut self, generator: &Generator, visit: Visit<'_, 'a>) -> Flow {
        self.use_up(generator)?;
        if self.is_routine(&generator.closure) {
            return self.consume_at_once(generator, visit);
        }
        // An error is caught where the items are taken, but Python may work some out where the generator is made.
        let is_shared =
            |own: &Rc<_>| generator.place.handlers.as_ref().is_some_and(|made| Rc::ptr_eq(own, made));
        let handlers = self.place.handlers.clone().filter(|own| is_shared(own) && !self.in_prelude());
        let consumer = self.enter_place(Place { handlers, ..generator.place.clone() });
        let resumed = |this: &mut Self, item| {
            let producer = this.enter_place(consumer.clone());
            let flow = visit(this, item);
            this.enter_place(producer);
            flow
        };
        let flow = self.inline(&generator.closure, generator.parameters.clone(), Some(&resumed));
        self.enter_place(consumer);
        flow.map(drop)
    }

    /// Has the run time call `callee`, which may be a `builtin`.
    fn generic_call(&mut self, callee: &Val, builtin: Option<&Builtin>, arguments: Arguments) -> Flow<Val> {
        match (builtin, arguments.positional.first()) {
            (Some(builtin), Some(first)) if builtin.mutates() || builtin.name() == "next" => {
                self.allow_change(first)?
            }
            (Some(_), _) => {}
            (None, _) => self.meet_shared(),
        }
        let builtin = builtin.map(Builtin::name);
        let (op, vals) = self.lay_out(callee, None, builtin, arguments)?;
        let makes_new = [
            "list",
            "set",
            "dict",
            "sorted",
            "collections.Counter",
            "collections.defaultdict",
            "collections.deque",
        ];
        match callee {
            _ if builtin.is_some_and(|name| makes_new.contains(&name)) => self.generic_fresh(op, &vals),
            _ => self.generic(op, &vals),
        }
    }

    /// The operation and the operands for a call of `callee`, which may be a `builtin`, or of its `method`.
    /// Where that is known to use up a generator at once, it is given the items instead.
    pub fn lay_out(
        &mut self,
        callee: &Val,
        method: Option<Rc<str>>,
        builtin: Option<&str>,
        arguments: Arguments,
    ) -> Flow<(Op, Vec<Val>)> {
        let keywords = arguments.keywords.iter().map(|(name, _)| name.clone()).collect();
        let op = Op::Call { method, is_spread: arguments.spread.is_some(), keywords };
        let mut vals: Vec<Val> = [callee].into_iter().chain(arguments.values()).cloned().collect();
        let count = vals.len();
        for (index, val) in vals.iter_mut().enumerate() {
            if matches!(val, Val::Generator(_)) && Access::drains(&op, builtin, index, count) {
                *val = self.nested(index, |this| this.convert(Kind::Tuple, val))?;
            }
            if let Val::Method(text, name) = val.clone()
                && text.kind() == Some(Kind::Str)
            {
                *val = self.generic_as(Op::Attribute(name), &[Val::clone(&text)], Ty::Dyn)?;
            }
        }
        Ok((op, vals))
    }

    /// `bin(n).count("1")`, the usual way to count bits.
    fn count_of_ones(&mut self, callee: &'a Expr, arguments: &'a [Expr]) -> Flow<Option<Val>> {
        if let (
            ExprKind::Attribute(text, method),
            [Expr { kind: ExprKind::Constant(Object::Str(digit)), .. }],
        ) = (&callee.kind, arguments)
            && let ExprKind::Call { callee, arguments, keywords } = &text.kind
            && let ([number], []) = (&arguments[..], &keywords[..])
            && (&**method, &***digit) == ("count", "1")
            && !self.is_generic()
            && self.builtin_named_by(callee) == Some("bin")
        {
            let number = self.expression(number)?;
            let number = self.coerce_number(&number)?;
            return self.call_method(&number, &"bit_count".into(), Arguments::default()).map(Some);
        }
        Ok(None)
    }

    /// The built-in that `expr` stands for, if it is a name in the rule file that always does.
    pub fn builtin_named_by(&self, expr: &Expr) -> Option<&'static str> {
        let (&ExprKind::Variable(Variable::Global(name)), false) = (&expr.kind, self.in_prelude()) else {
            return None;
        };
        let Object::Builtin(builtin) = self.vm.global(name)? else { return None };
        (!self.program.globals[name as usize].reassigned).then(|| builtin.name())
    }

    fn coerce_number(&mut self, val: &Val) -> Flow<Val> {
        match val.whole() {
            Some(n) => Ok(Val::Int(n)),
            None if matches!(val, Val::Wide(_)) => Ok(val.clone()),
            None => self.generic_as(Op::Same, std::slice::from_ref(val), Ty::Dyn),
        }
    }
}
