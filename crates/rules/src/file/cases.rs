//! The inputs that a file lists.

use std::ops::ControlFlow;
use std::time::Duration;

use grundy_core::{Error, Label, Result, Stop, Value};

use super::RuleFile;

/// If `cases` yields nothing up to this size, it is taken that it never will.
const SURELY_SOME: u64 = 128;
/// How long larger sizes are tried when one has no cases.
const PATIENCE: Duration = Duration::from_secs(1);

impl RuleFile {
    /// Visits the valid inputs up to `size`, until `visit` breaks. A small size may have none, but it is an
    /// error if larger ones have none either.
    pub fn cases(&mut self, size: u64, visit: &mut dyn FnMut(Value) -> ControlFlow<()>) -> Result<()> {
        if self.visit_cases(size, visit)? {
            return Ok(());
        }
        let limits = self.vm.limits().clone();
        self.set_limits(limits.clone().within(PATIENCE));
        let found = self.require_cases_beyond(size);
        self.set_limits(limits);
        match found {
            Err(Error::Stopped(Stop::Time | Stop::Memory(_))) => Ok(()),
            found => found,
        }
    }

    fn require_cases_beyond(&mut self, mut size: u64) -> Result<()> {
        while size < SURELY_SOME {
            size = SURELY_SOME.min(size + 1 + size / 4);
            if self.visit_cases(size, &mut |_| ControlFlow::Break(()))? {
                return Ok(());
            }
        }
        let message = format!("`cases` yields nothing, even at size {size}");
        Err(self.error_at(
            "cases",
            &message,
            Some("yield each valid input, as in `yield from range(size + 1)`"),
        ))
    }

    /// Says whether there were any.
    fn visit_cases(&mut self, size: u64, visit: &mut dyn FnMut(Value) -> ControlFlow<()>) -> Result<bool> {
        let Some(hook) = self.cases.clone() else {
            let hint = "name the inputs by ranges such as `n=0..20`, or define `cases(size)` to yield them";
            return Err(self.error_at("cases", "the file has no `cases` function", Some(hint)));
        };
        let size = Value::Int(size.try_into().unwrap_or(i64::MAX));
        self.note_changes();
        self.vm.allow_chance(true);
        let listed = self.each_case(&hook, &size, |file, case, count| {
            let input = case.freeze().and_then(|input| file.entry().fit(input, "`cases` yields"));
            let input = input.map_err(|error| file.failure(error, &hook, &size))?;
            file.audit_case(&input, &size, count)?;
            let flow = if file.valid(&input)? { visit(input) } else { ControlFlow::Continue(()) };
            file.note_changes();
            Ok(flow)
        });
        self.vm.allow_chance(false);
        listed.map(|count| count > 0)
    }

    /// Adds to a fault that was met on `input` the line of `cases(size)` that made that input.
    pub fn blame_case(&mut self, error: Error, input: &Value, size: u64) -> Error {
        let (Error::Rules(fault), Some(hook)) = (&error, self.cases.clone()) else { return error };
        let mut place = None;
        self.vm.allow_chance(true);
        // If the cases cannot be listed again, the fault is told without the line.
        _ = self.each(&hook, &Value::Int(size.try_into().unwrap_or(i64::MAX)), 1, |file, case| {
            let is_it =
                case.freeze().and_then(|case| file.entry().fit(case, "")).is_ok_and(|case| case == *input);
            place = is_it.then(|| file.vm.last_exit());
            Ok(if is_it { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        self.vm.allow_chance(false);
        let Some(span) = place.filter(|_| fault.source() == Some(&self.source)) else { return error };
        let made_here =
            Label { span, text: Some(format!("`cases` gives {} here", self.entry().call_text(input))) };
        fault.clone().in_source(&self.source, [fault.labels(), &[made_here]].concat()).into()
    }
}
