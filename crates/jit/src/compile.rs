//! Passes over the rules until their facts settle, and makes the code of the last.

use std::mem::offset_of;
use std::rc::Rc;
use std::sync::Arc;

use grundy_core::{Side, SweepKind};
use grundy_interpreter::ir::{FunctionId, Span};
use grundy_interpreter::{Object, Vm};
use grundy_keys::{Layout, Scheme};
use grundy_normal::Normal;

use crate::abi::{Context, Exchange, Linkage};
use crate::asm::{Asm, Code};
use crate::budget::Budget;
use crate::emit::{Constants, Copies, Effort, Emitter, Flow, Notes, Prelude, Shared, alive};
use crate::hot::Hot;
use crate::infer::{Facts, Profile};
use crate::invocation::Invocation;
use crate::keys::Packer;
use crate::loops::list_moves;
use crate::moves::{Buffer, Delivery, Hooks};
use crate::python::PRELUDE;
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
    /// Lists its images, as if they were moves.
    Images,
    /// Solves it, and those after it.
    Sweep(SweepKind),
}

/// What to compile.
#[derive(Clone, Copy, Debug)]
pub enum Work<'a> {
    Game { job: Job, hooks: &'a Hooks, layout: &'a Layout, rays: bool },
    Loop(Hot<'a>),
    Function(&'a Invocation),
}

/// What to compile, and how hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub work: Work<'a>,
    pub normal: &'a Normal,
    pub copies: &'a Copies,
    pub effort: Effort,
    /// Assumptions are guards, and a fault of the compiler panics.
    pub is_checked: bool,
}

/// Machine code, with what the run time needs beside it.
#[derive(Debug)]
pub struct Compiled {
    pub code: Arc<Code>,
    pub linkage: Linkage,
    /// The loops that became rays, and those whose points are read by vectors.
    pub rays: Vec<Span>,
    pub vectors: Vec<Span>,
    /// A thorough compilation would give other code.
    pub could_improve: bool,
    /// That of a hot loop, unless its code can only give up, and then that must not be run: it has no input.
    pub exchange: Option<Exchange>,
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
        profile: &mut Profile,
        budget: &mut Budget,
    ) -> Result<Compiled, Refusal> {
        thread_local!(static PARSED: Rc<Prelude> = Prelude::new(PRELUDE).into());
        let (prelude, copies) = (&PARSED.with(Rc::clone), self.copies);
        let layout = if let Work::Game { layout, .. } = self.work { Some(layout) } else { None };
        let copying = |profile: &Profile| (profile.keeps_results, profile.keeps_constants);
        let afresh = |vm: &Vm, profile: &Profile| {
            (copying(profile), Facts::new(vm), Constants::new(profile, copies, vm.limits()))
        };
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
                normal: self.normal,
                prelude,
                vm,
                profile,
                facts: &mut facts,
                constants: &mut constants,
            };
            let (is_whole, asm, notes) =
                self.pass(Emitter::new(asm, shared, self.effort, layout.map(|layout| &layout.field)));
            budget.spend(Budget::of_pass(notes.steps + notes.tried + asm.total_size()));
            if notes.is_too_large {
                if self.effort.unroll == 0 {
                    return Err(Refusal::Never("it is too large"));
                }
                let less = self.effort.unroll / UNROLL_CUT;
                self.effort.unroll = if less > LEAST_UNROLL { less } else { 0 };
            } else if is_whole && !facts.is_stale && !facts.is_broken {
                let cost = Budget::of_code(asm.total_size());
                if !budget.allows(cost) {
                    return Err(Refusal::NotYet);
                }
                budget.spend(cost);
                let Constants { data, known, copied, .. } = constants;
                let code =
                    Code::new(asm, data, layout.is_some_and(|layout| layout.scheme == Scheme::TwoWords))
                        .ok_or(Refusal::Never("the code generator refused it"))?;
                let linkage = Linkage {
                    calls: notes.calls,
                    known,
                    copied,
                    uses_pool: notes.uses_pool,
                    is_checked: self.is_checked,
                };
                return Ok(Compiled {
                    code: code.into(),
                    linkage,
                    rays: notes.rays,
                    vectors: notes.vectors,
                    could_improve: facts.has_rolled,
                    exchange: notes.exchange,
                });
            }
        }
        Err(Refusal::Never("its types do not settle"))
    }

    /// The function of the rule file that the code starts from.
    fn function(&self) -> Option<FunctionId> {
        let hook = match self.work {
            Work::Loop(hot) => return Some(hot.function),
            Work::Function(invocation) => &invocation.function,
            Work::Game { job: Job::Expand(side), hooks, .. } => &hooks.moves[side as usize],
            Work::Game { job: Job::Ending, hooks, .. } => hooks.ending.as_ref()?,
            Work::Game { job: Job::Images, hooks, .. } => hooks.symmetries.as_ref()?,
            Work::Game { job: Job::Sweep(_), hooks, .. } => &hooks.moves[0],
        };
        if let Object::Function(function) = hook { Some(function.id()) } else { None }
    }

    /// Generates the code once, and says whether the pass got to its end.
    fn pass(self, mut e: Emitter<'a>) -> (bool, Asm, Notes) {
        let flow = self.generate(&mut e).map(|()| e.finish());
        (alive(flow).is_ok(), e.asm, e.notes)
    }

    fn generate(self, e: &mut Emitter<'a>) -> Flow {
        let (job, hooks, layout, rays) = match self.work {
            Work::Game { job, hooks, layout, rays } => (job, hooks, layout, rays),
            Work::Loop(hot) => return hot.generate(e),
            Work::Function(invocation) => return invocation.generate(e),
        };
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
        } else if job == Job::Images {
            let buffer = Buffer::open(e, layout.scheme);
            let delivery = Delivery::new(hooks, packer, buffer);
            hooks.each_image(e, &arguments, &|e, image| delivery.deliver(e, image))?;
            buffer.close(e);
        } else {
            let ending = hooks.ending(e, &arguments)?;
            e.asm.set(offset_of!(Context, answer), ending);
        }
        Ok(())
    }
}
