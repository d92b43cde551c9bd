//! Statements, and the targets that they assign.

use std::rc::Rc;

use grundy_interpreter::ir::{BinaryOp, Expr, ExprKind, Stmt, StmtKind, Target, Variable};
use grundy_keys::Sort;

use crate::abi::{Bounds, Kind, Missing, Op, Site, Ty, UNASSIGNED};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Flow, Frame, Label, Val, Visit, alive};
use crate::infer::Flag;

/// Where control and values go from the statements of one inlined function.
#[derive(Clone, Copy)]
pub struct Scope<'s, 'a> {
    pub returns: Label,
    /// Takes what the function yields, or else each item of what it returns.
    pub consumer: Option<Visit<'s, 'a>>,
    pub is_generator: bool,
    /// Where `continue` and `break` go.
    pub in_loop: Option<(Label, Label)>,
}

impl<'a> Emitter<'a> {
    pub fn statements(&mut self, body: &'a [Stmt], scope: Scope<'_, 'a>) -> Flow {
        body.iter().try_for_each(|statement| self.deeper(|this| this.statement(statement, scope)))
    }

    fn statement(&mut self, statement: &'a Stmt, scope: Scope<'_, 'a>) -> Flow {
        self.locate(statement.span);
        match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Yield(Some(value)), .. }) => {
                self.yield_to(scope.consumer.expect("a generator has a consumer"), value)
            }
            StmtKind::Expr(Expr { kind: ExprKind::YieldFrom(items), .. }) => {
                self.each_of(items, scope.consumer.expect("a generator has a consumer"))
            }
            StmtKind::Expr(expr) => self.expression(expr).map(drop),
            StmtKind::Assign { targets, value } => {
                let val = self.expression(value)?;
                targets.iter().try_for_each(|target| self.assign(target, val.clone()))
            }
            StmtKind::Update { target, op, value } => self.update(target, *op, value),
            StmtKind::Delete(target) => self.delete(target),
            StmtKind::If { test, then, otherwise } => {
                let arm =
                    |this: &mut Self, truth| this.statements(if truth { then } else { otherwise }, scope);
                self.either(
                    |this, yes, no| this.test(test, yes, no),
                    |this, truth| arm(this, truth).map(|()| Val::None),
                )
                .map(drop)
            }
            StmtKind::While { test, body, otherwise } => {
                self.loop_statement(otherwise, scope, |this, broken| {
                    let turns = |this: &mut Self, finished| {
                        Err(this.looping([], |this, []| {
                            let holds = this.label();
                            alive::<()>(Err(this.test(test, holds, finished)))?;
                            this.land(holds)?;
                            this.burn(1.into());
                            this.loop_body(body, scope, broken).map(|()| [])
                        }))
                    };
                    this.block(turns).map(drop)
                })
            }
            StmtKind::For { target, items, body, otherwise } => {
                let items = self.iterable(items)?;
                self.for_statement(target, &items, [body, otherwise], scope)
            }
            StmtKind::Continue => Err(self.jump(scope.in_loop.expect("checked when lowered").0)),
            StmtKind::Break => Err(self.jump(scope.in_loop.expect("checked when lowered").1)),
            StmtKind::Return(value) => {
                let val = match (value, scope.consumer.filter(|_| !scope.is_generator)) {
                    (Some(items), Some(consumer)) => {
                        self.each_returned(items, consumer).map(|()| Val::None)?
                    }
                    (Some(value), None) => self.expression(value)?,
                    (None, _) => Val::None,
                };
                Err(self.jump_with(scope.returns, if scope.is_generator { Val::None } else { val }))
            }
            StmtKind::Assert { test, .. } => {
                let checked = |this: &mut Self, holds| if holds { Ok(Val::None) } else { Err(this.raise()) };
                self.either(|this, yes, no| this.test(test, yes, no), checked).map(drop)
            }
            StmtKind::Raise(raised) => Err(self.raise_statement(raised.as_ref())),
            StmtKind::Try { body, caught, handler, otherwise, finally } if finally.is_empty() => {
                self.try_statement([body, handler, otherwise], *caught, scope)
            }
            StmtKind::Try { .. } => Err(self.deoptimise("it has a `finally`")),
        }
    }

    pub fn for_statement(
        &mut self,
        target: &'a Target,
        items: &Val,
        [body, otherwise]: [&'a [Stmt]; 2],
        scope: Scope<'_, 'a>,
    ) -> Flow {
        self.loop_statement(otherwise, scope, |this, broken| {
            this.each(items, &|this, item| {
                this.assign(target, item)?;
                this.loop_body(body, scope, broken)
            })
        })
    }

    fn loop_statement(
        &mut self,
        otherwise: &'a [Stmt],
        scope: Scope<'_, 'a>,
        turns: impl FnOnce(&mut Self, Label) -> Flow,
    ) -> Flow {
        self.block(|this, broken| {
            turns(this, broken)?;
            this.statements(otherwise, scope).map(|()| Val::None)
        })
        .map(drop)
    }

    fn loop_body(&mut self, body: &'a [Stmt], scope: Scope<'_, 'a>, broken: Label) -> Flow {
        self.block(|this, next| {
            this.statements(body, Scope { in_loop: Some((next, broken)), ..scope }).map(|()| Val::None)
        })
        .map(drop)
    }

    /// Yields each arm of a conditional by itself, as they may be moves of different kinds.
    fn yield_to(&mut self, consumer: Visit<'_, 'a>, value: &'a Expr) -> Flow {
        let is_plain =
            |arm: &Expr| !matches!(arm.kind, ExprKind::Call { .. } | ExprKind::Variable(Variable::Global(_)));
        match &value.kind {
            ExprKind::If { test, then, otherwise } if !(is_plain(then) && is_plain(otherwise)) => {
                let arm =
                    |this: &mut Self, truth| this.yield_to(consumer, if truth { then } else { otherwise });
                self.either(
                    |this, yes, no| this.test(test, yes, no),
                    |this, truth| arm(this, truth).map(|()| Val::None),
                )
                .map(drop)
            }
            _ => {
                let val = self.expression(value)?;
                self.nested(value.span, |this| consumer(this, val))
            }
        }
    }

    /// The index of a variable, and a name for it that is the same in every pass.
    fn variable(&mut self, variable: Variable) -> Flow<(usize, Site)> {
        let (depth, slot) = match variable {
            Variable::Local { depth, slot } => (depth, slot),
            Variable::Global(index) if self.has_globals => {
                return Ok((1 + index as usize, Site::ENTRY.then(variable)));
            }
            Variable::Global(_) => return Err(self.deoptimise("it assigns a global")),
        };
        let frame = self.frames_around().nth(depth as usize).cloned();
        match frame {
            Some(frame) if self.vars.get(frame.base) == Some(&Val::Token(frame.serial)) => {
                Ok((frame.base + 1 + slot as usize, frame.name.then(slot)))
            }
            _ => Err(self.deoptimise("a closure outlives its function")),
        }
    }

    /// This function's frame, and then those of the functions that it is written in.
    pub fn frames_around(&self) -> impl Iterator<Item = &Rc<Frame>> {
        std::iter::successors(self.place.frame.as_ref(), |frame| frame.closure.parent.as_ref())
    }

    /// The value of a variable of a function that ended before this code began.
    fn captured(&self, depth: u32, slot: u32) -> Option<Val> {
        let (inside, outermost) = (0..).zip(self.frames_around()).last()?;
        outermost.closure.captured.as_ref()?.get(&(depth.checked_sub(inside)?, slot)).cloned()
    }

    pub fn read(&mut self, variable: Variable) -> Flow<Val> {
        let (var, name) = match variable {
            Variable::Global(index) if !self.has_globals || self.in_prelude() => return self.global(index),
            Variable::Local { depth, slot } if let Some(val) = self.captured(depth, slot) => return Ok(val),
            _ => self.variable(variable)?,
        };
        self.capture(var, false)?;
        match self.vars[var].clone() {
            Val::Lost if let Some(site) = self.facts.skipped.remove(&var) => {
                Err(self.rule_out_skipping(site))
            }
            Val::Lost if !self.facts.has(Flag::Boxed, name) => {
                self.facts.flag(Flag::Boxed, name);
                Err(Cut::Restart)
            }
            Val::Skipped(site) => Err(self.rule_out_skipping(site)),
            Val::Lost | Val::Never => Err(self.raise()),
            Val::Dyn(handle) if self.facts.has(Flag::Boxed, name) => {
                self.asm.within(handle, Bounds::new(UNASSIGNED + 1, i64::MAX));
                self.generic(Op::Same, &[Val::Dyn(handle)])
            }
            val => Ok(val),
        }
    }

    /// Voids the pass, so that the next takes every turn of the loop at `site`.
    pub fn rule_out_skipping(&mut self, site: Site) -> Cut {
        self.facts.flag(Flag::NoPieces, site);
        self.facts.flag(Flag::NoScores, site);
        self.rule_out(Flag::NoRay, site)
    }

    /// What the variable called `name` holds until it is assigned.
    pub fn unassigned(&self, name: Site) -> Val {
        if self.facts.has(Flag::Boxed, name) { Val::Dyn(UNASSIGNED.into()) } else { Val::Lost }
    }

    pub fn write(&mut self, variable: Variable, val: Val) -> Flow {
        let (var, name) = self.variable(variable)?;
        self.capture(var, true)?;
        let is_boxed = self.facts.has(Flag::Boxed, name);
        self.vars[var] =
            if is_boxed { self.coerce(&val, &Ty::Dyn)? } else { self.housed(val, self.site().then(name))? };
        Ok(())
    }

    pub fn assign(&mut self, target: &'a Target, val: Val) -> Flow {
        match target {
            Target::Variable(variable) => self.write(*variable, val),
            Target::Item { of, index } => {
                let (list, index) = (self.expression(of)?, self.expression(index)?);
                self.assign_item(of, &list, &index, val)
            }
            Target::Slice { of, bounds } => {
                let of = self.expression(of)?;
                let bounds = self.slice_bounds(bounds)?;
                self.change(&of, "_set_slice", Op::SetSlice, &[&bounds[..], &[val]].concat()).map(drop)
            }
            Target::Unpack { targets, star } => {
                let items = self.unpack(val, targets.len(), *star)?;
                targets.iter().zip(items).try_for_each(|(target, item)| self.assign(target, item))
            }
        }
    }

    /// The values for `count` targets, of which the one at `star` takes a list of the rest.
    pub fn unpack(&mut self, val: Val, count: usize, star: Option<usize>) -> Flow<Vec<Val>> {
        let val = self.opened(&val, Sort::Tuple);
        if val.is_opaque() {
            let parts = Ty::Row(Kind::Tuple, vec![Ty::Dyn; count].into());
            let row = self.generic_or(Op::Unpack { count, star }, &[val], parts)?;
            return self.unpack(row, count, None);
        }
        let items = if val.is(Kind::is_sequence) { val } else { self.convert(Kind::Tuple, &val)? };
        let (length, count) = (self.length(&items)?, count as i64);
        let wanted = if star.is_some() { Bounds::new(count - 1, i64::MAX) } else { Bounds::exactly(count) };
        if length.high() < wanted.low || length.low() > wanted.high {
            return Err(self.raise());
        }
        let length = self.asm.within(length, wanted);
        let star = star.map_or(count, |star| star as i64);
        let part = |this: &mut Self, at: i64| {
            let from_end = this.asm.wrapping_add(length, at + 1 - count);
            if at != star {
                let index: Int = if at < star { at.into() } else { this.asm.wrapping_add(from_end, -1) };
                return this.item_at(&items, index);
            }
            let rest = this.span_of(&items, at.into(), from_end)?;
            this.nested("rest", |this| this.convert(this.new_list(), &rest))
        };
        (0..count).map(|at| part(self, at)).collect()
    }

    fn update(&mut self, target: &'a Target, op: BinaryOp, value: &'a Expr) -> Flow {
        match target {
            Target::Variable(variable) => {
                let (old, operand) = (self.read(*variable)?, self.expression(value)?);
                if old.is(Kind::is_set) && self.update_mask(*variable, op, &operand)? {
                    return Ok(());
                }
                let new = self.in_place(op, old, operand)?;
                self.write(*variable, new)
            }
            Target::Item { of, index } => {
                let (list, index) = (self.expression(of)?, self.expression(index)?);
                let (old, operand) = (self.item(&list, &index)?, self.expression(value)?);
                let new = self.in_place(op, old, operand)?;
                self.assign_item(of, &list, &index, new)
            }
            _ => Err(self.deoptimise("it updates a slice")),
        }
    }

    fn in_place(&mut self, op: BinaryOp, old: Val, operand: Val) -> Flow<Val> {
        if let Some(result) = self.operator_of_record(op, &old, &operand)? {
            return Ok(result);
        }
        let (old, operand) = self.opened_operands(Some(op), &old, &operand);
        let method = match (old.kind(), op) {
            (Some(Kind::List(_)), BinaryOp::Add) => "extend",
            (Some(Kind::Dict(Missing::Zero)), BinaryOp::Add) => "_add_in_place",
            (Some(Kind::Dict(Missing::Zero)), BinaryOp::Subtract) => "_subtract_in_place",
            (Some(Kind::Set(_)), _) if !operand.is(Kind::is_set) => "",
            (Some(Kind::Set(_)), BinaryOp::Or) => "update",
            (Some(Kind::Set(_)), BinaryOp::Subtract) => "difference_update",
            (Some(Kind::Set(_)), BinaryOp::And) => "intersection_update",
            (Some(Kind::Set(_)), BinaryOp::Xor) => "symmetric_difference_update",
            (Some(Kind::List(_) | Kind::Set(_)), _) => "",
            _ if old.is_hosted() || old.is_union() || old.is(Kind::is_made_of_lists) => {
                return self.change(&old, "", Op::InPlace(op), &[operand]);
            }
            _ => return self.binary(op, &old, &operand),
        };
        self.change(&old, method, Op::InPlace(op), &[operand]).map(|_| old)
    }

    fn delete(&mut self, target: &'a Target) -> Flow {
        match target {
            Target::Item { of, index } => {
                let (of, index) = (self.expression(of)?, self.expression(index)?);
                self.change(&of, "_delete_item", Op::DeleteItem, &[index]).map(drop)
            }
            Target::Slice { of, bounds } => {
                let of = self.expression(of)?;
                let bounds = self.slice_bounds(bounds)?;
                self.change(&of, "_delete_slice", Op::DeleteSlice, &bounds).map(drop)
            }
            _ => Err(self.deoptimise("it deletes a variable")),
        }
    }
}
