//! One value: a Python literal, with the liberties that a command line invites.

use grundy_core::{Diagnostic, Value};

use crate::number::{Fault, Operator, integer, numeral, numeral_length};
use crate::{EXCERPT, Result, excerpt, misread, plain};

/// Arguments and lines of a file each wrap their values in one more tuple.
const MOST_DEPTH: usize = Value::MAX_DEPTH - 2;
/// What `*` and `**` may build in all, in items, letters and bits.
const MOST_BUILT: u64 = 20_000_000;

const QUOTE_IT: &str = "for a string, put quotes inside the shell's: \"'like this'\"";

/// Reads a Python literal. Brackets round a tuple and quotes round a word may be left out, spaces may
/// stand for commas, and integers may be computed, as in `10**9+7`, `1e9` or `[1]*50`.
pub fn read_value(text: &str) -> Result<Value> {
    let typed: Vec<char> = text.chars().collect();
    let text: Vec<char> = typed.iter().map(|&c| plain(c)).collect();
    let mut reader = Reader { typed: &typed, text: &text, at: 0, depth: 0, built: 0 };
    let (mut items, commas) = reader.list(None)?;
    Ok(if items.len() == 1 && !commas { items.remove(0) } else { Value::tuple(items) })
}

struct Reader<'a> {
    /// What strings are made of.
    typed: &'a [char],
    /// The same text with plain punctuation.
    text: &'a [char],
    at: usize,
    depth: usize,
    built: u64,
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || ",()[]{}'\"".contains(c)
}

fn size(value: &Value) -> u64 {
    match value {
        Value::Str(text) => 1 + text.len() as u64,
        Value::Big(n) => n.bits(),
        _ => 1 + value.items().unwrap_or_default().iter().map(size).sum::<u64>(),
    }
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a [char] {
        &self.text[self.at..]
    }

    fn word(&self) -> &'a [char] {
        let rest = self.rest();
        &rest[..rest.iter().position(|&c| ends_word(c)).unwrap_or(rest.len())]
    }

    fn skip_space(&mut self) -> bool {
        let space = self.rest().iter().take_while(|c| c.is_whitespace()).count();
        self.at += space;
        space > 0
    }

    fn fault(&self, at: usize, (cause, hint): (&str, &str)) -> Diagnostic {
        let from = |start: usize| excerpt(&self.typed[start..].iter().take(EXCERPT + 1).collect::<String>());
        let place = match at {
            0 => format!("in {}", from(0)),
            _ if self.text.len() <= EXCERPT => format!("at character {} of {}", at + 1, from(0)),
            _ => format!("at character {}: {}", at + 1, from(at)),
        };
        misread(format!("{cause} {place}"), hint)
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MOST_DEPTH {
            let hint = format!("a value may be nested {MOST_DEPTH} deep; write a deeper tree as its edges");
            return Err(self.fault(self.at, ("the nesting is too deep", &hint)));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    /// The items up to `close`, and whether commas parted them.
    fn list(&mut self, close: Option<char>) -> Result<(Vec<Value>, bool)> {
        let opened = self.at.saturating_sub(1);
        let (mut items, mut commas, mut spaces) = (Vec::new(), false, false);
        let mut numerals = Vec::new();
        self.skip_space();
        while self.rest().first().copied() != close {
            if self.rest().is_empty() {
                return Err(self.fault(opened, ("a bracket is never closed", QUOTE_IT)));
            }
            let began = self.at;
            items.push(self.expression(0)?);
            if numerals.len() + 1 == items.len() && self.text[began..self.at].iter().all(char::is_ascii_digit)
            {
                numerals.push(began..self.at);
            }
            let spaced = self.skip_space();
            match self.rest().first().copied() {
                Some(',') => {
                    commas = true;
                    self.at += 1;
                    self.skip_space();
                }
                next if next == close || next.is_none() => {}
                _ if spaced => spaces = true,
                _ => {
                    return Err(
                        self.fault(self.at, ("a comma is missing, or a bracket is astray,", QUOTE_IT))
                    );
                }
            }
            if commas && spaces {
                let fault = ("commas and spaces are mixed", "use one of them, and brackets for inner tuples");
                return Err(self.fault(self.at.min(self.text.len() - 1), fault));
            }
        }
        self.at += usize::from(close.is_some());
        // One numeral with a leading zero shows that its neighbours are rows of digits too.
        if numerals.len() == items.len() && items.iter().any(|item| matches!(item, Value::Str(_))) {
            if commas && numerals[0].len() < 3 && numerals[1..].iter().any(|span| span.len() == 3) {
                let fault = (
                    "a number has separators",
                    "leave them out, as in 1000000 or 10**6; put strings of digits in quotes",
                );
                return Err(self.fault(numerals[0].start, fault));
            }
            items = numerals.into_iter().map(|span| string(&self.text[span])).collect();
        }
        Ok((items, commas))
    }

    fn expression(&mut self, least_precedence: u8) -> Result<Value> {
        let mut value = self.operand()?;
        while let Some((operator, after)) =
            self.operator().filter(|(o, _)| o.precedence() >= least_precedence)
        {
            let at = std::mem::replace(&mut self.at, after);
            let binds_right = operator == Operator::Power;
            let right = self.deeper(|r| r.expression(operator.precedence() + u8::from(!binds_right)))?;
            value = self.apply(operator, &value, &right).map_err(|fault| self.fault(at, fault))?;
        }
        Ok(value)
    }

    /// The next operator and where its operand starts. In `1 -2` there is none.
    fn operator(&self) -> Option<(Operator, usize)> {
        let space = |from: usize| self.text[from..].iter().take_while(|c| c.is_whitespace()).count();
        let before = space(self.at);
        let (operator, length) = Operator::starting(&self.rest()[before..])?;
        let end = self.at + before + length;
        let operand = end + space(end);
        let spaced =
            operand > end && self.text.get(operand).is_some_and(|c| c.is_ascii_digit() || "([".contains(*c));
        (before == 0 || spaced).then_some((operator, operand))
    }

    fn apply(
        &mut self,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> std::result::Result<Value, Fault> {
        let mut build = |amount: u64| {
            self.built = self.built.saturating_add(amount);
            let fault =
                ("the value is too large", "operators may build up to 20,000,000 items; a file holds more");
            if self.built > MOST_BUILT { Err(fault) } else { Ok(()) }
        };
        match (operator, left, right) {
            (Operator::Multiply, Value::Tuple(items), &Value::Int(times @ 0..)) => {
                build((size(left) - 1).max(1).saturating_mul(times as u64))?;
                Ok(Value::tuple(items.iter().cycle().take(items.len() * times as usize).cloned()))
            }
            (Operator::Multiply, Value::Str(text), &Value::Int(times @ 0..)) => {
                build((text.len() as u64).saturating_mul(times as u64))?;
                Ok(text.repeat(times as usize).as_str().into())
            }
            (Operator::Add, Value::Tuple(a), Value::Tuple(b)) => {
                build((a.len() + b.len()) as u64)?;
                Ok(Value::tuple(a.iter().chain(b.iter()).cloned()))
            }
            (Operator::Add, Value::Str(a), Value::Str(b)) => {
                build((a.len() + b.len()) as u64)?;
                Ok(format!("{a}{b}").as_str().into())
            }
            _ => {
                let operands = integer(left).zip(integer(right));
                let (a, b) = operands.ok_or(("the operator does not fit its operands", QUOTE_IT))?;
                let value = operator.apply(a, b)?.into();
                build(size(&value) - 1).map(|()| value)
            }
        }
    }

    fn operand(&mut self) -> Result<Value> {
        let began = self.at;
        let word = self.word();
        if word.is_empty() {
            return self.enclosed();
        }
        if self.is_arithmetic(word)? {
            if let sign @ ('-' | '+') = word[0] {
                self.at += 1;
                let value = self.deeper(|r| r.expression(Operator::Power.precedence()))?;
                let sign = if sign == '-' { Operator::Subtract } else { Operator::Add };
                return self.apply(sign, &Value::Int(0), &value).map_err(|fault| self.fault(began, fault));
            }
            let length = numeral_length(word).unwrap_or(word.len());
            self.at += length;
            return numeral(&word[..length]).map_err(|fault| self.fault(began, fault));
        }
        self.at += word.len();
        let called = self.rest().first() == Some(&'(');
        Ok(match word.iter().collect::<String>().as_str() {
            "None" => Value::None,
            "True" => true.into(),
            "False" => false.into(),
            "set" | "frozenset" if called => {
                let fault = ("a set is made from a tuple or a set", "write {1, 2, 3}");
                let items = self.enclosed()?;
                Value::set(items.items().ok_or_else(|| self.fault(began, fault))?.iter().cloned())
            }
            _ if called => return Err(self.fault(began, ("a function is called", "write the value out"))),
            _ => string(&self.typed[began..self.at]),
        })
    }

    /// Whether `word` is numerals and operators, and so no string. It refuses those that could be either.
    fn is_arithmetic(&self, word: &[char]) -> Result<bool> {
        let continued = self.at > 0 && !ends_word(self.text[self.at - 1]);
        if continued {
            return Ok(numeral_length(word.strip_prefix(&['-']).unwrap_or(word)).is_some());
        }
        let mut rest = if let ['-' | '+', rest @ ..] = word { rest } else { word };
        let (mut sums, mut products) = (false, false);
        while let Some(length) = numeral_length(rest) {
            products |= rest[..length].iter().any(|c| !c.is_ascii_digit());
            rest = &rest[length..];
            let fault = match (rest, Operator::starting(rest)) {
                ([], _) if sums && !products => {
                    ("a sum or a range stands for a value", "write the number out")
                }
                ([], _) => return Ok(true),
                (['^', '0'..='9', ..], _) => ("`^` is not a power in Python", "write 10**9 or 1e9"),
                ([';', '0'..='9' | '-', ..], _) => {
                    ("semicolons part the numbers", "use commas or spaces; quote a string: \"'1;2'\"")
                }
                (['.', '.', after @ ..], _) if numeral_length(after) == Some(after.len()) => {
                    ("a range stands for a value", "`grundy table` takes ranges; quote a string: \"'1..1'\"")
                }
                (_, Some((operator, length))) => {
                    let additive = operator.precedence() == Operator::Add.precedence();
                    (sums, products) = (sums || additive, products || !additive);
                    rest = &rest[length..];
                    rest = rest.strip_prefix(&['-']).filter(|_| !additive).unwrap_or(rest);
                    continue;
                }
                _ => return Ok(false),
            };
            return Err(self.fault(self.at, fault));
        }
        Ok(rest.is_empty() && self.text.get(self.at + word.len()) == Some(&'('))
    }

    /// A value in brackets or quotes.
    fn enclosed(&mut self) -> Result<Value> {
        let close = match self.rest().first() {
            Some('(') => ')',
            Some('[') => ']',
            Some('{') => '}',
            Some('\'' | '"') => return self.quoted(),
            _ => return Err(self.fault(self.at.min(self.text.len() - 1), ("a value is missing", QUOTE_IT))),
        };
        self.at += 1;
        let (mut items, commas) = self.deeper(|reader| reader.list(Some(close)))?;
        Ok(match close {
            ')' if items.len() == 1 && !commas => items.remove(0),
            '}' => Value::set(items),
            _ => Value::tuple(items),
        })
    }

    fn quoted(&mut self) -> Result<Value> {
        let began = self.at;
        // Inside ASCII quotes, the typographic ones are letters.
        let marks = if self.typed[began].is_ascii() { self.typed } else { self.text };
        let mut text = String::new();
        self.at += 1;
        loop {
            let unclosed =
                || self.fault(began, ("a quote is never closed", "end the string with the same quote"));
            let c = *self.typed.get(self.at).ok_or_else(unclosed)?;
            self.at += 1;
            match c {
                _ if marks[self.at - 1] == marks[began] => return Ok(text.as_str().into()),
                '\\' => text.push(self.escape()?),
                _ => text.push(c),
            }
        }
    }

    /// The character that a backslash stands for, with what follows it.
    fn escape(&mut self) -> Result<char> {
        let (digits, letter) = match self.typed.get(self.at) {
            Some('n') => (0, Some('\n')),
            Some('r') => (0, Some('\r')),
            Some('t') => (0, Some('\t')),
            Some(&c @ ('\\' | '\'' | '"')) => (0, Some(c)),
            Some('x') => (2, None),
            Some('u') => (4, None),
            Some('U') => (8, None),
            _ => (0, None),
        };
        let coded = || {
            let code: String = self.typed.get(self.at + 1..self.at + 1 + digits)?.iter().collect();
            char::from_u32(u32::from_str_radix(&code, 16).ok()?)
        };
        let unknown = || self.fault(self.at - 1, ("an escape is unknown", "write a backslash twice"));
        let c = letter.or_else(coded).ok_or_else(unknown)?;
        self.at += 1 + digits;
        Ok(c)
    }
}

fn string(letters: &[char]) -> Value {
    letters.iter().collect::<String>().as_str().into()
}
