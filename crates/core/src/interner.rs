//! Serial numbers for positions too wide to be keys themselves.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::{Key, Limits, Stop};

/// Gives each distinct run of words the next free number, and the run back for its number.
#[derive(Debug, Default)]
pub struct Interner {
    /// Each run after a word of its length (high half) and number, so that a look-up reads one place.
    words: Vec<u64>,
    starts: Vec<u32>,
    index: HashTable<u32>,
}

fn run_at(words: &[u64], start: u32) -> &[u64] {
    let start = start as usize;
    &words[start + 1..][..(words[start] >> 32) as usize]
}

fn hash(run: &[u64]) -> u64 {
    FixedState::default().hash_one(run)
}

impl Interner {
    /// The number of `run`.
    #[inline]
    pub fn intern(&mut self, run: &[u64], limits: &Limits) -> Result<Key, Stop> {
        let hashed = hash(run);
        // Runs are a few words long, where a loop beats a call of `memcmp`.
        match self.index.find(hashed, |&start| run_at(&self.words, start).iter().eq(run)) {
            Some(&start) => Ok(Key::from(self.words[start as usize] as u32)),
            None => self.add(run, hashed, limits),
        }
    }

    fn add(&mut self, run: &[u64], hashed: u64, limits: &Limits) -> Result<Key, Stop> {
        let (Ok(start), Ok(_)) = (u32::try_from(self.words.len()), u32::try_from(run.len())) else {
            return Err(Stop::TooLarge("the positions met take more than 32 GB".into()));
        };
        if self.index.len() == self.index.capacity() {
            limits.reserve(2 * self.index.allocation_size() as u64)?;
        }
        let number = self.starts.len() as u64;
        self.starts.push(start);
        self.words.push((run.len() as u64) << 32 | number);
        self.words.extend_from_slice(run);
        self.index.insert_unique(hashed, start, |&start| hash(run_at(&self.words, start)));
        Ok(number)
    }

    /// The run that was given `number`.
    #[inline]
    pub fn get(&self, number: Key) -> &[u64] {
        run_at(&self.words, self.starts[number as usize])
    }
}
