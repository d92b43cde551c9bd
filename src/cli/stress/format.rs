//! What a contest solution reads, and what it should print.

use clap::ValueEnum;

use crate::cli::Failure;
use crate::{Position, Rules, Side, Study, Value};

/// What solutions print for a loss, a draw and a win, where the rules do not say.
const USUAL_WORDS: [&[&str]; 3] =
    [&["Second", "Lose", "No", "Bob", "0"], &["Draw", "Tie"], &["First", "Win", "Yes", "Alice", "1"]];

/// How a judge frames many games in one input.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Many {
    /// Their number comes first
    Count,
    /// They run to the end of the input
    Eof,
    /// A line of zeros follows them
    Zeros,
}

/// One input, ready to be put to the program.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) input: Value,
    /// Whole lines, without the frame.
    text: String,
    /// The line that ends the input, under [`Many::Zeros`].
    last_line: String,
    /// The right verdict, in each spelling that counts.
    pub(super) verdicts: Vec<String>,
}

pub(super) struct Format {
    /// For a win, a loss and perhaps a draw.
    verdicts: Option<Vec<String>>,
    many: Option<Many>,
}

impl Format {
    pub(super) fn new(rules: &mut Rules, verdicts: &[String], many: Option<Many>) -> Result<Self, Failure> {
        let verdicts: Vec<String> =
            verdicts.iter().flat_map(|words| words.split('，')).map(String::from).collect();
        let verdicts = match verdicts.len() {
            0 => rules.file().verdicts().map(<[String]>::to_vec),
            2 | 3 => Some(verdicts),
            _ => {
                return Err(Failure::hinted(
                    "--verdicts takes two or three words",
                    "write --verdicts Alice,Bob",
                ));
            }
        };
        Ok(Self { verdicts, many })
    }

    /// Solves an input, and writes it out.
    pub(super) fn game(&self, rules: &mut Rules, input: Value, start: &Position) -> Result<Game, Failure> {
        let score = rules.kind().scoring.then(|| rules.score(start, Side::Left)).transpose()?;
        let outcome = rules.outcome(start, Side::Left)?;
        let verdicts = match (&self.verdicts, score) {
            (Some(words), _) => vec![words.get([1, 2, 0][outcome as usize]).cloned().ok_or_else(|| {
                Failure::hinted(
                    format!("{input} is a draw, which has no verdict"),
                    "add a third word to VERDICTS",
                )
            })?],
            (None, Some(score)) => vec![score.to_string()],
            (None, None) => USUAL_WORDS[outcome as usize].iter().map(|&word| word.into()).collect(),
        };
        let given = rules.file().has_judge_input().then(|| rules.file().judge_input(&input)).transpose()?;
        let (mut text, last_line) = match given {
            Some(text) => self.unframed(text, &input)?,
            None => {
                let text = layout(input.arguments(rules.parameters().len()));
                let zeros =
                    text.lines().next().unwrap_or_default().split(' ').map(|_| "0").collect::<Vec<_>>();
                (text, zeros.join(" ") + "\n")
            }
        };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(Game { input, text, last_line, verdicts })
    }

    /// Takes the frame off the judge's input for one game.
    fn unframed(&self, text: String, input: &Value) -> Result<(String, String), Failure> {
        let misfit = |flag: &str, line: &str| {
            let cause = format!("--many {flag} needs judge_input to {line}, and for {input} it does not");
            Failure::hinted(cause, "judge_input gives the whole of an input that holds one game")
        };
        match self.many {
            None | Some(Many::Eof) => Ok((text, String::new())),
            Some(Many::Count) => match text.trim_start().split_once('\n') {
                Some((count, game)) if count.trim() == "1" => Ok((game.into(), String::new())),
                _ => Err(misfit("count", "start with the line `1`")),
            },
            Some(Many::Zeros) => match text.trim_end().rsplit_once('\n') {
                Some((game, last)) if last.split_whitespace().all(|word| word == "0" || word == "-1") => {
                    Ok((game.into(), format!("{last}\n")))
                }
                _ => Err(misfit("zeros", "end with a line of zeros")),
            },
        }
    }

    /// Whether `output` starts with a word that could be a verdict, had we been told of it.
    pub(super) fn is_unknown_verdict(&self, output: &str) -> bool {
        let is_usual = |word: &str| USUAL_WORDS.concat().iter().any(|usual| usual.eq_ignore_ascii_case(word));
        let word = output.split_whitespace().next().filter(|word| word.starts_with(char::is_alphabetic));
        self.verdicts.is_none() && word.is_some_and(|word| !is_usual(word))
    }

    /// The program's standard input.
    pub(super) fn text(&self, games: &[Game]) -> String {
        let text: String = games.iter().map(|game| game.text.as_str()).collect();
        match (self.many, games) {
            (Some(Many::Count), _) => format!("{}\n{text}", games.len()),
            (Some(Many::Zeros), [first, ..]) => text + &first.last_line,
            _ => text,
        }
    }

    /// Whether `output` is the right verdicts and nothing else. As with a judge, spacing is free.
    pub(super) fn accepts(&self, games: &[Game], output: &str) -> bool {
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
