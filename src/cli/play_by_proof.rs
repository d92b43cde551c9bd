//! `grundy play` on an input that is too large to search. The moves are too many to list, and a theorem picks them.

use std::io::Write;
use std::time::Duration;

use clap::builder::styling::Style;
use grundy_prove::Counsel;

use super::solve::moving;
use super::stdin::Dialogue;
use super::words::{read_written, written};
use super::{Failure, Session};
use crate::{Advice, Choice, Limits, Outcome, Position, Side, Study, Target, Theorem, Value, Workbench};

const HELP: &str = "\
Type the position that your move leads to, such as 10**18,5,7, or one of:
  hint    a best move
  undo    take back your last move
  quit    stop; so does the end of input";

/// One game between the user and the machine.
pub(super) struct Sitting<'a> {
    pub(super) bench: &'a mut Workbench,
    pub(super) theorem: Theorem,
    pub(super) you: Side,
    pub(super) limits: Limits,
    pub(super) turn_time: Option<Duration>,
    pub(super) session: &'a mut Session,
}

#[derive(Clone)]
struct State {
    position: Position,
    mover: Side,
    /// The user's points less the machine's.
    lead: i128,
}

enum Reply {
    Move(Choice),
    Undo,
    Quit,
}

impl Sitting<'_> {
    fn start_clock(&mut self) {
        self.bench.set_limits(self.turn_time.into_iter().fold(self.limits.clone(), Limits::within));
    }

    fn say(&mut self, line: impl std::fmt::Display) -> Result<(), Failure> {
        writeln!(self.session.out, "{line}")?;
        Ok(self.session.out.flush()?)
    }

    pub(super) fn play(&mut self, input: &Value) -> Result<(), Failure> {
        self.say(
            "This input is too large to search, so the machine plays by a proof. Type `help` for help.",
        )?;
        let mut dialogue = Dialogue::new(&self.limits)?;
        let mut state = State { position: self.bench.rules.start(input)?, mover: Side::Left, lead: 0 };
        let mut history = Vec::new();
        loop {
            self.start_clock();
            let Counsel { truth, best } =
                self.bench.subject().counsel(&self.theorem, &state.position, state.mover)?;
            let is_yours = state.mover == self.you;
            let Some(best) = best else {
                self.say(format!(
                    "\n{} no move from {}.",
                    if is_yours { "You have" } else { "The machine has" },
                    written(&state.position)
                ))?;
                let points = truth
                    .number
                    .and_then(|points| points.as_int())
                    .filter(|_| self.bench.rules.kind().scoring);
                let lead = |points: i64| state.lead + i128::from(if is_yours { points } else { -points });
                let outcome = points.map(|points| Outcome::of_score(lead(points).signum() as i64));
                return self.finish(outcome.unwrap_or(if is_yours { truth.outcome } else { -truth.outcome }));
            };
            let chosen = match is_yours.then(|| self.ask(&mut dialogue, &state, &best)).transpose()? {
                None => best,
                Some(Reply::Move(chosen)) => {
                    history.push(state.clone());
                    chosen
                }
                Some(Reply::Undo) => {
                    state = history.pop().unwrap_or(state);
                    continue;
                }
                Some(Reply::Quit) => return self.say("The game is left unfinished."),
            };
            let made = chosen.whole(&state.position).into_owned();
            self.say(format!(
                "{} move: {}.",
                if is_yours { "Your" } else { "The machine's" },
                moving(&Advice::Move(made.clone()))
            ))?;
            state.lead += i128::from(made.gain) * if is_yours { 1 } else { -1 };
            (state.position, state.mover) = match made.to {
                Target::Turn(position) => (position, state.mover.other()),
                Target::Again(position) => (position, state.mover),
                Target::End(outcome) => return self.finish(if is_yours { outcome } else { -outcome }),
            };
        }
    }

    fn finish(&mut self, yours: Outcome) -> Result<(), Failure> {
        let verdict = ["You lose.", "The game is a draw.", "You win!"][yours as usize];
        self.say(self.session.paint(Style::new().bold(), verdict))
    }

    fn ask(&mut self, dialogue: &mut Dialogue, state: &State, best: &Choice) -> Result<Reply, Failure> {
        self.say(format!(
            "\nPosition: {}",
            self.session.paint(Style::new().bold(), written(&state.position))
        ))?;
        loop {
            let Some(line) = dialogue.ask("Your move: ")? else { return Ok(Reply::Quit) };
            self.start_clock();
            match &*line.trim().to_lowercase() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(Reply::Quit),
                "help" | "?" => self.say(HELP)?,
                "undo" | "u" => return Ok(Reply::Undo),
                "hint" | "h" => self.say(format!(
                    "A best move: {}.",
                    moving(&Advice::Move(best.whole(&state.position).into_owned()))
                ))?,
                _ => match self.read_move(line.trim(), state)? {
                    Some(chosen) => return Ok(Reply::Move(chosen)),
                    None => self.say("No move leads there. Try again, or type `help`.")?,
                },
            }
        }
    }

    /// A tuple may be one position, or the parts of a sum. A lone item may be a tuple of one.
    fn read_move(&mut self, line: &str, state: &State) -> Result<Option<Choice>, Failure> {
        let text = line.strip_prefix("to ").unwrap_or(line).trim();
        let Ok(value) = read_written(text) else { return Ok(None) };
        let wrapped = [Value::tuple([value.clone()])];
        for parts in [Some(std::slice::from_ref(&value)), value.items(), Some(&wrapped)].into_iter().flatten()
        {
            if let found @ Some(_) = self.bench.subject().move_to(&state.position, state.mover, parts)? {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
