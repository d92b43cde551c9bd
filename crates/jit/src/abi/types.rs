//! The types that generated code tells apart, and how it keeps each in a word of memory.

use std::sync::Arc;

use grundy_keys::{HIGHEST_BIT, limbs};

use super::bounds::Bounds;
use super::masks::Members;
use super::site::Site;

/// Deeper types are [`Ty::Dyn`], or a loop that nests a tuple in itself would never settle.
const DEEPEST: usize = 6;
/// The lengths of sequences: small enough that sums of them, and their bytes, cannot overflow.
pub const LENGTHS: Bounds = Bounds::new(0, 1 << 32);
/// The lengths of wide integers.
pub const LIMBS: Bounds = Bounds::new(1, limbs::MOST_LIMBS as i64);
/// A dictionary of more entries is hashed sooner than it is searched.
pub const MOST_SEARCHED: usize = 16;
/// The word for infinity, whose negative is the word for its negative, and the words between those.
pub const INFINITY: i64 = i64::MAX;
pub const FINITE: Bounds = Bounds::new(1 - INFINITY, INFINITY - 1);
/// The code points of strings.
pub const LETTERS: Bounds = Bounds::new(0, char::MAX as i64);

/// The float that words within `bounds` stand for, if that is sure to be one of the two infinities.
pub fn infinity_in(bounds: Bounds) -> Option<f64> {
    (bounds.low == bounds.high && !FINITE.contains(bounds.low))
        .then(|| f64::INFINITY.copysign(bounds.low as f64))
}

/// The Python type of a row, a sequence or a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Tuple,
    /// Its items are code points.
    Str,
    List(Site),
    /// Its items are sorted, as are those of a `Set`.
    FrozenSet,
    Set(Site),
    Sum,
    /// A row of the start, the stop and the step.
    Range,
    /// A row of one number, from `LOSE` up.
    Outcome,
    Gain,
    Again,
    Named,
    /// A row of the fields of a named tuple or a frozen dataclass, whose class is the known object at this index.
    Record {
        class: usize,
        is_tuple: bool,
    },
    /// A row of one number: the place of a member in the enum that is the known object at this index.
    Member(usize),
    /// A row of the lists that the prelude keeps a dictionary in. So is a view of one, and a `deque` has one list.
    Dict(Missing),
    View(Entry),
    Deque,
    /// An instance that can change, of the class that is the known object at this index. It is a row with a list for
    /// each attribute, which is empty until that is assigned.
    Instance(usize),
}

/// What a dictionary gives for a key that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Error,
    /// It is a `Counter`.
    Zero,
    /// It is a `defaultdict` of this type.
    NewInt,
    NewList,
    NewSet,
}

/// What a view of a dictionary shows of each entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Key,
    Value,
    Pair,
}

impl Kind {
    pub fn site(self) -> Option<Site> {
        if let Self::List(site) | Self::Set(site) = self { Some(site) } else { None }
    }

    pub fn at(self, site: Site) -> Self {
        match self {
            Self::List(_) => Self::List(site),
            Self::Set(_) => Self::Set(site),
            _ => self,
        }
    }

    pub fn is_like(self, other: Self) -> bool {
        self.at(Site::CONSTANT) == other.at(Site::CONSTANT)
    }

    pub fn is_sequence(self) -> bool {
        matches!(self, Self::Tuple | Self::Str | Self::List(_))
    }

    pub fn is_set(self) -> bool {
        matches!(self, Self::FrozenSet | Self::Set(_))
    }

    /// Whether its values are numbered, and each is one object.
    pub fn is_enumerated(self) -> bool {
        matches!(self, Self::Outcome | Self::Member(_))
    }

    pub fn has_length(self) -> bool {
        self.is_sequence()
            || self.is_set()
            || matches!(self, Self::Dict(_) | Self::View(_) | Self::Deque | Self::Range)
    }

    /// Whether the code makes it out of lists, which the interpreter must never be shown.
    pub fn is_made_of_lists(self) -> bool {
        matches!(self, Self::Dict(_) | Self::View(_) | Self::Deque | Self::Instance(_))
    }
}

/// The comment on each says what its word in memory is.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ty {
    /// No value has it: the items of an empty list.
    #[default]
    Never,
    None,
    Bool(Bounds),
    Int(Bounds),
    /// An integer or an infinite float, as the least of some integers so far is. The number, or ±[`INFINITY`].
    Extended(Bounds),
    /// An integer that may not fit a word. The address of its number of limbs, which follow.
    Wide,
    /// Its bits.
    Float,
    /// The address of its items.
    Row(Kind, Arc<[Ty]>),
    /// With bounds on its length. The address of two words: the address of its items, and their number.
    Seq(Kind, Bounds, Arc<Ty>),
    /// A set as bits, with bounds on them as a number. Those bits.
    Mask(Kind, Members, Bounds),
    /// A list or set that is mutated. As a `Seq`, with the capacity in a third word.
    Cell(Kind),
    /// `None` or a value of the type, which is no other union. Zero, or the address of that value's word.
    Maybe(Arc<Ty>),
    /// Any value that a position can hold, but with no bools in it. Its number in the pool of the keys.
    Pooled,
    /// One particular object, by its index among the code's constants.
    Known(usize),
    /// Any object. Its index among those that the run time holds for this position.
    Dyn,
}

impl Ty {
    /// Any string.
    pub fn text() -> Self {
        Self::Seq(Kind::Str, LENGTHS, Self::Int(LETTERS).into())
    }

    /// The least type that holds both. `unite` is told of sites that must share a representation.
    pub fn join(&self, other: &Self, unite: &mut dyn FnMut(Site, Site)) -> Self {
        if self == other {
            return self.clone();
        }
        let joined = match (self, other) {
            (Self::Never, ty) | (ty, Self::Never) => ty.clone(),
            (Self::Bool(a), Self::Bool(b)) => Self::Bool(a.hull(*b)),
            (Self::Int(a), Self::Int(b)) => Self::Int(a.hull(*b)),
            (Self::Extended(a), Self::Extended(b)) => Self::Extended(a.hull(*b)),
            (Self::Extended(a), Self::Int(b)) | (Self::Int(b), Self::Extended(a)) => {
                let finite = |n: i64| n.clamp(FINITE.low, FINITE.high);
                Self::Extended(a.hull(Bounds::new(finite(b.low), finite(b.high))))
            }
            (Self::Extended(a), Self::Float) | (Self::Float, Self::Extended(a))
                if infinity_in(*a).is_some() =>
            {
                Self::Float
            }
            (Self::Int(_), Self::Wide) | (Self::Wide, Self::Int(_)) => Self::Wide,
            (Self::Pooled, ty) | (ty, Self::Pooled) if ty.can_be_pooled() => Self::Pooled,
            (Self::None, ty) | (ty, Self::None) => ty.clone().or_none(),
            (Self::Maybe(a), Self::Maybe(b)) => a.join(b, unite).or_none(),
            (Self::Maybe(a), b) => a.join(b, unite).or_none(),
            (a, Self::Maybe(b)) => a.join(b, unite).or_none(),
            _ => self.kind().zip(other.kind()).filter(|(a, b)| a.is_like(*b)).map_or(Self::Dyn, |(a, b)| {
                a.site().zip(b.site()).inspect(|&(a, b)| unite(a, b));
                self.join_containers(other, a, unite)
            }),
        };
        let is_of_a_tree = || [self, other].iter().any(|ty| ty.any(&|part| *part == Self::Pooled));
        match joined {
            Self::Dyn if is_of_a_tree() && self.can_be_pooled() && other.can_be_pooled() => Self::Pooled,
            _ if joined.is_too_deep() => Self::Dyn,
            _ => joined,
        }
    }

    pub fn is_too_deep(&self) -> bool {
        self.depth() > DEEPEST
    }

    /// The type of `None` and of this type's values.
    pub fn or_none(self) -> Self {
        match self {
            Self::Never => Self::None,
            Self::None | Self::Maybe(_) | Self::Pooled => self,
            Self::Known(_) | Self::Dyn => Self::Dyn,
            _ => Self::Maybe(self.into()),
        }
    }

    /// Whether [`Pooled`](Self::Pooled) holds it.
    pub fn can_be_pooled(&self) -> bool {
        !self.any(&|ty| match ty {
            Self::Never | Self::None | Self::Int(_) | Self::Maybe(_) | Self::Pooled => false,
            Self::Row(kind, _) | Self::Seq(kind, ..) => !matches!(kind, Kind::Tuple | Kind::Str),
            _ => true,
        })
    }

    fn join_containers(&self, other: &Self, kind: Kind, unite: &mut dyn FnMut(Site, Site)) -> Self {
        match (self, other) {
            (Self::Cell(_), _) | (_, Self::Cell(_)) => Self::Cell(kind),
            (Self::Mask(_, members, a), Self::Mask(_, others, b))
            | (Self::Mask(_, others, b), Self::Mask(_, members, a))
                if members == others || b.high == 0 =>
            {
                Self::Mask(kind, members.clone(), a.hull(*b))
            }
            (Self::Row(_, a), Self::Row(_, b)) if a.len() == b.len() => {
                Self::Row(kind, a.iter().zip(b.iter()).map(|(a, b)| a.join(b, unite)).collect())
            }
            _ => {
                let ((lengths, item), (more_lengths, more)) = (self.contents(unite), other.contents(unite));
                match item.join(&more, unite) {
                    item if kind.is_set() && !item.is_member() => Self::Dyn,
                    item => Self::Seq(kind, lengths.hull(more_lengths), item.into()),
                }
            }
        }
    }

    /// The lengths and the type of item that a row, a sequence or a mask has as a sequence.
    pub fn contents(&self, unite: &mut dyn FnMut(Site, Site)) -> (Bounds, Self) {
        match self {
            Self::Row(_, items) => (
                Bounds::exactly(items.len() as i64),
                items.iter().fold(Self::Never, |all, one| all.join(one, unite)),
            ),
            Self::Seq(_, lengths, item) => (*lengths, (**item).clone()),
            Self::Mask(.., Bounds { high: 0, .. }) => (Bounds::exactly(0), Self::Never),
            Self::Mask(_, members, bits) => {
                let highest = i64::from(bits.high.ilog2()).min(HIGHEST_BIT);
                let up_to = |high| Self::Int(Bounds::new(0, high));
                let member = match members {
                    Members::Numbers => up_to(highest),
                    &Members::Cells(columns) => {
                        let most = [highest / i64::from(columns), i64::from(columns) - 1];
                        Self::Row(Kind::Tuple, most.map(up_to).into())
                    }
                    Members::Listed(_, member) => Self::clone(member),
                };
                (Bounds::new(0, highest + 1), member)
            }
            _ => unreachable!("only containers have contents"),
        }
    }

    /// This type with every bound that has moved since `before` sent as far as it can go.
    pub fn widened(&self, before: &Self) -> Self {
        let widen = |now: Bounds, before: Bounds, all: Bounds| Bounds {
            low: if now.low >= before.low {
                now.low
            } else if now.low >= 0 {
                0
            } else {
                all.low
            },
            high: if now.high <= before.high { now.high } else { all.high },
        };
        match (self, before) {
            (&Self::Int(now), &Self::Int(before)) => Self::Int(widen(now, before, Bounds::ALL)),
            (&Self::Extended(now), &Self::Extended(before)) => {
                Self::Extended(widen(now, before, now.hull(FINITE)))
            }
            (&Self::Mask(kind, ref members, now), &Self::Mask(.., before)) if now.high > before.high => {
                Self::Mask(
                    kind,
                    members.clone(),
                    Bounds::new(0, i64::MAX >> ((now.high.leading_zeros() - 1) / 32 * 32)),
                )
            }
            (&Self::Mask(kind, ref members, now), _) => {
                Self::Mask(kind, members.clone(), Bounds { low: 0, ..now })
            }
            (Self::Row(kind, now), Self::Row(_, before)) if !kind.is_enumerated() => Self::Row(
                *kind,
                now.iter().zip(before.iter()).map(|(now, before)| now.widened(before)).collect(),
            ),
            (Self::Seq(kind, now, item), Self::Seq(_, before, earlier)) => {
                Self::Seq(*kind, widen(*now, *before, LENGTHS), item.widened(earlier).into())
            }
            (Self::Maybe(now), Self::Maybe(before)) => Self::Maybe(now.widened(before).into()),
            _ => self.clone(),
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match *self {
            Self::Row(kind, _) | Self::Seq(kind, ..) | Self::Mask(kind, ..) | Self::Cell(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Row(_, items) => items,
            Self::Seq(_, _, item) | Self::Maybe(item) => std::slice::from_ref(item),
            _ => &[],
        }
    }

    fn depth(&self) -> usize {
        1 + self.parts().iter().map(Self::depth).max().unwrap_or(0)
    }

    /// Whether it, or any part of it, passes `test`.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// Whether any two values of it compare, and the run time can do that from their words.
    pub fn is_ordered(&self) -> bool {
        !self.any(&|ty| match ty {
            Self::Never | Self::Bool(_) | Self::Int(_) => false,
            Self::Row(Kind::Record { is_tuple, .. }, _) => !is_tuple,
            Self::Row(kind, _) | Self::Seq(kind, ..) => !kind.is_sequence(),
            _ => true,
        })
    }

    /// Whether a sorted set can hold it.
    pub fn is_member(&self) -> bool {
        self.is_ordered() && !self.any(&|ty| matches!(ty.kind(), Some(Kind::List(_))))
    }

    /// Whether, even in registers, it refers to memory.
    pub fn has_address(&self) -> bool {
        self.any(&|ty| matches!(ty, Self::Wide | Self::Seq(..) | Self::Cell(_)))
    }

    /// Whether some part of a value may be changed in place.
    pub fn can_change(&self) -> bool {
        self.any(&|ty| matches!(ty, Self::Cell(_) | Self::Dyn))
    }

    /// Whether its word in memory is an address.
    pub fn is_indirect(&self) -> bool {
        matches!(self, Self::Wide | Self::Row(..) | Self::Seq(..) | Self::Cell(_) | Self::Maybe(_))
    }

    /// Whether its words can be read as those of `wider`, a type that holds it.
    pub fn reads_as(&self, wider: &Self) -> bool {
        *self == Self::Never
            || (std::mem::discriminant(self) == std::mem::discriminant(wider)
                && self.parts().iter().zip(wider.parts()).all(|(part, wider)| part.reads_as(wider)))
    }
}
