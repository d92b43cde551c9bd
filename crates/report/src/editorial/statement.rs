//! The parts of an editorial that people wrote: the statement and the theory.

use super::{Editor, Problem};
use crate::contest::{self, Notes};
use crate::document::Block;
use crate::text::printable;
use crate::{Text, phrases};

impl Editor<'_> {
    pub(super) fn statement(&mut self, problem: &Problem) {
        let (language, [first, second]) = (self.language, self.narrator.names);
        self.heading(phrases::THE_GAME);
        match self.narrator.contest {
            Some(game) => {
                contest::notes(game).statement.iter().for_each(|&part| self.paragraph([say!(language, part)]))
            }
            None => self.blocks.extend(docstring(&problem.docstring)),
        }
        let variant = (!problem.variant.is_empty())
            .then(|| say!(language, phrases::VARIANT, Text::code(problem.variant.join(" "))));
        let misere = problem.misere.then(|| say!(language, phrases::MISERE));
        self.paragraph(variant.into_iter().chain(misere).chain([say!(
            language,
            phrases::PLAYERS,
            first,
            second
        )]));
    }

    pub(super) fn theory(&mut self, notes: &Notes) {
        let language = self.language;
        self.heading(phrases::THEORY);
        let theorem = [phrases::THEOREM, notes.theorem].map(|part| say!(language, part));
        self.blocks.push(Block::Callout(language.sentences(theorem)));
        for (i, &part) in notes.proof.iter().enumerate() {
            self.paragraph(
                (i == 0).then_some(phrases::PROOF).into_iter().chain([part]).map(|part| say!(language, part)),
            );
        }
        self.paragraph([say!(language, notes.remark)]);
    }
}

/// A docstring's paragraphs. One that is laid out by hand, as a board or a list is, keeps its lines.
fn docstring(text: &str) -> Vec<Block> {
    let lines: Vec<String> = text.lines().map(|line| printable(line.trim_end())).collect();
    let laid_out = |line: &String| {
        line.starts_with(' ')
            || line.starts_with("- ")
            || line.starts_with("* ")
            || !line.contains(char::is_alphanumeric)
    };
    let block = |lines: &[String]| match lines.iter().any(laid_out) {
        true => Block::Verbatim(lines.into()),
        false => Block::Paragraph(Text::join(lines.iter().map(String::as_str), " ")),
    };
    lines.split(String::is_empty).filter(|lines| !lines.is_empty()).map(block).collect()
}
