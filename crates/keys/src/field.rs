//! A shape with its place in a key: how a value becomes a code, and a code a value.
//!
//! A field that has fewer than 2^62 values is *narrow*, and its code is one number:
//!
//! ```text
//! (a, b, c)      (a · size of b + b) · size of c + c                   unless another item leads
//! sequence       | length - shortest | item n-1 | ... | item 1 | item 0 |     unused items are zero
//! dense sequence the shorter sequences, counted, + item 0 + item 1 · size + item 2 · size² + ...
//! maybe          0 for `None`, else 1 + the code
//! ```
//!
//! A wider field is written on a [tape](crate::tape), as the codes of its narrow parts in turn.

use grundy_core::{Keys, Value};

use crate::ranking::Ranking;
use crate::row::weigh;
use crate::shape::{Container, HIGHEST_BIT, Shape, holds_bools};
use crate::{Formula, Pool, Roster, Subsequences};

/// The codes of a field that numbers its values in a [`Pool`], which never holds more.
const POOL_SIZE: u64 = 1 << 32;

/// Ranks cost more to reckon than digits, and break rays. They must save at least this factor on a box of
/// more than so many codes.
const RANKS_SAVE: u64 = 16;
const SMALL_BOX: u64 = 1 << 18;
/// More ranks than this would not make an array, and then only a box too wide for a word needs them.
const MOST_RANKS: u64 = 1 << 32;

/// Up to this many sequences could be an array, and so are numbered without gaps, though that takes divisions.
const MOST_DENSE: u64 = 1 << 29;

/// A set that takes fewer bits than this as a list of its members may index an array, where its mask would not.
const FEW_BITS: u64 = 24;

/// Lengths that have no more than one in this many of the codes between them are rare.
const RARE_SHARE: u64 = 32;

/// The choices in laying out a shape.
#[derive(Clone, Copy, Debug)]
pub struct Packing<'r> {
    /// Every size is a power of two, so that codes are taken apart by shifts.
    pub rounded: bool,
    /// Sorted tuples are numbered by rank, where that pays.
    pub ranked: bool,
    pub roster: Option<&'r Roster>,
}

/// A part of a position, as a key holds it.
#[derive(Clone, Debug)]
pub struct Field {
    /// What it holds.
    pub form: Form,
    /// Its codes are below this. It saturates where there are too many to count.
    pub size: u64,
    /// What its code is multiplied by, if it is an item of a narrow row.
    pub weight: u64,
}

/// As [`Shape`], less the case of no values.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each case is as in `Shape`")]
pub enum Form {
    Constant(Value),
    Bool,
    Int {
        low: i64,
        high: i64,
    },
    Wide(Option<u32>),
    Letter(Vec<char>),
    /// A constant for each code.
    Words(Vec<Field>),
    /// A bit for each code of its members.
    Mask(Box<Field>),
    /// The same, for a [`Shape::Seq`] of members that have few codes, such as letters or cards.
    Subset(Box<Field>),
    /// The same, with a bit for each member of a roster.
    Listed(Roster),
    Row(Container, Vec<Field>),
    Seq {
        container: Container,
        shortest: usize,
        longest: usize,
        item: Box<Field>,
        /// Its codes have no gaps.
        is_dense: bool,
    },
    Ranked(Ranking),
    /// A [`Shape::Seq`] as a bit for each item of the longest.
    Subsequence(Subsequences),
    Maybe(Box<Field>),
    /// An integer that the rest of its row decides. It has one code.
    Derived(Formula),
    Tree,
    Any,
}

/// A value or a letter: an item of some container.
#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Value(&'a Value),
    Letter(char),
}

impl Field {
    /// The layout of `shape`.
    pub fn new(shape: &Shape, packing: Packing) -> Self {
        let (form, size) = match shape {
            // Only the items of a sequence that is always empty have no shape.
            Shape::Nothing => (Form::Constant(Value::Int(0)), 1),
            Shape::Constant(value) => (Form::Constant(value.clone()), 1),
            Shape::Bool => (Form::Bool, 2),
            &Shape::Int { low, high } => (Form::Int { low, high }, high.abs_diff(low).saturating_add(1)),
            Shape::Letter(alphabet) => (Form::Letter(alphabet.clone()), alphabet.len().max(1) as u64),
            Shape::Words(words) => {
                let constant = |word: &Value| Self::of(Form::Constant(word.clone()), 1);
                (Form::Words(words.iter().map(constant).collect()), words.len() as u64)
            }
            &Shape::Mask(extent, _) => {
                let member = Self::new(&extent.member(), Packing { rounded: false, ..packing });
                let size = 1 << member.size;
                (Form::Mask(member.into()), size)
            }
            &Shape::Wide(bits) => (Form::Wide(bits), u64::MAX),
            Shape::Tree => (Form::Tree, POOL_SIZE),
            Shape::Any => (Form::Any, POOL_SIZE),
            Shape::Maybe(present) => match Self::new(present, Packing { rounded: false, ..packing }) {
                present @ Self { size: size @ ..Keys::LIMIT, .. } => (Form::Maybe(present.into()), size + 1),
                _ => (Form::Any, POOL_SIZE),
            },
            Shape::Row(container, shapes) => {
                let mut fields: Vec<Self> = shapes.iter().map(|shape| Self::new(shape, packing)).collect();
                let size = weigh(fields.iter_mut());
                (Form::Row(*container, fields), size)
            }
            &Shape::Seq { longest, ref item, .. }
                if let Some(roster) = packing.roster.filter(|roster| roster.covers(shape))
                    && let count = roster.members().len() as u64
                    && let listed = Self::new(item, Packing { rounded: true, ..packing }).most_bits()
                    && listed.is_none_or(|bits| bits * longest as u64 >= count.min(FEW_BITS)) =>
            {
                (Form::Listed(roster.clone()), 1 << count)
            }
            &Shape::Seq { container: Container::Set, longest, ref item, .. }
                if let member = Self::new(item, Packing { rounded: false, ..packing })
                    && member.suits_subsets(longest) =>
            {
                let size = 1 << member.size;
                (Form::Subset(member.into()), size)
            }
            &Shape::Seq { container, shortest, longest, ref item } => {
                if !packing.rounded
                    && let Some(dense) = Self::dense(container, shortest, longest, Self::new(item, packing))
                {
                    return dense;
                }
                let item = Self::new(item, Packing { rounded: true, ..packing });
                let items = item.size.saturating_pow(longest.try_into().unwrap_or(u32::MAX));
                let size = items.saturating_mul((longest - shortest + 1) as u64);
                (Form::Seq { container, shortest, longest, item: item.into(), is_dense: false }, size)
            }
            Shape::Sorted(_, tuples) => {
                let boxed = Self::new(tuples, Packing { rounded: false, ..packing }).size;
                let pays = |&Ranking { size, .. }: &Ranking| {
                    boxed > Keys::LIMIT || (boxed > SMALL_BOX && size <= MOST_RANKS.min(boxed / RANKS_SAVE))
                };
                let Some(ranking) = shape.ranking().filter(|ranking| packing.ranked && pays(ranking)) else {
                    return Self::new(tuples, packing);
                };
                let size = ranking.size;
                (Form::Ranked(ranking), size)
            }
        };
        Self::of(
            form,
            if packing.rounded { size.checked_next_power_of_two().unwrap_or(u64::MAX) } else { size },
        )
    }

    pub(crate) fn of(form: Form, size: u64) -> Self {
        Self { form, size, weight: 1 }
    }

    /// Whether a bit for each code is the shorter way to write a set of up to `longest` of its values.
    fn suits_subsets(&self, longest: usize) -> bool {
        self.is_rising() && self.size <= (HIGHEST_BIT as u64).min(u64::from(self.bits()) * longest as u64)
    }

    /// Whether its codes are in the order of their values.
    pub(crate) fn is_rising(&self) -> bool {
        match &self.form {
            Form::Constant(_) | Form::Bool | Form::Int { .. } | Form::Letter(_) => true,
            Form::Row(_, fields) => fields.iter().all(Self::is_rising),
            _ => false,
        }
    }

    /// A dense sequence of `item`s, if it would be small, and every code would stand for one.
    fn dense(container: Container, shortest: usize, longest: usize, item: Self) -> Option<Self> {
        let longest_codes = item.size.checked_pow(longest.try_into().ok()?)?;
        if container == Container::Set || item.size < 2 || !item.is_full() || longest_codes > MOST_DENSE {
            return None;
        }
        let size = (shortest..=longest).map(|length| item.size.pow(length as u32)).sum();
        Some(Self::of(Form::Seq { container, shortest, longest, item: item.into(), is_dense: true }, size))
    }

    /// The first code of the sequences that have `length`, in a narrow field of sequences.
    pub fn first_code(&self, length: usize) -> u64 {
        let Form::Seq { shortest, longest, ref item, is_dense, .. } = self.form else {
            unreachable!("only sequences have lengths")
        };
        if is_dense {
            (shortest..length).map(|shorter| item.size.pow(shorter as u32)).sum()
        } else {
            ((length - shortest) as u64) << (item.bits() as usize * longest)
        }
    }

    /// The lengths of its first dense sequence, from the commonest down, until they have most of the codes.
    pub fn common_lengths(&self) -> Vec<usize> {
        match self.form {
            Form::Row(_, ref fields) => fields
                .iter()
                .map(Self::common_lengths)
                .find(|lengths| !lengths.is_empty())
                .unwrap_or_default(),
            Form::Seq { shortest, longest, is_dense: true, .. } => {
                let is_common = |&length: &usize| self.first_code(length + 1) > self.size / RARE_SHARE;
                (shortest..=longest).rev().take_while(is_common).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the code is one number. An integer's or a mask's always is, if need be in all 64 bits.
    pub fn is_narrow(&self) -> bool {
        self.size <= Keys::LIMIT || !matches!(self.form, Form::Wide(_) | Form::Row(..) | Form::Seq { .. })
    }

    /// Whether every code below its size stands for a value.
    pub fn is_full(&self) -> bool {
        match &self.form {
            Form::Constant(_) | Form::Derived(_) | Form::Bool => true,
            Form::Mask(_) | Form::Subset(_) | Form::Listed(_) => true,
            Form::Int { low, high } => high.abs_diff(*low) == self.size - 1,
            Form::Letter(alphabet) => alphabet.len() as u64 == self.size,
            Form::Words(words) => words.len() as u64 == self.size,
            Form::Row(_, fields) => fields.iter().all(Self::is_full),
            Form::Ranked(ranking) => ranking.size == self.size,
            Form::Subsequence(all) => all.are_distinct(),
            &Form::Seq { is_dense, .. } => is_dense,
            Form::Maybe(present) => present.is_full() && present.size + 1 == self.size,
            Form::Wide(_) | Form::Tree | Form::Any => false,
        }
    }

    /// Whether the form of any part of it passes `test`.
    pub(crate) fn has(&self, test: fn(&Form) -> bool) -> bool {
        self.find(&|form| test(form).then_some(())).is_some()
    }

    /// Whether any part of it may be `True` or `False`.
    pub fn may_hold_bools(&self) -> bool {
        match &self.form {
            Form::Bool | Form::Any => true,
            Form::Constant(value) => holds_bools(value),
            Form::Mask(item) | Form::Subset(item) | Form::Seq { item, .. } | Form::Maybe(item) => {
                item.may_hold_bools()
            }
            Form::Row(_, fields) => fields.iter().any(Self::may_hold_bools),
            Form::Subsequence(all) => all.item.may_hold_bools(),
            Form::Int { .. }
            | Form::Wide(_)
            | Form::Letter(_)
            | Form::Words(_)
            | Form::Listed(_)
            | Form::Ranked(_)
            | Form::Derived(_)
            | Form::Tree => false,
        }
    }

    /// What `pick` gives for the first part of it that it gives anything for.
    fn find<'f, T>(&'f self, pick: &dyn Fn(&'f Form) -> Option<T>) -> Option<T> {
        pick(&self.form).or_else(|| match &self.form {
            Form::Row(_, fields) => fields.iter().find_map(|field| field.find(pick)),
            Form::Seq { item, .. } | Form::Maybe(item) => item.find(pick),
            _ => None,
        })
    }

    /// The columns of the first mask of cells within it.
    pub fn columns(&self) -> Option<u8> {
        self.find(&|form| match form {
            Form::Mask(member) if let Form::Row(_, axes) = &member.form => Some(axes[1].size as u8),
            _ => None,
        })
    }

    /// The roster that any sets within it are masks over.
    pub fn roster(&self) -> Option<&Roster> {
        self.find(&|form| if let Form::Listed(roster) = form { Some(roster) } else { None })
    }

    /// The bits of a narrow field's code.
    pub fn bits(&self) -> u32 {
        64 - (self.size - 1).leading_zeros()
    }

    /// The code of `value` in a narrow field, if it fits.
    pub fn code(&self, value: &Value, pool: &mut Pool) -> Option<u64> {
        self.code_of(Item::Value(value), pool)
    }

    pub(crate) fn code_of(&self, item: Item, pool: &mut Pool) -> Option<u64> {
        let value = match (item, &self.form) {
            (Item::Letter(letter), Form::Letter(alphabet)) => {
                return alphabet.binary_search(&letter).ok().map(|at| at as u64);
            }
            (Item::Letter(_), _) => return None,
            (Item::Value(value), _) => value,
        };
        let mut code = 0;
        match (&self.form, value) {
            (Form::Constant(constant), _) if constant == value => {}
            (Form::Bool, &Value::Bool(truth)) => code = truth.into(),
            (&Form::Int { low, high }, &Value::Int(n)) if (low..=high).contains(&n) => code = n.abs_diff(low),
            (Form::Mask(member) | Form::Subset(member), Value::Set(items)) => {
                for item in items.iter() {
                    code |= 1 << member.code(item, pool)?;
                }
            }
            (Form::Listed(roster), Value::Set(items)) => code = roster.mask(items)?,
            (Form::Words(words), _) => {
                code = words.iter().position(|word| word.code(value, pool).is_some())? as u64
            }
            (Form::Ranked(ranking), _) => code = ranking.rank(value)?,
            (Form::Subsequence(all), _) => code = all.mask(value, pool)?,
            (Form::Maybe(_), Value::None) => {}
            (Form::Maybe(present), _) => code = 1 + present.code(value, pool)?,
            (Form::Tree, _) if holds_bools(value) => return None,
            (Form::Tree | Form::Any, _) => code = pool.number(value)?,
            (Form::Derived(_), Value::Int(_)) => {}
            (Form::Row(_, fields), _) => {
                self.each_item(value, |at, item| {
                    code += fields[at].weight * fields[at].code_of(item, pool)?;
                    Some(())
                })?;
                if let Some((place, formula)) = self.derived() {
                    (value.items()?[place] == Value::Int(formula.at(self, code))).then_some(())?;
                }
            }
            (Form::Seq { item: field, .. }, _) => {
                let mut weight = 1;
                code = self.first_code(self.length_of(value)?);
                self.each_item(value, |_, item| {
                    code += weight * field.code_of(item, pool)?;
                    weight *= field.size;
                    Some(())
                })?;
            }
            _ => return None,
        }
        Some(code)
    }

    /// The length of `value`, if it is this field's kind of container and the length fits.
    pub(crate) fn length_of(&self, value: &Value) -> Option<usize> {
        let (container, lengths) = match self.form {
            Form::Row(container, ref fields) => (container, fields.len()..=fields.len()),
            Form::Seq { container, shortest, longest, .. } => (container, shortest..=longest),
            _ => return None,
        };
        let length = match (container, value) {
            (Container::Str, Value::Str(text)) => text.chars().count(),
            (Container::Tuple, Value::Tuple(items)) | (Container::Set, Value::Set(items)) => items.len(),
            _ => return None,
        };
        lengths.contains(&length).then_some(length)
    }

    pub(crate) fn each_item(
        &self,
        value: &Value,
        visit: impl FnMut(usize, Item) -> Option<()>,
    ) -> Option<()> {
        let (Form::Row(container, _) | Form::Seq { container, .. }) = self.form else { return None };
        self.length_of(value).and_then(|_| container.each_item(value, visit))
    }

    /// The value that has `code` in a narrow field. A letter comes as its code point.
    pub fn value(&self, code: u64, pool: &Pool) -> Value {
        match &self.form {
            Form::Constant(value) => value.clone(),
            Form::Bool => Value::Bool(code == 1),
            Form::Int { low, .. } => Value::Int(low.wrapping_add_unsigned(code)),
            Form::Letter(alphabet) => Value::Int(alphabet[code as usize] as i64),
            Form::Mask(member) | Form::Subset(member) => Value::Set(
                (0..member.size)
                    .filter(|place| code >> place & 1 == 1)
                    .map(|place| member.value(place, pool))
                    .collect(),
            ),
            Form::Listed(roster) => {
                let members = roster.members().iter().enumerate().filter(|(place, _)| code >> place & 1 == 1);
                Value::Set(members.map(|(_, member)| member.clone()).collect())
            }
            Form::Words(words) => words[code as usize].value(0, pool),
            Form::Wide(_) => unreachable!("a wide integer has no code"),
            Form::Maybe(present) => code.checked_sub(1).map_or(Value::None, |code| present.value(code, pool)),
            Form::Tree | Form::Any => pool.value(code),
            Form::Ranked(ranking) => ranking.unrank(code),
            Form::Subsequence(all) => all.value(code, pool),
            Form::Row(container, fields) => {
                let item = |field: &Self| match &field.form {
                    Form::Derived(formula) => Value::Int(formula.at(self, code)),
                    _ => field.value(code / field.weight % field.size, pool),
                };
                assemble(*container, fields.iter().map(item))
            }
            Form::Derived(_) => unreachable!("only its row can say"),
            &Form::Seq { container, shortest, longest, ref item, is_dense } => {
                let length = if is_dense {
                    (shortest..longest).find(|length| code < self.first_code(length + 1)).unwrap_or(longest)
                } else {
                    shortest + (code >> (item.bits() as usize * longest)) as usize
                };
                let mut rest = code - self.first_code(length);
                let next = |_| {
                    let digit = rest % item.size;
                    rest /= item.size;
                    item.value(digit, pool)
                };
                assemble(container, (0..length).map(next))
            }
        }
    }
}

impl Container {
    /// Visits the items of `value`, if it is such a container, until a visit fails.
    pub(crate) fn each_item(
        self,
        value: &Value,
        mut visit: impl FnMut(usize, Item) -> Option<()>,
    ) -> Option<()> {
        match (self, value) {
            (Self::Str, Value::Str(text)) => {
                text.chars().enumerate().try_for_each(|(at, letter)| visit(at, Item::Letter(letter)))
            }
            (Self::Tuple, Value::Tuple(items)) | (Self::Set, Value::Set(items)) => {
                items.iter().enumerate().try_for_each(|(at, item)| visit(at, Item::Value(item)))
            }
            _ => None,
        }
    }
}

pub(crate) fn assemble(container: Container, items: impl Iterator<Item = Value>) -> Value {
    match container {
        Container::Tuple => Value::Tuple(items.collect()),
        Container::Set => Value::Set(items.collect()),
        Container::Str => Value::Str(
            items.filter_map(|code| char::from_u32(code.as_int()? as u32)).collect::<String>().into(),
        ),
    }
}
