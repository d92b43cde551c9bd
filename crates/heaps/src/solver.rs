//! Extends a Grundy sequence by whichever method is faster at the moment, and watches for a period.

use grundy_core::scan::Lane;
use grundy_core::{Limits, Stop};

use crate::dense::Dense;
use crate::space::Space;
use crate::sparse::{self, Sparse};
use crate::witness::Verifier;
use crate::workers::Workers;
use crate::{HeapGame, Period};

/// Heaps below this are always solved by the definition.
const FIRST_GUESS: usize = 2048;
/// Guesses are verified in blocks of at least and at most so many.
const BLOCK: std::ops::RangeInclusive<usize> = 128..=1 << 15;
/// Roughly how many cycles pass between two checks of the limits, at most.
const STEP_CYCLES: usize = 1 << 24;

/// The next value does not fit the type.
pub(crate) struct Overflow;

/// Why the solver stopped.
pub(crate) enum Halt {
    Proved(Period),
    Reached,
    Overflow,
    Stopped(Stop),
}

/// Appends to `values`, which start with `G(0)`, until they prove a period or there are `len`.
pub(crate) fn solve<T: Lane>(game: &HeapGame, values: &mut Vec<T>, len: usize, limits: &Limits) -> Halt {
    let mut solver = Solver {
        game,
        dense: Dense::new(game),
        sparse: None,
        verifier: Verifier::default(),
        reviewed: (0, 0),
        workers: Workers::new(limits.threads()),
    };
    let Some(theorem) = game.theorem() else {
        return solver.extend(values, len, limits).err().unwrap_or(Halt::Reached);
    };
    let mut next_look = values.len().max(64);
    loop {
        if let Err(halt) = solver.extend(values, next_look.min(len), limits) {
            return halt;
        }
        if values.len() == len {
            return theorem.prove(values).map_or(Halt::Reached, Halt::Proved);
        }
        // A period shows when about half the values that prove it are known, so these few looks see it coming.
        next_look = values.len() + values.len() / 4 * 3;
        if let Some(period) = Period::of_tail(values, values.len() / 8) {
            if theorem.values_needed(period) <= values.len() {
                return Halt::Proved(period);
            }
            next_look = next_look.min(theorem.values_needed(period).max(values.len() + values.len() / 64));
        }
    }
}

struct Solver<'a, T> {
    game: &'a HeapGame,
    dense: Dense<'a>,
    sparse: Option<Sparse<'a>>,
    verifier: Verifier<T>,
    /// How many heaps there were, and how many rare ones, when the space was last chosen.
    reviewed: (usize, usize),
    workers: Workers,
}

impl<T: Lane> Solver<'_, T> {
    fn extend(&mut self, values: &mut Vec<T>, len: usize, limits: &Limits) -> Result<(), Halt> {
        while values.len() < len {
            let start = values.len();
            limits.check().map_err(Halt::Stopped)?;
            values
                .try_reserve(*BLOCK.end())
                .map_err(|_| Halt::Stopped(Stop::Memory(size_of_val(&values[..]) as u64)))?;
            self.review(values);
            let step = self.step(values, len);
            limits.advance((values.len() - start) as u64);
            step.map_err(|Overflow| Halt::Overflow)?;
        }
        Ok(())
    }

    /// Appends at least one value, and none past `len`.
    fn step(&mut self, values: &mut Vec<T>, len: usize) -> Result<(), Overflow> {
        let start = values.len();
        let affordable = |cycles: usize| (STEP_CYCLES / cycles).clamp(1, *BLOCK.end());
        let Some(sparse) = &mut self.sparse else {
            let heaps = affordable(self.dense.cost(start)).min(start / 8 + BLOCK.start());
            return self.dense.extend(values, len.min(start + heaps), &self.workers);
        };
        sparse.catch_up(values);
        // A rare heap voids the guesses after it, so a block is shorter than the gaps between those.
        let heaps =
            (sparse.gap() / 2).min(affordable(sparse.rare_heaps() + 1)).next_multiple_of(*BLOCK.start());
        sparse.guess(values, len.min(start + heaps.max(*BLOCK.start())), &self.workers);
        if let Some((heap, value)) =
            self.verifier.refute(self.game, sparse.space(), values, start, &self.workers)
        {
            values.truncate(heap);
            values.push(value);
            sparse.retract(heap);
        } else {
            sparse.retract(values.len());
        }
        if values.len() == start {
            // The first guess was too large for the type, but the true value may not be.
            self.dense.extend(values, start + 1, &self.workers)?;
        }
        Ok(())
    }

    /// Chooses the sparse space afresh, or none, if enough has changed since the last time.
    fn review(&mut self, values: &[T]) {
        let (heaps, rare) = self.reviewed;
        let due = match &self.sparse {
            Some(sparse) => sparse.rare_heaps() > rare + rare / 4 + 8,
            None => values.len() >= FIRST_GUESS.max(heaps + heaps / 8),
        };
        let takes = self.game.clears.iter().chain(&self.game.shrinks).chain(&self.game.splits);
        if !due || takes.max() > Some(&sparse::LARGEST_TAKE) {
            return;
        }
        let best = Space::best(self.game, values);
        self.reviewed = (values.len(), best.map_or(0, |(_, rare)| rare));
        self.sparse = best
            .map(|(space, _)| Sparse::new(self.game, space, values))
            .filter(|sparse| sparse.gap() >= 64 && sparse.rare_heaps() < values.len() / 4);
    }
}
