//! Named tuples and frozen dataclasses, as rows of their fields, and the lists that some rules want for tuples.

use std::rc::Rc;

use grundy_core::Record;
use grundy_interpreter::ir::{BinaryOp, Collection, CompareOp};
use grundy_interpreter::{Class, Mutability, Object};

use super::calls::Arguments;
use crate::abi::{Kind, Op, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, Flow, Val};

/// The built-in functions that do with a named tuple just what they do with a tuple.
const OF_SEQUENCES: [&str; 9] = ["len", "sum", "sorted", "tuple", "list", "enumerate", "zip", "any", "all"];

fn is_record(ty: &Ty) -> bool {
    matches!(ty.kind(), Some(Kind::Record { .. }))
}

/// Whether a string of this type could be the tag of a record, or a value of it could hide one.
fn may_be_tag(ty: &Ty) -> bool {
    let may_be_mark = |letter: &Ty| matches!(letter, Ty::Int(bounds) if bounds.contains(Record::MARK as i64));
    match ty {
        Ty::Row(Kind::Str, letters) => letters.first().is_some_and(may_be_mark),
        Ty::Seq(Kind::Str, _, letter) => may_be_mark(letter),
        _ => matches!(ty, Ty::Pooled | Ty::Dyn | Ty::Known(_)),
    }
}

/// The fields that these arguments give an instance of `class`, with `fields` for those that are left out, unless the
/// call would fail.
pub(super) fn filled(
    class: &Class,
    mut fields: Vec<Option<Val>>,
    positional: &[Val],
    keywords: &[(Rc<str>, Val)],
) -> Option<Vec<Val>> {
    for (place, val) in positional.iter().enumerate() {
        *fields.get_mut(place)? = Some(val.clone());
    }
    for (name, val) in keywords {
        let place = class
            .field_names()
            .position(|field| field == &**name)
            .filter(|&place| place >= positional.len())?;
        fields[place] = Some(val.clone());
    }
    fields.into_iter().collect()
}

impl Emitter<'_> {
    /// The class and the fields of `val`, if it is a record.
    pub(super) fn record(&self, val: &Val) -> Option<(Rc<Class>, Vec<Val>)> {
        let Val::Row(row) = val else { return None };
        let Kind::Record { class, .. } = row.kind else { return None };
        let Object::Class(class) = self.constants.known(class) else { return None };
        Some((class.clone(), row.items.clone()))
    }

    /// `val` as a plain tuple, if it is a named one.
    pub fn unnamed(&self, val: &Val) -> Option<Val> {
        self.record(val)
            .filter(|(class, _)| class.is_tuple())
            .map(|(_, fields)| Val::row(Kind::Tuple, fields))
    }

    /// Gives up on an unpacked `position` that may hold a record as a plain tuple, where its layout does not tell.
    pub fn rule_out_tags(&mut self, position: &Val) -> Flow {
        if self.vm.has_records() && self.type_of(position)?.any(&may_be_tag) {
            return Err(self.deoptimise("its positions may hold records or enums of varying types"));
        }
        Ok(())
    }

    /// `val` as keys hold it: a record is the tuple of its tag and its fields.
    pub fn tagged(&mut self, val: &Val) -> Val {
        let Some((tag, fields)) = self.record(val).and_then(|(class, fields)| Some((class.tag()?, fields)))
        else {
            return val.clone();
        };
        Val::row(Kind::Tuple, [self.constants.val(&(&tag).into())].into_iter().chain(fields).collect())
    }

    /// The call of a class, of a record's built-in method, or of a built-in function on a record, where that can be compiled.
    pub fn call_with_records(&mut self, callee: &Val, arguments: &mut Arguments) -> Flow<Option<Val>> {
        let first = arguments.positional.first().and_then(|first| self.record(first));
        match callee {
            Val::Method(receiver, name) if let Some((class, _)) = self.record(receiver) => {
                let mut arguments = arguments.clone();
                let Some(replace) =
                    class.member(name).filter(|_| &**name == "_replace" && arguments.spread.is_none())
                else {
                    let (op, vals) = self.lay_out(receiver, Some(name.clone()), None, arguments)?;
                    return self.generic(op, &vals).map(Some);
                };
                arguments.positional.insert(0, Val::clone(receiver));
                let replace = self.constants.val(&replace);
                self.call(&replace, arguments).map(Some)
            }
            &Val::Known(index) => Ok(match (self.constants.known(index).clone(), first) {
                (Object::Class(class), _) if arguments.spread.is_none() => {
                    let fields =
                        filled(&class, self.defaults_of(&class), &arguments.positional, &arguments.keywords);
                    self.constants
                        .record_kind(&class)
                        .zip(fields)
                        .map(|(kind, fields)| Val::row(kind, fields))
                }
                (Object::Builtin(builtin), Some((class, fields)))
                    if arguments.positional.len() == 1
                        && ["dataclasses.replace", "method._replace"].contains(&builtin.name()) =>
                {
                    let fields =
                        filled(&class, fields.into_iter().map(Some).collect(), &[], &arguments.keywords);
                    arguments.positional[0].kind().zip(fields).map(|(kind, fields)| Val::row(kind, fields))
                }
                (Object::Builtin(builtin), _) if OF_SEQUENCES.contains(&builtin.name()) => {
                    for argument in arguments.positional.iter_mut().take(if builtin.name() == "zip" {
                        usize::MAX
                    } else {
                        1
                    }) {
                        *argument = self.unnamed(argument).unwrap_or(argument.clone());
                    }
                    None
                }
                _ => None,
            }),
            _ => Ok(None),
        }
    }

    /// The default of each field of `class` that has one.
    pub(super) fn defaults_of(&mut self, class: &Class) -> Vec<Option<Val>> {
        (0..class.field_names().count())
            .map(|place| Some(self.constants.val(class.default_of(place)?)))
            .collect()
    }

    /// `a op b`, if `a` is a record whose class defines that.
    pub fn operator_of_record(&mut self, op: BinaryOp, a: &Val, b: &Val) -> Flow<Option<Val>> {
        let name = match op {
            BinaryOp::Add => "__add__",
            BinaryOp::Subtract => "__sub__",
            BinaryOp::Multiply => "__mul__",
            _ => return Ok(None),
        };
        let present = if let Val::Maybe(_, present) = a { present } else { a };
        if self.record(present).is_none_or(|(class, _)| class.member(name).is_none()) {
            return Ok(None);
        }
        if self.is_generic() {
            return self.generic(Op::Binary(op), &[a.clone(), b.clone()]).map(Some);
        }
        let method = Val::Method(self.opened_object(a.clone()).into(), name.into());
        // It may have given `NotImplemented`.
        let result =
            self.call_with_objects(&method, &Arguments::of([b.clone()]))?.filter(|val| !val.is_hosted());
        result.map(Some).ok_or_else(|| self.retry_in_host())
    }

    /// `a op b`, if either holds a record.
    pub fn compare_records(&mut self, op: CompareOp, a: &Val, b: &Val) -> Flow<Option<Int>> {
        let holds_record = |val: &Val| val.ty().is_some_and(|ty| ty.any(&is_record));
        let is_cell = |val: &Val| val.ty().is_some_and(|ty| ty.any(&|ty| matches!(ty, Ty::Cell(_))));
        let is_hidden = |this: &mut Self, val: &Val| {
            Flow::Ok(is_cell(val) && this.spelled_out(&val.ty().unwrap_or_default(), 0)?.any(&is_record))
        };
        let is_identity = matches!(op, CompareOp::Is | CompareOp::IsNot);
        if is_identity
            || !self.vm.has_records()
            || !(holds_record(a) || holds_record(b) || is_hidden(self, a)? || is_hidden(self, b)?)
        {
            return Ok(None);
        }
        // A search compares the items one by one, each as it should be.
        if matches!(op, CompareOp::In | CompareOp::NotIn)
            && b.is(|kind| kind.is_sequence() || kind.is_set())
            && (holds_record(b) || is_hidden(self, b)?)
        {
            return Ok(None);
        }
        let are_alike = a.kind() == b.kind() && matches!(op, CompareOp::Equal | CompareOp::NotEqual);
        match ((self.record(a), self.record(b)), (self.unnamed(a), self.unnamed(b))) {
            ((Some((_, a)), Some((_, b))), _) if are_alike => {
                self.compare(op, &Val::row(Kind::Tuple, a), &Val::row(Kind::Tuple, b)).map(Some)
            }
            (_, (x, y)) if x.is_some() || y.is_some() => {
                self.compare(op, x.as_ref().unwrap_or(a), y.as_ref().unwrap_or(b)).map(Some)
            }
            _ => {
                let holds = self.generic(Op::Compare(op), &[a.clone(), b.clone()])?;
                self.truth(&holds).map(Some)
            }
        }
    }

    /// Each of `arguments`, with lists and sets where its `mutability` says.
    pub fn thawed_arguments(&mut self, arguments: &[Val], mutability: &[Mutability]) -> Flow<Vec<Val>> {
        let thaw = |(place, val): (usize, &Val)| {
            self.nested(("thaw", place), |this| {
                this.thawed(val, mutability.get(place).copied().unwrap_or_default())
            })
        };
        arguments.iter().enumerate().map(thaw).collect()
    }

    fn thawed(&mut self, val: &Val, mutability: Mutability) -> Flow<Val> {
        let within = mutability.within();
        match val.kind() {
            _ if !mutability.is_any() => Ok(val.clone()),
            _ if val.is_opaque() => Err(self.deoptimise("it needs lists in a position of varying shape")),
            Some(Kind::FrozenSet) if mutability.has_set() => {
                self.convert(self.new_kind(Collection::Set), val)
            }
            Some(kind @ (Kind::Tuple | Kind::Record { .. })) => {
                let kind = if kind == Kind::Tuple && mutability.has_list() { self.new_list() } else { kind };
                if let (Val::Row(row), true) = (val, within.is_any()) {
                    let items = self.thawed_arguments(&row.items, &vec![within; row.items.len()])?;
                    return if kind.site().is_some() {
                        self.make(kind, Val::row(Kind::Tuple, items))
                    } else {
                        Ok(Val::row(kind, items))
                    };
                }
                match kind {
                    Kind::Record { .. } => Ok(val.clone()),
                    _ if !within.is_any() => self.convert(kind, val),
                    _ => self.gather(kind, &|this, visit| {
                        this.each(val, &|this, item| {
                            let item = this.nested("item", |this| this.thawed(&item, within))?;
                            visit(this, item)
                        })
                    }),
                }
            }
            _ => Ok(val.clone()),
        }
    }
}
