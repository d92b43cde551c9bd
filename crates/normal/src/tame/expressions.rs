//! Checks expressions, and the globals that they read.

use grundy_interpreter::ir::{BinaryOp, Collection, CompareOp, Expr, ExprKind, Variable};
use grundy_interpreter::{DictKind, Object, Other, Packed, is_mutating_method};

use super::{ALL, Check, Facts, Use, library};
use crate::tree::{integer, operands};

/// How many items of a global are looked through. A sieve of primes can have millions.
const MOST_ITEMS: usize = 1 << 26;
/// A global that is nested deeper may contain itself.
const DEEPEST_GLOBAL: usize = 16;

impl Check<'_, '_> {
    /// What holds of each of `expressions`.
    pub(super) fn all<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e Expr>,
        each: Use,
    ) -> Option<Facts> {
        expressions
            .into_iter()
            .try_fold(Facts::SCALAR, |facts, expr| Some(facts.or(self.expression(expr, each)?)))
    }

    pub(super) fn expression(&mut self, expr: &Expr, usage: Use) -> Option<Facts> {
        self.fuel = self.fuel.checked_sub(1)?;
        if let Some(value) = self.scopes.value(expr) {
            return self.constant(expr, &value);
        }
        Some(match &expr.kind {
            ExprKind::Variable(local @ Variable::Local { .. }) if !self.scopes.is_definition(*local) => {
                self.share(*local, usage.unkept);
                self.contents(*local)
            }
            ExprKind::Walrus(variable, value) => {
                let facts = self.expression(value, Use::KEPT)?.shared();
                let mut frames = self.frames.iter().rev();
                let home = frames.find(|frame| &*frame.open.function.name != "<comprehension>")?;
                if !home.open.owns(*variable) {
                    return None;
                }
                self.learn(*variable, facts);
                self.owned.remove(variable);
                facts
            }
            ExprKind::Unary(_, operand) => self.expression(operand, Use::READ)?.shared(),
            ExprKind::Join(_) | ExprKind::Formatted { .. } => {
                self.all(operands(expr), Use::READ).map(|_| Facts::SCALAR)?
            }
            ExprKind::Not(operand) => self.expression(operand, Use::READ).map(|_| Facts::BOOL)?,
            ExprKind::Compare(first, rest) => {
                let is_search = matches!(rest[..], [(CompareOp::In | CompareOp::NotIn, _)]);
                self.expression(first, Use::READ)?;
                self.all(rest.iter().map(|(_, next)| next), Use { drained: is_search.into(), ..Use::READ })?;
                Facts::BOOL
            }
            ExprKind::Binary(op, a, b) => {
                self.note_floats(*op, b);
                let facts = self.operand(*op, a, usage)?.or(self.operand(*op, b, usage)?);
                Facts { fresh: 1, ..facts }
            }
            ExprKind::And(..) | ExprKind::Or(..) => self.all(operands(expr), Use { drained: 0, ..usage })?,
            ExprKind::If { test, then, otherwise } => {
                self.expression(test, Use::READ)?;
                self.all([&**then, otherwise], usage)?
            }
            ExprKind::Display(kind, items) => {
                let each =
                    Use { unkept: usage.unkept.saturating_sub(1), drained: usage.drained.saturating_sub(1) };
                gathered(*kind, self.all(items, each)?)
            }
            ExprKind::Dict(_) => {
                self.findings.has_odd_containers = true;
                self.all(operands(expr), Use::KEPT)?.shared().in_list()
            }
            ExprKind::Starred(items) => self.expression(items, Use::ITERATED)?.item(),
            ExprKind::Item { of, index } => {
                let facts = self.expression(of, Use { unkept: ALL.min(usage.unkept + 1), drained: 0 })?;
                self.expression(index, Use::READ)?;
                facts.item()
            }
            ExprKind::Slice { of, bounds } => {
                let facts = self.expression(of, usage.copied())?;
                self.all(bounds.iter().flatten(), Use::READ)?;
                Facts { fresh: 1, ..facts }
            }
            ExprKind::Attribute(of, name) if !is_mutating_method(name) && !library::is_special(name) => {
                self.attribute(of, name)?
            }
            ExprKind::Call { callee, arguments, keywords } => {
                self.call(callee, arguments, keywords, usage)?
            }
            ExprKind::Comprehension { into, body, over } => {
                self.findings.has_odd_containers |= *into == Some(Collection::Dict);
                let drained = if into.is_none() { usage.drained.checked_sub(1)? } else { 0 };
                let source = self.scopes.function(*body).variable(0);
                let facts = self.expression(over, Use { unkept: self.unkept(source), drained: 1 })?;
                self.learn(source, facts);
                let items = self.function(*body, Use::KEPT, Use { unkept: 0, drained })?;
                gathered(into.unwrap_or(Collection::Tuple), items)
            }
            _ => return None,
        })
    }

    /// Floats are not followed from place to place, as bools are: any loop may meet one that is made anywhere.
    pub(super) fn note_floats(&mut self, op: BinaryOp, right: &Expr) {
        let may_be_negative = op == BinaryOp::Power && integer(right).is_none_or(|exponent| exponent < 0);
        self.findings.loops_meet_lookalikes |= op == BinaryOp::Divide || may_be_negative;
    }

    fn operand(&mut self, op: BinaryOp, operand: &Expr, usage: Use) -> Option<Facts> {
        let facts = self.expression(operand, usage.copied())?;
        let is_test = matches!(operand.kind, ExprKind::Compare(..) | ExprKind::Not(_));
        let is_bitwise = matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
        Some(if is_test && !is_bitwise { Facts::SCALAR } else { facts })
    }

    fn constant(&mut self, expr: &Expr, value: &Object) -> Option<Facts> {
        let ExprKind::Variable(global) = expr.kind else { return self.object(value) };
        if !self.globals.contains_key(&global) {
            let facts = self.object(value)?;
            self.globals.insert(global, facts);
        }
        Some(self.globals[&global])
    }

    /// A value that was made before the hook was called.
    pub(super) fn object(&mut self, value: &Object) -> Option<Facts> {
        self.object_within(value, DEEPEST_GLOBAL, &mut { MOST_ITEMS })
    }

    fn object_within(&mut self, value: &Object, depth: usize, room: &mut usize) -> Option<Facts> {
        *room = room.checked_sub(1)?;
        self.findings.has_odd_containers |= matches!(value, Object::Dict(_) | Object::Deque(_));
        self.findings.loops_meet_lookalikes |= match value {
            Object::Builtin(builtin) => library::makes_floats(builtin.name()),
            _ => matches!(value, Object::Float(_)),
        };
        let held =
            if let Object::Instance(instance) = value { self.contents_of(instance)? } else { Vec::new() };
        let mut each = |items: &mut dyn Iterator<Item = &Object>| {
            let mut facts = Facts::SCALAR;
            for item in items {
                let depth = depth.checked_sub(1)?;
                // A table may have millions of these.
                if let Object::Int(_) = item {
                    *room = room.checked_sub(1)?;
                } else {
                    facts = facts.or(self.object_within(item, depth, room)?);
                }
            }
            Some(facts)
        };
        let facts = match value {
            Object::Bool(_) => Facts::BOOL,
            Object::Tuple(items)
            | Object::Sum(items)
            | Object::Gain(items)
            | Object::Again(items)
            | Object::Named(items) => each(&mut items.iter())?.in_tuple(),
            Object::FrozenSet(set) => each(&mut set.borrow().keys())?.in_tuple(),
            Object::Set(set) => each(&mut set.borrow().keys())?.in_list(),
            _ if let Some(packed) = value.packed() => {
                let number = if packed.numbers().are_bools() { Facts::BOOL } else { Facts::SCALAR }.shared();
                let item = if let Packed::Rows(_) = *packed { number.in_list().shared() } else { number };
                item.or(each(&mut packed.opened())?).in_list()
            }
            Object::List(items) => each(&mut items.borrow().iter())?.in_list(),
            Object::Deque(items) => each(&mut items.borrow().iter())?.in_list(),
            Object::Dict(dict)
                if !matches!(dict.kind, DictKind::Default(_)) || dict.default_value().is_some() =>
            {
                let (entries, default) = (dict.borrow(), dict.default_value());
                each(&mut entries.iter().flat_map(|(key, value)| [key, value]).chain(&default))?.in_list()
            }
            Object::Instance(_) => each(&mut held.iter())?.in_tuple(),
            Object::Function(_) | Object::Cached(_) => {
                let id = self.helper(value)?;
                self.call_with(id, Facts::UNKNOWN, Use::KEPT).map(|_| Facts::SCALAR)?
            }
            Object::Builtin(builtin) if library::is_harmless(builtin) => {
                self.findings.has_odd_containers |= library::makes_odd_container(builtin.name());
                Facts::SCALAR
            }
            Object::Other(other) if matches!(**other, Other::Hint | Other::WideRange(_)) => Facts::SCALAR,
            Object::None | Object::Int(_) | Object::Big(_) | Object::Float(_) | Object::Str(_) => {
                Facts::SCALAR
            }
            Object::Outcome(_) | Object::Range(_) => Facts::SCALAR,
            _ => return None,
        };
        Some(facts.shared())
    }
}

fn gathered(into: Collection, items: Facts) -> Facts {
    match into {
        Collection::Tuple => items.in_tuple(),
        Collection::List => items.in_list(),
        Collection::Set | Collection::Dict => items.shared().in_list(),
    }
}
