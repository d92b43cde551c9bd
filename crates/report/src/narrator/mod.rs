//! Moves and results in words.

mod change;

use grundy_contest::Contest;
use grundy_core::{Choice, Outcome, Position, Side, Study, Target, Value};

pub(crate) use self::change::difference;
use crate::analyst::{State, Worth};
use crate::text::signed;
use crate::{Language, Setting, Text, contest, phrases};

#[derive(Clone, Debug)]
pub(crate) struct Narrator {
    pub(crate) language: Language,
    pub(crate) contest: Option<Contest>,
    pub(crate) names: [&'static str; 2],
    /// The names of a position's items, where they are known.
    items: Vec<String>,
}

impl Narrator {
    /// A narrator for the game in which `input` starts from `start`.
    pub(crate) fn new(study: &dyn Study, setting: &Setting, input: &Value, start: &Position) -> Self {
        let names = match setting.contest {
            Some(game) => contest::notes(game).players,
            None if study.kind().partizan => ["Left", "Right"],
            None => ["Alice", "Bob"],
        };
        let named = study.parameters().len() > 1 && start.parts == [input.clone()];
        let items = if named { study.parameters().into() } else { Vec::new() };
        Self { language: setting.language, contest: setting.contest, names, items }
    }

    pub(crate) fn name(&self, side: Side) -> &'static str {
        self.names[side as usize]
    }

    /// What a move does, as in "removes 8".
    pub(crate) fn deed(&self, before: &Position, choice: &Choice) -> Text {
        let language = self.language;
        let chosen = choice.whole(before);
        let mut deed = match &chosen.to {
            Target::End(outcome) => say!(language, phrases::ENDS[*outcome as usize]),
            Target::Turn(after) | Target::Again(after) => self
                .contest
                .and_then(|game| contest::deed(game, before, after, language))
                .unwrap_or_else(|| change::describe(before, after, &self.items, language)),
        };
        if chosen.gain != 0 {
            deed = say!(language, phrases::SCORING, deed, signed(chosen.gain));
        }
        if matches!(chosen.to, Target::Again(_)) { say!(language, phrases::AND_AGAIN, deed) } else { deed }
    }

    /// Who does what, as in "Left removes 8".
    pub(crate) fn sentence(&self, state: &State, choice: &Choice) -> Text {
        Text::from(self.name(state.side)) + " " + self.deed(&state.position, choice)
    }

    /// "win", or a lead such as "+3".
    pub(crate) fn result(&self, worth: Worth) -> String {
        worth
            .score
            .map_or_else(|| self.language.word(phrases::RESULTS[worth.outcome as usize]).into(), signed)
    }

    /// Who wins, given the result for `side`, as in "Right wins".
    pub(crate) fn verdict(&self, side: Side, worth: Worth) -> Text {
        let winner = self.name(if worth.outcome == Outcome::Win { side } else { side.other() });
        match (worth.outcome, worth.score) {
            (Outcome::Draw, _) => say!(self.language, phrases::IS_DRAWN),
            (_, Some(lead)) => say!(self.language, phrases::WINS_BY, winner, lead.unsigned_abs()),
            (_, None) => say!(self.language, phrases::WINS, winner),
        }
    }

    /// What the mover can expect of the rest of the game, which lasts `distance` moves if that is known.
    pub(crate) fn outlook(&self, worth: Worth, distance: Option<u64>) -> Text {
        match (worth.score, distance) {
            (Some(lead), _) => say!(self.language, phrases::OUTLOOK_SCORE, signed(lead)),
            (_, Some(moves)) if worth.outcome == Outcome::Win => {
                say!(self.language, phrases::OUTLOOK_WIN_IN, moves)
            }
            (_, Some(moves)) => say!(self.language, phrases::OUTLOOK_LOSS_IN, moves),
            _ => say!(self.language, phrases::OUTLOOKS[worth.outcome as usize]),
        }
    }
}
