//! Serial numbers for positions too wide to be keys themselves.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::{Key, Limits, Stop, Width};

/// The moves from one position can be gigabytes of runs, so the limits are checked for each megabyte or two.
const WORDS_PER_CHECK: usize = 1 << 17;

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

impl<W: Width> Interner<W> {
    /// The number of `run`.
    #[inline]
    pub fn intern(&mut self, run: &[W], limits: &Limits) -> Result<Key, Stop> {
        let hashed = hash(run);
        // Runs are a few words long, where a loop beats a call of `memcmp`.
        match self.index.find(hashed, |&start| run_at(&self.words, start).iter().eq(run)) {
            Some(&start) => Ok(Key::from(self.words[start as usize].low() as u32)),
            None => self.add(run, hashed, limits),
        }
    }

    fn add(&mut self, run: &[W], hashed: u64, limits: &Limits) -> Result<Key, Stop> {
        let (Ok(start), Ok(_)) = (u32::try_from(self.words.len()), u32::try_from(run.len())) else {
            return Err(Stop::TooLarge("the positions met take more than 32 GB".into()));
        };
        if self.index.len() == self.index.capacity() {
            limits.reserve(2 * self.index.allocation_size() as u64)?;
        }
        if self.words.len() % WORDS_PER_CHECK + run.len() + 1 >= WORDS_PER_CHECK {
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
