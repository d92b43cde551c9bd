//! Functions under `cache` or `lru_cache`. One with no loop is just inlined. The results of any other are kept by
//! the run time, and are read as the interpreter's own lists would be, since every caller gets the same one.

use std::mem::offset_of;
use std::rc::Rc;

use grundy_interpreter::Object;

use super::calls::Arguments;
use super::recursion::Inputs;
use crate::abi::{Bounds, Context, Kind, RECENT_CALLS, RecentCall, Site, Ty};
use crate::asm::Int;
use crate::emit::{Closure, Emitter, FUEL_LEFT, Flow, Val};
use crate::runtime;

/// Recent calls lie in the order of their first number. These keep other calls out of their way.
const SECOND_STRIDE: i64 = 67;
const FUNCTION_STRIDE: i64 = 1583;

/// Whether values of `ty` can be hashed, and are equal only if their words are.
fn is_key(ty: &Ty) -> bool {
    !ty.any(&|ty| match ty {
        Ty::Wide | Ty::Float | Ty::Known(_) | Ty::Dyn => true,
        _ => ty.kind().is_some_and(|kind| !matches!(kind, Kind::Tuple | Kind::Str | Kind::FrozenSet)),
    })
}

/// `ty`, which has no cells, with its lists and sets as the interpreter's.
fn as_original(ty: &Ty) -> Ty {
    match ty {
        Ty::Row(kind, items) => Ty::Row(kind.at(Site::CONSTANT), items.iter().map(as_original).collect()),
        Ty::Seq(kind, lengths, item) => Ty::Seq(kind.at(Site::CONSTANT), *lengths, as_original(item).into()),
        Ty::Mask(kind, members, bits) => Ty::Mask(kind.at(Site::CONSTANT), members.clone(), *bits),
        Ty::Maybe(present) => Ty::Maybe(as_original(present).into()),
        _ => ty.clone(),
    }
}

impl Emitter<'_> {
    /// Calls `function` as if through its cache, unless the interpreter must do that.
    pub fn call_cached(&mut self, function: &Object, arguments: &Arguments) -> Flow<Option<Val>> {
        let callee = self.constants.val(function);
        let is_plain = |this: &Self, closure: &Closure| {
            !this.function(closure).is_generator && !this.profile.keeps_results
        };
        let Some(closure) = self.inlinable(&callee).filter(|closure| is_plain(self, closure)) else {
            return Ok(None);
        };
        let has_keys = |vals: &Vec<Val>| vals.iter().all(|val| val.ty().is_some_and(|ty| is_key(&ty)));
        let Some(parameters) = self.bind(&closure, arguments)?.filter(has_keys) else { return Ok(None) };
        if self.is_routine(&closure) {
            return self.recall(&closure, parameters).map(Some);
        }
        let (fuel, calls) = (self.vars[FUEL_LEFT].clone(), self.notes.calls.len());
        let result = self.inline(&closure, parameters, None)?;
        let is_immutable =
            result.ty().is_some_and(|ty| !ty.any(&|ty| ty.kind().and_then(Kind::site).is_some()));
        if self.vars[FUEL_LEFT] == fuel && self.notes.calls.len() == calls && is_immutable {
            Ok(Some(result))
        } else {
            Err(self.make_routine(&closure))
        }
    }

    fn recall(&mut self, closure: &Rc<Closure>, parameters: Vec<Val>) -> Flow<Val> {
        let inputs = self.inputs_for(closure, parameters)?;
        let ty = Ty::Row(Kind::Tuple, inputs.types.clone().into());
        if !is_key(&ty) {
            return Err(
                self.leave_to_interpreter(closure, "it is cached, and its arguments are of several types")
            );
        }
        let find = |this: &mut Self| this.find_result(closure, &inputs, &ty);
        let address = match inputs.vals.iter().map(Val::whole).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[number]) => self.recent_or(closure, [number, 0.into()], find)?,
            Some(&[first, second]) => self.recent_or(closure, [first, second], find)?,
            _ => find(self)?,
        };

        let ty = self.result_type(&inputs);
        let ty = self.spelled_out(&ty, 0)?;
        let is_unfit = |ty: &Ty| *ty == Ty::Dyn || ty.kind().is_some_and(Kind::is_made_of_lists);
        let may_be_unsorted = |ty: &Ty| matches!(ty, Ty::Seq(Kind::Set(_), ..));
        if ty.any(&is_unfit) || ty.parts().iter().any(|part| part.any(&may_be_unsorted)) {
            return Err(self.leave_to_interpreter(closure, "it is cached, and its results cannot be copied"));
        }
        match ty {
            Ty::Never => Err(self.raise()),
            _ => Ok(self.load(address, 0.into(), &as_original(&ty))),
        }
    }

    /// The address of the result for `inputs`, which are a row of type `ty`. It is worked out if the run time has none.
    fn find_result(&mut self, closure: &Rc<Closure>, inputs: &Inputs, ty: &Ty) -> Flow<Int> {
        let arguments = self.word_of(&Val::row(Kind::Tuple, inputs.vals.clone()), ty)?;
        let key =
            [self.asm.context, Int::of(closure.function), self.constants.describe(ty.clone()), arguments];
        let found = self.asm.call(runtime::recall as *const (), &key);
        let find = |this: &mut Self, is_found| {
            if is_found {
                return Ok(Val::Int(found));
            }
            let result = this.call_on(closure, inputs)?;
            if let Val::Cell(kind, header) = result {
                this.view(kind, header);
            }
            let ty = this.result_type(inputs);
            let (word, ty) = (this.word_of(&result, &ty)?, this.spelled_out(&ty, 0)?);
            let result = [this.constants.describe(ty), word];
            Ok(Val::Int(this.asm.call(runtime::remember as *const (), &[&key[..], &result].concat())))
        };
        let address = self.either(|this, yes, no| this.branch(found, yes, no), find)?;
        Ok(address.whole().expect("an address is a number"))
    }

    /// The address that `find` gives for the call of `closure` on these `numbers`, or that it has lately given.
    fn recent_or(
        &mut self,
        closure: &Closure,
        [first, second]: [Int; 2],
        find: impl Fn(&mut Self) -> Flow<Int>,
    ) -> Flow<Int> {
        let tag = closure.function as i64 + 1;
        let spread = self.asm.wrapping_mul(second, SECOND_STRIDE);
        let mixed = self.asm.wrapping_add(first, spread);
        let mixed = self.asm.wrapping_add(mixed, tag * FUNCTION_STRIDE);
        let place = self.asm.and(mixed, RECENT_CALLS as i64 - 1);
        let bytes = self.asm.wrapping_mul(place, size_of::<RecentCall>() as i64);
        let all = self.asm.get(offset_of!(Context, recent_calls));
        let (call, key) = (self.asm.wrapping_add(all, bytes), [tag.into(), first, second]);
        let differs = (0..).zip(key).fold(Int::from(0), |differs, (at, word)| {
            let kept = self.asm.load(call, at, Bounds::ALL);
            let difference = self.asm.xor(kept, word);
            self.asm.or(differs, difference)
        });
        let address = |this: &mut Self, is_missing: bool| {
            if !is_missing {
                return Ok(Val::Int(this.asm.load(call, 3, Bounds::ALL)));
            }
            let address = find(this)?;
            (0..).zip(key.into_iter().chain([address])).for_each(|(at, word)| this.asm.store(call, at, word));
            Ok(Val::Int(address))
        };
        let address = self.either(|this, yes, no| this.branch(differs, yes, no), address)?;
        Ok(address.whole().expect("an address is a number"))
    }
}
