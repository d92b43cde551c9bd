//! Finds `break`, `continue` and `return`, and does without them.

use grundy_interpreter::ir::{Expr, ExprKind, Stmt, StmtKind};

use super::Rewriter;
use crate::effects::Effects;
use crate::tree::{At, Block, parts, parts_mut};

/// How many branches may come to enclose the rest of a block.
const DEEPEST_GUARD: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    Break,
    Continue,
    Return,
}

impl Jump {
    fn of(statement: &Stmt) -> Option<Self> {
        match statement.kind {
            StmtKind::Break => Some(Self::Break),
            StmtKind::Continue => Some(Self::Continue),
            StmtKind::Return(_) => Some(Self::Return),
            _ => None,
        }
    }

    /// Whether such a jump leaves `block`.
    pub fn leaves(self, block: &[Stmt]) -> bool {
        block.iter().any(|statement| {
            // The body of a loop comes before its `else`.
            let caught = usize::from(is_loop(statement) && self != Self::Return);
            Self::of(statement) == Some(self)
                || parts(statement).blocks.into_iter().skip(caught).any(|inner| self.leaves(inner))
        })
    }
}

pub fn is_loop(statement: &Stmt) -> bool {
    matches!(statement.kind, StmtKind::For { .. } | StmtKind::While { .. })
}

/// What a generator returns is no item of it.
pub fn drop_returned_values(block: &mut Block) {
    for statement in block {
        parts_mut(statement).blocks.into_iter().for_each(drop_returned_values);
        if let StmtKind::Return(value) = &mut statement.kind {
            *value = None;
        }
    }
}

/// To return from the last loop of a generator is to break it.
pub fn break_from_last_loop(body: &mut Block) {
    if let Some(last) = body.last_mut()
        && let Some(broken) = broken_for_return(last)
    {
        *last = broken;
    }
}

impl Rewriter<'_, '_> {
    /// A block that comes to its end where `block` makes this jump.
    pub(super) fn without(&mut self, jump: Jump, block: &[Stmt]) -> Option<Block> {
        self.without_within(jump, block, DEEPEST_GUARD)
    }

    fn without_within(&mut self, jump: Jump, block: &[Stmt], depth: usize) -> Option<Block> {
        let Some(first) = block.iter().position(|statement| jump.leaves(std::slice::from_ref(statement)))
        else {
            return Some(block.to_vec());
        };
        let (mut done, statement, rest) = (block[..first].to_vec(), &block[first], &block[first + 1..]);
        match &statement.kind {
            _ if Jump::of(statement) == Some(jump) => {}
            StmtKind::If { test, then, otherwise } => {
                let depth = depth.checked_sub(1)?;
                if ![then, otherwise].iter().any(|arm| arm.last().and_then(Jump::of) == Some(jump)) {
                    self.grow(Effects::of_block(self.scopes, rest).size)?;
                }
                let then = self.without_within(jump, &[then, rest].concat(), depth)?;
                let otherwise = self.without_within(jump, &[otherwise, rest].concat(), depth)?;
                done.push(guard(At(statement.span), test.clone(), then, otherwise));
            }
            _ if jump == Jump::Return && rest.first().is_none_or(|next| Jump::of(next) == Some(jump)) => {
                done.push(broken_for_return(statement)?);
            }
            _ => return None,
        }
        Some(done)
    }
}

fn guard(at: At, test: Expr, then: Block, otherwise: Block) -> Stmt {
    match test.kind {
        _ if !then.is_empty() => at.branch(test, then, otherwise),
        ExprKind::Not(negated) => at.branch(*negated, otherwise, then),
        _ => at.branch(at.not(test), otherwise, then),
    }
}

/// A loop that has no `else`, with `break` for each `return`.
fn broken_for_return(statement: &Stmt) -> Option<Stmt> {
    let mut broken = statement.clone();
    let (StmtKind::For { body, otherwise, .. } | StmtKind::While { body, otherwise, .. }) = &mut broken.kind
    else {
        return None;
    };
    break_for_return(body).filter(|()| otherwise.is_empty())?;
    Some(broken)
}

/// Gives up if a `return` is in an inner loop.
fn break_for_return(block: &mut Block) -> Option<()> {
    for statement in block {
        if is_loop(statement) && Jump::Return.leaves(std::slice::from_ref(statement)) {
            return None;
        }
        parts_mut(statement).blocks.into_iter().try_for_each(break_for_return)?;
        if Jump::of(statement) == Some(Jump::Return) {
            statement.kind = StmtKind::Break;
        }
    }
    Some(())
}
