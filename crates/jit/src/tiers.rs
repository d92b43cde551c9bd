//! When to compile. The interpreter goes first, so a small game never waits for the compiler; code is
//! compiled once the interpreter has done about that much work, and again when running it has taught more.

use std::sync::Arc;

use grundy_core::{Game, Moves, OnUnsolved, Side, SweepKind, Sweeper, WideKey, Width};
use grundy_interpreter::{state_changes, watched_mutations};
use grundy_keys::Scheme;
use grundy_normal::{Normal, Positions, normalise};

use crate::asm::Code;
use crate::budget::Budget;
use crate::compile::{Compiled, Job, Refusal, Request, Work};
use crate::emit::{Copies, Effort};
use crate::infer::Profile;
use crate::moves::Hooks;
use crate::runtime::{Handles, Host, Input, Interpreter, Machine, Numbering};
use crate::standalone::{Fork, Kernel};

/// The work of a position, besides its moves or the turns of its loops.
const POSITION: u64 = 8;
/// The interpreter's work that a compilation is worth, and the compiled work that another is.
const WARM_UP: u64 = 1500;
const RELEARNING: u64 = 4000;
const IMPROVING: u64 = 400_000;
/// The instructions that an unrolled loop may take, at first and in a thorough compilation.
const UNROLL: [usize; 2] = [300, 5000];
/// The waits between compilations double at most this often. Without a warm-up, they are this much shorter.
const MOST_DOUBLINGS: u32 = 20;
const HASTE: u64 = 256;
/// An exit that fewer than one run in this many takes is cheaper than its remedy.
const RARE: u64 = 200;

/// The pieces of code that a search calls.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// Listing the moves of one side.
    Moves(Side),
    /// The result or the score of a player with no move.
    Ending,
    /// Listing the images of a position.
    Images,
}

/// One task's code, and how it has fared since it was compiled.
#[derive(Debug, Default)]
pub struct Unit {
    pub compiled: Option<Compiled>,
    /// Why there is no code, and will be none.
    pub refusal: Option<&'static str>,
    pub runs: u64,
    /// How often it gave up by each exit.
    pub exits: Vec<u64>,
    work: u64,
    interpreted: u64,
    /// The count of lessons when it was compiled.
    lessons: u64,
    attempts: u32,
    is_thorough: bool,
    has_answered: bool,
}

/// Switches for tests and measurements. None changes an answer.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The interpreter goes first, and code is compiled only once that would pay.
    pub warm_up: bool,
    /// Moves are compiled from their normal form, rather than as they were written.
    pub normal_form: bool,
    /// Short loops are unrolled.
    pub unroll: bool,
    /// Loops over evenly spaced positions become rays.
    pub rays: bool,
    /// Every assumption is a guard, memory that is given back is spoiled, and a fault of the compiler panics.
    pub is_checked: bool,
}

/// The compiled code of one rule file.
#[derive(Debug)]
pub struct Jit {
    pub(crate) hooks: Hooks,
    settings: Settings,
    pub(crate) profile: Profile,
    /// For Left, for Right, for the ending and for images.
    pub(crate) units: [Unit; 4],
    /// Made for the first compilation.
    machine: Option<Machine>,
    /// The normal forms, with the positions that they are for and the count of changes to the state that they hold at.
    normal: Option<((Positions, u64), Normal)>,
    copies: Copies,
    handles: Handles,
    mutations: u64,
    budget: Budget,
    /// The code of the last sweep for each [`OnUnsolved`]. They take turns, and serve many inputs of a table.
    pub(crate) sweeps: [Option<(SweepKind, Compiled)>; 3],
}

impl Task {
    fn index(self) -> usize {
        match self {
            Self::Moves(side) => side as usize,
            Self::Ending => 2,
            Self::Images => 3,
        }
    }
}

impl Jit {
    /// Nothing is compiled until the interpreter has done some work.
    pub fn new(hooks: Hooks, settings: Settings) -> Self {
        let (profile, units, handles) = Default::default();
        Self {
            hooks,
            settings,
            profile,
            units,
            machine: None,
            normal: None,
            copies: Copies::default(),
            handles,
            mutations: watched_mutations(),
            budget: Budget::new(settings.warm_up),
            sweeps: Default::default(),
        }
    }

    /// Drops the code, which is for a layout of keys that is gone.
    pub fn forget_code(&mut self) {
        for unit in std::mem::take(&mut self.units) {
            self.budget.earn_compiled(unit.work);
        }
        self.sweeps = Default::default();
    }

    /// Appends the moves or the images of `key`, unless the interpreter must do that, and says whether the code
    /// is new.
    #[inline]
    pub fn list<K: Width>(
        &mut self,
        interpreter: Interpreter,
        key: K,
        task: Task,
        moves: &mut Moves<K>,
    ) -> grundy_core::Result<Option<bool>> {
        let (limits, before) = (interpreter.limits, moves.keys.len() + moves.records.len());
        // Code that gave up may have left some, and this side's code need not call the host at all.
        self.handles.moves.clear();
        let ran = self.run(interpreter, task, key.into(), |machine, code, input| {
            machine.expand(code, input, moves, limits)
        })?;
        if ran.is_some() && !self.handles.moves.is_empty() {
            let Moves { keys, records } = &mut self.handles.moves;
            moves.keys.extend(keys.drain(..).map(K::truncating));
            moves.records.extend(records.drain(..).map(K::truncating));
        }
        let unit = &mut self.units[task.index()];
        unit.work += (moves.keys.len() + moves.records.len() - before) as u64;
        Ok(ran.map(|()| !std::mem::replace(&mut unit.has_answered, true)))
    }

    /// As [`Game::first_moves`].
    pub fn first_moves<K: Width>(
        &mut self,
        interpreter: Interpreter,
        key: K,
        side: Side,
        most: usize,
        after: &mut Vec<K>,
    ) {
        // Where the code gives up, it does so again on the whole list, and that is counted.
        _ = self.run(interpreter, Task::Moves(side), key.into(), |machine, code, input| {
            machine.first_moves(code, input, most, after);
            Ok(Ok(()))
        });
    }

    /// The turns of loops that the latest run of compiled code took.
    pub fn turns(&self) -> u64 {
        self.machine.as_ref().map_or(0, Machine::turns)
    }

    /// The outcome, from `LOSE` up, or the score of the player with no move, unless the interpreter must say.
    pub fn ending(&mut self, interpreter: Interpreter, key: WideKey) -> grundy_core::Result<Option<i64>> {
        self.run(interpreter, Task::Ending, key, |machine, code, input| Ok(machine.ending(code, input)))
    }

    #[inline]
    fn run<T>(
        &mut self,
        mut interpreter: Interpreter,
        task: Task,
        key: WideKey,
        run: impl FnOnce(&mut Machine, &Code, Input) -> grundy_core::Result<Result<T, usize>>,
    ) -> grundy_core::Result<Option<T>> {
        if self.is_due(task) {
            self.review(&mut interpreter, task);
        }
        let unit = &mut self.units[task.index()];
        let (Some(compiled), Some(machine)) = (&unit.compiled, &mut self.machine) else { return Ok(None) };
        let Interpreter { file, layout, limits } = interpreter;
        let streams = layout.numbering();
        let numbering = streams.as_deref().map(|streams| Numbering { streams, limits });
        let (profile, linkage, handles) = (&mut self.profile, &compiled.linkage, &mut self.handles);
        let mut host =
            linkage.needs_host().then_some(Host { file, layout, limits, profile, linkage, handles });
        let ran = run(machine, &compiled.code, Input { key, numbering, host: host.as_mut() })?;
        unit.runs += 1;
        unit.work += POSITION + machine.turns();
        Ok(ran.inspect_err(|&exit| unit.exits[exit] += 1).ok())
    }

    /// Counts a position that the interpreter did, with the `work` of its moves.
    pub fn interpreted(&mut self, task: Task, work: u64) {
        self.units[task.index()].interpreted += POSITION + work;
        self.budget.earn_interpreted(POSITION + work);
    }

    #[inline]
    fn is_due(&self, task: Task) -> bool {
        let unit = &self.units[task.index()];
        // Each attempt to compile waits longer than the last, so that they stay a small part of the whole.
        let patience = |work: u64| {
            if self.settings.warm_up { work << (unit.attempts / 2).min(MOST_DOUBLINGS) } else { work / HASTE }
        };
        match &unit.compiled {
            None => {
                unit.refusal.is_none() && (unit.interpreted >= patience(WARM_UP) || !self.settings.warm_up)
            }
            Some(compiled) => {
                unit.interpreted >= patience(WARM_UP)
                    || (unit.lessons != self.profile.count && unit.work >= patience(RELEARNING))
                    || (compiled.could_improve && !unit.is_thorough && unit.work >= patience(IMPROVING))
                    || (!compiled.linkage.copied.is_empty() && self.mutations != watched_mutations())
            }
        }
    }

    /// Learns from the exits taken, and compiles again if that would give other code.
    #[cold]
    fn review(&mut self, interpreter: &mut Interpreter, task: Task) {
        self.mutations = watched_mutations();
        for unit in &mut self.units {
            unit.compiled.take_if(|compiled| compiled.linkage.is_stale());
        }
        let unit = &mut self.units[task.index()];
        unit.interpreted = 0;
        let mut is_thorough = unit.is_thorough;
        if let Some(compiled) = &unit.compiled {
            if !self.profile.reconsider() {
                let exits = compiled.code.exits.iter().zip(&unit.exits);
                for (exit, _) in exits.filter(|&(_, &count)| count * RARE > unit.runs) {
                    self.profile.apply(exit.deopt);
                }
            }
            let improves =
                compiled.could_improve && !is_thorough && (unit.work >= IMPROVING || !self.settings.warm_up);
            if unit.lessons == self.profile.count && !improves {
                return;
            }
            is_thorough |= improves;
        }
        self.budget.earn_compiled(std::mem::take(&mut unit.work));
        self.budget.earn_interpreted(std::mem::take(&mut self.handles.calls));
        unit.attempts += 1;
        let job = match task {
            Task::Moves(side) => Job::Expand(side),
            Task::Ending => Job::Ending,
            Task::Images => Job::Images,
        };
        let made = self.compile(interpreter, job, is_thorough);

        let unit = &mut self.units[task.index()];
        let afresh =
            Unit { lessons: self.profile.count, attempts: unit.attempts, is_thorough, ..Unit::default() };
        match made {
            Ok(compiled) => {
                *unit = Unit { exits: vec![0; compiled.code.exits.len()], compiled: Some(compiled), ..afresh }
            }
            Err(Refusal::Never(reason)) => *unit = Unit { refusal: Some(reason), ..afresh },
            Err(Refusal::NotYet) => {}
        }
    }

    fn compile(
        &mut self,
        interpreter: &mut Interpreter,
        job: Job,
        is_thorough: bool,
    ) -> Result<Compiled, Refusal> {
        let Settings { normal_form, unroll, rays, is_checked, .. } = self.settings;
        let layout = &*interpreter.layout;
        let effort = Effort {
            unroll: if unroll { UNROLL[usize::from(is_thorough)] } else { 0 },
            is_thorough: is_thorough && unroll,
        };
        let vm = interpreter.file.vm();
        let positions = Positions {
            may_hold_bools: layout.field.may_hold_bools(),
            mutable_levels: self.hooks.mutable_levels(),
        };
        self.normal.take_if(|(made_for, _)| *made_for != (positions, state_changes()));
        let (_, normal) = self.normal.get_or_insert_with(|| {
            let sides = if normal_form { 1 + usize::from(self.hooks.kind.partizan) } else { 0 };
            let normal = normalise(vm, &self.hooks.moves[..sides], positions);
            ((positions, state_changes()), normal)
        });
        self.machine.get_or_insert_with(Machine::new);
        let work = Work::Game { job, hooks: &self.hooks, layout, rays };
        let request = Request { work, normal, copies: &self.copies, effort, is_checked };
        request.compile(vm, &mut self.profile, &mut self.budget)
    }

    /// Whether the moves are known to change nothing and print nothing.
    pub fn is_pure(&self) -> bool {
        self.normal.as_ref().is_some_and(|((_, changes), Normal { hooks, .. })| {
            *changes == state_changes() && !hooks.is_empty() && hooks.iter().all(Option::is_some)
        })
    }

    /// The code of `task`, if it can run without the interpreter and seldom gives up.
    fn standalone(&self, task: Task) -> Option<Arc<Code>> {
        let unit = &self.units[task.index()];
        let is_steady = unit.exits.iter().sum::<u64>() * RARE <= unit.runs;
        unit.compiled
            .as_ref()
            .filter(|compiled| !compiled.linkage.needs_host() && is_steady)
            .filter(|compiled| !compiled.linkage.is_stale())
            .map(|compiled| compiled.code.clone())
    }

    /// The game for another thread, if its code needs no interpreter.
    pub fn fork<K: Width>(
        &self,
        interpreter: Interpreter,
        kind: grundy_core::Kind,
        has_images: bool,
    ) -> Option<Box<dyn Game<K> + Send>> {
        let code = |task| self.standalone(task);
        let left = code(Task::Moves(Side::Left))?;
        let right = if kind.partizan { code(Task::Moves(Side::Right))? } else { left.clone() };
        Some(Box::new(Fork {
            moves: [left, right],
            ending: code(Task::Ending),
            has_ending_hook: self.hooks.ending.is_some(),
            misere: self.hooks.misere,
            images: code(Task::Images).filter(|_| has_images),
            machine: Machine::new(),
            kind,
            keys: interpreter.layout.keys(),
            streams: interpreter.layout.numbering(),
            limits: interpreter.limits.clone(),
        }))
    }

    /// Code that fills a table of this kind, if it needs no interpreter.
    pub fn sweeper(&mut self, mut interpreter: Interpreter, kind: SweepKind) -> Option<Box<dyn Sweeper>> {
        // Only a descent keeps to the keys that stand for positions.
        let meets_only_positions =
            kind.on_unsolved == OnUnsolved::Descend || interpreter.layout.field.is_full();
        if interpreter.layout.scheme != Scheme::Word || !meets_only_positions {
            return None;
        }
        let is_hosted = |unit: &Unit| {
            unit.refusal.is_some()
                || unit.compiled.as_ref().is_some_and(|compiled| compiled.linkage.needs_host())
        };
        if self.units[..2].iter().any(is_hosted) {
            return None;
        }
        let bound = interpreter.layout.field.size;
        let at = kind.on_unsolved as usize;
        self.sweeps[at].take_if(|(last, compiled)| *last != kind || compiled.linkage.is_stale());
        if self.sweeps[at].is_none() {
            // Unlike a search, a sweep knows how much is to come. Failing that, plain code costs about what
            // the code for the moves did.
            self.budget.earn_compiled(bound.saturating_mul(POSITION));
            let compiled = self.compile(&mut interpreter, Job::Sweep(kind), true).or_else(|_| {
                self.budget.repeat();
                self.compile(&mut interpreter, Job::Sweep(kind), false)
            });
            self.sweeps[at] = Some((kind, compiled.ok()?));
        }
        let (_, compiled) =
            self.sweeps[at].as_ref().filter(|(_, compiled)| !compiled.linkage.needs_host())?;
        Some(Box::new(Kernel { code: compiled.code.clone(), kind, bound }))
    }
}
