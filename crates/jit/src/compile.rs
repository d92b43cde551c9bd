//! Passes over the rules until their facts settle, and makes the code of the last.

use std::mem::offset_of;
use std::rc::Rc;
use std::sync::Arc;

use grundy_core::{Outcome, Side, SweepKind};
use grundy_interpreter::ir::Span;
use grundy_interpreter::{Object, Vm};
use grundy_keys::Field;

use crate::abi::{Bounds, CONSTANT, Call, Context, Kind};
use crate::asm::{Asm, Code, Int, convention};
use crate::emit::{Constants, Cut, Emitter, FIRST, FUEL_LEFT, Flow, SECOND, Val, alive};
use crate::infer::{Facts, Lessons};
use crate::keys::Split;
use crate::loops::Sink;
use crate::python::{Arguments, Prelude};

/// Facts settle in a few dozen passes; more than this means that the rules are beyond the compiler.
const MOST_PASSES: usize = 400;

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
pub struct Brief<'a> {
    pub job: Job,
    /// Left's hook and Right's.
    pub moves: &'a [Object; 2],
    /// The file's `result` or `score`.
    pub ending: Option<&'a Object>,
    pub kind: grundy_core::Kind,
    pub misere: bool,
    pub uses_sums: bool,
    pub parameters: usize,
    pub layout: &'a Field,
    pub is_direct: bool,
    pub rays: bool,
    /// The instructions that an unrolled loop may take.
    pub unroll: usize,
    /// The code will run long enough to repay slow compiling.
    pub is_thorough: bool,
    /// Cranelift checks the code, as tests want.
    pub verifies: bool,
}

/// What one pass has to say besides its code.
#[derive(Debug, Default)]
pub struct Notes {
    pub calls: Vec<Call>,
    pub rays: Vec<Span>,
    pub steps: usize,
    pub is_too_large: bool,
}

/// Machine code, with what the run time needs beside it.
#[derive(Debug)]
pub struct Compiled {
    pub code: Arc<Code>,
    pub notes: Notes,
    pub known: Vec<Object>,
    /// The module-level lists and sets that the code has copies of.
    pub copied: Vec<Object>,
    /// A thorough compilation would give other code.
    pub could_improve: bool,
}

/// Compiles `brief`, or says why the interpreter must do it.
pub fn compile(
    mut brief: Brief,
    vm: &mut Vm,
    prelude: &Prelude,
    lessons: &mut Lessons,
) -> Result<Compiled, &'static str> {
    let program = vm.program().clone();
    let calls = convention().ok_or("there is no code generator for this processor")?;
    let (mut facts, mut constants) = (Facts::new(lessons), Constants::default());
    constants.copies_lists = !lessons.dynamic.contains(&CONSTANT);
    for _ in 0..MOST_PASSES {
        vm.limits().check().map_err(|_| "a limit was reached")?;
        (facts.is_stale, facts.is_broken) = (false, false);
        let mut emitter = Emitter {
            asm: Asm::new(calls),
            brief: &brief,
            program: &program,
            prelude,
            vm,
            lessons,
            facts: &mut facts,
            constants: &mut constants,
            notes: Notes::default(),
            vars: Vec::new(),
            labels: Vec::new(),
            place: Default::default(),
            calls: 0,
            path: 0,
            serial: 0,
            depth: 0,
            packer: Default::default(),
            sink: Sink::Buffer,
            probed: None,
            births: Default::default(),
            oldest_keeper: usize::MAX,
            allocations: 0,
            fresh: Vec::new(),
        };
        let hook = match brief.job {
            Job::Expand(side) => Some(&brief.moves[side as usize]),
            Job::Ending => brief.ending,
            Job::Sweep(_) => Some(&brief.moves[0]),
        };
        if let Some(Object::Function(function)) = hook.map(uncached)
            && let Some(reason) = emitter.lessons.interpreted.get(&function.id())
        {
            return Err(reason);
        }
        let is_whole = alive(emitter.job()).is_ok();
        let Emitter { asm, notes, .. } = emitter;
        match (notes.is_too_large, brief.unroll) {
            (true, 0) => return Err("it is too large"),
            (true, _) => brief.unroll = if brief.unroll > 200 { brief.unroll / 4 } else { 0 },
            _ if is_whole && !facts.is_stale && !facts.is_broken => {
                let Constants { data, known, copied, .. } = constants;
                let code = Code::new(asm.func, asm.exits, data, brief.verifies)
                    .ok_or("the code generator refused it")?;
                return Ok(Compiled {
                    code: code.into(),
                    notes,
                    known,
                    copied,
                    could_improve: facts.has_rolled,
                });
            }
            _ => {}
        }
    }
    Err("its types do not settle")
}

/// A cache on a hook is of no use to code that asks about each position once.
fn uncached(hook: &Object) -> &Object {
    if let Object::Cached(cached) = hook { &cached.function } else { hook }
}

impl Emitter<'_> {
    fn job(&mut self) -> Flow {
        let cursors = [offset_of!(Context, keys_at), offset_of!(Context, records_at)];
        self.vars = vec![
            Val::Int(self.asm.get(offset_of!(Context, fuel)).assuming(Bounds::NATURAL)),
            Val::Lost,
            Val::Lost,
        ];
        match self.brief.job {
            Job::Sweep(kind) => self.sweep(kind)?,
            Job::Ending => {
                let ending = self
                    .enter_position(self.asm.input, None)
                    .and_then(|arguments| self.ending(&arguments))?;
                self.asm.set(offset_of!(Context, answer), ending);
            }
            Job::Expand(side) => {
                for (var, field) in [FIRST, SECOND].into_iter().zip(cursors) {
                    self.vars[var] = Val::Int(self.asm.get(field));
                }
                self.enter_position(self.asm.input, None)
                    .and_then(|arguments| self.list_moves(side, &arguments))?;
                [FIRST, SECOND]
                    .into_iter()
                    .zip(cursors)
                    .for_each(|(var, field)| self.asm.set(field, self.word(var)));
            }
        }
        self.asm.set(offset_of!(Context, fuel), self.word(FUEL_LEFT));
        self.asm.finish(0);
        Ok(())
    }

    /// The arguments of the hooks, for the position that `input` stands for.
    pub fn enter_position(&mut self, input: Int, split: Option<Split>) -> Flow<Vec<Val>> {
        let position = Rc::new(self.unpack_position(input, split)?);
        self.packer.parent = Some(position.clone());
        match self.brief.parameters {
            1 => Ok(vec![position.val.clone()]),
            count => self.unpack(position.val.clone(), count, None),
        }
    }

    pub fn list_moves(&mut self, side: Side, arguments: &[Val]) -> Flow {
        let (hook, arguments) =
            (self.constants.val(uncached(&self.brief.moves[side as usize])), Arguments::of(arguments));
        if let Some(closure) = self.inlinable(&hook)
            && let Some(parameters) = self.bind(&closure, &arguments)?
        {
            return self.inline(&closure, parameters, Some(&|this, chosen| this.deliver(chosen))).map(drop);
        }
        Err(self.refuse("it is not a plain function"))
    }

    /// The outcome, from `LOSE` up, or the score, of the player who has no move.
    pub fn ending(&mut self, arguments: &[Val]) -> Flow<Int> {
        let hook = match self.brief.ending {
            _ if self.brief.misere => return Ok((Outcome::Win as i64).into()),
            Some(hook) => self.constants.val(uncached(hook)),
            None => return Ok(0.into()),
        };
        let ending = self.nested("ending", |this| this.call(&hook, Arguments::of(arguments)))?;
        let number = match ending.numbers().as_deref() {
            _ if self.brief.kind.scoring => ending.whole(),
            Some(&[outcome]) if ending.kind() == Some(Kind::Outcome) => Some(outcome),
            _ => None,
        };
        number.ok_or_else(|| -> Cut { self.fail() })
    }
}
