//! Between a rule file's values and machine integers.

use grundy_core::{Error, Result, Value};
use num_bigint::BigInt;

pub fn number(value: &Value) -> Result<u64> {
    let number = match value {
        Value::Int(n) => u64::try_from(*n).ok(),
        Value::Big(n) => u64::try_from(&**n).ok(),
        _ => None,
    };
    number.ok_or_else(|| unexpected(value, "a whole number from 0 to 2^64 - 1"))
}

/// A lone number stands for the tuple of it.
pub fn numbers(value: &Value) -> Result<Vec<u64>> {
    value.items().unwrap_or(std::slice::from_ref(value)).iter().map(number).collect()
}

/// A lone pair stands for the tuple of it.
pub fn pairs(value: &Value) -> Result<Vec<[u64; 2]>> {
    let pairs = match value.items() {
        Some(items) if items.first().is_none_or(|first| first.items().is_some()) => items,
        _ => std::slice::from_ref(value),
    };
    let pair = |pair| {
        let [x, m] = exactly(pair, "pairs, such as (2,1),(3,2)")?;
        Ok([number(x)?, number(m)?])
    };
    pairs.iter().map(pair).collect()
}

/// The boxes of `game-of-parity`, and how many stay.
pub fn boxes(value: &Value) -> Result<(Vec<u64>, u64)> {
    let [boxes, k] = exactly(value, "the boxes and k, such as 1,2,1 1")?;
    Ok((numbers(boxes)?, number(k)?))
}

pub fn exactly<'a, const N: usize>(value: &'a Value, expected: &str) -> Result<&'a [Value; N]> {
    value.items().and_then(|items| items.try_into().ok()).ok_or_else(|| unexpected(value, expected))
}

fn unexpected(value: &Value, expected: &str) -> Error {
    Error::Rules(format!("expected {expected}, found {}", excerpt(&value.to_string())).into())
}

/// As much of a user's text as a message needs.
pub fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

pub fn int(n: impl Into<u128>) -> Value {
    BigInt::from(n.into()).into()
}

pub fn tuple<'a>(numbers: impl IntoIterator<Item = &'a u64>) -> Value {
    Value::tuple(numbers.into_iter().copied().map(int))
}
