//! Editorials, plots and play.
//!
//! [`explain`] asks a [`Study`](grundy_core::Study) about one input and writes a [`Document`], which can
//! become HTML, Markdown, LaTeX or plain text. Its pictures, and those of [`plot`], are [`Figure`]s, which
//! can become SVG, PNG or DOT. A [`Match`] is a game against perfect play.
//!
//! Users' text stays text in every format, and nothing here writes a file.

/// A phrase in a language, with its slots filled.
macro_rules! say {
    ($language:expr, $phrase:expr $(, $argument:expr)* $(,)?) => {
        $crate::Text::from_markup($language.word($phrase), &[$($crate::Text::from($argument)),*])
    };
}

mod analyst;
mod board;
mod book;
mod classic;
mod contest;
mod document;
mod editorial;
mod figure;
mod mathematics;
mod narrator;
mod phrases;
mod play;
pub mod plot;
mod tex;
mod text;

pub use analyst::Setting;
pub use board::Gesture;
pub use book::book;
pub use document::Document;
pub use editorial::{ClaimCheck, Counterexample, Inclusion, Problem, ProvedAnswer, Tells, Theorem, explain};
pub use figure::Figure;
#[cfg(feature = "png")]
pub use figure::MissingFont;
pub use narrator::{Plain, destination};
pub use phrases::Language;
pub use play::Match;
pub use tex::escape as escape_tex;
pub use text::Text;
