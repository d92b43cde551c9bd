//! Tells apart the words of Python source, well enough to colour them.

use crate::figure::palette::{self, Colour};

const KEYWORDS: &str = "False None True and as assert break continue def del elif else except finally for from \
                        global if import in is lambda nonlocal not or pass raise return try while with yield";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Plain,
    Keyword,
    /// The name after `def`.
    Function,
    Number,
    String,
    Comment,
}

impl Token {
    pub(super) fn colour(self) -> Option<Colour> {
        match self {
            Self::Plain => None,
            Self::Keyword => Some(Colour(0x7030a8)),
            Self::Function => Some(Colour(0x0b5fa5)),
            Self::Number => Some(Colour(0xa63c06)),
            Self::String => Some(Colour(0x00745c)),
            Self::Comment => Some(palette::MUTED),
        }
    }
}

/// Each line as pieces that together are the line.
pub(super) fn highlight(lines: &[String]) -> Vec<Vec<(Token, &str)>> {
    let mut lexer = Lexer::default();
    lines.iter().map(|line| lexer.line(line)).collect()
}

#[derive(Default)]
struct Lexer {
    /// What ends the string that is open.
    quote: Option<&'static str>,
    after_def: bool,
}

impl Lexer {
    fn line<'a>(&mut self, line: &'a str) -> Vec<(Token, &'a str)> {
        let mut pieces = Vec::<(Token, &str)>::new();
        let mut at = 0;
        while at < line.len() {
            let (token, length) = self.token(&line[at..]);
            let merged = pieces.pop_if(|last| last.0 == token).map_or(0, |last| last.1.len());
            pieces.push((token, &line[at - merged..at + length]));
            at += length;
        }
        pieces
    }

    fn token(&mut self, rest: &str) -> (Token, usize) {
        let characters = |count| rest.chars().take(count).map(char::len_utf8).sum();
        if let Some(quote) = self.quote {
            self.quote.take_if(|quote| rest.starts_with(*quote));
            let inside = characters(if rest.starts_with('\\') { 2 } else { 1 });
            return (Token::String, if self.quote.is_some() { inside } else { quote.len() });
        }
        self.quote = [r#"""""#, "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
        let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let token = match self.quote {
            Some(quote) => return (Token::String, quote.len()),
            None if rest.starts_with('#') => return (Token::Comment, rest.len()),
            None if word.is_empty() => return (Token::Plain, characters(1)),
            None if self.after_def => Token::Function,
            None if word.starts_with(|c: char| c.is_ascii_digit()) => Token::Number,
            None if KEYWORDS.split(' ').any(|keyword| keyword == word) => Token::Keyword,
            None => Token::Plain,
        };
        self.after_def = word == "def";
        (token, word.len())
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn strings_hide_comments_and_span_lines() {
        let lines = ["def f(x): return '\\'#' # if", "\"\"\"局", "in\"\"\" in 0x1f"].map(str::to_owned);
        let coloured: Vec<_> =
            highlight(&lines).concat().into_iter().filter(|piece| piece.0 != Plain).collect();
        let expected = [
            (Keyword, "def"),
            (Function, "f"),
            (Keyword, "return"),
            (String, "'\\'#'"),
            (Comment, "# if"),
            (String, "\"\"\"局"),
            (String, "in\"\"\""),
            (Keyword, "in"),
            (Number, "0x1f"),
        ];
        assert_eq!(coloured, expected);
    }
}
