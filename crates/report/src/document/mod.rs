//! The document model, written as HTML, Markdown, LaTeX or text for a terminal.

mod highlight;
mod html;
mod latex;
mod markdown;
mod terminal;

use crate::phrases::{self, Language, Phrase};
use crate::text::printable;
use crate::{Figure, Text};

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) head: Vec<Text>,
    pub(crate) rows: Vec<Vec<Text>>,
}

impl Table {
    pub(crate) fn new(language: Language, head: &[Phrase], rows: Vec<Vec<Text>>) -> Self {
        Self { head: head.iter().map(|&title| say!(language, title)).collect(), rows }
    }
}

/// A figure in a document.
#[derive(Clone, Debug)]
pub(crate) struct Plate {
    /// A short English word, for its file and for `--figure`.
    pub(crate) name: String,
    pub(crate) figure: Figure,
    pub(crate) caption: Text,
    /// What stands in its place where there are no pictures.
    pub(crate) in_words: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(Text),
    Paragraph(Text),
    /// A paragraph that stands out.
    Callout(Text),
    List(Vec<Text>),
    Table(Table),
    /// Lines that keep their spaces.
    Verbatim(Vec<String>),
    Python(Vec<String>),
    Plate(Box<Plate>),
    /// A game for the reader to play, as the page's script takes it. Only HTML shows it.
    Game(serde_json::Value),
}

impl Block {
    pub(crate) fn python(source: &str) -> Self {
        Self::Python(source.trim_start_matches('\u{feff}').trim_end().lines().map(printable).collect())
    }
}

/// An editorial, ready to be written in any format.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) language: Language,
    pub(crate) title: Text,
    pub(crate) subtitle: Text,
    pub(crate) blocks: Vec<Block>,
}

impl Document {
    /// The figures in order, each with a short name such as `graph`.
    pub fn figures(&self) -> impl Iterator<Item = (&str, &Figure)> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Plate(plate) => Some((plate.name.as_str(), &plate.figure)),
            _ => None,
        })
    }

    /// A plate's caption, after its number.
    fn numbered(&self, plate: &Plate) -> Text {
        let number = 1 + self.figures().take_while(|(name, _)| *name != plate.name).count();
        self.language.sentences([say!(self.language, phrases::FIGURE, number), plate.caption.clone()])
    }
}
