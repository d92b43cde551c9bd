//! Values at compile time: as much as is known of each, and words of generated code for the rest.

use std::rc::Rc;

use grundy_interpreter::Object;

use super::frames::{Closure, Generator};
use crate::abi::{Bounds, Kind, Members, Site, Ty, infinity_in};
use crate::asm::{Int, float_bits};
use crate::runtime::identity;

/// A longer container is kept in memory even if its length is known.
pub const LONGEST_ROW: i64 = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Val {
    /// A placeholder that is never read, and so joins with anything.
    Never,
    None,
    Bool(Int),
    Int(Int),
    /// As [`Ty::Extended`]. It may be infinite.
    Extended(Int),
    /// The address of its limbs.
    Wide(Int),
    /// Its bits.
    Float(Int),
    Row(Rc<Row>),
    Seq(Seq),
    Mask(Kind, Members, Int),
    /// The address of its header.
    Cell(Kind, Int),
    /// 1 and the value; or 0 for `None`, and any value of the type.
    Maybe(Int, Rc<Val>),
    /// Its number.
    Pooled(Int),
    Known(usize),
    Dyn(Int),
    /// A name that the prelude uses and does not define.
    Builtin(Rc<str>),
    Closure(Rc<Closure>),
    /// The function at this index among some.
    OneOf(Int, Rc<[Val]>),
    Generator(Rc<Generator>),
    Method(Rc<Val>, Rc<str>),
    Partial(Rc<Partial>),
    /// The items so far of the comprehension at some place.
    Gathering(Site, Rc<[Val]>),
    /// Sits among the variables while the frame or the generator with this serial number can be used.
    Token(u64),
    /// What a variable holds once the loop at this site, whose turns are not all run, has assigned it.
    Skipped(Site),
    /// What a variable holds when it is unassigned, or when paths disagree about it.
    Lost,
}

/// A function with some of its arguments.
#[derive(Debug, PartialEq)]
pub struct Partial {
    pub function: Val,
    pub positional: Vec<Val>,
    pub keywords: Vec<(Rc<str>, Val)>,
}

/// A container whose length is known, so that each item has its own registers.
#[derive(Debug, PartialEq)]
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
    Variable(Site),
    Constant(Object),
    Memory(Seq),
}

/// An address holds only on the paths that made it, so rows with different homes must be merged.
impl PartialEq for Home {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nowhere, Self::Nowhere) => true,
            (Self::Variable(a), Self::Variable(b)) => a == b,
            (Self::Constant(a), Self::Constant(b)) => identity(a) == identity(b),
            (Self::Memory(a), Self::Memory(b)) => a == b,
            _ => false,
        }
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

    pub fn string(text: &str) -> Self {
        Self::row(Kind::Str, text.chars().map(|letter| Self::int(letter as i64)).collect())
    }

    /// Whether the two are surely equal, wherever their items lie.
    pub fn has_value_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Row(a), Self::Row(b)) if a.kind == b.kind && a.items.len() == b.items.len() => {
                a.items.iter().zip(&b.items).all(|(a, b)| a.has_value_of(b))
            }
            _ => self == other,
        }
    }

    /// The number, if this is an integer or a bool.
    pub fn whole(&self) -> Option<Int> {
        if let Self::Int(n) | Self::Bool(n) = *self { Some(n) } else { None }
    }

    /// The bits of the float that this is sure to be.
    pub fn float_bits(&self) -> Option<Int> {
        match *self {
            Self::Float(bits) => Some(bits),
            Self::Extended(word) => infinity_in(word.bounds()).map(float_bits),
            _ => None,
        }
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

    /// The code point, if this is a string of one letter.
    pub fn letter(&self) -> Option<Int> {
        match self {
            Self::Row(row) if row.kind == Kind::Str && row.items.len() == 1 => row.items[0].whole(),
            _ => None,
        }
    }

    /// The string, if this is one that is known.
    pub fn text(&self) -> Option<String> {
        let codes = self.numbers().filter(|_| self.kind() == Some(Kind::Str))?;
        codes.iter().map(|code| char::from_u32(code.constant()?.try_into().ok()?)).collect()
    }

    /// An item as Python sees it: those of a string are strings.
    pub fn item_of(self, kind: Kind) -> Self {
        if kind == Kind::Str { Self::row(Kind::Str, vec![self]) } else { self }
    }

    /// The start, the stop and the step, if this is a range.
    pub fn range(&self) -> Option<[Int; 3]> {
        self.numbers().filter(|_| self.kind() == Some(Kind::Range))?.try_into().ok()
    }

    /// Whether it is one of the interpreter's objects.
    pub fn is_hosted(&self) -> bool {
        matches!(self, Self::Dyn(_) | Self::Known(_))
    }

    /// Whether it is for the run time to deal with, unless an operation has a form for it.
    pub fn is_opaque(&self) -> bool {
        self.is_hosted() || self.is_union() || matches!(self, Self::Wide(_))
    }

    /// Whether the code itself can find out which of several types it has.
    pub fn is_union(&self) -> bool {
        matches!(self, Self::Maybe(..) | Self::Pooled(_) | Self::Extended(_))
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
            Self::Extended(n) => Ty::Extended(n.bounds()),
            Self::Wide(_) => Ty::Wide,
            Self::Float(_) => Ty::Float,
            Self::Row(row) => Ty::Row(row.kind, row.items.iter().map(Self::ty).collect::<Option<_>>()?),
            Self::Seq(seq) => Ty::Seq(seq.kind, seq.length.bounds(), seq.item.clone().into()),
            Self::Mask(kind, members, bits) => Ty::Mask(*kind, members.clone(), bits.bounds()),
            Self::Cell(kind, _) => Ty::Cell(*kind),
            Self::Maybe(_, present) => Ty::Maybe(present.ty()?.into()),
            Self::Pooled(_) => Ty::Pooled,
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
            Ty::Extended(bounds) => Self::Extended(next(bounds)),
            Ty::Wide => Self::Wide(next(Bounds::ALL)),
            Ty::Float => Self::Float(next(Bounds::ALL)),
            Ty::Mask(kind, ref members, bounds) => Self::Mask(kind, members.clone(), next(bounds)),
            Ty::Cell(kind) => Self::Cell(kind, next(Bounds::ALL)),
            Ty::Dyn => Self::Dyn(next(Bounds::ALL)),
            Ty::Pooled => Self::Pooled(next(Bounds::NATURAL)),
            Ty::Maybe(ref present) => Self::Maybe(next(Bounds::BIT), Self::assemble(present, word).into()),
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
                Self::Bool(word) | Self::Int(word) | Self::Extended(word) | Self::Mask(.., word),
                Ty::Bool(bounds) | Ty::Int(bounds) | Ty::Extended(bounds) | Ty::Mask(.., bounds),
            ) => {
                push(*word, *bounds);
            }
            (Self::Maybe(is_present, present), Ty::Maybe(ty)) => {
                push(*is_present, Bounds::BIT);
                present.spread(ty, words);
            }
            (
                Self::Wide(word)
                | Self::Float(word)
                | Self::Cell(_, word)
                | Self::Pooled(word)
                | Self::Dyn(word),
                _,
            ) => push(*word, Bounds::ALL),
            _ => {}
        }
    }
}
