//! Loops that run long, such as those that fill a file's tables. The rest of one is offered to a compiler.

use std::rc::Rc;

use super::Vm;
use super::frame::Registers;
use crate::bytecode::{Code, Offer};
use crate::ir::{FunctionId, Span};
use crate::{List, Object, Range, Result};

/// A loop is first offered after this many looks at the limits: some milliseconds, which is what compiling takes.
const USUAL_PATIENCE: i64 = 1 << 10;
/// The same, for a `for` that has at least so many turns left, and so is sure to take longer.
pub(crate) const FIRST_PATIENCE: i64 = 1 << 4;
const MANY_TURNS: u64 = 1 << 17;
/// Each offer of a loop waits longer than the last by one of these factors, so that offers cost little.
const AFTER_SUCCESS: i64 = 2;
const AFTER_REFUSAL: i64 = 64;

/// Runs the rest of a loop and says so, or else changes nothing.
pub type Accelerator = fn(&mut Vm, &mut HotLoop) -> bool;

/// A loop with no `else`, `yield` or `return`.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// The `for` or `while` at this span.
    Statement(Span),
    /// The first `for` of the comprehension that has this body.
    Comprehension(FunctionId),
}

/// A loop between two of its turns.
#[derive(Debug)]
pub struct HotLoop<'h> {
    /// The function that it stands in. That shares no variable with another, but for its comprehensions.
    pub function: FunctionId,
    /// The loop.
    pub subject: Subject,
    /// The numbers that a `for` has yet to take.
    pub rest: Option<Range>,
    /// The function's variables, by their slots.
    pub locals: &'h mut [Object],
    /// The list that a comprehension is filling, if it fills one.
    pub gathered: Option<Rc<List>>,
    /// Takes a tuple of the items that a comprehension has yet to give, but for any that are added to that list.
    pub items: Option<Object>,
}

impl Vm {
    /// Whether the program itself may give the global at `index` any value.
    pub fn can_assign(&self, index: u32) -> bool {
        self.is_loaded || self.overrides.iter().all(|(set, _)| *set != index)
    }

    /// Assigns a global, as the program would.
    pub fn assign(&mut self, index: u32, value: &Object) -> Result<()> {
        self.store_global(index, value)
    }

    /// Offers the rest of a loop, and says whether that has been run.
    #[cold]
    pub(super) fn offer(&mut self, offer: &Offer, code: &Code, r: Registers) -> Result<bool> {
        let rest = offer.state.and_then(|state| match r.0[state as usize..][..3] {
            [Object::Int(start), Object::Int(left), Object::Int(step)] => {
                Some(Range { start, stop: start.checked_add(left.checked_mul(step)?)?, step })
            }
            _ => None,
        });
        if offer.patience.get() == FIRST_PATIENCE && rest.is_none_or(|rest| rest.length() < MANY_TURNS) {
            offer.patience.set(USUAL_PATIENCE);
            return Ok(false);
        }
        let gathered = match offer.gathered.map(|gathered| r.get(gathered)) {
            Some(Object::List(list)) => Some(list.clone()),
            _ => None,
        };
        let slots = self.program.functions[code.id].locals.len();
        let locals = &mut r.0[..slots];
        let mut hot =
            HotLoop { function: code.id, subject: offer.subject, rest, locals, gathered, items: None };
        let is_run = rest.is_some() == offer.state.is_some()
            && self.accelerator.is_some_and(|run| run(self, &mut hot));
        let factor = if is_run { AFTER_SUCCESS } else { AFTER_REFUSAL };
        offer.patience.set(offer.patience.get().max(FIRST_PATIENCE).saturating_mul(factor));
        if is_run {
            // Each run copies the tables in and out, so the loops around this one should take over at once.
            let around = code.offers.iter().filter(|other| other.encloses(offer) && !other.was_refused.get());
            around.for_each(|other| other.patience.set(0));
        }
        offer.was_refused.set(offer.was_refused.get() || !is_run);
        if let (Some(mut items), Some(gathered)) = (hot.items, offer.gathered) {
            match (r.get(gathered), &mut items) {
                // The list has a few items and the rest may be millions, which are not copied.
                (Object::List(list), Object::Tuple(rest)) if Rc::strong_count(rest) == 1 => {
                    self.reserve(rest.len())?;
                    let rest = Rc::get_mut(rest).expect("nothing else holds it");
                    let (mut list, mut all) = (list.borrow_mut(), rest.take());
                    all.splice(..0, list.drain(..));
                    *list = all;
                }
                (gathered, items) => self.spread(gathered, items, false)?,
            }
        }
        Ok(is_run)
    }
}
