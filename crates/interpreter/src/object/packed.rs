//! Long lists of numbers, and tables of them, kept as words rather than as objects. Compiled code reads those in place.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use grundy_core::{Array, Limits, Stop};

use super::{List, Object};

/// A row up to this long is opened as objects, and a longer one shares the words of its table.
const LONGEST_UNPACKED: usize = 256;

/// The items of a packed list.
#[derive(Debug)]
pub enum Packed {
    /// They are numbers.
    Numbers(Numbers),
    /// They are lists of numbers.
    Rows(Rows),
}

impl Packed {
    /// A list with fewer items, those of its rows included, is not worth packing.
    pub const LEAST: usize = 1 << 14;

    /// All its numbers, row after row.
    pub fn numbers(&self) -> &Numbers {
        match self {
            Self::Numbers(numbers) | Self::Rows(Rows { numbers, .. }) => numbers,
        }
    }

    /// The rows that are lists of their own, which its numbers no longer speak for.
    pub fn opened(&self) -> impl Iterator<Item = &Object> {
        let rows = if let Self::Rows(rows) = self { &rows.opened[..] } else { &[] };
        rows.iter().filter_map(OnceCell::get).map(|row| &**row)
    }

    pub(super) fn length(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.span.len(),
            Self::Rows(rows) => rows.opened.len(),
        }
    }

    pub(super) fn get(&self, index: usize) -> Option<Object> {
        match self {
            Self::Numbers(numbers) => numbers.get(index),
            Self::Rows(rows) => (index < self.length()).then(|| rows.open(index)),
        }
    }

    /// Whether no program could tell one from the other.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let are_alike = self.numbers().are_bools == other.numbers().are_bools;
        match (self, other) {
            (Self::Numbers(a), Self::Numbers(b)) => are_alike && a.words() == b.words(),
            (Self::Rows(a), Self::Rows(b)) => {
                let is_same_row = |rows| match rows {
                    (Row::Packed(a), Row::Packed(b)) => a == b && (are_alike || a.is_empty()),
                    (Row::Opened(a), Row::Opened(b)) => super::identical(a, b),
                    _ => false,
                };
                self.length() == other.length() && a.iter().zip(b.iter()).all(is_same_row)
            }
            _ => false,
        }
    }
}

/// Integers that fit a word, or bools.
#[derive(Debug)]
pub struct Numbers {
    /// The rows of a table share these with it.
    array: Arc<Array<u64>>,
    span: Range<usize>,
    are_bools: bool,
}

impl Numbers {
    /// So many words after the last number can be read.
    pub const SLACK: usize = 16;

    /// So many zeros, or as many times `False`.
    pub fn zeroed(length: usize, are_bools: bool, limits: &Limits) -> Result<Self, Stop> {
        let array = Array::zeroed(length.saturating_add(Self::SLACK), limits)?.into();
        Ok(Self { array, span: 0..length, are_bools })
    }

    /// The word of `object`, and whether it is a bool, if it is a number.
    pub fn word_of(object: &Object) -> Option<(u64, bool)> {
        match *object {
            Object::Int(n) => Some((n as u64, false)),
            Object::Bool(truth) => Some((truth.get().into(), true)),
            _ => None,
        }
    }

    /// Whether they are bools.
    pub fn are_bools(&self) -> bool {
        self.are_bools
    }

    /// A word for each.
    pub fn words(&self) -> &[u64] {
        &self.array[self.span.clone()]
    }

    /// The words, unless something shares them.
    pub fn words_mut(&mut self) -> Option<&mut [u64]> {
        Arc::get_mut(&mut self.array).map(|array| &mut array[self.span.clone()])
    }

    /// The memory that the words lie in. They do not change while it is held.
    pub fn share(&self) -> Arc<Array<u64>> {
        self.array.clone()
    }

    /// The one at `index`, if there is one.
    pub fn get(&self, index: usize) -> Option<Object> {
        self.words().get(index).map(|&word| self.object(word))
    }

    fn object(&self, word: u64) -> Object {
        if self.are_bools { (word != 0).into() } else { Object::Int(word as i64) }
    }

    /// Stores `object`, if it is of their kind and nothing shares them.
    pub(super) fn set(&mut self, index: usize, object: &Object) -> Option<()> {
        let (word, _) = Self::word_of(object).filter(|&(_, is_bool)| is_bool == self.are_bools)?;
        self.words_mut()?[index] = word;
        Some(())
    }
}

/// The rows of a table. Nothing else holds one until it is *opened*, which makes it a list of its own.
#[derive(Debug)]
pub struct Rows {
    numbers: Numbers,
    /// Row `i` has the numbers from `starts[i]` up to `starts[i + 1]`.
    starts: Vec<u32>,
    /// Boxed, so that the many that stay closed take a word each.
    opened: Vec<OnceCell<Box<Object>>>,
    table: Weak<List>,
}

/// A row of a table.
#[derive(Clone, Copy, Debug)]
pub enum Row<'r> {
    /// The words of its numbers.
    Packed(&'r [u64]),
    /// The list that it has become.
    Opened(&'r Object),
}

impl Rows {
    /// No rows yet for `table`, but room for so many `rows`, which have so many `numbers` in all.
    pub fn with_room(
        table: &Rc<List>,
        (rows, numbers): (usize, u32),
        are_bools: bool,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let numbers = Numbers { span: 0..0, ..Numbers::zeroed(numbers as usize, are_bools, limits)? };
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Ok(Self { numbers, starts, opened: Vec::with_capacity(rows), table: Rc::downgrade(table) })
    }

    /// Adds a row, for which there must be room.
    #[inline]
    pub fn push(&mut self, row: Row) {
        match row {
            Row::Packed(words) => {
                let Numbers { array, span, .. } = &mut self.numbers;
                if !words.is_empty() {
                    let array = Arc::get_mut(array).expect("no row is opened before the last is added");
                    array[span.end..][..words.len()].copy_from_slice(words);
                }
                span.end += words.len();
                self.opened.push(OnceCell::new());
            }
            Row::Opened(list) => self.opened.push(Box::new(list.clone()).into()),
        }
        self.starts.push(self.numbers.span.end as u32);
    }

    /// Makes the row at `index` the same list as that at `original`.
    pub fn repeat(&mut self, index: usize, original: usize) {
        self.opened[index] = Box::new(self.open(original)).into();
    }

    /// The rows, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        let words = self.numbers.words();
        self.opened.iter().zip(self.starts.windows(2)).map(|(opened, ends)| match opened.get() {
            Some(list) => Row::Opened(list),
            None => Row::Packed(&words[ends[0] as usize..ends[1] as usize]),
        })
    }

    fn open(&self, index: usize) -> Object {
        let row = self.opened[index].get_or_init(|| {
            let span = self.starts[index] as usize..self.starts[index + 1] as usize;
            let numbers = Numbers { array: self.numbers.share(), span, are_bools: self.numbers.are_bools };
            let row = if numbers.span.len() > LONGEST_UNPACKED {
                List::from(Packed::Numbers(numbers))
            } else {
                List::new(numbers.words().iter().map(|&word| numbers.object(word)).collect())
            };
            Object::List(row.in_table(self.table.clone()).into()).into()
        });
        Object::clone(row)
    }
}
