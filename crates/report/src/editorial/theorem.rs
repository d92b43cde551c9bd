//! What has been proved for every size, how to win by it, and why play ends.

use grundy_core::{Move, Outcome, Side, Value};

use super::Editor;
use crate::document::Block;
use crate::{Text, phrases};

/// What a theorem tells of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tells {
    /// Who wins.
    Outcome,
    /// The Grundy value.
    Grundy,
    /// The lead of the player to move.
    Score,
}

/// A proved theorem. Its sets and its rank are written in Python.
#[derive(Clone, Debug)]
pub struct Theorem {
    /// The sets of inputs that it is about.
    pub inputs: Vec<String>,
    /// It says that the rule file's claim is right for them.
    pub is_of_claim: bool,
    /// The positions that play from them stays among.
    pub positions: String,
    /// What it tells of each.
    pub tells: Tells,
    /// The function that gives that, unless it is the claim.
    pub rule: Option<String>,
    /// What each move lowers, in the order of tuples.
    pub rank: Vec<String>,
    /// What it says of the editorial's input, if that is too large to search.
    pub answer: Option<ProvedAnswer>,
}

/// The answer for an input that is too large to search.
#[derive(Clone, Debug)]
pub struct ProvedAnswer {
    /// The result for the first player.
    pub outcome: Outcome,
    /// The Grundy value or the score.
    pub number: Option<Value>,
    /// A best move, if there is any move.
    pub best: Option<Move>,
    /// A small input for the figures.
    pub example: Value,
}

impl Editor<'_> {
    pub(super) fn answer_by_proof(&mut self, input: &Value, answer: &ProvedAnswer, tells: Tells) {
        let (language, [first, second]) = (self.language, self.narrator.names);
        let opening = match &answer.best {
            None => say!(language, phrases::NO_OPENING, first),
            Some(_) if answer.outcome == Outcome::Lose && tells != Tells::Score => {
                say!(language, phrases::EVERY_OPENING_LOSES, first, second)
            }
            Some(best) => {
                let told = Text::from(first) + " " + crate::destination(best, language);
                say!(
                    language,
                    phrases::OPENING[usize::from(answer.outcome != Outcome::Win)],
                    say!(language, phrases::STOP, told)
                )
            }
        };
        let verdict = self.narrator.verdict(Side::Left, answer.outcome.into());
        let verdict = say!(language, phrases::VERDICT_FROM, verdict, self.arguments(input));
        self.blocks.push(Block::Callout(language.sentences([verdict, opening])));
        let phrase = if tells == Tells::Score { phrases::PROVED_LEAD } else { phrases::GRUNDY_VALUE };
        let value = answer.number.as_ref().map(|value| say!(language, phrase, value.to_string()));
        self.paragraph(value.into_iter().chain([say!(
            language,
            phrases::TOO_LARGE_TO_SEARCH,
            self.arguments(&answer.example)
        )]));
    }

    pub(super) fn theorem(&mut self, theorem: &Theorem) {
        let (language, tells) = (self.language, theorem.tells as usize);
        self.heading(phrases::FOR_EVERY_SIZE);
        if theorem.is_of_claim {
            self.paragraph([say!(language, phrases::CLAIM_IS_RIGHT_FOR)]);
            self.blocks.push(Block::python(&theorem.inputs.join("\n")));
        }
        self.paragraph([say!(language, phrases::PLAY_STAYS_AMONG)]);
        self.blocks.push(Block::python(&theorem.positions));
        let source = if theorem.rule.is_some() { phrases::WORTH_BY_RULE } else { phrases::WORTH_BY_CLAIM };
        self.paragraph([say!(language, source, language.word(phrases::WORTH[tells]))]);
        self.blocks.extend(theorem.rule.as_deref().map(Block::python));
        let ends = match &theorem.rank[..] {
            [only] => say!(language, phrases::RANK_FALLS, Text::code(only)),
            all => say!(language, phrases::RANKS_FALL, Text::code(format!("({})", all.join(", ")))),
        };
        self.paragraph([say!(language, phrases::PROOF_HAS_THREE_STEPS)]);
        let steps = [
            ends,
            say!(language, phrases::NO_BETTER_MOVE[tells]),
            say!(language, phrases::SOME_GOOD_MOVE[tells]),
        ];
        self.blocks.push(Block::List(steps.into()));
        self.paragraph([say!(language, phrases::BY_INDUCTION), say!(language, phrases::STRATEGY[tells])]);
    }
}
