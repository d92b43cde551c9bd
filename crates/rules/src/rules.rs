//! A rule file with its solver, asked and answered in values. Keys go no further than this.

use std::ops::ControlFlow;

use grundy_core::{
    Choice, Error, Game, Judge, Key, Kind, Limits, Move, Outcome, Position, Result, Side, Solver, Study,
    Value,
};
use grundy_partizan::{Evaluator, Form, Forms, NoValue};

use crate::game::RuleGame;
use crate::{Compilation, Options, RuleFile, Source};

/// A rule file, ready to be studied. It is not `Send`: load one for each thread.
pub struct Rules {
    solver: Solver<RuleGame>,
    evaluator: Evaluator,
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

    /// The store that holds this game's values, where they can be added, compared and printed.
    pub fn forms(&mut self) -> &mut Forms {
        self.evaluator.forms()
    }

    /// How the rules have been run so far: the keys, the tables, and what was compiled.
    pub fn compilation(&self) -> Compilation<'_> {
        Compilation(&self.solver)
    }

    /// Asks `question` of the keys of `parts`, again each time that the keys are laid out afresh.
    fn ask<T>(&mut self, parts: &[Value], question: impl Fn(&mut Self, &[Key]) -> Result<T>) -> Result<T> {
        loop {
            match self.solver.game_mut().keys_of(parts).and_then(|keys| question(self, &keys)) {
                Err(Error::Repacked) => self.forget_keys(),
                answer => return self.file().audit().and(answer),
            }
        }
    }

    fn forget_keys(&mut self) {
        self.solver.clear();
        self.evaluator.clear();
    }

    /// The canonical form of each of `parts`, or why one has none.
    pub(crate) fn values(&mut self, parts: &[Value]) -> Result<Result<Vec<Form>, NoValue>> {
        self.ask(parts, |rules, keys| rules.evaluator.values(rules.solver.game_mut(), keys))
    }

    /// The [`values`](Self::values), if they solve this game's sums and take no search.
    pub(crate) fn known_values(&mut self, parts: &[Value]) -> Result<Option<Vec<Form>>> {
        if !self.adds_values() {
            return Ok(None);
        }
        self.ask(parts, |rules, keys| Ok(keys.iter().map(|&key| rules.evaluator.known(key)).collect()))
    }

    /// Whether values are the way to solve sums. In an impartial game, xor is quicker.
    fn adds_values(&self) -> bool {
        self.kind().partizan && NoValue::of(self.kind()).is_none()
    }

    /// The result for `side`. Values are left alone until a sum turns up, as they visit every position.
    fn outcome_of_keys(&mut self, keys: &[Key], side: Side) -> Result<Outcome> {
        if self.adds_values() {
            if let Some(outcome) = self.evaluator.known_outcome(keys, side)? {
                return Ok(outcome);
            }
            if let Some(outcome) = self.solver.outcome_without_sums(keys, side)? {
                return Ok(outcome);
            }
            if let Some(outcome) = self.evaluator.outcome(self.solver.game_mut(), keys, side)? {
                return Ok(outcome);
            }
        }
        self.solver.outcome(keys, side)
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
        Choice::spell_out(self.choices(position, side)?, position, &self.limits())
    }

    fn part_moves(
        &mut self,
        part: &Value,
        side: Side,
        visit: &mut dyn FnMut(Move) -> Result<()>,
    ) -> Result<()> {
        self.file().moves(part, side, visit)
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

    fn known_outcome(&mut self, position: &Position, side: Side) -> Result<Option<Outcome>> {
        self.ask(&position.parts, |rules, keys| {
            if rules.adds_values()
                && let Some(outcome) = rules.evaluator.known_outcome(keys, side)?
            {
                return Ok(Some(outcome));
            }
            rules.solver.known_outcome(keys, side)
        })
    }

    fn judge_by_values(&mut self, position: &Position, side: Side) -> Result<Option<Judge<'_>>> {
        let values = self.known_values(&position.parts)?;
        values.map(|values| self.judge(values, side)).transpose()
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

    fn limits(&self) -> Limits {
        self.solver.game().limits.clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        self.file().set_limits(limits.clone());
        self.solver.game_mut().limits = limits.clone();
        self.forms().set_limits(limits.clone());
        self.solver.set_limits(limits);
    }
}
