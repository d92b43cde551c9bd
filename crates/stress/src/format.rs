//! What a contest solution reads, and what it should print.

use grundy_core::{Diagnostic, Outcome, Position, Result, Side, Study, Value};

/// What solutions print for a win, a loss and a draw, where the rules do not say.
const USUAL_WORDS: [&[&str]; 3] =
    [&["First", "Win", "Yes", "Alice", "1"], &["Second", "Lose", "No", "Bob", "0"], &["Draw", "Tie"]];

/// How a judge frames many games in one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// Their number comes first.
    Count,
    /// They run to the end of the input.
    Eof,
    /// A line of zeros follows them.
    Zeros,
}

/// One input, ready to be put to the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The input's arguments, one for each parameter.
    pub arguments: Vec<Value>,
    /// The right verdict, in each spelling that counts.
    pub verdicts: Vec<String>,
    /// Whole lines, without the frame.
    text: String,
    /// The line that ends the input, under [`Frame::Zeros`].
    last_line: String,
}

impl Case {
    /// How many bytes the program reads for it.
    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }
}

/// How a judge writes games, and what it wants printed.
#[derive(Clone, Debug, Default)]
pub struct Format {
    /// The words for a win, a loss and perhaps a draw. Without them, any usual word will do, or the score.
    pub verdicts: Option<Vec<String>>,
    /// How many games go in one input, and their frame. Without it, each has a run of its own.
    pub many: Option<(usize, Frame)>,
}

impl Format {
    /// How many games go in one run.
    pub(crate) fn batch(&self) -> usize {
        self.many.map_or(1, |(games, _)| games.max(1))
    }

    fn frame(&self) -> Option<Frame> {
        self.many.map(|(_, frame)| frame)
    }

    /// Solves an input whose first position is `start`. `text` is the judge's whole input for this one game;
    /// without it, the game is laid out as most judges do.
    pub fn case(
        &self,
        study: &mut dyn Study,
        input: &Value,
        start: &Position,
        text: Option<String>,
    ) -> Result<Case> {
        let verdicts = self.verdicts_for(study, input, start)?;
        let arguments = input.arguments(study.parameters().len()).to_vec();
        let (mut text, last_line) = match text {
            Some(text) => self.unframed(text, input)?,
            None => {
                let text = layout(&arguments);
                let numbers = text.lines().next().unwrap_or_default().split(' ').count();
                (text, vec!["0"; numbers].join(" ") + "\n")
            }
        };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(Case { arguments, verdicts, text, last_line })
    }

    fn verdicts_for(&self, study: &mut dyn Study, input: &Value, start: &Position) -> Result<Vec<String>> {
        let score = study.kind().scoring.then(|| study.score(start, Side::Left)).transpose()?;
        let place = match study.outcome(start, Side::Left)? {
            Outcome::Win => 0,
            Outcome::Lose => 1,
            Outcome::Draw => 2,
        };
        match (&self.verdicts, score) {
            (Some(words), _) if let Some(word) = words.get(place) => Ok(vec![word.clone()]),
            (Some(_), _) => {
                let cause = format!("{input} is a draw, which has no verdict");
                Err(Diagnostic::new(cause).with_hint("add a third word to VERDICTS").into())
            }
            (None, Some(score)) => Ok(vec![score.to_string()]),
            (None, None) => Ok(USUAL_WORDS[place].iter().map(|&word| word.into()).collect()),
        }
    }

    /// Takes the frame off the judge's input for one game.
    fn unframed(&self, text: String, input: &Value) -> Result<(String, String), Diagnostic> {
        let misfit = |flag: &str, line: &str| {
            let cause = format!("--many {flag} needs judge_input to {line}, and for {input} it does not");
            Diagnostic::new(cause).with_hint("judge_input gives the whole of an input that holds one game")
        };
        match self.frame() {
            None | Some(Frame::Eof) => Ok((text, String::new())),
            Some(Frame::Count) => match text.trim_start().split_once('\n') {
                Some((count, game)) if count.trim() == "1" => Ok((game.into(), String::new())),
                _ => Err(misfit("count", "start with the line `1`")),
            },
            Some(Frame::Zeros) => match text.trim_end().rsplit_once('\n') {
                Some((game, last)) if last.split_whitespace().all(|word| word == "0" || word == "-1") => {
                    Ok((game.into(), format!("{last}\n")))
                }
                _ => Err(misfit("zeros", "end with a line of zeros")),
            },
        }
    }

    /// Whether `output` starts with a word that could be a verdict, had we been told of it.
    pub fn is_unknown_verdict(&self, output: &str) -> bool {
        let is_usual = |word: &str| USUAL_WORDS.concat().iter().any(|usual| usual.eq_ignore_ascii_case(word));
        let word = output.split_whitespace().next().filter(|word| word.starts_with(char::is_alphabetic));
        self.verdicts.is_none() && word.is_some_and(|word| !is_usual(word))
    }

    /// The program's standard input.
    pub(crate) fn text(&self, games: &[Case]) -> String {
        let text: String = games.iter().map(|game| game.text.as_str()).collect();
        match (self.frame(), games) {
            (Some(Frame::Count), _) => format!("{}\n{text}", games.len()),
            (Some(Frame::Zeros), [first, ..]) => text + &first.last_line,
            _ => text,
        }
    }

    /// Whether `output` is the right verdicts and nothing else. As with a judge, spacing is free.
    pub(crate) fn accepts(&self, games: &[Case], output: &str) -> bool {
        let mut printed = output.split_whitespace();
        let same =
            |a: &str, b: &str| if self.verdicts.is_some() { a == b } else { a.eq_ignore_ascii_case(b) };
        let right = games.iter().all(|game| {
            game.verdicts.iter().any(|verdict| {
                let mut rest = printed.clone();
                let fits =
                    verdict.split_whitespace().all(|word| rest.next().is_some_and(|next| same(word, next)));
                if fits {
                    printed = rest;
                }
                fits
            })
        });
        right && printed.next().is_none()
    }
}

/// The layout of most judges: a line of the numbers and the tuples' lengths, then each tuple or string.
fn layout(arguments: &[Value]) -> String {
    let (mut first, mut lines) = (Vec::new(), Vec::new());
    for argument in arguments {
        match (argument, argument.items()) {
            (Value::Str(text), _) => lines.push(text.to_string()),
            (_, Some(items)) => {
                first.push(items.len().to_string());
                if items.iter().any(|item| item.items().is_some() || matches!(item, Value::Str(_))) {
                    lines.extend(items.iter().map(words));
                } else {
                    lines.push(words(argument));
                }
            }
            _ => first.push(words(argument)),
        }
    }
    (!first.is_empty()).then(|| first.join(" ")).into_iter().chain(lines).map(|line| line + "\n").collect()
}

fn words(value: &Value) -> String {
    match (value, value.items()) {
        (_, Some(items)) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        (Value::Str(text), _) => text.to_string(),
        (Value::Bool(truth), _) => u8::from(*truth).to_string(),
        _ => value.to_string(),
    }
}
