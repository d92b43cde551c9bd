//! What is wrong with the rules or the input, kept in parts until someone shows it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Source, Span};

/// A title or a note about a source may quote a value of any size; this many characters of it are shown.
const LONGEST_TEXT: usize = 400;

/// A fault of the rules or the input: its cause, its places, and what to do about it.
///
/// It prints as the command line shows it, with no `error:` in front. An editor can use the parts instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    title: String,
    source: Option<Source>,
    labels: Vec<Label>,
    notes: Vec<String>,
    hint: Option<String>,
}

/// A place in the source that a [`Diagnostic`] concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// Its part in the fault. The place of the fault itself has none.
    pub text: Option<String>,
}

impl Diagnostic {
    /// A fault with this cause.
    pub fn new(title: impl Into<String>) -> Self {
        Self(Box::new(Parts { title: title.into(), ..Parts::default() }))
    }

    /// Places the fault in `source`, to which the spans of `labels` refer.
    #[must_use]
    pub fn in_source(mut self, source: &Source, labels: Vec<Label>) -> Self {
        self.0.source = Some(source.clone());
        self.0.labels = labels;
        self
    }

    /// Adds a line on the circumstances.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Says what to do about it, in place of any earlier hint.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// The cause.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The text in which the fault lies, if there is one.
    pub fn source(&self) -> Option<&Source> {
        self.0.source.as_ref()
    }

    /// The places in the source, that of the fault itself first.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    /// The circumstances.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    fn with_excerpt_of(&self, source: &Source) -> String {
        let title = Level::ERROR.with_name(None::<&str>).primary_title(shortened(self.title()));
        let marks = self.labels().iter().map(|label| {
            let bytes = source.first_line_of(label.span);
            match &label.text {
                Some(text) => AnnotationKind::Context.span(bytes).label(text),
                None => AnnotationKind::Primary.span(bytes),
            }
        });
        let group = if self.labels().is_empty() {
            Group::with_title(title).element(Origin::path(source.name()))
        } else {
            Group::with_title(title)
                .element(Snippet::source(source.text()).path(source.name()).annotations(marks))
        };
        let notes = self.notes().iter().map(|note| Level::NOTE.message(shortened(note)));
        let hint = self.hint().map(|hint| Level::HELP.message(shortened(hint)));
        Renderer::plain().render(&[group.elements(notes.chain(hint))])
    }
}

fn shortened(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(LONGEST_TEXT).collect();
    if characters.next().is_some() { start + " ..." } else { start }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(source) = self.source() {
            return f.write_str(&self.with_excerpt_of(source));
        }
        f.write_str(self.title())?;
        for note in self.notes() {
            write!(f, "\nnote: {note}")?;
        }
        self.hint().map_or(Ok(()), |hint| write!(f, "\nhint: {hint}"))
    }
}

impl std::error::Error for Diagnostic {}

impl From<String> for Diagnostic {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}

impl From<&str> for Diagnostic {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}
