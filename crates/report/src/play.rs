//! A game against perfect play, without the talking.

use std::rc::Rc;

use grundy_contest::Wanted;
use grundy_core::{Limits, Move, Outcome, Position, Result, Side, Stop, Study, Target, Value};

use crate::analyst::{Analyst, State, Worth};
use crate::contest::{self, Reach};
use crate::narrator::{Narrator, difference};
use crate::{Setting, Text};

/// A game in progress.
pub struct Match<'a> {
    analyst: Analyst<'a>,
    narrator: Narrator,
    state: State,
    /// Each move so far, with the state that it was made in.
    history: Vec<(State, Move)>,
}

impl<'a> Match<'a> {
    /// The game from `input`, with the first player to move.
    pub fn new(study: &'a mut dyn Study, input: &Value, setting: &Setting) -> Result<Self> {
        let mut analyst = Analyst::new(study, setting);
        if let Some(game) = setting.contest {
            // The shortcut also refuses input that breaks the game's rules.
            game.solve(input, Wanted::Winner, &setting.limits)?;
            match contest::reach(game, input) {
                Reach::Search => {}
                Reach::Play => analyst.shortcut = Some(game),
                Reach::Answer => {
                    let advice = "`grundy solve` gives the winner and a winning move";
                    return Err(
                        Stop::TooLarge(format!("this input has too many moves to play; {advice}")).into()
                    );
                }
            }
        }
        let start = analyst.study.start(input)?;
        let narrator = Narrator::new(analyst.study, setting, input, &start);
        Ok(Self { analyst, narrator, state: State::first(start), history: Vec::new() })
    }

    /// Replaces the limits, as for each turn.
    pub fn set_limits(&mut self, limits: Limits) {
        self.analyst.set_limits(limits);
    }

    /// What a player is called.
    pub fn name(&self, side: Side) -> &'static str {
        self.narrator.name(side)
    }

    /// The position on the board.
    pub fn position(&self) -> &Position {
        &self.state.position
    }

    /// The player to move.
    pub fn mover(&self) -> Side {
        self.state.side
    }

    /// The result for the player who made it, if the last move ended the game.
    fn ending(&self) -> Option<Outcome> {
        if let Target::End(outcome) = self.history.last()?.1.to { Some(outcome) } else { None }
    }

    /// Whether a game that is over ended for want of a move, and not by one.
    pub fn is_stuck(&self) -> bool {
        self.ending().is_none()
    }

    /// The mover's moves; none when the game is over.
    pub fn moves(&mut self) -> Result<Rc<[Move]>> {
        if self.ending().is_some() { Ok(Rc::new([])) } else { self.analyst.moves(&self.state) }
    }

    /// Whether the mover has come back to this position by extra turns alone, and so could for ever.
    pub fn is_circling(&self) -> bool {
        let earlier = self.history.iter().rev().map(|(state, _)| state);
        earlier.take_while(|state| state.side == self.state.side).any(|state| *state == self.state)
    }

    /// What the mover would do by making `chosen`, as in "removes 8".
    pub fn deed(&self, chosen: &Move) -> Text {
        self.narrator.deed(&self.state.position, chosen)
    }

    /// The points of `side` so far less the opponent's, in a scoring game.
    pub fn lead(&self, side: Side) -> Option<i64> {
        let points = self
            .history
            .iter()
            .map(|(state, made)| if state.side == side { made.gain } else { made.gain.saturating_neg() });
        self.analyst.study.kind().scoring.then(|| points.fold(0, i64::saturating_add))
    }

    /// The mover's best move: the shortest win or the longest loss, where that can be found in good time.
    pub fn best(&mut self) -> Result<Option<Move>> {
        // What was too large to measure a move ago may not be now. A contest game that is played by its
        // theory stays too large for most of its moves.
        self.analyst.measures = self.analyst.shortcut.is_none();
        let moves = self.moves()?;
        Ok(self.analyst.best(&self.state)?.and_then(|best| moves.get(best).cloned()))
    }

    /// What the mover can expect, in a sentence. Ask for [`best`](Self::best) first.
    pub fn outlook(&mut self) -> Result<Text> {
        let worth = self.analyst.worth(&self.state)?;
        Ok(self.narrator.outlook(worth, self.analyst.distance(&self.state)?))
    }

    /// Makes one of the mover's [`moves`](Self::moves).
    pub fn make(&mut self, chosen: Move) {
        let next = self.state.after(&chosen).unwrap_or_else(|| self.state.clone());
        self.history.push((std::mem::replace(&mut self.state, next), chosen));
        self.analyst.forget();
    }

    /// Takes back the last move of `side` and all since, unless `side` has not moved.
    pub fn undo(&mut self, side: Side) -> bool {
        let Some(last) = self.history.iter().rposition(|(state, _)| state.side == side) else { return false };
        self.state = self.history.split_off(last).swap_remove(0).0;
        true
    }

    /// The result for `side` if both play their best from here, and the same in words.
    pub fn result(&mut self, side: Side) -> Result<(Outcome, Text)> {
        let mut worth =
            self.ending().map_or_else(|| self.analyst.worth(&self.state), |outcome| Ok(outcome.into()))?;
        if let Some(lead) =
            self.lead(self.state.side).zip(worth.score).map(|(past, rest)| past.saturating_add(rest))
        {
            worth = Worth::of_score(lead);
        }
        let outcome = if side == self.state.side { worth.outcome } else { -worth.outcome };
        Ok((outcome, self.narrator.verdict(self.state.side, worth)))
    }

    /// The move that leads to the position `typed`, or why there is none. A sum is typed as its parts, and
    /// a tuple may stand for a set.
    pub fn find(&mut self, typed: &Value) -> Result<Result<Move, String>> {
        let moves = self.moves()?;
        let mut found = moves.iter().filter(|candidate| leads_to(candidate, typed));
        match (found.next(), found.next()) {
            (Some(one), None) => return Ok(Ok(one.clone())),
            (Some(one), Some(another)) => {
                return Ok(Err(format!("that could be {one} or {another}; give its number")));
            }
            _ => {}
        }
        let State { position, side } = self.state.clone();
        let (here, there) = (Text::code(&position), Text::code(typed));
        let own_words = self
            .narrator
            .contest
            .and_then(|game| contest::refusal(game, &position, typed, self.narrator.language));
        Ok(Err(if let Some(words) = own_words {
            words.to_string()
        } else if means(typed, &position) {
            format!("{here} is the present position, and there is no passing")
        } else if self
            .analyst
            .study
            .moves(&position, side.other())?
            .iter()
            .any(|theirs| leads_to(theirs, typed))
        {
            format!("only {} may move to {there}", self.name(side.other()))
        } else {
            format!("no move leads from {here} to {there}")
        }))
    }
}

fn leads_to(candidate: &Move, typed: &Value) -> bool {
    matches!(&candidate.to, Target::Turn(position) | Target::Again(position) if means(typed, position))
}

fn means(typed: &Value, position: &Position) -> bool {
    match &position.parts[..] {
        [part] => alike(typed, part),
        parts => typed.items().is_some_and(|items| difference(items, parts).iter().all(Vec::is_empty)),
    }
}

/// Equal, but for a tuple typed in place of a set, or a lone item in place of either.
fn alike(typed: &Value, part: &Value) -> bool {
    let items = typed.items().unwrap_or(std::slice::from_ref(typed));
    match part {
        Value::Tuple(parts) => {
            items.len() == parts.len() && items.iter().zip(&**parts).all(|(a, b)| alike(a, b))
        }
        Value::Set(_) => Value::set(items.iter().cloned()) == *part,
        _ => typed == part,
    }
}
