//! A best move from among very many, found by their keys. The interpreter would take far longer to list them.

use grundy_core::{Error, Move, Moves, Outcome, Position, Result, Side, Step, Target, Width};

use crate::compiler::{Compiler, Expander};
use crate::search::Search;

/// Of no more moves than this, the best that comes first in the rules' own order is told.
const FEW: u64 = 1 << 12;

/// Why the look through the moves ended.
enum Halt {
    Found(Move),
    Failed(Error),
}

impl<K: Width> Search<K>
where
    dyn Compiler: Expander<K>,
{
    /// As [`Study::proving_move`](grundy_core::Study::proving_move).
    pub fn proving_move(&mut self, key: K, side: Side) -> Result<Option<Move>> {
        let (game, mut moves) = (self.solver.game_mut(), Moves::default());
        let limits = game.limits.clone();
        if game.run_compiled(key, game.mover(side), &mut moves)?.is_none() || moves.count() <= FEW {
            return Ok(None);
        }
        let Some(best) = self.known_worth(&[key], side)? else { return Ok(None) };
        let mut seen = 0;
        let looked = moves.try_for_each(|step| {
            seen += 1;
            limits.check_at(seen).map_err(|stop| Halt::Failed(stop.into()))?;
            let worth = self.known_worth_of(step, side).map_err(Halt::Failed)?;
            if worth == Some(best) { Err(Halt::Found(self.spelled(step))) } else { Ok(()) }
        });
        match looked {
            Ok(()) => Ok(None),
            Err(Halt::Found(found)) => Ok(Some(found)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// The score of `side` in the sum of `keys`, or else its outcome as a sign, if that takes no search.
    fn known_worth(&mut self, keys: &[K], side: Side) -> Result<Option<i64>> {
        if self.solver.game().kind().scoring {
            return self.solver.known_score(keys, side);
        }
        Ok(self.known_outcome(keys, side)?.map(Outcome::sign))
    }

    fn known_worth_of(&mut self, step: Step<K>, side: Side) -> Result<Option<i64>> {
        Ok(match step {
            Step::Turn { gain, parts } => {
                self.known_worth(parts, side.other())?.map(|rest| gain.saturating_sub(rest))
            }
            Step::Again { gain, to } => self.known_worth(&[to], side)?.map(|rest| gain.saturating_add(rest)),
            Step::End(outcome) => Some(outcome.sign()),
        })
    }

    fn spelled(&self, step: Step<K>) -> Move {
        let layout = &self.solver.game().codec.layout;
        let position = |keys: &[K]| Position { parts: keys.iter().map(|&key| layout.value(key)).collect() };
        match step {
            Step::Turn { gain, parts } => Move { gain, to: Target::Turn(position(parts)) },
            Step::Again { gain, to } => Move { gain, to: Target::Again(position(&[to])) },
            Step::End(outcome) => Move { gain: 0, to: Target::End(outcome) },
        }
    }
}
