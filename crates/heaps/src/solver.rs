//! Extends a Grundy sequence by whichever method is faster at the moment, and watches for a period.

use grundy_core::scan::Lane;
use grundy_core::{Limits, Stop};

use crate::dense::Dense;
use crate::diagonals::LARGEST_TAKE;
use crate::space::Space;
use crate::sparse::Sparse;
use crate::witness::Verifier;
use crate::workers::Workers;
use crate::{HeapGame, Period};

/// Heaps below this are always solved by the definition.
const FIRST_GUESS: usize = 2048;
/// Guesses are verified in blocks of at least and at most so many.
const BLOCK: std::ops::RangeInclusive<usize> = 128..=1 << 15;
/// Roughly how many cycles pass between two checks of the limits, at most.
const STEP_CYCLES: usize = 1 << 24;
/// Roughly how many cycles it takes to verify one value on one tile.
const VALUE_CYCLES: usize = 2000;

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
            self.prepare(values, limits).map_err(Halt::Stopped)?;
            let step = self.step(values, len);
            limits.advance((values.len() - start) as u64);
            step.map_err(|Overflow| Halt::Overflow)?;
        }
        Ok(())
    }

    /// Checks the limits, and reviews the method if enough has changed since the last time.
    fn prepare(&mut self, values: &mut Vec<T>, limits: &Limits) -> Result<(), Stop> {
        limits.check()?;
        values.try_reserve(*BLOCK.end()).map_err(|_| Stop::Memory(size_of_val(&values[..]) as u64))?;
        let (heaps, rare) = self.reviewed;
        let due = match &mut self.sparse {
            Some(sparse) => {
                sparse.append(values);
                sparse.is_spent() || sparse.rare_heaps() > rare + rare / 4 + 8
            }
            None => {
                values.len() >= FIRST_GUESS.max(heaps + heaps / 8) && self.game.largest_take() <= LARGEST_TAKE
            }
        };
        if due { self.review(values, limits) } else { Ok(()) }
    }

    /// Takes up the best sparse space, or none if guessing in it would not pay.
    fn review(&mut self, values: &[T], limits: &Limits) -> Result<(), Stop> {
        (self.sparse, self.reviewed) = (None, (values.len(), 0));
        let best = Space::best(self.game, values);
        let Some((space, rare)) = best.filter(|&(_, rare)| rare < values.len() / 4) else { return Ok(()) };
        limits.reserve((values.len() * size_of::<u32>()) as u64)?;
        let sparse = Sparse::new(self.game, space, values);
        // Each rare heap wastes a block of guesses, which is as dear as verifying every value on one tile.
        let recent = values.iter().rev().take(*BLOCK.start());
        let largest = recent.fold(0, |largest, &value| largest.max(value.into() as usize));
        if sparse.gap() * self.dense.cost(values.len()) > VALUE_CYCLES * (largest + 16) {
            (self.sparse, self.reviewed.1) = (Some(sparse), rare);
        }
        Ok(())
    }

    /// Appends at least one value, and none past `len`.
    fn step(&mut self, values: &mut Vec<T>, len: usize) -> Result<(), Overflow> {
        let start = values.len();
        let affordable = |cycles: usize| (STEP_CYCLES / cycles).clamp(1, *BLOCK.end());
        let Some(sparse) = &mut self.sparse else {
            let heaps = affordable(self.dense.cost(start)).min(start / 16 + BLOCK.start());
            return self.dense.extend(values, len.min(start + heaps), &self.workers);
        };
        // A rare heap voids the guesses after it, so a block is no longer than the gaps between those.
        let heaps =
            sparse.gap().clamp(1, affordable(sparse.rare_heaps() + 1)).next_multiple_of(*BLOCK.start());
        sparse.guess(values, len.min(start + heaps), &self.workers);
        if let Some((heap, value)) =
            self.verifier.refute(self.game, sparse.space(), values, start, &self.workers)
        {
            sparse.retract(heap);
            values.truncate(heap);
            values.push(value);
        } else if values.len() == start {
            // The first guess was too large for the type, but the true value may not be.
            self.dense.extend(values, start + 1, &self.workers)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values<T: Lane>(code: &str, len: usize) -> Vec<u32> {
        let mut values = vec![T::default()];
        assert!(matches!(solve(&code.parse().unwrap(), &mut values, len, &Limits::default()), Halt::Reached));
        values.into_iter().map(Into::into).collect()
    }

    #[test]
    fn every_width_gives_the_same_values() {
        for code in ["0.161", "0.106", "grundy"] {
            let bytes = values::<u8>(code, 20_000);
            assert!(values::<u16>(code, 20_000) == bytes && values::<u32>(code, 20_000) == bytes, "{code}");
        }
    }
}
