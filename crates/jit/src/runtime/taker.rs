//! Takes the objects that the code of a function hands over, while that code waits.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use grundy_interpreter::Object;
use grundy_keys::Pool;

use super::objects::Builder;
use crate::abi::{Context, DONE, FAILED, Ty};

/// Takes an object, and says whether the code is to go on.
pub type Take<'t> = &'t mut dyn FnMut(Object) -> bool;

pub struct Taker<'t> {
    builder: Builder<'t>,
    take: Take<'t>,
    /// It cannot unwind through generated code, so it waits here until that has returned.
    pub panic: Option<Box<dyn Any + Send>>,
}

impl<'t> Taker<'t> {
    pub fn new(known: &'t [Object], pool: &'t Pool, take: Take<'t>) -> Self {
        Self { builder: Builder { known, handles: &[], pool, lent: None }, take, panic: None }
    }
}

/// Gives the object of `word` to the context's taker.
pub unsafe extern "C" fn hand_over(context: &mut Context, ty: &Ty, word: u64) -> i64 {
    // SAFETY: `Machine::invoke`, which alone runs such code, set the address of a live taker.
    let taker = unsafe { &mut *(context.taker as *mut Taker) };
    // SAFETY: the code gives a word of that type.
    let Some(object) = (unsafe { taker.builder.object(ty, word) }) else { return FAILED };
    let taken = catch_unwind(AssertUnwindSafe(|| (taker.take)(object)));
    if taken.map_err(|panic| taker.panic = Some(panic)) == Ok(true) { DONE } else { FAILED }
}
