//! `grundy guess`.

use std::io::Write;

use clap::builder::styling::Style;
use grundy_guess::{Formula, Guess, Status as Trust};

use super::flags::{Budget, GameArgs, InputsArgs};
use super::words::{assigned, counted, grouped};
use super::{Exit, Session, Status};
use crate::guess::Reported;
use crate::{Json, Study, Value, Workbench};

/// How many exceptions are spelled out.
const SHOWN: usize = 5;

const EXAMPLES: &str = "\
With no inputs named, it grows the file's cases, or else ranges over natural numbers.
It takes 10 seconds at most, or --seconds. It never reads the file's claim.

Examples:
  grundy guess thanos-nim
  grundy guess rules.py --emit python >> rules.py
  grundy guess rules.py n=1..200 k=2..9 --emit cpp";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Cpp,
    Latex,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print only the formula, in this language; the evidence goes to standard error
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "json")]
    emit: Option<Language>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    inputs: InputsArgs,
    #[command(flatten)]
    budget: Budget,
}

pub(super) fn run(args: Args, session: &mut Session) -> Exit {
    let mut bench = Workbench::open(args.game.open()?, session.begin(&args.budget, "positions"))?;
    let inputs = args.inputs.read(&mut bench.rules)?;
    let guess = bench.guess(inputs.as_ref())?;
    let names = bench.rules.parameters();
    let found = guess.status >= Trust::Tested;
    let (headline, details) = (headline(&guess), details(&guess, names).join("\n"));
    match (args.emit, &guess.formula) {
        _ if args.json => writeln!(session.out, "{}", Reported(&guess, names.len()).json())?,
        (Some(language), formula) => {
            session.note(format_args!("{headline}\n{details}"));
            // What is emitted gets pasted into files, so a formula with exceptions is not.
            if let Some(formula) = formula.as_ref().filter(|_| found) {
                let gap = if is_appending() { "\n\n" } else { "" };
                writeln!(session.out, "{gap}{}", emit(formula, language).trim_end())?;
            }
        }
        (None, formula) => {
            let code = formula.as_ref().map(|formula| formula.python() + "\n").unwrap_or_default();
            let headline = session.paint(Style::new().bold(), headline);
            writeln!(session.out, "{code}{headline}\n{details}")?;
        }
    }
    Ok(if found { Status::Done } else { Status::Refuted })
}

/// Whether the output goes after what a file holds, whose last line may have no end.
fn is_appending() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn emit(formula: &Formula, language: Language) -> String {
    match language {
        Language::Python => formula.python(),
        Language::Cpp => formula.cpp(),
        Language::Latex => formula.latex(),
    }
}

fn headline(guess: &Guess) -> String {
    let Some(formula) = &guess.formula else { return "No formula found.".into() };
    let target = formula.target().name();
    match (guess.status, guess.exceptions.len()) {
        (Trust::Proved, _) => format!("Proved: a formula for the {target}."),
        (Trust::Tested, _) => format!("Tested, not proved: a formula for the {target}."),
        (_, 0) => format!("Partial: a formula for the {target}, with too few larger inputs to test it on."),
        (_, count) => {
            format!("Partial: a formula for the {target}, with {}.", counted(count as u64, "exception"))
        }
    }
}

fn details(guess: &Guess, names: &[String]) -> Vec<String> {
    let show = |input: &Value| assigned(names, input.arguments(names.len()));
    let (fitted, unseen) = (counted(guess.fitted as u64, "input"), grouped(guess.unseen as u64));
    let mut lines = match (guess.status, &guess.largest) {
        (Trust::Proved, _) => Vec::new(),
        (Trust::None, _) => vec![format!("It looked at {fitted}.")],
        (_, None) => vec![format!("Fitted on {fitted}.")],
        (_, Some(largest)) => {
            vec![format!("Fitted on {fitted}, then right on {unseen} larger ones, up to {}.", show(largest))]
        }
    };
    if let Some(formula) = &guess.formula {
        for exception in guess.exceptions.iter().take(SHOWN) {
            let truth = formula.target().show(exception.truth);
            lines.push(format!("  at {} it should give {truth}", show(&exception.input)));
        }
    }
    if guess.exceptions.len() > SHOWN {
        lines.push("  ... (--json lists them all)".into());
    }
    if !guess.exceptions.is_empty() && guess.exceptions.iter().all(|exception| exception.probe) {
        lines.push(
            "It holds on all the listed inputs. The exceptions lie beyond them, and may not be valid.".into(),
        );
    }
    [lines, guess.notes.clone()].concat()
}
