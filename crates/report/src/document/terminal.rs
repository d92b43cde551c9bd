//! Documents as text for a terminal.

use unicode_width::UnicodeWidthStr;

use super::highlight::{Token, highlight};
use super::{Block, Document, Table};
use crate::Text;
use crate::text::{Style, clip, wrap};

impl Document {
    /// The document as text in lines of about `columns`, with its figures put into words.
    pub fn text(&self, columns: usize, colour: bool) -> String {
        let terminal = Terminal { columns: columns.max(40), colour };
        let head = [terminal.heading(&self.title, "="), terminal.flow(&self.subtitle, "", "")];
        head.into_iter().chain(terminal.blocks(&self.blocks)).collect::<Vec<_>>().join("\n")
    }
}

struct Terminal {
    columns: usize,
    colour: bool,
}

impl Terminal {
    fn blocks(&self, blocks: &[Block]) -> Vec<String> {
        let block = |block: &Block| match block {
            Block::Heading(text) => vec![self.heading(text, "-")],
            Block::Paragraph(text) => vec![self.flow(text, "", "")],
            Block::Callout(text) => vec![self.flow(text, "| ", "| ")],
            Block::List(items) => vec![items.iter().map(|item| self.flow(item, "- ", "  ")).collect()],
            Block::Table(table) => vec![self.table(table)],
            Block::Verbatim(lines) => vec![lines.iter().map(|line| indented(line)).collect()],
            Block::Python(lines) => vec![highlight(lines).iter().map(|pieces| self.code(pieces)).collect()],
            Block::Plate(plate) => self.blocks(&plate.in_words),
            Block::Game(_) => Vec::new(),
        };
        blocks.iter().flat_map(block).collect()
    }

    /// `text` under an ANSI attribute.
    fn paint(&self, attribute: u8, text: &str) -> String {
        if self.colour { format!("\x1b[{attribute}m{text}\x1b[0m") } else { text.into() }
    }

    fn heading(&self, text: &Text, rule: &str) -> String {
        let text = text.to_string();
        format!("{}\n{}\n", self.paint(1, &text), rule.repeat(text.width().min(self.columns)))
    }

    fn flow(&self, text: &Text, first: &str, rest: &str) -> String {
        // A formula stays on one line.
        let mut text = text.clone();
        for span in text.spans.iter_mut().filter(|span| span.style == Style::Math) {
            span.text = span.text.replace(' ', "\u{a0}");
        }
        let text = text.to_string();
        let lines = wrap(&text, self.columns - first.len()).into_iter().enumerate();
        lines
            .map(|(i, line)| {
                format!("{}{}\n", if i == 0 { first } else { rest }, line.trim_end().replace('\u{a0}', " "))
            })
            .collect()
    }

    fn table(&self, Table { head, rows }: &Table) -> String {
        let cells =
            |row: &Vec<Text>| row.iter().map(|cell| clip(&cell.to_string(), self.columns * 2 / 3)).collect();
        let rows: Vec<Vec<String>> = [head].into_iter().chain(rows).map(cells).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..head.len()).map(width).collect();
        let line = |(i, row): (usize, &Vec<String>)| {
            let pad = |(cell, width): (&String, &usize)| format!("{cell}{:1$}", "", width + 2 - cell.width());
            let line: String = row.iter().zip(&widths).map(pad).collect();
            indented(&if i == 0 { self.paint(1, line.trim_end()) } else { line })
        };
        rows.iter().enumerate().map(line).collect()
    }

    fn code(&self, pieces: &[(Token, &str)]) -> String {
        let piece = |&(token, text): &(Token, &str)| match token {
            Token::Plain => text.into(),
            Token::Keyword => self.paint(35, text),
            Token::Function => self.paint(34, text),
            Token::Number => self.paint(33, text),
            Token::String => self.paint(32, text),
            Token::Comment => self.paint(2, text),
        };
        indented(&pieces.iter().map(piece).collect::<String>())
    }
}

fn indented(line: &str) -> String {
    format!("  {line}").trim_end().to_owned() + "\n"
}
