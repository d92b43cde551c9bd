//! Parameters that take only a few of the numbers in their ranges, as one that holds the last move often does.
//! Those are numbered, or else their ranges are drawn tight, so that an array has no cells for the others.

use grundy_core::Value;

use crate::shape::Shape;

const MOST_NUMBERS: usize = 64;
/// Generated code has a table with a word for each number in the range.
const WIDEST_RANGE: u64 = 1 << 16;
/// It has been seen to take all its numbers once it has changed so many times for each, with none new.
const CHANGES_EACH: usize = 6;
/// After so many layouts, play has met far more positions than were absorbed, and those would have to be dropped.
const EARLY_LAYOUTS: u32 = 2;

/// What is known of one parameter.
#[derive(Debug, Default)]
struct Numbers {
    /// In order. With more than it may have, it is known no further.
    seen: Vec<i64>,
    last: i64,
    changes: usize,
    is_laid_out: bool,
    /// It has taken a new number after all. Each such miss costs a new layout.
    has_missed: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Choices {
    parameters: Vec<Numbers>,
    layouts: u32,
}

impl Choices {
    pub(crate) fn absorb(&mut self, position: &Value, parameters: usize) {
        let Value::Tuple(items) = position else { return };
        if parameters == 1 && position.as_record().is_none() {
            return;
        }
        self.parameters.resize_with(items.len().max(self.parameters.len()), Numbers::default);
        for (numbers, item) in self.parameters.iter_mut().zip(items.iter()) {
            let (&Value::Int(n), ..=MOST_NUMBERS) = (item, numbers.seen.len()) else { continue };
            numbers.changes += usize::from(std::mem::replace(&mut numbers.last, n) != n);
            if let Err(at) = numbers.seen.binary_search(&n) {
                numbers.seen.insert(at, n);
                numbers.changes = 0;
                numbers.has_missed |= numbers.is_laid_out;
            }
        }
    }

    /// Whether some parameter is going round its numbers again, but not yet for long enough to be narrowed.
    pub(crate) fn are_pending(&self) -> bool {
        let is_pending = |Numbers { seen, changes, has_missed, .. }: &Numbers| {
            !has_missed && seen.len() <= MOST_NUMBERS && (1..CHANGES_EACH * seen.len()).contains(changes)
        };
        self.layouts < EARLY_LAYOUTS && self.parameters.iter().any(is_pending)
    }

    /// `shape`, which holds all that has been absorbed, with those parameters narrowed to their numbers.
    pub(crate) fn narrowed(&mut self, mut shape: Shape) -> Shape {
        self.layouts += 1;
        let Shape::Row(_, shapes) = &mut shape else { return shape };
        for (shape, numbers) in shapes.iter_mut().zip(&mut self.parameters) {
            let (&Shape::Int { .. }, &[least, .., greatest]) = (&*shape, &numbers.seen[..]) else { continue };
            let (count, range) = (numbers.seen.len(), greatest.abs_diff(least));
            let is_late = self.layouts > EARLY_LAYOUTS && !numbers.is_laid_out;
            if is_late
                || numbers.has_missed
                || count > MOST_NUMBERS
                || range >= WIDEST_RANGE
                || numbers.changes < CHANGES_EACH * count
            {
                continue;
            }
            let narrow = if range >= 2 * count as u64 {
                Shape::Words(numbers.seen.iter().map(|&n| n.into()).collect())
            } else {
                Shape::Int { low: least, high: greatest }
            };
            numbers.is_laid_out = std::mem::replace(shape, narrow) != *shape;
        }
        shape
    }
}
