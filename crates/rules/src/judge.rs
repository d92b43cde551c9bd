//! `judge_output` and `judge_accepts`, and the answers to what they ask of the solver.

use std::cell::RefCell;
use std::rc::Rc;

use grundy_core::{Choice, Error, Limits, Move, Outcome, Position, Result, Side, Study, Target, Value};
use grundy_interpreter::{Object, Query};

use crate::{Claim, Options, RuleFile, Rules, Source};

/// What `judge_accepts` says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Acceptance {
    /// It is right.
    Accepted,
    /// It is wrong.
    Rejected,
    /// Reading it raised this exception.
    Unreadable(String),
}

/// A rule file's judge. It runs in a copy of the file, since the search needs the first while it waits.
pub struct JudgeHooks {
    file: RuleFile,
    oracle: Rc<RefCell<Oracle>>,
}

/// What answers the judge's queries.
struct Oracle {
    rules: Rules,
    trusts_claim: bool,
    /// The input that is being judged, with its first position.
    judged: Option<(Value, Position)>,
    /// The positions that the claim has not answered, since that input was named.
    searched: Vec<Position>,
    /// What stopped the last query. It has places of its own, which the interpreter's errors cannot carry.
    failure: Option<Error>,
}

impl JudgeHooks {
    /// Loads the judge. If it `trusts_claim`, the file's `claim` answers the queries that it can.
    pub fn load(source: &Source, options: &Options, trusts_claim: bool, limits: Limits) -> Result<Self> {
        let mut file = RuleFile::load_for(source, options, limits.clone())?;
        let rules = Rules::load(source, options, limits)?;
        let oracle = Oracle { rules, trusts_claim, judged: None, searched: Vec::new(), failure: None };
        let oracle = Rc::new(RefCell::new(oracle));
        let asked = oracle.clone();
        file.vm().set_solver(Some(Rc::new(move |query, position| asked.borrow_mut().reply(query, position))));
        Ok(Self { file, oracle })
    }

    /// Replaces the limits for the questions that follow.
    pub fn set_limits(&mut self, limits: Limits) {
        self.file.set_limits(limits.clone());
        self.oracle.borrow_mut().rules.set_limits(limits);
    }

    /// The text that a right solution prints for `input`.
    pub fn output(&mut self, input: &Value) -> Result<String> {
        self.judging(input, |file| file.judge_output(input))
    }

    /// Whether `output` is a right answer for `input`.
    pub fn accepts(&mut self, output: &str, input: &Value) -> Result<Acceptance> {
        self.judging(input, |file| file.judge_accepts(output, input))
    }

    /// The positions that took a search, among those that the last call asked about.
    pub fn searched(&self) -> Vec<Position> {
        self.oracle.borrow().searched.clone()
    }

    fn judging<T>(&mut self, input: &Value, ask: impl FnOnce(&mut RuleFile) -> Result<T>) -> Result<T> {
        let first = self.oracle.borrow_mut().rules.start(input)?;
        self.oracle.borrow_mut().judged = Some((input.clone(), first));
        self.oracle.borrow_mut().searched.clear();
        let answer = ask(&mut self.file);
        self.oracle.borrow_mut().failure.take().map_or(answer, Err)
    }
}

impl Oracle {
    fn reply(&mut self, query: Query, position: &Object) -> grundy_interpreter::Result<Object> {
        let position = self.rules.file().position(position, "the solver is asked about")?;
        match self.answer(query, &position) {
            Ok(Some(answer)) => Ok(answer),
            Ok(None) => {
                Err(grundy_interpreter::Error::new(format!("{position} has no Grundy value or score"))
                    .hint("`wins(position)` says who wins"))
            }
            Err(error) => {
                self.failure = Some(error);
                Err(grundy_interpreter::Error::new("the solver has failed"))
            }
        }
    }

    fn answer(&mut self, query: Query, position: &Position) -> Result<Option<Object>> {
        let is_scoring = self.rules.kind().scoring;
        let claimed = self.claimed(position)?;
        if !matches!((query, &claimed), (Query::Wins, Some(_)) | (Query::Value, Some(Claim::Number(_)))) {
            self.searched.push(position.clone());
        }
        Ok(Some(match (query, claimed) {
            (Query::Wins, Some(claim)) => (claim.outcome(is_scoring) == Outcome::Win).into(),
            (Query::Wins, None) => (self.rules.outcome(position, Side::Left)? == Outcome::Win).into(),
            (Query::Value, Some(Claim::Number(number))) => Object::from(&number),
            (Query::Value, _) if is_scoring => self.rules.score(position, Side::Left)?.into(),
            (Query::Value, _) => {
                return Ok(self.rules.grundy(position)?.map(Object::from));
            }
            (Query::WinningMoves, _) => Object::list(self.winning_moves(position)?),
        }))
    }

    /// What a trusted claim says of `position`, if that is known to be the start of an input.
    fn claimed(&mut self, position: &Position) -> Result<Option<Claim>> {
        let file = self.rules.file();
        let input = match (&self.judged, &position.parts[..]) {
            _ if !self.trusts_claim => return Ok(None),
            (Some((input, first)), _) if first == position => input,
            (_, [part]) if !file.has_start() && file.valid(part)? => part,
            _ => return Ok(None),
        };
        file.claim(input).map(Some)
    }

    fn winning_moves(&mut self, position: &Position) -> Result<Vec<Object>> {
        let mut winning = Vec::new();
        for (index, part) in position.parts.iter().enumerate() {
            let mut moves = Vec::new();
            self.rules.file().labelled_moves(part, Side::Left, &mut |label, within| {
                moves.push((label.cloned(), Choice { part: index, within, ways: 1 }));
                Ok(())
            })?;
            for (label, choice) in moves {
                self.rules.limits().check()?;
                let chosen = choice.whole(position);
                if self.is_winning(&chosen)? {
                    winning.push(spelled(self.rules.file().vm(), label, &chosen));
                }
            }
        }
        Ok(winning)
    }

    fn is_winning(&mut self, chosen: &Move) -> Result<bool> {
        if self.rules.kind().scoring {
            return Ok(self.rules.score_after(chosen, Side::Left)? > 0);
        }
        Ok(self.rules.outcome_after(chosen, Side::Left)? == Outcome::Win)
    }
}

/// A move as a rule file would yield it.
fn spelled(vm: &grundy_interpreter::Vm, label: Option<Object>, chosen: &Move) -> Object {
    let record = |fields: &[Object]| Rc::new(fields.iter().cloned().collect());
    let object = |part: &Value| vm.thaw(part, Default::default());
    let position = |position: &Position| match &position.parts[..] {
        [part] => object(part),
        parts => Object::Sum(Rc::new(parts.iter().map(object).collect())),
    };
    let mut spelled = match &chosen.to {
        Target::Turn(after) => position(after),
        Target::Again(after) => Object::Again(record(&[position(after)])),
        Target::End(outcome) => Object::from(*outcome),
    };
    if chosen.gain != 0 {
        spelled = Object::Gain(record(&[chosen.gain.into(), spelled]));
    }
    match label {
        Some(label) => Object::Named(record(&[label, spelled])),
        None => spelled,
    }
}
