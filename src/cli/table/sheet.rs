//! Cells in aligned columns, a page at a time.

use std::fmt::Write;

use clap::builder::styling::AnsiColor;
use unicode_width::UnicodeWidthStr;

use crate::Value;

/// The cells that are held back to find the columns' widths.
const PAGE: usize = 1 << 15;
/// A wider cell overflows its column, so that one long input does not pad all the others.
const WIDEST: usize = 120;
/// A table of more columns has one space between them, and not two.
const ROOMY_COLUMNS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Markup {
    Text { colour: bool },
    Markdown,
    Latex,
}

#[derive(Clone, Copy)]
struct Cell {
    end: usize,
    width: usize,
    /// Marks a loss for the first player.
    marked: bool,
}

/// One table after another. The first row of each is its header.
pub(super) struct Sheet {
    pub(super) markup: Markup,
    text: String,
    cells: Vec<Cell>,
    /// Which columns hold words, and so are flush left.
    wordy: Vec<bool>,
    widths: Vec<usize>,
    /// The column of the next cell.
    column: usize,
    /// Whether the header is out.
    opened: bool,
    /// Whether another table went before.
    follows: bool,
}

impl Sheet {
    pub(super) fn new(markup: Markup) -> Self {
        let (text, cells, wordy, widths) = Default::default();
        Self { markup, text, cells, wordy, widths, column: 0, opened: false, follows: false }
    }

    /// Starts a table. The next `columns` cells are its header.
    pub(super) fn begin(&mut self, columns: usize) {
        self.wordy = vec![false; columns];
        self.widths = vec![0; columns];
    }

    /// Keeps the columns at least as wide as given.
    pub(super) fn widen(&mut self, widths: impl IntoIterator<Item = usize>) {
        self.widths.iter_mut().zip(widths).for_each(|(width, least)| *width = least.max(*width));
    }

    /// Adds the cell that `write` appends, which holds nothing that the markup would read.
    pub(super) fn cell(&mut self, marked: bool, write: impl FnOnce(&mut String)) {
        let start = self.text.len();
        write(&mut self.text);
        let cell = &self.text[start..];
        let width = if cell.is_ascii() { cell.len() } else { cell.width() };
        self.cells.push(Cell { end: self.text.len(), width, marked });
        self.column = if self.column + 1 == self.widths.len() { 0 } else { self.column + 1 };
    }

    /// Adds one of our own words.
    pub(super) fn word(&mut self, marked: bool, word: &str) {
        self.wordy[self.column] = true;
        self.cell(marked, |text| text.push_str(word));
    }

    /// Adds text from the rule file.
    pub(super) fn code(&mut self, code: &str) {
        let markup = self.markup;
        self.cell(false, |text| match markup {
            Markup::Text { .. } => text.push_str(code),
            Markup::Markdown => {
                for c in code.chars() {
                    text.extend("\\`*_[]<>|&~$".contains(c).then_some('\\').into_iter().chain([c]));
                }
            }
            Markup::Latex => text.extend([r"\texttt{", &grundy_report::escape_tex(code, true), "}"]),
        });
    }

    /// Adds a number or a game, flush left.
    pub(super) fn notation(&mut self, notation: &str) {
        self.wordy[self.column] = true;
        self.code(notation);
    }

    pub(super) fn value(&mut self, value: &Value) {
        match value {
            Value::Int(n) => self.cell(false, |text| text.push_str(itoa::Buffer::new().format(*n))),
            _ => {
                self.wordy[self.column] = true;
                match self.markup {
                    Markup::Text { .. } => self.cell(false, |text| _ = write!(text, "{value}")),
                    _ => self.code(&value.to_string()),
                }
            }
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.cells.len() >= PAGE
    }

    /// Prints the rows so far, which must be whole. Text repeats its header where a column has grown.
    pub(super) fn print(&mut self, out: &mut String) {
        let columns = self.widths.len();
        if self.cells.len() <= columns {
            return;
        }
        let mut grown = false;
        for row in self.cells.chunks(columns) {
            for (width, cell) in self.widths.iter_mut().zip(row) {
                grown |= cell.width.min(WIDEST) > *width;
                *width = cell.width.min(WIDEST).max(*width);
            }
        }
        if !self.opened || (grown && matches!(self.markup, Markup::Text { .. })) {
            self.print_header(out);
        }
        (columns..self.cells.len()).step_by(columns).for_each(|first| self.print_row(first, out));
        self.text.truncate(self.cells[columns - 1].end);
        self.cells.truncate(columns);
    }

    /// Prints the rest of the table.
    pub(super) fn end(&mut self, out: &mut String) {
        self.print(out);
        if std::mem::take(&mut self.opened) && self.markup == Markup::Latex {
            out.push_str("\\end{tabular}\n");
        }
        self.text.clear();
        self.cells.clear();
    }

    fn print_header(&mut self, out: &mut String) {
        if std::mem::replace(&mut self.follows, true) {
            out.push('\n');
        }
        self.opened = true;
        if self.markup == Markup::Latex {
            let columns: String = self.wordy.iter().map(|&wordy| if wordy { 'l' } else { 'r' }).collect();
            _ = writeln!(out, "\\begin{{tabular}}{{{columns}}}");
        }
        self.print_row(0, out);
        match self.markup {
            Markup::Text { .. } => {}
            Markup::Latex => out.push_str("\\hline\n"),
            Markup::Markdown => {
                for (&width, &wordy) in self.widths.iter().zip(&self.wordy) {
                    _ = write!(out, "|{:-<1$}{2}", "", width + 1, if wordy { '-' } else { ':' });
                }
                out.push_str("|\n");
            }
        }
    }

    fn print_row(&self, first: usize, out: &mut String) {
        const SPACES: &str = match str::from_utf8(&[b' '; WIDEST]) {
            Ok(spaces) => spaces,
            Err(_) => unreachable!(),
        };
        let (before, between, after) = match self.markup {
            Markup::Text { .. } if self.widths.len() > ROOMY_COLUMNS => ("", " ", "\n"),
            Markup::Text { .. } => ("", "  ", "\n"),
            Markup::Markdown => ("| ", " | ", " |\n"),
            Markup::Latex => ("", " & ", " \\\\\n"),
        };
        let mut start = first.checked_sub(1).map_or(0, |previous| self.cells[previous].end);
        for (i, (cell, &width)) in self.cells[first..].iter().zip(&self.widths).enumerate() {
            let (text, padding) = (&self.text[start..cell.end], &SPACES[..width.saturating_sub(cell.width)]);
            start = cell.end;
            out.push_str(if i == 0 { before } else { between });
            out.push_str(if self.wordy[i] { "" } else { padding });
            if cell.marked && self.markup == (Markup::Text { colour: true }) {
                let style = AnsiColor::Red.on_default().bold();
                _ = write!(out, "{style}{text}{style:#}");
            } else {
                out.push_str(text);
            }
            out.push_str(if self.wordy[i] { padding } else { "" });
        }
        if matches!(self.markup, Markup::Text { .. }) {
            out.truncate(out.trim_end_matches(' ').len());
        }
        out.push_str(after);
    }
}
