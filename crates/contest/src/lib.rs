//! Six contest games, solved far beyond their limits.
//!
//! Each game is defined by its rule file. What is here are shortcuts that give the rule file's
//! answers without searching it; `docs/contest-games.md` has the theory.
//!
//! ```
//! use grundy_contest::Contest;
//! use grundy_core::Limits;
//!
//! let mut verdicts = Vec::new();
//! Contest::XorDuel.judge("2  1 6  4 2 3 6 8".as_bytes(), &mut verdicts, &Limits::default())?;
//! assert_eq!(verdicts, b"Left\nRight\n");
//! # Ok::<(), grundy_contest::JudgeError>(())
//! ```

mod bits;
mod industrial;
mod input;
mod parity;
mod powers;
mod reach;
mod reader;
mod solution;
mod stones;
mod thanos;
mod theory;
mod xor_duel;

use std::io::{Read, Write};

use grundy_core::{Limits, Result, Value};

pub use reach::Reach;
pub use reader::JudgeError;
use reader::Reader;
pub use solution::{Description, Solution, Wanted, WinningMove};
pub use theory::Theory;

/// One of the six games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// Remove a number that is greater than the xor of the others.
    XorDuel,
    /// Take from exactly half of the piles.
    ThanosNim,
    /// Nim in which no amount is taken twice from one pile.
    GameOfStones,
    /// Nim on runs of consecutive piles.
    IndustrialNim,
    /// Discard boxes to decide the parity of what is left.
    GameOfParity,
    /// Remove a number with all its powers.
    GameWithPowers,
}

impl Contest {
    /// Every game.
    pub const ALL: [Self; 6] = [
        Self::XorDuel,
        Self::ThanosNim,
        Self::GameOfStones,
        Self::IndustrialNim,
        Self::GameOfParity,
        Self::GameWithPowers,
    ];

    /// The game of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::XorDuel => "xor-duel",
            Self::ThanosNim => "thanos-nim",
            Self::GameOfStones => "game-of-stones",
            Self::IndustrialNim => "industrial-nim",
            Self::GameOfParity => "game-of-parity",
            Self::GameWithPowers => "game-with-powers",
        }
    }

    /// What the judge's input holds, in words.
    pub fn format(self) -> &'static str {
        match self {
            Self::XorDuel => "the number of games, then for each n and n values",
            Self::ThanosNim => "an even n, then n piles",
            Self::GameOfStones => "n, then n piles",
            Self::IndustrialNim => "n, then n pairs x m",
            Self::GameOfParity => "n and k, then n boxes",
            Self::GameWithPowers => "n",
        }
    }

    /// The judge's word for a win, or a loss, of the first player.
    pub fn verdict(self, first_wins: bool) -> &'static str {
        let (win, loss) = match self {
            Self::XorDuel => ("Left", "Right"),
            Self::ThanosNim => ("Alice", "Bob"),
            Self::GameOfStones => ("NO", "YES"),
            Self::IndustrialNim => ("tolik", "bolik"),
            Self::GameOfParity => ("Stannis", "Daenerys"),
            Self::GameWithPowers => ("Vasya", "Petya"),
        };
        if first_wins { win } else { loss }
    }

    /// Reads input in the judge's format and writes a verdict for each game in it.
    ///
    /// A game whose input is faulty gets no verdict; nor does the last game if anything follows it.
    /// Only `xor-duel` keeps its numbers: the other games run in constant memory.
    pub fn judge(
        self,
        mut input: impl Read,
        mut output: impl Write,
        limits: &Limits,
    ) -> Result<(), JudgeError> {
        let judge_one = match self {
            Self::XorDuel => xor_duel::judge,
            Self::ThanosNim => thanos::judge,
            Self::GameOfStones => stones::judge,
            Self::IndustrialNim => industrial::judge,
            Self::GameOfParity => parity::judge,
            Self::GameWithPowers => powers::judge,
        };
        let mut reader = Reader::new(&mut input, limits);
        let games = if self == Self::XorDuel { reader.number("the number of games")? } else { 1 };
        if games == 0 {
            reader.finish()?;
        }
        for to_come in (0..games).rev() {
            let first_wins = judge_one(&mut reader)?;
            if to_come == 0 {
                reader.finish()?;
            }
            writeln!(output, "{}", self.verdict(first_wins)).map_err(JudgeError::Write)?;
        }
        Ok(())
    }

    /// Solves an input of the game's rule file, whose numbers may be anything below 2^64.
    pub fn solve(self, input: &Value, wanted: Wanted, limits: &Limits) -> Result<Solution> {
        match self {
            Self::XorDuel => xor_duel::solve(&input::numbers(input)?, wanted, limits),
            Self::ThanosNim => thanos::solve(input::numbers(input)?, wanted, limits),
            Self::GameOfStones => stones::solve(&input::numbers(input)?, wanted, limits),
            Self::IndustrialNim => industrial::solve(&input::pairs(input)?, wanted),
            Self::GameOfParity => {
                let (boxes, k) = input::boxes(input)?;
                parity::solve(boxes, k, wanted)
            }
            Self::GameWithPowers => powers::solve(input::number(input)?, wanted, limits),
        }
    }
}
