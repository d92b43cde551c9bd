//! Puts a collection or an iterator that has a name, but only one use, in the place of that use.
//!
//! This looks at variables alone. It is right if the result is tame, which is checked afterwards.

use grundy_interpreter::ir::{BinaryOp, Collection, Expr, ExprKind, Stmt, StmtKind, Variable};

use crate::effects::Effects;
use crate::scopes::{Open, Scopes};
use crate::tree::{Block, assignment, is_variable, operands_mut, parts_mut};

/// A larger value stays where it is, so that chains of values do not make the tree deep.
const LARGEST_VALUE: usize = 200;

pub fn forward(scopes: &Scopes, open: &mut Open) {
    let Effects { reads, writes, .. } = Effects::of_block(scopes, &open.function.body);
    let is_used_once =
        |variable: &Variable| reads.get(variable) == Some(&1) && writes.get(variable) == Some(&1);
    let candidates: Vec<Variable> = open.locals().filter(is_used_once).collect();
    forward_in(scopes, &candidates, &mut open.function.body);
}

fn forward_in(scopes: &Scopes, candidates: &[Variable], block: &mut Block) {
    let mut at = 0;
    while let Some((statement, rest)) = block[at..].split_first_mut() {
        if let Some((variable, value)) = assignment(statement)
            && candidates.contains(&variable)
            && may_be_collection(scopes, value)
            && let effects = Effects::of(scopes, value)
            && effects.writes.is_empty()
            && effects.size <= LARGEST_VALUE
            && (Move { scopes, variable, value, effects }).place_in(rest)
        {
            block.remove(at);
        } else {
            parts_mut(statement).blocks.into_iter().for_each(|inner| forward_in(scopes, candidates, inner));
            at += 1;
        }
    }
}

fn may_be_collection(scopes: &Scopes, value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Comprehension { .. } | ExprKind::Display(Collection::List | Collection::Set, _) => true,
        ExprKind::Call { callee, .. } => {
            scopes.builtin(callee).is_none_or(|name| !crate::tame::gives_scalar(name))
        }
        ExprKind::Binary(BinaryOp::Add | BinaryOp::Or | BinaryOp::Multiply, a, b)
        | ExprKind::If { then: a, otherwise: b, .. } => {
            may_be_collection(scopes, a) || may_be_collection(scopes, b)
        }
        _ => false,
    }
}

/// A value on its way to the use of its variable.
struct Move<'a> {
    scopes: &'a Scopes<'a>,
    variable: Variable,
    value: &'a Expr,
    effects: Effects,
}

impl Move<'_> {
    /// Says whether it got there. It enters no loop, where it would be worked out again and again.
    fn place_in(&self, block: &mut [Stmt]) -> bool {
        for statement in block {
            let effects = Effects::of_block(self.scopes, std::slice::from_ref(statement));
            if effects.mentions(self.variable) {
                return !matches!(statement.kind, StmtKind::While { .. }) && self.place_at(statement);
            }
            if !effects.commutes_with(&self.effects) {
                return false;
            }
        }
        false
    }

    fn place_at(&self, statement: &mut Stmt) -> bool {
        let is_branch = matches!(statement.kind, StmtKind::If { .. });
        let parts = parts_mut(statement);
        let Some(head) = parts.expressions.into_iter().next() else { return false };
        Effects::of(self.scopes, head).commutes_with(&self.effects)
            && (self.replace(head) || is_branch && parts.blocks.into_iter().any(|arm| self.place_in(arm)))
    }

    fn replace(&self, expr: &mut Expr) -> bool {
        if is_variable(expr, self.variable) {
            *expr = self.value.clone();
            return true;
        }
        operands_mut(expr).into_iter().any(|operand| self.replace(operand))
    }
}
