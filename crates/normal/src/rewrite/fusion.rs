//! Puts the body of a `for` loop into the producer of its items.

use grundy_interpreter::ir::{Expr, ExprKind, Span, Stmt, StmtKind, Target};

use super::jumps::{Jump, is_loop};
use super::{Order, Rewriter};
use crate::effects::Effects;
use crate::tree::{At, Block, is_yield, parts, parts_mut, statements};

impl Rewriter<'_, '_> {
    pub(super) fn fuse(
        &mut self,
        target: &Target,
        items: &Expr,
        body: &Block,
        otherwise: &Block,
    ) -> Option<Block> {
        let turn = self.effects_of_turn(target, body);
        if !turn.commutes_with(&Effects::of(self.scopes, items)) {
            return None;
        }
        let producer = self.producer(items, Order::Kept)?;
        // A list would have been made in full, with all that its making assigns.
        let may_stop = || otherwise.is_empty() && Effects::of(self.scopes, items).writes.is_empty();
        if Jump::Break.leaves(body) && !(ends_at_break(&producer) && may_stop()) {
            return None;
        }
        let body = self.without(Jump::Continue, body)?;
        self.grow(turn.size * count_yields(&producer).saturating_sub(1))?;
        let mut fused = in_place_of_yields(producer, target, &body);
        if Jump::Break.leaves(&body)
            && let Some(counted) = fused.last().and_then(|last| self.count_to_break(last))
        {
            fused.splice(fused.len() - 1.., counted);
        }
        fused.extend_from_slice(otherwise);
        Some(fused)
    }

    /// What a turn of a loop does, which begins by assigning its `target`.
    pub(super) fn effects_of_turn(&self, target: &Target, body: &Block) -> Effects {
        Effects::of_block(self.scopes, &turn_of(target, At(Span::default()).int(0), body))
    }
}

/// The turn of a loop for one `item`.
pub fn turn_of(target: &Target, item: Expr, body: &[Stmt]) -> Block {
    let assign = At(item.span).statement(StmtKind::Assign { targets: vec![target.clone()], value: item });
    [&[assign], body].concat()
}

/// `producer`, with the turns of a loop for all that it yields.
pub fn in_place_of_yields(producer: Block, target: &Target, body: &Block) -> Block {
    replace_yields(producer, &mut |given| match given.kind {
        ExprKind::Yield(Some(item)) => turn_of(target, *item, body),
        ExprKind::YieldFrom(items) => {
            let (target, body) = (target.clone(), body.clone());
            vec![At(given.span).statement(StmtKind::For {
                target,
                items: *items,
                body,
                otherwise: Vec::new(),
            })]
        }
        _ => unreachable!("a tame hook has no bare yield"),
    })
}

pub fn count_yields(block: &[Stmt]) -> usize {
    statements(block).into_iter().filter(|statement| is_yield(statement)).count()
}

pub fn replace_yields(block: Block, replace: &mut dyn FnMut(Expr) -> Block) -> Block {
    let replaced = |mut statement: Stmt| {
        if is_yield(&statement)
            && let StmtKind::Expr(given) = statement.kind
        {
            return replace(given);
        }
        for inner in parts_mut(&mut statement).blocks {
            *inner = replace_yields(std::mem::take(inner), replace);
        }
        vec![statement]
    };
    block.into_iter().flat_map(replaced).collect()
}

/// Whether a `break` in the place of any of its yields would end the producer.
fn ends_at_break(producer: &[Stmt]) -> bool {
    let Some((last, before)) = producer.split_last() else { return true };
    count_yields(before) == 0
        && match &last.kind {
            StmtKind::If { then, otherwise, .. } => ends_at_break(then) && ends_at_break(otherwise),
            StmtKind::For { body, otherwise, .. } | StmtKind::While { body, otherwise, .. } => {
                otherwise.is_empty() && yields_outside_loops(body)
            }
            StmtKind::Expr(Expr { kind: ExprKind::Yield(_), .. }) => false,
            _ => true,
        }
}

fn yields_outside_loops(block: &[Stmt]) -> bool {
    block.iter().all(|statement| match statement.kind {
        StmtKind::Expr(Expr { kind: ExprKind::YieldFrom(_), .. }) => false,
        _ if is_loop(statement) => count_yields(std::slice::from_ref(statement)) == 0,
        _ => parts(statement).blocks.into_iter().all(|inner| yields_outside_loops(inner)),
    })
}
