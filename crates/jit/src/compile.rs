//! Passes over the rules until their facts settle, and makes the code of the last.

use std::mem::offset_of;
use std::sync::Arc;

use grundy_core::{Side, SweepKind};
use grundy_interpreter::ir::{FunctionId, Span};
use grundy_interpreter::{Object, Vm};

use crate::abi::{Context, Linkage, Site};
use crate::asm::{Asm, Code};
use crate::emit::{Constants, Effort, Emitter, Flow, Notes, Prelude, Shared, alive};
use crate::infer::{Facts, Profile};
use crate::keys::{Layout, Packer};
use crate::loops::list_moves;
use crate::moves::{Buffer, Delivery, Hooks, uncached};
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
    pub layout: Layout<'a>,
    pub rays: bool,
    pub effort: Effort,
    /// Cranelift checks the code, as tests want.
    pub verifies: bool,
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

impl<'a> Request<'a> {
    /// Compiles it, or says why the interpreter must do it.
    pub fn compile(
        mut self,
        vm: &mut Vm,
        prelude: &Prelude,
        profile: &mut Profile,
    ) -> Result<Compiled, &'static str> {
        let program = vm.program().clone();
        let (mut facts, mut constants) = (Facts::new(profile), Constants::default());
        constants.copies_lists = !profile.dynamic.contains(&Site::CONSTANT);
        for _ in 0..MOST_PASSES {
            vm.limits().check().map_err(|_| "a limit was reached")?;
            if let Some(reason) = self.function().and_then(|function| profile.interpreted.get(&function)) {
                return Err(reason);
            }
            (facts.is_stale, facts.is_broken) = (false, false);
            let asm = Asm::new().ok_or("there is no code generator for this processor")?;
            let shared = Shared {
                program: &program,
                prelude,
                vm,
                profile,
                facts: &mut facts,
                constants: &mut constants,
            };
            let (is_whole, asm, notes) =
                self.pass(Emitter::new(asm, shared, self.effort, self.layout.field.columns()));
            if notes.is_too_large {
                if self.effort.unroll == 0 {
                    return Err("it is too large");
                }
                let less = self.effort.unroll / UNROLL_CUT;
                self.effort.unroll = if less > LEAST_UNROLL { less } else { 0 };
            } else if is_whole && !facts.is_stale && !facts.is_broken {
                let Constants { data, known, copied, .. } = constants;
                let code = Code::new(asm, data, self.verifies).ok_or("the code generator refused it")?;
                let linkage = Linkage { calls: notes.calls, known, copied };
                return Ok(Compiled {
                    code: code.into(),
                    linkage,
                    rays: notes.rays,
                    could_improve: facts.has_rolled,
                });
            }
        }
        Err("its types do not settle")
    }

    /// The function of the rule file that the code starts from.
    fn function(&self) -> Option<FunctionId> {
        let hook = match self.job {
            Job::Expand(side) => &self.hooks.moves[side as usize],
            Job::Ending => self.hooks.ending.as_ref()?,
            Job::Sweep(_) => &self.hooks.moves[0],
        };
        if let Object::Function(function) = uncached(hook) { Some(function.id()) } else { None }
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
            let buffer = Buffer::open(e);
            list_moves(e, Delivery::new(hooks, packer, buffer), side, &arguments, rays)?;
            buffer.close(e);
        } else {
            let ending = hooks.ending(e, &arguments)?;
            e.asm.set(offset_of!(Context, answer), ending);
        }
        Ok(())
    }
}
