//! Machine functions of their own, for the calls that cannot be inlined.
//!
//! A routine is given the fuel and the words of its inputs. It leaves the word of its one output in the context, or
//! else the address of their words.

use std::mem::offset_of;

use grundy_interpreter::ir::FunctionId;

use super::val::Val;
use super::{Cut, Emitter, FUEL_LEFT, Flow, Place, alive};
use crate::abi::{Bounds, Context, Site, Ty};
use crate::asm::{Int, Routine};

/// A call costs as much as this many turns of a loop.
const CALL: i64 = 4;

/// A routine that this pass has begun.
#[derive(Clone, Debug)]
pub struct Begun {
    pub routine: Routine,
    /// The functions that it found in the variables around it.
    pub functions: Vec<Val>,
}

/// The first variables, which stand for those of a caller. Only those in the signature have a value.
#[derive(Clone, Copy, Debug)]
pub struct Enclosing {
    pub signature: Site,
    pub variables: usize,
}

impl Emitter<'_> {
    /// Voids the pass if the variable `var` is a caller's, and is not yet passed in, or with `assigns` passed back.
    pub fn capture(&mut self, var: usize, assigns: bool) -> Flow {
        let Some(enclosing) = self.enclosing.filter(|enclosing| var < enclosing.variables) else {
            return Ok(());
        };
        let signature = self.facts.signatures.entry(enclosing.signature).or_default();
        let list = match signature.captured.contains(&var) {
            false => &mut signature.captured,
            true if assigns && !signature.assigned.contains(&var) => &mut signature.assigned,
            true => return Ok(()),
        };
        list.push(var);
        Err(Cut::Restart)
    }

    /// Generates the routine that is known by `key`. `body` gets a value of each of `types`, and gives the
    /// answer. It starts with the `enclosing` variables, of which only the tokens are left.
    pub fn routine(
        &mut self,
        (key, functions): ((FunctionId, u64), Vec<Val>),
        enclosing: Enclosing,
        types: &[Ty],
        body: impl FnOnce(&mut Self, Vec<Val>) -> Flow<Int>,
    ) -> Flow<Routine> {
        let mut count = 1;
        for ty in types {
            Val::assemble(ty, &mut |_| {
                count += 1;
                0.into()
            });
        }
        let (routine, words, caller) = self.asm.begin_routine(count);
        self.routines.insert(key, Begun { routine, functions });
        let token = |val: &Val| if matches!(val, Val::Token(_)) { val.clone() } else { Val::Lost };
        let vars = self.vars[..enclosing.variables].iter().map(token).collect();

        let outer_vars = std::mem::replace(&mut self.vars, vars);
        let outer_enclosing = self.enclosing.replace(enclosing);
        let outer_place = self.enter_place(Place { frame: None, handlers: None, ..self.place.clone() });
        let outer_sites = (self.calls, self.path);
        (self.calls, self.path) = (enclosing.signature, enclosing.signature);
        let outer_words = (std::mem::take(&mut self.births), std::mem::take(&mut self.fresh));
        let outer_vals = (std::mem::take(&mut self.listed), std::mem::take(&mut self.given));
        let outer_loops = self.range_loops.take();

        let mut words = words.into_iter();
        let mut next = |bounds| words.next().expect("they were counted").assuming(bounds, &mut self.asm);
        let fuel = next(Bounds::NATURAL);
        let inputs = types.iter().map(|ty| Val::assemble(ty, &mut next)).collect();
        self.set_word(FUEL_LEFT, fuel);
        self.asm.require_stack();
        self.burn(CALL.into());
        let flow = alive(body(self, inputs).map(|answer| {
            self.asm.set(offset_of!(Context, answer), answer);
            self.asm.set(offset_of!(Context, fuel_left), self.word(FUEL_LEFT));
            self.asm.finish(0);
        }));

        self.asm.end_routine(routine, caller, flow.is_ok() && !self.facts.is_stale && !self.facts.is_broken);
        (self.vars, self.enclosing, self.range_loops) = (outer_vars, outer_enclosing, outer_loops);
        (self.calls, self.path) = outer_sites;
        (self.births, self.fresh) = outer_words;
        (self.listed, self.given) = outer_vals;
        self.enter_place(outer_place);
        flow.map(|_| routine)
    }

    /// Calls `routine` on `inputs`, which are represented as `types`. Where it gives up, so does the caller.
    pub fn enter_routine(&mut self, routine: Routine, inputs: &[Val], types: &[Ty]) -> Flow {
        let mut words = vec![self.word(FUEL_LEFT)];
        inputs.iter().zip(types).for_each(|(input, ty)| input.spread(ty, &mut words));
        let status = self.asm.call_routine(routine, &words);
        self.when(status, |this| {
            this.asm.make_cold(this.asm.block);
            this.asm.finish(status);
            Err(Cut::Dead)
        })?;
        let fuel = self.asm.get(offset_of!(Context, fuel_left)).assuming(Bounds::NATURAL, &mut self.asm);
        self.set_word(FUEL_LEFT, fuel);
        self.allocations += 1;
        if types.iter().any(Ty::can_change) {
            self.notes.uses_of_state += 1;
            self.facts.ownership.note_keeper(None);
        }
        Ok(())
    }
}
