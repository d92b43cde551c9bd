//! The loop that executes bytecode.

use std::rc::Rc;

use super::frame::{FINISHED, Registers};
use super::numbers::small;
use super::{Scope, Vm};
use crate::bytecode::{Code, Op};
use crate::ir::{BinaryOp, Collection, CompareOp};
use crate::object::satisfies;
use crate::{Error, Object, Result};

/// Is shown each value that is yielded, and says whether it has taken that. The code then goes on at once, which
/// saves leaving the generator and entering it again.
pub type Taker<'a> = &'a mut dyn FnMut(&Object) -> bool;

impl Vm {
    /// Runs `code` from the operation `resume_at` until it returns or yields what the `taker` leaves, and updates
    /// `resume_at`.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        code: &Code,
        registers: &mut [Object],
        scope: Option<&Rc<Scope>>,
        resume_at: &mut usize,
        taker: Option<Taker>,
    ) -> Result<Object> {
        match self.run_to_error(code, registers, scope, resume_at, taker) {
            Err(error) => self.recover(error, code, registers, scope, resume_at),
            value => value,
        }
    }

    /// The same, but at an error it leaves `resume_at` just past the operation that failed.
    #[inline(always)]
    pub(super) fn run_to_error(
        &mut self,
        code: &Code,
        registers: &mut [Object],
        scope: Option<&Rc<Scope>>,
        resume_at: &mut usize,
        taker: Option<Taker>,
    ) -> Result<Object> {
        if self.trace.is_some() {
            self.interpret::<true>(code, registers, scope, resume_at, taker)
        } else {
            self.interpret::<false>(code, registers, scope, resume_at, taker)
        }
    }

    #[inline(never)]
    fn interpret<const TRACED: bool>(
        &mut self,
        code: &Code,
        registers: &mut [Object],
        scope: Option<&Rc<Scope>>,
        resume_at: &mut usize,
        mut taker: Option<Taker>,
    ) -> Result<Object> {
        let ops = &code.ops[..];
        let mut r = Registers(registers);
        let mut next = std::mem::replace(resume_at, FINISHED);
        let mut last_run = None;
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(error) => {
                        *resume_at = next;
                        return Err(Error::through(error, code.spans[next - 1]));
                    }
                }
            };
        }
        macro_rules! binary {
            ($op:expr, $in_place:expr, $to:expr, $left:expr, $right:expr) => {
                match (r.get($left), r.get($right)) {
                    (&Object::Int(a), &Object::Int(b)) if let Some(result) = small($op, a, b) => {
                        r.set($to, Object::Int(result))
                    }
                    (a, b) => r.set(
                        $to,
                        attempt!(if $in_place {
                            self.in_place($op, a, b)
                        } else {
                            self.binary_of_any($op, a, b)
                        }),
                    ),
                }
            };
        }
        loop {
            if TRACED && let Some(trace) = &mut self.trace {
                trace.blame(last_run.replace(code.spans[next]));
            }
            let op = &ops[next];
            next += 1;
            match *op {
                Op::Move { to, from } => r.set(to, r.get(from).copy()),
                Op::Check { variable, .. } if !matches!(r.get(variable), Object::Unbound) => {}
                Op::LoadGlobal { to, index } => match &self.globals[index as usize] {
                    Object::Unbound => attempt!(Err(self.undefined(index, code))),
                    value => r.set(to, value.copy()),
                },
                Op::LoadCell { to, hops, cell, name } => {
                    match &Scope::out(scope, hops).cells.borrow()[cell as usize] {
                        Object::Unbound => attempt!(Err(self.unbound(&code.names[name as usize]))),
                        value => r.set(to, value.copy()),
                    }
                }
                Op::Length { to, of } => match r.get(of).size() {
                    Some(size) => r.set(to, Object::Int(size as i64)),
                    None => r.set(to, attempt!(self.length(r.get(of)))),
                },
                Op::Not { to, of } => r.set(to, Object::from(!attempt!(self.truth(r.get(of))))),
                Op::Plus { in_place, to, left, right } => binary!(BinaryOp::Add, in_place, to, left, right),
                Op::Minus { in_place, to, left, right } => {
                    binary!(BinaryOp::Subtract, in_place, to, left, right)
                }
                Op::Times { in_place, to, left, right } => {
                    binary!(BinaryOp::Multiply, in_place, to, left, right)
                }
                Op::Modulo { in_place, to, left, right } => {
                    binary!(BinaryOp::Modulo, in_place, to, left, right)
                }
                Op::And { in_place, to, left, right } => binary!(BinaryOp::And, in_place, to, left, right),
                Op::Binary { op, in_place, to, left, right } => binary!(op, in_place, to, left, right),
                Op::Compare { op, to, left, right } => {
                    r.set(to, attempt!(self.test(op, r.get(left), r.get(right))).into())
                }
                Op::Jump { target } => next = target as usize,
                Op::Repeat { target } => {
                    attempt!(self.tick());
                    next = target as usize;
                }
                Op::Finally { link, target } => {
                    r.set(link, std::mem::replace(&mut next, target as usize).into())
                }
                Op::Resume { link } => next = r.get(link).as_int().expect("`Finally` has set it") as usize,
                Op::Clock { to } => r.set(to, Object::Int(self.polls as i64)),
                Op::Offer { index, began, target } => {
                    let offer = &code.offers[index as usize];
                    if matches!(*r.get(began), Object::Int(began) if self.polls as i64 - began >= offer.patience.get())
                        && attempt!(self.offer(offer, code, r.lend()))
                    {
                        next = target as usize;
                    }
                }
                Op::JumpIf { truth, test, target } => {
                    if attempt!(self.truth(r.get(test))) == truth {
                        // The hint keeps this a branch; as a conditional move it would stall the next dispatch.
                        std::hint::cold_path();
                        next = target as usize;
                    }
                }
                Op::JumpIfCompare { truth, op, left, right, target } => {
                    if attempt!(self.test(op, r.get(left), r.get(right))) == truth {
                        std::hint::cold_path();
                        next = target as usize;
                    }
                }
                Op::Next { to, state, target } => {
                    attempt!(self.tick());
                    let item = match &mut r.0[state as usize..state as usize + 3] {
                        [Object::Int(_), Object::Int(0), _] => continue,
                        [Object::Int(number), Object::Int(left), Object::Int(step)] => {
                            *left = left.wrapping_sub(1);
                            Object::Int(std::mem::replace(number, number.wrapping_add(*step)))
                        }
                        state => match attempt!(self.next_in_loop(state)) {
                            Some(item) => item,
                            None => continue,
                        },
                    };
                    r.set(to, item);
                    next = target as usize;
                }
                Op::Build { kind: Collection::Tuple, to, items } => r.set_tuple(to, code.list(items)),
                Op::Add { to, item } if let Object::List(list) = r.get(to) => {
                    list.borrow_mut().push(r.get(item).copy())
                }
                Op::Extreme { is_max, to, left, right } => match (r.get(left), r.get(right)) {
                    (&Object::Int(a), &Object::Int(b)) => {
                        r.set(to, Object::Int(if is_max { a.max(b) } else { a.min(b) }))
                    }
                    (a, b) => r.set(to, attempt!(self.extreme(is_max, a, b))),
                },
                Op::Item { to, of, index } => r.set(to, attempt!(self.item(r.get(of), r.get(index)))),
                Op::SetItem { of, index, from } => {
                    attempt!(self.set_item(r.get(of), r.get(index), r.get(from).copy()))
                }
                Op::Call { to, callee, arguments } => match (r.get(callee), code.list(arguments)) {
                    (Object::Function(function), arguments)
                        if function.code.plain_parameters == Some(arguments.len()) =>
                    {
                        let mut registers = function.code.frame();
                        for (slot, &argument) in registers.iter_mut().zip(arguments) {
                            slot.assign(r.get(argument).copy());
                        }
                        r.set(to, attempt!(self.enter(&function.code, function.scope.as_ref(), registers)));
                    }
                    (_, arguments) => attempt!(self.call_with(r.lend(), to, callee, arguments)),
                },
                Op::CallSite { to, site, operands } => {
                    attempt!(self.call_site(r.lend(), to, &code.sites[site as usize], code.list(operands)))
                }
                Op::Yield { value } if taker.as_mut().is_some_and(|take| take(r.get(value))) => {}
                Op::Yield { value } => {
                    (*resume_at, self.last_exit) = (next, code.spans[next - 1]);
                    return Ok(r.get(value).copy());
                }
                Op::Return { value } => {
                    self.last_exit = code.spans[next - 1];
                    return Ok(r.get(value).copy());
                }
                _ => attempt!(self.step(op, code, r.lend(), scope)),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn test(&mut self, op: CompareOp, a: &Object, b: &Object) -> Result<bool> {
        match (a, b) {
            (Object::Int(a), Object::Int(b)) if !matches!(op, CompareOp::In | CompareOp::NotIn) => {
                Ok(satisfies(op, a.cmp(b)))
            }
            (Object::Str(a), Object::Str(b)) if matches!(op, CompareOp::Equal | CompareOp::NotEqual) => {
                Ok((a == b) == (op == CompareOp::Equal))
            }
            (&Object::Int(number), Object::Tuple(items))
                if matches!(op, CompareOp::In | CompareOp::NotIn)
                    && let Some(is_among) = among_few_integers(number, items) =>
            {
                Ok(is_among == (op == CompareOp::In))
            }
            _ => self.compare(op, a, b),
        }
    }

    /// `max(a, b)` or `min(a, b)`. Of equals it is the first.
    #[inline(never)]
    fn extreme(&mut self, is_max: bool, a: &Object, b: &Object) -> Result<Object> {
        let better = if is_max { CompareOp::Greater } else { CompareOp::Less };
        Ok(if self.test(better, b, a)? { b } else { a }.copy())
    }

    /// A loop's state is the next number, the count left and the step of a range; or a sequence and an
    /// index; or an iterator.
    #[inline(always)]
    fn next_in_loop(&mut self, state: &mut [Object]) -> Result<Option<Object>> {
        match state {
            [sequence, Object::Int(index), _] => {
                *index += 1;
                Ok(sequence.item_at(*index as usize - 1))
            }
            _ => self.next(&state[0]),
        }
    }
}

/// `number in items`, if they are so few that no look at the limits is due, and integers as far as they are read.
#[inline(never)]
fn among_few_integers(number: i64, items: &[Object]) -> Option<bool> {
    const FEW: usize = 64;
    if items.len() > FEW {
        return None;
    }
    for item in items {
        let &Object::Int(item) = item else { return None };
        if item == number {
            return Some(true);
        }
    }
    Some(false)
}
