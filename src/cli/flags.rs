//! The arguments that several commands take.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;

use super::session::Session;
use super::{Failure, files};
use crate::{
    Inputs, Limits, Optimisations, Parameter, Ranges, Rules, Ruleset, Space, Stop, Study, Value, Workbench,
    parameters, read_input, read_value,
};

/// `GAME`, and the flags that change its rules.
#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// A rule file, or the name of a built-in game
    #[arg(value_hint = ValueHint::FilePath)]
    game: PathBuf,
    /// Replace one of the rule file's constants
    #[arg(long, value_name = "NAME=VALUE", value_parser = constant, help_heading = "Rules")]
    set: Vec<(String, Value)>,
    /// Let the player who has no move win
    #[arg(long, help_heading = "Rules")]
    misere: bool,
    /// Take the parameters of moves in place of those of start, as for one part of a sum
    #[arg(long = "position", help_heading = "Rules")]
    takes_position: bool,
    /// Use the rule file's symmetries in a search of any size, and check only a sample
    #[arg(long, help_heading = "Rules")]
    trust_symmetries: bool,
    /// Turn optimisations off, for tests and measurements: all, or a list such as rays,sweeps
    #[arg(long, value_name = "LIST", hide = true)]
    without: Option<Optimisations>,
}

impl GameArgs {
    /// Reads the rule file; [`Ruleset::load`] runs it.
    pub(super) fn open(&self) -> crate::Result<Ruleset> {
        let mut ruleset = files::open(&self.game)?;
        ruleset.options.set.clone_from(&self.set);
        ruleset.options.misere = self.misere;
        ruleset.options.position = self.takes_position;
        ruleset.options.trusts_symmetries |= self.trust_symmetries;
        ruleset.options.optimisations = self.without.unwrap_or_default();
        Ok(ruleset)
    }
}

/// `GAME ARG...`.
#[derive(clap::Args)]
pub(super) struct PositionArgs {
    #[command(flatten)]
    game: GameArgs,
    /// One value for each parameter, such as 7, 3,1,4 or abca; @FILE or - reads it from a file or standard input
    #[arg(value_name = "ARG")]
    arguments: Vec<String>,
}

impl PositionArgs {
    /// Reads the game and its input, and begins the session.
    pub(super) fn open(&self, budget: &Budget, session: &mut Session) -> Result<(Workbench, Value), Failure> {
        Ok(self.open_within(|| session.begin(budget, "positions"))?)
    }

    /// Reads the game and its input, and then asks for its `limits`.
    pub(super) fn open_within(&self, limits: impl FnOnce() -> Limits) -> crate::Result<(Workbench, Value)> {
        let ruleset = self.game.open()?;
        let texts = self.arguments.iter().map(|argument| files::expand_named(argument));
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        let mut bench = Workbench::open(ruleset, limits())?;
        afford_reading(&texts, &bench.limits)?;
        let input = bench.input(&texts)?;
        Ok((bench, input))
    }
}

/// `INPUTS`: ranges or `--size`, and `--where`.
#[derive(clap::Args)]
pub(super) struct InputsArgs {
    /// Each parameter's values: n=0..20, k=3, piles=1..5 piles.len=2..4 piles.order=sorted, s=ab s.len=0..8
    #[arg(value_name = "RANGE", value_parser = files::expand_named, conflicts_with = "size")]
    ranges: Vec<String>,
    /// Take the inputs from the rule file's cases(N)
    #[arg(long, value_name = "N", value_parser = count)]
    size: Option<u64>,
    /// Keep only the inputs of which this Python expression is true, such as 'a < b'
    #[arg(long = "where", value_name = "EXPR")]
    condition: Option<String>,
}

impl InputsArgs {
    /// The inputs, if any were named. From here on only those that `--where` keeps are valid.
    pub(super) fn read(&self, bench: &mut Workbench) -> Result<Option<Inputs>, Failure> {
        let inputs = self.named(&mut bench.rules)?;
        self.condition.iter().try_for_each(|condition| bench.restrict(condition, inputs.as_ref()))?;
        Ok(inputs)
    }

    /// The same inputs to draw from, which ranges may name any number of.
    pub(super) fn read_space(&self, bench: &mut Workbench) -> Result<Option<Space>, Failure> {
        if self.ranges.is_empty() {
            return Ok(self.read(bench)?.map(|inputs| inputs.space(&mut bench.rules)).transpose()?);
        }
        afford_reading(&self.ranges, &bench.limits)?;
        let space = Space::read(&self.ranges, &parameters(&mut bench.rules))?;
        self.condition.iter().try_for_each(|condition| bench.restrict(condition, None))?;
        Ok(Some(space))
    }

    pub(super) fn has_ranges(&self) -> bool {
        !self.ranges.is_empty()
    }

    fn named(&self, rules: &mut Rules) -> Result<Option<Inputs>, Failure> {
        match self.size {
            Some(_) if !rules.has_cases() => Err(Failure::hinted(
                "--size needs cases(size), which the rule file lacks",
                how_to_name(rules),
            )),
            Some(size) if size > Ranges::MOST => {
                let cause =
                    format!("--size {size} is past the limit of {:e}; no input was tried", Ranges::MOST);
                Err(Failure::hinted(cause, "take a smaller size; `grundy guess` looks for a formula"))
            }
            Some(size) => Ok(Some(Inputs::Cases(size))),
            None if self.ranges.is_empty() => Ok(None),
            None => {
                afford_reading(&self.ranges, rules.file().vm().limits())?;
                Ok(Some(Inputs::Ranges(Ranges::read(&self.ranges, &parameters(rules))?)))
            }
        }
    }
}

/// Fails if reading these arguments would pass the memory limit.
fn afford_reading(texts: &[String], limits: &Limits) -> Result<(), Stop> {
    /// The reader holds two copies of the text, as characters.
    const BYTES_PER_LETTER: usize = 2 * size_of::<char>();
    /// An item is in a list, and then in the tuple made from it.
    const BYTES_PER_ITEM: usize = 2 * size_of::<Value>();
    let bytes = |text: &String| {
        let items = text.as_bytes().split(|byte| b", \n".contains(byte)).filter(|item| !item.is_empty());
        text.len() * BYTES_PER_LETTER + items.count() * BYTES_PER_ITEM
    };
    limits.reserve(texts.iter().map(bytes).sum::<usize>() as u64)
}

/// A hint on naming inputs for these rules.
pub(super) fn how_to_name(rules: &Rules) -> String {
    let ranges: Vec<String> = rules.parameters().iter().map(|name| format!("{name}=0..9")).collect();
    let cases = if rules.has_cases() { "--size 5 for the file's cases, or " } else { "" };
    format!("give {cases}ranges such as {}; NAME.len=1..4 makes a range one of tuples", ranges.join(" "))
}

/// `--seconds`, `--memory` and `--threads`.
#[derive(clap::Args)]
pub(super) struct Budget {
    /// Stop after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds, help_heading = "Limits")]
    pub(super) seconds: Option<Duration>,
    /// Stop at this much memory, such as 500M or 4G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    memory: Option<u64>,
    /// Use this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Limits")]
    threads: Option<u16>,
}

impl Budget {
    /// Limits whose time runs from now.
    pub(super) fn limits(&self) -> Limits {
        let limits = self.seconds.into_iter().fold(Limits::default(), Limits::within);
        let limits = self.memory.into_iter().fold(limits, Limits::with_memory);
        self.threads.into_iter().map(usize::from).fold(limits, Limits::with_threads)
    }
}

/// A flag's count, such as `1000000`, `1e6` or `10**6`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    match read_value(text).map_err(|why| why.to_string())? {
        Value::Int(n) => n.try_into().ok(),
        Value::Big(n) => (&*n).try_into().ok(),
        _ => None,
    }
    .ok_or_else(|| "write a whole number from 0 to 2**64-1, such as 1000 or 10**6".into())
}

/// A flag's time, such as `2` or `0.5`.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.ok_or("write a positive number of seconds, such as 10 or 0.5")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.to_uppercase();
    let text = text.trim_end_matches(['B', 'I']);
    let size = ['K', 'M', 'G', 'T'].into_iter().zip(1..).find_map(|(unit, power)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * 1024f64.powi(power))
    });
    // A bare 500 is more likely a slip for 500M than a wish for 500 bytes.
    let size = size.or_else(|| text.parse().ok()).filter(|&size| size >= 1024.0 * 1024.0);
    size.map(|size| size as u64).ok_or("write a size of 1M or more with its unit, such as 500M or 1.5G")
}

pub(super) fn constant(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once(['=', '＝']).ok_or("write NAME=VALUE, such as K=3 or MOVES=1,3,4")?;
    let (name, value) = (name.trim(), value.trim());
    // A lone `@` or `-` is a letter, as on a board.
    let value = match value.strip_prefix('@').filter(|path| !path.is_empty()) {
        Some(_) => files::expand(value).and_then(|text| read_input(&[text], &[Parameter::new(name, "")])),
        None => read_value(value),
    };
    Ok((name.into(), value.map_err(|why| why.to_string())?))
}

/// Puts a space before values such as `-5,3` and `--++`, which would otherwise be taken for flags.
pub(super) fn shield_values(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut past_flags = false;
    arguments.map(move |argument| {
        past_flags |= argument == "--";
        let is_value = |text: &&str| {
            let dashed = text.len() > 1 && text.starts_with('-');
            dashed && !text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_alphabetic())
        };
        match argument.to_str().filter(is_value) {
            Some(value) if !past_flags => format!(" {value}").into(),
            _ => argument,
        }
    })
}
