//! Loops that become several rays: those with one move, and with tests, `min` or `max` of affine numbers.
//!
//! The body is generated so that it notes how it decides each comparison. The run time then
//! [picks the turns to run](runtime::next_turn).

use std::mem::offset_of;

use super::Turns;
use crate::abi::{Bounds, Context, Deopt};
use crate::asm::{Int, Tests};
use crate::emit::{Emitter, Flow, Val};
use crate::infer::Flag;
use crate::runtime;

impl<'a> Turns<'_, 'a> {
    /// Generates the loop as rays, or finds that it cannot be and voids the pass. The variable `records` says
    /// where they go.
    pub(super) fn in_pieces(&self, e: &mut Emitter<'a>, records: usize) -> Flow {
        e.when(self.count, |e| {
            // A first turn shows which variables the turns assign.
            let before = e.vars.clone();
            e.on_path("first", |e| self.watch(e, 0.into()))?;
            self.mark_changes(e, &before);
            let marked = e.vars.clone();
            e.asm.set(offset_of!(Context, records_at), e.word(records));
            e.asm.set(offset_of!(Context, pieces.index), 0);
            e.asm.set(offset_of!(Context, pieces.start), 0);
            e.block(|e, end| {
                Err(e.looping([(0.into(), Bounds::NATURAL)], |e, [index]| {
                    self.watch(e, index)?;
                    e.vars.clone_from(&marked);
                    let next = e.asm.call(runtime::next_turn as *const (), &[e.asm.context, self.count]);
                    let next = e.asm.with_deopt(Deopt::Room, |asm| asm.within(next, Bounds::NATURAL));
                    let more = e.asm.less(next, self.count);
                    e.unless(more, end).map(|()| [next])
                }))
            })?;
            let after = e.asm.get(offset_of!(Context, records_at));
            e.set_word(records, after);
            Ok(())
        })
    }

    /// Generates the turn at `index` so that it reports to the run time, and makes no move.
    fn watch(&self, e: &mut Emitter<'a>, index: Int) -> Flow {
        let variable = self.variable(e, index)?;
        e.asm.begin_watch();
        let (first, labels) = (e.asm.size(), e.labels());
        let effects = |e: &Emitter| (e.asm.effects - e.asm.forks, e.jumps_to_first(labels));
        let before = effects(e);
        let keys = self.delivery.probe(|| (self.visit)(e, Val::Int(variable)));
        let is_reported = e.asm.end_watch();
        match keys? {
            Some(keys)
                if is_reported
                    && effects(e) == before
                    && e.asm.is_affine(first, variable, Tests::Watched, &keys) =>
            {
                Ok(())
            }
            _ => Err(e.rule_out(Flag::NoPieces, self.site)),
        }
    }
}
