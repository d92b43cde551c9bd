//! `x.sort()` becomes `x = sorted(x)`, which leaves a short list in registers. In a tame hook nothing else refers to
//! a list that is changed, but for a loop that is going over it.

use grundy_interpreter::ir::{Expr, ExprKind, Stmt, StmtKind, Variable};

use crate::effects::Effects;
use crate::scopes::Scopes;
use crate::tree::{At, Block, parts_mut};

/// The loops around `block` may be going over the variables that are `iterated`.
pub fn sort_anew(scopes: &Scopes, block: &mut Block, iterated: &[Variable]) {
    for statement in block {
        let mut iterated = iterated.to_vec();
        match &statement.kind {
            StmtKind::For { items, .. } => iterated.extend(Effects::of(scopes, items).reads.into_keys()),
            StmtKind::Expr(call) if let Some(assignment) = as_assignment(call, &iterated) => {
                *statement = assignment
            }
            _ => {}
        }
        parts_mut(statement).blocks.into_iter().for_each(|inner| sort_anew(scopes, inner, &iterated));
    }
}

fn as_assignment(call: &Expr, iterated: &[Variable]) -> Option<Stmt> {
    let ExprKind::Call { callee, arguments, keywords } = &call.kind else { return None };
    let ExprKind::Attribute(of, name) = &callee.kind else { return None };
    let (&ExprKind::Variable(list), "sort", []) = (&of.kind, &**name, &arguments[..]) else { return None };
    let at = At(call.span);
    let (callee, arguments) = (at.builtin("sorted").into(), vec![at.read(list)]);
    let sorted = at.expr(ExprKind::Call { callee, arguments, keywords: keywords.clone() });
    (!iterated.contains(&list)).then(|| at.assign(list, sorted))
}
