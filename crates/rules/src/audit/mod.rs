//! The second line of defence: a sample of what compiled code finds is held against the interpreter.

mod plain;
mod schedule;
#[cfg(all(test, feature = "jit"))]
mod tests;

use std::time::Duration;

use grundy_core::{
    Cell, Dense, Diagnostic, Error, Goal, Key, Moves, Result, Side, SweepKind, WideKey, Width, clock,
};
use plain::{Spelled, spell_out, worth, worth_of_moves};
pub use schedule::Schedule;

use crate::compiler::NoCompiler;
use crate::game::{Former, RuleGame};

/// So many keys of a sweep are drawn at most, of which many may be unsolved.
const DRAWS: u32 = 1 << 12;

impl RuleGame {
    /// Holds the `moves` that compiled code has just listed against the interpreter's, if there is time.
    #[cold]
    pub fn audit_moves<K: Width>(&mut self, position: K, side: Side, moves: &Moves<K>) -> Result<()> {
        let (credit, began) = (self.audit.credit(), clock::now());
        let compared = self.compare_moves(position, side, moves, credit);
        self.audit.charge(began);
        compared.map(drop)
    }

    /// The moves, if they were compared and are the same.
    fn compare_moves<K: Width>(
        &mut self,
        position: K,
        side: Side,
        compiled: &Moves<K>,
        credit: Duration,
    ) -> Result<Option<Vec<Spelled<K>>>> {
        if credit.is_zero() {
            return Ok(None);
        }
        let Some(compiled) = spell_out(compiled, self.compiler.turns(), credit) else { return Ok(None) };
        let (mut interpreted, mut fits) = (Moves::default(), true);
        let listed = self.file.moves(&self.codec.layout.value(position), side, &mut |chosen| {
            fits &= self.codec.layout.push(&chosen, &mut interpreted, &self.limits)?;
            Ok(())
        });
        match listed {
            // Only the interpreter has a limit on the moves from a position, and any other is met again.
            Err(Error::Stopped(_)) => Ok(None),
            Ok(()) if fits && spell_out(&interpreted, 0, Duration::MAX).as_ref() == Some(&compiled) => {
                Ok(Some(compiled))
            }
            _ => Err(self.distrust(position)),
        }
    }

    /// Holds the result or the score that compiled code has just given against the interpreter's.
    #[cold]
    pub fn audit_ending(&mut self, position: WideKey, compiled: i64) -> Result<()> {
        let began = clock::now();
        if self.audit.credit().is_zero() {
            return Ok(());
        }
        let interpreted = self.interpret_ending(position);
        self.audit.charge(began);
        match interpreted {
            Ok(ending) if ending == compiled => Ok(()),
            Err(Error::Stopped(_)) => Ok(()),
            _ => Err(self.distrust(position)),
        }
    }

    /// Holds cells of a table that has been swept against the definition of their values, while there is time.
    pub fn audit_sweep(&mut self, kind: SweepKind, table: &Dense) -> Result<()> {
        let mut random = fastrand::Rng::with_seed(table.bound());
        self.audit.note_new_code();
        for _ in 0..DRAWS {
            // Either end of a table is where play ends, so keys near one are drawn as often as the others.
            let offset =
                random.u64(..table.bound()) >> (random.u32(..=table.bound().ilog2()) * random.u32(0..=1));
            let node = if random.bool() { offset } else { table.bound() - 1 - offset };
            let Some(swept) = worth(kind.goal, Cell::from_bits(table.get(node))) else { continue };
            let (credit, began) = (self.audit.credit(), clock::now());
            if credit.is_zero() {
                break;
            }
            let wanted = self.worth_by_definition(kind, table, node, credit);
            self.audit.charge(began);
            if wanted?.is_some_and(|wanted| wanted != swept) {
                return Err(self.distrust(node / kind.sides));
            }
        }
        Ok(())
    }

    fn worth_by_definition(
        &mut self,
        kind: SweepKind,
        table: &Dense,
        node: Key,
        credit: Duration,
    ) -> Result<Option<i64>> {
        let (position, mover) = (node / kind.sides, node % kind.sides);
        let side = [Side::Left, Side::Right][mover as usize];
        // Play may never reach the position, so the interpreter gets it only if bounded code gets through it.
        let mut moves = Moves::default();
        if self.run_compiled(position, side, &mut moves)?.is_none() {
            return Ok(None);
        }
        let Some(moves) = self.compare_moves(position, side, &moves, credit)? else { return Ok(None) };
        if moves.is_empty() && kind.goal != Goal::Grundy {
            let ending = self.interpret_ending(position.into()).ok();
            return Ok(if kind.goal == Goal::Score {
                ending
            } else {
                ending.and_then(|outcome| worth(kind.goal, Cell::of(outcome as u64)))
            });
        }
        Ok(worth_of_moves(kind.goal, &moves, |to, keeps_turn| {
            let next = (mover + u64::from(!keeps_turn)) % kind.sides;
            worth(kind.goal, Cell::from_bits(table.get(to * kind.sides + next)))
        }))
    }

    /// Leaves the rules to the interpreter from now on, and voids all that was found.
    fn distrust(&mut self, position: impl Width) -> Error {
        let title = format!(
            "compiled code and the interpreter differ at {:.200}; this is a bug in grundy",
            self.codec.layout.value(position).to_string()
        );
        self.limits.warn(
            &Diagnostic::new(title)
                .with_note("the search starts again on the interpreter, but any answer printed before this may be wrong")
                .with_hint("please report it with the rule file; `--without compile` avoids it"),
        );
        self.compiler = Box::new(NoCompiler);
        self.former = Some(Former::Untrusted);
        Error::Repacked
    }
}
