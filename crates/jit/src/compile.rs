//! Passes over the rules until their facts settle, and makes the code of the last.

use std::mem::offset_of;
use std::sync::Arc;

use grundy_core::{Side, SweepKind};
use grundy_interpreter::ir::{FunctionId, Span};
use grundy_interpreter::{Object, Vm};
use grundy_keys::{Layout, Scheme};
use grundy_normal::{Normal, Positions, normalise};

use crate::abi::{Context, Linkage};
use crate::asm::{Asm, Code};
use crate::budget::Budget;
use crate::emit::{Constants, Effort, Emitter, Flow, Notes, Prelude, Shared, alive};
use crate::infer::{Facts, Profile};
use crate::keys::Packer;
use crate::loops::list_moves;
use crate::moves::{Buffer, Delivery, Hooks};
use crate::sweep::Sweep;

/// Facts settle in a few dozen passes; more than this means that the rules are beyond the compiler.
const MOST_PASSES: usize = 400;
/// Code that is too large is tried with this much less unrolling, and with none once little is left.
const UNROLL_CUT: usize = 4;
const LEAST_UNROLL: usize = 50;

/// What a piece of code does for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Lists the moves of one side.
    Expand(Side),
    /// Gives its result or its score, when it has no move.
    Ending,
    /// Solves it, and those after it.
    Sweep(SweepKind),
}

/// What to compile, and how hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub job: Job,
    pub hooks: &'a Hooks,
    pub layout: &'a Layout,
    pub normal_form: bool,
    pub rays: bool,
    pub effort: Effort,
    /// Assumptions are guards, and a fault of the compiler panics.
    pub is_checked: bool,
}

/// Machine code, with what the run time needs beside it.
#[derive(Debug)]
pub struct Compiled {
    pub code: Arc<Code>,
    pub linkage: Linkage,
    /// The loops that became rays.
    pub rays: Vec<Span>,
    /// A thorough compilation would give other code.
    pub could_improve: bool,
}

/// Why there is no code.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    /// The rules are beyond the compiler, for this reason.
    Never(&'static str),
    /// It would cost more than the rules have taken to run so far.
    NotYet,
}

impl<'a> Request<'a> {
    /// Compiles it, and takes the cost from `budget`, unless the interpreter must go on.
    pub fn compile(
        mut self,
        vm: &mut Vm,
        prelude: &Prelude,
        profile: &mut Profile,
        budget: &mut Budget,
    ) -> Result<Compiled, Refusal> {
        let normal = self.normal_forms(vm);
        let copying = |profile: &Profile| (profile.keeps_results, profile.keeps_constants);
        let afresh =
            |vm: &Vm, profile: &Profile| (copying(profile), Facts::new(vm, profile), Constants::new(profile));
        let (mut copied, mut facts, mut constants) = afresh(vm, profile);
        for _ in 0..MOST_PASSES {
            if let Some(reason) = self.function().and_then(|function| profile.interpreted.get(&function)) {
                return Err(Refusal::Never(reason));
            }
            if vm.limits().check().is_err() || !budget.allows(0) {
                return Err(Refusal::NotYet);
            }
            if copied != copying(profile) {
                (copied, facts, constants) = afresh(vm, profile);
            }
            (facts.is_stale, facts.is_broken) = (false, false);
            let asm = Asm::new(self.is_checked)
                .ok_or(Refusal::Never("there is no code generator for this processor"))?;
            let shared = Shared {
                normal: &normal,
                prelude,
                vm,
                profile,
                facts: &mut facts,
                constants: &mut constants,
            };
            let (is_whole, asm, notes) =
                self.pass(Emitter::new(asm, shared, self.effort, self.layout.field.columns()));
            budget.spend(Budget::of_pass(notes.steps + notes.tried + asm.size()));
            if notes.is_too_large {
                if self.effort.unroll == 0 {
                    return Err(Refusal::Never("it is too large"));
                }
                let less = self.effort.unroll / UNROLL_CUT;
                self.effort.unroll = if less > LEAST_UNROLL { less } else { 0 };
            } else if is_whole && !facts.is_stale && !facts.is_broken {
                let cost = Budget::of_code(asm.size());
                if !budget.allows(cost) {
                    return Err(Refusal::NotYet);
                }
                budget.spend(cost);
                let Constants { data, known, copied, .. } = constants;
                let code = Code::new(asm, data, self.layout.scheme == Scheme::TwoWords)
                    .ok_or(Refusal::Never("the code generator refused it"))?;
                let linkage = Linkage { calls: notes.calls, known, copied, is_checked: self.is_checked };
                return Ok(Compiled {
                    code: code.into(),
                    linkage,
                    rays: notes.rays,
                    could_improve: facts.has_rolled,
                });
            }
        }
        Err(Refusal::Never("its types do not settle"))
    }

    /// The program, with the normal forms of the hooks that list moves.
    fn normal_forms(&self, vm: &Vm) -> Normal {
        let positions =
            if self.layout.field.may_hold_bools() { Positions::Any } else { Positions::WithoutBools };
        match &self.hooks.moves {
            [Object::Function(left), Object::Function(right)]
                if self.normal_form && self.job != Job::Ending =>
            {
                normalise(vm, &[left, right], positions)
            }
            _ => normalise(vm, &[], positions),
        }
    }

    /// The function of the rule file that the code starts from.
    fn function(&self) -> Option<FunctionId> {
        let hook = match self.job {
            Job::Expand(side) => &self.hooks.moves[side as usize],
            Job::Ending => self.hooks.ending.as_ref()?,
            Job::Sweep(_) => &self.hooks.moves[0],
        };
        if let Object::Function(function) = hook { Some(function.id()) } else { None }
    }

    /// Generates the code once, and says whether the pass got to its end.
    fn pass(self, mut e: Emitter<'a>) -> (bool, Asm, Notes) {
        let flow = self.generate(&mut e).map(|()| e.finish());
        (alive(flow).is_ok(), e.asm, e.notes)
    }

    fn generate(self, e: &mut Emitter<'a>) -> Flow {
        let Self { job, hooks, layout, rays, .. } = self;
        if let Job::Sweep(kind) = job {
            return Sweep { hooks, layout, kind, rays }.generate(e);
        }
        let packer = Packer::new(e, layout, e.asm.input, None)?;
        let arguments = hooks.arguments(e, packer.position())?;
        if let Job::Expand(side) = job {
            // The steps of rays are reckoned in one word.
            let rays = rays && layout.scheme == Scheme::Word;
            let buffer = Buffer::open(e, layout.scheme);
            list_moves(e, Delivery::new(hooks, packer, buffer), side, &arguments, rays)?;
            buffer.close(e);
        } else {
            let ending = hooks.ending(e, &arguments)?;
            e.asm.set(offset_of!(Context, answer), ending);
        }
        Ok(())
    }
}
