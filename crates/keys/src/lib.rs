//! Positions as keys. Nothing declares a position's type, so its layout is learned, and widened on a miss.

mod choices;
mod derived;
mod field;
mod layout;
pub mod limbs;
mod pool;
mod ranking;
mod rekey;
mod roster;
mod row;
mod shape;
mod subsequence;
mod tape;
mod trends;

use std::fmt;

use choices::Choices;
use derived::Relations;
pub use derived::{Formula, Term};
pub use field::{Field, Form};
use grundy_core::Value;
use layout::EXACT_UP_TO;
pub use layout::{Layout, Scheme};
pub use pool::{Pool, Sort, Words};
pub use ranking::Ranking;
pub use rekey::Rekeying;
use roster::Census;
pub use roster::Roster;
pub use shape::{Container, HIGHEST_BIT};
use shape::{Growth, Shape};
pub use subsequence::Subsequences;
use subsequence::Wholes;
pub use tape::{LIMB_COUNT_BITS, WIDE_BITS, length_bits};
use trends::Trends;

/// Two sizes are near if they differ by one part in so many.
const NEAR_SIZES: u64 = 256;
const MOST_SPARE_BITS: u32 = 7;

/// Switches for tests and measurements. None changes what a key stands for.
#[derive(Clone, Copy, Debug)]
pub struct KeyOptions {
    /// Positions are packed into words, rather than numbered whole.
    pub packed: bool,
    /// Sorted tuples are numbered by rank, without gaps.
    pub ranked: bool,
    /// Sets of a few things that are alike are masks over a [`Roster`], and a parameter with a few numbers is an
    /// index among them.
    pub rostered: bool,
    /// A parameter that follows from the others takes no digit, and one that goes one way leads.
    pub arranged: bool,
    /// A tuple or string that only loses items is a mask of those that are left.
    pub subsequences: bool,
}

impl Default for KeyOptions {
    fn default() -> Self {
        Self { packed: true, ranked: true, rostered: true, arranged: true, subsequences: true }
    }
}

/// Learns the shape of positions, and lays keys out for it.
#[derive(Debug)]
pub struct Codec {
    /// All that has been seen. It runs ahead of `layout` until [`repack`](Self::repack).
    shape: Shape,
    parameters: usize,
    landmark: i64,
    total: i64,
    sizes: Vec<i64>,
    spare_bits: u32,
    ranked: bool,
    census: Option<(Census, Choices)>,
    habits: Option<(Relations, Trends)>,
    wholes: Option<Wholes>,
    /// How positions are packed just now.
    pub layout: Layout,
}

impl Codec {
    /// A codec for positions of so many parameters, which has seen none.
    pub fn new(parameters: usize, options: KeyOptions) -> Self {
        let shape = if options.packed { Shape::Nothing } else { Shape::Any };
        let layout = Layout::new(&shape, false, None, |_| {});
        let census = options.rostered.then(Default::default);
        Self {
            shape,
            parameters,
            landmark: 0,
            total: 0,
            sizes: Vec::new(),
            spare_bits: 0,
            ranked: options.ranked,
            census,
            habits: options.arranged.then(Default::default),
            wholes: options.subsequences.then(Default::default),
            layout,
        }
    }

    /// Notes the sizes that the rules name, such as the lengths of their tables.
    pub fn expect_sizes(&mut self, mut sizes: Vec<i64>) {
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        // One just short of another is most likely where a loop up to that left its variable.
        sizes.dedup_by(|size, larger| larger.abs_diff(*size) <= larger.unsigned_abs() / NEAR_SIZES);
        sizes.reverse();
        self.sizes = sizes;
    }

    /// Whether no position has been seen.
    pub fn is_blank(&self) -> bool {
        self.shape == Shape::Nothing
    }

    /// Notes a position that a search starts from.
    pub fn absorb_root(&mut self, value: &Value, generous: bool) {
        fn largest(value: &Value) -> i64 {
            value.items().map_or_else(|| value.as_int(), |items| items.iter().map(largest).max()).unwrap_or(0)
        }
        fn total(value: &Value) -> i64 {
            let parts = value.items().unwrap_or_default().iter().map(total);
            parts.fold(value.as_int().unwrap_or(0).max(0), i64::saturating_add)
        }
        self.landmark = self.landmark.max(largest(value));
        self.total = self.total.max(total(value));
        self.count(value);
        // Roots that grow are likely to go on growing, so the largest so far is no bound on them.
        self.shape.absorb_position(value, self.parameters, Growth { generous, ..Growth::EXACT });
    }

    /// Notes a position that a move leads to.
    pub fn absorb(&mut self, value: &Value) {
        self.count(value);
        let Self { landmark, total, ref sizes, spare_bits, .. } = *self;
        let growth = Growth { generous: true, landmark, total, sizes, spare_bits };
        self.shape.absorb_position(value, self.parameters, growth);
    }

    /// The same, for a move `from` a known position.
    pub fn absorb_move(&mut self, from: &Value, to: &Value) {
        self.absorb(to);
        if let Some((_, trends)) = &mut self.habits {
            trends.absorb(from, to);
        }
    }

    fn count(&mut self, position: &Value) {
        if let Some(wholes) = &mut self.wholes {
            wholes.absorb(position, self.parameters);
        }
        if let Some((relations, _)) = &mut self.habits {
            relations.absorb(position);
        }
        if let Some((census, choices)) = &mut self.census {
            census.absorb(position);
            choices.absorb(position, self.parameters);
        }
    }

    /// The keys of all that has been noted, if a longer look at play may well draw them tighter.
    pub fn loose_keys(&self) -> Option<u64> {
        self.census.as_ref().filter(|(_, choices)| choices.are_pending())?;
        Some(Layout::new(&self.shape, self.ranked, None, |_| {}).field.size)
    }

    /// Lays keys out for all that has been noted, and returns the layout of those given before.
    pub fn repack(&mut self) -> Layout {
        // Keys that can make no array lose little by being loose, and each layout has the table to carry over.
        if self.layout.field.size > EXACT_UP_TO {
            self.spare_bits = MOST_SPARE_BITS.min(2 * self.spare_bits + 1);
        }
        let (shape, roster) = match &mut self.census {
            Some((census, choices)) => {
                let narrowed = choices.narrowed(self.shape.clone());
                let listed = census.without_gaps(narrowed.clone());
                census.roster(&listed).map_or((narrowed, None), |roster| (listed, Some(roster)))
            }
            None => (self.shape.clone(), None),
        };
        let refine = |field: &mut Field| {
            if let Some(wholes) = &self.wholes {
                wholes.apply(field, self.parameters);
            }
            if let Some((relations, trends)) = &mut self.habits {
                relations.derive(field);
                trends.apply(field);
            }
        };
        std::mem::replace(&mut self.layout, Layout::new(&shape, self.ranked, roster.as_ref(), refine))
    }
}

impl fmt::Display for Codec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, ", self.shape)?;
        if self.layout.field.has(|form| matches!(form, Form::Ranked(_))) {
            f.write_str("sorted and ranked, ")?;
        }
        if self.layout.field.has(|form| matches!(form, Form::Subsequence(_))) {
            f.write_str("as a mask of the items that are left, ")?;
        }
        if let Some(roster) = self.layout.field.roster() {
            write!(f, "as masks over {} members, ", roster.members().len())?;
        }
        if self.layout.field.derived().is_some() {
            f.write_str("of which one follows from the others, ")?;
        }
        self.layout.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use grundy_core::{Limits, WideKey};

    use super::*;

    /// Values drawn with the same `kind` are alike in structure, as the positions of one game are.
    fn random_value(kind: &mut Rng, random: &mut Rng, depth: u32) -> Value {
        let (most, fixed, inner) = (kind.usize(..12), kind.bool(), kind.u64(..));
        let length = if fixed { most } else { random.usize(..=most) };
        let choice = if random.u32(..300) == 0 { random.u32(..8) } else { kind.u32(..8) };
        if inner % 5 == 0 && random.u32(..4) == 0 {
            return Value::None;
        }
        let mut items = |alike: bool| -> Vec<Value> {
            let kind = |at| Rng::with_seed(if alike { inner } else { inner ^ at as u64 });
            (0..length.min(12 >> depth)).map(|at| random_value(&mut kind(at), random, depth + 1)).collect()
        };
        match choice {
            0 if depth < 3 => Value::tuple(items(true)),
            1 if depth < 3 => Value::tuple(items(false)),
            2 if depth < 3 => Value::set(items(true)),
            7 if depth < 3 => {
                Value::set((0..length).map(|_| Value::tuple([0; 2].map(|_| random.i64(0..=most as i64)))))
            }
            6 if depth < 2 => {
                let mut piles: Vec<i64> = (0..length).map(|_| random.i64(-1..20)).collect();
                piles.sort_unstable_by_key(|&pile| if inner % 2 == 0 { pile } else { -pile });
                Value::tuple(piles)
            }
            3 => Value::Bool(random.bool()),
            4 => Value::from(
                &*(0..4 * length).map(|_| ['a', 'b', '棋'][random.usize(..3)]).collect::<String>(),
            ),
            5 if fixed => Value::from(num_bigint::BigInt::from(random.i8(..)) << random.u32(..200)),
            5 => Value::Int(random.i64(..) >> (5 * most)),
            _ => Value::Int(random.i64(..=0).rem_euclid(1 + 6 * most as i64)),
        }
    }

    #[test]
    fn numbers_that_keep_doubling_need_few_layouts() {
        let (mut codec, limits, mut layouts) = (Codec::new(2, KeyOptions::default()), Limits::default(), 0);
        codec.absorb_root(&Value::tuple([1, 1]), false);
        for position in (20..50).map(|bits| Value::tuple([1_i64 << bits, 3 << bits])) {
            if codec.layout.key::<WideKey>(&position, &limits).unwrap().is_none() {
                codec.absorb(&position);
                codec.repack();
                layouts += 1;
            }
        }
        assert!((2..10).contains(&layouts), "{layouts}");
    }

    #[test]
    fn every_value_seen_has_a_key_of_its_own_in_each_later_layout() {
        let (limits, mut schemes, mut recoded, mut rostered) = (Limits::default(), [0; 3], 0, 0);
        for seed in 0..1500 {
            let mut random = Rng::with_seed(seed);
            let values: Vec<Value> =
                (0..20).map(|_| random_value(&mut Rng::with_seed(seed), &mut random, 0)).collect();
            let mut codec = Codec::new(1 + seed as usize % 2, KeyOptions::default());
            let key_of = |layout: &mut Layout, value| layout.key::<WideKey>(value, &limits).unwrap().unwrap();
            values[..5].iter().for_each(|value| codec.absorb_root(value, false));
            codec.repack();
            values[5..].iter().for_each(|value| codec.absorb(value));
            let mut old = codec.repack();
            let before = Vec::from_iter(values[..5].iter().map(|value| key_of(&mut old, value)));
            let is_direct = codec.layout.scheme == Scheme::Word && old.scheme == Scheme::Word;
            recoded +=
                u32::from(is_direct && codec.layout.field.recode(&old.field, before[0] as u64).is_some());
            let mut rekeying = Rekeying::new(old, &codec.layout);
            for (at, value) in values.iter().enumerate() {
                let key = key_of(&mut codec.layout, value);
                assert_eq!(codec.layout.value(key), *value, "{codec}");
                assert!(key < codec.layout.keys().bound(), "{codec}");
                if let Some(&before) = before.get(at) {
                    assert_eq!(rekeying.key(&mut codec.layout, before, &limits), Ok(Some(key)), "{codec}");
                }
            }
            schemes[codec.layout.scheme as usize] += 1;
            rostered += u32::from(codec.layout.field.roster().is_some());
        }
        assert!(schemes.iter().all(|&count| count > 30) && recoded > 20, "{schemes:?}, {recoded}");
        assert!(rostered > 20, "{rostered}");
    }

    #[test]
    fn every_key_of_a_box_is_carried_to_that_of_its_position() {
        let (limits, mut random) = (Limits::default(), Rng::with_seed(0));
        for _ in 0..300 {
            let mut codec = Codec::new(3, KeyOptions::default());
            let mut absorb = |codec: &mut Codec, most: [i64; 4]| {
                let [a, b, c, d] = most.map(|most| Value::Int(random.i64(-most..=most)));
                codec.absorb_root(&Value::tuple([a, Value::tuple([b, c]), d]), false);
                codec.repack()
            };
            (0..3).for_each(|_| drop(absorb(&mut codec, [3, 2, 2, 1])));
            let old = absorb(&mut codec, [5, 3, 2, 1]);
            let positions = Vec::from_iter((0..old.field.size).map(|key| old.value(key)));
            let mut rekeying = Rekeying::new(old, &codec.layout);
            for (key, position) in (0_u64..).zip(&positions) {
                let carried = rekeying.key::<u64>(&mut codec.layout, key, &limits);
                assert_eq!(carried, codec.layout.key(position, &limits), "{position} in {codec}");
            }
        }
    }
}
