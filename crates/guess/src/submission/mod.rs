//! Whole programs for a judge: they read its input, call a formula, and print its words.
//!
//! A [`Layout`] and a [`Reply`] are worked out from samples of what the judge gives and wants.

mod caveats;
mod cpp;
mod excerpt;
mod layout;
mod python;
mod reply;

use grundy_core::Diagnostic;

pub use self::excerpt::{excerpt, excerpt_importing};
pub use self::layout::{Games, Layout};
pub use self::reply::Reply;
use crate::Formula;
use crate::formula::{Purpose, complete_cpp, complete_python};

/// A language that judges take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C++17, for GCC or Clang.
    Cpp,
    /// Python 3.10 or later.
    Python,
}

impl Formula {
    /// A program that answers the judge by this formula. `features` is the [`excerpt`] of the rules that defines
    /// those, for a formula that uses them.
    pub fn solution(
        &self,
        language: Language,
        layout: &Layout,
        reply: &Reply,
        features: &str,
    ) -> Result<String, Diagnostic> {
        reply.require(self.target)?;
        let mark = if language == Language::Cpp { "//" } else { "#" };
        // A backslash at the end of a comment would take the next line into it.
        let comment = |line: String| format!("{mark} {}\n", line.trim_end_matches('\\'));
        let comments: String =
            [self.words()].into_iter().chain(self.caveats(language)).map(comment).collect();
        let program = match language {
            Language::Cpp if !self.features.is_empty() => {
                return Err(Diagnostic::new("the formula uses the rule file's `features`, which are Python")
                    .with_hint("ask for solution-python, or write the features in C++ for --emit cpp"));
            }
            Language::Cpp => {
                let code =
                    format!("{}\n\n{}", self.cpp_functions("Int"), cpp::main(layout, reply, self.target));
                complete_cpp(&code, Purpose::Submitting)
            }
            Language::Python => {
                let features = if self.features.is_empty() { "" } else { features };
                let taken = if features.is_empty() { &[][..] } else { &self.taken };
                let code = complete_python(&self.python_functions(), taken, Purpose::Submitting);
                python::program(&format!("{features}{code}"), layout, reply, self.target, self.nests_deeply())
            }
        };
        Ok(comments + &program)
    }
}

impl Layout {
    /// A Python program that answers the judge by the `claim` that `code` defines, which gives a `target`.
    pub fn solution(&self, code: &str, target: crate::Target, reply: &Reply) -> Result<String, Diagnostic> {
        reply.require(target)?;
        Ok(python::program(code, self, reply, target, true))
    }
}
