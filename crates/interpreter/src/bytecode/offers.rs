//! Marks the loops that a compiler could take over half way.

use super::{Compiler, Label, Offer, Op, Register, Sink, push};
use crate::Subject;
use crate::ir::Stmt;
use crate::vm::FIRST_PATIENCE;

/// A loop whose body is being compiled.
pub struct Candidate {
    offer: Offer,
    began: Register,
}

impl Compiler<'_> {
    /// Starts the clock of the loop that comes next, if it has no `else`, and every variable is in the frame.
    pub(super) fn begin_offer(
        &mut self,
        subject: Subject,
        otherwise: &[Stmt],
        state: Option<Register>,
    ) -> Option<Candidate> {
        let gathered = match (subject, self.inlined.len(), self.sink) {
            // WebAssembly cannot run code that it makes, so no loop there would be taken.
            _ if cfg!(target_family = "wasm") => return None,
            _ if !otherwise.is_empty() || !self.code.cells.is_empty() || self.code.closes => return None,
            (Subject::Statement(_), 1, _) => None,
            (Subject::Comprehension(_), 2, Sink::Add(gathered)) => Some(gathered),
            _ => return None,
        };
        let began = self.temporaries(1);
        self.emit(Op::Clock { to: began });
        let (patience, ops) = (FIRST_PATIENCE.into(), self.code.ops.len()..self.code.ops.len());
        let offer = Offer { subject, state, gathered, patience, was_refused: false.into(), ops };
        Some(Candidate { offer, began })
    }

    /// Offers the loop here, between two turns, unless control can leave the function from within it.
    pub(super) fn offer(&mut self, candidate: Option<Candidate>, end: Label) {
        let Some(Candidate { mut offer, began }) = candidate else { return };
        offer.ops.end = self.code.ops.len();
        if !self.code.ops[offer.ops.clone()]
            .iter()
            .any(|op| matches!(op, Op::Yield { .. } | Op::Return { .. }))
        {
            let index = push(&mut self.code.offers, offer);
            self.emit(Op::Offer { index, began, target: end });
        }
    }
}
