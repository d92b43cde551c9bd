//! Numbers and names in messages.

use grundy_report::Plain;

use crate::{Diagnostic, Position, Value, read_value};

/// The sum of no games.
const NOTHING: &str = "nothing";

/// A position as readers write it, such as `2 + 5 + 7`.
pub(super) fn written(position: &Position) -> String {
    if position.parts.is_empty() { NOTHING.into() } else { Plain(position).to_string() }
}

/// Reads a position as it is [`written`], or as the rules write it. A sum gives the tuple of its parts.
pub(super) fn read_written(text: &str) -> Result<Value, Diagnostic> {
    let text = if text == NOTHING { "()" } else { text };
    read_value(&text.strip_prefix("Sum").unwrap_or(text).replace(" + ", ", "))
}

/// `1,234,567`.
pub(super) fn grouped(n: u64) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", grouped(n / 1000), n % 1000) }
}

/// `1 input`, `2,000 inputs`.
pub(super) fn counted(n: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(n), if n == 1 { "" } else { "s" })
}

/// The name that `typed` is most likely a slip for.
pub(super) fn nearest<T: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = T>) -> Option<T> {
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    let scored =
        names.into_iter().map(|name| (strsim::jaro_winkler(&typed, &name.as_ref().to_lowercase()), name));
    scored.filter(|(likeness, _)| *likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// `a = 3, b = (1, 2)`.
pub(super) fn assigned(names: &[String], arguments: &[Value]) -> String {
    names
        .iter()
        .zip(arguments)
        .map(|(name, value)| format!("{name} = {value}"))
        .collect::<Vec<_>>()
        .join(", ")
}
