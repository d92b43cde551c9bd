//! A rule file's functions, called and checked as the contract says.

mod audit;
mod cases;
mod hook;
mod hot;
mod load;
mod marked;
mod moves;
mod rehearsal;
mod show;
mod usage;

use std::ops::ControlFlow;
use std::rc::Rc;

use audit::Audit;
use grundy_core::{Kind, Limits, Move, Outcome, Position, Result, Side, Stop, Value};
use grundy_interpreter::ir::{Program, Span};
use grundy_interpreter::{Cursor, Error, Mutability, Object, Source, Vm};
use hook::Hook;
use marked::Marked;

/// The most moves from one position.
const MAX_MOVES: u64 = 10_000_000;

/// What a file's `claim` says of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Whether the first player wins.
    Wins(bool),
    /// The result for the first player.
    Outcome(Outcome),
    /// The Grundy value or the score: a [`Value::Int`] or a [`Value::Big`].
    Number(Value),
}

impl Claim {
    /// The result for the first player that it implies. A claim that the first player does not win is a loss.
    pub fn outcome(&self, is_scoring: bool) -> Outcome {
        match self {
            Self::Wins(wins) => Outcome::win_if(*wins),
            Self::Outcome(outcome) => *outcome,
            Self::Number(Value::Int(score)) if is_scoring => Outcome::of_score(*score),
            Self::Number(Value::Big(score)) if is_scoring => Outcome::win_if(**score > 0.into()),
            Self::Number(value) => Outcome::win_if(*value != Value::Int(0)),
        }
    }
}

/// A loaded rule file, run by the interpreter.
pub struct RuleFile {
    source: Source,
    vm: Vm,
    kind: Kind,
    uses_sums: bool,
    /// Left's moves and Right's, which are the same in an impartial game.
    moves: [Hook; 2],
    start: Option<Hook>,
    result: Option<Hook>,
    score: Option<Hook>,
    cases: Option<Hook>,
    claim: Option<Hook>,
    judge_input: Option<Hook>,
    marked: Marked,
    verdicts: Option<Vec<String>>,
    /// Only a file that has state has one.
    audit: Option<Box<Audit>>,
}

impl RuleFile {
    /// The class of the game.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether the file uses `Sum`.
    pub fn uses_sums(&self) -> bool {
        self.uses_sums
    }

    /// The function whose parameters an input is.
    fn entry(&self) -> &Hook {
        self.start.as_ref().unwrap_or(&self.moves[0])
    }

    /// The names of an input's parameters.
    pub fn parameters(&self) -> &[String] {
        &self.entry().parameters
    }

    /// The names of a position's parameters.
    pub fn position_parameters(&self) -> &[String] {
        &self.moves[0].parameters
    }

    /// The annotation of each of an input's parameters, as written; empty where there is none.
    pub fn annotations(&self) -> &[String] {
        &self.entry().annotations
    }

    /// The default of each of an input's parameters, where it has one.
    pub fn defaults(&self) -> Vec<Option<Value>> {
        self.entry().defaults().collect()
    }

    /// Whether some parameter of a position has a default, so that a move may leave it out.
    pub fn has_position_defaults(&self) -> bool {
        self.moves[0].defaults().any(|default| default.is_some())
    }

    /// The defaults of a position's last parameters, as far back as each has one.
    pub fn position_defaults(&self) -> Vec<Value> {
        let defaults = Vec::from_iter(self.moves[0].defaults());
        defaults.rsplit(Option::is_none).next().into_iter().flatten().flatten().cloned().collect()
    }

    /// Whether the first of them is used as a container.
    pub fn is_first_a_container(&self) -> bool {
        self.moves[0].is_first_a_container()
    }

    /// The input whose first argument is `first`, if that can only be meant so and the others have defaults.
    pub fn with_defaults(&self, first: Value) -> Option<Value> {
        self.entry().is_first_argument(&first).then(|| self.entry().fit(first, "").ok())?
    }

    /// Where each of a position's parameters is given lists and sets, for the moves of each side, the ending and
    /// `symmetries`.
    pub fn mutability(&self) -> [Vec<Mutability>; 4] {
        let ending = if self.kind.scoring { &self.score } else { &self.result };
        [Some(&self.moves[0]), Some(&self.moves[1]), ending.as_ref(), self.marked.symmetries.as_ref()]
            .map(|hook| hook.into_iter().flat_map(Hook::mutability).collect())
    }

    /// Whether a function that decides results is given lists or records for the tuples in an input or a position.
    pub fn thaws_arguments(&self) -> bool {
        let others = [&self.start, &self.result, &self.score, &self.claim, &self.marked.valid];
        self.moves.iter().chain(others.into_iter().flatten()).any(Hook::thaws_arguments)
    }

    /// The file's docstring, without its indentation.
    pub fn docstring(&self) -> Option<&str> {
        self.vm.program().docstring.as_deref()
    }

    /// The file's name and text.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether the file defines `start`.
    pub fn has_start(&self) -> bool {
        self.start.is_some()
    }

    /// Whether the file defines `cases`.
    pub fn has_cases(&self) -> bool {
        self.cases.is_some()
    }

    /// Whether the file defines `claim`.
    pub fn has_claim(&self) -> bool {
        self.claim.is_some()
    }

    /// Whether the file defines `judge_input`.
    pub fn has_judge_input(&self) -> bool {
        self.judge_input.is_some()
    }

    /// Whether the file defines `score`.
    pub fn has_score(&self) -> bool {
        self.score.is_some()
    }

    /// What a solution prints when the first player wins, loses and, if there is a third, draws.
    pub fn verdicts(&self) -> Option<&[String]> {
        self.verdicts.as_deref()
    }

    /// Replaces the limits for the calls that follow.
    pub fn set_limits(&mut self, limits: Limits) {
        self.vm.set_limits(limits);
    }

    /// The interpreter that runs the file.
    pub fn vm(&mut self) -> &mut Vm {
        &mut self.vm
    }

    /// The file as a tree.
    pub fn program(&self) -> Rc<Program> {
        self.vm.program().clone()
    }

    /// The function that gives the moves of `side`.
    pub fn hook(&self, side: Side) -> Object {
        self.moves[side as usize].function.clone()
    }

    /// The function that says how the game ends: `score` in a scoring game, and else `result`.
    pub fn ending_hook(&self) -> Option<Object> {
        let hook = if self.kind.scoring { &self.score } else { &self.result };
        hook.as_ref().map(|hook| hook.function.clone())
    }

    /// The line on which `span` starts.
    pub fn line(&self, span: Span) -> usize {
        self.source.line(span)
    }

    /// An error that points at the module-level `name`, such as `claim`, if the file has it.
    pub fn error_at(&self, name: &str, message: &str, hint: Option<&str>) -> grundy_core::Error {
        let error = Error::new(message).or_hint(hint.map(String::from));
        definition(&self.vm, name).into_iter().fold(error, Error::at).in_source(&self.source)
    }

    /// Renders an error that came of calling `hook` on `given`, or of what it gave back.
    fn failure(&self, error: Error, hook: &Hook, given: &Value) -> grundy_core::Error {
        let error = error.at(self.vm.last_exit()).note(format!("in {}", hook.call_text(given)));
        self.vm.with_other_refusals(error, hook.id, &self.source).in_source(&self.source)
    }

    /// Calls the hook that `which` selects, and reads its answer. `arity` is how many things `given` stands for.
    fn ask<T>(
        &mut self,
        name: &str,
        which: fn(&Self) -> &Option<Hook>,
        (given, arity): (&Value, usize),
        read: impl Fn(&mut Self, Object) -> grundy_interpreter::Result<T>,
    ) -> Result<T> {
        let Some(hook) = which(self).clone() else {
            return Err(self.error_at(name, &format!("the file has no `{name}` function"), None));
        };
        let answer = self.answer(&hook, (given, arity), read);
        let answer = answer.map_err(|error| self.failure(error, &hook, given))?;
        match hook.name {
            "claim" | "judge_input" | "valid" | "features" => self.audit_question(&hook, given)?,
            "result" | "score" => self.audit_search(Some((&hook, given)))?,
            _ => {}
        }
        Ok(answer)
    }

    /// `given` as a whole input, with defaults for what it leaves out.
    pub fn input(&self, given: Value) -> Result<Value> {
        let entry = self.entry();
        entry.fit(given, "the input is").map_err(|error| error.at(entry.span).in_source(&self.source))
    }

    /// The first position for an input.
    pub fn start(&mut self, input: &Value) -> Result<Position> {
        let input = self.input(input.clone())?;
        self.note_changes();
        let first = if self.start.is_none() {
            input.clone().into()
        } else {
            let given = (&input, self.parameters().len());
            self.ask(
                "start",
                |file| &file.start,
                given,
                |file, first| file.position(&first, "`start` returns"),
            )?
        };
        self.audit_start(&input)?;
        Ok(first)
    }

    /// Visits the moves of `side` from one part of a position, as the file gives them, repeats and all.
    pub fn moves(
        &mut self,
        part: &Value,
        side: Side,
        visit: &mut dyn FnMut(Move) -> Result<()>,
    ) -> Result<()> {
        self.labelled_moves(part, side, &mut |_, found| visit(found))
    }

    /// Visits the [`moves`](Self::moves), each with its label if it is `Named`.
    pub fn labelled_moves(
        &mut self,
        part: &Value,
        side: Side,
        visit: &mut dyn FnMut(Option<&Object>, Move) -> Result<()>,
    ) -> Result<()> {
        self.yielded_moves(
            part,
            side,
            &mut (),
            |(), _| false,
            |(), item, read| visit(moves::label(item), read()?),
        )
    }

    /// Offers each object that the function for moves gives to `take`, and visits those that it leaves, with the
    /// means to read them as moves. Both are lent the `state`.
    pub(crate) fn yielded_moves<S>(
        &mut self,
        part: &Value,
        side: Side,
        state: &mut S,
        take: impl Fn(&mut S, &Object) -> bool,
        mut visit: impl FnMut(&mut S, &Object, &dyn Fn() -> Result<Move>) -> Result<()>,
    ) -> Result<()> {
        let hook = self.moves[side as usize].clone();
        let (mut items, mut count) = (self.items(&hook, part, hook.parameters.len())?, 0);
        loop {
            let mut taker = |item: &Object| {
                let is_taken = count < MAX_MOVES && take(state, item);
                count += u64::from(is_taken);
                is_taken
            };
            let left = items.next_left_by(&mut self.vm, &mut taker);
            let Some(item) = left.map_err(|error| self.failure(error, &hook, part))? else { break };
            count += 1;
            if count > MAX_MOVES {
                let text = format!(
                    "{} gives more than {MAX_MOVES} moves; check that its loops end",
                    hook.call_text(part)
                );
                return Err(Stop::TooLarge(text).into());
            }
            let read = || {
                self.keeps_parameters(part, &item)
                    .and_then(|()| self.read_move(&item))
                    .map_err(|error| self.failure(error, &hook, part))
            };
            visit(state, &item, &read)?;
        }
        self.audit_search(Some((&hook, part)))
    }

    /// Freezes and checks something that the function for moves has yielded.
    pub fn to_move(&self, yielded: &Object) -> Result<Move> {
        self.read_move(yielded).map_err(|error| error.at(self.moves[0].span).in_source(&self.source))
    }

    /// The start of what `hook` yields or returns.
    fn items(&mut self, hook: &Hook, given: &Value, arity: usize) -> Result<Cursor> {
        let items = hook.call(&mut self.vm, given, arity).and_then(|items| match items {
            Object::None => self.vm.cursor(&Object::tuple([])),
            Object::Instance(_) => self.vm.cursor(&items),
            _ => self.vm.cursor(&items).map_err(|_| {
                Error::new(format!(
                    "`{}` must yield, or return a collection, but returns {}",
                    hook.name,
                    describe(&items)
                ))
                .hint("write `yield` in place of `return`")
            }),
        });
        items.map_err(|error| self.failure(error, hook, given))
    }

    /// Visits what `hook` yields or returns.
    fn each(
        &mut self,
        hook: &Hook,
        given: &Value,
        arity: usize,
        mut visit: impl FnMut(&mut Self, &Object) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut items = self.items(hook, given, arity)?;
        while let Some(item) = items.next(&mut self.vm).map_err(|error| self.failure(error, hook, given))? {
            if visit(self, &item)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The result for a player with no move at `part`, or in a sum if there is no one part.
    pub fn result(&mut self, part: Option<&Value>) -> Result<Outcome> {
        let Some(hook) = &self.result else { return Ok(Outcome::Lose) };
        let unread = Value::from_arguments(vec![Value::None; hook.parameters.len()]);
        let given = part
            .filter(|_| !self.uses_sums)
            .map_or((&unread, hook.parameters.len()), |part| (part, self.position_parameters().len()));
        self.ask("result", |file| &file.result, given, |_, result| match result {
            Object::Outcome(outcome) => Ok(outcome.get()),
            _ => Err(must_return("result", "WIN, LOSE or DRAW", &result).hint(match result {
                Object::Bool(_) => "write `return WIN if ... else LOSE`, after `from grundy import WIN, LOSE`; if this is a helper, rename it",
                _ => "they come from `from grundy import WIN, LOSE, DRAW`, and are for the player who has no move; if this is a helper, rename it",
            })),
        })
    }

    /// The points of a player with no move at `part`.
    pub fn score(&mut self, part: &Value) -> Result<i64> {
        if self.score.is_none() {
            return Ok(0);
        }
        self.ask(
            "score",
            |file| &file.score,
            (part, self.position_parameters().len()),
            |_, points| moves::points(&points),
        )
    }

    /// What the file claims of an input.
    pub fn claim(&mut self, input: &Value) -> Result<Claim> {
        self.ask(
            "claim",
            |file| &file.claim,
            (input, self.parameters().len()),
            |file, said| match said {
                Object::Bool(wins) => Ok(Claim::Wins(wins.get())),
                Object::Outcome(outcome) => Ok(Claim::Outcome(outcome.get())),
                Object::Int(_) | Object::Big(_)
                    if file.kind.scoring || !(file.kind.partizan || file.kind.custom_result) =>
                {
                    said.freeze().map(Claim::Number)
                }
                Object::Int(_) | Object::Big(_) => {
                    let message = format!(
                        "`claim` returns {}, but this game has no Grundy values and no score",
                        describe(&said)
                    );
                    Err(Error::new(message)
                        .hint("to say whether the first player wins, return a bool, as in `return x != 0`"))
                }
                _ => Err(must_return("claim", "a bool, an integer, WIN, LOSE or DRAW", &said).hint(
                    "True says that the first player wins; an integer is the Grundy value or the score",
                )),
            },
        )
    }

    /// The text that a contest solution reads for an input.
    pub fn judge_input(&mut self, input: &Value) -> Result<String> {
        self.ask(
            "judge_input",
            |file| &file.judge_input,
            (input, self.parameters().len()),
            |_, text| match &text {
                Object::Str(text) => Ok(text.to_string()),
                _ => Err(must_return("judge_input", "a string", &text)
                    .hint(r#"return the whole input, as in `return f"{n} {m}\n"`"#)),
            },
        )
    }
}

/// Where the file first binds a module-level name.
fn definition(vm: &Vm, name: &str) -> Option<Span> {
    vm.program().globals[vm.global_index(name)? as usize].bound_at
}

fn must_return(hook: &str, wanted: &str, got: &Object) -> Error {
    let error = Error::new(format!("`{hook}` must return {wanted}, but returns {}", describe(got)));
    error.or_hint(
        matches!(got, Object::None).then(|| "every path through the function needs a `return`".into()),
    )
}

/// An object as an error quotes it.
fn describe(object: &Object) -> String {
    object
        .freeze()
        .map_or_else(|_| format!("a value of type '{}'", object.type_name()), |value| value.to_string())
}
