//! The values of partizan positions, and the sums that they solve.

use grundy_core::{Diagnostic, Judge, Outcome, Position, Result, Side, Target};
use grundy_partizan::{Appraisal, Form, NoValue};

use crate::Rules;

impl Rules {
    /// The canonical form of `position`, or why it has none. It is a handle into [`forms`](Self::forms).
    pub fn value(&mut self, position: &Position) -> Result<Result<Form, NoValue>> {
        match self.values(&position.parts)? {
            Ok(values) => Ok(Ok(self.forms().sum(&values)?)),
            Err(reason) => Ok(Err(reason)),
        }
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

    /// A judge of the moves of `side` in a sum whose parts have these `values`.
    pub(crate) fn judge(&mut self, values: Vec<Form>, side: Side) -> Result<Judge<'_>> {
        let total = self.forms().condensed(&values)?;
        Ok(Box::new(move |choice| {
            let Target::Turn(after) = &choice.within.to else { return Ok(false) };
            // Play reaches these parts from one that has a form.
            let mut terms = self.values(&after.parts)?.map_err(|reason| {
                Diagnostic::new(format!("the moves from a position have changed, and now {reason}"))
            })?;
            terms.push(self.forms().negative(values[choice.part])?);
            terms.extend(&total);
            Ok(self.forms().class_of_sum(&terms)?.outcome(side.other()) == Outcome::Lose)
        }))
    }
}
