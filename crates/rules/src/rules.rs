//! A rule file with its solver, asked and answered in values. Keys go no further than this.

use std::ops::ControlFlow;

use grundy_core::{
    Choice, Error, Judge, Kind, Limits, Move, Outcome, Position, Result, ShownMove, Side, Study, Tuning,
    Value, WideKey,
};
use grundy_impartial::Smith;
use grundy_partizan::{Form, Forms, Loopy, LoopyForms, NoValue};

use crate::game::RuleGame;
use crate::search::{AnySearch, with_search};
use crate::{Compilation, Options, RuleFile, Source};

/// A rule file, ready to be studied. It is not `Send`: load one for each thread.
pub struct Rules {
    /// It is taken out only while it is rekeyed.
    search: Option<AnySearch>,
    tuning: Tuning,
}

/// Asks `$question` of the keys of `$parts`, again each time that the keys are laid out afresh.
macro_rules! ask {
    ($rules:expr, $parts:expr, |$search:ident, $keys:ident| $question:expr) => {
        $rules.until_settled(|any| {
            with_search!(any, |$search| {
                let $keys = &$search.solver.game_mut().keys_of($parts)?[..];
                $question
            })
        })
    };
}

impl Rules {
    /// Parses `source` and runs its module body. Moves are compiled later, once positions show their shape.
    pub fn load(source: &Source, options: &Options, limits: Limits) -> Result<Self> {
        let file = RuleFile::load_for(source, options, limits.clone())?;
        if options.misere && file.kind().scoring {
            return Err(Error::Rules("a scoring game has no misère form: it is won on points".into()));
        }
        let tuning = options.optimisations.tuning;
        Ok(Self { search: Some(AnySearch::new(RuleGame::new(file, options, limits), tuning)), tuning })
    }

    pub(crate) fn search(&self) -> &AnySearch {
        self.search.as_ref().expect("it is put back at once")
    }

    pub(crate) fn search_mut(&mut self) -> &mut AnySearch {
        self.search.as_mut().expect("it is put back at once")
    }

    pub(crate) fn game(&self) -> &RuleGame {
        with_search!(self.search(), |search| search.solver.game())
    }

    pub(crate) fn game_mut(&mut self) -> &mut RuleGame {
        with_search!(self.search_mut(), |search| search.solver.game_mut())
    }

    /// The file's other hooks, such as `claim`.
    pub fn file(&mut self) -> &mut RuleFile {
        &mut self.game_mut().file
    }

    /// The store that holds this game's values, where they can be added, compared and printed.
    pub fn forms(&mut self) -> &mut Forms {
        with_search!(self.search_mut(), |search| search.evaluator.forms())
    }

    /// How the rules have been run so far: the keys, the tables, and what was compiled.
    pub fn compilation(&self) -> Compilation<'_> {
        Compilation(self)
    }

    /// Whether the search has outgrown the check of the file's `symmetries`, and gone on without them.
    pub fn has_set_symmetries_aside(&self) -> bool {
        self.game().symmetries.usage == crate::symmetry::Usage::SetAside
    }

    fn until_settled<T>(&mut self, mut question: impl FnMut(&mut AnySearch) -> Result<T>) -> Result<T> {
        loop {
            match question(self.search_mut()) {
                Err(Error::Repacked) => self.rekey()?,
                answer => return self.file().audit().and(answer),
            }
        }
    }

    pub(crate) fn rekey(&mut self) -> Result<()> {
        let (search, kept) = self.search.take().expect("it is put back at once").rekeyed(self.tuning);
        self.search = Some(search);
        kept
    }

    /// The canonical form of each of `parts`, or why one has none.
    pub(crate) fn values(&mut self, parts: &[Value]) -> Result<Result<Vec<Form>, NoValue>> {
        ask!(self, parts, |search, keys| search.evaluator.values(search.solver.game_mut(), keys))
    }

    /// The value in `games` of each of `parts`, from a list of all that they reach; or why one has none.
    pub(crate) fn loopy_values(
        &mut self,
        parts: &[Value],
        games: &mut LoopyForms,
    ) -> Result<Result<Vec<Loopy>, NoValue>> {
        ask!(self, parts, |search, keys| search.loopy_values(keys, games))
    }

    /// Smith's value, in an impartial game in normal play whose moves all pass the turn. Where all play ends it
    /// is the Grundy value, which [`grundy`](Study::grundy) finds sooner.
    pub fn smith(&mut self, position: &Position) -> Result<Option<Smith>> {
        if !self.kind().has_grundy_values() {
            return Ok(None);
        }
        ask!(self, &position.parts, |search, keys| search.sums.smith.value(search.solver.game_mut(), keys))
    }

    /// The [`values`](Self::values), if they solve this game's sums and take no search.
    pub(crate) fn known_values(&mut self, parts: &[Value]) -> Result<Option<Vec<Form>>> {
        if !with_search!(self.search(), |search| search.adds_values()) {
            return Ok(None);
        }
        ask!(self, parts, |search, keys| Ok(keys.iter().map(|&key| search.evaluator.known(key)).collect()))
    }
}

impl Study for Rules {
    fn kind(&self) -> Kind {
        self.game().kind()
    }

    fn parameters(&self) -> &[String] {
        self.game().file.parameters()
    }

    fn has_cases(&self) -> bool {
        self.game().file.has_cases()
    }

    fn cases(&mut self, size: u64, visit: &mut dyn FnMut(Value) -> ControlFlow<()>) -> Result<()> {
        self.file().cases(size, visit)
    }

    fn has_valid(&self) -> bool {
        self.game().file.has_valid()
    }

    fn valid(&mut self, input: &Value) -> Result<bool> {
        self.file().valid(input)
    }

    fn features(&mut self, input: &Value) -> Result<Vec<(String, Value)>> {
        self.file().features(input)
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

    fn named_moves(
        &mut self,
        part: &Value,
        side: Side,
        visit: &mut dyn FnMut(Option<String>, Move) -> Result<()>,
    ) -> Result<()> {
        self.file().named_moves(part, side, visit)
    }

    fn show(&mut self, part: &Value) -> Result<Option<Vec<String>>> {
        self.file().show(part)
    }

    fn show_moves(&mut self, part: &Value, side: Side) -> Result<Option<Vec<ShownMove>>> {
        self.file().show_moves(part, side)
    }

    fn expect(&mut self, positions: &[Position]) {
        let (game, parts) = (self.game_mut(), || positions.iter().flat_map(|position| &position.parts));
        // A limit reached here is reached again by the question that follows.
        if parts().any(|part| game.key::<WideKey>(part) == Ok(None)) {
            game.widen_for_roots(parts());
            _ = self.rekey();
        }
    }

    fn outcome(&mut self, position: &Position, side: Side) -> Result<Outcome> {
        if self.kind().scoring {
            return self.score(position, side).map(Outcome::of_score);
        }
        ask!(self, &position.parts, |search, keys| search.outcome(keys, side))
    }

    fn known_outcome(&mut self, position: &Position, side: Side) -> Result<Option<Outcome>> {
        ask!(self, &position.parts, |search, keys| search.known_outcome(keys, side))
    }

    fn proving_move(&mut self, part: &Value, side: Side) -> Result<Option<Move>> {
        ask!(self, std::slice::from_ref(part), |search, keys| search.proving_move(keys[0], side))
    }

    fn judge_by_values(&mut self, position: &Position, side: Side) -> Result<Option<Judge<'_>>> {
        let values = self.known_values(&position.parts)?;
        values.map(|values| self.judge(values, side)).transpose()
    }

    fn best_by_theory(&mut self, position: &Position, most: usize) -> Result<Option<Vec<Choice>>> {
        if !ask!(self, &position.parts, |search, keys| Ok(search.sums.solves(keys)))? {
            return Ok(None);
        }
        let choices = if most == 0 { Vec::new() } else { self.choices(position, Side::Left)? };
        let best = ask!(self, &position.parts, |search, keys| {
            let mut moves = Vec::with_capacity(choices.len());
            for choice in &choices {
                moves.push((choice.clone(), search.solver.game_mut().keys_of(choice.within.to.parts())?));
            }
            Ok(search.sums.best(keys, moves))
        })?;
        Ok(best.map(|best| best.into_iter().take(most).collect()))
    }

    fn grundy(&mut self, position: &Position) -> Result<Option<u64>> {
        if !self.kind().has_grundy_values() {
            return Ok(None);
        }
        ask!(self, &position.parts, |search, keys| search.solver.grundy(keys))
    }

    fn score(&mut self, position: &Position, side: Side) -> Result<i64> {
        ask!(self, &position.parts, |search, keys| search.score(keys, side))
    }

    fn known_score(&mut self, position: &Position, side: Side) -> Result<Option<i64>> {
        ask!(self, &position.parts, |search, keys| search.solver.known_score(keys, side))
    }

    fn distance(&mut self, position: &Position, side: Side) -> Result<Option<u64>> {
        if self.kind().scoring {
            return Ok(None);
        }
        ask!(self, &position.parts, |search, keys| search.solver.distance(keys, side))
    }

    fn repeats(&self) -> bool {
        with_search!(self.search(), |search| search.solver.repeats())
    }

    fn positions(&self) -> u64 {
        with_search!(self.search(), |search| search.solver.positions()
            + search.evaluator.positions()
            + search.sums.positions())
    }

    fn limits(&self) -> Limits {
        self.game().limits.clone()
    }

    fn set_limits(&mut self, limits: Limits) {
        self.file().set_limits(limits.clone());
        self.game_mut().limits = limits.clone();
        with_search!(self.search_mut(), |search| search.set_limits(&limits));
    }
}
