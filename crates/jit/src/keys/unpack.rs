//! A key to a position, as [`Field`] lays it out.

use grundy_interpreter::Object;
use grundy_keys::{Container, Field, Form, LENGTH_BYTES};

use super::ranks::ranked_type;
use crate::abi::{Bounds, Kind, Op, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Seq, Val};
use crate::python::LIMBS;
use crate::runtime;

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
        Self { val: Val::row(kind, items.iter().map(|item| item.val.clone()).collect()), code, items }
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

/// The codes of a narrow field.
pub fn codes(field: &Field) -> Bounds {
    i64::try_from(field.size - 1).map_or(Bounds::ALL, |last| Bounds::new(0, last))
}

/// The first letter of an alphabet, and the gap between letters if they are evenly spaced.
pub fn spacing(alphabet: &[char]) -> (i64, Option<i64>) {
    let mut gaps = alphabet.windows(2).map(|pair| pair[1] as i64 - pair[0] as i64);
    let gap = gaps.next().unwrap_or(1);
    (alphabet.first().map_or(0, |&letter| letter as i64), gaps.all(|other| other == gap).then_some(gap))
}

fn letters(alphabet: &[char]) -> Bounds {
    Bounds::new(spacing(alphabet).0, alphabet.last().map_or(0, |&letter| letter as i64))
}

impl Emitter<'_> {
    /// The position that the code is given: its key, or else the address of its stream.
    pub fn unpack_position(&mut self, input: Int, split: Option<Split>) -> Flow<Unpacked> {
        let layout = self.brief.layout;
        match &layout.form {
            _ if !self.brief.is_direct => Ok(self.read_stream(layout, input)?.0),
            Form::Row(container, fields) => {
                self.unpack_row(*container, fields, input.assuming(codes(layout)), split)
            }
            _ => self.unpack_code(layout, input),
        }
    }

    fn unpack_row(
        &mut self,
        container: Container,
        fields: &[Field],
        code: Int,
        split: Option<Split>,
    ) -> Flow<Unpacked> {
        let weights: Vec<u64> = fields
            .iter()
            .rev()
            .scan(1, |weight, field| Some(std::mem::replace(weight, *weight * field.size)))
            .collect();
        let split = split.filter(|split| weights.contains(&split.row));
        let (mut rest, mut items) = (split.map_or(code, |split| split.inner), Vec::new());
        for (field, weight) in fields.iter().rev().zip(weights) {
            let from = split.filter(|split| split.row == weight).map_or(rest, |split| split.outer);
            let (higher, digit) = self.asm.divide(from, field.size as i64);
            items.push(self.unpack_code(field, digit)?);
            rest = higher;
        }
        items.reverse();
        Ok(Unpacked::row(container.into(), Some(code), items))
    }

    pub fn field_constant(&mut self, field: &Field) -> Option<Val> {
        let Form::Constant(value) = &field.form else { return None };
        let known = self.facts.field_constants.entry(std::ptr::from_ref(field) as usize);
        Some(known.or_insert_with(|| self.constants.val(&Object::from(value))).clone())
    }

    fn field_type(&mut self, field: &Field) -> Ty {
        match &field.form {
            Form::Constant(_) => self.field_constant(field).and_then(|val| val.ty()).unwrap_or(Ty::Dyn),
            Form::Bool => Ty::Bool(Bounds::BIT),
            &Form::Int { low, high } => Ty::Int(Bounds::new(low, high)),
            Form::Letter(alphabet) => Ty::Int(letters(alphabet)),
            Form::Mask(_) => Ty::Mask(Kind::FrozenSet, field.columns(), codes(field)),
            Form::Wide => Ty::Wide,
            Form::Any => Ty::Dyn,
            Form::Ranked(ranking) => ranked_type(ranking),
            Form::Row(container, fields) => {
                Ty::Row((*container).into(), fields.iter().map(|field| self.field_type(field)).collect())
            }
            &Form::Seq { container, shortest, longest, ref item } => match self.field_type(item) {
                item if container == Container::Set && !item.is_member() => Ty::Dyn,
                item => Ty::Seq(container.into(), Bounds::new(shortest as i64, longest as i64), item.into()),
            },
        }
    }

    fn unpack_code(&mut self, field: &Field, code: Int) -> Flow<Unpacked> {
        let code = code.assuming(codes(field));
        let val = match &field.form {
            Form::Constant(_) => self.field_constant(field).expect("it is a constant"),
            Form::Bool => Val::Bool(code),
            &Form::Int { low, high } => Val::Int(self.asm.plus(code, low).assuming(Bounds::new(low, high))),
            Form::Letter(alphabet) => Val::Int(self.letter(alphabet, code)),
            Form::Mask(_) => Val::Mask(Kind::FrozenSet, field.columns(), code),
            Form::Any => {
                self.nested(self.notes.calls.len(), |this| this.generic(Op::Pooled, &[Val::Int(code)]))?
            }
            Form::Wide => unreachable!("a wide integer has no code"),
            Form::Ranked(ranking) => return self.unrank(ranking, code),
            Form::Row(container, fields) => return self.unpack_row(*container, fields, code, None),
            &Form::Seq { shortest, longest, ref item, .. } => {
                let bits = i64::from(item.bits());
                let extra = self.asm.shift_right(code, bits * longest as i64);
                let length = self.asm.plus(extra, Int::of(shortest));
                // Reading a few spare integers costs less than a loop of uncertain length.
                let is_padded = longest <= 12 && matches!(item.form, Form::Int { .. } | Form::Letter(_));
                self.unpack_items(field, length, is_padded.then_some(longest), code, |this, rest| {
                    let digit = this.asm.and(rest, item.size as i64 - 1);
                    Ok((this.unpack_code(item, digit)?.val, this.asm.shift_right(rest, bits)))
                })?
                .0
            }
        };
        Ok(Unpacked { val, code: Some(code), items: Vec::new() })
    }

    /// The sequence in `field`, whose items `next` takes from `source`, and what is left of that.
    fn unpack_items(
        &mut self,
        field: &Field,
        length: Int,
        padded: Option<usize>,
        source: Int,
        next: impl Fn(&mut Self, Int) -> Flow<(Val, Int)>,
    ) -> Flow<(Val, Int)> {
        let Form::Seq { container, shortest, longest, ref item } = field.form else {
            unreachable!("it is a sequence")
        };
        let (item, length) =
            (self.field_type(item), length.assuming(Bounds::new(shortest as i64, longest as i64)));
        let count = padded.map_or(length, Int::of);
        let data = self.allocate(count);
        let [rest] = self.fold(count, [source], |this, at, [source]| {
            let (val, rest) = next(this, source)?;
            let word = this.word_of(&val, &item)?;
            this.asm.store(data, at, word);
            Ok([rest])
        })?;
        let val = Val::Seq(Seq { kind: container.into(), data, length, item });
        Ok((if self.field_type(field) == Ty::Dyn { self.coerce(&val, &Ty::Dyn)? } else { val }, rest))
    }

    fn letter(&mut self, alphabet: &[char], digit: Int) -> Int {
        let letter = match spacing(alphabet) {
            (first, Some(gap)) => {
                let offset = self.asm.times(digit, gap);
                self.asm.plus(offset, first)
            }
            _ => {
                let mut points: Vec<u64> = alphabet.iter().map(|&letter| letter.into()).collect();
                points.resize(points.len().next_power_of_two(), 0);
                let table = self.constants.table(points);
                self.asm.load(table, digit, Bounds::ALL)
            }
        };
        let letter = letter.assuming(letters(alphabet));
        self.packer.digits.push((letter, alphabet.to_vec(), digit));
        letter
    }

    /// The value at `at` in a stream, and where it ends.
    fn read_stream(&mut self, field: &Field, mut at: Int) -> Flow<(Unpacked, Int)> {
        match &field.form {
            Form::Row(container, fields) if !field.is_narrow() => {
                let mut items = Vec::new();
                for field in fields {
                    let item;
                    (item, at) = self.read_stream(field, at)?;
                    items.push(item);
                }
                Ok((Unpacked::row((*container).into(), None, items), at))
            }
            Form::Wide => {
                let length = self.asm.load_bytes(1, at, 0, LIMBS);
                let (words, first) = (self.asm.plus(length, 1), self.asm.plus(at, 1));
                let address = self.allocate(words);
                let limbs = self.asm.offset(address, 1);
                self.asm.store(address, 0, length);
                self.asm.call(runtime::copy as *const (), &[first, limbs, length]);
                Ok((
                    Unpacked { val: Val::Wide(address), code: None, items: Vec::new() },
                    self.asm.offset(first, length),
                ))
            }
            Form::Seq { item, .. } if !field.is_narrow() => {
                let length = self.asm.load_bytes(LENGTH_BYTES as u32, at, 0, Bounds::NATURAL);
                let first = self.asm.plus(at, Int::of(LENGTH_BYTES));
                let next =
                    |this: &mut Self, at| this.read_stream(item, at).map(|(item, end)| (item.val, end));
                let (val, end) = self.unpack_items(field, length, None, first, next)?;
                Ok((Unpacked { val, code: None, items: Vec::new() }, end))
            }
            _ => {
                let word = self.asm.load_bytes(8, at, 0, Bounds::ALL);
                let code = self.asm.and(word, u64::MAX.unbounded_shr(64 - field.bits()) as i64);
                Ok((self.unpack_code(field, code)?, self.asm.plus(at, Int::of(field.bytes()))))
            }
        }
    }
}
