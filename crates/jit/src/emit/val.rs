//! Values at compile time: as much as is known of each, and words of generated code for the rest.

use std::rc::Rc;

use grundy_interpreter::Object;

use super::{Emitter, Flow};
use crate::abi::{Bounds, Columns, Kind, LENGTHS, Op, Ty};
use crate::asm::Int;
use crate::infer::Flag;
use crate::python::{Closure, Generator};

#[derive(Clone, Debug, PartialEq)]
pub enum Val {
    /// A placeholder that is never read, and so joins with anything.
    Never,
    None,
    Bool(Int),
    Int(Int),
    /// The address of its limbs.
    Wide(Int),
    /// Its bits.
    Float(Int),
    Row(Rc<Row>),
    Seq(Seq),
    Mask(Kind, Columns, Int),
    /// The address of its header.
    Cell(Kind, Int),
    Known(usize),
    Dyn(Int),
    /// A name that the prelude uses and does not define.
    Builtin(Rc<str>),
    Closure(Rc<Closure>),
    Generator(Rc<Generator>),
    Method(Rc<Val>, Rc<str>),
    /// The items so far of the comprehension at some place.
    Gathering(u64, Rc<[Val]>),
    /// Sits among the variables while the frame or the generator with this serial number can be used. In
    /// a variable, it names the loop that is tried as rays and assigns it.
    Token(u64),
    /// What a variable holds when it is unassigned, or when paths disagree about it.
    Lost,
}

/// A container whose length is known, so that each item has its own registers.
#[derive(Debug)]
pub struct Row {
    pub kind: Kind,
    pub items: Vec<Val>,
    pub home: Home,
}

/// Where the items of a row can be found in memory.
#[derive(Debug)]
pub enum Home {
    Nowhere,
    /// Nowhere yet, but they could be stored when the variable at this place is assigned.
    Variable(u64),
    Constant(Object),
    Memory(Seq),
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.items == other.items
    }
}

/// Items in memory, a word each. At least [`SLACK`] more words can be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Seq {
    pub kind: Kind,
    pub data: Int,
    pub length: Int,
    pub item: Ty,
}

impl Val {
    pub fn row(kind: Kind, items: Vec<Self>) -> Self {
        Self::Row(Rc::new(Row { kind, items, home: Home::Nowhere }))
    }

    pub fn int(n: i64) -> Self {
        Self::Int(n.into())
    }

    pub fn bool(truth: bool) -> Self {
        Self::Bool(truth.into())
    }

    /// The number, if this is an integer or a bool.
    pub fn whole(&self) -> Option<Int> {
        if let Self::Int(n) | Self::Bool(n) = *self { Some(n) } else { None }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Row(row) => Some(row.kind),
            Self::Seq(Seq { kind, .. }) | Self::Mask(kind, ..) | Self::Cell(kind, _) => Some(*kind),
            _ => None,
        }
    }

    pub fn is(&self, test: fn(Kind) -> bool) -> bool {
        self.kind().is_some_and(test)
    }

    /// Whether it is for the run time to deal with, unless an operation has a form for it.
    pub fn is_opaque(&self) -> bool {
        matches!(self, Self::Dyn(_) | Self::Known(_) | Self::Wide(_))
    }

    /// The numbers of a row that holds nothing else.
    pub fn numbers(&self) -> Option<Vec<Int>> {
        let Self::Row(row) = self else { return None };
        row.items.iter().map(Self::whole).collect()
    }

    /// There is none for what exists only at compile time, such as a closure.
    pub fn ty(&self) -> Option<Ty> {
        Some(match self {
            Self::Never => Ty::Never,
            Self::None => Ty::None,
            Self::Bool(truth) => Ty::Bool(truth.bounds()),
            Self::Int(n) => Ty::Int(n.bounds()),
            Self::Wide(_) => Ty::Wide,
            Self::Float(_) => Ty::Float,
            Self::Row(row) => Ty::Row(row.kind, row.items.iter().map(Self::ty).collect::<Option<_>>()?),
            Self::Seq(seq) => Ty::Seq(seq.kind, seq.length.bounds(), seq.item.clone().into()),
            Self::Mask(kind, columns, bits) => Ty::Mask(*kind, *columns, bits.bounds()),
            Self::Cell(kind, _) => Ty::Cell(*kind),
            Self::Known(index) => Ty::Known(*index),
            Self::Dyn(_) => Ty::Dyn,
            _ => return None,
        })
    }

    /// The value of type `ty` whose words, in the order of [`spread`](Self::spread), come from `word`.
    pub fn assemble(ty: &Ty, word: &mut dyn FnMut(Bounds) -> Int) -> Self {
        let mut next =
            |bounds: Bounds| if bounds.low == bounds.high { bounds.low.into() } else { word(bounds) };
        match *ty {
            Ty::Never => Self::Never,
            Ty::None => Self::None,
            Ty::Known(index) => Self::Known(index),
            Ty::Bool(bounds) => Self::Bool(next(bounds)),
            Ty::Int(bounds) => Self::Int(next(bounds)),
            Ty::Wide => Self::Wide(next(Bounds::ALL)),
            Ty::Float => Self::Float(next(Bounds::ALL)),
            Ty::Mask(kind, columns, bounds) => Self::Mask(kind, columns, next(bounds)),
            Ty::Cell(kind) => Self::Cell(kind, next(Bounds::ALL)),
            Ty::Dyn => Self::Dyn(next(Bounds::ALL)),
            Ty::Row(kind, ref items) => {
                Self::row(kind, items.iter().map(|item| Self::assemble(item, word)).collect())
            }
            Ty::Seq(kind, lengths, ref item) => Self::Seq(Seq {
                kind,
                data: next(Bounds::ALL),
                length: next(lengths),
                item: (**item).clone(),
            }),
        }
    }

    /// Appends the words that `ty`, which this is represented as, does not already fix.
    pub fn spread(&self, ty: &Ty, words: &mut Vec<Int>) {
        let mut push = |word: Int, bounds: Bounds| words.extend((bounds.low != bounds.high).then_some(word));
        match (self, ty) {
            (Self::Row(row), Ty::Row(_, types)) => {
                row.items.iter().zip(types.iter()).for_each(|(item, ty)| item.spread(ty, words));
            }
            (Self::Seq(seq), Ty::Seq(_, lengths, _)) => {
                push(seq.data, Bounds::ALL);
                push(seq.length, *lengths);
            }
            (
                Self::Bool(word) | Self::Int(word) | Self::Mask(.., word),
                Ty::Bool(bounds) | Ty::Int(bounds) | Ty::Mask(.., bounds),
            ) => {
                push(*word, *bounds);
            }
            (Self::Wide(word) | Self::Float(word) | Self::Cell(_, word) | Self::Dyn(word), _) => {
                push(*word, Bounds::ALL)
            }
            _ => {}
        }
    }
}

impl Emitter<'_> {
    pub fn type_of(&mut self, val: &Val) -> Flow<Ty> {
        val.ty().ok_or_else(|| self.refuse("a function or a generator is used as data"))
    }

    /// `val` in the representation of `ty`, which holds it.
    pub fn coerce(&mut self, val: &Val, ty: &Ty) -> Flow<Val> {
        self.check_unbroken()?;
        Ok(match (val, ty) {
            (Val::Never, _) if ty.has_address() => return Err(self.decline()),
            (Val::Never, _) => Val::assemble(ty, &mut |bounds| bounds.low.max(0).min(bounds.high).into()),
            (Val::Dyn(_), _) => val.clone(),
            (_, Ty::Dyn) => self.generic_as(Op::Same, std::slice::from_ref(val), Ty::Dyn)?,
            (Val::Int(_), Ty::Wide) => Val::Wide(self.widen(val).expect("it is an integer")),
            (Val::Row(row), Ty::Row(_, types)) => {
                let items = row.items.iter().zip(types.iter()).map(|(item, ty)| self.coerce(item, ty));
                Val::row(row.kind, items.collect::<Flow<_>>()?)
            }
            (_, Ty::Seq(_, _, item)) => Val::Seq(self.seq_of(val, item)?),
            (Val::Row(_) | Val::Seq(_) | Val::Mask(..), Ty::Cell(_))
            | (Val::Cell(..), Ty::Row(..) | Ty::Mask(..)) => {
                return Err(self.refuse_change());
            }
            _ => val.clone(),
        })
    }

    /// The word that stands for `val` in memory as a `ty`.
    pub fn word_of(&mut self, val: &Val, ty: &Ty) -> Flow<Int> {
        let words = match (self.coerce(val, ty)?, ty) {
            (Val::Row(row), Ty::Row(_, types)) => row
                .items
                .iter()
                .zip(types.iter())
                .map(|(item, ty)| self.word_of(item, ty))
                .collect::<Flow<_>>()?,
            (Val::Seq(seq), _) => vec![seq.data, seq.length],
            (
                Val::Bool(word)
                | Val::Int(word)
                | Val::Wide(word)
                | Val::Float(word)
                | Val::Mask(.., word)
                | Val::Cell(_, word)
                | Val::Dyn(word),
                _,
            ) => {
                return Ok(word);
            }
            _ => return Ok(0.into()),
        };
        Ok(self.stored(&words))
    }

    /// The address of a new copy of `words`.
    pub fn stored(&mut self, words: &[Int]) -> Int {
        let address = self.allocate(Int::of(words.len()));
        words.iter().enumerate().for_each(|(at, &word)| self.asm.store(address, Int::of(at), word));
        address
    }

    /// The value of type `ty` whose word is at `index` after `base`.
    pub fn load(&mut self, base: Int, index: Int, ty: &Ty) -> Val {
        if !ty.is_indirect() || matches!(ty, Ty::Wide | Ty::Cell(_)) {
            return Val::assemble(ty, &mut |bounds| self.asm.load(base, index, bounds));
        }
        let address = self.asm.load(base, index, Bounds::ALL);
        match ty {
            Ty::Row(kind, types) => {
                let items =
                    types.iter().enumerate().map(|(at, ty)| self.load(address, Int::of(at), ty)).collect();
                let (_, item) = self.facts.contents(ty);
                let is_uniform = types.iter().all(|ty| ty.reads_as(&item));
                let seq = Seq { kind: *kind, data: address, length: Int::of(types.len()), item };
                Val::Row(Rc::new(Row {
                    kind: *kind,
                    items,
                    home: if is_uniform { Home::Memory(seq) } else { Home::Nowhere },
                }))
            }
            _ => {
                let mut fields = 0..;
                Val::assemble(ty, &mut |bounds| {
                    self.asm.load(address, fields.next().unwrap_or_default(), bounds)
                })
            }
        }
    }

    /// The items of any container in memory, in the type that they have.
    pub fn seq(&mut self, val: &Val) -> Flow<Seq> {
        let item = match val {
            Val::Seq(seq) => return Ok(seq.clone()),
            &Val::Cell(kind, header) => return Ok(self.view(kind, header)),
            _ => self.type_of(val).map(|ty| self.facts.contents(&ty).1)?,
        };
        self.seq_of(val, &item)
    }

    /// The items of any container in memory, represented as `item`. It may share the container's memory.
    pub fn seq_of(&mut self, val: &Val, item: &Ty) -> Flow<Seq> {
        let seq = match val {
            _ if val.range().is_some() => return Err(self.decline()),
            Val::Row(row) => match self.home_of(row).filter(|seq| seq.item.reads_as(item)) {
                Some(seq) => seq,
                None => {
                    let words =
                        row.items.iter().map(|val| self.word_of(val, item)).collect::<Flow<Vec<_>>>()?;
                    Seq {
                        kind: row.kind,
                        data: self.stored(&words),
                        length: Int::of(words.len()),
                        item: item.clone(),
                    }
                }
            },
            &Val::Mask(kind, columns, bits) => self.members(kind, columns, bits)?,
            _ => self.seq(val)?,
        };
        if seq.item.reads_as(item) {
            return Ok(Seq { item: item.clone(), ..seq });
        }
        let data = self.allocate(seq.length);
        self.copy_items(&Val::Seq(seq.clone()), data, item, false)?;
        Ok(Seq { data, item: item.clone(), ..seq })
    }

    fn home_of(&mut self, row: &Row) -> Option<Seq> {
        match &row.home {
            Home::Memory(seq) => return Some(seq.clone()),
            Home::Constant(object) => {
                return self.constants.seq(object).map(|seq| Seq { kind: row.kind, ..seq });
            }
            &Home::Variable(place) => self.facts.raise(Flag::InMemory, place),
            Home::Nowhere => {}
        }
        None
    }

    /// `val` as the variable at `place` should hold it: a row that will be needed in memory is stored now,
    /// once, rather than in whichever loop needs it.
    pub fn housed(&mut self, val: Val, place: u64) -> Flow<Val> {
        match &val {
            Val::Row(row)
                if matches!(row.home, Home::Nowhere) && row.kind.is_sequence() && row.items.len() > 2 =>
            {
                let is_needed = self.facts.has(Flag::InMemory, place);
                let home = if is_needed { Home::Memory(self.seq(&val)?) } else { Home::Variable(place) };
                Ok(Val::Row(Rc::new(Row { kind: row.kind, items: row.items.clone(), home })))
            }
            _ => Ok(val),
        }
    }

    /// What a mutated list or set holds just now.
    pub fn view(&mut self, kind: Kind, header: Int) -> Seq {
        if let Kind::Set(site) = kind {
            self.facts.is_stale |= !std::mem::replace(&mut self.facts.site(site).is_inspected, true);
        }
        self.raw_view(kind, header)
    }

    /// As [`view`](Self::view), for a use that a set's repeats and order make no difference to.
    pub fn raw_view(&mut self, kind: Kind, header: Int) -> Seq {
        let site = self.facts.site(kind.site().expect("only lists and sets are mutated")).clone();
        let lengths = site.lengths.filter(|_| !site.is_resized).unwrap_or(LENGTHS);
        let lengths = if site.item.ty == Ty::Never { Bounds::exactly(0) } else { lengths };
        let (data, length) = (self.asm.load(header, 0, Bounds::ALL), self.asm.load(header, 1, lengths));
        Seq { kind, data, length, item: site.item.ty }
    }
}
