//! A set that only keeps a move from being yielded twice is not needed, since a move may come twice.

use grundy_interpreter::ir::{Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Variable};

use super::jumps::is_loop;
use super::{Order, Rewriter};
use crate::effects::Effects;
use crate::scopes::Open;
use crate::tree::{Block, assignment, is_variable, parts_mut};

impl Rewriter<'_, '_> {
    /// Drops each such set that `open`, a function that gives moves, begins at its top level.
    pub(super) fn drop_seen_sets(&self, open: &mut Open) {
        let (locals, body) = (Vec::from_iter(open.locals()), &mut open.function.body);
        for at in (0..body.len()).rev().filter(|_| self.may_drop(Collection::Set, Order::Any)) {
            let Some((seen, first)) = assignment(&body[at]) else { continue };
            if locals.contains(&seen) && self.kind(first) == Some(Collection::Set) && self.is_empty(first) {
                let mut plain = body.clone();
                plain.remove(at);
                Seen(seen).drop_from(&mut plain, false);
                if !Effects::of_block(self.scopes, &plain).mentions(seen) {
                    *body = plain;
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Seen(Variable);

impl Seen {
    /// Replaces the guarded yields in `block`, which may be all of a turn of a loop.
    fn drop_from(self, block: &mut Block, is_turn: bool) {
        if let [.., Stmt { kind: StmtKind::If { test, then, otherwise }, .. }, first, second] = &block[..]
            && let ([Stmt { kind: StmtKind::Continue, .. }], [], true) = (&then[..], &otherwise[..], is_turn)
            && let Some(yields) = self.yield_once(test, CompareOp::In, [first, second])
        {
            block.splice(block.len() - 3.., [yields]);
        }
        for statement in block {
            if let StmtKind::If { test, then, otherwise } = &statement.kind
                && let ([first, second], []) = (&then[..], &otherwise[..])
                && let Some(yields) = self.yield_once(test, CompareOp::NotIn, [first, second])
            {
                *statement = yields;
            }
            let is_loop = is_loop(statement);
            for (place, inner) in parts_mut(statement).blocks.into_iter().enumerate() {
                self.drop_from(inner, is_loop && place == 0);
            }
        }
    }

    /// The one of two statements that yields a variable, if the other adds that to the set and `test` looks for it there.
    fn yield_once(self, test: &Expr, op: CompareOp, [first, second]: [&Stmt; 2]) -> Option<Stmt> {
        let ExprKind::Compare(item, rest) = &test.kind else { return None };
        let (&ExprKind::Variable(item), [(own, set)]) = (&item.kind, &rest[..]) else { return None };
        let adds = |statement: &Stmt| {
            matches!(&statement.kind, StmtKind::Expr(Expr { kind: ExprKind::Call { callee, arguments, .. }, .. })
                if matches!(&callee.kind, ExprKind::Attribute(of, name) if is_variable(of, self.0) && &**name == "add")
                    && matches!(&arguments[..], [added] if is_variable(added, item)))
        };
        let yields = |statement: &Stmt| matches!(&statement.kind, StmtKind::Expr(Expr { kind: ExprKind::Yield(Some(given)), .. }) if is_variable(given, item));
        let (_, given) =
            [(first, second), (second, first)].into_iter().find(|(a, b)| adds(a) && yields(b))?;
        (*own == op && is_variable(set, self.0)).then(|| given.clone())
    }
}
