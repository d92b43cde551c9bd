//! The rules of a take-and-break game, and the codes that name them.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use grundy_core::scan::{Lane, Sums};

use crate::Theorem;

const MOST_DIGITS: usize = 1000;
const LARGEST_TAKE: usize = 1_000_000_000;

/// A game on heaps of tokens. A move takes tokens from one heap, and may split what is left in two.
///
/// It is parsed from an octal code (`0.77`, `4.3`), a subtraction set (`subtract:1,3,4`) or `grundy`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeapGame {
    code: String,
    /// The numbers of tokens, ascending, that a move may take if that leaves no heap.
    pub(crate) clears: Vec<usize>,
    /// Those that it may take if that leaves one heap.
    pub(crate) shrinks: Vec<usize>,
    /// Those that it may take if it leaves two.
    pub(crate) splits: Vec<usize>,
    /// Whether the two must differ in size.
    unequal: bool,
    theorem: Option<Theorem>,
}

/// Why a text names no [`HeapGame`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCode {
    /// It has none of the three forms.
    #[error("expected an octal code such as 0.77, a set such as subtract:1,3,4, or grundy")]
    Form,
    /// Something other than 0 or 4 stands before the point.
    #[error("an octal code starts with `0.` or `4.`")]
    Start,
    /// The code has two points.
    #[error("an octal code has only one point")]
    Points,
    /// This character follows the point.
    #[error("{0:?} is not an octal digit (0 to 7)")]
    Digit(char),
    /// The code is too long.
    #[error("an octal code has at most {MOST_DIGITS} digits")]
    Length,
    /// Nothing follows `subtract:`.
    #[error("the subtraction set is empty; write it as in subtract:1,3,4")]
    EmptySet,
    /// This text stands in the set.
    #[error("a subtraction set holds numbers from 1 to {LARGEST_TAKE} with commas between, not {0:?}")]
    Take(String),
}

impl HeapGame {
    /// What proves this game's periods. Grundy's game has no such theorem here.
    pub fn theorem(&self) -> Option<Theorem> {
        self.theorem
    }

    /// The most tokens that a move takes.
    pub(crate) fn largest_take(&self) -> usize {
        [&self.clears, &self.shrinks, &self.splits]
            .into_iter()
            .filter_map(|takes| takes.last().copied())
            .fold(0, usize::max)
    }

    /// The largest size for the smaller of two heaps that share `tokens`.
    pub(crate) fn half(&self, tokens: u64) -> u64 {
        tokens.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// The values of splitting `tokens` in two, with the smaller heap in `smaller` as far as the rules allow.
    pub(crate) fn sums<'a, T: Lane>(
        &self,
        values: &'a [T],
        tokens: usize,
        smaller: Range<usize>,
    ) -> Sums<'a, T> {
        let (first, last) = (smaller.start, (smaller.end - 1).min(self.half(tokens as u64) as usize));
        if first > last {
            return Sums::aligned(&[], &[]);
        }
        Sums::opposed(&values[first..=last], &values[tokens - last..=tokens - first])
    }

    fn octal(code: &str) -> Result<Self, BadCode> {
        let (whole, digits) = code.split_once('.').ok_or(BadCode::Form)?;
        let mut game = Self::default();
        match whole {
            "" if digits.is_empty() => return Err(BadCode::Form),
            "" | "0" => {}
            "4" => game.splits.push(0),
            _ => return Err(BadCode::Start),
        }
        for (take, digit) in (1..).zip(digits.chars()) {
            let fault = if digit == '.' { BadCode::Points } else { BadCode::Digit(digit) };
            let digit = digit.to_digit(8).ok_or(fault)?;
            for (bit, takes) in [(1, &mut game.clears), (2, &mut game.shrinks), (4, &mut game.splits)] {
                takes.extend((digit & bit != 0).then_some(take));
            }
        }
        if digits.len() > MOST_DIGITS {
            return Err(BadCode::Length);
        }
        let digits = digits.trim_end_matches('0');
        game.code = format!("{}.{digits:0<1}", if whole == "4" { 4 } else { 0 });
        game.theorem = Some(Theorem::GuySmith { take: digits.len() });
        Ok(game)
    }

    fn subtraction(set: &str) -> Result<Self, BadCode> {
        if set.trim().is_empty() {
            return Err(BadCode::EmptySet);
        }
        let read = |text: &str| {
            let take = text.parse().ok().filter(|take| (1..=LARGEST_TAKE).contains(take));
            take.ok_or_else(|| BadCode::Take(text.into()))
        };
        let mut takes = set.split(',').map(str::trim).map(read).collect::<Result<Vec<usize>, _>>()?;
        takes.sort_unstable();
        takes.dedup();
        Ok(Self {
            code: format!("subtract:{}", takes.iter().map(usize::to_string).collect::<Vec<_>>().join(",")),
            theorem: takes.last().map(|&take| Theorem::Window { take }),
            clears: takes.clone(),
            shrinks: takes,
            ..Self::default()
        })
    }
}

impl FromStr for HeapGame {
    type Err = BadCode;

    fn from_str(code: &str) -> Result<Self, BadCode> {
        let code = code.trim();
        match code.strip_prefix("subtract:") {
            Some(set) => Self::subtraction(set),
            None if code == "grundy" => {
                Ok(Self { code: code.into(), splits: vec![0], unequal: true, ..Self::default() })
            }
            None => Self::octal(code),
        }
    }
}

/// The code, in its usual spelling.
impl fmt::Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_codes_one_way() {
        for (typed, spelled) in [
            (".770", "0.77"),
            (" 0.007\r", "0.007"),
            ("4.", "4.0"),
            ("subtract: 4, 1,4", "subtract:1,4"),
            ("grundy", "grundy"),
        ] {
            assert_eq!(typed.parse::<HeapGame>().unwrap().to_string(), spelled);
        }
    }

    #[test]
    fn names_the_fault_in_a_bad_code() {
        for (code, fault) in [
            ("", BadCode::Form),
            (".", BadCode::Form),
            ("77", BadCode::Form),
            ("2.7", BadCode::Start),
            ("0.7.7", BadCode::Points),
            ("0.8", BadCode::Digit('8')),
            (&format!("0.{}", "7".repeat(1001)), BadCode::Length),
            ("subtract:", BadCode::EmptySet),
            ("subtract:1,0", BadCode::Take("0".into())),
            ("subtract:1,,2", BadCode::Take(String::new())),
            ("subtract:1，2", BadCode::Take("1，2".into())),
        ] {
            assert_eq!(code.parse::<HeapGame>(), Err(fault), "{code}");
        }
    }
}
