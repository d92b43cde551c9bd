//! Raising and catching exceptions. A limit, Ctrl-C or a refusal passes every handler.

use std::rc::Rc;

use super::frame::FINISHED;
use super::{Scope, Vm};
use crate::bytecode::Code;
use crate::{Error, Object, Other, Result, Tuple, library};

/// The exception that `error` is to the program, if it can be caught.
fn as_exception(error: &Error) -> Option<Object> {
    // Recursion has a limit of its own, and an answer must not depend on where that lies.
    let kind = error.kind().filter(|&kind| kind != "RecursionError")?;
    let arguments: Tuple = match error.thrown() {
        Some(thrown) => match thrown.as_other() {
            Some(Other::Exception { arguments, .. }) => arguments.iter().cloned().collect(),
            _ => return Some(thrown.clone()),
        },
        None => [Object::str(error.message())].into_iter().collect(),
    };
    Some(Other::Exception { kind, arguments, origin: Some(error.clone()) }.into())
}

impl Vm {
    /// Goes on after the operation before `resume_at` has failed, if the code has a way to.
    #[cold]
    #[inline(never)]
    pub(super) fn recover(
        &mut self,
        mut error: Error,
        code: &Code,
        registers: &mut [Object],
        scope: Option<&Rc<Scope>>,
        resume_at: &mut usize,
    ) -> Result<Object> {
        loop {
            let failed = std::mem::replace(resume_at, FINISHED) - 1;
            let statement = code.statement_ends.partition_point(|&end| end <= failed);
            if let Some(handler) = code.handlers.iter().find(|handler| handler.ops.contains(&failed))
                && let Some(exception) = as_exception(&error)
            {
                registers[handler.caught as usize] = exception;
                *resume_at = handler.target;
            } else if let (Some(&end), Some(_)) = (code.statement_ends.get(statement), error.refusal()) {
                self.pass_over(statement, error);
                *resume_at = end;
            } else {
                return Err(error);
            }
            error = match self.run_to_error(code, registers, scope, resume_at, None) {
                Err(error) => error,
                value => return value,
            };
        }
    }

    /// The error that `raise raised` makes.
    pub(super) fn exception(&mut self, raised: &Object) -> Result<Error> {
        let kind = match (raised, raised.as_other()) {
            (Object::Unbound, _) => fail!(RuntimeError, "No active exception to reraise"),
            (Object::Builtin(_) | Object::Class(_), _) if library::is_exception_type(raised) => {
                let made = self.call(raised, &[], &[])?;
                return self.exception(&made);
            }
            (_, Some(Other::Exception { origin: Some(error), .. })) => return Ok(error.clone()),
            (_, Some(Other::Exception { kind, .. })) => kind,
            (Object::Instance(instance), _) if instance.class.exception.is_some() => instance.class.name,
            _ => fail!(TypeError, "exceptions must derive from BaseException"),
        };
        Ok(Error::raised(kind, self.to_text(raised)?).throwing(raised.clone()))
    }

    pub(super) fn failed_assertion(&mut self, message: &Object) -> Result<Error> {
        let arguments =
            [message.clone()].into_iter().filter(|given| !matches!(given, Object::Unbound)).collect();
        self.exception(&Other::Exception { kind: "AssertionError", arguments, origin: None }.into())
    }
}
