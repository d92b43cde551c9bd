//! Inlines the helpers that add to their caller's list, as `add(found, x, y)` does. The list then has one owner.
//!
//! This comes before the check for tameness, which refuses such a helper.

use std::collections::HashMap;

use grundy_interpreter::ir::{Expr, ExprKind, Stmt, StmtKind, Variable};

use super::Rewriter;
use super::jumps::Jump;
use crate::effects::Effects;
use crate::scopes::Open;
use crate::tree::{At, Block, assignment, parts_mut, statements};

/// How many such calls may be inlined, one inside another.
const DEEPEST_PROCEDURE: usize = 3;

impl Rewriter<'_, '_> {
    pub(super) fn inline_procedures(&mut self, open: &mut Open) {
        let mut body = self.with_procedures(
            std::mem::take(&mut open.function.body),
            DEEPEST_PROCEDURE,
            &mut open.adopted,
        );
        let reads = Effects::of_block(self.scopes, &body).reads;
        let is_unused = |name| self.scopes.is_definition(name) && !reads.contains_key(&name);
        body.retain(|statement| !assignment(statement).is_some_and(|(name, _)| is_unused(name)));
        open.function.body = body;
    }

    fn with_procedures(&mut self, block: Block, depth: usize, adopted: &mut Vec<Variable>) -> Block {
        let mut done = Vec::new();
        for mut statement in block {
            if let StmtKind::Expr(call) = &statement.kind
                && depth > 0
                && let Some(inlined) = self.procedure(call, adopted)
            {
                done.extend(self.with_procedures(inlined, depth - 1, adopted));
                continue;
            }
            for inner in parts_mut(&mut statement).blocks {
                *inner = self.with_procedures(std::mem::take(inner), depth, adopted);
            }
            done.push(statement);
        }
        done
    }

    /// What `call` does, if it changes a container that is not the helper's own.
    fn procedure(&mut self, call: &Expr, adopted: &mut Vec<Variable>) -> Option<Block> {
        let ExprKind::Call { callee, arguments, keywords } = &call.kind else { return None };
        let id = self.function_named(callee)?;
        let helper = self.scopes.function(id);
        let (body, parameters) = (&helper.function.body, helper.function.parameters.len());
        let effects = Effects::of_block(self.scopes, body);
        let is_bound = keywords.is_empty() && helper.bind(arguments, &[])?.len() == parameters;
        let gives_nothing = |statement: &Stmt| !matches!(statement.kind, StmtKind::Return(Some(_)));
        let is_plain = !helper.function.is_generator && statements(body).into_iter().all(gives_nothing);
        let changes_others = effects.mutated.iter().any(|&changed| helper.locals().all(|own| own != changed));
        let given = arguments.iter().flat_map(|argument| Effects::of(self.scopes, argument).assigned);
        let assigns_only_own =
            given.chain(effects.assigned.iter().copied()).all(|variable| helper.owns(variable));
        if !is_bound || !is_plain || !changes_others || !assigns_only_own {
            return None;
        }
        self.grow(effects.size)?;

        // A container keeps its caller's name.
        let mut renamed = HashMap::new();
        for (slot, argument) in arguments.iter().enumerate() {
            let parameter = helper.variable(slot);
            if let ExprKind::Variable(given @ Variable::Local { .. }) = argument.kind
                && effects.mutated.contains(&parameter)
                && !effects.assigned.contains(&parameter)
            {
                renamed.insert(parameter, given);
            }
        }
        let copy = self.scopes.copy_renaming(id, &renamed);
        let passed =
            arguments.iter().enumerate().filter(|&(slot, _)| !renamed.contains_key(&helper.variable(slot)));
        let mut block = Block::from_iter(
            passed.map(|(slot, value)| At(call.span).assign(copy.variable(slot), value.clone())),
        );
        block.extend(self.without(Jump::Return, &copy.function.body)?);
        adopted.extend((0..copy.function.locals.len()).map(|slot| copy.variable(slot)));
        Some(block)
    }
}
