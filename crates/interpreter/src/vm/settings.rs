//! Finds the globals through which some functions hand a value to others.

use std::collections::BTreeSet;

use super::Vm;
use crate::Object;
use crate::bytecode::{Code, Op};
use crate::ir::{FunctionId, Span};

/// A global that some functions read and never assign, and that others assign and never read.
///
/// That rules out a counter and the bookkeeping of a cache, whose new value comes from the old one.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// Its index in [`Program::globals`](crate::ir::Program::globals).
    pub global: u32,
    /// Where a function first assigns it.
    pub assigned_at: Span,
}

impl Code {
    fn reads(&self, global: u32) -> bool {
        self.ops.iter().any(|op| matches!(*op, Op::LoadGlobal { index, .. } if index == global))
    }

    fn assignment_of(&self, global: u32) -> Option<Span> {
        let place =
            self.ops.iter().position(|op| matches!(*op, Op::StoreGlobal { index, .. } if index == global));
        place.map(|place| self.spans[place])
    }
}

impl Vm {
    /// The settings that `readers` read, themselves or through the functions that they name.
    pub fn settings_of(&self, readers: impl IntoIterator<Item = FunctionId>) -> Vec<Setting> {
        let readers = self.reached_from(readers.into_iter().collect());
        let setting = |global: u32| {
            let functions = self.codes[1..].iter().flatten();
            let writers: Vec<_> = functions.filter(|code| code.assignment_of(global).is_some()).collect();
            let is_read = readers.iter().flat_map(|&id| &self.codes[id]).any(|code| code.reads(global));
            let only_writes = |code: &Code| !code.reads(global) && !readers.contains(&code.id);
            let assigned_at = writers.first()?.assignment_of(global)?;
            (is_read && writers.iter().all(|code| only_writes(code)))
                .then_some(Setting { global, assigned_at })
        };
        let reassigned = (0..).zip(&self.program.globals).filter(|(_, global)| global.reassigned);
        reassigned.filter_map(|(index, _)| setting(index)).collect()
    }

    fn reached_from(&self, mut pending: Vec<FunctionId>) -> BTreeSet<FunctionId> {
        let mut reached = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                let ops = self.codes[id].iter().flat_map(|code| &code.ops);
                pending.extend(ops.filter_map(|op| match *op {
                    Op::Function { id, .. } | Op::Generator { id, .. } => Some(id as FunctionId),
                    Op::LoadGlobal { index, .. } => definition_of(&self.globals[index as usize]),
                    _ => None,
                }));
            }
        }
        reached
    }
}

/// The function under any `cache` or `partial`.
fn definition_of(mut callable: &Object) -> Option<FunctionId> {
    loop {
        callable = match callable {
            Object::Function(closure) => return Some(closure.id()),
            Object::Cached(cached) => &cached.function,
            Object::Bound(bound) => &bound.function,
            _ => return None,
        };
    }
}
