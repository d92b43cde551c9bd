//! Reads a game's inputs, and ranges of them, as people type them.
//!
//! ```
//! use grundy_inputs::{Parameter, Ranges, read_input};
//!
//! let parameters = [Parameter::new("piles", "tuple[int, ...]"), Parameter::new("k", "")];
//! assert_eq!(read_input(&["3,1,4", "10**3"], &parameters)?.to_string(), "((3, 1, 4), 1000)");
//! assert_eq!(Ranges::read(&["piles=1..5", "piles.len=2", "k=1..3"], &parameters)?.count(), 75);
//! # Ok::<(), grundy_inputs::Misread>(())
//! ```

mod arguments;
mod domain;
mod literal;
mod number;
mod parameter;
mod ranges;

pub use arguments::read_input;
pub use literal::read_value;
pub use parameter::Parameter;
pub use ranges::Ranges;

/// Why some text is no input, and how to write it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}\nhint: {hint}")]
pub struct Misread {
    /// What is wrong, and where.
    pub cause: String,
    /// What to write instead.
    pub hint: String,
}

impl Misread {
    fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: hint.into() }
    }
}

impl From<Misread> for grundy_core::Error {
    fn from(misread: Misread) -> Self {
        grundy_core::Diagnostic::new(misread.cause).with_hint(misread.hint).into()
    }
}

type Result<T> = std::result::Result<T, Misread>;

/// The start of a user's text, fit for a message.
fn excerpt(text: &str) -> String {
    let mut shown: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(40).is_some() {
        shown.push('…');
    }
    format!("`{shown}`")
}

/// The ASCII character that a Chinese keyboard or a word processor has replaced.
fn plain(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '−' | '–' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '\u{FEFF}' | '\u{200B}' => ' ',
        _ => c,
    }
}
