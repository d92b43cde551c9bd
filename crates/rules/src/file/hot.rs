//! Runs the functions that make and take inputs by compiled code, once they are hot.
//!
//! Whatever fails there is done again by the interpreter, which alone can say where the fault is.

use std::ops::ControlFlow;

use grundy_core::{Result, Value};
use grundy_interpreter::{Object, Vm, state_changes};

use super::{Hook, RuleFile};
use crate::{Options, compiler};

impl Hook {
    /// Does some of the interpreter's `work` for this function, and counts it.
    fn counting<T>(&self, vm: &mut Vm, work: impl FnOnce(&mut Vm) -> T) -> T {
        let before = vm.work();
        let done = work(vm);
        if let Some(hot) = &mut *self.hot.borrow_mut() {
            hot.note_interpreted(vm.work() - before);
        }
        done
    }

    fn is_hot(&self) -> bool {
        self.hot.borrow().as_ref().is_some_and(|hot| hot.is_hot())
    }
}

impl RuleFile {
    /// Has those functions compiled when they are hot, if `options` allow.
    pub(super) fn watch_for_heat(&self, options: &Options) {
        let others = [&self.start, &self.cases, &self.claim, &self.judge_input].into_iter().flatten();
        for hook in others.chain(self.marked.questions()) {
            let (yields, mutability) = (hook.name == "cases", hook.mutability().collect());
            hook.hot.replace(compiler::hot_function(&hook.function, yields, mutability, options));
        }
    }

    /// Calls `hook`, and reads its answer.
    pub(super) fn answer<T>(
        &mut self,
        hook: &Hook,
        (given, arity): (&Value, usize),
        read: impl Fn(&mut Self, Object) -> grundy_interpreter::Result<T>,
    ) -> grundy_interpreter::Result<T> {
        let mut answer = None;
        if hook.is_hot() && self.vm.limits().check().is_ok() {
            self.run_compiled(hook, (given, arity), &mut |file, result| {
                answer = read(file, result).ok();
                true
            });
        }
        match answer {
            Some(answer) => Ok(answer),
            None => hook
                .counting(&mut self.vm, |vm| hook.call(vm, given, arity))
                .and_then(|said| read(self, said)),
        }
    }

    /// Visits each item of `cases(size)`, with how many that makes, and gives their number.
    ///
    /// Compiled code cannot take up a generator half way. It starts again, and passes over what has been visited, as
    /// the interpreter does in its turn if the code gives up.
    pub(super) fn each_case(
        &mut self,
        hook: &Hook,
        size: &Value,
        mut visit: impl FnMut(&mut Self, &Object, u64) -> Result<ControlFlow<()>>,
    ) -> Result<u64> {
        let (changes, mut items) = (state_changes(), self.items(hook, size, 1)?);
        let (mut interpreted, mut visited, mut next_try) = (0, 0, 1);
        loop {
            let item = hook.counting(&mut self.vm, |vm| items.next(vm));
            let Some(item) = item.map_err(|error| self.failure(error, hook, size))? else {
                return Ok(visited);
            };
            interpreted += 1;
            if interpreted > visited {
                visited += 1;
                if visit(self, &item, visited)?.is_break() {
                    return Ok(visited);
                }
            }
            // A second run would not give the same items, had the first changed anything.
            if interpreted < next_try || !hook.is_hot() || state_changes() != changes {
                continue;
            }
            let (mut listed, mut is_broken) = (0, false);
            let is_whole = self.run_compiled(hook, (size, 1), &mut |file, item| {
                listed += 1;
                if listed > visited {
                    let Ok(flow) = visit(file, &item, listed) else { return false };
                    (visited, is_broken) = (listed, flow.is_break());
                }
                !is_broken && file.vm.limits().check().is_ok()
            });
            if is_whole || is_broken {
                return Ok(visited);
            }
            next_try = 2 * interpreted;
        }
    }

    /// As [`HotFunction::run`](compiler::HotFunction::run).
    fn run_compiled(
        &mut self,
        hook: &Hook,
        (given, arity): (&Value, usize),
        take: &mut dyn FnMut(&mut Self, Object) -> bool,
    ) -> bool {
        let (Some(hot), Ok(arguments)) =
            (&mut *hook.hot.borrow_mut(), hook.arguments(&self.vm, given, arity, false))
        else {
            return false;
        };
        hot.prepare(&mut self.vm, &arguments);
        hot.run(&arguments, &mut |object| take(self, object))
    }
}
