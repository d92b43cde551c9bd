//! A move that is taken out of a set again, as the move to the same position often is, is never yielded.

use grundy_interpreter::ir::{BinaryOp, Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Variable};

use super::fusion::replace_yields;
use super::{Order, Rewriter};
use crate::effects::Effects;
use crate::tree::{At, Block, assignment, is_starred, is_variable, statements};

/// With more, a look into their set is quicker than a test of each.
const MOST_OMITTED: usize = 4;

/// Some moves that are left out.
pub struct Omission {
    moves: Vec<Expr>,
    item: Variable,
}

impl Omission {
    /// The same `yields`, but for those moves.
    pub fn applied_to(&self, yields: Block) -> Block {
        replace_yields(yields, &mut |given| {
            let at = At(given.span);
            let unless = |inner, omitted: &Expr| {
                at.branch(
                    at.compare(at.read(self.item), CompareOp::NotEqual, omitted.clone()),
                    vec![inner],
                    Vec::new(),
                )
            };
            let guarded = self.moves.iter().fold(at.yields(at.read(self.item)), unless);
            match given.kind {
                ExprKind::Yield(Some(item)) => vec![at.assign(self.item, *item), guarded],
                ExprKind::YieldFrom(items) => vec![at.for_each(self.item, *items, vec![guarded])],
                _ => unreachable!("a tame hook has no bare yield"),
            }
        })
    }
}

/// The operands of `set - {a, b}`.
fn difference(expr: &Expr) -> Option<(&Expr, &[Expr])> {
    let ExprKind::Binary(BinaryOp::Subtract, set, others) = &expr.kind else { return None };
    let ExprKind::Display(Collection::Set, members) = &others.kind else { return None };
    (members.len() <= MOST_OMITTED && !members.iter().any(is_starred)).then_some((set, members))
}

impl Rewriter<'_, '_> {
    /// The producer of `items`, which assigns nothing, if that is a set less a few members.
    pub(super) fn producer_of_difference(&mut self, items: &Expr, order: Order) -> Option<Block> {
        let (set, members) = difference(items).filter(|_| self.may_drop(Collection::Set, order))?;
        let (producer, mut block) = (self.producer(set, order)?, Vec::new());
        let moves =
            members.iter().map(|member| self.scopes.hoist("omitted", member.clone(), &mut block)).collect();
        block.extend(Omission { moves, item: self.scopes.temporary("item") }.applied_to(producer));
        Some(block)
    }

    /// If `body` ends by taking some moves out of the set in `accumulator` and returning that, those moves, and the
    /// body that keeps them. They must be the same wherever in the body they are worked out.
    pub(super) fn omission_at_end(
        &mut self,
        accumulator: Variable,
        body: &Block,
        order: Order,
    ) -> Option<(Omission, Block)> {
        let mut body = body.clone();
        let Stmt { kind: StmtKind::Return(Some(returned)), span } = body.pop()? else { return None };
        let (set, moves) = match difference(&returned) {
            Some((set, members)) => (set, members.to_vec()),
            None => (&returned, vec![removed_from(accumulator, &body.pop()?)?]),
        };
        let whole = Effects::of_block(self.scopes, &body);
        let is_steady =
            |omitted: &Expr| is_plain(omitted) && Effects::of(self.scopes, omitted).commutes_with(&whole);
        let returns_it = |statement: &Stmt| matches!(&statement.kind, StmtKind::Return(Some(value)) if Effects::of(self.scopes, value).mentions(accumulator));
        let mut starts =
            statements(&body).into_iter().filter_map(assignment).filter(|(name, _)| *name == accumulator);
        let is_fit = is_variable(set, accumulator)
            && self.may_drop(Collection::Set, order)
            && starts.all(|(_, first)| self.kind(first) == Some(Collection::Set))
            && moves.iter().all(is_steady)
            && !statements(&body).into_iter().any(returns_it);
        drop(starts);
        body.push(At(span).statement(StmtKind::Return(Some(set.clone()))));
        is_fit.then(|| (Omission { moves, item: self.scopes.temporary("item") }, body))
    }
}

/// The member that `statement` takes out of the set in `variable`.
fn removed_from(variable: Variable, statement: &Stmt) -> Option<Expr> {
    let StmtKind::Expr(Expr { kind: ExprKind::Call { callee, arguments, .. }, .. }) = &statement.kind else {
        return None;
    };
    let (ExprKind::Attribute(of, name), [member]) = (&callee.kind, &arguments[..]) else { return None };
    (is_variable(of, variable) && matches!(&**name, "discard" | "remove")).then(|| member.clone())
}

/// Whether `expr` cannot fail, since it only names values and puts them in tuples.
fn is_plain(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Display(Collection::Tuple, items) => items.iter().all(is_plain),
        kind => matches!(kind, ExprKind::Constant(_) | ExprKind::Variable(_)),
    }
}
