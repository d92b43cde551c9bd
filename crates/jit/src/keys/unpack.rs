//! A key to a position, as [`Field`] lays it out.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::offset_of;
use std::ops::RangeInclusive;

use grundy_core::Value;
use grundy_interpreter::{Mutability, Object};
use grundy_keys::{Container, Field, Form, Scheme, length_bits};

use super::derived::{leaf_codes, value_of};
use super::items::layout_table;
use super::ranks::{ranked_type, unrank};
use super::tape::{Cursor, take, take_wide};
use crate::abi::{Bounds, Context, Kind, Members, Op, SLACK, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Label, Seq, Val};

/// A part of the position, with where it came from. A move that keeps the part keeps its code.
#[derive(Debug)]
pub struct Unpacked {
    pub val: Val,
    /// There is none in a wide field.
    pub code: Option<Int>,
    pub items: Vec<Unpacked>,
}

impl Unpacked {
    pub fn row(kind: Kind, code: Option<Int>, items: Vec<Self>) -> Self {
        let vals = items.iter().skip(tags_in(kind)).map(|item| item.val.clone());
        Self { val: Val::row(kind, vals.collect()), code, items }
    }
}

/// A key as its quotient and its remainder by `row`.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub row: u64,
    pub outer: Int,
    pub inner: Int,
}

impl From<Container> for Kind {
    fn from(container: Container) -> Self {
        match container {
            Container::Tuple => Self::Tuple,
            Container::Str => Self::Str,
            Container::Set => Self::FrozenSet,
        }
    }
}

/// The kind of a row of these `fields`: a record, if the first is always its tag.
fn row_kind(e: &mut Emitter, container: Container, fields: &[Field]) -> Kind {
    let record = match fields.first().map(|first| &first.form) {
        Some(Form::Constant(Value::Str(tag))) if let Some(Object::Class(class)) = e.vm.tagged(tag) => {
            e.constants.record_kind(class).filter(|_| class.field_names().count() == fields.len() - 1)
        }
        _ => None,
    };
    record.unwrap_or(container.into())
}

/// How many of the first fields of a row of `kind` are none of its items.
fn tags_in(kind: Kind) -> usize {
    matches!(kind, Kind::Record { .. }).into()
}

/// The codes of a narrow field.
pub fn codes(field: &Field) -> Bounds {
    i64::try_from(field.size - 1).map_or(Bounds::ALL, |last| Bounds::new(0, last))
}

/// The first letter of an alphabet, and the gap between letters if they are evenly spaced.
fn spacing(alphabet: &[char]) -> (i64, Option<i64>) {
    let mut gaps = alphabet.windows(2).map(|pair| pair[1] as i64 - pair[0] as i64);
    let gap = gaps.next().unwrap_or(1);
    (alphabet.first().map_or(0, |&letter| letter as i64), gaps.all(|other| other == gap).then_some(gap))
}

fn letters(alphabet: &[char]) -> Bounds {
    Bounds::new(spacing(alphabet).0, alphabet.last().map_or(0, |&letter| letter as i64))
}

pub fn field_constant(e: &mut Emitter, field: &Field) -> Option<Val> {
    let Form::Constant(value) = &field.form else { return None };
    Some(e.constants.of_layout(field, |constants| constants.val(&e.vm.thaw(value, Mutability::NONE))))
}

fn field_type(e: &mut Emitter, field: &Field) -> Ty {
    match &field.form {
        Form::Constant(_) => field_constant(e, field).and_then(|val| val.ty()).unwrap_or(Ty::Dyn),
        Form::Bool => Ty::Bool(Bounds::BIT),
        &Form::Int { low, high } => Ty::Int(Bounds::new(low, high)),
        Form::Letter(alphabet) => Ty::Int(letters(alphabet)),
        Form::Words(words) => match numbered(e, words) {
            Some((Some(kind), places)) => Ty::Row(kind, [Ty::Int(hull(&places))].into()),
            Some((None, numbers)) => Ty::Int(hull(&numbers)),
            None if let Form::Constant(Value::Str(_)) = words[0].form => Ty::text(),
            None => Ty::Dyn,
        },
        Form::Mask(_) | Form::Listed(_) => {
            bits_of(e, field).map_or(Ty::Dyn, |members| Ty::Mask(Kind::FrozenSet, members, codes(field)))
        }
        Form::Subset(member) => sequence_type(e, Container::Set, 0..=member.size as usize, member),
        Form::Subsequence(all) => sequence_type(e, all.container, 0..=all.codes.len(), &all.item),
        Form::Derived(_) => Ty::Int(Bounds::ALL),
        Form::Wide(_) => Ty::Wide,
        Form::Maybe(present) => field_type(e, present).or_none(),
        Form::Tree => Ty::Pooled,
        Form::Any => Ty::Dyn,
        Form::Ranked(ranking) => ranked_type(ranking),
        Form::Row(container, fields) => {
            let kind = row_kind(e, *container, fields);
            Ty::Row(kind, fields[tags_in(kind)..].iter().map(|field| field_type(e, field)).collect())
        }
        &Form::Seq { container, shortest, longest, ref item, .. } => {
            sequence_type(e, container, shortest..=longest, item)
        }
    }
}

/// What the bits of a field that is a mask stand for, if generated code can hold that.
pub fn bits_of(e: &mut Emitter, field: &Field) -> Option<Members> {
    match field.form {
        Form::Listed(_) => e.listing().map(|listing| listing.members()),
        _ => Some(field.columns().map_or(Members::Numbers, Members::Cells)),
    }
}

fn sequence_type(e: &mut Emitter, container: Container, lengths: RangeInclusive<usize>, item: &Field) -> Ty {
    match field_type(e, item) {
        item if container == Container::Set && !item.is_member() => Ty::Dyn,
        item => Ty::Seq(
            container.into(),
            Bounds::new(*lengths.start() as i64, *lengths.end() as i64),
            item.into(),
        ),
    }
}

/// The numbers that stand for the `words`, if they are integers; or with their kind, if they are members of one enum.
pub fn numbered(e: &mut Emitter, words: &[Field]) -> Option<(Option<Kind>, Vec<i64>)> {
    let words: Vec<Val> = words.iter().map(|word| field_constant(e, word)).collect::<Option<_>>()?;
    let kind = words[0].kind();
    Some((kind, words.iter().map(|word| number_in(kind, word)?.constant()).collect::<Option<_>>()?))
}

/// The number that stands for `val`, if it is of such a `kind`.
pub fn number_in(kind: Option<Kind>, val: &Val) -> Option<Int> {
    match (kind, val) {
        (None, &Val::Int(n)) => Some(n),
        (Some(kind @ Kind::Member(_)), Val::Row(member)) if member.kind == kind => member.items[0].whole(),
        _ => None,
    }
}

fn hull(places: &[i64]) -> Bounds {
    Bounds::of(places.iter().copied()).expect("a field has some value")
}

/// The one of `words` that has `code`.
fn word(e: &mut Emitter, words: &[Field], code: Int) -> Flow<Val> {
    let (last, others) = words.split_last().expect("a field has some value");
    let last = field_constant(e, last).expect("it is a constant");
    if others.is_empty() {
        return Ok(last);
    }
    let is_last = e.asm.at_most(Int::of(others.len()), code);
    let pick = |e: &mut Emitter, is_last| if is_last { Ok(last.clone()) } else { word(e, others, code) };
    e.either(|e, yes, no| e.branch(is_last, yes, no), pick)
}

/// As [`Field::first_code`].
pub fn first_code(e: &mut Emitter, field: &Field, length: Int) -> Int {
    let Form::Seq { shortest, longest, is_dense, ref item, .. } = field.form else {
        unreachable!("it is a sequence")
    };
    let extra = e.asm.wrapping_sub(length, Int::of(shortest));
    match length.constant() {
        Some(length) => (field.first_code(length as usize) as i64).into(),
        None if is_dense => {
            let table =
                e.constants.table((shortest..=longest).map(|length| field.first_code(length)).collect());
            e.asm.load(table, extra, codes(field))
        }
        None => e.asm.wrapping_shl(extra, i64::from(item.bits()) * longest as i64),
    }
}

/// The sequence in `field`, whose items `next` takes from `source`, and what is left of that.
fn unpack_items<const N: usize>(
    e: &mut Emitter,
    field: &Field,
    length: Int,
    padded: Option<usize>,
    source: [Int; N],
    next: impl Fn(&mut Emitter, [Int; N]) -> Flow<(Val, [Int; N])>,
) -> Flow<(Val, [Int; N])> {
    let (container, shortest, longest, item) = match field.form {
        Form::Seq { container, shortest, longest, ref item, .. } => (container, shortest, longest, item),
        Form::Subset(ref member) => (Container::Set, 0, member.size as usize, member),
        Form::Subsequence(ref all) => (all.container, 0, all.codes.len(), &all.item),
        _ => unreachable!("it is a sequence"),
    };
    let (item, length) =
        (field_type(e, item), length.assuming(Bounds::new(shortest as i64, longest as i64), &mut e.asm));
    let count = padded.map_or(length, Int::of);
    let data = e.allocate(count);
    let rest = e.fold(count, source, |e, at, source| {
        let (val, rest) = next(e, source)?;
        let word = e.word_of(&val, &item)?;
        e.asm.store(data, at, word);
        Ok(rest)
    })?;
    let val = Val::Seq(Seq { kind: container.into(), data, length, item });
    Ok((if field_type(e, field) == Ty::Dyn { e.coerce(&val, &Ty::Dyn)? } else { val }, rest))
}

/// The sequence in `field` that has the `item` for each bit of `mask`.
fn unpack_bits(
    e: &mut Emitter,
    field: &Field,
    mask: Int,
    item: impl Fn(&mut Emitter, Int) -> Flow<Unpacked>,
) -> Flow<Val> {
    let length = e.asm.count_ones(mask);
    let next = |e: &mut Emitter, [bits]: [Int; 1]| {
        let (place, others) = e.least_member(&Members::Numbers, bits, i64::from(field.bits()) - 1);
        Ok((item(e, place.whole().expect("it is a mask of numbers"))?.val, [others]))
    };
    Ok(unpack_items(e, field, length, None, [mask], next)?.0)
}

/// Letters that were unpacked, each with its alphabet and its place in that.
pub type Letters = Vec<(Int, Vec<char>, Int)>;

#[derive(Debug, Default)]
pub struct Unpacker {
    pub letters: RefCell<Letters>,
    /// The length that the first dense sequence is taken to have, and where the code goes if it has another.
    pub length: Cell<Option<(usize, Label)>>,
}

impl Unpacker {
    pub fn unpack_row(
        &self,
        e: &mut Emitter,
        row: &Field,
        code: Int,
        split: Option<Split>,
    ) -> Flow<Unpacked> {
        let Form::Row(container, fields) = &row.form else { unreachable!("it is a row") };
        let split = split.filter(|split| fields.iter().any(|field| field.weight == split.row));
        let mut places = Vec::from_iter((0..fields.len()).rev());
        places.sort_by_key(|&place| (fields[place].weight, fields[place].size));
        let (mut rest, mut items) = (split.map_or(code, |split| split.inner), BTreeMap::new());
        for place in places {
            let field = &fields[place];
            let from = split.filter(|split| split.row == field.weight).map_or(rest, |split| split.outer);
            let (higher, digit) = e.asm.divide(from, field.size as i64);
            items.insert(place, self.unpack_code(e, field, digit)?);
            rest = higher;
        }
        let mut items = Vec::from_iter(items.into_values());
        if let Some((place, formula)) = row.derived() {
            let codes =
                Vec::from_iter(fields.iter().zip(&items).flat_map(|(field, item)| leaf_codes(field, item)));
            let value = value_of(e, formula, &codes);
            // Cranelift would else work it out again on each path that reads it.
            e.asm.set(offset_of!(Context, answer), value);
            items[place].val = Val::Int(value);
        }
        Ok(Unpacked::row(row_kind(e, *container, fields), Some(code), items))
    }

    pub fn unpack_code(&self, e: &mut Emitter, field: &Field, code: Int) -> Flow<Unpacked> {
        let code = code.assuming(codes(field), &mut e.asm);
        let val = match &field.form {
            Form::Constant(_) => field_constant(e, field).expect("it is a constant"),
            Form::Bool => Val::Bool(code),
            &Form::Int { low, high } => {
                Val::Int(e.asm.wrapping_add(code, low).assuming(Bounds::new(low, high), &mut e.asm))
            }
            Form::Letter(alphabet) => Val::Int(self.letter(e, alphabet, code)),
            Form::Words(words) if let Some((kind, numbers)) = numbered(e, words) => {
                let table = e.constants.table(numbers.iter().map(|&number| number as u64).collect());
                let number = Val::Int(e.asm.load(table, code, hull(&numbers)));
                kind.map_or(number.clone(), |kind| Val::row(kind, vec![number]))
            }
            Form::Words(words) => word(e, words, code)?,
            Form::Mask(_) | Form::Listed(_) => {
                let members =
                    bits_of(e, field).ok_or_else(|| e.deoptimise("a set has members with no order"))?;
                Val::Mask(Kind::FrozenSet, members, code)
            }
            Form::Subset(member) => {
                unpack_bits(e, field, code, |e, place| self.unpack_code(e, member, place))?
            }
            Form::Subsequence(all) => unpack_bits(e, field, code, |e, place| {
                let table = layout_table(e, &all.codes);
                let code = e.asm.load(table, place, codes(&all.item));
                self.unpack_code(e, &all.item, code)
            })?,
            Form::Any => e.nested(e.notes.calls.len(), |e| e.generic(Op::Pooled, &[Val::Int(code)]))?,
            Form::Wide(_) => unreachable!("a wide integer has no code"),
            Form::Ranked(ranking) => return unrank(e, ranking, code),
            Form::Row(..) => return self.unpack_row(e, field, code, None),
            // Its row fills it in.
            Form::Derived(_) => Val::Never,
            Form::Tree => Val::Pooled(code),
            Form::Maybe(present) => {
                let (is_present, below) = (e.asm.is_nonzero(code), e.asm.wrapping_sub(code, 1));
                let own = e.asm.max(below, 0);
                let val = self.unpack_code(e, present, own)?.val;
                let pick = |_: &mut Emitter, is_present| Ok(if is_present { val.clone() } else { Val::None });
                match e.type_of(&val)?.or_none() {
                    Ty::Maybe(_) => Val::Maybe(is_present, val.into()),
                    _ => e.either(|e, yes, no| e.branch(is_present, yes, no), pick)?,
                }
            }
            &Form::Seq { container, ref item, is_dense: true, .. }
                if let Some((length, other)) = self.length.take() =>
            {
                let (first, count) = (field.first_code(length) as i64, item.size.pow(length as u32) as i64);
                let offset = e.asm.wrapping_sub(code, first);
                let has_length = e.asm.is_below(offset, count);
                e.unless(has_length, other)?;
                let (mut rest, mut items) =
                    (offset.assuming(Bounds::new(0, count - 1), &mut e.asm), Vec::new());
                for _ in 0..length {
                    let digit;
                    (rest, digit) = e.asm.divide(rest, item.size as i64);
                    items.push(self.unpack_code(e, item, digit)?);
                }
                return Ok(Unpacked::row(container.into(), Some(code), items));
            }
            &Form::Seq { shortest, longest, ref item, is_dense, .. } => {
                let extra = if is_dense {
                    (shortest + 1..=longest).fold(0.into(), |extra, length| {
                        let is_reached = e.asm.at_most(field.first_code(length) as i64, code);
                        e.asm.wrapping_add(extra, is_reached)
                    })
                } else {
                    e.asm.shift_right(code, i64::from(item.bits()) * longest as i64)
                };
                let length = e.asm.wrapping_add(extra, Int::of(shortest));
                let first = first_code(e, field, length);
                let digits = e.asm.wrapping_sub(code, first);
                // Reading a few spare integers costs less than a loop of uncertain length.
                let is_padded = longest <= SLACK && matches!(item.form, Form::Int { .. } | Form::Letter(_));
                unpack_items(e, field, length, is_padded.then_some(longest), [digits], |e, [rest]| {
                    let rest = rest.assuming(codes(field), &mut e.asm);
                    let (higher, digit) = e.asm.divide(rest, item.size as i64);
                    Ok((self.unpack_code(e, item, digit)?.val, [higher]))
                })?
                .0
            }
        };
        Ok(Unpacked { val, code: Some(code), items: Vec::new() })
    }

    fn letter(&self, e: &mut Emitter, alphabet: &[char], digit: Int) -> Int {
        let letter = match spacing(alphabet) {
            (first, Some(gap)) => {
                let offset = e.asm.wrapping_mul(digit, gap);
                e.asm.wrapping_add(offset, first)
            }
            _ => {
                let mut points: Vec<u64> = alphabet.iter().map(|&letter| letter.into()).collect();
                points.resize(points.len().next_power_of_two(), 0);
                let table = e.constants.table(points);
                e.asm.load(table, digit, Bounds::ALL)
            }
        };
        let letter = letter.assuming(letters(alphabet), &mut e.asm);
        self.letters.borrow_mut().push((letter, alphabet.to_vec(), digit));
        letter
    }

    /// The value at `at` on a tape, and where it ends.
    pub fn read(
        &self,
        e: &mut Emitter,
        scheme: Scheme,
        field: &Field,
        mut at: Cursor,
    ) -> Flow<(Unpacked, Cursor)> {
        let (val, end) = match field.form {
            Form::Row(container, ref fields) if !field.is_narrow() => {
                let mut items = Vec::new();
                for field in fields {
                    let item;
                    (item, at) = self.read(e, scheme, field, at)?;
                    items.push(item);
                }
                return Ok((Unpacked::row(row_kind(e, container, fields), None, items), at));
            }
            Form::Wide(bits) => {
                take_wide(e, scheme, at, bits).map(|(address, end)| (Val::Wide(address), end))?
            }
            Form::Seq { shortest, longest, ref item, .. } if !field.is_narrow() => {
                let (extra, first) = take(e, scheme, at, length_bits(shortest, longest));
                let length = e.asm.wrapping_add(extra, Int::of(shortest));
                let next =
                    |e: &mut Emitter, at| self.read(e, scheme, item, at).map(|(item, end)| (item.val, end));
                unpack_items(e, field, length, None, first, next)?
            }
            _ => {
                let (code, end) = take(e, scheme, at, field.bits());
                return Ok((self.unpack_code(e, field, code)?, end));
            }
        };
        Ok((Unpacked { val, code: None, items: Vec::new() }, end))
    }
}
