//! A game against perfect play, without the talking.

use std::rc::Rc;

use grundy_core::{Choice, Limits, Move, Outcome, Position, Result, Side, Study, Target, Value};

use crate::analyst::{Analyst, State, Worth, totals};
use crate::board::{Board, Gesture, Style};
use crate::narrator::{Narrator, Plain, difference};
use crate::{Setting, Text, contest};

/// A game in progress.
pub struct Match<'a> {
    analyst: Analyst<'a>,
    narrator: Narrator,
    state: State,
    history: Vec<Ply>,
}

/// A move that was made, and no more of the position than it takes to undo it.
struct Ply {
    side: Side,
    /// The part that was moved in.
    before: Value,
    choice: Choice,
    board: Option<Rc<Board>>,
}

impl<'a> Match<'a> {
    /// The game from `input`, with the first player to move.
    pub fn new(study: &'a mut dyn Study, input: &Value, setting: &Setting) -> Result<Self> {
        let mut analyst = Analyst::new(study, setting);
        let state = analyst.start(input)?;
        let narrator = Narrator::new(analyst.study, setting, input, &state.position);
        Ok(Self { analyst, narrator, state, history: Vec::new() })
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

    /// The position within a sentence.
    pub fn text(&self) -> Text {
        self.state.text()
    }

    /// The board as lines for a terminal; none if the position has no picture.
    pub fn board(&self) -> Vec<String> {
        self.state.board.as_ref().map(|board| board.lines()).unwrap_or_default()
    }

    /// Whether the rules draw the board, so that the position's data need not be shown.
    pub fn is_shown(&self) -> bool {
        self.state.board.as_ref().is_some_and(|board| board.style == Style::Shown)
    }

    /// The player to move.
    pub fn mover(&self) -> Side {
        self.state.side
    }

    /// The result for the player who made it, if the last move ended the game.
    fn ending(&self) -> Option<Outcome> {
        if let Target::End(outcome) = self.history.last()?.choice.within.to { Some(outcome) } else { None }
    }

    /// Whether a game that is over ended for want of a move, and not by one.
    pub fn is_stuck(&self) -> bool {
        self.ending().is_none()
    }

    /// The mover's moves; none when the game is over.
    pub fn choices(&mut self) -> Result<Rc<[Choice]>> {
        if self.ending().is_some() { Ok(Rc::new([])) } else { self.analyst.choices(&self.state) }
    }

    /// The move that `choice` is, with the whole position that it leads to.
    pub fn whole(&self, choice: &Choice) -> Result<Move> {
        self.analyst.limits.check()?;
        Ok(self.state.whole(choice))
    }

    /// Whether the mover has come back to this position by extra turns alone, and so could for ever.
    pub fn is_circling(&self) -> bool {
        // A game with extra turns has no sums, so the part that was moved in was the whole position.
        let mut extra_turns = self.history.iter().rev().take_while(|ply| ply.side == self.state.side);
        extra_turns.any(|ply| self.state.position.parts == std::slice::from_ref(&ply.before))
    }

    /// The first way to make `choice` on the board.
    pub fn gesture(&mut self, choice: &Choice) -> Result<Gesture> {
        self.analyst.gesture(&self.state, choice)
    }

    /// The least move that changes all the cells named in `text`, such as `a1 a2`, if there is just one.
    pub fn pointed_at(&mut self, text: &str) -> Result<Option<Gesture>> {
        let names: Vec<&str> = text.split([' ', ',', '，', '-']).filter(|name| !name.is_empty()).collect();
        let Some(board) = self.state.board.clone().filter(|_| !names.is_empty()) else { return Ok(None) };
        let mut found = Vec::new();
        for (part, value) in self.state.position.parts.iter().enumerate() {
            for choice in self.analyst.study.choices(&value.clone().into(), self.state.side)? {
                let mut gestures = self.analyst.gestures(&self.state, &Choice { part, ..choice })?;
                gestures.retain(|gesture| {
                    names
                        .iter()
                        .all(|&name| gesture.marks.iter().any(|mark| board.name(part, mark.cell) == name))
                });
                found.append(&mut gestures);
            }
        }
        let least = found.iter().map(|gesture| gesture.marks.len()).min();
        found.retain(|gesture| Some(gesture.marks.len()) == least);
        Ok(found.pop().filter(|_| found.is_empty()))
    }

    /// What the mover would do by `gesture`, as in "removes 8".
    pub fn deed(&self, gesture: &Gesture) -> Text {
        self.narrator.deed(&self.state, gesture)
    }

    /// The position that `choice` leads to, as readers write it, or the result if it ends the game.
    pub fn target(&self, choice: &Choice) -> Result<String> {
        Ok(match self.whole(choice)?.to {
            Target::Turn(after) | Target::Again(after) => Plain(&after).to_string(),
            ending => ending.to_string(),
        })
    }

    /// Both players' points so far, as in "Alice 11, Bob 4", in a scoring game.
    pub fn totals(&mut self) -> Result<Option<Text>> {
        if !self.analyst.study.kind().scoring {
            return Ok(None);
        }
        let stuck = if self.choices()?.is_empty() { self.analyst.worth(&self.state)?.score } else { None };
        let gains = self.history.iter().map(|ply| (ply.side, ply.choice.within.gain));
        Ok(Some(self.narrator.totals(totals(gains.chain(stuck.map(|points| (self.state.side, points)))))))
    }

    /// The points of `side` so far less the opponent's, in a scoring game.
    pub fn lead(&self, side: Side) -> Option<i64> {
        let points = self.history.iter().map(|ply| {
            let gain = ply.choice.within.gain;
            if ply.side == side { gain } else { gain.saturating_neg() }
        });
        self.analyst.study.kind().scoring.then(|| points.fold(0, i64::saturating_add))
    }

    /// The index of the best of the [`choices`](Self::choices), if there are any: the shortest win or the
    /// longest loss, where that can be found in good time.
    pub fn best(&mut self) -> Result<Option<usize>> {
        if self.ending().is_some() {
            return Ok(None);
        }
        // What was too large to measure a move ago may not be now.
        self.analyst.measures = true;
        self.analyst.best(&self.state)
    }

    /// What the mover can expect, in a sentence. Ask for [`best`](Self::best) first.
    pub fn outlook(&mut self) -> Result<Text> {
        let worth = self.analyst.worth(&self.state)?;
        Ok(self.narrator.outlook(worth, self.analyst.distance(&self.state)?))
    }

    /// Makes a move.
    pub fn make(&mut self, gesture: Gesture) -> Result<()> {
        let (side, board) = (self.state.side, self.state.board.clone());
        let before = self.state.position.parts[gesture.choice.part].clone();
        if let Some(next) = self.analyst.follow(&self.state, &gesture)? {
            self.state = next;
        }
        self.history.push(Ply { side, before, choice: gesture.choice, board });
        self.analyst.forget();
        Ok(())
    }

    /// Takes back the last move of `side` and all since, unless `side` has not moved.
    pub fn undo(&mut self, side: Side) -> bool {
        let Some(last) = self.history.iter().rposition(|ply| ply.side == side) else { return false };
        self.state.board = self.history[last].board.take();
        let parts = &mut Rc::make_mut(&mut self.state.position).parts;
        for Ply { before, choice, .. } in self.history.drain(last..).rev() {
            if let Target::Turn(after) | Target::Again(after) = choice.within.to {
                parts.splice(choice.part..choice.part + after.parts.len(), [before]);
            }
        }
        self.state.side = side;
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

    /// The move that prints as `text`, for readers or as the rules write it, if there is one.
    pub fn written_as(&mut self, text: &str) -> Result<Option<Choice>> {
        // All but one of the parts stay, and each takes a character at least.
        if text.len() + 1 < self.state.position.parts.len() {
            return Ok(None);
        }
        for choice in &*self.choices()? {
            let whole = self.whole(choice)?;
            let is_plain = match &whole.to {
                Target::Turn(after) => whole.gain == 0 && Plain(after).to_string() == text,
                Target::Again(_) | Target::End(_) => false,
            };
            if is_plain || whole.to_string() == text {
                return Ok(Some(choice.clone()));
            }
        }
        Ok(None)
    }

    /// The move that leads to the position `typed`, or why there is none. A sum is typed as its parts, and
    /// a tuple may stand for a set.
    pub fn find(&mut self, typed: &Value) -> Result<Result<Choice, String>> {
        let choices = self.choices()?;
        match self.leading_to(typed, &choices)?[..] {
            [] => Ok(Err(self.refusal(typed)?)),
            [only] => Ok(Ok(only.clone())),
            [one, another, ..] => {
                let (one, another) = (self.gesture(one)?, self.gesture(another)?);
                let (one, another) = (self.deed(&one), self.deed(&another));
                Ok(Err(format!(
                    "that could be the move that {one} or the one that {another}; give its number"
                )))
            }
        }
    }

    /// Those of `choices` that lead to the position `typed`.
    fn leading_to<'c>(&self, typed: &Value, choices: &'c [Choice]) -> Result<Vec<&'c Choice>> {
        let typed_parts = typed.items().map(<[_]>::len);
        let mut found = Vec::new();
        for choice in choices {
            let parts = self.state.position.parts.len() - 1 + choice.within.to.parts().len();
            if (parts == 1 || typed_parts == Some(parts))
                && let Target::Turn(after) | Target::Again(after) = self.whole(choice)?.to
                && means(typed, &after)
            {
                found.push(choice);
            }
        }
        Ok(found)
    }

    /// Why the mover cannot move to `typed`.
    fn refusal(&mut self, typed: &Value) -> Result<String> {
        let State { position, side, .. } = &self.state;
        if let Some(game) = self.narrator.contest
            && let Some(words) = contest::refusal(game, position, typed, self.narrator.language)
        {
            return Ok(words.to_string());
        }
        let (here, there) = (self.state.text(), Text::code(Plain(typed)));
        if means(typed, position) {
            return Ok(format!("{here} is the present position, and there is no passing"));
        }
        let theirs = self.analyst.study.choices(position, side.other())?;
        Ok(if self.leading_to(typed, &theirs)?.is_empty() {
            format!("no move leads from {here} to {there}")
        } else {
            format!("only {} may move to {there}", self.name(side.other()))
        })
    }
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
