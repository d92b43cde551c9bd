//! One way of packing positions into keys.

use std::fmt;
use std::sync::Arc;

use grundy_core::{Keys, Limits, Move, Moves, SharedInterner, Step, Stop, Target, Value, WideKey, Width};
use smallvec::SmallVec;

use crate::field::{Item, Packing};
use crate::shape::Shape;
use crate::{Field, Form, Pool, Roster, WIDE_BITS};

/// Up to this many keys, a table may become an array, and unused codes would waste its memory.
pub(crate) const EXACT_UP_TO: u64 = 1 << 34;

/// What a key is, from the fastest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scheme {
    /// The position's code.
    Word,
    /// The position's tape, in a [`WideKey`].
    TwoWords,
    /// The serial number of the position's tape.
    Stream,
}

impl Scheme {
    fn of(field: &Field) -> Self {
        if field.size <= Keys::LIMIT {
            Self::Word
        } else if field.most_bits().is_some_and(|bits| bits <= WIDE_BITS.into()) {
            Self::TwoWords
        } else {
            Self::Stream
        }
    }
}

/// A field for the whole position, with what has been numbered under it.
#[derive(Debug)]
pub struct Layout {
    /// The whole position.
    pub field: Field,
    /// What a key is.
    pub scheme: Scheme,
    /// The parts of positions that are numbered whole.
    pub pool: Pool,
    /// The positions that are too wide for a key. Other threads number them too.
    streams: Arc<SharedInterner>,
}

impl Layout {
    /// `refine` may change the field that has no unused codes, so long as every value that was seen still fits.
    pub(crate) fn new(
        shape: &Shape,
        ranked: bool,
        roster: Option<&Roster>,
        refine: impl FnOnce(&mut Field),
    ) -> Self {
        let [mut exact, rounded] =
            [false, true].map(|rounded| Field::new(shape, Packing { rounded, ranked, roster }));
        refine(&mut exact);
        let keeps_exact = exact.size <= EXACT_UP_TO || Scheme::of(&exact) < Scheme::of(&rounded);
        let field = if keeps_exact { exact } else { rounded };
        Self { scheme: Scheme::of(&field), field, pool: Pool::default(), streams: Arc::default() }
    }

    /// The keys that it may give.
    pub fn keys(&self) -> Keys {
        match (self.scheme, &self.field.form) {
            (Scheme::Stream, _) | (_, Form::Tree | Form::Any) => Keys::Serial,
            (Scheme::Word, _) => Keys::Grid(self.field.radices()),
            (Scheme::TwoWords, _) => Keys::of_bits(self.field.most_bits().expect("it fits two words") as u32),
        }
    }

    /// What numbers its positions, if their keys are such numbers.
    pub fn numbering(&self) -> Option<Arc<SharedInterner>> {
        (self.scheme == Scheme::Stream).then(|| self.streams.clone())
    }

    /// The key of `value`, if it fits. `K` must be as wide as the scheme.
    pub fn key<K: Width>(&mut self, value: &Value, limits: &Limits) -> Result<Option<K>, Stop> {
        let (field, pool) = (&self.field, &mut self.pool);
        match self.scheme {
            Scheme::Word => Ok(field.code(value, pool).map(K::from)),
            Scheme::TwoWords => {
                let (mut key, mut used): (WideKey, _) = (0, 0);
                let fits = field.write(Item::Value(value), pool, &mut |word, bits| {
                    key |= WideKey::from(word) << used;
                    used += bits;
                });
                Ok(fits.map(|()| K::truncating(key)))
            }
            Scheme::Stream => {
                let mut stream = Vec::new();
                let mut put =
                    |word: u64, bits: u32| stream.extend(&word.to_le_bytes()[..bits.div_ceil(8) as usize]);
                if field.write(Item::Value(value), pool, &mut put).is_none() {
                    return Ok(None);
                }
                stream.resize(stream.len().next_multiple_of(8), 0);
                let words: Vec<u64> =
                    stream.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect();
                Ok(Some(self.streams.intern(&words, limits)?.into()))
            }
        }
    }

    /// The position that has `key`.
    pub fn value(&self, key: impl Width) -> Value {
        match self.scheme {
            Scheme::Word => self.field.value(key.low(), &self.pool),
            Scheme::TwoWords => {
                let mut rest: WideKey = key.into();
                let mut take = |bits: u32| {
                    let word = rest & ((1_u128 << bits) - 1);
                    rest >>= bits;
                    word as u64
                };
                self.field.read(&mut take, &self.pool)
            }
            Scheme::Stream => {
                let mut words = Vec::new();
                self.streams.read(key.low(), &mut words);
                let mut bytes = words.iter().flat_map(|word| word.to_le_bytes());
                let mut take = |bits: u32| {
                    let places = (0..bits).step_by(8);
                    places.zip(&mut bytes).map(|(place, byte)| u64::from(byte) << place).sum()
                };
                self.field.read(&mut take, &self.pool)
            }
        }
    }

    /// Appends `chosen` to `moves` and says so, unless it does not fit.
    pub fn push<K: Width>(
        &mut self,
        chosen: &Move,
        moves: &mut Moves<K>,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let mut parts = SmallVec::<[K; 4]>::new();
        for part in chosen.to.parts() {
            let Some(key) = self.key(part, limits)? else { return Ok(false) };
            parts.push(key);
        }
        moves.push_step(match chosen.to {
            Target::Turn(_) => Step::Turn { gain: chosen.gain, parts: &parts },
            Target::Again(_) => Step::Again { gain: chosen.gain, to: parts[0] },
            Target::End(outcome) => Step::End(outcome),
        });
        Ok(true)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.field.most_bits().filter(|_| self.scheme != Scheme::Stream) {
            Some(bits) => write!(f, "in {bits} bits"),
            None => f.write_str("too wide for two words, so packed into bytes and numbered"),
        }
    }
}
