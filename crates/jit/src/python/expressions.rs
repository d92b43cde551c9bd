//! Expressions, for their value or for a branch.

use std::rc::Rc;

use grundy_interpreter::Object;
use grundy_interpreter::ir::{BinaryOp, Collection, CompareOp, Expr, ExprKind, FunctionId, Variable};

use super::calls::Arguments;
use crate::abi::{Kind, Op, Ty};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Flow, Label, Val, Visit, alive};
use crate::infer::Flag;

impl<'a> Emitter<'a> {
    pub fn expression(&mut self, expr: &'a Expr) -> Flow<Val> {
        self.deeper(|this| {
            this.locate(expr.span);
            this.evaluate(&expr.kind)
        })
    }

    pub(super) fn expressions(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Flow<Vec<Val>> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn evaluate(&mut self, kind: &'a ExprKind) -> Flow<Val> {
        match kind {
            ExprKind::Constant(object) => Ok(self.constants.val(object)),
            ExprKind::Variable(variable) => self.read(*variable),
            ExprKind::Walrus(variable, value) => {
                let val = self.expression(value)?;
                self.write(*variable, val.clone()).map(|()| val)
            }
            ExprKind::Unary(op, operand) => self.expression(operand).and_then(|val| self.unary(*op, &val)),
            ExprKind::Not(operand) if is_branchy(operand) => {
                self.either(|this, yes, no| this.test(operand, yes, no), |_, truth| Ok(Val::bool(!truth)))
            }
            ExprKind::Not(operand) => {
                let truth = self.expression(operand).and_then(|val| self.truth(&val))?;
                Ok(Val::Bool(self.asm.equal(truth, 0)))
            }
            ExprKind::Binary(BinaryOp::And, shifted, one)
                if let (
                    ExprKind::Binary(BinaryOp::ShiftRight, number, place),
                    ExprKind::Constant(Object::Int(1)),
                ) = (&shifted.kind, &one.kind) =>
            {
                let (number, place) = (self.expression(number)?, self.expression(place)?);
                self.bit(&number, &place)
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.expression(a)?, self.expression(b)?);
                self.binary(*op, &a, &b)
            }
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let (first, goes_on) = (self.expression(a)?, matches!(kind, ExprKind::And(..)));
                let truth = self.truth(&first)?;
                let decided = if matches!(first, Val::Bool(_)) { Val::bool(!goes_on) } else { first };
                self.either(
                    |this, yes, no| this.branch(truth, yes, no),
                    |this, truth| if truth == goes_on { this.expression(b) } else { Ok(decided.clone()) },
                )
            }
            ExprKind::Compare(first, rest) => self.block(|this, end| {
                let no = this.label();
                let last = this.comparisons(first, rest, no).map(Val::Bool);
                this.fall_into(end, last)?;
                this.land(no).map(|_| Val::bool(false))
            }),
            ExprKind::If { test, then, otherwise } => self.conditional(test, then, otherwise),
            ExprKind::Display(collection, items) => {
                let kind = self.new_kind(*collection);
                if items.iter().any(|item| matches!(item.kind, ExprKind::Starred(_))) || kind.is_set() {
                    return self.gather(kind, &|this, visit| this.each_listed(items, visit));
                }
                self.expressions(items).and_then(|items| self.make(kind, Val::row(Kind::Tuple, items)))
            }
            ExprKind::Dict(entries) => self.dictionary_display(entries),
            ExprKind::Item { of, index } => {
                let (of, index) = (self.expression(of)?, self.expression(index)?);
                self.item(&of, &index)
            }
            ExprKind::Slice { of, bounds } => {
                let (of, bounds) = (self.expression(of)?, self.slice_bounds(bounds)?);
                self.slice(&of, &bounds)
            }
            ExprKind::Attribute(of, name) => self.expression(of).and_then(|of| self.attribute(of, name)),
            ExprKind::Call { callee, arguments, keywords } => {
                self.call_expression(callee, arguments, keywords)
            }
            ExprKind::Function(function) => Ok(Val::Closure(self.closure(*function)?)),
            ExprKind::Comprehension { into, body, over } => {
                let generator = self.comprehension(*body, over)?;
                match *into {
                    None => Ok(generator),
                    Some(Collection::Dict) if !self.is_generic() => self.helper("dict", [generator]),
                    Some(Collection::Dict) => {
                        let pairs = self.convert(Kind::Tuple, &generator)?;
                        self.generic_fresh(Op::Gather(Collection::Dict), &[pairs])
                    }
                    Some(collection) => self.convert(self.new_kind(collection), &generator),
                }
            }
            ExprKind::Join(parts) => {
                self.expressions(parts)?.iter().try_fold(Val::row(Kind::Str, Vec::new()), |text, part| {
                    self.binary(BinaryOp::Add, &text, part)
                })
            }
            ExprKind::Formatted { value, conversion, spec } => {
                match self.expressions([&**value].into_iter().chain(spec.as_deref()))? {
                    mut parts
                        if parts.len() == 1 && conversion.is_none() && parts[0].kind() == Some(Kind::Str) =>
                    {
                        Ok(parts.remove(0))
                    }
                    parts
                        if conversion.is_none()
                            && let spec =
                                parts.get(1).cloned().unwrap_or(Val::row(Kind::Str, Vec::new()))
                            && let Some(text) = self.formatted(&parts[0], &spec)? =>
                    {
                        Ok(text)
                    }
                    parts => self.generic_as(Op::Format(*conversion), &parts, Ty::text()),
                }
            }
            ExprKind::Starred(_) | ExprKind::Yield(_) | ExprKind::YieldFrom(_) => {
                Err(self.deoptimise("it uses the value of a `yield`"))
            }
        }
    }

    pub fn global(&mut self, index: u32) -> Flow<Val> {
        if self.in_prelude() {
            let name = &self.prelude.program.globals[index as usize].name;
            return Ok(match self.prelude_function(name) {
                Some(closure) => Val::Closure(closure),
                None if &**name == "_never" => Val::Never,
                None => Val::Builtin(name.clone()),
            });
        }
        match self.vm.global(index) {
            Some(object) if !self.program.globals[index as usize].reassigned => {
                Ok(self.constants.val(&object))
            }
            _ => {
                self.meet_shared();
                self.generic(Op::Global(index), &[])
            }
        }
    }

    pub(super) fn attribute(&mut self, of: Val, name: &Rc<str>) -> Flow<Val> {
        let of = self.opened_object(of);
        if let Some(val) = self.attribute_of_object(&of, name)? {
            return Ok(val);
        }
        if let Val::Known(index) = of
            && let holder @ (Object::Module(_) | Object::Builtin(_)) = self.constants.known(index).clone()
        {
            return self
                .vm
                .attribute(&holder, name)
                .map(|member| self.constants.val(&member))
                .map_err(|_| self.raise());
        }
        let is_dictionary = of.is(Kind::is_made_of_lists) || self.is_plain_dictionary(&of);
        if of.is(|kind| kind.is_sequence() || kind.is_set()) || (is_dictionary && &**name == "get") {
            return Ok(Val::Method(of.into(), name.clone()));
        }
        self.allow_change(&of)?;
        self.generic(Op::Attribute(name.clone()), &[of])
    }

    fn comprehension(&mut self, body: FunctionId, over: &'a Expr) -> Flow<Val> {
        let (over, closure) = (self.iterable(over)?, self.closure(body)?);
        self.call(&Val::Closure(closure), Arguments::of([over]))
    }

    pub fn slice_bounds(&mut self, bounds: &'a grundy_interpreter::ir::Bounds) -> Flow<Vec<Val>> {
        bounds
            .iter()
            .map(|bound| bound.as_ref().map_or(Ok(Val::None), |bound| self.expression(bound)))
            .collect()
    }

    /// Visits the items of a display or of a call, with the starred ones spread.
    pub fn each_listed(&mut self, items: &'a [Expr], visit: Visit<'_, 'a>) -> Flow {
        items.iter().try_for_each(|item| match &item.kind {
            ExprKind::Starred(items) => self.each_of(items, visit),
            _ => self.expression(item).and_then(|val| self.nested(item.span, |this| visit(this, val))),
        })
    }

    pub fn each_of(&mut self, items: &'a Expr, visit: Visit<'_, 'a>) -> Flow {
        let val = self.iterable(items)?;
        self.nested(items.span, |this| this.each(&val, visit))
    }

    /// Visits the moves that a function returns. A comprehension of them is gathered only in a `try`.
    pub fn each_returned(&mut self, items: &'a Expr, visit: Visit<'_, 'a>) -> Flow {
        let site = self.site().then(items.span);
        match &items.kind {
            ExprKind::Comprehension { into: Some(Collection::List | Collection::Set), body, over }
                if !self.facts.has(Flag::Unfused, site) && self.place.handlers.is_none() =>
            {
                let generator = self.comprehension(*body, over)?;
                self.each(&generator, &|this, item| {
                    // An item that can still change must be read when the list is complete.
                    if this.type_of(&item)?.any(&|ty| matches!(ty, Ty::Cell(_) | Ty::Dyn | Ty::Known(_))) {
                        this.facts.flag(Flag::Unfused, site);
                    }
                    visit(this, item)
                })
            }
            _ => match self.expression(items)? {
                Val::None => Ok(()),
                Val::Cell(kind, header) => {
                    let moves = Val::Seq(self.raw_view(kind, header));
                    self.nested(items.span, |this| this.each(&moves, visit))
                }
                val => self.nested(items.span, |this| this.each(&val, visit)),
            },
        }
    }

    fn conditional(&mut self, test: &'a Expr, then: &'a Expr, otherwise: &'a Expr) -> Flow<Val> {
        let arm = |this: &mut Self, truth| this.expression(if truth { then } else { otherwise });
        if self.names_function(then) && self.names_function(otherwise) {
            let truth = self.expression(test).and_then(|val| self.truth(&val))?;
            let (index, functions) = (self.asm.is_nonzero(truth), self.expressions([otherwise, then])?);
            return Ok(self.one_of(index, &functions).expect("they are functions"));
        }
        if !is_branchy(test)
            && let (Some(a), Some(b)) = (self.number_at_hand(then), self.number_at_hand(otherwise))
        {
            let truth = self.expression(test).and_then(|val| self.truth(&val))?;
            // A walrus in the test may have changed them.
            if (self.number_at_hand(then), self.number_at_hand(otherwise)) == (Some(a), Some(b)) {
                return Ok(Val::Int(self.asm.select(truth, a, b)));
            }
            return self.either(|this, yes, no| this.branch(truth, yes, no), arm);
        }
        self.either(|this, yes, no| this.test(test, yes, no), arm)
    }

    /// The integer that `expr` is, if that takes no code.
    fn number_at_hand(&self, expr: &Expr) -> Option<Int> {
        match expr.kind {
            ExprKind::Constant(Object::Int(n)) => Some(n.into()),
            ExprKind::Variable(Variable::Local { depth: 0, slot }) => {
                let Val::Int(n) = *self.vars.get(self.place.frame.as_ref()?.base + 1 + slot as usize)? else {
                    return None;
                };
                Some(n)
            }
            _ => None,
        }
    }

    /// Jumps to `no` if any comparison but the last fails, and gives the last.
    fn comparisons(&mut self, first: &'a Expr, rest: &'a [(CompareOp, Expr)], no: Label) -> Flow<Int> {
        let (mut a, mut holds) = (self.expression(first)?, true.into());
        if let [(op @ (CompareOp::In | CompareOp::NotIn), union)] = rest
            && let ExprKind::Binary(BinaryOp::Or, x, y) = &union.kind
        {
            let sets = [self.expression(x)?, self.expression(y)?];
            return self.compare_with_union(*op, &a, &sets);
        }
        for (at, (op, b)) in rest.iter().enumerate() {
            self.unless(holds, no)?;
            let b = self.expression(b)?;
            holds = self.nested(at, |this| this.compare(*op, &a, &b))?;
            a = b;
        }
        Ok(holds)
    }

    /// `item in x | y`, or `not in`. Sets that are no masks are searched in turn, and not united.
    fn compare_with_union(&mut self, op: CompareOp, item: &Val, sets @ [x, y]: &[Val; 2]) -> Flow<Int> {
        if !sets.iter().all(|set| set.is(Kind::is_set) && !matches!(set, Val::Mask(..))) {
            let union = self.binary(BinaryOp::Or, x, y)?;
            return self.compare(op, item, &union);
        }
        let first = self.nested("first", |this| this.compare(op, item, x))?;
        let second = self.nested("second", |this| this.compare(op, item, y))?;
        Ok(if op == CompareOp::In { self.asm.or(first, second) } else { self.asm.and(first, second) })
    }

    /// Jumps to `yes` or `no` by the truth of `expr`.
    pub fn test(&mut self, expr: &'a Expr, yes: Label, no: Label) -> Cut {
        let jumps = |this: &mut Self| -> Flow {
            this.locate(expr.span);
            let truth = match &expr.kind {
                ExprKind::Not(operand) => return Err(this.test(operand, no, yes)),
                ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                    let next = this.label();
                    let (if_so, if_not) =
                        if matches!(expr.kind, ExprKind::And(..)) { (next, no) } else { (yes, next) };
                    alive::<()>(Err(this.test(a, if_so, if_not)))?;
                    this.land(next)?;
                    return Err(this.test(b, yes, no));
                }
                ExprKind::Compare(first, rest) => this.comparisons(first, rest, no)?,
                kind => this.evaluate(kind).and_then(|val| this.truth(&val))?,
            };
            Err(this.branch(truth, yes, no))
        };
        self.deeper(jumps).err().unwrap_or(Cut::Dead)
    }
}

/// Whether its truth is better found by branches than from its value.
fn is_branchy(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::And(..) | ExprKind::Or(..))
}
