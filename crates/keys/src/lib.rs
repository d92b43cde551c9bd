//! Positions as keys. Nothing declares a position's type, so its layout is learned, and widened on a miss.

mod field;
pub mod limbs;
mod ranking;
mod shape;

use std::fmt;
use std::rc::Rc;

use field::Packing;
pub use field::{Field, Form, LENGTH_BYTES};
use grundy_core::{Interner, Key, Keys, Limits, Move, Moves, Step, Stop, Target, Value};
use hashbrown::HashMap;
pub use ranking::Ranking;
pub use shape::{Container, HIGHEST_BIT};
use shape::{Growth, Shape};

/// Switches for tests and measurements. None changes what a key stands for.
#[derive(Clone, Copy, Debug)]
pub struct KeyOptions {
    /// Positions are packed into words, rather than numbered whole.
    pub packed: bool,
    /// Sorted tuples are numbered by rank, without gaps.
    pub ranked: bool,
}

/// Up to this many keys, a table may become an array, and unused codes would waste its memory.
const EXACT_UP_TO: u64 = 1 << 34;

/// Serial numbers for the values that no layout fits.
#[derive(Debug, Default)]
pub struct Pool {
    values: Vec<Value>,
    numbers: HashMap<Value, u64>,
}

impl Pool {
    /// The number of `value`, which is the next if it is new.
    pub fn number(&mut self, value: &Value) -> u64 {
        if let Some(&number) = self.numbers.get(value) {
            return number;
        }
        *self.numbers.entry(value.clone()).or_insert_with(|| {
            self.values.push(value.clone());
            self.values.len() as u64 - 1
        })
    }

    /// The value that has `number`.
    pub fn value(&self, number: u64) -> &Value {
        &self.values[number as usize]
    }
}

/// Turns positions into keys and back. A position too wide for a key gets a serial number.
#[derive(Debug)]
pub struct Codec {
    /// All that has been seen. It runs ahead of `layout` until [`repack`](Self::repack).
    shape: Shape,
    parameters: usize,
    landmark: i64,
    ranked: bool,
    /// How positions are packed just now.
    pub layout: Rc<Field>,
    /// The parts of positions that are numbered whole.
    pub pool: Pool,
    /// The positions that are too wide for a key.
    pub streams: Interner,
    /// Scratch space.
    parts: Vec<Key>,
}

impl Codec {
    /// A codec for positions of so many parameters, which has seen none.
    pub fn new(parameters: usize, options: KeyOptions) -> Self {
        let shape = if options.packed { Shape::Nothing } else { Shape::Any };
        let layout = Field::new(&shape, Packing { rounded: false, ranked: false }).into();
        Self {
            shape,
            parameters,
            landmark: 0,
            ranked: options.ranked,
            layout,
            pool: Pool::default(),
            streams: Interner::default(),
            parts: Vec::new(),
        }
    }

    /// Whether no position has been seen.
    pub fn is_blank(&self) -> bool {
        self.shape == Shape::Nothing
    }

    /// Whether a key is the position's code itself.
    pub fn is_direct(&self) -> bool {
        self.layout.size <= Keys::LIMIT
    }

    /// The keys that it may give.
    pub fn keys(&self) -> Keys {
        match self.layout.form {
            Form::Any => Keys::Serial,
            _ if self.is_direct() => Keys::Grid(self.layout.radices()),
            _ => Keys::Serial,
        }
    }

    /// Notes a position that a search starts from.
    pub fn absorb_root(&mut self, value: &Value, generous: bool) {
        fn largest(value: &Value) -> i64 {
            value.items().map_or_else(|| value.as_int(), |items| items.iter().map(largest).max()).unwrap_or(0)
        }
        self.landmark = self.landmark.max(largest(value));
        // Roots that grow are likely to go on growing, so the largest so far is no bound on them.
        self.shape.absorb_position(value, self.parameters, Growth { generous, landmark: 0 });
    }

    /// Notes a position that a move leads to.
    pub fn absorb(&mut self, value: &Value) {
        self.shape.absorb_position(
            value,
            self.parameters,
            Growth { generous: true, landmark: self.landmark },
        );
    }

    /// Lays keys out for all that has been noted, which voids those given before.
    pub fn repack(&mut self) {
        let [exact, rounded] =
            [false, true].map(|rounded| Field::new(&self.shape, Packing { rounded, ranked: self.ranked }));
        let keeps_exact =
            exact.size <= EXACT_UP_TO || (exact.size <= Keys::LIMIT && rounded.size > Keys::LIMIT);
        self.layout = if keeps_exact { exact } else { rounded }.into();
        self.pool = Pool::default();
        self.streams = Interner::default();
    }

    /// The key of `value`, if it fits the layout.
    pub fn key(&mut self, value: &Value, limits: &Limits) -> Result<Option<Key>, Stop> {
        if self.is_direct() {
            return Ok(self.layout.code(value, &mut self.pool));
        }
        let mut stream = Vec::with_capacity(64);
        if self.layout.write(value, &mut self.pool, &mut stream).is_none() {
            return Ok(None);
        }
        stream.resize(stream.len().next_multiple_of(8), 0);
        let words: Vec<u64> = stream.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect();
        self.streams.intern(&words, limits).map(Some)
    }

    /// Appends `chosen` to `moves` and says so, unless it does not fit the layout.
    pub fn push(&mut self, chosen: &Move, moves: &mut Moves, limits: &Limits) -> Result<bool, Stop> {
        let mut parts = std::mem::take(&mut self.parts);
        parts.clear();
        for part in chosen.to.parts() {
            let Some(key) = self.key(part, limits)? else { return Ok(false) };
            parts.push(key);
        }
        moves.push_step(match chosen.to {
            Target::Turn(_) => Step::Turn { gain: chosen.gain, parts: &parts },
            Target::Again(_) => Step::Again { gain: chosen.gain, to: parts[0] },
            Target::End(outcome) => Step::End(outcome),
        });
        self.parts = parts;
        Ok(true)
    }

    /// The position that has `key`.
    pub fn value(&self, key: Key) -> Value {
        if self.is_direct() {
            return self.layout.value(key, &self.pool);
        }
        self.layout.read(&mut self.streams.get(key).iter().flat_map(|word| word.to_le_bytes()), &self.pool)
    }
}

impl fmt::Display for Codec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}, ", self.shape, if self.layout.has_ranks() { ", sorted and ranked" } else { "" })?;
        if self.is_direct() {
            write!(f, "in {} bits", self.layout.bits())
        } else {
            f.write_str("too wide for a word, so packed into bytes and numbered")
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Values drawn with the same `kind` are alike in structure, as the positions of one game are.
    fn random_value(kind: &mut Rng, random: &mut Rng, depth: u32) -> Value {
        let (most, fixed, inner) = (kind.usize(..12), kind.bool(), kind.u64(..));
        let length = if fixed { most } else { random.usize(..=most) };
        let choice = if random.u32(..300) == 0 { random.u32(..8) } else { kind.u32(..8) };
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
    fn every_value_seen_has_a_key_of_its_own() {
        let limits = Limits::default();
        for seed in 0..1500 {
            let mut random = Rng::with_seed(seed);
            let values: Vec<Value> =
                (0..20).map(|_| random_value(&mut Rng::with_seed(seed), &mut random, 0)).collect();
            let mut codec = Codec::new(1 + seed as usize % 2, KeyOptions { packed: true, ranked: true });
            values[..5].iter().for_each(|value| codec.absorb_root(value, false));
            values[5..].iter().for_each(|value| codec.absorb(value));
            codec.repack();
            for value in &values {
                let key =
                    codec.key(value, &limits).unwrap().unwrap_or_else(|| panic!("{value} misses {codec}"));
                assert_eq!(codec.value(key), *value, "{codec}");
                assert!(!codec.is_direct() || key < codec.layout.size, "{codec}");
            }
        }
    }
}
