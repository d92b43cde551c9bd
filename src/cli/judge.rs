//! `grundy judge`.

use std::io::{self, IsTerminal};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs_io::DecodeReaderBytesBuilder;
use grundy_contest::{Contest, JudgeError};

use super::flags::Budget;
use super::stdin::{Stdin, stop_in};
use super::{Exit, Failure, Session, Status};

const EXAMPLES: &str = "\
Examples:
  echo 1  4  2 3 6 8 | grundy judge xor-duel
  grundy judge game-of-stones < input.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game
    #[arg(value_name = "NAME", value_parser = games())]
    game: Contest,
    #[command(flatten)]
    budget: Budget,
}

fn games() -> impl TypedValueParser<Value = Contest> {
    let names = Contest::ALL.map(|game| PossibleValue::new(game.name()).help(game.format()));
    PossibleValuesParser::new(names).try_map(|name| Contest::named(&name).ok_or("no such game"))
}

pub(super) fn run(Args { game, budget }: Args, session: &mut Session) -> Exit {
    // Someone who types the input needs a line free of progress.
    let limits = if io::stdin().is_terminal() { budget.limits() } else { session.begin(&budget, "subsets") };
    let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(Stdin(limits.clone()));
    match game.judge(input, &mut session.out, &limits) {
        Ok(()) => Ok(Status::Done),
        Err(JudgeError::Stopped(stop)) => Err(stop.into()),
        Err(JudgeError::Write(error)) => Err(error.into()),
        Err(JudgeError::Read(error)) if let Some(stop) = stop_in(&error) => Err(stop.into()),
        Err(fault @ JudgeError::Read(_)) => Err(Failure::bad(fault)),
        Err(fault) => Err(Failure::hinted(fault, format!("{} reads {}", game.name(), game.format()))),
    }
}
