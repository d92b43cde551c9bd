//! A function outside the moves, such as `start` or `cases`, which is compiled once the interpreter has spent long in it.
//!
//! Its code calls on the interpreter for nothing, so code that gives up has changed nothing.

use grundy_interpreter::{Mutability, Object, Vm, watched_mutations};
use grundy_keys::Pool;
use grundy_normal::{Positions, normalise};

use crate::abi::{Deopt, Linkage, Ty};
use crate::budget::Budget;
use crate::compile::{Compiled, Refusal, Request, Work};
use crate::emit::{Copies, Effort};
use crate::infer::Profile;
use crate::invocation::{Gives, Invocation};
use crate::runtime::{Machine, Take, Taker, type_of};
use crate::tiers::Settings;

/// The interpreter's turns and calls that take about as long as compiling, and those in a unit of a [`Budget`].
const WARM_UP: u64 = 1 << 16;
const PER_UNIT: u64 = 2;
const UNROLL: usize = 300;

/// One function, with its code if it has any.
#[derive(Debug)]
pub struct HotFunction {
    invocation: Invocation,
    is_checked: bool,
    profile: Profile,
    budget: Budget,
    compiled: Option<(Compiled, Machine)>,
    /// It stays empty, as code that uses one is refused.
    pool: Pool,
    /// The [`watched_mutations`] when its code was last seen to be fresh.
    mutations: u64,
    /// The interpreter's work in it, and that at which it is next compiled, if ever.
    interpreted: u64,
    due: Option<u64>,
}

impl HotFunction {
    /// `function` is to be given lists and sets where its `mutability` says.
    pub fn new(function: Object, gives: Gives, mutability: Vec<Mutability>, settings: Settings) -> Self {
        Self {
            invocation: Invocation { function, gives, arguments: Vec::new(), mutability },
            is_checked: settings.is_checked,
            profile: Profile::default(),
            budget: Budget::new(settings.warm_up),
            compiled: None,
            pool: Pool::default(),
            mutations: 0,
            interpreted: 0,
            due: Some(if settings.warm_up { WARM_UP } else { 0 }),
        }
    }

    /// Counts the turns and calls that the interpreter has made in it.
    pub fn interpreted(&mut self, work: u64) {
        self.interpreted += work;
        self.budget.earn_interpreted(work.div_ceil(PER_UNIT));
    }

    /// Whether it has code, or has earned some.
    pub fn is_hot(&self) -> bool {
        self.compiled.is_some() || self.due.is_some_and(|due| self.interpreted >= due)
    }

    /// Compiles it for such `arguments`, unless it has code. They have no lists or sets.
    pub fn prepare(&mut self, vm: &mut Vm, arguments: &[Object]) {
        self.compiled.take_if(|(compiled, _)| !is_fresh(&compiled.linkage, &mut self.mutations));
        if self.compiled.is_some() {
            return;
        }
        let types = &mut self.invocation.arguments;
        types.resize(arguments.len(), Ty::Never);
        for (ty, argument) in types.iter_mut().zip(arguments) {
            *ty = ty.join(&type_of(argument, false, false), &mut |_, _| {});
        }
        match self.compile(vm) {
            Ok(compiled) => self.compiled = Some((compiled, Machine::new())),
            Err(Refusal::NotYet) => self.due = Some(2 * self.interpreted),
            Err(Refusal::Never(_)) => self.due = None,
        }
    }

    fn compile(&mut self, vm: &mut Vm) -> Result<Compiled, Refusal> {
        let request = Request {
            work: Work::Function(&self.invocation),
            normal: &normalise(vm, &[], Positions::FROZEN),
            copies: &Copies::default(),
            effort: Effort { unroll: UNROLL, is_thorough: false },
            is_checked: self.is_checked,
        };
        let compiled = request.compile(vm, &mut self.profile, &mut self.budget)?;
        let has_objects = self.invocation.arguments.iter().any(|ty| ty.any(&|part| *part == Ty::Dyn));
        if compiled.linkage.needs_host() || has_objects {
            return Err(Refusal::Never("it needs the interpreter"));
        }
        Ok(compiled)
    }

    /// Runs its code, and gives what that gives to `take`, for as long as that says. Says whether it got to its end.
    pub fn run(&mut self, arguments: &[Object], take: Take) -> bool {
        let Some((Compiled { code, linkage, .. }, machine)) = &mut self.compiled else { return false };
        let types = &self.invocation.arguments;
        // Between two items, other functions of the file may change what the code has copies of.
        let take = &mut |object| is_fresh(linkage, &mut self.mutations) && take(object);
        let ran = (arguments.len() == types.len())
            .then(|| machine.invoke(code, (arguments, types), Taker::new(&linkage.known, &self.pool, take)));
        let has_learned = match ran.flatten().map(|ran| ran.map_err(|exit| code.exits[exit].deopt)) {
            Some(Ok(())) => return true,
            Some(Err(lesson @ Deopt::Sparse(_))) => self.profile.apply(lesson),
            Some(Err(_)) => false,
            None => true,
        };
        if has_learned {
            self.compiled = None;
        }
        false
    }
}

/// Whether nothing that the code has a copy of has changed. That was last seen at so many `mutations`.
fn is_fresh(linkage: &Linkage, mutations: &mut u64) -> bool {
    if *mutations != watched_mutations() && linkage.is_stale() {
        return false;
    }
    *mutations = watched_mutations();
    true
}
