//! `grundy stress`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::styling::Style;
use serde::Serializer;

use super::flags::{Budget, GameArgs, InputsArgs, how_to_name, seconds};
use super::words::{assigned, counted};
use super::{Exit, Failure, Session, Status, files, signals};
use crate::json::{Form, Object, Written};
use crate::stress::{Ending, Fault, Format, Frame, Orphans, Program, Stressed};
use crate::{Json, Study, Workbench};

const EXAMPLES: &str = "\
Without judge_input, a program reads the numbers on one line, with each tuple's length among them,
and then each tuple. Without VERDICTS it may print First or Second, Win or Lose, Yes or No,
Alice or Bob, 1 or 0; in a scoring game, the score.

Examples:
  grundy stress thanos-nim --size 4 -- ./solution
  grundy stress rules.py n=1..500 -- python3 solution.py
  grundy stress xor-duel --size 4 --many count -- ./solution";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Where to save a failing input [default: counterexample.txt, numbered if that is taken]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The seconds that one run may take
    #[arg(long, value_name = "S", default_value = "2", value_parser = seconds, help_heading = "Judge")]
    time_limit: Duration,
    /// The words for a win, a loss and perhaps a draw of the first player, in place of VERDICTS
    #[arg(long, value_name = "WIN,LOSE", value_delimiter = ',', help_heading = "Judge")]
    verdicts: Vec<String>,
    /// Put many games in one input, framed like this
    #[arg(long, value_enum, value_name = "FRAME", help_heading = "Judge")]
    many: Option<Many>,
    /// How many games --many puts in one input
    #[arg(long, value_name = "N", default_value_t = 10, requires = "many", help_heading = "Judge")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    batch: u32,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    inputs: InputsArgs,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Many {
    /// Their number comes first
    Count,
    /// They run to the end of the input
    Eof,
    /// A line of zeros follows them
    Zeros,
}

impl Args {
    fn format(&self) -> Result<Format, Failure> {
        let verdicts: Vec<String> =
            self.verdicts.iter().flat_map(|words| words.split('，')).map(String::from).collect();
        if !matches!(verdicts.len(), 0 | 2 | 3) {
            return Err(Failure::hinted("--verdicts takes two or three words", "write --verdicts Alice,Bob"));
        }
        let frame = self.many.map(|many| match many {
            Many::Count => Frame::Count,
            Many::Eof => Frame::Eof,
            Many::Zeros => Frame::Zeros,
        });
        let verdicts = (!verdicts.is_empty()).then_some(verdicts);
        Ok(Format { verdicts, many: frame.map(|frame| (self.batch as usize, frame)) })
    }
}

pub(super) fn run(args: Args, session: &mut Session) -> Exit {
    let mut bench = Workbench::open(args.game.open()?, session.begin(&args.budget, "positions"))?;
    let Some(inputs) = args.inputs.read(&mut bench.rules)? else {
        return Err(Failure::hinted("a stress test needs inputs", how_to_name(&bench.rules)));
    };
    let format = args.format()?;
    // A signal to us does not reach the program's process groups, so we must outlive it and end them.
    signals::interrupt_on_termination(&bench.limits);
    let program =
        Program::new(&args.command[0], &args.command[1..], args.time_limit).with_orphans(Orphans::adopt());
    let Stressed { passed, fault, stopped } = bench.stress(&inputs, &program, &format)?;
    if let Some(stop) = stopped {
        session.reached = Some(format!("the program was right on the first {}", counted(passed, "input")));
        return Err(stop.into());
    }
    let Some(fault) = fault else {
        let verdict = session
            .paint(Style::new().bold(), format!("The program is right on {}.", counted(passed, "input")));
        writeln!(
            session.out,
            "{}",
            if args.json { Report { passed, failure: None }.json() } else { verdict }
        )?;
        return Ok(Status::Done);
    };

    let path = args.save.unwrap_or_else(|| free_name(&fault.text));
    let saved = files::replace(&path, fault.text.as_bytes());
    let path = saved.is_ok().then_some(path.as_path());
    if args.json {
        writeln!(session.out, "{}", Report { passed, failure: Some(Saved(&fault, path)) }.json())?;
    } else {
        describe(&fault, bench.rules.parameters(), passed, path, session)?;
        if bench.rules.file().verdicts().is_none() && format.is_unknown_verdict(&fault.run.output) {
            let hint = "name the judge's words with --verdicts WIN,LOSE, or VERDICTS in the rule file";
            writeln!(session.out, "hint: {hint}")?;
        }
    }
    saved.map(|()| Status::Refuted)
}

/// A name that no file has, unless that file holds `text` already.
fn free_name(text: &str) -> PathBuf {
    let numbered = (2..).map(|n| format!("counterexample-{n}.txt"));
    let mut names = ["counterexample.txt".into()].into_iter().chain(numbered).map(PathBuf::from);
    let fits = |path: &PathBuf| match path.symlink_metadata() {
        Ok(old) => {
            old.len() == text.len() as u64 && std::fs::read(path).is_ok_and(|old| old == text.as_bytes())
        }
        Err(_) => true,
    };
    names.find(fits).expect("the names never run out")
}

struct Report<'a> {
    passed: u64,
    failure: Option<Saved<'a>>,
}

/// A fault, with the file that holds its input.
struct Saved<'a>(&'a Fault, Option<&'a Path>);

impl Form for Report<'_> {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        Object::new(out).with("passed", &self.passed).with("failure", &self.failure).end()
    }
}

impl Form for Saved<'_> {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        let Self(fault, path) = self;
        let kind = match fault.run.ending {
            Ending::Finished => "wrong",
            Ending::Crashed(_) => "crash",
            Ending::TimedOut(_) => "timeout",
            Ending::Flooded => "flood",
        };
        let inputs: Vec<_> = fault.games.iter().map(|game| &game.arguments[..]).collect();
        Object::new(out)
            .with("kind", kind)
            .with("inputs", &inputs[..])
            .with("stdin", fault.text.as_str())
            .with("expected", fault.expected().as_str())
            .with("stdout", fault.run.output.as_str())
            .with("stderr", fault.run.errors.as_str())
            .with("saved", &path.map(Path::to_string_lossy).as_deref())
            .end()
    }
}

fn describe(
    fault: &Fault,
    names: &[String],
    passed: u64,
    saved: Option<&Path>,
    session: &mut Session,
) -> io::Result<()> {
    let what = match &fault.run.ending {
        Ending::Finished => "Wrong answer".into(),
        Ending::Crashed(status) => format!("Crash ({status})"),
        Ending::TimedOut(limit) => format!("No answer in {} s", limit.as_secs_f64()),
        Ending::Flooded => "Too much output".into(),
    };
    let headline = match &fault.games[..] {
        [game] => format!("{what} at {}.", assigned(names, &game.arguments)),
        games => format!("{what} on {} games together, though each alone is right.", games.len()),
    };
    let headline = session.paint(Style::new().bold(), headline);
    let out = &mut session.out;
    writeln!(out, "{headline}")?;
    quote("input", &fault.text, out)?;
    quote("expected", &fault.expected(), out)?;
    quote("printed", &fault.run.output.replace('\u{feff}', "<byte-order mark>"), out)?;
    if !fault.run.errors.trim().is_empty() {
        quote("stderr", &fault.run.errors, out)?;
    }
    if passed > 0 {
        writeln!(out, "It was right on {} before that.", counted(passed, "input"))?;
    }
    saved.map_or(Ok(()), |path| writeln!(out, "The input is saved in {}.", path.display()))
}

/// The first lines of some text, with nothing in them that would drive a terminal.
fn quote(label: &str, text: &str, out: &mut impl Write) -> io::Result<()> {
    const LINES: usize = 12;
    const COLUMNS: usize = 200;
    let text = if text.trim().is_empty() { "(nothing)" } else { text.trim_end() };
    for (i, line) in text.lines().take(LINES + 1).enumerate() {
        let label = if i == 0 { format!("{label}:") } else { String::new() };
        let printable = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
        let shown: String = line.chars().take(if i == LINES { 0 } else { COLUMNS }).map(printable).collect();
        let cut = i == LINES || line.chars().nth(COLUMNS).is_some();
        writeln!(out, "  {label:9} {shown}{}", if cut { "…" } else { "" })?;
    }
    Ok(())
}
