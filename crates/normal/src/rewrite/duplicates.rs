//! A set that only feeds a loop of moves need not be made, since a move may come twice, and in any order.

use grundy_interpreter::ir::{BinaryOp, Collection, Expr, ExprKind, Stmt, StmtKind, Target};

use super::Rewriter;
use super::fusion::turn_of;
use crate::effects::Effects;
use crate::tree::{At, Block, operands, parts, parts_mut, statements};

impl Rewriter<'_, '_> {
    /// Has each such loop in `body`, a whole function that yields moves, go over a list instead.
    pub(super) fn keep_duplicates(&self, body: &mut Block) {
        if !self.findings.loops_meet_lookalikes {
            self.keep_duplicates_in(&Effects::of_block(self.scopes, body), body);
        }
    }

    fn keep_duplicates_in(&self, whole: &Effects, block: &mut Block) {
        for statement in block {
            if let StmtKind::For { items, .. } = &statement.kind
                && let Some(list) = self.as_list(items)
                && self.has_light_turns(whole, statement)
                && let StmtKind::For { items, .. } = &mut statement.kind
            {
                *items = list;
            }
            parts_mut(statement).blocks.into_iter().for_each(|inner| self.keep_duplicates_in(whole, inner));
        }
    }

    /// A list of the members of a set that is spelled out, in any order and with any repeats.
    pub(super) fn as_list(&self, set: &Expr) -> Option<Expr> {
        let at = At(set.span);
        Some(at.expr(match &set.kind {
            ExprKind::Display(Collection::Set, members) => {
                ExprKind::Display(Collection::List, members.clone())
            }
            ExprKind::Comprehension { into: Some(Collection::Set), body, over } => {
                ExprKind::Comprehension { into: Some(Collection::List), body: *body, over: over.clone() }
            }
            ExprKind::Binary(BinaryOp::Or, a, b) => {
                ExprKind::Binary(BinaryOp::Add, self.as_list(a)?.into(), self.as_list(b)?.into())
            }
            ExprKind::Call { callee, arguments, keywords } if keywords.is_empty() => {
                return match (self.scopes.builtin(callee)?, &arguments[..]) {
                    ("sorted", [set]) => self.as_list(set),
                    ("set" | "frozenset", [_]) => Some(at.call_builtin("list", arguments.clone())),
                    _ => None,
                };
            }
            _ => return None,
        }))
    }

    /// Whether each turn of a loop costs no more than to find a repeat would, and leaves nothing for later code.
    fn has_light_turns(&self, whole: &Effects, statement: &Stmt) -> bool {
        let StmtKind::For { body, .. } = &statement.kind else { return false };
        let mut expressions = statements(body).into_iter().flat_map(|inner| parts(inner).expressions);
        self.has_separate_turns(whole, statement) && expressions.all(|expr| self.is_light(expr))
    }

    /// Whether each turn of a loop leaves nothing for another, or for the rest of the `whole`.
    pub(super) fn has_separate_turns(&self, whole: &Effects, statement: &Stmt) -> bool {
        let StmtKind::For { target, body, otherwise, .. } = &statement.kind else { return false };
        let turn = turn_of(target, At(statement.span).int(0), body);
        let own = Effects::of_block(self.scopes, &turn);
        // Each variable that it assigns is assigned once, at its top level, before any reading.
        let mut assigned = 0;
        for (place, statement) in turn.iter().enumerate() {
            if let StmtKind::Assign { targets, value } = &statement.kind
                && targets.iter().all(is_names)
            {
                let read = [Effects::of_block(self.scopes, &turn[..place]), Effects::of(self.scopes, value)];
                let names = parts(statement).stores;
                assigned +=
                    names.iter().filter(|&&&name| !read.iter().any(|read| read.mentions(name))).count();
            }
        }
        otherwise.is_empty()
            && assigned == own.writes.values().sum()
            && own.writes.keys().all(|name| own.reads.get(name) == whole.reads.get(name))
            && statements(body).into_iter().all(|statement| {
                use StmtKind::*;
                matches!(statement.kind, Expr(_) | Assign { .. } | If { .. } | Continue)
            })
    }

    fn is_light(&self, expr: &Expr) -> bool {
        use ExprKind::*;
        let is_light = match &expr.kind {
            Call { callee, .. } => {
                matches!(
                    self.scopes.builtin(callee),
                    Some("min" | "max" | "abs" | "grundy.Sum" | "grundy.Gain")
                )
            }
            Display(kind, _) => *kind == Collection::Tuple,
            Slice { .. } | Starred(_) | Comprehension { .. } | YieldFrom(_) | Dict(_) | Join(_) => false,
            _ => true,
        };
        is_light && operands(expr).into_iter().all(|operand| self.is_light(operand))
    }
}

fn is_names(target: &Target) -> bool {
    match target {
        Target::Variable(_) => true,
        Target::Unpack { targets, .. } => targets.iter().all(is_names),
        Target::Item { .. } | Target::Slice { .. } => false,
    }
}
