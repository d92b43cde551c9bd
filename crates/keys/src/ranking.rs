//! Sorted tuples, numbered without gaps by the combinatorial number system.
//!
//! Twelve sorted piles of 0 to 12 stones are 2.7 million of the 2·10^13 tuples in their box. Numbered by
//! rank they fill an array, and taking stones always lowers the number.

use grundy_core::{Keys, Value};

/// Past these, the table of weights would not stay in the cache.
const LONGEST: usize = 64;
const MOST_DIGITS: u64 = 1 << 10;

/// The orders that some tuples of integers are all in. Equal neighbours are in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    rising: bool,
    falling: bool,
}

impl Order {
    pub const EITHER: Self = Self { rising: true, falling: true };

    /// Those of the orders that `value` is in too, if any.
    pub fn shared_with(self, value: &Value) -> Option<Self> {
        let Value::Tuple(items) = value else { return None };
        let numbers = || items.iter().map(|item| if let Value::Int(n) = item { Some(n) } else { None });
        let rising = self.rising && numbers().is_sorted();
        let falling = self.falling && numbers().rev().is_sorted();
        ((rising || falling) && numbers().all(|n| n.is_some())).then_some(Self { rising, falling })
    }
}

/// An item's *place* counts from the greatest item. Its *digit* is what it is above [`zero`](Self::zero).
/// The rank is the sum of a weight for each place and digit.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The greatest item comes first.
    pub is_falling: bool,
    /// Tuples have just `longest` items. Otherwise they have up to that many, and those missing are digit 0.
    pub is_fixed: bool,
    /// The most items.
    pub longest: usize,
    /// The least that an item may be.
    pub low: i64,
    /// The most that an item may be.
    pub high: i64,
    /// For each place and digit, the tuples that agree before the place and are less there. A place has
    /// [`stride`](Self::stride) entries, and the spare ones are above every rank.
    pub weights: Vec<u64>,
    /// Ranks are below this.
    pub size: u64,
}

impl Ranking {
    /// The ranking of tuples with these lengths and items, if their ranks fit a key.
    pub fn new(order: Order, (shortest, longest): (usize, usize), (low, high): (i64, i64)) -> Option<Self> {
        let is_fixed = shortest == longest;
        let digits = high.abs_diff(low).checked_add(2 - u64::from(is_fixed))?;
        if longest > LONGEST || digits > MOST_DIGITS || low == i64::MIN {
            return None;
        }
        let (digits, stride) = (digits as usize, digits.next_power_of_two() as usize);
        let mut weights = vec![Keys::LIMIT; longest * stride];
        // How many ways the places that are left can be filled with digits below each one.
        let mut ways = vec![1_u64; digits + 1];
        for row in weights.chunks_mut(stride).rev() {
            ways[0] = 0;
            (1..=digits).for_each(|digit| ways[digit] = ways[digit].saturating_add(ways[digit - 1]));
            row[..digits].copy_from_slice(&ways[..digits]);
        }
        let size = Some(ways[digits]).filter(|&size| size <= Keys::LIMIT)?;
        Some(Self { is_falling: order.falling, is_fixed, longest, low, high, weights, size })
    }

    /// The fewest items.
    pub fn shortest(&self) -> usize {
        if self.is_fixed { self.longest } else { 0 }
    }

    /// The number whose digit is 0.
    pub fn zero(&self) -> i64 {
        self.low - i64::from(!self.is_fixed)
    }

    /// A power of two, so that a digit is found by halving.
    pub fn stride(&self) -> usize {
        (self.high.abs_diff(self.zero()) as usize + 1).next_power_of_two()
    }

    /// The rank of `value`, if it is one of these tuples.
    pub fn rank(&self, value: &Value) -> Option<u64> {
        let Value::Tuple(items) = value else { return None };
        self.rank_of(items, Value::as_int)
    }

    /// The same, for a tuple of `items`, of which `number` reads those that are integers.
    #[inline(always)]
    pub fn rank_of<T>(&self, items: &[T], number: impl Fn(&T) -> Option<i64>) -> Option<u64> {
        (self.shortest()..=self.longest).contains(&items.len()).then_some(())?;
        let (stride, zero) = (self.stride(), self.zero());
        let (mut rank, mut above) = (0, self.high);
        for place in 0..items.len() {
            let item = &items[if self.is_falling { place } else { items.len() - 1 - place }];
            above = number(item).filter(|n| (self.low..=above).contains(n))?;
            rank += self.weights[place * stride + above.abs_diff(zero) as usize];
        }
        Some(rank)
    }

    /// The tuple that has `rank`.
    pub fn unrank(&self, mut rank: u64) -> Value {
        let numbers = self.weights.chunks(self.stride()).map(|weights| {
            let digit = weights.partition_point(|&weight| weight <= rank) - 1;
            rank -= weights[digit];
            self.zero() + digit as i64
        });
        let mut items: Vec<Value> = numbers.take_while(|&n| n >= self.low).map(Value::Int).collect();
        if !self.is_falling {
            items.reverse();
        }
        Value::tuple(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_number_the_sorted_tuples_without_gaps() {
        // C(4 + 5, 4) tuples of four items from six, and C(4 + 6, 4) of up to four.
        for (shortest, size) in [(4, 126), (0, 210)] {
            for falling in [false, true] {
                let order = Order { rising: !falling, falling };
                let ranking = Ranking::new(order, (shortest, 4), (-2, 3)).unwrap();
                assert_eq!(ranking.size, size);
                for rank in 0..size {
                    let tuple = ranking.unrank(rank);
                    assert_eq!(order.shared_with(&tuple), Some(order), "{tuple}");
                    assert_eq!(ranking.rank(&tuple), Some(rank), "{tuple}");
                }
                assert_eq!(ranking.rank(&Value::tuple([0, 2, 1, 3])), None);
                assert_eq!(ranking.rank(&Value::tuple([4; 4])), None);
            }
        }
    }
}
