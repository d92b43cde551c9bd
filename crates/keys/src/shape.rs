//! The shape of a game's positions, learned from those that turn up.

use std::fmt;

use grundy_core::Value;
use num_bigint::Sign;

use crate::ranking::{Order, Ranking};
use crate::{WIDE_BITS, limbs};

/// A parameter with deeper parts is numbered whole, or a tree would widen its shape for ever.
const DEEPEST: usize = 4;
/// A tuple or string with more items than this is a sequence even if its length never changes.
const LONGEST_ROW: usize = 40;
/// Numbers below this are likely to come down to 0, and cost little more if their range starts there.
const NEAR_ZERO: i64 = 1 << 32;
/// A range of larger numbers grows downwards by this many times its width, since doubling would take long.
const FAR_REACH: i64 = 256;
/// Up to here a range only doubles, since a count or a colour has nothing to do with the sizes that the rules name.
const STILL_SMALL: i64 = 256;
/// From here on it stops at one of those, if that is nearer.
const SMALL: i64 = 16;
/// A number that passes a goal this large by less than one part in so many is likely to stop there.
const LARGE: i64 = 1 << 12;
const OVERSHOOT: i64 = 128;
/// A string that takes more values than this is no name, and is packed letter by letter. One inside a parameter is more
/// likely a row of a board, whose values turn up slowly.
const MOST_WORDS: usize = 16;
const MOST_INNER_WORDS: usize = 4;
/// A set of integers from 0 up to this is a mask of bits.
pub const HIGHEST_BIT: i64 = 62;

/// The immutable containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "they are Python's")]
pub enum Container {
    Tuple,
    Str,
    Set,
}

/// A set of values that takes in all those seen in one place of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Nothing,
    /// Always this value: it is no part of the key.
    Constant(Value),
    Bool,
    Int {
        low: i64,
        high: i64,
    },
    /// An integer of several words. It has a number of bits while it is natural and may fit a key.
    Wide(Option<u32>),
    /// A letter of a string, from this sorted alphabet.
    Letter(Vec<char>),
    /// One of a few strings, such as the names of the players; or of any number of members of enums. A layout
    /// may have a few integers so too.
    Words(Vec<Value>),
    /// A set with a bit for each member that it may have, and the most that it has been seen to have at once.
    Mask(Extent, usize),
    /// A tuple or string of one length, with a shape for each item.
    Row(Container, Vec<Shape>),
    Seq {
        container: Container,
        shortest: usize,
        longest: usize,
        item: Box<Shape>,
    },
    /// Those tuples of the shape whose items are integers in this order.
    Sorted(Order, Box<Shape>),
    /// `None`, or a value of the shape.
    Maybe(Box<Shape>),
    /// Any value that holds no bools. Two of those are equal in Python only if they are the same.
    Tree,
    Any,
}

/// How to widen a shape that a value does not fit.
#[derive(Clone, Copy, Debug)]
pub struct Growth<'g> {
    /// Leave room for more such values, since each widening starts the search again.
    pub generous: bool,
    /// The largest integer in a first position: a likely bound for the others.
    pub landmark: i64,
    /// The sum of its natural numbers, which is where one ends that the others are poured into.
    pub total: i64,
    /// The sizes that the rules name, in rising order. A number that keeps growing is likely to end at one.
    pub sizes: &'g [i64],
    /// How many bits a large number gets besides the next.
    pub spare_bits: u32,
}

impl Growth<'_> {
    pub(crate) const EXACT: Self = Self { generous: false, landmark: 0, total: 0, sizes: &[], spare_bits: 0 };

    fn raise(self, low: i64, to: i64) -> i64 {
        if !self.generous {
            return to;
        }
        let base = if (0..NEAR_ZERO).contains(&low) { 0 } else { low };
        let spare_bits = if to >= LARGE { self.spare_bits } else { 0 };
        let unused_bits = (to.abs_diff(base) | 1).leading_zeros().saturating_sub(spare_bits);
        let doubled = base.saturating_add_unsigned(u64::MAX >> unused_bits);
        // Play often stops just past a goal, or at 0 if it comes from far below.
        let mut goals = self.sizes.iter().copied().chain([self.landmark]).filter(|&goal| goal >= LARGE);
        if let Some(goal) = goals.rfind(|goal| (1..goal / OVERSHOOT).contains(&to.saturating_sub(*goal))) {
            return goal.saturating_add(goal / OVERSHOOT);
        }
        if low <= -LARGE && to <= -(low / OVERSHOOT) {
            return if to <= 0 { 0 } else { -(low / OVERSHOOT) };
        }
        if to > 3 && (to..=doubled.saturating_mul(2)).contains(&self.landmark) {
            return self.landmark;
        }
        // The total says less than the landmark, so it is not worth another bit.
        if to > 3 && (to..=doubled).contains(&self.total) {
            return self.total;
        }
        let next_size = self.sizes.iter().copied().find(|&size| size >= to);
        let is_likely =
            |&size: &i64| to > if size <= doubled { SMALL } else { STILL_SMALL.max(self.landmark) };
        next_size.filter(is_likely).unwrap_or(doubled)
    }

    fn lower(self, to: i64, high: i64) -> i64 {
        match to {
            _ if !self.generous => to,
            0..NEAR_ZERO => 0,
            NEAR_ZERO.. => to.saturating_sub((high - to).saturating_mul(FAR_REACH)).max(0),
            _ => to.saturating_sub_unsigned(to.unsigned_abs().min(high.abs_diff(to))),
        }
    }

    fn round_bits(self, bits: u32) -> u32 {
        if self.generous && bits <= WIDE_BITS { bits.next_multiple_of(8).min(WIDE_BITS) } else { bits }
    }

    fn lengthen(self, to: usize) -> usize {
        if self.generous { to + to / 4 } else { to }
    }
}

/// The members that a mask has bits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The integers below this. With 0, the mask has so far been empty.
    Numbers(i64),
    /// The cells `(row, column)` of a board with so many rows and columns.
    Cells(i64, i64),
}

impl Extent {
    /// The least that takes in this and `members`, if that fits a word.
    fn holding(self, members: &[Value]) -> Option<Self> {
        let count = |value: &Value| Some(value.as_int().filter(|n| (0..=HIGHEST_BIT).contains(n))? + 1);
        members.iter().try_fold(self, |extent, member| match member {
            Value::Tuple(cell) if let [row, column] = &cell[..] => {
                extent.join(Self::Cells(count(row)?, count(column)?))
            }
            _ => extent.join(Self::Numbers(count(member)?)),
        })
    }

    fn join(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Numbers(a), Self::Numbers(b)) => Some(Self::Numbers(a.max(b))),
            (Self::Numbers(0), cells) | (cells, Self::Numbers(0)) => Some(cells),
            (Self::Cells(a, b), Self::Cells(c, d)) => Some(Self::Cells(a.max(c), b.max(d))),
            _ => None,
        }
        .filter(|extent| extent.bits() <= HIGHEST_BIT + 1)
    }

    fn bits(self) -> i64 {
        match self {
            Self::Numbers(count) => count,
            Self::Cells(rows, columns) => rows * columns,
        }
    }

    /// The shape of a member.
    pub fn member(self) -> Shape {
        let below = |count: i64| Shape::Int { low: 0, high: count.max(1) - 1 };
        match self {
            Self::Numbers(count) => below(count),
            Self::Cells(rows, columns) => Shape::Row(Container::Tuple, vec![below(rows), below(columns)]),
        }
    }
}

impl Shape {
    /// Widens the shape of a whole position, which is a row of `parameters` unless there is just one.
    pub fn absorb_position(&mut self, value: &Value, parameters: usize, growth: Growth) {
        self.absorb(value, usize::from(parameters == 1), growth);
        let shapes = match self {
            Self::Row(_, shapes) if parameters > 1 => &mut shapes[..],
            _ => std::slice::from_mut(self),
        };
        for shape in shapes.iter_mut().filter(|shape| shape.any(&|part| *part == Self::Tree)) {
            *shape = if shape.may_hold_bools() { Self::Any } else { Self::Tree };
        }
    }

    /// Whether it, or any part of it, passes `test`.
    pub(crate) fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Row(_, shapes) => shapes.iter().any(|shape| shape.any(test)),
                Self::Seq { item, .. } | Self::Sorted(_, item) | Self::Maybe(item) => item.any(test),
                _ => false,
            }
    }

    /// Whether any part of a value may be `True` or `False`.
    pub fn may_hold_bools(&self) -> bool {
        self.any(&|part| match part {
            Self::Constant(value) => holds_bools(value),
            _ => matches!(part, Self::Bool | Self::Any),
        })
    }

    fn absorb(&mut self, value: &Value, depth: usize, growth: Growth) {
        match (&mut *self, value) {
            (Self::Any, _) | (Self::Bool, Value::Bool(_)) => {}
            (Self::Tree, _) if !holds_bools(value) => {}
            (Self::Maybe(_), Value::None) => {}
            (Self::Maybe(present), _) => {
                present.absorb(value, depth, growth);
                *self = Self::maybe(std::mem::take(present));
            }
            (Self::Wide(bits), &Value::Int(n)) => *bits = bits.filter(|_| n >= 0),
            (Self::Int { .. } | Self::Wide(_), Value::Big(n)) if limbs::fits(n) => {
                let needed = (n.sign() == Sign::Plus).then(|| n.bits() as u32);
                *self = Self::wide(self.natural_bits(), needed.map(|bits| growth.round_bits(bits)));
            }
            (Self::Nothing, _) => *self = Self::Constant(value.clone()),
            (Self::Constant(constant), _) if constant == value => {}
            (_, Value::None) => *self = Self::maybe(std::mem::take(self)),
            (Self::Constant(word @ Value::Str(_)), Value::Str(_)) if is_word(word) || is_word(value) => {
                *self = Self::Words(vec![word.clone(), value.clone()]);
            }
            (Self::Constant(member), _) if is_member(member) && is_member(value) => {
                *self = Self::Words(vec![member.clone(), value.clone()]);
            }
            (Self::Words(words), _) if words.contains(value) => {}
            (Self::Words(members), _) if is_member(&members[0]) && is_member(value) => {
                members.push(value.clone())
            }
            (Self::Words(words), Value::Str(_))
                if words.len() < most_words(depth) && !is_member(&words[0]) =>
            {
                words.push(value.clone())
            }
            (Self::Words(words), _) => {
                let words = std::mem::take(words);
                *self = Self::opened(&words[0], depth);
                words.iter().chain([value]).for_each(|word| self.absorb(word, depth, growth));
            }
            (Self::Constant(constant), _) => {
                *self = Self::opened(constant, depth);
                self.absorb(value, depth, growth);
            }
            (Self::Sorted(order, tuples), _) => {
                tuples.absorb(value, depth, growth);
                match order.shared_with(value) {
                    Some(shared) => *order = shared,
                    None => *self = std::mem::take(tuples),
                }
            }
            (Self::Int { low, high }, &Value::Int(n)) => {
                if n > *high {
                    *high = growth.raise(*low, n);
                } else if n < *low {
                    *low = growth.lower(n, *high);
                }
            }
            (Self::Mask(extent, most), Value::Set(items)) if let Some(needed) = extent.holding(items) => {
                *most = items.len().max(*most);
                *extent = match needed {
                    Extent::Numbers(count) if needed != *extent => {
                        Extent::Numbers((growth.lengthen(count as usize) as i64).min(HIGHEST_BIT + 1))
                    }
                    _ => needed,
                };
            }
            (Self::Row(Container::Tuple, shapes), Value::Tuple(items)) if shapes.len() == items.len() => {
                let (mut has_grown, mut has_risen) = (false, false);
                for (shape, item) in shapes.iter_mut().zip(items.iter()) {
                    let before = shape.range();
                    shape.absorb(item, depth + 1, growth);
                    has_grown |= before != shape.range();
                    has_risen |= before.map(|(_, high)| high) < shape.range().map(|(_, high)| high);
                }
                if has_grown && growth.generous && depth > 0 && shapes.len() > 2 {
                    level(shapes, has_risen);
                }
            }
            (Self::Row(Container::Str, shapes), Value::Str(text)) if shapes.len() == text.chars().count() => {
                if shapes.first_mut().is_some_and(|first| first.absorb_letters(text)) {
                    *shapes = vec![shapes[0].clone(); shapes.len()];
                }
            }
            (Self::Row(..) | Self::Mask(..), _) => {
                *self = std::mem::take(self).into_sequence();
                self.absorb(value, depth, growth);
            }
            (Self::Seq { container, shortest, longest, item }, _) => {
                let length = match (*container, value) {
                    (Container::Str, Value::Str(text)) => {
                        item.absorb_letters(text);
                        text.chars().count()
                    }
                    (Container::Tuple, Value::Tuple(items)) | (Container::Set, Value::Set(items)) => {
                        items.iter().for_each(|value| item.absorb(value, depth + 1, growth));
                        items.len()
                    }
                    _ => return *self = Self::Any,
                };
                if length < *shortest {
                    *shortest = 0;
                }
                if length > *longest {
                    *longest = growth.lengthen(length);
                }
            }
            _ => *self = Self::Any,
        }
    }

    /// The shape of `None` and of the values of `present`.
    fn maybe(present: Self) -> Self {
        match present {
            Self::Maybe(_) | Self::Tree | Self::Any => present,
            _ => Self::Maybe(present.into()),
        }
    }

    /// The shape of wide integers that holds those of `a` bits and those of `b`.
    fn wide(a: Option<u32>, b: Option<u32>) -> Self {
        Self::Wide(a.zip(b).map(|(a, b)| a.max(b)).filter(|&bits| bits <= WIDE_BITS))
    }

    /// The bits that its integers would take as wide ones, if they are natural.
    fn natural_bits(&self) -> Option<u32> {
        match *self {
            Self::Int { low: 0.., .. } => Some(u64::BITS),
            Self::Wide(bits) => bits,
            _ => None,
        }
    }

    /// Says whether any letter was new.
    fn absorb_letters(&mut self, text: &str) -> bool {
        let Self::Letter(alphabet) = self else { unreachable!("a string's items are letters") };
        let known = alphabet.len();
        for letter in text.chars() {
            if let Err(at) = alphabet.binary_search(&letter) {
                alphabet.insert(at, letter);
            }
        }
        alphabet.len() > known
    }

    /// The narrowest shape that holds `value` and can be widened.
    fn opened(value: &Value, depth: usize) -> Self {
        let sequence =
            |container, length, item| Self::Seq { container, shortest: length, longest: length, item };
        let mut shape = match value {
            Value::Bool(_) => Self::Bool,
            &Value::Int(n) => Self::Int { low: n, high: n },
            Value::Big(_) => Self::Wide(Some(u64::BITS)),
            Value::None => Self::maybe(Self::Nothing),
            _ if depth > DEEPEST => Self::Tree,
            Value::Str(text) => match (text.chars().count(), Self::Letter(Vec::new())) {
                (length @ 1..=LONGEST_ROW, letter) => Self::Row(Container::Str, vec![letter; length]),
                (length, letter) => sequence(Container::Str, length, letter.into()),
            },
            Value::Tuple(items) if items.len() <= LONGEST_ROW => {
                Self::Row(Container::Tuple, vec![Self::Nothing; items.len()])
            }
            Value::Tuple(items) => sequence(Container::Tuple, items.len(), Box::default()),
            Value::Set(items) if let Some(extent) = Extent::Numbers(0).holding(items) => {
                Self::Mask(extent, 0)
            }
            Value::Set(items) => sequence(Container::Set, items.len(), Box::default()),
        };
        // The parameters themselves are often in order by chance, and deeper tuples are short.
        if depth == 1 && matches!(value, Value::Tuple(_)) {
            shape = Self::Sorted(Order::EITHER, shape.into());
        }
        shape.absorb(value, depth, Growth::EXACT);
        shape
    }

    /// A ranking that has every tuple of this shape, if they are sorted.
    pub fn ranking(&self) -> Option<Ranking> {
        let Self::Sorted(order, tuples) = self else { return None };
        let Self::Seq { shortest, longest, item, .. } = tuples.clone().into_sequence() else { return None };
        Ranking::new(*order, (shortest, longest), item.range()?)
    }

    fn range(&self) -> Option<(i64, i64)> {
        match *self {
            Self::Int { low, high } => Some((low, high)),
            Self::Constant(Value::Int(n)) => Some((n, n)),
            _ => None,
        }
    }

    /// A row or a mask as a sequence; any other shape as it is.
    pub(crate) fn into_sequence(self) -> Self {
        if let Self::Mask(extent, most) = self {
            let item = if extent.bits() == 0 { Self::Nothing } else { extent.member() };
            return Self::Seq { container: Container::Set, shortest: 0, longest: most, item: item.into() };
        }
        let Self::Row(container, shapes) = self else { return self };
        let (length, item) = (shapes.len(), shapes.into_iter().fold(Self::Nothing, Self::join));
        Self::Seq { container, shortest: length, longest: length, item: item.into() }
    }

    /// A shape that holds all that either holds.
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (a, b) if a == b => a,
            (Self::Nothing, shape) | (shape, Self::Nothing) => shape,
            (Self::Constant(value), mut shape) | (mut shape, Self::Constant(value)) => {
                shape.absorb(&value, DEEPEST - 1, Growth::EXACT);
                shape
            }
            (Self::Words(words), mut shape) | (mut shape, Self::Words(words)) => {
                words.iter().for_each(|word| shape.absorb(word, DEEPEST - 1, Growth::EXACT));
                shape
            }
            (Self::Tree, shape) | (shape, Self::Tree) if !shape.may_hold_bools() => Self::Tree,
            (Self::Maybe(a), Self::Maybe(b)) => Self::maybe(a.join(*b)),
            (Self::Maybe(a), b) | (b, Self::Maybe(a)) => Self::maybe(a.join(b)),
            (Self::Int { low, high }, Self::Int { low: other_low, high: other_high }) => {
                Self::Int { low: low.min(other_low), high: high.max(other_high) }
            }
            (a @ (Self::Int { .. } | Self::Wide(_)), b @ (Self::Int { .. } | Self::Wide(_))) => {
                Self::wide(a.natural_bits(), b.natural_bits())
            }
            (Self::Mask(a, m), Self::Mask(b, n)) if let Some(extent) = a.join(b) => {
                Self::Mask(extent, m.max(n))
            }
            (Self::Letter(letters), mut shape @ Self::Letter(_)) => {
                shape.absorb_letters(&String::from_iter(letters));
                shape
            }
            (Self::Row(container, a), Self::Row(other, b)) if container == other && a.len() == b.len() => {
                Self::Row(container, a.into_iter().zip(b).map(|(a, b)| a.join(b)).collect())
            }
            (a, b) => match (a.into_sequence(), b.into_sequence()) {
                (
                    Self::Seq { container, shortest, longest, item },
                    Self::Seq { container: other, shortest: least, longest: most, item: more },
                ) if container == other => Self::Seq {
                    container,
                    shortest: shortest.min(least),
                    longest: longest.max(most),
                    item: item.join(*more).into(),
                },
                _ => Self::Any,
            },
        }
    }
}

/// Whether a string has several letters. A lone letter is packed as well by its alphabet.
fn is_word(value: &Value) -> bool {
    matches!(value, Value::Str(text) if text.chars().nth(1).is_some())
}

fn most_words(depth: usize) -> usize {
    if depth <= 1 { MOST_WORDS } else { MOST_INNER_WORDS }
}

fn is_member(value: &Value) -> bool {
    value.as_record().is_some_and(|record| record.is_member())
}

pub(crate) fn holds_bools(value: &Value) -> bool {
    value.items().map_or(matches!(value, Value::Bool(_)), |items| items.iter().any(holds_bools))
}

/// The piles of a row mostly go the same way, so when one goes lower or higher all may.
fn level(shapes: &mut [Shape], has_risen: bool) {
    let Some(ranges) = shapes.iter().map(Shape::range).collect::<Option<Vec<_>>>() else { return };
    let (low, high) =
        ranges.iter().fold((i64::MAX, i64::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    let is_even = ranges.iter().all(|&(_, own)| own.saturating_mul(4).max(15) >= high);
    for (shape, (_, own)) in shapes.iter_mut().zip(ranges) {
        *shape = Shape::Int { low, high: if is_even && has_risen { high } else { own } };
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = |container: &Container| ["tuple", "string", "set"][*container as usize];
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Constant(value) => write!(f, "always {:.40}", value.to_string()),
            Self::Bool => f.write_str("bool"),
            Self::Int { low, high } => write!(f, "{low}..{high}"),
            Self::Wide(_) => f.write_str("an integer past 64 bits"),
            Self::Letter(alphabet) => write!(f, "letters from {:?}", String::from_iter(alphabet)),
            Self::Words(words) => write!(f, "one of {:.60}", Value::tuple(words.clone()).to_string()),
            Self::Mask(extent, _) => write!(f, "set as a mask of {} bits", extent.bits()),
            Self::Row(_, shapes)
                if let [Self::Constant(Value::Str(tag)), fields @ ..] = &shapes[..]
                    && grundy_core::Record::is_tag(tag) =>
            {
                grundy_core::Record::write(f, tag, fields.iter())
            }
            Self::Row(container, shapes)
                if shapes.len() > 1 && shapes.iter().all(|shape| *shape == shapes[0]) =>
            {
                write!(f, "{} of {} × {}", noun(container), shapes.len(), shapes[0])
            }
            Self::Row(_, shapes) => {
                write!(f, "({})", shapes.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Seq { container, shortest, longest, item } => {
                write!(f, "{} of {shortest} to {longest} × {item}", noun(container))
            }
            Self::Sorted(_, tuples) => tuples.fmt(f),
            Self::Maybe(present) => write!(f, "None or {present}"),
            Self::Tree => f.write_str("a tree, numbered as it is met"),
            Self::Any => f.write_str("any value, numbered as it is met"),
        }
    }
}
