//! Inlines the functions that give items.

use std::rc::Rc;

use grundy_interpreter::Object;
use grundy_interpreter::ir::{Expr, ExprKind, FunctionId, Stmt, StmtKind};

use super::jumps::{Jump, is_loop};
use super::{Order, Rewriter};
use crate::effects::Effects;
use crate::scopes::Open;
use crate::tree::{At, Block, is_atom};

impl Rewriter<'_, '_> {
    /// The producer of what a call gives.
    pub(super) fn inline(
        &mut self,
        at: At,
        callee: &Expr,
        arguments: &[Expr],
        keywords: &[(Option<Rc<str>>, Expr)],
        order: Order,
    ) -> Option<Block> {
        let value = self.scopes.value(callee);
        let closure = if let Some(Object::Function(closure)) = &value { Some(closure) } else { None };
        let id = self.scopes.nested(callee).or_else(|| self.scopes.open(closure?))?;
        let helper = self.instance(id)?;
        let slots = helper.bind(arguments, keywords)?;
        let given = arguments.iter().chain(keywords.iter().map(|(_, value)| value));
        let mut block: Block = slots
            .iter()
            .zip(given)
            .map(|(&slot, value)| at.assign(helper.variable(slot), value.clone()))
            .collect();
        for (slot, parameter) in helper.function.parameters.iter().enumerate() {
            if !slots.contains(&slot) {
                let default = match closure {
                    Some(closure) => {
                        at.constant(closure.default(slot).filter(|value| is_literal(value))?.clone())
                    }
                    None => parameter.default.clone()?,
                };
                block.push(at.assign(helper.variable(slot), default));
            }
        }
        let body = self.function(helper, order);
        let mut body = self.without(Jump::Return, &body)?;
        // The loops of two calls are told apart by their places.
        if let Some(first) = body.iter_mut().find(|statement| is_loop(statement)) {
            first.span = at.0;
        }
        block.append(&mut body);
        Some(block)
    }

    /// A copy of a function to inline, if it is not recursive and there is room.
    fn instance(&mut self, id: FunctionId) -> Option<Open> {
        let open = self.scopes.function(id);
        if self.findings.recursive.contains(&open.function.span) {
            return None;
        }
        self.grow(Effects::of_block(self.scopes, &open.function.body).size)?;
        Some(self.scopes.copy(id))
    }

    /// Statements, and then an expression, that do what a call of `function` does.
    pub(super) fn apply(&mut self, function: &Expr, arguments: Vec<Expr>) -> Option<(Block, Expr)> {
        let at = At(function.span);
        if let Some(id) = self.scopes.nested(function)
            && let open = self.scopes.function(id)
            && matches!(open.function.body[..], [Stmt { kind: StmtKind::Return(Some(_)), .. }])
            && open.bind(&arguments, &[]).is_some_and(|slots| slots.len() == open.function.parameters.len())
            && let Some(mut lambda) = self.instance(id)
            && let StmtKind::Return(Some(result)) = lambda.function.body.remove(0).kind
        {
            let bind = |(slot, argument)| at.assign(lambda.variable(slot), argument);
            return Some((arguments.into_iter().enumerate().map(bind).collect(), result));
        }
        let is_cheap = match &function.kind {
            ExprKind::Attribute(of, _) => is_atom(of),
            ExprKind::Function(_) => true,
            _ => is_atom(function),
        };
        is_cheap.then(|| (Vec::new(), at.call(function.clone(), arguments)))
    }
}

fn is_literal(value: &Object) -> bool {
    matches!(value, Object::None | Object::Bool(_) | Object::Int(_) | Object::Str(_))
}
