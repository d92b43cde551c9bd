//! `grundy play`.

use std::io::{self, Write};
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::styling::Style;
use grundy_contest::{Contest, Reach, Theory, Wanted};
use grundy_report::{Gesture, Language, Match, Setting, Text};

use super::flags::{Budget, PositionArgs};
use super::solve::in_ways;
use super::stdin::Dialogue;
use super::words::{counted, read_written};
use super::{Exit, Failure, Session, Status, play_by_proof};
use crate::{Choice, Limits, Outcome, Side, Stop, Study, Value};

/// More moves than this are listed only when asked for.
const LISTED: usize = 20;
/// How long the machine looks for the shortest win before it takes any.
const PATIENCE: Duration = Duration::from_secs(1);

const HELP: &str = "\
Type a move's number, the cells that it changes (`a1 a2`, or `at 3` in a single row), the position
that it leads to (`to 7` for the position 7), or one of:
  hint    a best move, and what it achieves
  undo    take back your last move
  moves   list every move
  quit    stop; so does the end of input";

const EXAMPLES: &str = "\
--seconds limits each of the machine's turns.

Examples:
  grundy play nim 3,4,5
  grundy play tic-tac-toe ......... --side second";

#[derive(clap::Args)]
#[command(after_help = format!("{HELP}\n\n{EXAMPLES}"))]
pub(super) struct Args {
    /// The side that you play
    #[arg(long, value_enum, default_value_t = Seat::First)]
    side: Seat,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seat {
    /// Move first, as Left in a partizan game
    #[value(alias = "left")]
    First,
    /// Move second, as Right
    #[value(alias = "right")]
    Second,
}

pub(super) fn run(mut args: Args, session: &mut Session) -> Exit {
    let (mut bench, input) = args.position.open(&args.budget, session)?;
    let setting = Setting { patience: PATIENCE, ..bench.setting(Language::English) };
    let statement = bench.rules.file().docstring().unwrap_or_default().to_owned();
    let (you, is_misere) = ([Side::Left, Side::Right][args.side as usize], bench.ruleset.options.misere);
    let mut begin = |session: &mut Session| -> io::Result<(Limits, Option<Duration>)> {
        // The player's own time must not count, so each turn has a clock of its own.
        let turn_time = args.budget.seconds.take();
        let limits = session.begin(&args.budget, "positions");
        session.hide_progress();
        statement.lines().try_for_each(|line| writeln!(session.out, "{}", Text::from(line)))?;
        if is_misere {
            writeln!(session.out, "This is misère play, whatever the rules say: whoever cannot move wins.")?;
        }
        Ok((limits, turn_time))
    };
    if let Some(theorem) = bench.theorem_for_large(&input)? {
        let (limits, turn_time) = begin(session)?;
        play_by_proof::Sitting { bench: &mut bench, theorem, you, limits, turn_time, session }
            .play(&input)?;
        return Ok(Status::Done);
    }
    let study: &mut dyn Study = match theory_needed(&setting, &input)? {
        Some(game) => &mut Theory::new(game, &mut bench.rules),
        None => &mut bench.rules,
    };
    let game = Match::new(study, &input, &setting)?;
    let (limits, turn_time) = begin(session)?;
    writeln!(
        session.out,
        "You are {}, and move {}. Type `help` for help.",
        game.name(you),
        ["first", "second"][you as usize]
    )?;
    let dialogue = Dialogue::new(&limits)?;
    Sitting { game, you, limits, turn_time, dialogue, session }.play()?;
    Ok(Status::Done)
}

/// The contest game whose theory is to choose the moves, if `input` is too large to search.
fn theory_needed(setting: &Setting, input: &Value) -> crate::Result<Option<Contest>> {
    let Some(game) = setting.contest else { return Ok(None) };
    // The shortcut also refuses input that breaks the game's rules.
    game.solve(input, Wanted::Winner, &setting.limits)?;
    match game.reach(input)? {
        Reach::Search => Ok(None),
        Reach::Play => Ok(Some(game)),
        Reach::Answer => {
            let advice = "`grundy solve` gives the winner and a winning move";
            Err(Stop::TooLarge(format!("this input has too many moves to play; {advice}")).into())
        }
    }
}

/// One game between the user and the machine.
struct Sitting<'a> {
    game: Match<'a>,
    you: Side,
    limits: Limits,
    turn_time: Option<Duration>,
    dialogue: Dialogue,
    session: &'a mut Session,
}

enum Reply {
    Move(Gesture),
    Undo,
    Quit,
}

impl Sitting<'_> {
    fn start_clock(&mut self) {
        self.game.set_limits(self.turn_time.into_iter().fold(self.limits.clone(), Limits::within));
    }

    fn say(&mut self, line: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.session.out, "{line}")?;
        self.session.out.flush()
    }

    fn play(&mut self) -> Result<(), Failure> {
        loop {
            self.start_clock();
            let (mover, moves) = (self.game.mover(), self.game.choices()?);
            if moves.is_empty() {
                return self.finish();
            }
            let chosen = if mover == self.you {
                match self.ask(&moves)? {
                    Reply::Move(chosen) => chosen,
                    Reply::Undo => continue,
                    Reply::Quit => return Ok(self.say("The game is left unfinished.")?),
                }
            } else if self.game.is_circling() {
                return Ok(self.say(format!(
                    "{} can go on like this for ever, so the game is a draw.",
                    self.game.name(mover)
                ))?);
            } else {
                let best = self.game.best()?.expect("there is a move");
                self.game.gesture(&moves[best])?
            };
            let forced = if moves.len() == 1 { " (forced)" } else { "" };
            self.say(format!("{} {}{forced}.", self.game.name(mover), self.game.deed(&chosen)))?;
            self.game.make(chosen)?;
        }
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let (outcome, verdict) = self.game.result(self.you)?;
        if self.game.is_stuck() {
            self.show()?;
            self.say(format!("{} has no move.", self.game.name(self.game.mover())))?;
        }
        let yours = match outcome {
            Outcome::Win => " You win!",
            Outcome::Lose => " You lose.",
            Outcome::Draw => "",
        };
        Ok(self.say(self.session.paint(Style::new().bold(), format!("{verdict}.{yours}")))?)
    }

    /// Shows the position, its board and the points.
    fn show(&mut self) -> Result<(), Failure> {
        self.say("")?;
        if !self.game.is_shown() {
            self.say(format!("Position: {}", self.session.paint(Style::new().bold(), self.game.text())))?;
        }
        for line in self.game.board().iter().filter(|line| !line.is_empty()) {
            self.say(format!("  {line}"))?;
        }
        if let Some(totals) = self.game.totals()? {
            self.say(format!("Points: {totals}"))?;
        }
        Ok(())
    }

    /// Shows the position, and asks until there is an answer.
    fn ask(&mut self, moves: &[Choice]) -> Result<Reply, Failure> {
        self.show()?;
        self.list(moves, LISTED)?;
        loop {
            let Some(line) = self.dialogue.ask("Your move: ")? else { return Ok(Reply::Quit) };
            if line.contains(char::REPLACEMENT_CHARACTER) {
                self.say("That line is not UTF-8 text. Try again.")?;
                continue;
            }
            self.start_clock();
            let line = line.trim();
            match &*line.to_lowercase() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(Reply::Quit),
                "help" | "?" => self.say(HELP)?,
                "moves" | "m" => self.list(moves, usize::MAX)?,
                "hint" | "h" => self.hint(moves)?,
                "undo" | "u" if self.game.undo(self.you) => return Ok(Reply::Undo),
                "undo" | "u" => self.say("You have no move to take back.")?,
                _ => match self.read_move(line, moves)? {
                    Ok(chosen) => return Ok(Reply::Move(chosen)),
                    Err(why) => self.say(format!(
                        "That is not a legal move: {}.\nTry again, or type `help`.",
                        Text::from(why)
                    ))?,
                },
            }
        }
    }

    fn list(&mut self, moves: &[Choice], most: usize) -> Result<(), Failure> {
        let mut rows = Vec::new();
        for choice in moves.iter().take(most) {
            let gesture = self.game.gesture(choice)?;
            let deed = format!("{}{}", self.game.deed(&gesture), in_ways(&choice.ways.into()));
            let target = format!("to {}   ", Text::code(self.game.target(choice)?));
            rows.push((if self.game.is_shown() { String::new() } else { target }, deed));
        }
        let width = rows.iter().map(|(target, _)| target.chars().count()).max().unwrap_or(0);
        for (index, (target, deed)) in rows.iter().enumerate() {
            writeln!(self.session.out, "{:4})  {target:width$}{deed}", index + 1)?;
        }
        if moves.len() > most {
            writeln!(self.session.out, "       and {} more; `moves` lists them", moves.len() - most)?;
        }
        Ok(self.session.out.flush()?)
    }

    fn hint(&mut self, moves: &[Choice]) -> Result<(), Failure> {
        let best = self.game.best()?.expect("there is a move");
        let outlook = self.game.outlook()?;
        let gesture = self.game.gesture(&moves[best])?;
        Ok(self.say(format!("{outlook} Best is move {}, which {}.", best + 1, self.game.deed(&gesture)))?)
    }

    /// The move that `line` names, or why it names none.
    fn read_move(&mut self, line: &str, moves: &[Choice]) -> Result<Result<Gesture, String>, Failure> {
        let why = match self.read_choice(line, moves)? {
            Ok(choice) => return Ok(Ok(self.game.gesture(&choice)?)),
            Err(why) => why,
        };
        let is_cell = |word: &str| matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'1'..=b'9', ..]);
        let cells = line.strip_prefix("at ").or(is_cell(line).then_some(line));
        let Some(cells) = cells.filter(|_| !self.game.board().is_empty()) else { return Ok(Err(why)) };
        Ok(self
            .game
            .pointed_at(cells)?
            .ok_or_else(|| format!("no single move changes {cells}; name each of its cells")))
    }

    /// The move with this number, or else the one to this position.
    fn read_choice(&mut self, line: &str, moves: &[Choice]) -> Result<Result<Choice, String>, Failure> {
        let position = line.strip_prefix("to ").map(str::trim);
        let text = position.unwrap_or(line);
        let value = read_written(text);
        let number = value.as_ref().ok().and_then(Value::as_int).filter(|_| position.is_none());
        let listed = number.and_then(|number| moves.get(usize::try_from(number).ok()?.checked_sub(1)?));
        if let Some(chosen) = listed {
            return Ok(Ok(chosen.clone()));
        }
        if let Some(chosen) = self.game.written_as(text)? {
            return Ok(Ok(chosen));
        }
        // A string need not be quoted, even if it looks like a number.
        if let Ok(chosen) = self.game.find(&text.into())? {
            return Ok(Ok(chosen));
        }
        Ok(match value {
            Ok(value) => self.game.find(&value)?.map_err(|why| match number {
                Some(_) => format!("the list has {}, and {why}", counted(moves.len() as u64, "move")),
                None => why,
            }),
            Err(why) => Err(why.to_string().lines().next().unwrap_or_default().into()),
        })
    }
}
