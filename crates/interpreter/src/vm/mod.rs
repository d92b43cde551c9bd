//! The interpreter. Its operations on objects are spread over this module's files.

mod attributes;
mod call;
mod defaults;
mod exceptions;
mod frame;
mod host;
mod hot;
mod instances;
mod items;
mod iterate;
pub(crate) mod numbers;
mod operators;
mod run;
mod scope;
mod script;
mod settings;
mod state;
mod step;
mod thaw;
mod variables;

use std::rc::Rc;

use foldhash::HashMap;
use grundy_core::{Limits, Stop, Value};
pub use host::{Foreign, Query, Solver};
pub(crate) use hot::FIRST_PATIENCE;
pub use hot::{Accelerator, HotLoop, Subject};
pub(crate) use items::{clamp, position};
pub use iterate::{Cursor, Iter};
pub use run::Taker;
pub(crate) use scope::Scope;
pub use settings::Setting;

use crate::bytecode::{self, Code};
use crate::ir::{FunctionId, Program, Span};
use crate::{Closure, Error, Object, Result, Source, deep, library, lower, suggestion};

/// How many turns of a loop pass between looks at the limits. One turn can take milliseconds. In a browser the
/// clock is dear, and Stop needs no look.
const POLL_INTERVAL: u32 = if cfg!(target_family = "wasm") { 1024 } else { 128 };
/// The deepest nesting of calls.
pub(crate) const MAX_CALL_DEPTH: u32 = 1_000_000;
/// The most bytes in one object, whatever the budget: a failed allocation would abort the process.
const MAX_OBJECT_BYTES: u64 = 16 << 30;
/// A smaller allocation is left to the next look at the limits.
const UNWEIGHED_BYTES: usize = 1 << 16;
/// This many calls fit in the stack that [`deep`] keeps free.
const CALLS_PER_STACK_CHECK: u32 = 8;

/// A keyword argument.
pub type Keyword = (Rc<str>, Object);

/// A program whose module body has run, and the operations of Python on its objects.
pub struct Vm {
    program: Rc<Program>,
    /// The bytecode of each function, but for comprehensions that run in their parent's frame.
    codes: Vec<Option<Rc<Code>>>,
    globals: Vec<Object>,
    /// While the module body runs, the globals that get these values whatever it assigns.
    overrides: Vec<(u32, Value)>,
    /// Whether the module body has run.
    pub(crate) is_loaded: bool,
    has_state: bool,
    hooks: Vec<Object>,
    solver: Option<Solver>,
    foreign: Option<Foreign>,
    /// The classes of records, and the members of enums, by their tags.
    records: HashMap<Rc<str>, Object>,
    passed_over: Vec<script::Loss>,
    pub(crate) chance: library::Chance,
    accelerator: Option<Accelerator>,
    /// Only an [understudy](Self::understudy) has one.
    trace: Option<state::Trace>,
    limits: Limits,
    until_poll: u32,
    polls: u64,
    depth: u32,
    suspects: scope::Suspects,
    last_exit: Span,
}

impl Vm {
    /// Lowers `source` and runs its module body, with each constant in `set` replaced as it is assigned.
    pub fn load(source: &Source, set: &[(String, Value)], limits: Limits) -> Result<Self> {
        Self::load_with(source, set, limits, None)
    }

    /// The same, with an `accelerator` for every loop that runs long.
    pub fn load_with(
        source: &Source,
        set: &[(String, Value)],
        limits: Limits,
        accelerator: Option<Accelerator>,
    ) -> Result<Self> {
        let mut vm = Self::new(Rc::new(lower(source)?), limits);
        vm.accelerator = accelerator;
        let known =
            set.iter().rev().filter_map(|(name, value)| Some((vm.global_index(name)?, value.clone())));
        vm.overrides = known.collect();
        vm.run_body()?;
        vm.note_passing_over(source);
        vm.find_total_dictionaries();
        match set.iter().find(|(name, _)| vm.global_index(name).is_none()) {
            Some((unknown, _)) => Err(vm.no_constant(unknown)),
            None => Ok(vm),
        }
    }

    /// Runs the module body of a program that is lowered already. The body must lead to every function
    /// that is to be called.
    pub fn load_program(program: Program, limits: Limits) -> Result<Self> {
        let mut vm = Self::new(Rc::new(program), limits);
        vm.run_body()?;
        Ok(vm)
    }

    /// The same program, loaded afresh, to try calls on. It prints nothing, and notes
    /// [where it changes its state](Self::changed_at).
    pub fn understudy(&self) -> Result<Self> {
        let mut vm = Self::new(self.program.clone(), self.limits.clone());
        vm.overrides.clone_from(&self.overrides);
        vm.accelerator = self.accelerator;
        vm.foreign.clone_from(&self.foreign);
        vm.trace = Some(state::Trace::default());
        vm.run_body()?;
        Ok(vm)
    }

    fn new(program: Rc<Program>, limits: Limits) -> Self {
        let built_in = |name| program.built_in(name).unwrap_or(Object::Unbound);
        Self {
            codes: bytecode::compile(&program),
            globals: program.globals.iter().map(|global| built_in(&global.name)).collect(),
            program,
            overrides: Vec::new(),
            is_loaded: false,
            has_state: false,
            hooks: Vec::new(),
            solver: None,
            foreign: None,
            records: HashMap::default(),
            passed_over: Vec::new(),
            chance: library::Chance::default(),
            accelerator: None,
            trace: None,
            limits,
            until_poll: POLL_INTERVAL,
            polls: 0,
            depth: 0,
            suspects: scope::Suspects::default(),
            last_exit: Span::default(),
        }
    }

    fn run_body(&mut self) -> Result<()> {
        let body = self.closure(0, [], None);
        self.call(&body, &[], &[])?;
        self.is_loaded = true;
        self.watch_state();
        Ok(())
    }

    fn no_constant(&self, name: &str) -> Error {
        let globals = self.program.globals.iter().zip(&self.globals);
        let constants = globals.filter(|(global, value)| {
            global.bound_at.is_some() && !global.name.starts_with('.') && value.freeze().is_ok()
        });
        let names: Vec<&str> = constants.map(|(global, _)| &*global.name).collect();
        let known = match &names[..] {
            [] => format!("assign it at the top of the file, as in `{name} = 3`"),
            _ => format!("its constants are {}", names.join(", ")),
        };
        Error::new(format!("the file has no constant `{name}` to set"))
            .or_hint(suggestion(name, names))
            .hint(known)
    }

    /// The program that it runs.
    pub fn program(&self) -> &Rc<Program> {
        &self.program
    }

    /// The value of [`Program::globals`]`[index]`, if it has one.
    pub fn global(&self, index: u32) -> Option<Object> {
        self.globals.get(index as usize).filter(|value| !matches!(value, Object::Unbound)).cloned()
    }

    /// The index of a global that the program binds.
    pub fn global_index(&self, name: &str) -> Option<u32> {
        let index =
            self.program.globals.iter().position(|global| &*global.name == name && global.bound_at.is_some());
        index.map(|index| index as u32)
    }

    /// The value of a global that the program binds.
    pub fn global_named(&self, name: &str) -> Option<Object> {
        self.global(self.global_index(name)?)
    }

    /// The limits that it works within.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Replaces the limits.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The `return` or `yield` that ran last: where the value just received came from.
    pub fn last_exit(&self) -> Span {
        self.last_exit
    }

    fn closure(
        &self,
        id: FunctionId,
        defaults: impl IntoIterator<Item = Object>,
        scope: Option<&Rc<Scope>>,
    ) -> Object {
        let code = self.codes[id].clone().expect("only inlined functions lack code");
        let scope = scope.filter(|_| code.closes).cloned();
        Object::Function(Rc::new(Closure { code, defaults: defaults.into_iter().collect(), scope }))
    }

    /// Counts one turn of a loop, and fails if a limit is reached.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<()> {
        self.until_poll -= 1;
        if self.until_poll == 0 { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        self.until_poll = POLL_INTERVAL;
        self.polls += 1;
        Ok(self.limits.check()?)
    }

    /// Roughly how many turns of loops and calls it has run: a clock that is the same on every run.
    pub fn work(&self) -> u64 {
        (self.polls + 1) * u64::from(POLL_INTERVAL) - u64::from(self.until_poll)
    }

    /// Fails unless there is room for this many more objects in a container.
    #[inline]
    pub(crate) fn reserve(&mut self, items: usize) -> Result<()> {
        self.reserve_bytes(items.saturating_mul(size_of::<Object>()))
    }

    #[inline]
    pub(crate) fn reserve_bytes(&mut self, bytes: usize) -> Result<()> {
        if bytes < UNWEIGHED_BYTES { Ok(()) } else { self.reserve_much(bytes as u64) }
    }

    #[cold]
    fn reserve_much(&mut self, bytes: u64) -> Result<()> {
        self.poll()?;
        if bytes > MAX_OBJECT_BYTES {
            return Err(
                Stop::TooLarge(format!("one object may take at most {} GB", MAX_OBJECT_BYTES >> 30)).into()
            );
        }
        Ok(self.limits.reserve(bytes)?)
    }

    /// Runs `call` one level deeper.
    #[inline(always)]
    pub(crate) fn nested<T>(&mut self, call: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.tick()?;
        self.depth += 1;
        let result = if self.depth.is_multiple_of(CALLS_PER_STACK_CHECK) {
            self.nested_with_care(call)
        } else {
            call(self)
        };
        self.depth -= 1;
        result
    }

    #[inline(never)]
    fn nested_with_care<T>(&mut self, call: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > MAX_CALL_DEPTH {
            let error = error!(RecursionError, "calls are nested more than {MAX_CALL_DEPTH} deep");
            return Err(error.hint("check that the recursion has a case in which it stops"));
        }
        deep(|| call(self))
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.globals.clear();
        self.hooks.clear();
        self.suspects.sweep();
    }
}
