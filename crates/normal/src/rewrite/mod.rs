//! Rewrites a tame hook as loops, guards and yields.
//!
//! An iterable becomes a *producer*: a block that yields its items. The producer of the moves is the normal
//! form. The producer for a `for` loop gets the loop's body in the place of each yield.

mod accumulators;
mod breaks;
mod choices;
mod counted;
mod duplicates;
mod emptiness;
mod fusion;
mod helpers;
mod iterables;
mod jumps;
mod labels;
mod margins;
mod procedures;
mod progressions;
mod seen;
mod sequels;
mod sorts;
mod substitution;

use grundy_interpreter::Object;
use grundy_interpreter::ir::{CompareOp, Expr, ExprKind, FunctionId, Stmt, StmtKind};

use crate::scopes::{Open, Scopes};
use crate::tame::{Findings, makes_iterator};
use crate::tree::{At, Block, parts_mut};

/// How many nodes may be copied for one hook. Each costs the compiler time.
const GROWTH: usize = 4000;
/// How many producers may be in the making, one inside another.
const DEEPEST_PRODUCER: usize = 40;

/// What matters about the items of an iterable.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// They are moves: neither their order nor their repeats.
    Any,
    /// A loop sees them, so both.
    Kept,
}

struct Rewriter<'s, 'a> {
    scopes: &'s mut Scopes<'a>,
    findings: &'s Findings,
    /// What is left of [`GROWTH`].
    room: usize,
    depth: usize,
}

/// Readies the hook `id` for the check for tameness.
pub fn prepare(scopes: &mut Scopes, id: FunctionId) {
    let mut open = Open::clone(&scopes.function(id));
    let mut rewriter = Rewriter { scopes, findings: &Findings::default(), room: GROWTH, depth: 0 };
    rewriter.inline_procedures(&mut open);
    scopes.replace(id, open);
}

/// The body of the normal form of the hook `id`.
pub fn hook(scopes: &mut Scopes, findings: &Findings, id: FunctionId) -> Block {
    let open = Open::clone(&scopes.function(id));
    let mut body = Rewriter { scopes, findings, room: GROWTH, depth: 0 }.function(open, Order::Any);
    labels::drop_labels(scopes, &mut body);
    choices::split_choices(scopes, &mut body);
    sorts::sort_anew(scopes, &mut body, &[]);
    body.pop_if(|last| matches!(last.kind, StmtKind::Return(_)));
    body
}

impl Rewriter<'_, '_> {
    /// Takes room for so many more nodes, if there is any.
    fn grow(&mut self, nodes: usize) -> Option<()> {
        self.room = self.room.checked_sub(nodes)?;
        Some(())
    }

    /// A body that yields what the function yields, or the items of what it returns. Its returns are bare.
    fn function(&mut self, mut open: Open, order: Order) -> Block {
        if open.function.is_generator {
            jumps::drop_returned_values(&mut open.function.body);
            jumps::break_from_last_loop(&mut open.function.body);
        }
        self.dissolve_accumulators(&mut open, order);
        open.function.body = self.body(std::mem::take(&mut open.function.body), order);
        if order == Order::Any {
            self.drop_seen_sets(&mut open);
        }
        open.function.body
    }

    fn body(&mut self, mut body: Block, order: Order) -> Block {
        if order == Order::Any {
            self.keep_duplicates(&mut body);
        }
        self.block(body, order)
    }

    fn block(&mut self, block: Block, order: Order) -> Block {
        block.into_iter().flat_map(|statement| self.statement(statement, order)).collect()
    }

    fn statement(&mut self, mut statement: Stmt, order: Order) -> Block {
        for inner in parts_mut(&mut statement).blocks {
            *inner = self.block(std::mem::take(inner), order);
        }
        let at = At(statement.span);
        let rewritten = match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::YieldFrom(items), .. }) => Some(self.items(items, order)),
            StmtKind::Return(Some(value)) => {
                let mut block = self.returned(value, order);
                block.push(at.statement(StmtKind::Return(None)));
                Some(block)
            }
            StmtKind::For { target, items, body, otherwise } => self.fuse(target, items, body, otherwise),
            StmtKind::While { test, body, otherwise } => self.count_turns(at, test, body, otherwise),
            _ => None,
        };
        rewritten.or_else(|| self.count_to_break(&statement)).unwrap_or_else(|| vec![statement])
    }

    /// A producer of `items`, if only `yield from items`.
    fn items(&mut self, items: &Expr, order: Order) -> Block {
        self.producer(items, order).unwrap_or_else(|| vec![At(items.span).yields_from(items.clone())])
    }

    /// A producer of what a function returns. A hook that returns `None` has no moves.
    fn returned(&mut self, value: &Expr, order: Order) -> Block {
        let at = At(value.span);
        match &value.kind {
            ExprKind::Constant(Object::None) => Vec::new(),
            ExprKind::If { test, then, otherwise } => {
                vec![at.branch(
                    Expr::clone(test),
                    self.returned(then, order),
                    self.returned(otherwise, order),
                )]
            }
            _ if order == Order::Kept || !self.may_be_none(value) => self.items(value, order),
            _ => self.producer(value, order).unwrap_or_else(|| self.unless_none(value.clone())),
        }
    }

    /// Yields the items of `value`, unless it is `None`.
    fn unless_none(&mut self, value: Expr) -> Block {
        let (at, mut block) = (At(value.span), Vec::new());
        let moves = self.scopes.hoist("moves", value, &mut block);
        let is_some = at.compare(moves.clone(), CompareOp::IsNot, at.constant(Object::None));
        block.push(at.branch(is_some, vec![at.yields_from(moves)], Vec::new()));
        block
    }

    fn may_be_none(&self, value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Display(..)
            | ExprKind::Dict(_)
            | ExprKind::Comprehension { .. }
            | ExprKind::Binary(..) => false,
            ExprKind::Constant(constant) => matches!(constant, Object::None),
            ExprKind::If { then, otherwise, .. } => self.may_be_none(then) || self.may_be_none(otherwise),
            _ if self.is_unbounded_deque(value) => false,
            ExprKind::Call { callee, .. } => match self.scopes.builtin(callee) {
                Some(name) => !(self.kind(value).is_some() || name == "range" || makes_iterator(name)),
                None => true,
            },
            _ => true,
        }
    }
}
