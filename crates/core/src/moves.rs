//! The buffer that a game writes its moves into.

use smallvec::SmallVec;

use crate::{Key, Outcome, Width};

/// Positions whose keys are evenly spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray<K: Width = Key> {
    /// The first key.
    pub start: K,
    /// What each key adds to the one before: an `i64`, or an `i128` for wide keys.
    pub step: K::Stride,
    /// How many keys there are.
    pub count: u64,
}

impl<K: Width> Ray<K> {
    /// The key `index` steps along.
    #[inline]
    pub fn at(self, index: u64) -> K {
        self.start.wrapping_add(K::from(index).wrapping_mul(K::from_stride(self.step)))
    }

    /// The keys in order.
    #[inline]
    pub fn keys(self) -> impl Iterator<Item = K> {
        (0..self.count).map(move |index| self.at(index))
    }

    /// The same keys from the other end.
    #[must_use]
    #[inline]
    pub fn reversed(self) -> Self {
        let step = K::ZERO.wrapping_sub(K::from_stride(self.step)).to_stride();
        Self { start: self.at(self.count.wrapping_sub(1)), step, ..self }
    }

    /// Whether each key is less than the one before.
    #[inline]
    pub(crate) fn falls(self) -> bool {
        self.step < K::Stride::default()
    }

    /// The same keys from the least up.
    #[inline]
    pub(crate) fn rising(self) -> Self {
        if self.falls() { self.reversed() } else { self }
    }

    /// The distance from each key to the next.
    #[inline]
    pub(crate) fn stride(self) -> K {
        K::from_stride(self.rising().step)
    }

    /// The ray without its first `skipped` keys.
    #[must_use]
    #[inline]
    pub fn skip(self, skipped: u64) -> Self {
        Self { start: self.at(skipped), count: self.count - skipped, ..self }
    }
}

/// One move between packed positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a, K = Key> {
    /// To the sum of these parts (most often one), with the other player to move.
    Turn {
        /// The mover's points. A move to a true sum scores none.
        gain: i64,
        /// The parts.
        parts: &'a [K],
    },
    /// To a position from which the same player moves.
    Again {
        /// The mover's points.
        gain: i64,
        /// The position.
        to: K,
    },
    /// The game ends, with this result for the mover.
    End(Outcome),
}

/// The low byte of a record's first word. The rest of that word counts the words that follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// Then the parts.
    Sum,
    /// Then the points and the position.
    Gain,
    /// Then the points and the position.
    Again,
    /// Then the [`Outcome`].
    End,
    /// Then the start, the step and a count above zero.
    Ray,
    /// Then a start and a step for each of two parts, a count above zero, and any parts that stay the same.
    SumRay,
}

impl Tag {
    const ALL: [Self; 6] = [Self::Sum, Self::Gain, Self::Again, Self::End, Self::Ray, Self::SumRay];
    /// Where the count of words begins in a record's first word.
    pub const LENGTH_SHIFT: u32 = 8;

    /// The first word of a record that has `length` more.
    #[inline]
    pub fn header(self, length: usize) -> u64 {
        self as u64 | (length as u64) << Self::LENGTH_SHIFT
    }
}

/// A record, read back.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Record<'a, K: Width> {
    Step(Step<'a, K>),
    Ray(Ray<K>),
    SumRay(Ray<K>, Ray<K>, &'a [K]),
}

impl<'a, K: Width> Record<'a, K> {
    /// The record at the front of `words`, and how many words it takes.
    #[inline(always)]
    pub(crate) fn read(words: &'a [K]) -> (Self, usize) {
        let header = words[0].low();
        let body = &words[1..=(header >> Tag::LENGTH_SHIFT) as usize];
        let ray = |at: usize, count| Ray { start: body[at], step: body[at + 1].to_stride(), count };
        let record = match Tag::ALL[header as u8 as usize] {
            Tag::Sum => Self::Step(Step::Turn { gain: 0, parts: body }),
            Tag::Gain => Self::Step(Step::Turn { gain: body[0].low() as i64, parts: &body[1..] }),
            Tag::Again => Self::Step(Step::Again { gain: body[0].low() as i64, to: body[1] }),
            Tag::End => Self::Step(Step::End(Outcome::ALL[body[0].low() as usize])),
            // A ray that stands still is one move, however often the rules make it.
            Tag::Ray => Self::Ray(ray(0, if body[1] == K::ZERO { 1 } else { body[2].low() })),
            Tag::SumRay if body[1] | body[3] == K::ZERO => Self::SumRay(ray(0, 1), ray(2, 1), &body[5..]),
            Tag::SumRay => Self::SumRay(ray(0, body[4].low()), ray(2, body[4].low()), &body[5..]),
        };
        (record, body.len() + 1)
    }

    /// Each record in `words`.
    #[inline(always)]
    pub(crate) fn all(mut words: &'a [K]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if words.is_empty() {
                    return None;
                }
                let (record, length) = Self::read(words);
                words = &words[length..];
                Some(record)
            },
        )
    }
}

/// The moves from a position. Their order is not kept between plain moves and the other kinds.
///
/// Generated code writes both lists directly. With wide keys every word of both is a `u128`. Keys and the
/// steps of rays fill theirs, the steps in two's complement. Of a header, points, an outcome or a count only
/// the low 64 bits are read.
#[derive(Debug, Default)]
pub struct Moves<K = Key> {
    /// Plain moves: to one position, with the other player to move and no points.
    pub keys: Vec<K>,
    /// All other moves, as records that begin with a [`Tag`].
    pub records: Vec<K>,
}

/// How full a [`Moves`] was at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub(crate) keys: usize,
    pub(crate) records: usize,
}

impl Mark {
    #[inline]
    pub(crate) fn words(self) -> usize {
        self.keys + self.records
    }
}

impl<K: Width> Moves<K> {
    /// Adds a move to `position`.
    #[inline]
    pub fn push(&mut self, position: K) {
        self.keys.push(position);
    }

    /// Adds a move to the sum of `parts`.
    pub fn push_sum(&mut self, parts: &[K]) {
        self.push_step(Step::Turn { gain: 0, parts });
    }

    /// Adds a move of any kind.
    pub fn push_step(&mut self, step: Step<K>) {
        match step {
            Step::Turn { gain: 0, parts: &[to] } => self.push(to),
            Step::Turn { gain, parts: &[to] } => self.record(Tag::Gain, &[K::from(gain as u64), to]),
            Step::Turn { gain, parts } => {
                assert_eq!(gain, 0, "a move to a sum cannot score");
                self.record(Tag::Sum, parts);
            }
            Step::Again { gain, to } => self.record(Tag::Again, &[K::from(gain as u64), to]),
            Step::End(outcome) => self.record(Tag::End, &[K::from(outcome as u64)]),
        }
    }

    /// Adds a move to each position of `ray`. A ray that reaches the same end from one position after
    /// another costs the solver a constant time, however long it is.
    pub fn push_ray(&mut self, ray: Ray<K>) {
        if ray.count > 0 {
            self.record(Tag::Ray, &[ray.start, K::from_stride(ray.step), ray.count.into()]);
        }
    }

    /// Adds a move to the sum of the `i`th positions of `a` and `b`, for each `i` that both reach.
    pub fn push_sum_ray(&mut self, a: Ray<K>, b: Ray<K>) {
        let count = a.count.min(b.count);
        if count > 0 {
            let [a_step, b_step] = [a.step, b.step].map(K::from_stride);
            self.record(Tag::SumRay, &[a.start, a_step, b.start, b_step, count.into()]);
        }
    }

    fn record(&mut self, tag: Tag, body: &[K]) {
        self.records.push(tag.header(body.len()).into());
        self.records.extend_from_slice(body);
    }

    /// The present end of the buffer.
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { keys: self.keys.len(), records: self.records.len() }
    }

    /// A copy of the moves added since `mark`.
    #[must_use]
    pub fn since(&self, mark: Mark) -> Self {
        Self { keys: self.keys[mark.keys..].to_vec(), records: self.records[mark.records..].to_vec() }
    }

    /// Forgets the moves added since `mark`.
    #[inline]
    pub fn truncate(&mut self, mark: Mark) {
        self.keys.truncate(mark.keys);
        self.records.truncate(mark.records);
    }

    /// Forgets the moves and keeps the memory.
    pub fn clear(&mut self) {
        self.truncate(Mark { keys: 0, records: 0 });
    }

    /// Whether there is no move.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.records.is_empty()
    }

    /// How many moves there are, rays spelled out.
    pub fn count(&self) -> u64 {
        let moves_in = |record: Record<K>| match record {
            Record::Step(_) => 1,
            Record::Ray(ray) | Record::SumRay(ray, ..) => ray.count,
        };
        Record::all(&self.records).map(moves_in).fold(self.keys.len() as u64, u64::saturating_add)
    }

    /// The position after each move, or each part of it.
    pub(crate) fn targets(&self) -> Vec<K> {
        let mut targets = Vec::new();
        let Ok(()) = self.try_for_each(|step| {
            match step {
                Step::Turn { parts, .. } => targets.extend(parts),
                Step::Again { to, .. } => targets.push(to),
                Step::End(_) => {}
            }
            Ok::<_, std::convert::Infallible>(())
        });
        targets
    }

    /// Visits every move, rays spelled out, until `visit` fails.
    #[inline]
    pub fn try_for_each<E>(&self, mut visit: impl FnMut(Step<K>) -> Result<(), E>) -> Result<(), E> {
        for key in &self.keys {
            visit(Step::Turn { gain: 0, parts: std::slice::from_ref(key) })?;
        }
        for record in Record::all(&self.records) {
            match record {
                Record::Step(step) => visit(step)?,
                Record::Ray(ray) => {
                    ray.keys().try_for_each(|to| visit(Step::Turn { gain: 0, parts: &[to] }))?
                }
                Record::SumRay(a, b, fixed) => {
                    let mut parts = SmallVec::<[K; 4]>::from_iter([K::ZERO; 2].iter().chain(fixed).copied());
                    for at in 0..a.count {
                        (parts[0], parts[1]) = (a.at(at), b.at(at));
                        visit(Step::Turn { gain: 0, parts: &parts })?;
                    }
                }
            }
        }
        Ok(())
    }
}
