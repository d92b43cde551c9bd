//! The second line of defence: a sample of what compiled code finds is held against the interpreter.
//! The same plain means value the odd position that a sweep cannot.

mod plain;
mod schedule;
#[cfg(all(test, feature = "jit"))]
mod tests;

use std::time::Duration;

use grundy_core::{
    Cell, Dense, Diagnostic, Error, Goal, Key, Moves, Result, Side, SweepKind, WideKey, Width, clock,
};
use plain::{Spelled, cell_of, spell_out, worth, worth_of_moves};
pub use schedule::Schedule;

use crate::compiler::NoCompiler;
use crate::game::{Former, RuleGame};

/// So many keys of a sweep are drawn at most, of which many may be unsolved.
const DRAWS: u32 = 1 << 12;
/// How long the interpreter may take over a position that a sweep has refused.
const MOMENT: Duration = Duration::from_millis(10);

/// The position of a key of a sweep's table, and the side to move.
fn split(kind: SweepKind, node: Key) -> (Key, Side) {
    (node / kind.sides, [Side::Left, Side::Right][(node % kind.sides) as usize])
}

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
        match self.spell_interpreted(position, side) {
            // Only the interpreter has a limit on the moves from a position, and any other is met again.
            Err(Error::Stopped(_)) => Ok(None),
            Ok(Some(interpreted)) if interpreted == compiled => Ok(Some(compiled)),
            _ => Err(self.distrust(position)),
        }
    }

    /// The moves by the interpreter, unless one does not fit the layout, which stays as it is.
    fn spell_interpreted<K: Width>(&mut self, position: K, side: Side) -> Result<Option<Vec<Spelled<K>>>> {
        let (mut moves, mut fits) = (Moves::default(), true);
        self.file.moves(&self.codec.layout.value(position), side, &mut |chosen| {
            fits &= self.codec.layout.push(&chosen, &mut moves, &self.limits)?;
            Ok(())
        })?;
        Ok(spell_out(&moves, 0, Duration::MAX).filter(|_| fits))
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
        let (position, side) = split(kind, node);
        // Play may never reach the position, so the interpreter gets it only if bounded code gets through it.
        let mut moves = Moves::default();
        if self.run_compiled(position, side, &mut moves)?.is_none() {
            return Ok(None);
        }
        let Some(moves) = self.compare_moves(position, side, &moves, credit)? else { return Ok(None) };
        Ok(self.worth_in(kind, table, node, &moves))
    }

    /// The worth of a `node` that has these `moves`, if enough of `table` is solved.
    fn worth_in(&mut self, kind: SweepKind, table: &Dense, node: Key, moves: &[Spelled<Key>]) -> Option<i64> {
        if moves.is_empty() && kind.goal != Goal::Grundy {
            let ending = self.interpret_ending(split(kind, node).0.into()).ok()?;
            return if kind.goal == Goal::Score {
                Some(ending)
            } else {
                worth(kind.goal, Cell::of(ending as u64))
            };
        }
        worth_of_moves(kind.goal, moves, |to, keeps_turn| {
            let next = (node + u64::from(!keeps_turn)) % kind.sides;
            worth(kind.goal, Cell::from_bits(table.get(to * kind.sides + next)))
        })
    }

    /// As [`Game::cell_of_refused`](grundy_core::Game::cell_of_refused). Play may never reach the position, so the
    /// interpreter gets it only for a moment, and only if that can leave no trace.
    pub fn interpret_cell(&mut self, kind: SweepKind, table: &Dense, node: Key) -> Option<Cell> {
        if !self.compiler.is_pure() {
            return None;
        }
        let (position, side) = split(kind, node);
        self.file.set_limits(self.limits.clone().within(MOMENT));
        let moves = self.spell_interpreted(position, side);
        self.file.set_limits(self.limits.clone());
        let has_no_hook = kind.goal == Goal::Grundy || self.file.ending_hook().is_none();
        let moves = moves.ok()?.filter(|moves| !moves.is_empty() || has_no_hook)?;
        cell_of(kind.goal, self.worth_in(kind, table, node, &moves)?)
    }

    /// Has the codec absorb the moves from `node` that miss its layout, on the same terms. It says whether any did.
    pub fn absorb_moves_of(&mut self, kind: SweepKind, node: Key) -> bool {
        if !self.compiler.is_pure() {
            return false;
        }
        let ((position, side), mut has_missed) = (split(kind, node), false);
        self.file.set_limits(self.limits.clone().within(MOMENT));
        _ = self.file.moves(&self.codec.layout.value(position), side, &mut |chosen| {
            if !self.codec.layout.push(&chosen, &mut Moves::<Key>::default(), &self.limits)? {
                chosen.to.parts().iter().for_each(|part| self.codec.absorb(part));
                has_missed = true;
            }
            Ok(())
        });
        self.file.set_limits(self.limits.clone());
        has_missed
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
