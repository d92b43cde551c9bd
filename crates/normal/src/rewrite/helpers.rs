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
        if let (None, ExprKind::Attribute(of, name)) = (&value, &callee.kind) {
            let (class, method) = self.sole_method(name).filter(|_| is_atom(of))?;
            let all = [std::slice::from_ref(&**of), arguments].concat();
            let inlined = self.inline(at, &at.constant(method), &all, keywords, order)?;
            let (callee, arguments, keywords) =
                (callee.clone().into(), arguments.to_vec(), keywords.to_vec());
            let call = at.expr(ExprKind::Call { callee, arguments, keywords });
            let is_instance = at.call_builtin("isinstance", vec![Expr::clone(of), at.constant(class)]);
            return Some(vec![at.branch(is_instance, inlined, self.unless_none(call))]);
        }
        let closure = if let Some(Object::Function(closure)) = &value { Some(closure) } else { None };
        let id = self.function_named(callee)?;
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

    /// The one class that has a member of this `name`, and that member, if it is a function.
    fn sole_method(&self, name: &str) -> Option<(Object, Object)> {
        let mut members = self.findings.classes.iter().filter_map(|class| Some((class, class.member(name)?)));
        match (members.next()?, members.next()) {
            ((class, method @ Object::Function(_)), None) => Some((Object::Class(class.clone()), method)),
            _ => None,
        }
    }

    /// The nested function, or that of the program, which `callee` names.
    pub(super) fn function_named(&mut self, callee: &Expr) -> Option<FunctionId> {
        match self.scopes.value(callee) {
            Some(Object::Function(closure)) => self.scopes.open(&closure),
            _ => self.scopes.nested(callee),
        }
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
