//! Questions about a game, asked and answered in [`Value`]s.

use std::ops::ControlFlow;

use crate::{Class, Kind, Limits, Move, Outcome, Position, Result, Side, Target, Value};

/// All that the search can say of a position with Left, the first player, to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, where there is one.
    pub grundy: Option<u64>,
    /// The first player's lead, in a scoring game.
    pub score: Option<i64>,
    /// The outcome class, in a partizan game without scores, unless a draw is involved.
    pub class: Option<Class>,
}

/// A game together with its solver. What one question finds is kept for the next.
///
/// An error leaves the study usable: after a time-out, set new limits and ask again.
pub trait Study {
    /// The class of the game.
    fn kind(&self) -> Kind;

    /// The names of an input's parameters.
    fn parameters(&self) -> &[String];

    /// Whether the rules list their valid inputs.
    fn has_cases(&self) -> bool;

    /// Visits the valid inputs up to `size`, until `visit` breaks.
    fn cases(&mut self, size: u64, visit: &mut dyn FnMut(Value) -> ControlFlow<()>) -> Result<()>;

    /// The first position for an input.
    fn start(&mut self, input: &Value) -> Result<Position>;

    /// The distinct moves of `side`, in the rules' order. A move in a sum leads to the whole new sum.
    fn moves(&mut self, position: &Position, side: Side) -> Result<Vec<Move>>;

    /// Says which positions will be asked about. It changes no answer, but a batch announced here is
    /// solved faster, since keys are laid out once for all of it.
    fn expect(&mut self, positions: &[Position]);

    /// The result of best play for `side`, who is to move. It searches less than a value needs.
    fn outcome(&mut self, position: &Position, side: Side) -> Result<Outcome>;

    /// The Grundy value, if the position has one.
    fn grundy(&mut self, position: &Position) -> Result<Option<u64>>;

    /// In a scoring game, the points of `side`, who is to move, less the opponent's.
    fn score(&mut self, position: &Position, side: Side) -> Result<i64>;

    /// The number of moves to the end when the winner hurries and the loser delays; none for a draw or
    /// in a scoring game. It visits all that the position reaches, and plays a sum as one game.
    fn distance(&mut self, position: &Position, side: Side) -> Result<Option<u64>>;

    /// Whether the search has met play that repeats a position.
    fn repeats(&self) -> bool;

    /// How many positions have been searched.
    fn positions(&self) -> u64;

    /// Replaces the limits for the questions that follow.
    fn set_limits(&mut self, limits: Limits);

    /// The outcome with whichever value this class of game has: a row of a table.
    fn answer(&mut self, position: &Position) -> Result<Answer> {
        let kind = self.kind();
        let score = if kind.scoring { Some(self.score(position, Side::Left)?) } else { None };
        let grundy = self.grundy(position)?;
        let outcome = match grundy {
            Some(value) => Outcome::win_if(value != 0),
            None => self.outcome(position, Side::Left)?,
        };
        let class = if kind.partizan && !kind.scoring {
            Class::of(outcome, self.outcome(position, Side::Right)?)
        } else {
            None
        };
        Ok(Answer { outcome, grundy, score, class })
    }

    /// The result for `side` of making `chosen`, in a game without scores.
    fn outcome_after(&mut self, chosen: &Move, side: Side) -> Result<Outcome> {
        match &chosen.to {
            Target::Turn(after) => Ok(-self.outcome(after, side.other())?),
            Target::Again(after) => self.outcome(after, side),
            Target::End(outcome) => Ok(*outcome),
        }
    }

    /// The lead that `side` ends with after making `chosen`, in a scoring game.
    fn score_after(&mut self, chosen: &Move, side: Side) -> Result<i64> {
        let rest = match &chosen.to {
            Target::Turn(after) => -self.score(after, side.other())?,
            Target::Again(after) => self.score(after, side)?,
            Target::End(_) => 0,
        };
        Ok(chosen.gain.saturating_add(rest))
    }

    /// At most `most` of the moves that keep the position's win, draw or score; none where it is lost
    /// and has no score. Where positions repeat, the quickest wins come first, so the first makes progress.
    fn best_moves(&mut self, position: &Position, side: Side, most: usize) -> Result<Vec<Move>>;
}
