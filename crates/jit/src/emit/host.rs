//! Operations that the run time does, on the interpreter's own objects.
//!
//! Their results start out as [`Ty::Dyn`]. The run time notes what they really are, and the next
//! compilation asks for that type, so that one dictionary look-up does not slow all the code after it.

use std::mem::offset_of;

use grundy_interpreter::{Builtin, Object};

use super::flow::Label;
use super::val::Val;
use super::{Cut, Emitter, Flow};
use crate::abi::{Call, Context, DONE, Deopt, Kind, LENGTHS, Op, Site, Ty};
use crate::asm::Int;
use crate::infer::{Access, Owner};
use crate::runtime;

/// Lists that seem to nest deeper than this hold one another.
const DEEPEST_CELLS: usize = 12;

impl Emitter<'_> {
    /// Does `op`, for a result of the type that it has given so far.
    pub fn generic(&mut self, op: Op, operands: &[Val]) -> Flow<Val> {
        self.generic_or(op, operands, Ty::Dyn)
    }

    /// As [`generic`](Self::generic), with the type `at_first` until it has given any.
    pub fn generic_or(&mut self, op: Op, operands: &[Val], at_first: Ty) -> Flow<Val> {
        let (hint, ty) = self.hinted(&op, at_first);
        self.perform(op, operands, &ty, hint).map(|_| self.answer(&ty))
    }

    /// Does `op`, for a result that is always a `ty`.
    pub fn generic_as(&mut self, op: Op, operands: &[Val], ty: Ty) -> Flow<Val> {
        self.perform(op, operands, &ty, None).map(|_| self.answer(&ty))
    }

    /// Does `op`, which makes a container that nothing else refers to.
    pub fn generic_fresh(&mut self, op: Op, operands: &[Val]) -> Flow<Val> {
        let made = self.generic_as(op, operands, Ty::Dyn)?;
        if let Val::Dyn(handle) = made {
            self.fresh.push(handle);
        }
        Ok(made)
    }

    /// The next item of `iterator`. It jumps to `end` if there is none.
    pub fn generic_next(&mut self, iterator: &Val, end: Label) -> Flow<Val> {
        let (hint, ty) = self.hinted(&Op::Next, Ty::Dyn);
        let status = self.perform(Op::Next, std::slice::from_ref(iterator), &ty, hint)?;
        let has_item = self.asm.equal(status, DONE);
        self.unless(has_item, end).map(|()| self.answer(&ty))
    }

    fn hinted(&self, op: &Op, at_first: Ty) -> (Option<Site>, Ty) {
        let hint = self.site().then(std::mem::discriminant(op));
        match self.profile.hints.get(&hint) {
            Some(Ty::Dyn) => (None, at_first),
            seen => (Some(hint), seen.cloned().unwrap_or(at_first)),
        }
    }

    fn answer(&mut self, ty: &Ty) -> Val {
        self.load(self.asm.context, Int::of(offset_of!(Context, answer) / 8), ty)
    }

    fn perform(&mut self, op: Op, operands: &[Val], result: &Ty, hint: Option<Site>) -> Flow<Int> {
        // Lists that the rules' own functions and tables give are rarely changed, so copies of them will do.
        let copies_lists =
            !self.profile.keeps_results && matches!(op, Op::Next | Op::Item | Op::Call { method: None, .. });
        let builtin = match (&op, operands.first()) {
            (Op::Call { .. }, Some(&Val::Known(index))) => self.constants.builtin(index),
            _ => None,
        };
        let calls_rules = matches!(op, Op::Call { method: None, .. }) && builtin.is_none();
        let (mut words, mut types) = (Vec::new(), Vec::new());
        for (index, operand) in operands.iter().enumerate() {
            let operand = self.constants.original(operand).unwrap_or_else(|| operand.clone());
            if matches!(operand, Val::Known(index) if is_mutable(self.constants.known(index))) {
                self.meet_shared();
            }
            let ty = self.type_of(&operand)?;
            let spelled = self.spelled_out(&ty, 0)?;
            self.lend(&spelled, Access::of(&op, builtin.map(Builtin::name), index, operands.len()))?;
            if calls_rules && spelled.any(&|ty| *ty == Ty::Dyn) {
                self.facts.is_stale |= !std::mem::replace(&mut self.facts.shares_fresh, true);
            }
            words.push(self.word_of(&operand, &ty)?);
            types.push(spelled);
        }
        self.notes.uses_of_state += 1;
        let is_learning = hint.is_some_and(|hint| !self.profile.hints.contains_key(&hint));
        let (span, result) = (self.place.span, result.clone());
        self.notes.calls.push(Call { op, operands: types, result, hint, is_learning, copies_lists, span });
        let (index, words) = (Int::of(self.notes.calls.len() - 1), self.stored(&words));
        let status = self.asm.call(runtime::perform as *const (), &[self.asm.context, index, words]);
        self.asm.with_deopt(Deopt::Relearn, |asm| asm.require(status));
        Ok(status)
    }

    /// Goes on only if an operation with this `access` cannot tell a stand-in of type `ty` from the real thing.
    fn lend(&mut self, ty: &Ty, access: Access) -> Flow {
        let is_made_of_lists = ty.any(&|ty| ty.kind().is_some_and(Kind::is_made_of_lists));
        let access = if is_made_of_lists { Access::Keeps } else { access };
        if let Some(site) = access.exposed_site(ty) {
            let is_news = match self.facts.ownership.owner(site) {
                Owner::Original => self.profile.copy_less(),
                _ => self.facts.ownership.give_away(site),
            };
            return Err(if is_news {
                Cut::Restart
            } else {
                self.deoptimise("it shares a list with the interpreter")
            });
        }
        let has_identity = |ty: &Ty| {
            ty.kind().is_some_and(|kind| kind.site().is_none() && kind != Kind::Str && !kind.is_enumerated())
        };
        if self.facts.compares_identities && access != Access::Reads && ty.any(&has_identity) {
            return Err(self.deoptimise("it asks whether two objects are one"));
        }
        Ok(())
    }

    /// `ty` with each cell as the sequence that it holds, which is how the run time reads it.
    pub fn spelled_out(&mut self, ty: &Ty, depth: usize) -> Flow<Ty> {
        Ok(match ty {
            _ if depth > DEEPEST_CELLS => return Err(self.deoptimise("a list holds itself")),
            Ty::Row(kind, items) => Ty::Row(
                *kind,
                items.iter().map(|item| self.spelled_out(item, depth + 1)).collect::<Flow<_>>()?,
            ),
            Ty::Seq(kind, lengths, item) => {
                Ty::Seq(*kind, *lengths, self.spelled_out(item, depth + 1)?.into())
            }
            Ty::Maybe(present) => Ty::Maybe(self.spelled_out(present, depth + 1)?.into()),
            &Ty::Cell(kind) => {
                let item = kind.site().map_or(Ty::Never, |site| self.facts.site(site).item.ty.clone());
                Ty::Seq(kind, LENGTHS, self.spelled_out(&item, depth + 1)?.into())
            }
            _ => ty.clone(),
        })
    }

    /// Notes that the code can reach objects that outlive a position.
    pub fn meet_shared(&mut self) {
        self.facts.is_stale |= !std::mem::replace(&mut self.facts.meets_shared, true);
    }

    /// Gives up at run time, rather than change a copy of one of the interpreter's lists or sets.
    pub fn deoptimise_change(&mut self) -> Cut {
        if self.profile.keeps_results {
            return self.deoptimise("it changes a module-level list or set");
        }
        self.asm.give_up(Deopt::KeepResults);
        Cut::Dead
    }

    /// Refuses to change `val` if it may outlive the position: code that gave up half way through would
    /// leave a cache half written.
    pub fn allow_change(&mut self, val: &Val) -> Flow {
        let is_shared = match *val {
            Val::Known(_) => true,
            Val::Dyn(handle) => {
                self.facts.meets_shared && (self.facts.shares_fresh || !self.fresh.contains(&handle))
            }
            _ => self.constants.original(val).is_some(),
        };
        if is_shared {
            Err(self.deoptimise("it changes an object that may outlive the position"))
        } else {
            Ok(())
        }
    }
}

fn is_mutable(object: &Object) -> bool {
    !matches!(
        object,
        Object::Builtin(_) | Object::Module(_) | Object::Big(_) | Object::Str(_) | Object::FrozenSet(_)
    )
}
