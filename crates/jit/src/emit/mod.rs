//! The state of one pass over the rules.

mod constants;
mod flow;
mod host;
mod val;

use std::hash::{BuildHasher, Hash};
use std::mem::offset_of;
use std::rc::Rc;

pub use constants::Constants;
use cranelift_codegen::ir::condcodes::IntCC;
use flow::Edges;
pub use flow::Label;
use grundy_interpreter::Vm;
use grundy_interpreter::ir::{FunctionId, Program, Span};
use hashbrown::HashMap;
pub use val::{Home, Row, Seq, Val};

use crate::abi::{Bounds, Context, Exit, LENGTHS, Remedy, Site};
use crate::asm::{Asm, Int};
use crate::compile::{Brief, Notes};
use crate::infer::{Facts, Lessons};
use crate::keys::Packer;
use crate::loops::Sink;
use crate::python::{Frame, Prelude};

/// Why no code follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Control never gets here.
    Dead,
    /// The pass has learned something that voids it.
    Restart,
}

pub type Flow<T = ()> = Result<T, Cut>;

/// Receives each item of an iterable, by generating the code that runs for it.
pub type Visit<'v, 'a> = &'v dyn Fn(&mut Emitter<'a>, Val) -> Flow;

/// The first variables, which belong to no function. `FUEL_LEFT` counts down the steps of loops, and the sink
/// has the other two.
pub const FUEL_LEFT: usize = 0;
pub const FIRST: usize = 1;
pub const SECOND: usize = 2;

/// Where in the rules code is being generated.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub frame: Option<Rc<Frame>>,
    /// The innermost expression or statement of the rule file itself.
    pub span: Span,
    /// The innermost expression or statement, which may be the prelude's.
    pub inner: Span,
    /// The module-level function that this code is part of.
    pub owner: FunctionId,
}

pub struct Emitter<'a> {
    pub asm: Asm,
    pub brief: &'a Brief<'a>,
    pub program: &'a Program,
    pub prelude: &'a Prelude,
    pub vm: &'a mut Vm,
    pub lessons: &'a mut Lessons,
    pub facts: &'a mut Facts,
    pub constants: &'a mut Constants,
    pub notes: Notes,
    /// The variables of every function that is inlined here, each frame's after its caller's.
    pub vars: Vec<Val>,
    pub labels: Vec<Edges>,
    pub place: Place,
    /// A hash of the calls and yields that lead here, and one of those and the turns of unrolled loops.
    pub calls: u64,
    pub path: u64,
    pub serial: u64,
    pub depth: usize,
    pub packer: Packer,
    pub sink: Sink,
    /// While a loop is tried as a ray, the keys of each move, which then go nowhere else.
    pub probed: Option<Vec<Vec<Int>>>,
    /// When each site first made something in this pass, by [`Asm::size`].
    pub births: HashMap<Site, usize>,
    /// The earliest birth of anything that has been given an address to keep.
    pub oldest_keeper: usize,
    pub allocations: usize,
    /// The words of objects that the run time has only just made.
    pub fresh: Vec<Int>,
}

pub fn mix(key: u64, more: impl Hash) -> u64 {
    foldhash::quality::FixedState::with_seed(key).hash_one(more)
}

/// What a flow gave, if control gets there.
pub fn alive<T>(flow: Flow<T>) -> Flow<Option<T>> {
    match flow {
        Ok(value) => Ok(Some(value)),
        Err(Cut::Dead) => Ok(None),
        Err(Cut::Restart) => Err(Cut::Restart),
    }
}

impl Emitter<'_> {
    /// Moves on to the expression or statement at `span` of the function being compiled.
    pub fn locate(&mut self, span: Span) {
        self.place.inner = span;
        if !self.in_prelude() {
            self.place.span = span;
        }
        self.enter_place(self.place.clone());
    }

    /// Goes to `place`, and returns the one left.
    pub fn enter_place(&mut self, place: Place) -> Place {
        self.asm.exit = Exit { span: place.span, remedy: Remedy::Generic(place.span) };
        std::mem::replace(&mut self.place, place)
    }

    pub fn in_prelude(&self) -> bool {
        self.place.frame.as_ref().is_some_and(|frame| frame.closure.in_prelude)
    }

    /// Whether the expression here has been found to need the run time.
    pub fn is_generic(&self) -> bool {
        !self.in_prelude() && self.lessons.generic.contains(&self.place.span)
    }

    /// A name for this copy of the code here, which is the same in every pass.
    pub fn here(&self) -> u64 {
        mix(self.path, self.place.inner)
    }

    /// As [`here`](Self::here), but the same in every turn of an unrolled loop.
    pub fn site(&self) -> Site {
        mix(self.calls, self.place.inner)
    }

    /// Generates code one call or yield further in.
    pub fn nested<T>(&mut self, step: impl Hash + Copy, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.calls, self.path);
        (self.calls, self.path) = (mix(self.calls, step), mix(self.path, step));
        let result = emit(self);
        (self.calls, self.path) = outer;
        result
    }

    /// Generates one of several forms of the same code, whose loops carry different variables.
    pub fn on_path<T>(&mut self, form: impl Hash, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.path;
        self.path = mix(outer, form);
        let result = emit(self);
        self.path = outer;
        result
    }

    /// Gives up at run time, since this cannot be compiled. If that is often, the function is interpreted.
    pub fn refuse(&mut self, reason: &'static str) -> Cut {
        self.asm.give_up(Remedy::Interpret(self.place.owner, reason));
        Cut::Dead
    }

    /// Gives up at run time, where the interpreter will find an error.
    pub fn fail(&mut self) -> Cut {
        self.refuse("it raises an error")
    }

    /// Has the next pass leave the rule file's expression here to the run time.
    pub fn decline(&mut self) -> Cut {
        // On facts that are still growing, the trouble may pass by itself.
        if self.facts.is_stale || self.lessons.apply(Remedy::Generic(self.place.span)) {
            return Cut::Restart;
        }
        self.refuse("a built-in function is used in a rare way")
    }

    pub fn check_unbroken(&self) -> Flow {
        if self.facts.is_broken { Err(Cut::Restart) } else { Ok(()) }
    }

    pub fn push_var(&mut self, val: Val) -> usize {
        self.vars.push(val);
        self.vars.len() - 1
    }

    /// One of the compiler's own variables, which hold words.
    pub fn word(&self, var: usize) -> Int {
        self.vars[var].whole().expect("the compiler's own variables hold words")
    }

    pub fn set_word(&mut self, var: usize, word: Int) {
        self.vars[var] = Val::Int(word);
    }

    /// Takes `words` words from the arena, which is emptied for each position.
    pub fn allocate(&mut self, words: Int) -> Int {
        let (at, end) =
            (self.asm.get(offset_of!(Context, arena_at)), self.asm.get(offset_of!(Context, arena_end)));
        let after = self.asm.offset(at, words.assuming(LENGTHS));
        let fits = self.asm.compare(IntCC::UnsignedLessThanOrEqual, after, end);
        self.asm.with_remedy(Remedy::None, |asm| asm.require(fits));
        self.asm.set(offset_of!(Context, arena_at), after);
        self.allocations += 1;
        at
    }

    /// Charges for `steps` turns of a loop, so that even an endless one comes back to the limits.
    pub fn burn(&mut self, steps: Int) {
        let left = self.asm.minus(self.word(FUEL_LEFT), steps);
        let left = self.asm.with_remedy(Remedy::Fuel, |asm| asm.within(left, Bounds::NATURAL));
        self.set_word(FUEL_LEFT, left);
    }
}
