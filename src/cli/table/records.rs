//! Tables for programs to read: one line a row.

use std::fmt::Write;

use super::{Measure, Printer};
use crate::{Json, Row, Value};

pub(super) struct JsonLines;

impl Printer for JsonLines {
    fn push(&mut self, row: &Row, out: &mut String) {
        row.write_json(out);
        out.push('\n');
    }
}

pub(super) struct Csv {
    /// The header, until it is printed.
    header: String,
    measure: Option<Measure>,
    cell: String,
}

impl Csv {
    pub(super) fn new(names: &[String], measure: Option<Measure>) -> Self {
        let columns = names
            .iter()
            .map(String::as_str)
            .chain(["outcome"])
            .chain(measure.map_or(&[][..], Measure::columns).iter().copied());
        Self { header: columns.collect::<Vec<_>>().join(",") + "\n", measure, cell: String::new() }
    }

    fn write_cell(&mut self, value: &Value, out: &mut String) {
        self.cell.clear();
        match value {
            Value::Int(n) => return out.push_str(itoa::Buffer::new().format(*n)),
            // A spreadsheet would run any other string as a formula, so that one keeps Python's quotes.
            Value::Str(text) if !text.trim_start().starts_with(['=', '+', '-', '@', '\'', '"']) => {
                self.cell += text
            }
            _ => _ = write!(self.cell, "{value}"),
        }
        write_field(&self.cell, out);
    }
}

fn write_field(text: &str, out: &mut String) {
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        out.extend(["\"", &text.replace('"', "\"\""), "\""]);
    } else {
        out.push_str(text);
    }
}

/// Whether a spreadsheet would take a game for a formula, as it would `-1*` or `-1*2`. A number is what it seems.
fn looks_like_formula(notation: &str) -> bool {
    notation.strip_prefix('-').is_some_and(|rest| rest.contains(|c: char| !c.is_ascii_digit() && c != '/'))
}

impl Printer for Csv {
    fn push(&mut self, row: &Row, out: &mut String) {
        self.finish(out);
        for argument in row.arguments() {
            self.write_cell(argument, out);
            out.push(',');
        }
        out.push_str(row.answer.outcome.name());
        if let Some(measure) = self.measure {
            out.push(',');
            Measure::write(&row.answer, out);
            for cell in measure.further_cells(row) {
                out.push(',');
                write_field(&if looks_like_formula(&cell) { format!("'{cell}'") } else { cell }, out);
            }
        }
        out.push('\n');
    }

    fn finish(&mut self, out: &mut String) {
        out.push_str(&std::mem::take(&mut self.header));
    }
}
