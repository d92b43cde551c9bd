//! The variables that code reads and writes. In a [tame](crate::tame) hook there are no other effects.

use std::collections::{HashMap, HashSet};

use grundy_interpreter::ir::{Expr, ExprKind, FunctionId, Stmt, StmtKind, Target, Variable};
use grundy_interpreter::{Object, is_mutating_method};

use crate::scopes::Scopes;
use crate::tree::{operands, parts, root, statements};

/// What some code does, with the nested functions that it makes or names, to the variables outside those.
#[derive(Default)]
pub struct Effects {
    /// How many places read each variable. `x += 1` counts as a read and a write.
    pub reads: HashMap<Variable, usize>,
    /// How many places assign each variable, or change what it holds.
    pub writes: HashMap<Variable, usize>,
    /// The variables that are assigned.
    pub assigned: HashSet<Variable>,
    /// The variables whose containers a call or a store to an item changes.
    pub mutated: HashSet<Variable>,
    /// The number of nodes.
    pub size: usize,
    entered: HashSet<FunctionId>,
}

impl Effects {
    pub fn of(scopes: &Scopes, expr: &Expr) -> Self {
        let mut effects = Self::default();
        effects.expression(scopes, expr);
        effects
    }

    pub fn of_block(scopes: &Scopes, block: &[Stmt]) -> Self {
        let mut effects = Self::default();
        effects.block(scopes, block);
        effects
    }

    /// Whether the two can be run in either order, or by turns.
    pub fn commutes_with(&self, other: &Self) -> bool {
        !self.writes.keys().any(|&variable| other.mentions(variable))
            && !other.writes.keys().any(|&variable| self.mentions(variable))
    }

    pub fn mentions(&self, variable: Variable) -> bool {
        self.reads.contains_key(&variable) || self.writes.contains_key(&variable)
    }

    fn block(&mut self, scopes: &Scopes, block: &[Stmt]) {
        for statement in statements(block) {
            self.size += 1;
            parts(statement).expressions.into_iter().for_each(|expr| self.expression(scopes, expr));
            match &statement.kind {
                StmtKind::Assign { targets, .. } => targets.iter().for_each(|target| self.store(target)),
                StmtKind::For { target, .. } | StmtKind::Delete(target) => self.store(target),
                StmtKind::Update { target, .. } => {
                    if let Target::Variable(variable) = target {
                        self.read(*variable);
                    }
                    self.store(target);
                }
                _ => {}
            }
        }
    }

    fn store(&mut self, target: &Target) {
        match target {
            Target::Variable(variable) => self.assign(*variable),
            Target::Item { of, .. } | Target::Slice { of, .. } => self.mutate(of),
            Target::Unpack { targets, .. } => targets.iter().for_each(|target| self.store(target)),
        }
    }

    fn read(&mut self, variable: Variable) {
        *self.reads.entry(variable).or_default() += 1;
    }

    fn write(&mut self, variable: Variable) {
        *self.writes.entry(variable).or_default() += 1;
    }

    fn assign(&mut self, variable: Variable) {
        self.write(variable);
        self.assigned.insert(variable);
    }

    fn mutate(&mut self, container: &Expr) {
        if let Some((variable, _)) = root(container) {
            self.write(variable);
            self.mutated.insert(variable);
        }
    }

    fn expression(&mut self, scopes: &Scopes, expr: &Expr) {
        self.size += 1;
        match &expr.kind {
            ExprKind::Variable(variable) => self.read(*variable),
            ExprKind::Walrus(variable, _) => self.assign(*variable),
            ExprKind::Comprehension { body, .. } => self.function(scopes, *body),
            ExprKind::Call { callee, arguments, .. } => {
                match (scopes.value(callee), &callee.kind, arguments.first()) {
                    (Some(Object::Builtin(builtin)), _, Some(first)) if builtin.mutates() => {
                        self.mutate(first)
                    }
                    (None, ExprKind::Attribute(of, name), _) if is_mutating_method(name) => self.mutate(of),
                    _ => {}
                }
            }
            _ => {}
        }
        if let Some(id) = scopes.nested(expr) {
            self.function(scopes, id);
        }
        operands(expr).into_iter().for_each(|operand| self.expression(scopes, operand));
    }

    fn function(&mut self, scopes: &Scopes, id: FunctionId) {
        if self.entered.insert(id) {
            let open = scopes.function(id);
            self.block(scopes, &open.function.body);
            self.reads.retain(|&variable, _| !open.owns(variable));
            self.writes.retain(|&variable, _| !open.owns(variable));
            self.mutated.retain(|&variable| !open.owns(variable));
        }
    }
}
