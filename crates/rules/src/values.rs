//! The values of partizan positions, and the sums that they solve.

use grundy_core::{Key, Move, Outcome, Position, Result, Side, Study, Target, Value};
use grundy_partizan::{Appraisal, Form, Forms, NoValue};

use crate::Rules;

impl Rules {
    /// The canonical form of `position`, or why it has none. It is a handle into [`forms`](Self::forms).
    pub fn value(&mut self, position: &Position) -> Result<Result<Form, NoValue>> {
        self.ask(&position.parts, |rules, keys| rules.evaluator.value(rules.solver.game_mut(), keys))
    }

    /// The store that holds this game's values, where they can be added, compared and printed.
    pub fn forms(&mut self) -> &mut Forms {
        self.evaluator.forms()
    }

    /// The [`value`](Self::value) with its thermograph, written in at most `width` characters or else whole.
    pub fn appraise(
        &mut self,
        position: &Position,
        width: Option<usize>,
    ) -> Result<Result<Appraisal, NoValue>> {
        match self.value(position)? {
            Ok(form) => Ok(Ok(self.forms().appraise(form, width)?)),
            Err(reason) => Ok(Err(reason)),
        }
    }

    /// Whether values are the way to solve sums. In an impartial game, xor is quicker.
    fn adds_values(&self) -> bool {
        self.kind().partizan && NoValue::of(self.kind()).is_none()
    }

    /// The result for `side`. Values are left alone until a sum turns up, as they visit every position.
    pub(crate) fn outcome_of_keys(&mut self, keys: &[Key], side: Side) -> Result<Outcome> {
        if self.adds_values() {
            if let Some(outcome) = self.evaluator.known_outcome(keys, side)? {
                return Ok(outcome);
            }
            if let Some(outcome) = self.solver.outcome_without_sums(keys, side)? {
                return Ok(outcome);
            }
            if let Some(outcome) = self.evaluator.outcome(self.solver.game_mut(), keys, side)? {
                return Ok(outcome);
            }
        }
        self.solver.outcome(keys, side)
    }

    /// The result for `side`, if it takes no search.
    pub(crate) fn known_outcome_of_keys(&mut self, keys: &[Key], side: Side) -> Result<Option<Outcome>> {
        let by_values = if self.adds_values() { self.evaluator.known_outcome(keys, side)? } else { None };
        by_values.map_or_else(|| self.solver.known_outcome(keys, side), |outcome| Ok(Some(outcome)))
    }

    /// The winning moves of `side`, if every part of `position` has been valued. A move is judged by its
    /// own part and the sum of the rest, so a long sum is not added up again for each.
    pub(crate) fn winning_by_values(
        &mut self,
        position: &Position,
        side: Side,
        most: usize,
    ) -> Result<Option<Vec<Move>>> {
        let known =
            |rules: &mut Self, keys: &[Key]| Ok(keys.iter().map(|&key| rules.evaluator.known(key)).collect());
        let values: Option<Vec<Form>> =
            if self.adds_values() { self.ask(&position.parts, known)? } else { None };
        let Some(values) = values else { return Ok(None) };
        let whole = self.forms().condensed(&values)?;
        let winning = self.moves_where(position, side, most, |rules, part, own| {
            let Target::Turn(after) = &own.to else { return Ok(false) };
            let before = rules.values_of(std::slice::from_ref(part))?[0];
            let terms =
                [&whole[..], &[rules.forms().negative(before)?], &rules.values_of(&after.parts)?].concat();
            Ok(rules.forms().class_of_sum(&terms)?.outcome(side.other()) == Outcome::Lose)
        });
        winning.map(Some)
    }

    /// The forms of `parts`, which play reaches from a position that has one.
    fn values_of(&mut self, parts: &[Value]) -> Result<Vec<Form>> {
        let values = self.ask(parts, |rules, keys| rules.evaluator.values(rules.solver.game_mut(), keys))?;
        values.map_err(|reason| {
            grundy_core::Error::Rules(
                format!("the moves from a position have changed, and now {reason}").into(),
            )
        })
    }
}
