//! A position to a key, as [`Field`] lays it out. One that does not fit makes the code give up, and the
//! interpreter then widens the layout.

use std::mem::offset_of;

use grundy_core::Value;
use grundy_interpreter::ir::CompareOp;
use grundy_keys::{Container, Field, Form, Scheme, Sort, Subsequences, length_bits};
use hashbrown::HashMap;

use super::derived::{leaf_codes, value_after};
use super::items::{fitting_length, fold_items, items_for, layout_table, retry_with_slow_key};
use super::ranks::rank_of;
use super::tape::{Cursor, put, put_wide};
use super::unpack::{Unpacked, bits_of, codes, field_constant, first_code, number_in, numbered};
use super::{Packed, Packer};
use crate::abi::{Bounds, Context, Deopt, Kind, Op, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val};
use crate::runtime;

/// Letters further apart than this are not looked up in a table.
const WIDEST_ALPHABET: i64 = 1 << 16;

fn suits(container: Container, val: &Val) -> bool {
    match val.kind() {
        Some(Kind::Tuple | Kind::List(_)) => container == Container::Tuple,
        Some(kind) if kind.is_set() => container == Container::Set,
        kind => kind == Some(Kind::Str) && container == Container::Str,
    }
}

/// The sort of the pooled values that can fit `field`.
fn sort_for(field: &Field) -> Sort {
    match field.form {
        Form::Words(ref words) if let Form::Constant(Value::Int(_)) = words[0].form => Sort::Int,
        Form::Words(_) | Form::Row(Container::Str, _) | Form::Seq { container: Container::Str, .. } => {
            Sort::Str
        }
        Form::Subsequence(Subsequences { container: Container::Str, .. }) => Sort::Str,
        Form::Row(..) | Form::Seq { .. } | Form::Ranked(_) | Form::Subsequence(_) => Sort::Tuple,
        _ => Sort::Int,
    }
}

/// Has the code give up unless `val` is the same position as `constant`.
fn require_same(e: &mut Emitter, constant: &Val, val: &Val) -> Flow {
    match (constant, val) {
        _ if constant.has_value_of(val) => {}
        // With no bools and no floats, equal values are the same position.
        _ if [constant, val].iter().all(|val| val.ty().is_some_and(|ty| ty.can_be_pooled())) => {
            let is_same = e.compare(CompareOp::Equal, constant, val)?;
            e.asm.with_deopt(Deopt::None, |asm| asm.require(is_same));
        }
        (Val::Bool(constant), &Val::Bool(n)) => _ = e.asm.within(n, constant.bounds()),
        (Val::None, Val::Maybe(is_present, _)) => _ = e.asm.within(*is_present, Bounds::exactly(0)),
        (_, Val::Maybe(..)) => {
            let present = e.require_open(val, Sort::Int);
            require_same(e, constant, &present)?;
        }
        (Val::Row(a), Val::Row(b)) if a.kind == b.kind && a.items.len() == b.items.len() => {
            a.items.iter().zip(&b.items).try_for_each(|(a, b)| require_same(e, a, b))?;
        }
        _ => return Err(retry_with_slow_key(e)),
    }
    Ok(())
}

/// The place of `number` among the `known`. The code gives up if it has none.
fn place_among(e: &mut Emitter, known: &[i64], number: Int) -> Flow<Int> {
    let places: HashMap<i64, i64> = known.iter().copied().zip(0..).collect();
    let place = |number: i64| places.get(&number).copied().unwrap_or(-1);
    let Some(all) = Bounds::of(known.iter().copied()) else { return Err(retry_with_slow_key(e)) };
    let (range, last) = (all.high - all.low, known.len() as i64 - 1);
    let place = match number.constant() {
        Some(number) => place(number).into(),
        None if range > WIDEST_ALPHABET => return Err(retry_with_slow_key(e)),
        None if range == last && known.is_sorted() => e.asm.wrapping_sub(number, all.low),
        None => {
            let table = e.constants.table((all.low..=all.high).map(|number| place(number) as u64).collect());
            let number = e.asm.within(number, all);
            let at = e.asm.wrapping_sub(number, all.low);
            e.asm.load(table, at, Bounds::new(-1, last))
        }
    };
    Ok(e.asm.within(place, Bounds::new(0, last)))
}

impl Packer<'_> {
    pub fn key(&self, e: &mut Emitter, position: &Val) -> Flow<Packed> {
        let (field, parent) = (&self.layout.field, Some(&self.parent));
        match self.layout.scheme {
            Scheme::Word => self.code(e, field, position, parent).map(Packed::from),
            Scheme::TwoWords => {
                let [low, high, _] = self.write(e, field, position, parent, [0.into(); 3])?;
                Ok(Packed { low, high })
            }
            Scheme::Stream => {
                let start = [e.asm.get(offset_of!(Context, stream_at)), 0.into(), 0.into()];
                let [end, ..] = self.write(e, field, position, parent, start)?;
                let key = e.asm.call(runtime::intern as *const (), &[e.asm.context, end]);
                Ok(e.asm.within(key, Bounds::NATURAL).into())
            }
        }
    }

    fn code(&self, e: &mut Emitter, field: &Field, val: &Val, parent: Option<&Unpacked>) -> Flow<Int> {
        if let Some(code) =
            parent.filter(|parent| parent.val.has_value_of(val)).and_then(|parent| parent.code)
        {
            return Ok(code);
        }
        let code = match (&field.form, val) {
            (_, Val::Never) => 0.into(),
            (Form::Tree, _) if val.ty().is_some_and(|ty| ty.can_be_pooled()) => e.pooled(val)?,
            (Form::Maybe(_), Val::None) => 0.into(),
            (Form::Maybe(field), _) if !val.is_hosted() => {
                let is_none = e.is_none(val);
                let code = |e: &mut Emitter, is_none: bool| {
                    if is_none {
                        return Ok(Val::int(0));
                    }
                    let code = self.code(e, field, val, None)?;
                    Ok(Val::Int(e.asm.wrapping_add(code, 1)))
                };
                e.either(|e, yes, no| e.branch(is_none, yes, no), code)?.whole().expect("a code is a number")
            }
            (Form::Any, _) => e
                .generic_as(Op::Number, std::slice::from_ref(val), Ty::Int(codes(field)))?
                .whole()
                .expect("asked for"),
            (Form::Constant(_), _) => {
                let constant = field_constant(e, field).expect("it is a constant");
                require_same(e, &constant, val).map(|()| 0.into())?
            }
            _ if val.is_union() => {
                let val = e.require_open(val, sort_for(field));
                self.code(e, field, &val, None)?
            }
            (_, Val::Row(row))
                if let Kind::Record { .. } = row.kind
                    && let tuple = e.tagged(val)
                    && tuple != *val =>
            {
                self.code(e, field, &tuple, parent)?
            }
            (Form::Words(words), _)
                if let Some((kind, numbers)) = numbered(e, words)
                    && let Some(number) = number_in(kind, val) =>
            {
                place_among(e, &numbers, number)?
            }
            (Form::Bool, &Val::Bool(truth)) => truth,
            (Form::Derived(_), Val::Int(_)) => 0.into(),
            (&Form::Int { low, high }, &Val::Int(n)) => {
                let n = e.asm.within(n, Bounds::new(low, high));
                e.asm.wrapping_sub(n, low)
            }
            (Form::Int { .. }, &Val::Wide(address)) => {
                let n = e.narrow(address);
                self.code(e, field, &Val::Int(n), None)?
            }
            (Form::Letter(alphabet), &Val::Int(letter)) => self.digit(e, alphabet, letter)?,
            (Form::Words(words), _) if suits(Container::Str, val) => {
                let mut code = Int::from(-1);
                for (at, word) in words.iter().enumerate() {
                    let word = field_constant(e, word).expect("it is a constant");
                    let is_same = e.compare(CompareOp::Equal, &word, val)?;
                    code = e.asm.select(is_same, Int::of(at), code);
                }
                e.asm.within(code, codes(field))
            }
            (Form::Mask(_) | Form::Listed(_), Val::Mask(_, members, bits))
                if bits.high() == 0 || bits_of(e, field).as_ref() == Some(members) =>
            {
                e.asm.within(*bits, codes(field))
            }
            (Form::Listed(_), _) if suits(Container::Set, val) => {
                let seq = e.seq(val)?;
                e.fold(seq.length, [0.into()], |e, at, [mask]| {
                    let item = e.load(seq.data, at, &seq.item);
                    let (place, is_there) =
                        e.place_in_roster(&item)?.ok_or_else(|| retry_with_slow_key(e))?;
                    e.asm.with_deopt(Deopt::None, |asm| asm.require(is_there));
                    let bit = e.asm.wrapping_shl(1, place);
                    Ok([e.asm.or(mask, bit)])
                })?[0]
            }
            (Form::Mask(member) | Form::Subset(member), _) if suits(Container::Set, val) => {
                let seq = e.seq(val)?;
                e.fold(seq.length, [0.into()], |e, at, [mask]| {
                    let item = e.load(seq.data, at, &seq.item);
                    let place = self.code(e, member, &item, None)?;
                    let bit = e.asm.wrapping_shl(1, place);
                    Ok([e.asm.or(mask, bit)])
                })?[0]
            }
            (Form::Row(container, fields), _) if suits(*container, val) => {
                let code = self.row_code(e, fields, val, parent)?;
                self.require_derived(e, field, val).map(|()| code)?
            }
            (Form::Ranked(ranking), _) if suits(Container::Tuple, val) => rank_of(e, ranking, val, parent)?,
            (Form::Subsequence(all), _) if suits(all.container, val) => self.mask_of(e, all, val)?,
            (&Form::Seq { container, ref item, .. }, Val::Row(row))
                if suits(container, val)
                    && let Some(Unpacked { code: Some(code), items: old, .. }) = parent
                    && !old.is_empty()
                    && old.len() == row.items.len() =>
            {
                self.changed_code(e, item, &row.items, *code, old)?
            }
            (&Form::Seq { container, shortest, longest, ref item, .. }, _) if suits(container, val) => {
                let length = fitting_length(e, val, shortest, longest)?;
                let first = first_code(e, field, length);
                fold_items(e, val, length, [first, 1.into()], |e, _, val, [code, weight]| {
                    let digit = self.code(e, item, val, None)?;
                    let weighted = e.asm.wrapping_mul(digit, weight);
                    Ok([e.asm.wrapping_add(code, weighted), e.asm.wrapping_mul(weight, item.size as i64)])
                })?[0]
            }
            _ => return Err(retry_with_slow_key(e)),
        };
        Ok(code.assuming(codes(field), &mut e.asm))
    }

    /// The places of the items of `val`. The code gives up if it is not among these subsequences.
    fn mask_of(&self, e: &mut Emitter, all: &Subsequences, val: &Val) -> Flow<Int> {
        let (length, table) = (fitting_length(e, val, 0, all.codes.len())?, layout_table(e, &all.places));
        let [mask, later] =
            fold_items(e, val, length, [0.into(), (-1).into()], |e, _, item, [mask, later]| {
                let code = self.code(e, &all.item, item, None)?;
                let places = e.asm.load(table, code, Bounds::NATURAL);
                let free = e.asm.and(places, later);
                // The negative shares only the lowest bit, and differs in all above. With no bit, none is ever free again.
                let negative = e.asm.wrapping_sub(0, free);
                let bit = e.asm.and(free, negative);
                Ok([e.asm.or(mask, bit), e.asm.xor(free, negative)])
            })?;
        e.asm.with_deopt(Deopt::None, |asm| asm.require(later));
        Ok(mask)
    }

    /// Where a move keeps most of a row, the key is the old one plus what changed.
    fn row_code(&self, e: &mut Emitter, fields: &[Field], val: &Val, parent: Option<&Unpacked>) -> Flow<Int> {
        let (items, old) = (items_for(e, fields, val)?, parent.map_or(&[][..], |parent| &parent.items));
        let kept = fields
            .iter()
            .zip(&items)
            .zip(old)
            .filter(|((field, item), old)| field.size > 1 && item.has_value_of(&old.val))
            .count();
        let base = parent
            .and_then(|parent| parent.code)
            .filter(|_| 2 * kept > fields.iter().filter(|field| field.size > 1).count());
        let mut code = base.unwrap_or(0.into());
        for (at, (field, item)) in fields.iter().zip(&items).enumerate().rev() {
            let digit = self.code(e, field, item, old.get(at))?;
            let change = match base.and_then(|_| old[at].code) {
                Some(before) if before == digit => 0.into(),
                Some(before) => e.asm.wrapping_sub(digit, before),
                None => digit,
            };
            let weighted = e.asm.wrapping_mul(change, field.weight as i64);
            code = e.asm.wrapping_add(code, weighted);
        }
        Ok(code)
    }

    /// Has the code give up if an item of `val`, a whole position, should follow from the others and does not.
    fn require_derived(&self, e: &mut Emitter, row: &Field, val: &Val) -> Flow {
        let (Some((place, formula)), Form::Row(_, fields)) = (row.derived(), &row.form) else {
            return Ok(());
        };
        let (old, codes) = (leaf_codes(row, &self.parent), self.leaf_codes(e, row, val, Some(&self.parent))?);
        let before = self.parent.items[place].val.whole().expect("it is an integer");
        let wanted = value_after(e, formula, (&old, before), &codes);
        let given = items_for(e, fields, val)?.swap_remove(place);
        let given = e.require_open(&given, Sort::Int).whole().ok_or_else(|| retry_with_slow_key(e))?;
        if e.asm.constant_gap(given, wanted) != Some(0) {
            let is_right = e.asm.equal(given, wanted);
            e.asm.require(is_right);
        }
        Ok(())
    }

    /// As [`leaf_codes`], for a `val` that fits `field`.
    fn leaf_codes(
        &self,
        e: &mut Emitter,
        field: &Field,
        val: &Val,
        parent: Option<&Unpacked>,
    ) -> Flow<Vec<Int>> {
        let Form::Row(_, fields) = &field.form else {
            return (field.size > 1).then(|| self.code(e, field, val, parent)).into_iter().collect();
        };
        let (val, mut codes) = (e.require_open(val, sort_for(field)), Vec::new());
        let val = e.tagged(&val);
        for (at, (field, item)) in fields.iter().zip(items_for(e, fields, &val)?).enumerate() {
            codes.extend(self.leaf_codes(e, field, &item, parent.and_then(|parent| parent.items.get(at)))?);
        }
        Ok(codes)
    }

    /// The same for a sequence of `items` that is as long as the `old` one, whose code is `code`.
    fn changed_code(
        &self,
        e: &mut Emitter,
        field: &Field,
        items: &[Val],
        mut code: Int,
        old: &[Unpacked],
    ) -> Flow<Int> {
        for (at, (item, old)) in (0..).zip(items.iter().zip(old)) {
            let (digit, before) = (self.code(e, field, item, Some(old))?, old.code.expect("it is narrow"));
            if digit != before {
                let change = e.asm.wrapping_sub(digit, before);
                let weighted = e.asm.wrapping_mul(change, field.size.pow(at) as i64);
                code = e.asm.wrapping_add(code, weighted);
            }
        }
        Ok(code)
    }

    fn digit(&self, e: &mut Emitter, alphabet: &[char], letter: Int) -> Flow<Int> {
        if let Some((.., digit)) =
            self.letters.iter().find(|(known, from, _)| *known == letter && from == alphabet)
        {
            return Ok(*digit);
        }
        place_among(e, &Vec::from_iter(alphabet.iter().map(|&known| known as i64)), letter)
    }

    /// Writes `val` on a tape at `at`, and returns where it ends.
    fn write(
        &self,
        e: &mut Emitter,
        field: &Field,
        val: &Val,
        parent: Option<&Unpacked>,
        mut at: Cursor,
    ) -> Flow<Cursor> {
        let scheme = self.layout.scheme;
        match &field.form {
            _ if *val == Val::Never => Ok(at),
            _ if field.is_narrow() => {
                self.code(e, field, val, parent).map(|code| put(e, scheme, at, code, field.bits()))
            }
            _ if val.is_union() => {
                let val = e.require_open(val, sort_for(field));
                self.write(e, field, &val, None, at)
            }
            &Form::Wide(bits) if matches!(val, Val::Int(_) | Val::Wide(_)) => {
                let address = e.as_wide(val).expect("it is an integer");
                put_wide(e, scheme, at, address, bits)
            }
            Form::Row(container, fields)
                if let val = &e.tagged(val)
                    && suits(*container, val) =>
            {
                for (index, (field, item)) in fields.iter().zip(items_for(e, fields, val)?).enumerate() {
                    at =
                        self.write(e, field, &item, parent.and_then(|parent| parent.items.get(index)), at)?;
                }
                Ok(at)
            }
            &Form::Seq { container, shortest, longest, ref item, .. } if suits(container, val) => {
                let length = fitting_length(e, val, shortest, longest)?;
                let extra = e.asm.wrapping_sub(length, Int::of(shortest));
                let first = put(e, scheme, at, extra, length_bits(shortest, longest));
                fold_items(e, val, length, first, |e, _, val, at| self.write(e, item, val, None, at))
            }
            _ => Err(retry_with_slow_key(e)),
        }
    }
}
