//! `grundy tests`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::styling::Style;
use serde::Serializer;

use super::flags::{Budget, GameArgs, InputsArgs, how_to_name};
use super::judging::{JudgeArgs, positive_count};
use super::words::counted;
use super::{Exit, Failure, Session, Status, folder, signals};
use crate::json::{Form, Object, Written};
use crate::stress::{Authority, Orphans, Program};
use crate::test_data::{Request, Test, TestData};
use crate::{Json, Outcome, Workbench};

const EXAMPLES: &str = "\
The answers are the file's claim, once it has been held against the search, or else the search's own.

Examples:
  grundy tests nim piles=1..10**18 piles.len=1..10**5 -o data
  grundy tests rules.py --size 8 --count 30 -o data --kill ./greedy --kill 'python3 wrong.py'
  grundy tests rules.py n=1..10**9 -o stones --kattis";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder for NAME.in and NAME.ans. Files that this command did not make are never overwritten
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many tests to make
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = positive_count)]
    count: u64,
    /// A wrong solution that some test must fail; its words may be quoted, but no shell reads them
    #[arg(long, value_name = "COMMAND")]
    kill: Vec<String>,
    /// Lay the folder out as a Kattis problem package
    #[arg(long)]
    kattis: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    inputs: InputsArgs,
    #[command(flatten)]
    budget: Budget,
}

impl Args {
    fn request(&self) -> Result<Request, Failure> {
        let program = |command: &String| match shlex::split(command).as_deref() {
            Some([name, arguments @ ..]) => Ok(Program::new(name, arguments, self.judge.time_limit)),
            _ => {
                Err(Failure::hinted(format!("`{command}` is no command"), "write --kill 'python3 wrong.py'"))
            }
        };
        let wrong = self.kill.iter().map(program).collect::<Result<_, _>>()?;
        let (format, against) = (self.judge.format()?, self.judge.against());
        Ok(Request { count: self.count, seed: self.judge.seed, format, against, wrong })
    }
}

pub(super) fn run(args: Args, session: &mut Session) -> Exit {
    let request = args.request()?;
    if args.kattis {
        require_short_name(&args.output)?;
    }
    let mut bench = Workbench::open(args.game.open()?, session.begin(&args.budget, "positions"))?;
    let Some(space) = args.inputs.read_space(&mut bench)? else {
        return Err(Failure::hinted("test data needs inputs", how_to_name(&bench.rules)));
    };
    // A signal to us does not reach the programs' process groups, so we must outlive it and end them.
    signals::interrupt_on_termination(&bench.limits);
    let orphans = Orphans::adopt();
    let data = bench.test_data(&space, &request)?;
    drop(orphans);
    let files = match args.kattis {
        true => bench.kattis_package(&data, &space, args.inputs.has_ranges(), &request.format)?,
        false => data.files(),
    };
    let manifest = if args.kattis { folder::PACKAGE_MANIFEST } else { folder::MANIFEST };
    folder::update(&args.output, manifest, &files)?;

    let report = Report { data: &data, commands: &args.kill };
    if args.json {
        writeln!(session.out, "{}", report.json())?;
    } else {
        report.describe(&args, session)?;
        if args.kattis {
            let has_solution = files.iter().any(|file| file.path.starts_with("submissions/"));
            let solution = if has_solution { "" } else { ", and add submissions/accepted" };
            writeln!(session.out, "Complete problem.yaml and problem_statement/problem.en.tex{solution}.")?;
        }
    }
    Ok(if report.survivors().is_empty() { Status::Done } else { Status::Refuted })
}

fn require_short_name(folder: &Path) -> Result<(), Failure> {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if name.is_empty() || !name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9')) {
        let cause = format!("a Kattis package cannot be called `{name}`");
        return Err(Failure::hinted(cause, "name the folder with the letters a to z and digits only"));
    }
    Ok(())
}

struct Report<'a> {
    data: &'a TestData,
    /// The wrong solutions.
    commands: &'a [String],
}

impl Report<'_> {
    fn survivors(&self) -> Vec<&str> {
        let commands = self.commands.iter().enumerate();
        commands.filter(|&(place, _)| !self.data.kills(place)).map(|(_, command)| command.as_str()).collect()
    }

    fn describe(&self, args: &Args, session: &mut Session) -> io::Result<()> {
        let tests = &self.data.tests;
        let headline = format!("Wrote {} to {}.", counted(tests.len() as u64, "test"), args.output.display());
        let headline = session.paint(Style::new().bold(), headline);
        let out = &mut session.out;
        writeln!(out, "{headline}")?;
        if (tests.len() as u64) < args.count {
            writeln!(out, "No more valid inputs were found.")?;
        }
        let games =
            |outcome| tests.iter().flat_map(|test| &test.outcomes).filter(|&&other| other == outcome).count();
        let draws =
            Some(games(Outcome::Draw)).filter(|&draws| draws > 0).map(|draws| format!(", draws {draws}"));
        let (wins, losses) = (counted(games(Outcome::Win) as u64, "game"), games(Outcome::Lose));
        writeln!(out, "The first player wins {wins}{} and loses {losses}.", draws.unwrap_or_default())?;
        let searched = tests.iter().filter(|test| test.authority == Authority::Search).count();
        match self.data.vetted {
            Some(held) => writeln!(
                out,
                "The answers are the claim's. The search confirms it on {} and on {searched} of the tests.",
                counted(held, "small input")
            )?,
            None => writeln!(out, "The answers are the search's.")?,
        }
        for (place, command) in self.commands.iter().enumerate() {
            let killer = |(index, test): (usize, &Test)| {
                let (_, ending) = test.kills.iter().find(|(killed, _)| *killed == place)?;
                Some(format!("{} ({})", self.data.name(index), ending.name()))
            };
            match &tests.iter().enumerate().filter_map(killer).collect::<Vec<_>>()[..] {
                [] => writeln!(out, "`{command}` survives: no input was found that it fails.")?,
                all @ [_, _, ..] if all.len() == tests.len() => {
                    writeln!(out, "`{command}` fails every test, so see that it has the judge's format.")?
                }
                killers => writeln!(out, "`{command}` fails {}.", killers.join(", "))?,
            }
        }
        Ok(())
    }
}

impl Form for Report<'_> {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        let tests: Vec<_> = (0..self.data.tests.len()).map(|index| Listed(self, index)).collect();
        Object::new(out)
            .with("tests", &tests[..])
            .with("checked", &self.data.vetted)
            .with("survivors", &self.survivors()[..])
            .end()
    }
}

/// The test at this index.
struct Listed<'a>(&'a Report<'a>, usize);

impl Form for Listed<'_> {
    fn write<S: Serializer>(&self, out: S) -> Written<S> {
        let Self(Report { data, commands }, index) = *self;
        let test = &data.tests[index];
        let kills: Vec<&str> = test.kills.iter().map(|&(place, _)| commands[place].as_str()).collect();
        Object::new(out)
            .with("name", data.name(index).as_str())
            .with("outcomes", &test.outcomes[..])
            .with("by", test.authority.name())
            .with("kills", &kills[..])
            .end()
    }
}
