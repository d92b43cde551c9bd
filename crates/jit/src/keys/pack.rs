//! A position to a key, as [`Field`] lays it out. One that does not fit makes the code give up, and the
//! interpreter then widens the layout.

use std::mem::offset_of;
use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use grundy_keys::{Container, Field, Form, LENGTH_BYTES};

use super::unpack::{Unpacked, codes, spacing};
use crate::abi::{Bounds, Context, Kind, Op, Remedy, Ty};
use crate::asm::Int;
use crate::emit::{Cut, Emitter, Flow, Seq, Val};
use crate::infer::Flag;
use crate::python::LIMBS;
use crate::runtime;

/// Letters further apart than this are not looked up in a table.
const WIDEST_ALPHABET: i64 = 1 << 16;

#[derive(Debug, Default)]
pub struct Packer {
    /// The position that moves are made from.
    pub parent: Option<Rc<Unpacked>>,
    /// Letters that were unpacked, with their alphabet and their place in it.
    pub digits: Vec<(Int, Vec<char>, Int)>,
    /// The move that is being packed.
    pub place: u64,
}

fn suits(container: Container, val: &Val) -> bool {
    match val.kind() {
        Some(Kind::Tuple | Kind::List(_)) => container == Container::Tuple,
        Some(kind) if kind.is_set() => container == Container::Set,
        kind => kind == Some(Kind::Str) && container == Container::Str,
    }
}

impl Emitter<'_> {
    pub fn key(&mut self, position: &Val) -> Flow<Int> {
        let (layout, parent) = (self.brief.layout, self.packer.parent.clone());
        if self.brief.is_direct {
            return self.code(layout, position, parent.as_deref());
        }
        let start = self.asm.get(offset_of!(Context, stream_at));
        let end = self.write_stream(layout, position, parent.as_deref(), start)?;
        let key = self.asm.call(runtime::intern as *const (), &[self.asm.context, end]);
        Ok(self.asm.within(key, Bounds::NATURAL))
    }

    /// Has the next pass leave this move to the run time, as its type is not the layout's.
    pub fn misfit(&mut self) -> Cut {
        self.facts.raise(Flag::SlowKey, self.packer.place);
        Cut::Restart
    }

    fn code(&mut self, field: &Field, val: &Val, parent: Option<&Unpacked>) -> Flow<Int> {
        if let Some(code) = parent.filter(|parent| parent.val == *val).and_then(|parent| parent.code) {
            return Ok(code);
        }
        let code = match (&field.form, val) {
            (_, Val::Never) => 0.into(),
            (Form::Any, _) => self
                .generic_as(Op::Number, std::slice::from_ref(val), Ty::Int(codes(field)))?
                .whole()
                .expect("asked for"),
            (Form::Constant(_), _) => {
                match (self.field_constant(field).expect("it is a constant"), val) {
                    (constant, _) if constant == *val => {}
                    (Val::Int(constant), &Val::Int(n)) | (Val::Bool(constant), &Val::Bool(n)) => {
                        _ = self.asm.within(n, constant.bounds())
                    }
                    _ => return Err(self.misfit()),
                }
                0.into()
            }
            (Form::Bool, &Val::Bool(truth)) => truth,
            (&Form::Int { low, high }, &Val::Int(n)) => {
                let n = self.asm.within(n, Bounds::new(low, high));
                self.asm.minus(n, low)
            }
            (Form::Int { .. }, &Val::Wide(address)) => {
                let n = self.narrow(address);
                self.code(field, &Val::Int(n), None)?
            }
            (Form::Letter(alphabet), &Val::Int(letter)) => self.digit(alphabet, letter)?,
            (Form::Mask(_), &Val::Mask(_, columns, bits))
                if columns == field.columns() || bits.high() == 0 =>
            {
                self.asm.within(bits, codes(field))
            }
            (Form::Mask(member), _) if suits(Container::Set, val) => {
                let seq = self.seq(val)?;
                self.fold(seq.length, [0.into()], |this, at, [mask]| {
                    let item = this.load(seq.data, at, &seq.item);
                    let place = this.code(member, &item, None)?;
                    let bit = this.asm.shift_up(1, place);
                    Ok([this.asm.or(mask, bit)])
                })?[0]
            }
            (Form::Row(container, fields), _) if suits(*container, val) => {
                self.row_code(fields, val, parent)?
            }
            (Form::Ranked(ranking), _) if suits(Container::Tuple, val) => self.rank(ranking, val, parent)?,
            (&Form::Seq { container, shortest, longest, ref item }, _) if suits(container, val) => {
                let (bits, length) = (i64::from(item.bits()), self.fitting_length(val, shortest, longest)?);
                let extra = self.asm.minus(length, Int::of(shortest));
                let head = self.asm.shift_up(extra, bits * longest as i64);
                self.fold_items(val, length, [head], |this, at, val, [code]| {
                    let (digit, place) = (this.code(item, val, None)?, this.asm.times(at, bits));
                    let placed = this.asm.shift_up(digit, place);
                    Ok([this.asm.or(code, placed)])
                })?[0]
            }
            _ => return Err(self.misfit()),
        };
        Ok(code.assuming(codes(field)))
    }

    pub fn fitting_length(&mut self, val: &Val, shortest: usize, longest: usize) -> Flow<Int> {
        let (length, fits) = (self.length(val)?, Bounds::new(shortest as i64, longest as i64));
        if length.high() < fits.low || length.low() > fits.high {
            self.asm.give_up(Remedy::None);
            return Err(Cut::Dead);
        }
        Ok(self.asm.within(length, fits))
    }

    /// Folds the items of any container, which has `length` of them, into some words.
    pub fn fold_items<const N: usize>(
        &mut self,
        val: &Val,
        length: Int,
        first: [Int; N],
        step: impl Fn(&mut Self, Int, &Val, [Int; N]) -> Flow<[Int; N]>,
    ) -> Flow<[Int; N]> {
        if let Val::Row(row) = val {
            return row
                .items
                .iter()
                .enumerate()
                .try_fold(first, |words, (at, item)| step(self, Int::of(at), item, words));
        }
        let seq = self.seq(val)?;
        self.fold(length, first, |this, at, words| {
            let item = this.load(seq.data, at, &seq.item);
            step(this, at, &item, words)
        })
    }

    fn items_for(&mut self, fields: &[Field], val: &Val) -> Flow<Vec<Val>> {
        let length = self.fitting_length(val, fields.len(), fields.len())?;
        let fixed = match val {
            Val::Row(_) => val.clone(),
            _ => Val::Seq(Seq { length, ..self.seq(val)? }),
        };
        Ok(self.row(&fixed).expect("a row of a key is short"))
    }

    /// Where a move keeps most of a row, the key is the old one plus what changed.
    fn row_code(&mut self, fields: &[Field], val: &Val, parent: Option<&Unpacked>) -> Flow<Int> {
        let (items, old) = (self.items_for(fields, val)?, parent.map_or(&[][..], |parent| &parent.items));
        let kept = fields
            .iter()
            .zip(&items)
            .zip(old)
            .filter(|((field, item), old)| field.size > 1 && **item == old.val)
            .count();
        let base = parent
            .and_then(|parent| parent.code)
            .filter(|_| 2 * kept > fields.iter().filter(|field| field.size > 1).count());
        let (mut code, mut weight) = (base.unwrap_or(0.into()), 1);
        for (at, (field, item)) in fields.iter().zip(&items).enumerate().rev() {
            let digit = self.code(field, item, old.get(at))?;
            let change = match base.and_then(|_| old[at].code) {
                Some(before) if before == digit => 0.into(),
                Some(before) => self.asm.minus(digit, before),
                None => digit,
            };
            let weighted = self.asm.times(change, weight);
            code = self.asm.plus(code, weighted);
            weight *= field.size as i64;
        }
        Ok(code)
    }

    fn digit(&mut self, alphabet: &[char], letter: Int) -> Flow<Int> {
        if let Some((.., digit)) =
            self.packer.digits.iter().find(|(known, from, _)| *known == letter && from == alphabet)
        {
            return Ok(*digit);
        }
        let place =
            |point: i64| alphabet.iter().position(|&known| known as i64 == point).map_or(-1, |at| at as i64);
        let (first, last) = (spacing(alphabet).0, alphabet.last().map_or(0, |&letter| letter as i64));
        let digit = match letter.constant() {
            Some(point) => place(point).into(),
            None if alphabet.is_empty() || last - first > WIDEST_ALPHABET => return Err(self.misfit()),
            None if last - first < alphabet.len() as i64 => self.asm.minus(letter, first),
            None => {
                let table = self.constants.table((first..=last).map(|point| place(point) as u64).collect());
                let letter = self.asm.within(letter, Bounds::new(first, last));
                let at = self.asm.minus(letter, first);
                self.asm.load(table, at, Bounds::new(-1, alphabet.len() as i64 - 1))
            }
        };
        Ok(self.asm.within(digit, Bounds::new(0, alphabet.len().max(1) as i64 - 1)))
    }

    /// Writes `val` into a stream at `at`, and returns where it ends.
    fn write_stream(
        &mut self,
        field: &Field,
        val: &Val,
        parent: Option<&Unpacked>,
        mut at: Int,
    ) -> Flow<Int> {
        match &field.form {
            _ if *val == Val::Never => Ok(at),
            _ if field.is_narrow() => {
                self.code(field, val, parent).map(|code| self.put_bytes(at, code, field.bytes()))
            }
            Form::Wide if matches!(val, Val::Int(_) | Val::Wide(_)) => {
                let address = self.widen(val).expect("it is an integer");
                let length = self.asm.load(address, 0, LIMBS);
                let (first, limbs) = (self.put_bytes(at, length, 1), self.asm.offset(address, 1));
                let [end] = self.fold(length, [first], |this, index, [at]| {
                    let limb = this.asm.load(limbs, index, Bounds::ALL);
                    Ok([this.put_bytes(at, limb, 8)])
                })?;
                Ok(end)
            }
            Form::Row(container, fields) if suits(*container, val) => {
                for (index, (field, item)) in fields.iter().zip(self.items_for(fields, val)?).enumerate() {
                    at = self.write_stream(
                        field,
                        &item,
                        parent.and_then(|parent| parent.items.get(index)),
                        at,
                    )?;
                }
                Ok(at)
            }
            &Form::Seq { container, shortest, longest, ref item } if suits(container, val) => {
                let length = self.fitting_length(val, shortest, longest)?;
                let first = self.put_bytes(at, length, LENGTH_BYTES);
                let write = |this: &mut Self, _, val: &Val, [at]: [Int; 1]| {
                    Ok([this.write_stream(item, val, None, at)?])
                };
                Ok(self.fold_items(val, length, [first], write)?[0])
            }
            _ => Err(self.misfit()),
        }
    }

    /// Stores the whole word, and moves on by the `bytes` that count: the next store covers the rest.
    fn put_bytes(&mut self, at: Int, word: Int, bytes: usize) -> Int {
        if bytes > 0 {
            let end = self.asm.get(offset_of!(Context, stream_end));
            let fits = self.asm.compare(IntCC::UnsignedLessThan, at, end);
            self.asm.require(fits);
            self.asm.store_bytes(8, at, 0, word);
        }
        self.asm.plus(at, Int::of(bytes))
    }
}
