//! `try`, for the errors that rules expect, such as an index off the board. Those are jumps to their clauses.
//!
//! Any other error gives the position to the interpreter, as it does outside a `try`. So does one that passes through
//! a routine, or through a built-in that calls back, since the prelude need not call back just when Python would.

use std::rc::Rc;

use grundy_interpreter::ir::{Expr, ExprKind, Stmt, StmtKind, Variable};
use grundy_interpreter::{Object, derives_from};

use super::statements::Scope;
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Fault, Flow, Handlers, Val};

/// What the `except` clauses of a `try` do with some error.
enum Reply<'a> {
    Clause(&'a [Stmt]),
    /// None takes it.
    Passes,
    /// That is not known until they run.
    Unknown,
}

impl<'a> Emitter<'a> {
    pub fn try_statement(
        &mut self,
        [body, handler, otherwise]: [&'a [Stmt]; 3],
        caught: Variable,
        scope: Scope<'_, 'a>,
    ) -> Flow {
        let (end, outer, mut clauses) = (self.label(), self.place.handlers.clone(), Vec::new());
        let mut handlers = Handlers::default();
        for fault in Fault::ALL {
            handlers.0[fault as usize] = match self.reply(handler, caught, fault) {
                Reply::Clause(clause) => {
                    clauses.push((fault, self.label(), clause));
                    clauses.last().map(|&(_, label, _)| label)
                }
                Reply::Passes => outer.as_ref().and_then(|outer| outer.0[fault as usize]),
                Reply::Unknown => None,
            };
        }
        self.place.handlers = Some(Rc::new(handlers));
        let flow = self.statements(body, scope);
        self.place.handlers = outer;
        let flow = flow.and_then(|()| self.statements(otherwise, scope));
        self.fall_into(end, flow.map(|()| Val::None))?;
        for (fault, label, clause) in clauses {
            let flow =
                self.land(label).and_then(|_| self.nested(fault, |this| this.statements(clause, scope)));
            self.fall_into(end, flow.map(|()| Val::None))?;
        }
        self.land(end).map(drop)
    }

    /// The clauses are lowered to a chain of tests of `caught`, which ends by raising that again.
    fn reply(&self, clauses: &'a [Stmt], caught: Variable, fault: Fault) -> Reply<'a> {
        let is_caught = |expr: &Expr| matches!(expr.kind, ExprKind::Variable(variable) if variable == caught);
        match clauses {
            [Stmt { kind: StmtKind::Raise(Some(raised)), .. }] if is_caught(raised) => Reply::Passes,
            [Stmt { kind: StmtKind::If { test, then, otherwise }, .. }]
                if let ExprKind::Call { arguments, .. } = &test.kind
                    && let [tested, types] = &arguments[..]
                    && is_caught(tested) =>
            {
                match self.covers(types, fault) {
                    Some(true) => Reply::Clause(then),
                    Some(false) => self.reply(otherwise, caught, fault),
                    None => Reply::Unknown,
                }
            }
            bare => Reply::Clause(bare),
        }
    }

    /// Whether `types` takes in `fault`, if they are built-in types that are named plainly.
    fn covers(&self, types: &Expr, fault: Fault) -> Option<bool> {
        match &types.kind {
            ExprKind::Display(_, all) => {
                all.iter().try_fold(false, |any, types| Some(any | self.covers(types, fault)?))
            }
            _ => self.built_in_name(types).map(|ancestor| derives_from(fault.name(), ancestor)),
        }
    }

    fn built_in_name(&self, expr: &Expr) -> Option<&'a str> {
        let ExprKind::Variable(Variable::Global(index)) = expr.kind else { return None };
        if self.in_prelude() {
            return Some(&self.prelude.program.globals[index as usize].name);
        }
        let global = &self.program.globals[index as usize];
        match self.vm.global(index).filter(|_| global.bound_at.is_none() && !global.reassigned)? {
            Object::Builtin(builtin) => Some(builtin.name()),
            _ => None,
        }
    }

    pub fn raise_statement(&mut self, raised: Option<&Expr>) -> Cut {
        let is_constant = |argument: &Expr| matches!(argument.kind, ExprKind::Constant(_));
        let class = raised.map(|raised| match &raised.kind {
            ExprKind::Call { callee, arguments, keywords }
                if keywords.is_empty() && arguments.iter().all(is_constant) =>
            {
                callee
            }
            _ => raised,
        });
        let name = class.and_then(|class| self.built_in_name(class));
        match Fault::ALL.into_iter().find(|fault| Some(fault.name()) == name) {
            Some(fault) => self.throw(fault),
            None => self.raise(),
        }
    }

    pub fn throw(&mut self, fault: Fault) -> Cut {
        match self.place.handlers.as_ref().and_then(|handlers| handlers.0[fault as usize]) {
            Some(label) => self.jump(label),
            None => self.raise(),
        }
    }

    /// Whether the rule file itself would have a `fault` here caught.
    pub fn expects(&self, fault: Fault) -> bool {
        let is_handled = |handlers: &Rc<Handlers>| handlers.0[fault as usize].is_some();
        !self.in_prelude() && self.place.handlers.as_ref().is_some_and(is_handled)
    }

    /// Goes on only if `condition` is nonzero, as the operation here would else raise `fault`.
    pub fn require_or(&mut self, fault: Fault, condition: Int) -> Flow {
        if !self.expects(fault) {
            self.asm.require(condition);
            return Ok(());
        }
        let fails = self.asm.equal(condition, 0);
        self.when(fails, |this| Err(this.throw(fault)))
    }
}
