//! Loops that become rays: a loop over a range whose only work is moves, to keys that are affine in
//! the loop's variable.
//!
//! The body is generated twice with no loop, for the first value and the last. Every check in it says that
//! some affine number lies in an interval, so what holds at both ends holds between them.

use super::Turns;
use crate::asm::{Int, Tests};
use crate::emit::{Cut, Emitter, FUEL_LEFT, Flow, Val};
use crate::infer::Flag;

impl<'a> Turns<'_, 'a> {
    /// Generates the loop as a ray, or finds that it is none and voids the pass.
    pub(super) fn as_ray(&self, e: &mut Emitter<'a>) -> Flow {
        let flow = e.when(self.count, |e| {
            let (before, last) = (e.vars.clone(), e.asm.wrapping_add(self.count, -1));
            let firsts = self.probe(e, 0.into())?;
            if e.vars[FUEL_LEFT] != before[FUEL_LEFT] {
                return Err(e.rule_out(Flag::NoRay, self.site));
            }
            self.mark_changes(e, &before);
            let lasts = self.probe(e, last)?;
            if !lasts.iter().map(Vec::len).eq(firsts.iter().map(Vec::len)) {
                return Err(e.rule_out(Flag::NoRay, self.site));
            }
            let steps = e.asm.max(last, 1);
            for (at, (firsts, lasts)) in firsts.into_iter().zip(lasts).enumerate() {
                let mut lines = Vec::new();
                for (first, last) in firsts.into_iter().zip(lasts) {
                    let span = e.asm.wrapping_sub(last, first);
                    lines.extend([first, e.asm.divide(span, steps).0]);
                }
                e.nested(at, |e| self.delivery.deliver_ray(e, &lines, self.count))?;
            }
            Ok(())
        });
        if flow == Err(Cut::Dead) { Err(e.rule_out(Flag::NoRay, self.site)) } else { flow }
    }

    /// The keys of each move that the turn at `index` makes, which must be all that it does.
    fn probe(&self, e: &mut Emitter<'a>, index: Int) -> Flow<Vec<Vec<Int>>> {
        let variable = self.variable(e, index)?;
        let (first, effects) = (e.asm.size(), e.asm.effects);
        match self.delivery.probe(|| (self.visit)(e, Val::Int(variable)))? {
            Some(keys)
                if e.asm.effects == effects
                    && e.asm.is_affine(first, variable, Tests::Guards, &keys.concat()) =>
            {
                Ok(keys)
            }
            _ => Err(e.rule_out(Flag::NoRay, self.site)),
        }
    }
}
