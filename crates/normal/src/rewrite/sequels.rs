//! What is done to each item of a collection once it is complete may as well be done as each is made. Such a *sequel*
//! filters moves, maps them, or takes one out again.

use grundy_interpreter::ir::{
    BinaryOp, Collection, CompareOp, Expr, ExprKind, Stmt, StmtKind, Target, Variable,
};

use super::fusion::{count_yields, in_place_of_yields, replace_yields};
use super::jumps::Jump;
use super::{Order, Rewriter};
use crate::effects::Effects;
use crate::tree::{At, Block, assignment, is_atom, is_starred, is_variable, statements};

/// With more, a look into their set is quicker than a test of each.
const MOST_OMITTED: usize = 4;

/// A loop that has yet to be given its items.
pub struct Sequel {
    target: Target,
    body: Block,
}

impl Rewriter<'_, '_> {
    /// The same `yields` of moves, each of which goes through the `sequel`.
    pub(super) fn with_sequel(&self, yields: Block, sequel: &Sequel) -> Block {
        let of_lists = replace_yields(yields, &mut |given| match &given.kind {
            ExprKind::YieldFrom(set) if let Some(list) = self.as_list(set) => {
                vec![At(given.span).yields_from(list)]
            }
            _ => vec![At(given.span).statement(StmtKind::Expr(given))],
        });
        in_place_of_yields(of_lists, &sequel.target, &sequel.body)
    }

    /// The producer of `set - others`, which assign nothing.
    pub(super) fn producer_of_difference(
        &mut self,
        set: &Expr,
        others: &Expr,
        order: Order,
    ) -> Option<Block> {
        let mut block = Vec::new();
        let tests = match &others.kind {
            _ if !self.may_drop(Collection::Set, order) => return None,
            ExprKind::Display(Collection::Set, members)
                if members.len() <= MOST_OMITTED && !members.iter().any(is_starred) =>
            {
                // A plain one can be worked out at each test, and then the sequel is all that there is.
                let mut steady = |member: &Expr| {
                    if is_plain(member) {
                        member.clone()
                    } else {
                        self.scopes.hoist("omitted", member.clone(), &mut block)
                    }
                };
                members.iter().map(|member| (CompareOp::NotEqual, steady(member))).collect()
            }
            // The difference of two counters is another thing.
            _ if is_atom(others) && self.is_set(set) => vec![(CompareOp::NotIn, others.clone())],
            _ => return None,
        };
        let (producer, sequel) = (self.items(set, order), self.filtering(At(set.span), tests));
        block.extend(self.with_sequel(producer, &sequel));
        Some(block)
    }

    fn is_set(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Binary(BinaryOp::Or | BinaryOp::Subtract, set, _) => self.is_set(set),
            _ => self.kind(expr) == Some(Collection::Set),
        }
    }

    /// The sequel that keeps the items which pass all of the `tests`.
    fn filtering(&mut self, at: At, tests: Vec<(CompareOp, Expr)>) -> Sequel {
        let item = self.scopes.temporary("item");
        let guard =
            |inner, (op, other)| at.branch(at.compare(at.read(item), op, other), vec![inner], Vec::new());
        Sequel {
            target: Target::Variable(item),
            body: vec![tests.into_iter().fold(at.yields(at.read(item)), guard)],
        }
    }

    /// If `body` gives its moves by a sequel to `accumulator`, that, and the body that returns the accumulator instead.
    pub(super) fn sequel_at_end(&mut self, accumulator: Variable, body: &Block) -> Option<(Sequel, Block)> {
        let mut body = body.clone();
        let last = body.pop().filter(|last| self.mentions(last, accumulator))?;
        let at = At(last.span);
        let sequel = match &last.kind {
            StmtKind::Return(Some(value)) if is_variable(value, accumulator) => {
                let member = removed_from(accumulator, &body.pop()?).filter(is_plain)?;
                // A list would lose only the first.
                let mut starts = statements(&body)
                    .into_iter()
                    .filter_map(assignment)
                    .filter(|(name, _)| *name == accumulator);
                (starts.all(|(_, first)| self.is_set(first)) && self.may_drop(Collection::Set, Order::Any))
                    .then_some(())?;
                self.filtering(at, vec![(CompareOp::NotEqual, member)])
            }
            StmtKind::Return(Some(value)) => match &self.producer(value, Order::Any)?[..] {
                [only] => self.loop_over(accumulator, only)?,
                _ => return None,
            },
            _ => self.loop_over(accumulator, &last)?,
        };
        let (before, turn) =
            (Effects::of_block(self.scopes, &body), self.effects_of_turn(&sequel.target, &sequel.body));
        let returns_it = |statement: &Stmt| {
            matches!(statement.kind, StmtKind::Return(_)) && self.mentions(statement, accumulator)
        };
        if !turn.commutes_with(&before) || statements(&body).into_iter().any(returns_it) {
            return None;
        }
        self.grow(turn.size * before.writes.get(&accumulator)? * count_yields(&sequel.body))?;
        body.push(at.statement(StmtKind::Return(Some(at.read(accumulator)))));
        Some((sequel, body))
    }

    fn mentions(&self, statement: &Stmt, variable: Variable) -> bool {
        Effects::of_block(self.scopes, std::slice::from_ref(statement)).mentions(variable)
    }

    /// `statement` as a sequel, if it is a loop over `accumulator` whose turns may come in any order, and twice.
    fn loop_over(&mut self, accumulator: Variable, statement: &Stmt) -> Option<Sequel> {
        let StmtKind::For { target, items, body, .. } = &statement.kind else { return None };
        let own = Effects::of_block(self.scopes, std::slice::from_ref(statement));
        let is_fit = is_variable(items, accumulator)
            && !self.findings.loops_meet_lookalikes
            && self.has_separate_turns(&own, statement);
        is_fit.then_some(())?;
        Some(Sequel { target: target.clone(), body: self.without(Jump::Continue, body)? })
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
        _ => is_atom(expr),
    }
}
