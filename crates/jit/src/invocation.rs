//! A call of one function of the file, as code that hands over its result, or each item of that.

use grundy_interpreter::{Mutability, Object};

use crate::abi::{Deopt, FUEL, Ty};
use crate::asm::Int;
use crate::emit::{Emitter, FUEL_LEFT, Flow, Val};
use crate::python::Arguments;
use crate::runtime;

/// What is wanted of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    /// What it returns.
    Result,
    /// Each thing that it yields.
    Items,
}

/// What the code is generated from.
#[derive(Clone, Debug)]
pub struct Invocation {
    pub function: Object,
    pub gives: Gives,
    /// The types of the arguments so far, and where each is to have lists and sets.
    pub arguments: Vec<Ty>,
    pub mutability: Vec<Mutability>,
}

impl Invocation {
    pub fn generate(&self, e: &mut Emitter) -> Flow {
        let load = |(place, ty)| e.load(e.asm.input, Int::of(place), ty);
        let arguments = Vec::from_iter(self.arguments.iter().enumerate().map(load));
        let arguments = e.thawed_arguments(&arguments, &self.mutability)?;
        let function = e.constants.val(&self.function);
        let result = e.call(&function, Arguments::of(arguments))?;
        match self.gives {
            Gives::Result => hand_over(e, &result),
            Gives::Items => e.each(&result, &|e, item| {
                hand_over(e, &item)?;
                // The taker has looked at the limits.
                e.set_word(FUEL_LEFT, (FUEL as i64).into());
                Ok(())
            }),
        }
    }
}

fn hand_over(e: &mut Emitter, val: &Val) -> Flow {
    let ty = e.type_of(val)?;
    let (word, spelled) = (e.word_of(val, &ty)?, e.spelled_out(&ty, 0)?);
    let words = [e.asm.context, e.constants.describe(spelled), word];
    let goes_on = e.asm.call(runtime::hand_over as *const (), &words);
    e.asm.with_deopt(Deopt::None, |asm| asm.require(goes_on));
    Ok(())
}
