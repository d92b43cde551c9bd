//! Spells a test out in terms of earlier values, so that its bounds can be read off.

use std::collections::HashMap;

use grundy_interpreter::ir::{Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Variable};

use super::Rewriter;
use crate::effects::Effects;
use crate::tree::{integer, is_starred, operands_mut};

/// What some variables hold, in terms of what others held before.
pub(super) type Values = HashMap<Variable, Expr>;

impl Rewriter<'_, '_> {
    /// `expr` with `values` for its variables, unless it has effects or reads those in another scope.
    pub(super) fn substituted(&mut self, expr: &Expr, values: &Values) -> Option<Expr> {
        let effects = Effects::of(self.scopes, expr);
        if !effects.writes.is_empty() {
            return None;
        }
        match &expr.kind {
            ExprKind::Variable(variable) if let Some(value) = values.get(variable) => {
                self.grow(Effects::of(self.scopes, value).size)?;
                return Some(value.clone());
            }
            ExprKind::Call { .. } if let Some(result) = self.result_of_call(expr, values) => {
                return Some(result);
            }
            _ if !takes_substitutes(expr) => {
                return (!values.keys().any(|&variable| effects.mentions(variable))).then(|| expr.clone());
            }
            _ => {}
        }
        let mut expr = expr.clone();
        for operand in operands_mut(&mut expr) {
            *operand = self.substituted(operand, values)?;
        }
        Some(item_of_display(&expr).unwrap_or(&expr).clone())
    }

    /// What a helper returns, if that is all that it does.
    fn result_of_call(&mut self, call: &Expr, values: &Values) -> Option<Expr> {
        let ExprKind::Call { callee, arguments, keywords } = &call.kind else { return None };
        let id = self.function_named(callee)?;
        let helper = self.scopes.function(id);
        let [Stmt { kind: StmtKind::Return(Some(result)), .. }] = &helper.function.body[..] else {
            return None;
        };
        let is_bound =
            keywords.is_empty() && helper.bind(arguments, &[])?.len() == helper.function.parameters.len();
        if !is_bound || self.findings.recursive.contains(&helper.function.span) {
            return None;
        }
        self.grow(Effects::of(self.scopes, result).size)?;
        let mut inner = values.clone();
        for (slot, argument) in arguments.iter().enumerate() {
            inner.insert(helper.variable(slot), self.substituted(argument, values)?);
        }
        self.substituted(result, &inner)
    }
}

/// Whether its operands are all that it reads, and equal values would do for those.
fn takes_substitutes(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) | ExprKind::Function(_) | ExprKind::Comprehension { .. } => false,
        ExprKind::Compare(_, rest) => {
            !rest.iter().any(|(op, _)| matches!(op, CompareOp::Is | CompareOp::IsNot))
        }
        _ => true,
    }
}

/// `b`, for `(a, b)[1]`.
fn item_of_display(expr: &Expr) -> Option<&Expr> {
    let ExprKind::Item { of, index } = &expr.kind else { return None };
    let ExprKind::Display(Collection::Tuple, items) = &of.kind else { return None };
    items.get(usize::try_from(integer(index)?).ok()?).filter(|_| !items.iter().any(is_starred))
}
