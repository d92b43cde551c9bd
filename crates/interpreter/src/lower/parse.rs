//! Runs the parser, on text that is small and shallow enough for it.

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::{Mod, ModModule, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, lexer, parse_unchecked};

use super::span;
use crate::ir::{MAX_DEPTH, Span};
use crate::{Error, Result, Source};

/// The most open brackets and blocks, as in CPython.
const MAX_BRACKETS: usize = 200;
const MAX_BLOCKS: usize = 100;
/// The most operators and keywords that can enclose a token. Lowering applies the exact limit.
const MAX_OPERATORS: usize = 4000;

pub fn module(text: &str) -> Result<ModModule> {
    if text.len() > Source::MAX_BYTES {
        let error = Error::new(format!("the file is larger than {} MB", Source::MAX_BYTES >> 20));
        return Err(error.hint("a rule file is a short program; compute large tables in it"));
    }
    if text.contains('\0') {
        return Err(Error::new("the file is not text: it holds a zero byte")
            .hint("a rule file is Python source, saved as UTF-8"));
    }
    if is_too_deep(text) {
        return Err(too_deep().at(first_too_deep(text)));
    }
    let parsed =
        parse_unchecked(text, ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY311));
    if let Some(error) = parsed.errors().first() {
        let place = span(&error.location);
        return Err(match (hint_at(text, place), unclosed_bracket(parsed.tokens())) {
            (None, Some(bracket)) if bracket.start < place.start => {
                error!(SyntaxError, "this bracket is never closed").at(bracket)
            }
            (hint, _) => error!(SyntaxError, "{}", error.error).at(place).or_hint(hint),
        });
    }
    if let Some(error) = parsed.unsupported_syntax_errors().first() {
        return Err(error!(SyntaxError, "{error}")
            .at(span(&error.range))
            .hint("rule files are written in Python 3.11"));
    }
    match parsed.into_syntax() {
        Mod::Module(module) => Ok(module),
        Mod::Expression(_) => unreachable!("a module was asked for"),
    }
}

pub fn too_deep() -> Error {
    Error::new("the code is nested too deeply").hint(format!(
        "split it up: the limits are {MAX_BRACKETS} brackets, {MAX_BLOCKS} blocks, and {MAX_DEPTH} operators or `elif`s in a chain"
    ))
}

/// The last bracket that nothing closes. The parser notices it only further on.
fn unclosed_bracket(tokens: &[Token]) -> Option<Span> {
    let mut open = Vec::new();
    for token in tokens {
        match token.kind() {
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => open.push(span(token)),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

/// The likely cause of a syntax error, for those who type in Chinese or think in C++.
fn hint_at(text: &str, place: Span) -> Option<String> {
    let start = text.floor_char_boundary(place.start as usize);
    let found = text[start..].chars().next()?;
    let plain = match found {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(found as u32 - 0xfee0),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        _ => None,
    };
    let around = &text[text.floor_char_boundary(start.saturating_sub(1))..text.ceil_char_boundary(start + 2)];
    match plain {
        Some(plain) => Some(format!("write `{plain}` in place of the full-width `{found}`")),
        None if matches!(found, '\u{3000}' | '\u{a0}') => {
            Some("this is not an ordinary space: retype it".into())
        }
        None if around.contains("&&") || around.contains("||") => Some("Python writes `and` and `or`".into()),
        None => None,
    }
}

/// Whether the parser's tree could be deeper than the stack allows. The tokens alone bound its depth.
fn is_too_deep(text: &str) -> bool {
    /// What is pending inside one bracket. A comma ends the operators, but not a `lambda` or a `yield`.
    #[derive(Default)]
    struct Open {
        operators: usize,
        keywords: usize,
    }
    let (mut tokens, mut blocks, mut total) = (lexer::lex(text, Mode::Module), 0usize, 0);
    let (mut open, mut outer) = (Open::default(), Vec::new());
    while total <= MAX_OPERATORS && outer.len() <= MAX_BRACKETS && blocks <= MAX_BLOCKS {
        use TokenKind::*;
        match tokens.next_token() {
            EndOfFile => return false,
            Indent => blocks += 1,
            Dedent => blocks = blocks.saturating_sub(1),
            Lpar | Lsqb | Lbrace => outer.push(std::mem::take(&mut open)),
            Rpar | Rsqb | Rbrace => {
                total = total + 1 - open.operators - open.keywords;
                open = outer.pop().unwrap_or_default();
                open.operators += 1;
            }
            Newline => (open, outer, total) = (Open::default(), Vec::new(), 0),
            Comma | Semi => total -= std::mem::take(&mut open.operators),
            Name | Int | Float | String | True | False | None | Comment | NonLogicalNewline => {}
            token => {
                *if token.is_keyword() { &mut open.keywords } else { &mut open.operators } += 1;
                total += 1;
            }
        }
    }
    true
}

/// The lexer does not tell where it is, so this finds the shortest prefix that is too deep.
fn first_too_deep(text: &str) -> Span {
    let (mut fine, mut deep) = (0, text.len());
    while fine + 1 < deep {
        let middle = fine.midpoint(deep);
        *if is_too_deep(&text[..text.floor_char_boundary(middle)]) { &mut deep } else { &mut fine } = middle;
    }
    Span { start: fine as u32, end: deep as u32 }
}
