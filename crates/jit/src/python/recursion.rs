//! Recursive functions, which are really called. The variables that one shares with the functions around it are
//! passed in and out. A recursive generator gives all its items at once, unless it counts a constant down and is inlined.

use std::mem::offset_of;
use std::rc::Rc;

use crate::abi::{Bounds, Context, Deopt, Kind, Site, Ty};
use crate::asm::Int;
use crate::emit::{Closure, Cut, Emitter, Enclosing, Flow, Generator, Home, Val, Visit};
use crate::infer::{Flag, Signature, Widening};

/// A longer sequence is passed in memory, and not item by item.
const LONGEST_IN_REGISTERS: usize = 4;

/// So many recursive calls of generators may be inlined.
const MOST_UNFOLDED: usize = 16;

/// What a routine is called on.
pub struct Inputs {
    name: Site,
    /// The parameters and the captured variables, each represented as its type.
    pub vals: Vec<Val>,
    pub types: Vec<Ty>,
    /// For each captured variable the function that it holds, or else `None`.
    functions: Vec<Val>,
}

impl<'a> Emitter<'a> {
    pub fn is_routine(&self, closure: &Closure) -> bool {
        !closure.in_prelude && self.facts.has(Flag::Routine, Site::ENTRY.then(closure.function))
    }

    /// Makes a routine of `closure` if this call is recursive. But a generator whose `constants` differ from call to
    /// call is taken to have a fixed depth, and so becomes nested loops.
    pub fn allow_inlining(&mut self, closure: &Closure, constants: &[Option<i64>]) -> Flow {
        let mut callers = std::iter::successors(self.place.frame.as_ref(), |frame| frame.caller.as_ref());
        let outer =
            callers.find(|frame| !frame.closure.in_prelude && frame.closure.function == closure.function);
        let Some(outer) = outer.filter(|_| !closure.in_prelude) else { return Ok(()) };
        let counts =
            outer.constants.iter().zip(constants).any(|pair| matches!(pair, (Some(a), Some(b)) if a != b));
        self.notes.unfolded += 1;
        let may_unfold = self.effort.unroll > 0 && self.notes.unfolded <= MOST_UNFOLDED;
        if counts && may_unfold && self.function(closure).is_generator {
            Ok(())
        } else {
            Err(self.make_routine(closure))
        }
    }

    /// Voids the pass, so that the next calls `closure` rather than inline it.
    pub fn make_routine(&mut self, closure: &Closure) -> Cut {
        self.rule_out(Flag::Routine, Site::ENTRY.then(closure.function))
    }

    /// Voids the pass, so that the next leaves `closure`, or the function that it is part of, to the interpreter.
    pub fn leave_to_interpreter(&mut self, closure: &Closure, reason: &'static str) -> Cut {
        let owner = if closure.is_global { closure.function } else { self.place.owner };
        // On facts that are still growing, the trouble may pass by itself.
        if self.facts.is_stale || self.profile.apply(Deopt::Interpret(owner, reason)) {
            return Cut::Restart;
        }
        self.deoptimise(reason)
    }

    fn signature(&mut self, name: Site) -> &mut Signature {
        self.facts.signatures.entry(name).or_default()
    }

    pub fn call_routine(&mut self, closure: &Rc<Closure>, parameters: Vec<Val>) -> Flow<Val> {
        let inputs = self.inputs_for(closure, parameters)?;
        self.call_on(closure, &inputs)
    }

    pub fn inputs_for(&mut self, closure: &Closure, mut vals: Vec<Val>) -> Flow<Inputs> {
        // Routines and their caches are known by their functions, which such closures share.
        if closure.captured.is_some() {
            return Err(self.leave_to_interpreter(closure, "it is a closure, and is recursive or cached"));
        }
        let name = Site::ENTRY
            .then((closure.function, closure.parent.as_ref().map(|frame| (frame.name, frame.base))));
        if closure
            .parent
            .as_ref()
            .is_some_and(|frame| self.vars.get(frame.base) != Some(&Val::Token(frame.serial)))
        {
            return Err(self.deoptimise("a closure outlives its function"));
        }
        let mut functions = Vec::new();
        for var in self.signature(name).captured.clone() {
            self.capture(var, false)?;
            let (function, val) = match self.vars[var].clone() {
                function @ Val::Closure(_) => (function, Val::None),
                Val::Skipped(site) => return Err(self.rule_out_skipping(site)),
                val => (Val::None, val),
            };
            functions.push(function);
            vals.push(val);
        }
        // The words of a default would be the caller's.
        let is_portable = |closure: &Closure| closure.defaults.iter().flatten().all(is_constant);
        let mut closures = functions
            .iter()
            .filter_map(|val| if let Val::Closure(closure) = val { Some(closure) } else { None });
        if !closures.all(|closure| is_portable(closure)) || vals.iter().any(|val| val.ty().is_none()) {
            return Err(self.leave_to_interpreter(closure, "it is recursive, and is given a function"));
        }
        let types = self.widen_all(name, &vals, |signature| &mut signature.inputs)?;
        let vals = vals.iter().zip(&types).map(|(val, ty)| self.coerce(val, ty)).collect::<Flow<_>>()?;
        Ok(Inputs { name, vals, types, functions })
    }

    /// Makes one side of a signature hold `vals`, and gives its types.
    fn widen_all(
        &mut self,
        name: Site,
        vals: &[Val],
        side: fn(&mut Signature) -> &mut Vec<Widening>,
    ) -> Flow<Vec<Ty>> {
        let mut widenings = side(self.signature(name)).clone();
        widenings.resize(vals.len(), Widening::default());
        for (widening, val) in widenings.iter_mut().zip(vals) {
            let mut ty = self.type_of(val)?;
            if let Ty::Row(kind, ref items) = ty
                && kind.is_sequence()
                && items.len() > LONGEST_IN_REGISTERS
                && let (lengths, item) = self.facts.contents(&ty)
                && !item.any(&|ty| *ty == Ty::Dyn)
            {
                ty = Ty::Seq(kind, lengths, item.into());
            }
            self.facts.widen(widening, &ty);
        }
        side(self.signature(name)).clone_from(&widenings);
        Ok(widenings.into_iter().map(|widening| widening.ty).collect())
    }

    /// The type that the routine for `inputs` returns.
    pub fn result_type(&mut self, inputs: &Inputs) -> Ty {
        self.signature(inputs.name).outputs.first().map_or(Ty::Never, |result| result.ty.clone())
    }

    pub fn call_on(&mut self, closure: &Rc<Closure>, inputs: &Inputs) -> Flow<Val> {
        let key = (closure.function, closure.parent.as_ref().map_or(0, |frame| frame.serial));
        let routine = match self.routines.get(&key) {
            Some(begun) if begun.functions == inputs.functions => begun.routine,
            Some(_) => {
                return Err(self.leave_to_interpreter(closure, "it is recursive, and its helpers change"));
            }
            None => {
                let globals = if self.has_globals { self.program.globals.len() } else { 0 };
                let last = closure
                    .parent
                    .as_ref()
                    .map(|frame| frame.base + self.function(&frame.closure).locals.len());
                let enclosing = Enclosing { signature: inputs.name, variables: 1 + last.unwrap_or(globals) };
                let body = |this: &mut Self, vals| this.routine_body(closure, inputs, vals);
                self.routine((key, inputs.functions.clone()), enclosing, &inputs.types, body)?
            }
        };
        self.enter_routine(routine, &inputs.vals, &inputs.types)?;

        let Signature { outputs, assigned, .. } = self.signature(inputs.name).clone();
        if outputs.len() != 1 + assigned.len() {
            // No path is yet known on which it returns.
            return Err(self.raise());
        }
        let mut answer = self.asm.offset(self.asm.context, Int::of(offset_of!(Context, answer) / 8));
        if !assigned.is_empty() {
            answer = self.asm.load(answer, 0, Bounds::ALL);
        }
        for (at, (&var, output)) in (1..).zip(assigned.iter().zip(&outputs[1..])) {
            self.capture(var, true)?;
            self.vars[var] = self.load(answer, at.into(), &output.ty);
        }
        Ok(self.load(answer, 0.into(), &outputs[0].ty))
    }

    fn routine_body(
        &mut self,
        closure: &Rc<Closure>,
        inputs: &Inputs,
        mut parameters: Vec<Val>,
    ) -> Flow<Int> {
        let Signature { captured, assigned, .. } = self.signature(inputs.name).clone();
        let around = parameters.split_off(parameters.len() - captured.len());
        for ((var, val), function) in captured.into_iter().zip(around).zip(&inputs.functions) {
            self.vars[var] = if *function == Val::None { val } else { function.clone() };
        }
        let result = if self.function(closure).is_generator {
            self.gather(Kind::Tuple, &|this, visit| {
                this.inline(closure, parameters.clone(), Some(visit)).map(drop)
            })?
        } else {
            self.inline(closure, parameters, None)?
        };
        let outputs: Vec<Val> =
            [result].into_iter().chain(assigned.iter().map(|&var| self.vars[var].clone())).collect();
        let types = self.widen_all(inputs.name, &outputs, |signature| &mut signature.outputs)?;
        let words: Vec<Int> =
            outputs.iter().zip(&types).map(|(val, ty)| self.word_of(val, ty)).collect::<Flow<_>>()?;
        Ok(if assigned.is_empty() { words[0] } else { self.stored(&words) })
    }

    /// Runs a recursive `generator` to its end, and then visits its items, if neither can tell the difference.
    pub fn consume_at_once(&mut self, generator: &Generator, visit: Visit<'_, 'a>) -> Flow {
        let closure = &generator.closure;
        let inputs = self.inputs_for(closure, generator.parameters.clone())?;
        let items = self.call_on(closure, &inputs)?;
        let Signature { captured, assigned, .. } = self.signature(inputs.name).clone();
        let shares_state = inputs.types.iter().any(Ty::can_change);
        let around = |this: &Self| Vec::from_iter(captured.iter().map(|&var| this.vars[var].clone()));

        // A jump to a label from before the rules began is the solver's, which needs no more moves.
        let frames = std::iter::successors(self.place.frame.as_ref(), |frame| frame.caller.as_ref());
        let (solvers, labels) = (frames.last().map_or(0, |frame| frame.labels), self.labels());
        let exits = |this: &Self| this.jumps_to_first(labels) - this.jumps_to_first(solvers);
        let (exits_before, uses, variables) = (exits(self), self.notes.uses_of_state, around(self));
        let flow = self.each(&items, visit);

        let interferes = !assigned.is_empty()
            || self.result_type(&inputs).can_change()
            || (shares_state && self.notes.uses_of_state > uses)
            || (flow.is_ok() && around(self) != variables);
        if flow != Err(Cut::Restart) && (interferes || exits(self) > exits_before) {
            let reason =
                "it is a recursive generator, and the loop over it may leave early or share its state";
            // The loop is already emitted, so this pass is void whatever the next one does.
            _ = self.leave_to_interpreter(closure, reason);
            return Err(Cut::Restart);
        }
        flow
    }
}

/// Whether `val` has no word that generated code works out.
fn is_constant(val: &Val) -> bool {
    match val {
        Val::Row(row) => !matches!(row.home, Home::Memory(_)) && row.items.iter().all(is_constant),
        Val::Int(n) | Val::Bool(n) => n.constant().is_some(),
        _ => matches!(val, Val::None | Val::Known(_)),
    }
}
