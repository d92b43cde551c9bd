//! A judge's input as a stream of numbers, read a chunk at a time.

mod digits;

use std::io::{self, Read};

use grundy_core::{Limits, Stop};

use self::digits::{BLOCK, MARGIN};
use crate::input::excerpt;

/// A chunk and its numbers stay in the cache, and touch few fresh pages.
const CHUNK: usize = 32 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Why a game of a judge's input has no verdict.
#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// The input is not in the judge's format, or breaks the game's rules.
    #[error("line {line}: {cause}")]
    Input {
        /// The line at fault, counted from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The input could not be read.
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    /// A verdict could not be written.
    #[error("cannot write a verdict: {0}")]
    Write(io::Error),
}

pub struct Reader<'a> {
    source: &'a mut dyn Read,
    pub limits: &'a Limits,
    /// A margin of spaces, the chunk, the start of the token after it, and room for a last block.
    text: Vec<u8>,
    /// Where the chunk ends in `text`, and where the bytes after it end.
    end: usize,
    filled: usize,
    begun: bool,
    exhausted: bool,
    /// The lines of the chunk's first and last bytes, and of the last number before it.
    first_line: u64,
    last_line: u64,
    earlier_line: u64,
    /// The chunk has `found` numbers, of which `taken` are handed out.
    numbers: Vec<u64>,
    found: usize,
    taken: usize,
    /// What is wrong with the token after those numbers. It is told only when that token is reached.
    flaw: Option<String>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a mut dyn Read, limits: &'a Limits) -> Self {
        let mut text = vec![0; MARGIN + CHUNK + BLOCK];
        text[..MARGIN].fill(b' ');
        Self {
            source,
            limits,
            text,
            end: MARGIN,
            filled: MARGIN,
            begun: false,
            exhausted: false,
            first_line: 1,
            last_line: 1,
            earlier_line: 1,
            numbers: vec![0; (CHUNK + BLOCK) / 2],
            found: 0,
            taken: 0,
            flaw: None,
        }
    }

    /// The next number, which is `what`.
    pub fn number(&mut self, what: &str) -> Result<u64, JudgeError> {
        let number = self.run(1)?.first().copied();
        number.ok_or_else(|| self.fault(format!("the input ends before {what}")))
    }

    /// Folds the next `count` numbers, which are `what`.
    pub fn fold<T>(
        &mut self,
        count: impl Into<u128>,
        what: &str,
        mut state: T,
        mut step: impl FnMut(T, u64) -> T,
    ) -> Result<T, JudgeError> {
        let count = count.into();
        let mut read = 0;
        while read < count {
            let run = self.run(usize::try_from(count - read).unwrap_or(usize::MAX))?;
            if run.is_empty() {
                return Err(self.fault(format!("the input ends after {read} of {count} {what}")));
            }
            read += run.len() as u128;
            state = run.iter().copied().fold(state, &mut step);
        }
        Ok(state)
    }

    /// Fails unless the input is used up.
    pub fn finish(&mut self) -> Result<(), JudgeError> {
        match self.run(1)?.first().copied() {
            Some(extra) => Err(self.fault(format!("{extra} is left over after the last game"))),
            None => Ok(()),
        }
    }

    /// An error at the last number handed out.
    pub fn fault(&self, cause: String) -> JudgeError {
        let line = self.taken.checked_sub(1).map_or(self.earlier_line, |token| self.line_of(token));
        JudgeError::Input { line, cause }
    }

    fn line_of(&self, token: usize) -> u64 {
        let lines = self.text[MARGIN..self.end].split(|&byte| byte == b'\n');
        let mut lines_of_tokens = lines.zip(0..).flat_map(|(line, i)| tokens(line).map(move |_| i));
        self.first_line + lines_of_tokens.nth(token).unwrap_or(0)
    }

    /// Up to `most` numbers; none only at the end of the input.
    fn run(&mut self, most: usize) -> Result<&[u64], JudgeError> {
        while self.taken == self.found {
            if let Some(cause) = self.flaw.take() {
                return Err(JudgeError::Input { line: self.line_of(self.found), cause });
            }
            if self.exhausted {
                break;
            }
            self.drop_chunk();
            self.read_chunk()?;
            self.parse_chunk();
        }
        let run = self.taken..self.found.min(self.taken.saturating_add(most));
        self.taken = run.end;
        Ok(&self.numbers[run])
    }

    fn drop_chunk(&mut self) {
        if self.found > 0 {
            let chunk = &self.text[..self.end];
            self.earlier_line = self.last_line - newlines(&chunk[chunk.trim_ascii_end().len()..]);
        }
        self.first_line = self.last_line;
        self.text.copy_within(self.end..self.filled, MARGIN);
        self.filled -= self.end - MARGIN;
        (self.end, self.found, self.taken) = (MARGIN, 0, 0);
    }

    /// Reads until the text holds a space, and ends the chunk after the last one.
    fn read_chunk(&mut self) -> Result<(), JudgeError> {
        while self.end == MARGIN {
            self.limits.check()?;
            if self.filled == MARGIN + CHUNK {
                let cause = format!("{CHUNK} bytes in a row without a space are not a number");
                return Err(JudgeError::Input { line: self.first_line, cause });
            }
            let mut read = match self.source.read(&mut self.text[self.filled..MARGIN + CHUNK]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map_err(JudgeError::Read)?,
            };
            if read == 0 {
                (self.exhausted, self.text[self.filled], read) = (true, b' ', 1);
            }
            if let Some(space) = self.text[self.filled..][..read].iter().rposition(u8::is_ascii_whitespace) {
                self.end = self.filled + space + 1;
            }
            self.filled += read;
        }
        let first = !std::mem::replace(&mut self.begun, true);
        if first && self.text[MARGIN..self.end].starts_with(BYTE_ORDER_MARK) {
            self.text[MARGIN..][..BYTE_ORDER_MARK.len()].fill(b' ');
        }
        Ok(())
    }

    fn parse_chunk(&mut self) {
        if let Some(parsed) = digits::parse(&self.text, self.end, &mut self.numbers) {
            self.found = parsed.numbers;
            self.last_line += parsed.newlines;
            return;
        }
        let chunk = &self.text[MARGIN..self.end];
        self.last_line += newlines(chunk);
        for token in tokens(chunk) {
            match parse_token(token) {
                Ok(number) => self.numbers[self.found] = number,
                Err(flaw) => return self.flaw = Some(flaw),
            }
            self.found += 1;
        }
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn newlines(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u64
}

fn parse_token(token: &[u8]) -> Result<u64, String> {
    let token = str::from_utf8(token).map_err(|_| "the input is not UTF-8 text".to_owned())?;
    token.parse().map_err(|_| {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let cause = if is_digits(token) {
            "is too large: numbers must be below 2^64"
        } else if token.strip_prefix('-').is_some_and(is_digits) {
            "has a minus sign: numbers cannot be negative"
        } else {
            "is not a number: write plain digits, with spaces between numbers"
        };
        format!("`{}` {cause}", excerpt(token).escape_debug())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out its text in pieces of random lengths, as a pipe does.
    struct Pipe<'a>(&'a [u8], fastrand::Rng);

    impl Read for Pipe<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let longest = 1 << self.1.u32(..18);
            let piece = self.1.usize(1..=longest).min(buffer.len());
            self.0.read(&mut buffer[..piece])
        }
    }

    #[test]
    fn numbers_and_lines_survive_any_spacing_and_chunking() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..200 {
            let mut text = ["", "\u{feff}", "\n \n"][round % 3].to_owned();
            let shift = rng.u32(..64);
            let mut numbers = Vec::new();
            for _ in 0..rng.usize(1..if round < 10 { 30_000 } else { 300 }) {
                let (number, width) = (rng.u64(..) >> rng.u32(shift..64), rng.usize(..=round % 40));
                text += rng.choice([" ", " ", "\n", "\r\n", "\t", " \n\n"]).unwrap();
                text += &format!("{number:0width$}");
                numbers.push(number);
            }
            let line = newlines(text.as_bytes()) + 1;
            let (ending, fault) = match round % 4 {
                0 => ("", format!("line {line}: the input ends before more")),
                1 => ("\n\n\n", format!("line {line}: the input ends before more")),
                2 => ("\n7x 1", format!("line {}: `7x` is not a number", line + 1)),
                _ => (" 18446744073709551616\n", format!("line {line}: `18446744073709551616` is too large")),
            };
            text += ending;

            let (mut pipe, limits) = (Pipe(text.as_bytes(), rng.fork()), Limits::default());
            let mut reader = Reader::new(&mut pipe, &limits);
            let mut read = Vec::new();
            reader.fold(numbers.len() as u64, "numbers", (), |(), number| read.push(number)).unwrap();
            assert_eq!(read, numbers);
            let error = reader.number("more").unwrap_err().to_string();
            assert!(error.starts_with(&fault), "{error} is not {fault}");
        }
    }
}
