//! Operators. Each has fast forms for the types that the compiler knows, and else calls the run time.

use grundy_interpreter::ir::{BinaryOp, CompareOp, UnaryOp};
use grundy_keys::{HIGHEST_BIT, Sort};

use super::masks::alike;
use crate::abi::{Bounds, Kind, Members, Missing, Op, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Fault, Flow, Home, Seq, Val};
use crate::runtime;

/// A loop finds an item among so few sooner than a call does: in a sequence of numbers, and in a sorted set.
const FEW_ITEMS: i64 = 16;
const FEW_MEMBERS: i64 = 8;

/// A bit for each of the `numbers`, if they are small constants, and too many to compare one by one.
fn as_bits(numbers: &[Int]) -> Option<i64> {
    let bit = |number: &Int| number.constant().filter(|n| (0..=HIGHEST_BIT).contains(n)).map(|n| 1 << n);
    numbers.iter().try_fold(0, |bits, number| Some(bits | bit(number)?)).filter(|_| numbers.len() > 2)
}

impl Emitter<'_> {
    /// A word that is nonzero if `val` is true.
    pub fn truth(&mut self, val: &Val) -> Flow<Int> {
        Ok(match val {
            Val::None => false.into(),
            &(Val::Bool(word) | Val::Int(word) | Val::Mask(.., word)) => word,
            &Val::Wide(address) => self.wide_truth(address),
            &Val::Float(bits) => self.asm.wrapping_shl(bits, 1),
            _ if val.is(Kind::has_length) => self.length(val)?,
            _ if val.is_union() => self.union_truth(val)?,
            _ if let Some(Kind::Member(_)) = val.kind() => match self.as_value(val)? {
                plain if plain == *val => true.into(),
                value => self.truth(&value)?,
            },
            _ if val.is_opaque() || val.kind().is_some() => {
                self.generic_truth(Op::Truth, std::slice::from_ref(val))?
            }
            _ => true.into(),
        })
    }

    fn generic_truth(&mut self, op: Op, operands: &[Val]) -> Flow<Int> {
        Ok(self.generic_as(op, operands, Ty::Bool(Bounds::BIT))?.whole().expect("a bool was asked for"))
    }

    pub fn unary(&mut self, op: UnaryOp, val: &Val) -> Flow<Val> {
        if let (UnaryOp::Minus, &Val::Extended(word)) = (op, val) {
            return Ok(Val::Extended(self.asm.checked_sub(0, word)));
        }
        let val = self.opened(val, Sort::Int);
        let val = &self.as_value(&val)?;
        Ok(match (op, val.whole().filter(|_| !self.is_generic()), val) {
            (UnaryOp::Plus, Some(n), _) => Val::Int(n),
            (UnaryOp::Minus, Some(n), _) => Val::Int(self.asm.checked_sub(0, n)),
            (UnaryOp::Invert, Some(n), _) => Val::Int(self.asm.invert(n)),
            (UnaryOp::Minus, _, Val::Wide(_)) => self.binary(BinaryOp::Subtract, &Val::int(0), val)?,
            (UnaryOp::Invert, _, Val::Wide(_)) => self.binary(BinaryOp::Xor, val, &Val::int(-1))?,
            (UnaryOp::Minus, _, &Val::Float(bits)) => Val::Float(self.asm.xor(bits, i64::MIN)),
            (UnaryOp::Plus, ..) if let Some(counts) = self.on_collection(val, "_positive", &[])? => counts,
            _ => self.generic(Op::Unary(op), std::slice::from_ref(val))?,
        })
    }

    pub fn binary(&mut self, op: BinaryOp, a: &Val, b: &Val) -> Flow<Val> {
        if let Some(result) = self.operator_of_record(op, a, b)? {
            return Ok(result);
        }
        let (first, second) = self.opened_operands(Some(op), a, b);
        let (a, b) = &(self.as_value(&first)?, self.nested("other", |this| this.as_value(&second))?);
        let fast = match (a.whole(), b.whole(), a.kind(), b.kind()) {
            _ if let Some(wide) = self.wide_arithmetic(op, a, b) => Some(wide),
            _ if self.is_generic() => None,
            (Some(x), Some(y), ..) if op != BinaryOp::Divide => {
                let is_logic = matches!(
                    (op, a, b),
                    (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, Val::Bool(_), Val::Bool(_))
                );
                Some(self.arithmetic(op, x, y).map(if is_logic { Val::Bool } else { Val::Int })?)
            }
            (.., Some(kind), Some(other))
                if op == BinaryOp::Add && kind.is_sequence() && kind.is_like(other) =>
            {
                Some(self.concatenate(a, b)?)
            }
            (_, Some(times), Some(kind), _) | (Some(times), _, _, Some(kind))
                if op == BinaryOp::Multiply && kind.is_sequence() =>
            {
                Some(self.repeat(if a.whole().is_some() { b } else { a }, times)?)
            }
            (.., Some(kind), Some(other)) if kind.is_set() && other.is_set() => {
                self.set_operation(op, a, b)?
            }
            (.., Some(Kind::Str), _) if op == BinaryOp::Modulo => self.interpolated(&first, &second)?,
            (.., Some(Kind::Dict(Missing::Error)), Some(Kind::Dict(Missing::Error)))
                if op == BinaryOp::Or =>
            {
                Some(self.helper("_merged", [a.clone(), b.clone()])?)
            }
            (.., Some(Kind::Dict(_)), _) if let Some(method) = method_of_counter(op) => {
                self.on_collection(a, method, std::slice::from_ref(b))?
            }
            _ => self.float_arithmetic(op, a, b),
        };
        fast.map_or_else(|| self.generic(Op::Binary(op), &[first, second]), Ok)
    }

    /// `number >> place & 1`, which even for a wide board needs no new integer.
    pub fn bit(&mut self, number: &Val, place: &Val) -> Flow<Val> {
        if let (&Val::Wide(address), Some(place)) = (number, place.whole()) {
            return Ok(Val::Int(self.wide_bit(address, place)));
        }
        let shifted = self.nested("shifted", |this| this.binary(BinaryOp::ShiftRight, number, place))?;
        self.binary(BinaryOp::And, &shifted, &Val::int(1))
    }

    fn arithmetic(&mut self, op: BinaryOp, a: Int, b: Int) -> Flow<Int> {
        if matches!(op, BinaryOp::FloorDivide | BinaryOp::Modulo) && self.expects(Fault::ZeroDivision) {
            self.require_or(Fault::ZeroDivision, b)?;
        }
        Ok(match op {
            BinaryOp::Add => self.asm.checked_add(a, b),
            BinaryOp::Subtract => self.asm.checked_sub(a, b),
            BinaryOp::Multiply => self.asm.checked_mul(a, b),
            BinaryOp::FloorDivide => self.asm.divide(a, b).0,
            BinaryOp::Modulo => self.asm.divide(a, b).1,
            BinaryOp::ShiftLeft => self.asm.checked_shl(a, b),
            BinaryOp::ShiftRight => self.asm.shift_right(a, b),
            BinaryOp::And => self.asm.and(a, b),
            BinaryOp::Or => self.asm.or(a, b),
            BinaryOp::Xor => self.asm.xor(a, b),
            BinaryOp::Power => match (a.constant(), b.constant()) {
                (_, Some(exponent @ 0..=8)) => {
                    (0..exponent).fold(1.into(), |power, _| self.asm.checked_mul(power, a))
                }
                (Some(2), _) => self.asm.checked_shl(1.into(), b),
                _ => {
                    let exponent = self.asm.within(b, Bounds::NATURAL);
                    self.helper("_power", [Val::Int(a), Val::Int(exponent)])?
                        .whole()
                        .expect("a power of integers is one")
                }
            },
            BinaryOp::Divide => unreachable!("true division gives a float"),
        })
    }

    fn float_arithmetic(&mut self, op: BinaryOp, a: &Val, b: &Val) -> Option<Val> {
        use BinaryOp::{Add, Divide, Multiply, Power, Subtract};
        if !matches!(op, Add | Subtract | Multiply | Divide | Power) {
            return None;
        }
        let (a, b) = (self.float(a)?, self.float(b)?);
        Some(Val::Float(if op == Power {
            self.asm.float_power(a, b)
        } else {
            self.asm.float_arithmetic(op, a, b)
        }))
    }

    /// The bits of a number as a float. An integer must be small enough to convert exactly.
    pub fn float(&mut self, val: &Val) -> Option<Int> {
        if let Val::Float(bits) = *val { Some(bits) } else { Some(self.asm.float_of(val.whole()?)) }
    }

    fn set_operation(&mut self, op: BinaryOp, a: &Val, b: &Val) -> Flow<Option<Val>> {
        let kind = self.new_like(a);
        if let Some(mask) = self.mask_operation(kind, op, a, b)? {
            return self.make(kind, mask).map(Some);
        }
        let helper = match op {
            BinaryOp::Subtract => "_outside",
            BinaryOp::And => "_inside",
            BinaryOp::Or => "itertools_chain",
            BinaryOp::Xor => "_in_one",
            _ => return Ok(None),
        };
        let members = self.helper(helper, [a.clone(), b.clone()])?;
        self.convert(kind, &members).map(Some)
    }

    /// 1 if the comparison holds, else 0.
    pub fn compare(&mut self, op: CompareOp, a: &Val, b: &Val) -> Flow<Int> {
        if let Some(holds) = self.compare_records(op, a, b)?.or_else(|| self.compare_extended(op, a, b)) {
            return Ok(holds);
        }
        use CompareOp::{Greater, GreaterOrEqual, Less, LessOrEqual};
        let (a, b) = match op {
            Less | LessOrEqual | Greater | GreaterOrEqual => self.opened_operands(None, a, b),
            _ => (a.clone(), b.clone()),
        };
        let (a, b) = &self.compared_as_values(op, a, b)?;
        let (fast, negates) = match op {
            _ if self.is_generic() => (None, false),
            CompareOp::Is | CompareOp::IsNot => (self.is_same(a, b)?, op == CompareOp::IsNot),
            CompareOp::In | CompareOp::NotIn => (self.contains(b, a)?, op == CompareOp::NotIn),
            _ if let Some(holds) = self.compare_numbers(op, a, b) => (Some(holds), false),
            CompareOp::Equal | CompareOp::NotEqual => (self.is_equal(a, b)?, op == CompareOp::NotEqual),
            CompareOp::Less | CompareOp::LessOrEqual => (self.precedes(a, b, op == CompareOp::Less)?, false),
            CompareOp::Greater | CompareOp::GreaterOrEqual => {
                (self.precedes(b, a, op == CompareOp::Greater)?, false)
            }
        };
        match fast {
            Some(holds) if negates => Ok(self.asm.equal(holds, 0)),
            Some(holds) => Ok(holds),
            None => self.generic_truth(Op::Compare(op), &[a.clone(), b.clone()]),
        }
    }

    /// Compares two numbers, or two single letters.
    fn compare_numbers(&mut self, op: CompareOp, a: &Val, b: &Val) -> Option<Int> {
        if let Some((a, b)) = a.whole().zip(b.whole()).or_else(|| a.letter().zip(b.letter())) {
            return Some(self.asm.compare(op, a, b));
        }
        if let Some(holds) = self.wide_compare(op, a, b) {
            return Some(holds);
        }
        let is_number = |val: &Val| matches!(val, Val::Float(_) | Val::Int(_) | Val::Bool(_));
        let (a, b) = (is_number(a) && is_number(b)).then(|| self.float(a).zip(self.float(b)))??;
        Some(self.asm.compare_floats(op, a, b))
    }

    fn is_same(&mut self, a: &Val, b: &Val) -> Flow<Option<Int>> {
        let is_singleton = |val: &Val| {
            matches!(val, Val::None | Val::Bool(_) | Val::Builtin(_)) || val.is(Kind::is_enumerated)
        };
        let enum_of = |val: &Val| {
            let present = if let Val::Maybe(_, present) = val { present } else { val };
            present.kind().filter(|kind| kind.is_enumerated())
        };
        Ok(match (a, b) {
            (Val::Builtin(_), _) | (_, Val::Builtin(_)) => Some((a == b).into()),
            (union, Val::None) | (Val::None, union) if union.is_union() => Some(self.is_none(union)),
            _ if enum_of(a).is_some() && enum_of(a) == enum_of(b) => self.is_equal(a, b)?,
            _ if a.is_union() || b.is_union() => None,
            (Val::Dyn(_), other) | (other, Val::Dyn(_)) if is_singleton(other) => None,
            (&Val::Bool(a), &Val::Bool(b)) | (&Val::Int(a), &Val::Int(b)) => Some(self.asm.equal(a, b)),
            _ if is_singleton(a) || is_singleton(b) => Some((a == b).into()),
            (Val::Known(_), Val::Known(_)) => None,
            _ => return Err(self.deoptimise("it asks whether two objects are one")),
        })
    }

    fn is_equal(&mut self, a: &Val, b: &Val) -> Flow<Option<Int>> {
        if a.is_union() || b.is_union() {
            return self.unions_equal(a, b);
        }
        let is_plain = |val: &Val| !val.is_opaque() && !val.is(Kind::is_made_of_lists) && val.ty().is_some();
        Ok(Some(match (a.kind(), b.kind(), a, b) {
            (Some(Kind::Dict(_)), Some(Kind::Dict(_)), ..) => self.helper_truth("dict___equals", a, b)?,
            _ if !is_plain(a) || !is_plain(b) => return Ok(None),
            _ if let Some((_, a, b)) = alike(a, b) => self.asm.equal(a, b),
            (Some(kind), Some(other), ..) if kind.is_set() && other.is_set() => {
                self.helper_truth("_same_members", a, b)?
            }
            (Some(kind), Some(other), ..) if kind.is_like(other) => match (a.numbers(), b.numbers()) {
                _ if !kind.is_sequence() && !kind.is_enumerated() => return Ok(None),
                (Some(a), Some(b)) if a.len() != b.len() => false.into(),
                (Some(a), Some(b)) => a.into_iter().zip(b).fold(true.into(), |all, (a, b)| {
                    let same = self.asm.equal(a, b);
                    self.asm.and(all, same)
                }),
                _ => self.helper_truth("_same_items", a, b)?,
            },
            _ => (*a == Val::None && *b == Val::None).into(),
        }))
    }

    fn precedes(&mut self, a: &Val, b: &Val, strictly: bool) -> Flow<Option<Int>> {
        if !strictly && [a, b].iter().all(|val| val.kind() == Some(Kind::Dict(Missing::Zero))) {
            return self.helper_truth("Counter___is_within", a, b).map(Some);
        }
        if let Some((_, a, b)) = alike(a, b) {
            let (shared, differs) = (self.asm.and(a, b), self.asm.compare(CompareOp::NotEqual, a, b));
            let is_within = self.asm.equal(shared, a);
            return Ok(Some(if strictly { self.asm.and(is_within, differs) } else { is_within }));
        }
        let helper = match a.kind().zip(b.kind()) {
            Some((a, b)) if a.is_set() && b.is_set() => "_is_subset",
            Some((a, b)) if a.is_sequence() && a.is_like(b) => "_precedes",
            _ => return Ok(None),
        };
        let holds = self.helper(helper, [a.clone(), b.clone(), Val::bool(strictly)])?;
        self.truth(&holds).map(Some)
    }

    fn helper_truth(&mut self, name: &str, a: &Val, b: &Val) -> Flow<Int> {
        let holds = self.helper(name, [a.clone(), b.clone()])?;
        self.truth(&holds)
    }

    /// The items of `container`, if it is a constant set, list or tuple of more than a very few.
    fn constant_cells(&mut self, container: &Val) -> Flow<Option<Seq>> {
        let is_constant = match container {
            Val::Row(row) => matches!(row.home, Home::Constant(_)) && row.items.len() > 2,
            Val::Seq(seq) => seq.data.constant().is_some(),
            _ => false,
        };
        let is_searched = container.is(|kind| kind.is_set() || matches!(kind, Kind::Tuple | Kind::List(_)));
        (is_constant && is_searched).then(|| self.seq(container)).transpose()
    }

    fn contains(&mut self, container: &Val, item: &Val) -> Flow<Option<Int>> {
        let container = &self.opened(container, Sort::Tuple);
        let is_text = container.kind() == Some(Kind::Str);
        let is_searched =
            !is_text && (container.is(Kind::is_sequence) || matches!(container, Val::Generator(_)));
        let item = &if is_searched {
            item.clone()
        } else {
            self.opened(item, if is_text { Sort::Str } else { Sort::Int })
        };
        let needle = if is_text { item.letter() } else { item.whole() };
        Ok(Some(match (container, needle, container.numbers().as_deref()) {
            (Val::Mask(_, members, bits), ..) if let Some(has) = self.has_member(members, *bits, item)? => {
                has
            }
            (_, Some(n), Some(&[start, stop, step]))
                if container.kind() == Some(Kind::Range) && step.constant() == Some(1) =>
            {
                let (reached, short) = (self.asm.at_most(start, n), self.asm.less(n, stop));
                self.asm.and(reached, short)
            }
            (_, Some(n), Some(&[start, stop, step])) if container.kind() == Some(Kind::Range) => {
                let holds = self.helper("_is_in_range", [n, start, stop, step].map(Val::Int))?;
                self.truth(&holds)?
            }
            // A long loop can be cut into rays at comparisons, and not at a shift.
            (_, Some(n), Some(items))
                if container.is(Kind::is_sequence)
                    && n.high() <= HIGHEST_BIT
                    && let Some(bits) = as_bits(items) =>
            {
                self.has_member(&Members::Numbers, bits.into(), &Val::Int(n))?.expect("a number has a bit")
            }
            (_, Some(n), Some(items)) if container.is(Kind::is_sequence) => {
                items.iter().fold(false.into(), |any, &item| {
                    let same = self.asm.equal(item, n);
                    self.asm.or(any, same)
                })
            }
            (Val::Seq(numbers @ Seq { item: Ty::Int(_), .. }), Some(n), _)
                if (is_searched || numbers.kind.is_set())
                    && let Some((least, count, bytes)) = self.constants.presence(numbers) =>
            {
                let place = self.asm.wrapping_sub(n, least);
                let is_listed = self.asm.is_below(place, count);
                let place = self.asm.select(is_listed, place, count);
                let address = self.asm.wrapping_add(bytes, place);
                self.asm.load_bytes(1, address, 0, Bounds::new(0, 1))
            }
            _ if let Some(cells) = self.constant_cells(container)?
                && let Some(place) = self.place_in_grid(&cells, item) =>
            {
                self.asm.less(-1, place)
            }
            _ if let Some((_, place)) = self.look_up(container, item)? => self.asm.less(-1, place),
            _ if item.is_opaque() && !item.is_union() && !matches!(container, Val::Generator(_)) => {
                return Ok(None);
            }
            _ if let Some(has) = self.on_collection(container, "_has", std::slice::from_ref(item))? => {
                self.truth(&has)?
            }
            _ if let Some(has) = self.has_by_bit(container, item)? => has,
            _ if is_text && item.kind() == Some(Kind::Str) => {
                self.helper_truth("_has_text", container, item)?
            }
            (Val::Seq(set), ..)
                if set.kind.is_set()
                    && set.length.high() <= FEW_MEMBERS
                    && self.type_of(item)?.is_member() =>
            {
                self.helper_truth("_has_item", container, item)?
            }
            _ if container.is(Kind::is_set) => match self.search(container, item)? {
                Some(place) => self.asm.at_most(0, place),
                None if self.type_of(item)?.is_member() => self.helper_truth("_has_item", container, item)?,
                None => return Ok(None),
            },
            (_, Some(n), _) if is_searched && let Some(numbers) = self.many_numbers(container)? => {
                self.burn(numbers.length);
                let has = self.asm.call(runtime::is_among as *const (), &[numbers.data, numbers.length, n]);
                has.assuming(Bounds::BIT, &mut self.asm)
            }
            _ if is_searched => self.helper_truth("_has_item", container, item)?,
            _ => return Ok(None),
        }))
    }

    /// The items of `container`, if they are integers in memory, and may be so many that vectors pay.
    fn many_numbers(&mut self, container: &Val) -> Flow<Option<Seq>> {
        if !matches!(container, Val::Seq(_) | Val::Cell(..)) {
            return Ok(None);
        }
        let seq = self.seq(container)?;
        Ok((matches!(seq.item, Ty::Int(_)) && seq.length.high() > FEW_ITEMS).then_some(seq))
    }
}

/// The prelude's method for `op`.
fn method_of_counter(op: BinaryOp) -> Option<&'static str> {
    Some(match op {
        BinaryOp::Add => "_add",
        BinaryOp::Subtract => "_subtract",
        BinaryOp::And => "_and",
        BinaryOp::Or => "_or",
        _ => return None,
    })
}
