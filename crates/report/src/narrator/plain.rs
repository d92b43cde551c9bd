//! Data as readers write it, without Python's punctuation.

use std::fmt;

use grundy_core::{Position, Record, Value};

/// Prints a value with `{}` for an empty set and `(2)` for a lone item, and a position as `1 + 2`.
pub struct Plain<'a, T>(pub &'a T);

fn list(f: &mut fmt::Formatter, items: &[Value], [open, separator, close]: [&str; 3]) -> fmt::Result {
    f.write_str(open)?;
    for (index, item) in items.iter().enumerate() {
        write!(f, "{}{}", if index == 0 { "" } else { separator }, Plain(item))?;
    }
    f.write_str(close)
}

impl fmt::Display for Plain<'_, Value> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            named if let Some(record) = named.as_record() => {
                Record::write(f, record.tag, record.fields.iter().map(Plain))
            }
            Value::Tuple(items) => list(f, items, ["(", ", ", ")"]),
            Value::Set(items) => list(f, items, ["{", ", ", "}"]),
            other => other.fmt(f),
        }
    }
}

impl fmt::Display for Plain<'_, Position> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.parts.is_empty() { f.write_str("—") } else { list(f, &self.0.parts, ["", " + ", ""]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_keeps_its_names() {
        let tag = Record::tag("State", ["row", "used"]);
        let state = Value::tuple([tag.as_str().into(), Value::tuple([2]), Value::set([0; 0])]);
        let sum = Position { parts: vec![state, 3.into()] };
        assert_eq!(Plain(&sum).to_string(), "State(row=(2), used={}) + 3");
    }
}
