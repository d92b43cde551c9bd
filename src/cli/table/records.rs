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
        if self.cell.contains([',', ';', '"', '\t', '\r', '\n']) {
            out.extend(["\"", &self.cell.replace('"', "\"\""), "\""]);
        } else {
            out.push_str(&self.cell);
        }
    }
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
                let quote = if cell.contains(',') { "\"" } else { "" };
                out.extend([",", quote, &cell, quote]);
            }
        }
        out.push('\n');
    }

    fn finish(&mut self, out: &mut String) {
        out.push_str(&std::mem::take(&mut self.header));
    }
}
