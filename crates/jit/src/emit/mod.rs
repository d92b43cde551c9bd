//! One pass over the rules: its variables, its control flow, and how its values lie in registers and memory.

mod arena;
mod constants;
mod filed;
mod flow;
mod frames;
mod grid;
mod host;
mod loops;
mod memory;
mod packed;
mod points;
mod prelude;
mod roster;
mod routines;
mod val;

use std::hash::Hash;
use std::mem::offset_of;
use std::rc::Rc;

pub use constants::{Constants, Copies};
pub use filed::{FILE_WORDS, SHARED_BIT};
use flow::Edges;
pub use flow::Label;
pub use frames::{Closure, Fault, Frame, Generator, Handlers, Place};
use grundy_interpreter::Vm;
use grundy_interpreter::ir::{FunctionId, Program, Span};
use grundy_keys::Field;
use grundy_normal::Normal;
use hashbrown::HashMap;
pub use prelude::Prelude;
pub use routines::{Begun, Enclosing};
pub use val::{Home, LONGEST_ROW, Partial, Row, Seq, Val};

use crate::abi::{Bounds, Call, Context, Deopt, Exchange, Exit, Site};
use crate::asm::{Asm, Int};
use crate::infer::{Birth, Facts, Flag, Profile};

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

/// A function with more instructions than this would take longer to compile than it is worth.
const MOST_INSTRUCTIONS: usize = 60_000;
/// The depth of nested and inlined code that the compiler's own stack is good for.
const DEEPEST: usize = 150;

/// Going through this many words costs too little to be worth counting.
const FREE_WORDS: i64 = 256;

/// The first variable, which belongs to no function. It counts down the turns of loops.
pub const FUEL_LEFT: usize = 0;

/// A way to run a loop over a range without taking every turn.
pub trait RangeLoops<'a> {
    /// Generates the loop, which has `count` turns, and says so, unless it must be run plainly.
    fn each(&self, emitter: &mut Emitter<'a>, range: &Val, count: Int, visit: Visit<'_, 'a>) -> Flow<bool>;
}

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The instructions that an unrolled loop may take.
    pub unroll: usize,
    /// The code will run long enough to repay slow compiling.
    pub is_thorough: bool,
}

/// What all the passes of one compilation share.
pub struct Shared<'a> {
    pub normal: &'a Normal,
    pub prelude: &'a Prelude,
    pub vm: &'a mut Vm,
    pub profile: &'a mut Profile,
    pub facts: &'a mut Facts,
    pub constants: &'a mut Constants,
}

/// What one pass has to say besides its code.
#[derive(Debug, Default)]
pub struct Notes {
    pub calls: Vec<Call>,
    pub rays: Vec<Span>,
    pub vectors: Vec<Span>,
    /// The expressions and statements that it went through.
    pub steps: usize,
    /// Those of code that was only tried.
    pub tried: usize,
    /// The recursive calls that it has inlined.
    pub unfolded: usize,
    pub is_too_large: bool,
    pub uses_pool: bool,
    /// How often the code so far reads or changes something that can change, or calls code that may.
    pub uses_of_state: usize,
    /// For a hot loop, the variables that it takes from the interpreter, and those that it gives back.
    pub exchange: Option<Exchange>,
}

pub struct Emitter<'a> {
    pub asm: Asm,
    pub program: &'a Program,
    /// The normal forms of Left's hook and of Right's, where they have one.
    pub normal_forms: &'a [Option<FunctionId>],
    pub prelude: &'a Prelude,
    pub vm: &'a mut Vm,
    pub profile: &'a mut Profile,
    pub facts: &'a mut Facts,
    pub constants: &'a mut Constants,
    pub effort: Effort,
    /// How positions are packed, if the code is for a game.
    pub field: Option<&'a Field>,
    /// The members of the roster that this pass has read, with their places.
    listed: Vec<(Val, Int)>,
    /// The parameters that the hook has been given.
    pub given: Vec<Val>,
    pub range_loops: Option<Rc<dyn RangeLoops<'a> + 'a>>,
    pub notes: Notes,
    /// The variables of every function that is inlined here, each frame's after its caller's.
    pub vars: Vec<Val>,
    pub place: Place,
    /// The variables that belong to the callers of the machine function that is being generated.
    pub enclosing: Option<Enclosing>,
    /// The module's variables come next after the fuel, since the code may assign them.
    pub has_globals: bool,
    /// The routines of this pass, by their function and the serial number of the frame that it was defined in.
    pub routines: HashMap<(FunctionId, u64), Begun>,
    labels: Vec<Edges>,
    /// The calls and yields that lead here; and those with the turns of unrolled loops.
    calls: Site,
    path: Site,
    serial: u64,
    depth: usize,
    /// The header of each list or set that this pass has made a cell for.
    births: Vec<(Int, Birth)>,
    pub allocations: usize,
    /// The words of objects that the run time has only just made.
    fresh: Vec<Int>,
}

/// What a flow gave, if control gets there.
pub fn alive<T>(flow: Flow<T>) -> Flow<Option<T>> {
    match flow {
        Ok(value) => Ok(Some(value)),
        Err(Cut::Dead) => Ok(None),
        Err(Cut::Restart) => Err(Cut::Restart),
    }
}

impl<'a> Emitter<'a> {
    pub fn new(mut asm: Asm, shared: Shared<'a>, effort: Effort, field: Option<&'a Field>) -> Self {
        let Shared { normal, prelude, vm, profile, facts, constants } = shared;
        let fuel = asm.get(offset_of!(Context, fuel)).assuming(Bounds::NATURAL, &mut asm);
        Self {
            asm,
            program: &normal.program,
            normal_forms: &normal.hooks,
            prelude,
            vm,
            profile,
            facts,
            constants,
            effort,
            field,
            listed: Vec::new(),
            given: Vec::new(),
            range_loops: None,
            notes: Notes::default(),
            vars: vec![Val::Int(fuel)],
            place: Place::default(),
            enclosing: None,
            has_globals: false,
            routines: HashMap::new(),
            labels: Vec::new(),
            calls: Site::ENTRY,
            path: Site::ENTRY,
            serial: 0,
            depth: 0,
            births: Vec::new(),
            allocations: 0,
            fresh: Vec::new(),
        }
    }

    /// Ends the function, which has done its job.
    pub fn finish(&mut self) {
        self.asm.set(offset_of!(Context, fuel), self.word(FUEL_LEFT));
        self.asm.finish(0);
    }

    /// Generates one more level of nested code, unless there is too much already.
    pub fn deeper<T>(&mut self, emit: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.notes.steps += 1;
        if self.depth >= DEEPEST || self.asm.total_size() + self.notes.steps / 8 > MOST_INSTRUCTIONS {
            self.notes.is_too_large = true;
            return Err(Cut::Restart);
        }
        let place = self.place.clone();
        self.depth += 1;
        let result = stacker::maybe_grow(256 << 10, 4 << 20, || emit(self));
        self.depth -= 1;
        self.enter_place(place);
        result
    }

    /// A new token among the variables: its index, and its serial number.
    pub fn push_token(&mut self) -> (usize, u64) {
        self.serial += 1;
        (self.push_var(Val::Token(self.serial)), self.serial)
    }

    /// A name for the innermost inlined call.
    pub fn call_site(&self) -> Site {
        self.calls
    }

    /// Voids the pass, so that the next does not try the code at `site` in this way.
    pub fn rule_out(&mut self, way: Flag, site: Site) -> Cut {
        self.facts.flag(way, site);
        Cut::Restart
    }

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
        self.asm.exit = Exit { span: place.span, deopt: Deopt::Generic(place.span) };
        std::mem::replace(&mut self.place, place)
    }

    pub fn in_prelude(&self) -> bool {
        self.place.frame.as_ref().is_some_and(|frame| frame.closure.in_prelude)
    }

    /// Whether the expression here has been found to need the run time.
    pub fn is_generic(&self) -> bool {
        !self.in_prelude() && self.profile.generic.contains(&self.place.span)
    }

    /// A name for this copy of the code here, which is the same in every pass.
    pub fn here(&self) -> Site {
        self.path.then(self.place.inner)
    }

    /// As [`here`](Self::here), but the same in every turn of an unrolled loop.
    pub fn site(&self) -> Site {
        self.calls.then(self.place.inner)
    }

    /// Generates code one call or yield further in.
    pub fn nested<T>(&mut self, step: impl Hash + Copy, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.calls, self.path);
        (self.calls, self.path) = (self.calls.then(step), self.path.then(step));
        let result = emit(self);
        (self.calls, self.path) = outer;
        result
    }

    /// Generates code that makes no move. Its loops are not tried as rays, since each try would cost a pass.
    pub fn without_moves<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let range_loops = self.range_loops.take();
        let result = emit(self);
        self.range_loops = range_loops;
        result
    }

    /// Generates one of several forms of the same code, whose loops carry different variables.
    pub fn on_path<T>(&mut self, form: impl Hash, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.path;
        self.path = outer.then(form);
        let result = emit(self);
        self.path = outer;
        result
    }

    /// Gives up at run time, since this cannot be compiled. If that is often, the function is interpreted.
    pub fn deoptimise(&mut self, reason: &'static str) -> Cut {
        self.asm.give_up(Deopt::Interpret(self.place.owner, reason));
        Cut::Dead
    }

    /// Gives up at run time, where the interpreter will find an error.
    pub fn raise(&mut self) -> Cut {
        self.deoptimise("it raises an error")
    }

    /// Has the next pass leave the rule file's expression here to the run time.
    pub fn retry_in_host(&mut self) -> Cut {
        // On facts that are still growing, the trouble may pass by itself.
        if self.facts.is_stale || self.profile.apply(Deopt::Generic(self.place.span)) {
            return Cut::Restart;
        }
        self.deoptimise("a built-in function is used in a rare way")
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

    /// Charges for going through so many words, unless that is always quick.
    pub fn burn_for_words(&mut self, words: Int) {
        if words.high() > FREE_WORDS {
            self.burn(words);
        }
    }

    /// Charges for `steps` turns of a loop, so that even an endless one comes back to the limits.
    pub fn burn(&mut self, steps: Int) {
        let left = self.asm.wrapping_sub(self.word(FUEL_LEFT), steps);
        let left = self.asm.with_deopt(Deopt::Fuel, |asm| asm.within(left, Bounds::NATURAL));
        self.set_word(FUEL_LEFT, left);
    }
}
