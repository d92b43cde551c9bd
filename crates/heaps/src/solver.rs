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
/// A block of guesses costs as much again as verifying this many more values.
const BLOCK_VALUES: usize = 16;
/// A period is first looked for among this many values, which cost next to nothing.
const FIRST_LOOK: usize = 64;
/// A period that predicts the last one in this many values is worth following up.
const PROMISING_TAIL: usize = 8;
/// A look reads all values, so between two they grow by at least one part in this many.
const GROWTH_BETWEEN_LOOKS: usize = 64;
/// Likewise between two searches for a sparse space, while there is none.
const GROWTH_BETWEEN_REVIEWS: usize = 8;
/// A space is reviewed once its rare heaps have grown by one part in this many, and by this many heaps.
const RARE_GROWTH: usize = 4;
const FEW_RARE_HEAPS: usize = 8;
/// A space is sparse only if fewer than one heap in this many is rare.
const LEAST_SPARSENESS: usize = 4;
/// A step by the definition adds about one part in this many, so that a review is never long overdue.
const GROWTH_IN_A_STEP: usize = 16;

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
        reviewed: Review::default(),
        workers: Workers::new(limits.threads()),
    };
    let Some(theorem) = game.theorem() else {
        return solver.extend(values, len, limits).err().unwrap_or(Halt::Reached);
    };
    let mut next_look = values.len().max(FIRST_LOOK);
    loop {
        if let Err(halt) = solver.extend(values, next_look.min(len), limits) {
            return halt;
        }
        if values.len() == len {
            return theorem.prove(values).map_or(Halt::Reached, Halt::Proved);
        }
        // A period shows when about half the values that prove it are known, so these few looks see it coming.
        next_look = values.len() + values.len() / 4 * 3;
        if let Some(period) = Period::of_tail(values, values.len() / PROMISING_TAIL) {
            if theorem.values_needed(period) <= values.len() {
                return Halt::Proved(period);
            }
            let soonest = values.len() + values.len() / GROWTH_BETWEEN_LOOKS;
            next_look = next_look.min(theorem.values_needed(period).max(soonest));
        }
    }
}

struct Solver<'a, T> {
    game: &'a HeapGame,
    dense: Dense<'a>,
    sparse: Option<Sparse<'a>>,
    verifier: Verifier<T>,
    reviewed: Review,
    workers: Workers,
}

/// How many heaps there were, and how many rare ones, when the space was last chosen.
#[derive(Clone, Copy, Default)]
struct Review {
    heaps: usize,
    rare: usize,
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
        let Review { heaps, rare } = self.reviewed;
        let due = match &mut self.sparse {
            Some(sparse) => {
                sparse.append(values);
                sparse.is_spent() || sparse.rare_heaps() > rare + rare / RARE_GROWTH + FEW_RARE_HEAPS
            }
            None => {
                values.len() >= FIRST_GUESS.max(heaps + heaps / GROWTH_BETWEEN_REVIEWS)
                    && self.game.largest_take() <= LARGEST_TAKE
            }
        };
        if due { self.review(values, limits) } else { Ok(()) }
    }

    /// Takes up the best sparse space, or none if guessing in it would not pay.
    fn review(&mut self, values: &[T], limits: &Limits) -> Result<(), Stop> {
        self.sparse = None;
        self.reviewed = Review { heaps: values.len(), rare: 0 };
        let best = Space::best(self.game, values);
        let Some((space, rare)) = best.filter(|&(_, rare)| rare < values.len() / LEAST_SPARSENESS) else {
            return Ok(());
        };
        limits.reserve((values.len() * size_of::<u32>()) as u64)?;
        let sparse = Sparse::new(self.game, space, values);
        // Each rare heap wastes a block of guesses, which is as dear as verifying every value on one tile.
        let recent = values.iter().rev().take(*BLOCK.start());
        let largest = recent.fold(0, |largest, &value| largest.max(value.into() as usize));
        if sparse.gap() * self.dense.cost(values.len()) > VALUE_CYCLES * (largest + BLOCK_VALUES) {
            self.sparse = Some(sparse);
            self.reviewed.rare = rare;
        }
        Ok(())
    }

    /// Appends at least one value, and none past `len`.
    fn step(&mut self, values: &mut Vec<T>, len: usize) -> Result<(), Overflow> {
        let start = values.len();
        let affordable = |cycles: usize| (STEP_CYCLES / cycles).clamp(1, *BLOCK.end());
        let Some(sparse) = &mut self.sparse else {
            let heaps = affordable(self.dense.cost(start)).min(start / GROWTH_IN_A_STEP + BLOCK.start());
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
