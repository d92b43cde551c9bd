//! An accumulator that is asked whether it is empty, as in `if not moves: return [PASS]`, is replaced by a flag there.

use grundy_interpreter::ir::{CompareOp, Expr, ExprKind, Stmt, StmtKind, Variable};

use super::fusion::replace_yields;
use crate::scopes::Scopes;
use crate::tree::{At, Block, integer, is_variable, parts_mut};

#[derive(Clone, Copy)]
pub struct Flag {
    accumulator: Variable,
    /// It is true once the accumulator has an item.
    has_items: Variable,
    item: Variable,
}

impl Flag {
    pub fn new(scopes: &mut Scopes, accumulator: Variable) -> Self {
        Self { accumulator, has_items: scopes.temporary("has_items"), item: scopes.temporary("item") }
    }

    /// `body` with the flag in place of the accumulator in its tests, if there are any such.
    pub fn asked_in(self, scopes: &Scopes, body: &Block) -> Option<Block> {
        let (at, mut body) = (At(body.first()?.span), body.clone());
        let is_asked = self.replace_tests(scopes, &mut body);
        body.insert(0, at.assign(self.has_items, at.constant(false.into())));
        is_asked.then_some(body)
    }

    fn replace_tests(self, scopes: &Scopes, block: &mut Block) -> bool {
        let mut is_asked = false;
        for statement in block {
            self.split_return(statement);
            if let StmtKind::If { test, .. } | StmtKind::While { test, .. } = &mut statement.kind {
                is_asked |= self.replace_in(scopes, test);
            }
            for inner in parts_mut(statement).blocks {
                is_asked |= self.replace_tests(scopes, inner);
            }
        }
        is_asked
    }

    /// Makes a statement of the choice in `return moves or others`, and in `return a if test else b`.
    fn split_return(self, statement: &mut Stmt) {
        let (at, StmtKind::Return(Some(value))) = (At(statement.span), &statement.kind) else { return };
        let (test, then, otherwise) = match &value.kind {
            ExprKind::Or(items, others) if is_variable(items, self.accumulator) => (items, items, others),
            ExprKind::If { test, then, otherwise } => (test, then, otherwise),
            _ => return,
        };
        let returns = |value: &Expr| vec![at.statement(StmtKind::Return(Some(value.clone())))];
        *statement = at.branch(Expr::clone(test), returns(then), returns(otherwise));
    }

    /// Only the truth of `test` matters.
    fn replace_in(self, scopes: &Scopes, test: &mut Expr) -> bool {
        let at = At(test.span);
        let is_length = |expr: &Expr| {
            matches!(&expr.kind, ExprKind::Call { callee, arguments, keywords }
                if scopes.builtin(callee) == Some("len")
                    && keywords.is_empty()
                    && matches!(&arguments[..], [items] if is_variable(items, self.accumulator)))
        };
        let is_whole = is_variable(test, self.accumulator) || is_length(test);
        *test = match &mut test.kind {
            _ if is_whole => at.read(self.has_items),
            ExprKind::Not(a) => return self.replace_in(scopes, a),
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                return self.replace_in(scopes, a) | self.replace_in(scopes, b);
            }
            ExprKind::Compare(length, rest) if is_length(length) => match &rest[..] {
                [(CompareOp::Equal, n)] if integer(n) == Some(0) => at.not(at.read(self.has_items)),
                [(CompareOp::NotEqual | CompareOp::Greater, n)] if integer(n) == Some(0) => {
                    at.read(self.has_items)
                }
                _ => return false,
            },
            _ => return false,
        };
        true
    }

    /// Which block of `statement` is run only while there is no item, if it is a test of the flag alone.
    pub fn empty_branch(self, statement: &Stmt) -> Option<usize> {
        let StmtKind::If { test, .. } = &statement.kind else { return None };
        match &test.kind {
            ExprKind::Not(flag) => is_variable(flag, self.has_items).then_some(0),
            _ => is_variable(test, self.has_items).then_some(1),
        }
    }

    /// The same `yields`, each of which sets the flag.
    pub fn raised_by(self, yields: Block) -> Block {
        replace_yields(yields, &mut |given| {
            let at = At(given.span);
            let give = |item| vec![at.assign(self.has_items, at.constant(true.into())), at.yields(item)];
            match given.kind {
                ExprKind::Yield(Some(item)) => give(*item),
                ExprKind::YieldFrom(items) => vec![at.for_each(self.item, *items, give(at.read(self.item)))],
                _ => unreachable!("a tame hook has no bare yield"),
            }
        })
    }
}
