//! Runs the rest of a hot loop for the interpreter.

use grundy_interpreter::{Accelerator, HotLoop, Object, Vm};
use grundy_normal::{Positions, normalise};

use crate::budget::Budget;
use crate::compile::{Compiled, Request, Work};
use crate::emit::{Copies, Effort};
use crate::hot::{Home, Hot};
use crate::infer::Profile;
use crate::runtime::Machine;

/// The loop itself is long, so little is gained by unrolling those within it.
const UNROLL: usize = 300;
/// The interpreter's work that an offer stands for, in the units of a [`Budget`].
const EARNED: u64 = 100_000;

/// What compiles and runs hot loops. With `is_checked`, every assumption is a guard.
pub fn accelerator(is_checked: bool) -> Accelerator {
    if is_checked { |vm, hot| run(vm, hot, true).is_some() } else { |vm, hot| run(vm, hot, false).is_some() }
}

fn run(vm: &mut Vm, offer: &mut HotLoop, is_checked: bool) -> Option<()> {
    let hot =
        Hot { function: offer.function, subject: offer.subject, rest: offer.rest, locals: offer.locals };
    let Compiled { code, linkage, exchange, .. } = compile(vm, hot, is_checked)?;
    let exchange = exchange?;
    let assigned = || exchange.given.iter().map(|(var, _)| var.map(|var| Home::of(var, vm)));
    let is_set = |home| matches!(home, Some(Home::Global(index)) if !vm.can_assign(index));
    // A list that is read as a constant may be one that the loop changes.
    let has_constant_lists = linkage.copied.iter().any(|object| matches!(object, Object::List(_)));
    if linkage.needs_host() || has_constant_lists || assigned().any(is_set) {
        return None;
    }
    let homes: Vec<Option<Home>> = assigned().collect();
    let taken: Vec<Object> =
        exchange.taken.iter().map(|&(var, _)| hot.value_of(var, vm)).collect::<Option<_>>()?;
    let given =
        Machine::run_loop(&code, &exchange, &linkage.known, &taken, offer.gathered.as_ref(), vm.limits())?;
    for (home, object) in homes.into_iter().zip(given).filter_map(|(home, object)| Some((home, object?))) {
        match home {
            Some(Home::Global(index)) => {
                vm.assign(index, &object).expect("only a constant that is set can fail")
            }
            Some(Home::Local(slot)) => offer.locals[slot] = object,
            None => offer.items = Some(object),
        }
    }
    Some(())
}

fn compile(vm: &mut Vm, hot: Hot, is_checked: bool) -> Option<Compiled> {
    let normal = &normalise(vm, &[], Positions::FROZEN);
    let effort = Effort { unroll: UNROLL, is_thorough: false };
    let request = Request { work: Work::Loop(hot), normal, copies: &Copies::default(), effort, is_checked };
    let mut budget = Budget::new(true);
    budget.earn_interpreted(EARNED);
    request.compile(vm, &mut Profile::default(), &mut budget).ok()
}
