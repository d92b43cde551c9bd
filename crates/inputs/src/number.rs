//! Integers as people write them: `1_000`, `0xff`, `1e9`, `10**9+7`.

use grundy_core::Value;
use num_bigint::BigInt;
use num_traits::{Num, Pow, ToPrimitive, Zero};

/// The largest integer has this many bits, or about 315,000 digits.
const MOST_BITS: u64 = 1 << 20;
/// Any number of this many digits fits 64 bits.
const SAFE_DIGITS: usize = 18;

/// A cause and a hint, which the reader gives a place.
pub(crate) type Fault = (&'static str, &'static str);

const TOO_LARGE: Fault = ("the number is too large", "an integer may have up to 2**20 bits");
const FRACTION: Fault = (
    "the number is not whole",
    "inputs hold integers; for a string, put quotes inside the shell's: \"'1.5'\"",
);

/// An operator between integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Shift,
    Add,
    Subtract,
    Multiply,
    Power,
}

impl Operator {
    /// The operator that `text` starts with, and its length.
    pub(crate) fn starting(text: &[char]) -> Option<(Self, usize)> {
        match text {
            ['*', '*', ..] => Some((Self::Power, 2)),
            ['<', '<', ..] => Some((Self::Shift, 2)),
            ['*', ..] => Some((Self::Multiply, 1)),
            ['+', ..] => Some((Self::Add, 1)),
            ['-', ..] => Some((Self::Subtract, 1)),
            _ => None,
        }
    }

    pub(crate) fn precedence(self) -> u8 {
        match self {
            Self::Shift => 0,
            Self::Add | Self::Subtract => 1,
            Self::Multiply => 2,
            Self::Power => 3,
        }
    }

    pub(crate) fn apply(self, a: BigInt, b: BigInt) -> Result<BigInt, Fault> {
        let count = |bits_each: u64| match b.to_u64() {
            _ if b < BigInt::ZERO => Err(FRACTION),
            Some(count) if count.saturating_mul(bits_each) <= MOST_BITS => Ok(count),
            _ => Err(TOO_LARGE),
        };
        bounded(match self {
            Self::Shift => a << count(1)?,
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Power => Pow::pow(&a, count(a.bits().saturating_sub(1))?),
        })
    }
}

fn bounded(n: BigInt) -> Result<BigInt, Fault> {
    if n.bits() > MOST_BITS { Err(TOO_LARGE) } else { Ok(n) }
}

pub(crate) fn integer(value: &Value) -> Option<BigInt> {
    match value {
        Value::Int(n) => Some((*n).into()),
        Value::Big(n) => Some(BigInt::clone(n)),
        _ => None,
    }
}

fn radix(text: &[char]) -> u32 {
    match text {
        ['0', 'x' | 'X', ..] => 16,
        ['0', 'o' | 'O', ..] => 8,
        ['0', 'b' | 'B', ..] => 2,
        _ => 10,
    }
}

/// The length of the numeral that `text` starts with. `0011` starts with the numeral `0`.
pub(crate) fn numeral_length(text: &[char]) -> Option<usize> {
    let digits = |from: usize, radix: u32| {
        let digit = |at: usize| text.get(at).is_some_and(|c| c.is_digit(radix));
        let mut end = from;
        while digit(end) {
            end += if text.get(end + 1) == Some(&'_') && digit(end + 2) { 2 } else { 1 };
        }
        (end > from).then_some(end)
    };
    if radix(text) != 10 {
        return digits(2, radix(text));
    }
    let mut end = if text.first() == Some(&'0') { 1 } else { digits(0, 10)? };
    if text.get(end) == Some(&'.') {
        end = digits(end + 1, 10).unwrap_or(end);
    }
    if let Some('e' | 'E') = text.get(end) {
        let signed = matches!(text.get(end + 1), Some('+' | '-'));
        end = digits(end + 1 + usize::from(signed), 10).unwrap_or(end);
    }
    Some(end)
}

/// The value of a whole numeral, as [`numeral_length`] measured it.
pub(crate) fn numeral(text: &[char]) -> Result<Value, Fault> {
    if text.len() <= SAFE_DIGITS && text.iter().all(char::is_ascii_digit) {
        return Ok(Value::Int(text.iter().fold(0, |n, &c| n * 10 + i64::from(c as u8 - b'0'))));
    }
    if text.len() as u64 > MOST_BITS {
        return Err(TOO_LARGE);
    }
    let parse = |digits: &str, radix| BigInt::from_str_radix(digits, radix).map_err(|_| FRACTION);
    let written: String = text.iter().filter(|&&c| c != '_').collect();
    if radix(text) != 10 {
        return bounded(parse(&written[2..], radix(text))?).map(Value::from);
    }
    let (mantissa, exponent) = match written.split_once(['e', 'E']) {
        Some(parts) => parts,
        None if written.contains('.') => return Err(FRACTION),
        None => (written.as_str(), "0"),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = parse(&format!("{whole}{fraction}"), 10)?;
    let exponent = parse(exponent, 10)? - fraction.len();
    let scale = Operator::Power.apply(10.into(), exponent.magnitude().clone().into())?;
    if exponent >= BigInt::ZERO {
        bounded(digits * scale).map(Value::from)
    } else if (&digits % &scale).is_zero() {
        Ok((digits / scale).into())
    } else {
        Err(FRACTION)
    }
}
