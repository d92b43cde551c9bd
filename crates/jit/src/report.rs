//! How the rules were compiled, for a user who wants their file to run faster.

use std::collections::BTreeSet;
use std::fmt;

use grundy_core::Source;
use grundy_interpreter::ir::{FunctionId, Program};

use crate::abi::{Deopt, Op};
use crate::tiers::{Jit, Unit};

impl Jit {
    /// Writes what came of each hook: the loops that became rays, and the lines that are slow.
    pub fn describe(&self, f: &mut fmt::Formatter, program: &Program, source: &Source) -> fmt::Result {
        let kind = self.hooks.kind;
        let names = [
            Some(if kind.partizan { "left" } else { "moves" }),
            kind.partizan.then_some("right"),
            self.hooks.ending.as_ref().map(|_| if kind.scoring { "score" } else { "result" }),
            self.hooks.symmetries.as_ref().map(|_| "symmetries"),
        ];
        let is_swept = self.sweeps.iter().flatten().any(|(_, compiled)| !compiled.linkage.needs_host());
        for (name, unit) in names.into_iter().zip(&self.units).filter_map(|(name, unit)| Some((name?, unit)))
        {
            // A sweep has the moves and the ending in its own code.
            if is_swept && name != "symmetries" && unit.compiled.is_none() && unit.refusal.is_none() {
                writeln!(f, "{name}: compiled to machine code")?;
            } else {
                unit.describe(f, name, source)?;
            }
        }
        for &span in self.sweeps.iter().flatten().flat_map(|(_, compiled)| &compiled.vectors).take(1) {
            writeln!(f, "sweep: line {}: the moves are read by vectors", source.line(span))?;
        }
        // Normal forms are not in the program as it was written.
        let named = |(&id, reason): (&FunctionId, _)| Some((&*program.functions.get(id)?.name, reason));
        let helpers = self.profile.interpreted.iter().filter_map(named);
        let helpers: BTreeSet<_> = helpers.filter(|(name, _)| !names.contains(&Some(name))).collect();
        helpers.iter().try_for_each(|(name, reason)| writeln!(f, "{name}: interpreted, since {reason}"))
    }
}

impl Unit {
    fn describe(&self, f: &mut fmt::Formatter, name: &str, source: &Source) -> fmt::Result {
        let compiled = match (&self.compiled, self.refusal) {
            (Some(compiled), _) => compiled,
            (None, Some(reason)) => return writeln!(f, "{name}: interpreted, since {reason}"),
            (None, None) => {
                return writeln!(f, "{name}: interpreted, since it ran too little to be worth compiling");
            }
        };
        writeln!(f, "{name}: compiled to machine code")?;
        let mut notes = BTreeSet::new();
        notes.extend(compiled.rays.iter().map(|&span| (source.line(span), "the loop is a ray".to_owned())));
        notes.extend(compiled.linkage.calls.iter().map(|call| {
            let note = match call.op {
                Op::Move | Op::Number => "the move is packed by the interpreter (slow)",
                Op::Pooled => "the position is unpacked by the interpreter (slow)",
                _ => "an operation is done by the interpreter (slow)",
            };
            (source.line(call.span), note.to_owned())
        }));
        notes.extend(compiled.code.exits.iter().zip(&self.exits).filter(|(_, count)| **count > 0).map(
            |(exit, count)| {
                let reason = match exit.deopt {
                    Deopt::Interpret(_, reason) => reason,
                    Deopt::Fuel => "a loop is very long",
                    _ => "a value is larger or of another type than was compiled for",
                };
                (
                    source.line(exit.span),
                    format!("{count} of {} positions went to the interpreter, since {reason}", self.runs),
                )
            },
        ));
        notes.iter().try_for_each(|(line, note)| writeln!(f, "  line {line}: {note}"))
    }
}
