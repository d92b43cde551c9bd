//! The operators, on operands of any type.

use super::Vm;
use super::numbers::{index, small, with_division_hint};
use crate::ir::{BinaryOp, CompareOp, UnaryOp};
use crate::library::{collections, dicts, fractions, sets};
use crate::object::{equal, holds, identical, same};
use crate::{DictKind, Error, Numbers, Object, Other, Packed, Result};
use grundy_core::saturating_usize;

impl Vm {
    /// `a op b`.
    #[inline]
    pub fn binary(&mut self, op: BinaryOp, a: &Object, b: &Object) -> Result<Object> {
        match (a, b) {
            (&Object::Int(a), &Object::Int(b)) if let Some(result) = small(op, a, b) => {
                Ok(Object::Int(result))
            }
            _ => self.binary_of_any(op, a, b),
        }
    }

    pub(super) fn binary_of_any(&mut self, op: BinaryOp, a: &Object, b: &Object) -> Result<Object> {
        use BinaryOp::*;
        use Object::{Big, Bool, Deque, Dict, Int, List, Str, Tuple};
        if matches!(a, Object::Instance(_) | Object::Other(_))
            || matches!(b, Object::Instance(_) | Object::Other(_))
        {
            if let Some(result) = self.binary_by_class(op, a, b)? {
                return Ok(result);
            }
            if let Some(result) = fractions::binary(self, op, a, b)? {
                return Ok(result);
            }
        }
        if let Int(_) | Bool(_) | Big(_) | Object::Float(_) = a
            && let Some(result) = self.arithmetic(op, a, b)?
        {
            return Ok(result);
        }
        Ok(match (a, op, b) {
            (Tuple(empty), Add, whole @ Tuple(_)) | (whole @ Tuple(_), Add, Tuple(empty))
                if empty.is_empty() =>
            {
                whole.clone()
            }
            (Tuple(a), Add, Tuple(b)) => {
                self.reserve(a.len() + b.len())?;
                Tuple(crate::Tuple::copied(&[a, b]))
            }
            (List(a), Add, List(b)) => {
                self.reserve(a.borrow().len() + b.borrow().len())?;
                Object::list(a.borrow().iter().chain(b.borrow().iter()).map(Object::copy))
            }
            (Str(a), Add, Str(b)) => {
                self.reserve_bytes(2 * (a.len() + b.len()))?;
                Str(a.joined(b))
            }
            (Deque(_), Add, Deque(_)) => {
                let copy = self.call_method(a, "copy", &[], &[])?;
                self.in_place(Add, &copy, b)?
            }
            (Tuple(_) | List(_) | Str(_) | Deque(_), Multiply, Int(_) | Bool(_) | Big(_)) => {
                self.repeat(a, b)?
            }
            (Int(_) | Bool(_) | Big(_), Multiply, Tuple(_) | List(_) | Str(_) | Deque(_)) => {
                self.repeat(b, a)?
            }
            (Str(template), Modulo, _) => Object::str(self.interpolate(template, b)?),
            (_, Subtract | And | Or | Xor, _) if sets::can_combine(a, b) => sets::combine(self, op, a, b)?,
            (Dict(x), Add | Subtract | And | Or, Dict(y))
                if matches!((&x.kind, &y.kind), (DictKind::Counter, DictKind::Counter)) =>
            {
                Object::dict(DictKind::Counter, collections::combine_counts(self, op, x, y)?)
            }
            (Dict(x), Or, Dict(y)) => dicts::union(self, x, y)?,
            (_, Or, _) if is_type(a) && is_type(b) && !matches!((a, b), (Object::None, Object::None)) => {
                if identical(a, b) {
                    a.clone()
                } else {
                    Other::Hint.into()
                }
            }
            _ => return Err(unsupported(op, a, b)),
        })
    }

    /// `a op= b`, which changes `a` if it is mutable, and gives what to assign.
    pub fn in_place(&mut self, op: BinaryOp, a: &Object, b: &Object) -> Result<Object> {
        use BinaryOp::*;
        match (a, op, b) {
            (Object::List(list), Add, _) => self.extend(list, b)?,
            (Object::List(list), Multiply, _) => {
                let repeated = self.binary(op, a, b)?;
                *list.borrow_mut() = self.collect(&repeated)?;
            }
            (Object::Deque(deque), Multiply, _) => {
                let repeated = self.binary(op, a, b)?;
                *deque.borrow_mut() = self.collect(&repeated)?.into();
            }
            (Object::Set(set), Subtract | And | Or | Xor, Object::Set(_) | Object::FrozenSet(_)) => {
                sets::update(self, op, set, b)?
            }
            (Object::Dict(x), Add | Subtract | And | Or, Object::Dict(y))
                if matches!(x.kind, DictKind::Counter) =>
            {
                *x.borrow_mut() = collections::combine_counts(self, op, x, y)?;
            }
            (Object::Dict(x), Add | Subtract | And | Or, _) if matches!(x.kind, DictKind::Counter) => {
                return Err(unsupported(op, a, b));
            }
            (Object::Dict(dict), Or, _) => dicts::update(self, dict, b)?,
            (Object::Deque(_), Add, _) => {
                drop(self.call_method(a, "extend", std::slice::from_ref(b), &[])?)
            }
            (Object::Instance(_), ..) if let Some(result) = self.in_place_by_class(op, a, b)? => {
                return Ok(result);
            }
            _ => return self.binary(op, a, b),
        }
        Ok(a.clone())
    }

    fn repeat(&mut self, sequence: &Object, times: &Object) -> Result<Object> {
        let times = saturating_usize(index(times)?.max(0) as u64);
        if let Object::Str(text) = sequence {
            self.reserve_bytes(text.len().saturating_mul(times).saturating_mul(2))?;
            return Ok(Object::str(text.repeat(times)));
        }
        let items = self.collect(sequence)?;
        let length = items.len().saturating_mul(times);
        if let (Object::List(_), [item], Packed::LEAST..) = (sequence, &items[..], length)
            && let Some((word, is_bool)) = Numbers::word_of(item)
        {
            return self.packed(length, is_bool, |_| word);
        }
        self.reserve(length)?;
        let mut cycle = items.iter().cycle();
        let repeated = (0..length).map(|_| cycle.next().map(Object::copy).unwrap_or_default());
        match sequence {
            Object::Tuple(_) => Ok(Object::tuple(repeated)),
            Object::Deque(deque) => collections::new_deque(self, deque.max_length, &Object::list(repeated)),
            _ => Ok(Object::list(repeated)),
        }
    }

    /// `op a`.
    pub fn unary(&mut self, op: UnaryOp, a: &Object) -> Result<Object> {
        let sign = if op == UnaryOp::Plus { BinaryOp::Add } else { BinaryOp::Subtract };
        match (op, a) {
            (_, Object::Int(_) | Object::Bool(_) | Object::Big(_)) => {
                self.binary(sign, &Object::Int(-i64::from(op == UnaryOp::Invert)), a)
            }
            _ if let Some(result) =
                self.special(a, ["__neg__", "__pos__", "__invert__"][op as usize], &[])? =>
            {
                Ok(result)
            }
            _ if let Some(base) = a.base() => self.unary(op, base),
            (UnaryOp::Plus | UnaryOp::Minus, _) if a.as_fraction().is_some() => {
                self.binary(sign, &Object::Int(0), a)
            }
            (UnaryOp::Plus, Object::Float(_)) => Ok(a.clone()),
            (UnaryOp::Minus, Object::Float(x)) => Ok(Object::from(-x.get())),
            (UnaryOp::Plus | UnaryOp::Minus, Object::Dict(dict))
                if matches!(dict.kind, DictKind::Counter) =>
            {
                self.binary(sign, &Object::dict(DictKind::Counter, Default::default()), a)
            }
            _ => fail!(
                TypeError,
                "bad operand type for unary {}: '{}'",
                ["-", "+", "~"][op as usize],
                a.type_name()
            ),
        }
    }

    /// `a op b`.
    pub fn compare(&mut self, op: CompareOp, a: &Object, b: &Object) -> Result<bool> {
        if (matches!(a, Object::Instance(_)) || matches!(b, Object::Instance(_)))
            && let Some(holds) = self.compare_by_class(op, a, b)?
        {
            return Ok(holds);
        }
        match op {
            CompareOp::Equal | CompareOp::NotEqual => Ok(equal(a, b)? == (op == CompareOp::Equal)),
            CompareOp::Is | CompareOp::IsNot => Ok(identical(a, b) == (op == CompareOp::Is)),
            CompareOp::In | CompareOp::NotIn => Ok(self.contains(b, a)? == (op == CompareOp::In)),
            _ => match (a.as_other(), b.as_other()) {
                (Some(Other::SortKey(a)), Some(Other::SortKey(b))) => {
                    let sign = self.nested(|vm| vm.call(&a[0], &[a[1].clone(), b[1].clone()], &[]))?;
                    holds(op, &sign, &Object::Int(0))
                }
                _ => holds(op, a, b).or_else(|error| self.compare_items(op, a, b, error)),
            },
        }
    }

    /// `a < b`.
    #[inline]
    pub(crate) fn less(&mut self, a: &Object, b: &Object) -> Result<bool> {
        if let (Object::Int(a), Object::Int(b)) = (a, b) {
            Ok(a < b)
        } else {
            self.compare(CompareOp::Less, a, b)
        }
    }

    /// `item in container`.
    pub fn contains(&mut self, container: &Object, item: &Object) -> Result<bool> {
        match (container, container.as_other(), item) {
            (Object::Set(set) | Object::FrozenSet(set), ..) => set.borrow().contains(&sets::as_member(item)),
            (Object::Dict(dict), ..) | (_, Some(Other::Keys(dict)), _) => dict.borrow().contains(item),
            (Object::Str(text), _, Object::Str(part)) => Ok(text.contains(&***part)),
            (Object::Str(_), ..) => {
                fail!(TypeError, "'in <string>' requires string as left operand, not {}", item.type_name())
            }
            (Object::Range(range), _, Object::Int(n)) => {
                let within = if range.step > 0 {
                    (range.start..range.stop).contains(n)
                } else {
                    range.stop < *n && *n <= range.start
                };
                Ok(within && n.abs_diff(range.start).is_multiple_of(range.step.unsigned_abs()))
            }
            (Object::Range(_), _, Object::Big(_)) => Ok(false),
            (_, Some(Other::WideRange([start, length, step])), _) if let Some(n) = item.as_big() => {
                let (place, rest) = num_integer::Integer::div_mod_floor(&(n - start), step);
                Ok(rest.bits() == 0 && place >= num_bigint::BigInt::ZERO && place < *length)
            }
            _ if let Some(found) = self.special(container, "__contains__", std::slice::from_ref(item))? => {
                self.truth(&found)
            }
            (_, _, Object::Instance(_)) => self.find(container, |vm, other| {
                Ok(identical(&other, item) || vm.compare(CompareOp::Equal, &other, item)?)
            }),
            // A long one goes the slow way below, which looks at the limits.
            (Object::Tuple(_) | Object::List(_), ..) if container.size() < Some(1 << 16) => {
                let found = container.with_items(|items| {
                    items.iter().map(|other| same(other, item)).find(|same| !matches!(same, Ok(false)))
                });
                found.flatten().unwrap_or(Ok(false))
            }
            _ => self.find(container, |_, other| same(&other, item)),
        }
    }
}

fn is_type(object: &Object) -> bool {
    match object {
        Object::Builtin(builtin) => builtin.is_type(),
        Object::Class(_) => true,
        Object::Other(other) => matches!(**other, Other::Hint),
        _ => matches!(object, Object::None),
    }
}

fn unsupported(op: BinaryOp, a: &Object, b: &Object) -> Error {
    let symbol = ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"][op as usize];
    let error = error!(
        TypeError,
        "unsupported operand types for {symbol}: '{}' and '{}'",
        a.type_name(),
        b.type_name()
    );
    match (a, op, b) {
        (Object::Tuple(_), BinaryOp::Add, Object::List(_))
        | (Object::List(_), BinaryOp::Add, Object::Tuple(_)) => error.hint(
            "a position reaches its function as a tuple; convert one side with `tuple(...)` or `list(...)`",
        ),
        (Object::Tuple(_), BinaryOp::Add, Object::Int(_))
        | (Object::Int(_), BinaryOp::Add, Object::Tuple(_)) => {
            error.hint("a tuple of one item is written `(x,)`")
        }
        _ => with_division_hint(with_division_hint(error, a), b),
    }
}
