//! Questions about a game, asked and answered in [`Value`]s.

mod best;
mod choice;
mod native;

use std::ops::ControlFlow;

pub use self::choice::Choice;
pub use self::native::{GameStudy, Notation};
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

/// A move, after its picture as lines of text.
pub type ShownMove = (Vec<String>, Move);

/// Says whether a move wins, for one position and one player.
pub type Judge<'a> = Box<dyn FnMut(&Choice) -> Result<bool> + 'a>;

/// A game together with its solver. What one question finds is kept for the next.
///
/// An implementation lists the moves of one part and solves positions; the moves of sums and the best moves
/// follow from that. [`GameStudy`] is one for any [`Game`](crate::Game).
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

    /// Whether the rules say which inputs are [`valid`](Self::valid).
    fn has_valid(&self) -> bool {
        false
    }

    /// Whether the problem allows `input`, at any size. All do, unless the rules say otherwise.
    fn valid(&mut self, _input: &Value) -> Result<bool> {
        Ok(true)
    }

    /// The named integers and bools that the rules' author thinks may matter about `input`.
    fn features(&mut self, _input: &Value) -> Result<Vec<(String, Value)>> {
        Ok(Vec::new())
    }

    /// The first position for an input.
    fn start(&mut self, input: &Value) -> Result<Position>;

    /// The distinct moves of `side`, in the rules' order. A move in a sum leads to the whole new sum, so
    /// [`choices`](Self::choices) is far cheaper for a long one.
    fn moves(&mut self, position: &Position, side: Side) -> Result<Vec<Move>>;

    /// Visits the moves of `side` from one part, as the rules give them, repeats and all. A study whose
    /// `moves` come from its `choices` must have its own.
    fn part_moves(
        &mut self,
        part: &Value,
        side: Side,
        visit: &mut dyn FnMut(Move) -> Result<()>,
    ) -> Result<()> {
        self.moves(&part.clone().into(), side)?.into_iter().try_for_each(visit)
    }

    /// Visits the [`part_moves`](Self::part_moves), each with the words that the rules have for it, if any.
    fn named_moves(
        &mut self,
        part: &Value,
        side: Side,
        visit: &mut dyn FnMut(Option<String>, Move) -> Result<()>,
    ) -> Result<()> {
        self.part_moves(part, side, &mut |found| visit(None, found))
    }

    /// A part as lines of text, one character to a cell, if the rules draw it.
    fn show(&mut self, _part: &Value) -> Result<Option<Vec<String>>> {
        Ok(None)
    }

    /// Each way for `side` to move in `part`, with the part's picture once the move is made and before it falls
    /// into pieces, if the rules draw their moves.
    fn show_moves(&mut self, _part: &Value, _side: Side) -> Result<Option<Vec<ShownMove>>> {
        Ok(None)
    }

    /// Says which positions will be asked about. It changes no answer, but a batch announced here is
    /// solved faster, since keys are laid out once for all of it.
    fn expect(&mut self, _positions: &[Position]) {}

    /// The result of best play for `side`, who is to move. It searches less than a value needs.
    /// In a scoring game it is the sign of the score.
    fn outcome(&mut self, position: &Position, side: Side) -> Result<Outcome>;

    /// The [`outcome`](Self::outcome), if it is known to take no search.
    fn known_outcome(&mut self, _position: &Position, _side: Side) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// A move that is known to keep the outcome or the score of `part`, if that has so many that the study would
    /// rather find one than list them.
    fn proving_move(&mut self, _part: &Value, _side: Side) -> Result<Option<Move>> {
        Ok(None)
    }

    /// A judge of the moves of `side`, if every part of `position` has a value that adds, other than a Grundy
    /// value. It needs only the part moved in and the total, so a long sum is not added up for each move.
    fn judge_by_values(&mut self, _position: &Position, _side: Side) -> Result<Option<Judge<'_>>> {
        Ok(None)
    }

    /// The [`best_choices`](Self::best_choices), if a theory of sums has solved `position` and can also say which
    /// moves make progress. Such a position is not searched as one game.
    fn best_by_theory(&mut self, _position: &Position, _most: usize) -> Result<Option<Vec<Choice>>> {
        Ok(None)
    }

    /// The Grundy value, if the position has one.
    fn grundy(&mut self, position: &Position) -> Result<Option<u64>>;

    /// In a scoring game, the points of `side`, who is to move, less the opponent's.
    fn score(&mut self, position: &Position, side: Side) -> Result<i64>;

    /// The [`score`](Self::score), if it is known to take no search.
    fn known_score(&mut self, _position: &Position, _side: Side) -> Result<Option<i64>> {
        Ok(None)
    }

    /// The number of moves to the end when the winner hurries and the loser delays; none for a draw or
    /// in a scoring game. It visits all that the position reaches, and plays a sum as one game.
    fn distance(&mut self, position: &Position, side: Side) -> Result<Option<u64>>;

    /// Whether the search has met play that repeats a position.
    fn repeats(&self) -> bool;

    /// How many positions have been searched.
    fn positions(&self) -> u64;

    /// The limits that questions are held to.
    fn limits(&self) -> Limits {
        Limits::default()
    }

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

    /// The [`moves`](Self::moves), each as the change to one part and with the ways to make it.
    fn choices(&mut self, position: &Position, side: Side) -> Result<Vec<Choice>> {
        let mut distinct = choice::Distinct::new(position, self.limits());
        distinct.extend(choice::listed(self, position, side)?, usize::MAX, |_| Ok(true))?;
        Ok(distinct.choices)
    }

    /// At most `most` of the moves that keep the position's win, draw or score; none where it is lost
    /// and has no score. Where positions repeat, the first makes progress: in a search, it is a quickest win.
    ///
    /// Their [`ways`](Choice::ways) are counted in full only if there are fewer than `most`.
    fn best_choices(&mut self, position: &Position, side: Side, most: usize) -> Result<Vec<Choice>> {
        best::best_choices(self, position, side, most)
    }

    /// The [`best_choices`](Self::best_choices), each with the whole sum that it leads to.
    fn best_moves(&mut self, position: &Position, side: Side, most: usize) -> Result<Vec<Move>> {
        Choice::spell_out(self.best_choices(position, side, most)?, position, &self.limits())
    }

    /// The index of the move to make among the position's [`choices`](Self::choices), even in a lost game,
    /// unless there are none. With `by_distance` it is the shortest win or the longest loss, which takes the
    /// search that [`distance`](Self::distance) does.
    fn play(
        &mut self,
        position: &Position,
        side: Side,
        choices: &[Choice],
        by_distance: bool,
    ) -> Result<Option<usize>> {
        best::play(self, position, side, choices, by_distance)
    }
}
