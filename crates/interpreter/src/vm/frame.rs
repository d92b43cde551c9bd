//! The registers of a call.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Scope, Taker, Vm};
use crate::bytecode::{Code, Operand, Register};
use crate::{Object, Result};

/// Where a call is after it has returned or failed.
pub const FINISHED: usize = usize::MAX;

/// A call that can be suspended.
#[derive(Debug)]
pub struct Frame {
    pub code: Rc<Code>,
    pub registers: Box<[Object]>,
    /// The innermost scope with captured variables: its own, or else its closure's.
    pub scope: Option<Rc<Scope>>,
    /// The operation that it goes on with.
    pub next: usize,
}

impl Frame {
    #[inline(always)]
    pub fn resume(&mut self, vm: &mut Vm, taker: Option<Taker>) -> Result<Object> {
        vm.nested(|vm| vm.run(&self.code, &mut self.registers, self.scope.as_ref(), &mut self.next, taker))
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        self.code.recycle(std::mem::take(&mut self.registers));
    }
}

/// A call's registers, as operations see them.
pub struct Registers<'a>(pub &'a mut [Object]);

impl Registers<'_> {
    #[inline(always)]
    pub fn get(&self, operand: Operand) -> &Object {
        &self.0[operand as usize]
    }

    #[inline(always)]
    pub fn set(&mut self, to: Register, value: Object) {
        self.0[to as usize].assign(value);
    }

    /// Sets `to` to the tuple of the `operands`. A loop that yields tuples finds the last one there, and if nobody
    /// has kept that, it is filled again.
    #[inline]
    pub fn set_tuple(&mut self, to: Register, operands: &[Operand]) {
        if !operands.contains(&to) {
            let mut last = std::mem::take(&mut self.0[to as usize]);
            if let Some(items) = last.unshared_items().filter(|items| items.len() == operands.len()) {
                items
                    .iter_mut()
                    .zip(operands)
                    .for_each(|(item, &operand)| item.assign(self.get(operand).copy()));
                return self.set(to, last);
            }
            self.set(to, last);
        }
        self.set_new_tuple(to, operands);
    }

    #[inline(never)]
    fn set_new_tuple(&mut self, to: Register, operands: &[Operand]) {
        self.set(to, Object::tuple(self.copies(operands)));
    }

    /// The same registers, to pass by value, so that the loop can keep its own in machine registers.
    #[inline(always)]
    pub fn lend(&mut self) -> Registers<'_> {
        Registers(self.0)
    }

    #[inline(always)]
    pub fn copies(&self, operands: &[Operand]) -> impl ExactSizeIterator<Item = Object> {
        operands.iter().map(|&operand| self.get(operand).copy())
    }

    #[inline(always)]
    pub fn three(&self, operands: &[Operand]) -> [&Object; 3] {
        [self.get(operands[0]), self.get(operands[1]), self.get(operands[2])]
    }

    /// Lends the operands' values as a slice.
    #[inline(always)]
    pub fn with<T>(&self, operands: &[Operand], call: impl FnOnce(&[Object]) -> T) -> T {
        match *operands {
            [a] => call(std::slice::from_ref(self.get(a))),
            [a, b] => call(&[self.get(a).copy(), self.get(b).copy()]),
            _ => call(&self.copies(operands).collect::<SmallVec<[_; 4]>>()),
        }
    }
}
