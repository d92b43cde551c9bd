//! Compiles expressions.

use std::cell::Cell;
use std::rc::Rc;

use super::captures::{Consumer, consumption, delegation};
use super::{Compiler, Label, Op, Operand, Operands, Register, Sink, Site, built_in_name, push};
use crate::Object;
use crate::ir::{Bounds, Collection, Expr, ExprKind, FunctionId};

impl Expr {
    /// The tuple of `items`, if all are constants.
    pub(crate) fn constant_tuple(items: &[Self]) -> Option<Object> {
        let constants = items
            .iter()
            .map(|item| if let ExprKind::Constant(value) = &item.kind { Some(value.clone()) } else { None });
        constants.collect::<Option<Vec<_>>>().map(Object::tuple)
    }

    pub(super) fn is_starred(&self) -> bool {
        matches!(self.kind, ExprKind::Starred(_))
    }
}

impl Compiler<'_> {
    /// Evaluates `expr`, with no code at all for a constant or a bound variable.
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        match &expr.kind {
            ExprKind::Constant(value) => self.constant(value.clone()),
            ExprKind::Variable(variable) => {
                let outer = std::mem::replace(&mut self.span, expr.span);
                let operand = self.load(*variable);
                self.span = outer;
                operand
            }
            _ => self.copy_of(expr),
        }
    }

    /// Evaluates `expr` into a new temporary.
    pub(super) fn copy_of(&mut self, expr: &Expr) -> Register {
        let to = self.temporaries(1);
        self.compute(to, expr);
        to
    }

    pub(super) fn optional(&mut self, expr: Option<&Expr>, otherwise: Object) -> Operand {
        match expr {
            Some(expr) => self.operand(expr),
            None => self.constant(otherwise),
        }
    }

    pub(super) fn operands<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expr>) -> Operands {
        let operands: Vec<Operand> = expressions.into_iter().map(|expr| self.operand(expr)).collect();
        self.list(&operands)
    }

    pub(super) fn bounds(&mut self, bounds: &Bounds) -> Operands {
        let operands = bounds.each_ref().map(|bound| self.optional(bound.as_ref(), Object::None));
        self.list(&operands)
    }

    /// The arguments of `call`, if it calls this built-in function with plain ones.
    pub(super) fn arguments_of<'e>(&self, name: &str, call: &'e Expr) -> Option<&'e [Expr]> {
        let ExprKind::Call { callee, arguments, keywords } = &call.kind else { return None };
        let plain = keywords.is_empty() && !arguments.iter().any(Expr::is_starred);
        (plain && built_in_name(self.program, callee) == Some(name)).then_some(arguments)
    }

    /// Jumps to `target` if `test` has this truth.
    pub(super) fn branch(&mut self, test: &Expr, truth: bool, target: Label) {
        self.node(test.span, |this| {
            let skip = this.label();
            match &test.kind {
                ExprKind::Constant(value) if value.truth() != truth => {}
                ExprKind::Not(inner) => this.branch(inner, !truth, target),
                ExprKind::And(first, second) | ExprKind::Or(first, second) => {
                    let decisive = matches!(test.kind, ExprKind::Or(..));
                    this.branch(first, decisive, if decisive == truth { target } else { skip });
                    this.branch(second, truth, target);
                }
                ExprKind::Compare(first, rest) => {
                    let mut left = this.operand(first);
                    for (place, (op, next)) in rest.iter().enumerate() {
                        let (right, op) = (this.operand(next), *op);
                        let (truth, target) =
                            if truth && place + 1 < rest.len() { (false, skip) } else { (truth, target) };
                        this.emit(Op::JumpIfCompare { truth, op, left, right, target });
                        left = right;
                    }
                }
                _ => {
                    let test = this.operand(test);
                    this.emit(Op::JumpIf { truth, test, target });
                }
            }
            this.here(skip);
        });
    }

    /// Evaluates `expr` into `to`, which is written last, since the expression may read it.
    pub(super) fn compute(&mut self, to: Register, expr: &Expr) {
        self.node(expr.span, |this| {
            if let Some(op) = this.last_step(to, expr) {
                this.emit(op);
            }
        });
    }

    /// Compiles `expr`, but for the operation that writes `to` if there is just one.
    fn last_step(&mut self, to: Register, expr: &Expr) -> Option<Op> {
        Some(match &expr.kind {
            ExprKind::Constant(_) => Op::Move { to, from: self.operand(expr) },
            ExprKind::Variable(variable) => {
                self.load_into(to, *variable);
                return None;
            }
            ExprKind::Walrus(variable, value) => {
                let from = self.operand(value);
                self.store(*variable, from);
                Op::Move { to, from }
            }
            ExprKind::Unary(op, of) => Op::Unary { op: *op, to, of: self.operand(of) },
            ExprKind::Not(of) => Op::Not { to, of: self.operand(of) },
            ExprKind::Binary(op, left, right) => Op::Binary {
                op: *op,
                in_place: false,
                to,
                left: self.operand(left),
                right: self.operand(right),
            },
            ExprKind::And(first, second) | ExprKind::Or(first, second) => {
                let (from, end) = (self.copy_of(first), self.label());
                self.emit(Op::JumpIf {
                    truth: matches!(expr.kind, ExprKind::Or(..)),
                    test: from,
                    target: end,
                });
                self.compute(from, second);
                self.here(end);
                Op::Move { to, from }
            }
            ExprKind::Compare(left, rest) if let [(op, right)] = &rest[..] => {
                Op::Compare { op: *op, to, left: self.operand(left), right: self.operand(right) }
            }
            ExprKind::Compare(..) => {
                return self.truth_of(to, true, |this, holds| this.branch(expr, true, holds));
            }
            ExprKind::If { test, then, otherwise } => {
                let (other, end) = (self.label(), self.label());
                self.branch(test, false, other);
                self.compute(to, then);
                self.emit(Op::Jump { target: end });
                self.here(other);
                self.compute(to, otherwise);
                self.here(end);
                return None;
            }
            // Every frame holds its function's constants, so a table is made one constant.
            ExprKind::Display(kind, items)
                if items.len() > 8
                    && let Some(table) = Expr::constant_tuple(items) =>
            {
                let from = self.empty(*kind);
                let items = self.constant(table);
                self.emit(Op::Extend { to: from, items, keywords: false });
                Op::Move { to, from }
            }
            ExprKind::Display(kind, items) if !items.iter().any(Expr::is_starred) => {
                Op::Build { kind: *kind, to, items: self.operands(items) }
            }
            ExprKind::Display(Collection::Tuple, items) => {
                Op::ListToTuple { to, list: self.spread(Collection::List, items) }
            }
            ExprKind::Display(kind, items) => Op::Move { to, from: self.spread(*kind, items) },
            ExprKind::Dict(entries) => Op::Move { to, from: self.dictionary(entries) },
            ExprKind::Starred(_) => unreachable!("lowering allows a star only among items"),
            ExprKind::Item { of, index } => Op::Item { to, of: self.operand(of), index: self.operand(index) },
            ExprKind::Slice { of, bounds } => {
                Op::Slice { to, of: self.operand(of), bounds: self.bounds(bounds) }
            }
            ExprKind::Attribute(of, name) => {
                Op::Attribute { to, of: self.operand(of), name: push(&mut self.code.names, name.clone()) }
            }
            ExprKind::Call { .. } if let Some([of]) = self.arguments_of("len", expr) => {
                Op::Length { to, of: self.operand(of) }
            }
            ExprKind::Call { .. } if let Some([left, right]) = self.arguments_of("min", expr) => {
                Op::Extreme { is_max: false, to, left: self.operand(left), right: self.operand(right) }
            }
            ExprKind::Call { .. } if let Some([left, right]) = self.arguments_of("max", expr) => {
                Op::Extreme { is_max: true, to, left: self.operand(left), right: self.operand(right) }
            }
            ExprKind::Call { callee, arguments, keywords } => match consumption(self.program, expr) {
                Some((consumer, body, over)) => return self.consume(to, callee, consumer, body, over),
                None => self.call(to, callee, arguments, keywords),
            },
            ExprKind::Function(id) => {
                let parameters = &self.program.functions[*id].parameters;
                let defaults: Vec<Operand> =
                    parameters.iter().map(|p| self.optional(p.default.as_ref(), Object::Unbound)).collect();
                Op::Function { to, id: *id as u32, defaults: self.list(&defaults) }
            }
            ExprKind::Comprehension { into: None, body, over } => {
                Op::Generator { to, id: *body as u32, over: self.operand(over) }
            }
            ExprKind::Comprehension { into: Some(kind), body, over } => {
                Op::Move { to, from: self.gather(*kind, *body, over) }
            }
            ExprKind::Join(parts) => Op::Join { to, parts: self.operands(parts) },
            ExprKind::Formatted { value, conversion, spec } => Op::Format {
                conversion: conversion.map(|letter| letter as u8),
                to,
                value: self.operand(value),
                spec: self.optional(spec.as_deref(), Object::str("")),
            },
            ExprKind::Yield(value) => {
                let value = self.optional(value.as_deref(), Object::None);
                self.emit(Op::Yield { value });
                Op::Move { to, from: self.constant(Object::None) }
            }
            ExprKind::YieldFrom(_) if let Some((body, over)) = delegation(expr) => {
                self.comprehension(Sink::Yield, body, over);
                Op::Move { to, from: self.constant(Object::None) }
            }
            ExprKind::YieldFrom(items) => Op::Returned { to, state: self.yield_from(items) },
        })
    }

    /// Sets `to` to `truth` if `test` jumps to its label, and to the opposite if not.
    fn truth_of(&mut self, to: Register, truth: bool, test: impl FnOnce(&mut Self, Label)) -> Option<Op> {
        let (jumped, end) = (self.label(), self.label());
        test(self, jumped);
        let [from, otherwise] = [truth, !truth].map(|truth| self.constant(truth.into()));
        self.emit(Op::Move { to, from: otherwise });
        self.emit(Op::Jump { target: end });
        self.here(jumped);
        self.emit(Op::Move { to, from });
        self.here(end);
        None
    }

    fn empty(&mut self, kind: Collection) -> Register {
        let (to, items) = (self.temporaries(1), self.list(&[]));
        self.emit(Op::Build { kind, to, items });
        to
    }

    /// Builds a list or a set from items of which some may be starred.
    fn spread(&mut self, kind: Collection, items: &[Expr]) -> Register {
        let to = self.empty(kind);
        for item in items {
            self.node(item.span, |this| {
                let op = match &item.kind {
                    ExprKind::Starred(items) => {
                        Op::Extend { to, items: this.operand(items), keywords: false }
                    }
                    _ => Op::Add { to, item: this.operand(item) },
                };
                this.emit(op);
            });
        }
        to
    }

    fn dictionary(&mut self, entries: &[(Option<Expr>, Expr)]) -> Register {
        let of = self.empty(Collection::Dict);
        for (key, value) in entries {
            self.node(key.as_ref().unwrap_or(value).span, |this| {
                let op = match key {
                    Some(key) => Op::SetItem { of, index: this.operand(key), from: this.operand(value) },
                    None => Op::Extend { to: of, items: this.operand(value), keywords: false },
                };
                this.emit(op);
            });
        }
        of
    }

    fn call(
        &mut self,
        to: Register,
        callee: &Expr,
        arguments: &[Expr],
        keywords: &[(Option<Rc<str>>, Expr)],
    ) -> Op {
        let names: Option<Vec<Rc<str>>> = keywords.iter().map(|(name, _)| name.clone()).collect();
        let Some(names) = names.filter(|_| !arguments.iter().any(Expr::is_starred)) else {
            let operands =
                [self.operand(callee), self.spread(Collection::List, arguments), self.keywords(keywords)];
            return Op::CallSpread { to, operands: self.list(&operands) };
        };
        let (first, method) = match &callee.kind {
            ExprKind::Attribute(of, name) => (&**of, Some(name.clone())),
            _ if names.is_empty() => {
                return Op::Call { to, callee: self.operand(callee), arguments: self.operands(arguments) };
            }
            _ => (callee, None),
        };
        let operands = self
            .operands([first].into_iter().chain(arguments).chain(keywords.iter().map(|(_, value)| value)));
        Op::CallSite {
            to,
            site: push(&mut self.code.sites, Site { method, keywords: names, last: Cell::new(None) }),
            operands,
        }
    }

    /// Gathers keyword arguments into a dictionary, or gives `None` for none.
    fn keywords(&mut self, keywords: &[(Option<Rc<str>>, Expr)]) -> Operand {
        if keywords.is_empty() {
            return self.constant(Object::None);
        }
        let to = self.empty(Collection::Dict);
        for (name, value) in keywords {
            let mut items = self.operand(value);
            if let Some(name) = name {
                let (of, index) = (self.empty(Collection::Dict), self.constant(Object::str(name)));
                self.emit(Op::SetItem { of, index, from: items });
                items = of;
            }
            self.emit(Op::Extend { to, items, keywords: true });
        }
        to
    }

    fn consume(
        &mut self,
        to: Register,
        callee: &Expr,
        consumer: Consumer,
        body: FunctionId,
        over: &Expr,
    ) -> Option<Op> {
        match consumer {
            Consumer::Sum => {
                let (total, zero) = (self.temporaries(1), self.constant(Object::Int(0)));
                self.emit(Op::Move { to: total, from: zero });
                self.comprehension(Sink::Sum(total), body, over);
                Some(Op::Move { to, from: total })
            }
            Consumer::Find(truth) => self
                .truth_of(to, truth, |this, found| this.comprehension(Sink::Find(truth, found), body, over)),
            Consumer::Set { is_frozen } => {
                let set = self.gather(Collection::Set, body, over);
                Some(if is_frozen { Op::Freeze { to, set } } else { Op::Move { to, from: set } })
            }
            Consumer::Gather => {
                let (callee, items) = (self.operand(callee), self.gather(Collection::List, body, over));
                Some(Op::Call { to, callee, arguments: self.list(&[items]) })
            }
        }
    }

    fn gather(&mut self, kind: Collection, body: FunctionId, over: &Expr) -> Register {
        let to = self.empty(kind);
        self.comprehension(
            if kind == Collection::Dict { Sink::Insert(to) } else { Sink::Add(to) },
            body,
            over,
        );
        to
    }

    /// Runs a comprehension to its end.
    fn comprehension(&mut self, sink: Sink, body: FunctionId, over: &Expr) {
        if !self.captures[body].inlined {
            let (state, over) = (self.temporaries(3), self.operand(over));
            self.emit(Op::Generator { to: state, id: body as u32, over });
            self.emit(Op::Iterate { state, over: state });
            self.each_item(state, None, |this, item| this.pour(sink, item));
            return;
        }
        let function = &self.program.functions[body];
        let first = self.temporaries(function.locals.len());
        self.started_loop = Some(self.start_loop(over));
        // Its variables start unbound each time, and the first of them is assigned before anything runs.
        for to in first + 2..first + function.locals.len() as Register {
            let from = self.constant(Object::Unbound);
            self.emit(Op::Move { to, from });
        }
        let (outer, bound) = (std::mem::replace(&mut self.sink, sink), self.bound.len());
        self.inlined.push((body, first));
        self.block(&function.body);
        self.inlined.pop();
        self.bound.truncate(bound);
        self.sink = outer;
    }
}
