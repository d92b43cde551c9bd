//! How far an input can be taken in about a second.

use grundy_core::{Result, Value};

use crate::{Contest, input};

/// What can be done with an input, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The rule file can be searched.
    Search,
    /// The moves can be listed, and [`Theory`](crate::Theory) says which is best.
    Play,
    /// Only [`Contest::solve`] can answer.
    Answer,
}

impl Reach {
    /// The reach of an input of this `size`, given the largest that is `searched` and that is `played`.
    fn of(size: u64, searched: u64, played: u64) -> Self {
        if size <= searched {
            Self::Search
        } else if size <= played {
            Self::Play
        } else {
            Self::Answer
        }
    }
}

impl Contest {
    /// How far `input` can be taken in about a second. `docs/explain.md` has the sizes as a table.
    pub fn reach(self, input: &Value) -> Result<Reach> {
        // The shortcuts take a lone number or pair for a tuple of one, and the rule files do not.
        let items = input.items().unwrap_or_default();
        let count = items.len() as u64;
        Ok(match self {
            Self::XorDuel => Reach::of(count, 20, 1000),
            Self::ThanosNim => {
                // This bounds both the positions and the moves from the first.
                let sizes = input::numbers(input)?.into_iter().map(|pile| pile.saturating_add(1));
                Reach::of(sizes.fold(1, u64::saturating_mul), 20_000, 1 << 24)
            }
            Self::GameOfStones => {
                Reach::of(input::numbers(input)?.into_iter().fold(count, u64::max), 60, 100)
            }
            Self::IndustrialNim if items.iter().any(|quarry| quarry.items().is_none()) => Reach::Answer,
            Self::IndustrialNim => {
                let quarries = input::pairs(input)?;
                let piles = quarries.iter().map(|&[_, m]| m).fold(0, u64::saturating_add);
                let largest = quarries.iter().map(|&[x, _]| x).fold(piles, u64::saturating_add);
                Reach::of(largest.saturating_mul(piles.saturating_pow(2)), 20_000, 1 << 20)
            }
            Self::GameOfParity => Reach::of(input::boxes(input)?.0.len() as u64, 16, 1000),
            Self::GameWithPowers => Reach::of(input::number(input)?, 16, 500),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_pair_is_left_to_the_shortcut() {
        let quarry = Value::tuple([2, 1]);
        assert_eq!(Contest::IndustrialNim.reach(&quarry), Ok(Reach::Answer));
        assert_eq!(Contest::IndustrialNim.reach(&Value::tuple([quarry])), Ok(Reach::Search));
    }
}
