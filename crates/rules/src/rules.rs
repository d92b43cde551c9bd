//! A rule file with its solver, asked and answered in values.

use std::ops::ControlFlow;

use grundy_core::{
    Error, Game, Key, Kind, Limits, Move, Outcome, Position, Result, Side, Solver, Study, Target, Value,
};
use grundy_partizan::Evaluator;
use hashbrown::HashSet;

use crate::game::RuleGame;
use crate::{Compilation, Options, RuleFile, Source};

/// A rule file, ready to be studied. It is not `Send`: load one for each thread.
pub struct Rules {
    pub(crate) solver: Solver<RuleGame>,
    pub(crate) evaluator: Evaluator,
}

impl Rules {
    /// Parses `source` and runs its module body. Moves are compiled later, once positions show their shape.
    pub fn load(source: &Source, options: &Options, limits: Limits) -> Result<Self> {
        let file = RuleFile::load(source, &options.set, limits.clone())?;
        if options.misere && file.kind().scoring {
            return Err(Error::Rules("a scoring game has no misère form: it is won on points".into()));
        }
        let game = RuleGame::new(file, options, limits.clone());
        Ok(Self {
            evaluator: Evaluator::new(limits.clone()),
            solver: Solver::with(game, limits, options.optimisations.tuning),
        })
    }

    /// The file's other hooks, such as `claim`.
    pub fn file(&mut self) -> &mut RuleFile {
        &mut self.solver.game_mut().file
    }

    /// How the rules have been run so far: the keys, the tables, and what was compiled.
    pub fn compilation(&self) -> Compilation<'_> {
        Compilation(&self.solver)
    }

    /// Asks `question` of the keys of `parts`, again each time that the keys are laid out afresh.
    pub(crate) fn ask<T>(
        &mut self,
        parts: &[Value],
        question: impl Fn(&mut Self, &[Key]) -> Result<T>,
    ) -> Result<T> {
        loop {
            match self.solver.game_mut().keys_of(parts).and_then(|keys| question(self, &keys)) {
                Err(Error::Repacked) => self.forget_keys(),
                answer => return answer,
            }
        }
    }

    fn forget_keys(&mut self) {
        self.solver.clear();
        self.evaluator.clear();
    }

    /// The distinct moves of `side` that `keep` accepts, given the part moved in and the move within it.
    pub(crate) fn moves_where(
        &mut self,
        position: &Position,
        side: Side,
        most: usize,
        mut keep: impl FnMut(&mut Self, &Value, &Move) -> Result<bool>,
    ) -> Result<Vec<Move>> {
        let (mut kept, mut moved_in, mut reached) = (Vec::new(), HashSet::new(), HashSet::new());
        let limits = self.solver.game().limits.clone();
        for (at, part) in position.parts.iter().enumerate().filter(|&(_, part)| moved_in.insert(part)) {
            let mut moves = Vec::new();
            self.file().moves(part, side, &mut |own| {
                moves.push(own);
                Ok(())
            })?;
            for mut own in moves {
                limits.check()?;
                if kept.len() == most {
                    return Ok(kept);
                }
                if !keep(self, part, &own)? {
                    continue;
                }
                let mut unordered = own.to.clone();
                if let Target::Turn(after) = &mut own.to {
                    after.parts = [&position.parts[..at], &after.parts, &position.parts[at + 1..]].concat();
                    unordered = Target::Turn(after.clone().sorted());
                }
                if reached.insert((own.gain, unordered)) {
                    kept.push(own);
                }
            }
        }
        Ok(kept)
    }

    /// The winning moves in a sum of value `total`: each leaves its part the xor of the others.
    fn zeroing_moves(&mut self, position: &Position, total: u64, most: usize) -> Result<Vec<Move>> {
        self.moves_where(position, Side::Left, most, |rules, part, own| {
            let Target::Turn(after) = &own.to else { return Ok(false) };
            Ok(rules.grundy(after)? == rules.grundy(&part.clone().into())?.map(|value| value ^ total))
        })
    }

    /// The result for `side` of making `chosen`, if it takes no search.
    fn known_after(&mut self, chosen: &Move, side: Side) -> Result<Option<Outcome>> {
        let (after, mover) = match &chosen.to {
            Target::Turn(after) => (after, side.other()),
            Target::Again(after) => (after, side),
            Target::End(outcome) => return Ok(Some(*outcome)),
        };
        let known = self.ask(&after.parts, |rules, keys| rules.known_outcome_of_keys(keys, mover))?;
        Ok(known.map(|outcome| if mover == side { outcome } else { -outcome }))
    }

    fn moves_keeping(
        &mut self,
        position: &Position,
        side: Side,
        outcome: Outcome,
        most: usize,
    ) -> Result<Vec<Move>> {
        // The move that proved the outcome goes first: it costs nothing more, and it leads towards the end.
        let proves = |rules: &mut Self, chosen: &Move| Ok(rules.known_after(chosen, side)? == Some(outcome));
        if most == 1 && position.parts.len() == 1 && !self.repeats() {
            let proof = self.moves_where(position, side, 1, |rules, _, own| proves(rules, own))?;
            if !proof.is_empty() {
                return Ok(proof);
            }
        }
        let mut moves = self.moves(position, side)?;
        for at in 0..moves.len() {
            if proves(self, &moves[at])? {
                moves[..=at].rotate_right(1);
                break;
            }
        }
        let mut best = Vec::new();
        for chosen in moves {
            if (best.len() < most || self.repeats()) && self.outcome_after(&chosen, side)? == outcome {
                best.push(chosen);
            }
        }
        if self.repeats() && outcome == Outcome::Win {
            let mut timed = Vec::new();
            for chosen in best {
                let distance = match &chosen.to {
                    Target::Turn(after) => self.distance(after, side.other())?,
                    Target::Again(after) => self.distance(after, side)?,
                    Target::End(_) => None,
                };
                timed.push((distance, chosen));
            }
            timed.sort_by_key(|&(distance, _)| distance);
            best = timed.into_iter().map(|(_, chosen)| chosen).collect();
        }
        best.truncate(most);
        Ok(best)
    }
}

impl Study for Rules {
    fn kind(&self) -> Kind {
        self.solver.game().kind()
    }

    fn parameters(&self) -> &[String] {
        self.solver.game().file.parameters()
    }

    fn has_cases(&self) -> bool {
        self.solver.game().file.has_cases()
    }

    fn cases(&mut self, size: u64, visit: &mut dyn FnMut(Value) -> ControlFlow<()>) -> Result<()> {
        self.file().cases(size, visit)
    }

    fn start(&mut self, input: &Value) -> Result<Position> {
        self.file().start(input)
    }

    fn moves(&mut self, position: &Position, side: Side) -> Result<Vec<Move>> {
        self.moves_where(position, side, usize::MAX, |_, _, _| Ok(true))
    }

    fn expect(&mut self, positions: &[Position]) {
        let (game, parts) =
            (self.solver.game_mut(), || positions.iter().flat_map(|position| &position.parts));
        // A limit reached here is reached again by the question that follows.
        if parts().any(|part| game.key(part) == Ok(None)) {
            game.widen_for_roots(parts());
            self.forget_keys();
        }
    }

    fn outcome(&mut self, position: &Position, side: Side) -> Result<Outcome> {
        if self.kind().scoring {
            return self.score(position, side).map(Outcome::of_score);
        }
        self.ask(&position.parts, |rules, keys| rules.outcome_of_keys(keys, side))
    }

    fn grundy(&mut self, position: &Position) -> Result<Option<u64>> {
        if !self.kind().has_grundy_values() {
            return Ok(None);
        }
        self.ask(&position.parts, |rules, keys| rules.solver.grundy(keys))
    }

    fn score(&mut self, position: &Position, side: Side) -> Result<i64> {
        self.ask(&position.parts, |rules, keys| match rules.solver.score(keys, side) {
            Err(Error::Rules(_)) if let Some(key) = rules.solver.repeated_position() => {
                let game = rules.solver.game();
                let message = format!("play can come back to {}, so this game has no score", game.codec.value(key));
                let hint = "in a scoring game all play must end: count the moves in the position, and stop at a limit";
                Err(game.file.error_at(if rules.kind().partizan { "left" } else { "moves" }, &message, Some(hint)))
            }
            score => score,
        })
    }

    fn distance(&mut self, position: &Position, side: Side) -> Result<Option<u64>> {
        if self.kind().scoring {
            return Ok(None);
        }
        self.ask(&position.parts, |rules, keys| rules.solver.distance(keys, side))
    }

    fn repeats(&self) -> bool {
        self.solver.repeats()
    }

    fn positions(&self) -> u64 {
        self.solver.positions() + self.evaluator.positions()
    }

    fn set_limits(&mut self, limits: Limits) {
        self.file().set_limits(limits.clone());
        self.solver.game_mut().limits = limits.clone();
        self.forms().set_limits(limits.clone());
        self.solver.set_limits(limits);
    }

    fn best_moves(&mut self, position: &Position, side: Side, most: usize) -> Result<Vec<Move>> {
        if self.kind().scoring {
            let score = self.score(position, side)?;
            return self.moves_where(position, side, most, |rules, _, own| {
                Ok(rules.score_after(own, side)? == score)
            });
        }
        match self.outcome(position, side)? {
            Outcome::Lose => Ok(Vec::new()),
            _ if position.parts.len() > 1
                && let Some(total) = self.grundy(position)? =>
            {
                self.zeroing_moves(position, total, most)
            }
            _ if let Some(winning) = self.winning_by_values(position, side, most)? => Ok(winning),
            outcome => self.moves_keeping(position, side, outcome, most),
        }
    }
}
