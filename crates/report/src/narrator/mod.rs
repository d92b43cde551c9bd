//! Moves and results in words.

pub(crate) mod cells;
mod change;
mod plain;

use grundy_contest::Contest;
use grundy_core::{Move, Outcome, Position, Side, Study, Target, Value};

use self::cells::Namer;
pub(crate) use self::change::difference;
pub use self::plain::Plain;
use crate::analyst::{State, Worth};
use crate::board::Gesture;
use crate::classic::{Classic, Deed};
use crate::text::{clip, signed};
use crate::{Language, Setting, Text, contest, phrases};

/// The rules' words for a move are cut to a line.
const LONGEST_LABEL: usize = 80;

#[derive(Clone, Debug)]
pub(crate) struct Narrator {
    pub(crate) language: Language,
    pub(crate) contest: Option<Contest>,
    pub(crate) classic: Option<&'static Classic>,
    /// The contest game whose moves these are, even if it ends otherwise.
    pub(crate) moves_of: Option<Contest>,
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
        let classic = setting.builtin.and_then(Classic::named);
        let moves_of = setting.contest.or(setting.builtin.and_then(Contest::named));
        Self { language: setting.language, contest: setting.contest, classic, moves_of, names, items }
    }

    pub(crate) fn name(&self, side: Side) -> &'static str {
        self.names[side as usize]
    }

    /// What a move does, as in "removes 8".
    pub(crate) fn deed(&self, state: &State, gesture: &Gesture) -> Text {
        let part = gesture.choice.part;
        match &state.board {
            Some(board) => self.deed_in(&state.position.parts[part], gesture, &|cell| board.name(part, cell)),
            None => {
                let unseen = Gesture { marks: Vec::new(), ..gesture.clone() };
                self.deed_in(&state.position.parts[part], &unseen, &|_| String::new())
            }
        }
    }

    /// What a move in `part` does, given the names of its cells.
    pub(crate) fn deed_in(&self, part: &Value, gesture: &Gesture, name: Namer) -> Text {
        let (language, chosen, marks) = (self.language, &gesture.choice.within, &gesture.marks[..]);
        let before = Position::from(part.clone());
        let deed = match (&gesture.label, &chosen.to) {
            (Some(label), _) => clip(label, LONGEST_LABEL).into(),
            (_, Target::End(outcome)) => say!(language, phrases::ENDS[*outcome as usize]),
            (_, Target::Turn(after) | Target::Again(after)) => self
                .moves_of
                .and_then(|game| contest::deed(game, &before, after, language))
                .or_else(|| (self.classic?.tell)(&Deed { before: part, chosen, marks, name, language }))
                .or_else(|| cells::describe(marks, name, language).filter(|_| gesture.is_told_by_cells))
                .unwrap_or_else(|| change::describe(&before, after, &self.items, language)),
        };
        with_effects(deed, chosen, language)
    }

    /// Who does what, as in "Left removes 8".
    pub(crate) fn sentence(&self, state: &State, gesture: &Gesture) -> Text {
        Text::from(self.name(state.side)) + " " + self.deed(state, gesture)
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

    /// Both players' points, as in "Alice 11, Bob 4".
    pub(crate) fn totals(&self, points: [i64; 2]) -> Text {
        let [first, second] = points.map(|points| points.to_string().replace('-', "−"));
        say!(self.language, phrases::TOTALS, self.names[0], first, self.names[1], second)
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

/// A move by where it leads, as in "moves to 2 + 5", for a game that is too large to be shown.
pub fn destination(chosen: &Move, language: Language) -> Text {
    let deed = match &chosen.to {
        Target::End(outcome) => say!(language, phrases::ENDS[*outcome as usize]),
        Target::Turn(after) | Target::Again(after) => {
            say!(language, phrases::MOVES_TO, Text::code(Plain(after)))
        }
    };
    with_effects(deed, chosen, language)
}

/// A `deed`, with the points and the extra turn that the move gives.
fn with_effects(mut deed: Text, chosen: &Move, language: Language) -> Text {
    if chosen.gain != 0 {
        deed = say!(language, phrases::SCORING, deed, signed(chosen.gain));
    }
    if matches!(chosen.to, Target::Again(_)) { say!(language, phrases::AND_AGAIN, deed) } else { deed }
}
