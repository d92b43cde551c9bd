//! The text of a program.

use std::sync::Arc;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

/// A program's text, with the name that errors give it. Clones share the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// The most bytes that a program may have.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Takes text as people save it: a byte-order mark is dropped, and every line ending becomes `\n`.
    pub fn new(name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        let text = text.as_ref().trim_start_matches('\u{feff}');
        Self { name: name.as_ref().into(), text: text.replace("\r\n", "\n").replace('\r', "\n").into() }
    }

    /// The name of the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text that spans refer to.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        1 + self.text.bytes().take(span.start as usize).filter(|&byte| byte == b'\n').count()
    }

    /// The bytes of `span` as far as the end of its first line.
    pub(crate) fn first_line_of(&self, span: Span) -> std::ops::Range<usize> {
        let start = self.text.floor_char_boundary((span.start as usize).min(self.text.trim_end().len()));
        let end = self.text.ceil_char_boundary(span.end as usize).max(start);
        start..self.text[start..end].find('\n').map_or(end, |length| start + length)
    }
}
