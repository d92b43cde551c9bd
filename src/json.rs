//! Results as JSON, spaced and escaped as Python's `json.dumps` writes them.
//!
//! Integers here have any size, and tables have millions of rows, so text is appended with no tree between.

use std::cmp::Ordering;
use std::fmt::Write;

use num_bigint::BigInt;

use crate::{Answer, Appraisal, Class, Move, NoValue, Outcome, Position, Target, Value};

/// Something with a form in JSON.
pub trait Json {
    /// Appends that form, on one line.
    fn write_json(&self, out: &mut String);

    /// That form, on one line.
    fn json(&self) -> String {
        let mut out = String::new();
        self.write_json(&mut out);
        out
    }
}

/// An object in the writing.
pub(crate) struct Object<'a> {
    out: &'a mut String,
    empty: bool,
}

impl<'a> Object<'a> {
    pub(crate) fn new(out: &'a mut String) -> Self {
        out.push('{');
        Self { out, empty: true }
    }

    pub(crate) fn with(self, key: &'static str, value: &(impl Json + ?Sized)) -> Self {
        self.out.push_str(if self.empty { "\"" } else { ", \"" });
        self.out.push_str(key);
        self.out.push_str("\": ");
        value.write_json(self.out);
        Self { empty: false, ..self }
    }

    /// Leaves the key out where there is no value.
    pub(crate) fn with_any(self, key: &'static str, value: Option<impl Json>) -> Self {
        if let Some(value) = value { self.with(key, &value) } else { self }
    }

    pub(crate) fn with_answer(self, answer: &Answer) -> Self {
        self.with("outcome", &answer.outcome)
            .with_any("grundy", answer.grundy)
            .with_any("score", answer.score)
            .with_any("class", answer.class)
    }

    /// A partizan game's value, if it was asked for: three strings, or three nulls and the reason.
    pub(crate) fn with_value(self, value: Option<&Result<Appraisal, NoValue>>) -> Self {
        let Some(value) = value else { return self };
        let found = value.as_ref().ok();
        let heat = found.map(|found| &found.thermograph);
        self.with("value", &found.map(|found| &*found.form))
            .with("temperature", &heat.map(|heat| heat.temperature.to_string()).as_deref())
            .with("mean", &heat.map(|heat| heat.mean.to_string()).as_deref())
            .with_any("no_value", value.as_ref().err().map(NoValue::to_string).as_deref())
    }

    pub(crate) fn end(self) {
        self.out.push('}');
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn write_json(&self, out: &mut String) {
                out.push_str(itoa::Buffer::new().format(*self));
            }
        }
    )*};
}
integers!(i64, u64, u128);

impl Json for bool {
    fn write_json(&self, out: &mut String) {
        out.push_str(if *self { "true" } else { "false" });
    }
}

impl Json for str {
    fn write_json(&self, out: &mut String) {
        out.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => out.extend(c.escape_default()),
                ' '..='~' => out.push(c),
                _ => c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(out, "\\u{unit:04x}")),
            }
        }
        out.push('"');
    }
}

impl<T: Json + ?Sized> Json for &T {
    fn write_json(&self, out: &mut String) {
        T::write_json(self, out);
    }
}

impl<T: Json> Json for Option<T> {
    fn write_json(&self, out: &mut String) {
        match self {
            Some(value) => value.write_json(out),
            None => out.push_str("null"),
        }
    }
}

impl<T: Json> Json for [T] {
    fn write_json(&self, out: &mut String) {
        out.push('[');
        for (i, item) in self.iter().enumerate() {
            if i > 0 {
                out.push_str(", ");
            }
            item.write_json(out);
        }
        out.push(']');
    }
}

/// A tuple is a list, and a set is a sorted one.
impl Json for Value {
    fn write_json(&self, out: &mut String) {
        match self {
            Self::None => out.push_str("null"),
            Self::Bool(truth) => truth.write_json(out),
            Self::Int(n) => n.write_json(out),
            Self::Big(n) => out.push_str(&n.to_string()),
            Self::Str(text) => text.write_json(out),
            Self::Tuple(items) => items.write_json(out),
            Self::Set(items) => {
                let mut items: Vec<&Self> = items.iter().collect();
                items.sort_by(|a, b| as_python_sorts(a, b));
                items.write_json(out);
            }
        }
    }
}

fn as_python_sorts(a: &Value, b: &Value) -> Ordering {
    let number = |value: &Value| match value {
        Value::Bool(truth) => Some(BigInt::from(*truth)),
        Value::Int(n) => Some(BigInt::from(*n)),
        Value::Big(n) => Some(BigInt::clone(n)),
        _ => None,
    };
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::Tuple(a), Value::Tuple(b)) => {
            let difference =
                a.iter().zip(b.iter()).map(|(a, b)| as_python_sorts(a, b)).find(|order| order.is_ne());
            difference.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => number(a).zip(number(b)).map_or_else(|| a.cmp(b), |(a, b)| a.cmp(&b)),
    }
}

impl Json for Outcome {
    fn write_json(&self, out: &mut String) {
        out.push_str(["\"lose\"", "\"draw\"", "\"win\""][*self as usize]);
    }
}

impl Json for Class {
    fn write_json(&self, out: &mut String) {
        self.to_string().write_json(out);
    }
}

/// The value itself, or `{"sum": [...]}`.
impl Json for Position {
    fn write_json(&self, out: &mut String) {
        match &self.parts[..] {
            [part] => part.write_json(out),
            parts => Object::new(out).with("sum", parts).end(),
        }
    }
}

/// The position, `{"again": position}` or `{"end": outcome}`.
impl Json for Target {
    fn write_json(&self, out: &mut String) {
        match self {
            Self::Turn(position) => position.write_json(out),
            Self::Again(position) => Object::new(out).with("again", position).end(),
            Self::End(outcome) => Object::new(out).with("end", outcome).end(),
        }
    }
}

/// Where it leads, or `{"gain": points, "to": ...}`.
impl Json for Move {
    fn write_json(&self, out: &mut String) {
        match self.gain {
            0 => self.to.write_json(out),
            gain => Object::new(out).with("gain", &gain).with("to", &self.to).end(),
        }
    }
}
