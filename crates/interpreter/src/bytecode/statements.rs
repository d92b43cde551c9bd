//! Compiles statements and the targets of assignments.

use super::captures::delegation;
use super::{Compiler, Op, Operand, Place, Register, Sink};
use crate::ir::{BinaryOp, Collection, Expr, ExprKind, Stmt, StmtKind, Target};
use crate::{Object, Subject};

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) {
        for statement in block {
            self.node(statement.span, |this| this.statement(&statement.kind));
        }
    }

    /// Compiles code that may not run, and gives the variables that it newly binds.
    pub(super) fn maybe(&mut self, compile: impl FnOnce(&mut Self)) -> Vec<Register> {
        let before = self.bound.len();
        compile(self);
        self.bound.split_off(before)
    }

    fn statement(&mut self, statement: &StmtKind) {
        match statement {
            StmtKind::Expr(Expr { kind: ExprKind::Yield(Some(value)), .. }) => self.produce(value),
            StmtKind::Expr(value @ Expr { kind: ExprKind::YieldFrom(items), .. })
                if delegation(value).is_none() =>
            {
                self.yield_from(items);
            }
            StmtKind::Expr(value) => drop(self.operand(value)),
            StmtKind::Assign { targets, value } => self.assignment(targets, value),
            StmtKind::Update { target, op, value } => self.update(target, *op, value),
            StmtKind::Delete(target) => self.delete(target),
            StmtKind::If { test, then, otherwise } => {
                let (other, end) = (self.label(), self.label());
                self.branch(test, false, other);
                let bound_first = self.maybe(|this| this.block(then));
                if !otherwise.is_empty() {
                    self.emit(Op::Jump { target: end });
                }
                self.here(other);
                let bound_second = self.maybe(|this| this.block(otherwise));
                self.here(end);
                self.bound.extend(bound_first.into_iter().filter(|register| bound_second.contains(register)));
            }
            StmtKind::While { test, body, otherwise } => {
                let (top, next, done, end) = (self.label(), self.label(), self.label(), self.label());
                let candidate = self.begin_offer(Subject::Statement(self.span), otherwise, None);
                self.here(top);
                self.branch(test, false, done);
                self.loops.push((next, end));
                self.maybe(|this| this.block(body));
                self.loops.pop();
                self.here(next);
                self.offer(candidate, end);
                self.emit(Op::Repeat { target: top });
                self.here(done);
                self.maybe(|this| this.block(otherwise));
                self.here(end);
            }
            StmtKind::For { target, items, body, otherwise } => {
                let end = self.label();
                let subject = match (self.started_loop, self.inlined.last()) {
                    (Some(_), Some(&(body, _))) => Subject::Comprehension(body),
                    _ => Subject::Statement(self.span),
                };
                let state = self.start_loop(items);
                let candidate = self.begin_offer(subject, otherwise, Some(state));
                self.span = items.span;
                self.each_item(state, self.register_of(target), |this, item| {
                    let turned = this.label();
                    this.loops.push((turned, end));
                    this.maybe(|this| {
                        this.assign(target, item);
                        this.block(body);
                    });
                    this.loops.pop();
                    this.here(turned);
                    this.offer(candidate, end);
                });
                self.maybe(|this| this.block(otherwise));
                self.here(end);
            }
            StmtKind::Break | StmtKind::Continue => {
                let (next, end) = *self.loops.last().expect("lowering refuses these outside a loop");
                self.clean_up(self.loops.len());
                self.emit(Op::Jump { target: if matches!(statement, StmtKind::Break) { end } else { next } });
            }
            StmtKind::Try { body, caught, handler, otherwise, finally } => {
                self.with_finally(finally, |this| this.with_handler(body, *caught, handler, otherwise));
            }
            StmtKind::Return(value) if !self.cleanups.is_empty() => {
                self.return_after_cleanups(value.as_ref())
            }
            StmtKind::Return(Some(Expr { kind: ExprKind::If { test, then, otherwise }, .. })) => {
                let other = self.label();
                self.branch(test, false, other);
                let value = self.operand(then);
                self.emit(Op::Return { value });
                self.here(other);
                let value = self.operand(otherwise);
                self.emit(Op::Return { value });
            }
            StmtKind::Return(value) => {
                let value = self.optional(value.as_ref(), Object::None);
                self.emit(Op::Return { value });
            }
            StmtKind::Assert { test, message } => {
                let fine = self.label();
                self.branch(test, true, fine);
                let message = self.optional(message.as_ref(), Object::Unbound);
                self.emit(Op::FailAssertion { message });
                self.here(fine);
            }
            StmtKind::Raise(exception) => {
                let exception = self.optional(exception.as_ref(), Object::Unbound);
                self.emit(Op::Raise { exception });
            }
        }
    }

    /// Evaluates what a loop runs over, and gives the first register of the loop's state.
    pub(super) fn start_loop(&mut self, items: &Expr) -> Register {
        // The first loop of an inlined comprehension was started outside it.
        if let Some(state) = self.started_loop.take() {
            return state;
        }
        let state = self.temporaries(3);
        self.node(items.span, |this| {
            let op = match this.arguments_of("range", items) {
                Some(bounds) if (1..=3).contains(&bounds.len()) => {
                    Op::IterateRange { state, bounds: this.operands(bounds) }
                }
                _ => Op::Iterate { state, over: this.operand(items) },
            };
            this.emit(op);
        });
        state
    }

    /// Runs a started loop. `body` gets the item's register.
    pub(super) fn each_item(
        &mut self,
        state: Register,
        to: Option<Register>,
        body: impl FnOnce(&mut Self, Register),
    ) {
        let (top, next) = (self.label(), self.label());
        let to = to.unwrap_or_else(|| self.temporaries(1));
        self.emit(Op::Jump { target: next });
        self.here(top);
        body(self, to);
        self.here(next);
        self.emit(Op::Next { to, state, target: top });
    }

    /// Gives the state of the loop.
    pub(super) fn yield_from(&mut self, items: &Expr) -> Register {
        let state = self.start_loop(items);
        self.each_item(state, None, |this, item| this.pour(Sink::Yield, item));
        state
    }

    /// Hands a yielded value to the sink.
    fn produce(&mut self, value: &Expr) {
        match (self.sink, &value.kind) {
            (Sink::Find(truth, found), _) => self.branch(value, truth, found),
            (Sink::Insert(of), ExprKind::Display(_, pair)) => {
                let (index, from) = (self.operand(&pair[0]), self.operand(&pair[1]));
                self.emit(Op::SetItem { of, index, from });
            }
            _ => {
                let item = self.operand(value);
                self.pour(self.sink, item);
            }
        }
    }

    pub(super) fn pour(&mut self, sink: Sink, item: Operand) {
        let op = match sink {
            Sink::Yield => Op::Yield { value: item },
            Sink::Add(to) => Op::Add { to, item },
            Sink::Sum(to) => Op::Binary { op: BinaryOp::Add, in_place: false, to, left: to, right: item },
            Sink::Find(truth, target) => Op::JumpIf { truth, test: item, target },
            Sink::Insert(of) => {
                let index = self.temporaries(2);
                let to = self.list(&[index, index + 1]);
                self.emit(Op::Unpack { from: item, to });
                Op::SetItem { of, index, from: index + 1 }
            }
        };
        self.emit(op);
    }

    fn register_of(&self, target: &Target) -> Option<Register> {
        let Target::Variable(variable) = target else { return None };
        if let Place::Register(register) = self.place(*variable) { Some(register) } else { None }
    }

    fn assignment(&mut self, targets: &[Target], value: &Expr) {
        if let ([Target::Unpack { targets, star: None }], ExprKind::Display(Collection::Tuple, values)) =
            (targets, &value.kind)
            && targets.len() == values.len()
            && !values.iter().any(Expr::is_starred)
        {
            // `a, b = b, a` needs no tuple.
            let copies: Vec<Register> = values.iter().map(|value| self.copy_of(value)).collect();
            return targets.iter().zip(copies).for_each(|(target, from)| self.assign(target, from));
        }
        let from = match targets {
            [target] if let Some(to) = self.register_of(target) => {
                self.compute(to, value);
                to
            }
            [_] => self.operand(value),
            _ => self.copy_of(value),
        };
        targets.iter().for_each(|target| self.assign(target, from));
    }

    fn assign(&mut self, target: &Target, from: Operand) {
        match target {
            Target::Variable(variable) => self.store(*variable, from),
            Target::Item { of, index } => {
                let (of, index) = (self.operand(of), self.operand(index));
                self.emit(Op::SetItem { of, index, from });
            }
            Target::Slice { of, bounds } => {
                let (of, bounds) = (self.operand(of), self.bounds(bounds));
                self.emit(Op::SetSlice { of, bounds, from });
            }
            Target::Unpack { targets, star } => {
                // In `a[i], i = pair` the order matters, so items go straight to variables only if all do.
                let direct: Option<Vec<Register>> =
                    targets.iter().map(|target| self.register_of(target)).collect();
                let places = direct.unwrap_or_else(|| targets.iter().map(|_| self.temporaries(1)).collect());
                let to = self.list(&places);
                self.emit(star.map_or(Op::Unpack { from, to }, |star| Op::UnpackStar {
                    from,
                    to,
                    star: star as u32,
                }));
                targets.iter().zip(places).for_each(|(target, from)| self.assign(target, from));
            }
        }
    }

    fn update(&mut self, target: &Target, op: BinaryOp, value: &Expr) {
        let to = self.register_of(target).unwrap_or_else(|| self.temporaries(1));
        let combine = |this: &mut Self, left| {
            let right = this.operand(value);
            this.emit(Op::Binary { op, in_place: true, to, left, right });
        };
        match target {
            Target::Variable(variable) => {
                let left = self.load(*variable);
                combine(self, left);
                self.store(*variable, to);
            }
            Target::Item { of, index } => {
                let (of, index) = (self.operand(of), self.operand(index));
                self.emit(Op::Item { to, of, index });
                combine(self, to);
                self.emit(Op::SetItem { of, index, from: to });
            }
            Target::Slice { of, bounds } => {
                let (of, bounds) = (self.operand(of), self.bounds(bounds));
                self.emit(Op::Slice { to, of, bounds });
                combine(self, to);
                self.emit(Op::SetSlice { of, bounds, from: to });
            }
            Target::Unpack { .. } => unreachable!("the parser refuses `a, b += c`"),
        }
    }

    fn delete(&mut self, target: &Target) {
        match target {
            Target::Variable(variable) => {
                self.load(*variable);
                let unbound = self.constant(Object::Unbound);
                self.store(*variable, unbound);
            }
            Target::Item { of, index } => {
                let (of, index) = (self.operand(of), self.operand(index));
                self.emit(Op::DeleteItem { of, index });
            }
            Target::Slice { of, bounds } => {
                let (of, bounds) = (self.operand(of), self.bounds(bounds));
                self.emit(Op::DeleteSlice { of, bounds });
            }
            Target::Unpack { targets, .. } => targets.iter().for_each(|target| self.delete(target)),
        }
    }
}
