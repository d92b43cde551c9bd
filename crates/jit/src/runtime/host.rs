//! The interpreter's side of a call from generated code.

use std::rc::Rc;

use grundy_core::{Limits, Move, Moves, WideKey};
use grundy_interpreter::ir::Collection;
use grundy_interpreter::{Keyword, Object, Vm, watched_mutations};
use grundy_keys::Layout;

use super::objects::{Builder, Copier, allot, type_of};
use crate::abi::{Call, Context, DONE, Deopt, EXHAUSTED, FAILED, Linkage, Op};
use crate::infer::Profile;

/// Objects are held until the position is done, so one that makes more is left to the interpreter.
const MOST_HANDLES: usize = 1 << 20;

/// What the host holds for the position that is being expanded.
#[derive(Debug, Default)]
pub struct Handles {
    objects: Vec<Object>,
    /// The lists that operations gave and the code has copies of. None may change.
    copied: Vec<Object>,
    operands: Vec<Object>,
    /// The moves that came through [`Op::Move`].
    pub moves: Moves<WideKey>,
    /// The calls that nobody has yet taken count of.
    pub calls: u64,
}

/// A loaded rule file, as generated code needs it.
pub trait RuleHost {
    /// The interpreter that runs the file.
    fn vm(&mut self) -> &mut Vm;

    /// What the rules have yielded, if it is a move.
    fn read_move(&self, yielded: &Object) -> Option<Move>;
}

/// The interpreter's side of a game.
pub struct Interpreter<'i> {
    /// The rules.
    pub file: &'i mut dyn RuleHost,
    /// The keys of their positions.
    pub layout: &'i mut Layout,
    /// What they may spend.
    pub limits: &'i Limits,
}

pub struct Host<'h> {
    pub file: &'h mut dyn RuleHost,
    pub layout: &'h mut Layout,
    pub limits: &'h Limits,
    pub profile: &'h mut Profile,
    pub linkage: &'h Linkage,
    pub handles: &'h mut Handles,
}

/// Whether an operation has let go of a stand-in, and left it as it was.
fn is_returned(stand_in: Object) -> bool {
    let holders = match &stand_in {
        Object::List(list) => Rc::strong_count(list),
        Object::Set(set) => Rc::strong_count(set),
        _ => 0,
    };
    holders == 1 && !stand_in.touched()
}

fn lends_lists(operands: &[Object]) -> bool {
    operands.iter().any(|operand| match operand {
        Object::Tuple(items) => lends_lists(items),
        _ => matches!(operand, Object::List(_) | Object::Set(_)),
    })
}

impl Host<'_> {
    /// Lets go of what it held for the last position.
    #[inline]
    pub(super) fn begin(&mut self) {
        let Handles { objects, copied, moves, .. } = self.handles;
        objects.clear();
        copied.clear();
        moves.clear();
    }

    /// # Safety
    /// `words` must hold an operand of each of the call's types.
    unsafe fn perform(&mut self, context: &mut Context, call: &Call, words: *const u64) -> Option<i64> {
        let (mut operands, mut lent) = (std::mem::take(&mut self.handles.operands), Vec::new());
        let mut builder = Builder {
            known: &self.linkage.known,
            handles: &self.handles.objects,
            pool: &self.layout.pool,
            lent: self.linkage.is_checked.then_some(&mut lent),
        };
        for (at, ty) in call.operands.iter().enumerate() {
            // SAFETY: the caller's promise.
            operands.push(unsafe { builder.object(ty, *words.add(at)) }?);
        }
        self.handles.calls += 1;
        let mutations = watched_mutations();
        let result = self.apply(&call.op, &operands).ok()?;
        operands.clear();
        self.handles.operands = operands;
        // The outer go first, since they hold the inner.
        assert!(lent.into_iter().rev().all(is_returned), "{call:?} has kept or changed a stand-in");

        if watched_mutations() != mutations {
            if self.handles.copied.iter().any(Object::touched) {
                self.profile.apply(Deopt::KeepResults);
                return None;
            }
            if self.linkage.is_stale() {
                return None;
            }
        }
        if self.handles.objects.len() + self.handles.copied.len() > MOST_HANDLES {
            return None;
        }
        let Some(result) = result else { return Some(EXHAUSTED) };

        let allocate = &mut |words| allot(&mut context.arena_at, context.arena_end, words);
        let word =
            Copier { allocate, handles: Some(&mut self.handles.objects), copied: &mut self.handles.copied }
                .word(&result, &call.result);
        if let Some(hint) = call.hint.filter(|_| call.is_learning || word.is_none()) {
            self.profile.observe(hint, &type_of(&result, false, call.copies_lists));
        }
        context.answer = word?;
        Some(DONE)
    }

    /// The result of `op`; there is none at the end of an iterator.
    fn apply(&mut self, op: &Op, operands: &[Object]) -> grundy_interpreter::Result<Option<Object>> {
        let (vm, unfit) = (self.file.vm(), || grundy_interpreter::Error::new("left to the interpreter"));
        Ok(Some(match (op, operands) {
            (Op::Same, [same]) => same.clone(),
            (&Op::Global(index), []) => vm.global(index).ok_or_else(unfit)?,
            (Op::Truth, [object]) => vm.truth(object)?.into(),
            // The compiler knows what the methods of built-in types do with a list, but not those of a class.
            (_, [Object::Instance(_) | Object::Class(_), ..]) if lends_lists(operands) => return Err(unfit()),
            (&Op::Unary(op), [a]) => vm.unary(op, a)?,
            (&Op::Binary(op), [a, b]) => vm.binary(op, a, b)?,
            (&Op::InPlace(op), [a, b]) => vm.in_place(op, a, b)?,
            (&Op::Compare(op), [a, b]) => vm.compare(op, a, b)?.into(),
            (Op::Item, [of, index]) => vm.item(of, index)?,
            (Op::SetItem, [of, index, value]) => vm.set_item(of, index, value.clone())?.into(),
            (Op::DeleteItem, [of, index]) => vm.delete_item(of, index)?.into(),
            (Op::Slice, [of, start, stop, step]) => vm.slice(of, [start, stop, step])?,
            (Op::SetSlice, [of, start, stop, step, values]) => {
                vm.set_slice(of, [start, stop, step], values)?.into()
            }
            (Op::DeleteSlice, [of, start, stop, step]) => vm.delete_slice(of, [start, stop, step])?.into(),
            (Op::Attribute(name), [of]) => vm.attribute(of, name)?,
            (Op::Call { method, is_spread, keywords }, [callee, rest @ ..]) => {
                let (positional, named) = rest.split_at(rest.len() - keywords.len());
                let named: Vec<Keyword> = keywords.iter().cloned().zip(named.iter().cloned()).collect();
                let spread = is_spread.then(|| vm.collect(&positional[0])).transpose()?;
                let positional = spread.as_deref().unwrap_or(positional);
                match method {
                    Some(name) => vm.call_method(callee, name, positional, &named)?,
                    None => vm.call(callee, positional, &named)?,
                }
            }
            (Op::Iterate, [items]) => vm.iterate(items)?,
            (Op::Next, [iterator]) => return vm.next(iterator),
            (&Op::Unpack { count, star }, [items]) => Object::tuple(vm.unpack(items, count, star)?),
            (&Op::Format(conversion), [value]) => Object::str(vm.format(value, conversion, "")?),
            (&Op::Format(conversion), [value, Object::Str(spec)]) => {
                Object::str(vm.format(value, conversion, spec)?)
            }
            (Op::Gather(Collection::Set), [items]) => Object::set(vm.collect(items)?)?,
            (Op::Gather(_), [pairs]) => vm.dict(pairs)?,
            (Op::Freeze, [items]) => Object::frozenset(vm.collect(items)?)?,
            (Op::Pooled, &[Object::Int(number)]) => (&self.layout.pool.value(number as u64)).into(),
            (Op::Number, [value]) => {
                Object::Int(self.layout.pool.number(&value.freeze()?).ok_or_else(unfit)? as i64)
            }
            (Op::Move, [chosen]) => {
                let chosen = self.file.read_move(chosen).ok_or_else(unfit)?;
                (self.layout.push(&chosen, &mut self.handles.moves, self.limits) == Ok(true))
                    .then_some(Object::None)
                    .ok_or_else(unfit)?
            }
            _ => return Err(unfit()),
        }))
    }
}

/// Does the code's call number `index` on the operands at `words`, and leaves the result in the context.
pub unsafe extern "C" fn perform(context: &mut Context, index: usize, words: *const u64) -> i64 {
    // SAFETY: `Machine::run` set the address of a live host, or none; the code laid out the operands.
    unsafe {
        let Some(host) = (context.host as *mut Host).as_mut() else { return FAILED };
        host.perform(context, &host.linkage.calls[index], words).unwrap_or(FAILED)
    }
}
