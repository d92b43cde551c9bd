//! How the rules were compiled, for a user who wants their file to run faster.

use std::collections::BTreeSet;
use std::fmt;

use grundy_core::Solver;
use grundy_interpreter::ir::Span;

use crate::compile::Remedy;
use crate::game::RuleGame;
use crate::runtime::Op;
use crate::tiers::Unit;

/// The layout of keys, the tables, the loops that became rays and the lines that are slow.
pub struct Compilation<'s>(pub(crate) &'s Solver<RuleGame>);

impl Compilation<'_> {
    fn line(&self, span: Span) -> usize {
        self.0.game().file.line(span)
    }

    fn describe(&self, f: &mut fmt::Formatter, name: &str, unit: &Unit) -> fmt::Result {
        let compiled = match (&unit.compiled, unit.refusal) {
            (Some(compiled), _) => compiled,
            (None, Some(reason)) => return writeln!(f, "{name}: interpreted, since {reason}"),
            (None, None) => {
                return writeln!(f, "{name}: interpreted, since it ran too little to be worth compiling");
            }
        };
        writeln!(f, "{name}: compiled to machine code")?;
        let mut notes = BTreeSet::new();
        notes.extend(
            compiled.notes.rays.iter().map(|&span| (self.line(span), "the loop is a ray".to_owned())),
        );
        notes.extend(compiled.notes.calls.iter().map(|call| {
            let note = match call.op {
                Op::Move | Op::Number => "the move is packed by the interpreter (slow)",
                Op::Pooled => "the position is unpacked by the interpreter (slow)",
                _ => "an operation is done by the interpreter (slow)",
            };
            (self.line(call.span), note.to_owned())
        }));
        notes.extend(compiled.code.exits.iter().zip(&unit.exits).filter(|(_, count)| **count > 0).map(
            |(exit, count)| {
                let reason = match exit.remedy {
                    Remedy::Interpret(_, reason) => reason,
                    Remedy::Fuel => "a loop is very long",
                    _ => "a value is larger or of another type than was compiled for",
                };
                (
                    self.line(exit.span),
                    format!("{count} of {} positions went to the interpreter, since {reason}", unit.runs),
                )
            },
        ));
        notes.iter().try_for_each(|(line, note)| writeln!(f, "  line {line}: {note}"))
    }
}

impl fmt::Display for Compilation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.0.game();
        writeln!(f, "keys: {}", game.codec)?;
        self.0.describe_tables().iter().try_for_each(|table| writeln!(f, "table: {table}"))?;
        let (kind, program) = (game.file.kind(), game.file.program());
        let names = [
            Some(if kind.partizan { "left" } else { "moves" }),
            kind.partizan.then_some("right"),
            game.file.has_score().then_some("score").or(kind.custom_result.then_some("result")),
        ];
        for (name, unit) in names.into_iter().zip(&game.tiers.units) {
            name.map_or(Ok(()), |name| self.describe(f, name, unit))?;
        }
        let helpers =
            game.tiers.lessons.interpreted.iter().map(|(&id, reason)| (&*program.functions[id].name, reason));
        let helpers: BTreeSet<_> = helpers.filter(|(name, _)| !names.contains(&Some(name))).collect();
        helpers.iter().try_for_each(|(name, reason)| writeln!(f, "{name}: interpreted, since {reason}"))
    }
}
