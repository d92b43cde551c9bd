//! Serial numbers for positions too wide to be keys themselves.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::{Key, Limits, Stop, Width};

/// The moves from one position can be gigabytes of runs, so the limits are checked for each megabyte or two.
const WORDS_PER_CHECK: usize = 1 << 17;

/// Threads seldom want the same one of so many parts of a [`SharedInterner`].
const SHARDS: u64 = 64;

/// Gives each distinct run of words the next free number, and the run back for its number.
#[derive(Debug, Default)]
pub struct Interner<W = u64> {
    /// Each run after a word of its length (high half) and number, so that a look-up reads one place.
    words: Vec<W>,
    starts: Vec<u32>,
    index: HashTable<u32>,
}

fn run_at<W: Width>(words: &[W], start: u32) -> &[W] {
    let start = start as usize;
    &words[start + 1..][..(words[start].low() >> 32) as usize]
}

fn hash(run: &[impl Width]) -> u64 {
    FixedState::default().hash_one(run)
}

fn too_large() -> Stop {
    Stop::TooLarge("the positions met take more than 32 GB".into())
}

impl<W: Width> Interner<W> {
    /// The number of `run`.
    #[inline]
    pub fn intern(&mut self, run: &[W], limits: &Limits) -> Result<Key, Stop> {
        self.intern_hashed(run, hash(run), 1, limits)
    }

    /// It is one of so many `shards`, which grow together.
    #[inline]
    fn intern_hashed(&mut self, run: &[W], hashed: u64, shards: u64, limits: &Limits) -> Result<Key, Stop> {
        // Runs are a few words long, where a loop beats a call of `memcmp`.
        match self.index.find(hashed, |&start| run_at(&self.words, start).iter().eq(run)) {
            Some(&start) => Ok(Key::from(self.words[start as usize].low() as u32)),
            None => self.add(run, hashed, shards, limits),
        }
    }

    fn add(&mut self, run: &[W], hashed: u64, shards: u64, limits: &Limits) -> Result<Key, Stop> {
        let (Ok(start), Ok(_)) = (u32::try_from(self.words.len()), u32::try_from(run.len())) else {
            return Err(too_large());
        };
        if self.index.len() == self.index.capacity() {
            limits.reserve(2 * self.index.allocation_size() as u64)?;
        }
        let between_checks = WORDS_PER_CHECK / shards as usize;
        if self.words.len() % between_checks + run.len() + 1 >= between_checks {
            limits.check()?;
        }
        let number = self.starts.len() as u64;
        self.starts.push(start);
        self.words.push(W::from((run.len() as u64) << 32 | number));
        self.words.extend_from_slice(run);
        self.index.insert_unique(hashed, start, |&start| hash(run_at(&self.words, start)));
        Ok(number)
    }

    /// The run that was given `number`.
    #[inline]
    pub fn get(&self, number: Key) -> &[W] {
        run_at(&self.words, self.starts[number as usize])
    }

    /// The runs, in the order of their numbers.
    pub fn runs(&self) -> impl Iterator<Item = &[W]> {
        self.starts.iter().map(|&start| run_at(&self.words, start))
    }
}

/// An [`Interner`] for several threads at once. Its numbers leave few gaps, but are in no order.
#[derive(Debug)]
pub struct SharedInterner([Shard; SHARDS as usize]);

/// It has cache lines of its own.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Shard(Mutex<Interner>);

impl Default for SharedInterner {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Shard::default()))
    }
}

impl SharedInterner {
    fn shard(&self, index: u64) -> MutexGuard<'_, Interner> {
        self.0[index as usize].0.lock().expect("nothing panics while it holds a shard")
    }

    /// The number of `run`.
    #[inline]
    pub fn intern(&self, run: &[u64], limits: &Limits) -> Result<Key, Stop> {
        let hashed = hash(run);
        // A shard's own table goes by the lowest and the highest bits.
        let index = (hashed >> 32) % SHARDS;
        let number = self.shard(index).intern_hashed(run, hashed, SHARDS, limits)? * SHARDS + index;
        if number >> u32::BITS == 0 { Ok(number) } else { Err(too_large()) }
    }

    /// Appends the run that was given `number` to `words`.
    #[inline]
    pub fn read(&self, number: Key, words: &mut Vec<u64>) {
        words.extend_from_slice(self.shard(number % SHARDS).get(number / SHARDS));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::threads;

    #[test]
    fn shards_look_at_the_limits_as_often_as_one_table_would() {
        let (shared, limits) = (SharedInterner::default(), Limits::default());
        limits.interrupt();
        let refused = (0..).position(|n| shared.intern(&[n; 7], &limits).is_err()).unwrap();
        assert!(8 * refused <= WORDS_PER_CHECK, "{refused}");
    }

    #[test]
    fn threads_agree_on_numbers_that_leave_few_gaps() {
        let (shared, limits) = (SharedInterner::default(), Limits::default());
        let runs: Vec<Vec<u64>> = (0..20_000).map(|n| vec![n / 5; 1 + n as usize % 5]).collect();
        let numbers = threads::on_each(3, || {
            Vec::from_iter(runs.iter().map(|run| shared.intern(run, &limits).unwrap()))
        });
        assert!(numbers.iter().all(|others| *others == numbers[0]));
        for (run, &number) in runs.iter().zip(&numbers[0]) {
            let mut read = Vec::new();
            shared.read(number, &mut read);
            assert!(read == *run && number < 30_000);
        }
    }
}
