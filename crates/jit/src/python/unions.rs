//! Values of several types: what may be `None`, and the nodes of trees. An operation guesses the type that it is
//! meant for. Where the guess often fails, that operation is left to the run time.

use grundy_interpreter::ir::{BinaryOp, CompareOp};
use grundy_keys::Sort;

use crate::abi::{Bounds, Deopt, FINITE, Kind, LENGTHS, LETTERS, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Seq, Val};
use crate::runtime;

/// Built-ins that have a use for `None`, and those that take integers.
const TAKE_NONE: [&str; 7] = ["bool", "filter", "isinstance", "next", "print", "repr", "str"];
const TAKE_INTEGERS: [&str; 8] = ["abs", "bin", "chr", "divmod", "int", "math.gcd", "pow", "range"];

/// The sort that a pooled value is likely to be, if it is used together with `other`.
fn sort_beside(other: &Val) -> Option<Sort> {
    match other {
        Val::Maybe(_, present) => sort_beside(present),
        Val::Int(_) | Val::Bool(_) | Val::Float(_) | Val::Extended(_) => Some(Sort::Int),
        _ => other.kind().map(|kind| if kind == Kind::Str { Sort::Str } else { Sort::Tuple }),
    }
}

impl Emitter<'_> {
    /// As [`require_open`](Self::require_open), unless the expression here is left to the run time.
    pub fn opened(&mut self, val: &Val, sort: Sort) -> Val {
        match self.unnamed(val) {
            Some(tuple) if sort == Sort::Tuple => tuple,
            _ if self.is_generic() => val.clone(),
            _ => self.require_open(val, sort),
        }
    }

    /// The same for `val`, whose attribute is wanted, if it is an instance or a member of an enum, or else `None`.
    pub fn opened_object(&mut self, val: Val) -> Val {
        match &val {
            Val::Maybe(_, present)
                if let Some(Kind::Record { .. } | Kind::Member(_) | Kind::Instance(_)) = present.kind() =>
            {
                self.opened(&val, Sort::Int)
            }
            _ => val,
        }
    }

    /// `val` with one type. The code gives up if it is `None`, is infinite by chance, or is pooled and not of this `sort`.
    pub fn require_open(&mut self, val: &Val, sort: Sort) -> Val {
        let node = match *val {
            Val::Maybe(is_present, ref present) => {
                self.asm.require(is_present);
                return Val::clone(present);
            }
            Val::Extended(n) => {
                return val.float_bits().map_or_else(|| Val::Int(self.asm.within(n, FINITE)), Val::Float);
            }
            Val::Pooled(number) => self.node(number),
            _ => return val.clone(),
        };
        let fits = self.has_sort(node, sort);
        self.asm.require(fits);
        let (kind, item) = match sort {
            Sort::Int => return Val::Int(self.asm.load(node, 2, Bounds::ALL)),
            Sort::Str => (Kind::Str, Ty::Int(LETTERS)),
            _ => (Kind::Tuple, Ty::Pooled),
        };
        Val::Seq(Seq { kind, data: self.asm.offset(node, 2), length: self.asm.load(node, 1, LENGTHS), item })
    }

    /// The operands of `op`, each with one type.
    pub fn opened_operands(&mut self, op: Option<BinaryOp>, a: &Val, b: &Val) -> (Val, Val) {
        let usual = if op == Some(BinaryOp::Add) || op.is_none() { Sort::Tuple } else { Sort::Int };
        let sort = sort_beside(a).or(sort_beside(b)).unwrap_or(usual);
        (self.opened(a, sort), self.opened(b, sort))
    }

    /// Gives each of the `arguments` of the built-in `name` one type, unless that can do without.
    pub fn open_arguments(&mut self, name: &str, arguments: &mut [Val]) -> Flow {
        if !TAKE_NONE.contains(&name) && !name.starts_with('_') {
            let are_numbers =
                TAKE_INTEGERS.contains(&name) || (matches!(name, "min" | "max") && arguments.len() > 1);
            for argument in arguments {
                *argument = self.opened(argument, if are_numbers { Sort::Int } else { Sort::Tuple });
                if TAKE_INTEGERS.contains(&name) {
                    *argument = self.as_value(argument)?;
                }
            }
        }
        Ok(())
    }

    /// The address of a pooled value's sort, the count of its words, and those.
    fn node(&mut self, number: Int) -> Int {
        let node = self.call_on_pool(runtime::open_pooled as *const (), &[number]);
        self.asm.with_deopt(Deopt::None, |asm| asm.require(node));
        self.allocations += 1;
        node
    }

    fn has_sort(&mut self, node: Int, sort: Sort) -> Int {
        let own = self.asm.load(node, 0, Bounds::NATURAL);
        self.asm.equal(own, sort as i64)
    }

    /// 1 if the union `val` is `None`, else 0.
    pub fn is_none(&mut self, val: &Val) -> Int {
        match *val {
            Val::Maybe(is_present, _) => self.asm.equal(is_present, 0),
            Val::Pooled(number) => {
                let node = self.node(number);
                self.has_sort(node, Sort::None)
            }
            _ => (*val == Val::None).into(),
        }
    }

    /// The bool that `test` gives for the value in a `Maybe`, or else `otherwise`.
    fn if_present(
        &mut self,
        (is_present, present): (Int, &Val),
        otherwise: Int,
        test: impl Fn(&mut Self, &Val) -> Flow<Int>,
    ) -> Flow<Int> {
        let arm = |this: &mut Self, is_present| {
            let truth =
                if is_present { this.nested("present", |this| test(this, present))? } else { otherwise };
            Ok(Val::Bool(this.asm.is_nonzero(truth)))
        };
        let truth = self.either(|this, yes, no| this.branch(is_present, yes, no), arm)?;
        Ok(truth.whole().expect("it is a bool"))
    }

    /// A word that is nonzero if the union `val` is true.
    pub fn union_truth(&mut self, val: &Val) -> Flow<Int> {
        match *val {
            Val::Maybe(is_present, ref present) => {
                self.if_present((is_present, present), false.into(), Self::truth)
            }
            Val::Extended(n) => Ok(n),
            _ => {
                let number = self.pooled(val)?;
                let node = self.node(number);
                let [length, first] = [1, 2].map(|at| self.asm.load(node, at, Bounds::ALL));
                let is_integer = self.has_sort(node, Sort::Int);
                Ok(self.asm.select(is_integer, first, length))
            }
        }
    }

    /// `a == b`, where one of them is a union.
    pub fn unions_equal(&mut self, a: &Val, b: &Val) -> Flow<Option<Int>> {
        let can_be_pooled = |val: &Val| val.ty().is_some_and(|ty| ty.can_be_pooled());
        Ok(match (a, b) {
            (union, Val::None) | (Val::None, union) => Some(self.is_none(union)),
            _ if a.is_hosted() || b.is_hosted() => None,
            (Val::Maybe(is_present, present), other) | (other, Val::Maybe(is_present, present)) => {
                let otherwise = self.is_none(other);
                let equals = |this: &mut Self, present: &Val| this.compare(CompareOp::Equal, present, other);
                Some(self.if_present((*is_present, present), otherwise, equals)?)
            }
            _ if can_be_pooled(a) && can_be_pooled(b) => {
                let (a, b) = (self.pooled(a)?, self.pooled(b)?);
                Some(self.asm.equal(a, b))
            }
            _ => None,
        })
    }

    /// `isinstance(val, class)` for a pooled value, where `class` has this name.
    pub fn is_pooled_instance(&mut self, number: Int, class: &str) -> Option<Int> {
        let sorts: &[Sort] = match class {
            "int" => &[Sort::Int, Sort::Big],
            "str" => &[Sort::Str],
            "tuple" => &[Sort::Tuple],
            "list" | "bool" => &[],
            _ => return None,
        };
        let node = self.node(number);
        Some(sorts.iter().fold(false.into(), |any, &sort| {
            let is_one = self.has_sort(node, sort);
            self.asm.or(any, is_one)
        }))
    }

    /// `items` in order, if they are of a type that has pooled parts.
    pub fn sorted_trees(&mut self, items: &Val, item: &Ty) -> Flow<Option<Val>> {
        if !item.can_be_pooled() || !item.any(&|ty| *ty == Ty::Pooled) {
            return Ok(None);
        }
        let length = self.length(items)?;
        let data = self.allocate(length);
        self.copy_items(items, data, &Ty::Pooled, false)?;
        let comparisons = self.asm.checked_mul(length, length);
        self.burn(comparisons);
        let is_sorted = self.call_on_pool(runtime::sort_pooled as *const (), &[data, length]);
        self.asm.require(is_sorted);
        Ok(Some(Val::Seq(Seq { kind: Kind::Tuple, data, length, item: Ty::Pooled })))
    }
}
