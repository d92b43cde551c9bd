//! Who moves, and who wins.

use std::fmt;
use std::ops::Neg;

/// The result of best play for the player to move, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent can force a win.
    Lose,
    /// Neither can force a win.
    Draw,
    /// The player to move can force a win.
    Win,
}

impl Outcome {
    /// From worst to best, so that `ALL[outcome as usize]` is `outcome`.
    pub const ALL: [Self; 3] = [Self::Lose, Self::Draw, Self::Win];

    /// A win or else a loss.
    pub fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Lose }
    }

    /// The result of leading by `score` points.
    pub fn of_score(score: i64) -> Self {
        Self::ALL[(score.signum() + 1) as usize]
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign(self) -> i64 {
        self as i64 - Self::Draw as i64
    }

    /// `win`, `lose` or `draw`.
    pub fn name(self) -> &'static str {
        ["lose", "draw", "win"][self as usize]
    }
}

/// The same result as the opponent sees it.
impl Neg for Outcome {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[2 - self as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A player. Left moves first; in an impartial game the side makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The first player.
    Left,
    /// The second player.
    Right,
}

impl Side {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// The outcome class of a partizan game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// Left wins, whoever starts.
    L,
    /// Right wins, whoever starts.
    R,
    /// The next player to move wins.
    N,
    /// The previous player wins.
    P,
}

impl Class {
    /// The class, from each player's result when they start. A game with a draw has none.
    pub fn of(left_first: Outcome, right_first: Outcome) -> Option<Self> {
        match (left_first, right_first) {
            (Outcome::Win, Outcome::Lose) => Some(Self::L),
            (Outcome::Lose, Outcome::Win) => Some(Self::R),
            (Outcome::Win, Outcome::Win) => Some(Self::N),
            (Outcome::Lose, Outcome::Lose) => Some(Self::P),
            _ => None,
        }
    }

    /// The result for `side` when they start.
    pub fn outcome(self, side: Side) -> Outcome {
        Outcome::win_if(matches!((self, side), (Self::N, _) | (Self::L, Side::Left) | (Self::R, Side::Right)))
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["L", "R", "N", "P"][*self as usize])
    }
}
