//! Puts games to the program, in parallel, and finds the first that it gets wrong.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::child::{Ending, Program, Run};
use super::format::{Format, Game};
use crate::cli::Failure;

/// Rounds double up to this many runs for each thread. The first are short, so that an early fault
/// does not wait for the search of large inputs.
const LONGEST_ROUND: usize = 64;
/// The runs that may go into making a faulty batch smaller.
const SHRINKING_RUNS: usize = 200;

/// A run that went wrong.
pub(super) struct Fault {
    pub(super) games: Vec<Game>,
    /// What the program read.
    pub(super) text: String,
    pub(super) run: Run,
}

impl Fault {
    pub(super) fn expected(&self) -> String {
        self.games.iter().map(|game| format!("{}\n", game.verdicts[0])).collect()
    }
}

pub(super) struct Trial<'a> {
    program: &'a Program<'a>,
    format: &'a Format,
    /// Games in a run.
    batch: usize,
    threads: usize,
    /// Runs for each thread in the next round.
    round: usize,
    waiting: Vec<Game>,
    /// The games before the first fault.
    pub(super) passed: u64,
}

impl<'a> Trial<'a> {
    pub(super) fn new(program: &'a Program, format: &'a Format, batch: usize, threads: usize) -> Self {
        Self { program, format, batch, threads, round: 1, waiting: Vec::new(), passed: 0 }
    }

    /// Adds a game, and runs a round when one is full.
    pub(super) fn add(&mut self, game: Game) -> Result<Option<Fault>, Failure> {
        self.waiting.push(game);
        if self.waiting.len() < self.round * self.threads * self.batch {
            return Ok(None);
        }
        self.round = LONGEST_ROUND.min(self.round * 2);
        self.run()
    }

    /// Runs the games that are waiting.
    pub(super) fn run(&mut self) -> Result<Option<Fault>, Failure> {
        let games = std::mem::take(&mut self.waiting);
        let Some((index, fault)) = self.first_fault(&games, self.batch)? else {
            self.passed += games.len() as u64;
            return Ok(None);
        };
        self.passed += (index * self.batch) as u64;
        if fault.games.len() == 1 {
            return Ok(Some(fault));
        }
        // A limit reached from here on must not cost the fault that is in hand.
        Ok(Some(match self.first_fault(&fault.games, 1) {
            Ok(Some((index, alone))) => {
                self.passed += index as u64;
                alone
            }
            _ => self.shrink(fault),
        }))
    }

    /// The first faulty run of `batch` games, whatever the number of threads, and its index.
    fn first_fault(&self, games: &[Game], batch: usize) -> Result<Option<(usize, Fault)>, Failure> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(games.len().div_ceil(batch)));
        let work = || loop {
            let index = next.fetch_add(1, Relaxed);
            let wanted = || index < end.load(Relaxed);
            let games = games.chunks(batch).nth(index).filter(|_| wanted())?;
            if let Some(found) = self.attempt(games, &wanted).transpose() {
                end.fetch_min(index, Relaxed);
                return Some((index, found));
            }
        };
        let found = thread::scope(|scope| {
            let others: Vec<_> =
                (1..self.threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
            let mine = work();
            let theirs = others.into_iter().map(|other| other.join().expect("a worker does not panic"));
            theirs.chain([mine]).flatten().min_by_key(|(index, _)| *index)
        });
        self.program.sweep();
        found.map(|(index, fault)| Ok((index, fault?))).transpose()
    }

    fn attempt(&self, games: &[Game], wanted: &dyn Fn() -> bool) -> Result<Option<Fault>, Failure> {
        let text = self.format.text(games);
        let right =
            |run: &Run| matches!(run.ending, Ending::Finished) && self.format.accepts(games, &run.output);
        let run = self.program.run(&text, wanted)?.filter(|run| !right(run));
        Ok(run.map(|run| Fault { games: games.to_vec(), text, run }))
    }

    /// Drops games from a batch that fails only as a whole, as when a solution does not reset its arrays.
    fn shrink(&self, mut fault: Fault) -> Fault {
        if matches!(fault.run.ending, Ending::TimedOut(_)) {
            return fault;
        }
        let (mut span, mut from) = (fault.games.len() / 2, 0);
        for _ in 0..SHRINKING_RUNS {
            if from >= fault.games.len() {
                (span, from) = (span / 2, 0);
            }
            if span == 0 || fault.games.len() <= 2 {
                break;
            }
            let mut fewer = fault.games.clone();
            fewer.drain(from..fewer.len().min(from + span));
            match (fewer.len() > 1).then(|| self.attempt(&fewer, &|| true)) {
                Some(Ok(Some(smaller))) => fault = smaller,
                _ => from += span,
            }
        }
        fault
    }
}
